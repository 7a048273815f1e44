#!/usr/bin/env python3
"""Run a sphere pile or a brick wall in cairnsim, at its default settings.

Unlike the peers' times, these cover the whole process: loading and writing results too.
"""

import argparse
import csv
import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1] / "target/release/cairnsim"


def scene(table: Path, spheres: bool, side: float, duration: float) -> str:
    density, friction, step = (2500, 0.5, 0.005) if spheres else (2000, 0.6, 0.01)
    walls: list[tuple[list[int], float]] = [([0, 0, 1], 0)]
    if side:
        walls += [([1, 0, 0], 0), ([0, 1, 0], 0), ([-1, 0, 0], side), ([0, -1, 0], side)]
    return f"""
        simulation = {{ duration = {duration}, step = {step} }}
        material.solid = {{ density = {density}, friction = {friction} }}
        particles = [{{ material = "solid", file = {json.dumps(str(table))} }}]
        output.interval = "none"
    """ + "".join(
        f"""
        [[body]]
        material = "solid"
        shape = {{ type = "plane", normal = {normal} }}
        position = [{corner}, {corner}, 0]
        """
        for normal, corner in walls
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--box", type=float, default=0, help="side of the open box in m")
    parser.add_argument("--time", type=float, default=1.0)
    parser.add_argument("--threads", default="1")
    args = parser.parse_args()
    with args.input.open() as table:
        spheres = "radius" in table.readline()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.toml")
        path.write_text(scene(args.input.resolve(), spheres, args.box, args.time))
        command = [str(PROGRAM), "run", str(path), "--out", folder, "--threads", args.threads]
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        wall = time.perf_counter() - began
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        report = json.loads(Path(folder, "report.json").read_text())
        shape = "radius" if spheres else "hx,hy,hz,qw,qx,qy,qz"
        with Path(folder, "final.csv").open() as final, args.output.open("w") as out:
            writer = csv.DictWriter(
                out, f"x,y,z,{shape},vx,vy,vz".split(","), extrasaction="ignore"
            )
            writer.writeheader()
            writer.writerows(csv.DictReader(final))

    result = {
        "engine": "cairnsim",
        "bodies": report["bodies"],
        "steps": report["steps"],
        "cpu_s": round(usage.ru_utime + usage.ru_stime, 3),
        "wall_s": round(wall, 3),
        "peak_rss_mb": usage.ru_maxrss / 1024,
        "worst_overlap": report["max_overlap"],
        "unconverged_steps": report["unconverged_steps"],
        "state_hash": report["state_hash"],
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
