//! A rigid body between walls that close yields at a thousand times its weight, and no other body does.

use crate::test_scene::*;
use cairnsim::{Body, Motion, Shape};

#[test]
fn a_chain_that_a_wall_crushes_yields_at_one_force_whatever_the_step_and_the_sweeps() {
    for (count, step, max_iterations) in
        [(1, 0.004, None), (1, 0.0005, None), (1, 0.002, Some(60)), (4, 0.002, None)]
    {
        let mut scene = TestScene::new(0.5);
        scene.configure(|solver| solver.max_iterations = max_iterations);
        let floor = scene.floor();
        let balls: Vec<_> = (0..count)
            .map(|k| scene.add(scene.sphere(0.01, DVec3::Z * (0.01 + 0.02 * f64::from(k)))))
            .collect();
        let lid = Body::new(Shape::plane([0.0, 0.0, -1.0]), scene.material).position([
            0.0,
            0.0,
            0.02 * f64::from(count) + 1e-4,
        ]);
        let lid = scene.add(lid.motion(Motion::new().translate(|t| [0.0, 0.0, -0.05 * t])));
        let beside = scene.add(scene.sphere(0.002, [0.1, 0.0, 0.002]));
        let report = scene.world.run(0.04, step, |_| Ok(())).unwrap();
        assert_eq!(report.pinched, balls[balls.len() - 1..]);

        assert_eq!(scene.step(step).pinched, report.pinched);
        let weight = |id| scene.world.body(id).unwrap().mass() * G;
        assert_near(scene.force(lid).z, 1000.0 * weight(balls[0]), 1e-4);
        assert_near(-scene.force(floor).z, scene.force(lid).z + scene.weight(), 1e-3);
        let share = |id| scene.world.body(id).unwrap().pinch_load().unwrap().force[2];
        assert_eq!(share(lid), scene.force(lid).z);
        assert!(count > 1 || (share(floor) - scene.force(floor).z - weight(beside)).abs() < 1e-5);
    }
}

#[test]
fn a_light_body_under_a_heavy_one_on_a_lift_is_not_pinched() {
    let mut scene = TestScene::new(0.5);
    let lift = Body::new(Shape::plane(Z), scene.material)
        .motion(Motion::new().translate(|t| [0.0, 0.0, t * t]));
    let lift = scene.add(lift);
    scene.add(scene.cuboid([0.1; 3], [0.0, 0.0, 0.05]));
    scene.add(scene.cuboid([0.1; 3], [0.0, 0.0, 0.15]).mass(1e4));
    assert!((0..50).all(|_| scene.step(0.005).pinched.is_empty()));
    assert_near(-scene.force(lift).z, scene.weight() * (1.0 + 2.0 / G), 1e-3);
}
