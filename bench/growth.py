"""How loading and stepping grow from a usual size to ten times that, on awkward scenes too."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from contest import Benchmark, Comparison, Entrant, Plan, Result, take_turns
from run_cairnsim import write_bin
from simulation import Scene, box, plane, simulate

USUAL, STEPS, STEP, RADIUS = 20_000, 20, 0.002, 0.01


def side(count: int) -> float:
    """Of a bed that is about 20 diameters deep."""
    return float(0.0044 * count**0.5)


def bed(count: int, *bodies: Scene) -> Scene:
    region = box([0, 0, 0], [side(count), side(count), 1])
    fill = {"count": count, "radius": RADIUS, "solid_fraction": 0.5, "region": region}
    return {
        "simulation": {"duration": STEPS * STEP, "step": STEP},
        "material": {"glass": {"density": 2500, "friction": 0.5}},
        "body": [plane("glass", [0, 0, 1]), *bodies],
        "particles": [fill | {"material": "glass"}],
    }


def ball(radius: float, position: list[float], speed: float = 0) -> Scene:
    shape = {"type": "sphere", "radius": radius}
    return {"material": "glass", "shape": shape, "position": position, "velocity": [0, 0, -speed]}


def with_bullet(count: int, _folder: Path) -> Scene:
    return bed(count, ball(RADIUS, [side(count) / 2, side(count) / 2, 1.1], speed=100))


def with_boulder(count: int, _folder: Path) -> Scene:
    """It lands on the bed."""
    above = [side(count) / 2, side(count) / 2, 100 * RADIUS + 0.44]
    return bed(count, ball(100 * RADIUS, above, speed=2))


def with_triangles(count: int, folder: Path) -> Scene:
    """Five triangles for each of `count`, under 1,000 spheres."""
    write_bin(folder / "bin.csv", side(count), round((count / 2) ** 0.5))
    shape = {"type": "mesh", "file": str(folder / "bin.csv")}
    return bed(1000) | {"body": [{"material": "glass", "fixed": True, "shape": shape}]}


def one_by_one(count: int, _folder: Path) -> Scene:
    places = ([0.03 * (k % 300), 0.03 * (k // 300), RADIUS] for k in range(count))
    return bed(count, *(ball(RADIUS, place) for place in places)) | {"particles": []}


def at_one_point(count: int, folder: Path) -> Scene:
    (folder / "point.csv").write_text("x,y,z,radius\n" + f"0,0,1,{RADIUS}\n" * count)
    return bed(count) | {"particles": [{"material": "glass", "file": str(folder / "point.csv")}]}


SCENES: dict[str, Callable[[int, Path], Scene]] = {
    "A bed": lambda count, _: bed(count),
    "With a sphere at 100 m/s": with_bullet,
    "With a sphere 1,000 km away": lambda count, _: bed(count, ball(RADIUS, [1e6, 0, 1])),
    "With a sphere 100 times as wide": with_boulder,
    "Five triangles in place of each sphere, under 1,000 spheres": with_triangles,
    "Each sphere a `[[body]]`": one_by_one,
    "All at one point, which is refused": at_one_point,
}


def measure(make: Callable[[int, Path], Scene], entrant: Entrant) -> Result:
    """The entrant's name is the number of spheres. Loading is all but the steps."""
    with tempfile.TemporaryDirectory() as folder:
        scene, began = make(int(entrant.name), Path(folder)), time.perf_counter()
        try:
            with simulate(scene) as run:
                return {"loading_s": run.process_s - run.stepping_s, "stepping_s": run.stepping_s}
        except subprocess.CalledProcessError:
            if make is not at_one_point:
                raise
            return {"loading_s": time.perf_counter() - began}


def growth(plan: Plan) -> list[Comparison]:
    usual = plan.size(USUAL, 200)
    sizes = [Entrant(str(usual)), Entrant(str(10 * usual))]
    setup = {"steps": STEPS, "step_s": STEP}
    return [
        take_turns(setup | {"title": title}, sizes, partial(measure, make), plan, 1)
        for title, make in SCENES.items()
    ]


BENCHMARKS: dict[str, Benchmark] = {"growth": growth}
