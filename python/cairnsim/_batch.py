"""Many simulations that step together."""

import os
import time
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, floats, read_only, step_count
from ._native import AccuracyWarning, InputError, SimulationError
from ._progress import SIGNAL_INTERVAL, warn
from ._simulation import Simulation


class Batch:
    """Simulations that step on all cores in one call, each to the same bits as it would alone.

    Its arrays of joints have a row for each simulation. For all else, index it or iterate over it.
    """

    __slots__ = ("_process", "_simulations", "_steps_at_once", "_workers")

    def __init__(self, simulations: Iterable[Simulation], *, threads: int | None = None) -> None:
        """Takes the simulations themselves, which are usually copies of one.

        Args:
            threads: By default, every core. Results do not depend on it.
        """
        self._simulations = tuple(simulations)
        if not all(isinstance(own, Simulation) for own in self):
            raise TypeError("simulations: give simulations, such as copies of one")
        if not self._simulations or len(set(self)) < len(self):
            raise InputError("simulations: give at least one, and each once; `copy` makes more")
        self._workers, self._process = _native.Workers(len(self), threads), os.getpid()
        # As many as take about `SIGNAL_INTERVAL`, by the speed of the last ones.
        self._steps_at_once = 1

    def step(self, count: int = 1) -> None:
        """Makes so many steps of every simulation. Ctrl-C leaves all after the same number.

        If any fails, the others still make their steps, and then `SimulationError` is raised.
        """
        if self._process != os.getpid():
            raise SimulationError("its threads are in another process; make a new batch here")
        runs, left = [own._run for own in self], step_count(count)
        for run in runs:
            run.ensure_steps_left(left)
        failures = {}
        while left:
            steps, began = min(left, self._steps_at_once), time.perf_counter()
            left -= steps
            records = [bool(own.record_contacts) and not left for own in self]
            outcomes = self._workers.advance(runs, steps, records)
            rate = steps / max(time.perf_counter() - began, 1e-6)
            self._steps_at_once = max(int(min(rate * SIGNAL_INTERVAL, 10 * steps)), 1)
            for k, (failure, misses) in enumerate(outcomes):
                if failure:
                    failures[k] = f"simulation {k}: {failure}"
                if misses:
                    warn((f"simulation {k}: {miss}" for miss in misses), AccuracyWarning)
        if failures:
            raise SimulationError("\n".join(failures.values()))

    def _read(self, quantity: str) -> Floats:
        rows = [_native.read_joints(own._run, quantity, None) for own in self]
        if len({len(row) for row in rows}) > 1:
            raise InputError("the simulations differ in their numbers of joints; read each alone")
        return read_only(np.array(rows))

    @property
    def joint_positions(self) -> Floats:
        """(simulations, joints): as `Simulation.joint_positions`."""
        return self._read("positions")

    @property
    def joint_speeds(self) -> Floats:
        """(simulations, joints): as `Simulation.joint_speeds`."""
        return self._read("speeds")

    @property
    def joint_forces(self) -> Floats:
        """(simulations, joints): as `Simulation.joint_forces`."""
        return self._read("forces")

    @property
    def joint_targets(self) -> Floats:
        """(simulations, joints): as `Simulation.joint_targets`. It can be set."""
        return self._read("targets")

    @joint_targets.setter
    def joint_targets(self, values: ArrayLike) -> None:
        for own, row in zip(self, floats("targets", values, len(self), None), strict=True):
            _native.set_targets(own._run, row, None)

    def __len__(self) -> int:
        return len(self._simulations)

    def __getitem__(self, index: int) -> Simulation:
        return self._simulations[index]

    def __iter__(self) -> Iterator[Simulation]:
        return iter(self._simulations)

    def __repr__(self) -> str:
        return f"<cairnsim.Batch of {len(self)} simulations>"
