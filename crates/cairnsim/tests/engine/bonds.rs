//! Cemented bonds (`Mortar`) hold any load below their strength, and break for good above it.

use crate::test_scene::*;
use cairnsim::{Body, Mortar, Shape};

pub const TENSION: f64 = 1e5;
pub const SHEAR: f64 = 2e5;

pub fn mortared() -> TestScene {
    let mut scene =
        TestScene::of(0.5, |material| material.bond(Mortar::new(TENSION, SHEAR).gap(0.011)));
    scene.world.set_gravity([0.0; 3]).unwrap();
    scene
}

/// Whether the 10 mm joint under a brick of 0.2 by 0.1 m survives a load.
fn survives(load: impl FnOnce(Body) -> Body) -> bool {
    let mut scene = mortared();
    scene.floor();
    let brick = scene.add(load(scene.cuboid([0.2, 0.1, 0.05], DVec3::Z * 0.035)));
    assert_eq!(scene.world.bond(), Ok(1));
    let broken: usize = (0..50).map(|_| scene.world.step(0.001).unwrap().broken_bonds).sum();
    assert_eq!(broken + scene.world.bonds(), 1);
    assert_eq!(scene.position(brick).distance(DVec3::Z * 0.035) < 1e-5, broken == 0);
    broken == 0
}

#[test]
fn a_joint_has_its_strength_in_tension_shear_and_bending() {
    for (share, holds) in [(0.99, true), (1.01, false)] {
        assert_eq!(survives(|brick| brick.force([0.0, 0.0, share * TENSION * 0.02])), holds);
        // The torque moves the shear force's line of action down into the mortar, so that it causes no bending.
        let (shear, pressure) = (share * (SHEAR * 0.02 + 0.5 * 3000.0), 3000.0);
        assert_eq!(
            survives(|brick| brick.force([shear, 0.0, -pressure]).torque([
                0.0,
                -0.03 * shear,
                0.0
            ])),
            holds
        );
        assert_eq!(survives(|brick| brick.torque([0.0, share * TENSION * 0.02 * 0.1, 0.0])), holds);
    }
}

#[test]
fn a_joint_passes_on_no_more_of_a_blow_than_its_strength() {
    let mut scene = mortared();
    let floor = scene.floor();
    scene.add(scene.cuboid([0.2, 0.1, 0.05], DVec3::Z * 0.025).velocity([0.0, 0.0, 50.0]));
    scene.world.bond().unwrap();
    assert_eq!(scene.step(0.001).broken_bonds, 1);
    // The joint yields over 0.002 of the brick's half height. That work, over the speed, is the impulse.
    assert_near(scene.force(floor).z * 0.001, TENSION * 0.02 * 0.002 * 0.025 / 50.0, 0.02);
}

#[test]
fn a_cantilever_of_bricks_snaps_at_its_root_when_it_is_too_long() {
    // The bond at the root holds a moment of σ A h / 2. The weight of a beam of length L exerts ρ g A L² / 2, so the
    // limit is L = 1.01 m.
    for (bricks, bonds_left) in [(9, 9), (11, 10)] {
        let mut scene = mortared();
        scene.world.set_gravity([0.0, 0.0, -G]).unwrap();
        scene.add(scene.cuboid([0.1; 3], DVec3::ZERO).fixed());
        let row: Vec<_> = (1..=bricks)
            .map(|k| scene.add(scene.cuboid([0.1; 3], DVec3::X * 0.1 * f64::from(k))))
            .collect();
        scene.world.bond().unwrap();
        scene.run(0.3, 0.002);
        assert_eq!(scene.world.bonds(), bonds_left);
        assert_eq!(scene.position(row[8]).z > -1e-4, bricks == 9);
    }
}

#[test]
fn bonded_spheres_spin_as_one_body() {
    let mut scene = mortared();
    let balls = [-1.0, 1.0].map(|side| {
        let ball = scene.sphere(0.05, DVec3::X * 0.05 * side).velocity([0.0, 0.5 * side, 0.0]);
        scene.add(ball)
    });
    assert_eq!((scene.world.bond(), scene.world.bond()), (Ok(1), Ok(0)));
    scene.run(1.0, 0.002);
    assert_near(scene.position(balls[0]).distance(scene.position(balls[1])), 0.1, 1e-3);
    assert_near(scene.spin(balls[0]).z, 10.0 / 1.4, 0.01);
}

