"""`cairnsim solve` beside the best of Siconos's solvers, on a folder of FCLIB files."""

import csv
import json
import subprocess
import tempfile
from pathlib import Path

from contest import (
    PROGRAM,
    SHARED,
    Benchmark,
    Comparison,
    Entrant,
    Plan,
    Result,
    output_of,
    take_turns,
)

# Debian's, which has the h5py and SciPy that go with its Siconos.
PYTHON = "/usr/bin/python3"
TOLERANCE, TIME_LIMIT_S = 1e-8, 5
# Below this, Siconos's time is mostly its fixed cost.
SHORTEST_S = 2e-3


def ours(file: Path) -> Result:
    """With the error as an independent script finds it."""
    with tempfile.TemporaryDirectory() as folder:
        answer = f"{folder}/r.txt"
        command = [str(PROGRAM), "solve", str(file), "--time-limit", str(TIME_LIMIT_S)]
        printed = subprocess.run([*command, "--out", answer], stdout=subprocess.PIPE).stdout
        judge = [PYTHON, "-B", str(SHARED / "fclib/check.py"), str(file), answer]
        return {"seconds": json.loads(printed)["seconds"], "error": float(output_of(judge))}


def theirs(file: Path, solver: str) -> Result:
    driver = [PYTHON, "-B", str(SHARED / "peers/siconos_fclib.py"), str(file), "--solver", solver]
    result = json.loads(output_of([*driver, "--tol", str(TOLERANCE), "--cap", str(TIME_LIMIT_S)]))
    return {"seconds": result["cpu_s"], "error": result["error"]}


def compare(row: dict[str, str], plan: Plan) -> Comparison:
    """`row` is of baseline.csv, which names the best of Siconos's solvers for a file."""
    file, solver = SHARED / "fclib" / row["file"], row["best_solver"]

    def measure(entrant: Entrant) -> Result:
        return theirs(file, solver) if entrant.name == "Siconos" else ours(file)

    setup = {
        "file": row["file"].split(".")[0],
        "contacts": int(row["contacts"]),
        "siconos_solver": solver,
        "tolerance": TOLERANCE,
        "time_limit_s": TIME_LIMIT_S,
        "shortest_s": SHORTEST_S,
    }
    is_timed = row["solved"] == "true" and float(row["cpu_s"]) > SHORTEST_S / 2
    entrants = [Entrant("cairnsim"), Entrant("Siconos")]
    return take_turns(setup, entrants, measure, plan, 3 if is_timed else 1)


def fclib(plan: Plan) -> list[Comparison]:
    rows = list(csv.DictReader((SHARED / "fclib/baseline.csv").read_text().splitlines()))
    return [compare(row, plan) for row in plan.size(rows, rows[:3])]


BENCHMARKS: dict[str, Benchmark] = {"fclib": fclib}
