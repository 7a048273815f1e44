"""The solid fraction of poured equal spheres."""

import store
from section import LABELS, LINES, SHARES, Finding, Section, paragraph, plot
from simulation import Scene, box, plane

DIAMETER, COUNT, STEP, DURATION = 0.01, 4000, 0.002, 1.2
# In diameters: the period, the cloud's height, and the heights between which the bed is measured.
WIDTH, CLOUD, CORE = 12, 60, (5, 18)
# By friction: the usual name of the packing, and its range.
EXPECTED = {0: ("Random close packing", 0.62, 0.65), 0.5: ("Random loose packing", 0.56, 0.61)}


def scene(friction: float, step: float) -> Scene:
    side = WIDTH * DIAMETER
    cloud = box([0, 0, 0], [side, side, CLOUD * DIAMETER])
    layers = {
        "name": "layers",
        "type": "grid",
        "region": box([0, 0, 0], [side, side, 30 * DIAMETER]),
        "cells": [1, 1, 30],
        "active": [DURATION - 0.02, DURATION],
    }
    periodic = {"x": [0, side], "y": [0, side]}
    return {
        "simulation": {"duration": DURATION, "step": step, "periodic": periodic},
        "material": {"glass": {"density": 2500, "friction": friction}},
        "body": [plane("glass", [0, 0, 1])],
        "particles": [
            {"material": "glass", "count": COUNT, "radius": DIAMETER / 2, "region": cloud}
        ],
        "measure": [layers],
    }


def section() -> Section:
    figure, axes = plot("Height, diameters", "Solid fraction")
    findings, runs = [], []
    for (friction, (source, low, high)), colour in zip(EXPECTED.items(), ("C0", "C1"), strict=True):
        axes.fill_between(CORE, low, high, color=colour, alpha=0.15, linewidth=0)
        ours = []
        for share, label, line in zip(SHARES, LABELS, LINES, strict=True):
            runs.append(store.run("packing", scene(friction, share * STEP)))
            z, fraction = runs[-1].columns("profiles/layers.z", "z solid_fraction").T
            ours.append(fraction[slice(*CORE)].mean())
            label = f"friction {friction}, {label}"
            axes.plot(z / DIAMETER, fraction, line, color=colour, label=label)
        quantity = f"[Solid fraction](#poured-spheres), friction {friction}"
        findings.append(Finding(quantity, source, f"{low}–{high}", ours, "{:.3f}", (low, high)))
    axes.set(xlim=(0, 27), ylim=(0.5, 0.7))
    axes.legend(ncols=2, loc="lower left", fontsize="small")
    text = paragraph(f"""
        {COUNT:,} equal spheres of diameter {1e3 * DIAMETER:g} mm fall from a random cloud,
        {CLOUD} diameters high, on to a flat floor. The sides are periodic and {WIDTH} diameters
        apart, there is no restitution, and the step is {1e3 * STEP:g} ms. After {DURATION} s a
        `grid` measure gives the solid fraction of each layer. The result is its mean from {CORE[0]}
        to {CORE[1]} diameters up, clear of the floor and the surface. The plot shades the expected
        ranges over those heights.""")
    return Section("Poured spheres", findings, [text], figure, runs)