#[test]
fn a_slender_tower_rests_and_then_fails_at_the_plastic_moment_of_its_foot() {
    let mut scene = mortared();
    // The lowest bond holds a moment of (σ A + m g) d / 2. A sideways gravity a, which grows from t = 2 s, exerts m a H
    // / 2 on a tower of mass m, depth d and height H.
    scene.world.vary_gravity(|t| [0.5 * (t - 2.0).max(0.0), 0.0, -G]).unwrap();
    scene.floor();
    for k in 0..25 {
        scene.add(scene.cuboid([0.15, 0.2, 0.07], DVec3::Z * 0.07 * (f64::from(k) + 0.5)));
    }
    scene.world.bond().unwrap();
    scene.run(2.0, 0.005);
    assert_below(scene.world.energy().kinetic, 1e-6);
    while scene.step(0.005).broken_bonds == 0 {}
    assert_near(scene.world.gravity()[0], (TENSION / 1750.0 + G) * 0.15 / 1.75, 0.02);
}

#[test]
fn bonded_bricks_tumble_as_one_body() {
    let (mut scene, spin) = (mortared(), DVec3::new(3.0, 0.0, 10.0));
    let halves = [-0.1, 0.1].map(|x| {
        let half = scene.cuboid([0.2, 0.1, 0.06], DVec3::X * x).angular_velocity(spin.into());
        scene.add(half.velocity(spin.cross(DVec3::X * x).into()))
    });
    let whole = scene.add(scene.cuboid([0.4, 0.1, 0.06], DVec3::Z).angular_velocity(spin.into()));
    scene.world.bond().unwrap();
    scene.run(1.0, 0.002);
    let along = (scene.position(halves[1]) - scene.position(halves[0])) / 0.2;
    assert_below(along.distance(scene.axis(whole, DVec3::X)), 0.01);
}

#[test]
fn a_cantilever_too_slender_to_solve_says_so() {
    let mut scene = TestScene::of(0.5, |material| material.bond(Mortar::new(1e8, 1e8)));
    scene.add(scene.cuboid([0.1; 3], DVec3::ZERO).fixed());
    let row: Vec<_> = (1..=60)
        .map(|k| scene.add(scene.cuboid([0.1; 3], DVec3::X * 0.1 * f64::from(k))))
        .collect();
    scene.world.bond().unwrap();
    let converged = (0..30).all(|_| scene.world.step(0.01).unwrap().converged);
    assert!(!converged || scene.position(row[59]).z > -0.006);
}

#[test]
fn a_cylinder_is_bonded_over_its_whole_end() {
    for (share, bonds) in [(0.99, 1), (1.01, 0)] {
        let mut scene = mortared();
        scene.floor();
        let force = share * TENSION * std::f64::consts::PI * 0.05 * 0.05;
        scene.add(scene.body(Shape::cylinder(0.05, 0.2), DVec3::Z * 0.1).force([0.0, 0.0, force]));
        scene.world.bond().unwrap();
        scene.run(0.05, 0.001);
        assert_eq!(scene.world.bonds(), bonds);
    }
}

#[test]
fn a_bond_does_not_count_once_one_of_its_bodies_has_left() {
    let mut scene = TestScene::of(0.5, |material| material.bond(Mortar::new(1e6, 1e6)));
    scene.floor();
    let blocks = [0.05, 0.15, 0.25].map(|z| scene.add(scene.cuboid([0.1; 3], [0.0, 0.0, z])));
    assert_eq!(scene.world.bond().unwrap(), 3);
    scene.world.remove_bodies(&[blocks[2]]).unwrap();
    assert_eq!((scene.step(0.005).broken_bonds, scene.world.bonds()), (0, 2));
}

#[test]
fn a_slender_cantilever_does_not_sag() {
    // A distant bed of grains must not keep the beam from its direct solve.
    for grains in [0, 600] {
        let mut scene = TestScene::of(0.5, |material| material.bond(Mortar::new(1e9, 1e9)));
        let block = |k: u32| scene.cuboid([0.2, 0.1, 0.1], [5.0 + 0.2 * f64::from(k), 0.0, 1.0]);
        let blocks: Vec<_> = [block(0).fixed()].into_iter().chain((1..=100).map(block)).collect();
        let tip = blocks.into_iter().map(|block| scene.add(block)).last().unwrap();
        assert_eq!(scene.world.bond(), Ok(100));
        scene.floor();
        scene.pour(grains, 0.2, 0.2);
        scene.run(0.2, 0.004);
        assert_below(scene.position(tip).z - 1.0, 1e-5);
    }
}

