"""Meshes of round vessels."""

import math


def lathe(profile: list[tuple[float, float]], sides: int = 48) -> str:
    """An OBJ file of the surface that a line of radii and heights sweeps about z."""
    turns = [math.tau * side / sides for side in range(sides)]
    lines = [
        f"v {radius * math.cos(turn):.6f} {radius * math.sin(turn):.6f} {z:.6f}"
        for radius, z in profile
        for turn in turns
    ]
    for ring in range(len(profile) - 1):
        for side in range(sides):
            a, b = (1 + ring * sides + k % sides for k in (side, side + 1))
            lines.append(f"f {a} {b} {b + sides} {a + sides}")
    return "\n".join(lines) + "\n"
