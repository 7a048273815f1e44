"""Copies, saved states, pickles and batches, and runs with no files."""

import copy
import multiprocessing
import pickle
import tempfile

import numpy as np
import pytest
from cairnsim import Batch, InputError, Results, Scene, SceneWarning, Simulation, SimulationError
from conftest import BALL, arm_scene

REGION = {"type": "box", "min": [0.5, 0.5, 0], "max": [1, 1, 0.8]}


@pytest.fixture
def busy(scene):
    """Grains of two shapes that fall on each other, and more that come by an inlet."""
    scene.add_particles(material="glass", count=110, radius=0.03, region=REGION)
    scene.add_particles(
        material="glass", count=10, shape={"type": "box", "size": [0.05] * 3}, region=REGION
    )
    scene.add_inlet(name="feed", material="glass", radius=0.02, region=REGION, rate=100)
    return scene


def same_tables(first, second):
    assert list(first.tracks) == list(second.tracks)
    assert all(np.array_equal(first.tracks[name], second.tracks[name]) for name in first.tracks)
    assert first.steps.tobytes() == second.steps.tobytes()
    assert first.final.tobytes() == second.final.tobytes()


def test_copies_and_pickles_go_on_to_the_same_bits(busy):
    simulation = Simulation(busy, threads=1)
    simulation.step(30)
    simulation.body("ball").push([5, 0, 0])
    copies = [simulation.copy(), copy.deepcopy(simulation), pickle.loads(pickle.dumps(simulation))]
    simulation.copy().body("ball").velocity = [1, 0, 0]
    results = simulation.run(0.1)
    for own in copies:
        same_tables(own.run(0.1), results)
    same_tables(pickle.loads(pickle.dumps(results)), results)


@pytest.mark.parametrize("out", [None, "out"])
def test_restoring_undoes_all_that_was_done_since(busy, out):
    simulation, straight = Simulation(busy, out, threads=1), Simulation(busy, "straight", threads=1)
    simulation.step(10)
    state = simulation.save()
    for _ in range(2):
        simulation.set("material.glass.friction", 0)
        simulation.add_body(name="new", material="glass", shape=BALL, position=[-1, 0, 1])
        simulation.remove("ball")
        simulation.run(0.1)
        simulation.restore(state)
        assert simulation.time == state.time == 0.05
    results = simulation.run(0.1)
    same_tables(results, straight.run(0.15))
    replays = [(own.folder / "frames/replay.jsonl").read_bytes() for own in (results, straight)]
    assert replays[0] == replays[1]

    other = Simulation(busy, threads=1)
    other.restore(pickle.loads(pickle.dumps(state)))
    other.step(20)
    assert other.state_hash == simulation.state_hash


def test_a_state_that_does_not_fit_is_refused(scene):
    simulation = Simulation(scene, "out")
    first = simulation.save()
    simulation.step()
    second = simulation.save()
    simulation.restore(first)
    with pytest.raises(InputError, match="earlier state of this run"):
        simulation.restore(second)
    with pytest.raises(InputError, match="another scene"):
        Simulation(arm_scene("world")).restore(first)
    with pytest.raises(TypeError):
        simulation.restore(simulation)


def test_restoring_mends_a_failure(scene):
    scene.set("body.ball.force", [0, 0, "sqrt(0.2 - t)"])
    simulation = Simulation(scene)
    state = simulation.save()
    batch = Batch([simulation.copy(), simulation], threads=2)
    simulation.step(30)
    with pytest.raises(SimulationError, match="simulation 1: .*finite"):
        batch.step(20)
    assert batch[0].steps == 20 and simulation.results().report["status"] == "failed"
    simulation.restore(state)
    assert simulation.run().report["status"] == "done"


def test_with_no_folder_no_file_is_written_and_the_results_are_the_same(
    busy, tmp_path, monkeypatch
):
    busy.add_outlet(name="drain", region=REGION | {"max": [0.6, 0.6, 0.1]})
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    simulation = Simulation(busy, threads=1)
    results = simulation.run()
    assert len(results.steps) == len(results.tracks["ball"]) == 20 and len(results.final) > 100
    assert not list(tmp_path.iterdir())

    on_disk = Simulation(busy, "out", threads=1).run()
    simulation.step(5)
    same_tables(results, on_disk)
    same_tables(Results(results.folder), on_disk)
    assert results.report | {"seconds": 0} == on_disk.report | {"seconds": 0}
    assert np.array_equal(results.fields["drain"], on_disk.fields["drain"])


def test_output_chooses_the_tracks_and_how_often():
    scene = arm_scene("world")
    scene["output"].update(tracks=["hand", "*l*"], track_interval="50 ms")
    for out in (None, "out"):
        simulation = Simulation(scene, out)
        simulation.step(25)
        simulation.checkpoint(f"saved-{out}")
        results = Simulation.resume(f"saved-{out}").run(0.075)
        assert set(results.tracks) == {"hand", "shoulder", "elbow"} and len(results.steps) == 40
        assert results.tracks["hand"]["time"] == pytest.approx([0.05, 0.1, 0.15, 0.2])
    scene["output"].update(tracks=["hnad"], track_interval="none")
    with pytest.warns(SceneWarning, match="`hnad`.*hand"):
        assert not Simulation(scene, "none").run(0.01).tracks


def test_a_batch_gives_the_bits_of_one_by_one(busy):
    for scene in (Scene.example("hexapod"), busy):
        first = Simulation(scene, threads=1)
        batch = Batch((first.copy() for _ in range(3)), threads=2)
        targets = 0.01 * np.arange(3)[:, None] + batch.joint_targets
        batch.joint_targets = targets
        for k, own in enumerate(batch):
            own.body(1).velocity = [0.1 * k, 0, 0]
        batch.step(12)
        for k, own in enumerate(batch):
            alone = first.copy()
            alone.joint_targets, alone.body(1).velocity = targets[k], [0.1 * k, 0, 0]
            for _ in range(12):
                alone.step()
            assert own.state_hash == alone.state_hash
            assert np.array_equal(batch.joint_positions[k], alone.joint_positions)
        assert len({own.state_hash for own in batch}) == 3
    with pytest.raises(InputError, match="each once"):
        Batch([first, first])


def hash_after_steps(simulation):
    simulation.step(10)
    return simulation.state_hash


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_simulation_can_be_sent_to_another_process(busy):
    simulation = Simulation(busy, threads=2)
    simulation.step(5)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        there = pool.apply_async(hash_after_steps, [simulation]).get(60)
    assert there == hash_after_steps(simulation)


def test_a_handle_to_what_a_restore_has_undone_reaches_nothing_new(scene):
    simulation = Simulation(scene)
    state, ball = simulation.save(), simulation.body("ball")

    def add():
        body = simulation.add_body(material="glass", shape=BALL, position=[1, 0, 1])
        rail = {"type": "slider", "axis": [0, 0, 1], "bodies": ["world", "ball"]}
        joint = simulation.add_joint(name="rail", **rail)
        return body, joint, simulation.bodies([body]), simulation.joints(["rail"])

    body, joint, bodies, joints = add()
    simulation.restore(state)
    new = add()
    assert not body.exists and not joint.exists and ball.exists and new[0].exists and new[1].exists
    for use in (
        lambda: body.position,
        lambda: simulation.remove(body),
        lambda: joint.coordinate,
        lambda: bodies.positions,
        lambda: joints.positions,
    ):
        with pytest.raises(LookupError):
            use()
