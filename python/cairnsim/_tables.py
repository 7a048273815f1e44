"""Converts Python values to the TOML of a scene file, and arrays to particle tables."""

import csv
import io
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import tomli_w

from ._arrays import floats, named_values
from ._native import InputError

Tables = dict[str, Any]
# The arrays of particles, each with its columns in a particle table.
VECTORS = {
    "positions": ["x", "y", "z"],
    "orientations": ["qw", "qx", "qy", "qz"],
    "velocities": ["vx", "vy", "vz"],
    "angular_velocities": ["wx", "wy", "wz"],
    "half_sizes": ["hx", "hy", "hz"],
}


def plain(value: object, key: str = "") -> Any:
    """Converts `value` to the types that TOML has. A key whose value is `None` is left out."""
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist(), key)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        given = ((str(name), inner) for name, inner in value.items() if inner is not None)
        return {name: plain(inner, f"{key}.{name}".lstrip(".")) for name, inner in given}
    if isinstance(value, list | tuple):
        return [plain(inner, key) for inner in value]
    if isinstance(value, bool | int | float | str):
        return value
    cure = "a formula as a string" if callable(value) else "numbers, strings, lists or dicts"
    raise TypeError(f"{key}: is a {type(value).__name__}; give {cure}")


def toml(tables: Mapping[str, object]) -> str:
    return tomli_w.dumps(plain(tables))


def _is_per_particle(value: object) -> bool:
    return isinstance(value, list | tuple) or np.ndim(np.asarray(value)) > 0


def _as_cell(text: str) -> str:
    """As in final.csv, puts an apostrophe before text that a spreadsheet would run as a formula."""
    return "'" * text.lstrip().startswith(tuple("=+-@'")) + text


def take_particles(keys: Tables) -> str | None:
    """Takes any arrays out of the keys of `[[particles]]`, and returns them as a particle table."""
    arrays = {name: keys.pop(name) for name in VECTORS if keys.get(name) is not None}
    if "position" in keys:
        raise InputError("position: is for a body; did you mean `positions`?")
    values = keys["values"] if isinstance(keys.get("values"), Mapping) else {}
    per_particle = [name for name, value in values.items() if _is_per_particle(value)]
    if per_particle and not arrays:
        raise InputError(f"values.{per_particle[0]}: needs `positions` beside it, or one number")
    if not arrays:
        return None
    if "positions" not in arrays:
        raise InputError(f"{next(iter(arrays))}: needs `positions` beside it")
    if "file" in keys:
        raise InputError("positions: `file` is given too; remove one of them")
    if "unit" in keys:
        raise InputError("unit: is for a `file`; give arrays in metres")
    count = len(floats("positions", arrays["positions"], None, 3))
    if count == 0:
        raise InputError("positions: has no rows; give at least one")
    columns: dict[str, list[Any]] = {}
    for name, given in arrays.items():
        array = floats(name, given, count, len(VECTORS[name]))
        columns |= zip(VECTORS[name], array.T.tolist(), strict=True)
    if _is_per_particle(keys.get("radius")):
        columns["radius"] = floats("radius", keys.pop("radius"), count).tolist()
    if (mass := keys.pop("mass", None)) is not None:
        each = mass if _is_per_particle(mass) else [mass] * count
        columns["mass"] = floats("mass", each, count).tolist()
    if _is_per_particle(keys.get("material")):
        names = [str(name) for name in keys.pop("material")]
        if len(names) != count:
            raise InputError(f"material: has {len(names)} names; give one, or {count}")
        columns["material"] = [_as_cell(name) for name in names]
    for name in per_particle:
        columns[_as_cell(str(name))] = named_values(name, values[name], count)
    if per_particle:
        # A name that stays in `values` is checked there, and makes the reader keep its column.
        keys["values"] = {**values, **dict.fromkeys(per_particle, 0)}
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(zip(*columns.values(), strict=True))
    return text.getvalue()
