"""Changing values, joints and walls during a run. Each change must also survive a checkpoint."""

import numpy as np
import pytest
from cairnsim import InputError, Results, Scene, Simulation
from conftest import BALL, G, arm_scene, command, goes_on_alike

BOX = {"type": "box", "size": [0.2, 0.2, 0.2]}
LID = {"type": "plane", "normal": [0, 0, -1]}


def test_a_block_slides_once_its_friction_is_lowered(scene):
    scene.set("body.ball.shape", BOX)
    simulation = Simulation(scene)
    simulation.set("simulation.gravity", [3, 0, -10])
    simulation.step(200)
    assert abs(simulation.velocities[0, 0]) < 1e-6
    simulation.set("material.glass.friction", 0.1)
    goes_on_alike(simulation, 100)
    assert simulation.velocities[0, 0] == pytest.approx(2 * 0.5, rel=1e-4)
    simulation.set("simulation.gravity", [0, 0, "2 m/s^2"])
    goes_on_alike(simulation, 100)
    assert simulation.velocities[0] == pytest.approx([1, 0, 1], abs=1e-4)
    assert simulation.results().report["energy_error"] < 1e-3


def test_a_load_is_replaced_and_not_added_to(scene):
    scene.set("simulation.gravity", [0, 0, 0])
    scene.add_body(material="glass", shape=BALL, position=[0, 5, 1], mass=1)
    simulation = Simulation(scene)
    for force, impulse in [
        (4, 0.4),
        ("20*t", 0.3),
        ([[0, 1], [0.2512, 1], [0.2513, 0]], 0.05125),
        (0, 0),
    ]:
        before = simulation.velocities[1, 0]
        simulation.set("body.2.force", [force, 0, 0])
        goes_on_alike(simulation, 20)
        assert simulation.velocities[1, 0] - before == pytest.approx(impulse, abs=1e-9)


def test_drag_and_the_solver_can_change(scene):
    scene.set("body.ball.position", [0, 0, 100])
    simulation = Simulation(scene)
    simulation.set("solver.accuracy", 1e-4)
    for viscosity in (1000, 100):
        simulation.set("drag.viscosity", viscosity)
        goes_on_alike(simulation, 100)
        stokes = 2 * G / (6 * np.pi * viscosity * 0.1)
        assert simulation.velocities[0, 2] == pytest.approx(-stokes, rel=1e-3)
    assert simulation.results().report["settings"]["accuracy"] == 1e-4


def test_the_rate_of_an_inlet_changes(scene):
    region = {"type": "box", "min": [1, 1, 1], "max": [2, 2, 2]}
    scene.add_inlet(name="feed", material="glass", radius=0.01, region=region, rate=100)
    simulation = Simulation(scene)
    simulation.step(20)
    simulation.set("inlet.feed.rate", 400)
    goes_on_alike(simulation, 20)
    assert simulation.tracks["feed"]["count"][-1] == pytest.approx(10 + 40, abs=1)


def test_a_wall_goes_on_from_where_it_is_when_its_motion_changes(scene):
    scene.add_body(name="drum", material="glass", shape=BOX, position=[3, 0, 1], fixed=True)
    simulation = Simulation(scene)
    simulation.step(20)
    drum = simulation.body("drum")
    drum.position = [4, 0, 1]
    simulation.set(
        "body.drum.motion", {"axis": [0, 0, 1], "angle": "2*t", "translate": ["t", 0, 0]}
    )
    goes_on_alike(simulation, 100)
    simulation.set("body.drum.motion.angle", "-t")
    simulation.set("body.drum.motion.translate", [0, "2*t", 0])
    goes_on_alike(simulation, 40)
    assert drum.position == pytest.approx([4.5, 0.4, 1])
    assert drum.orientation == pytest.approx([np.cos(0.4), 0, 0, np.sin(0.4)])


def test_a_floor_becomes_a_conveyor(scene):
    scene.set("body.ball.shape", BOX)
    simulation = Simulation(scene)
    simulation.step(200)
    simulation.set("body.floor.surface_velocity", [0.5, 0, 0])
    goes_on_alike(simulation, 10)
    assert simulation.velocities[0, 0] == pytest.approx(0.5 * G * 0.05, rel=1e-3)


@pytest.mark.parametrize("out", [None, "out"])
def test_moving_walls_come_and_go(scene, out):
    simulation = Simulation(scene, out)
    simulation.step(20)
    keys = {"material": "glass", "shape": LID, "position": [0, 0, 0.21]}
    lid = simulation.add_body(name="lid", press={"force": 30}, **keys)
    goes_on_alike(simulation, 20)
    simulation.set("body.lid.press.force", 50)
    goes_on_alike(simulation, 20)
    assert simulation.body("floor").contact_force[2] == pytest.approx(-50 - 2 * G, rel=1e-3)
    simulation.remove(lid)
    goes_on_alike(simulation, 20)
    assert simulation.body("floor").contact_force[2] == pytest.approx(-2 * G, rel=1e-3)

    simulation.set("material.glass.friction", 0)
    motion = {"translate": ["0.5*t", 0, 0]}
    keys = {"material": "glass", "shape": BOX, "position": [-0.25, 0, 0.1], "motion": motion}
    ram = simulation.add_body(name="ram", **keys)
    goes_on_alike(simulation, 40)
    assert ram.position[0] == pytest.approx(-0.15)
    simulation.remove(ram)
    goes_on_alike(simulation, 20)
    assert simulation.positions[0, 0] == pytest.approx(0.1, abs=1e-3)
    assert len(simulation.tracks["ram"]) == 40 and len(simulation.tracks["floor"]) == 140


