"""Drained triaxial tests of a dense and a loose sample in a periodic cell."""

import math

import numpy as np
import shear
import store
from judge import Array
from matplotlib.figure import Figure
from section import LABELS, LINES, SHARES, Finding, Section, paragraph, table
from simulation import Run, Scene, box

DENSITY, FRICTION, DIAMETER, STRESS, INERTIAL_NUMBER = 2500, 0.5, 0.01, 1000, 0.003
LENGTHS, CONSOLIDATION, STEP = [0.1, 0.1, 0.18], 1.0, 0.0005
# The friction with which each sample is consolidated.
SAMPLES = {"dense": 0.0, "loose": FRICTION}
# The axial strains between which the critical state is measured. The test ends at the second.
CRITICAL = (0.4, 0.7)
RATE = INERTIAL_NUMBER * math.sqrt(STRESS / DENSITY) / DIAMETER
# The axial strain over which each point of a curve is a mean.
WINDOW = 0.01


def scene(times: Scene, lengths: list[float], friction: float, particles: Scene) -> Scene:
    periodic = {axis: [-own / 2, own / 2] for axis, own in zip("xyz", lengths, strict=True)}
    return {
        "simulation": times | {"periodic": periodic},
        "material": {"grain": {"density": DENSITY, "friction": friction}},
        "particles": [{"material": "grain"} | particles],
    }


def consolidate(friction: float) -> Run:
    region = box([-own / 2 for own in LENGTHS], [own / 2 for own in LENGTHS])
    fill = {"radius": shear.RADII, "solid_fraction": 0.45, "region": region}
    tables = scene({"duration": CONSOLIDATION, "step": STEP}, LENGTHS, friction, fill)
    cell = {"stress": dict.fromkeys(["xx", "yy", "zz"], STRESS)}
    return store.run("triaxial", tables | {"cell": cell})


def compress(sample: Run, step: float) -> Run:
    lengths = sample.columns("tracks/cell", "lx ly lz")[-1].tolist()
    times = {"duration": CRITICAL[1] / RATE, "step": step}
    tables = scene(times, lengths, FRICTION, {"file": "start.csv"})
    cell = {"stress": {"xx": STRESS, "yy": STRESS}, "rate": {"zz": -RATE}}
    files = {"start.csv": shear.as_table(sample.columns("final", "x y z radius"))}
    return store.run("triaxial", tables | {"cell": cell}, files)


def curve(run: Run) -> Array:
    """Rows of the axial strain, the stress ratio q / p and the void ratio."""
    track = run.columns("tracks/cell", "strain_zz szz pressure void_ratio")
    windows = np.array_split(track, round(CRITICAL[1] / WINDOW))
    strain, axial, pressure, voids = np.transpose([window.mean(axis=0) for window in windows])
    return np.column_stack([-strain, 1.5 * (axial - pressure) / pressure, voids])


def critical(points: Array) -> Array:
    """The mean stress ratio and void ratio of the critical state."""
    return np.asarray(points[points[:, 0] > CRITICAL[0], 1:].mean(axis=0))


def section() -> Section:
    samples = {name: consolidate(friction) for name, friction in SAMPLES.items()}
    runs = {
        name: [compress(own, share * STEP) for share in SHARES] for name, own in samples.items()
    }
    curves = {name: [curve(run) for run in own] for name, own in runs.items()}

    figure, rows = Figure(figsize=(6.4, 3.4), layout="constrained"), []
    panels = figure.subplots(1, 2)
    for axes, label in zip(panels, ["Stress ratio q / p", "Void ratio"], strict=True):
        axes.set(xlabel="Axial strain", ylabel=label)
        axes.grid(alpha=0.25)
    for colour, (name, own) in enumerate(curves.items()):
        first = samples[name].columns("tracks/cell", "void_ratio")[-1]
        for points, share, label, line in zip(own, SHARES, LABELS, LINES, strict=True):
            for axes, values in zip(panels, points.T[1:], strict=True):
                axes.plot(points[:, 0], values, f"C{colour}{line}", label=f"{name}, {label}")
            figures = [first, points[:, 1].max(), *critical(points)]
            rows.append([name, f"{1e3 * share * STEP:g}", *(f"{value:.3f}" for value in figures)])
    panels[1].legend(fontsize="small")

    pairs = zip(curves["dense"], curves["loose"], strict=True)
    ratios = np.transpose([critical(dense) / critical(loose) for dense, loose in pairs])
    findings = [
        Finding(
            f"[Triaxial](#periodic-triaxial-tests): critical {name}, dense over loose",
            "Critical state theory",
            f"1, within {margin:.0%}",
            list(ours),
            "{:.3f}",
            (1 - margin, 1 + margin),
        )
        for name, margin, ours in zip(
            ["stress ratio", "void ratio"], [0.05, 0.02], ratios, strict=True
        )
    ]
    text = paragraph(f"""
        {samples["dense"].report["bodies"]:,} rigid spheres of diameter 8 to 12 mm are consolidated
        in a [periodic cell](cells.md) under {STRESS:,} Pa: without friction for the dense sample,
        and with a friction of {FRICTION} for the loose one. Both are then compressed along z with a
        friction of {FRICTION}, at an inertial number of {INERTIAL_NUMBER}, while the cell holds
        that stress along x and y. The axial strain is logarithmic, q is the axial stress less the
        lateral one, and p is the mean stress. Each point of a curve is the mean over a strain of
        {WINDOW}, and the critical state is the mean from a strain of {CRITICAL[0]} to
        {CRITICAL[1]}.""")
    headings = ["Sample", "Step, ms", "First void ratio", "Greatest q / p", "Critical q / p"]
    blocks = [text, table([*headings, "Critical void ratio"], rows)]
    all_runs = [*samples.values(), *(run for own in runs.values() for run in own)]
    return Section("Periodic triaxial tests", findings, blocks, figure, all_runs)
