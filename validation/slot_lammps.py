"""The slot hopper in LAMMPS, with linear springs and dashpots."""

import io
import math
from dataclasses import dataclass

import numpy as np
import slot_case as case
import store
from judge import Array
from scipy.spatial import cKDTree
from simulation import Cost

# N/m and seconds. A collision of two spheres lasts 19 steps.
STIFFNESS, STEP = 2000, 1e-5
MASS = case.DENSITY * math.pi / 6 * case.DIAMETER**3
SNAPSHOTS = 8


@dataclass(frozen=True)
class Discharge:
    # Rows of a time and the mass that has left.
    track: Array
    # The worst between two spheres in any snapshot, over the radius.
    overlap: float
    cost: Cost


def law(restitution: float, reduced_mass: float) -> str:
    log = math.log(restitution)
    damping = -2 * log * math.sqrt(STIFFNESS / reduced_mass) / math.hypot(math.pi, log)
    return f"{STIFFNESS} NULL {damping:.6g} NULL {case.FRICTION} 0"


def data(centres: Array) -> str:
    atoms = (
        f"{number} 1 {case.DIAMETER} {case.DENSITY} {x} {y} {z}\n"
        for number, (x, y, z) in enumerate(centres, 1)
    )
    return f"""slot hopper

{len(centres)} atoms
1 atom types
{-case.WIDTH / 2 - case.DIAMETER} {case.WIDTH / 2 + case.DIAMETER} xlo xhi
0 {case.DEPTH} ylo yhi
{case.GONE} {centres[:, 2].max() + 0.01} zlo zhi

Atoms # sphere

{"".join(atoms)}"""


def script() -> str:
    """Spheres that fall out of the box are lost, and so counted."""
    wall, steps = law(case.WALL_RESTITUTION, MASS), round(case.DURATION / STEP)
    across = f"-1 1 {-case.THICKNESS} 0 side out"
    return f"""units si
atom_style sphere
boundary f p f
newton off
comm_modify vel yes
read_data slot.data
neighbor 4e-4 bin
neigh_modify delay 0 every 5 check yes
pair_style gran/hooke/history {law(case.RESTITUTION, MASS / 2)}
pair_coeff * *
region left block -1 {-case.SLOT / 2} {across}
region right block {case.SLOT / 2} 1 {across}
fix move all nve/sphere
fix weight all gravity 9.81 vector 0 0 -1
fix sides all wall/gran hooke/history {wall} xplane {-case.WIDTH / 2} {case.WIDTH / 2}
fix left all wall/gran/region hooke/history {wall} region left
fix right all wall/gran/region hooke/history {wall} region right
thermo_modify lost ignore
variable row equal count(all)
fix track all ave/time {steps // 400} 1 {steps // 400} v_row file count.txt
dump snapshots all custom {steps // SNAPSHOTS} snapshot.*.txt x y z
dump_modify snapshots format float %.12g
timestep {STEP}
run {steps}
"""


def overlap(snapshot: str) -> float:
    centres = np.loadtxt(io.StringIO(snapshot), skiprows=9)
    periods = np.array([10, case.DEPTH, 10])
    wrapped = centres % periods
    distances, _ = cKDTree(wrapped, boxsize=periods).query(wrapped, k=2)
    return float(2 - 2 * distances[:, 1].min() / case.DIAMETER)


def discharge(centres: Array) -> Discharge:
    files = {"slot.data": data(centres), "slot.in": script()}
    folder, cost = store.execute("slot-lammps", ["lmp", "-in", "slot.in"], files)
    steps, present = np.loadtxt(folder / "count.txt").T
    track = np.column_stack([STEP * steps, MASS * (len(centres) - present)])
    worst = max(overlap(path.read_text()) for path in folder.glob("snapshot.*.txt"))
    return Discharge(track, worst, cost)
