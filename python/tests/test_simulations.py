import _thread
import gc
import io
import multiprocessing
import threading
import time

import numpy as np
import pytest
from cairnsim import AccuracyWarning, InputError, Results, Scene, Simulation, SimulationError
from conftest import BALL, G, command

REGION = {"type": "box", "min": [1, 1, 0], "max": [2, 2, 1]}


def add_wheel(scene):
    scene.add_body(name="wheel", material="glass", shape=BALL, position=[0, -2, 1], mass=1)
    hinge = {"type": "hinge", "anchor": [0, -2, 1], "axis": [0, 1, 0], "motor": {"speed": "0"}}
    scene.add_joint(name="axle/1", bodies=["world", "wheel"], **hinge)


def test_the_weight_is_in_the_contacts_the_handles_and_the_tracks(scene):
    simulation = Simulation(scene)
    assert simulation.contact_forces().contacts["force"][0] == pytest.approx([0, 0, 2 * G])
    simulation.step(3)
    (contact,) = simulation.contacts
    assert list(contact["bodies"]) == [1, 0] and list(contact["normal"]) == [0, 0, 1]
    assert contact["force"] == pytest.approx([0, 0, 2 * G], rel=1e-5)
    assert simulation.body("floor").contact_force[2] == pytest.approx(-2 * G, rel=1e-5)
    assert simulation.tracks["ball"]["time"] == pytest.approx([0.005, 0.01, 0.015])
    assert simulation.problem().solve().impulses[0] == pytest.approx(2 * G * 0.005)


def test_a_push_acts_for_one_step(scene):
    simulation = Simulation(scene)
    simulation.record_contacts = True
    simulation.body("ball").push([0, 0, G])
    simulation.step()
    assert simulation.contacts["force"][0, 2] == pytest.approx(G, rel=1e-5)
    simulation.body("ball").push(force=np.array([7, 0, 0]))
    simulation.step(40)
    # A rolling ball has 7/5 of its mass, and the run has gone past the scene's end.
    assert simulation.velocities[0, 0] == pytest.approx(7 * 0.005 / 2.8, rel=1e-4)
    assert simulation.time == pytest.approx(0.205)


def test_a_controller_steers_a_motor(scene):
    add_wheel(scene)
    simulation = Simulation(scene)
    axle = simulation.joint("axle/1")
    results = simulation.run("1 s", lambda _: axle.set_target(10 * (1 - axle.coordinate)))
    assert axle.coordinate == pytest.approx(1 - (1 - 10 * 0.005) ** 200, rel=1e-6)
    assert axle.reaction_force[2] == pytest.approx(G, rel=1e-5)
    assert len(results.tracks["axle/1"]) == len(results.steps) == 200
    assert results.report["status"] == "done"


def test_bodies_come_and_go(scene):
    simulation = Simulation(scene)
    simulation.step(2)
    top = simulation.add_body(
        name="top", material="glass", shape=BALL, position=[0, 0, 0.3], mass=1
    )
    more = simulation.add_particles(material="glass", positions=[[1, 0, 5], [2, 0, 5]], radius=0.1)
    assert list(simulation.ids) == [1, top.id, *more] == [1, 2, 3, 4]
    simulation.step(2)
    assert simulation.body("floor").contact_force[2] == pytest.approx(-3 * G, rel=1e-5)
    assert len(simulation.tracks["top"]) == 2

    simulation.remove(["ball", more[0]])
    assert list(simulation.ids) == [2, 4] and not simulation.body("ball").exists
    simulation.step(4)
    assert top.velocity[2] == pytest.approx(-G * 0.02, rel=1e-4)
    simulation.remove(top)
    for stale in (
        lambda: top.position,
        lambda: top.push([1, 0, 0]),
        lambda: simulation.remove(top),
    ):
        with pytest.raises(LookupError, match="body 2 does not exist"):
            stale()
    assert list(simulation.run().final["id"]) == [4]


def test_a_refused_addition_changes_nothing(scene):
    simulation = Simulation(scene)
    with pytest.raises(InputError, match="already the name"):
        simulation.add_body(name="ball", material="glass", shape=BALL, position=[1, 0, 1])
    with pytest.raises(InputError, match="radius"):
        simulation.add_particles(material="glass", positions=np.eye(3), radius=[1, 1, -1])
    assert simulation.run().report["state_hash"] == Simulation(scene).run().report["state_hash"]


def test_a_checkpoint_keeps_all_that_was_done(scene):
    add_wheel(scene)
    scene.add_particles(material="glass", count=20, radius=0.05, region=REGION)
    scene.add_inlet(material="glass", radius=0.05, region=REGION, rate=200)
    simulation = Simulation(scene)
    simulation.step(10)
    rock = {"type": "hull", "points": np.vstack([np.eye(3), -np.eye(3)]) / 10}
    simulation.add_body(name="rock", material="glass", shape=rock, position=[0, 0.01, 0.4])
    simulation.add_particles(material="glass", count=5, shape=rock, region=REGION)
    simulation.remove([4, 5])
    simulation.joint("axle/1").set_target(3)
    simulation.step(10)
    simulation.checkpoint("saved")
    simulation.step(50)
    for _ in range(2):
        again = Simulation.resume("saved")
        again.step(50)
        assert again.state_hash == simulation.state_hash
        assert np.array_equal(again.tracks["rock"], simulation.tracks["rock"])
    assert command("resume", "saved", "--duration", "0.35").returncode == 0
    assert Results("saved").report["state_hash"] == simulation.state_hash


