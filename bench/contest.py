"""What all the benchmarks share: where the programs are, and running entrants in turns."""

import importlib.util
import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict, TypeVar

HERE = Path(__file__).resolve().parent
SHARED = HERE.parents[1] / "shared"
PROGRAM = Path(os.environ.get("CAIRNSIM") or HERE.parent / "target/release/cairnsim").resolve()
PEERS = Path(os.environ.get("PEERS") or HERE.parent / "target").resolve()
HAS_CHRONO = importlib.util.find_spec("pychrono") is not None
HAS_MUJOCO = importlib.util.find_spec("mujoco") is not None

# An entrant that has had this many seconds in a comparison is not run again.
ALLOWANCE_S = 12

Result = dict[str, Any]
T = TypeVar("T")


class Comparison(TypedDict):
    """One scene, and the results of every run on it by the entrant's name."""

    setup: Result
    runs: dict[str, list[Result]]


@dataclass(frozen=True)
class Plan:
    """How thoroughly to measure."""

    # The exact number of runs of each entrant, or 0 for as many as fit its allowance.
    repeats: int = 0
    # Tiny scenes, which only show that the scripts work.
    is_quick: bool = False

    def size(self, full: T, quick: T) -> T:
        return quick if self.is_quick else full


Benchmark = Callable[[Plan], list[Comparison]]


@dataclass(frozen=True)
class Entrant:
    name: str
    program: Sequence[str] = ()
    options: str = ""
    installed: bool = True


def script(name: str) -> list[str]:
    return [sys.executable, str(HERE / f"{name}.py")]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def take_turns(
    setup: Result,
    entrants: Sequence[Entrant],
    measure: Callable[[Entrant], Result],
    plan: Plan,
    most_runs: int = 5,
) -> Comparison:
    """Entrants take turns, so that a slow spell of the machine falls on all of them."""
    for entrant in entrants:
        if not entrant.installed:
            print(f"SKIPPED: {entrant.name} is not installed", file=sys.stderr)
    present = [entrant for entrant in entrants if entrant.installed]
    runs: dict[str, list[Result]] = {entrant.name: [] for entrant in present}
    spent = dict.fromkeys(runs, 0.0)
    for _ in range(plan.repeats or plan.size(most_runs, 1)):
        for entrant in present:
            if plan.repeats or spent[entrant.name] < ALLOWANCE_S:
                began = time.perf_counter()
                runs[entrant.name].append(measure(entrant))
                spent[entrant.name] += time.perf_counter() - began
    options = {entrant.name: entrant.options for entrant in present if entrant.options}
    return {"setup": setup | ({"options": options} if options else {}), "runs": runs}
