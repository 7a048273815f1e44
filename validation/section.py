"""What each case hands to the page."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent, fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from PIL import Image
from simulation import Run

# Every case runs at its step, and then at a quarter of it. Plots tell the two apart in these ways.
SHARES = (1, 0.25)
LABELS = ("at the step", "at a quarter of it")
LINES = ("-", "--")
MARKERS = ("o", "x")


@dataclass(frozen=True)
class Finding:
    quantity: str
    source: str
    expected: str
    # At the step, and at a quarter of it.
    ours: Sequence[float]
    style: str
    # None where there is no right value.
    bounds: tuple[float, float] | None = None

    def cells(self) -> list[str]:
        values = [self.style.format(value) for value in self.ours]
        return [self.quantity, self.source, self.expected, *values, self.verdict()]

    def verdict(self) -> str:
        if self.bounds is None:
            return ""
        low, high = self.bounds
        whole, quarter = (low <= value <= high for value in self.ours)
        if whole == quarter:
            return "yes" if whole else "**no**"
        return "**not at a quarter**" if whole else "**only at a quarter**"


@dataclass(frozen=True)
class Section:
    title: str
    findings: list[Finding]
    # Paragraphs and tables of Markdown.
    blocks: list[str]
    figure: Figure
    runs: list[Run]


def paragraph(text: str) -> str:
    return fill(" ".join(dedent(text).split()), 105, break_on_hyphens=False)


def table(headings: list[str], rows: list[list[str]]) -> str:
    heading, *lines = (f"| {' | '.join(cells)} |" for cells in [headings, *rows])
    return "\n".join([heading, f"|{'---|' * len(headings)}", *lines])


def plot(x_label: str, y_label: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.add_subplot(xlabel=x_label, ylabel=y_label)
    axes.grid(alpha=0.25)
    return figure, axes


def save_plot(figure: Figure, path: Path) -> None:
    """With a palette, which makes it a third of the size."""
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png", dpi=110)
    image = Image.open(drawn).convert("RGB").quantize(128, Image.Quantize.FASTOCTREE)
    image.save(path, optimize=True)
