"""Run a scene, given as a dictionary, in cairnsim, and read its results."""

import json
import math
import os
import subprocess
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from contest import HERE, PROGRAM, Result
from judge import Array

EXAMPLES = HERE.parent / "examples"

Scene = dict[str, Any]


def example(name: str) -> Scene:
    """With the paths of its files made absolute, so that it runs from any folder."""

    def anchor(value: object) -> None:
        if isinstance(value, dict):
            if "file" in value:
                value["file"] = str(EXAMPLES / value["file"])
            anchor(list(value.values()))
        elif isinstance(value, list):
            for item in value:
                anchor(item)

    scene = tomllib.loads((EXAMPLES / f"{name}.toml").read_text())
    anchor(scene)
    return scene


def box(low: list[float], high: list[float]) -> Scene:
    return {"type": "box", "min": low, "max": high}


def plane(material: str, normal: list[float], position: tuple[float, ...] = (0, 0, 0)) -> Scene:
    shape = {"type": "plane", "normal": normal}
    return {"material": material, "shape": shape, "position": list(position)}


def toml(value: object) -> str:
    """On one line. The standard library reads TOML, but does not write it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return "inf" if value == math.inf else json.dumps(value)


def scene_text(scene: Scene) -> str:
    """Its file, with no frames."""
    tables = scene | {"output": {"interval": "none"}}
    return "".join(f"{key} = {toml(table)}\n" for key, table in tables.items())


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    # Linux counts this script's own peak too, so it means nothing for a smaller process.
    peak_bytes: int


def cost_of(command: list[str], folder: Path) -> Cost:
    """Runs it in that folder."""
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)
    spent = time.perf_counter() - began
    return Cost(spent, usage.ru_utime + usage.ru_stime, 1024 * usage.ru_maxrss)


def run_command(threads: int) -> list[str]:
    """Runs scene.toml into its own folder."""
    return [str(PROGRAM), "run", "scene.toml", "--out", ".", "--threads", str(threads)]


@dataclass(frozen=True)
class Run:
    folder: Path
    cost: Cost

    @cached_property
    def report(self) -> Result:
        return dict(json.loads((self.folder / "report.json").read_text()))

    @property
    def summary(self) -> Result:
        """The counts and errors of the report that the benchmarks store."""
        keys = "bodies time steps iterations contact_updates unconverged_steps lost_bodies"
        worst = {"worst_overlap": self.report["max_overlap"]}
        return {key: self.report[key] for key in keys.split()} | worst

    @property
    def process_s(self) -> float:
        return self.cost.wall_s

    @property
    def stepping_s(self) -> float:
        """Without loading and output, like the peers' times."""
        return float(sum(self.report["seconds"]["stages"].values()))

    def columns(self, file: str, names: str) -> Array:
        header, *rows = (self.folder / f"{file}.csv").read_text().splitlines()
        wanted = [header.split(",").index(name) for name in names.split()]
        return np.loadtxt(rows, delimiter=",", usecols=wanted)


@contextmanager
def simulate(scene: Scene, threads: int = 1) -> Iterator[Run]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "scene.toml").write_text(scene_text(scene))
        yield Run(Path(folder), cost_of(run_command(threads), Path(folder)))
