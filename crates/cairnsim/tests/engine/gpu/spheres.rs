//! Each stage of the resident GPU backend against the CPU, on scenes of spheres that have a unique solution.

use super::{CpuAndGpu, load};
use crate::test_scene::*;
use cairnsim::{Integrator, Interaction, Motion, Region, Shape};

pub fn spheres_fly_and_turn_alike_far_from_the_origin() {
    let mut scene = TestScene::new(0.5).periodic([0.0, 0.37, 0.0]);
    for k in (0..200).map(f64::from) {
        let ball =
            scene.sphere(0.01, [1e5 + 0.1 * k, 0.1, -2e4]).angular_velocity([k, 3.0, -2.0 * k]);
        scene.add(
            ball.velocity([1e-4, 0.1 * k - 10.0, 0.0])
                .force([0.0, 0.01, 0.0])
                .torque([1e-6, 0.0, 0.0]),
        );
    }
    scene.configure(|solver| solver.max_subdivisions = Some(0));
    let mut both = CpuAndGpu::of(scene);
    both.0[1].world.keep_bodies_on_device(true);
    both.run(20, 0.005);
    both.assert_alike(|body| [body.position()[0], body.position()[2]], 3e-8);
    both.assert_alike(|body| body.position(), 1e-6);
    both.assert_alike(|body| body.orientation(), 1e-4);
    both.assert_motion_alike(2e-5);
    let [cpu, gpu] = both.0.each_ref().map(|scene| scene.world.energy());
    assert_near(gpu.kinetic, cpu.kinetic, 1e-5);
    assert_near(gpu.potential, cpu.potential, 1e-6);
    assert!(both.is_resident());
}

pub fn every_kind_of_wall_overlaps_parts_and_stops_a_sphere_alike() {
    let walls = sample_shapes().into_iter().map(|shape| shape.as_particle(Some(0.05)).unwrap());
    for shape in walls.chain([Shape::plane(Z)]) {
        let has_kernel = !matches!(shape, Shape::Superquadric { .. });
        let mut scene = TestScene::weightless(0.3).by(Integrator::Euler);
        scene.configure(|solver| solver.tolerance = Some(1e-5));
        let wall =
            scene.add(scene.body(shape, [1.0, 2.0, 3.0]).rotation([1.0, 2.0, 0.5], 0.7).fixed());
        // Three rays find points on the wall's surface. One sphere starts there at rest and slightly overlapping, and
        // two start just clear of the wall and move towards it.
        let rays = [([0.1, 0.2, 1.0], -4e-4), ([1.0, -0.3, 0.5], 1e-3), ([-0.2, -1.0, 0.4], 5e-4)];
        let hits = rays.map(|(ray, gap)| {
            let from = DVec3::new(1.0, 2.0, 3.0)
                + DVec3::from(ray)
                + DVec3::X * 20.0 * gap * ray[0].signum();
            let way = -DVec3::from(ray).normalize();
            let hit = scene.world.cast_ray(from.into(), way.into(), 9.0, |body| body == wall);
            hit.map(|hit| {
                (
                    from + way * hit.distance + DVec3::from(hit.normal) * (0.005 + gap),
                    way * f64::from(gap > 0.0),
                )
            })
        });
        for (position, velocity) in hits.into_iter().flatten() {
            scene.add(scene.sphere(0.005, position).velocity(velocity.into()).group(0));
        }
        let mut both = CpuAndGpu::of(scene);
        let [cpu, gpu] = both.0.each_mut().map(|scene| scene.world.overlap().unwrap());
        assert!(cpu.bodies == gpu.bodies && cpu.depth > 0.07);
        assert_near(gpu.depth, cpu.depth, 1e-3);
        let [cpu, gpu] = both.run(1, 0.002);
        assert!(cpu.contacts > 0 && gpu.overlap.depth < 0.002);
        assert_eq!(both.is_resident(), has_kernel);
        both.assert_alike(|body| body.position(), 2e-5);
        both.assert_motion_alike(0.01);
    }
}

