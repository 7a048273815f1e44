"""The scenes in `cases/`, whose first lines say what is right.

Each of those lines is `# KEY: VALUE`. `measure` is a NumPy expression over `final`, `steps`,
`track(name)`, `report` and the functions below, whose value must equal `right` to the absolute
tolerance `within`. A scene also passes if it is refused with an error that matches the pattern
`or refused`, or runs with a warning that matches `or warned`.
"""

import json
import re
import shutil
import struct
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

CASES = Path(__file__).parent / "cases"
SCENES = sorted(CASES.glob("*/*.toml"))
# These take over ten seconds in the build of the tests, by themselves or with company.
SLOW, SLOW_WITH_COMPANY = {"mortared-panel"}, {"nut-on-thread", "settling-in-water", "tower"}
# A scene can have distant company unless it measures the energy or the bonds of all bodies, or its
# space, its gravitation or a ceiling reaches them.
WHOLE = r"steps\.(kinetic|bonds)|^(plane|periodic|gravitation) *=|normal = \[0, 0, -1\]"


def table(path):
    return np.atleast_1d(np.genfromtxt(path, delimiter=",", names=True)).view(np.recarray)


def tilt(track):
    """The angle between a body's own z axis and the vertical."""
    return np.arccos(np.clip(1 - 2 * (track.qx**2 + track.qy**2), -1, 1))


def turn(track, axis):
    """The angle of a body that turns about one axis of the world."""
    return np.unwrap(2 * np.arctan2(track[f"q{axis}"], track.qw))


def peaks(values, time, edges):
    """The greatest value between each two times."""
    return [values[(time >= a) & (time <= b)].max() for a, b in pairwise(edges)]


def ball(rings=80):
    """A binary STL with over 6,000 corners, which is too large to keep in the repository."""
    polar, around = np.meshgrid(*np.linspace([0, 0], [np.pi, 2 * np.pi], rings + 1).T)
    ring = np.sin(polar)
    grid = 0.1 * np.dstack([ring * np.cos(around), ring * np.sin(around), np.cos(polar)])
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    rows = np.concatenate([np.dstack([a, b, c]), np.dstack([a, c, d])]).reshape(-1, 9)
    records = (struct.pack("<12x9f2x", *row) for row in rows)
    return struct.pack("<80xI", len(rows)) + b"".join(records)


def cases(scenes, slow):
    marks = {scene: [pytest.mark.long] if scene.stem in slow else [] for scene in scenes}
    return [pytest.param(scene, id=scene.stem, marks=own) for scene, own in marks.items()]


def may_have_company(scene):
    return scene.parent.name != "files" and not re.search(WHOLE, scene.read_text(), re.M)


@pytest.mark.parametrize("scene", cases(SCENES, SLOW))
def test_a_scene_gives_its_known_answer(scene, cairnsim, tmp_path):
    check(scene, b"", cairnsim, tmp_path)


@pytest.mark.parametrize("scene", cases(filter(may_have_company, SCENES), SLOW_WITH_COMPANY))
def test_distant_objects_change_no_answer(scene, cairnsim, tmp_path):
    check(scene, (CASES / "distant.toml").read_bytes(), cairnsim, tmp_path)


def check(scene, company, cairnsim, tmp_path):
    keys = "measure|right|within|or refused|or warned"
    header = dict(re.findall(rf"^# ({keys}): (.*)$", scene.read_text(), re.M))
    shutil.copytree(scene.parent, tmp_path, dirs_exist_ok=True)
    (tmp_path / "ball.stl").write_bytes(ball())
    (tmp_path / "scene.toml").write_bytes(scene.read_bytes() + company)
    done = cairnsim("run", "scene.toml", "--out", "out")
    if done.returncode == 2 and re.search(header.get("or refused", "(?!)"), done.stderr, re.I):
        return
    assert done.returncode == 0, done.stderr
    out = tmp_path / "out"
    report = json.loads((out / "report.json").read_text())
    if re.search(header.get("or warned", "(?!)"), " ".join(report["warnings"]), re.I):
        return
    rows = (out / "final.csv").read_text().splitlines()
    names = {"report": report, "final": table([row for row in rows if ",distant " not in row])}
    names |= {"steps": table(out / "steps.csv"), "tilt": tilt, "turn": turn, "peaks": peaks}
    names["track"] = lambda name: table(out / "tracks" / f"{name}.csv")
    measured = np.asarray(eval(header["measure"], vars(np) | names), float)
    assert measured == pytest.approx(json.loads(header["right"]), abs=float(header["within"]))
