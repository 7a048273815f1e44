"""Input past each stated limit is refused by name, in little memory."""

import resource
import struct
import subprocess

import pytest
from conftest import PROGRAM

pytestmark = pytest.mark.long

MB = 1 << 20
MEMORY = 1500 * MB
# In seconds. It only ends a hang, and is far above what any case needs.
TIMEOUT = 300

START = "simulation = { duration = 1, step = 0.01 }\nmaterial.m.density = 1000\n"
BODY = "[[body]]\nmaterial = 'm'\n"
BALL = BODY + "shape = { type = 'sphere', radius = 1 }\n"
GRAINS = "[[particles]]\nmaterial = 'm'\n"
FILL = GRAINS + "radius = 0.001\nregion = { type = 'box', min = [0, 0, 0], max = [9, 9, 9] }\n"
TABLE = GRAINS + "radius = 1\nfile = 'in.csv'"
ROBOT = "[[robot]]\nmaterial = 'm'\nfile = 'in.urdf'"


def mesh(name):
    return f"{BODY}fixed = true\nshape = {{ type = 'mesh', file = '{name}' }}"


def turning(formula):
    return f"{BALL}motion = {{ axis = [0, 0, 1], angle = '{formula}' }}"


# Each case is the scene's tables, a word that the error must hold, and an input file or None. The
# file is its name and a list of (bytes, repeats); None for the bytes stands for a zero byte.
CASES = {
    "a fill": (FILL + "count = 1_000_000_000", "50", None),
    "a dense fill": (FILL + "solid_fraction = 0.5", "50", None),
    "rows": (TABLE, "50000000", ("in.csv", [(b"x,y,z\n", 1), (b"0,0,0\n", 50_000_001)])),
    "a table's size": (TABLE, "4000", ("in.csv", [(None, 4100 * MB)])),
    "a scene's size": ("", "100", ("scene.toml", [(None, 110 * MB)])),
    "a mesh's size": (mesh("in.stl"), "1500", ("in.stl", [(None, 1600 * MB)])),
    "triangles of an STL": (
        mesh("in.stl"),
        "5000000",
        ("in.stl", [(bytes(80) + struct.pack("<I", 5_100_000), 1), (None, 50 * 5_100_000)]),
    ),
    "triangles of an OBJ": (
        mesh("in.obj"),
        "5000000",
        ("in.obj", [(b"v 0 0 0\nv 1 0 0\nv 0 1 0\n", 1), (b"f 1 2 3\n", 20_000_000)]),
    ),
    "a time table's size": (
        BALL + "motion.translate = [0, 0, { file = 'in.csv' }]",
        "500",
        ("in.csv", [(None, 600 * MB)]),
    ),
    "frames": (BALL + "[output]\ninterval = 1e-9", "frames", None),
    "materials": ("".join(f"material.m{k}.density = 1\n" for k in range(50_000)), "1000", None),
    "a formula's length": (turning("t+" * 500_000 + "t"), "2000", None),
    "a formula's depth": (turning("(" * 900 + "t" + ")" * 900), "100", None),
    "nested arrays": ("x = " + "[" * 100_000 + "]" * 100_000, "recurs", None),
    "nested XML": (ROBOT, "50", ("in.urdf", [(b"<robot name='r'>", 1), (b"<a>", 1_000_000)])),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused(case, tmp_path):
    tables, word, file = CASES[case]
    start = START.replace("0.01", "1e-8") if case == "frames" else START
    (tmp_path / "scene.toml").write_text(start + tables)
    if file:
        with (tmp_path / file[0]).open("ab") as out:
            for piece, count in file[1]:
                if piece:
                    out.write(piece * count)
                else:
                    out.truncate(out.tell() + count)
    done = subprocess.run(
        [PROGRAM, "check", "scene.toml"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
        preexec_fn=cap_memory,
    )
    (tmp_path / (file[0] if file else "scene.toml")).unlink()
    assert done.returncode == 2, done.stderr[:500]
    assert word in done.stderr
    assert len(done.stderr) < 3000
