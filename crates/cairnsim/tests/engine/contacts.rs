//! The list of contact forces that a step records, and external forces from `World::push`.

use crate::test_scene::*;
use cairnsim::Contact;
use glam::DVec3;

fn total(contacts: &[Contact], of: impl Fn(&Contact) -> DVec3) -> DVec3 {
    contacts.iter().map(of).sum()
}

#[test]
fn a_ball_in_a_groove_is_held_along_the_two_normals() {
    let mut scene = TestScene::new(0.0);
    let sides = [-1.0, 1.0].map(|x| scene.plane(DVec3::new(x, 0.0, 1.0), DVec3::ZERO));
    let centre = DVec3::Z * 0.1 * 2f64.sqrt();
    let ball = scene.add(scene.sphere(0.1, centre));
    assert!(scene.step(0.01).recorded_contacts.is_empty());
    scene.world.record_contacts(true);
    let contacts = scene.step(0.01).recorded_contacts;
    assert_eq!(contacts.len(), 2);
    for (side, x) in sides.into_iter().zip([-1.0, 1.0]) {
        let contact = contacts.iter().find(|contact| contact.bodies == [ball, side]).unwrap();
        let normal = DVec3::new(x, 0.0, 1.0).normalize();
        assert_below(normal.distance(contact.normal.into()), 1e-12);
        assert_below((centre - 0.1 * normal).distance(contact.point.into()), 1e-6);
        assert_below(
            normal.distance(DVec3::from(contact.force) * 2f64.sqrt() / scene.weight()),
            1e-4,
        );
    }
}

#[test]
fn the_contacts_of_a_pushed_box_balance_the_force_and_the_torque() {
    let mut scene = TestScene::new(0.8);
    scene.floor();
    let block = scene.add(scene.cuboid([0.4, 0.2, 0.2], [0.0, 0.0, 0.1]));
    let (push, twist) = (DVec3::X * 0.3 * scene.weight(), DVec3::Y * 0.02 * scene.weight());
    scene.world.record_contacts(true);
    let mut contacts = Vec::new();
    for _ in 0..10 {
        scene.world.push(block, push.into(), twist.into()).unwrap();
        contacts = scene.step(0.01).recorded_contacts;
    }
    let force = total(&contacts, |contact| contact.force.into());
    let arm = |contact: &Contact| DVec3::from(contact.point) - scene.position(block);
    let torque = total(&contacts, |contact| arm(contact).cross(contact.force.into()));
    assert_below((force + push - DVec3::Z * scene.weight()).length(), 1e-3 * scene.weight());
    assert_below((torque + twist).length(), 1e-4 * scene.weight());
}

#[test]
fn the_force_of_a_bounce_is_its_whole_change_of_momentum() {
    let mut scene = TestScene::of(0.0, |material| material.restitution(0.5));
    scene.world.set_gravity([0.0; 3]).unwrap();
    scene.floor();
    scene.add(scene.sphere(0.1, [0.0, 0.0, 0.105]).mass(2.0).velocity([0.0, 0.0, -1.0]));
    scene.world.record_contacts(true);
    let contacts = scene.step(0.01).recorded_contacts;
    assert_near(total(&contacts, |contact| contact.force.into()).z * 0.01, 2.0 * 1.5, 1e-4);
}

#[test]
fn pushes_add_up_and_last_one_step() {
    let mut scene = TestScene::weightless(0.0);
    let ball = scene.add(scene.sphere(0.5, DVec3::ZERO).mass(10.0));
    scene.world.push(ball, [30.0, 0.0, 0.0], [0.0; 3]).unwrap();
    scene.world.push(ball, [20.0, 0.0, 0.0], [0.0, 0.0, 4.0]).unwrap();
    scene.run(0.05, 0.01);
    assert_near(scene.velocity(ball).x, 50.0 / 10.0 * 0.01, rounding());
    assert_near(scene.spin(ball).z, 4.0 / (0.4 * 10.0 * 0.25) * 0.01, rounding());

    let wall = scene.plane(DVec3::Z, -DVec3::Z);
    assert!(scene.world.push(wall, [1.0; 3], [0.0; 3]).is_err());
    assert!(scene.world.push(ball, [f64::NAN; 3], [0.0; 3]).is_err());
}
