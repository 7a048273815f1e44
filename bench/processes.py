"""Benchmarks at full scale: a million spheres, the pebble bed and the shaker."""

import itertools
import statistics
import tempfile
import timeit
from pathlib import Path

import numpy as np
from contest import Benchmark, Comparison, Entrant, Plan, Result, take_turns
from judge import Array
from simulation import Scene, box, example, plane, simulate

# The period of a bed of 10,000 spheres, which is then about 20 diameters deep.
SIDE = 0.42
STEP = 0.002
SWEEPS = 50
# The first steps build the lists of pairs and the forces, so they are not timed.
WARM_STEPS, TIMED_STEPS = 8, 16
# The least that a sweep reads and writes: a contact's block and its two impulses, and a record.
CONTACT_BYTES, BODY_BYTES = 60 + 24, 32 + 32


def bed(particles: Scene, tiles: int, duration: float) -> Scene:
    period = [0, tiles * SIDE]
    return {
        "simulation": {"duration": duration, "step": STEP, "periodic": {"x": period, "y": period}},
        "material": {"glass": {"density": 2500, "friction": 0.5}},
        "body": [plane("glass", [0, 0, 1])],
        "particles": [particles | {"material": "glass"}],
    }


def settled_tile() -> Array:
    """The centres and radii of 10,000 spheres at rest."""
    region = box([0, 0, 0], [SIDE, SIDE, 1])
    fill = {"count": 10_000, "radius": [0.009, 0.011], "solid_fraction": 0.55, "region": region}
    with simulate(bed(fill, 1, 0.6)) as run:
        return run.columns("final", "x y z radius")


def write_tiled(path: Path, tile: Array, tiles: int) -> None:
    with path.open("w") as table:
        print("x,y,z,radius", file=table)
        for i, j in itertools.product(range(tiles), repeat=2):
            np.savetxt(table, tile + [i * SIDE, j * SIDE, 0, 0], fmt="%.12g", delimiter=",")


def bytes_a_second() -> float:
    """Those that one thread reads and writes in an array too large for any cache."""
    array = np.ones(2**25)
    times = timeit.repeat(lambda: np.negative(array, out=array), number=1, repeat=9)
    return 2 * array.nbytes / statistics.median(times)


def time_bed(table: Path, tiles: int) -> Result:
    """The timed steps are the difference between two runs, which begin alike bit for bit."""
    solver = {"solver": {"tolerance": 0, "max_iterations": SWEEPS}}
    totals = []
    for steps in (WARM_STEPS, WARM_STEPS + TIMED_STEPS):
        with simulate(bed({"file": str(table)}, tiles, steps * STEP) | solver) as run:
            report, contacts = run.report, run.columns("steps", "contacts")[-1]
        solve = report["seconds"]["stages"]["solve"]
        totals.append([run.stepping_s, solve, report["contact_updates"], report["iterations"]])
    whole, solve, updates, sweeps = np.subtract(totals[1], totals[0])
    traffic = CONTACT_BYTES * updates + BODY_BYTES * report["bodies"] * sweeps
    return {
        "bodies": report["bodies"],
        "step_ns_an_update": 1e9 * whole / updates,
        "solve_ns_an_update": 1e9 * solve / updates,
        "traffic_ns_an_update": 1e9 * traffic / bytes_a_second() / updates,
        "seconds_a_step": whole / TIMED_STEPS,
        "sweeps_a_step": sweeps / TIMED_STEPS,
        "swept_contacts_a_sphere": updates / sweeps / report["bodies"],
        "loaded_contacts_a_sphere": contacts / report["bodies"],
        "worst_overlap": report["max_overlap"],
        "bytes_a_sphere": run.cost.peak_bytes / report["bodies"],
    }


def million(plan: Plan) -> list[Comparison]:
    """One settled periodic bed, against copies of it side by side: only the number differs."""
    tile = settled_tile()
    sides = {"small": 1, "large": plan.size(10, 2)}
    setup = {"steps": TIMED_STEPS, "contact_bytes": CONTACT_BYTES, "body_bytes": BODY_BYTES}
    with tempfile.TemporaryDirectory() as folder:
        for name, tiles in sides.items():
            write_tiled(Path(folder, f"{name}.csv"), tile, tiles)

        def measure(entrant: Entrant) -> Result:
            return time_bed(Path(folder, f"{entrant.name}.csv"), sides[entrant.name])

        return [take_turns(setup, [Entrant(name) for name in sides], measure, plan)]


def time_flow(scene: Scene, count: int, duration: float, plan: Plan) -> list[Comparison]:
    scene["particles"][0]["count"] = plan.size(count, 500)
    scene["simulation"]["duration"] = plan.size(duration, 0.05)

    def measure(_entrant: Entrant) -> Result:
        with simulate(scene, threads=2) as run:
            return run.summary | {"seconds": run.stepping_s}

    setup = {"bodies": scene["particles"][0]["count"], "threads": 2}
    return [take_turns(setup, [Entrant("cairnsim")], measure, plan, 1)]


def pebbles(plan: Plan) -> list[Comparison]:
    return time_flow(example("pebble-bed"), 400_000, 1, plan)


def shaker(plan: Plan) -> list[Comparison]:
    """At the 120 sweeps of Tasora and Anitescu."""
    scene = example("shaker") | {"solver": {"tolerance": 0, "max_iterations": 120}}
    return time_flow(scene, 50_000, 1, plan)


BENCHMARKS: dict[str, Benchmark] = {"million": million, "pebbles": pebbles, "shaker": shaker}
