"""A spinning ellipse dropped on a floor, with and without stabilisation."""

import numpy as np
import trials
from chapter import Chapter, Claim, is_order, order, scientific
from judge import Array
from matplotlib.figure import Figure
from section import paragraph, table
from simulation import Scene

LONG, SHORT, FRICTION, DURATION = 4, 2, 0.3, 20
STEPS = [0.1 / 2**k for k in range(6)]
PLOTTED = STEPS[1]
STABILISED: Scene = {"stabilization": 1}
# Overlap this deep is never reached, so nothing corrects it.
UNSTABILISED: Scene = {"max_overlap": 1, "max_subdivisions": 0}


def depths(step: float, solver: Scene) -> Array:
    """How far the ellipse is in the floor after each step, found from its pose."""
    body = {
        "name": "ellipse",
        "shape": {"type": "ellipsoid", "radii": [LONG, SHORT, SHORT]},
        "mass": 1,
        "inertia": [SHORT**2 / 2, *[(LONG**2 + SHORT**2) / 4] * 2],
        "position": [0, 0, 8],
        "angular_velocity": [0, 3, 0],
    }
    scene = trials.on_floor([body], FRICTION, step, DURATION, solver | {"method": "lemke"})
    z, qw, qy = trials.simulate("ellipse", scene).columns("tracks/ellipse", "z qw qy").T
    angle = 2 * np.arctan2(qy, qw)
    return np.asarray(np.maximum(np.hypot(LONG * np.sin(angle), SHORT * np.cos(angle)) - z, 0))


def plot() -> Figure:
    figure = Figure(figsize=(6.4, 2.6), layout="constrained")
    panels = {"Unstabilised": UNSTABILISED, "Stabilised": STABILISED}
    for k, (title, solver) in enumerate(panels.items()):
        axes = figure.add_subplot(1, 2, k + 1, title=title, xlabel="Time, s", ylabel="Depth, m")
        values = depths(PLOTTED, solver)
        axes.plot(np.linspace(0, DURATION, len(values)), values, linewidth=1)
        axes.grid(alpha=0.25)
    return figure


def chapter() -> Chapter:
    loose, held = ([depths(step, it) for step in STEPS] for it in (UNSTABILISED, STABILISED))
    columns = [
        [float(values.max()) for values in loose],
        [float(values.max()) for values in held],
        [float(values[len(values) // 2 :].max()) for values in held],
    ]
    orders = [order(STEPS, column) for column in columns]
    drifting, steady = (runs[STEPS.index(PLOTTED)] for runs in (loose, held))
    growth = [it[len(it) // 2 :].max() / it[: len(it) // 2].max() for it in (drifting, steady)]
    claims = [
        Claim(
            "Depth, unstabilised",
            "Keeps growing; plot ends at 0.35 m",
            f"Reaches {drifting.max():.2f} m, {growth[0]:.1f} times that at half time",
            bool(growth[0] > 1.1),
        ),
        Claim(
            "Depth, stabilised",
            "Stays small; plot ends at 0.06 m",
            f"At most {steady.max():.3f} m",
            bool(growth[1] <= 1),
        ),
        Claim("Order of depth, unstabilised", "1", f"{orders[0]:.2f}", is_order(orders[0], 1)),
        Claim(
            "Order of depth, stabilised",
            "At least 2",
            f"{orders[1]:.2f}; {orders[2]:.2f} after landing",
            all(found > 2 or is_order(found, 2) for found in orders[1:]),
        ),
    ]
    rows = [
        [f"{1e3 * step:g}", *map(scientific, values)]
        for step, *values in zip(STEPS, *columns, strict=True)
    ]
    rows.append(["Order", *(f"{found:.2f}" for found in orders)])
    headings = ["Step, ms", "Unstabilised", "Stabilised", f"Stabilised, last {DURATION // 2} s"]
    text = paragraph(f"""
        An ellipse with axes {2 * LONG} and {2 * SHORT} m falls from 8 m, spinning at 3 rad/s, and
        rocks for {DURATION} s. The slides give no friction and no step, so only trends are
        compared. We take a friction of {FRICTION}, and {1e3 * PLOTTED:g} ms for the plot. The
        stabilised scheme is `stabilization = 1`; the other has `max_overlap = 1` and
        `max_subdivisions = 0`. The table has the greatest depth of penetration into the floor, in
        metres.""")
    return Chapter("Dropped ellipse", claims, [text, table(headings, rows)], plot())
