//! Mortar holds up to its strength, and then never again.

use crate::stage::*;
use cairnsim::{Body, Mortar, Shape};

const TENSION: f64 = 1e5;
const SHEAR: f64 = 2e5;

fn mortared() -> Stage {
    let mut stage =
        Stage::of(0.5, |material| material.bond(Mortar::new(TENSION, SHEAR).gap(0.011)));
    stage.world.set_gravity([0.0; 3]).unwrap();
    stage
}

/// Whether the 10 mm joint under a brick of 0.2 by 0.1 m survives a load.
fn survives(load: impl FnOnce(Body) -> Body) -> bool {
    let mut stage = mortared();
    stage.floor();
    let brick = stage.add(load(stage.cuboid([0.2, 0.1, 0.05], DVec3::Z * 0.035)));
    assert_eq!(stage.world.bond(), Ok(1));
    let broken: usize = (0..50).map(|_| stage.world.step(0.001).unwrap().broken_bonds).sum();
    assert_eq!(broken + stage.world.bonds(), 1);
    assert_eq!(stage.position(brick).distance(DVec3::Z * 0.035) < 1e-5, broken == 0);
    broken == 0
}

#[test]
fn a_joint_has_its_strength_in_tension_shear_and_bending() {
    for (share, holds) in [(0.99, true), (1.01, false)] {
        assert_eq!(survives(|brick| brick.force([0.0, 0.0, share * TENSION * 0.02])), holds);
        // The torque puts the line of the force in the joint.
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
    let mut stage = mortared();
    let floor = stage.floor();
    stage.add(stage.cuboid([0.2, 0.1, 0.05], DVec3::Z * 0.025).velocity([0.0, 0.0, 50.0]));
    stage.world.bond().unwrap();
    assert_eq!(stage.step(0.001).broken_bonds, 1);
    assert_near(stage.force(floor).z, TENSION * 0.02, 1e-3);
}

#[test]
fn a_cantilever_of_bricks_snaps_at_its_root_when_it_is_too_long() {
    // The root holds σ A h / 2 against ρ g A L² / 2, so up to L = 1.01 m.
    for (bricks, bonds_left) in [(9, 9), (11, 10)] {
        let mut stage = mortared();
        stage.world.set_gravity([0.0, 0.0, -G]).unwrap();
        stage.add(stage.cuboid([0.1; 3], DVec3::ZERO).fixed());
        let row: Vec<_> = (1..=bricks)
            .map(|k| stage.add(stage.cuboid([0.1; 3], DVec3::X * 0.1 * f64::from(k))))
            .collect();
        stage.world.bond().unwrap();
        stage.run(0.3, 0.002);
        assert_eq!(stage.world.bonds(), bonds_left);
        assert_eq!(stage.position(row[8]).z > -1e-4, bricks == 9);
    }
}

#[test]
fn bonded_spheres_spin_as_one_body() {
    let mut stage = mortared();
    let balls = [-1.0, 1.0].map(|side| {
        let ball = stage.sphere(0.05, DVec3::X * 0.05 * side).velocity([0.0, 0.5 * side, 0.0]);
        stage.add(ball)
    });
    assert_eq!((stage.world.bond(), stage.world.bond()), (Ok(1), Ok(0)));
    stage.run(1.0, 0.002);
    assert_near(stage.position(balls[0]).distance(stage.position(balls[1])), 0.1, 1e-3);
    assert_near(stage.spin(balls[0]).z, 10.0 / 1.4, 0.01);
}

#[test]
fn a_slender_tower_rests_and_then_fails_at_the_plastic_moment_of_its_foot() {
    let mut stage = mortared();
    // The foot holds (σ A + m g) d / 2 against m a H / 2.
    stage.world.vary_gravity(|t| [0.5 * (t - 2.0).max(0.0), 0.0, -G]).unwrap();
    stage.floor();
    for k in 0..25 {
        stage.add(stage.cuboid([0.15, 0.2, 0.07], DVec3::Z * 0.07 * (f64::from(k) + 0.5)));
    }
    stage.world.bond().unwrap();
    stage.run(2.0, 0.005);
    assert_below(stage.world.energy().kinetic, 1e-6);
    while stage.step(0.005).broken_bonds == 0 {}
    assert_near(stage.world.gravity()[0], (TENSION / 1750.0 + G) * 0.15 / 1.75, 0.02);
}

#[test]
fn bonded_bricks_tumble_as_one_body() {
    let (mut stage, spin) = (mortared(), DVec3::new(3.0, 0.0, 10.0));
    let halves = [-0.1, 0.1].map(|x| {
        let half = stage.cuboid([0.2, 0.1, 0.06], DVec3::X * x).angular_velocity(spin.into());
        stage.add(half.velocity(spin.cross(DVec3::X * x).into()))
    });
    let whole = stage.add(stage.cuboid([0.4, 0.1, 0.06], DVec3::Z).angular_velocity(spin.into()));
    stage.world.bond().unwrap();
    stage.run(1.0, 0.002);
    let along = (stage.position(halves[1]) - stage.position(halves[0])) / 0.2;
    assert_below(along.distance(stage.axis(whole, DVec3::X)), 0.01);
}

#[test]
fn a_cantilever_too_slender_to_solve_says_so() {
    let mut stage = Stage::of(0.5, |material| material.bond(Mortar::new(1e8, 1e8)));
    stage.add(stage.cuboid([0.1; 3], DVec3::ZERO).fixed());
    let row: Vec<_> = (1..=60)
        .map(|k| stage.add(stage.cuboid([0.1; 3], DVec3::X * 0.1 * f64::from(k))))
        .collect();
    stage.world.bond().unwrap();
    let converged = (0..30).all(|_| stage.world.step(0.01).unwrap().converged);
    assert!(!converged || stage.position(row[59]).z > -0.006);
}

#[test]
fn a_cylinder_is_bonded_over_its_whole_end() {
    for (share, bonds) in [(0.99, 1), (1.01, 0)] {
        let mut stage = mortared();
        stage.floor();
        let force = share * TENSION * std::f64::consts::PI * 0.05 * 0.05;
        stage.add(stage.body(Shape::cylinder(0.05, 0.2), DVec3::Z * 0.1).force([0.0, 0.0, force]));
        stage.world.bond().unwrap();
        stage.run(0.05, 0.001);
        assert_eq!(stage.world.bonds(), bonds);
    }
}