def test_results_are_kept_and_can_be_gone_on_from(scene):
    with Simulation(scene, "out") as simulation:
        assert simulation.run(0.05).report["status"] == "interrupted"
        assert "20 steps" in str(simulation.run())
        ball = simulation.body("ball")
    with pytest.raises(SimulationError, match="closed"):
        ball.push([1, 0, 0])
    with pytest.raises(FileExistsError, match="force=True"):
        Simulation(scene, "out")
    assert len(Simulation.resume("out", in_place=True).run(0.05).steps) == 30


def test_results_stay_as_they_were_and_a_cell_can_be_run_again(scene):
    scene.set("body.ball.position", [0, 0, 1])
    simulation = Simulation(scene, "out")
    history = [simulation.run(0.05) for _ in range(3)]
    assert [len(results.tracks["ball"]) for results in history] == [10, 20, 30]
    assert [it.final["vz"][0] for it in history] == pytest.approx(-G * np.array([0.05, 0.1, 0.15]))
    assert len(Simulation(scene, "out", force=True).run().steps) == 20
    with pytest.raises(SimulationError, match="taken over"):
        simulation.step()


def test_a_temporary_folder_lasts_as_long_as_its_results(scene):
    results = Simulation(scene).run()
    gc.collect()
    folder = results.folder
    assert len(results.tracks["ball"]) == 20
    del results
    gc.collect()
    assert not folder.exists()


def test_wrong_calls_raise_ordinary_errors(scene):
    add_wheel(scene)
    simulation = Simulation(scene)
    for call, error in [
        (lambda: simulation.step(-1), InputError),
        (lambda: simulation.step(1.5), TypeError),
        (lambda: simulation.step(10**15), InputError),
        (lambda: simulation.run(np.nan), InputError),
        (lambda: simulation.run("3 kg"), InputError),
        (lambda: simulation.body("bal"), LookupError),
        (lambda: simulation.body(2**40), LookupError),
        (lambda: simulation.body(-1), LookupError),
        (lambda: simulation.joint("ball"), LookupError),
        (lambda: simulation.joint("axle/1").set_target(np.inf), InputError),
        (lambda: simulation.body("ball").push([1, 2]), InputError),
        (lambda: simulation.body("floor").push([1, 2, 3]), InputError),
        (lambda: simulation.remove([0.5]), TypeError),
        (lambda: simulation.remove(Simulation(scene).body("ball")), LookupError),
        (lambda: simulation.positions.fill(0), ValueError),
        (lambda: simulation.tracks["nothing"], KeyError),
        (lambda: Simulation(scene, threads=0), InputError),
        (lambda: Simulation(scene, device="tpu"), InputError),
        (lambda: Simulation("scene.toml"), TypeError),
        (lambda: Simulation.resume("nowhere"), FileNotFoundError),
    ]:
        with pytest.raises(error):
            call()
    simulation.step()
    assert simulation.steps == 1


def test_misses_and_failures_reach_the_user(scene):
    scene.add_body(material="glass", shape=BALL, position=[0, 0, 0.3], mass=1e9)
    # Left to choose, the engine would solve this directly.
    scene.set("solver.method", "nncg")
    with pytest.warns(AccuracyWarning, match="did not converge|overlap"):
        Simulation(scene).step(5)
    scene["body"].pop()
    scene.set("body.ball.force", ["0", "0", "sqrt(0.05 - t)"])
    with pytest.raises((SimulationError, InputError), match="finite"):
        Simulation(scene).run()


def test_a_long_run_shows_progress_and_stops_on_ctrl_c(scene, monkeypatch):
    monkeypatch.setattr("sys.stderr", screen := io.StringIO())

    def interrupt():
        deadline = time.monotonic() + 60
        while " steps/s" not in screen.getvalue() and time.monotonic() < deadline:
            time.sleep(0.05)
        _thread.interrupt_main()

    scene["output"]["interval"] = "none"
    simulation = Simulation(scene)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        simulation.step(10**8)
    assert " steps/s" in screen.getvalue()
    made = simulation.steps
    simulation.step()
    assert 0 < made == simulation.steps - 1


def small_pile_hash(_):
    scene = Scene.example("pile")
    scene.set("particles.0.count", 1500)
    simulation = Simulation(scene, threads=2)
    simulation.step(3)
    return simulation.state_hash, simulation.energy


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_simulate_too():
    own = small_pile_hash(None)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(small_pile_hash, [None]).get(60) == own
