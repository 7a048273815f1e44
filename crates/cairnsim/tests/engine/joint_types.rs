//! What each type of joint leaves free, and the limits, friction and strength that it may have.

use crate::test_scene::*;
use cairnsim::{BodyId, Joint, Motor};

#[test]
fn each_type_keeps_just_the_velocities_that_it_leaves_free() {
    type Make = fn(BodyId) -> Joint;
    let types: [(Make, [u8; 6]); 8] = [
        (|body| Joint::ball(None, body, ORIGIN), [0, 0, 0, 1, 1, 1]),
        (|body| Joint::hinge(None, body, ORIGIN, Y), [0, 0, 0, 0, 1, 0]),
        (|body| Joint::slider(None, body, ORIGIN, X), [1, 0, 0, 0, 0, 0]),
        (|body| Joint::fixed(None, body, ORIGIN), [0; 6]),
        (|body| Joint::cylindrical(None, body, ORIGIN, Z), [0, 0, 1, 0, 0, 1]),
        (|body| Joint::universal(None, body, ORIGIN, [X, Z]), [0, 0, 0, 1, 0, 1]),
        (|body| Joint::planar(None, body, ORIGIN, Y), [1, 0, 1, 0, 1, 0]),
        (|body| Joint::distance(None, body, [X, ORIGIN]), [0, 1, 1, 1, 1, 1]),
    ];
    for (make, free) in types {
        let mut scene = TestScene::weightless(0.5);
        let body =
            scene.add(scene.sphere(0.1, ORIGIN).velocity([1.0; 3]).angular_velocity([1.0; 3]));
        scene.join(make(body));
        scene.step(1e-5);
        let found = [scene.velocity(body).to_array(), scene.spin(body).to_array()];
        found
            .as_flattened()
            .iter()
            .zip(free)
            .for_each(|(found, free)| assert_below(found - f64::from(free), 1e-3));
        (0..200).for_each(|_| assert_below(scene.step(0.005).joint_error, 1e-5));
    }
}

#[test]
fn a_cardan_shaft_leads_and_lags_as_the_textbook_says() {
    let (mut scene, bend) = (TestScene::weightless(0.5), 0.5_f64);
    let out = DVec3::new(bend.cos(), bend.sin(), 0.0);
    let (first, second) =
        (scene.add(scene.bar(-DVec3::X, ORIGIN)), scene.add(scene.bar(ORIGIN, out)));
    let input = scene.join(Joint::hinge(None, first, ORIGIN, X).motor(Motor::speed(|_| 1.0)));
    let output = scene.join(Joint::hinge(None, second, ORIGIN, out.into()));
    scene.join(Joint::universal(first, second, ORIGIN, [Z, DVec3::Z.cross(out).into()]));
    scene.run(1.0, 0.01);
    assert_near(scene.joint(output).angle.tan(), scene.joint(input).angle.tan() * bend.cos(), 1e-5);
}

#[test]
fn a_rope_is_slack_until_its_length_and_then_holds() {
    for integrator in INTEGRATORS {
        let mut scene = TestScene::new(0.5).by(integrator);
        let bob = scene.add(scene.sphere(0.05, [0.0, 0.0, -0.5]));
        let rope = scene.join(Joint::rope(None, bob, [ORIGIN, [0.0, 0.0, -0.5]]).length(1.0));
        scene.run(0.3, 0.005);
        assert_near(scene.velocity(bob).z, -0.3 * G, 1e-9);
        scene.run(0.2, 0.005);
        assert_near(scene.position(bob).z, -1.0, 1e-6);
        assert_near(scene.joint(rope).reaction.force[2], scene.weight(), 1e-5);
    }
}

#[test]
fn a_falling_arm_stops_at_either_limit_which_then_bears_its_moment() {
    for (integrator, side) in INTEGRATORS.into_iter().flat_map(|i| [(i, 1.0), (i, -1.0)]) {
        let mut scene = TestScene::new(0.5).by(integrator);
        let arm = scene.add(scene.bar(ORIGIN, [side, 0.0, 0.0]));
        let hinge = scene.join(Joint::hinge(None, arm, ORIGIN, Y).limits(-0.5, 0.5));
        for _ in 0..100 {
            scene.step(0.01);
            assert_below(scene.joint(hinge).angle, 0.5 + 1e-5);
        }
        assert_near(scene.joint(hinge).angle, 0.5 * side, 1e-5);
        assert_near(scene.joint(hinge).reaction.torque[1], -side * 0.5 * G * 0.5_f64.cos(), 1e-4);
    }
}

#[test]
fn joint_friction_holds_below_its_limit_and_brakes_above_it() {
    for (integrator, friction) in INTEGRATORS.into_iter().flat_map(|i| [(i, 10.0), (i, 4.0)]) {
        let mut scene = TestScene::new(0.5).by(integrator);
        let block = scene.add(scene.sphere(0.1, ORIGIN).mass(1.0));
        scene.join(Joint::slider(None, block, ORIGIN, Z).friction(friction));
        scene.run(1.0, 0.01);
        assert_below(scene.velocity(block).z + (G - friction).max(0.0), 1e-6);
    }
}

