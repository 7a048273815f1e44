//! Torque-free rotation of rigid bodies.

use crate::test_scene::*;

/// The tennis racket theorem. Sides of 1, 2 and 3 make y the middle axis.
#[test]
fn a_free_box_keeps_momentum_and_energy_and_flips_only_about_its_middle_axis() {
    for axis in DVec3::AXES {
        let mut scene = TestScene::weightless(0.5);
        let body =
            scene.cuboid([1.0, 2.0, 3.0], DVec3::ZERO).angular_velocity((axis * 5.0 + 0.01).into());
        let body = scene.add(body);
        let (momentum, energy) = (scene.angular_momentum(), scene.world.energy().kinetic);
        let mut least_alignment = 1.0_f64;
        for _ in 0..100_000 {
            scene.step(0.005);
            least_alignment = least_alignment.min(scene.axis(body, axis).dot(axis));
        }
        assert_below(scene.angular_momentum().distance(momentum), 1e-9 * momentum.length());
        assert_near(scene.world.energy().kinetic, energy, 1e-9);
        assert!(if axis == DVec3::Y { least_alignment < -0.99 } else { least_alignment > 0.99 });
    }
}

#[test]
fn a_symmetric_top_precesses_at_momentum_over_transverse_inertia() {
    let mut scene = TestScene::weightless(0.5);
    // The angular momentum is L = (3, 0, 4), so the axis of symmetry precesses about L at 5 / 1.5 rad/s.
    let top = scene
        .cuboid([1.0; 3], DVec3::ZERO)
        .inertia([1.5, 1.5, 2.0])
        .angular_velocity([2.0, 0.0, 2.0]);
    let top = scene.add(top);
    scene.run(1.0, 0.001);
    let expected = glam::DQuat::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 5.0 / 1.5) * DVec3::Z;
    assert_below(scene.axis(top, DVec3::Z).distance(expected), 1e-4);
}

#[test]
fn bodies_turn_by_the_right_angle_however_fast_they_spin() {
    for speed in [1.0_f64, 40.0, 700.0] {
        let mut scene = TestScene::weightless(0.5);
        let bodies =
            [scene.sphere(0.1, DVec3::ZERO), scene.cuboid([0.1, 0.2, 0.05], DVec3::X * 9.0)];
        let bodies = bodies.map(|body| scene.add(body.angular_velocity([0.0, 0.0, speed])));
        scene.run(1.0, 0.01);
        for body in bodies {
            assert_below(
                scene.axis(body, DVec3::X).distance(DVec3::new(speed.cos(), speed.sin(), 0.0)),
                1e-8,
            );
        }
    }
}

#[test]
fn a_torque_adds_angular_momentum_at_its_own_rate() {
    let mut scene = TestScene::weightless(0.5);
    scene.add(scene.cuboid([0.1, 0.2, 0.3], DVec3::ZERO).torque([0.1, 0.2, -0.3]));
    scene.run(2.0, 0.01);
    assert_below(scene.angular_momentum().distance(DVec3::new(0.2, 0.4, -0.6)), 1e-10);
}
