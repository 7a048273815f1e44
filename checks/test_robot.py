"""Unitree's A1, from its own URDF, stands under position control."""

from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import SHARED

URDF = SHARED / "data/robots/a1.urdf"
LEGS = ["FL", "FR", "RL", "RR"]
WALLS = [([1, 0, 0], -0.35), ([-1, 0, 0], 0.35), ([0, 1, 0], -0.3), ([0, -1, 0], 0.3)]
GRAINS = """
[[particles]]
material = "m"
count = 8000
radius = ["7 mm", "9 mm"]
region = { type = "box", min = [-0.35, -0.3, 0], max = [0.35, 0.3, 0.14] }
""" + "".join(
    f'[[body]]\nmaterial = "m"\nshape = {{ type = "plane", normal = {normal} }}\n'
    f"position = [{place}, {place}, 0]\n"
    for normal, place in WALLS
)


@pytest.mark.shared
@pytest.mark.parametrize(
    ("ground", "height"), [("", 0.31), (GRAINS, 0.42)], ids=["plane", "grains"]
)
@pytest.mark.parametrize("motor", ["{}", "{ kp = 100, kd = 2 }"], ids=["rigid", "pd"])
def test_its_feet_carry_its_weight(simulate, tmp_path, ground, height, motor):
    pose = ", ".join(f"{leg}_thigh_joint = 0.8, {leg}_calf_joint = -1.6" for leg in LEGS)
    (tmp_path / "scene.toml").write_text(f"""
        simulation = {{ duration = 2, step = 0.002 }}
        output.interval = "none"
        material.m = {{ density = 2600, friction = 0.6 }}
        [[body]]
        material = "m"
        shape = {{ type = "plane", normal = [0, 0, 1] }}
        [[robot]]
        file = "{URDF}"
        material = "m"
        position = [0, 0, {height}]
        motor = {motor}
        joint_positions = {{ {pose} }}
        {ground}""")
    report = simulate("scene.toml")
    assert report["warnings"] == []

    def end_of(name):
        return np.genfromtxt(tmp_path / f"out/tracks/{name}.csv", delimiter=",", names=True)[-100:]

    weight = 9.81 * sum(float(mass.get("value")) for mass in ElementTree.parse(URDF).iter("mass"))
    feet = [end_of(f"{leg}_calf")["fz"].mean() for leg in LEGS]
    assert sum(feet) == pytest.approx(weight, rel=0.01)
    trunk = end_of("trunk")
    assert trunk["z"].min() > 0.28 and trunk["qw"].min() > 0.99 and np.ptp(trunk["z"]) < 1e-3