#[test]
fn a_joint_breaks_when_its_load_passes_its_strength() {
    for (by_torque, strength) in [(false, G), (true, 0.5 * G)] {
        for share in [0.99, 1.01] {
            let mut scene = TestScene::new(0.5);
            let arm = scene.add(scene.bar(ORIGIN, X));
            let weaken = if by_torque { Joint::break_torque } else { Joint::break_force };
            let weld = scene.join(weaken(Joint::fixed(None, arm, ORIGIN), share * strength));
            let report = scene.world.run(0.5, 0.01, |_| Ok(())).unwrap();
            assert_eq!(report.broken_joints == [weld], share < 1.0);
            assert_below(
                scene.velocity(arm).z + if share < 1.0 { 0.5 * G } else { 0.0 },
                0.002 * G,
            );
        }
    }
}

#[test]
fn a_jerk_breaks_a_rope_by_its_energy_at_any_step_and_then_goes_on() {
    // The work of 100 N through 0.002 of the radius of 0.05 m is the energy of 1 kg at this speed.
    let least = (2.0_f64 * 100.0 * 0.002 * 0.05).sqrt();
    for (share, step) in [0.9, 1.1].into_iter().flat_map(|it| [(it, 1e-2), (it, 1e-3), (it, 1e-4)])
    {
        let mut scene = TestScene::weightless(0.5);
        let ball = scene.add(scene.sphere(0.05, X).mass(1.0).velocity([share * least, 0.0, 0.0]));
        let rope = Joint::rope(None, ball, [ORIGIN, X]).length(1.003).break_force(100.0);
        let rope = scene.join(rope);
        let report = scene.world.run(0.05, step, |_| Ok(())).unwrap();
        assert_eq!(report.broken_joints == [rope], share > 1.0, "{share} at {step}");
        assert_below(scene.velocity(ball).x - if share > 1.0 { share * least } else { 0.0 }, 1e-4);
    }
}

#[test]
fn a_heavy_hammer_breaks_the_joint_of_a_light_body_only_if_it_brings_the_energy() {
    // The work of 1,000 N through 0.002 of the radius of 0.05 m is the energy of 100 kg at this speed.
    let least = (2.0_f64 * 1000.0 * 0.002 * 0.05 / 100.0).sqrt();
    for (share, step) in [0.85, 1.15].into_iter().flat_map(|it| [(it, 2e-3), (it, 1e-4)]) {
        let mut scene = TestScene::weightless(0.5);
        let light = scene.add(scene.sphere(0.05, ORIGIN).mass(1.0));
        let joint = scene.join(Joint::ball(None, light, ORIGIN).break_force(1000.0));
        let hammer = scene.sphere(0.05, [-0.1005, 0.0, 0.0]).mass(100.0);
        scene.add(hammer.velocity([share * least, 0.0, 0.0]));
        let report = scene.world.run(0.03, step, |_| Ok(())).unwrap();
        assert_eq!(report.broken_joints == [joint], share > 1.0, "{share} at {step}");
    }
}

#[test]
fn a_weight_on_a_rack_feels_the_inertia_of_its_geared_wheels() {
    for integrator in INTEGRATORS {
        let mut scene = TestScene::new(0.5).by(integrator);
        let [rack, pinion, wheel] =
            [0.0, 1.0, 2.0].map(|x| scene.add(scene.sphere(0.1, [x, 0.0, 0.0]).mass(1.0)));
        let guide = scene.join(Joint::slider(None, rack, ORIGIN, Z));
        let first = scene.join(Joint::hinge(None, pinion, X, Y));
        let second = scene.join(Joint::hinge(None, wheel, [2.0, 0.0, 0.0], Y));
        scene.join(Joint::gear(first, guide, 0.1));
        scene.join(Joint::gear(first, second, -3.0));
        scene.run(1.0, 0.002);
        assert_near(scene.velocity(rack).z, -G / (1.0 + 0.4 + 0.4 * 9.0), 1e-5);
        assert_near(scene.joint(second).angle, -30.0 * scene.position(rack).z, 1e-6);
    }
}

#[test]
fn a_bead_held_in_a_bowl_by_a_custom_joint_circles_at_its_height() {
    let mut scene = TestScene::new(0.5).by(cairnsim::Integrator::Trapezoidal);
    let bead =
        scene.add(scene.sphere(0.01, [1.0, 0.0, 1.0]).velocity([0.0, (2.0 * G).sqrt(), 0.0]));
    scene.join(Joint::custom(None, bead, [1.0, 0.0, 1.0], |[x, y, z], _| {
        z - (x + 1.0).powi(2) - y * y
    }));
    scene.run(3.0, 0.002);
    let DVec3 { x, y, z } = scene.position(bead);
    assert_near(z, 1.0, 1e-3);
    assert_near(x * x + y * y, z, 1e-7);
}
