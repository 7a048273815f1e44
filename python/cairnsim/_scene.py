"""The description of a simulation."""

import copy
import itertools
import os
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from . import _native
from ._native import FROM_PYTHON
from ._progress import run_interruptibly
from ._results import as_iframe
from ._shapes import take_shapes
from ._tables import Tables, plain, take_particles, toml

StrPath = str | os.PathLike[str]


def _paths(value: object) -> Iterator[tuple[Tables, str]]:
    """Each table that names a file or a folder, with the key that does."""
    if isinstance(value, list):
        for inner in value:
            yield from _paths(inner)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key in ("file", "classes") and isinstance(inner, str):
                yield value, key
            elif key == "packages" and isinstance(inner, dict):
                yield from ((inner, package) for package in inner)
            else:
                yield from _paths(inner)


class Scene:
    """The tables of a scene file, as Python dicts and lists.

    Keyword arguments are the keys of the scene reference (docs/scene.md), so all that a file can
    say can be said here, with the same units. `scene["solver"]["method"] = "newton"` reaches any
    table itself.
    """

    def __init__(self, duration: float | str, **simulation: Any) -> None:
        """An empty scene, with these keys of `[simulation]`."""
        self.tables: Tables = {"simulation": plain({"duration": duration, **simulation})}
        self._path = Path.cwd() / "scene"
        # The text of the loaded file. While the tables still match it, errors cite its lines.
        self._text = ""
        # The contents of files that exist only in memory, by the names that the tables use.
        self._files: dict[str, str] = {}
        self._parse()

    @classmethod
    def _of(cls, path: Path, text: str, files: dict[str, str]) -> Self:
        scene = cls.__new__(cls)
        scene.tables, scene._path, scene._text, scene._files = (
            tomllib.loads(text),
            path,
            text,
            files,
        )
        return scene

    @classmethod
    def load(cls, path: StrPath) -> Self:
        """Reads a scene file. The paths in it stay relative to that file."""
        return cls._of(Path(path).absolute(), _native.Scene.load(Path(path)).text(), {})

    @classmethod
    def example(cls, name: str) -> Self:
        """One of the scenes that `cairnsim example` lists, such as `"hopper"`."""
        (file, text), *others = _native.example(name)
        return cls._of(Path.cwd() / file, text, dict(others))

    def _source(self) -> tuple[Path, str]:
        if self._text and plain(self.tables) == tomllib.loads(self._text):
            return self._path, self._text
        return self._path.with_name(self._path.stem + FROM_PYTHON), toml(self.tables)

    def _parse(self) -> _native.Scene:
        return _native.Scene(*self._source(), self._files)

    def __getitem__(self, name: str) -> Any:
        """A table, or a list of tables. `solver`, `output` and `material` are made if missing."""
        if name in ("solver", "output", "material"):
            return self.tables.setdefault(name, {})
        return self.tables[name]

    def __contains__(self, name: str) -> bool:
        return name in self.tables

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __setitem__(self, name: str, value: object) -> None:
        self._check({name: value})
        self.tables[name] = plain(value, name)

    def set(self, key: str, value: object) -> None:
        """Replaces a value as `--set` does: `scene.set("body.gate.active", [0, 2])`."""
        self.tables = tomllib.loads(self._parse().with_value(key, toml({key: value})))

    def copy(self) -> Self:
        """A deep copy, which can be changed without changing this scene."""
        return copy.deepcopy(self)

    def _check(self, tables: Tables) -> None:
        whole = toml({"simulation": {"duration": 1}} | tables)
        _native.Scene(Path(FROM_PYTHON), whole, {})

    def _add(self, table: str, keys: Tables) -> None:
        files = dict(self._files)
        keys = take_shapes(keys, files)
        try:
            self._check({table: [keys]})
        except _native.InputError as error:
            place = f"{table}[{len(self.tables.get(table, []))}]"
            raise _native.InputError(str(error).replace(f"{table}[0]", place, 1)) from None
        self.tables.setdefault(table, []).append(plain(keys))
        self._files = files

    def add_material(self, name: str, **keys: Any) -> None:
        """Adds `[material.NAME]`: `density`, `friction`, `restitution` and so on."""
        if name in self["material"]:
            raise _native.InputError(f"material.{name}: exists already; change it with `set`")
        self._check({"material": {name: keys}})
        self["material"][name] = plain(keys)

    def add_interaction(self, first: str, second: str, **keys: Any) -> None:
        """Adds an `[[interaction]]`: the coefficients between two materials."""
        self._add("interaction", {"between": [first, second], **keys})

    def add_body(self, **keys: Any) -> None:
        """Adds a `[[body]]`, which needs a `material` and a `shape`.

        In place of a `file`, a mesh may have `vertices` (n, 3) and `triangles` (m, 3), and a
        heightfield `heights` (ny, nx) with the coordinates `x` (nx) and `y` (ny).
        """
        self._add("body", keys)

    def add_particles(self, **keys: Any) -> None:
        """Adds `[[particles]]`: generated, from a `file`, or from arrays.

        Arrays have a row for each particle: `positions` (n, 3) and, if you like, `velocities`,
        `angular_velocities`, `orientations` (n, 4, with w first) and `half_sizes` of boxes.
        With them, `radius`, `mass`, `material` and each entry of `values` are one value or n of
        them. Arrays are in SI units, and so is `mass`.
        """
        table, name = take_particles(keys), f"particles-{len(self._files)}.csv{FROM_PYTHON}"
        self._add("particles", keys if table is None else keys | {"file": name})
        self._files |= {} if table is None else {name: table}

    def add_release(self, **keys: Any) -> None:
        """Adds a `[[release]]`: rocks that start on a terrain, and fall independently."""
        self._add("release", keys)

    def add_joint(self, **keys: Any) -> None:
        """Adds a `[[joint]]`, which needs a `type`."""
        self._add("joint", keys)

    def add_spring(self, **keys: Any) -> None:
        """Adds a `[[spring]]`."""
        self._add("spring", keys)

    def add_robot(self, **keys: Any) -> None:
        """Adds a `[[robot]]` from a URDF `file`."""
        self._add("robot", keys)

    def add_inlet(self, **keys: Any) -> None:
        """Adds an `[[inlet]]`."""
        self._add("inlet", keys)

    def add_outlet(self, **keys: Any) -> None:
        """Adds an `[[outlet]]`."""
        self._add("outlet", keys)

    def add_measure(self, **keys: Any) -> None:
        """Adds a `[[measure]]`."""
        self._add("measure", keys)

    def save(self, path: StrPath) -> None:
        """Writes a scene file for `cairnsim run`, without the comments of one that was loaded.

        Arrays go beside it, as `NAME-particles-N.csv`, `NAME-mesh-N.obj` and `NAME-heights-N.asc`.
        Other files stay where they are, and their paths are rewritten to suit.
        """
        self._parse()
        path, tables = Path(path).absolute(), plain(self.tables)
        names = {table[key] for table, key in _paths(tables)}
        taken = {(self._path.parent / name).resolve() for name in names - set(self._files)}
        places = {name: (self._path.parent / name).resolve() for name in names}
        for name in sorted(names & set(self._files)):
            # Never overwrite a file that the scene reads, such as the arrays of an earlier save.
            tries = (f"{path.stem}-{'' if k == 0 else f'{k}-'}{name}" for k in itertools.count())
            files = (path.with_name(it.replace(FROM_PYTHON, "")).resolve() for it in tries)
            places[name] = next(file for file in files if file not in taken)
            places[name].write_text(self._files[name], encoding="utf-8")
            taken.add(places[name])
        for table, key in _paths(tables):
            if not Path(table[key]).is_absolute():
                relative = os.path.relpath(places[table[key]], path.parent.resolve())
                table[key] = Path(relative).as_posix()
        path.write_text(toml(tables), encoding="utf-8")

    def check(self) -> str:
        """Builds the scene, and returns what `cairnsim check` prints, with any warnings."""
        return run_interruptibly(self._parse().describe, "Building the scene", progress=True)

    def _repr_html_(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            page, scene = Path(folder, "preview.html"), self._parse()
            run_interruptibly(
                lambda: scene.write_preview(page), "Building the scene", progress=True
            )
            return as_iframe(page)

    def __str__(self) -> str:
        return toml(self.tables)

    def __repr__(self) -> str:
        counts = (f"{len(rows)} {name}" for name, rows in self.tables.items() if type(rows) is list)
        return f"<cairnsim.Scene {self._path.stem!r}: {', '.join(counts) or 'empty'}>"
