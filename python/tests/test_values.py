import numpy as np
import pytest
from cairnsim import InputError, Results, Scene, Simulation
from conftest import BALL

ROW = np.array([[1 + k, 0, 0.1] for k in range(3)])


def test_arrays_of_values_reach_the_simulation_and_the_results(scene):
    scene.set("body.ball.values.batch", 7)
    given = {"batch": np.arange(3), "=a, b": [True, False, True], "bonds": 0.5, "weight": [4, 5, 6]}
    scene.add_particles(material="glass", positions=ROW, radius=0.1, values=given)
    scene.save("saved.toml")
    expected = {
        "batch": [7, 0, 1, 2],
        "=a, b": [0, 1, 0, 1],
        "bonds": [0, 0.5, 0.5, 0.5],
        "weight": [0, 4, 5, 6],
    }
    for simulation in (Simulation(scene), Simulation(Scene.load("saved.toml"))):
        simulation.run()
        assert {name: list(values) for name, values in simulation.values.items()} == expected
        assert simulation.body("ball").values == {name: it[0] for name, it in expected.items()}
        final = Results(simulation.folder).final
        assert {name: list(final[name]) for name in expected} == expected


def test_values_that_are_set_or_added_during_a_run_are_in_its_checkpoint(scene):
    simulation = Simulation(scene)
    assert simulation.values == {} and simulation.body("ball").values == {}
    simulation.step(2)
    simulation.body("floor").set_value("zone", 9)
    new = simulation.add_particles(
        material="glass", positions=ROW, radius=0.1, values={"batch": [1, 2, 3]}
    )
    simulation.add_body(material="glass", shape=BALL, position=[5, 0, 0.1], values={"batch": 4})
    simulation.set_values("is far", simulation.positions[:, 0] > 2.5)
    simulation.set_values("zone", 5, new[:2])
    simulation.remove(new[0])
    simulation.step(2)
    simulation.checkpoint("saved")
    for each in (simulation, Simulation.resume("saved")):
        final = each.run().final
        assert final.dtype.names[-3:] == ("zone", "batch", "is far")
        assert list(final["zone"]) == [0, 5, 0, 0] and each.body("floor").values["zone"] == 9
        assert list(final["batch"]) == [0, 2, 3, 4] and list(final["is far"]) == [0, 0, 1, 1]


def test_faulty_values_are_refused_and_change_nothing(scene):
    particles = {"material": "glass", "positions": ROW, "radius": 0.1}
    with pytest.raises(InputError, match="built-in column `x`"):
        scene.add_particles(**particles, values={"x": [1, 2, 3]})
    with pytest.raises(InputError, match=r"values.batch: has shape \(2,\)"):
        scene.add_particles(**particles, values={"batch": [1, 2]})
    with pytest.raises(InputError, match="needs `positions`"):
        scene.add_particles(material="glass", count=2, values={"batch": [1, 2]})
    simulation = Simulation(scene)
    with pytest.raises(InputError, match="row 1 of the arrays"):
        simulation.add_particles(**particles, values={"batch": [1, np.nan, 3]})
    with pytest.raises(InputError, match="built-in column `mass`"):
        simulation.set_values("Mass", 1)
    with pytest.raises(InputError, match="finite"):
        simulation.set_values("batch", [1, np.inf], ["floor", "ball"])
    assert simulation.values == {}


def test_setting_a_value_of_no_body_still_makes_its_column(scene):
    simulation = Simulation(scene)
    simulation.set_values("age", 1, bodies=[])
    assert list(simulation.values["age"]) == [0]
