import numpy as np
import pytest
from cairnsim import AccuracyWarning, InputError, Scene, Simulation

X, Y = 500_000 + 0.5 * np.arange(12), 5_200_000 + 2.0 * np.arange(7)
HEIGHTS = np.random.default_rng(1).uniform(800, 801, (7, 12))
TETRAHEDRON = {
    "type": "mesh",
    "vertices": np.vstack([np.zeros(3), np.eye(3)]) / 10,
    "triangles": np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]),
}


def on_terrain(heights=HEIGHTS, x=X, y=Y):
    scene = Scene(0.01, step=0.01)
    scene.add_material("rock", density=3000)
    scene.add_body(material="rock", shape=dict(type="heightfield", heights=heights, x=x, y=y))
    scene.add_release(count=2, material="rock", radius=1e-5, points=[[X[2], Y[1]], [X[9], Y[5]]])
    return scene


@pytest.mark.parametrize("order", [np.s_[:, :], np.s_[::-1, :], np.s_[:, ::-1]])
def test_heights_lie_at_their_coordinates_in_either_order(order):
    scene = on_terrain(HEIGHTS[order], X[order[1]], Y[order[0]])
    scene.save("scene.toml")
    for own in (scene, Scene.load("scene.toml")):
        assert Simulation(own).positions[:, 2] == pytest.approx(HEIGHTS[[1, 5], [2, 9]], abs=1e-4)


@pytest.mark.parametrize("hole", [np.ma.masked, np.nan])
def test_a_masked_height_or_one_of_nan_is_a_hole(hole):
    heights = np.ma.array(HEIGHTS, copy=True)
    heights[5, 9] = hole
    with pytest.raises(InputError, match="in a hole"):
        Simulation(on_terrain(heights))


def test_a_mesh_of_arrays_has_the_mass_of_its_solid(scene):
    scene.add_body(material="glass", shape=TETRAHEDRON, position=[1, 0, 0])
    scene.add_particles(material="glass", shape=TETRAHEDRON, positions=[[2, 0, 1]])
    assert Simulation(scene).masses[1:] == pytest.approx([2500 * 0.1**3 / 6] * 2)
    assert "vertices" in TETRAHEDRON


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        (TETRAHEDRON | {"triangles": [[0, 1, 4]]}, "there is no vertex 4"),
        (TETRAHEDRON | {"vertices": np.full((4, 3), np.nan)}, "not finite"),
        (TETRAHEDRON | {"file": "a.obj"}, "remove one"),
        (dict(type="heightfield", heights=HEIGHTS.T, x=X, y=Y), r"give shape \(7, 12\)"),
        (dict(type="heightfield", heights=HEIGHTS, x=X), "needs `y`"),
        (dict(type="heightfield", heights=HEIGHTS, x=np.arange(12) ** 2, y=Y), "evenly"),
        (dict(type="heightfield", heights=HEIGHTS * np.inf, x=X, y=Y), "infinite"),
    ],
)
def test_wrong_arrays_are_refused_at_once(scene, shape, message):
    with pytest.raises(InputError, match=message):
        scene.add_body(material="glass", shape=shape)


def test_rays_meet_a_terrain_that_is_added_during_a_run():
    scene = Scene(1)
    scene.add_material("rock", density=3000)
    scene.add_particles(material="rock", positions=[[X[0], Y[0], 900]], radius=1)
    simulation = Simulation(scene)
    simulation.add_body(material="rock", shape=dict(type="heightfield", heights=HEIGHTS, x=X, y=Y))
    hits = simulation.cast_rays([[X[k], Y[k], 810] for k in (2, 5)], [0, 0, -1])
    assert hits.distances == pytest.approx(810 - HEIGHTS[[2, 5], [2, 5]], abs=1e-4)


def test_a_rock_at_rest_slides_when_it_is_given_a_velocity():
    scene = Scene(10, step=0.01)
    scene.add_material("rock", density=3000, friction=0.5)
    flat = dict(type="heightfield", heights=np.zeros_like(HEIGHTS), x=X, y=Y)
    scene.add_body(material="rock", shape=flat)
    slab = dict(type="box", size=[1, 1, 0.2])
    scene.add_release(
        count=2,
        material="rock",
        shape=slab,
        rotation=dict(axis=[0, 0, 1], angle=0),
        points=[[X[3], Y[3]]],
    )
    simulation = Simulation(scene)
    simulation.step(300)
    simulation.velocities = [[3, 0, 0], [0, 0, 0]]
    simulation.step(100)
    assert simulation.positions[:, 0] - X[3] == pytest.approx([9 / 9.81, 0], abs=0.005)


def balls_on_a_plain(level=0):
    scene = Scene(10, step=0.02)
    scene.add_material("rock", density=3000)
    flat = dict(type="heightfield", heights=np.full_like(HEIGHTS, level), x=X, y=Y)
    scene.add_body(name="plain", material="rock", shape=flat)
    scene.add_release(count=2, material="rock", radius=0.5, points=[[X[3], Y[3]]])
    scene.add_measure(name="maps", type="rockfall")
    return Simulation(scene)


@pytest.mark.parametrize("records", [False, True])
def test_rocks_weigh_on_the_ground_at_every_step(records):
    simulation = balls_on_a_plain()
    simulation.record_contacts = records
    weight, bodies = 9.81 * simulation.masses[0], simulation.bodies([0, 1, 2])
    for _ in range(100):
        simulation.step()
        assert bodies.net_contact_forces[:, 2] / weight == pytest.approx([-2, 1, 1], rel=1e-3)


def test_a_rock_that_is_set_into_the_ground_comes_out_on_top():
    simulation = balls_on_a_plain()
    simulation.positions = [X[3], Y[3], -0.2]
    with pytest.warns(AccuracyWarning, match="eased apart"):
        simulation.step(20)
    assert simulation.positions[:, 2] == pytest.approx(0.5, abs=0.002)


def test_a_rock_that_is_put_under_the_ground_is_reported():
    simulation = balls_on_a_plain()
    simulation.add_particles(material="rock", radius=0.5, positions=[[X[3], Y[3], -2]])
    with pytest.warns(AccuracyWarning, match="body 3 was under the terrain"):
        simulation.step()


def test_a_terrain_cannot_be_lost_by_removal_or_by_the_state_of_another():
    simulation = balls_on_a_plain()
    with pytest.raises(InputError, match="maps"):
        simulation.remove("plain")
    with pytest.raises(InputError, match="another scene"):
        simulation.restore(balls_on_a_plain(level=1).save())
    simulation.restore(balls_on_a_plain().save())
