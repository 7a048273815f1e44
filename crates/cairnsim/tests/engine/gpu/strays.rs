//! Bodies that are not in a crowd, which need substeps of their own and so stay with the CPU.

use super::solves::stack;
use super::{is_resident, on_gpu, square};
use crate::test_scene::*;
use cairnsim::{BodyId, Device, Inlet};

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

/// The second crowd comes from an inlet, 1,000 km from the first. Both fall freely.
pub fn crowds_that_lie_far_apart_go_to_the_cpu() {
    let mut scene = on_gpu(TestScene::new(0.3));
    for place in square(0.025, 0.0) {
        scene.add(scene.sphere(0.01, place));
    }
    let far = cuboid([1e6, 0.0, 0.0], [1e6 + 0.2, 0.2, 0.2]);
    let inlet = Inlet::new(scene.grains(0.01), far).rate(|_| 3e4).count(150);
    scene.world.add_inlet(inlet).unwrap();
    scene.world.keep_bodies_on_device(true);
    scene.run(0.02, 0.005);
    let speeds: Vec<_> = scene.free().map(|body| -body.velocity()[2]).collect();
    assert_eq!(speeds.len(), 271);
    assert_near(speeds[0], G * 0.02, 1e-5);
    assert_near(speeds[270], G * 0.015, 1e-5);
    assert!(scene.world.gpu_report().unwrap().host_reason.unwrap().contains("a million radii"));
}
