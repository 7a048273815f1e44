//! The GPU beyond the physics: repeatable bits, refused settings, and little traffic to and from the host.

use super::solves::stack;
use super::{on_gpu, square};
use crate::test_scene::*;
use cairnsim::{
    Device, Error, Friction, Inlet, Joint, Method, Mortar, Motion, Precision, Shape, Solver, World,
};

/// Bouncy spheres on a shaken mesh, of which some leave and come back.
fn shaker() -> World {
    let mut scene = TestScene::of(0.4, |material| material.restitution(0.3).rolling_friction(0.05))
        .periodic([0.1, 0.1, 0.0]);
    scene.world.set_device(Device::Gpu).unwrap();
    let shake = Motion::new().translate(|time| [0.0, 0.0, 0.002 * (90.0 * time).sin()]);
    scene.add(scene.body(Shape::mesh(&floor_mesh(8)).unwrap(), ORIGIN).motion(shake));
    scene.pour(130, 0.1, 0.2);
    let outlet = scene.world.add_outlet(cuboid(ORIGIN, [0.05, 0.1, 0.015]));
    let above = cuboid([0.0, 0.0, 0.2], [0.1, 0.1, 0.24]);
    scene.world.add_inlet(Inlet::recycling(outlet, above).rate(|_| 30.0)).unwrap();
    scene.world
}

/// Elastic clumps and boxes, of which some are bonded, that fall on a hinged flap.
fn rubble() -> World {
    let mut scene = on_gpu(TestScene::of(0.4, |material| {
        material.youngs_modulus(1e7).bond(Mortar::new(300.0, 300.0).gap(0.001))
    }));
    scene.floor();
    for (place, k) in square(0.04, 0.015).zip([1, 7].into_iter().cycle()) {
        scene
            .world
            .add_body(scene.body(sample_shapes().swap_remove(k), place).velocity([0.0, 0.0, -0.3]))
            .unwrap();
    }
    for x in [0.0, 0.02, 0.04] {
        scene
            .world
            .add_body(scene.sphere(0.01, [x, 0.2, 0.05]).velocity([0.0, 0.0, -0.5]))
            .unwrap();
    }
    let flap = scene.add(scene.cuboid([0.1, 0.1, 0.005], [0.3, 0.3, 0.04]));
    scene.join(Joint::hinge(None, flap, [0.25, 0.3, 0.04], Y));
    assert_eq!(scene.world.bond(), Ok(2));
    scene.world
}

/// Returns the world after so many `steps`.
fn assert_bits_are_the_same(world: fn() -> World, steps: usize) -> World {
    let (mut plain, mut away, blank) = (world(), world(), world());
    away.keep_bodies_on_device(true);
    for count in 1..=steps {
        away.record_contacts(count == 5);
        let [first, second] = [&mut plain, &mut away].map(|world| {
            let report = world.step(0.004).unwrap();
            (report.iterations, report.residual, report.overlap, world.free_bodies(), world.bonds())
        });
        assert_eq!(first, second, "step {count}");
        if count % 7 == 0 {
            let mut snapshot = Vec::new();
            plain.save(&mut snapshot).unwrap();
            plain = blank.clone();
            assert!(plain.restore(&snapshot[..]).unwrap());
            away = away.clone();
        }
    }
    away.fetch_bodies().unwrap();
    assert_eq!(plain.state_hash(), away.state_hash());
    assert_eq!(away.gpu_report().unwrap().host_reason, None);
    plain
}

#[test]
#[ignore = "needs a GPU"]
fn the_bits_are_the_same_whether_bodies_are_fetched_saved_or_copied() {
    assert!(
        assert_bits_are_the_same(shaker, 24).bodies().any(|body| body.id().index() > 131),
        "nothing was recycled"
    );
    assert_bits_are_the_same(rubble, 16);
}

