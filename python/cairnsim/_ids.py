"""Tells a handle that its id has been withdrawn.

A restore undoes the additions since its state, and later ones get the same ids again, so that the
run has the same bits. A handle therefore keeps a mark of the time at which its id was given.
"""

from bisect import bisect_right
from typing import NamedTuple


class Marks:
    """The marks of the ids of one kind, as ranges in rising order."""

    def __init__(self) -> None:
        self._firsts, self._marks = [0], [object()]

    def mark(self, number: int) -> object:
        """It is the same object until this id, or a lower one, is withdrawn."""
        return self._marks[bisect_right(self._firsts, number) - 1]

    def withdraw_from(self, first: int) -> None:
        kept = bisect_right(self._firsts, first - 1)
        self._firsts[kept:], self._marks[kept:] = [first], [object()]

    def check(self, number: int, mark: object, kind: str) -> None:
        if self.mark(number) is not mark:
            raise LookupError(f"{kind} {number} was added after a state that has been restored")


class AllMarks(NamedTuple):
    bodies: Marks
    joints: Marks
