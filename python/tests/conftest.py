import signal
import subprocess
import sys

import cairnsim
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
