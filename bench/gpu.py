#!/usr/bin/env python3
"""Measure cairnsim on a GPU and on many cores. docs/gpu.md has the figures and their method.

scenes   whole scenes on the GPU, and on all of the CPU's cores
threads  the first 0.4 s of a scene on 1, 2, 4, ... threads
"""

import argparse
import contextlib
import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from contest import HERE, Result
from judge import Array
from scenes import CLUMP_CENTRES, JITTER, PITCH
from simulation import Run, Scene, cost_of, example, plane, run_command, scene_text

LAYERS = 25
CLUMP = {
    "type": "compound",
    "parts": [{"shape": {"type": "sphere", "radius": 1}, "position": at} for at in CLUMP_CENTRES],
}
ROCK = {"type": "hull", "file": str(HERE / "rock.obj")}


def lattice(count: int) -> Array:
    """The centres and radii of a pile's spheres."""
    across, rng = round((count / LAYERS) ** 0.5), np.random.default_rng(1)
    cells = np.mgrid[:LAYERS, :across, :across].reshape(3, -1)[::-1].T
    centres = (cells + 0.5) * PITCH + rng.uniform(-JITTER, JITTER, cells.shape)
    return np.column_stack([centres, rng.uniform(0.009, 0.011, len(cells)).round(4)])


def side_of(count: int) -> float:
    return float(round((count / LAYERS) ** 0.5) * PITCH)


def pile(count: int, shape: Scene | None = None, scale: float = 1) -> Scene:
    """A lattice that falls for 1 s in an open box. It writes pile.csv."""
    rows = lattice(count) * [1, 1, 1, scale]
    np.savetxt("pile.csv", rows, fmt="%.7f", delimiter=",", header="x,y,z,radius", comments="")
    corner = (side_of(count), side_of(count), 0)
    near = [plane("solid", normal) for normal in np.eye(3).tolist()]
    far = [plane("solid", normal, corner) for normal in (-np.eye(3)[:2]).tolist()]
    grains = {"material": "solid", "file": str(Path("pile.csv").resolve())}
    return {
        "simulation": {"duration": 1, "step": 0.005},
        "material": {"solid": {"density": 2500, "friction": 0.5}},
        "body": near + far,
        "particles": [grains | ({"shape": shape} if shape else {})],
    }


def shortened(name: str, duration: float, count: int = 0) -> Scene:
    """An example with that duration, and that `count` of particles if it is given."""
    scene = example(name)
    scene["simulation"]["duration"] = duration
    if count:
        scene["particles"][0]["count"] = count
    return scene


SCENES: dict[str, Callable[[], Scene]] = {
    "wall": lambda: example("wall"),
    "hopper": lambda: example("hopper"),
    "rover": lambda: shortened("rover", 1),
    "pile": lambda: pile(102_400),
    "clumps": lambda: pile(102_400, CLUMP, 0.6),
    "rocks": lambda: pile(102_400, ROCK, 0.5),
    "pebbles": lambda: shortened("pebble-bed", 1, 400_000),
    "million": lambda: pile(1_000_000),
    "million-clumps": lambda: pile(1_000_000, CLUMP, 0.6),
}


def simulate(scene: Scene, device: str, threads: int) -> Run:
    folder = Path(tempfile.mkdtemp(dir="."))
    (folder / "scene.toml").write_text(scene_text(scene))
    return Run(folder, cost_of([*run_command(threads), "--device", device], folder))


def figures(run: Run) -> Result:
    steps, gpu = run.report["steps"], run.report["gpu"]
    times = {"process_s": run.process_s, "ms_a_step": 1e3 * run.stepping_s / steps}
    if gpu:
        times |= {
            "kernels_ms": 1e3 * sum(gpu["seconds"].values()) / steps,
            "dispatches": gpu["dispatches"] / steps,
            "read_backs": gpu["read_backs"] / steps,
            "bytes_a_contact": gpu["bytes_swept"] / max(gpu["contacts_swept"], 1),
        }
    energy = run.columns("steps", "potential_energy")[-1]
    return run.summary | times | {"potential_energy": float(energy)}


def show(**result: object) -> None:
    rounded = {k: float(f"{v:.4g}") if isinstance(v, float) else v for k, v in result.items()}
    print(json.dumps(rounded), flush=True)


def compare_devices(name: str, devices: list[str], threads: int) -> None:
    scene = SCENES[name]()
    if "gpu" in devices:
        # The first steps compile most of the kernels.
        simulate(scene | {"simulation": scene["simulation"] | {"duration": 0.01}}, "gpu", threads)
    for device in devices:
        show(scene=name, device=device, **figures(simulate(scene, device, threads)))


def compare_threads(name: str, most: int) -> None:
    scene = SCENES[name]()
    scene["simulation"]["duration"] = 0.4
    for threads in (2**k for k in range(most.bit_length())):
        show(scene=name, threads=threads, **figures(simulate(scene, "cpu", threads)))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", choices=["scenes", "threads"])
    parser.add_argument("names", nargs="+", choices=SCENES)
    parser.add_argument("--devices", nargs="+", default=["gpu", "cpu"])
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    args = parser.parse_args()
    for name in args.names:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            if args.part == "scenes":
                compare_devices(name, args.devices, args.threads)
            else:
                compare_threads(name, args.threads)


if __name__ == "__main__":
    main()
