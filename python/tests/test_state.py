"""Setting the state of bodies and joints. The expected values are those of elementary mechanics."""

import numpy as np
import pytest
from cairnsim import AccuracyWarning, InputError, Scene, Simulation
from conftest import BALL, FLOOR, G, arm_scene, goes_on_alike

QUARTER_TURN_ABOUT_Z = [np.sqrt(0.5), 0, 0, np.sqrt(0.5)]


def test_a_ball_that_is_lifted_and_thrown_flies_on_a_parabola(scene):
    simulation = Simulation(scene)
    simulation.step(100)
    ball = simulation.body("ball")
    ball.position, ball.velocity, ball.angular_velocity = [1, 2, 3], [4, 0, 5], [0, 0, np.pi]
    ball.orientation = [2, 0, 0, 0]
    assert list(ball.position) == [1, 2, 3] and list(ball.orientation) == [1, 0, 0, 0]
    results = simulation.run(0.5)
    assert ball.position == pytest.approx([3, 2, 3 + 2.5 - G / 8], abs=1e-9)
    assert ball.orientation == pytest.approx(QUARTER_TURN_ABOUT_Z, abs=1e-6)
    given = 2 * G * 2.9 + 41 + 0.5 * 0.008 * np.pi**2
    assert results.steps["work_flows"][-1] == pytest.approx(given, rel=1e-6)
    assert results.report["energy_error"] < 1e-6 and not results.report["warnings"]


def test_arrays_of_bodies_are_set_whole_or_for_some(scene):
    scene.add_particles(material="glass", positions=[[k, 0, 5] for k in range(1, 201)], radius=0.1)
    simulation = Simulation(scene)
    simulation.step(2)
    places = simulation.positions + [0, 1, 1]
    simulation.positions, simulation.velocities = places, [1, 0, 0]
    some = simulation.bodies([7, "ball"])
    some.velocities = [[0, 2, 0], [0, 3, 0]]
    assert list(some.ids) == [7, 1] and np.array_equal(simulation.positions, places)
    goes_on_alike(simulation, 20)
    moves = simulation.positions - places
    assert moves[:, 2] == pytest.approx(-G / 200)
    assert moves[[0, 6, 8], :2] == pytest.approx(np.array([[0, 0.3], [0, 0.2], [0.1, 0]]))


@pytest.mark.parametrize("modulus", [None, "70 GPa", "10 MPa"])
@pytest.mark.parametrize("steps_before", [0, 5])
def test_a_pose_within_another_body_is_reported_and_adds_no_energy(modulus, steps_before):
    scene = Scene(1, step="1 ms", gravity=[0, 0, 0])
    scene.add_material("m", density=1000, restitution=1, youngs_modulus=modulus)
    scene.add_body(name="a", material="m", shape=BALL)
    scene.add_body(
        name="b", material="m", shape={"type": "box", "size": [1] * 3}, position=[2, 0, 0]
    )
    simulation = Simulation(scene)
    simulation.step(steps_before)
    simulation.body("a").position = [1.7, 0, 0]
    with pytest.warns(AccuracyWarning, match="overlapping.*`a`.*eased apart"):
        results = simulation.run(0.05)
    assert np.abs(simulation.velocities).max() < 1e-5
    assert np.ptp(simulation.positions[:, 0]) == pytest.approx(0.6, abs=1e-3)
    assert len(results.report["warnings"]) == 1


def test_lifting_a_body_out_of_the_floor_is_no_error_of_the_balance(scene):
    simulation = Simulation(scene)
    simulation.step(5)
    simulation.body("ball").position = [0, 0, 0.02]
    with pytest.warns(AccuracyWarning, match="eased apart"):
        results = simulation.run()
    assert results.final["z"][0] == pytest.approx(0.1, abs=1e-3)
    assert abs(results.steps["energy_remainder"][-1]) < 1e-4


def test_a_wall_that_is_moved_holds_bodies_where_it_is_now(scene):
    simulation = Simulation(scene)
    simulation.step(100)
    simulation.body("floor").position = [0, 0, -0.2]
    goes_on_alike(simulation, 100)
    assert simulation.body("ball").position[2] == pytest.approx(-0.1, abs=1e-3)