@pytest.mark.parametrize("out", [None, "out"])
def test_a_joint_is_added_where_the_bodies_are_and_removed_again(scene, out):
    scene.set("body.ball.position", [0, 0, 5])
    scene.set("body.ball.angular_velocity", [1, 2, 3])
    simulation = Simulation(scene, out)
    ball = simulation.body("ball")
    for _ in range(2):
        simulation.step(20)
        height = ball.position[2]
        grip = simulation.add_joint(name="grip", type="fixed", bodies=["world", "ball"])
        goes_on_alike(simulation, 20)
        assert ball.position[2] == pytest.approx(height, abs=1e-6)
        assert grip.reaction_force[2] == pytest.approx(2 * G, rel=1e-5)
        simulation.remove_joint("grip")
        goes_on_alike(simulation, 20)
        assert ball.velocity[2] == pytest.approx(-G * 0.1, rel=1e-5) and not grip.exists
        for stale in (lambda own=grip: own.coordinate, lambda: simulation.joint("grip")):
            with pytest.raises(LookupError):
                stale()
    assert len(simulation.tracks["grip"]) == 40
    assert simulation.results().report["broken_joints"] == 0

    ball.velocity, top = [0, 0, 0], ball.position + [0, 0, 1]
    ends = {"bodies": ["world", "ball"], "anchors": [top, ball.position]}
    spring = simulation.add_spring(stiffness=200, damping=40, **ends)
    goes_on_alike(simulation, 400)
    assert spring.coordinate == pytest.approx(1 + 2 * G / 200, rel=1e-4)


def test_a_motor_keeps_a_programs_target_when_its_gains_change():
    scene = arm_scene(base="world")
    scene.set("joint.wrist.motor", {"position": 0, "kp": 100, "kd": 20})
    scene.set("body.hand.force", [10, 0, 0])
    simulation = Simulation(scene)
    assert np.array_equal(simulation.joint_targets, [np.nan, np.nan, 0], equal_nan=True)
    simulation.joint_targets = simulation.joint_targets + 0.2
    simulation.set("joint.wrist.motor.kp", 200)
    goes_on_alike(simulation, 400)
    assert simulation.joint_positions[2] == pytest.approx(0.25, abs=1e-4)
    assert simulation.joint_forces == pytest.approx([0, 0, -10], abs=1e-2)
    simulation.set("joint.wrist.motor.position", 0.1)
    goes_on_alike(simulation, 400)
    assert simulation.joint_positions[2] == pytest.approx(0.15, abs=1e-4)


LIFT = """<robot name="lift"><link name="world"/>
<link name="car"><inertial><mass value="2"/>
<inertia ixx="1" iyy="1" izz="1" ixy="0" ixz="0" iyz="0"/></inertial>
<collision><geometry><sphere radius="0.1"/></geometry></collision></link>
<joint name="rail" type="prismatic"><parent link="world"/><child link="car"/><axis xyz="0 0 1"/>
<limit lower="-1" upper="1" effort="0" velocity="0"/></joint></robot>"""


def test_the_motors_of_a_robot_change(tmp_path):
    (tmp_path / "lift.urdf").write_text(LIFT)
    scene = Scene(1, step="5 ms")
    scene.add_material("m", density=1000)
    scene.add_robot(file="lift.urdf", material="m", motor={"kp": 1000, "kd": 80})
    simulation = Simulation(scene)
    simulation.set("robot.0.motor.kp", 500)
    simulation.set("robot.0.motors.rail.position", 0.5)
    goes_on_alike(simulation, 400)
    assert simulation.joint_positions == pytest.approx([0.5 - 2 * G / 500], abs=1e-4)
    with pytest.raises(InputError, match="no joint `rial`"):
        simulation.set("robot.0.motors.rial.kp", 1)


def test_a_refused_key_says_why_and_changes_nothing(scene):
    simulation, twin = Simulation(scene), Simulation(scene)
    for key, value, words in [
        ("simulation.step", 0.1, "cannot change during a run.*gravity"),
        ("material.glass.density", 1, "cannot change during a run.*friction"),
        ("body.ball.position", [0, 0, 1], "handle"),
        ("output.dump", True, "cannot change during a run"),
        ("material.glas.friction", 1, "no material `glas`"),
        ("material.glass.fiction", 1, "unknown key"),
        ("material.glass.friction", -1, "friction"),
        ("simulation.gravity", [0, 0, np.nan], "gravity"),
        ("body.floor.force", [1, 0, 0], "fixed"),
        ("body.floor.press", {"force": 1}, "does not press"),
        ("body.ball.motion", {"translate": ["t", 0, 0]}, "fixed body"),
    ]:
        with pytest.raises(InputError, match=words):
            simulation.set(key, value)
    goes_on_alike(simulation, 5)
    twin.step(5)
    assert simulation.state_hash == twin.state_hash


def test_the_command_sets_a_value_as_it_resumes(scene, tmp_path):
    with Simulation(scene, "out") as simulation:
        simulation.run()
        twin = simulation.copy()
    before = (tmp_path / "out/report.json").read_bytes()
    refused = command("resume", "out", "--duration", "0.2", "--set", "simulation.step=1ms")
    assert refused.returncode == 2 and "cannot change during a run" in refused.stderr
    assert (tmp_path / "out/report.json").read_bytes() == before

    gravity = "simulation.gravity=[0, 0, 1]"
    assert command("resume", "out", "--duration", "0.2", "--set", gravity).returncode == 0
    assert command("resume", "out", "--duration", "0.3").returncode == 0
    assert Results("out").final["vz"][0] == pytest.approx(0.2, rel=1e-6)
    twin.set("simulation.gravity", [0, 0, 1])
    assert twin.run(0.2).report["state_hash"] == Results("out").report["state_hash"]
