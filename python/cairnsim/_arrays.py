"""Checks on the arrays that users give."""

import operator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import InputError

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
# A structured array: `table["time"]` is a column, and `pandas.DataFrame(table)` takes it whole.
Table = NDArray[np.void]
FLOAT = np.dtype(np.float64)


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


def floats(name: str, values: ArrayLike, *shape: int | None, any_shape: bool = False) -> Floats:
    """Converts `values` to a float array of this `shape`, in which `None` stands for any length."""
    array = _of_kind(name, values, "fiu", "real numbers")
    sizes = zip(array.shape, shape, strict=False)
    fits = array.ndim == len(shape) and all(wanted in (None, size) for size, wanted in sizes)
    if not (fits or any_shape):
        wanted = str(shape).replace("None", "n")
        raise InputError(f"{name}: has shape {array.shape}; give shape {wanted}")
    return np.asarray(array, dtype=np.float64, order="C")


def per_joint(name: str, values: ArrayLike) -> Floats:
    """Converts `values` to a float array of one dimension. Each step of control calls it."""
    if type(values) is np.ndarray and values.dtype is FLOAT and values.ndim == 1:
        return values
    return floats(name, values, None)


def flat_rows(name: str, values: ArrayLike | None, count: int, width: int) -> Floats | None:
    """Converts `count` rows of this `width`, or one row for all, to a flat float array."""
    if values is None:
        return None
    array = floats(name, values, any_shape=True)
    if array.shape == (width,):
        return np.tile(array, count)
    return floats(name, array, count, width).ravel()


def read_only(array: Floats) -> Floats:
    array.flags.writeable = False
    return array


def step_count(count: int) -> int:
    if operator.index(count) < 0:
        raise InputError(f"count: is {count}; give 0 or more")
    return operator.index(count)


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
    return list(map(int, array.tolist()))
