//! Belts, rolls, nested motions, inlets with a face, walls that only some materials meet, and sensors.

use crate::test_scene::*;
use cairnsim::{Body, Face, Fill, Grains, Inlet, Interaction, Material, Measure, Motion, Shape};
use std::f64::consts::{FRAC_PI_2, PI};

#[test]
fn a_belt_keeps_its_speed_round_its_pulley() {
    let mut scene = TestScene::of(5.0, |material| material.rolling_friction(5.0));
    let pulley = scene.body(Shape::cylinder(0.5, 1.0), ORIGIN).rotation(X, FRAC_PI_2).fixed();
    scene.add(pulley.surface_velocity([1.5, 0.0, 0.0]));
    let grain = scene
        .cuboid([0.004, 0.004, 0.001], [0.0, 0.0, 0.5005])
        .velocity([1.5, 0.0, 0.0])
        .angular_velocity([0.0, 3.0, 0.0]);
    let grain = scene.add(grain);
    // It slips once tan θ exceeds μ (1 − v² / (g R cos θ)), which is at 52 degrees.
    scene.run(0.25, 0.0005);
    assert_near(scene.velocity(grain).length(), 1.5, 0.005);
    assert_near(scene.position(grain).x.atan2(scene.position(grain).z), 0.75, 0.005);
}

#[test]
fn a_ball_with_spinning_friction_takes_the_spin_of_a_table_that_spins_in_place() {
    let mut scene = TestScene::of(0.5, |material| material.spinning_friction(0.1));
    scene.add(
        scene.cuboid([1.0, 1.0, 0.1], [0.0, 0.0, -0.05]).fixed().surface_spin([0.0, 0.0, 3.0]),
    );
    let ball = scene.add(scene.sphere(0.05, [0.0, 0.0, 0.05]));
    // The torque `μ m g R` takes `0.4 R ω / (μ g)`, which is 0.06 s.
    scene.run(0.2, 0.001);
    assert_near(scene.spin(ball).z, 3.0, 0.001);
}

#[test]
fn a_ball_does_not_turn_on_a_flat_surface_that_a_spin_moves_uniformly() {
    let mut scene = TestScene::of(0.8, |material| material.rolling_friction(0.5));
    // The axis is 0.05 m below the top, which so moves at 0.5 m/s.
    scene.add(
        scene.cuboid([2.0, 1.0, 0.1], [0.0, 0.0, -0.05]).fixed().surface_spin([0.0, 10.0, 0.0]),
    );
    let ball = scene.add(scene.sphere(0.02, [0.0, 0.0, 0.02]));
    scene.run(0.5, 0.001);
    assert_near(scene.velocity(ball).x, 0.5, 0.001);
    assert_below(scene.spin(ball).length(), 0.01);
}

#[test]
fn a_belt_follows_its_speed_in_time_and_a_table_spins_in_place() {
    let mut scene = TestScene::new(0.8);
    scene.add(
        scene
            .cuboid([4.0, 1.0, 0.1], [0.0, 3.0, -0.05])
            .fixed()
            .varying_surface_velocity(|time| [time * time, 0.0, 0.0]),
    );
    scene.add(
        scene
            .cuboid([2.0, 2.0, 0.1], [0.3, 0.0, -0.05])
            .fixed()
            .surface_spin([0.0, 0.0, PI / 2.0])
            .surface_pivot(ORIGIN),
    );
    let boxed = scene.add(scene.cuboid([0.1; 3], [0.0, 3.0, 0.05]));
    let turned = scene.add(
        scene.cuboid([0.1; 3], [0.5, 0.0, 0.05]).velocity([0.0, PI / 4.0, 0.0]).angular_velocity([
            0.0,
            0.0,
            PI / 2.0,
        ]),
    );
    scene.run(1.0, 0.002);
    assert_near(scene.position(boxed).x, 1.0 / 3.0, 0.004);
    assert_below(scene.position(turned).distance(DVec3::new(0.0, 0.5, 0.05)), 0.003);
}

#[test]
fn a_blade_within_an_arm_moves_as_a_planet() {
    let mut scene = TestScene::weightless(0.5);
    let arm = Motion::new()
        .rotate(Z, |time| time)
        .pivot(ORIGIN)
        .within(Motion::new().translate(|time| [0.0, 0.0, time]));
    let blade = scene.add(
        scene.cuboid([0.1; 3], X).motion(Motion::new().rotate(Z, |time| -3.0 * time).within(arm)),
    );
    scene.run(0.7, 0.01);
    assert_below(
        scene.position(blade).distance(DVec3::new(0.7_f64.cos(), 0.7_f64.sin(), 0.7)),
        1e-9,
    );
    assert_below(
        scene.axis(blade, DVec3::X).distance(DVec3::new(1.4_f64.cos(), -1.4_f64.sin(), 0.0)),
        1e-9,
    );
    assert_near(scene.spin(blade).z, -2.0, 1e-3);
}

