"""Projected SOR lowers the objective of the convex problem at every sweep."""

import numpy as np
import piles
import trials
from chapter import Chapter, Claim, scientific, threshold
from section import paragraph, plot, table

ROWS, FRICTION, OMEGAS, ROUNDING = 10, 0.2, (0.5, 1, 1.5, 1.9), 1e-13


def chapter() -> Chapter:
    problem = piles.first_problem(ROWS, FRICTION)
    answers = [
        trials.solve(problem, history=True, friction="relaxed", method="psor", omega=omega)
        for omega in OMEGAS
    ]
    objectives = [answer.history("objective") for answer in answers]
    least = min(values.min() for values in objectives)
    rises = [max(0.0, float(np.diff(values).max() / -least)) for values in objectives]
    figure, axes = plot("Sweep", "Objective above its least, relative")
    for omega, values in zip(OMEGAS, objectives, strict=True):
        axes.semilogy(1 - values / least, label=f"ω = {omega}")
    axes.set(xlim=(0, None), ylim=(ROUNDING, 2))
    axes.legend()
    rows = [
        [f"{omega:g}", f"{it.outcome['iterations']:,}"]
        + [scientific(it.outcome["error"]), scientific(rise)]
        for omega, it, rise in zip(OMEGAS, answers, rises, strict=True)
    ]
    claim = Claim(
        "Objective, sweep by sweep",
        "Never rises",
        f"Rises by at most {scientific(max(rises))} of itself",
        max(rises) < ROUNDING and all(answer.outcome["solved"] for answer in answers),
    )
    text = paragraph(f"""
        The first step of the pile of {len(piles.discs(ROWS))} discs at friction {FRICTION}, by
        `--friction relaxed --method psor`. That problem minimises `½ rᵀ W r + qᵀ r` over the
        friction cones, and Tasora and Anitescu's assumptions make each sweep a descent. A relative
        rise below {threshold(ROUNDING)} is rounding.""")
    headings = ["`--omega`", "Sweeps", "Final error", "Greatest rise"]
    return Chapter("Projected SOR", [claim], [text, table(headings, rows)], figure)
