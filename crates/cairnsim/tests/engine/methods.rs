//! Every method and law of friction, inside time steps.

use crate::test_scene::*;
use cairnsim::Method::*;
use cairnsim::{Friction, Joint, Method, Motor, Plane, SolveOptions, Spring};

/// The methods that work on the assembled Delassus matrix, each with a law of friction that it supports.
const EXACT: [(Method, Friction); 9] = [
    (Newton, Friction::Coulomb),
    (Apgd, Friction::Coulomb),
    (Dantzig, Friction::Coulomb),
    (FixedPoint1, Friction::Coulomb),
    (FixedPoint2, Friction::Polyhedral),
    (Lemke, Friction::Polyhedral),
    (Newton, Friction::Polyhedral),
    (Psor, Friction::Polyhedral),
    (Auto, Friction::Polyhedral),
];

fn with((method, friction): (Method, Friction), mut scene: TestScene) -> TestScene {
    // The GPU refuses the methods on a matrix.
    scene.world.set_device(cairnsim::Device::Cpu).unwrap();
    println!("{method}, {friction}");
    scene.configure(|solver| (solver.method, solver.friction) = (method, friction));
    scene
}

#[test]
fn a_box_holds_on_a_slope_and_slides_down_a_steeper_one() {
    for choice in EXACT {
        for (degrees, gain) in [(20.0_f64, 0.0), (30.0, 0.657)] {
            let mut scene = with(choice, TestScene::new(0.5));
            if choice.0 == Dantzig {
                scene.world.set_plane(Plane::Xz).unwrap();
            }
            let (sin, cos) = degrees.to_radians().sin_cos();
            scene.world.set_gravity([G * sin, 0.0, -G * cos]).unwrap();
            scene.floor();
            let block = scene.add(scene.cuboid([0.2, 0.2, 0.1], [0.0, 0.0, 0.05]));
            scene.run(0.2, 0.005);
            assert_below(scene.velocity(block).distance(DVec3::X * gain * 0.2), 1e-3);
        }
    }
}

#[test]
fn a_ball_bounces_and_then_rolls_to_a_stop() {
    for choice in EXACT {
        let mut scene =
            with(choice, TestScene::of(0.5, |it| it.rolling_friction(0.05).spinning_friction(0.1)));
        scene.floor();
        let ball = scene.sphere(0.1, [0.0, 0.0, 0.1]).velocity([0.2, 0.0, 0.0]);
        let ball = scene.add(ball.angular_velocity([0.0, 2.0, 1.0]));
        scene.run(0.7, 0.002);
        assert_near(scene.position(ball).x, 1.427 * 0.2 * 0.2, 0.01);
        assert_below(scene.spin(ball).length(), 1e-5);

        let mut scene = with(choice, TestScene::of(0.3, |it| it.restitution(0.6)));
        scene.world.set_gravity(ORIGIN).unwrap();
        scene.floor();
        let ball = scene.add(scene.sphere(0.1, [0.0, 0.0, 0.111]).velocity([0.0, 0.0, -1.0]));
        scene.run(0.03, 0.002);
        assert_near(scene.velocity(ball).z, 0.6, 1e-6);
    }
}

#[test]
fn joints_limits_motors_and_springs_hold_beside_contacts() {
    for choice in EXACT.into_iter().chain([(FixedPoint3, Friction::Coulomb)]) {
        let mut scene = with(choice, TestScene::new(0.5));
        let floor = scene.floor();
        // One bar rests on its limit, one on a weak motor and a ball, and a weight hangs on a spring.
        let [first, second] =
            [0.0, 1.0].map(|y| scene.add(scene.bar([0.0, y, 0.21], [1.0, y, 0.21])));
        let stopped = scene.join(Joint::hinge(None, first, [0.0, 0.0, 0.21], Y).limits(-1.0, 0.0));
        let motor = Motor::speed(|_| -1.0).max_force(1.0);
        scene.join(Joint::hinge(None, second, [0.0, 1.0, 0.21], Y).motor(motor));
        scene.add(scene.sphere(0.1, [0.8, 1.0, 0.1]).mass(2.0));
        let bob = scene.add(scene.sphere(0.05, [0.0, 2.0, 1.0]).mass(1.0));
        let spring = Spring::new(None, bob, [[0.0, 2.0, 2.0], [0.0, 2.0, 1.0]]);
        scene.world.add_spring(spring.stiffness(1e5).damping(500.0)).unwrap();
        scene.run(0.2, 0.005);
        assert_below(scene.joint(stopped).coordinate, 1e-6);
        assert_near(-scene.force(floor).z, 2.0 * G + (0.5 * G - 1.0) / 0.8, 1e-3);
        assert_near(1.0 - scene.position(bob).z, G / 1e5, 1e-3);
    }
}

