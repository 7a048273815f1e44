//! Snapshots: a world that is saved and restored goes on with the same bits.

use crate::test_scene::*;
use cairnsim::{Fill, Grains, Inlet, Joint, Measure, Mortar, Motion, Motor, Press, Shape};

/// A scene that uses most features, and starts with `count` grains.
fn mixed_scene(count: usize) -> TestScene {
    let mut scene = TestScene::of(0.4, |material| {
        material.restitution(0.2).rolling_friction(0.05).bond(Mortar::new(2e3, 2e3))
    })
    .periodic([0.0, 0.2, 0.0]);
    let shake = Motion::new().translate(|time| [0.003 * (50.0 * time).sin(), 0.0, 0.0]);
    let floor = scene.add(scene.body(Shape::mesh(&floor_mesh(4)).unwrap(), ORIGIN).motion(shake));
    scene.add(scene.cuboid([0.02, 1.0, 1.0], [-0.01, 0.0, 0.5]).fixed().active(0.0, 0.11));
    scene
        .world
        .add_press(
            scene.body(Shape::plane([-1.0, 0.0, 0.0]), [0.5, 0.0, 0.0]),
            Press::pressure(|_| 300.0),
        )
        .unwrap();
    let paddle = scene.add(scene.cuboid([0.1, 0.1, 0.02], [0.25, 0.1, 0.1]));
    scene.join(
        Joint::hinge(None, paddle, [0.25, 0.1, 0.1], Y).motor(Motor::speed(|_| 9.0).max_force(1.0)),
    );
    for z in [0.02, 0.06] {
        scene.add(scene.cuboid([0.04; 3], [0.1, 0.1, z]));
    }
    scene.world.bond().unwrap();
    let rocks = Grains::mixture(
        sample_shapes().into_iter().map(|shape| (Grains::new(shape, scene.material), 1.0)),
    );
    scene
        .world
        .add_fill(Fill::of(scene.grains(0.008), cuboid(ORIGIN, [0.5, 0.2, 0.15])).count(count))
        .unwrap();
    let outlet = scene.world.add_outlet(cuboid([0.3, 0.0, 0.0], [0.33, 0.03, 0.02]));
    let above = cuboid([0.0, 0.0, 0.16], [0.4, 0.2, 0.25]);
    scene.world.add_inlet(Inlet::new(rocks, above.clone()).rate(|_| 70.0)).unwrap();
    scene.world.add_inlet(Inlet::recycling(outlet, above).rate(|_| 20.0)).unwrap();
    scene.world.add_measure(Measure::wall(floor)).unwrap();
    scene
}

#[test]
fn a_world_that_is_saved_and_restored_at_any_step_goes_on_with_the_same_bits() {
    for integrator in INTEGRATORS {
        let (mut whole, blank) = (mixed_scene(1500).by(integrator), mixed_scene(0).by(integrator));
        let mut broken = whole.world.clone();
        for _ in 0..70 {
            let mut snapshot = Vec::new();
            broken.save(&mut snapshot).unwrap();
            broken = blank.world.clone();
            assert!(broken.restore(&snapshot[..]).unwrap());
            let reports = [&mut whole.world, &mut broken]
                .map(|world| format!("{:?}", world.step(0.003).unwrap()));
            assert_eq!((&reports[0], whole.world.state_hash()), (&reports[1], broken.state_hash()));
        }
    }
}

#[test]
fn a_snapshot_that_is_cut_short_or_of_another_world_changes_nothing() {
    let (mut scene, mut snapshot) = (mixed_scene(50), Vec::new());
    scene.world.step(0.003).unwrap();
    scene.world.save(&mut snapshot).unwrap();
    assert!(TestScene::new(0.5).world.restore(&snapshot[..]).is_err());
    let mut blank = mixed_scene(0).world;
    for length in (0..snapshot.len()).step_by(97) {
        assert!(blank.restore(&snapshot[..length]).is_err() && blank.time() == 0.0);
    }
}
