import pickle

import numpy as np
import pytest
from cairnsim import InputError, Scene, Simulation

SIDE = 0.1


def cell_with_one_grain(**cell):
    scene = Scene(1, step=0.01, periodic=dict.fromkeys("xyz", [0, SIDE]), gravity=[0, 0, 0])
    scene.add_material("glass", density=2500)
    scene.add_particles(material="glass", positions=[[SIDE / 2] * 3], radius=0.01)
    scene.tables.update(cell)
    return scene


def test_a_rate_that_is_set_holds_in_copies_and_checkpoints():
    scene = cell_with_one_grain(cell={"rate": {"zz": -0.1}}, output={"tracks": ["cell"]})
    simulation = Simulation(scene)
    simulation.step(10)
    simulation.set("cell.rate.zz", 0.3)
    simulation.checkpoint("saved")
    twins = [simulation.copy(), pickle.loads(pickle.dumps(simulation)), Simulation.resume("saved")]
    for each in [simulation, *twins]:
        each.step(10)
        assert each.tracks["cell"]["lz"][-1] == pytest.approx(SIDE * np.exp(0.03 - 0.01), rel=1e-5)
        assert each.state_hash == simulation.state_hash


def test_a_cell_cannot_begin_to_deform_during_a_run():
    with pytest.raises(InputError, match="from the start"):
        Simulation(cell_with_one_grain()).set("cell.rate.zz", 1)


def test_a_ray_meets_the_image_that_shear_has_moved():
    simulation = Simulation(cell_with_one_grain(cell={"rate": {"xz": 1}}))
    simulation.step(30)
    hits = simulation.cast_rays(np.array([0.8, 0.5, 0.5]) * SIDE, [[0, 0, 1]], max_distance=SIDE)
    assert hits.distances == pytest.approx([SIDE - 0.01])


@pytest.mark.parametrize(
    "edit",
    [
        lambda own: own.set("simulation.gravity", [0, 0, -9.81]),
        lambda own: own.add_body(
            material="glass", fixed=True, shape=dict(type="sphere", radius=1e-3)
        ),
        lambda own: own.set("cell.rate.zz", 5),
    ],
)
def test_a_change_that_could_not_act_is_refused_and_the_run_goes_on(edit):
    stage = {"start": 0.01, "rate": {"zz": 1}}
    simulation = Simulation(cell_with_one_grain(cell={"stage": [stage]}))
    simulation.step(2)
    with pytest.raises(InputError, match="cell"):
        edit(simulation)
    simulation.step(2)
    assert simulation.tracks["cell"]["strain_zz"][-1] == pytest.approx(0.03)


def test_a_stress_that_the_sample_cannot_bear_is_reported():
    scene = cell_with_one_grain(cell={"stress": {"xz": -900}, "max_rate": 0.1})
    (warning,) = Simulation(scene).run(0.2).report["warnings"]
    assert "`max_rate`" in warning and "`xz` of 0 Pa" in warning
