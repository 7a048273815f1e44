//! Generated particles have the sizes and orientations that were asked for.

use crate::test_scene::*;
use cairnsim::{Fill, Plane, Region, Shape, Sizes};

fn generate(count: usize, shape: Shape, sizes: Sizes) -> Result<TestScene, cairnsim::Error> {
    let mut scene = TestScene::new(0.5);
    let region = Region::cuboid([0.0; 3], [1.0; 3]).unwrap();
    scene.world.add_fill(Fill::new(count, shape, scene.material, region).sizes(sizes))?;
    Ok(scene)
}

fn mean_and_deviation(values: impl Iterator<Item = f64> + Clone) -> [f64; 2] {
    let mean = |of: &dyn Fn(f64) -> f64| {
        values.clone().map(of).sum::<f64>() / values.clone().count() as f64
    };
    let middle = mean(&|value| value);
    [middle, mean(&|value| (value - middle).powi(2)).sqrt()]
}

#[test]
fn bell_curves_have_their_mean_and_deviation() {
    // A normal distribution that is truncated at ±3 σ has a standard deviation of 0.9866 σ.
    let scene = generate(20_000, Shape::sphere(1.0), Sizes::normal(0.005, 0.001)).unwrap();
    let [mean, deviation] = mean_and_deviation(scene.world.bodies().map(|body| body.radius()));
    assert_near(mean, 0.005, 0.005);
    assert_near(deviation, 0.0009866, 0.02);
    let scene = generate(20_000, Shape::capsule(1.0, 2.0), Sizes::log_normal(0.003, 0.3)).unwrap();
    let [mean, deviation] = mean_and_deviation(scene.world.bodies().map(|body| body.radius().ln()));
    assert_near(mean.exp(), 0.003, 0.01);
    assert_near(deviation, 0.3 * 0.9866, 0.02);
}

#[test]
fn sieving_the_particles_gives_the_table_back() {
    let table =
        [[0.016, 1.0], [0.008, 0.7], [0.006, 0.2], [0.004, 0.2], [0.002, 0.0], [0.001, 0.0]];
    let scene = generate(20_000, Shape::sphere(1.0), Sizes::sieve(&table)).unwrap();
    for [opening, share] in table {
        let passing = scene.world.bodies().filter(|body| 2.0 * body.radius() <= opening);
        assert_below(
            passing.map(|body| body.mass() * G).sum::<f64>() / scene.weight() - share,
            0.005,
        );
    }
}

#[test]
fn rods_point_every_way_and_overlap_nothing() {
    let mut scene =
        generate(16_000, Shape::cylinder(1.0, 8.0), Sizes::uniform(0.006, 0.006)).unwrap();
    for axis in DVec3::AXES {
        let cosines = scene.world.bodies().map(|body| scene.axis(body.id(), DVec3::Z).dot(axis));
        let [mean, deviation] = mean_and_deviation(cosines);
        assert_below(mean, 0.015);
        assert_near(deviation, 1.0 / 3.0_f64.sqrt(), 0.03);
    }
    scene.bin(DVec3::ZERO, 1.0);
    assert_below(scene.world.overlap().unwrap().depth, 1e-8);
}

#[test]
fn discs_fill_a_plane_densely() {
    let mut scene = TestScene::new(0.5);
    scene.world.set_plane(Plane::Xz).unwrap();
    scene.bin(DVec3::Y * -0.5, 1.0);
    let region = Region::cuboid([0.0, -0.001, 0.0], [1.0, 0.001, 1.0]).unwrap();
    scene.world.add_fill(Fill::spheres(2500, [0.01, 0.01], scene.material, region)).unwrap();
    assert_below(scene.world.overlap().unwrap().depth, 1e-8);
}

#[test]
fn impossible_distributions_are_refused() {
    let bad = [
        Sizes::normal(0.01, 0.01),
        Sizes::normal(0.01, 0.001).at_least(0.02),
        Sizes::log_normal(0.01, f64::NAN),
        Sizes::sieve(&[]),
        Sizes::sieve(&[[0.001, 0.1], [0.002, 1.0]]),
        Sizes::sieve(&[[0.001, 1.0], [0.002, 0.0]]),
    ];
    assert!(bad.into_iter().all(|sizes| generate(10, Shape::sphere(1.0), sizes).is_err()));
}
