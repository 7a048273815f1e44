"""VTK's own reader opens the frames."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import pyvista
from cairnsim import Scene, Simulation
from conftest import ROOT
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

# The manual's own function, which draws the points of a part.
RECIPE = re.search(r"^def surfaces.*?\n\n", (ROOT / "docs/results.md").read_text(), re.M | re.S)
exec(RECIPE[0], recipe := {"Rotation": Rotation})

TETRAHEDRON = {"type": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]}
CLUMP = {
    "type": "compound",
    "parts": [
        {"shape": {"type": "sphere", "radius": radius}, "position": position}
        for radius, position in [(1, [0, 0, 0]), (0.8, [1.2, 0, 0]), (0.6, [0, 1, 0.3])]
    ],
}
SHAPES = [
    {"type": "sphere", "radius": 1},
    {"type": "box", "size": [1, 2, 3]},
    {"type": "capsule", "radius": 1, "length": 3},
    {"type": "cylinder", "radius": 1, "length": 3},
    {"type": "ellipsoid", "radii": [1, 2, 3]},
    {"type": "superquadric", "radii": [1, 2, 3], "blockiness": [4, 8]},
    TETRAHEDRON,
    CLUMP,
]


def last_frame(folder):
    reader = pyvista.get_reader(folder / "frames.vtm.series")
    reader.set_active_time_value(reader.time_values[-1])
    return reader.read()


def last_surfaces(folder, part):
    shapes = pyvista.read(folder / "frames/shapes.vtm")
    return list(recipe["surfaces"](last_frame(folder)[part], shapes))


def distances(points, row, folder):
    """A measure of how far points are from the true surface of a row of `final.csv`, in radii."""
    turn = Rotation.from_quat([row[f"q{axis}"] for axis in "wxyz"], scalar_first=True)
    points = turn.inv().apply(points - [row[axis] for axis in "xyz"])
    radius, half = row["radius"], np.array([row[f"h{axis}"] for axis in "xyz"])
    if row["shape_file"]:
        stored = json.loads((folder / row["shape_file"]).read_text())
        shape, points, radius = (
            stored["shape"],
            points * stored["radius"] / radius,
            stored["radius"],
        )
    across, along = np.hypot(*points.T[:2]), np.abs(points[:, 2])
    match row["shape"]:
        case "sphere":
            return np.hypot(across, along) / radius - 1
        case "box":
            return np.abs(points / half).max(axis=1) - 1
        case "ellipsoid":
            return np.linalg.norm(points / half, axis=1) - 1
        case "capsule":
            return np.hypot(across, np.maximum(along - half[2], 0)) / half[0] - 1
        case "cylinder":
            return np.maximum(across / half[0], along / half[2]) - 1
        case "superquadric":
            (x, y, z), (n, m) = np.abs(points / shape["radii"]).T, shape["blockiness"]
            return ((x**m + y**m) ** (n / m) + z**n) ** (1 / n) - 1
        case "hull":
            planes = ConvexHull(shape["points"]).equations
            return (points @ planes[:, :3].T + planes[:, 3]).max(axis=1) / radius
        case "compound":
            gaps = [
                np.linalg.norm(points - part["position"], axis=1) - part["shape"]["radius"]
                for part in shape["parts"]
            ]
            return np.abs(gaps).min(axis=0) / radius


def assert_last_frame_draws_the_final_state(folder):
    final = np.genfromtxt(folder / "final.csv", delimiter=",", names=True, dtype=object)
    texts = ("name", "material", "shape", "shape_file")
    for cells, surface in zip(final, last_surfaces(folder, "bodies"), strict=True):
        row = {
            key: cell.decode() if key in texts else float(cell or "nan")
            for key, cell in zip(final.dtype.names, cells, strict=True)
        }
        assert np.abs(distances(surface.points, row, folder)).max() < 1e-5, row
        # The facets of a round shape lie inside it, and the spheres of a clump overlap.
        filled = surface.triangulate().volume * 1000 / row["mass"]
        assert surface.n_open_edges == 0
        assert 0.93 < filled < (1.2 if row["shape"] == "compound" else 1.00001), row


def scattered(shapes, count):
    """A scene of 0.1 s, in which grains of these shapes and of many sizes fall on a floor."""
    scene = Scene(duration=0.1, step=0.005)
    scene["output"] = {"interval": 0.02}
    scene.add_material("m", density=1000)
    scene.add_body(material="m", shape={"type": "plane", "normal": [0, 0, 1]})
    scene.add_particles(
        material="m",
        count=count,
        radius=[0.01, 0.02],
        mixture=[{"shape": shape, "share": 1} for shape in shapes],
        region={"type": "box", "min": [0, 0, 0], "max": [2, 2, 1]},
    )
    return scene


def frame_files(folder):
    paths = [*folder.glob("frames.*"), *folder.glob("frames/*.vt?")]
    return {path.name: path.read_bytes() for path in paths}


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape["type"])
def test_a_frame_takes_under_300_bytes_for_each_body(shape, tmp_path):
    scene = scattered([shape], 250)
    paddle = {"axis": [0, 0, 1], "angle": "t"}
    scene.add_body(material="m", shape=CLUMP, position=[9, 0, 0], motion=paddle)
    Simulation(scene, tmp_path, progress=False, threads=1).run()
    sizes = {name: len(contents) for name, contents in frame_files(tmp_path).items()}
    last = sum(size for name, size in sizes.items() if "_000005." in name)
    replay = (tmp_path / "frames/replay.jsonl").read_text().splitlines()[-1]
    assert 24 * 250 < last + len(replay) < 300 * 250
    assert [name for name in sizes if name.startswith("walls_")] == ["walls_000000.vtp"]
    assert pyvista.read(tmp_path / "frames/shapes.vtm").n_blocks == 2


def test_shapes_that_come_later_are_drawn_and_a_resumed_run_writes_the_same(tmp_path):
    scene = scattered(SHAPES[:6], 60)
    above = {"type": "box", "min": [0, 0, 2], "max": [1, 1, 3]}
    feed = {"rate": 200, "active": [0.025, 1], "radius": [0.01, 0.02], "region": above}
    scene.add_inlet(material="m", shape=CLUMP, **feed)
    scene.add_material("weak", density=1000, breakage={"strength": 1e4, "min_size": 0.02})
    brick = {"type": "box", "size": [0.1, 0.1, 0.1]}
    scene.add_body(material="weak", shape=brick, position=[-1, 0, 0.1], velocity=[0, 0, -2])

    def begin(folder):
        simulation = Simulation(scene, folder, progress=False, threads=1)
        simulation.run(0.06)
        return simulation

    def finish(simulation):
        simulation.add_body(material="m", shape=TETRAHEDRON, position=[5, 5, 5])
        simulation.add_body(material="m", shape=SHAPES[2] | {"length": 1}, position=[-5, 5, 5])
        return simulation.run().report

    whole, parts = tmp_path / "whole", tmp_path / "parts"
    report = finish(begin(whole))
    assert report["fragments"] > 1 and report["added_bodies"] > 10
    assert_last_frame_draws_the_final_state(whole)

    # The frames and the shape that come after a saved state are dropped when it is restored.
    simulation = begin(parts)
    state = simulation.save()
    simulation.add_body(material="m", shape=SHAPES[2] | {"length": 2}, position=[5, 5, 5])
    simulation.run()
    simulation.restore(state)
    finish(simulation)
    assert frame_files(parts) == frame_files(whole)


def test_a_run_resumes_with_its_shapes_even_if_their_files_were_deleted(
    cairnsim, simulate, tmp_path
):
    scattered(SHAPES, 60).save(tmp_path / "scene.toml")
    out = tmp_path / "out"
    simulate("scene.toml")
    whole = frame_files(out)
    simulate("scene.toml", "--force", "--set", "simulation.duration=0.04")
    assert cairnsim("resume", "out", "--duration", "0.1").returncode == 0
    assert frame_files(out) == whole

    for path in out.glob("frames/*.vtp"):
        path.unlink()
    assert cairnsim("resume", "out", "--duration", "0.12").returncode == 0
    assert_last_frame_draws_the_final_state(out)
    assert last_frame(out)["walls"].n_cells == 1


def test_walls_that_stand_still_are_written_again_only_when_they_change(tmp_path):
    scene = scattered(SHAPES[:1], 1)
    scene.add_body(name="post", material="m", shape=SHAPES[1], position=[9, 0, 0], fixed=True)
    simulation = Simulation(scene, tmp_path, progress=False)
    simulation.set("material.m.friction", 0.1)
    simulation.step(4)
    simulation.body("post").position = [20, 0, 0]
    simulation.step(8)
    simulation.body("post").set_value("mark", 3)
    simulation.run()
    assert sorted(path.stem[-1] for path in tmp_path.glob("frames/walls_*")) == ["0", "2", "4"]
    walls = last_frame(tmp_path)["walls"]
    assert walls.points[walls["mark"] == 3].mean(axis=0) == pytest.approx([20, 0, 0])


def test_the_manuals_lines_take_a_frame_with_no_bodies(cairnsim, tmp_path):
    (tmp_path / "empty.toml").write_text("""
        simulation = { duration = 0.1, step = 0.01 }
        material.sand.density = 2600
        [[inlet]]
        material = "sand"
        radius = 0.01
        rate = 100
        region = { type = "box", min = [0, 0, 0], max = [0.1, 0.1, 0.1] }
    """)
    assert cairnsim("run", "empty.toml", "--out", "out").returncode == 0
    names = recipe | {
        "pyvista": pyvista,
        "frame": pyvista.get_reader(tmp_path / "out/frames.vtm.series").read(),
        "shapes": pyvista.read(tmp_path / "out/frames/shapes.vtm"),
    }
    exec(re.search(r"^bodies = .*", RECIPE.string, re.M)[0], names)
    assert names["bodies"].n_points == 0


def test_the_frames_of_format_1_open_beside_those_of_its_resumed_run(cairnsim, tmp_path):
    out = tmp_path / "out"
    shutil.copytree(ROOT / "crates/cairnsim-cli/tests/formats/results-1-joints", out)
    before = {path: path.read_bytes() for path in out.glob("frames/*.vtp")}
    assert cairnsim("resume", "out").returncode == 0
    assert all(path.read_bytes() == contents for path, contents in before.items())
    reader = pyvista.get_reader(out / "frames.pvd")
    assert reader.time_values == pytest.approx([0, 0.15, 0.3, 0.45, 0.6])
    for time in reader.time_values:
        reader.set_active_time_value(time)
        assert all(part.n_points > 0 for part in reader.read())
    times = pyvista.get_reader(out / "frames.vtm.series").time_values
    assert times == pytest.approx([0.45, 0.6])
    assert len(last_surfaces(out, "bodies")) == last_frame(out)["bodies"].n_points > 0


@pytest.mark.long
def test_the_hopper_drains_and_its_frames_follow(cairnsim, simulate, tmp_path):
    cairnsim("example", "hopper")
    report = simulate("hopper.toml")
    assert report["warnings"] == [] and report["removed_bodies"] > 19_900
    reader = pyvista.get_reader(tmp_path / "out/frames.pvd")
    assert np.diff(reader.time_values) == pytest.approx(0.05)
    reader.set_active_time_value(0.5)
    grains, walls = reader.read()
    assert grains.n_points == grains.n_verts == 20_000
    assert 0.0045 <= grains["radius"].min() < grains["radius"].max() <= 0.0055
    # Four planes, and three boxes of six faces. One box, the gate, is removed later.
    assert walls.n_cells == 4 + 3 * 6
    reader.set_active_time_value(reader.time_values[-1])
    assert reader.read()[1].n_cells == 4 + 2 * 6


def test_the_last_frame_is_the_final_state(cairnsim, simulate, tmp_path):
    cairnsim("example", "dominoes")
    simulate("dominoes.toml")
    reader = pyvista.get_reader(tmp_path / "out/frames.pvd")
    reader.set_active_time_value(1.5)
    bodies, _ = reader.read()
    final = np.genfromtxt(tmp_path / "out/final.csv", delimiter=",", names=True)
    assert (bodies["id"] == final["id"]).all()
    assert (bodies.points == np.column_stack([final[axis] for axis in "xyz"])).all()
    assert bodies["orientation"][:, 0] == pytest.approx(final["qw"], abs=1e-6)
    _ball, *boxes = last_surfaces(tmp_path / "out", "bodies")
    assert [box.volume for box in boxes] == pytest.approx(5 * [0.008 * 0.024 * 0.048])
    ElementTree.parse(tmp_path / "out/frames/bodies_000000.vtp")


def test_walls_that_move_are_drawn_from_their_poses(tmp_path):
    scene = Scene(duration=1, gravity=[0, 0, 0])
    scene.add_material("m", density=1000)
    scene.add_body(material="m", shape=SHAPES[0], position=[10, 0, 0])
    turn = {"axis": [0, 0, 1], "angle": "90 deg * t"}
    scene.add_body(material="m", shape=TETRAHEDRON | {"scale": 2}, position=[5, 0, 0], motion=turn)
    lid = {"type": "plane", "normal": [0, 0, -1]}
    scene.add_body(material="m", shape=lid, position=[0, 0, 9], motion={"translate": [0, 0, "-t"]})
    Simulation(scene, tmp_path, progress=False).run()
    frame = last_frame(tmp_path)
    assert frame.keys() == ["bodies", "walls", "moving_walls"]
    assert frame["moving_walls"]["angular_velocity"][0] == pytest.approx([0, 0, np.pi / 2], 1e-5)
    hull, plane = last_surfaces(tmp_path, "moving_walls")
    assert hull.bounds == pytest.approx((1, 5, 0, 2, 0, 6), abs=1e-5)
    assert plane.bounds == pytest.approx((0, 11, -1, 4, 8, 8), abs=1e-5)
    assert plane.cell_normals[0] == pytest.approx([0, 0, -1], abs=1e-6)


@pytest.mark.long
def test_a_file_of_many_walls_is_read_whole(tmp_path):
    scene = scattered(SHAPES[:1], 1)
    for k in range(2000):
        scene.add_body(material="m", shape=SHAPES[2], position=[3 * k, 9, 9], fixed=True)
    Simulation(scene, tmp_path, progress=False)
    path = tmp_path / "frames/walls_000000.vtp"
    walls = pyvista.read(path)
    assert path.read_text().count("<Piece") > 1 and len(set(walls["id"])) == 2001
    capsules = walls.remove_cells([0]).triangulate()
    assert capsules.volume == pytest.approx(2000 * np.pi * 13 / 3, rel=0.06)


def test_contacts_carry_each_grain_and_lie_on_its_surface(cairnsim, simulate, tmp_path):
    cairnsim("example", "pile")
    simulate("pile.toml", "--set", "output.contacts=true", "--set", "particles.0.count=300")
    reader = pyvista.get_reader(tmp_path / "out/frames.pvd")
    assert reader.read()[2].n_points == 0
    reader.set_active_time_value(reader.time_values[-1])
    grains, _, contacts = reader.read()
    first, second = contacts["bodies"].T
    net = np.zeros((grains["id"].max() + 1, 3))
    np.add.at(net, first, contacts["force"])
    np.add.at(net, second, -contacts["force"])
    weights = np.genfromtxt(tmp_path / "out/final.csv", delimiter=",", names=True)["mass"] * 9.81
    assert np.median(np.abs(net[grains["id"], 2] / weights - 1)) < 0.001
    rows = np.searchsorted(grains["id"], first)
    surface = grains.points[rows] - contacts["normal"] * grains["radius"][rows, None]
    assert contacts.points == pytest.approx(surface, abs=1e-7)
    pressing = (contacts["force"] * contacts["normal"]).sum(axis=1)
    assert contacts["normal_force"] == pytest.approx(pressing, rel=1e-4) and pressing.min() > 0


def test_fields_open_and_add_up_to_their_tracks(simulate, tmp_path):
    scene = Path(__file__).parents[1] / "crates/cairnsim-cli/tests/formats/processes-1.toml"
    simulate(scene, "--set", "output.checkpoint_interval=none")

    def track(name):
        return np.genfromtxt(tmp_path / f"out/tracks/{name}.csv", delimiter=",", names=True)

    grid = pyvista.read(tmp_path / "out/fields/bed.vti")
    assert grid.dimensions == (3, 2, 4) and grid.bounds == pytest.approx([0, 0.1] * 3)
    assert grid["solid_fraction"].mean() == pytest.approx(track("bed")["solid_fraction"].mean())
    assert grid["stress"].shape == (6, 6) and grid["velocity"].shape == (6, 3)
    wall = pyvista.read(tmp_path / "out/fields/liner.vtp").compute_cell_sizes()
    assert wall["Area"] == pytest.approx(wall["area"])
    on_top = wall.cell_centers().points[:, 2] > -1e-9
    force = (wall["pressure"] * wall["Area"])[on_top].sum()
    assert force == pytest.approx(-track("floor")["fz"].mean(), rel=0.01)