pub fn a_moving_mesh_and_a_conveyor_carry_spheres_alike() {
    let mut scene = TestScene::new(0.4);
    let turning = Motion::new().rotate(Z, |t| 2.0 * t).translate(|t| [0.1 * t, 0.0, 0.3 * t * t]);
    scene.add(scene.body(Shape::mesh(&floor_mesh(20)).unwrap(), ORIGIN).motion(turning));
    scene.add(
        scene.cuboid([1.0, 1.0, 0.1], [3.0, 0.0, -0.05]).fixed().surface_velocity([0.0, 0.2, 0.0]),
    );
    for x in [0.099, 0.3, -0.55, 3.0] {
        scene.add(scene.sphere(0.01, [x, 0.2, 0.01]));
    }
    let mut both = CpuAndGpu::among_many(scene);
    both.run(20, 0.005);
    both.assert_motion_alike(1e-3);
    both.assert_alike(|body| [load(body)[2]], 2e-3);
    assert!(
        both.0[1].free().take(4).all(|ball| ball.angular_velocity()[0].abs() > 1.0)
            && both.is_resident()
    );
}

pub fn every_law_gives_the_same_motion_and_loads() {
    for integrator in INTEGRATORS {
        let mut scene = TestScene::of(0.3, |material| {
            material
                .restitution(0.7)
                .rolling_friction(0.05)
                .spinning_friction(0.03)
                .cohesion(0.01)
                .static_friction(0.4)
        })
        .by(integrator);
        let own = scene.material;
        let slick = scene.world.add_material(cairnsim::Material::new(3000.0)).unwrap();
        scene
            .world
            .set_interaction(
                own,
                slick,
                Interaction::new().friction_curve(&[[0.0, 0.1], [2.0, 0.5]]),
            )
            .unwrap();
        scene.floor();
        scene.add(
            scene.sphere(0.01, [0.0, 0.0, 0.01]).velocity(X).angular_velocity([0.0, 0.0, 30.0]),
        );
        scene.add(scene.sphere(0.01, [0.0, 1.0, 0.017]).velocity([0.5, 0.0, -1.0]));
        scene.add(
            cairnsim::Body::new(Shape::sphere(0.01), slick).position([0.0, 2.0, 0.01]).velocity(X),
        );
        scene.add(scene.sphere(0.01, [0.0, 3.0, 0.5]).velocity(X));
        scene.add(scene.sphere(0.015, [0.031, 3.01, 0.5]));
        scene.add(scene.sphere(0.01, [0.051, 3.025, 0.5]));
        scene.world.record_contacts(true);
        let mut both = CpuAndGpu::among_many(scene);
        for _ in 0..8 {
            let [cpu, gpu] = both.run(1, 0.002);
            both.assert_motion_alike(1e-3);
            both.assert_alike(
                |body| {
                    if body.is_fixed() { load(body).map(|part| part / 300.0) } else { load(body) }
                },
                5e-3,
            );
            let total = |report: &cairnsim::StepReport| -> f64 {
                report
                    .recorded_contacts
                    .iter()
                    .map(|own| DVec3::from(own.force).length() * (1.0 + own.point[1]))
                    .sum()
            };
            assert_near(total(&gpu), total(&cpu), 0.01);
            for (found, expected) in gpu.work.losses().zip(cpu.work.losses()) {
                assert_below(found.1 - expected.1, 1e-7 + 0.01 * expected.1.abs());
            }
        }
        assert!(both.is_resident());
    }
}

pub fn a_sphere_that_is_kicked_past_its_margin_is_caught_alike() {
    let mut scene = TestScene::weightless(0.0).by(Integrator::Euler);
    scene.add(scene.sphere(0.01, [-0.021, 0.0, 0.0]).velocity([20.0, 0.0, 0.0]).mass(1.0));
    let kicked = scene.add(scene.sphere(0.01, ORIGIN));
    scene.add(scene.sphere(0.01, [0.03, 0.0, 0.0]));
    scene.add(scene.sphere(0.01, [0.1, 0.0, 0.0]).fixed());
    let mut both = CpuAndGpu::of(scene);
    let [_, gpu] = both.run(4, 0.002);
    both.assert_alike(|body| body.position(), 1e-4);
    assert!(gpu.converged && both.0[1].position(kicked).x < 0.061);
}

