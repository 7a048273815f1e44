"""Drains a flat-bottomed silo through outlets of several sizes, and plots Beverloo's law.

The law gives the mass flow as W = C rho sqrt(g) (D - k d)^2.5, for an outlet of diameter D, grains
of diameter d and a bulk density rho. It needs Matplotlib.
"""

import argparse
import math
import tempfile
from pathlib import Path

import cairnsim
import numpy as np
from matplotlib.figure import Figure

GRAIN, DENSITY, GRAVITY = 0.01, 2500, 9.81
# The grains start as a random packing, about as dense as a poured bed.
SOLID_FRACTION = 0.58
# In outlets: the silo's diameter, and the height of its bed.
WIDTH, HEIGHT = 2.5, 2
# The flow is measured from this time on.
STEADY = 0.3


def write_silo(path: Path, outlet: float, height: float) -> None:
    """A floor with a round hole, and a wall around it, as an OBJ file."""
    sides, radius = 48, WIDTH * outlet / 2
    angles = np.arange(sides) * math.tau / sides
    outline = [(outlet / 2, 0), (radius, 0), (radius, height)]
    lines = [f"v {r * math.cos(a)} {r * math.sin(a)} {z}" for r, z in outline for a in angles]
    for first in (1, 1 + sides):
        for side in range(sides):
            a, b = first + side, first + (side + 1) % sides
            lines.append(f"f {a} {b} {b + sides} {a + sides}")
    path.write_text("\n".join(lines))


def cylinder(radius: float, low: float, high: float) -> dict[str, object]:
    centre = [0, 0, (low + high) / 2]
    return {"type": "cylinder", "position": centre, "radius": radius, "length": high - low}


def flow_rate(outlet: float, duration: float, folder: Path) -> float:
    """The steady flow through an outlet of this diameter, in kg/s."""
    radius, top, mesh = WIDTH * outlet / 2, HEIGHT * outlet, folder / "silo.obj"
    write_silo(mesh, outlet, top + 10 * GRAIN)

    scene = cairnsim.Scene(duration, step="2 ms", gravity=[0, 0, -GRAVITY])
    scene["output"]["interval"] = "none"
    scene.add_material("glass", density=DENSITY, friction=0.5)
    scene.add_body(material="glass", fixed=True, shape={"type": "mesh", "file": mesh})
    bed = cylinder(radius, 0, top)
    scene.add_particles(
        material="glass", radius=GRAIN / 2, solid_fraction=SOLID_FRACTION, region=bed
    )
    scene.add_outlet(name="drain", region=cylinder(1, -1, -2 * GRAIN))
    # What drains comes back on top, so a small bed lasts.
    above = cylinder(0.8 * radius, top + 3 * GRAIN, top + 7 * GRAIN)
    scene.add_inlet(recycle="drain", region=above, velocity=[0, 0, -0.3])

    track = cairnsim.Simulation(scene).run().tracks["drain"]
    steady = track[track["time"] > STEADY]
    rate = float(np.polyfit(steady["time"], steady["mass"], 1)[0])
    print(f"outlet {1000 * outlet:.0f} mm: {rate:.3f} kg/s", flush=True)
    return rate


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plot", type=Path, default="beverloo.png", help="the file to write")
    parser.add_argument("--quick", action="store_true", help="two small silos, and a rough answer")
    options = parser.parse_args()

    outlets = GRAIN * np.array([6, 8] if options.quick else [6, 7, 8, 10, 12])
    with tempfile.TemporaryDirectory() as folder:
        duration = 0.65 if options.quick else 1.5
        rates = np.array([flow_rate(outlet, duration, Path(folder)) for outlet in outlets])

    # This power of the law is a straight line in D.
    scale = DENSITY * SOLID_FRACTION * math.sqrt(GRAVITY)
    slope, intercept = np.polyfit(outlets, (rates / scale) ** 0.4, 1)
    c, k = slope**2.5, -intercept / slope / GRAIN
    fit = f"C = {c:.2f}, k = {k:.2f}"

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    span = np.linspace(k * GRAIN, 1.1 * outlets[-1])
    axes.plot(1000 * span, c * scale * (span - span[0]) ** 2.5, label=f"Beverloo's law: {fit}")
    axes.plot(1000 * outlets, rates, "o", label="cairnsim")
    axes.set(xlabel="Diameter of the outlet, mm", ylabel="Flow, kg/s")
    axes.legend()
    figure.savefig(options.plot)
    print(f"Beverloo's law fits with {fit}. The plot is in {options.plot}.")


if __name__ == "__main__":
    main()
