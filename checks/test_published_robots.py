"""Every URDF of PyPI's `example-robot-data` hangs with its stated mass."""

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


def stated_mass(path):
    """The total mass that the URDF gives to the links that can move while the root is fixed."""
    robot = xml.parse(path).getroot()
    joints = {joint.find("child").get("link"): joint for joint in robot.findall("joint")}

    def moves(link):
        joint = joints.get(link)
        return joint is not None and (
            joint.get("type") != "fixed" or moves(joint.find("parent").get("link"))
        )

    links = robot.findall("link/inertial/mass/../..")
    masses = {link.get("name"): float(link.find("inertial/mass").get("value")) for link in links}
    return sum(mass for link, mass in masses.items() if moves(link))


def test_each_hangs_with_its_stated_mass(files, simulate, tmp_path):
    # `ur3.urdf` has no link.
    robots = [path for path in files if path.name != "ur3.urdf"]
    assert len(robots) == 68
    for path in robots:
        robot = f"[[robot]]\nfile = '{path}'\nmaterial = 'm'\nmotor = {{}}\n"
        (tmp_path / "scene.toml").write_text(f"{START}{robot}fixed = true")
        report = simulate("scene.toml", "--force")
        assert report["unconverged_steps"] == 0 and report["max_joint_error"] < 0.002, path
        with (tmp_path / "out/final.csv").open() as final:
            mass = sum(float(row["mass"]) for row in csv.DictReader(final))
        # The margin covers the small mass that cairnsim gives to a moving link that states none.
        assert mass == pytest.approx(stated_mass(path), rel=3e-3), path
