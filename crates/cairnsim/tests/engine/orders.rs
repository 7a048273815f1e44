//! The order of each integrator, against answers found another way.

use crate::test_scene::*;
use cairnsim::{Integrator, Joint, Spring};

/// Asserts that each halving of the step divides `error` by 2 with Euler's rule, and by 4 with the others.
#[track_caller]
fn assert_orders(error: impl Fn(Integrator, f64) -> f64) {
    for (integrator, order) in INTEGRATORS.into_iter().zip([2.0, 1.0, 2.0]) {
        let errors = [0.008, 0.004, 0.002, 0.001].map(|step| error(integrator, step).abs());
        for pair in errors.windows(2) {
            assert!(((pair[0] / pair[1]).log2() - order).abs() < 0.1, "{integrator:?}: {errors:?}");
        }
    }
}

/// A scene whose steps are never subdivided.
fn at_fixed_steps(friction: f64, integrator: Integrator) -> TestScene {
    let mut scene = TestScene::new(friction).by(integrator);
    scene.configure(|solver| (solver.max_subdivisions, solver.tolerance) = (Some(0), Some(1e-6)));
    scene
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
        let mut scene = at_fixed_steps(0.5, integrator);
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
        let mut scene = at_fixed_steps(1.0, integrator);
        scene.floor();
        let wheel = scene.add(scene.sphere(0.1, [0.0, 0.0, 0.1]).mass(1.0));
        let spring = Spring::new(None, wheel, [[-1.0, 0.0, 0.1], [0.0, 0.0, 0.1]]);
        scene.world.add_spring(spring.stiffness(35.0).rest_length(1.1)).unwrap();
        scene.run(0.8, step);
        scene.position(wheel).x - 0.1 * (1.0 - (5.0 * 0.8_f64).cos())
    });
}

#[test]
fn a_block_that_slides_across_a_slope_converges_at_second_order() {
    // The reference is the equation of a point with Coulomb friction, by the midpoint rule at a tiny step.
    let (sin, cos) = 0.4_f64.sin_cos();
    let acceleration = |v: DVec3| DVec3::X * G * sin - v.normalize() * 0.3 * G * cos;
    let (mut position, mut velocity, h) = (DVec3::Z * 0.01, DVec3::Y * 2.0, 1e-5);
    for _ in 0..80_000 {
        let middle = velocity + acceleration(velocity) * h / 2.0;
        (position, velocity) = (position + middle * h, velocity + acceleration(middle) * h);
    }
    let errors = [0.032, 0.016, 0.008].map(|step| {
        let mut scene = at_fixed_steps(0.3, Integrator::Leapfrog);
        scene.world.set_gravity([G * sin, 0.0, -G * cos]).unwrap();
        scene.floor();
        let block =
            scene.add(scene.cuboid([0.1, 0.1, 0.02], DVec3::Z * 0.01).velocity([0.0, 2.0, 0.0]));
        scene.run(0.8, step);
        scene.position(block).distance(position)
    });
    assert!(errors[0] > 3.3 * errors[1] && errors[1] > 3.3 * errors[2], "{errors:?}");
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
