"""A results folder, as tables."""

import csv
import html
import json
import os
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from . import _native
from ._arrays import Table

TEXT_COLUMNS = {"name", "material", "shape", "shape_file"}
WHOLE_COLUMNS = {"id", "bodies", "contacts", "iterations", "substeps", "bonds"}


def framed(page: Path) -> str:
    """A whole page, for a notebook to show. It may run its own scripts, and no more."""
    text = html.escape(page.read_text(encoding="utf-8"))
    style = "width:100%;height:720px;border:0"
    return (
        f'<iframe sandbox="allow-scripts allow-downloads" style="{style}" srcdoc="{text}"></iframe>'
    )


def read_table(path: Path) -> Table:
    with path.open(encoding="utf-8", newline="") as file:
        names, *rows = csv.reader(file)
    # A run that goes on, or was killed, may have left its last row unfinished.
    rows = [row for row in rows if len(row) == len(names)]

    def column(name: str, cells: list[str]) -> np.ndarray[Any, Any]:
        if name in TEXT_COLUMNS:
            # An apostrophe in front keeps a spreadsheet from running the text.
            return np.array([cell.removeprefix("'") for cell in cells], dtype=str)
        values = np.array([float(cell or "nan") for cell in cells])
        return values.astype(np.int64) if name in WHOLE_COLUMNS else values

    columns = {name: column(name, [row[k] for row in rows]) for k, name in enumerate(names)}
    table = np.empty(len(rows), [(name, values.dtype) for name, values in columns.items()])
    for name, values in columns.items():
        table[name] = values
    return table


class Tables(Mapping[str, Table]):
    """The tables of a folder by name, each read when it is asked for."""

    def __init__(self, folder: Path, owner: object) -> None:
        self._paths = {unquote(path.stem): path for path in sorted(folder.glob("*.csv"))}
        self._owner = owner

    def __getitem__(self, name: str) -> Table:
        if name not in self._paths:
            raise KeyError(f"there is no table {name!r}; there are {list(self._paths)[:30]}")
        return read_table(self._paths[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def __repr__(self) -> str:
        return f"<tables {list(self._paths)}>"


class Results:
    """What a run wrote (docs/results.md). In a notebook it shows the report, with its 3D replay.

    A table is a NumPy structured array: `results.steps["time"]` is a column, and
    `pandas.DataFrame(results.steps)` takes it whole.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        """Opens a results folder, of the command line or of a `Simulation`."""
        self.folder = Path(folder).absolute()
        reports = [self.folder / name for name in ("report.json", "progress.json")]
        if not (found := [path for path in reports if path.exists()]):
            raise FileNotFoundError(f"{folder} holds no results of a run")
        self.report: dict[str, Any] = json.loads(found[0].read_text(encoding="utf-8"))
        """`report.json`: the `status`, `max_overlap`, `warnings`, `state_hash` and so on."""
        self._summary = ""
        # A temporary folder lasts for as long as this is held.
        self._owner: object = None

    @cached_property
    def steps(self) -> Table:
        """A row for each step."""
        return read_table(self.folder / "steps.csv")

    @cached_property
    def final(self) -> Table:
        """A row for each free body at the end."""
        return read_table(self.folder / "final.csv")

    @property
    def tracks(self) -> Mapping[str, Table]:
        """By name: a row for each step, of a body, joint, inlet, outlet or measure."""
        return Tables(self.folder / "tracks", self._owner)

    @property
    def profiles(self) -> Mapping[str, Table]:
        """By name: the profile of a measure."""
        return Tables(self.folder / "profiles", self._owner)

    @property
    def fields(self) -> Mapping[str, Table]:
        """By name: the table of a measure's field."""
        return Tables(self.folder / "fields", self._owner)

    @property
    def page(self) -> Path:
        """The path of `report.html`."""
        return _native.page_of(self.folder)

    def _repr_html_(self) -> str:
        return framed(self.page)

    def __str__(self) -> str:
        return self._summary or repr(self)

    def __repr__(self) -> str:
        status, steps = self.report["status"] or "running", self.report["steps"]
        return f"<cairnsim.Results in {self.folder}: {status}, {steps} steps>"
