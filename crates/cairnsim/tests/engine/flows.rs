use crate::stage::*;
use cairnsim::Region;

#[test]
fn a_gate_holds_grains_until_it_goes_and_the_outlet_counts_them_all() {
    let mut stage = Stage::new(0.3);
    let gate = stage.add(stage.cuboid([2.0, 2.0, 0.1], [0.0, 0.0, -0.05]).fixed().active(0.0, 0.3));
    let drain = stage.world.add_outlet(Region::cuboid([-9.0; 3], [9.0, 9.0, -0.2]).unwrap());
    stage.pour(300, 0.3, 0.1);
    let weight = stage.weight();
    stage.run(0.3, 0.005);
    assert!(stage.force(gate).z < 0.0 && stage.world.free_bodies() == 300);
    for _ in 0..100 {
        stage.step(0.005);
        assert_eq!(stage.world.free_bodies() + stage.world.outlet(drain).unwrap().count, 300);
    }
    assert!(stage.world.body(gate).is_none() && stage.world.free_bodies() == 0);
    assert_near(stage.world.outlet(drain).unwrap().mass * G, weight, 1e-12);
}

#[test]
fn a_body_waits_until_it_is_active() {
    let mut stage = Stage::new(0.3);
    let late = stage.add(stage.sphere(0.1, DVec3::ZERO).active(0.5, f64::INFINITY));
    stage.run(0.5, 0.01);
    assert!(stage.world.body(late).is_none());
    stage.run(0.25, 0.01);
    assert_near(stage.velocity(late).z, -G * 0.25, rounding());
}

#[test]
fn a_fast_body_cannot_jump_a_thin_outlet() {
    let mut stage = Stage::weightless(0.3);
    let drain =
        stage.world.add_outlet(Region::cylinder([0.0; 3], [1.0, 0.0, 0.0], 0.1, 0.001).unwrap());
    for y in [0.09, 0.11] {
        stage.add(stage.sphere(0.001, [-0.37, y, 0.0]).velocity([100.0, 0.0, 0.0]));
    }
    stage.step(0.01);
    assert_eq!(stage.world.outlet(drain).unwrap().count, 1);
}

#[test]
fn a_body_that_falls_off_a_table_is_reported_lost_once() {
    let mut stage = Stage::new(0.3);
    stage.add(stage.cuboid([1.0, 1.0, 0.1], [0.0, 0.0, -0.05]).fixed());
    stage.add(stage.sphere(0.05, [-0.2, 0.0, 0.05]));
    let rolling = stage.add(stage.sphere(0.05, [0.3, 0.0, 0.05]).velocity([1.0, 0.0, 0.0]));
    let lost: Vec<_> = (0..200).flat_map(|_| stage.world.step(0.01).unwrap().lost).collect();
    assert_eq!(lost, [rolling]);
}

#[test]
fn a_gate_that_closes_on_a_grain_is_named() {
    let mut stage = Stage::new(0.3);
    stage.floor();
    let grain = stage.add(stage.sphere(0.05, [0.0, 0.0, 0.05]));
    let gate = stage.add(stage.cuboid([0.3; 3], [0.0, 0.0, 0.15]).fixed().active(0.1, 1.0));
    stage.run(0.1, 0.01);
    assert_eq!(stage.world.step(0.01).unwrap().overlap.bodies, Some([grain, gate]));
}
