"""Converts shapes that are given by arrays to the files that a scene reads: meshes and heights."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, floats
from ._native import FROM_PYTHON, InputError
from ._tables import Tables

# How far a coordinate may be from an even spacing, in cells.
UNEVENNESS = 1e-3


def _lines(array: np.ndarray[Any, Any], start: str = "") -> str:
    """A line for each row, with the digits that read back as the same bits."""
    return "".join(f"{start}{' '.join(map(repr, row.tolist()))}\n" for row in array)


def _mesh(vertices: ArrayLike, triangles: ArrayLike) -> str:
    """The text of an OBJ file."""
    points, corners = floats("vertices", vertices, None, 3), floats("triangles", triangles, None, 3)
    if not np.isfinite(points).all():
        raise InputError("vertices: has a value that is not finite; remove it, and its triangles")
    wrong = corners[~((corners >= 0) & (corners < len(points)) & (corners == np.floor(corners)))]
    if wrong.size:
        raise InputError(f"triangles: there is no vertex {wrong[0]:g}; count them from 0")
    return _lines(points, "v ") + _lines(corners.astype(np.int64) + 1, "f ")


def _axis(name: str, coordinates: ArrayLike) -> Floats:
    along = floats(name, coordinates, None)
    if len(along) < 2 or not np.isfinite(along).all():
        raise InputError(f"{name}: give at least two coordinates, all of them finite")
    even, step = np.linspace(along[0], along[-1], len(along), retstep=True)
    if not np.abs(along - even).max() < UNEVENNESS * abs(step):
        raise InputError(f"{name}: is not evenly spaced; resample the heights, or make a mesh")
    return along


def _raster(name: str, values: ArrayLike, x: Floats, y: Floats) -> str:
    """The text of an ESRI ASCII grid. A masked value, or one of NaN, is a cell with no data."""
    cells = floats(name, values, len(y), len(x))
    if np.ma.isMaskedArray(values):
        cells = np.where(np.ma.getmaskarray(values), np.nan, cells)
    if np.isinf(cells).any():
        raise InputError(f"{name}: has an infinite value; give NaN for a hole")
    width, height = ((along[-1] - along[0]) / (len(along) - 1) for along in (x, y))
    header = {"ncols": len(x), "nrows": len(y), "xllcenter": x.min(), "yllcenter": y.min()}
    is_square = abs(width) == abs(height)
    header |= {"cellsize": abs(width)} if is_square else {"dx": abs(width), "dy": abs(height)}
    # The file's rows run from the west, and the northernmost is first.
    cells = cells[:: -1 if height > 0 else 1, :: 1 if width > 0 else -1]
    lines = "".join(f"{key} {value}\n" for key, value in header.items())
    return f"{lines}NODATA_value nan\n{_lines(cells)}"


def _take_shape(table: Tables, files: dict[str, str]) -> None:
    def stored(stem: str, extension: str, text: str) -> str:
        name = f"{stem}-{len(files)}{FROM_PYTHON}.{extension}"
        files[name] = text
        return name

    wanted = {"mesh": ["vertices", "triangles"], "heightfield": ["heights", "x", "y"]}
    names = wanted.get(str(table.get("type")), [])
    given = [name for name in names if table.get(name) is not None]
    if not given:
        return
    if "file" in table:
        raise InputError(f"{given[0]}: `file` is given too; remove one of them")
    if missing := [name for name in names if name not in given]:
        raise InputError(f"{given[0]}: needs `{missing[0]}` beside it")
    if table["type"] == "mesh":
        table["file"] = stored("mesh", "obj", _mesh(table.pop("vertices"), table.pop("triangles")))
    else:
        x, y = _axis("x", table.pop("x")), _axis("y", table.pop("y"))
        table["file"] = stored("heights", "asc", _raster("heights", table.pop("heights"), x, y))
        if np.ndim(table.get("classes", "")) > 0:
            table["classes"] = stored("classes", "asc", _raster("classes", table["classes"], x, y))
    table.setdefault("unit", "m")


def take_shapes(value: Any, files: dict[str, str]) -> Any:
    """A copy of some keys in which each shape or region of arrays names a file, new in `files`."""
    if isinstance(value, list | tuple):
        return [take_shapes(inner, files) for inner in value]
    if not isinstance(value, Mapping):
        return value
    table = dict(value)
    _take_shape(table, files)
    return {key: take_shapes(inner, files) for key, inner in table.items()}
