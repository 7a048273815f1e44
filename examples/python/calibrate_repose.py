"""Finds the rolling friction that gives a measured angle of repose.

It pours the `heap` example, and closes in on the angle by false position. Change that scene's
grains and table to match the heap that you have measured.
"""

import argparse
import sys
from collections.abc import Callable

import cairnsim
import numpy as np

# The rolling frictions between which to search.
LEAST, MOST = 0.0, 0.4
MOST_POURS = 8


def heap(quick: bool) -> cairnsim.Scene:
    scene = cairnsim.Scene.example("heap")
    scene.set("output.interval", "none")
    if quick:
        scene.set("simulation.duration", "2.1 s")
        scene.set("body.table.shape.radius", "100 mm")
        scene.set("inlet.feed.region.position", [0, 0, "110 mm"])
        scene.set("inlet.feed.region.radius", "25 mm")
        scene.set("inlet.feed.rate", 600)
        scene.set("inlet.feed.count", 900)
    return scene


def angle_of_repose(scene: cairnsim.Scene, rolling_friction: float) -> float:
    """Pours a heap, and returns the slope of its flank in degrees."""
    scene.set("material.grain.rolling_friction", rolling_friction)
    with cairnsim.Simulation(scene) as simulation:
        simulation.run()
        x, y, z = simulation.positions.T

    # The flank is clear of the rounded top and of the table's edge.
    rings = np.linspace(0.25, 0.85, 8) * np.percentile(np.hypot(x, y), 99.5)
    ring = np.digitize(np.hypot(x, y), rings)
    # A ring is twice as high as its mean grain, which no single grain sways.
    heights = [2 * z[ring == k].mean() for k in range(1, len(rings))]
    slope = np.polyfit((rings[1:] + rings[:-1]) / 2, heights, 1)[0]
    angle = float(np.degrees(np.arctan(-slope)))
    print(f"rolling friction {rolling_friction:.3f}: {angle:.1f} deg", flush=True)
    return angle


def calibrate(pour: Callable[[float], float], wanted: float, margin: float) -> tuple[float, float]:
    """A rolling friction whose angle is within the margin of that wanted, and that angle."""
    low, high = (LEAST, pour(LEAST)), (MOST, pour(MOST))
    if not low[1] < wanted < high[1]:
        sys.exit(f"These grains give {low[1]:.1f} to {high[1]:.1f} deg. Change their `friction`.")
    for _ in range(MOST_POURS - 2):
        share = (wanted - low[1]) / (high[1] - low[1])
        friction = low[0] + share * (high[0] - low[0])
        angle = pour(friction)
        if abs(angle - wanted) <= margin:
            return friction, angle
        low, high = ((friction, angle), high) if angle < wanted else (low, (friction, angle))
    sys.exit(f"No heap came within {margin} deg. Heaps differ by chance, so pour a larger one.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--angle", type=float, default=32, help="as measured, in degrees")
    parser.add_argument("--quick", action="store_true", help="a small heap, and a rough answer")
    options = parser.parse_args()

    scene, margin = heap(options.quick), 3 if options.quick else 1
    friction, angle = calibrate(lambda tried: angle_of_repose(scene, tried), options.angle, margin)
    print(f"Use rolling_friction = {friction:.3f}, which gave {angle:.1f} deg.")


if __name__ == "__main__":
    main()
