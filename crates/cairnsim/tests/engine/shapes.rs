//! Every shape weighs, rolls and rests as mechanics says.

use crate::stage::*;
use cairnsim::{Fill, Part, Plane, Region, Shape};
use std::f64::consts::FRAC_PI_2;

#[test]
fn a_sliding_cylinder_ends_up_rolling_at_two_thirds_of_its_speed_and_never_sinks() {
    for floor in 0..3 {
        let mut stage = Stage::new(0.5);
        match floor {
            0 => stage.floor(),
            1 => stage.add(stage.cuboid([4.0, 4.0, 1.0], DVec3::Z * -0.5).fixed()),
            _ => stage.wall(&paving(17)),
        };
        let roller = stage
            .body(Shape::cylinder(0.05, 0.2), [-0.8, 0.0, 0.05])
            .rotation([1.0, 0.0, 0.0], FRAC_PI_2);
        let roller = stage.add(roller.velocity([1.5, 0.0, 0.0]));
        for _ in 0..1000 {
            stage.step(0.001);
            assert_near(stage.position(roller).z, 0.05, 1e-4);
        }
        assert_below(stage.velocity(roller).distance(DVec3::X), 1e-3);
        assert_near(stage.spin(roller).y, 20.0, 1e-3);
    }
}

#[test]
fn prisms_and_cylinders_rest_level_on_their_ends_and_on_each_other() {
    for shape in [prism(12, 0.05, 0.2), Shape::cylinder(0.05, 0.2)] {
        for mesh in [false, true] {
            let mut stage = Stage::new(0.5);
            let floor = if mesh { stage.wall(&paving(41)) } else { stage.floor() };
            let stack = [0.0, 1.0, 2.0].map(|k| {
                stage.add(
                    stage
                        .body(shape.clone(), [0.0, 0.0, 0.101 + 0.201 * k])
                        .rotation([0.0, 0.0, 1.0], 0.2 * k),
                )
            });
            stage.run(3.0, 0.005);
            assert_below(stage.position(stack[2]).distance(DVec3::Z * 0.5), 1e-4);
            assert_below(stage.axis(stack[2], DVec3::Z).distance(DVec3::Z), 1e-4);
            assert_near(-stage.force(floor).z, stage.weight(), 1e-3);
        }
    }
}

#[test]
fn an_ellipsoid_rocks_with_the_period_of_its_curvature() {
    let ([a, b, c], mut stage) = ([0.1, 0.08, 0.05], Stage::new(1.0));
    stage.add(stage.cuboid([4.0, 4.0, 1.0], DVec3::Z * -0.5).fixed());
    let body = stage.body(Shape::ellipsoid([a, b, c]), DVec3::Z * c).velocity([0.1 * c, 0.0, 0.0]);
    let body = stage.add(body.angular_velocity([0.0, 0.1, 0.0]));
    stage.step(0.0002);
    while stage.position(body).x > 0.0 {
        stage.step(0.0002);
    }
    let squared = G * (a * a / c - c) / ((a * a + c * c) / 5.0 + c * c);
    assert_near(stage.world.time(), std::f64::consts::PI / squared.sqrt(), 0.005);
}

#[test]
fn a_lopsided_compound_tumbles_about_its_centre_of_mass_and_keeps_its_momentum() {
    let parts = [
        Part::new(Shape::cuboid([1.0; 3])),
        Part::new(Shape::cuboid([1.0, 1.0, 3.0])).position([1.0, 1.0, 1.0]),
    ];
    let mut stage = Stage::weightless(0.5);
    let body =
        stage.body(Shape::compound(&parts).unwrap(), DVec3::X).rotation([0.0, 0.0, 1.0], FRAC_PI_2);
    let body = stage.add(body.angular_velocity([0.0, 0.0, 2.0]));
    assert_below(stage.position(body).distance(DVec3::new(0.25, 0.75, 0.75)), 1e-12);
    // By the parallel axis theorem, with a reduced mass of 750 kg at an offset of (−1, 1, 1).
    let expected = DVec3::new(750.0, -750.0, 4000.0 / 6.0 + 1500.0) * 2.0;
    let energy = stage.energy();
    for _ in 0..2 {
        assert_below(stage.angular_momentum().distance(expected), 1e-6);
        stage.run(10.0, 0.01);
    }
    assert_near(stage.energy(), energy, 1e-9);
}

