//! Articulations that touch the ground or grains.

use crate::test_scene::*;
use cairnsim::{BodyId, Joint, Motor, Shape};
use std::f64::consts::FRAC_PI_2;

/// Adds a cart on light wheels of radius 0.1 m, which motors drive at `speed`.
fn cart(scene: &mut TestScene, centre: DVec3, mass: f64, speed: f64) -> BodyId {
    let body = scene.add(scene.cuboid([0.5, 0.2, 0.05], centre).mass(mass));
    for (x, y) in [(-0.2, -0.15), (-0.2, 0.15), (0.2, -0.15), (0.2, 0.15)] {
        let hub = centre + DVec3::new(x, y, 0.0);
        let wheel = scene.body(Shape::cylinder(0.1, 0.05), hub).rotation(X, FRAC_PI_2);
        let wheel = scene.add(wheel.mass(0.5));
        scene.join(Joint::hinge(body, wheel, hub.into(), Y).motor(Motor::speed(move |_| speed)));
    }
    body
}

#[test]
fn a_cart_with_wheels_at_10_radians_a_second_goes_a_steady_metre_a_second() {
    for (integrator, mass) in INTEGRATORS.into_iter().flat_map(|i| [(i, 10.0), (i, 1e4)]) {
        let mut scene = TestScene::new(0.8).by(integrator);
        let floor = scene.floor();
        let cart = cart(&mut scene, DVec3::Z * 0.1, mass, 10.0);
        scene.run(0.5, 0.01);
        for _ in 0..300 {
            scene.step(0.01);
            assert_below(scene.velocity(cart).distance(DVec3::X), 1e-3);
            assert_near(-scene.force(floor).z, scene.weight(), 1e-3);
        }
    }
}

#[test]
fn a_cart_stands_on_grains_with_the_same_bits_on_any_threads() {
    let hashes = [1, 2].map(|threads| {
        let mut scene = TestScene::new(0.5);
        scene.world.set_threads(threads).unwrap();
        let walls = scene.bin(DVec3::ZERO, 0.65);
        scene.pour(3000, 0.65, 0.1);
        cart(&mut scene, DVec3::new(0.325, 0.325, 0.21), 5.0, 0.0);
        scene.run(1.5, 0.005);
        assert_near(
            -walls.iter().map(|&wall| scene.force(wall).z).sum::<f64>(),
            scene.weight(),
            0.01,
        );
        scene.world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_lid_on_a_thousand_grains_passes_its_weight_down() {
    let mut scene = TestScene::new(0.5);
    let floor = scene.floor();
    for k in 0..1024 {
        scene.add(scene.sphere(0.01, [0.021 * f64::from(k % 32), 0.021 * f64::from(k / 32), 0.01]));
    }
    let lid = scene.add(scene.cuboid([0.7, 0.7, 0.02], [0.33, 0.33, 0.035]));
    scene.run(0.5, 0.005);
    assert_near(scene.force(lid).z, 0.7 * 0.7 * 0.02 * 1000.0 * G, 1e-3);
    assert_near(-scene.force(floor).z, scene.weight(), 1e-3);
    assert_near(scene.position(lid).z, 0.03, 2e-3);
}
