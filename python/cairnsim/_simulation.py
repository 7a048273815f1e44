"""A running simulation of a scene."""

import math
import operator
import os
import time
import weakref
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, Integers, Table, floats, ids, named_values, step_count
from ._bodies import Bodies, Body, BodyArrays
from ._fluid import Fluid
from ._folders import copy_run, require_empty
from ._ids import AllMarks, Marks
from ._joints import Joint, JointArrays, Joints
from ._native import FROM_PYTHON, AccuracyWarning, InputError, SceneWarning, SimulationError
from ._problems import Problem
from ._progress import SIGNAL_INTERVAL, bar, run_interruptibly, warn
from ._results import KeptResults, Results, Tables
from ._scene import Scene, StrPath
from ._sensors import Hits, cast_rays
from ._shapes import take_shapes
from ._state import State
from ._tables import take_particles, toml

Device = Literal["cpu", "gpu"]
Which = Body | Bodies | str | ArrayLike | Iterable[Body | str | int]
CONTACT = np.dtype(
    [("bodies", np.int64, 2), ("point", float, 3), ("normal", float, 3), ("force", float, 3)]
)


def _contacts(values: Floats) -> Table:
    rows = values.reshape(-1, 11)
    table = np.empty(len(rows), CONTACT)
    for name, part in zip(CONTACT.names or (), np.split(rows, [2, 5, 8], axis=1), strict=True):
        table[name] = part
    return table


_OPEN: "weakref.WeakSet[Simulation]" = weakref.WeakSet()


def _after_fork() -> None:
    for simulation in list(_OPEN):
        # The run is kept, since dropping it would wait for threads that this process lacks.
        simulation._shut("its threads are in another process; send it here by pickling", keep=True)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)

_HOLDERS: "weakref.WeakValueDictionary[Path, Simulation]" = weakref.WeakValueDictionary()


def _close_holder(folder: Path) -> None:
    """Closes the simulation that has locked `folder`, as after a notebook's cell is run again."""
    if holder := _HOLDERS.pop(folder.resolve(), None):
        holder.close()


@dataclass(frozen=True)
class ContactForces:
    """The contact forces at one instant, or the impulse that acts where there are none."""

    solved: bool
    error: float
    method: str
    contacts: Table
    """The contact points that carry force, with the columns of `Simulation.contacts`."""
    impulses: Table
    """Empty, unless sliding friction leaves no finite forces. Its `force` is then in N s."""