def test_joints_move_their_links_by_forward_kinematics():
    simulation = Simulation(arm_scene(base="world"))
    assert simulation.joint_names == ("shoulder", "elbow", "wrist")
    a, b, travel = 7.0, -0.5, 0.2
    simulation.joint_speeds = [2, 3, 0.5]
    simulation.joint_positions = [a, b, travel]
    assert simulation.joint_positions == pytest.approx([a, b, travel])
    assert simulation.joint_speeds == pytest.approx([2, 3, 0.5])
    hand = simulation.body("hand")
    reach = (1.25 + travel) * np.exp(1j * (a + b))
    assert complex(*hand.position[:2]) == pytest.approx(np.exp(1j * a) + reach)
    speed = 2j * np.exp(1j * a) + 5j * reach + 0.5 * np.exp(1j * (a + b))
    assert complex(*hand.velocity[:2]) == pytest.approx(speed)
    simulation.joint_speeds = [0, 0, 0]
    goes_on_alike(simulation, 10)
    assert simulation.joint_positions == pytest.approx([a, b, travel], abs=1e-9)


def test_a_base_carries_its_links():
    for fixed in (False, True):
        simulation = Simulation(arm_scene(base="base", fixed=fixed))
        simulation.joint("elbow").coordinate = np.pi / 2
        simulation.joint("elbow").speed = 1
        base, hand = simulation.body("base"), simulation.body("hand")
        base.orientation, base.position = QUARTER_TURN_ABOUT_Z, [10, 0, 0]
        assert hand.position == pytest.approx([8.75, 1, 0])
        assert hand.velocity == pytest.approx([0, -1.25, 0])
        if not fixed:
            base.velocity, base.angular_velocity = [0, 0, 1], [0, 0, 2]
            assert hand.velocity == pytest.approx([-2, -3.75, 1])
        assert simulation.joint_positions == pytest.approx([0, np.pi / 2, 0])
        assert simulation.joint_speeds == pytest.approx([0, 1, 0])
        assert simulation.run(0.1).report["energy_error"] < 1e-3


def test_a_geared_joint_follows():
    scene = arm_scene(base="world")
    scene.add_joint(type="gear", joints=["shoulder", "elbow"], ratio=-2)
    simulation = Simulation(scene)
    simulation.joint("shoulder").coordinate = 4
    simulation.joint("elbow").speed = 1
    assert simulation.joint_positions == pytest.approx([4, -8, 0])
    assert simulation.joint_speeds == pytest.approx([-0.5, 1, 0])
    assert not simulation.run(0.1).report["warnings"]


def test_bonded_bodies_move_together():
    scene = Scene(1, step="5 ms")
    scene.add_material("m", density=1000, bond={"tensile_strength": 1e6, "shear_strength": 1e6})
    scene.add_particles(material="m", positions=[[0, 0, 0], [0.2, 0, 0]], radius=0.1)
    simulation = Simulation(scene)
    simulation.body(0).orientation = QUARTER_TURN_ABOUT_Z
    assert simulation.positions[1] == pytest.approx([0, 0.2, 0])
    with pytest.raises(InputError, match="bonded"):
        simulation.positions = [[0, 0, 0], [0, 1, 0]]


def test_a_refused_change_raises_an_ordinary_error_and_changes_nothing():
    scene = arm_scene(base="world")
    scene.add_body(name="floor", material="m", shape=FLOOR, position=[0, 0, -1])
    scene.add_body(name="gone", material="m", shape=BALL, position=[0, 5, 0])
    simulation = Simulation(scene)
    gone, group = simulation.body("gone"), simulation.bodies(["hand", "gone"])
    simulation.remove(gone)
    twin, hand = simulation.copy(), simulation.body("hand")
    for target, name, value, error, words in [
        (hand, "position", [1, 2], InputError, "shape"),
        (hand, "position", "up", TypeError, "position"),
        (hand, "position", [0, 9, 0], InputError, "`wrist` would come apart"),
        (hand, "velocity", [np.nan, 0, 0], InputError, "velocity"),
        (hand, "velocity", [1e200, 0, 0], InputError, "too fast|velocity"),
        (hand, "orientation", [0, 0, 0, 0], InputError, "no rotation"),
        (hand, "postion", [0, 0, 0], AttributeError, "postion"),
        (hand, "mass", 1, AttributeError, "mass"),
        (gone, "position", [0, 0, 0], LookupError, "does not exist"),
        (group, "velocities", [0, 0, 0], LookupError, "does not exist"),
        (simulation.body("floor"), "velocity", [1, 0, 0], InputError, "fixed"),
        (simulation, "positions", np.zeros((2, 3)), InputError, "shape"),
        (simulation, "positions", None, TypeError, "positions"),
        (simulation, "velocities", [[0] * 3, [1] * 3, [np.inf] * 3], InputError, "velocity"),
        (simulation, "joint_positions", [1, 1], InputError, "shape"),
        (simulation, "joint_positions", [1, 1, 5], InputError, "`wrist`.*limits"),
        (simulation, "joint_speeds", [1, np.nan, 0], InputError, "`elbow`.*finite"),
        (simulation, "joint_targets", [1, 1, 1], InputError, "no motor"),
    ]:
        with pytest.raises(error, match=words):
            setattr(target, name, value)
    for each in (simulation, twin):
        each.step(5)
    assert simulation.state_hash == twin.state_hash


