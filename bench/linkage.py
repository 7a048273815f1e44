"""A scene of boxes and capsules, hinged together on a floor: as a table for peers, and judged."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from judge import Array
from scipy.spatial.transform import Rotation


@dataclass(frozen=True)
class Hinge:
    bodies: list[int]
    anchor: Array
    axis: Array
    # Of its motor, at time 0 and after each step. Empty if it has none.
    angles: list[float]


def tabulate(formula: str, times: list[float]) -> list[float]:
    code = compile(formula.replace("^", "**"), "motor", "eval")
    return [eval(code, vars(math) | {"t": t}) for t in times]


def solid(shape: dict[str, Any]) -> tuple[Array, Array]:
    """The moments of inertia of a uniform solid of unit mass, and its half sizes."""
    if shape["type"] == "box":
        half = np.array(shape["size"]) / 2
        return (half @ half - half**2) / 3, half
    r, h = shape["radius"], shape["length"] / 2
    tube = h / (h + 2 * r / 3)  # its share of the mass
    along = tube * r**2 / 2 + (1 - tube) * 0.4 * r**2
    across = tube * (r**2 / 4 + h**2 / 3) + (1 - tube) * (0.4 * r**2 + h**2 + 0.75 * h * r)
    return np.array([across, across, along]), np.array([r, h])


class Linkage:
    """Its parts must start unturned, so that their frames are parallel to the world's."""

    def __init__(self, scene: dict[str, Any]) -> None:
        self.step, self.steps = timing(scene)
        (self.friction,) = (material["friction"] for material in scene["material"].values())
        self.parts = [body for body in scene["body"] if body["shape"]["type"] != "plane"]
        self.names = [part["name"] for part in self.parts]
        times = [self.step * k for k in range(self.steps + 1)]
        self.hinges = [
            Hinge(
                [self.names.index(name) for name in joint["bodies"]],
                np.array(joint["anchor"]),
                np.array(joint["axis"]) / math.hypot(*joint["axis"]),
                tabulate(joint["motor"]["position"], times) if "motor" in joint else [],
            )
            for joint in scene["joint"]
        ]

    def table(self) -> str:
        """Rows of three kinds, from which a peer writes `x y z qw qx qy qz` by step and part.

        world STEP STEPS FRICTION
        part  POSITION MASS INERTIAS HALF_SIZES    (three of a box, two of a capsule along z)
        hinge FIRST SECOND ANCHOR AXIS ANGLES
        """
        rows = [["world", self.step, self.steps, self.friction]]
        for part in self.parts:
            inertia, half = solid(part["shape"])
            rows.append(["part", *part["position"], part["mass"], *(part["mass"] * inertia), *half])
        rows += [["hinge", *h.bodies, *h.anchor, *h.axis, *h.angles] for h in self.hinges]
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    def judge(self, poses: Array) -> dict[str, float]:
        """The worst errors over `poses`, by step and part, and how far the first part went in x."""
        x = poses[..., :3].swapaxes(0, 1)
        turns = [Rotation.from_quat(q) for q in poses[..., [4, 5, 6, 3]].swapaxes(0, 1)]
        start = np.array([part["position"] for part in self.parts])
        gaps, lags = [], []
        for hinge in self.hinges:
            a, b = (x[k] + turns[k].apply(hinge.anchor - start[k]) for k in hinge.bodies)
            gaps.append(np.linalg.norm(a - b, axis=1))
            # Joints are easier to hold together if the motors fall behind.
            if hinge.angles:
                first, second = (turns[k] for k in hinge.bodies)
                lags.append((first.inv() * second).as_rotvec() @ hinge.axis - hinge.angles[1:])
        return {
            "joint_error_m": np.max(gaps),
            "motor_error_rad": np.abs(lags).max(),
            "walked_m": x[0, -1, 0] - start[0, 0],
        }


def timing(scene: dict[str, Any]) -> tuple[float, int]:
    """The step in seconds, and the number of steps."""

    def seconds(key: str) -> float:
        number, unit = scene["simulation"][key].split()
        return float(number) / {"s": 1, "ms": 1000}[unit]

    return seconds("step"), round(seconds("duration") / seconds("step"))
