"""Plane scenes and single problems, run in cairnsim and kept under target/experiments."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import store
from contest import HERE, Result
from judge import Array
from simulation import Run, Scene, plane, run_command, scene_text

FOLDER = HERE.parent / "target/experiments"
PROGRAM = Path(run_command(threads=1)[0])
GRAVITY = 9.81
# Warnings and a missed tolerance (status 3) are results here, so only other failures are shown.
SHELL = '"$@" >stdout.txt 2>stderr.txt || [ $? = 3 ] || { cat stderr.txt >&2; exit 1; }'


def execute(name: str, command: list[str], files: dict[str, str]) -> Run:
    inputs = files | {"arguments.json": json.dumps(command[1:])}
    return Run(*store.execute(name, ["sh", "-c", SHELL, "sh", *command], inputs, FOLDER))


def printed(run: Run) -> list[Result]:
    return [json.loads(line) for line in (run.folder / "stdout.txt").read_text().splitlines()]


def on_floor(
    bodies: list[Scene], friction: float, step: float, duration: float, solver: Scene
) -> Scene:
    """In the plane xz. Each body gives its mass and inertia."""
    return {
        "simulation": {"duration": duration, "step": step, "plane": "xz"},
        "solver": solver,
        "material": {"solid": {"friction": friction}},
        "body": [plane("solid", [0, 0, 1]), *({"material": "solid"} | body for body in bodies)],
    }


def simulate(name: str, scene: Scene, exports: int = 0) -> Run:
    """It exports the problems of its first `exports` steps."""
    options = [f"--export-step={step + 1}" for step in range(exports)]
    return execute(name, run_command(threads=1) + options, {"scene.toml": scene_text(scene)})


def exported(run: Run, step: int = 1) -> Path:
    return run.folder / f"problems/step-{step}.hdf5"


@dataclass(frozen=True)
class Answer:
    run: Run

    @cached_property
    def outcome(self) -> Result:
        return printed(self.run)[0]

    @property
    def impulses(self) -> Array:
        return np.loadtxt(self.run.folder / "impulses.txt")

    def history(self, column: str) -> Array:
        return self.run.columns("history", column)


def solve(problem: Path | Result, history: bool = False, **options: object) -> Answer:
    """Of a file or an LCP. The options are those of `cairnsim solve`."""
    files = {} if isinstance(problem, Path) else {"lcp.json": json.dumps(problem)}
    command = [str(PROGRAM), "solve", "lcp.json" if files else str(problem), "--out=impulses.txt"]
    command += [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
    return Answer(execute("solve", command + ["--history=history.csv"] * history, files))
