"""Reads the results of a run into NumPy tables: from its folder, or from its memory."""

import csv
import html
import io
import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from . import _native
from ._arrays import Table
from ._folders import TemporaryFolder

TEXT_COLUMNS = {"name", "material", "material_a", "material_b", "shape", "shape_file"}
WHOLE_COLUMNS = {"id", "bodies", "contacts", "iterations", "substeps", "bonds"}


def as_iframe(page: Path) -> str:
    """The HTML that shows a page in a notebook, sandboxed so that it cannot reach the notebook."""
    text = html.escape(page.read_text(encoding="utf-8"))
    style = "width:100%;height:720px;border:0"
    return (
        f'<iframe sandbox="allow-scripts allow-downloads" style="{style}" srcdoc="{text}"></iframe>'
    )


def parse_table(data: bytes) -> Table:
    headings, *rows = csv.reader(io.StringIO(data.decode(), newline=""))
    # The writer puts an apostrophe before text that a spreadsheet would run as a formula.
    names = [heading.removeprefix("'") for heading in headings]
    # In final.csv a user's value may have a name that is a count in other tables, such as `bonds`.
    whole = {"id"} if "shape_file" in names else WHOLE_COLUMNS
    # A run that goes on, or was killed, may have left its last row unfinished.
    rows = [row for row in rows if len(row) == len(names)]

    def column(name: str, cells: list[str]) -> np.ndarray[Any, Any]:
        if name in TEXT_COLUMNS:
            return np.array([cell.removeprefix("'") for cell in cells], dtype=str)
        values = np.array([float(cell or "nan") for cell in cells])
        return values.astype(np.int64) if name in whole else values

    return _table({name: column(name, [row[k] for row in rows]) for k, name in enumerate(names)})


def _read_rows(rows: _native.Rows) -> Table:
    header, values = rows.read()
    names = header.split(",")
    columns = zip(names, values.reshape(-1, len(names)).T, strict=True)
    return _table(
        {name: it.astype(np.int64) if name in WHOLE_COLUMNS else it for name, it in columns}
    )


def _table(columns: dict[str, np.ndarray[Any, Any]]) -> Table:
    length = len(next(iter(columns.values())))
    table = np.empty(length, [(name, values.dtype) for name, values in columns.items()])
    for name, values in columns.items():
        table[name] = values
    return table


def _read_start(path: Path, length: int) -> Table:
    return parse_table(path.read_bytes()[:length])


class Tables(Mapping[str, Table]):
    """Tables by name, as they were when this was made. Each is read when it is asked for."""

    def __init__(self, readers: Iterable[tuple[Path, Callable[[], Table]]]) -> None:
        """Takes the path of each table's file, and the function that reads it."""
        ordered = sorted(readers, key=lambda reader: reader[0])
        self._readers = {unquote(path.stem): read for path, read in ordered}

    @classmethod
    def of_files(cls, paths: Iterable[Path], *, grow: bool) -> "Tables":
        """Keeps the contents of each file or, if the files only `grow`, just their lengths."""
        if grow:
            return cls((path, partial(_read_start, path, path.stat().st_size)) for path in paths)
        return cls((path, partial(parse_table, path.read_bytes())) for path in paths)

    @classmethod
    def in_memory(cls, run: _native.Run, prefix: str) -> "Tables":
        """Those of a run with no folder whose files would have paths that begin with `prefix`."""
        kept = (own for own in _native.kept_tables(run) if own[0].startswith(prefix))
        return cls((Path(file), partial(_read_rows, rows)) for file, rows in kept)

    def __getitem__(self, name: str) -> Table:
        if name not in self._readers:
            raise KeyError(f"there is no table {name!r}; there are {list(self)[:30]}")
        return self._readers[name]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._readers)

    def __len__(self) -> int:
        return len(self._readers)

    def __repr__(self) -> str:
        return f"<tables {list(self)}>"


