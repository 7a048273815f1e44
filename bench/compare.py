"""Piles and walls in cairnsim and its peers, with every final state scored by the same judge."""

import hashlib
import json
import random
import shutil
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from contest import (
    HAS_CHRONO,
    PEERS,
    Benchmark,
    Comparison,
    Entrant,
    Plan,
    Result,
    output_of,
    script,
    take_turns,
)

RAPIER = PEERS / "rapier/release/examples/rapier-driver"
# The accuracy targets: overlap in radii, and the drift of a wall's top course in metres.
TARGETS = {"target_overlap": 0.002, "target_drift_m": 0.0002}


@dataclass(frozen=True)
class Case:
    # The arguments of scenes.py, and the options that every engine and the judge get.
    scene: str
    box: str
    entrants: list[Entrant]
    seconds: float = 1
    most_runs: int = 5
    # Each run has the table's rows in another order, which changes the rounding.
    is_shuffled: bool = False


def rapier(name: str, options: str) -> Entrant:
    return Entrant(name, [str(RAPIER)], options, RAPIER.exists())


def chrono(name: str, options: str) -> Entrant:
    return Entrant(name, script("run_chrono"), options, HAS_CHRONO)


def lammps(name: str, options: str) -> Entrant:
    return Entrant(name, script("run_lammps"), options, shutil.which("lmp") is not None)


ONE_THREAD = Entrant("cairnsim", script("run_cairnsim"))
TWO_THREADS = Entrant("cairnsim, two threads", script("run_cairnsim"), "--threads 2")
BOUNCING = Entrant("cairnsim", script("run_cairnsim"), "--restitution 0.5")
IN_A_MESH = Entrant("cairnsim, in the mesh", script("run_cairnsim"), "--cells 32")

# Rapier and LAMMPS run at the fastest settings found that meet the accuracy target, or near it.
GRAINS = "--length-unit 0.02 --prediction 0.002 --recovery 0.3 --max-speed 100 --substeps 16"
STIFF_LAMMPS = lammps("LAMMPS", "--dt 6e-5 --kn 3e9 --gamma 1e7")
SOFT_LAMMPS = lammps("LAMMPS, soft", "--dt 2.8e-4 --kn 5e7 --gamma 8.5e5 --skin 0.002")
RIGID_LAMMPS = lammps("LAMMPS", "--dt 6.5e-5 --kn 1.8e9 --gamma 4e6 --skin 0.003")
PILE_PEERS = [
    rapier("Rapier", f"{GRAINS} --hz 5000"),
    STIFF_LAMMPS,
    chrono("Chrono", "--scale 100 --iters 50 --warm 1 --envelope 0.002 --recovery 0.3"),
]
WALL_PEERS = [
    rapier("Rapier, 128 substeps", "--substeps 128 --hz 2000"),
    rapier("Rapier, 64 substeps", "--substeps 64 --hz 1000"),
]
FALL_PEERS = [
    rapier("Rapier, tuned", "--substeps 16 --hz 1000 --allowed-error 0.00002 --recycle 0"),
    rapier("Rapier, at its defaults", ""),
    chrono("Chrono", "--scale 10 --iters 120 --warm 1 --envelope 0.002 --margin 0.002"),
]
ROCK_PEER = rapier("Rapier", f"{GRAINS} --scale 100 --allowed-error 0.000005 --hz 2000 --recycle 0")

CASES = {
    "pile": Case("pile 20 25", "--box 0.46", [ONE_THREAD, *PILE_PEERS]),
    "bounce": Case("pile 20 25", "--box 0.46", [BOUNCING, STIFF_LAMMPS, SOFT_LAMMPS]),
    "clumps": Case("rocks 20 25", "--box 0.86 --clumps", [BOUNCING, RIGID_LAMMPS]),
    "threads": Case("pile 64 25", "--box 1.472", [ONE_THREAD, TWO_THREADS], seconds=0.4),
    "bin": Case("pile 20 25", "--box 0.46", [ONE_THREAD, IN_A_MESH]),
    "wall": Case("wall 50 20", "", [ONE_THREAD, *WALL_PEERS], most_runs=9, is_shuffled=True),
    "fall": Case("fall 50 20", "", [ONE_THREAD, TWO_THREADS, *FALL_PEERS], seconds=2),
    "rocks": Case("rocks 20 25", "--box 0.86", [ONE_THREAD, ROCK_PEER]),
    # Only the checks run this one.
    "memory": Case("pile 64 25", "--box 1.472", [TWO_THREADS]),
}

# Runs that repeat bit for bit are judged once. The key is a digest of the start and the end.
SCORES: dict[bytes, Result] = {}


def measure(case: Case, entrant: Entrant, order: int = 0) -> Result:
    """One run, with the judge's score of its final state. `order` seeds a shuffle of the rows."""
    header, *rows = output_of([*script("scenes"), *case.scene.split()]).splitlines()
    if order:
        random.Random(order).shuffle(rows)
    with tempfile.TemporaryDirectory() as folder:
        start, final = Path(folder, "start.csv"), Path(folder, "final.csv")
        start.write_text("\n".join([header, *rows, ""]))
        files = [str(start), str(final), *case.box.split()]
        options = f"--time {case.seconds} {entrant.options}".split()
        result: Result = json.loads(
            output_of([*entrant.program, *files, *options]).splitlines()[-1]
        )
        key = hashlib.sha256(start.read_bytes() + final.read_bytes()).digest()
        if key not in SCORES:
            SCORES[key] = json.loads(output_of(script("judge") + files))
    memory = result["peak_rss_mb"] * 2**20 / result["bodies"]
    return result | SCORES[key] | {"seconds": result["wall_s"], "bytes_a_body": round(memory)}


def compare(case: Case, plan: Plan) -> Comparison:
    if plan.is_quick:
        case = replace(case, scene=f"{case.scene.split()[0]} 3 3", seconds=0.05)
    layers = case.scene.split()[-1]
    turns: Counter[str] = Counter()

    def next_run(entrant: Entrant) -> Result:
        order = turns[entrant.name] if case.is_shuffled else 0
        turns[entrant.name] += 1
        return measure(case, entrant, order)

    setup = {"scene": case.scene, "layers": int(layers), "duration_s": case.seconds} | TARGETS
    return take_turns(setup, case.entrants, next_run, plan, case.most_runs)


def compare_all(cases: list[Case], plan: Plan) -> list[Comparison]:
    return [compare(case, plan) for case in cases]


WALL = CASES["wall"]
SERIES = {
    "pile": [CASES["pile"], CASES["bounce"]],
    "clumps": [CASES["clumps"]],
    "threads": [CASES["threads"]],
    "bin": [CASES["bin"]],
    "wall": [
        WALL,
        replace(WALL, entrants=WALL.entrants[:2], seconds=6, most_runs=3),
        replace(WALL, entrants=WALL.entrants[:2], scene="wall 30 30", most_runs=3),
    ],
    "fall": [CASES["fall"]],
    "scaling": [
        Case(f"fall {wide} 20", "", [ONE_THREAD, TWO_THREADS], seconds=2, most_runs=2)
        for wide in (50, 100, 400)
    ],
    "rocks": [
        CASES["rocks"],
        replace(CASES["rocks"], scene="rocks 10 25", box="--box 0.43", most_runs=1),
    ],
}
BENCHMARKS: dict[str, Benchmark] = {
    name: partial(compare_all, cases) for name, cases in SERIES.items()
}
