//! The order of each integrator, against answers found another way.

use crate::test_scene::*;
use cairnsim::{Integrator, Joint, Spring};

/// Asserts that each halving of the step divides `error` by 2 with Euler's rule, and by 4 with the trapezoidal rule.
#[track_caller]
fn assert_orders(error: impl Fn(Integrator, f64) -> f64) {
    for (integrator, order) in INTEGRATORS.into_iter().zip([1.0, 2.0]) {
        let errors = [0.008, 0.004, 0.002, 0.001].map(|step| error(integrator, step).abs());
        for pair in errors.windows(2) {
            assert!(((pair[0] / pair[1]).log2() - order).abs() < 0.1, "{integrator:?}: {errors:?}");
        }
    }
}

#[test]
fn a_double_pendulum() {
    // The reference is Lagrange's equations for two unit masses on unit rods, integrated by a Runge-Kutta method.
    let rates = |state: glam::DVec4| {
        let [a, b, u, v] = state.into();
        let (sin, cos) = (a - b).sin_cos();
        let (first, second) = (-v * v * sin - 2.0 * G * a.sin(), u * u * sin - G * b.sin());
        let det = 2.0 - cos * cos;
        glam::DVec4::new(u, v, (first - cos * second) / det, (2.0 * second - cos * first) / det)
    };
    let (mut state, h) = (glam::DVec4::new(1.0, 1.0, 0.0, 0.0), 1e-4);
    for _ in 0..8000 {
        let k1 = rates(state);
        let k2 = rates(state + k1 * h / 2.0);
        let k3 = rates(state + k2 * h / 2.0);
        state += (k1 + 2.0 * k2 + 2.0 * k3 + rates(state + k3 * h)) * h / 6.0;
    }
    let rod = |angle: f64| DVec3::new(angle.sin(), 0.0, -angle.cos());
    assert_orders(|integrator, step| {
        let mut scene = TestScene::new(0.5).by(integrator);
        let places = [ORIGIN, rod(1.0).into(), (2.0 * rod(1.0)).into()];
        let [first, second] = [1, 2].map(|k| scene.add(scene.sphere(0.01, places[k]).mass(1.0)));
        scene.join(Joint::distance(None, first, [places[0], places[1]]));
        scene.join(Joint::distance(first, second, [places[1], places[2]]));
        scene.run(0.8, step);
        scene.position(second).distance(rod(state.x) + rod(state.y))
    });
}

#[test]
fn a_wheel_that_rolls_on_a_floor_against_a_spring() {
    assert_orders(|integrator, step| {
        let mut scene = TestScene::new(1.0).by(integrator);
        scene.floor();
        let wheel = scene.add(scene.sphere(0.1, [0.0, 0.0, 0.1]).mass(1.0));
        let spring = Spring::new(None, wheel, [[-1.0, 0.0, 0.1], [0.0, 0.0, 0.1]]);
        scene.world.add_spring(spring.stiffness(35.0).rest_length(1.1)).unwrap();
        scene.run(0.8, step);
        scene.position(wheel).x - 0.1 * (1.0 - (5.0 * 0.8_f64).cos())
    });
}

#[test]
fn the_trapezoidal_rule_settles_a_pile_and_bounces_a_ball() {
    let mut scene = TestScene::new(0.5).by(Integrator::Trapezoidal);
    let walls = scene.bin(DVec3::ZERO, 0.15);
    scene.pour(300, 0.15, 0.3);
    scene.add(scene.cuboid([0.05; 3], [0.07, 0.07, 0.35]));
    scene.run(2.0, 0.005);
    assert_near(-walls.iter().map(|&wall| scene.force(wall).z).sum::<f64>(), scene.weight(), 0.01);

    let mut scene =
        TestScene::of(0.5, |material| material.restitution(0.5)).by(Integrator::Trapezoidal);
    scene.floor();
    let ball = scene.add(scene.sphere(0.1, [0.0, 0.0, 1.1]));
    scene.run(1.5 * (2.0 / G).sqrt(), 0.001);
    assert_near(scene.position(ball).z - 0.1, 0.25, 0.02);
}
