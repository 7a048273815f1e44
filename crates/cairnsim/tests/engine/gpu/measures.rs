//! Measures, inlets and drag on the GPU, on scenes where their values are known.

use super::{is_resident, on_gpu, square};
use crate::test_scene::*;
use cairnsim::{Body, Force, Inlet, Material, Measure, Region, Shape};
use std::f64::consts::PI;

/// It is made of columns of four spheres, which do not touch each other.
pub fn a_crystal_has_its_solid_fraction_and_carries_its_weight() {
    let mut scene = on_gpu(TestScene::new(0.5).periodic([0.275, 0.275, 0.0]));
    scene.floor();
    (0..4)
        .flat_map(|layer| square(0.025, 0.01 + 0.02 * f64::from(layer)))
        .for_each(|place| _ = scene.add(scene.sphere(0.01, place)));
    let rod = Region::cylinder([0.1, 0.0, 0.03], Y, 0.025, 1.0).unwrap();
    let [grid, rod] =
        [Measure::grid(cuboid(ORIGIN, [0.275, 0.275, 0.08]), [1, 1, 2]), Measure::region(rod)]
            .map(|measure| scene.world.add_measure(measure.active(0.02, 9.0)).unwrap());
    scene.run(0.05, 0.005);
    let (fraction, field) = (PI / 6.0 * 0.8 * 0.8, scene.world.field(grid).unwrap());
    assert_near(scene.reading(rod, "solid_fraction"), fraction, 0.1);
    assert_near(scene.reading(rod, "coordination"), 2.0, 0.01);
    for (cell, depth) in [0.06, 0.02].into_iter().enumerate() {
        assert_near(field.arrays[4].2[6 * cell + 2], 1000.0 * G * fraction * depth, 0.01);
        assert_near(field.arrays[0].2[cell], fraction, 1e-3);
    }
    assert!(is_resident(&scene));
}

/// One material moves to the right in the upper half, and the other to the left in the lower half.
pub fn streams_have_their_flow_and_their_mixing_index() {
    let mut scene = on_gpu(TestScene::weightless(0.0).periodic([1.1; 3]));
    let red = scene.world.add_material(Material::new(1000.0)).unwrap();
    for (material, height, speed) in [(scene.material, 0.8, 3.3), (red, 0.3, -1.1)] {
        for place in square(0.1, height) {
            let ball = Body::new(Shape::sphere(0.02), material).position((place + 0.03).into());
            scene.world.add_body(ball.velocity([speed, 0.0, 0.0]).mass(2.0)).unwrap();
        }
    }
    let all = cuboid(ORIGIN, [1.1; 3]);
    let [bulk, flow, mixing] = [
        Measure::region(all.clone()),
        Measure::flow([0.5, 0.0, 0.0], X, None),
        Measure::mixing(red, all, [1, 1, 2]),
    ]
    .map(|measure| scene.world.add_measure(measure).unwrap());
    scene.world.keep_bodies_on_device(true);
    scene.run(1.0, 0.05);
    assert_near(scene.reading(bulk, "vx"), 1.1, 1e-5);
    assert_near(scene.reading(bulk, "sxx"), 484.0 * 2.2 * 2.2 / 1.1_f64.powi(3), 1e-4);
    assert_eq!(["count", "mass"].map(|name| scene.reading(flow, name)), [242.0, 484.0]);
    assert_below(scene.reading(mixing, "mixing_index"), 1e-9);
    assert!(is_resident(&scene));
}

/// A sphere slides until it rolls. Its point of contact slips by `v² / (7 μ g)` on the way, in 58 steps. The sum over
/// those is too high by one part in as many.
pub fn sliding_wears_a_mesh_by_weight_times_distance() {
    let mut scene = on_gpu(TestScene::new(0.5));
    let floor = scene.wall(&floor_mesh(10));
    square(0.05, 0.01).for_each(|place| _ = scene.add(scene.sphere(0.01, place).velocity(X)));
    let wall = scene.world.add_measure(Measure::wall(floor)).unwrap();
    scene.run(0.07, 0.001);
    assert_near(scene.reading(wall, "normal_force"), scene.weight(), 1e-3);
    assert_near(scene.reading(wall, "wear"), scene.weight() / (7.0 * 0.5 * G), 0.03);
    assert!(is_resident(&scene));
}

/// The grains are small enough for Stokes's law.
pub fn an_inlet_fills_its_space_and_a_fluid_gives_the_terminal_speed() {
    let (mut scene, radius, viscosity) = (on_gpu(TestScene::new(0.5)), 1e-3, 1.0);
    scene.world.add_force(Force::drag(viscosity, 1.0, ORIGIN)).unwrap();
    let first: Vec<_> =
        square(0.003, 0.0).map(|place| scene.add(scene.sphere(radius, place))).collect();
    let space = cuboid([0.0, 0.0, -0.003], [0.03, 0.03, 0.003]);
    scene
        .world
        .add_inlet(Inlet::new(scene.grains(radius), space).rate(|_| 1000.0).count(40))
        .unwrap();
    scene.world.keep_bodies_on_device(true);
    scene.run(0.1, 0.005);
    scene.world.fetch_bodies().unwrap();
    assert!(
        scene.world.free_bodies() == 161
            && scene.least_gap() > -0.002 * radius
            && is_resident(&scene)
    );
    assert_near(
        -scene.velocity(first[0]).z,
        2.0 * 999.0 * G * radius * radius / (9.0 * viscosity),
        0.01,
    );
}
