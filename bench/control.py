"""Times what a program that controls and resets simulations pays for, and prints a table.

Usage: PYTHONPATH=python:bench python bench/control.py [--grains N] [--repeats N]

It needs the package from a release build, and Unitree's A1 in `../shared/`. Each figure is the
median over the repeats of the process's CPU time, on one thread. The kinds of step take turns, and
each starts from the same saved state.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import cairnsim
import numpy as np
from machines import A1, a1_scene

STEPS = 2000


def seconds(work: Callable[[], object], times: int = 1) -> float:
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times


def robot(urdf: Path, **output: object) -> cairnsim.Simulation:
    """The A1, once it stands still on a floor."""
    scene = cairnsim.Scene(duration=10)
    scene.tables |= a1_scene(0, "10 s") | {"output": output}
    scene["robot"][0]["file"] = str(urdf.absolute())
    simulation = cairnsim.Simulation(scene, threads=1, progress=False)
    simulation.step(500)
    return simulation


def bed(grains: int) -> cairnsim.Simulation:
    """So many spheres in a box, once they have fallen and lie packed."""
    scene = cairnsim.Scene(duration=1, step="1 ms")
    scene.add_material("glass", density=2500, friction=0.5)
    side = 0.012 * (3 * grains) ** (1 / 3)
    for normal, place in [
        ((0, 0, 1), 0),
        ((1, 0, 0), 0),
        ((0, 1, 0), 0),
        ((-1, 0, 0), side),
        ((0, -1, 0), side),
    ]:
        wall = {"type": "plane", "normal": normal}
        scene.add_body(material="glass", shape=wall, position=[place, place, 0])
    region = {"type": "box", "min": [0, 0, 0], "max": [side, side, 0.55 * side]}
    scene.add_particles(material="glass", count=grains, radius=["4.5 mm", "5.5 mm"], region=region)
    simulation = cairnsim.Simulation(scene, threads=1, progress=False)
    simulation.step(200)
    return simulation


def restore_times(simulation: cairnsim.Simulation, repeats: int) -> dict[str, float]:
    state, times = simulation.save(), []
    for _ in range(repeats):
        simulation.step()
        later = seconds(simulation.step)
        times.append((seconds(lambda: simulation.restore(state)), seconds(simulation.step), later))
    restore, first, later = map(statistics.median, zip(*times, strict=True))
    return {"restore": restore, "first step after it": first, "later step": later}


def step_times(simulation: cairnsim.Simulation, repeats: int) -> dict[str, float]:
    state, targets = simulation.save(), np.array(simulation.joint_targets)

    def control() -> object:
        observation = simulation.joint_positions, simulation.joint_speeds
        simulation.joint_targets = targets
        simulation.step()
        return observation

    kinds: dict[str, Callable[[], float]] = {
        "step within one call": lambda: seconds(lambda: simulation.step(STEPS)) / STEPS,
        "bare step": lambda: seconds(simulation.step, STEPS),
        "control step": lambda: seconds(control, STEPS),
    }
    times: dict[str, list[float]] = {name: [] for name in kinds}
    for _ in range(repeats):
        for name, measure in kinds.items():
            simulation.restore(state)
            times[name].append(measure())
    return {name: statistics.median(own) for name, own in times.items()}


def show(title: str, times: dict[str, float]) -> None:
    for name, spent in times.items():
        print(f"{title + ': ' + name:<44}{1e6 * spent:10.1f} µs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--urdf", type=Path, default=A1)
    parser.add_argument("--grains", type=int, default=10_000, help="0 leaves out the bed")
    parser.add_argument("--repeats", type=int, default=15)
    options = parser.parse_args()

    show("A1", restore_times(robot(options.urdf), 20 * options.repeats))
    for title, output in (("A1", {}), ("A1 with no tracks", {"track_interval": "none"})):
        times = step_times(robot(options.urdf, **output), options.repeats)
        show(title, times)
        ratios = (
            times["control step"] / times[key] for key in ("bare step", "step within one call")
        )
        print(
            "  control over bare: {:.2f}, and over a step within one call: {:.2f}".format(*ratios)
        )
    if options.grains:
        simulation = bed(options.grains)
        title = f"{options.grains} grains"
        print(f"{title} have {simulation.results().steps['contacts'][-1]} loaded contacts")
        show(title, restore_times(simulation, options.repeats))
        origins = simulation.positions[:: max(options.grains // 1000, 1)] + [0, 0, 1]
        first, again = (seconds(lambda: simulation.cast_rays(origins, [0, 0, -1])) for _ in "12")
        show(title, {"tree for rays": first - again, "ray": again / len(origins)})


if __name__ == "__main__":
    main()
