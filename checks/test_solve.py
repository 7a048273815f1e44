"""`cairnsim solve` on other people's problems, and other people's readers on its exports."""

import ctypes
import importlib.util
import json

import h5py
import numpy as np
import pytest
from conftest import SHARED

FCLIB = sorted(SHARED.glob("fclib/*.hdf5"))
LCPS = sorted(SHARED.glob("lcp/*.json"))


@pytest.fixture(scope="module")
def reference_error():
    """The error of a solution, as the script that comes with the FCLIB problems computes it."""
    spec = importlib.util.spec_from_file_location("check", SHARED / "fclib/check.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return lambda file, answer: module.errors(file, read(answer))["error"]


def read(path):
    return np.array([float(line) for line in path.read_text().split()])


@pytest.mark.shared
@pytest.mark.parametrize("file", FCLIB, ids=lambda file: file.stem)
def test_auto_solves_every_file(cairnsim, tmp_path, reference_error, file):
    done = cairnsim("solve", file, "--out", "r.txt")
    error = reference_error(file, tmp_path / "r.txt")
    assert done.returncode == 0 and error <= 1e-8
    assert json.loads(done.stdout)["error"] == pytest.approx(error, rel=0.01, abs=1e-11)


@pytest.mark.shared
@pytest.mark.parametrize("method", ["auto", "lemke"])
@pytest.mark.parametrize("file", LCPS, ids=lambda file: file.stem)
def test_every_lcp_is_solved_or_reported(cairnsim, tmp_path, file, method):
    done = cairnsim("solve", file, "--method", method, "--out", "z.txt")
    problem, z = json.loads(file.read_text()), read(tmp_path / "z.txt")
    error = np.linalg.norm(np.minimum(z, problem["M"] @ z + problem["q"]))
    error /= np.linalg.norm(problem["q"])
    has_solution = "perturbed" not in file.stem
    assert done.returncode == (0 if has_solution else 3)
    assert (error <= 1e-12) == has_solution
    assert json.loads(done.stdout)["error"] == pytest.approx(error, rel=1e-3, abs=1e-13)


def export(cairnsim, simulate, tmp_path, example, *settings):
    cairnsim("example", example)
    options = [word for setting in settings for word in ("--set", setting)]
    steps = ["--set", "simulation.step=5ms", "--set", "simulation.duration=0.3"]
    simulate(f"{example}.toml", "--export-step", "60", *steps, *options)
    return tmp_path / "out/problems/step-60.hdf5"


@pytest.mark.shared
@pytest.mark.parametrize("rolling", [0, 0.1])
def test_an_exported_step_is_a_problem_that_others_judge_alike(
    cairnsim, simulate, tmp_path, reference_error, rolling
):
    settings = "particles.0.count=300", f"material.glass.rolling_friction={rolling}"
    file = export(cairnsim, simulate, tmp_path, "pile", *settings)
    with h5py.File(file) as read_back:
        group = read_back["fclib_global_rolling" if rolling else "fclib_global"]
        assert len(group["vectors/mu"]) > 100 and b"step 60" in group["info/title"][()]
    assert cairnsim("solve", file, "--out", "r.txt").returncode == 0
    assert reference_error(file, tmp_path / "r.txt") <= 1e-8


@pytest.mark.long
def test_the_library_of_fclib_reads_and_rewrites_an_export(cairnsim, simulate, tmp_path):
    """Siconos reads its files through this library."""
    library = ctypes.CDLL("libfclib.so")
    library.fclib_read_global.restype = ctypes.c_void_p
    file, copy = export(cairnsim, simulate, tmp_path, "hexapod"), tmp_path / "copy.hdf5"
    problem = ctypes.c_void_p(library.fclib_read_global(bytes(file)))
    assert library.fclib_write_global(problem, bytes(copy)) == 1
    with h5py.File(file) as first, h5py.File(copy) as second:
        for name in ("M/x", "H/i", "G/p", "vectors/b", "vectors/w", "info/title"):
            assert np.array_equal(*(each[f"fclib_global/{name}"][()] for each in (first, second)))
    assert cairnsim("solve", copy).returncode == 0
