//! Springs and dampers.

use crate::test_scene::*;
use cairnsim::{BodyId, Integrator, Joint, Spring};
use std::f64::consts::TAU;

/// Adds a body of 1 kg at the origin, hung on a spring from a point at the height `above`.
fn hang(scene: &mut TestScene, above: f64, law: impl FnOnce(Spring) -> Spring) -> BodyId {
    let bob = scene.add(scene.sphere(0.05, ORIGIN).mass(1.0));
    scene.world.add_spring(law(Spring::new(None, bob, [[0.0, 0.0, above], ORIGIN]))).unwrap();
    bob
}

#[test]
fn a_spring_too_stiff_to_move_visibly_rests_at_mg_over_k_with_a_step_of_10_ms() {
    for (stiffness, above) in [(1e9, 1.0), (1e9, 0.0), (1e13, 0.0)] {
        let mut scene = TestScene::new(0.5);
        let bob = hang(&mut scene, above, |spring| spring.stiffness(stiffness));
        scene.run(2.0, 0.01);
        assert_eq!(scene.step(0.01).substeps, 1);
        assert_near(-scene.position(bob).z, G / stiffness, 1e-4);
    }
}

#[test]
fn a_spring_with_no_damper_keeps_its_amplitude_through_a_hundred_swings() {
    for stiffness in [100.0, 1e4_f64] {
        let mut scene = TestScene::new(0.5);
        hang(&mut scene, 1.0, |spring| spring.stiffness(stiffness));
        scene.run(100.0 * TAU / stiffness.sqrt(), 0.01);
        assert_below(scene.energy(), 0.02 * 0.5 * G * G / stiffness);
    }
}

#[test]
fn the_trapezoidal_rule_keeps_the_energy_of_a_spring_of_any_stiffness() {
    for stiffness in [100.0, 1e5, 1e9] {
        let mut scene = TestScene::new(0.5).by(Integrator::Trapezoidal);
        hang(&mut scene, 1.0, |spring| spring.stiffness(stiffness));
        for _ in 0..500 {
            scene.step(0.01);
            assert_below(scene.energy(), 0.01 * G * G / stiffness);
        }
    }
}

#[test]
fn a_damped_oscillator_follows_its_formula() {
    let mut scene = TestScene::new(0.5).by(Integrator::Trapezoidal);
    let bob = hang(&mut scene, 1.0, |spring| spring.stiffness(101.0).damping(2.0));
    for _ in 0..1000 {
        scene.step(0.002);
        let t = scene.world.time();
        let left = (-t).exp() * ((10.0 * t).cos() + 0.1 * (10.0 * t).sin());
        assert_below(scene.position(bob).z * 101.0 / G + 1.0 - left, 1e-3);
    }
}

#[test]
fn a_torsion_spring_has_its_period_through_many_turns() {
    let mut scene = TestScene::new(0.5).by(Integrator::Trapezoidal);
    let wheel = scene.add(scene.sphere(0.5, ORIGIN).mass(10.0));
    let axle = scene.join(Joint::hinge(None, wheel, ORIGIN, Z));
    scene
        .world
        .add_spring(Spring::torsion(None, wheel, Z).stiffness(1.0).rest_length(10.0))
        .unwrap();
    scene.run(TAU / 2.0, TAU / 1000.0);
    assert_near(scene.joint(axle).angle, 20.0, 1e-4);
}

#[test]
fn curves_give_the_rest_and_the_terminal_speed() {
    // Euler's scheme damps the bouncing on the stop.
    let mut scene = TestScene::new(0.5).by(Integrator::Euler);
    let stop = [[0.0, 0.0], [0.1, 0.0], [0.2, 1.0], [0.201, 1.0 + 1e6]];
    let caught = hang(&mut scene, 1.0, |spring| spring.force_curve(&stop));
    scene.run(2.0, 0.01);
    assert_near(-scene.position(caught).z - 0.2, (G - 1.0) * 1e-9, 1e-3);

    let mut scene = TestScene::new(0.5);
    let braked = hang(&mut scene, 1.0, |spring| {
        spring.damping_curve(&[[0.0, 0.0], [1.0, 2.0], [2.0, 102.0]])
    });
    scene.run(2.0, 0.01);
    assert_near(-scene.velocity(braked).z, 1.0 + (G - 2.0) / 100.0, 1e-6);
}

/// Projection ignores springs, so this ball is then an articulation that has contacts and no joint rows.
#[test]
fn a_body_on_a_spring_is_eased_out_of_the_floor() {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    let ball = scene.add(scene.sphere(0.1, [0.0, 0.0, 0.099]));
    let spring = Spring::new(None, ball, [[1.0, 0.0, 0.099], [0.0, 0.0, 0.099]]).stiffness(10.0);
    scene.world.add_spring(spring).unwrap();
    scene.run(0.05, 0.005);
    assert_near(scene.position(ball).z, 0.1, 0.002);
}
