//! Jointed bodies and presses, which the CPU keeps, on grains that the GPU holds.

use super::solves::stack;
use super::{CpuAndGpu, is_resident, on_gpu};
use crate::test_scene::*;
use cairnsim::{Joint, Motor, Plane, Press, Shape};

/// The slab has so many contacts that its mass is split, and the roller's contact with the floor is solved inside their
/// articulation.
pub fn a_driven_roller_on_grains_is_solved_alike() {
    let mut scene = TestScene::new(0.0);
    scene.configure(|solver| solver.tolerance = Some(1e-4));
    scene.floor();
    stack(&mut scene, [11, 1], 0.0);
    let slab = scene.add(scene.cuboid([0.2, 0.2, 0.01], [0.088, 0.088, 0.025]));
    let roller = scene.add(scene.body(Shape::sphere(0.025), [0.35, 0.088, 0.025]));
    let axle = scene
        .join(Joint::hinge(slab, roller, [0.35, 0.088, 0.025], X).motor(Motor::speed(|_| 2.0)));
    let mut both = CpuAndGpu::of(scene);
    assert!(both.run(6, 0.002)[1].converged && both.is_resident());
    both.assert_motion_alike(2e-4);
    assert_near(both.0[1].joint(axle).speed, 2.0, 1e-4);
    let [cpu, gpu] = both.0.each_ref().map(|scene| scene.force(slab).z + scene.force(roller).z);
    assert_near(gpu, cpu, 0.01);
}

/// Two slabs lie on grains, with a hinge between them. Its motor stalls at its torque limit, and lifts neither.
pub fn a_motor_stalls_alike_on_grains() {
    let mut scene = TestScene::new(0.0);
    scene.configure(|solver| solver.tolerance = Some(1e-4));
    scene.floor();
    stack(&mut scene, [11, 1], 0.0);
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
    assert!(gpu.converged && both.is_resident(), "{cpu:?} {gpu:?}");
    assert!(
        counts
            .stages
            .iter()
            .all(|&(stage, place)| place == if stage == "joints" { "both" } else { "gpu" })
    );
    both.assert_motion_alike(2e-4);
    assert_near(both.0[1].joint(hinge).motor_force, 0.01, 1e-6);
    let [cpu, gpu] = both.0.each_ref().map(|scene| scene.joint(rod).reaction.force[2]);
    assert_near(gpu, cpu, 0.01);
}

pub fn a_press_puts_its_force_through_the_grains() {
    let mut scene = on_gpu(TestScene::new(0.5));
    let floor = scene.floor();
    stack(&mut scene, [11, 1], 0.0);
    let plane = scene.body(Shape::plane([0.0, 0.0, -1.0]), [0.0, 0.0, 0.0203]).tracked();
    let (lid, _) = scene.world.add_press(plane, Press::force(|_| 50.0).max_speed(0.05)).unwrap();
    scene.run(0.04, 0.002);
    assert_near(scene.force(lid).z, 50.0, 0.01);
    assert_near(-scene.force(floor).z, 50.0 + scene.weight(), 0.01);
    assert!(is_resident(&scene) && (scene.position(lid).z - 0.02).abs() < 4e-5);
}

/// It moves at its limit of speed, and pushes the grains along a rough floor.
pub fn a_press_does_the_work_that_the_grains_take() {
    let mut scene = on_gpu(TestScene::new(0.5));
    scene.floor();
    (0..110).for_each(|k| {
        _ = scene.add(scene.cuboid([0.04, 0.02, 0.01], [0.02, 0.03 * f64::from(k), 0.005]))
    });
    let plane = scene.body(Shape::plane(X), ORIGIN);
    scene.world.add_press(plane, Press::force(|_| 500.0).max_speed(0.1)).unwrap();
    scene.run(0.01, 0.002);
    let work = scene.world.run(0.02, 0.002, |_| Ok(())).unwrap().work;
    assert_near(work.motors, work.friction, 0.02);
    assert!(work.motors > 0.3 * scene.weight() * 0.002 && is_resident(&scene));
}

/// A ball on a slack rope touches a box beside the plane of motion, where a force would turn it out of that plane.
pub fn a_machine_keeps_its_grains_in_their_plane() {
    let mut scene = on_gpu(TestScene::new(0.5));
    scene.world.set_plane(Plane::Xz).unwrap();
    scene.floor();
    (0..110).for_each(|k| _ = scene.add(scene.cuboid([0.02; 3], [0.03 * f64::from(k), 0.0, 0.01])));
    scene.add(scene.cuboid([0.02; 3], [-0.1, 0.0, 0.015]).rotation([1.0, 0.0, 0.3], 0.4));
    let ball = scene.add(scene.sphere(0.01, [-0.097, 0.0, 0.04]).velocity([0.1, 0.0, -0.3]));
    scene.join(Joint::rope(None, ball, [[-0.097, 0.0, -1.0], [-0.097, 0.0, 0.04]]));
    scene.world.run(0.04, 0.002, |_| Ok(())).unwrap();
    for body in scene.free() {
        let ([_, sideways, _], [roll, _, yaw]) = (body.velocity(), body.angular_velocity());
        assert_eq!([sideways, roll, yaw], [0.0; 3]);
    }
    assert!(is_resident(&scene) && scene.velocity(ball).z > -0.3);
}

/// The force along the cylinder's end is between the limits of sliding and of static friction.
pub fn static_friction_holds_a_grain_on_a_body_that_the_cpu_keeps() {
    let mut scene = on_gpu(TestScene::of(0.3, |material| material.static_friction(0.6)));
    scene.world.set_gravity(ORIGIN).unwrap();
    stack(&mut scene, [11, 1], 0.0);
    let base = scene.add(
        scene
            .body(Shape::cylinder(0.05, 0.02), [0.1, 0.1, 0.1])
            .mass(1.0)
            .force([-0.05, 0.0, 0.1])
            .torque([0.0, -0.00075, 0.0]),
    );
    let grain =
        scene.add(scene.cuboid([0.04, 0.04, 0.01], [0.1, 0.1, 0.115]).force([0.05, 0.0, -0.1]));
    scene.run(0.02, 0.001);
    assert_below(scene.velocity(grain).distance(scene.velocity(base)), 1e-3);
    assert!(is_resident(&scene));
}
