use crate::stage::*;
use cairnsim::{BodyId, Friction, Interaction, Material};

/// A 0.1 m cube at rest on a slope that falls along +x. Also returns the slope's normal.
fn box_on_slope(degrees: f64) -> (Stage, BodyId, DVec3) {
    let (mut stage, angle) = (Stage::new(0.5), degrees.to_radians());
    let normal = DVec3::new(angle.sin(), 0.0, angle.cos());
    stage.plane(normal, DVec3::ZERO);
    let cube = stage.add(stage.cuboid([0.1; 3], normal * 0.05).rotation([0.0, 1.0, 0.0], angle));
    (stage, cube, normal)
}

#[test]
fn a_box_stays_on_a_20_degree_slope_for_100_seconds() {
    for step in [0.001, 0.01] {
        let (mut stage, cube, normal) = box_on_slope(20.0);
        stage.run(100.0, step);
        assert_below(stage.position(cube).distance(normal * 0.05), 1e-5 * 0.1);
    }
}

#[test]
fn a_box_slides_down_a_30_degree_slope_as_coulomb_says() {
    for precision in precisions() {
        let (mut stage, cube, normal) = box_on_slope(30.0);
        stage.configure(|solver| solver.precision = precision);
        stage.run(2.0, 0.005);
        assert_near(stage.velocity(cube).length() / 2.0, G * (0.5 - 0.5 * 0.75_f64.sqrt()), 1e-3);
        assert_below(stage.position(cube).dot(normal) - 0.05, 1e-6);
    }
}

#[test]
fn a_launched_box_stops_straight_and_level_at_any_heading() {
    for degrees in [0.0_f64, 17.0, 45.0, 90.0, 133.0, 250.0] {
        let mut stage = Stage::new(0.5);
        stage.floor();
        let heading = DVec3::new(degrees.to_radians().cos(), degrees.to_radians().sin(), 0.0);
        let block = stage.add(
            stage.cuboid([0.2, 0.1, 0.05], [0.0, 0.0, 0.025]).velocity((heading * 2.0).into()),
        );
        for _ in 0..600 {
            stage.step(0.001);
            assert_near(stage.force(block).z, stage.weight(), 0.01);
            assert_below(stage.position(block).z - 0.025, 1e-6);
        }
        assert_near(stage.position(block).dot(heading), 2.0 * 2.0 / (2.0 * 0.5 * G), 0.01);
        assert_below(stage.position(block).cross(heading).z, 1e-4);
        assert_below(stage.velocity(block).length(), 1e-6);
        // Friction ahead of the centre, under the loaded leading edge, points through it: no yaw.
        assert_below(stage.axis(block, DVec3::X).y, 1e-3);
    }
}

#[test]
fn relaxed_friction_lifts_a_sliding_box_by_step_times_friction_times_speed() {
    let (mut stage, cube, normal) = box_on_slope(30.0);
    stage.configure(|solver| solver.friction = Friction::Relaxed);
    stage.run(2.0, 0.005);
    let gap = stage.position(cube).dot(normal) - 0.05;
    assert_near(gap, 0.005 * 0.5 * stage.velocity(cube).length(), 0.01);
    assert!(gap > 0.003);
}

#[test]
fn a_sliding_sphere_ends_up_rolling_at_five_sevenths_of_its_speed() {
    let mut stage = Stage::new(0.3);
    stage.floor();
    let ball = stage.add(stage.sphere(0.05, [0.0, 0.0, 0.05]).velocity([1.2, 1.6, 0.0]));
    stage.run(1.0, 0.005);
    assert_near(stage.velocity(ball).length(), 2.0 * 5.0 / 7.0, 1e-5);
    assert_near(stage.spin(ball).y * 0.05, 1.2 * 5.0 / 7.0, 1e-5);
}

/// `v / (1 + I / m r²)`, on the path for spheres and, with unequal moments, on the general one.
#[test]
fn a_hollow_sphere_rolls_at_three_fifths() {
    let moment = 2.0 / 3.0 * 0.05 * 0.05;
    for other in [moment, 0.8 * moment] {
        let mut stage = Stage::new(0.3);
        stage.add(stage.cuboid([10.0, 1.0, 1.0], [0.0, 0.0, -0.5]).fixed());
        let ball = stage.sphere(0.05, [0.0, 0.0, 0.05]).mass(1.0).inertia([other, moment, other]);
        let ball = stage.add(ball.velocity([1.0, 0.0, 0.0]));
        stage.run(0.5, 0.005);
        assert_near(stage.velocity(ball).x, 0.6, 1e-4);
    }
}

#[test]
fn a_pair_takes_the_smaller_friction_unless_an_interaction_says_otherwise() {
    for (interaction, friction) in
        [(Interaction::new(), 0.2), (Interaction::new().friction(0.7), 0.7)]
    {
        let mut stage = Stage::new(0.5);
        stage.floor();
        let ice = stage.world.add_material(Material::new(900.0).friction(0.2)).unwrap();
        stage.world.set_interaction(stage.material, ice, interaction).unwrap();
        stage.material = ice;
        let puck =
            stage.add(stage.cuboid([0.1, 0.1, 0.02], [0.0, 0.0, 0.01]).velocity([2.0, 0.0, 0.0]));
        stage.run(0.1, 0.001);
        assert_near(2.0 - stage.velocity(puck).x, friction * G * 0.1, 1e-3);
    }
}

#[test]
fn a_pushed_box_moves_only_once_the_force_beats_friction() {
    for (push, acceleration) in [(0.49, 0.0), (0.6, 0.1 * G)] {
        let mut stage = Stage::new(0.5);
        stage.floor();
        let block = stage.cuboid([0.3, 0.3, 0.1], [0.0, 0.0, 0.05]).mass(2.0);
        let block = stage.add(block.force([push * 2.0 * G, 0.0, 0.0]));
        stage.run(1.0, 0.01);
        assert_below(stage.velocity(block).x - acceleration, 1e-4);
    }
}
