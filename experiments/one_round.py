"""Anitescu and Hart's Algorithm 3, which is one round of Algorithm 2, on 136 discs."""

from pathlib import Path
from typing import NamedTuple

import h5py
import numpy as np
import piles
import trials
from chapter import Chapter, Claim, scientific
from judge import Array
from matplotlib.figure import Figure
from matplotlib.patches import Circle
from scipy import sparse
from section import paragraph, table
from simulation import Run

ROWS, FRICTION, STEPS = 16, 0.2, 60
FRICTIONS = (0.001, 0.01, 0.05, 0.1, 0.2, 0.8)
# Speeds below this, in m/s, are the solvers' noise.
NOISE = 1e-6


class Comparison(NamedTuple):
    distance: float
    # The norm of friction times slip, which bounds the distance.
    sliding: float
    # The fastest that a contact closes beyond its gap, after Algorithm 3.
    approach: float
    # The fastest that a contact slips, after it.
    slip: float
    # How far its impulses are from meeting Coulomb's law.
    error: float


def matrix(group: h5py.Group) -> Array:
    """From any of FCLIB's three layouts."""
    m, n, count = (int(group[key][0]) for key in ("m", "n", "nz"))
    p, i, x = (group[key][()] for key in "pix")
    if count >= 0:
        return np.asarray(sparse.coo_array((x, (i, p)), (m, n)).toarray())
    layout = sparse.csc_array if count == -1 else sparse.csr_array
    return np.asarray(layout((x, i, p), (m, n)).toarray())


def velocities(problem: Path, impulses: Array) -> tuple[Array, Array]:
    """The bodies' changes of velocity, and each contact's normal and tangential velocity."""
    with h5py.File(problem) as file:
        group = file["fclib_global"]
        masses, rows = matrix(group["M"]).diagonal(), matrix(group["H"])
        bodies = (rows @ impulses + group["vectors/f"][()]) / masses
        return bodies, (bodies @ rows + group["vectors/w"][()]).reshape(-1, 2)


def compare(friction: float) -> Comparison:
    problem = piles.first_problem(ROWS, friction)
    exact = trials.solve(problem, method="newton", tolerance=1e-10)
    if not exact.outcome["solved"]:
        raise SystemExit(f"newton did not solve {problem}, so Algorithm 3 has no reference")
    v, u = velocities(problem, exact.impulses)
    answer = trials.solve(problem, method="fixed-point-3")
    v3, u3 = velocities(problem, answer.impulses)
    return Comparison(
        distance=float(np.linalg.norm(v - v3)),
        sliding=float(np.linalg.norm(friction * u[:, 1])),
        approach=max(0.0, -float(u3[:, 0].min())),
        slip=float(np.abs(u3[:, 1]).max()),
        error=answer.outcome["error"],
    )


def picture(run: Run) -> Figure:
    figure = Figure(figsize=(6.4, 2.8), layout="constrained")
    axes = figure.add_subplot(aspect="equal")
    for x, _, z in (disc["position"] for disc in piles.discs(ROWS)):
        axes.add_patch(Circle((x, z), 1, fill=False, color="0.8", linewidth=0.6))
    for x, z in run.columns("final", "x z"):
        axes.add_patch(Circle((x, z), 1, facecolor="C0", edgecolor="white", linewidth=0.3))
    axes.axhline(0, color="black", linewidth=0.8)
    axes.autoscale_view()
    axes.set_axis_off()
    return figure


def chapter() -> Chapter:
    found = {friction: compare(friction) for friction in FRICTIONS}
    ratios = {key: it.distance / it.sliding for key, it in found.items() if it.sliding > NOISE}
    rows = [
        [f"{key:g}", scientific(it.distance), scientific(it.sliding)]
        + [f"{ratios[key]:.1f}" if key in ratios else ""]
        + [scientific(it.approach), scientific(it.slip), scientific(it.error)]
        for key, it in found.items()
    ]
    run = piles.simulate(ROWS, FRICTION, STEPS, "fixed-point-3")
    gain = np.diff(run.columns("steps", "kinetic_energy potential_energy").sum(axis=1)).max()
    approach = max(it.approach for it in found.values())
    least, most = min(ratios.values()), max(ratios.values())
    claims = [
        Claim(
            "Distance from the solution",
            "At most `L ‖μ λ‖`",
            f"`L` from {least:.1f} to {most:.1f}",
            most < 10 * least,
        ),
        Claim(
            "Contacts that close beyond their gap",
            "None",
            f"At most {scientific(approach)} m/s",
            approach < NOISE,
        ),
        Claim("Energy", "Is dissipated", "Never rises" if gain <= 0 else "Rises", bool(gain <= 0)),
    ]
    if stuck := [it.error for it in found.values() if it.slip <= NOISE]:
        ours = f"Error {scientific(max(stuck))}"
        claims.append(Claim("Where nothing slides", "Exact", ours, max(stuck) < piles.TOLERANCE))
    headings = ["Friction", "`‖v − v₃‖`", "`‖μ λ‖`", "`L`", "Closing, m/s", "Slip, m/s", "Error"]
    blocks = [
        paragraph(f"""
            The slides show {run.report["bodies"]} bodies on which PATH failed, and give no figures.
            We take a pile of {ROWS} rows. For its first step, `v` holds the velocities by `newton`,
            `λ` their slips, and `v₃` the velocities by `fixed-point-3`. The slides' bound on the
            error counts as confirmed if `L = ‖v − v₃‖ / ‖μ λ‖` varies by less than a factor of ten.
            The last three columns describe the answer of `fixed-point-3`. They give the greatest
            speed at which a contact closes by more than its gap, the greatest slip speed, and the
            error of the impulses under Coulomb's law. Where that error is only rounding and yet
            `v₃` differs from `v`, the problem has more than one solution."""),
        table(headings, rows),
        paragraph(f"""
            Below is the pile after {STEPS * piles.STEP:g} s by `fixed-point-3` at friction
            {FRICTION}. A step takes {run.cost.cpu_s / STEPS:.3f} CPU seconds, and the worst overlap
            is {run.report["max_overlap"]:.4f} of a radius."""),
    ]
    return Chapter("Algorithm 3", claims, blocks, picture(run))
