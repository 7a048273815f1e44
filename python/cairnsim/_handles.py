"""One body or joint of a simulation."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Floats, floats, vector

if TYPE_CHECKING:
    from ._simulation import Simulation


@dataclass(frozen=True)
class Body:
    """A body, as it is whenever it is asked. Once it has left, asking raises `LookupError`."""

    _simulation: "Simulation" = field(repr=False)
    id: int
    """Its place in the order of creation. Ids are never reused."""

    def _read(self, quantity: str) -> Floats:
        return self._simulation._run.read(quantity, self.id)

    @property
    def exists(self) -> bool:
        """Whether it is there now: not removed, drained, or outside its `active` times."""
        return self._simulation._run.exists(self.id)

    @property
    def position(self) -> Floats:
        """Of its centre of mass."""
        return self._read("position")

    @property
    def orientation(self) -> Floats:
        """A quaternion, with w first."""
        return self._read("orientation")

    @property
    def velocity(self) -> Floats:
        """Of its centre of mass."""
        return self._read("velocity")

    @property
    def angular_velocity(self) -> Floats:
        """In the world frame."""
        return self._read("angular_velocity")

    @property
    def mass(self) -> float:
        """Infinite if it is fixed."""
        return float(self._read("mass")[0])

    @property
    def radius(self) -> float:
        """As `final.csv` gives it."""
        return float(self._read("radius")[0])

    @property
    def contact_force(self) -> Floats:
        """On a body with a name, averaged over the last step."""
        return self._read("load")[:3]

    @property
    def contact_torque(self) -> Floats:
        """About its position, in the same way."""
        return self._read("load")[3:]

    def push(self, force: ArrayLike = (0, 0, 0), torque: ArrayLike = (0, 0, 0)) -> None:
        """Adds a force at its centre of mass, and a torque, to the next step alone."""
        self._simulation._run.push(self.id, vector("force", force), vector("torque", torque))


class Joint:
    """A joint or a spring, as it is whenever it is asked."""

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
        """On the second body, averaged over the last step."""
        return np.array(self._read()[3:6])

    @property
    def reaction_torque(self) -> Floats:
        """About the anchor, in the same way."""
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
