"""Painlevé's rod: no finite force keeps it out of the floor, but a time step has a solution."""

import math

import numpy as np
import trials
from chapter import Chapter, Claim, scientific
from judge import Array
from section import paragraph, table
from trials import GRAVITY

ANGLE, INERTIA, FRICTION = math.radians(72), 1 / 16, 0.75
STEPS = (1e-2, 1e-3, 1e-4, 1e-5)
MARGIN = 1e-3
# The tip's change of velocity for a unit impulse: first up, and then against the sliding.
LEVERS = np.array([-math.cos(ANGLE), math.sin(ANGLE)])
MOBILITY = np.eye(2) + np.outer(LEVERS, LEVERS) / INERTIA


def response(friction: float) -> float:
    """The sliding tip's upward acceleration for a unit of normal force."""
    return float(MOBILITY[0] @ [1, friction])


def stopping_impulse(step: float) -> Array:
    """That which leaves the tip at rest."""
    return np.linalg.solve(MOBILITY, [GRAVITY * step, 1])


def first_impulse(step: float) -> Array:
    waist = [[0.05, 0, 0], [-0.05, 0, 0], [0, 0.05, 0], [0, -0.05, 0]]
    rod = {
        "name": "rod",
        "shape": {"type": "hull", "points": [[0, 0, -1], [0, 0, 1], *waist]},
        "mass": 1,
        "inertia": [INERTIA] * 3,
        "position": [0, 0, math.sin(ANGLE)],
        "rotation": {"axis": [0, 1, 0], "angle": math.pi / 2 - ANGLE},
        "velocity": [-1, 0, 0],
    }
    scene = trials.on_floor([rod], FRICTION, step, step, {"method": "lemke", "stabilization": 1})
    return np.asarray(step * trials.simulate("rod", scene).columns("tracks/rod", "fz fx")[-2:])


def closed_form(friction: float) -> list[float]:
    """The normal force, or else the impulses on the cone's edge that stop the sliding."""
    if response(friction) > 0:
        return [GRAVITY / response(friction)]
    normal = 1 / float(MOBILITY[1] @ [1, friction])
    return [normal, friction * normal]


def describe(values: list[float]) -> str:
    style = "{:.4f} N" if len(values) == 1 else "No force; impulses {:.4f}, {:.4f} N s"
    return style.format(*values)


def forces() -> tuple[list[Claim], str]:
    example = str(trials.PROGRAM.parent / "examples/painleve")
    keys = ("normal_force", "normal_impulse", "friction_impulse")
    found = {
        line["friction"]: [line[key] for key in keys if line[key] is not None]
        for line in trials.printed(trials.execute("painleve", [example], {}))
    }

    def error(friction: float) -> float:
        ours, exact = found[friction], closed_form(friction)
        return float(np.abs(np.divide(ours, exact) - 1).max()) if len(ours) == len(exact) else 1

    worst = max(error(friction) for friction in found if friction != FRICTION)
    claims = [
        Claim(
            f"Force at friction {FRICTION}",
            "None exists",
            "Finite" if len(found[FRICTION]) == 1 else "None, but an impulse",
            error(FRICTION) < MARGIN,
        ),
        Claim(
            "Force at lower friction",
            "A closed form",
            f"Off by {scientific(worst)} of it",
            worst < MARGIN,
        ),
    ]
    rows = [
        [f"{friction:g}", f"{response(friction):.3f}"]
        + [describe(closed_form(friction)), describe(ours)]
        for friction, ours in found.items()
    ]
    return claims, table(["Friction", "`a`", "Closed form", "cairnsim"], rows)


def chapter() -> Chapter:
    claims, force_table = forces()
    pairs = [(first_impulse(step), stopping_impulse(step)) for step in STEPS]
    agrees = all(np.allclose(ours, exact, rtol=MARGIN) for ours, exact in pairs)
    ours = f"Impulse {pairs[-1][0][0]:.4f} at {1e6 * STEPS[-1]:g} µs"
    claims.append(Claim(f"Time step at friction {FRICTION}", "Has a solution", ours, agrees))
    rows = [
        [f"{1e3 * step:g}", *(f"{normal:.5f}, {tangent:.5f}" for normal, tangent in pair)]
        for step, pair in zip(STEPS, pairs, strict=True)
    ]
    blocks = [
        paragraph(f"""
            A rod of mass 1, length 2 and inertia 1/16 stands at 72° with no spin, and slides tip
            first at 1 m/s. A normal force `f` accelerates the tip upwards by `a f − g`, where `a =
            1 + 16 (cos²θ − μ sinθ cosθ)`. Above a friction of
            {-MOBILITY[0, 0] / MOBILITY[0, 1]:.3f}, `a` is negative and no force keeps the tip out
            of the floor. The example `painleve`, whose tip is rounded by 0.1 mm, finds the force by
            Dantzig pivoting. Where no such force exists, it gives the normal and friction impulses,
            on the edge of the friction cone, that stop the sliding."""),
        force_table,
        paragraph(f"""
            A time step at friction {FRICTION} has a solution, in which the tip sticks at once. Its
            impulse tends to {stopping_impulse(0)[0]:.5f} N s as the step shrinks, and not to
            zero:"""),
        table(["Step, ms", "Normal and friction impulse, N s", "Closed form"], rows),
    ]
    return Chapter("Painlevé's rod", claims, blocks)
