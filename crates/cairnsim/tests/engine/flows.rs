//! Outlets, bodies that exist only for a time, and lost bodies.

use crate::test_scene::*;
use cairnsim::Region;

#[test]
fn a_gate_holds_grains_until_it_goes_and_the_outlet_counts_them_all() {
    let mut scene = TestScene::new(0.3);
    let gate = scene.add(scene.cuboid([2.0, 2.0, 0.1], [0.0, 0.0, -0.05]).fixed().active(0.0, 0.3));
    let drain = scene.world.add_outlet(Region::cuboid([-9.0; 3], [9.0, 9.0, -0.2]).unwrap());
    scene.pour(300, 0.3, 0.1);
    let weight = scene.weight();
    scene.run(0.3, 0.005);
    assert!(scene.force(gate).z < 0.0 && scene.world.free_bodies() == 300);
    for _ in 0..100 {
        scene.step(0.005);
        assert_eq!(scene.world.free_bodies() + scene.world.outlet(drain).unwrap().count, 300);
    }
    assert!(scene.world.body(gate).is_none() && scene.world.free_bodies() == 0);
    assert_near(scene.world.outlet(drain).unwrap().mass * G, weight, 1e-12);
}

#[test]
fn a_body_waits_until_it_is_active() {
    let mut scene = TestScene::new(0.3);
    let late = scene.add(scene.sphere(0.1, DVec3::ZERO).active(0.5, f64::INFINITY));
    scene.run(0.5, 0.01);
    assert!(scene.world.body(late).is_none());
    scene.run(0.25, 0.01);
    assert_near(scene.velocity(late).z, -G * 0.25, rounding());
}

#[test]
fn a_fast_body_cannot_jump_a_thin_outlet() {
    let mut scene = TestScene::weightless(0.3);
    let drain =
        scene.world.add_outlet(Region::cylinder([0.0; 3], [1.0, 0.0, 0.0], 0.1, 0.001).unwrap());
    for y in [0.09, 0.11] {
        scene.add(scene.sphere(0.001, [-0.37, y, 0.0]).velocity([100.0, 0.0, 0.0]));
    }
    scene.step(0.01);
    assert_eq!(scene.world.outlet(drain).unwrap().count, 1);
}

#[test]
fn a_body_that_falls_off_a_table_is_reported_lost_once() {
    let mut scene = TestScene::new(0.3);
    scene.add(scene.cuboid([1.0, 1.0, 0.1], [0.0, 0.0, -0.05]).fixed());
    scene.add(scene.sphere(0.05, [-0.2, 0.0, 0.05]));
    let rolling = scene.add(scene.sphere(0.05, [0.3, 0.0, 0.05]).velocity([1.0, 0.0, 0.0]));
    let lost: Vec<_> = (0..200).flat_map(|_| scene.world.step(0.01).unwrap().lost).collect();
    assert_eq!(lost, [rolling]);
}

#[test]
fn a_gate_that_closes_on_a_grain_is_named() {
    let mut scene = TestScene::new(0.3);
    scene.floor();
    let grain = scene.add(scene.sphere(0.05, [0.0, 0.0, 0.05]));
    let gate = scene.add(scene.cuboid([0.3; 3], [0.0, 0.0, 0.15]).fixed().active(0.1, 1.0));
    scene.run(0.1, 0.01);
    assert_eq!(scene.world.step(0.01).unwrap().overlap.bodies, Some([grain, gate]));
}
