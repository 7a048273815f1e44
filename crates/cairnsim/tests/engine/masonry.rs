//! Blocks that rock, and arches.

use crate::test_scene::*;
use cairnsim::{Motion, Part, Plane, Shape};
use glam::DQuat;
use std::f64::consts::PI;

#[test]
fn a_block_rocks_once_the_ground_accelerates_by_its_width_over_its_height() {
    for (share, rocks) in [(0.99, false), (1.01, true)] {
        let mut scene = TestScene::new(0.9);
        let surge = Motion::new().translate(move |t| [0.5 * share * 0.25 * G * t * t, 0.0, 0.0]);
        scene.add(scene.body(Shape::plane([0.0, 0.0, 1.0]), DVec3::ZERO).motion(surge));
        let block = scene.add(scene.cuboid([0.25, 0.5, 1.0], DVec3::Z * 0.5));
        scene.run(0.8, 0.002);
        assert_eq!(scene.axis(block, DVec3::Z).x < -1e-4, rocks);
    }
}

#[test]
fn a_rocking_block_keeps_housners_share_of_its_spin() {
    let foot = |x| Part::new(Shape::sphere(1e-3)).position([x, 0.0, -0.5]);
    let footed =
        Shape::compound(&[Part::new(Shape::cuboid([0.25, 0.25, 1.0])), foot(-0.125), foot(0.125)])
            .unwrap();
    for (shape, lift) in [(footed, 1e-3), (Shape::cuboid([0.25, 0.25, 1.0]), 0.0)] {
        let mut scene = TestScene::new(0.9);
        scene.world.set_plane(Plane::Xz).unwrap();
        scene.floor();
        let centre = DQuat::from_rotation_y(0.15) * DVec3::new(-0.125, 0.0, 0.5) + DVec3::Z * lift;
        let block = scene.add(scene.body(shape, centre).rotation([0.0, 1.0, 0.0], 0.15));
        let mut spins = Vec::new();
        for _ in 0..4000 {
            scene.step(0.0005);
            spins.push((scene.axis(block, DVec3::Z).x > 0.0, scene.spin(block).y));
        }
        // An impact is where the tilt changes sign. The angular speed is compared just before it and a few steps after
        // it, since an inelastic impact takes two steps.
        let impacts = spins.windows(5).filter(|five| five[1].0 != five[2].0);
        let shares: Vec<_> = impacts.map(|five| five[4].1 / five[0].1).collect();
        assert!(shares.len() >= 2);
        shares.into_iter().for_each(|share| assert_near(share, 0.912, 0.01));
    }
}

/// How far the crown of a semicircular arch of radius 1 has sunk after three seconds.
fn sag(thickness: f64, planar: bool) -> f64 {
    let mut scene = TestScene::new(2.0);
    if planar {
        scene.world.set_plane(Plane::Xz).unwrap();
    }
    scene.floor();
    let corner = |joint: u32, k: u32| {
        let (sin, cos) = (PI * f64::from(joint + k / 4) / 20.0).sin_cos();
        let radius = 1.0 + thickness * (f64::from(k % 2) - 0.5);
        [radius * cos, 0.4 * (f64::from(k / 2 % 2) - 0.5), radius * sin]
    };
    let block = |joint| Shape::hull(&(0..8).map(|k| corner(joint, k)).collect::<Vec<_>>()).unwrap();
    let blocks: Vec<_> =
        (0..20).map(|joint| scene.add(scene.body(block(joint), DVec3::ZERO))).collect();
    let before = scene.position(blocks[10]).z;
    // The run stops once the arch has fallen. Whether every step of the crash converges depends on rounding.
    let is_down = |scene: &TestScene| before - scene.position(blocks[10]).z > 0.5;
    while scene.world.time() < 2.999 && !is_down(&scene) {
        scene.step(0.005);
    }
    before - scene.position(blocks[10]).z
}

#[test]
fn a_semicircular_arch_stands_only_above_its_least_thickness() {
    for planar in [false, true] {
        assert_below(sag(0.115, planar), 1e-4);
        assert!(sag(0.100, planar) > 0.5);
    }
}