class Simulation(BodyArrays, JointArrays):
    """A running simulation of a scene. It can write the same results folder as `cairnsim run`.

    The arrays of its bodies have a row for each free body, in the order of `ids`. They are
    read-only copies, and assigning one sets the state. Use it from one thread at a time, in the
    process that made it.
    """

    __slots__ = (
        "__weakref__",
        "_marks",
        "_out",
        "_progress",
        "_scene_folder",
        "_shut_by",
        "_threads",
        "_written",
        "record_contacts",
    )

    def __init__(
        self,
        scene: Scene,
        out: StrPath | None = None,
        *,
        force: bool = False,
        threads: int | None = None,
        device: Device = "cpu",
        progress: bool = True,
    ) -> None:
        """Builds the scene. Later changes to the scene do not reach it.

        Args:
            out: The results folder. By default no file is written, and the results are kept in
                memory.
            force: Whether to replace earlier results there, and close a simulation that has them.
            threads: By default, every core. Results do not depend on it.
            device: Where to compute.
            progress: Whether a call that takes over a second shows a bar.
        """
        if not isinstance(scene, Scene):
            raise TypeError(f"scene: is a {type(scene).__name__}; give a Scene, as from Scene.load")
        parsed = scene._parse()
        self._set_up(out, threads, progress)
        built = run_interruptibly(
            lambda: parsed.build(threads, device), "Building the scene", progress
        )
        if force and self._out:
            _close_holder(self._out)
        self._begin(_native.Run.start(built, self._out, force))
        self._scene_folder = scene._path.parent

    def _set_up(self, out: StrPath | None, threads: int | None, progress: bool) -> None:
        self._out = None if out is None else Path(out).absolute()
        self._written: list[Results] = []
        self._marks = AllMarks(Marks(), Marks())
        self._threads, self._progress, self._scene_folder = threads, progress, Path.cwd()
        self.record_contacts = False
        """Whether the last step of each call lists its `contacts`, which takes a little time."""

    def _begin(self, run: _native.Run) -> None:
        self._run = run
        _OPEN.add(self)
        if self._out:
            _HOLDERS[self._out.resolve()] = self
        warn(run.take_warnings(), SceneWarning)

    def _shut(self, why: str, *, keep: bool = False) -> None:
        """Takes its run away. A use of that then reaches `__getattr__`, so no call need check."""
        self._shut_by = why, self._run if keep else None
        del self._run
        _OPEN.discard(self)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            if name == "_run":
                raise SimulationError(self._shut_by[0])
            raise AttributeError(
                f"'Simulation' object has no attribute {name!r}", name=name, obj=self
            )

    @classmethod
    def resume(
        cls,
        folder: StrPath,
        out: StrPath | None = None,
        *,
        in_place: bool = False,
        threads: int | None = None,
        device: Device | None = None,
        progress: bool = True,
    ) -> Self:
        """Goes on from the checkpoint in a results folder, bit for bit.

        It works on a copy, in `out` or in memory, so that one checkpoint can be the start of many
        runs. With `in_place` it goes on in `folder` itself, as `cairnsim resume` does.
        """
        if in_place and out is not None:
            raise InputError("out: `in_place` is given too; remove one of them")
        if not Path(folder, "checkpoint").is_dir():
            raise FileNotFoundError(f"{folder} holds no checkpoint")
        new = cls.__new__(cls)
        new._set_up(folder if in_place else out, threads, progress)
        if in_place:
            _close_holder(Path(folder))
        elif new._out:
            copy_run(Path(folder), new._out)
        source = new._out or Path(folder)
        new._begin(_native.Run.resume(source, new._out is not None, threads, device))
        return new

    def _selection(self) -> tuple[Self, None]:
        return self, None

    def step(self, count: int = 1) -> None:
        """Makes so many steps, past the scene's duration if need be.

        The first step to miss a target gives an `AccuracyWarning`, and one that fails raises
        `SimulationError`. Ctrl-C stops it after a whole step, and it can then go on.
        """
        if count != 1 or type(count) is not int:
            self._advance(step_count(count), None)
        elif misses := self._run.advance(1, SIGNAL_INTERVAL, self.record_contacts, False):
            warn(misses, AccuracyWarning)

    def _advance(
        self, count: int, controller: Callable[[Self], object] | None, may_stop: bool = False
    ) -> None:
        run, began = self._run, time.monotonic()
        run.ensure_steps_left(count)
        # The steps are counted here, since a controller may restore an earlier state.
        left = count

        def advance_briefly() -> int:
            nonlocal left
            before, until = left, time.monotonic() + SIGNAL_INTERVAL
            while left and time.monotonic() < until:
                if controller:
                    controller(self)
                most, left = 1 if controller else left, left + run.steps
                misses = self._run.advance(most, SIGNAL_INTERVAL, self.record_contacts, may_stop)
                left = 0 if may_stop and not run.steps_left else left - run.steps
                if misses:
                    warn(misses, AccuracyWarning)
            return before - left

        made = advance_briefly()
        if left:
            with bar(count, " steps", self._progress, time.monotonic() - began) as shown:
                shown.update(made)
                while left:
                    shown.update(advance_briefly())

    def run(
        self,
        duration: float | str | None = None,
        controller: Callable[[Self], object] | None = None,
    ) -> Results:
        """Steps to the end of the scene or for a further `duration`, and returns the `results`.

        A `controller` is called with this simulation before each step. Short of the scene's end,
        the status of the results is `interrupted`.
        """
        count = self._run.steps_left
        if callable(duration):
            raise TypeError("duration: is a function; did you mean `controller=`?")
        if duration is not None:
            seconds = _native.seconds(duration) if isinstance(duration, str) else duration
            if not 0 <= floats("duration", seconds) < math.inf:
                raise InputError(f"duration: is {seconds} s; give zero or a finite time")
            count = math.ceil(seconds / self.step_length - 1e-6)
        self._advance(count, controller, may_stop=duration is None)
        return self.results()

    def results(self) -> Results:
        """The results so far. A folder gets the last state, the report and a checkpoint."""
        if self._out is None:
            return KeptResults(_native.copy(self._run, None))
        summary = self._run.write_results()
        results = Results(self._out)
        results._summary = summary
        return results

    def checkpoint(self, folder: StrPath | None = None) -> None:
        """Saves the run for `resume`: in any folder of its own, and as a copy in a new `folder`."""
        if self._out:
            self._run.checkpoint()
            if folder is not None:
                copy_run(self._out, Path(folder))
        elif folder is None:
            raise InputError("folder: the simulation has none of its own; give one, or use `save`")
        else:
            require_empty(Path(folder))
            _native.write_copy(self._run, Path(folder), False)

    def save(self) -> State:
        """The present state, in memory, for `restore`."""
        return State(_native.State(self._run))

    def restore(self, state: State) -> None:
        """Goes back to a saved state, from which it goes on to the same bits as it would have then.

        All that was added, removed or set since is undone, and the results are cut back too. With
        no folder, the state may be from any simulation of the same scene. With one, it must be from
        this simulation's own past.
        """
        if not isinstance(state, State):
            raise TypeError(f"state: is a {type(state).__name__}; give a State, as from `save`")
        before = self._run.counts
        state._native.restore(self._run)
        for marks, had, has in zip(self._marks, before, self._run.counts, strict=True):
            if has < had:
                marks.withdraw_from(has)

    def copy(self, *, threads: int | None = None) -> Self:
        """An independent simulation with no folder, which goes on to the same bits as this one.

        It shares this one's threads, unless it is given its own. It has the results so far, unless
        those are in a folder.
        """
        run = _native.copy(self._run, threads)
        return self._of(run, threads or self._threads, *self._settings())

    def _settings(self) -> tuple[bool, bool, Path]:
        return self._progress, self.record_contacts, self._scene_folder

    @classmethod
    def _of(
        cls, run: _native.Run, threads: int | None, progress: bool, records: bool, scene: Path
    ) -> Self:
        new = cls.__new__(cls)
        new._set_up(None, threads, progress)
        new.record_contacts, new._scene_folder = records, scene
        new._begin(run)
        return new

    @classmethod
    def _unpickle(cls, packed: bytes, threads: int | None, *settings: Any) -> Self:
        return cls._of(_native.unpack(packed, threads), threads, *settings)

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[object, ...]]:
        return self._unpickle, (_native.State(self._run).pack(), self._threads, *self._settings())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def close(self) -> None:
        """Writes any results folder, and lets go of it and the memory. `with` does it too."""
        if self in _OPEN:
            run = self._run
            self._shut("the simulation is closed, or another has taken over its folder")
            if self._out:
                run.write_results()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def folder(self) -> Path:
        """Where the results go. With no folder, each use writes those so far to a temporary one."""
        if self._out:
            return self._out
        self._written.append(self.results())
        return self._written[-1].folder

    @property
    def time(self) -> float:
        """The simulated time, in seconds."""
        return self._run.time

    @property
    def steps(self) -> int:
        """The steps made so far."""
        return self._run.steps

    @property
    def step_length(self) -> float:
        """The time step, in seconds."""
        return self._run.step_length

    @property
    def missed_steps(self) -> int:
        """The steps so far that missed the tolerance or the target for overlap."""
        return self._run.missed_steps

    @property
    def state_hash(self) -> str:
        """A hash of every bit of the free bodies' state, as `report.json` gives it."""
        return self._run.state_hash()

    @property
    def energy(self) -> tuple[float, float]:
        """The kinetic and the potential energy, in joules."""
        return self._run.energy()

    def set(self, key: str, value: object) -> None:
        """Changes a value of the scene from now on, as in `set("material.sand.friction", 0.3)`.

        The keys are those of `--set`, and docs/control.md lists the ones that can change.
        """
        _native.set_key(self._run, key, toml({key: value}))
        warn(self._run.take_warnings(), SceneWarning)

    def cast_rays(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: float = math.inf,
        ignore: Which = (),
    ) -> Hits:
        """Finds the first body that each ray meets, other than those to `ignore`.

        `origins` and `directions` have the shape (n, 3), or any shapes that end in 3 and broadcast.
        A ray that starts inside a convex body meets it at a distance of zero.
        """
        limit = float(floats("max_distance", max_distance))
        return cast_rays(self._run, origins, directions, limit, self._ids_of(ignore))

    @property
    def values(self) -> Mapping[str, Floats]:
        """By name, (n,): the named values of the bodies. Those that a body was not given are 0."""
        names = self._run.value_names()
        columns = self._rows("values", len(names)).T if names else ()
        return MappingProxyType(dict(zip(names, columns, strict=True)))

    def set_values(self, name: str, values: ArrayLike, bodies: Which | None = None) -> None:
        """Sets a named value of `bodies`, which by default are the free ones in the order of `ids`.

        `values` is one number, or one for each body. A new name is 0 for all other bodies.
        """
        chosen = self._ids_of(self.ids if bodies is None else bodies)
        self._run.set_values(name, chosen, named_values(name, values, len(chosen)))

    @property
    def contacts(self) -> Table:
        """The points that carry force: `bodies`, `point`, `normal`, and `force` on the first body.

        They are those of the last step if `record_contacts` was set. If not, they are those of the
        next, which is then made on a copy.
        """
        return _contacts(self._run.contacts())

    def contact_forces(self) -> ContactForces:
        """The forces at this instant, at the level of accelerations (docs/solvers.md)."""
        solved, error, method, forces, impulses = self._run.contact_forces()
        return ContactForces(solved, error, method, _contacts(forces), _contacts(impulses))

    def problem(self) -> Problem:
        """The contact problem that the next step will solve."""
        return Problem(self._run.problem())

    @property
    def tracks(self) -> Mapping[str, Table]:
        """By name: the track so far of a body, joint, inlet, outlet or measure."""
        if self._out is None:
            return Tables.in_memory(self._run, "tracks")
        self._run.flush()
        return Tables.of_files(self._out.glob("tracks/*.csv"), grow=True)

    @property
    def fluid(self) -> Fluid:
        """The grid of the scene's `[fluid]`, through which a solver is coupled to the grains."""
        origin, spacing, shape = self._run.fluid_grid()
        return Fluid(self, tuple(origin), tuple(spacing), tuple(shape))

    def body(self, which: str | int) -> Body:
        """The body with this name or id."""
        if isinstance(which, str):
            return Body(self, self._run.body_named(which))
        (number,) = ids("which", operator.index(which))
        if not self._run.exists(number):
            raise LookupError(f"body {number} does not exist now")
        return Body(self, number)

    def bodies(self, which: Which) -> Bodies:
        """Several bodies, given as handles, names or ids, whose state is then read as arrays."""
        return Bodies(self, self._ids_of(which))

    def joint(self, name: str) -> Joint:
        """The joint or spring with this name."""
        return Joint(self, _native.joint_named(self._run, name), name)

    def joints(self, names: Iterable[str]) -> Joints:
        """Several joints, whose state is then read as arrays in this order."""
        return Joints(self, (names,) if isinstance(names, str) else tuple(names))

    def _add(self, table: str, keys: dict[str, Any], files: dict[str, str]) -> Integers:
        """Returns the indices of the new joints if the table is one of those, or else new ids."""
        text = toml({"simulation": {"duration": 1}, table: [take_shapes(keys, files)]})
        bodies, joints = self._run.add(_native.Scene(self._scene_folder / FROM_PYTHON, text, files))
        warn(self._run.take_warnings(), SceneWarning)
        return np.arange(*(joints if table in ("joint", "spring") else bodies), dtype=np.int64)

    def add_body(self, **keys: Any) -> Body:
        """Adds a `[[body]]` now. A wall with a `motion` starts from its `position`."""
        return Body(self, int(self._add("body", keys, {})[0]))

    def add_joint(self, **keys: Any) -> Joint:
        """Adds a `[[joint]]` now. Its anchors and axes are given where they are at this time."""
        return Joint(self, int(self._add("joint", keys, {})[0]), keys.get("name"))

    def add_spring(self, **keys: Any) -> Joint:
        """Adds a `[[spring]]` likewise."""
        return Joint(self, int(self._add("spring", keys, {})[0]), keys.get("name"))

    def add_particles(self, **keys: Any) -> Integers:
        """Adds particles now, as `Scene.add_particles` describes them, and returns their ids."""
        if getattr(keys.get("positions"), "shape", None) == (0, 3):
            return np.empty(0, np.int64)
        if (table := take_particles(keys)) is None:
            return self._add("particles", keys, {})
        name = f"particles.csv{FROM_PYTHON}"
        return self._add("particles", keys | {"file": name}, {name: table})

    def remove(self, bodies: Which) -> None:
        """Removes a body, or several, given as handles, names or ids."""
        self._run.remove(self._ids_of(bodies))

    def remove_joint(self, joint: Joint | str) -> None:
        """Removes a joint or a spring, given as a handle or a name. A new one may take its name."""
        handle = joint if isinstance(joint, Joint) else self.joint(joint)
        if handle._simulation is not self:
            raise LookupError(f"{handle} belongs to another simulation")
        _native.remove_joint(self._run, handle._index)

    def _ids_of(self, bodies: Which) -> list[int]:
        if isinstance(bodies, Bodies):
            if bodies._simulation is not self:
                raise LookupError("the bodies belong to another simulation")
            return bodies._selection()[1]
        several: Any = (
            bodies if isinstance(bodies, Iterable) and type(bodies) is not str else [bodies]
        )
        if not isinstance(several, np.ndarray):
            several = [self._id_of(body) for body in several]
        return ids("bodies", several)

    def _id_of(self, body: Any) -> Any:
        if isinstance(body, Body) and body._simulation is not self:
            raise LookupError(f"body {body.id} belongs to another simulation")
        handle = self.body(body) if isinstance(body, str) else body
        return handle._valid_id() if isinstance(handle, Body) else handle

    def _repr_html_(self) -> str | None:
        return self.results()._repr_html_() if self in _OPEN else None

    def __repr__(self) -> str:
        state = f"t = {self.time:g} s, {len(self.ids)} bodies" if self in _OPEN else "closed"
        return f"<cairnsim.Simulation: {state}>"
