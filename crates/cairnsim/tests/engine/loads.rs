//! Heavy bodies on light ones. The larger cases are in `checks/test_loads.py`.

use crate::stage::*;

#[test]
fn a_cube_rests_on_one_that_is_up_to_a_million_times_lighter() {
    for (mass, restitution) in [(1e2, 0.0), (1e3, 0.0), (1e4, 0.0), (1e6, 0.0), (1e6, 0.3)] {
        let mut stage = Stage::of(0.5, |material| material.restitution(restitution));
        let floor = stage.floor();
        let light = stage.add(stage.cuboid([0.1; 3], [0.0, 0.0, 0.05]));
        let heavy = stage.add(stage.cuboid([0.1; 3], [0.01, 0.005, 0.155]).mass(mass));
        stage.run(0.5, 0.005);
        assert_near(-stage.force(floor).z, stage.weight(), 1e-3);
        assert_below(stage.position(light).distance(DVec3::Z * 0.05), 1e-4);
        assert_below(stage.position(heavy).distance(DVec3::new(0.01, 0.005, 0.15)), 1e-4);
    }
}

#[test]
fn a_column_of_200_spheres_does_not_bounce_when_it_lands() {
    let mut stage = Stage::new(0.5);
    let floor = stage.floor();
    // Side by side, so that the scene is too large to be given sweeps to spare.
    for (row, k) in (0..8).flat_map(|row| (0..200).map(move |k| (f64::from(row), f64::from(k)))) {
        stage.add(stage.sphere(0.01, [0.1 * row, 0.0, 0.0101 + 0.02 * k]));
    }
    stage.run(0.2, 0.002);
    for _ in 0..50 {
        stage.step(0.002);
        assert_near(-stage.force(floor).z, stage.weight(), 0.01);
    }
}
