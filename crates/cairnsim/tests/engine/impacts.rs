//! Restitution.

use crate::stage::*;
use cairnsim::{Fill, Interaction, Material, Motion, Region};

fn bouncy(friction: f64, restitution: f64) -> Stage {
    Stage::of(friction, |material| material.restitution(restitution))
}

/// The height of each bounce after a drop of one metre.
fn bounces(restitution: f64, step: f64, count: usize) -> Vec<f64> {
    let mut stage = bouncy(0.5, restitution);
    stage.floor();
    let block = stage.add(stage.cuboid([0.2, 0.3, 0.1], DVec3::Z * 1.05));
    let (energy, mut heights) = (stage.energy(), Vec::new());
    while heights.len() < count {
        let rising = stage.velocity(block).z > 0.0;
        stage.step(step);
        assert!(stage.energy() <= energy * (1.0 + 1e-6) && stage.position(block).z <= 1.05);
        heights.extend(
            (rising && stage.velocity(block).z <= 0.0).then(|| stage.position(block).z - 0.05),
        );
    }
    assert_below(stage.spin(block).length(), 1e-3);
    heights
}

#[test]
fn a_box_dropped_flat_returns_to_its_height_and_never_above_it() {
    for step in [0.002, 0.001, 0.00073] {
        bounces(1.0, step, 3).into_iter().fold(1.0, |before, height| {
            assert_near(height, before, 0.01);
            height
        });
    }
}

#[test]
fn each_bounce_is_lower_by_the_square_of_the_restitution() {
    for (height, expected) in bounces(0.6, 0.005, 2).into_iter().zip([0.36, 0.36 * 0.36]) {
        assert_near(height, expected, 0.005);
    }
}

#[test]
fn an_oblique_impact_slides_throughout() {
    for step in [1e-4, 1e-3, 5e-3] {
        let mut stage = bouncy(0.092, 0.98);
        stage.world.set_gravity([0.0; 3]).unwrap();
        stage.floor();
        let (along, down) = 60.0_f64.to_radians().sin_cos();
        let ball = stage.add(stage.sphere(0.0025, DVec3::Z * 0.01).velocity([
            3.9 * along,
            0.0,
            -3.9 * down,
        ]));
        stage.run(0.02, step);
        assert_near(stage.velocity(ball).x, 0.895 * 3.9 * along, 1e-3);
        assert_near(stage.velocity(ball).z, 0.98 * 3.9 * down, 1e-4);
        assert_near(stage.spin(ball).y, 355.0, 2e-3);
    }
}

#[test]
fn a_glancing_blow_at_two_radii_a_step_sends_spheres_off_at_right_angles() {
    let mut stage = bouncy(0.0, 1.0);
    stage.world.set_gravity([0.0; 3]).unwrap();
    let cue = stage.add(stage.sphere(0.01, [-0.1, 0.016, 0.0]).velocity([2.0, 0.0, 0.0]));
    let struck = stage.add(stage.sphere(0.01, DVec3::ZERO));
    stage.run(0.1, 0.01);
    assert_below(stage.velocity(struck).distance(DVec3::new(0.6, -0.8, 0.0) * 1.2), 1e-4);
    assert_below(stage.velocity(cue).dot(stage.velocity(struck)), 1e-4);
}

#[test]
fn a_touching_row_is_struck_as_one_body_and_a_spaced_row_one_by_one() {
    for (gap, expected) in [(0.0, [-0.6, 0.4, 0.4, 0.4, 0.4]), (0.002, [0.0, 0.0, 0.0, 0.0, 1.0])] {
        let mut stage = bouncy(0.0, 1.0);
        stage.world.set_gravity([0.0; 3]).unwrap();
        let mut balls =
            vec![stage.add(stage.sphere(0.01, DVec3::X * -0.0305).velocity([1.0, 0.0, 0.0]))];
        balls.extend(
            (0..4).map(|k| stage.add(stage.sphere(0.01, DVec3::X * (0.02 + gap) * f64::from(k)))),
        );
        stage.run(0.05, 0.001);
        balls
            .iter()
            .zip(expected)
            .for_each(|(&ball, speed)| assert_below(stage.velocity(ball).x - speed, 1e-3));
    }
}

#[test]
fn a_bat_sends_a_ball_off_at_one_plus_the_restitution_and_feels_it() {
    let mut stage = bouncy(0.5, 0.5);
    stage.world.set_gravity([0.0; 3]).unwrap();
    let bat = stage.add(
        stage
            .cuboid([0.1; 3], DVec3::X * -0.1)
            .motion(Motion::new().translate(|t| [2.0 * t, 0.0, 0.0])),
    );
    let ball = stage.add(stage.sphere(0.01, DVec3::ZERO).mass(0.1));
    let impulses = (0..40).map(|_| {
        stage.step(0.0013);
        stage.force(bat).x * 0.0013
    });
    assert_near(impulses.sum(), -0.3, 1e-4);
    assert_near(stage.velocity(ball).x, 3.0, 1e-4);
}

#[test]
fn a_rough_gas_of_mixed_shapes_and_coefficients_never_gains_energy() {
    let mut stage = bouncy(0.8, 1.0);
    stage.world.set_gravity([0.0; 3]).unwrap();
    let dull = stage.world.add_material(Material::new(8000.0).restitution(0.1)).unwrap();
    stage
        .world
        .set_interaction(dull, stage.material, Interaction::new().restitution(1.0).friction(0.0))
        .unwrap();
    stage.bin(DVec3::ZERO, 0.12);
    stage.plane(-DVec3::Z, DVec3::Z * 0.12);
    for (k, shape) in (0..).zip(menagerie()) {
        let (region, material) =
            (Region::cuboid([0.0; 3], [0.12; 3]).unwrap(), [stage.material, dull][k % 2]);
        let fill = Fill::new(3, shape, material, region).seed(k as u64);
        stage
            .world
            .add_fill(fill.velocity((DVec3::AXES[k % 3] * (k as f64 - 3.5)).into()))
            .unwrap();
    }
    for _ in 0..500 {
        let before = stage.energy();
        stage.step(0.001);
        assert!(stage.energy() <= before * (1.0 + 1e-4), "{} after {before}", stage.energy());
    }
}

#[test]
fn a_smooth_elastic_gas_keeps_its_energy() {
    let mut stage = bouncy(0.0, 1.0);
    stage.world.set_gravity([0.0; 3]).unwrap();
    stage.bin(DVec3::ZERO, 0.2);
    stage.plane(-DVec3::Z, DVec3::Z * 0.2);
    let fill = Fill::spheres(
        200,
        [0.008, 0.012],
        stage.material,
        Region::cuboid([0.0; 3], [0.2; 3]).unwrap(),
    );
    stage.world.add_fill(fill.velocity([1.0, 0.5, 0.2])).unwrap();
    let energy = stage.energy();
    stage.run(1.0, 0.001);
    assert!(
        (0.99..=1.0 + 1e-6).contains(&(stage.energy() / energy)),
        "{}",
        stage.energy() / energy
    );
}

#[test]
fn a_bouncy_pile_comes_to_rest() {
    let mut stage = Stage::of(0.5, |material| {
        material.restitution(0.9).rolling_friction(0.02).spinning_friction(0.02)
    });
    let walls = stage.bin(DVec3::ZERO, 0.15);
    stage.pour(400, 0.15, 0.4);
    stage.run(3.0, 0.002);
    assert_below(stage.world.energy().kinetic, 1e-6 * stage.weight() * 0.01);
    assert_near(walls.map(|wall| -stage.force(wall).z).iter().sum(), stage.weight(), 0.01);
}
