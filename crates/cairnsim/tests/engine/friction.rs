//! Coulomb friction: sticking, sliding and rolling against closed forms.

use crate::test_scene::*;
use cairnsim::{BodyId, Friction, Interaction, Material};

/// A 0.1 m cube at rest on a slope that falls along +x. Also returns the slope's normal.
fn box_on_slope(degrees: f64) -> (TestScene, BodyId, DVec3) {
    let (mut scene, angle) = (TestScene::new(0.5), degrees.to_radians());
    let normal = DVec3::new(angle.sin(), 0.0, angle.cos());
    scene.plane(normal, DVec3::ZERO);
    let cube = scene.add(scene.cuboid([0.1; 3], normal * 0.05).rotation([0.0, 1.0, 0.0], angle));
    (scene, cube, normal)
}

#[test]
fn a_box_stays_on_a_20_degree_slope_for_100_seconds() {
    for step in [0.001, 0.01] {
        let (mut scene, cube, normal) = box_on_slope(20.0);
        scene.run(100.0, step);
        assert_below(scene.position(cube).distance(normal * 0.05), 1e-5 * 0.1);
    }
}

#[test]
fn a_box_slides_down_a_30_degree_slope_as_coulomb_says() {
    for precision in precisions() {
        let (mut scene, cube, normal) = box_on_slope(30.0);
        scene.configure(|solver| solver.precision = precision);
        scene.run(2.0, 0.005);
        assert_near(scene.velocity(cube).length() / 2.0, G * (0.5 - 0.5 * 0.75_f64.sqrt()), 1e-3);
        assert_below(scene.position(cube).dot(normal) - 0.05, 1e-6);
    }
}

#[test]
fn a_launched_box_stops_straight_and_level_at_any_heading() {
    for degrees in [0.0_f64, 17.0, 45.0, 90.0, 133.0, 250.0] {
        let mut scene = TestScene::new(0.5);
        scene.floor();
        let heading = DVec3::new(degrees.to_radians().cos(), degrees.to_radians().sin(), 0.0);
        let block = scene.add(
            scene.cuboid([0.2, 0.1, 0.05], [0.0, 0.0, 0.025]).velocity((heading * 2.0).into()),
        );
        for _ in 0..600 {
            scene.step(0.001);
            assert_near(scene.force(block).z, scene.weight(), 0.01);
            assert_below(scene.position(block).z - 0.025, 1e-6);
        }
        assert_near(scene.position(block).dot(heading), 2.0 * 2.0 / (2.0 * 0.5 * G), 0.01);
        assert_below(scene.position(block).cross(heading).z, 1e-4);
        assert_below(scene.velocity(block).length(), 1e-6);
        // The leading edge carries more load, so friction acts ahead of the centre of mass. Its line of action still
        // passes through that centre, so the block must not yaw.
        assert_below(scene.axis(block, DVec3::X).y, 1e-3);
    }
}

#[test]
fn relaxed_friction_lifts_a_sliding_box_by_step_times_friction_times_speed() {
    let (scene, cube, normal) = box_on_slope(30.0);
    let mut scene = scene.by(cairnsim::Integrator::Euler);
    scene.configure(|solver| solver.friction = Friction::Relaxed);
    scene.run(2.0, 0.005);
    let gap = scene.position(cube).dot(normal) - 0.05;
    assert_near(gap, 0.005 * 0.5 * scene.velocity(cube).length(), 0.01);
    assert!(gap > 0.003);
}

#[test]
fn a_sliding_sphere_ends_up_rolling_at_five_sevenths_of_its_speed() {
    let mut scene = TestScene::new(0.3);
    scene.floor();
    let ball = scene.add(scene.sphere(0.05, [0.0, 0.0, 0.05]).velocity([1.2, 1.6, 0.0]));
    scene.run(1.0, 0.005);
    assert_near(scene.velocity(ball).length(), 2.0 * 5.0 / 7.0, 1e-5);
    assert_near(scene.spin(ball).y * 0.05, 1.2 * 5.0 / 7.0, 1e-5);
}

