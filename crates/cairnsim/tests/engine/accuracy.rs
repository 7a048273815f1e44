//! The control of the error in time: right answers at long steps, and a true verdict where it is switched off.

use crate::test_scene::*;
use cairnsim::{BodyId, Force, Integrator, Joint, Motor};

/// A ball of radius 5 cm, one metre above a floor.
fn dropped_ball(restitution: f64) -> (TestScene, BodyId) {
    let mut scene = TestScene::of(0.5, |material| material.restitution(restitution));
    scene.floor();
    let ball = scene.add(scene.sphere(0.05, DVec3::Z * 1.05));
    (scene, ball)
}

#[test]
fn a_ball_bounces_to_rest_in_the_time_of_its_geometric_series() {
    for step in [0.002, 0.02] {
        let (mut scene, ball) = dropped_ball(0.8);
        scene.step(step);
        while scene.velocity(ball).length() > 1e-6 || scene.position(ball).z > 0.05 + 1e-6 {
            scene.step(step);
        }
        assert_near(scene.world.time(), (2.0 / G).sqrt() * (1.0 + 0.8) / (1.0 - 0.8), 0.01);
    }
}

#[test]
fn a_block_slides_to_rest_and_then_reports_no_velocity() {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    let block = scene.add(scene.cuboid([0.2, 0.2, 0.1], DVec3::Z * 0.05).velocity([2.0, 0.0, 0.0]));
    for _ in 0..30 {
        scene.step(0.02);
        let expected = (2.0 - 0.5 * G * scene.world.time()).max(0.0);
        assert_below(scene.velocity(block).distance(DVec3::X * expected), 2e-3);
    }
    assert_near(scene.position(block).x, 2.0 * 2.0 / (2.0 * 0.5 * G), 1e-3);
}

#[test]
fn a_blow_passes_along_a_row_that_it_crosses_within_one_step() {
    let mut scene = TestScene::of(0.0, |material| material.restitution(1.0));
    scene.world.set_gravity([0.0; 3]).unwrap();
    scene.add(scene.sphere(0.01, DVec3::X * -0.03).velocity([10.0, 0.0, 0.0]));
    let row = [0.0, 0.03, 0.06, 0.09].map(|x| scene.add(scene.sphere(0.01, DVec3::X * x)));
    scene.step(0.01);
    assert_near(scene.position(row[3]).x, 0.09 + 0.1 - 4.0 * 0.01, 1e-3);
    row[..3].iter().for_each(|&ball| assert_below(scene.velocity(ball).x, 1e-3));
}

#[test]
fn a_heavy_block_bounces_off_a_light_one_that_lies_on_the_floor() {
    let mut scene = TestScene::of(0.5, |material| material.restitution(0.3));
    scene.floor();
    scene.add(scene.cuboid([0.1; 3], DVec3::Z * 0.05));
    let heavy = scene.add(scene.cuboid([0.1; 3], DVec3::Z * 0.2).mass(1e4));
    let report = scene.world.run(0.5, 0.005, |_| Ok(())).unwrap();
    assert!(report.substeps < 2000, "{report:?}");
    assert_near(scene.position(heavy).z, 0.15, 2e-3);
    assert_below(scene.velocity(heavy).length(), 1e-3);
}

#[test]
fn a_limit_on_the_substeps_leaves_an_error_that_the_report_names() {
    for limit in [Some(0), None] {
        let (mut scene, ball) = dropped_ball(0.8);
        scene.configure(|solver| solver.max_subdivisions = limit);
        assert_eq!(scene.world.run(0.44, 0.02, |_| Ok(())).unwrap().inaccuracy, None);
        let named = scene.step(0.02).inaccuracy.map(|it| (it.body, it.ratio > 100.0));
        assert_eq!(named, limit.map(|_| (Some(ball), true)));
    }
}

#[test]
fn a_tighter_accuracy_gives_a_smaller_error() {
    let errors = [1e-2, 1e-5].map(|accuracy| {
        let (mut scene, ball) = dropped_ball(0.5);
        scene.configure(|solver| solver.accuracy = accuracy);
        scene.run(0.6, 0.02);
        let since = 0.6 - (2.0 / G).sqrt();
        let height = 0.5 * (2.0 * G).sqrt() * since - 0.5 * G * since * since;
        (scene.position(ball).z - 0.05 - height).abs() / (accuracy * 0.05)
    });
    assert!(errors.iter().all(|&error| error < 1.0), "{errors:?}");
}

#[test]
fn a_distant_bed_of_grains_neither_changes_a_tumbling_block_nor_takes_its_substeps() {
    let [alone, beside] = [0, 400].map(|grains| {
        let mut scene = TestScene::of(0.5, |material| material.restitution(0.5));
        scene.floor();
        let block = scene.cuboid([0.1, 0.2, 0.3], DVec3::Z * 0.5).rotation([1.0, 2.0, 0.0], 0.5);
        let block = scene.add(block.velocity(X));
        for k in 0..grains {
            scene.add(scene.sphere(0.01, [100.0 + 0.02 * f64::from(k), 0.0, 0.01]));
        }
        let report = scene.world.run(0.6, 0.005, |_| Ok(())).unwrap();
        assert!(report.substeps > 140);
        (scene.position(block), report.contact_updates)
    });
    assert_below(alone.0.distance(beside.0), 1e-3);
    // The bed has one solve a step, of a few sweeps.
    assert!(beside.1 < alone.1 + 120 * 800 * 10, "{alone:?} {beside:?}");
}

