"""`cairnsim solve` beside the best of Siconos's solvers, on a folder of FCLIB files."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from contest import HERE, Result, output_of, print_table

SHARED = HERE.parents[1] / "shared"
PROGRAM = HERE.parent / "target/release/cairnsim"
# Debian's, which has the h5py and SciPy that go with its Siconos.
PYTHON = "/usr/bin/python3"
TOLERANCE = 1e-8
# Below this, Siconos's time is mostly its fixed cost.
SHORTEST = 2e-3


def ours(file: Path) -> Result:
    """With the error as FCLIB's independent script finds it."""
    with tempfile.TemporaryDirectory() as folder:
        answer = f"{folder}/r.txt"
        command = [str(PROGRAM), "solve", str(file), "--time-limit", "5", "--out", answer]
        result: Result = json.loads(subprocess.run(command, capture_output=True).stdout)
        judge = [PYTHON, "-B", str(SHARED / "fclib/check.py"), str(file), answer]
        return result | {"error": float(output_of(judge))}


def theirs(file: Path, solver: str) -> Result:
    driver = [PYTHON, "-B", str(SHARED / "peers/siconos_fclib.py"), str(file), "--solver", solver]
    result: Result = json.loads(output_of(driver))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    repeats = parser.parse_args().repeats
    if not SHARED.is_dir():
        sys.exit(f"The problems and the driver of Siconos are not in {SHARED}")
    baseline = [line.split(",") for line in (SHARED / "fclib/baseline.csv").read_text().split()]
    rows, ratios, solved = [], [], [0, 0]
    for name, _, _, contacts, _, _, solver, was_solved, *_ in baseline[1:]:
        file, turns = SHARED / "fclib" / name, repeats if was_solved == "true" else 1
        runs = [(ours(file), theirs(file, solver)) for _ in range(turns)]
        own, other = runs[0]
        meets = [run["error"] <= TOLERANCE for run in (own, other)]
        solved = [count + met for count, met in zip(solved, meets, strict=True)]
        mine = statistics.median(run[0]["seconds"] for run in runs)
        peer = statistics.median(run[1]["cpu_s"] for run in runs)
        if peer > SHORTEST or not all(meets):
            ratios += [peer / mine] if all(meets) else []
            times = [f"{1e3 * mine:.3g}", f"{own['error']:.0e}", solver, f"{1e3 * peer:.4g}"]
            ratio = f"{peer / mine:.1f}" if all(meets) else ""
            rows.append([name.split(".")[0], contacts, *times, f"{other['error']:.0e}", ratio])
    headings = ["file", "contacts", "ms", "error", "Siconos", "ms", "error", "ratio"]
    print_table("FCLIB", headings, rows)
    print(f"\nSolved of {len(baseline) - 1}: cairnsim {solved[0]}, Siconos {solved[1]}.")
    print(f"Geometric mean of {len(ratios)} ratios: {statistics.geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