class Results:
    """What a run wrote (docs/results.md). In a notebook it shows the report, with its 3D replay.

    A table is a NumPy structured array: `results.steps["time"]` is a column, and
    `pandas.DataFrame(results.steps)` takes it whole.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        """Opens a results folder. The tables stay as they are now, if the run goes on."""
        self._folder = Path(folder).absolute()
        reports = [self.folder / name for name in ("report.json", "progress.json")]
        if not (found := [path for path in reports if path.exists()]):
            raise FileNotFoundError(f"{folder} holds no results of a run")
        self.report: dict[str, Any] = json.loads(found[0].read_text(encoding="utf-8"))
        """`report.json`: the `status`, `max_overlap`, `warnings`, `state_hash` and so on."""
        self._summary = ""

        def tables(pattern: str, *, grow: bool) -> Tables:
            return Tables.of_files(self.folder.glob(pattern), grow=grow)

        self._steps, self._final = tables("steps.csv", grow=True), tables("final.csv", grow=False)
        self.tracks: Mapping[str, Table] = tables("tracks/*.csv", grow=True)
        """By name: a row for each step, of a body, joint, inlet, outlet or measure."""
        self._profiles = tables("profiles/*.csv", grow=False)
        self._fields = tables("fields/*.csv", grow=False)

    @property
    def folder(self) -> Path:
        """The results folder. For a run that had none, asking for it writes a temporary one."""
        return self._folder

    @property
    def profiles(self) -> Mapping[str, Table]:
        """By name: the profile of a measure."""
        return self._profiles

    @property
    def fields(self) -> Mapping[str, Table]:
        """By name: the table of a measure's field, or an outlet's split by material and size."""
        return self._fields

    @cached_property
    def steps(self) -> Table:
        """A row for each step."""
        return self._steps["steps"]

    @cached_property
    def final(self) -> Table:
        """A row for each free body at the end, with its named values as the last columns."""
        if not self._final:
            raise FileNotFoundError(
                f"the run in {self.folder} has not ended, so it has no final.csv"
            )
        return self._final["final"]

    @property
    def page(self) -> Path:
        """The path of the latest `report.html`. A temporary folder must still be held to use it."""
        return _native.page_of(self.folder)

    def _repr_html_(self) -> str:
        return as_iframe(self.page)

    def __str__(self) -> str:
        warnings = (f"warning: {warning}" for warning in self.report["warnings"])
        return self._summary or "\n".join([repr(self), *warnings])

    def __repr__(self) -> str:
        status, steps = self.report["status"] or "running", self.report["steps"]
        return f"<cairnsim.Results in {self.folder}: {status}, {steps} steps>"


class KeptResults(Results):
    """The results of a run with no folder, which are read from a copy of that run.

    Its page, profiles and fields exist only as files. Those are written when one is first asked
    for, into a temporary folder that lasts for as long as this is held.
    """

    def __init__(self, copy: _native.Run) -> None:
        self._run = copy
        self._summary, report = _native.report(copy)
        self.report = json.loads(report)
        self._steps, self.tracks = Tables.in_memory(copy, "steps"), Tables.in_memory(copy, "tracks")

    @cached_property
    def _written(self) -> Results:
        self._temporary = TemporaryFolder()
        _native.write_copy(self._run, Path(self._temporary.name), True)
        return Results(self._temporary.name)

    @property
    def folder(self) -> Path:
        return self._written.folder

    @property
    def profiles(self) -> Mapping[str, Table]:
        return self._written.profiles

    @property
    def fields(self) -> Mapping[str, Table]:
        return self._written.fields

    @cached_property
    def final(self) -> Table:
        return parse_table(_native.final_table(self._run))

    def __reduce__(self) -> tuple[Callable[[bytes], "KeptResults"], tuple[bytes]]:
        return _unpickle, (_native.State(self._run).pack(),)

    def __repr__(self) -> str:
        return f"<cairnsim.Results: {self.report['status']}, {self.report['steps']} steps>"


def _unpickle(packed: bytes) -> KeptResults:
    return KeptResults(_native.unpack(packed, None))
