"""A body at rest on six feet, whose LCP has solutions with a mean that is none."""

import numpy as np
import trials
from chapter import Chapter, Claim, scientific
from judge import Array
from section import paragraph, table
from trials import GRAVITY

FEET, FRICTION, STEP, ROUNDING = 6, 0.3, 0.05, 1e-12
FACETS = np.array([[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0]])
FREE_VELOCITY = np.array([0, 0, -GRAVITY * STEP, 0, 0, 0])


def jacobian() -> Array:
    """The rows of all normals, and then of each foot's facets. Mass and inertia are 1."""
    angles = 2 * np.pi * np.arange(FEET) / FEET
    feet = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(FEET)])
    points = np.vstack([feet, np.repeat(feet, len(FACETS), axis=0)])
    directions = np.vstack([np.tile([0, 0, 1], (FEET, 1)), np.tile(FACETS, (FEET, 1))])
    return np.hstack([directions, np.cross(points, directions)])


def lcp() -> tuple[Array, Array]:
    """Its unknowns are the normal impulses, those of the facets, and each foot's slip."""
    rows = jacobian()
    sums = np.kron(np.eye(FEET), np.ones(len(FACETS)))
    none = np.zeros((FEET, FEET))
    matrix = np.block(
        [[rows @ rows.T, np.vstack([none, sums.T])], [FRICTION * np.eye(FEET), -sums, none]]
    )
    return matrix, np.concatenate([rows @ FREE_VELOCITY, np.zeros(FEET)])


def tripod(parity: int) -> Array:
    """Every other foot bears a third of the weight, and the others have a slip of 1."""
    bears = np.arange(FEET) % 2 == parity
    return np.concatenate([bears * GRAVITY * STEP / 3, np.zeros(FEET * len(FACETS)), ~bears])


def chapter() -> Chapter:
    matrix, q = lcp()
    problem = {"n": len(q), "M": matrix.tolist(), "q": q.tolist()}
    candidates = {
        "The slides' first: feet 1, 3 and 5": tripod(0),
        "Their second: feet 2, 4 and 6": tripod(1),
        "The mean of those": (tripod(0) + tripod(1)) / 2,
        "`cairnsim solve --method lemke`": trials.solve(problem, method="lemke").impulses,
    }
    errors = [
        float(np.linalg.norm(np.minimum(z, matrix @ z + q)) / np.linalg.norm(q))
        for z in candidates.values()
    ]
    speeds = [
        float(np.linalg.norm(FREE_VELOCITY + z[:-FEET] @ jacobian())) for z in candidates.values()
    ]
    first, second, mean, ours = errors
    claims = [
        Claim(
            "The mean of two solutions",
            "Is no solution",
            f"Error {mean:.2f}, against {scientific(max(first, second))}",
            max(first, second) < ROUNDING < mean,
        ),
        Claim("Velocity by `lemke`", "0", scientific(speeds[-1]), max(ours, speeds[-1]) < ROUNDING),
    ]
    rows = [
        [name, scientific(error), scientific(speed)]
        for name, error, speed in zip(candidates, errors, speeds, strict=True)
    ]
    blocks = [
        paragraph(f"""
            A body rests on {FEET} feet in a hexagon, with friction {FRICTION} and {len(FACETS)}
            facets. Three feet are enough to carry it, and the multiplier that stands for the slip
            speed is then arbitrary at the other three. The mean of two such solutions has slip at
            feet whose friction is not at its limit, so it is not a solution. The error is `‖min(z,
            M z + q)‖ / ‖q‖`."""),
        table(["Candidate", "Error", "Velocity"], rows),
    ]
    return Chapter("Non-convex solution set", claims, blocks)
