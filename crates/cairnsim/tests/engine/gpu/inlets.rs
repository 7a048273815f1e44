//! Inlets whose particles the GPU finds room for.

use super::{CpuAndGpu, is_resident, on_gpu, square};
use crate::test_scene::*;
use cairnsim::{BodyView, Device, Grains, Inlet, Plane, Region, Shape, Sizes};
use glam::{DQuat, DVec3};

/// A scene with no gravity, and enough spheres at `x` and beyond to be resident. They lie in the plane of x and y.
fn crowd(mut scene: TestScene, x: f64) -> TestScene {
    scene.configure(|solver| solver.max_subdivisions = Some(0));
    for place in square(0.025, 0.0) {
        scene.add(scene.sphere(0.01, place + DVec3::X * x));
    }
    scene
}

fn new_bodies(scene: &TestScene) -> Vec<BodyView<'_>> {
    scene.free().skip(121).collect()
}

/// Where the inlets have run.
fn place_of_inlets(scene: &TestScene) -> &'static str {
    let stages = scene.world.gpu_report().unwrap().stages;
    stages.into_iter().find(|stage| stage.0 == "inlets").unwrap().1
}

/// The deepest overlap, as the CPU measures it.
fn overlap(scene: &TestScene) -> f64 {
    let mut world = scene.world.clone();
    world.set_device(Device::Cpu).unwrap();
    world.overlap().unwrap().depth
}

/// Spheres, boxes, capsules, hulls and clumps.
fn mixture(scene: &TestScene) -> Grains {
    let grains = |k: usize| Grains::new(sample_shapes().swap_remove(k), scene.material);
    Grains::mixture([0, 1, 2, 6, 7].map(|k| (grains(k).sizes(Sizes::uniform(0.006, 0.01)), 1.0)))
}

/// Two inlets share a ball, which holds other bodies, a hull, a closed mesh and a part of the space behind a plane.
pub fn particles_lie_in_their_region_and_overlap_nothing() {
    let mut scene = on_gpu(crowd(TestScene::weightless(0.3), 0.0));
    let solids = [DVec3::new(0.06, 0.0, 0.06), DVec3::new(-0.06, 0.0, 0.04)];
    let cube = Shape::mesh(&Shape::cuboid([0.06; 3]).triangles()).unwrap();
    scene.add(scene.body(prism(6, 0.04, 0.06), solids[0]).fixed());
    scene.add(scene.body(cube, solids[1]).fixed());
    scene.plane(DVec3::Z, DVec3::Z * -0.08);
    for seed in 0..2 {
        let inlet = Inlet::new(mixture(&scene), Region::sphere(ORIGIN, 0.16).unwrap());
        scene.world.add_inlet(inlet.rate(|_| 150e3).seed(seed)).unwrap();
    }
    assert_eq!(scene.step(0.001).blocked_inlets, []);
    assert!(new_bodies(&scene).len() == 300 && place_of_inlets(&scene) == "gpu");
    assert_below(overlap(&scene), 2e-4);
    for body in new_bodies(&scene) {
        let ([w, x, y, z], centre) = (body.orientation(), DVec3::from(body.position()));
        let corners = body.shape().triangles().into_iter().flatten();
        let reach =
            corners.map(|at| (centre + DQuat::from_xyzw(x, y, z, w) * DVec3::from(at)).length());
        assert_below(reach.fold(0.0, f64::max), 0.16 + 2e-6);
        assert!(solids.iter().all(|solid| solid.distance(centre) > 0.03));
    }
}

/// For a uniform distribution, the mean square of a coordinate from -1 to 1 is a third, and so is that of each component
/// of a unit vector.
pub fn positions_and_orientations_are_uniform() {
    let mut scene = on_gpu(crowd(TestScene::weightless(0.3), 5.0));
    let rods = Grains::new(Shape::capsule(0.004, 0.01), scene.material);
    scene.world.add_inlet(Inlet::new(rods, cuboid([-1.0; 3], [1.0; 3])).rate(|_| 2e6)).unwrap();
    scene.step(0.001);
    let ids: Vec<_> = new_bodies(&scene).iter().map(BodyView::id).collect();
    assert!(ids.len() == 2000 && is_resident(&scene));
    let centres: Vec<_> = ids.iter().map(|&id| scene.position(id)).collect();
    let axes = DVec3::AXES.map(|axis| ids.iter().map(|&id| scene.axis(id, axis)).collect());
    for vectors in axes.into_iter().chain([centres]) {
        let mean = |of: fn(DVec3) -> DVec3| vectors.iter().map(|&own| of(own)).sum::<DVec3>() / 2e3;
        // Each limit is four standard errors.
        assert_below(mean(|own| own).abs().max_element(), 0.052);
        assert_below((mean(|own| own * own) - 1.0 / 3.0).abs().max_element(), 0.027);
    }
}

