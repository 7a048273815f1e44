"""The convergence of Anitescu and Hart's Algorithms 1 and 2."""

import numpy as np
import piles
import trials
from chapter import Chapter, Claim, threshold
from judge import Array
from section import LINES, paragraph, plot, table

ROWS, TOLERANCE, ROUNDS = 6, 1e-10, 200
FRICTIONS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)
SMALL, PLOTTED = 0.1, (0.01, 0.05, 0.1, 0.2, 0.8)


def errors(algorithm: int, friction: float) -> Array:
    """After each round."""
    answer = trials.solve(
        piles.first_problem(ROWS, friction),
        history=True,
        method=f"fixed-point-{algorithm}",
        tolerance=TOLERANCE,
        max_iterations=ROUNDS,
    )
    return answer.history("error")[1:]


def worst_ratio(values: Array) -> float:
    return float((values[1:] / values[:-1]).max())


def cells(values: Array) -> list[str]:
    rounds = str(len(values)) if values[-1] <= TOLERANCE else f"over {len(values)}"
    mean = (values[-1] / values[0]) ** (1 / (len(values) - 1))
    return [rounds, f"{mean:.2f} / {worst_ratio(values):.2f}"]


def chapter() -> Chapter:
    figure, axes = plot("Round", "Error")
    claims, headings, rows = [], ["Friction"], [[f"{friction:g}"] for friction in FRICTIONS]
    for algorithm, line in zip((1, 2), LINES, strict=True):
        runs = {friction: errors(algorithm, friction) for friction in FRICTIONS}
        headings += [f"`fixed-point-{algorithm}`: rounds", "Ratio, mean / worst"]
        for row, values in zip(rows, runs.values(), strict=True):
            row += cells(values)
        for k, friction in enumerate(PLOTTED):
            values, label = runs[friction], f"μ = {friction}" if algorithm == 1 else None
            axes.semilogy(1 + np.arange(len(values)), values, line, color=f"C{k}", label=label)
        small = [values for friction, values in runs.items() if friction <= SMALL]
        ratio = max(map(worst_ratio, small))
        claims.append(
            Claim(
                f"Algorithm {algorithm} at friction up to {SMALL}",
                "Converges linearly",
                f"A round leaves at most {ratio:.2f} of the error",
                ratio < 1 and all(values[-1] <= TOLERANCE for values in small),
            )
        )
    axes.set(xlim=(0, 60), ylim=(TOLERANCE, None))
    axes.legend(loc="lower right")
    text = paragraph(f"""
        The first step of the pile of {len(piles.discs(ROWS))} discs, solved to
        {threshold(TOLERANCE)}. The ratio is the error after a round divided by the error before it.
        The slides prove linear convergence below some friction, and promise nothing above it.
        Dashed lines are Algorithm 2.""")
    return Chapter("Fixed points", claims, [text, table(headings, rows)], figure)
