"""What all the benchmarks share: running entrants in turns, and printing their times."""

import importlib.util
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
HAS_CHRONO = importlib.util.find_spec("pychrono") is not None
HAS_MUJOCO = importlib.util.find_spec("mujoco") is not None

Result = dict[str, Any]


@dataclass(frozen=True)
class Entrant:
    name: str
    program: list[str]
    options: str = ""
    installed: bool = True
    # Minutes a run, and so far behind that noise cannot change the verdict.
    once: bool = False
    # In place of the case's.
    scene: str = ""


def script(name: str) -> list[str]:
    return [sys.executable, str(HERE / f"{name}.py")]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def take_turns(
    entrants: Sequence[Entrant], measure: Callable[[Entrant], Result], repeats: int
) -> dict[str, list[Result]]:
    """Entrants take turns, so that a slow spell of the machine falls on all of them."""
    runs: dict[str, list[Result]] = {}
    for repeat in range(repeats):
        for entrant in entrants:
            if not entrant.installed:
                print(f"SKIPPED: {entrant.name} is not installed", file=sys.stderr)
            elif repeat == 0 or not entrant.once:
                runs.setdefault(entrant.name, []).append(measure(entrant))
    return runs


def print_table(title: str, headings: list[str], rows: list[list[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for cells in rows:
        print(f"| {' | '.join(cells)} |", flush=True)


def print_times(title: str, runs: dict[str, list[Result]], time: str, columns: list[str]) -> None:
    """The medians of the results' key `time`, and of any of `columns` that they have."""

    def median(results: list[Result], key: str) -> float:
        return statistics.median(float(run[key]) for run in results)

    first = median(next(iter(runs.values())), time)
    rows = []
    for name, results in runs.items():
        times, middle = [run[time] for run in results], median(results, time)
        row = [name, f"{middle:.3g}", f"{min(times):.3g}-{max(times):.3g}", f"{middle / first:.3g}"]
        row += [f"{median(results, key):.4g}" if key in results[0] else "" for key in columns]
        rows.append(row)
    print_table(title, ["engine", time, "range", "over the first", *columns], rows)
