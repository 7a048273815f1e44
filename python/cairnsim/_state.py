"""A saved state of a simulation."""

from collections.abc import Callable

from . import _native


class State:
    """All that a simulation was at one time, from `Simulation.save`.

    It never changes, so it can be restored any number of times. It can be pickled.
    """

    __slots__ = ("_native",)

    def __init__(self, saved: _native.State) -> None:
        self._native = saved

    @property
    def time(self) -> float:
        """The simulated time at which it was saved, in seconds."""
        return self._native.time

    def __deepcopy__(self, _: object) -> "State":
        return self

    def __reduce__(self) -> tuple[Callable[[bytes], "State"], tuple[bytes]]:
        return _unpickle, (self._native.pack(),)

    def __repr__(self) -> str:
        return f"<cairnsim.State: t = {self.time:g} s>"


def _unpickle(packed: bytes) -> State:
    return State(_native.State(_native.unpack(packed, None)))