#[test]
fn a_bonded_slab_tumbles_as_one_body_with_no_stress_of_its_own() {
    // The centrifugal stress is below 2 kPa.
    let mut scene = TestScene::of(0.5, |material| material.bond(Mortar::new(2e4, 2e4)));
    scene.world.set_gravity([0.0; 3]).unwrap();
    let spin = DVec3::new(1.0, 3.0, 2.0);
    for k in 0..16 {
        let place = DVec3::new(0.2 * f64::from(k % 4) - 0.3, 0.1 * f64::from(k / 4) - 0.15, 0.0);
        scene.add(
            scene
                .cuboid([0.2, 0.1, 0.05], place)
                .velocity(spin.cross(place).into())
                .angular_velocity(spin.into()),
        );
    }
    let (bonds, energy, momentum) =
        (scene.world.bond().unwrap(), scene.energy(), scene.angular_momentum());
    scene.run(1.0, 0.005);
    assert_eq!(scene.world.bonds(), bonds);
    assert_near(scene.energy(), energy, 2e-3);
    assert_below(scene.angular_momentum().distance(momentum), 1e-3 * momentum.length());
}

#[test]
fn mortar_is_crushed_at_its_strength_and_takes_its_fracture_energy() {
    let of = |mortar: Mortar, load: &dyn Fn(Body) -> Body| {
        let mut scene = TestScene::of(0.5, |material| material.bond(mortar));
        scene.world.set_gravity([0.0; 3]).unwrap();
        scene.floor();
        scene.add(load(scene.cuboid([0.2, 0.1, 0.05], DVec3::Z * 0.025)));
        scene.world.bond().unwrap();
        let before = scene.energy();
        scene.run(0.05, 0.001);
        (scene.world.bonds(), before - scene.energy())
    };
    let mortar = Mortar::new(TENSION, SHEAR);
    for (share, bonds) in [(0.98, 1), (1.02, 0)] {
        assert_eq!(
            of(mortar.crushing_strength(1e6), &|brick| brick.force([0.0, 0.0, -share * 2e4])).0,
            bonds
        );
    }
    let (bonds, loss) = of(mortar.fracture_energy(50.0), &|brick| brick.velocity([0.0, 0.0, 3.0]));
    assert_eq!(bonds, 0);
    assert_near(loss, 50.0 * 0.02, 0.05);
}

#[test]
fn a_joint_that_is_strong_in_shear_still_fails_in_bending() {
    // The plastic moment of the joint is `σ A d / 2`.
    for (share, bonds) in [(0.97, 1), (1.03, 0)] {
        let mut scene =
            TestScene::of(0.5, |material| material.bond(Mortar::new(TENSION, 1e4 * TENSION)));
        scene.world.set_gravity([0.0; 3]).unwrap();
        scene.add(scene.cuboid([0.2, 0.1, 0.1], ORIGIN).fixed());
        let force = share * TENSION * 0.01 * 0.05 / 0.1;
        scene.add(scene.cuboid([0.2, 0.1, 0.1], [0.2, 0.0, 0.0]).force([0.0, 0.0, -force]));
        scene.world.bond().unwrap();
        scene.world.run(0.05, 0.001, |_| Ok(())).unwrap();
        assert_eq!(scene.world.bonds(), bonds);
    }
}

#[test]
fn mortar_bonds_two_feet_and_not_the_gap_between_them() {
    for share in [0.97, 1.03] {
        let mut scene = TestScene::of(0.5, |it| it.bond(Mortar::new(1e4, 1e4)));
        scene.world.set_gravity(ORIGIN).unwrap();
        scene.floor();
        let foot = |x, width| {
            cairnsim::Part::new(Shape::cuboid([width, 0.1, 0.1])).position([x, 0.0, 0.0])
        };
        let feet = Shape::compound(&[foot(-0.09, 0.02), foot(0.08, 0.04)]).unwrap();
        let body = scene.body(feet, DVec3::Z * 0.05).force([0.0, 0.0, share * 1e4 * 0.006]);
        scene.add(body);
        scene.world.bond().unwrap();
        let report = scene.world.run(0.2, 0.002, |_| Ok(())).unwrap();
        assert_eq!(report.broken_bonds, usize::from(share > 1.0));
    }
}
