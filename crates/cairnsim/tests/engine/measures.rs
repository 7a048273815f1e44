//! Measures of flow, stress, wear, mixing and solid fraction, on scenes where their values are known.

use crate::test_scene::*;
use cairnsim::{Cells, Fill, Grains, Material, Measure, Region, Shape};
use std::f64::consts::PI;

/// A simple cubic crystal of 4 by 4 by 8 spheres, periodic at its sides.
fn crystal() -> TestScene {
    let mut scene = TestScene::new(0.5).periodic([0.08, 0.08, 0.0]);
    scene.floor();
    for k in 0..128 {
        let cell = DVec3::new((k % 4).into(), (k / 4 % 4).into(), (k / 16).into());
        scene.add(scene.sphere(0.01, 0.02 * cell + DVec3::new(0.003, 0.0, 0.01)));
    }
    scene
}

#[test]
fn a_crystal_has_its_solid_fraction_and_carries_its_weight() {
    let mut scene = crystal();
    let (band, whole) =
        (cuboid([-1.0, -1.0, 0.025], [1.0, 1.0, 0.105]), cuboid(ORIGIN, [0.08, 0.08, 0.16]));
    let rod = Region::cylinder([0.04, 0.0, 0.08], Y, 0.035, 1.0).unwrap();
    let [band, grid, rod] =
        [Measure::region(band), Measure::grid(whole, [2, 1, 4]), Measure::region(rod)]
            .map(|measure| scene.world.add_measure(measure.active(0.1, 9.0)).unwrap());
    scene.run(0.2, 0.005);
    let (fraction, weight) = (PI / 6.0, 1000.0 * G * PI / 6.0);
    assert_near(scene.reading(band, "solid_fraction"), fraction, 1e-3);
    assert_near(scene.reading(rod, "solid_fraction"), fraction, 0.05);
    // Only the contacts above and below carry force.
    assert_near(scene.reading(band, "coordination"), 2.0, 0.1);
    assert_near(scene.reading(band, "szz"), weight * (0.16 - 0.065), 0.02);
    let field = scene.world.field(grid).unwrap();
    assert!(matches!(field.cells, Cells::Grid { counts: [2, 1, 4], .. }));
    for (cell, stress) in field.arrays[4].2.chunks(6).enumerate() {
        assert_near(stress[2], weight * (0.14 - 0.04 * (cell / 2) as f64), 0.01);
        assert_near(field.arrays[0].2[cell], fraction, 1e-3);
    }
}

#[test]
fn two_streams_have_a_mean_velocity_a_kinetic_stress_and_a_net_flow() {
    let mut scene = TestScene::weightless(0.0).periodic([1.0; 3]);
    for (k, speed) in [(0.1, 3.0), (0.3, 3.0), (0.5, 3.0), (0.7, -1.0)] {
        scene.add(scene.sphere(0.05, [k, k, k]).velocity([speed, 0.0, 0.0]).mass(2.0));
    }
    let measures = [
        Measure::region(cuboid(ORIGIN, [1.0; 3])),
        Measure::flow([0.995, 0.0, 0.0], X, None),
        Measure::flow([0.005, 0.0, 0.0], X, cuboid([-0.1, 0.4, 0.0], [0.1, 1.0, 1.0])),
    ];
    let [all, net, half] = measures.map(|measure| scene.world.add_measure(measure).unwrap());
    scene.run(2.0, 0.01);
    assert_near(scene.reading(all, "vx"), 2.0, 1e-9);
    assert_near(scene.reading(all, "sxx"), 2.0 * (3.0 * 1.0 + 9.0), 1e-9);
    assert_eq!([net, half].map(|id| scene.reading(id, "count")), [16.0, 4.0]);
    assert_eq!(scene.reading(net, "mass"), 32.0);
}