pub fn outlets_take_the_same_spheres_and_the_same_get_lost() {
    let mut scene = TestScene::new(0.5);
    for k in 0..400 {
        let place = [f64::from(k % 20) * 0.03, f64::from(k / 20) * 0.03, 0.1];
        scene
            .world
            .add_body(scene.sphere(0.01, place).velocity([0.0, 0.0, -9.0 - f64::from(k % 7)]))
            .unwrap();
    }
    let regions = [
        cuboid([-0.1, -0.1, 0.0], [0.2, 0.25, 0.001]),
        Region::sphere([0.4, 0.1, -0.1], 0.112).unwrap(),
        Region::cylinder([0.3, 0.44, 0.0], [1.0, 0.2, 0.0], 0.051, 0.4).unwrap(),
    ];
    let outlets = regions.map(|region| scene.world.add_outlet(region));
    scene.configure(|solver| solver.max_subdivisions = Some(0));
    let mut both = CpuAndGpu::of(scene);
    both.0[1].world.keep_bodies_on_device(true);
    let lost = both.run(20, 0.01).map(|mut report| {
        report.lost.sort();
        report.lost
    });
    let [cpu, gpu] = both.0.each_ref().map(|scene| {
        (outlets.map(|outlet| scene.world.outlet(outlet).unwrap().count), scene.world.free_bodies())
    });
    assert!(cpu == gpu && cpu.0.iter().all(|&count| count > 20), "{cpu:?} {gpu:?}");
    assert!(lost[0] == lost[1] && lost[0].len() == cpu.1);
    both.0[1].world.fetch_bodies().unwrap();
    both.assert_alike(|body| body.position(), 1e-5);
}

pub fn named_values_stay_with_their_spheres_through_sorts_and_an_outlet() {
    // No `f32` holds a third, so this also shows that all 64 bits come back.
    let label = |id: cairnsim::BodyId| 1e9 + id.index() as f64 / 3.0;
    let mut scene = TestScene::weightless(0.5);
    let mut ids = Vec::new();
    // The layers pass each other sideways, so each sort puts the spheres in a new order.
    for k in 0..300 {
        let [x, y, layer] = [k / 30, k / 3 % 10, k % 3].map(f64::from);
        let sphere = scene.sphere(0.01, [0.03 * x, 0.03 * y, 0.03 * layer]);
        let id = scene.world.add_body(sphere.velocity([layer - 1.0, 0.0, 0.0])).unwrap();
        scene.world.set_value(id, "label", label(id)).unwrap();
        ids.push(id);
    }
    let outlet = scene.world.add_outlet(cuboid([0.3, -1.0, -1.0], [1.0, 1.0, 1.0]));
    let mut both = CpuAndGpu::of(scene);
    both.0[1].world.keep_bodies_on_device(true);
    both.run(20, 0.004);

    // A column that is added in mid-run reaches the device too, and changes no bit of the motion.
    let mut unmarked = both.0[1].world.clone();
    for scene in &mut both.0 {
        scene.world.set_value(ids[0], "mark", 7.0).unwrap();
    }
    both.run(20, 0.004);
    unmarked.run(20.0 * 0.004, 0.004, |_| Ok(())).unwrap();
    unmarked.fetch_bodies().unwrap();
    assert!(both.is_resident());

    let world = &mut both.0[1].world;
    world.fetch_bodies().unwrap();
    assert!(world.outlet(outlet).unwrap().count == 50 && world.free_bodies() == 250);
    for (body, other) in world.bodies().zip(unmarked.bodies()) {
        let mark = if body.id() == ids[0] { 7.0 } else { 0.0 };
        assert_eq!(body.values(), [label(body.id()), mark]);
        assert_eq!((other.values(), other.position()), (&body.values()[..1], body.position()));
    }
}
