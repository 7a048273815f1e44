//! Heavy bodies on light ones. The larger cases are in `checks/test_loads.py`.

use crate::test_scene::*;
use cairnsim::Joint;

#[test]
fn a_cube_rests_on_one_that_is_up_to_a_million_times_lighter() {
    for (mass, restitution) in [(1e2, 0.0), (1e3, 0.0), (1e4, 0.0), (1e6, 0.0), (1e6, 0.3)] {
        let mut scene = TestScene::of(0.5, |material| material.restitution(restitution));
        let floor = scene.floor();
        let light = scene.add(scene.cuboid([0.1; 3], [0.0, 0.0, 0.05]));
        let heavy = scene.add(scene.cuboid([0.1; 3], [0.01, 0.005, 0.155]).mass(mass));
        scene.run(0.5, 0.005);
        assert_near(-scene.force(floor).z, scene.weight(), 1e-3);
        assert_below(scene.position(light).distance(DVec3::Z * 0.05), 1e-4);
        assert_below(scene.position(heavy).distance(DVec3::new(0.01, 0.005, 0.15)), 1e-4);
    }
}

/// Drops `columns` of 200 spheres on a floor, and asserts that it then bears their weight. The solver allows a small
/// scene extra sweeps, so fewer than eight columns would hide slow convergence.
pub fn assert_columns_rest(mut scene: TestScene, columns: u32) {
    let (floor, other_weight) = (scene.floor(), scene.weight());
    for (row, k) in
        (0..columns).flat_map(|row| (0..200).map(move |k| (f64::from(row), f64::from(k))))
    {
        scene.add(scene.sphere(0.01, [0.1 * row, 0.0, 0.0101 + 0.02 * k]));
    }
    scene.run(0.2, 0.002);
    for _ in 0..50 {
        scene.step(0.002);
        assert_near(-scene.force(floor).z, scene.weight() - other_weight, 0.01);
    }
}

#[test]
fn a_column_of_200_spheres_does_not_bounce_when_it_lands() {
    assert_columns_rest(TestScene::new(0.5), 8);
}

#[test]
fn nor_does_it_with_cohesion_or_beside_a_joint() {
    assert_columns_rest(TestScene::of(0.5, |material| material.cohesion(0.01)), 8);
    let mut scene = TestScene::new(0.5);
    let bob = scene.add(scene.sphere(0.01, [100.0, 0.0, 1.0]));
    scene.join(Joint::ball(None, bob, [100.0, 0.0, 1.05]));
    assert_columns_rest(scene, 8);
}
