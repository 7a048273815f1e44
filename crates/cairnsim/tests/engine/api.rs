//! Wrong and extreme input gives errors, never panics.

use crate::test_scene::*;
use cairnsim::{Error, Joint, World};

#[test]
fn bad_bodies_are_refused_by_the_name_of_the_value() {
    let mut scene = TestScene::new(0.5);
    let ball = scene.sphere(1.0, DVec3::ZERO);
    let cases = [
        (scene.sphere(-1.0, DVec3::ZERO), "shape.radius"),
        (scene.cuboid([1.0, f64::NAN, 1.0], DVec3::ZERO), "shape.size"),
        (scene.sphere(1.0, DVec3::INFINITY), "position"),
        (ball.clone().orientation([0.0; 4]), "orientation"),
        (ball.clone().rotation([0.0; 3], 1.0), "rotation.axis"),
        (ball.clone().mass(0.0), "mass"),
        (ball.clone().inertia([1.0, 1.0, -1.0]), "inertia"),
        (ball.clone().active(2.0, 1.0), "active"),
        (ball.clone().fixed().velocity([1.0; 3]), "velocity"),
    ];
    for (body, name) in cases {
        assert!(
            matches!(scene.world.add_body(body), Err(Error::Invalid { key, .. }) if key == name),
            "{name}"
        );
    }
    assert!(World::new().add_body(ball.clone()).is_err());
    let ball = scene.add(ball);
    assert!(scene.world.add_joint(Joint::ball(ball, ball, [0.0; 3])).is_err());
    assert!(scene.world.add_joint(Joint::hinge(None, ball, [0.0; 3], [0.0; 3])).is_err());
    assert!(World::new().add_joint(Joint::ball(None, ball, [0.0; 3])).is_err());
    assert!(scene.world.step(0.0).is_err() && scene.world.step(f64::NAN).is_err());
}

#[test]
fn an_empty_world_steps() {
    let mut scene = TestScene::new(0.5);
    scene.run(1.0, 0.1);
    assert_eq!((scene.world.time(), scene.world.suggested_step()), (1.0, None));
}

#[test]
fn a_state_that_overflows_names_its_body_and_is_not_kept() {
    let mut scene = TestScene::weightless(0.5);
    scene.add(scene.sphere(0.1, DVec3::Y));
    let rocket = scene.add(scene.sphere(0.1, DVec3::ZERO).mass(1e-75).force([1e80, 0.0, 0.0]));
    let error = (0..100).find_map(|_| scene.world.step(0.01).err());
    assert!(matches!(error, Some(Error::NonFinite { body, .. }) if body == rocket));
    assert!(scene.position(rocket).is_finite() && scene.world.energy().kinetic.is_finite());
}

#[test]
fn thousands_of_bodies_at_one_point_are_refused() {
    let mut scene = TestScene::new(0.5);
    for _ in 0..20_000 {
        scene.world.add_body(scene.sphere(0.1, DVec3::ZERO)).unwrap();
    }
    assert_eq!(scene.world.step(0.01).unwrap_err(), Error::Crowded);
}

#[test]
fn a_joint_that_a_moving_wall_tears_apart_stops_the_run() {
    let mut scene = TestScene::new(0.5);
    let crane = scene.sphere(0.02, Z).motion(cairnsim::Motion::new().translate(|t| [0.0, 0.0, t]));
    let (crane, link) = (scene.add(crane), scene.add(scene.sphere(0.02, ORIGIN)));
    scene.join(Joint::ball(crane, link, ORIGIN));
    scene.join(Joint::ball(link, None, ORIGIN));
    let error = (0..200).find_map(|_| scene.world.step(0.01).err());
    assert!(matches!(error, Some(Error::Torn { .. })), "{error:?}");
}
