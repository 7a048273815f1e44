//! Wrong and extreme input gives errors, never panics.

use crate::stage::*;
use cairnsim::{Error, Joint, World};

#[test]
fn bad_bodies_are_refused_by_the_name_of_the_value() {
    let mut stage = Stage::new(0.5);
    let ball = stage.sphere(1.0, DVec3::ZERO);
    let cases = [
        (stage.sphere(-1.0, DVec3::ZERO), "shape.radius"),
        (stage.cuboid([1.0, f64::NAN, 1.0], DVec3::ZERO), "shape.size"),
        (stage.sphere(1.0, DVec3::INFINITY), "position"),
        (ball.clone().orientation([0.0; 4]), "orientation"),
        (ball.clone().rotation([0.0; 3], 1.0), "rotation.axis"),
        (ball.clone().mass(0.0), "mass"),
        (ball.clone().inertia([1.0, 1.0, -1.0]), "inertia"),
        (ball.clone().active(2.0, 1.0), "active"),
        (ball.clone().fixed().velocity([1.0; 3]), "velocity"),
    ];
    for (body, name) in cases {
        assert!(
            matches!(stage.world.add_body(body), Err(Error::Invalid { key, .. }) if key == name),
            "{name}"
        );
    }
    assert!(World::new().add_body(ball.clone()).is_err());
    let ball = stage.add(ball);
    assert!(stage.world.add_joint(Joint::ball(ball, ball, [0.0; 3])).is_err());
    assert!(stage.world.add_joint(Joint::hinge(None, ball, [0.0; 3], [0.0; 3])).is_err());
    assert!(World::new().add_joint(Joint::ball(None, ball, [0.0; 3])).is_err());
    assert!(stage.world.step(0.0).is_err() && stage.world.step(f64::NAN).is_err());
}

#[test]
fn an_empty_world_steps() {
    let mut stage = Stage::new(0.5);
    stage.run(1.0, 0.1);
    assert_eq!((stage.world.time(), stage.world.suggested_step()), (1.0, None));
}

#[test]
fn a_state_that_overflows_names_its_body_and_is_not_kept() {
    let mut stage = Stage::weightless(0.5);
    stage.add(stage.sphere(0.1, DVec3::Y));
    let rocket = stage.add(stage.sphere(0.1, DVec3::ZERO).mass(1e-75).force([1e80, 0.0, 0.0]));
    let error = (0..100).find_map(|_| stage.world.step(0.01).err());
    assert!(matches!(error, Some(Error::NonFinite { body, .. }) if body == rocket));
    assert!(stage.position(rocket).is_finite() && stage.world.energy().kinetic.is_finite());
}

#[test]
fn thousands_of_bodies_at_one_point_are_refused() {
    let mut stage = Stage::new(0.5);
    for _ in 0..20_000 {
        stage.world.add_body(stage.sphere(0.1, DVec3::ZERO)).unwrap();
    }
    assert_eq!(stage.world.step(0.01).unwrap_err(), Error::Crowded);
}

#[test]
fn a_joint_that_a_moving_wall_tears_apart_stops_the_run() {
    let mut stage = Stage::new(0.5);
    let crane = stage.sphere(0.02, Z).motion(cairnsim::Motion::new().translate(|t| [0.0, 0.0, t]));
    let (crane, link) = (stage.add(crane), stage.add(stage.sphere(0.02, ORIGIN)));
    stage.join(Joint::ball(crane, link, ORIGIN));
    stage.join(Joint::ball(link, None, ORIGIN));
    let error = (0..200).find_map(|_| stage.world.step(0.01).err());
    assert!(matches!(error, Some(Error::Torn { .. })), "{error:?}");
}
