"""A steel ball strikes a bed of 25,000 grains: the open DEM benchmark of Dosta et al. (2024).

The bed is the MercuryDPM developers' file, which is not in this repository.
"""

import numpy as np
import pytest
from conftest import SHARED
from scipy.spatial import cKDTree

BED = SHARED / "data/dosta/impact_particles.txt"
LOW, HIGH = np.array([-0.049, -0.03, -0.0902431]), np.array([0.049, 0.03, np.inf])

pytestmark = pytest.mark.shared

SCENE = """
simulation = { duration = "0.1 s", gravity = [0, 0, -9.8] }
material.M1 = { density = 2500, friction = 0.3 }
material.steel = { density = 7200, friction = 0.2 }
particles = [{ material = "M1", file = "bed.txt" }]
output.interval = "none"

[[body]]
name = "ball"
material = "steel"
shape = { type = "sphere", radius = "10 mm" }
position = [0, 0, 0.06]
velocity = [0, 0, -5]
"""
WALL = """
[[body]]
material = "steel"
shape = {{ type = "plane", normal = {} }}
position = {}
"""


def write_scene(folder, bed):
    walls = [(normal, LOW) for normal in np.eye(3)]
    walls += [(-normal, [*HIGH[:2], 0]) for normal in np.eye(3)[:2]]
    text = "".join(WALL.format(n.tolist(), [float(x) for x in point]) for n, point in walls)
    (folder / "impact.toml").write_text(SCENE + text)
    (folder / "bed.txt").write_bytes(bed)


def test_the_stray_last_row_is_refused_by_its_line(cairnsim, tmp_path):
    write_scene(tmp_path, BED.read_bytes())
    done = cairnsim("run", "impact.toml", "--out", "out")
    assert done.returncode == 2 and "bed.txt, line 25002" in done.stderr
    assert not (tmp_path / "out").exists()


def test_the_ball_buries_itself_and_no_grain_is_lost(simulate, tmp_path):
    lines = BED.read_bytes().splitlines(keepends=True)
    write_scene(tmp_path, b"".join(lines[:25001] + lines[25002:]))
    report = simulate("impact.toml")
    assert (report["time"], report["bodies"], report["lost_bodies"]) == (0.1, 25_001, 0)

    final = np.genfromtxt(tmp_path / "out/final.csv", delimiter=",", names=True)
    centres = np.column_stack([final[axis] for axis in "xyz"])
    ball, grains = centres[0], centres[1:]
    gaps = [
        cKDTree(grains).query(grains, k=2)[0][:, 1].min() - 0.002,
        np.linalg.norm(grains - ball, axis=1).min() - 0.011,
        np.minimum(grains - LOW, HIGH - grains).min() - 0.001,
    ]
    assert -min(gaps) / 0.001 <= 0.002
    surface = np.loadtxt(tmp_path / "bed.txt", skiprows=1)[:, 3].max()
    # A regression guard, and no comparison with the published depth: the ball need only come to
    # rest between the floor and the bed's surface.
    assert LOW[2] + 0.0099 < ball[2] < surface and abs(final["vz"][0]) < 0.5
