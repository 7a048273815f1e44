//! Clumps, capsules, boxes and hulls on the GPU.

use super::{CpuAndGpu, is_resident, on_gpu, square};
use crate::test_scene::*;
use cairnsim::Shape;

/// The shapes that the GPU holds, apart from the sphere.
fn resident_shapes() -> Vec<Shape> {
    [1, 2, 6, 7].map(|k| sample_shapes().swap_remove(k)).into()
}

pub fn bodies_tumble_alike() {
    let mut scene = TestScene::weightless(0.5);
    for (place, shape) in square(0.1, 0.0).zip(resident_shapes().into_iter().cycle()) {
        scene.add(scene.body(shape, place).angular_velocity([
            20.0 * place.x,
            9.0,
            3.0 - 20.0 * place.y,
        ]));
    }
    scene.configure(|solver| solver.max_subdivisions = Some(0));
    let (momentum, energy, mut both) =
        (scene.angular_momentum(), scene.energy(), CpuAndGpu::of(scene));
    both.run(20, 0.005);
    both.assert_alike(|body| body.orientation(), 1e-4);
    assert_below(both.0[1].angular_momentum().distance(momentum), 1e-5 * momentum.length());
    assert_near(both.0[1].energy(), energy, 1e-5);
    assert!(both.is_resident());
}

pub fn a_wall_of_bricks_stands_and_carries_its_weight() {
    let mut scene = on_gpu(TestScene::new(0.6));
    let floor = scene.floor();
    // Each course is shifted by half a brick, and is one shorter than the course below.
    let courses =
        (0..4).flat_map(|course| (0..28 - course).map(move |k| [course, k].map(f64::from)));
    let places: Vec<_> = courses
        .map(|[course, k]| DVec3::new(0.21 * (k + 0.5 * course), 0.0, 0.1 * course + 0.05))
        .collect();
    let bricks: Vec<_> =
        places.iter().map(|&place| scene.add(scene.cuboid([0.2, 0.1, 0.1], place))).collect();
    scene.run(0.05, 0.005);
    assert_near(-scene.force(floor).z, scene.weight(), 0.005);
    for (brick, place) in bricks.into_iter().zip(places) {
        assert_below(scene.position(brick).distance(place), 1e-4);
    }
    assert!(is_resident(&scene));
}

pub fn every_shape_lands_and_rests_on_a_mesh() {
    let mut scene = on_gpu(TestScene::of(0.6, |material| material.rolling_friction(0.1)));
    let floor = scene.wall(&floor_mesh(30));
    for (place, shape) in square(0.05, 0.02).zip(resident_shapes().into_iter().cycle()) {
        scene.add(scene.body(shape, place).rotation([1.0, 0.1, 0.0], 1.4));
    }
    let before = scene.energy();
    let report = scene.world.run(0.4, 0.004, |_| Ok(())).unwrap();
    assert!(report.converged && report.overlap.depth <= 0.002 && is_resident(&scene), "{report:?}");
    let lost: f64 = report.work.losses().map(|(_, loss)| loss).sum();
    assert_near(lost, before - scene.energy(), 0.05);
    assert_near(-scene.force(floor).z, scene.weight(), 0.02);
}
