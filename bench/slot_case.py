"""The slot hopper of Anand et al., in SI units, as both engines run it."""

from simulation import Scene, box, plane

COUNT, DIAMETER, DENSITY = 6790, 2.24e-3, 2500
FRICTION, RESTITUTION, WALL_RESTITUTION = 0.2, 0.94, 0.90
WIDTH, SLOT, DEPTH = 125.44e-3, 25.09e-3, 5.6e-3
# The published rate in g/s, and two points of its curve: seconds and grams.
RATE, PUBLISHED = 81, ((0.078, 5.3), (0.783, 62.9))

# Not published: the floor's thickness, the level at which spheres count as gone, and the run.
THICKNESS, GONE, DURATION = 1e-3, -5e-3, 0.8


def hopper(floor: list[Scene], particles: Scene, duration: float, step: float) -> Scene:
    glass = {"density": DENSITY, "friction": FRICTION, "restitution": RESTITUTION}
    wall = {"friction": FRICTION, "restitution": WALL_RESTITUTION}
    sides = [plane("wall", [-sign, 0, 0], (sign * WIDTH / 2, 0, 0)) for sign in (-1, 1)]
    return {
        "simulation": {"duration": duration, "step": step, "periodic": {"y": [0, DEPTH]}},
        "material": {"glass": glass, "wall": wall},
        "body": sides + floor,
        "particles": [particles | {"material": "glass", "radius": DIAMETER / 2}],
    }


def closed(step: float) -> Scene:
    """The bed settles on a whole floor."""
    region = box([-WIDTH / 2, 0, 0], [WIDTH / 2, DEPTH, 0.3])
    fill = {"count": COUNT, "solid_fraction": 0.5, "region": region}
    return hopper([plane("wall", [0, 0, 1])], fill, 0.4, step)


def opened(table: str, duration: float, step: float) -> Scene:
    """The spheres of that file drain through the slot."""
    length = WIDTH / 2
    plates = [
        {
            "material": "wall",
            "fixed": True,
            "shape": {"type": "box", "size": [length, 4 * DEPTH, THICKNESS]},
            "position": [sign * (SLOT + length) / 2, DEPTH / 2, -THICKNESS / 2],
        }
        for sign in (-1, 1)
    ]
    drain = {"name": "drain", "region": box([-1, -1, -1], [1, 1, GONE])}
    return hopper(plates, {"file": table}, duration, step) | {"outlet": [drain]}
