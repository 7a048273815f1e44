//! Elastic contacts and pinched bodies on the GPU, against their closed forms.

use super::{is_resident, on_gpu, square};
use crate::elasticity::{NORMAL, SHEAR, depth, elastic, line_depth};
use crate::test_scene::*;
use cairnsim::{Device, Motion, Shape};
use std::f64::consts::PI;

pub fn columns_sink_by_their_hertzian_depths_and_keep_them_on_the_other_device() {
    let mut scene = on_gpu(elastic(0.5, 0.0));
    let floor = scene.floor();
    let places = (0..3).flat_map(|layer| square(0.2, 0.05 + 0.1 * f64::from(layer)));
    let top = places.map(|place| scene.add(scene.sphere(0.05, place))).last().unwrap();
    let weight = scene.weight() / 363.0;
    let depths = [(3.0, 0.05), (2.0, 0.025), (1.0, 0.025)]
        .map(|(load, radius)| (load * weight, depth(load * weight, radius)));
    for (device, duration) in [(Device::Gpu, 0.1), (Device::Cpu, 0.005), (Device::Gpu, 0.005)] {
        scene.world.set_device(device).unwrap();
        scene.run(duration, 0.005);
        assert_near(0.25 - scene.position(top).z, depths.iter().map(|own| own.1).sum(), 0.005);
        assert_near(-scene.force(floor).z, scene.weight(), 0.005);
        // Hertz's law stores two fifths of force times depth.
        let lifted: f64 = scene.free().map(|ball| weight * ball.position()[2]).sum();
        let stored = 121.0 * 0.4 * depths.iter().map(|(force, depth)| force * depth).sum::<f64>();
        assert_near(scene.world.energy().potential - lifted, stored, 0.02);
    }
    assert_near(scene.step(0.005).elastic_depth.depth, depths[0].1 / 0.05, 0.01);
    assert!(is_resident(&scene));
}

/// A force pushes each plate sideways, by a tenth of its weight.
pub fn a_face_is_a_punch_and_a_stuck_contact_has_mindlins_stiffness() {
    let mut scene = on_gpu(elastic(0.5, 0.0));
    scene.floor();
    let (weight, radius) = (100.0 * G, (0.04 / PI).sqrt());
    let plate = |scene: &TestScene, place| {
        scene.cuboid([0.2, 0.2, 0.02], place).mass(100.0).force([0.1 * weight, 0.0, 0.0])
    };
    let plates: Vec<_> = square(0.3, 0.01).map(|place| scene.add(plate(&scene, place))).collect();
    scene.run(0.2, 0.01);
    assert_near(0.01 - scene.position(plates[0]).z, weight / (2.0 * NORMAL * radius), 0.005);
    // The first substep begins with the plates touching and not pressed, and keeps no tangential force.
    let before = scene.position(plates[0]).x;
    scene.world.set_gravity([0.1 * G, 0.0, -G]).unwrap();
    scene.run(0.2, 0.01);
    assert_near(scene.position(plates[0]).x - before, 0.1 * weight / (8.0 * SHEAR * radius), 0.03);
    assert!(is_resident(&scene));
}

pub fn a_roller_has_the_stiffness_of_a_line_contact() {
    let mut scene = on_gpu(elastic(0.5, 0.0));
    scene.floor();
    let roller = |scene: &TestScene, place| {
        scene.body(Shape::capsule(0.02, 0.2), place).rotation(Y, PI / 2.0).mass(10.0)
    };
    let rollers: Vec<_> = square(0.3, 0.02).map(|place| scene.add(roller(&scene, place))).collect();
    scene.run(0.1, 0.01);
    assert_near(0.02 - scene.position(rollers[0]).z, line_depth(10.0 * G, 0.2), 0.1);
    assert!(is_resident(&scene));
}

