"""Complementarity problems that are given as matrices (docs/solvers.md)."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, Table, floats
from ._progress import bar

HISTORY = np.dtype(
    [
        ("iteration", np.int64),
        ("seconds", float),
        ("method", "U13"),
        ("error", float),
        ("objective", float),
    ]
)


@runtime_checkable
class Sparse(Protocol):
    """A SciPy sparse matrix or array."""

    def tocoo(self) -> Any: ...


def _matrix(name: str, given: ArrayLike | Sparse) -> _native.Matrix:
    if isinstance(given, Sparse):
        sparse = given.tocoo()
        if sparse.ndim != 2:
            raise _native.InputError(f"{name}: has shape {sparse.shape}; give a matrix")
        shape, rows, columns, values = sparse.shape, sparse.row, sparse.col, sparse.data
    else:
        dense = floats(name, given, None, None)
        rows, columns = np.nonzero(dense)
        shape, values = dense.shape, dense[rows, columns]
    places = [np.ascontiguousarray(indices, dtype=np.int64) for indices in (rows, columns)]
    return _native.Matrix(name, shape, places[0], places[1], floats(name, values, None))


def _cones(
    rows: int, mu: ArrayLike, mu_r: ArrayLike | None, equalities: int, dimension: int | None
) -> _native.Cones:
    rows -= equalities
    if dimension is None:
        given = len(floats("mu", mu, None)) if np.ndim(mu) else 0
        dimension = 5 if mu_r is not None else 2 if given and rows == 2 * given else 3
    if dimension > 0 and rows % dimension:
        cure = "check the sizes, or give the `dimension`"
        raise _native.InputError(f"{rows} rows are no whole contacts of {dimension} each; {cure}")

    def each(name: str, values: ArrayLike) -> list[float]:
        count = max(rows, 0) // max(dimension, 1)
        array = floats(name, values, None) if np.ndim(values) else [floats(name, values)] * count
        return [float(value) for value in array]

    rolling = None if mu_r is None else each("mu_r", mu_r)
    return _native.Cones(dimension, each("mu", mu), rolling, equalities)


@dataclass(frozen=True)
class Solution:
    """The best answer that a solve found. Check `solved`: missing the tolerance raises nothing."""

    solved: bool
    """Whether the error meets the tolerance."""
    error: float
    """FCLIB's error (the natural map over the norm of q), recomputed from the impulses."""
    method: str
    iterations: int
    seconds: float
    impulses: Floats
    """r, or the z of an LCP. The multipliers of equalities come last."""
    velocities: Floats
    """u, or the w of an LCP."""
    history: Table
    """If it was asked for: `iteration`, `seconds`, `method`, `error` and `objective`."""


class Problem:
    """A frictional-contact problem or an LCP. Matrices are NumPy arrays or SciPy sparse ones.

    Rows go contact by contact, normal first, and any `equalities` come last. `mu` and `mu_r` are
    one number or one for each contact. A contact has 3 rows, or 5 with `mu_r`, or 2 if there are
    only two for each `mu`, unless `dimension` says how many.
    """

    def __init__(self, native: _native.Problem) -> None:
        """Use `lcp`, `local`, `global_` or `load`."""
        self._native = native

    @classmethod
    def lcp(cls, M: ArrayLike | Sparse, q: ArrayLike, *, equalities: int = 0) -> Self:
        """w = M z + q, with z and w at least zero and one of them zero in each row."""
        return cls(_native.Problem.lcp(_matrix("M", M), floats("q", q, None), equalities))

    @classmethod
    def local(
        cls,
        W: ArrayLike | Sparse,
        q: ArrayLike,
        mu: ArrayLike,
        mu_r: ArrayLike | None = None,
        *,
        equalities: int = 0,
        dimension: int | None = None,
    ) -> Self:
        """u = W r + q."""
        free = floats("q", q, None)
        cones = _cones(len(free), mu, mu_r, equalities, dimension)
        return cls(_native.Problem.local(_matrix("W", W), free, cones))

    @classmethod
    def global_(
        cls,
        M: ArrayLike | Sparse,
        H: ArrayLike | Sparse,
        f: ArrayLike,
        w: ArrayLike,
        mu: ArrayLike,
        mu_r: ArrayLike | None = None,
        *,
        equalities: int = 0,
        dimension: int | None = None,
    ) -> Self:
        """M v = H r + f, and u = Hᵀ v + w."""
        force, offset = floats("f", f, None), floats("w", w, None)
        cones = _cones(len(offset), mu, mu_r, equalities, dimension)
        return cls(_native.Problem.global_(_matrix("M", M), _matrix("H", H), force, offset, cones))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Reads an FCLIB file, or an LCP in JSON."""
        return cls(_native.Problem.load(Path(path)))

    def parts(self) -> dict[str, Any]:
        """Its matrices, vectors, `dimension` and `equalities`, by the names that it is made from.

        The matrices are sparse arrays, so this needs SciPy.
        """
        from scipy.sparse import csr_array

        dimension, equalities, matrices, vectors = self._native.parts()
        parts: dict[str, Any] = {"dimension": dimension, "equalities": equalities}
        for name, shape, entries in matrices:
            rows, columns, values = np.reshape(entries, (-1, 3)).T
            parts[name] = csr_array((values, (rows.astype(int), columns.astype(int))), tuple(shape))
        kept = {"mu": dimension > 1, "mu_r": dimension == 5}
        return parts | {name: np.array(values) for name, values in vectors if kept.get(name, True)}

    def save(self, path: str | os.PathLike[str], title: str = "") -> None:
        """Writes a problem with friction as an FCLIB file."""
        self._native.save(Path(path), title)

    def solve(
        self,
        method: str = "auto",
        *,
        tolerance: float = 1e-8,
        time_limit: float | None = None,
        max_iterations: int | None = None,
        friction: str = "coulomb",
        facets: int | None = None,
        omega: float | None = None,
        guess: ArrayLike | None = None,
        history: bool = False,
        progress: bool = True,
    ) -> Solution:
        """Solves it, with the options of `cairnsim solve`. `guess` has impulses to start from."""
        start = None if guess is None else floats("guess", guess, None)
        limits = tolerance, time_limit, max_iterations
        with bar(None, "", progress) as shown:
            shown.set_description("Solving", refresh=False)
            outcome, impulses, velocities, rows = self._native.solve(
                (method, friction, facets, omega), limits, start, history, shown.update
            )
        return Solution(*outcome, impulses, velocities, np.array(rows, HISTORY))


def solve_lcp(
    M: ArrayLike | Sparse, q: ArrayLike, *, equalities: int = 0, **options: Any
) -> Solution:
    """Short for `Problem.lcp(M, q).solve(**options)`."""
    return Problem.lcp(M, q, equalities=equalities).solve(**options)


def solve_contacts(
    W: ArrayLike | Sparse,
    q: ArrayLike,
    mu: ArrayLike,
    mu_r: ArrayLike | None = None,
    *,
    equalities: int = 0,
    dimension: int | None = None,
    **options: Any,
) -> Solution:
    """Short for `Problem.local(W, q, mu).solve(**options)`."""
    return Problem.local(W, q, mu, mu_r, equalities=equalities, dimension=dimension).solve(
        **options
    )