/// A sphere that is launched sliding at `v` ends up rolling at `v / (1 + I / m r²)`. Equal moments of inertia test the
/// solver's code for spheres, and unequal ones its code for general bodies.
#[test]
fn a_hollow_sphere_rolls_at_three_fifths() {
    let moment = 2.0 / 3.0 * 0.05 * 0.05;
    for other in [moment, 0.8 * moment] {
        let mut scene = TestScene::new(0.3);
        scene.add(scene.cuboid([10.0, 1.0, 1.0], [0.0, 0.0, -0.5]).fixed());
        let ball = scene.sphere(0.05, [0.0, 0.0, 0.05]).mass(1.0).inertia([other, moment, other]);
        let ball = scene.add(ball.velocity([1.0, 0.0, 0.0]));
        scene.run(0.5, 0.005);
        assert_near(scene.velocity(ball).x, 0.6, 1e-4);
    }
}

#[test]
fn a_pair_takes_the_smaller_friction_unless_an_interaction_says_otherwise() {
    for (interaction, friction) in
        [(Interaction::new(), 0.2), (Interaction::new().friction(0.7), 0.7)]
    {
        let mut scene = TestScene::new(0.5);
        scene.floor();
        let ice = scene.world.add_material(Material::new(900.0).friction(0.2)).unwrap();
        scene.world.set_interaction(scene.material, ice, interaction).unwrap();
        scene.material = ice;
        let puck =
            scene.add(scene.cuboid([0.1, 0.1, 0.02], [0.0, 0.0, 0.01]).velocity([2.0, 0.0, 0.0]));
        scene.run(0.1, 0.001);
        assert_near(2.0 - scene.velocity(puck).x, friction * G * 0.1, 1e-3);
    }
}

#[test]
fn a_pushed_box_moves_only_once_the_force_beats_friction() {
    for (push, acceleration) in [(0.49, 0.0), (0.6, 0.1 * G)] {
        let mut scene = TestScene::new(0.5);
        scene.floor();
        let block = scene.cuboid([0.3, 0.3, 0.1], [0.0, 0.0, 0.05]).mass(2.0);
        let block = scene.add(block.force([push * 2.0 * G, 0.0, 0.0]));
        scene.run(1.0, 0.01);
        assert_below(scene.velocity(block).x - acceleration, 1e-4);
    }
}

/// The path of a flat block of 1 kg that slides on the corners of its base. Four equal springs of any stiffness share
/// its weight and the moment of its friction linearly, so each step of this integration solves for two slopes.
fn slide_on_springs([a, b, height]: [f64; 3], friction: f64, start: DVec3, time: f64) -> DVec3 {
    // The third component of these is the turn about z.
    let (mut position, mut velocity, h) = (DVec3::ZERO, start, 1e-5);
    let mut force = DVec3::ZERO;
    for _ in 0..(time / h).round() as usize {
        let turn = glam::DQuat::from_rotation_z(position.z);
        let mut torque = 0.0;
        for _ in 0..3 {
            let own = turn.conjugate() * std::mem::take(&mut force);
            torque = 0.0;
            for [x, y] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                let load = (G - height * (own.x * x / a + own.y * y / b)) / 4.0;
                let arm = turn * DVec3::new(x * a, y * b, 0.0) / 2.0;
                let slip = velocity.with_z(0.0) + DVec3::Z.cross(arm) * velocity.z;
                let pull = slip.normalize() * (-friction * load);
                (force, torque) = (force + pull, torque + arm.cross(pull).z);
            }
        }
        velocity += force.with_z(12.0 * torque / (a * a + b * b)) * h;
        position += velocity * h;
    }
    position
}

#[test]
fn a_box_that_slides_and_spins_loads_its_corners_as_stiff_springs() {
    let size = [0.12, 0.07, 0.06];
    let right = slide_on_springs(size, 0.3, DVec3::new(0.8, 0.0, 15.0), 0.2);
    // A face that lies flat has no use for its rolling friction.
    for (step, rolling) in [(1e-3, 0.0), (1e-3, 0.2), (5e-5, 0.0)] {
        let mut scene = TestScene::of(0.3, |it| it.rolling_friction(rolling));
        scene.floor();
        let block = scene.cuboid(size, DVec3::Z * 0.03).velocity([0.8, 0.0, 0.0]);
        let block = scene.add(block.angular_velocity([0.0, 0.0, 15.0]));
        scene.run(0.2, step);
        assert_below((scene.position(block) - right).truncate().length(), 0.004 * right.x);
    }
}
