//! Every shape weighs, rolls and rests as mechanics says.

use crate::test_scene::*;
use cairnsim::{Fill, Part, Plane, Region, Shape};
use std::f64::consts::FRAC_PI_2;

#[test]
fn a_sliding_cylinder_ends_up_rolling_at_two_thirds_of_its_speed_and_never_sinks() {
    for floor in 0..3 {
        let mut scene = TestScene::new(0.5);
        match floor {
            0 => scene.floor(),
            1 => scene.add(scene.cuboid([4.0, 4.0, 1.0], DVec3::Z * -0.5).fixed()),
            _ => scene.wall(&floor_mesh(17)),
        };
        let roller = scene
            .body(Shape::cylinder(0.05, 0.2), [-0.8, 0.0, 0.05])
            .rotation([1.0, 0.0, 0.0], FRAC_PI_2);
        let roller = scene.add(roller.velocity([1.5, 0.0, 0.0]));
        for _ in 0..1000 {
            scene.step(0.001);
            assert_near(scene.position(roller).z, 0.05, 1e-4);
        }
        assert_below(scene.velocity(roller).distance(DVec3::X), 1e-3);
        assert_near(scene.spin(roller).y, 20.0, 1e-3);
    }
}

#[test]
fn prisms_and_cylinders_rest_level_on_their_ends_and_on_each_other() {
    for shape in [prism(12, 0.05, 0.2), Shape::cylinder(0.05, 0.2)] {
        for mesh in [false, true] {
            let mut scene = TestScene::new(0.5);
            let floor = if mesh { scene.wall(&floor_mesh(41)) } else { scene.floor() };
            let stack = [0.0, 1.0, 2.0].map(|k| {
                scene.add(
                    scene
                        .body(shape.clone(), [0.0, 0.0, 0.101 + 0.201 * k])
                        .rotation([0.0, 0.0, 1.0], 0.2 * k),
                )
            });
            scene.run(3.0, 0.005);
            assert_below(scene.position(stack[2]).distance(DVec3::Z * 0.5), 1e-4);
            assert_below(scene.axis(stack[2], DVec3::Z).distance(DVec3::Z), 1e-4);
            assert_near(-scene.force(floor).z, scene.weight(), 1e-3);
        }
    }
}

#[test]
fn superquadrics_come_to_rest_on_their_sides_and_on_each_other() {
    for blockiness in [[6.0, 6.0], [8.0, 2.0], [8.0, 8.0], [20.0, 20.0]] {
        let mut scene = TestScene::new(0.5);
        let (floor, shape) = (scene.floor(), Shape::superquadric([0.1, 0.08, 0.05], blockiness));
        let stack = [0.0, 1.0].map(|k| {
            let body = scene.body(shape.clone(), [0.002 * k, 0.0, 0.052 + 0.102 * k]);
            scene.add(body.rotation([0.02, 0.01, 1.0], 0.3 * k))
        });
        scene.run(3.0, 0.005);
        assert_near(scene.position(stack[1]).z, 0.15, 1e-3);
        assert_below(scene.spin(stack[1]).length(), 1e-3);
        assert_near(-scene.force(floor).z, scene.weight(), 1e-3);
    }
}

#[test]
fn blocky_superquadrics_gain_no_energy_as_they_tumble() {
    for blockiness in [[8.0, 8.0], [10.0, 2.0], [20.0, 20.0]] {
        let mut scene = TestScene::new(0.5);
        scene.bin(DVec3::ZERO, 0.08);
        let grains = cairnsim::Grains::new(
            Shape::superquadric([0.012, 0.01, 0.008], blockiness),
            scene.material,
        );
        scene
            .world
            .add_fill(Fill::of(grains, cuboid(ORIGIN, [0.08, 0.08, 0.15])).count(20))
            .unwrap();
        let (start, mut last, mut gains) = (scene.energy(), scene.energy(), 0.0);
        for _ in 0..250 {
            scene.step(0.002);
            gains += (scene.energy() - last).max(0.0);
            last = scene.energy();
        }
        assert_below(gains, 0.01 * (start - last));
    }
}

#[test]
fn a_superquadric_with_a_round_section_rolls_down_a_slope_by_its_moment_of_inertia() {
    // With exponents 4 and 2, the mean of r² over a body of radius R is R² B(1/4, 2) / (2 B(1/4, 3/2)) = 0.4577 R².
    let (mut scene, slope) = (TestScene::new(0.8), 0.2_f64);
    let normal = DVec3::new(slope.sin(), 0.0, slope.cos());
    scene.plane(normal, DVec3::ZERO);
    let roller = scene.body(Shape::superquadric([0.05, 0.05, 0.1], [4.0, 2.0]), normal * 0.05);
    let roller = scene.add(roller.rotation(X, FRAC_PI_2));
    scene.run(1.0, 0.005);
    assert_near(scene.velocity(roller).length(), G * slope.sin() / 1.4577, 2e-3);
}

#[test]
fn an_ellipsoid_rocks_with_the_period_of_its_curvature() {
    let ([a, b, c], mut scene) = ([0.1, 0.08, 0.05], TestScene::new(1.0));
    scene.add(scene.cuboid([4.0, 4.0, 1.0], DVec3::Z * -0.5).fixed());
    let body = scene.body(Shape::ellipsoid([a, b, c]), DVec3::Z * c).velocity([0.1 * c, 0.0, 0.0]);
    let body = scene.add(body.angular_velocity([0.0, 0.1, 0.0]));
    scene.step(0.0002);
    while scene.position(body).x > 0.0 {
        scene.step(0.0002);
    }
    let squared = G * (a * a / c - c) / ((a * a + c * c) / 5.0 + c * c);
    assert_near(scene.world.time(), std::f64::consts::PI / squared.sqrt(), 0.005);
}

