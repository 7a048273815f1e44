//! Inelastic collisions: tunnelling, near misses, initial overlap, and the conservation of momentum.

use crate::test_scene::*;

#[test]
fn fast_bodies_meeting_head_on_both_stop() {
    for (start, boxes) in [(0.3, false), (1.0, false), (2.5, false), (0.3, true)] {
        let mut scene = TestScene::weightless(0.5);
        let [left, right] = [-1.0, 1.0].map(|side| {
            let at = DVec3::X * side * start;
            let body = if boxes { scene.cuboid([0.01; 3], at) } else { scene.sphere(0.005, at) };
            scene.add(body.velocity([-100.0 * side, 0.0, 0.0]))
        });
        scene.run(0.1, 0.01);
        assert_below(scene.velocity(left).length() + scene.velocity(right).length(), 1e-3);
        assert_near(scene.position(right).x - scene.position(left).x, 0.01, 0.01);
    }
}

#[test]
fn bodies_that_pass_with_a_little_clearance_do_not_feel_each_other() {
    for phase in 0..10 {
        for boxes in [0, 1, 2] {
            let mut scene = TestScene::weightless(0.5);
            let body = |scene: &TestScene, is_box: bool, at: [f64; 3]| {
                if is_box { scene.cuboid([0.02; 3], at) } else { scene.sphere(0.01, at) }
            };
            let still = scene.add(body(&scene, boxes > 0, [0.0; 3]));
            let start = [-0.2 - 0.01 * f64::from(phase), 0.0205, 0.0];
            let fast = scene.add(body(&scene, boxes > 1, start).velocity([10.0, 0.0, 0.0]));
            scene.run(0.06, 0.01);
            assert_eq!(
                (scene.velocity(fast), scene.velocity(still)),
                (DVec3::X * 10.0, DVec3::ZERO)
            );
        }
    }
}

#[test]
fn bodies_that_start_overlapping_are_eased_apart_without_speed() {
    let mut scene = TestScene::weightless(0.5);
    let cells = (0..64).map(|k| DVec3::new((k % 4).into(), (k / 4 % 4).into(), (k / 16).into()));
    for cell in cells {
        scene.add(scene.sphere(0.01, cell * 0.019));
        scene.add(scene.cuboid([0.02; 3], cell * 0.019 + 1.0));
    }
    assert_near(scene.world.overlap().unwrap().depth, 0.1, 1e-9);
    scene.run(0.05, 0.005);
    assert_eq!(scene.world.energy().kinetic, 0.0);
}

#[test]
fn a_body_that_is_kicked_past_its_speculative_margin_does_not_tunnel() {
    let mut scene = TestScene::weightless(0.0);
    scene.add(scene.cuboid([0.001, 10.0, 10.0], [0.0, 0.0, 0.0]).fixed());
    let target = scene.add(scene.sphere(0.01, [-0.1, 0.0, 0.0]));
    // The striker moves parallel to the wall and knocks the resting target towards it. Before the impact, neither
    // sphere's speculative margin reaches the wall.
    let line = DVec3::new(0.6, 0.8, 0.0);
    let start = DVec3::X * -0.1 - line * 0.02;
    scene.add(scene.sphere(0.01, start).mass(1.0).velocity([0.0, 60.0, 0.0]));
    scene.run(0.02, 0.01);
    assert!(scene.position(target).x < -0.01);
}

#[test]
fn an_inelastic_hit_shares_momentum_by_mass() {
    let mut scene = TestScene::weightless(0.5);
    let light = scene.add(scene.sphere(0.1, [-0.5, 0.0, 0.0]).mass(1.0).velocity([4.0, 0.0, 0.0]));
    let heavy = scene.add(scene.cuboid([0.2; 3], DVec3::ZERO).mass(3.0));
    scene.run(0.2, 0.005);
    assert_near(scene.velocity(light).x, 1.0, 1e-5);
    assert_near(scene.velocity(heavy).x, 1.0, 1e-5);
}

#[test]
fn a_glancing_hit_between_boxes_keeps_angular_momentum() {
    let mut scene = TestScene::weightless(0.4);
    let moving = scene.cuboid([0.3, 0.1, 0.1], [-0.4, 0.1, 0.03]).rotation([1.0, 2.0, 3.0], 1.0);
    scene.add(moving.velocity([1.0, 0.0, 0.0]));
    let hit = scene.add(scene.cuboid([0.1, 0.4, 0.2], DVec3::ZERO).rotation([3.0, 1.0, 0.0], 0.5));
    let before = scene.angular_momentum();
    scene.run(0.6, 0.001);
    assert!(scene.spin(hit).length() > 0.5);
    assert_below(scene.angular_momentum().distance(before), 0.005 * before.length());
}

#[test]
fn a_step_that_misses_its_target_is_subdivided_and_one_that_may_not_be_says_so() {
    let outcome = |max_subdivisions| {
        let mut scene = TestScene::weightless(0.5);
        scene.configure(|solver| solver.max_subdivisions = max_subdivisions);
        scene.floor();
        // Unchecked, the bar would turn by 2 rad within the step, and its corner would go deep into the floor.
        scene.add(
            scene
                .cuboid([1.0, 0.1, 0.1], [0.0, 0.0, 0.3])
                .rotation([0.0, 1.0, 0.0], 0.0)
                .angular_velocity([0.0, 50.0, 0.0]),
        );
        scene.add(scene.cuboid([0.1; 3], [0.3, 0.0, 0.05]).fixed());
        scene.add(scene.sphere(0.02, [0.0, 0.0, 0.7]).fixed());
        scene.world.step(0.04).unwrap()
    };
    let (free, fixed) = (outcome(None), outcome(Some(0)));
    assert!(free.converged && free.substeps > 1 && free.overlap.depth <= 0.002, "{free:?}");
    assert!(!fixed.converged && fixed.substeps == 1, "{fixed:?}");
}
