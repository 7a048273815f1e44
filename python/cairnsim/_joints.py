"""Handles to the joints of a simulation: one at a time, or several as arrays."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._arrays import Floats, floats, per_joint

if TYPE_CHECKING:
    from ._simulation import Simulation


class JointArrays:
    """The state of a simulation's joints, as read-only arrays in the order of `joint_names`."""

    __slots__ = ("_run",)
    _run: _native.Run

    @property
    def joint_names(self) -> tuple[str, ...]:
        """All joints that have a name and a coordinate that can move."""
        return tuple(_native.controllable_joints(self._run))

    @property
    def joint_positions(self) -> Floats:
        """Coordinates, in radians or m. Setting them moves the links by forward kinematics."""
        return _native.read_joints(self._run, "positions", None)

    @joint_positions.setter
    def joint_positions(self, values: ArrayLike) -> None:
        _native.set_joints(self._run, per_joint("positions", values), None, None)

    @property
    def joint_speeds(self) -> Floats:
        """The rates of the coordinates. They can be set likewise."""
        return _native.read_joints(self._run, "speeds", None)

    @joint_speeds.setter
    def joint_speeds(self, values: ArrayLike) -> None:
        _native.set_joints(self._run, None, per_joint("speeds", values), None)

    @property
    def joint_forces(self) -> Floats:
        """The forces or torques of the motors, averaged over the last step."""
        return _native.read_joints(self._run, "forces", None)

    @property
    def joint_targets(self) -> Floats:
        """The position, speed or force that each motor holds. A joint with no motor has NaN."""
        return _native.read_joints(self._run, "targets", None)

    @joint_targets.setter
    def joint_targets(self, values: ArrayLike) -> None:
        _native.set_targets(self._run, per_joint("targets", values), None)


class Joint:
    """A handle to the state of a joint or a spring. It raises `LookupError` once that is gone."""

    __slots__ = ("_mark", "_number", "_simulation", "name")

    def __init__(self, simulation: "Simulation", index: int, name: str | None) -> None:
        self._simulation, self._number, self.name = simulation, index, name
        self._mark = simulation._marks.joints.mark(index)

    @property
    def _index(self) -> int:
        self._simulation._marks.joints.check(self._number, self._mark, "joint")
        return self._number

    def _read(self, quantity: str) -> float:
        return float(_native.read_joints(self._simulation._run, quantity, [self._index])[0])

    @property
    def exists(self) -> bool:
        """Whether it has not been removed. A joint that has broken still exists."""
        is_valid = self._simulation._marks.joints.mark(self._number) is self._mark
        return is_valid and _native.has_joint(self._simulation._run, self._number)

    @property
    def coordinate(self) -> float:
        """An angle in radians, or a length. Setting it moves the bodies beyond the joint."""
        return self._read("positions")

    @coordinate.setter
    def coordinate(self, value: float) -> None:
        values = floats("coordinate", value).reshape(1)
        _native.set_joints(self._simulation._run, values, None, [self._index])

    @property
    def speed(self) -> float:
        """The rate of the coordinate. It can be set likewise."""
        return self._read("speeds")

    @speed.setter
    def speed(self, value: float) -> None:
        values = floats("speed", value).reshape(1)
        _native.set_joints(self._simulation._run, None, values, [self._index])

    @property
    def motor_force(self) -> float:
        """The motor's force or torque, averaged over the last step."""
        return self._read("forces")

    @property
    def reaction_force(self) -> Floats:
        """The joint's force on its second body, in N, averaged over the last step."""
        return np.array(_native.joint_load(self._simulation._run, self._index)[0])

    @property
    def reaction_torque(self) -> Floats:
        """The joint's torque on its second body about the anchor, in N m, averaged likewise."""
        return np.array(_native.joint_load(self._simulation._run, self._index)[1])

    @property
    def is_broken(self) -> bool:
        """Whether its reaction has passed its `break_force` or `break_torque`."""
        return _native.joint_load(self._simulation._run, self._index)[2]

    def set_target(self, target: float) -> None:
        """Gives its motor a position, a speed or a force to hold: whichever the scene gave it."""
        values = floats("target", target).reshape(1)
        _native.set_targets(self._simulation._run, values, [self._index])

    def __repr__(self) -> str:
        return f"Joint({self.name!r})"


class Joints:
    """A handle to some joints, whose arrays are as a simulation's `joint_positions` and so on."""

    __slots__ = ("_last", "_mark", "_numbers", "_simulation", "names")

    def __init__(self, simulation: "Simulation", names: tuple[str, ...]) -> None:
        self._simulation, self.names = simulation, names
        self._numbers = [_native.joint_named(simulation._run, name) for name in names]
        self._last = max(self._numbers, default=0)
        self._mark = simulation._marks.joints.mark(self._last)

    @property
    def _indices(self) -> list[int]:
        self._simulation._marks.joints.check(self._last, self._mark, "joint")
        return self._numbers

    @property
    def positions(self) -> Floats:
        """(n,): coordinates, in radians or m."""
        return _native.read_joints(self._simulation._run, "positions", self._indices)

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        array = per_joint("positions", values)
        _native.set_joints(self._simulation._run, array, None, self._indices)

    @property
    def speeds(self) -> Floats:
        """(n,): the rates of the coordinates."""
        return _native.read_joints(self._simulation._run, "speeds", self._indices)

    @speeds.setter
    def speeds(self, values: ArrayLike) -> None:
        _native.set_joints(self._simulation._run, None, per_joint("speeds", values), self._indices)

    @property
    def forces(self) -> Floats:
        """(n,): the forces or torques of the motors, averaged over the last step."""
        return _native.read_joints(self._simulation._run, "forces", self._indices)

    @property
    def targets(self) -> Floats:
        """(n,): the targets of the motors. A joint with no motor has NaN."""
        return _native.read_joints(self._simulation._run, "targets", self._indices)

    @targets.setter
    def targets(self, values: ArrayLike) -> None:
        _native.set_targets(self._simulation._run, per_joint("targets", values), self._indices)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"Joints({list(self.names)})"