#[test]
fn a_lopsided_compound_tumbles_about_its_centre_of_mass_and_keeps_its_momentum() {
    let parts = [
        Part::new(Shape::cuboid([1.0; 3])),
        Part::new(Shape::cuboid([1.0, 1.0, 3.0])).position([1.0, 1.0, 1.0]),
    ];
    let mut scene = TestScene::weightless(0.5);
    let body =
        scene.body(Shape::compound(&parts).unwrap(), DVec3::X).rotation([0.0, 0.0, 1.0], FRAC_PI_2);
    let body = scene.add(body.angular_velocity([0.0, 0.0, 2.0]));
    assert_below(scene.position(body).distance(DVec3::new(0.25, 0.75, 0.75)), 1e-12);
    // The angular momentum, by the parallel axis theorem: the two parts have a reduced mass of 750 kg, and their
    // centres are (−1, 1, 1) apart.
    let expected = DVec3::new(750.0, -750.0, 4000.0 / 6.0 + 1500.0) * 2.0;
    let energy = scene.energy();
    for _ in 0..2 {
        assert_below(scene.angular_momentum().distance(expected), 1e-6);
        scene.run(10.0, 0.01);
    }
    assert_near(scene.energy(), energy, 1e-9);
}

#[test]
fn every_pair_of_shapes_collides_and_shares_its_momentum() {
    for (first, second) in sample_shapes()
        .iter()
        .flat_map(|a| sample_shapes().into_iter().map(move |b| (a.clone(), b)))
    {
        let mut scene = TestScene::weightless(0.3);
        let a = scene.body(first.clone(), [-0.05, 0.002, 0.0]).rotation([1.0, 2.0, 3.0], 0.7);
        let a = scene.add(a.velocity([1.0, 0.0, 0.0]).mass(0.01));
        let b = scene.add(
            scene.body(second.clone(), DVec3::ZERO).rotation([3.0, -1.0, 1.0], 2.0).mass(0.01),
        );
        let (momentum, energy) = (scene.angular_momentum(), scene.energy());
        scene.run(0.06, 0.001);
        assert!(scene.velocity(b).x > 0.2 && scene.energy() < energy, "{first:?} {second:?}");
        assert_below((scene.velocity(a) + scene.velocity(b)).distance(DVec3::X), 1e-5);
        // The bound is a tenth of the angular momentum m v r of an impact at the rim, with m = 0.01 kg and r = 0.01 m.
        assert_below(scene.angular_momentum().distance(momentum), 0.1 * 0.01 * 0.01);
    }
}

#[test]
fn a_mixture_of_all_shapes_settles_the_same_on_any_number_of_threads() {
    let hashes = [1, 2].map(|threads| {
        let mut scene = TestScene::of(0.5, |material| {
            material.restitution(0.3).rolling_friction(0.05).spinning_friction(0.05)
        });
        scene.world.set_threads(threads).unwrap();
        let walls = scene.bin(DVec3::ZERO, 0.2);
        for (seed, shape) in (1..).zip(sample_shapes()) {
            let region = Region::cuboid([0.0; 3], [0.2, 0.2, 0.4]).unwrap();
            scene.world.add_fill(Fill::new(30, shape, scene.material, region).seed(seed)).unwrap();
        }
        assert_eq!(scene.world.overlap().unwrap().depth, 0.0);
        scene.run(1.2, 0.004);
        assert_near(walls.map(|wall| -scene.force(wall).z).iter().sum(), scene.weight(), 0.01);
        assert_below(scene.world.energy().kinetic, 1e-4 * scene.weight() * 0.01);
        scene.world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn in_two_dimensions_everything_stays_in_its_plane() {
    let mut scene = TestScene::of(0.5, |material| material.restitution(0.3).rolling_friction(0.05));
    scene.world.set_plane(Plane::Xz).unwrap();
    let walls = scene.bin(DVec3::Y * -0.1, 0.2);
    let mut grains = Vec::new();
    for (seed, shape) in (1..).zip(sample_shapes()) {
        let region = Region::cuboid([0.0, -0.001, 0.0], [0.2, 0.001, 0.5]).unwrap();
        let fill = Fill::new(5, shape, scene.material, region).rotation([1.0, 0.3, 0.0], 1.0);
        grains.extend(scene.world.add_fill(fill.seed(seed)).unwrap());
    }
    let tilts =
        |scene: &TestScene| grains.iter().map(|&id| scene.axis(id, DVec3::Z).y).collect::<Vec<_>>();
    let before = tilts(&scene);
    scene.run(1.5, 0.005);
    assert!(grains.iter().all(|&id| scene.position(id).y == 0.0 && scene.position(id).z < 0.3));
    before.iter().zip(tilts(&scene)).for_each(|(before, after)| assert_below(after - before, 1e-9));
    assert_near(walls.map(|wall| -scene.force(wall).z).iter().sum(), scene.weight(), 0.01);
    assert!(scene.world.add_body(scene.sphere(0.1, DVec3::Z).velocity([0.0, 1.0, 0.0])).is_err());
}

#[test]
fn a_disc_in_two_dimensions_rolls_at_two_thirds_of_its_speed() {
    let mut scene = TestScene::new(0.5);
    scene.world.set_plane(Plane::Xz).unwrap();
    scene.floor();
    let disc = scene
        .body(Shape::cylinder(0.05, 0.001), DVec3::Z * 0.05)
        .rotation([1.0, 0.0, 0.0], FRAC_PI_2);
    let disc = scene.add(disc.velocity([1.5, 0.0, 0.0]));
    scene.run(1.0, 0.001);
    assert_below(scene.velocity(disc).distance(DVec3::X), 1e-4);
}
