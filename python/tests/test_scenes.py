import html
from pathlib import Path

import numpy as np
import pytest
from cairnsim import InputError, Results, Scene, SceneWarning, Simulation
from conftest import BALL, command

TRIANGLE = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"


def test_python_and_the_command_line_give_the_same_bits(scene):
    random = np.random.default_rng(1)
    grid = np.mgrid[1:6, 0:5, 1:7].reshape(3, -1).T * 0.25
    radii, velocities = random.uniform(0.08, 0.12, 150), random.normal(size=(150, 3))
    scene.add_particles(material="glass", positions=grid, radius=radii, velocities=velocities)
    scene.set("simulation.duration", 0.403)
    scene.save("pile.toml")
    assert command("run", "pile.toml", "--out", "out", "--threads", "2").returncode == 0
    theirs = Results("out")

    simulation = Simulation(scene, threads=1)
    assert np.array_equal(simulation.positions[1:], grid)
    assert np.array_equal(simulation.radii[1:], radii)
    for _ in range(theirs.report["steps"]):
        simulation.step()
        assert len(simulation.contacts) > 0
    assert simulation.state_hash == theirs.report["state_hash"]
    assert np.array_equal(simulation.velocities[:, 2], theirs.final["vz"])
    assert Simulation(Scene.load("pile.toml")).run().report["state_hash"] == simulation.state_hash


def test_a_saved_scene_still_finds_its_files(scene):
    Path("floor.obj").write_text(TRIANGLE)
    mesh = {"type": "mesh", "file": Path("floor.obj"), "unit": "m"}
    scene.add_body(material="glass", shape=mesh, fixed=True, position=[0, 0, 1], active=[0, np.inf])
    Path("deep/er").mkdir(parents=True)
    scene.save("deep/er/a.toml")
    Scene.load("deep/er/a.toml").save("deep/b.toml")
    assert command("check", "deep/b.toml").returncode == 0


def test_an_example_brings_its_files():
    Scene.example("mill").save("mine.toml")
    assert command("check", "mine.toml").returncode == 0
    with pytest.raises(InputError, match="hopper"):
        Scene.example("mil")


def test_values_are_set_by_name_and_a_copy_is_apart(scene):
    other = scene.copy()
    other.set("body.ball.mass", "3 kg")
    other["solver"]["method"] = "newton"
    assert Simulation(scene).masses[0] == 2
    assert Simulation(other).masses[0] == 3
    assert Simulation(other).run().report["settings"]["method"] == "newton"
    with pytest.raises(InputError, match="did you mean `ball`"):
        other.set("body.bal.mass", 1)


def test_particles_take_a_material_and_a_mass_each(scene):
    scene.add_material("=lead, cast", density=11000)
    places = np.array([[1, 0, 1], [2, 0, 1]], dtype=np.float32)
    scene.add_particles(positions=places, radius="1 cm", material=["glass", "=lead, cast"])
    scene.add_particles(positions=-places * [1, 1, -1], radius=0.01, material="glass", mass=[5, 6])
    final = Simulation(scene).run().final
    volume = 4 / 3 * np.pi * 1e-6
    assert final["mass"] == pytest.approx([2, 2500 * volume, 11000 * volume, 5, 6])
    assert list(final["material"][1:3]) == ["glass", "=lead, cast"]
    assert final["name"][0] == "ball" and final["id"].dtype == np.int64


@pytest.mark.parametrize(
    ("keys", "error", "message"),
    [
        ({"positions": np.zeros((4, 2))}, InputError, r"shape \(4, 2\); give shape \(n, 3\)"),
        ({"positions": np.zeros(3)}, InputError, "positions: has shape"),
        ({"positions": [[0, 0, 1], [0, 1]]}, InputError, "differ in length"),
        ({"positions": np.zeros((0, 3))}, InputError, "no rows"),
        ({"positions": np.ones((2, 3), complex)}, TypeError, "complex128"),
        ({"positions": [["a", "b", "c"]]}, TypeError, "real numbers"),
        ({"positions": np.ones((2, 3)), "radius": np.ones(3)}, InputError, "radius: has shape"),
        ({"velocities": np.ones((2, 3))}, InputError, "needs `positions`"),
        ({"positions": np.ones((2, 3)), "raduis": 1}, InputError, "did you mean `radius`"),
        ({"count": 5, "region": print}, TypeError, "region: is a"),
    ],
)
def test_bad_particles_are_refused_at_once(scene, keys, error, message):
    before = str(scene)
    with pytest.raises(error, match=message):
        scene.add_particles(material="glass", **keys)
    assert str(scene) == before


def test_messages_are_those_of_the_command_line(scene):
    scene["body"][1]["material"] = "glas"
    scene.save("scene.toml")
    path = Path("scene.toml").absolute()
    with pytest.raises(InputError) as raised:
        Simulation(Scene.load(path))
    assert command("run", path).stderr == f"error: {raised.value}\n"
    with pytest.raises(FileNotFoundError, match="cannot read"):
        Scene.load("absent.toml")


def test_values_that_are_not_finite_are_refused(scene):
    scene.add_particles(material="glass", positions=[[1, np.nan, 1]], radius=0.1)
    with pytest.raises(InputError, match="nan"):
        Simulation(scene)


def test_doubts_are_warnings_at_the_users_line(scene):
    scene.add_body(material="glass", shape=BALL, position=[0.15, 0, 0.1])
    with pytest.warns(SceneWarning, match="overlapping") as caught:
        Simulation(scene)
    assert caught[0].filename == __file__
    assert "warning: bodies start overlapping" in scene.check()


def test_a_notebook_gets_the_whole_page_in_a_frame(scene):
    results = Simulation(scene).run()
    shown = results._repr_html_()
    inside = shown.split('srcdoc="')[1].removesuffix('"></iframe>')
    assert '"' not in inside and html.unescape(inside) == results.page.read_text(encoding="utf-8")
    assert scene._repr_html_().startswith("<iframe")
