//! Cemented bonds on the GPU.

use super::{is_resident, on_gpu, square};
use crate::bonds::{SHEAR, TENSION, mortared};
use crate::test_scene::*;
use cairnsim::{Body, Device, Material, Mortar, Shape};

/// Each brick is bonded to the floor, and bears 98% or 102% of that joint's strength in tension or in shear.
pub fn bonds_have_their_strength_in_tension_and_shear() {
    let mut scene = on_gpu(mortared());
    scene.floor();
    let loads = [
        (0.98, DVec3::Z * TENSION),
        (1.02, DVec3::Z * TENSION),
        (0.98, DVec3::X * SHEAR),
        (1.02, DVec3::X * SHEAR),
    ];
    let add = |(place, (share, stress)): (DVec3, (f64, DVec3))| {
        let force = stress * (share * 0.02);
        // The torque moves the force's line of action down into the mortar.
        let brick = scene.cuboid([0.2, 0.1, 0.05], place).force(force.into()).torque([
            0.0,
            -0.025 * force.x,
            0.0,
        ]);
        (scene.add(brick), place, share < 1.0)
    };
    let bricks: Vec<_> = square(1.0, 0.025).zip(loads.into_iter().cycle()).map(add).collect();
    assert_eq!(scene.world.bond(), Ok(121));
    scene.world.keep_bodies_on_device(true);
    let broken: usize = (0..10).map(|_| scene.world.step(0.001).unwrap().broken_bonds).sum();
    assert!(broken == 60 && scene.world.bonds() == 61 && is_resident(&scene), "{broken}");
    scene.world.set_device(Device::Cpu).unwrap();
    assert!(scene.world.step(0.001).unwrap().broken_bonds == 0 && scene.world.bonds() == 61);
    for (brick, place, holds) in bricks {
        assert_eq!(scene.position(brick).distance(place) < 1e-5, holds);
    }
}

pub fn elastic_mortar_bends_as_a_uniform_layer() {
    let mortar = Mortar::new(1e6, 1e6).normal_stiffness(1e9);
    let mut scene = on_gpu(TestScene::of(0.5, |material| material.bond(mortar)));
    scene.floor();
    let brick =
        |scene: &TestScene, place| scene.cuboid([0.2, 0.1, 0.05], place).torque([0.0, 10.0, 0.0]);
    let bricks: Vec<_> = square(1.0, 0.025).map(|place| scene.add(brick(&scene, place))).collect();
    assert_eq!(scene.world.bond(), Ok(121));
    scene.run(0.05, 0.005);
    assert_near(scene.axis(bricks[0], DVec3::Z).x, 10.0 / (1e9 * 0.1 * 0.008 / 12.0), 0.02);
    assert!(is_resident(&scene));
}

/// The rows turn by two radians, through several sorts.
pub fn bonded_spheres_spin_as_one_body() {
    let mut scene = on_gpu(mortared());
    let ball = |scene: &mut TestScene, centre: DVec3, x: f64| {
        scene.add(
            scene
                .sphere(0.02, centre + DVec3::X * x)
                .velocity([0.0, 10.0 * x, 0.0])
                .angular_velocity([0.0, 0.0, 10.0]),
        )
    };
    let rows: Vec<_> = square(0.2, 0.0)
        .take(40)
        .map(|centre| [-0.04, 0.0, 0.04].map(|x| ball(&mut scene, centre, x)))
        .collect();
    assert_eq!(scene.world.bond(), Ok(80));
    let energy = scene.energy();
    scene.run(0.2, 0.005);
    for [first, _, last] in rows {
        assert_below(
            (scene.position(last) - scene.position(first))
                .distance(0.08 * DVec3::new(2_f64.cos(), 2_f64.sin(), 0.0)),
            1e-4,
        );
    }
    // The scheme is of second order in the angle of one step.
    assert_near(scene.energy(), energy, 2.0 * 0.05 * 0.05);
    assert!(scene.world.bonds() == 80 && is_resident(&scene));
}

pub fn a_cantilever_does_not_sag_on_either_side_of_the_limit_on_its_length() {
    for bricks in [6, 7] {
        let mut scene = on_gpu(mortared());
        scene.world.set_gravity([0.0, 0.0, -G]).unwrap();
        scene.add(scene.cuboid([0.1; 3], ORIGIN).fixed());
        let tip = (1..=bricks)
            .map(|k| scene.add(scene.cuboid([0.1; 3], DVec3::X * 0.1 * f64::from(k))))
            .last()
            .unwrap();
        square(0.2, -1.0).for_each(|place| _ = scene.add(scene.sphere(0.05, place)));
        scene.world.bond().unwrap();
        scene.run(0.02, 0.002);
        assert_below(scene.position(tip).z, 1e-5);
        assert!(scene.world.bonds() == bricks as usize && is_resident(&scene) == (bricks == 6));
    }
}

/// A rigid ball starts in the floor, with another bonded on top of it. Soft balls beside it start at a depth of their own.
pub fn a_projection_keeps_bonds_closed_and_leaves_elastic_depth_alone() {
    let mut scene = on_gpu(mortared());
    let [plain, soft] = [Material::new(1000.0), Material::new(1000.0).youngs_modulus(1.0)]
        .map(|own| scene.world.add_material(own).unwrap());
    scene.add(Body::new(Shape::plane(Z), plain));
    let pair = [0.049, 0.15].map(|z| scene.add(scene.sphere(0.05, [-1.0, 0.0, z])));
    let balls: Vec<_> = square(0.2, 0.049)
        .map(|place| scene.add(Body::new(Shape::sphere(0.05), soft).position(place.into())))
        .collect();
    assert_eq!(scene.world.bond(), Ok(1));
    let apart = scene.position(pair[1]) - scene.position(pair[0]);
    scene.step(0.001);
    assert_below(scene.position(pair[0]).z - 0.05, 1e-4);
    assert_below(apart.distance(scene.position(pair[1]) - scene.position(pair[0])), 2e-5);
    assert_below(scene.position(balls[0]).z - 0.049, 1e-6);
    assert!(is_resident(&scene));
}
