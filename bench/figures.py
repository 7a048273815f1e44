"""Stored results as the benchmarks' page reads them, and its numbers, paragraphs and tables."""

import statistics
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import fill

from contest import Comparison, Result


def number(value: float | None, digits: int = 3) -> str:
    """With that many significant digits, or nothing for a value that was not measured."""
    if value is None:
        return ""
    if not value:
        return "0"
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    if not exponent or int(exponent) < -4:
        return f"{mantissa}e{int(exponent)}" if exponent else mantissa
    return f"{float(f'{mantissa}e{exponent}'):,.{max(digits - 1 - int(exponent), 0)}f}"


def paragraph(text: str) -> str:
    return fill(" ".join(text.split()), 110, break_on_hyphens=False, break_long_words=False)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    heading, *lines = (f"| {' | '.join(cells)} |" for cells in [headings, *rows])
    return "\n".join([heading, f"|{'---|' * len(headings)}", *lines])


def listed(items: Sequence[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)


@dataclass(frozen=True)
class Runs:
    """All the runs of one entrant on one scene. Indexing gives the median of a key."""

    name: str
    results: list[Result]

    def values(self, key: str) -> list[float]:
        return [result[key] for result in self.results if result.get(key) is not None]

    def __getitem__(self, key: str) -> float:
        return statistics.median(self.values(key))

    def count(self, key: str) -> str:
        return f"{self[key]:,.0f}"

    def median(self, key: str, digits: int = 2, scale: float = 1) -> str:
        return number(scale * self[key], digits) if self.values(key) else ""

    def spread(self, key: str, digits: int = 3, scale: float = 1) -> str:
        """The median, and the range if there were several runs."""
        low, high = (number(scale * end(self.values(key)), digits) for end in (min, max))
        ends = f" ({low}–{high})" if len(self.results) > 1 else ""
        return self.median(key, digits, scale) + ends


class Scene:
    """One comparison: its setup, and its entrants. Ratios are to the first of them."""

    def __init__(self, comparison: Comparison) -> None:
        self.setup = comparison["setup"]
        self.named = {name: Runs(name, results) for name, results in comparison["runs"].items()}
        self.entrants = list(self.named.values())
        self.first = self.entrants[0]

    def ratio(self, runs: Runs, key: str = "seconds") -> str:
        return "1" if runs is self.first else number(runs[key] / self.first[key], 2)

    def timed(self, runs: Runs, key: str = "seconds") -> list[str]:
        """The cells that most tables begin with: name, runs, time and ratio."""
        return [runs.name, str(len(runs.results)), runs.spread(key), self.ratio(runs, key)]
