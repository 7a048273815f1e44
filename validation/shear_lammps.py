"""Simple shear of a periodic sample under a held normal stress, in LAMMPS."""

import math

import numpy as np
import store
from judge import Array

DIAMETER, DENSITY, FRICTION, RESTITUTION, STRESS, SIDE = 0.01, 2500, 0.5, 0.3, 1000, 0.08
# The strain that is left out, and that at the end.
TRANSIENT, STRAIN = 2, 12
# N/m and seconds. The springs yield by 1e-4 diameters, and a collision lasts 25 steps.
STIFFNESS, STEP = 1e4 * STRESS * DIAMETER, 1e-5
# LAMMPS holds the stress by a servo, which sets the normal strain rate after each such strain.
SERVO_STRAIN = 0.004
# That rate over the shear rate, for each unit of relative error and of the inertial number.
SERVO_GAIN = 2.5


def shear_rate(inertial_number: float) -> float:
    return inertial_number * math.sqrt(STRESS / DENSITY) / DIAMETER


def data(spheres: Array) -> str:
    atoms = (f"{k} 1 {2 * r} {DENSITY} {x} {y} {z}\n" for k, (x, y, z, r) in enumerate(spheres, 1))
    bounds = "".join(f"0 {SIDE} {axis}lo {axis}hi\n" for axis in "xyz") + "0 0 0 xy xz yz\n"
    return (
        f"cell\n\n{len(spheres)} atoms\n1 atom types\n{bounds}\nAtoms # sphere\n\n{''.join(atoms)}"
    )


def script(inertial_number: float, solid: float) -> str:
    rate, log = shear_rate(inertial_number), math.log(RESTITUTION)
    reduced_mass = DENSITY * math.pi / 12 * DIAMETER**3
    damping = -2 * log * math.sqrt(STIFFNESS / reduced_mass) / math.hypot(math.pi, log)
    steps = 2 * round(SERVO_STRAIN / (2 * rate * STEP))
    error = f"(f_mean[1]/{STRESS}-1)"
    return f"""units si
atom_style sphere
boundary p p p
newton off
comm_modify vel yes
read_data cell.data
neighbor 1e-3 bin
neigh_modify delay 0 every 2 check yes
pair_style gran/hooke/history {STIFFNESS} NULL {damping:.6g} 0 {FRICTION} 0
pair_coeff * *
variable flow atom {rate}*y
velocity all set v_flow 0 0 units box
fix move all nve/sphere
fix cell all deform 1 xy erate {rate} remap v
compute agitation all temp/deform
compute stress all pressure agitation
fix mean all ave/time 2 {steps // 2} {steps} c_stress[2] c_stress[4]
timestep {STEP}
variable opening equal 0
variable round loop {round(STRAIN / (rate * STEP * steps))}
label next
fix cell all deform 1 xy erate {rate} y trate ${{opening}} remap v
run {steps} post no
print "$(step*{rate * STEP}) $(f_mean[1]) $(-f_mean[2]) $({solid}/vol)" append track.txt screen no
variable opening equal $({SERVO_GAIN * inertial_number * rate}*{error})
next round
jump SELF next
"""


def flow(spheres: Array, inertial_number: float) -> Array:
    """Rows of the strain, the normal stress, the shear stress and the solid fraction."""
    solid = 4 / 3 * math.pi * float(np.sum(spheres[:, 3] ** 3))
    files = {"cell.data": data(spheres), "cell.in": script(inertial_number, solid)}
    command = ["lmp", "-in", "cell.in", "-log", "none", "-screen", "none"]
    folder, _ = store.execute("shear-lammps", command, files)
    return np.loadtxt(folder / "track.txt")