#[test]
fn a_sliding_block_wears_the_triangles_on_its_path_by_weight_times_distance() {
    let mut scene = TestScene::new(0.5);
    let floor = scene.wall(&floor_mesh(10));
    let block =
        scene.cuboid([0.05, 0.05, 0.02], [-0.5, 0.1, 0.01]).mass(2.0).velocity([2.0, 0.0, 0.0]);
    scene.add(block);
    let wall = scene.world.add_measure(Measure::wall(floor)).unwrap();
    scene.run(1.0, 0.001);
    let (weight, distance) = (2.0 * G, 4.0 / (2.0 * 0.5 * G));
    assert_near(scene.reading(wall, "normal_force"), weight, 1e-3);
    assert_near(scene.reading(wall, "wear"), weight * distance, 0.005);
    let field = scene.world.field(wall).unwrap();
    let total = |k: usize| {
        field.arrays[k].2.iter().zip(&field.arrays[3].2).map(|(value, area)| value * area).sum()
    };
    // Summed over the wall's area, the pressure is the weight, the wear is weight × distance, and the work of friction
    // is the initial kinetic energy of 4 J.
    for (k, expected) in [weight, weight * distance, 4.0].into_iter().enumerate() {
        assert_near(total(k), expected, 0.005);
    }
    let Cells::Triangles(triangles) = field.cells else { panic!() };
    for (corners, _) in triangles.iter().zip(&field.arrays[1].2).filter(|(_, wear)| **wear > 0.0) {
        assert!(
            corners
                .iter()
                .all(|at| (-0.61..0.01).contains(&at[0]) && (-0.01..0.21).contains(&at[1]))
        );
    }
}

#[test]
fn the_mixing_index_runs_from_apart_to_random() {
    for (split, expected) in [(0.5, 0.0), (0.0, 1.0)] {
        let mut scene = TestScene::new(0.5);
        let red = scene.world.add_material(Material::new(1000.0)).unwrap();
        for (material, low, high) in [(scene.material, 0.0, 1.0 - split), (red, split, 1.0)] {
            let region = cuboid([low, 0.0, 0.0], [high, 1.0, 1.0]);
            let fill = Fill::of(Grains::new(Shape::sphere(0.005), material), region);
            scene.world.add_fill(fill.count(2000).seed(material.index() as u64)).unwrap();
        }
        let index = scene
            .world
            .add_measure(Measure::mixing(red, cuboid(ORIGIN, [1.0; 3]), [6; 3]))
            .unwrap();
        assert_below(scene.reading(index, "mixing_index") - expected, 0.02);
    }
}

#[test]
fn measures_change_no_bit() {
    let hashes = [false, true].map(|is_measured| {
        let mut scene = TestScene::of(0.4, |material| material.restitution(0.3));
        let table = scene.add(scene.cuboid([0.3, 0.3, 0.02], [0.1, 0.1, -0.01]).fixed());
        let (outlet, space) =
            (scene.world.add_outlet(cuboid([-9.0; 3], [9.0, 9.0, -0.1])), cuboid(ORIGIN, [0.2; 3]));
        scene.pour(400, 0.2, 0.2);
        let measures = [
            Measure::grid(space.clone(), [3; 3]),
            Measure::wall(table),
            Measure::residence(outlet),
            Measure::flow(ORIGIN, Z, None),
            Measure::mixing(scene.material, space, [2; 3]),
        ];
        for measure in measures.into_iter().filter(|_| is_measured) {
            scene.world.add_measure(measure).unwrap();
        }
        scene.run(0.4, 0.002);
        scene.world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_body_that_goes_round_many_times_in_a_step_is_counted_each_time() {
    let mut scene = TestScene::weightless(0.0).periodic([0.1, 0.0, 0.0]);
    scene.add(scene.sphere(0.01, [0.02, 0.0, 0.0]).velocity([37.0, 0.0, 0.0]));
    let flow = scene.world.add_measure(Measure::flow([0.05, 0.0, 0.0], X, None)).unwrap();
    scene.run(1.0, 0.01);
    assert_eq!(scene.reading(flow, "count"), 370.0);
}

#[test]
fn a_region_of_any_shape_and_size_finds_the_solid_fraction_of_a_periodic_bed() {
    let mut scene = TestScene::weightless(0.0).periodic([0.2; 3]);
    scene
        .world
        .add_fill(Fill::of(scene.grains(0.005), cuboid(ORIGIN, [0.2; 3])).solid_fraction(0.5))
        .unwrap();
    let tetrahedron =
        Shape::hull(&[ORIGIN, [0.2, 0.2, 0.0], [0.2, 0.0, 0.2], [0.0, 0.2, 0.2]]).unwrap();
    let regions = [
        Region::inside(&tetrahedron, ORIGIN),
        Region::sphere([0.1; 3], 0.15),
        Region::cylinder([0.1; 3], X, 0.12, 0.2),
    ];
    let ids =
        regions.map(|region| scene.world.add_measure(Measure::region(region.unwrap())).unwrap());
    scene.step(0.001);
    ids.into_iter().for_each(|id| assert_near(scene.reading(id, "solid_fraction"), 0.5, 0.02));
}