/// The impact lasts about 0.5 ms.
pub fn an_elastic_impact_has_its_restitution_at_any_step() {
    for (step, steps) in [(3e-5, 40.0), (1e-3, 3.0)] {
        let mut scene = on_gpu(elastic(0.0, 0.7));
        scene.world.set_gravity(ORIGIN).unwrap();
        scene.floor();
        let balls: Vec<_> = square(0.03, 0.01005)
            .map(|place| scene.add(scene.sphere(0.01, place).velocity([0.0, 0.0, -1.0])))
            .collect();
        let before = scene.energy();
        let report = scene.world.run(steps * step, step, |_| Ok(())).unwrap();
        assert_near(scene.velocity(balls[0]).z, 0.7, 0.03);
        assert_near(report.work.impacts, before - scene.energy(), 0.03);
        assert!(is_resident(&scene));
    }
}

pub fn balls_with_no_damping_slide_at_coulombs_deceleration() {
    let mut scene = on_gpu(elastic(0.3, 1.0));
    scene.floor();
    let at_rest = 0.01 - depth(1000.0 * ball_volume(0.01) * G, 0.01);
    let balls: Vec<_> = square(0.03, at_rest)
        .map(|place| scene.add(scene.sphere(0.01, place).velocity([0.1, 0.0, 0.0])))
        .collect();
    scene.world.run(0.004, 5e-5, |_| Ok(())).unwrap();
    assert_near(0.1 - scene.velocity(balls[0]).x, 0.3 * G * 0.004, 0.05);
    assert!(is_resident(&scene));
}

pub fn a_crushed_sphere_yields_at_a_thousand_times_its_weight() {
    let mut scene = on_gpu(TestScene::new(0.5));
    scene.configure(|solver| solver.max_iterations = Some(200));
    let floor = scene.floor();
    square(0.01, 0.002).for_each(|place| _ = scene.add(scene.sphere(0.002, place)));
    let ball = scene.add(scene.sphere(0.01, [-0.1, 0.0, 0.01]));
    let motion = Motion::new().translate(|t| [0.0, 0.0, -0.05 * t]);
    let lid =
        scene.add(scene.body(Shape::plane([0.0, 0.0, -1.0]), [0.0, 0.0, 0.0201]).motion(motion));
    scene.world.run(0.02, 0.002, |_| Ok(())).unwrap();
    assert_eq!(scene.step(0.002).pinched, [ball]);
    assert_near(scene.force(lid).z, 1000.0 * G * scene.world.body(ball).unwrap().mass(), 1e-3);
    assert_near(-scene.force(floor).z, scene.force(lid).z + scene.weight(), 1e-3);
    assert_eq!(scene.world.body(lid).unwrap().pinch_load().unwrap().force[2], scene.force(lid).z);
    assert!(is_resident(&scene));
}

pub fn rollers_and_punches_sink_into_flush_boxes_as_into_one() {
    for is_roller in [true, false] {
        let mut scene = on_gpu(elastic(0.5, 0.0));
        for x in [-5.0, 5.03] {
            scene.add(scene.cuboid([10.03, 10.0, 0.1], [x, 0.0, -0.05]).fixed());
        }
        let body = |scene: &TestScene, place: [f64; 3]| match is_roller {
            true => scene.body(Shape::capsule(0.02, 0.2), place).rotation(Y, PI / 2.0),
            false => scene.cuboid([0.2, 0.2, 0.04], place),
        };
        let places = square(0.3, 0.02).map(Into::into);
        let bodies: Vec<_> =
            places.map(|place| scene.add(body(&scene, place).mass(10.0))).collect();
        scene.run(0.3, 0.01);
        let of_punch = 10.0 * G / (2.0 * NORMAL * (0.04 / PI).sqrt());
        let of_roller = (10.0 * G / (0.71 * NORMAL * 0.2_f64.powf(8.0 / 9.0))).powf(0.9);
        let right = if is_roller { of_roller } else { of_punch };
        // The first lies across the seam.
        assert_near(0.02 - scene.position(bodies[0]).z, right, 0.02);
        assert!(is_resident(&scene));
    }
}
