//! Bodies that are not in a crowd, which need substeps of their own and so stay with the CPU.

use super::solves::stack;
use super::{is_resident, square};
use crate::test_scene::*;
use cairnsim::{BodyId, Device};

fn bouncy() -> TestScene {
    let mut scene = TestScene::of(0.0, |material| material.restitution(0.5));
    scene.world.set_device(Device::Gpu).unwrap();
    scene.floor();
    scene
}

/// Asserts that a ball which fell from 0.2 m above the floor at time zero is where its first bounce puts it.
#[track_caller]
fn assert_has_bounced(scene: &TestScene, ball: BodyId) {
    let (fall, radius) = ((0.4 / G).sqrt(), scene.world.body(ball).unwrap().radius());
    let since = scene.world.time() - fall;
    assert_below(
        scene.position(ball).z - radius - (0.5 * G * fall * since - 0.5 * G * since * since),
        1e-4,
    );
}

pub fn a_stray_among_a_crowd_is_as_accurate_as_on_the_cpu() {
    let mut scene = bouncy();
    stack(&mut scene, [12, 1], 0.0);
    let ball = scene.add(scene.sphere(0.01, [5.0, 0.0, 0.21]));
    scene.run(0.3, 0.01);
    assert_has_bounced(&scene, ball);
    assert!(is_resident(&scene));
}

/// The balls start as a crowd, and have flown apart before they land.
pub fn scattered_bodies_get_substeps_of_their_own() {
    let mut scene = bouncy();
    let balls: Vec<_> = square(0.021, 0.21)
        .map(|place| {
            scene.add(scene.sphere(0.01, place).velocity((place.with_z(0.0) * 50.0).into()))
        })
        .collect();
    scene.world.keep_bodies_on_device(true);
    scene.step(0.01);
    assert!(is_resident(&scene));
    scene.run(0.29, 0.01);
    balls.into_iter().for_each(|ball| assert_has_bounced(&scene, ball));
    assert!(scene.world.gpu_report().unwrap().host_reason.unwrap().contains("far from"));
}
