"""What each experiment hands to the page."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure

# A fitted order agrees with the expected one if it is this near.
ORDER_MARGIN = 0.15


@dataclass(frozen=True)
class Claim:
    quantity: str
    theirs: str
    ours: str
    # None where the source leaves out too much of the scene, or the result depends on the machine.
    agrees: bool | None

    def cells(self) -> list[str]:
        verdict = {True: "yes", False: "**no**", None: ""}[self.agrees]
        return [self.quantity, self.theirs, self.ours, verdict]


@dataclass(frozen=True)
class Chapter:
    title: str
    claims: list[Claim]
    # Paragraphs and tables of Markdown.
    blocks: list[str]
    figure: Figure | None = None


def order(steps: Sequence[float], values: Sequence[float]) -> float:
    """The power of the step that fits the values best."""
    return float(np.polyfit(np.log(steps), np.log(values), 1)[0])


def is_order(found: float, expected: float) -> bool:
    return abs(found - expected) <= ORDER_MARGIN


def scientific(value: float) -> str:
    """As 1.2e-8, with no padding in the exponent and no e0."""
    digits, exponent = f"{value:.1e}".split("e")
    return f"{digits}e{int(exponent)}".removesuffix("e0") if value else "0"


def threshold(value: float) -> str:
    """As 1e-8."""
    return scientific(value).replace(".0e", "e")
