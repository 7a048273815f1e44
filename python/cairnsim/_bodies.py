"""Handles to the bodies of a simulation: one at a time, or several as arrays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, Integers, flat_rows, floats, read_only, vector
from ._sensors import Imu, read_imu, sum_by_body

if TYPE_CHECKING:
    from ._simulation import Simulation


@dataclass(frozen=True)
class _Identity:
    _simulation: "Simulation" = field(repr=False)
    id: int
    """Its place in the order of creation. An id is given again only after a `restore`."""
    _mark: object = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "_mark", self._simulation._marks.bodies.mark(self.id))

    def _valid_id(self) -> int:
        self._simulation._marks.bodies.check(self.id, self._mark, "body")
        return self.id


class Body(_Identity):
    """A handle to the current state of a body. It raises `LookupError` once the body has left.

    Setting its pose or its velocity carries along the bodies that joints or bonds hold to it.
    """

    def _read(self, quantity: str) -> Floats:
        return read_only(self._simulation._run.read(quantity, [self._valid_id()]))

    def _write(self, place: int, name: str, value: ArrayLike, width: int = 3) -> None:
        arrays: list[Floats | None] = [None] * 4
        arrays[place] = floats(name, value, width)
        _native.set_bodies(self._simulation._run, [self._valid_id()], arrays)

    def __setattr__(self, name: str, value: object) -> None:
        if not isinstance(getattr(Body, name, None), property):
            raise AttributeError(f"a body has no `{name}` that can be set")
        object.__setattr__(self, name, value)

    @property
    def exists(self) -> bool:
        """Whether the body exists now: not removed, taken by an outlet, or inactive."""
        is_valid = self._simulation._marks.bodies.mark(self.id) is self._mark
        return is_valid and self._simulation._run.exists(self.id)

    @property
    def position(self) -> Floats:
        """The position of the centre of mass, in m. That of a wall is the origin of its shape."""
        return self._read("position")

    @position.setter
    def position(self, value: ArrayLike) -> None:
        self._write(0, "position", value)

    @property
    def orientation(self) -> Floats:
        """A quaternion, with w first."""
        return self._read("orientation")

    @orientation.setter
    def orientation(self, value: ArrayLike) -> None:
        self._write(1, "orientation", value, 4)

    @property
    def velocity(self) -> Floats:
        """The velocity of the centre of mass, in m/s."""
        return self._read("velocity")

    @velocity.setter
    def velocity(self, value: ArrayLike) -> None:
        self._write(2, "velocity", value)

    @property
    def angular_velocity(self) -> Floats:
        """The angular velocity in the world frame, in rad/s."""
        return self._read("angular_velocity")

    @angular_velocity.setter
    def angular_velocity(self, value: ArrayLike) -> None:
        self._write(3, "angular_velocity", value)

    @property
    def mass(self) -> float:
        """The mass in kg, which is infinite for a fixed body."""
        return float(self._read("mass")[0])

    @property
    def radius(self) -> float:
        """Half the least width of the body, in m, as in `final.csv`."""
        return float(self._read("radius")[0])

    @property
    def values(self) -> Mapping[str, float]:
        """A read-only copy of the body's named values. Those that it was not given are 0."""
        names = self._simulation._run.value_names()
        return MappingProxyType(dict(zip(names, self._read("values").tolist(), strict=True)))

    def set_value(self, name: str, value: float) -> None:
        """Sets one of the body's named values. A new name is 0 for all other bodies."""
        self._simulation.set_values(name, value, self)

    def _load(self) -> Floats:
        if not len(load := self._read("load")):
            raise _native.InputError(
                f"body {self.id} has no name, so its contact force is not kept"
            )
        return load

    @property
    def contact_force(self) -> Floats:
        """The total contact force on a named body, in N, averaged over the last step."""
        return self._load()[:3]

    @property
    def contact_torque(self) -> Floats:
        """The contact torque on a named body about its position, in N m, averaged likewise."""
        return self._load()[3:]

    def imu(self, offset: ArrayLike = (0, 0, 0)) -> Imu:
        """Reads an IMU on a named body, at this `offset` from its position in its own frame."""
        return read_imu(self, floats("offset", offset, 3))

    def push(self, force: ArrayLike = (0, 0, 0), torque: ArrayLike = (0, 0, 0)) -> None:
        """Adds a force at its centre of mass, and a torque, to the next step alone."""
        self._simulation._run.push(
            self._valid_id(), vector("force", force), vector("torque", torque)
        )


