//! The GPU's sweeps against the CPU's. The two visit contacts in different orders, so each scene has a unique solution
//! and is solved to a tight tolerance.

use super::{CpuAndGpu, load, on_gpu};
use crate::test_scene::*;
use cairnsim::{Friction, Method};

/// Stacks square layers of spheres of radius 1 cm, each layer in the hollows of the one below. Spheres of adjacent
/// layers overlap by `overlap` radii.
pub fn stack(scene: &mut TestScene, [across, layers]: [u32; 2], overlap: f64) {
    let pitch = 0.01 * (2.0 - overlap);
    for k in 0..across * across * layers {
        let layer = f64::from(k / (across * across));
        let [x, y] = [k % across, k / across % across]
            .map(|place| (f64::from(place) + 0.5 * (layer % 2.0)) * pitch * 1.1);
        let height = 0.01 + layer * pitch * (1.0 - 0.5 * 1.1 * 1.1_f64).sqrt();
        scene.world.add_body(scene.sphere(0.01, [x, y, height])).unwrap();
    }
}

/// Without friction, the velocity problem and the projection are both convex, so their solutions are unique.
pub fn a_wide_bed_is_solved_and_parted_alike() {
    let mut scene = TestScene::new(0.0);
    scene.configure(|solver| solver.tolerance = Some(1e-4));
    let floor = scene.floor();
    stack(&mut scene, [24, 3], 0.01);
    let mut both = CpuAndGpu::of(scene);
    let [cpu, gpu] = both.run(1, 0.002);
    assert!(
        gpu.converged && gpu.overlap.depth < 0.002 && gpu.contacts > 3000 && both.is_resident()
    );
    // A regression guard: the factor is fitted to our own counts, and comes from no theory.
    assert!(gpu.iterations < 2 * cpu.iterations);
    both.assert_motion_alike(0.01 * G * 0.002);
    both.assert_alike(|body| body.position(), 0.005 * 0.01);
    assert_near(gpu.projection_energy, cpu.projection_energy, 0.1);
    assert_near(both.0[1].force(floor).z, both.0[0].force(floor).z, 1e-3);
}

pub fn bricks_are_solved_alike_by_every_method() {
    let cases = [
        (Method::Nncg, Friction::Coulomb),
        (Method::Psor, Friction::Relaxed),
        (Method::Ssor, Friction::Coulomb),
        (Method::Jacobi, Friction::Relaxed),
    ];
    for (method, friction) in cases {
        let mut scene = TestScene::of(0.5, |material| material.rolling_friction(0.02));
        scene.configure(|solver| {
            (solver.method, solver.friction, solver.tolerance) = (method, friction, Some(1e-4));
            // With eight points that all resist rolling, Jacobi's usual factor is at the edge of its stability.
            solver.omega = (method == Method::Jacobi).then_some(0.15);
        });
        scene.floor();
        scene.add(scene.cuboid([0.04, 0.03, 0.02], [0.0, 0.0, 0.01]));
        scene.add(scene.cuboid([0.03, 0.03, 0.02], [0.01, 0.0, 0.03]));
        scene.add(scene.cuboid([0.02; 3], [0.2, 0.0, 0.01]).velocity([0.3, 0.1, 0.0]));
        scene.add(scene.sphere(0.01, [0.4, 0.0, 0.01]).velocity([0.0, 0.2, 0.0]));
        let mut both = CpuAndGpu::among_many(scene);
        let [cpu, gpu] = both.run(2, 0.002);
        assert!(gpu.converged && both.is_resident(), "{method}: {cpu:?} {gpu:?}");
        both.assert_motion_alike(5e-4);
        both.assert_alike(|body| [load(body)[2]], 0.01);
    }
}

/// The columns lie in several tiles, and end inside them.
pub fn deep_columns_come_to_rest() {
    crate::loads::assert_columns_rest(on_gpu(TestScene::new(0.5)), 9);
}
