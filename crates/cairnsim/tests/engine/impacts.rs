//! Impacts with restitution: the height of bounces, simultaneous impacts, and energy.

use crate::test_scene::*;
use cairnsim::{Fill, Interaction, Material, Motion, Region};

fn bouncy(friction: f64, restitution: f64) -> TestScene {
    TestScene::of(friction, |material| material.restitution(restitution))
}

/// The height of each bounce after a drop of one metre.
fn bounces(restitution: f64, step: f64, count: usize) -> Vec<f64> {
    let mut scene = bouncy(0.5, restitution);
    scene.floor();
    let block = scene.add(scene.cuboid([0.2, 0.3, 0.1], DVec3::Z * 1.05));
    let (energy, mut heights) = (scene.energy(), Vec::new());
    while heights.len() < count {
        let rising = scene.velocity(block).z > 0.0;
        scene.step(step);
        // With a restitution of one, it returns to its height but for the rounding of the impulse to `f32`.
        assert!(scene.energy() <= energy * (1.0 + 1e-6) && scene.position(block).z <= 1.05 + 1e-6);
        heights.extend(
            (rising && scene.velocity(block).z <= 0.0).then(|| scene.position(block).z - 0.05),
        );
    }
    assert_below(scene.spin(block).length(), 1e-3);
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
        let mut scene = bouncy(0.092, 0.98);
        scene.world.set_gravity([0.0; 3]).unwrap();
        scene.floor();
        let (along, down) = 60.0_f64.to_radians().sin_cos();
        let ball = scene.add(scene.sphere(0.0025, DVec3::Z * 0.01).velocity([
            3.9 * along,
            0.0,
            -3.9 * down,
        ]));
        scene.run(0.02, step);
        assert_near(scene.velocity(ball).x, 0.895 * 3.9 * along, 1e-3);
        assert_near(scene.velocity(ball).z, 0.98 * 3.9 * down, 1e-4);
        assert_near(scene.spin(ball).y, 355.0, 2e-3);
    }
}

#[test]
fn a_glancing_blow_at_two_radii_a_step_sends_spheres_off_at_right_angles() {
    let mut scene = bouncy(0.0, 1.0);
    scene.world.set_gravity([0.0; 3]).unwrap();
    let cue = scene.add(scene.sphere(0.01, [-0.1, 0.016, 0.0]).velocity([2.0, 0.0, 0.0]));
    let struck = scene.add(scene.sphere(0.01, DVec3::ZERO));
    scene.run(0.1, 0.01);
    assert_below(scene.velocity(struck).distance(DVec3::new(0.6, -0.8, 0.0) * 1.2), 1e-4);
    assert_below(scene.velocity(cue).dot(scene.velocity(struck)), 1e-4);
}

#[test]
fn a_blow_passes_along_a_row_whether_its_balls_touch_or_not() {
    for gap in [0.0, 0.002] {
        let mut scene = bouncy(0.0, 1.0);
        scene.world.set_gravity([0.0; 3]).unwrap();
        let mut balls =
            vec![scene.add(scene.sphere(0.01, DVec3::X * -0.0305).velocity([1.0, 0.0, 0.0]))];
        balls.extend(
            (0..4).map(|k| scene.add(scene.sphere(0.01, DVec3::X * (0.02 + gap) * f64::from(k)))),
        );
        scene.run(0.05, 0.001);
        balls
            .iter()
            .zip([0.0, 0.0, 0.0, 0.0, 1.0])
            .for_each(|(&ball, speed)| assert_below(scene.velocity(ball).x - speed, 1e-3));
    }
}

#[test]
fn a_bat_sends_a_ball_off_at_one_plus_the_restitution_and_feels_it() {
    let mut scene = bouncy(0.5, 0.5);
    scene.world.set_gravity([0.0; 3]).unwrap();
    let bat = scene.add(
        scene
            .cuboid([0.1; 3], DVec3::X * -0.1)
            .motion(Motion::new().translate(|t| [2.0 * t, 0.0, 0.0])),
    );
    let ball = scene.add(scene.sphere(0.01, DVec3::ZERO).mass(0.1));
    let impulses = (0..40).map(|_| {
        scene.step(0.0013);
        scene.force(bat).x * 0.0013
    });
    assert_near(impulses.sum(), -0.3, 1e-4);
    assert_near(scene.velocity(ball).x, 3.0, 1e-4);
}

#[test]
fn a_rough_gas_of_mixed_shapes_and_coefficients_never_gains_energy() {
    let mut scene = bouncy(0.8, 1.0);
    scene.world.set_gravity([0.0; 3]).unwrap();
    let dull = scene.world.add_material(Material::new(8000.0).restitution(0.1)).unwrap();
    scene
        .world
        .set_interaction(dull, scene.material, Interaction::new().restitution(1.0).friction(0.0))
        .unwrap();
    scene.bin(DVec3::ZERO, 0.12);
    scene.plane(-DVec3::Z, DVec3::Z * 0.12);
    for (k, shape) in (0..).zip(sample_shapes()) {
        let (region, material) =
            (Region::cuboid([0.0; 3], [0.12; 3]).unwrap(), [scene.material, dull][k % 2]);
        let fill = Fill::new(3, shape, material, region).seed(k as u64);
        scene
            .world
            .add_fill(fill.velocity((DVec3::AXES[k % 3] * (k as f64 - 3.5)).into()))
            .unwrap();
    }
    for _ in 0..500 {
        let before = scene.energy();
        scene.step(0.001);
        assert!(scene.energy() <= before * (1.0 + 1e-4), "{} after {before}", scene.energy());
    }
}

#[test]
fn a_smooth_elastic_gas_keeps_its_energy() {
    let mut scene = bouncy(0.0, 1.0);
    scene.world.set_gravity([0.0; 3]).unwrap();
    scene.bin(DVec3::ZERO, 0.2);
    scene.plane(-DVec3::Z, DVec3::Z * 0.2);
    let fill = Fill::spheres(
        200,
        [0.008, 0.012],
        scene.material,
        Region::cuboid([0.0; 3], [0.2; 3]).unwrap(),
    );
    scene.world.add_fill(fill.velocity([1.0, 0.5, 0.2])).unwrap();
    let energy = scene.energy();
    scene.run(1.0, 0.001);
    assert!(
        (0.99..=1.0 + 1e-6).contains(&(scene.energy() / energy)),
        "{}",
        scene.energy() / energy
    );
}

#[test]
fn a_bouncy_pile_comes_to_rest() {
    let mut scene = TestScene::of(0.5, |material| {
        material.restitution(0.9).rolling_friction(0.02).spinning_friction(0.02)
    });
    let walls = scene.bin(DVec3::ZERO, 0.15);
    scene.pour(400, 0.15, 0.4);
    scene.run(3.0, 0.002);
    assert_below(scene.world.energy().kinetic, 1e-6 * scene.weight() * 0.01);
    assert_near(walls.map(|wall| -scene.force(wall).z).iter().sum(), scene.weight(), 0.01);
}

#[test]
fn a_block_lands_when_it_touches_and_not_before() {
    for step in [1e-3, 2e-5] {
        let mut scene = TestScene::new(0.5);
        scene.floor();
        let block =
            scene.add(scene.cuboid([0.1; 3], DVec3::Z * 0.0502).rotation([1.0, 2.0, 0.0], 0.002));
        scene.run(0.03, step);
        assert_below(scene.position(block).z - 0.05, 5e-7);
        assert_below(scene.axis(block, DVec3::Z).truncate().length(), 1e-5);
    }
}
