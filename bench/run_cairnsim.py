#!/usr/bin/env python3
"""Run a scene of scenes.py in cairnsim, at its default settings.

Unlike the peers' times, these cover the whole process: loading and writing results too.
"""

import argparse
import csv
import itertools
import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from contest import PROGRAM
from scenes import CLUMP_CENTRES

ROCK = Path(__file__).resolve().with_name("rock.obj")


def write_bin(path: Path, side: float, cells: int) -> None:
    """The floor and sides of an open box, half as high again as it is wide, as triangles."""
    size = (side, side, 1.5 * side)
    with path.open("w") as out:
        print("x1,y1,z1,x2,y2,z2,x3,y3,z3", file=out)
        for axis, level in [(2, 0), (0, 0), (0, 1), (1, 0), (1, 1)]:
            for i, j, flip in itertools.product(range(cells), range(cells), (0, 1)):
                corners = [(i, j), (i + 1 - flip, j + flip), (i + 1, j + 1)]
                shares = [[u / cells, v / cells] for u, v in corners]
                points = [[*share[:axis], level, *share[axis:]] for share in shares]
                print(",".join(str(p[k] * size[k]) for p in points for k in range(3)), file=out)


def walls(side: float, mesh: Path | None) -> list[str]:
    if mesh:
        return [f'fixed = true\nshape = {{ type = "mesh", file = {json.dumps(str(mesh))} }}']
    planes: list[tuple[list[int], float]] = [([0, 0, 1], 0)]
    if side:
        planes += [([1, 0, 0], 0), ([0, 1, 0], 0), ([-1, 0, 0], side), ([0, -1, 0], side)]
    return [
        f'shape = {{ type = "plane", normal = {normal} }}\nposition = [{corner}, {corner}, 0]'
        for normal, corner in planes
    ]


def density_friction_and_step(columns: str) -> tuple[float, float, float]:
    """Those of grains, or else of bricks."""
    return (2500, 0.5, 0.005) if "radius" in columns else (2000, 0.6, 0.01)


def shape(is_clump: bool) -> str:
    """That of the grains which are not spheres."""
    if not is_clump:
        return f'{{ type = "hull", file = {json.dumps(str(ROCK))} }}'
    ball = '{ type = "sphere", radius = 1 }'
    parts = ", ".join(f"{{ shape = {ball}, position = {at} }}" for at in CLUMP_CENTRES)
    return f'{{ type = "compound", parts = [{parts}] }}'


def scene(table: Path, columns: str, bodies: list[str], args: argparse.Namespace) -> str:
    density, friction, step = density_friction_and_step(columns)
    grain = f", shape = {shape(args.clumps)}" * ("qw" in columns)
    law = f"friction = {friction}, restitution = {args.restitution}"
    return f"""
        simulation = {{ duration = {args.time}, step = {step} }}
        material.solid = {{ density = {density}, {law} }}
        particles = [{{ material = "solid", file = {json.dumps(str(table))}{grain} }}]
        output.interval = "none"
    """ + "".join(f'\n[[body]]\nmaterial = "solid"\n{body}' for body in bodies)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--box", type=float, default=0, help="side of the open box in m")
    parser.add_argument("--cells", type=int, help="make the box a mesh of 10 CELLS^2 triangles")
    parser.add_argument("--clumps", action="store_true", help="the rocks are clumps")
    parser.add_argument("--restitution", type=float, default=0)
    parser.add_argument("--time", type=float, default=1.0)
    parser.add_argument("--threads", default="1")
    args = parser.parse_args()
    with args.input.open() as table:
        columns = table.readline()

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.toml")
        mesh = Path(folder, "bin.csv") if args.cells else None
        if mesh:
            write_bin(mesh, args.box, args.cells)
        path.write_text(scene(args.input.resolve(), columns, walls(args.box, mesh), args))
        command = [str(PROGRAM), "run", str(path), "--out", folder, "--threads", args.threads]
        began = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        wall = time.perf_counter() - began
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        report = json.loads(Path(folder, "report.json").read_text())
        kept = columns.strip() + ",qw,qx,qy,qz" * ("hx" in columns) + ",vx,vy,vz"
        with Path(folder, "final.csv").open() as final, args.output.open("w") as out:
            writer = csv.DictWriter(out, kept.split(","), extrasaction="ignore")
            writer.writeheader()
            writer.writerows(csv.DictReader(final))

    _, friction, step = density_friction_and_step(columns)
    result = {
        "engine": "cairnsim",
        "friction": friction,
        "restitution": args.restitution,
        "step_s": step,
        "triangles": 10 * (args.cells or 0) ** 2,
        "solve_s": report["seconds"]["stages"]["solve"],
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
