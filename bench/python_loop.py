"""A Python loop of steps beside the command line. Run it where the package is installed."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cairnsim
from contest import Entrant, Result, print_times, take_turns


def measure(entrant: Entrant, folder: Path) -> Result:
    """From the scene file to the written results, on one thread."""
    file, out, began = folder / "pile.toml", folder / "out", time.perf_counter()
    if entrant.program:
        options = ["run", str(file), "--out", str(out), "--force", "--threads", "1"]
        subprocess.run(entrant.program + options, check=True, capture_output=True)
    else:
        scene = cairnsim.Scene.load(file)
        with cairnsim.Simulation(scene, out, force=True, threads=1) as simulation:
            for _ in range(200):
                simulation.step()
    seconds = time.perf_counter() - began
    return {"seconds": seconds, "hash": json.loads((out / "report.json").read_text())["state_hash"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of the cairnsim program")
    parser.add_argument("--repeats", type=int, default=7)
    args = parser.parse_args()
    scene = cairnsim.Scene.example("pile")
    scene.set("particles.0.count", 10_000)
    scene.set("particles.0.region.radius", 0.25)
    scene["simulation"] |= {"duration": 1, "step": 0.005}
    with tempfile.TemporaryDirectory() as folder:
        scene.save(f"{folder}/pile.toml")
        entrants = [Entrant("command line", [args.program]), Entrant("Python", [])]
        runs = take_turns(entrants, lambda it: measure(it, Path(folder)), args.repeats)
    print_times("200 steps of 10,000 spheres", runs, "seconds", [])
    if len({run["hash"] for each in runs.values() for run in each}) > 1:
        sys.exit("The runs gave different bits")


if __name__ == "__main__":
    main()
