//! Heavy bodies on light ones. The larger cases are in `checks/test_loads.py`.

use crate::test_scene::*;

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

#[test]
fn a_column_of_200_spheres_does_not_bounce_when_it_lands() {
    let mut scene = TestScene::new(0.5);
    let floor = scene.floor();
    // Eight columns stand side by side, because the solver allows a small scene extra sweeps, which would hide slow
    // convergence.
    for (row, k) in (0..8).flat_map(|row| (0..200).map(move |k| (f64::from(row), f64::from(k)))) {
        scene.add(scene.sphere(0.01, [0.1 * row, 0.0, 0.0101 + 0.02 * k]));
    }
    scene.run(0.2, 0.002);
    for _ in 0..50 {
        scene.step(0.002);
        assert_near(-scene.force(floor).z, scene.weight(), 0.01);
    }
}
