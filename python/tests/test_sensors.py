import numpy as np
import pytest
from cairnsim import InputError, Scene, Simulation
from conftest import BALL, G, arm_scene


def first_spheres(origins, directions, centres, radii):
    """By brute force: the distance to the first sphere along each ray, and that sphere's index."""
    offsets = centres - origins[:, None]
    along = np.einsum("rsk,rk->rs", offsets, directions)
    square = radii**2 - (offsets**2).sum(axis=2) + along**2
    half = np.sqrt(np.maximum(square, 0))
    distances = np.where((square > 0) & (along + half > 0), np.maximum(along - half, 0), np.inf)
    return distances.min(axis=1), distances.argmin(axis=1)


@pytest.mark.parametrize("is_periodic", [False, True])
def test_rays_meet_the_spheres_that_brute_force_finds(is_periodic):
    periodic = {"x": [0, 1], "y": [0, 1]} if is_periodic else None
    scene = Scene(1, step="10 ms", periodic=periodic)
    scene.add_material("m", density=1000)
    region = {"type": "box", "min": [0, 0, 0], "max": [1, 1, 1]}
    scene.add_particles(material="m", count=200, radius=[0.02, 0.05], region=region)
    simulation, random = Simulation(scene, threads=1), np.random.default_rng(1)
    origins, directions = random.random((300, 3)), random.normal(size=(300, 3))
    directions[:30] = np.repeat(np.eye(3), 10, axis=0)
    unit = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    steps = range(-2, 3) if is_periodic else [0]
    for _ in range(2):
        images = np.vstack([simulation.positions + [i, j, 0] for i in steps for j in steps])
        radii = np.tile(simulation.radii, len(steps) ** 2)
        distances, nearest = first_spheres(origins, unit, images, radii)
        hits, met = simulation.cast_rays(origins, directions, 1.5), distances <= 1.5
        assert 50 < met.sum() < 300
        assert hits.distances == pytest.approx(np.where(met, distances, np.inf), abs=1e-6)
        assert np.array_equal(hits.bodies, np.where(met, nearest % 200, -1))
        simulation.step(10)


def test_rays_meet_planes_and_meshes_and_can_ignore_bodies(scene, tmp_path):
    (tmp_path / "ramp.obj").write_text("v 2 -1 0\nv 4 -1 2\nv 4 1 2\nv 2 1 0\nf 1 2 3\nf 1 3 4\n")
    scene.add_body(material="glass", fixed=True, shape={"type": "mesh", "file": "ramp.obj"})
    simulation = Simulation(scene)
    origins = [[0, 0, 3], [1, 0, 3], [3.5, 0.2, 3]]
    hits = simulation.cast_rays(origins, [0, 0, -2])
    assert hits.distances == pytest.approx([2.8, 3, 1.5]) and list(hits.bodies) == [1, 0, 2]
    assert hits.normals[2] == pytest.approx(np.array([-1, 0, 1]) / np.sqrt(2))
    assert simulation.cast_rays(origins[0], [0, 0, -1], ignore="ball").distances == 3
    simulation.body("ball").position = [1, 0, 1]
    assert simulation.cast_rays(origins, [0, 0, -1]).distances[1] == pytest.approx(1.9)
    for wrong in ([0, 0, 0], [0, 1], [np.nan, 0, 1], np.ones((2, 3))):
        with pytest.raises(InputError):
            simulation.cast_rays(origins, wrong)


def test_an_imu_reads_the_support_in_its_own_frame_and_nothing_in_free_fall(scene):
    scene.set("body.ball.rotation", {"axis": [1, 0, 0], "angle": "90 deg"})
    simulation = Simulation(scene)
    ball = simulation.body("ball")
    simulation.step(3)
    assert ball.imu().acceleration == pytest.approx([0, G, 0], abs=1e-4)
    ball.position = [0, 0, 5]
    simulation.step()
    assert simulation.copy().body("ball").imu().acceleration == pytest.approx([0, 0, 0], abs=1e-9)


def test_an_imu_on_a_turning_arm_reads_the_centripetal_acceleration():
    scene = arm_scene("world")
    scene.set("joint.shoulder.motor", {"speed": 2})
    simulation = Simulation(scene)
    simulation.remove_joint("wrist")
    simulation.step(20)
    reading = simulation.body("upper").imu(offset=[0.25, 0, 0])
    assert reading.angular_velocity == pytest.approx([0, 0, 2], abs=1e-3)
    assert reading.acceleration == pytest.approx([-4 * 0.75, 0, 0], abs=0.02)


def test_the_contact_forces_on_a_stack_balance_each_weight(scene):
    scene.add_body(material="glass", shape=BALL, position=[0, 0, 0.3], mass=3)
    simulation = Simulation(scene)
    simulation.record_contacts = True
    simulation.step(3)
    assert simulation.net_contact_forces[:, 2] == pytest.approx([2 * G, 3 * G], rel=1e-4)
    named = simulation.bodies(["ball", "floor"]).net_contact_forces
    assert named[:, 2] == pytest.approx([2 * G, -5 * G], rel=1e-4)
