"""Checks of the command and the Python package against independent tools and other people's data.

They run the build that `./run-tests` leaves, or the command that `CAIRNSIM_PROGRAM` names.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
PROGRAM = Path(os.environ.get("CAIRNSIM_PROGRAM", ROOT / "target/debug/cairnsim")).resolve()
sys.path[:0] = [str(ROOT / "bench"), str(ROOT / "validation")]


def pytest_runtest_setup(item):
    if item.get_closest_marker("shared") and not SHARED.is_dir():
        pytest.fail(f"{SHARED} is absent", pytrace=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A check that skips has checked nothing, so it fails. Deselect it by a marker instead."""
    report = yield
    if report.skipped:
        report.outcome, report.longrepr = "failed", f"It did not run: {report.longrepr}"
    return report


@pytest.fixture
def cairnsim(tmp_path):
    """Runs the program in a scratch folder."""

    def run(*args):
        return subprocess.run([PROGRAM, *args], cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.fixture
def simulate(cairnsim, tmp_path):
    """Runs a scene into `out`, and returns its report."""

    def run(scene, *args):
        done = cairnsim("run", scene, "--out", "out", *args)
        assert done.returncode == 0, done.stderr
        return json.loads((tmp_path / "out/report.json").read_text())

    return run


@pytest.fixture
def live(tmp_path):
    """Starts a live run into `out`, and returns its process and the address of its page."""
    runs = []

    def start(scene, *args):
        command = [PROGRAM, "run", scene, "--out", "out", "--live", "--no-open", *args]
        runs.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True))
        return runs[-1], runs[-1].stderr.readline().split()[-1]

    yield start
    for run in runs:
        run.kill()
        run.communicate()


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium")
    assert path, "the checks of the viewer need chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--enable-unsafe-swiftshader"])


@pytest.fixture
def page(chromium):
    """A browser tab, with the URLs it requested in `asked`. A console error fails the test."""
    page, errors = chromium.new_page(viewport={"width": 1000, "height": 760}), []
    page.asked = []
    page.set_default_timeout(90_000)
    page.on("request", lambda request: page.asked.append(request.url))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.on("pageerror", errors.append)
    yield page
    assert errors == []
    page.close()