#[test]
fn every_scheme_brings_a_fine_grain_to_its_terminal_velocity_at_a_long_step() {
    let stokes = 2.0 / 9.0 * 1000.0 * G * 1e-10 / 1e-3;
    for integrator in [Integrator::Leapfrog, Integrator::Trapezoidal] {
        let mut scene = TestScene::new(0.5).by(integrator);
        let grain = scene.add(scene.sphere(1e-5, ORIGIN));
        scene.world.add_force(Force::drag(1e-3, 0.0, [0.0; 3])).unwrap();
        scene.run(0.1, 0.01);
        assert_near(-scene.velocity(grain).z, stokes, 1e-3);
        assert_near(-scene.position(grain).z, 0.1 * stokes, 1e-2);
    }
}

#[test]
fn a_small_pile_with_restitution_comes_to_rest() {
    for restitution in [0.3, 0.8] {
        let mut scene =
            TestScene::of(0.5, |material| material.restitution(restitution).rolling_friction(0.05));
        scene.bin(DVec3::ZERO, 0.07);
        scene.pour(40, 0.07, 0.2);
        scene.run(1.5, 0.004);
        // That would lift the balls by a thousandth of a radius. It leaves room for one that still rolls.
        assert_below(scene.world.energy().kinetic, 1e-3 * scene.weight() * 0.01);
    }
}

#[test]
fn a_grain_that_bounces_beside_a_bed_counts_as_one_of_its_grains() {
    let [beside, far] = [0.1, 10.0].map(|y| {
        let mut scene = TestScene::of(0.5, |material| material.restitution(0.5));
        scene.floor();
        for k in 0..144 {
            scene.add(
                scene.sphere(0.01, [0.02 * f64::from(k % 12), -0.02 * f64::from(k / 12), 0.01]),
            );
        }
        scene.add(scene.sphere(0.01, [0.1, y, 0.06]));
        scene.world.run(0.2, 0.002, |_| Ok(())).unwrap().substeps
    });
    assert!(beside == 100 && far > 110, "{beside}, {far}");
}

#[test]
fn a_block_breaks_away_when_a_rising_force_reaches_its_static_friction() {
    for (step, distant_grains) in [(0.002, 0), (0.02, 0), (0.02, 150)] {
        let mut scene = TestScene::of(0.3, |material| material.static_friction(0.6));
        scene.floor();
        for k in 0..distant_grains {
            scene.add(scene.sphere(0.1, [100.0 + 0.2 * f64::from(k), 0.0, 0.1]));
        }
        let block = scene.add(scene.cuboid([0.2, 0.2, 0.05], DVec3::Z * 0.025).mass(1.0));
        scene.world.add_force(Force::on(block, |t| [3.25 * t, 0.0, 0.0])).unwrap();
        scene.run(2.0, step);
        let sliding = 2.0 - 0.6 * G / 3.25;
        assert_near(
            scene.velocity(block).x,
            0.3 * G * sliding + 0.5 * 3.25 * sliding * sliding,
            0.01,
        );
    }
}

#[test]
fn a_small_bob_on_a_long_arm_keeps_its_period() {
    // Released from the horizontal, it has the period `4 K(1/√2) √(L / g)`.
    let mut scene = TestScene::new(0.5);
    let bob = scene.add(scene.sphere(0.002, X));
    scene.join(Joint::hinge(None, bob, ORIGIN, Y));
    let quarter = 1.8540746773 / G.sqrt();
    scene.run(13.0 * quarter, quarter / 60.0);
    assert_below(scene.position(bob).x, 2e-3);
}

#[test]
fn a_slow_ball_bounces_however_short_the_step_is() {
    let mut scene = TestScene::of(0.0, |material| material.restitution(0.5));
    scene.world.set_gravity([0.0; 3]).unwrap();
    scene.floor();
    let ball = scene.add(scene.sphere(0.05, DVec3::Z * 0.050001).velocity([0.0, 0.0, -0.01]));
    scene.run(2e-4, 1e-6);
    assert_near(scene.velocity(ball).z, 0.005, 1e-3);
}

#[test]
fn a_slow_blow_passes_along_a_row_beside_a_distant_bed() {
    let mut scene = TestScene::of(0.0, |material| material.restitution(1.0));
    scene.world.set_gravity([0.0; 3]).unwrap();
    for k in 0..150 {
        scene.add(scene.sphere(0.1, [100.0 + 0.2 * f64::from(k), 0.0, 0.0]));
    }
    scene.add(scene.sphere(0.05, DVec3::X * -0.10000123).velocity([0.001, 0.0, 0.0]));
    let row = [0.0, 0.1, 0.2].map(|x| scene.add(scene.sphere(0.05, DVec3::X * x)));
    scene.run(0.02, 0.001);
    assert_near(scene.velocity(row[2]).x, 0.001, 1e-3);
}

#[test]
fn a_small_impulse_at_the_start_is_not_taken_for_a_force() {
    let mut scene = TestScene::new(0.5);
    let block = scene.add(scene.cuboid([0.2, 0.2, 0.05], ORIGIN));
    scene.join(Joint::slider(None, block, ORIGIN, X).motor(Motor::speed(|_| 0.001)));
    for _ in 0..3 {
        scene.step(0.005);
        assert_near(scene.velocity(block).x, 0.001, 0.01);
    }
}

#[test]
fn a_hinge_in_fast_flight_stops_dead_at_its_limit() {
    for step in [1e-4, 3e-4, 0.01] {
        let mut scene = TestScene::weightless(0.5);
        let ball = scene.sphere(0.05, ORIGIN).velocity([10.0, 0.0, 0.0]);
        let pair = [scene.add(ball.clone()), scene.add(ball.angular_velocity([0.0, 0.0, 2.0]))];
        scene.join(Joint::hinge(pair[0], pair[1], ORIGIN, Z).limits(-0.05, 0.0333));
        scene.run(0.03, step);
        pair.iter().for_each(|&ball| assert_near(scene.spin(ball).z, 1.0, 1e-3));
    }
}
