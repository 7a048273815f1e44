#!/usr/bin/env python3
"""Time cairnsim beside its peers, and score every final state with the same judge."""

import argparse
import json
import shutil
import tempfile
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import flows
import growth
import machines
import processes
from contest import HAS_CHRONO, HERE, Entrant, Result, output_of, print_times, script, take_turns

RAPIER = HERE.parent / "target/rapier/release/examples/rapier-driver"


@dataclass(frozen=True)
class Case:
    repeats: int
    scene: str
    box: str
    columns: list[str]
    entrants: list[Entrant]
    seconds: float = 1


ONE_THREAD = Entrant("cairnsim", script("run_cairnsim"))
TWO_THREADS = Entrant("cairnsim, 2 threads", script("run_cairnsim"), "--threads 2")
SPHERE_COLUMNS = ["max_overlap", "worst_overlap", "solid_fraction", "rms_speed", "escaped"]
SOLID_COLUMNS = ["max_overlap", "worst_overlap", "mean_height", "rms_speed"]


def scaling(engine: Entrant) -> Case:
    scenes = [f"fall {wide} 20" for wide in (50, 100, 400)]
    entrants = [replace(engine, name=f"{engine.name}: {scene}", scene=scene) for scene in scenes]
    return Case(5, scenes[0], "", ["bodies", *SOLID_COLUMNS], entrants, seconds=2)


# Rapier and LAMMPS run at the fastest settings found that meet the accuracy target, or near it.
CASES = {
    "pile": Case(
        3,
        "pile 20 25",
        "--box 0.46",
        SPHERE_COLUMNS,
        [
            ONE_THREAD,
            Entrant(
                "Rapier",
                [str(RAPIER)],
                "--length-unit 0.02 --prediction 0.002 --recovery 0.3 --max-speed 100 "
                "--substeps 16 --hz 5000",
                RAPIER.exists(),
            ),
            Entrant(
                "LAMMPS",
                script("run_lammps"),
                "--dt 6e-5 --kn 3e9 --gamma 1e7",
                shutil.which("lmp") is not None,
            ),
            Entrant(
                "Chrono",
                script("run_chrono"),
                "--scale 100 --iters 50 --warm 1 --envelope 0.002 --recovery 0.3",
                HAS_CHRONO,
                once=True,
            ),
        ],
    ),
    "threads": Case(3, "pile 64 25", "--box 1.472", [], [TWO_THREADS, ONE_THREAD], seconds=0.4),
    "wall": Case(
        5,
        "wall 50 20",
        "",
        ["top_drift_max", "fallen"],
        [ONE_THREAD, Entrant("Rapier", [str(RAPIER)], "--substeps 128 --hz 2000", RAPIER.exists())],
    ),
    "fall": Case(
        3,
        "fall 50 20",
        "",
        SOLID_COLUMNS,
        [
            ONE_THREAD,
            TWO_THREADS,
            Entrant("Rapier, defaults", [str(RAPIER)], "", RAPIER.exists()),
            Entrant(
                "Rapier, tuned",
                [str(RAPIER)],
                "--substeps 16 --hz 1000 --allowed-error 0.00002 --recycle 0",
                RAPIER.exists(),
            ),
            Entrant(
                "Chrono",
                script("run_chrono"),
                "--scale 10 --iters 120 --warm 1 --envelope 0.002 --margin 0.002",
                HAS_CHRONO,
                once=True,
            ),
        ],
        seconds=2,
    ),
    "scaling": scaling(TWO_THREADS),
    "scaling-1": scaling(ONE_THREAD),
    "bin": Case(
        7,
        "pile 20 25",
        "--box 0.46",
        SPHERE_COLUMNS,
        [ONE_THREAD, Entrant("cairnsim, 10,240 triangles", script("run_cairnsim"), "--cells 32")],
    ),
    "rocks": Case(
        3,
        "rocks 20 25",
        "--box 0.86",
        SOLID_COLUMNS,
        [
            ONE_THREAD,
            Entrant(
                "Rapier",
                [str(RAPIER)],
                "--scale 100 --length-unit 0.02 --prediction 0.002 --recovery 0.3 --max-speed 100 "
                "--allowed-error 0.000005 --substeps 16 --hz 2000 --recycle 0",
                RAPIER.exists(),
            ),
        ],
    ),
    "memory": Case(
        1, "pile 64 25", "--box 1.472", ["bytes_a_body", *SPHERE_COLUMNS], [TWO_THREADS]
    ),
}


def measure(case: Case, entrant: Entrant) -> Result:
    """One run, with the judge's score of its final state."""
    with tempfile.TemporaryDirectory() as folder:
        start, final = Path(folder, "start.csv"), Path(folder, "final.csv")
        start.write_text(output_of(script("scenes") + (entrant.scene or case.scene).split()))
        files = [str(start), str(final), *case.box.split()]
        options = f"--time {case.seconds} {entrant.options}".split()
        timing = output_of(entrant.program + files + options).splitlines()[-1]
        result: Result = json.loads(timing) | json.loads(output_of(script("judge") + files))
    memory = result["peak_rss_mb"] * 2**20 / result["bodies"]
    return result | {"seconds": result["wall_s"], "bytes_a_body": memory}


def compare(case: Case, repeats: int = 0) -> None:
    runs = take_turns(case.entrants, partial(measure, case), repeats or case.repeats)
    print_times(case.scene, runs, "seconds", case.columns)


def main() -> None:
    piles = {name: partial(compare, case) for name, case in CASES.items()}
    cases = piles | machines.CASES | processes.CASES | flows.CASES | growth.CASES
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", action="append", choices=cases, help="default: all")
    parser.add_argument("--repeats", type=int, default=0, help="default: each case's own")
    args = parser.parse_args()
    for name in args.case or cases:
        cases[name](max(args.repeats, 0))


if __name__ == "__main__":
    main()
