"""Every URDF of PyPI's `example-robot-data` hangs, or lies on a floor, with its stated mass."""

import csv
import subprocess
import sys
import xml.etree.ElementTree as xml

import pytest
from conftest import ROOT

pytestmark = pytest.mark.long

DATA = ROOT / "target/example-robot-data"
START = "simulation.duration = 0.3\noutput.interval = 'none'\nmaterial.m.density = 1000\n"


@pytest.fixture(scope="module")
def files():
    if not DATA.exists():
        install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", DATA]
        subprocess.run([*install, "example-robot-data==6.0.0"], check=True)
    return sorted(DATA.rglob("*.urdf"))


def stated_masses(path):
    """That of the links that move while the root is held, and that of all."""
    robot = xml.parse(path).getroot()
    joints = {joint.find("child").get("link"): joint for joint in robot.findall("joint")}

    def moves(link):
        joint = joints.get(link)
        return joint is not None and (
            joint.get("type") != "fixed" or moves(joint.find("parent").get("link"))
        )

    links = robot.findall("link/inertial/mass/../..")
    masses = {link.get("name"): float(link.find("inertial/mass").get("value")) for link in links}
    return sum(mass for link, mass in masses.items() if moves(link)), sum(masses.values())
