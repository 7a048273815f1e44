"""The load on the floor of a tall bin, against Janssen's law."""

from functools import partial

import numpy as np
import store
from judge import Array
from lathe import lathe
from scipy.optimize import curve_fit
from section import LABELS, LINES, MARKERS, SHARES, Finding, Section, paragraph, plot, table
from simulation import Run, plane

WIDTH, FRICTION, STEP, GRAVITY = 0.1, 0.5, 0.002, 9.81
# Of the beds, in widths of the bin.
HEIGHTS = (0.5, 1, 2, 4, 8)
SEEDS = (1, 2, 3)
# The floor starts down at `SETTLED`, and its load is averaged from `SLIDING` on.
SPEED, SETTLED, SLIDING, DURATION = 0.01, 0.4, 0.9, 1.9


def lower_floor(seed: int, height: float, step: float) -> Run:
    top = height * WIDTH
    region = {"type": "cylinder", "position": [0, 0, top / 2], "radius": WIDTH / 2, "length": top}
    descent = {"translate": [0, 0, f"-{SPEED} * max(t - {SETTLED}, 0)"]}
    fill = {"material": "glass", "radius": [0.0045, 0.0055], "solid_fraction": 0.55}
    scene = {
        "simulation": {"duration": DURATION, "step": step, "seed": seed},
        "material": {"glass": {"density": 2500, "friction": FRICTION}},
        "body": [
            plane("glass", [0, 0, 1]) | {"name": "floor", "motion": descent},
            {"material": "glass", "fixed": True, "shape": {"type": "mesh", "file": "bin.obj"}},
        ],
        "particles": [fill | {"region": region}],
    }
    tube = lathe([(WIDTH / 2, -WIDTH), (WIDTH / 2, top + WIDTH)])
    return store.run("janssen", scene, {"bin.obj": tube})


def weight_and_load(run: Run) -> tuple[float, float]:
    time, force = run.columns("tracks/floor", "time fz").T
    return GRAVITY * run.columns("final", "mass").sum(), -force[time > SLIDING].mean()


def law(weight: Array, limit: float) -> Array:
    return np.asarray(limit * (1 - np.exp(-weight / limit)))


def section() -> Section:
    figure, axes = plot("Weight of the bed, N", "Load on the floor, N")
    runs, series, scatters, limits = [], [], [], []
    for k, share in enumerate(SHARES):
        beds = [
            store.each(partial(lower_floor, height=h, step=share * STEP), SEEDS) for h in HEIGHTS
        ]
        measured = np.array([[weight_and_load(run) for run in bed] for bed in beds])
        weights, loads = measured.mean(axis=1).T
        scatters.append(measured[..., 1].std(axis=1, ddof=1))
        (limit,), _ = curve_fit(law, weights, loads, [loads[-1]])
        smooth = np.linspace(0, weights[-1], 100)
        axes.plot(weights, loads, MARKERS[k], color=f"C{k}", label=LABELS[k])
        axes.plot(smooth, law(smooth, limit), LINES[k], color=f"C{k}", linewidth=1)
        runs += [run for bed in beds for run in bed]
        series.append(loads)
        limits.append(limit)
    axes.axline((0, 0), slope=1, color="grey", linestyle=":", label="the whole weight")
    axes.set(xlim=(0, None), ylim=(0, 1.4 * np.max(series)))
    axes.legend(loc="lower right")

    low, high = HEIGHTS[-2:]
    finding = Finding(
        f"[Bin](#tall-bin): floor load at {high} widths of fill, over that at {low}",
        "Janssen's law",
        "1, within 15% (a liquid: 2)",
        [loads[-1] / loads[-2] for loads in series],
        "{:.2f}",
        (0.85, 1.15),
    )
    depths = [limit * high / weights[-1] for limit in limits]
    text = paragraph(f"""
        Friction on the wall carries most of a tall bed. By Janssen's law the floor's load under a
        weight `G` is `F (1 − exp(−G / F))`, which saturates at `F`. Here spheres of diameter 9 to
        11 mm and friction {FRICTION} settle in a tube {1e3 * WIDTH:g} mm wide. From {SETTLED} s the
        floor goes down at {1e3 * SPEED:g} mm/s, and its load is the mean from {SLIDING} to
        {DURATION} s. The step is {1e3 * STEP:g} ms, which the engine divides once the bed is in
        [slow flow](method.md#slow-flows). With rigid contacts, the way in which the floor
        and the wall share the weight of a bed at rest is indeterminate. Lowering the floor
        mobilises the wall's friction upwards, as Janssen's law assumes. Each load is the mean of
        {len(SEEDS)} seeds, with their standard deviation.""")
    rows = [
        [f"{height:g}", f"{weights[k]:.1f}"]
        + [
            f"{own[k]:.1f} ± {scatter[k]:.1f}"
            for own, scatter in zip(series, scatters, strict=True)
        ]
        for k, height in enumerate(HEIGHTS)
    ]
    loads_table = table(["Fill height, widths", "Weight, N", "Floor load, N", "Quarter step"], rows)
    fit = paragraph(f"""
        The fitted curves have `F` = {limits[0]:.1f} N, and {limits[1]:.1f} N at a quarter
        of the step: the weight of a bed {depths[0]:.2f} and {depths[1]:.2f} widths high.""")
    return Section("Tall bin", [finding], [text, loads_table, fit], figure, runs)
