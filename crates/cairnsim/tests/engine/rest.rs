//! A world at rest skips its steps, keeps its loads, and wakes when it is disturbed.

use crate::test_scene::*;
use cairnsim::{BodyId, Interaction};

/// Three bricks on a floor, once they are at rest, under a gravity that leans by 0.3.
fn at_rest() -> (TestScene, BodyId, Vec<BodyId>) {
    let mut scene = TestScene::new(0.5);
    scene.world.set_gravity([0.3 * G, 0.0, -G]).unwrap();
    let floor = scene.floor();
    let bricks = (0..3)
        .map(|k| {
            scene.add(scene.cuboid([0.2, 0.1, 0.05], DVec3::Z * (0.025 + 0.05 * f64::from(k))))
        })
        .collect();
    assert!((0..200).any(|_| scene.step(0.005).is_at_rest));
    (scene, floor, bricks)
}

#[test]
fn loads_and_contacts_are_still_reported_and_a_snapshot_goes_on_alike() {
    let (mut scene, floor, _) = at_rest();
    let (hash, mut saved) = (scene.world.state_hash(), Vec::new());
    scene.world.save(&mut saved).unwrap();
    scene.world.record_contacts(true);
    let report = scene.step(0.005);
    assert!(report.is_at_rest && report.iterations == 0 && scene.world.state_hash() == hash);
    assert_near(-scene.force(floor).z, scene.weight(), 1e-5);
    let on_floor = report.recorded_contacts.iter().filter(|contact| contact.bodies[1] == floor);
    assert_near(on_floor.map(|contact| contact.force[2]).sum(), scene.weight(), 1e-5);

    let (mut other, ..) = at_rest();
    other.world.restore(&saved[..]).unwrap();
    assert!(other.step(0.005).is_at_rest && other.force(floor) == scene.force(floor));
}

#[test]
fn any_disturbance_wakes_it() {
    // Each gives the top brick a known acceleration, along x or z.
    type Disturbance = fn(&mut TestScene, &[BodyId]) -> f64;
    let disturbances: [Disturbance; 3] = [
        |scene, _| scene.world.set_gravity([0.0, 0.0, 2.0]).map(|()| 2.0).unwrap(),
        |scene, bricks| {
            scene.world.remove_bodies(&bricks[..2]).map(|()| G * 1.09_f64.sqrt()).unwrap()
        },
        |scene, _| {
            let (material, slippery) = (scene.material, Interaction::new().friction(0.1));
            scene.world.set_interaction(material, material, slippery).map(|()| 0.2 * G).unwrap()
        },
    ];
    for disturb in disturbances {
        let (mut scene, _, bricks) = at_rest();
        let acceleration = disturb(&mut scene, &bricks);
        scene.run(0.1, 0.005);
        assert_near(scene.velocity(bricks[2]).length(), 0.1 * acceleration, 0.03);
    }
    let (mut scene, _, bricks) = at_rest();
    scene.world.push(bricks[2], [0.0, 0.0, 100.0], [0.0; 3]).unwrap();
    assert!(!scene.step(0.005).is_at_rest);
    assert_near(scene.velocity(bricks[2]).z, 0.005 * (100.0 - G), 0.03);
}

#[test]
fn a_slow_fall_is_not_taken_for_rest() {
    // A ball starts 10 nm from the top of another, and its distance grows by `e` every 0.17 s.
    let mut scene = TestScene::new(0.5);
    scene.add(scene.sphere(0.1, ORIGIN).fixed());
    let ball = scene.add(scene.sphere(0.1, [1e-8, 0.0, 0.2]));
    assert!((0..640).all(|_| !scene.step(0.005).is_at_rest));
    assert!(scene.position(ball).x > 0.01);
}