def test_a_slider_crank_follows_its_crank_and_refuses_what_it_cannot_reach():
    scene = arm_scene(base="world")
    scene["joint"][2] |= {"bodies": ["world", "hand"], "limits": [-9, 9]}
    scene.add_joint(type="hinge", bodies=["fore", "hand"], anchor=[2.25, 0, 0], axis=[0, 0, 1])
    simulation = Simulation(scene)
    crank, hand = simulation.joint("shoulder"), simulation.body("hand")
    crank.speed = 2
    for angle in (1, 8, -3):
        crank.coordinate = angle
        across = np.sqrt(1.25**2 - np.sin(angle) ** 2)
        assert hand.position == pytest.approx([np.cos(angle) + across, 0, 0], abs=1e-8)
        speed = -2 * np.sin(angle) * (1 + np.cos(angle) / across)
        assert simulation.joint_speeds[[0, 2]] == pytest.approx([2, speed])
        assert crank.coordinate == pytest.approx(angle)
    before = simulation.state_hash
    with pytest.raises(InputError, match="`wrist` is in a closed loop"):
        simulation.joint("wrist").coordinate = 0.5
    assert simulation.state_hash == before and crank.coordinate == pytest.approx(-3)
    goes_on_alike(simulation, 10)


def test_the_parallelograms_of_a_hexapod_keep_its_shins_upright():
    simulation = Simulation(Scene.example("hexapod"))
    simulation.step(50)
    trunk, angles = simulation.body("trunk"), np.tile([0, 0.4], 6)
    trunk.position, trunk.orientation = [0, 0, 1], [1, 0, 0, 0]
    simulation.joint_positions = angles
    assert simulation.joint_positions == pytest.approx(angles, abs=1e-8)
    assert list(trunk.position) == [0, 0, 1]
    shin = simulation.body("L1.shin")
    # The crank is parallel to the links that carry the shin, and these are 0.16 m long.
    place = [0.3, 0.17 + 0.16 * np.cos(0.4), 0.93 + 0.16 * np.sin(0.4)]
    assert shin.position == pytest.approx(place, abs=1e-6)
    assert shin.orientation == pytest.approx([1, 0, 0, 0], abs=1e-6)


def test_in_two_dimensions_the_state_stays_in_its_plane(scene):
    scene.set("simulation.plane", "xz")
    simulation = Simulation(scene)
    ball = simulation.body("ball")
    ball.velocity = [1, 1e-19, 0]
    assert list(ball.velocity) == [1, 0, 0]
    for name, value in [("velocity", [0, 1, 0]), ("orientation", QUARTER_TURN_ABOUT_Z)]:
        with pytest.raises(InputError, match="plane"):
            setattr(ball, name, value)


def test_a_robot_that_is_set_into_the_floor_is_lifted_whole():
    scene = Scene(1, step="2 ms")
    scene.add_material("m", density=1000)
    scene.add_body(material="m", shape=FLOOR)
    scene.add_body(name="trunk", material="m", shape=BALL, position=[0, 0, 1], mass=20)
    scene.add_body(name="foot", material="m", shape=BALL, position=[0, 0, 0.1], mass=1)
    leg = {"type": "slider", "axis": [0, 0, 1], "motor": {"position": 0, "kp": 1e4, "kd": 100}}
    scene.add_joint(name="leg", bodies=["trunk", "foot"], **leg)
    simulation = Simulation(scene)
    simulation.body("trunk").position = [0, 0, 0.93]
    with pytest.warns(AccuracyWarning, match="eased apart"):
        simulation.step()
    assert simulation.positions[:, 2] == pytest.approx([1, 0.1], abs=1e-3)


def test_a_run_stops_at_rest_and_goes_on_after_an_edit(scene):
    scene["simulation"].update(duration=100, stop_at_rest=True)
    simulation = Simulation(scene)
    assert simulation.run().report["time"] < 2
    steps = simulation.steps
    simulation.step(500)
    assert simulation.steps == steps + 500
    simulation.positions = [0, 0, 2]
    assert simulation.run().report["time"] < 10
    assert simulation.positions[0, 2] == pytest.approx(0.1, abs=1e-3)