class BodyArrays:
    """The state of several bodies, as arrays with a row for each.

    Reading an array gives a read-only copy. To change it, assign a whole array, or one row for all.
    """

    __slots__ = ()

    def _selection(self) -> tuple["Simulation", list[int] | None]:
        """The simulation, and the ids of the bodies unless they are all the free ones."""
        raise NotImplementedError

    def _rows(self, quantity: str, *width: int) -> Floats:
        simulation, chosen = self._selection()
        return read_only(simulation._run.read(quantity, chosen).reshape(-1, *width))

    def set_state(
        self,
        *,
        positions: ArrayLike | None = None,
        orientations: ArrayLike | None = None,
        velocities: ArrayLike | None = None,
        angular_velocities: ArrayLike | None = None,
    ) -> None:
        """Sets several of the arrays at once, as bodies that are joined to each other may need."""
        chosen = self.ids.tolist()
        arrays = [
            flat_rows("positions", positions, len(chosen), 3),
            flat_rows("orientations", orientations, len(chosen), 4),
            flat_rows("velocities", velocities, len(chosen), 3),
            flat_rows("angular_velocities", angular_velocities, len(chosen), 3),
        ]
        _native.set_bodies(self._selection()[0]._run, chosen, arrays)

    @property
    def ids(self) -> Integers:
        """(n,): the ids of the bodies. Those of a simulation are its free ones, in rising order."""
        return self._rows("id").astype(np.int64)

    @property
    def positions(self) -> Floats:
        """(n, 3): centres of mass."""
        return self._rows("position", 3)

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        self.set_state(positions=floats("positions", values, any_shape=True))

    @property
    def orientations(self) -> Floats:
        """(n, 4): quaternions, with w first."""
        return self._rows("orientation", 4)

    @orientations.setter
    def orientations(self, values: ArrayLike) -> None:
        self.set_state(orientations=floats("orientations", values, any_shape=True))

    @property
    def velocities(self) -> Floats:
        """(n, 3): velocities of the centres of mass."""
        return self._rows("velocity", 3)

    @velocities.setter
    def velocities(self, values: ArrayLike) -> None:
        self.set_state(velocities=floats("velocities", values, any_shape=True))

    @property
    def angular_velocities(self) -> Floats:
        """(n, 3): angular velocities in the world frame."""
        return self._rows("angular_velocity", 3)

    @angular_velocities.setter
    def angular_velocities(self, values: ArrayLike) -> None:
        self.set_state(angular_velocities=floats("angular_velocities", values, any_shape=True))

    @property
    def radii(self) -> Floats:
        """(n,): half of each body's least width, as in `final.csv`."""
        return self._rows("radius")

    @property
    def masses(self) -> Floats:
        """(n,): masses in kg."""
        return self._rows("mass")

    @property
    def net_contact_forces(self) -> Floats:
        """(n, 3): the total contact force on each body, in N.

        If all have names, it is their `contact_force`. If not, it is the sum over the simulation's
        `contacts`, so set `record_contacts` to have that of the last step.
        """
        loads, ids = self._rows("load", 6), self.ids
        if len(loads) == len(ids):
            return loads[:, :3]
        return read_only(sum_by_body(self._selection()[0].contacts, ids))


class Bodies(BodyArrays):
    """A handle to some bodies. It raises `LookupError` once any of them has left."""

    __slots__ = ("_ids", "_last", "_mark", "_simulation")

    def __init__(self, simulation: "Simulation", ids: list[int]) -> None:
        self._simulation, self._ids = simulation, ids
        self._last = max(ids, default=0)
        self._mark = simulation._marks.bodies.mark(self._last)
        self._rows("id")

    def _selection(self) -> tuple["Simulation", list[int]]:
        self._simulation._marks.bodies.check(self._last, self._mark, "body")
        return self._simulation, self._ids

    def __len__(self) -> int:
        return len(self._ids)

    def __repr__(self) -> str:
        return f"<cairnsim.Bodies: {len(self)} of them>"
