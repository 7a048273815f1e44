"""Handles to one body or one joint of a simulation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, floats, vector

if TYPE_CHECKING:
    from ._simulation import Simulation


@dataclass(frozen=True)
class Body:
    """A handle that reads the current state of a body, or raises `LookupError` if it has left."""

    _simulation: "Simulation" = field(repr=False)
    id: int
    """The body's place in the order of creation. Ids are never reused."""

    def _read(self, quantity: str) -> Floats:
        values = self._simulation._run.read(quantity, self.id)
        values.flags.writeable = False
        return values

    @property
    def exists(self) -> bool:
        """Whether the body exists now: not removed, taken by an outlet, or inactive."""
        return self._simulation._run.exists(self.id)

    @property
    def position(self) -> Floats:
        """The position of the centre of mass, in m."""
        return self._read("position")

    @property
    def orientation(self) -> Floats:
        """A quaternion, with w first."""
        return self._read("orientation")

    @property
    def velocity(self) -> Floats:
        """The velocity of the centre of mass, in m/s."""
        return self._read("velocity")

    @property
    def angular_velocity(self) -> Floats:
        """The angular velocity in the world frame, in rad/s."""
        return self._read("angular_velocity")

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

    @property
    def contact_force(self) -> Floats:
        """The total contact force on a named body, in N, averaged over the last step."""
        return self._read("load")[:3]

    @property
    def contact_torque(self) -> Floats:
        """The contact torque on a named body about its position, in N m, averaged likewise."""
        return self._read("load")[3:]

    def push(self, force: ArrayLike = (0, 0, 0), torque: ArrayLike = (0, 0, 0)) -> None:
        """Adds a force at its centre of mass, and a torque, to the next step alone."""
        self._simulation._run.push(self.id, vector("force", force), vector("torque", torque))


class Joint:
    """A handle that reads the current state of a joint or a spring."""

    __slots__ = ("_simulation", "name")

    def __init__(self, simulation: "Simulation", name: str) -> None:
        self._simulation, self.name = simulation, name
        self._read()

    def _read(self) -> list[float]:
        return self._simulation._run.joint(self.name)

    @property
    def coordinate(self) -> float:
        """An angle in radians, or a length."""
        return self._read()[0]

    @property
    def speed(self) -> float:
        """The rate of the coordinate."""
        return self._read()[1]

    @property
    def motor_force(self) -> float:
        """The motor's force or torque, averaged over the last step."""
        return self._read()[2]

    @property
    def reaction_force(self) -> Floats:
        """The joint's force on its second body, in N, averaged over the last step."""
        return np.array(self._read()[3:6])

    @property
    def reaction_torque(self) -> Floats:
        """The joint's torque on its second body about the anchor, in N m, averaged likewise."""
        return np.array(self._read()[6:9])

    @property
    def is_broken(self) -> bool:
        """Whether its reaction has passed its `break_force` or `break_torque`."""
        return bool(self._read()[9])

    def set_target(self, target: float) -> None:
        """Gives its motor a position, a speed or a force to hold: whichever the scene gave it."""
        self._simulation._run.set_target(self.name, float(floats("target", target)))

    def __repr__(self) -> str:
        return f"Joint({self.name!r})"
