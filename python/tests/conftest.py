import pickle
import signal
import subprocess
import sys
import tempfile

import cairnsim
import numpy as np
import pytest

FLOOR = {"type": "plane", "normal": [0, 0, 1]}
BALL = {"type": "sphere", "radius": 0.1}
G = 9.81


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def ctrl_c():
    """A shell's background jobs ignore Ctrl-C, and Python then sets no handler for it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def scene():
    """A ball of 2 kg on a floor."""
    scene = cairnsim.Scene("0.1 s", step="5 ms")
    scene.add_material("glass", density=2500, friction=0.5)
    scene.add_body(name="floor", material="glass", shape=FLOOR)
    scene.add_body(name="ball", material="glass", shape=BALL, position=(0, 0, 0.1), mass=2)
    return scene


def command(*args):
    return subprocess.run([sys.executable, "-m", "cairnsim", *args], capture_output=True, text=True)


def arm_scene(base, fixed=False):
    """A weightless arm along x: hinges about z at 0 and 1 m, and a hand that slides at 2.25 m."""
    scene = cairnsim.Scene(1, step="5 ms", gravity=[0, 0, 0])
    scene.add_material("m", density=1000)
    if base != "world":
        scene.add_body(name=base, material="m", shape=BALL, fixed=fixed)
    for name, x in (("upper", 0.5), ("fore", 1.5), ("hand", 2.25)):
        scene.add_body(name=name, material="m", shape=BALL, position=[x, 0, 0], mass=1)
    hinge = {"type": "hinge", "axis": [0, 0, 1]}
    scene.add_joint(name="shoulder", bodies=[base, "upper"], anchor=[0, 0, 0], **hinge)
    scene.add_joint(name="elbow", bodies=["upper", "fore"], anchor=[1, 0, 0], **hinge)
    slider = {"type": "slider", "axis": [1, 0, 0], "limits": [-0.5, 0.5]}
    scene.add_joint(name="wrist", bodies=["fore", "hand"], **slider)
    return scene


def goes_on_alike(simulation, steps):
    """Steps a simulation, a pickle of it and a checkpoint of it, which must give the same bits."""
    with tempfile.TemporaryDirectory() as folder:
        simulation.checkpoint(folder)
        resumed = cairnsim.Simulation.resume(folder, in_place=True, threads=1)
        with resumed:
            all_three = [simulation, pickle.loads(pickle.dumps(simulation)), resumed]
            for each in all_three:
                each.step(steps)
            assert len({(each.state_hash, each.energy) for each in all_three}) == 1
            for name, track in simulation.tracks.items():
                assert np.array_equal(resumed.tracks[name], track)
