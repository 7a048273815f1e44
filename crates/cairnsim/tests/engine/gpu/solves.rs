//! The GPU's sweeps against the CPU's. The two visit contacts in different orders, so each scene has a unique solution
//! and is solved to a tight tolerance.

use super::{CpuAndGpu, load};
use crate::test_scene::*;
use cairnsim::{Friction, Joint, Material, Method, Motion, Motor, Shape};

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
            (solver.method, solver.friction, solver.tolerance) = (method, friction, Some(1e-4))
        });
        scene.floor();
        scene.add(scene.cuboid([0.04, 0.03, 0.02], [0.0, 0.0, 0.01]));
        scene.add(scene.cuboid([0.03, 0.03, 0.02], [0.01, 0.0, 0.03]));
        scene.add(scene.cuboid([0.02; 3], [0.2, 0.0, 0.01]).velocity([0.3, 0.1, 0.0]));
        scene.add(scene.sphere(0.01, [0.4, 0.0, 0.01]).velocity([0.0, 0.2, 0.0]));
        let mut both = CpuAndGpu::of(scene);
        assert!(both.run(2, 0.002)[1].converged && !both.is_resident());
        both.assert_motion_alike(5e-4);
        both.assert_alike(|body| [load(body)[2]], 0.01);
    }
}

/// The slab has so many contacts that its mass is split, and the roller's contact with the floor is solved inside their
/// articulation.
pub fn a_driven_roller_on_grains_is_solved_alike() {
    let mut scene = TestScene::new(0.0);
    scene.configure(|solver| solver.tolerance = Some(1e-4));
    scene.floor();
    stack(&mut scene, [9, 1], 0.0);
    let slab = scene.add(scene.cuboid([0.2, 0.2, 0.01], [0.088, 0.088, 0.025]));
    let roller = scene.add(scene.body(Shape::sphere(0.025), [0.3, 0.088, 0.025]));
    let axle =
        scene.join(Joint::hinge(slab, roller, [0.3, 0.088, 0.025], X).motor(Motor::speed(|_| 2.0)));
    let mut both = CpuAndGpu::of(scene);
    assert!(both.run(6, 0.002)[1].converged && !both.is_resident());
    both.assert_motion_alike(2e-4);
    assert_near(both.0[1].joint(axle).speed, 2.0, 1e-4);
    let [cpu, gpu] = both.0.each_ref().map(|scene| scene.force(slab).z + scene.force(roller).z);
    assert_near(gpu, cpu, 0.01);
}

/// Two slabs lie on grains, with a hinge between them. Its motor stalls at its torque limit, and lifts neither.
pub fn joints_are_solved_alike_on_the_device_as_their_motor_stalls() {
    let mut scene = TestScene::new(0.0);
    scene.configure(|solver| solver.tolerance = Some(1e-4));
    scene.floor();
    stack(&mut scene, [10, 1], 0.0);
    let slabs =
        [0.044, 0.154].map(|x| scene.add(scene.cuboid([0.1, 0.22, 0.01], [x, 0.099, 0.025])));
    let motor = Motor::speed(|_| 0.01).max_force(0.01);
    let hinge = scene.join(Joint::hinge(slabs[0], slabs[1], [0.099, 0.099, 0.025], Y).motor(motor));
    let ball =
        scene.add(scene.sphere(0.01, [0.154, 0.099, 0.1]).velocity([0.0, 0.1, 0.0]).mass(0.05));
    let rod = scene.join(Joint::ball(slabs[1], ball, [0.154, 0.099, 0.03]));
    let mut both = CpuAndGpu::of(scene);
    let [cpu, gpu] = both.run(2, 0.002);
    let counts = both.0[1].world.gpu_report().unwrap();
    // Regression guards: the bounds on sweeps and on read-backs are fitted to our own counts.
    assert!(gpu.converged && gpu.iterations < 2 * cpu.iterations, "{cpu:?} {gpu:?}");
    assert!(
        counts.stages.contains(&("joints", "both"))
            && 3 * counts.read_backs < gpu.iterations as u64
    );
    both.assert_motion_alike(2e-4);
    assert_near(both.0[1].joint(hinge).motor_force, 0.01, 1e-6);
    let [cpu, gpu] = both.0.each_ref().map(|scene| scene.joint(rod).reaction.force[2]);
    assert_near(gpu, cpu, 0.01);
}

/// Eight columns are swept by one workgroup, and eleven by many.
pub fn deep_columns_come_to_rest() {
    for columns in [8, 11] {
        let [_, gpu] = CpuAndGpu::of(TestScene::new(0.5)).0;
        crate::loads::assert_columns_rest(gpu, columns);
    }
}

pub fn deep_columns_come_to_rest_beside_a_joint() {
    let [_, mut gpu] = CpuAndGpu::of(TestScene::new(0.5)).0;
    let bob = gpu.add(gpu.sphere(0.01, [100.0, 0.0, 1.0]));
    gpu.join(Joint::ball(None, bob, [100.0, 0.0, 1.05]));
    crate::loads::assert_columns_rest(gpu, 8);
}

pub fn elastic_and_pinched_spheres_yield_alike() {
    for modulus in [Some(1e7), None] {
        let mut scene =
            TestScene::of(0.3, |it| modulus.into_iter().fold(it, Material::youngs_modulus));
        scene.floor();
        stack(&mut scene, [1, 1], 0.0);
        let motion = Motion::new().translate(|t| [0.01 * t, 0.0, -0.05 * t]);
        scene.add(scene.body(Shape::plane([0.0, 0.0, -1.0]), [0.0, 0.0, 0.02]).motion(motion));
        let mut both = CpuAndGpu::of(scene);
        let reports = both.run(4, 0.002);
        assert!(
            reports.iter().all(|report| report.pinched.is_empty() == modulus.is_some())
                && !both.is_resident()
        );
        both.assert_alike(|body| [load(body)[2]], 0.01);
    }
}
