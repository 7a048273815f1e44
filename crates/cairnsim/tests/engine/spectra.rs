//! Collisions as events: their number, their classes, and their share of the energy balance.

use crate::test_scene::*;
use cairnsim::{Body, Fill, Grains, Material, Measure, Motion, Shape, Work};

#[test]
fn a_bouncing_ball_has_one_collision_for_each_bounce_at_any_step() {
    for step in [0.004, 0.001, 0.0001] {
        let mut scene = TestScene::of(0.0, |material| material.restitution(0.8));
        scene.floor();
        scene.add(scene.sphere(0.01, [0.0, 0.0, 1.01]).mass(1.0));
        let measure = scene.world.add_measure(Measure::collisions()).unwrap();
        // The fourth bounce is at 2.21 s, and the fifth at 2.58 s.
        scene.run(2.4, step);
        assert_eq!(
            [scene.reading(measure, "collisions"), scene.reading(measure, "shear_energy")],
            [4.0, 0.0]
        );
        let field = scene.world.field(measure).unwrap();
        let energies = array(&field, "energy").iter().filter(|energy| **energy > 0.0);
        assert_near(energies.clone().sum(), G * (1.0 - 0.64_f64.powi(4)), 1e-3);
        // The bounces lose 3.53, 2.26, 1.45 and 0.93 J, which fall in four bins of a fifth of a decade.
        let losses = (0..4).rev().map(|bounce| 0.36 * G * 0.64_f64.powi(bounce));
        assert_eq!(energies.clone().count(), 4);
        energies.zip(losses).for_each(|(&energy, loss)| assert_near(energy, loss, 2e-3));
        assert_eq!(array(&field, "size_min_b")[0], f64::INFINITY);
    }
}

#[test]
fn an_oblique_impact_has_the_normal_and_the_shear_loss_of_rigid_body_theory() {
    let mut scene = TestScene::of(0.6, |material| material.restitution(0.5));
    scene.world.set_gravity(ORIGIN).unwrap();
    scene.floor();
    scene.add(scene.sphere(0.01, [0.0, 0.0, 0.02]).mass(1.0).velocity([1.0, 0.0, -2.0]));
    let measure = scene.world.add_measure(Measure::collisions()).unwrap();
    scene.run(0.05, 0.001);
    assert_eq!(scene.reading(measure, "collisions"), 1.0);
    assert_near(scene.reading(measure, "normal_energy"), 2.0 * 0.75, 1e-3);
    // It leaves rolling, with 5/7 of its tangential energy.
    assert_near(scene.reading(measure, "shear_energy"), 1.0 / 7.0, 1e-3);
}

/// A square drum 0.2 m wide that turns about y, along which space repeats, with `count` grains of ore and ten steel
/// balls.
pub fn mill(ore: impl FnOnce(Material) -> Material, count: usize) -> TestScene {
    let mut scene =
        TestScene::of(0.5, |material| ore(material.restitution(0.3))).periodic([0.0, 0.1, 0.0]);
    let steel =
        scene.world.add_material(Material::new(7800.0).friction(0.4).restitution(0.5)).unwrap();
    for normal in [DVec3::X, DVec3::Z, -DVec3::X, -DVec3::Z] {
        let turn = Motion::new().rotate(Y, |time| 7.0 * time).pivot(ORIGIN);
        scene.add(
            Body::new(Shape::plane(normal.into()), steel)
                .position((normal * -0.1).into())
                .motion(turn),
        );
    }
    let inside = cuboid([-0.1, 0.0, -0.1], [0.1; 3]);
    for (grains, count) in
        [(Grains::new(Shape::sphere(0.015), steel), 10), (scene.grains(0.008), count)]
    {
        scene.world.add_fill(Fill::of(grains, inside.clone()).count(count)).unwrap();
    }
    scene
}

#[test]
fn the_spectra_of_a_mill_close_its_energy_balance() {
    let mut scene = mill(|ore| ore.rolling_friction(0.1), 100);
    let measure = scene.world.add_measure(Measure::collisions()).unwrap();
    let (mut work, before) = (Work::default(), scene.energy());
    (0..1000).for_each(|_| work += scene.world.step(0.001).unwrap().work);
    let field = scene.world.field(measure).unwrap();
    assert_near(total(&field, "energy"), work.impacts + work.friction + work.rolling, 1e-6);
    assert_near(
        total(&field, "energy"),
        total(&field, "normal_energy") + total(&field, "shear_energy"),
        1e-9,
    );
    assert_near(total(&field, "energy"), work.walls + before - scene.energy(), 0.02);
    // No collision can gain energy. What is left is the error of the solve.
    for name in ["energy", "normal_energy", "shear_energy"] {
        let negative: f64 = array(&field, name).iter().map(|energy| energy.min(0.0)).sum();
        assert_below(negative, 0.01 * total(&field, name));
    }
    let mut pairs: Vec<_> =
        array(&field, "size_min_a").iter().zip(array(&field, "size_min_b")).collect();
    pairs.dedup();
    assert_eq!(pairs.len(), 5);
}
