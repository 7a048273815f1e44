"""Compare seeded random scenes of a few bodies with runs at a fiftieth of their step."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

import numpy as np
from simulation import Run, Scene, scene_text, simulate

DURATION = 0.3  # s. Each body has a few impacts at most, so that few scenes are chaotic yet.
SIZE = 0.05  # m. Every body fits in a sphere of twice this radius.
SPACING = 0.21  # m, between the centres of the bodies at the start
TOLERANCE = 0.01  # of a body's travel
# m. A scene is chaotic if raising its floor by any of these moves its answer beyond the tolerance.
NUDGES = (1e-5, -1e-5, 2e-5, -2e-5)


def vector(random: Random, size: float) -> list[float]:
    return [random.uniform(-size, size) for _ in range(3)]


def shape(random: Random) -> Scene:
    a, b, c = (SIZE * random.uniform(0.6, 1.1) for _ in range(3))
    ball = {"type": "sphere", "radius": 0.8 * a}
    corners = [[x * a, y * b, z * c] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
    shapes: list[Scene] = [
        {"type": "sphere", "radius": a},
        {"type": "box", "size": [2 * a, 2 * b, 2 * c]},
        {"type": "capsule", "radius": 0.7 * a, "length": 1.5 * b},
        {"type": "cylinder", "radius": a, "length": 2 * b},
        {"type": "ellipsoid", "radii": [a, b, 1.4 * c]},
        {"type": "hull", "points": [[x * random.uniform(0.6, 1) for x in at] for at in corners]},
        {"type": "compound", "parts": [{"shape": ball, "position": [x, 0, 0]} for x in (-b, b)]},
    ]
    return random.choice(shapes)


def material(random: Random) -> Scene:
    friction = random.uniform(0.1, 0.7)
    laws = {
        "restitution": random.uniform(0, 0.9),
        "static_friction": 1.3 * friction,
        "rolling_friction": random.uniform(0, 0.2),
        "spinning_friction": random.uniform(0, 0.1),
        "cohesion": random.uniform(0, 20),
    }
    chosen = {key: value for key, value in laws.items() if random.random() < 0.35}
    return {"density": random.uniform(500, 3000), "friction": friction} | chosen


def floor(random: Random) -> Scene:
    rate = random.uniform(5, 40)
    motions: list[Scene] = [
        {},
        {},
        {"motion": {"translate": [f"0.02 * sin({rate} * t)", 0, 0]}},
        {"motion": {"translate": [0, 0, f"0.005 * (1 - cos({rate} * t))"]}},
        {"motion": {"axis": [0, 0, 1], "angle": f"{rate / 10} * t"}},
        {"motion": {"axis": [0, 1, 0], "angle": f"{rate / 20} * t^2"}},
        {"surface_velocity": [rate / 40, 0, 0]},
    ]
    return {"material": "m", "shape": {"type": "plane", "normal": [0, 0, 1]}} | random.choice(
        motions
    )


def body(random: Random, index: int) -> Scene:
    start, width = random.uniform(0, 0.2), random.uniform(0.002, 0.05)
    pulse = [[0, 0], [start, 0], [start + width, 0.3 / width], [start + 2 * width, 0]]
    return {
        "name": f"b{index}",
        "material": "m",
        "shape": shape(random),
        "position": [SPACING * index, random.uniform(-0.03, 0.03), random.uniform(0.1, 0.3)],
        "rotation": {"axis": vector(random, 1), "angle": random.uniform(0, 3)},
        "velocity": vector(random, 1),
        "angular_velocity": vector(random, 5),
    } | ({"force": [pulse, 0, 0]} if random.random() < 0.15 else {})


def connection(random: Random, first: Scene, second: Scene) -> tuple[str, Scene]:
    """A joint or a spring, with the name of its table."""
    anchors = [first["position"], second["position"]]
    anchor = [(a + b) / 2 for a, b in zip(*anchors, strict=True)]
    hinge = {"type": "hinge", "anchor": anchor, "axis": vector(random, 1)}
    connections: list[tuple[str, Scene]] = [
        ("joint", {"type": "ball", "anchor": anchor}),
        ("joint", hinge),
        ("joint", hinge | {"limits": [-0.3, 0.3], "friction": 0.05}),
        ("joint", hinge | {"motor": {"position": "0.4 * sin(10 * t)", "max_force": 5}}),
        ("joint", {"type": "slider", "axis": vector(random, 1), "damping": 2}),
        ("joint", {"type": "rope", "anchors": anchors}),
        ("spring", {"anchors": anchors, "stiffness": 10 ** random.uniform(1, 4)}),
        ("spring", {"anchors": anchors, "stiffness": 300, "damping": random.uniform(0, 20)}),
    ]
    table, keys = random.choice(connections)
    return table, keys | {"bodies": [first["name"], second["name"]]}


def random_scene(seed: int) -> Scene:
    random = Random(seed)
    bodies = [body(random, index) for index in range(random.randint(1, 4))]
    scene: Scene = {
        "simulation": {"duration": DURATION},
        "material": {"m": material(random)},
        "body": [floor(random), *bodies],
    }
    world = {"name": "world", "position": [-0.1, 0, 0.4]}
    for first, second in zip([world, *bodies], bodies, strict=False):
        if random.random() < 0.4:
            table, keys = connection(random, first, second)
            scene.setdefault(table, []).append(keys)
    if random.random() < 0.15:
        scene["drag"] = {"viscosity": random.uniform(0, 3), "density": random.uniform(0, 400)}
    return scene


@dataclass(frozen=True)
class Comparison:
    seed: int
    duration: float
    # The largest distance of a body from its place in the reference, over its travel.
    error: float
    # Whether the run at the default step had a warning.
    is_warned: bool

    def is_silent_miss(self) -> bool:
        return self.error > TOLERANCE and not self.is_warned


def error_of(run: Run, reference: Run, scene: Scene) -> float:
    def of_body(name: str) -> float:
        ours, path = (it.columns(f"tracks/{name}", "x y z") for it in (run, reference))
        travel = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
        return float(np.linalg.norm(ours[-1] - path[-1]) / max(travel, SIZE))

    return max(of_body(body["name"]) for body in scene["body"][1:])


def is_chaotic(scene: Scene, reference: Run) -> bool:
    """Whether the `reference`, which is a run of the `scene`, hangs on where its floor is."""
    floor, *bodies = scene["body"]
    for nudge in NUDGES:
        with simulate(scene | {"body": [floor | {"position": [0, 0, nudge]}, *bodies]}) as nudged:
            if error_of(nudged, reference, scene) > TOLERANCE:
                return True
    return False


def compare(seed: int, duration: float = DURATION) -> Comparison:
    """Over the `duration` or, if the scene is chaotic by then, over two thirds of it."""
    scene = random_scene(seed) | {"simulation": {"duration": duration}}
    with simulate(scene) as run:
        scene["simulation"]["step"] = run.report["settings"]["step"] / 50
        with simulate(scene) as reference:
            error = error_of(run, reference, scene)
            if error > TOLERANCE and is_chaotic(scene, reference):
                return compare(seed, duration * 2 / 3)
        return Comparison(seed, duration, error, bool(run.report["warnings"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, help="how many scenes to compare")
    parser.add_argument("--show", action="store_true", help="print the scene of that seed instead")
    args = parser.parse_args()
    if args.show:
        return print(scene_text(random_scene(args.seeds)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        comparisons = list(pool.map(compare, range(args.seeds)))
    print(
        *(
            it
            for it in comparisons
            if it.error > TOLERANCE or it.is_warned or it.duration < DURATION
        ),
        sep="\n",
    )
    median, high = np.percentile([it.error for it in comparisons], [50, 99])
    misses = sum(it.is_silent_miss() for it in comparisons)
    print(f"Median error {median:.2g}, 99th percentile {high:.2g}, {misses} silent misses")
    sys.exit(misses > 0)


if __name__ == "__main__":
    main()
