"""Grains of each shape, and spheres with the laws that DEM users set, poured into a box."""

import math

import numpy as np
from contest import HERE, Benchmark, Comparison, Entrant, Plan, Result, take_turns
from scenes import CLUMP_CENTRES
from simulation import Scene, box, plane, simulate

HEIGHT = 0.575
PLAIN = {"density": 2500, "friction": 0.5}
LIVELY = PLAIN | {"restitution": 0.5, "rolling_friction": 0.1}
BALL = {"type": "sphere", "radius": 1}
CLUMP = {"type": "compound", "parts": [{"shape": BALL, "position": at} for at in CLUMP_CENTRES]}
SUPERQUADRIC = {"type": "superquadric", "radii": [1.5, 1.2, 1], "blockiness": [6, 6]}

# The shape, the least and the greatest radius in mm, and the count.
GRAINS: dict[str, tuple[Scene, list[float], int]] = {
    "Spheres": (BALL, [7, 9], 10_000),
    "Clumps of three spheres": (CLUMP, [5.4, 6.6], 2500),
    "Capsules": ({"type": "capsule", "radius": 1, "length": 2}, [5, 6], 2500),
    "Ellipsoids": ({"type": "ellipsoid", "radii": [2, 1.4, 1]}, [5, 6], 2500),
    "Tablets": ({"type": "cylinder", "radius": 2, "length": 2}, [4, 5], 2500),
    "Convex hulls": ({"type": "hull", "file": str(HERE / "rock.obj")}, [5, 6], 2500),
    "Superquadrics": (SUPERQUADRIC, [5, 6], 2500),
}


def pour(name: str, plan: Plan) -> Scene:
    shape, radii, count = GRAINS[name]
    side = 0.0046 * math.sqrt(count)
    walls = [plane("m", normal) for normal in np.eye(3).tolist()]
    walls += [plane("m", normal, (side, side, 0)) for normal in (-np.eye(3)[:2]).tolist()]
    grains = {
        "material": "m",
        "shape": shape,
        "radius": [radius / 1000 for radius in radii],
        "count": plan.size(count, 20),
        "region": box([0, 0, 0], [side, side, HEIGHT]),
    }
    return {
        "simulation": {"duration": plan.size(1, 0.01)},
        "material": {"m": LIVELY if shape is BALL else PLAIN},
        "body": walls,
        "particles": [grains],
    }


def work(plan: Plan) -> list[Comparison]:
    def measure(entrant: Entrant) -> Result:
        with simulate(pour(entrant.name, plan)) as run:
            heights, masses = run.columns("final", "z mass").T
            height = float(np.average(heights, weights=masses))
            return run.summary | {"seconds": run.process_s, "mean_height": height}

    entrants = [Entrant(name) for name in GRAINS]
    return [take_turns({"height_m": HEIGHT, "lively": LIVELY}, entrants, measure, plan, 2)]


BENCHMARKS: dict[str, Benchmark] = {"work": work}
