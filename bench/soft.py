"""Spheres in LAMMPS on linear springs, from a table of their state."""

import math
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from contest import Result
from judge import Array
from scipy.spatial import cKDTree

COLUMNS = "x y z vx vy vz wx wy wz radius mass"
SNAPSHOTS = 8
STEPS_A_COLLISION = 15


@dataclass(frozen=True)
class Vessel:
    bounds: list[tuple[float, float]]
    is_periodic_in_y: bool
    # Commands, with `{law}` for the law of contact.
    walls: str
    friction: float
    restitution: float
    stiffness: float
    gravity: float


def data(state: Array, vessel: Vessel) -> str:
    atoms, velocities = [], []
    for number, (x, y, z, *motion, radius, mass) in enumerate(state.tolist(), 1):
        density = mass / (4 / 3 * math.pi * radius**3)
        atoms.append(f"{number} 1 {2 * radius} {density} {x} {y} {z}")
        velocities.append(" ".join(map(str, [number, *motion])))
    ends = zip(vessel.bounds, "xyz", strict=True)
    head = [f"{len(state)} atoms", "1 atom types"]
    head += [f"{low} {high} {axis}lo {axis}hi" for (low, high), axis in ends]
    parts = [["spheres"], head, ["Atoms # sphere"], atoms, ["Velocities"], velocities]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def script(state: Array, vessel: Vessel, duration: float) -> str:
    radius, reduced = state[:, -2].min(), state[:, -1].min() / 2
    rate, log = math.sqrt(vessel.stiffness / reduced), math.log(vessel.restitution)
    damping = -2 * log * rate / math.hypot(math.pi, log)
    law = f"{vessel.stiffness} NULL {damping} NULL {vessel.friction} 0"
    step = math.pi / rate / STEPS_A_COLLISION
    steps = round(duration / step)
    return f"""units si
atom_style sphere
boundary f {"p" if vessel.is_periodic_in_y else "f"} f
newton off
comm_modify vel yes
read_data spheres.data
neighbor {0.1 * radius} bin
neigh_modify delay 0 every 10 check yes
pair_style gran/hooke/history {law}
pair_coeff * *
fix move all nve/sphere
fix weight all gravity {vessel.gravity} vector 0 0 -1
{vessel.walls.format(law=law)}
thermo_modify lost ignore
dump snapshots all custom {steps // SNAPSHOTS} snapshot.*.txt x y z radius
dump_modify snapshots format float %.12g
timestep {step}
run {steps}
"""


def overlap(snapshot: Path) -> float:
    """The worst between two spheres, over the smaller radius. Those across a period are missed."""
    table = np.loadtxt(snapshot, skiprows=9)
    centres, radii = table[:, :3], table[:, 3]
    i, j = cKDTree(centres).query_pairs(2 * radii.max(), output_type="ndarray").T
    depths = radii[i] + radii[j] - np.linalg.norm(centres[i] - centres[j], axis=1)
    return float((depths / np.minimum(radii[i], radii[j])).max(initial=0))


def run(state: Array, vessel: Vessel, duration: float) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "spheres.data").write_text(data(state, vessel))
        Path(folder, "in").write_text(script(state, vessel, duration))
        done = subprocess.run(["lmp", "-in", "in"], cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(done.stdout[-600:])
        later = set(Path(folder).glob("snapshot.*")) - {Path(folder, "snapshot.0.txt")}
        worst = max(overlap(path) for path in later)
    seconds = float(re.findall(r"Loop time of (\S+)", done.stdout)[0])
    return {"seconds": seconds, "worst_overlap": worst}
