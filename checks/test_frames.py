"""VTK's own reader opens the frames."""

from xml.etree import ElementTree

import numpy as np
import pytest
import pyvista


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
    # Four planes and three boxes, until the gate goes.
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