#[test]
fn every_pair_of_shapes_collides_and_shares_its_momentum() {
    for (first, second) in
        menagerie().iter().flat_map(|a| menagerie().into_iter().map(move |b| (a.clone(), b)))
    {
        let mut stage = Stage::weightless(0.3);
        let a = stage.body(first.clone(), [-0.05, 0.002, 0.0]).rotation([1.0, 2.0, 3.0], 0.7);
        let a = stage.add(a.velocity([1.0, 0.0, 0.0]).mass(0.01));
        let b = stage.add(
            stage.body(second.clone(), DVec3::ZERO).rotation([3.0, -1.0, 1.0], 2.0).mass(0.01),
        );
        let (momentum, energy) = (stage.angular_momentum(), stage.energy());
        stage.run(0.06, 0.001);
        assert!(stage.velocity(b).x > 0.2 && stage.energy() < energy, "{first:?} {second:?}");
        assert_below((stage.velocity(a) + stage.velocity(b)).distance(DVec3::X), 1e-5);
        // Against the momentum of a blow at the rim.
        assert_below(stage.angular_momentum().distance(momentum), 0.1 * 0.01 * 0.01);
    }
}

#[test]
fn a_mixture_of_all_shapes_settles_the_same_on_any_number_of_threads() {
    let hashes = [1, 2].map(|threads| {
        let mut stage = Stage::of(0.5, |material| {
            material.restitution(0.3).rolling_friction(0.05).spinning_friction(0.05)
        });
        stage.world.set_threads(threads).unwrap();
        let walls = stage.bin(DVec3::ZERO, 0.2);
        for (seed, shape) in (1..).zip(menagerie()) {
            let region = Region::cuboid([0.0; 3], [0.2, 0.2, 0.4]).unwrap();
            stage.world.add_fill(Fill::new(30, shape, stage.material, region).seed(seed)).unwrap();
        }
        assert_eq!(stage.world.overlap().unwrap().depth, 0.0);
        stage.run(1.2, 0.004);
        assert_near(walls.map(|wall| -stage.force(wall).z).iter().sum(), stage.weight(), 0.01);
        assert_below(stage.world.energy().kinetic, 1e-4 * stage.weight() * 0.01);
        stage.world.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn in_two_dimensions_everything_stays_in_its_plane() {
    let mut stage = Stage::of(0.5, |material| material.restitution(0.3).rolling_friction(0.05));
    stage.world.set_plane(Plane::Xz).unwrap();
    let walls = stage.bin(DVec3::Y * -0.1, 0.2);
    let mut grains = Vec::new();
    for (seed, shape) in (1..).zip(menagerie()) {
        let region = Region::cuboid([0.0, -0.001, 0.0], [0.2, 0.001, 0.5]).unwrap();
        let fill = Fill::new(5, shape, stage.material, region).rotation([1.0, 0.3, 0.0], 1.0);
        grains.extend(stage.world.add_fill(fill.seed(seed)).unwrap());
    }
    let tilts =
        |stage: &Stage| grains.iter().map(|&id| stage.axis(id, DVec3::Z).y).collect::<Vec<_>>();
    let before = tilts(&stage);
    stage.run(1.5, 0.004);
    assert!(grains.iter().all(|&id| stage.position(id).y == 0.0 && stage.position(id).z < 0.3));
    before.iter().zip(tilts(&stage)).for_each(|(before, after)| assert_below(after - before, 1e-9));
    assert_near(walls.map(|wall| -stage.force(wall).z).iter().sum(), stage.weight(), 0.01);
    assert!(stage.world.add_body(stage.sphere(0.1, DVec3::Z).velocity([0.0, 1.0, 0.0])).is_err());
}

#[test]
fn a_disc_in_two_dimensions_rolls_at_two_thirds_of_its_speed() {
    let mut stage = Stage::new(0.5);
    stage.world.set_plane(Plane::Xz).unwrap();
    stage.floor();
    let disc = stage
        .body(Shape::cylinder(0.05, 0.001), DVec3::Z * 0.05)
        .rotation([1.0, 0.0, 0.0], FRAC_PI_2);
    let disc = stage.add(disc.velocity([1.5, 0.0, 0.0]));
    stage.run(1.0, 0.001);
    assert_below(stage.velocity(disc).distance(DVec3::X), 1e-4);
}
