"""Run a scene, given as a dictionary, in cairnsim, and read its results."""

import json
import tempfile
import time
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from contest import HERE, Result, output_of
from judge import Array
from run_cairnsim import PROGRAM

Scene = dict[str, Any]


def example(name: str) -> Scene:
    return tomllib.loads((HERE.parent / f"examples/{name}.toml").read_text())


def toml(value: object) -> str:
    """On one line. The standard library reads TOML, but does not write it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value)


@dataclass(frozen=True)
class Run:
    folder: Path
    report: Result
    process_s: float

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
        path = Path(folder, "scene.toml")
        tables = scene | {"output": {"interval": "none"}}
        path.write_text("".join(f"{key} = {toml(table)}\n" for key, table in tables.items()))
        began = time.perf_counter()
        output_of([str(PROGRAM), "run", str(path), "--out", folder, "--threads", str(threads)])
        spent = time.perf_counter() - began
        yield Run(Path(folder), json.loads(Path(folder, "report.json").read_text()), spent)