#[test]
fn a_stream_comes_through_a_face_at_its_rate_with_no_layers() {
    let mut scene = TestScene::weightless(0.5);
    let inlet = Inlet::through(scene.grains(0.004), Face::disc(ORIGIN, X, 0.1).unwrap());
    scene.world.add_inlet(inlet.velocity([2.0, 0.0, 0.0]).rate(|_| 2e4)).unwrap();
    scene.run(0.1, 0.02);
    assert_below(scene.free().count() as f64 - 2000.0, 1.0);
    assert!(
        scene.least_gap() >= 0.0
            && scene.free().all(|body| body.position()[1].hypot(body.position()[2]) <= 0.096)
    );
    for slab in 0..10 {
        let count = scene
            .free()
            .filter(|body| (body.position()[0] / 0.02).floor() == f64::from(slab))
            .count();
        assert_below(count as f64 - 200.0, 50.0);
    }
}

#[test]
fn a_grate_keeps_one_material_and_sensors_split_the_rest_by_material_and_size() {
    let mut scene = TestScene::new(0.5);
    let [balls, grate] = [7800.0, 1.0]
        .map(|density| scene.world.add_material(Material::new(density).friction(0.5)).unwrap());
    scene.world.set_interaction(scene.material, grate, Interaction::new().collide(false)).unwrap();
    scene.world.set_size_classes(&[0.015, 0.03]).unwrap();
    scene.add(Body::new(Shape::cuboid([3.0, 3.0, 0.01]), grate).fixed());
    let kinds = [
        (scene.grains(0.005), 30),
        (scene.grains(0.01), 20),
        (Grains::new(Shape::sphere(0.02), balls), 10),
    ];
    for (x, (grains, count)) in [-1.0, -0.3, 0.4].into_iter().zip(kinds) {
        scene
            .world
            .add_fill(Fill::of(grains, cuboid([x, 0.0, 0.01], [x + 0.6, 0.6, 0.06])).count(count))
            .unwrap();
    }
    let flow =
        scene.world.add_measure(Measure::flow([0.0, 0.0, -0.1], [0.0, 0.0, -1.0], None)).unwrap();
    let outlet = scene.world.add_outlet(cuboid([-2.0; 3], [2.0, 2.0, -0.2]));
    scene.run(0.4, 0.002);
    assert_eq!(scene.free().count(), 10);
    for split in [scene.world.field(flow).unwrap(), scene.world.outlet_split(outlet).unwrap()] {
        assert_eq!(
            ["material", "size_max", "count"].map(|name| array(&split, name)),
            [[0.0, 0.0], [0.015, 0.03], [30.0, 20.0]]
        );
        assert_near(array(&split, "mass")[1], 20e3 * ball_volume(0.01), 1e-6);
    }
}

#[test]
fn particles_of_one_group_pass_through_each_other_and_a_wall_of_that_group() {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    scene.add(scene.cuboid([1.0, 1.0, 0.01], [0.0, 0.0, 0.05]).fixed().group(3));
    scene
        .world
        .add_fill(
            Fill::of(scene.grains(0.01).group(3), cuboid([0.0, 0.0, 0.1], [0.05, 0.05, 0.4]))
                .count(30),
        )
        .unwrap();
    scene.run(0.4, 0.002);
    scene.free().for_each(|body| assert_near(body.position()[2], 0.01, 0.003));
}

#[test]
fn a_ball_turns_with_a_belt_round_a_pulley_of_facets() {
    let hull = prism(64, 0.2, 0.5);
    for shape in [Shape::mesh(&hull.triangles()).unwrap(), hull] {
        let mut scene = TestScene::of(0.8, |material| material.rolling_friction(0.5));
        let pulley = scene.body(shape, ORIGIN).rotation(X, FRAC_PI_2).fixed();
        scene.add(pulley.surface_velocity([0.1, 0.0, 0.0]));
        let ball = scene.add(scene.sphere(0.02, DVec3::Z * 0.22).velocity([0.11, 0.0, 0.0]));
        scene.run(0.6, 0.002);
        assert_near(scene.spin(ball).y, 0.1 / 0.2, 0.02);
    }
}
