//! The moments at which friction jumps: a block breaks away, stops, or turns back.

use crate::test_scene::*;
use cairnsim::{Force, Motion, Shape};

/// How far a point slides on a floor by the time `end`, if the `drive` is its acceleration along the floor with no
/// friction. It takes steps of 2 µs, and stops the point whenever its slip changes sign.
fn slide(drive: impl Fn(f64) -> f64, [sliding, sticking]: [f64; 2], end: f64) -> f64 {
    let (h, mut distance, mut slip) = (2e-6, 0.0, 0.0_f64);
    for k in 0..(end / h).round() as u32 {
        let drive = drive((f64::from(k) + 0.5) * h);
        if slip != 0.0 || drive.abs() > sticking * G {
            let next =
                slip + h * (drive - (sliding * G).copysign(if slip == 0.0 { drive } else { slip }));
            slip = if next * slip < 0.0 { 0.0 } else { next };
            distance += h * slip;
        }
    }
    distance
}

#[test]
fn a_block_drifts_down_a_shaken_slope_as_a_point_does() {
    let (amplitude, rate, slope) = (0.005, 10.0 * std::f64::consts::PI, 0.5);
    for (sticking, step, share) in [(0.3, 0.002, 0.003), (0.3, 0.02, 0.003), (0.4, 0.002, 0.02)] {
        let mut scene = TestScene::of(0.3, |material| material.static_friction(sticking));
        scene.world.set_gravity([slope, 0.0, -G]).unwrap();
        let shaking =
            Motion::new().translate(move |t| [amplitude * (1.0 - (rate * t).cos()), 0.0, 0.0]);
        scene.add(scene.body(Shape::plane([0.0, 0.0, 1.0]), DVec3::ZERO).motion(shaking));
        let block = scene.add(scene.cuboid([0.2, 0.2, 0.05], DVec3::Z * 0.025));
        scene.run(1.0, step);
        let drive = |t: f64| slope - amplitude * rate * rate * (rate * t).cos();
        assert_near(scene.position(block).x, slide(drive, [0.3, sticking], 1.0), share);
    }
}

#[test]
fn a_block_slides_the_right_distance_just_after_it_breaks_away() {
    for (step, distant_grains) in [(0.002, 0), (0.02, 0), (0.002, 150), (0.02, 150)] {
        let mut scene = TestScene::of(0.3, |material| material.static_friction(0.6));
        scene.floor();
        for k in 0..distant_grains {
            scene.add(scene.sphere(0.1, [100.0 + 0.2 * f64::from(k), 0.0, 0.1]));
        }
        let block = scene.add(scene.cuboid([0.2, 0.2, 0.05], DVec3::Z * 0.025).mass(1.0));
        scene.world.add_force(Force::on(block, |t| [3.25 * t, 0.0, 0.0])).unwrap();
        scene.run(1.9, step);
        let sliding = 1.9 - 0.6 * G / 3.25;
        let distance = 0.3 * G * sliding.powi(2) / 2.0 + 3.25 * sliding.powi(3) / 6.0;
        assert_near(scene.position(block).x, distance, 0.01);
    }
}
