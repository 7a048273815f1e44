"""Checks of the release build against independent tools and other people's data."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "bench"))


@pytest.fixture
def cairnsim(tmp_path):
    """Runs the program in a scratch folder."""

    def run(*args):
        command = [ROOT / "target/release/cairnsim", *args]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.fixture
def simulate(cairnsim, tmp_path):
    """Runs a scene into `out`, and returns its report."""

    def run(scene, *args):
        done = cairnsim("run", scene, "--out", "out", *args)
        assert done.returncode == 0, done.stderr
        return json.loads((tmp_path / "out/report.json").read_text())

    return run
