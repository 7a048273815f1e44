"""Benchmarks at full scale: a million spheres, the pebble bed and the shaker."""

import itertools
import statistics
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
from contest import Entrant, Result, print_table, print_times, take_turns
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


def time_bed(table: Path, tiles: int, threads: int) -> Result:
    """The timed steps are the difference between two runs, which begin alike bit for bit."""
    solver = {"solver": {"tolerance": 0, "max_iterations": SWEEPS}}
    totals = []
    for steps in (WARM_STEPS, WARM_STEPS + TIMED_STEPS):
        with simulate(bed({"file": str(table)}, tiles, steps * STEP) | solver, threads) as run:
            report, contacts = run.report, run.columns("steps", "contacts")[-1]
        solve = report["seconds"]["stages"]["solve"]
        totals.append([run.stepping_s, solve, report["contact_updates"], report["iterations"]])
    whole, solve, updates, sweeps = np.subtract(totals[1], totals[0])
    traffic = CONTACT_BYTES * updates + BODY_BYTES * report["bodies"] * sweeps
    return {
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


def million(repeats: int, tiles: int = 10, threads: int = 1) -> None:
    """One settled periodic bed, against copies of it side by side: only the number differs."""
    tile = settled_tile()
    runs: dict[int, list[Result]] = {1: [], tiles: []}
    with tempfile.TemporaryDirectory() as folder:
        for size in runs:
            write_tiled(Path(folder, f"{size}.csv"), tile, size)
        # The small bed is quick and noisy, so it runs both before and after the large one.
        for size in [1, 1, 1, tiles, 1, 1, 1] * (repeats or 1):
            runs[size].append(time_bed(Path(folder, f"{size}.csv"), size, threads))
    rows = []
    for key in runs[1][0]:
        small, large = (statistics.median(run[key] for run in runs[size]) for size in runs)
        cells = [f"{value:.4g}" for value in (small, large, large / small)]
        # The small process takes less memory than this script, which hides its peak.
        rows.append([key, *(["", cells[1], ""] if key == "bytes_a_sphere" else cells)])
    counts = [f"{len(tile) * size**2:,} spheres" for size in runs]
    print_table(f"million, threads: {threads}", ["", *counts, "ratio"], rows)


def time_flow(title: str, scene: Scene, time: str, repeats: int, threads: int) -> None:
    def measure(_entrant: Entrant) -> Result:
        with simulate(scene, threads) as run:
            report = run.report
        return report | {
            "seconds_a_simulated_second": run.stepping_s / report["time"],
            "seconds_a_step": run.stepping_s / report["steps"],
            "sweeps_a_step": report["iterations"] / report["steps"],
            "worst_overlap": report["max_overlap"],
            "drained": report["removed_bodies"],
            "warnings": len(report["warnings"]),
            "process_s": run.process_s,
        }

    runs = take_turns([Entrant(f"cairnsim, threads: {threads}", [])], measure, repeats or 1)
    columns = ["worst_overlap", "lost_bodies", "drained", "steps", "substeps", "sweeps_a_step"]
    print_times(title, runs, time, [*columns, "warnings", "process_s"])


def pebbles(repeats: int, count: int = 400_000, seconds: float = 2, threads: int = 2) -> None:
    scene = example("pebble-bed")
    scene["simulation"]["duration"] = seconds
    scene["particles"][0]["count"] = count
    time_flow(f"{count:,} pebbles", scene, "seconds_a_simulated_second", repeats, threads)


def shaker(repeats: int, count: int = 50_000, seconds: float = 2, threads: int = 2) -> None:
    """At the 120 sweeps of Tasora and Anitescu."""
    scene: Scene = example("shaker") | {"solver": {"tolerance": 0, "max_iterations": 120}}
    scene["simulation"]["duration"] = seconds
    scene["particles"][0]["count"] = count
    time_flow(f"shaker, {count:,} spheres", scene, "seconds_a_step", repeats, threads)


# Each takes the number of repeats, or 0 for its own.
CASES: dict[str, Callable[[int], None]] = {
    "million": million,
    "pebbles": pebbles,
    "shaker": shaker,
}