/// Random sequential addition of discs jams at an area fraction of 0.547, which a limited number of tries does not reach.
/// A clone has not learnt how much work to queue, and must find the same poses.
pub fn a_region_one_particle_thick_fills_as_on_the_cpu() {
    let mut scene = crowd(TestScene::weightless(0.3).periodic([0.8, 0.8, 0.0]), 0.0);
    scene.plane(DVec3::NEG_Z, DVec3::Z * 0.12);
    let inlet = Inlet::new(scene.grains(0.01), cuboid([0.0, 0.0, 0.1], [0.8, 0.8, 0.12]));
    let inlet = scene.world.add_inlet(inlet.rate(|_| 4e5)).unwrap();
    let mut both = CpuAndGpu::of(scene);
    both.run(1, 0.001);
    let mut clone = both.0[1].world.clone();
    assert!(both.run(9, 0.001).iter().all(|report| report.blocked_inlets.contains(&inlet)));
    clone
        .run(0.009, 0.001, |world| {
            *world = world.clone();
            Ok(())
        })
        .unwrap();
    assert_eq!(clone.state_hash(), both.0[1].world.state_hash());
    let [cpu, gpu] = both.0.each_ref().map(|scene| new_bodies(scene).len() as f64);
    assert_near(gpu, cpu, 0.04);
    assert_below(gpu * std::f64::consts::PI * 1e-4 / 0.64, 0.547);
    assert!(both.is_resident() && both.0[1].least_gap() > -2e-6);
}

pub fn particles_of_a_2d_problem_start_in_its_plane() {
    let mut scene = TestScene::weightless(0.3);
    scene.world.set_plane(Plane::Xy).unwrap();
    let mut scene = on_gpu(crowd(scene, 0.0));
    let boxes = Grains::new(Shape::cuboid([0.02, 0.01, 0.05]), scene.material);
    let disc = Region::cylinder(ORIGIN, Z, 0.2, 0.001).unwrap();
    scene.world.add_inlet(Inlet::new(boxes, disc).rate(|_| 1e5)).unwrap();
    assert_eq!(scene.step(0.001).blocked_inlets, []);
    let ids: Vec<_> = new_bodies(&scene).iter().map(BodyView::id).collect();
    assert!(ids.len() == 100 && overlap(&scene) < 2e-4 && place_of_inlets(&scene) == "gpu");
    assert!(
        ids.iter()
            .all(|&id| scene.position(id).z == 0.0 && scene.axis(id, DVec3::Z).z > 1.0 - 1e-12)
    );
    let mean_square = ids.iter().map(|&id| scene.axis(id, DVec3::X).x.powi(2)).sum::<f64>() / 100.0;
    assert_below(mean_square - 0.5, 0.14);
}

/// The boulder has room only where it avoids the spheres, which have moved since the CPU last had them.
pub fn the_cpu_finds_room_for_a_boulder() {
    let mut scene = on_gpu(TestScene::weightless(0.3));
    for place in square(0.025, -1.0) {
        scene.add(scene.sphere(0.01, place).velocity([0.0, 0.0, 100.0]));
    }
    let inlet = Inlet::new(scene.grains(0.25), cuboid([-0.14, -0.14, -0.3], [0.39, 0.39, 0.55]));
    scene.world.add_inlet(inlet.rate(|_| 100.0).count(1)).unwrap();
    scene.world.keep_bodies_on_device(true);
    scene.run(0.01, 0.005);
    assert!(new_bodies(&scene).len() == 1 && place_of_inlets(&scene) == "both");
    assert_below(overlap(&scene), 1e-8);
}
