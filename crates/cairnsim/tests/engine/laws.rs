//! Rolling, spinning and static friction, friction that depends on speed, and cohesion.

use crate::test_scene::*;
use cairnsim::{Interaction, Material, Shape};
use std::f64::consts::FRAC_PI_2;

#[test]
fn rolling_friction_stops_a_ball_and_leaves_its_spin_about_the_normal() {
    for mesh in [false, true] {
        let mut scene = TestScene::of(0.5, |material| material.rolling_friction(0.05));
        let floor = if mesh { scene.wall(&floor_mesh(10)) } else { scene.floor() };
        let ball = scene.sphere(0.1, [-0.7, 0.0, 0.1]).velocity([1.0, 0.0, 0.0]);
        let ball = scene.add(ball.angular_velocity([0.0, 10.0, 3.0]));
        scene.run(0.1, 0.002);
        // The torque on the floor about the origin is that of the weight at the contact point, which is one step's
        // travel behind the ball, plus the rolling resistance μ_r R N.
        let torque = scene.world.body(floor).unwrap().contact_load().unwrap().torque[1];
        assert_near(torque, scene.weight() * (scene.position(ball).x - 0.002 + 0.05 * 0.1), 1e-3);
        scene.run(3.0, 0.002);
        assert_near(scene.position(ball).x + 0.7, 1.427, 0.002);
        assert_below(scene.spin(ball).distance(DVec3::Z * 3.0), 1e-4);
    }
}

#[test]
fn rolling_friction_stops_a_cylinder() {
    let mut scene = TestScene::of(0.5, |material| material.rolling_friction(0.05));
    scene.floor();
    let roller =
        scene.body(Shape::cylinder(0.1, 0.4), DVec3::Z * 0.1).rotation([1.0, 0.0, 0.0], FRAC_PI_2);
    let roller = scene.add(roller.velocity([1.0, 0.0, 0.0]).angular_velocity([0.0, 10.0, 0.0]));
    scene.run(3.5, 0.002);
    assert_near(scene.position(roller).x, 1.5 / (2.0 * 0.05 * G), 0.002);
}

#[test]
fn spinning_friction_stops_a_spin_and_leaves_rolling() {
    let mut scene = TestScene::of(0.5, |material| material.spinning_friction(0.1));
    scene.floor();
    let ball = scene.sphere(0.1, DVec3::Z * 0.1).velocity([1.0, 0.0, 0.0]);
    let ball = scene.add(ball.angular_velocity([0.0, 10.0, 10.0]));
    while scene.spin(ball).z > 1e-4 {
        scene.step(0.001);
    }
    assert_near(scene.world.time(), 0.408, 0.003);
    assert_near(scene.velocity(ball).x, 1.0, 1e-5);
}

#[test]
fn a_slowly_tilted_block_starts_at_the_static_angle_and_then_slides() {
    let mut scene = TestScene::of(0.4, |material| material.static_friction(0.6));
    let tilt = |t: f64| (29.0 + t).to_radians();
    scene.world.vary_gravity(move |t| [G * tilt(t).sin(), 0.0, -G * tilt(t).cos()]).unwrap();
    scene.floor();
    let block = scene.add(scene.cuboid([0.2, 0.2, 0.05], DVec3::Z * 0.025));
    while scene.velocity(block).x < 0.005 {
        scene.step(0.002);
    }
    assert_near(tilt(scene.world.time()).to_degrees(), 30.96, 0.003);
    scene.world.set_gravity([G * 0.6, 0.0, -G].map(|g| g / 1.36_f64.sqrt())).unwrap();
    let before = scene.velocity(block).x;
    scene.run(1.0, 0.002);
    assert_near(scene.velocity(block).x - before, 1.68, 0.003);
}

#[test]
fn friction_that_rises_with_speed_gives_a_terminal_speed() {
    let mut scene =
        TestScene::of(0.5, |material| material.friction_curve(&[[0.0, 0.1], [2.0, 0.5]]));
    scene.world.set_gravity([0.3 * G, 0.0, -G]).unwrap();
    scene.floor();
    let block = scene.add(scene.cuboid([0.2, 0.2, 0.05], DVec3::Z * 0.025));
    scene.run(0.5, 0.001);
    assert_near(scene.velocity(block).x, 1.0 - (-0.2 * G * 0.5).exp(), 0.002);
    scene.run(5.0, 0.005);
    assert_near(scene.velocity(block).x, 1.0, 0.001);
}

#[test]
fn cohesion_holds_a_body_under_a_ceiling_up_to_its_weight() {
    for shape in [Shape::sphere(0.01), Shape::cuboid([0.02; 3])] {
        for (mesh, (share, holds)) in
            [false, true].into_iter().flat_map(|m| [(m, (1.05, true)), (m, (0.95, false))])
        {
            let mut scene = TestScene::of(0.5, |material| material.cohesion(share * 0.1 * G));
            let ceiling =
                if mesh { scene.wall(&floor_mesh(4)) } else { scene.plane(-DVec3::Z, DVec3::ZERO) };
            let body = scene.add(scene.body(shape.clone(), DVec3::Z * -0.01).mass(0.1));
            scene.run(if holds { 2.0 } else { 0.08 }, 0.002);
            assert_eq!(scene.position(body).z > -0.01001, holds);
            assert_below(scene.force(ceiling).z + if holds { 0.1 * G } else { 0.0 }, 1e-4);
        }
    }
}

#[test]
fn escaping_from_cohesion_costs_its_force_times_its_range() {
    let mut scene = TestScene::of(0.5, |material| material.cohesion(1.0).cohesion_range(0.02));
    scene.world.set_gravity([0.0; 3]).unwrap();
    scene.add(scene.sphere(0.01, DVec3::ZERO).fixed());
    scene.add(scene.sphere(0.01, DVec3::X * 0.02).mass(0.1).velocity([1.0, 0.0, 0.0]));
    scene.run(0.05, 0.0001);
    assert_near(scene.energy(), 0.05 - 0.02, 0.01);
}

#[test]
fn a_pair_takes_the_smaller_of_each_coefficient_unless_told_otherwise() {
    let mut scene =
        TestScene::of(0.3, |material| material.static_friction(0.7).restitution(0.9).cohesion(2.0));
    let other = Material::new(1.0).friction_curve(&[[0.0, 0.5], [1.0, 0.1]]).restitution(0.4);
    let (world, first) = (&mut scene.world, scene.material);
    let second = world.add_material(other).unwrap();
    let law = world.contact_law(first, second).unwrap();
    assert_eq!([law.friction(0.0), law.friction(9.0), law.static_friction()], [0.3, 0.1, 0.5]);
    assert_eq!([law.restitution, law.cohesion], [0.4, 0.0]);
    world.set_interaction(second, first, Interaction::new().cohesion(5.0)).unwrap();
    let law = world.contact_law(first, second).unwrap();
    assert_eq!([law.restitution, law.cohesion], [0.4, 5.0]);
    let unsorted = Interaction::new().friction_curve(&[[1.0, 0.5], [0.0, 0.1]]);
    for bad in
        [Interaction::new().restitution(1.1), Interaction::new().static_friction(-0.1), unsorted]
    {
        assert!(world.set_interaction(first, second, bad).is_err());
    }
}
