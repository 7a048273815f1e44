"""A sliding particle under the polyhedral law and under its convex relaxation."""

import numpy as np
import trials
from chapter import Chapter, Claim, is_order, order, scientific
from judge import Array
from section import paragraph, table
from simulation import Scene

DURATION, SPEED = 2, 3
STEPS = [0.1 / 2**k for k in range(8)]
# The slides' tables, by friction.
THEIRS = {
    0.3: [5.6315e-2, 1.7416e-2, 6.7390e-3, 2.1011e-3, 7.6112e-4, 2.6647e-4, 9.2498e-5, 3.2649e-5],
    0.75: [1.5736, 7.2177e-1, 1.4580e-1, 9.2970e-2, 5.5543e-3, 4.3983e-3, 3.7538e-3, 3.7007e-4],
}
# The height at which it starts.
THROWN, LAUNCHED = 1, 0


def heights(law: str, friction: float, step: float, start: float) -> Array:
    """A sphere too heavy to turn stands in for the particle."""
    body = {
        "name": "particle",
        "shape": {"type": "sphere", "radius": 1},
        "mass": 1,
        "inertia": [1e12] * 3,
        "position": [0, 0, 1 + start],
        "velocity": [SPEED, 0, 0],
    }
    solver: Scene = {"friction": law, "stabilization": 1, "tolerance": 1e-10, "precision": "double"}
    scene = trials.on_floor([body], friction, step, DURATION, solver)
    return trials.simulate("particle", scene).columns("tracks/particle", "z") - 1


def differences(friction: float, start: float) -> list[float]:
    """The slides' measure at each step."""
    values = []
    for step in STEPS:
        relaxed, exact = (heights(law, friction, step, start) for law in ("relaxed", "polyhedral"))
        values.append(step * float(np.linalg.norm(relaxed - exact)))
    return values


def chapter() -> Chapter:
    headings, columns = ["Step, ms"], []
    for friction, theirs in THEIRS.items():
        headings += [f"Slides, μ = {friction}", "Thrown", "Launched"]
        columns += [theirs, differences(friction, THROWN), differences(friction, LAUNCHED)]
    orders = [order(STEPS, column) for column in columns]
    rows = [
        [f"{1e3 * step:.4g}", *map(scientific, values)]
        for step, *values in zip(STEPS, *columns, strict=True)
    ]
    rows.append(["Order", *(f"{found:.2f}" for found in orders)])
    low, high = THEIRS
    claims = [
        Claim(
            f"Order of the laws' difference at friction {low}, {name}",
            f"{orders[0]:.2f}",
            f"{found:.2f}",
            is_order(found, orders[0]),
        )
        for name, found in (("thrown", orders[1]), ("launched", orders[2]))
    ]
    claims.append(
        Claim(
            f"The same at friction {high}",
            f"{orders[3]:.2f}, but called not convergent",
            f"{orders[4]:.2f} thrown, {orders[5]:.2f} launched",
            None,
        )
    )
    hops = [heights("relaxed", high, step, LAUNCHED).max() for step in STEPS[-2:]]
    blocks = [
        paragraph(f"""
            A particle slides on a floor under two friction laws. The table gives the step times the
            2-norm, over all steps, of the difference in its height between `friction = "relaxed"`
            and `"polyhedral"`. That quantity has the order 1.5 if the difference in height is
            proportional to the step, and 0.5 if the difference does not shrink. The slides do not
            give the initial state, so two are tried, each moving at {SPEED} m/s along the floor and
            run for {DURATION} s: thrown from {THROWN} m up, and launched on the floor."""),
        table(headings, rows),
        paragraph(f"""
            The relaxed law keeps a sliding body at a gap of step × friction × speed. A body that
            lands settles at that gap. A body that starts on the floor must open that gap in one
            step, and so it hops however short the step is: at friction {high}, by
            {1e3 * hops[0]:.0f} and {1e3 * hops[1]:.0f} mm at the two shortest steps."""),
    ]
    return Chapter("Sliding particle", claims, blocks)