#[test]
fn a_slack_rope_lets_its_bob_fall_freely() {
    for choice in EXACT {
        let mut scene = with(choice, TestScene::new(0.5));
        scene.floor();
        scene.add(scene.cuboid([0.1; 3], [1.0, 0.0, 0.05]));
        let bob = scene.add(scene.sphere(0.05, [0.0, 0.0, 1.0]).velocity([0.0, 0.0, 1.0]));
        scene.join(Joint::rope(None, bob, [[0.0, 0.0, 2.0], [0.0, 0.0, 1.0]]));
        scene.run(0.1, 0.005);
        assert_near(scene.velocity(bob).z, 1.0 - 0.1 * G, 1e-4);
        assert_near(scene.position(bob).z, 1.1 - 0.5 * G * 0.1 * 0.1, 1e-5);
    }
}

#[test]
fn cohesion_holds_a_ball_under_a_ceiling() {
    for choice in EXACT {
        let mut scene = with(choice, TestScene::of(0.5, |it| it.cohesion(1.05 * G)));
        scene.plane(-DVec3::Z, DVec3::ZERO);
        let ball = scene.add(scene.sphere(0.1, [0.0, 0.0, -0.1]).mass(1.0));
        scene.run(0.05, 0.005);
        assert_below(scene.velocity(ball).length(), 1e-6);
    }
}

/// With a polygon of n sides for the friction cone, the coefficient midway between two corners is μ cos(π / n).
#[test]
fn a_polygon_is_weakest_between_its_corners() {
    for facets in [3, 4, 8] {
        let mut scene = with((Lemke, Friction::Polyhedral), TestScene::new(0.5));
        scene.configure(|solver| solver.facets = Some(facets));
        let half = std::f64::consts::PI / facets as f64;
        let weak = -DVec3::new(half.cos(), half.sin(), 0.0);
        scene.world.set_gravity((weak * 6.0 - DVec3::Z * G).into()).unwrap();
        scene.floor();
        let block = scene.add(scene.cuboid([0.2, 0.2, 0.02], [0.0, 0.0, 0.01]));
        scene.run(0.1, 0.005);
        assert_near(scene.velocity(block).dot(weak), 0.1 * (6.0 - 0.5 * G * half.cos()), 1e-6);
    }
}

#[test]
fn a_pile_of_discs_stands_or_spreads_alike_by_all_methods() {
    let energies = EXACT.map(|choice| {
        let mut scene = with(choice, TestScene::new(0.05));
        scene.world.set_plane(Plane::Xz).unwrap();
        scene.floor();
        for (row, k) in (0..4).flat_map(|row| (0..4 - row).map(move |k| (row, k))) {
            let (x, z) = (f64::from(2 * k + row), 1.0 + 3_f64.sqrt() * f64::from(row));
            scene.add(scene.sphere(1.0, [x, 0.0, z]));
        }
        scene.run(0.2, 0.05);
        scene.world.energy().kinetic
    });
    assert!(energies[0] > 100.0);
    energies.iter().for_each(|&energy| assert_near(energy, energies[0], 1e-3));
}

#[test]
fn newton_carries_a_weight_a_million_times_that_of_its_support() {
    let mut scene = with((Newton, Friction::Coulomb), TestScene::new(0.5));
    let floor = scene.floor();
    scene.add(scene.cuboid([0.1; 3], [0.0, 0.0, 0.05]).mass(1e-3));
    scene.add(scene.cuboid([0.1; 3], [0.0, 0.0, 0.15]).mass(1e3));
    scene.run(0.2, 0.005);
    assert_near(-scene.force(floor).z, scene.weight(), 1e-6);
}

#[test]
fn the_problem_of_a_step_has_that_steps_impulses() {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    scene.add(scene.sphere(0.1, [0.0, 0.0, 0.1]).mass(2.0).velocity([0.0, 3.0, 0.0]));
    let bob = scene.add(scene.sphere(0.1, [1.0, 0.0, 1.0]).mass(3.0));
    scene.join(Joint::distance(None, bob, [[1.0, 0.0, 2.0], [1.0, 0.0, 1.0]]));
    let before = scene.world.state_hash();
    let problem = scene.world.contact_problem(0.01).unwrap();
    assert_eq!((problem.cones().contacts(), problem.cones().equalities()), (1, 1));
    let r = problem.solve(&SolveOptions::default()).unwrap().impulses;
    assert_near(r[0], 2.0 * G * 0.01, 1e-6);
    assert_near(r[1].hypot(r[2]), 0.5 * r[0], 1e-6);
    assert_near(r[3].abs(), 3.0 * G * 0.01, 1e-6);
    assert_eq!(scene.world.state_hash(), before);
}

#[test]
fn a_scene_too_large_to_pivot_is_refused() {
    let mut scene = with((Lemke, Friction::Polyhedral), TestScene::new(0.5));
    scene.floor();
    (0..600).for_each(|k| _ = scene.add(scene.sphere(0.1, [f64::from(k), 0.0, 0.1])));
    let error = scene.world.step(0.01).unwrap_err().to_string();
    assert!(error.contains("6000 variables") && error.contains("auto"), "{error}");
}
