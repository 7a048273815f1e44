"""VTK's own reader opens the frames."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import pyvista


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
    bodies, _, boxes = reader.read()
    final = np.genfromtxt(tmp_path / "out/final.csv", delimiter=",", names=True)
    assert (bodies["id"] == final["id"]).all()
    assert (bodies.points == np.column_stack([final[axis] for axis in "xyz"])).all()
    assert bodies["orientation"][:, 0] == pytest.approx(final["qw"], abs=1e-6)
    assert boxes.clean().triangulate().volume == pytest.approx(5 * 0.008 * 0.024 * 0.048)
    ElementTree.parse(tmp_path / "out/frames/bodies_000000.vtp")


@pytest.mark.long
def test_a_frame_of_many_surfaces_is_read_whole(simulate, tmp_path):
    scene = """
        simulation = { duration = 0.001 }
        material.m.density = 1000
        [[particles]]
        material = "m"
        count = 4000
        shape = { type = "capsule", radius = 1, length = 2 }
        region = { type = "sphere", position = [0, 0, 0], radius = 100 }
    """
    (tmp_path / "scene.toml").write_text(scene)
    simulate("scene.toml")
    path = tmp_path / "out/frames/shapes_000000.vtp"
    shapes = pyvista.read(path)
    assert path.read_text().count("<Piece") > 1 and len(set(shapes["id"])) == 4000
    assert shapes.volume == pytest.approx(4000 * np.pi * 10 / 3, rel=0.06)


def test_frames_show_each_shape_and_a_turning_wall(simulate, tmp_path):
    shapes = {
        '"capsule", radius = 1, length = 2': np.pi * 10 / 3,
        '"cylinder", radius = 1, length = 2': np.pi * 2,
        '"ellipsoid", radii = [1, 2, 3]': np.pi * 8,
        '"hull", points = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]': 1,
    }
    scene = """
        simulation = { duration = 1, gravity = [0, 0, 0] }
        material.m.density = 1000
        [[body]]
        material = "m"
        shape = { type = "box", size = [2, 4, 6] }
        motion = { axis = [0, 0, 1], angle = "90 deg * t" }
    """
    for k, shape in enumerate(shapes, 1):
        scene += f'[[body]]\nmaterial = "m"\nposition = [{10 * k}, 0, 0]\n'
        scene += f"shape = {{ type = {shape} }}\n"
    (tmp_path / "scene.toml").write_text(scene)
    simulate("scene.toml")
    reader = pyvista.get_reader(tmp_path / "out/frames.pvd")
    reader.set_active_time_value(1.0)
    _, walls, surfaces = reader.read()
    assert walls.bounds == pytest.approx((-2, 2, -1, 1, -3, 3))
    assert np.linalg.norm(walls["velocity"], axis=1) == pytest.approx(np.pi / 2 * 5**0.5, 1e-5)
    for k, volume in enumerate(shapes.values(), 1):
        surface = surfaces.threshold((k, k), scalars="id").extract_surface(algorithm=None)
        # The facets of a round shape lie inside it, so they enclose a little less volume.
        assert surface.n_open_edges == 0 and 0.93 < surface.volume / volume < 1.00001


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
