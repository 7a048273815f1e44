//! Listed contacts, and pushes from outside.

use crate::stage::*;
use cairnsim::Contact;
use glam::DVec3;

fn total(contacts: &[Contact], of: impl Fn(&Contact) -> DVec3) -> DVec3 {
    contacts.iter().map(of).sum()
}

#[test]
fn a_ball_in_a_groove_is_held_along_the_two_normals() {
    let mut stage = Stage::new(0.0);
    let sides = [-1.0, 1.0].map(|x| stage.plane(DVec3::new(x, 0.0, 1.0), DVec3::ZERO));
    let centre = DVec3::Z * 0.1 * 2f64.sqrt();
    let ball = stage.add(stage.sphere(0.1, centre));
    assert!(stage.step(0.01).recorded_contacts.is_empty());
    stage.world.record_contacts(true);
    let contacts = stage.step(0.01).recorded_contacts;
    assert_eq!(contacts.len(), 2);
    for (side, x) in sides.into_iter().zip([-1.0, 1.0]) {
        let contact = contacts.iter().find(|contact| contact.bodies == [ball, side]).unwrap();
        let normal = DVec3::new(x, 0.0, 1.0).normalize();
        assert_below(normal.distance(contact.normal.into()), 1e-12);
        assert_below((centre - 0.1 * normal).distance(contact.point.into()), 1e-6);
        assert_below(
            normal.distance(DVec3::from(contact.force) * 2f64.sqrt() / stage.weight()),
            1e-4,
        );
    }
}

#[test]
fn the_contacts_of_a_pushed_box_balance_the_force_and_the_torque() {
    let mut stage = Stage::new(0.8);
    stage.floor();
    let block = stage.add(stage.cuboid([0.4, 0.2, 0.2], [0.0, 0.0, 0.1]));
    let (push, twist) = (DVec3::X * 0.3 * stage.weight(), DVec3::Y * 0.02 * stage.weight());
    stage.world.record_contacts(true);
    let mut contacts = Vec::new();
    for _ in 0..10 {
        stage.world.push(block, push.into(), twist.into()).unwrap();
        contacts = stage.step(0.01).recorded_contacts;
    }
    let force = total(&contacts, |contact| contact.force.into());
    let arm = |contact: &Contact| DVec3::from(contact.point) - stage.position(block);
    let torque = total(&contacts, |contact| arm(contact).cross(contact.force.into()));
    assert_below((force + push - DVec3::Z * stage.weight()).length(), 1e-3 * stage.weight());
    assert_below((torque + twist).length(), 1e-4 * stage.weight());
}

#[test]
fn the_force_of_a_bounce_is_its_whole_change_of_momentum() {
    let mut stage = Stage::of(0.0, |material| material.restitution(0.5));
    stage.world.set_gravity([0.0; 3]).unwrap();
    stage.floor();
    stage.add(stage.sphere(0.1, [0.0, 0.0, 0.105]).mass(2.0).velocity([0.0, 0.0, -1.0]));
    stage.world.record_contacts(true);
    let contacts = stage.step(0.01).recorded_contacts;
    assert_near(total(&contacts, |contact| contact.force.into()).z * 0.01, 2.0 * 1.5, 1e-4);
}

#[test]
fn pushes_add_up_and_last_one_step() {
    let mut stage = Stage::weightless(0.0);
    let ball = stage.add(stage.sphere(0.5, DVec3::ZERO).mass(10.0));
    stage.world.push(ball, [30.0, 0.0, 0.0], [0.0; 3]).unwrap();
    stage.world.push(ball, [20.0, 0.0, 0.0], [0.0, 0.0, 4.0]).unwrap();
    stage.run(0.05, 0.01);
    assert_near(stage.velocity(ball).x, 50.0 / 10.0 * 0.01, rounding());
    assert_near(stage.spin(ball).z, 4.0 / (0.4 * 10.0 * 0.25) * 0.01, rounding());

    let wall = stage.plane(DVec3::Z, -DVec3::Z);
    assert!(stage.world.push(wall, [1.0; 3], [0.0; 3]).is_err());
    assert!(stage.world.push(ball, [f64::NAN; 3], [0.0; 3]).is_err());
}
