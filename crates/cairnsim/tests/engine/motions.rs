//! Walls that move, and conveyors.

use crate::test_scene::*;
use cairnsim::{Error, Joint, Motion, Shape};

#[test]
fn a_ball_leaves_a_shaken_floor_only_when_that_falls_faster_than_gravity() {
    for (peak, leaves) in [(0.98, false), (1.1, true)] {
        let mut scene = TestScene::new(0.5);
        let height = move |t: f64| peak * G / 400.0 * (1.0 - (20.0 * t).cos());
        let floor = scene.body(Shape::plane([0.0, 0.0, 1.0]), DVec3::ZERO);
        let floor =
            scene.add(floor.motion(Motion::new().translate(move |t| [0.0, 0.0, height(t)])));
        let ball = scene.add(scene.sphere(0.01, DVec3::Z * 0.01));
        let mut widest = 0.0_f64;
        for _ in 0..600 {
            scene.step(0.001);
            widest = widest.max(scene.position(ball).z - 0.01 - height(scene.world.time()));
        }
        assert_eq!(widest > 1e-6, leaves);
        assert_near(scene.position(floor).z, height(0.6), 1e-12);
        assert_near(scene.velocity(floor).z, peak * G / 20.0 * 12.0_f64.sin(), 1e-4);
    }
}

/// A ball that rolls on a turntable moves in a circle at 2/7 of the table's angular speed, wherever it starts.
#[test]
fn a_ball_on_a_turntable_circles_at_two_sevenths_of_its_rate() {
    for table in [Shape::plane([0.0, 0.0, 1.0]), Shape::mesh(&floor_mesh(5)).unwrap()] {
        let mut scene = TestScene::new(1.0);
        let turning = Motion::new().rotate([0.0, 0.0, 1.0], |t| 3.5 * t).pivot([0.0; 3]);
        scene.add(scene.body(table, DVec3::X * 0.1).motion(turning));
        let ball = scene.add(scene.sphere(0.02, [0.2, 0.0, 0.02]));
        scene.run(0.2, 0.001);
        let before = scene.velocity(ball);
        scene.run(1.0, 0.001);
        assert_near(before.angle_between(scene.velocity(ball)), 1.0, 0.005);
    }
}

#[test]
fn a_conveyor_brings_a_block_up_to_its_speed_and_stays_put() {
    let mut scene = TestScene::new(0.5);
    let belt = scene.add(
        scene.cuboid([4.0, 1.0, 0.1], DVec3::Z * -0.05).fixed().surface_velocity([1.0, 0.0, 0.0]),
    );
    let block = scene.add(scene.cuboid([0.2, 0.2, 0.1], DVec3::Z * 0.05));
    let ball = scene.add(scene.sphere(0.05, [0.0, 0.3, 0.05]));
    scene.run(0.1, 0.001);
    assert_near(scene.velocity(block).x, 0.05 * G, 1e-3);
    scene.run(0.5, 0.001);
    assert_near(scene.velocity(block).x, 1.0, 1e-4);
    assert_near(scene.velocity(ball).x, 2.0 / 7.0, 1e-4);
    assert_eq!(scene.position(belt), DVec3::Z * -0.05);
}

#[test]
fn a_fast_paddle_sweeps_up_a_ball_that_was_far_from_it() {
    let mut scene = TestScene::weightless(0.0);
    let blade = Shape::mesh(&sheet([1, 1], |u, v| DVec3::new(u, 0.0, v - 0.5))).unwrap();
    scene.add(
        scene.body(blade, DVec3::ZERO).motion(Motion::new().rotate([0.0, 0.0, 1.0], |t| 10.0 * t)),
    );
    let ball = scene.add(scene.sphere(0.005, [0.0, 0.3, 0.0]));
    scene.run(0.25, 0.001);
    // Once struck, the ball slides outwards like a bead on a rotating rod: r = r₀ cosh(ω t).
    let struck = std::f64::consts::FRAC_PI_2 - 0.005 / 0.3;
    assert_near(scene.position(ball).length(), 0.3 * (2.5 - struck).cosh(), 0.02);
}

#[test]
fn a_joint_follows_a_moving_wall() {
    let mut scene = TestScene::new(0.5);
    let crane = scene
        .add(scene.sphere(0.01, DVec3::Z).motion(Motion::new().translate(|t| [0.0, 0.0, t * t])));
    let load = scene.add(scene.sphere(0.05, DVec3::ZERO));
    let rope = scene.world.add_joint(Joint::ball(crane, load, [0.0, 0.0, 1.0])).unwrap();
    scene.run(1.0, 0.01);
    assert_near(scene.position(load).z, 1.0, 1e-4);
    assert_near(
        scene.world.joint(rope).unwrap().reaction.force[2],
        scene.weight() * (1.0 + 2.0 / G),
        1e-3,
    );
}

#[test]
fn the_suggested_step_resolves_a_vibration_that_starts_from_rest() {
    let mut scene = TestScene::new(0.5);
    let hum = Motion::new().translate(|t| [1e-5 * (1.0 - (628.3 * t).cos()), 0.0, 0.0]);
    scene.add(scene.cuboid([1.0; 3], DVec3::Z * -0.5).motion(hum));
    scene.add(scene.sphere(0.1, DVec3::Z * 0.1));
    assert!((0.01 / 200.0..0.01 / 20.0).contains(&scene.world.suggested_step_for(1.0).unwrap()));
}

#[test]
fn a_motion_that_stops_being_finite_stops_the_run() {
    let mut scene = TestScene::new(0.5);
    scene.add(
        scene
            .sphere(0.1, DVec3::ZERO)
            .motion(Motion::new().translate(|t| [(0.05 - t).sqrt(), 0.0, 0.0])),
    );
    let error = (0..10).find_map(|_| scene.world.step(0.01).err());
    assert!(matches!(error, Some(Error::Invalid { key: "motion", .. })));
}

#[test]
fn what_rests_on_an_accelerating_wall_neither_slips_nor_bounces() {
    let mut scene = TestScene::of(0.1, |material| material.static_friction(0.6).restitution(0.9));
    let surge = Motion::new().translate(|t| [10.0 * t * t, 0.0, 1.5 * G * t * t]);
    let floor = scene.add(scene.body(Shape::plane([0.0, 0.0, 1.0]), DVec3::ZERO).motion(surge));
    let block = scene.add(scene.cuboid([0.2, 0.2, 0.05], DVec3::Z * 0.025));
    for _ in 0..200 {
        scene.step(0.002);
        assert_below(
            (scene.position(block) - scene.position(floor)).distance(DVec3::Z * 0.025),
            1e-6,
        );
    }
}

#[test]
fn a_body_that_a_wall_crushes_is_reported_without_endless_effort() {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    let press = Motion::new().translate(|t| [0.0, 0.0, -0.02 * t]);
    scene.add(scene.cuboid([1.0, 1.0, 0.1], DVec3::Z * 0.15).motion(press));
    let cube = scene.add(scene.cuboid([0.1; 3], DVec3::Z * 0.05));
    let reports: Vec<_> = (0..100).map(|_| scene.world.step(0.01).unwrap()).collect();
    assert!(reports[99].pinched == [cube] && reports[99].converged && reports[99].substeps == 1);
}
