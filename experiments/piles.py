"""Triangular piles of discs, on the last of which PATH gave up."""

import math
from pathlib import Path
from typing import NamedTuple

import trials
from chapter import Chapter, Claim, scientific, threshold
from section import paragraph, table
from simulation import Run, Scene

STEP, STEPS, TOLERANCE, TIME_LIMIT = 0.05, 10, 1e-8, 5
METHODS = ("auto", "newton", "lemke")


class Pile(NamedTuple):
    rows: int
    friction: float
    # The slides' first contacts, and PATH's mean seconds.
    contacts: int
    path_s: float | None


PILES = [
    Pile(4, 0.2, 21, 0.04),
    Pile(4, 0.8, 21, 0.03),
    Pile(6, 0.2, 52, 0.28),
    Pile(6, 0.8, 52, 0.20),
    Pile(8, 0.2, 93, 0.81),
    Pile(8, 0.8, 93, 0.82),
    Pile(10, 0.2, 146, 2.10),
    Pile(10, 0.8, 146, 2.07),
    Pile(20, 0.0, 574, 0.80),
    Pile(20, 0.2, 574, 174.29),
    Pile(20, 0.8, 574, None),
]


def discs(rows: int) -> list[Scene]:
    """Of radius 1 and mass 1. In the plane, a sphere with a disc's inertia is a disc."""
    disc = {"shape": {"type": "sphere", "radius": 1}, "mass": 1, "inertia": [0.5] * 3}
    return [
        disc | {"position": [2 * k + row - rows + 1, 0, 1 + row * math.sqrt(3)]}
        for row in range(rows)
        for k in range(rows - row)
    ]


def simulate(rows: int, friction: float, steps: int, method: str, exports: int = 0) -> Run:
    solver = {"method": method, "stabilization": 1, "tolerance": TOLERANCE}
    scene = trials.on_floor(discs(rows), friction, STEP, steps * STEP, solver)
    return trials.simulate("pile", scene, exports)


def first_problem(rows: int, friction: float) -> Path:
    return trials.exported(simulate(rows, friction, 1, "newton", exports=1))


def attempt(run: Run, method: str) -> tuple[bool, str]:
    """Whether it solves every step, and its mean time or else its first miss."""
    seconds = 0.0
    for step in range(1, STEPS + 1):
        problem = trials.exported(run, step)
        answer = trials.solve(problem, method=method, tolerance=TOLERANCE, time_limit=TIME_LIMIT)
        if not answer.outcome["solved"]:
            return False, f"**{scientific(answer.outcome['error'])}** at step {step}"
        seconds += answer.run.cost.cpu_s
    return True, f"{seconds / STEPS:.3f}"


def chapter() -> Chapter:
    rows, solved = [], dict.fromkeys(METHODS, 0)
    for number, pile in enumerate(PILES, 1):
        run = simulate(pile.rows, pile.friction, STEPS, "newton", exports=STEPS)
        touching = pile.rows + 3 * math.comb(pile.rows, 2)
        row = [str(number), str(run.report["bodies"]), f"{pile.friction:g}"]
        row += [f"{pile.contacts} / {touching}", f"{pile.path_s:.2f}" if pile.path_s else "gave up"]
        for method in METHODS:
            is_solved, cell = attempt(run, method)
            solved[method] += is_solved
            row.append(cell)
        rows.append(row)
    theirs = sum(pile.path_s is not None for pile in PILES)
    claims = [
        Claim(
            f"Piles solved by `{method}`, in {TIME_LIMIT} s a step",
            f"{theirs} of {len(PILES)} by PATH",
            f"{count} of {len(PILES)}",
            None,
        )
        for method, count in solved.items()
    ]
    headings = ["Pile", "Discs", "Friction", "Contacts, theirs / ours", "PATH"]
    blocks = [
        paragraph(f"""
            Touching discs stand in a triangle on a floor. Each of the first {STEPS} steps of
            {1e3 * STEP:g} ms is exported, and solved from zero by `cairnsim solve` to an error of
            {threshold(TOLERANCE)}. The table has the mean CPU seconds for a step, including the
            program's start-up. A bold entry is the error that was left when a method gave up or
            reached {TIME_LIMIT} s."""),
        table(headings + [f"`{method}`" for method in METHODS], rows),
        paragraph("""
            PATH's times are from the slides, and cannot be compared with ours. Whether a method
            meets a time limit also depends on the machine, so the summary gives no verdict on these
            piles. The slides count slightly different contacts, so their piles are not exactly
            ours. At friction 0.8 the discs can wedge, and a step that also corrects overlap through
            the velocities need not have a solution."""),
    ]
    return Chapter("Disc piles", claims, blocks)