#[test]
#[ignore = "needs a GPU"]
fn a_snapshot_moves_between_the_devices() {
    let (mut gpu, mut cpu, mut snapshot) = (shaker(), shaker(), Vec::new());
    cpu.set_device(Device::Cpu).unwrap();
    gpu.keep_bodies_on_device(true);
    gpu.step(0.004).unwrap();
    assert!(gpu.save(Vec::new()).unwrap_err().to_string().contains("fetch_bodies"));
    gpu.fetch_bodies().unwrap();
    gpu.save(&mut snapshot).unwrap();
    assert!(!cpu.restore(&snapshot[..]).unwrap() && cpu.state_hash() == gpu.state_hash());
    cpu.step(0.004).unwrap();
    snapshot.clear();
    cpu.save(&mut snapshot).unwrap();
    assert!(!gpu.restore(&snapshot[..]).unwrap() && cpu.state_hash() == gpu.state_hash());
    assert!(gpu.device() == Device::Gpu && gpu.step(0.004).unwrap().converged);
}

/// Settings that the GPU does not support, each with the key that the error must name.
fn unsupported_settings() -> impl Iterator<Item = (Solver, &'static str)> {
    let mut solvers = [(); 3].map(|()| Solver::default());
    (solvers[0].precision, solvers[1].method, solvers[2].friction) =
        (Precision::Double, Method::Newton, Friction::Polyhedral);
    solvers.into_iter().zip(["precision", "method", "friction"])
}

#[test]
fn a_world_with_an_unsupported_setting_refuses_the_gpu() {
    for (solver, name) in unsupported_settings() {
        let mut world = World::new();
        world.set_solver(solver).unwrap();
        let outcome = world.set_device(Device::Gpu);
        assert!(matches!(outcome, Err(Error::Invalid { key, .. }) if key == name));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn a_world_on_the_gpu_refuses_an_unsupported_setting() {
    for (solver, name) in unsupported_settings() {
        let outcome = shaker().set_solver(solver);
        assert!(matches!(outcome, Err(Error::Invalid { key, .. }) if key == name));
    }
}

/// A bed between periodic sides, which stands with every sphere touching eight others.
fn bed(size @ [across, _]: [u32; 2]) -> TestScene {
    let side = f64::from(across) * 0.022;
    let mut scene = on_gpu(TestScene::new(0.5).periodic([side, side, 0.0]));
    scene.world.keep_bodies_on_device(true);
    stack(&mut scene, size, 0.0);
    scene
}

#[test]
#[ignore = "needs a GPU"]
fn a_step_waits_for_the_device_twice_and_moves_a_few_kilobytes() {
    let mut scene = bed([30, 1]);
    let drain = scene.world.add_outlet(cuboid([0.0, 0.0, -1.0], [0.05, 0.05, 0.009]));
    scene.step(0.005);
    let before = scene.world.gpu_report().unwrap();
    scene.run(0.02, 0.005);
    let after = scene.world.gpu_report().unwrap();
    let moved = after.bytes_uploaded + after.bytes_downloaded
        - before.bytes_uploaded
        - before.bytes_downloaded;
    // A step that needs more sweeps than were queued waits once more.
    assert!((4 * 2..4 * 3).contains(&(after.read_backs - before.read_backs)));
    assert!(moved < 4 * 8000 && scene.world.outlet(drain).unwrap().count == 9, "{moved}");
    assert!(
        scene.world.free_bodies() == 891
            && after.stages.iter().all(|(_, backend)| *backend == "gpu")
    );
}

#[test]
#[ignore = "needs a GPU, and takes half a minute on lavapipe"]
fn slow_a_million_spheres_stand_on_their_floor() {
    let mut scene = bed([500, 4]);
    scene.configure(|solver| solver.tolerance = Some(0.002));
    let (floor, energy) = (scene.floor(), scene.world.energy());
    let report = scene.step(0.005);
    // Each sphere touches the floor or the four spheres below it, and a sweep updates each contact once.
    assert_eq!(report.contact_updates, report.iterations as u64 * (250_000 + 4 * 750_000));
    assert_eq!(scene.world.free_bodies(), 1_000_000);
    assert_near(scene.world.energy().potential, energy.potential, 1e-3);
    scene.world.fetch_bodies().unwrap();
    assert_near(-scene.force(floor).z, scene.weight(), 0.01);
    let fastest =
        scene.free().map(|body| DVec3::from(body.velocity()).length()).fold(0.0, f64::max);
    assert_below(fastest, 0.1 * G * 0.005);
}
