"""Grains in other people's CAD files, which are not in this repository.

The meshes are from the MercuryDPM developers and from SBEL at the University of Wisconsin-Madison.
VTK reads them again, and measures every grain's distance from them after every step.
"""

import numpy as np
import pytest
import pyvista
from conftest import SHARED
from scipy.spatial import cKDTree
from scipy.spatial.transform import Rotation

DATA = SHARED / "data"

pytestmark = pytest.mark.shared

SCENE = """
simulation = {{ duration = {duration}, step = {step} }}
material.solid = {{ density = 2500, friction = 0.4, restitution = 0.4 }}
output.interval = {step}

[[body]]
material = "solid"
shape = {{ type = "mesh", file = '{file}', scale = {scale} }}
motion = {{ axis = {axis}, angle = "{rate}*t" }}

[[body]]
material = "solid"
shape = {{ type = "plane", normal = [0, 0, 1] }}
position = [0, 0, {floor}]

[[particles]]
material = "solid"
count = 600
radius = {radius}

[particles.region]
type = "cylinder"
position = [0, 0, {height}]
radius = {spread}
length = {length}
"""
KEYS = "scale duration step radius floor height spread length axis rate".split()
CASES = {
    "GPBR_Vessel_Fine.obj": (1, 2, 0.01, 0.05, -2.41, 1, 1.1, 1, [0, 0, 1], 0),
    "funnel.obj": (1e-3, 1, 0.004, 0.002, -0.05, 0.17, 0.15, 0.05, [0, 0, 1], 0),
    "internal_mixer.obj": (1, 1.5, 0.01, 0.04, -0.25, 0.6, 1.4, 0.5, [0, 0, 1], 2),
    "silo.obj": (0.01, 1, 0.004, 0.004, -0.1, 0.15, 0.09, 0.2, [0, 0, 1], 0),
    "RotatingDrum.stl": (1e-3, 1, 0.004, 0.003, -1, 0.042, 0.07, 0.08, [1, 0, 0], 4),
}


def distances(points, mesh):
    return np.abs(pyvista.PolyData(points).compute_implicit_distance(mesh)["implicit_distance"])


def test_every_mesh_has_a_case():
    assert {path.name for path in (DATA / "meshes").iterdir()} == set(CASES)


@pytest.mark.parametrize("name", CASES)
def test_no_grain_passes_through(name, simulate, tmp_path):
    case, file = dict(zip(KEYS, CASES[name], strict=True)), DATA / "meshes" / name
    (tmp_path / "scene.toml").write_text(SCENE.format(file=file, **case))
    report = simulate("scene.toml")
    assert (report["bodies"], report["lost_bodies"], report["unconverged_steps"]) == (600, 0, 0)

    mesh = pyvista.read(file).triangulate().scale(case["scale"])
    times = pyvista.get_reader(tmp_path / "out/frames.pvd").time_values
    touched, before = np.zeros(600, bool), None
    for time, frame in zip(times, sorted(tmp_path.glob("out/frames/bodies_*")), strict=True):
        turn = Rotation.from_rotvec(np.array(case["axis"]) * case["rate"] * time)
        centres = turn.inv().apply(np.array(pyvista.read(frame).points))
        clearance = distances(centres, mesh)
        assert clearance.min() >= case["radius"] * (1 - 0.0021)
        touched |= clearance < 1.05 * case["radius"]
        if before is not None:
            # A grain can have crossed the mesh only if it moved farther than the sum of its
            # distances from the mesh before and after the step.
            far = np.linalg.norm(centres - before[0], axis=1) >= clearance + before[1]
            for start, end in zip(before[0][far], centres[far], strict=True):
                assert len(mesh.ray_trace(start, end)[0]) == 0
        before = centres, clearance
    assert touched.mean() > 0.2


DRUM = """
simulation = {{ duration = "1 s", gravity = [0, 0, -9.8] }}
material.M1 = {{ density = 2500, restitution = 0.5, friction = 0.3 }}
material.M2 = {{ density = 2000, restitution = 0.4, friction = 0.4 }}
material.steel = {{ density = 7200, restitution = 0.4, friction = 0.2 }}
interaction = [{{ between = ["M1", "M2"], restitution = 0.45, friction = 0.2 }}]
particles = [{{ material = "M1", file = "M1.txt" }}, {{ material = "M2", file = "M2.txt" }}]
output.interval = "none"

[[body]]
material = "steel"
shape = {{ type = "mesh", file = '{}' }}
motion = {{ axis = [0, -1, 0], angle = "2*t" }}
"""


@pytest.mark.long
def test_the_drum_of_dosta_et_al_turns_for_a_second_and_loses_nothing(simulate, tmp_path):
    header, *rows = (DATA / "dosta/drum_particles.txt").read_text().splitlines(keepends=True)
    for name, radius in [("M1", "0.001"), ("M2", "0.002")]:
        own = [row for row in rows if row.split()[:1] == [radius]]
        (tmp_path / f"{name}.txt").write_text(header + "".join(own))
    (tmp_path / "drum.toml").write_text(DRUM.format(DATA / "dosta/drum_walls.txt"))
    report = simulate("drum.toml")
    print({key: report[key] for key in ("steps", "substeps", "seconds", "warnings")})
    assert (report["time"], report["bodies"], report["lost_bodies"]) == (1, 38_000, 0)

    final = np.genfromtxt(tmp_path / "out/final.csv", delimiter=",", names=True)
    centres, radii = np.column_stack([final[axis] for axis in "xyz"]), final["radius"]
    assert (np.hypot(final["x"], final["z"]) + radii * 0.998 <= 0.1).all()
    assert (np.abs(final["y"]) + radii * 0.998 <= 0.03).all()
    i, j = cKDTree(centres).query_pairs(0.004, output_type="ndarray").T
    overlap = radii[i] + radii[j] - np.linalg.norm(centres[i] - centres[j], axis=1)
    assert (overlap / np.minimum(radii[i], radii[j])).max() <= 0.002
    # The bottom of the drum moves along +x, and drags the bed that way.
    assert np.average(final["x"], weights=final["mass"]) > 0.005
