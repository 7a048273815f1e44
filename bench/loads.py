"""Heavy bodies on light grains, and a deep bed, at default settings and the automatic step."""

import math
import tempfile
from functools import partial
from pathlib import Path

from contest import Benchmark, Comparison, Entrant, Plan, Result, output_of, script, take_turns
from scenes import PITCH
from simulation import Scene, plane, simulate

DENSITY, FRICTION = 2500, 0.5
SLAB_WEIGHT_RATIO, DENSITY_RATIO = 100, 1000
SIDE = 10 * PITCH
MATERIALS = {
    "glass": {"density": DENSITY, "friction": FRICTION},
    "dense": {"density": DENSITY * DENSITY_RATIO, "friction": FRICTION},
}


def lattice(file: Path, wide: int, high: int, dense: int = 0) -> tuple[list[Scene], float]:
    """Writes a loose pile whose last grains are `dense`. Returns it, and its mass as glass."""
    header, *rows = output_of([*script("scenes"), "pile", str(wide), str(high)]).split()
    kinds = ["glass"] * (len(rows) - dense) + ["dense"] * dense
    lines = [f"{row},{kind}" for row, kind in zip(rows, kinds, strict=True)]
    file.write_text("\n".join([f"{header},material", *lines]))
    volume = sum(4 / 3 * math.pi * float(row.split(",")[3]) ** 3 for row in rows)
    return [{"material": "glass", "file": str(file)}], DENSITY * volume


def bin_with(particles: list[Scene], *bodies: Scene) -> Scene:
    sides = [plane("glass", [0, 0, 1]), plane("glass", [1, 0, 0]), plane("glass", [0, 1, 0])]
    sides += [plane("glass", [-x, x - 1, 0], (SIDE, SIDE, 0)) for x in (1, 0)]
    return {
        "simulation": {"duration": 1.5},
        "material": MATERIALS,
        "body": [*sides, *bodies],
        "particles": particles,
    }


def under_a_slab(file: Path, layers: int) -> Scene:
    particles, mass = lattice(file, 10, layers)
    slab = {
        "material": "glass",
        "shape": {"type": "box", "size": [0.22, 0.22, 0.05]},
        "position": [SIDE / 2, SIDE / 2, layers * PITCH + 0.027],
        "mass": SLAB_WEIGHT_RATIO * mass,
    }
    return bin_with(particles, slab)


def under_a_dense_layer(file: Path, layers: int) -> Scene:
    return bin_with(lattice(file, 10, layers, dense=100)[0])


def deep_bed(file: Path, layers: int) -> Scene:
    period = [0, 4 * PITCH]
    return {
        "simulation": {"duration": 1.8, "periodic": {"x": period, "y": period}},
        "material": MATERIALS,
        "body": [plane("glass", [0, 0, 1])],
        "particles": lattice(file, 4, layers)[0],
    }


def measure(scene: Scene, _entrant: Entrant) -> Result:
    with simulate(scene, threads=2) as run:
        return run.summary | {"seconds": run.process_s}


def loads(plan: Plan) -> list[Comparison]:
    layers, deep = plan.size((25, 300), (2, 4))
    titles = {
        f"A slab of {SLAB_WEIGHT_RATIO} times the bed's weight lands on it": (under_a_slab, layers),
        f"The top layer is {DENSITY_RATIO:,} times as dense": (under_a_dense_layer, layers),
        f"A periodic bed, from a lattice {deep} layers high": (deep_bed, deep),
    }
    comparisons = []
    for title, (make, high) in titles.items():
        with tempfile.TemporaryDirectory() as folder:
            run = partial(measure, make(Path(folder, "pile.csv"), high))
            setup = {"title": title, "threads": 2}
            comparisons.append(take_turns(setup, [Entrant("cairnsim")], run, plan, 1))
    return comparisons


BENCHMARKS: dict[str, Benchmark] = {"loads": loads}
