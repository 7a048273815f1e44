//! Motors with targets of speed, force and position, and controllers that set them.

use crate::test_scene::*;
use cairnsim::{Integrator, Joint, JointId, Motor, World};

/// Adds a body of 2 kg on a vertical slider that `motor` drives.
fn lift(scene: &mut TestScene, motor: Motor) -> JointId {
    let car = scene.add(scene.sphere(0.1, ORIGIN).mass(2.0));
    scene.join(Joint::slider(None, car, ORIGIN, Z).motor(motor))
}

#[test]
fn a_lift_at_a_steady_speed_takes_its_weight_times_that_in_power() {
    for integrator in INTEGRATORS {
        let mut scene = TestScene::new(0.5).by(integrator);
        let lift = lift(&mut scene, Motor::speed(|_| 0.5));
        scene.run(1.0, 0.01);
        let state = scene.joint(lift);
        assert_near(state.coordinate, 0.5, 1e-6);
        assert_near(state.motor_force, 2.0 * G, 1e-6);
        assert_near(state.power, G, 1e-6);
    }
}

#[test]
fn a_force_a_force_limit_and_an_armature_set_the_acceleration() {
    for integrator in INTEGRATORS {
        let motors = [
            (Motor::force(|_| 30.0), 2.0),
            (Motor::speed(|_| 100.0).max_force(30.0), 2.0),
            (Motor::position(|_| 100.0).gains(1e4, 10.0).max_force(30.0), 2.0),
            (Motor::force(|t| 60.0 * t).armature(3.0), 5.0),
        ];
        for (motor, inertia) in motors {
            let mut scene = TestScene::new(0.5).by(integrator);
            let lift = lift(&mut scene, motor);
            scene.run(1.0, 0.01);
            // Leapfrog's half kicks use the acceleration of the last substep, an error of second order.
            let margin = if integrator == Integrator::Leapfrog { 5e-4 } else { 1e-5 };
            assert_near(scene.joint(lift).speed, (30.0 - 2.0 * G) / inertia, margin);
        }
    }
}

#[test]
fn a_pd_controller_sags_by_the_weight_over_its_gain_however_high_that_is() {
    for kp in [1e3, 1e9] {
        let mut scene = TestScene::new(0.5);
        let lift = lift(&mut scene, Motor::position(|_| 0.1).gains(kp, 100.0));
        scene.run(2.0, 0.01);
        assert_near(0.1 - scene.joint(lift).coordinate, 2.0 * G / kp, 1e-3);
    }
}

#[test]
fn a_motor_reaches_a_far_position_within_its_speed_and_stays() {
    for integrator in INTEGRATORS {
        let mut scene = TestScene::new(0.5).by(integrator);
        let lift = lift(&mut scene, Motor::position(|_| 1.0).max_speed(0.4).max_force(100.0));
        scene.run(1.0, 0.01);
        assert_near(scene.joint(lift).speed, 0.4, 1e-6);
        scene.run(4.0, 0.01);
        assert_near(scene.joint(lift).coordinate, 1.0, 1e-6);
    }
}

#[test]
fn a_position_motor_closes_a_lag_in_its_time_constant_at_any_step() {
    for step in [0.001, 0.02] {
        let mut scene = TestScene::new(0.5);
        let lift = lift(&mut scene, Motor::position(|_| 1.0).time_constant(0.2));
        scene.run(0.4, step);
        assert_near(1.0 - scene.joint(lift).coordinate, (-2.0_f64).exp(), 0.01);
    }
}

#[test]
fn a_motor_with_a_limited_force_brakes_in_time() {
    // Going down, it has only 5.4 N to spare for braking.
    for (target, step) in [(1.0, 0.002), (-1.0, 0.002), (-1.0, 0.02)] {
        let mut scene = TestScene::new(0.5);
        let lift = lift(&mut scene, Motor::position(move |_| target).max_force(25.0));
        while scene.world.time() < 3.0 {
            scene.step(step);
            assert!(scene.joint(lift).coordinate * target < 1.001, "{:?}", scene.joint(lift));
        }
        assert_near(scene.joint(lift).coordinate, target, 1e-4);
    }
}

#[test]
fn a_controller_balances_a_pole_on_a_cart_and_a_clone_repeats_it() {
    let mut scene = TestScene::new(0.5);
    let cart = scene.add(scene.sphere(0.1, ORIGIN).mass(1.0));
    let pole = scene.add(scene.bar(ORIGIN, [0.1_f64.sin(), 0.0, 0.1_f64.cos()]).mass(0.1));
    let rail = scene.join(Joint::slider(None, cart, ORIGIN, X).motor(Motor::force(|_| 0.0)));
    let pivot = scene.join(Joint::hinge(cart, pole, ORIGIN, Y).start(0.1));
    let controller = |world: &mut World| {
        let (cart, pole) = (world.joint(rail).unwrap(), world.joint(pivot).unwrap());
        world.set_target(
            rail,
            40.0 * pole.coordinate + 9.0 * pole.speed + 1.5 * cart.coordinate + 3.0 * cart.speed,
        )
    };
    scene.world.run(0.3, 0.01, controller).unwrap();
    let mut twin = scene.world.clone();
    assert!(scene.world.run(10.0, 0.01, controller).unwrap().converged);
    assert_below(scene.joint(pivot).coordinate, 1e-3);
    twin.run(10.0, 0.01, controller).unwrap();
    assert_eq!(twin.state_hash(), scene.world.state_hash());
}
