"""Checks on the arrays that users give."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import InputError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
# A structured array: `table["time"]` is a column, and `pandas.DataFrame(table)` takes it whole.
Table = NDArray[np.void]


def _of_kind(name: str, values: ArrayLike, kinds: str, what: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"{name}: its rows differ in length") from None
    if isinstance(values, str):
        raise TypeError(f"{name}: takes no unit here; give {what}, in SI units")
    if array.size and array.dtype.kind not in kinds:
        raise TypeError(f"{name}: has dtype {array.dtype}; give {what}")
    return array


def floats(name: str, values: ArrayLike, *shape: int | None) -> Floats:
    """Converts `values` to a float array of this `shape`, in which `None` stands for any length."""
    array = _of_kind(name, values, "fiu", "real numbers")
    sizes = zip(array.shape, shape, strict=False)
    if array.ndim != len(shape) or any(wanted not in (None, size) for size, wanted in sizes):
        wanted = str(shape).replace("None", "n")
        raise InputError(f"{name}: has shape {array.shape}; give shape {wanted}")
    return np.asarray(array, dtype=np.float64, order="C")


def named_values(name: str, values: ArrayLike, count: int) -> list[float]:
    """Converts one number, or `count` of them, to `count` floats. A boolean stands for 1 or 0."""
    key = f"values.{name}"
    array = _of_kind(key, values, "fiub", "real numbers").astype(np.float64)
    each: list[float] = floats(key, array if array.ndim else np.full(count, array), count).tolist()
    return each


def vector(name: str, values: ArrayLike) -> list[float]:
    """Converts `values` to a list of exactly three floats."""
    return [float(value) for value in floats(name, values, 3)]


def ids(name: str, values: ArrayLike) -> list[int]:
    array = _of_kind(name, values, "iu", "whole numbers").ravel()
    if array.size and array.min() < 0:
        raise LookupError(f"there is no body {array.min()}")
    return [int(value) for value in array]
