//! Walls made of many pieces act as the one surface that they describe.

use crate::test_scene::*;
use cairnsim::{Fill, Motion, Region, Shape};
use glam::DQuat;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

#[test]
fn a_sphere_rolls_down_a_triangulated_ramp_as_down_a_plane() {
    let (sin, cos) = 20.0_f64.to_radians().sin_cos();
    let (down, normal) = (DVec3::new(cos, 0.0, -sin), DVec3::new(sin, 0.0, cos));
    // The vertices are rounded to `f32`, as those of an STL file are.
    let at = |u: f64, v: f64| (down * (2.0 * u - 0.1) + DVec3::Y * (v - 0.5)).as_vec3().as_dvec3();
    for (cells, step) in [([7, 3], 0.001), ([200, 100], 0.005)] {
        let mut scene = TestScene::new(0.5);
        scene.wall(&sheet(cells, at));
        let ball = scene.add(scene.sphere(0.01, normal * 0.01));
        for _ in 0..(1.0 / step) as usize {
            let before = scene.velocity(ball);
            scene.step(step);
            assert_below(((scene.velocity(ball) - before) / step).distance(down * 2.397), 0.024);
        }
        assert_below(scene.position(ball).y, 1e-6);
        assert_near(scene.position(ball).dot(normal), 0.01, 1e-3);
    }
}

#[test]
fn nothing_trips_on_seams() {
    let slab = Shape::cuboid([0.2, 2.0, 0.1]);
    let tile = Shape::hull(&slab.triangles().concat()).unwrap();
    let cube = Shape::cuboid([0.1; 3]);
    let sliders = [
        (cube.clone(), 0.0),
        (Shape::hull(&cube.triangles().concat()).unwrap(), 0.0),
        (prism(5, 0.06, 0.1), 0.0),
        (Shape::mesh(&cube.triangles()).unwrap(), 0.0),
        (Shape::sphere(0.05), 0.0),
        (Shape::cylinder(0.05, 0.2), FRAC_PI_2),
    ];
    for (floor, which) in
        (0..5).flat_map(|floor| (0..sliders.len()).map(move |which| (floor, which)))
    {
        let (slider, tilt) = sliders[which].clone();
        for (speed, step) in [(1.0, 0.001), (1.3, 0.01), (0.04, 0.01)] {
            let mut scene = TestScene::new(0.0);
            let places = (-4..=4).map(|k| [0.2 * f64::from(k), 0.0, -0.05]);
            match floor {
                0 => drop(scene.wall(&floor_mesh(14))),
                1 => places.for_each(|at| _ = scene.add(scene.body(slab.clone(), at).fixed())),
                2 => places.for_each(|at| _ = scene.add(scene.body(tile.clone(), at).fixed())),
                3 => places.for_each(|at| {
                    _ = scene.add(scene.body(Shape::mesh(&slab.triangles()).unwrap(), at).fixed())
                }),
                _ => {
                    scene.plane(DVec3::Z, DVec3::Z * -0.1);
                    places.for_each(|at| _ = scene.add(scene.body(slab.clone(), at)));
                }
            }
            let (start, velocity) =
                (if speed < 0.1 { -0.16 } else { -0.6 }, DVec3::new(speed, 0.3 * speed, 0.0));
            let body =
                scene.body(slider.clone(), [start, 0.0, 0.05]).rotation([1.0, 0.0, 0.0], tilt);
            let body = scene.add(body.velocity(velocity.into()));
            for _ in 0..((if speed < 0.1 { 4.0 } else { 0.7 }) / step) as usize {
                scene.step(step);
                let error = scene.velocity(body).distance(velocity) / speed;
                assert!(
                    error < 0.01,
                    "{error}: {slider:?} on floor {floor} at {}, {speed} m/s",
                    scene.position(body)
                );
            }
        }
    }
}

#[test]
fn nothing_fast_crosses_a_single_triangle_from_either_side() {
    for shape in sample_shapes() {
        for (side, step) in [(1.0, 0.001), (-1.0, 0.001), (1.0, 0.01), (-1.0, 0.0037)] {
            let mut scene = TestScene::weightless(0.5);
            scene.wall(&[[[-9.0, -9.0, 0.0], [9.0, -9.0, 0.0], [0.0, 9.0, 0.0]]]);
            let body = scene.body(shape.as_particle(Some(0.005)).unwrap(), DVec3::Z * 0.31 * side);
            let body = scene.add(body.velocity([1.0, 0.0, -50.0 * side]));
            for _ in 0..20 {
                scene.world.step(step).unwrap();
                assert!(scene.position(body).z * side > 0.004, "{shape:?}");
            }
        }
    }
}

#[test]
fn a_sphere_rebounds_from_a_face_an_inner_edge_and_a_vertex_as_from_a_plane() {
    let velocity = DVec3::new(0.7, 0.4, -2.0);
    let rebound = |mesh: bool, target: DVec3| {
        let mut scene = TestScene::of(0.1, |material| material.restitution(0.8));
        scene.world.set_gravity([0.0; 3]).unwrap();
        _ = if mesh { scene.wall(&floor_mesh(4)) } else { scene.floor() };
        let start = target + DVec3::Z * 0.01 - velocity * 0.0137;
        let ball = scene.add(scene.sphere(0.01, start).velocity(velocity.into()));
        scene.run(0.04, 0.002);
        [scene.velocity(ball), scene.spin(ball) * 0.01]
    };
    let expected = rebound(false, DVec3::ZERO);
    assert_near(expected[0].z, 1.6, 1e-4);
    for target in [[0.3, 0.1, 0.0], [0.2, 0.2, 0.0], [0.5, 0.1, 0.0], [0.0; 3], [2e-5, -1e-4, 0.0]]
    {
        let found = rebound(true, target.into());
        assert_below(found[0].distance(expected[0]) + found[1].distance(expected[1]), 2e-3);
    }
}

#[test]
fn a_sphere_rolls_off_an_edge_at_the_textbook_angle() {
    let mut scene = TestScene::new(1e3);
    scene.wall(&floor_mesh(3));
    let ball = scene.sphere(0.1, [0.999, 0.0, 0.1]).velocity([0.01, 0.0, 0.0]);
    let ball = scene.add(ball.angular_velocity([0.0, 0.1, 0.0]));
    while scene.position(ball).z > 0.0 {
        scene.step(0.0002);
    }
    // The ball leaves the edge at an angle θ from the vertical with cos θ = 10/17, at a speed of √(g r cos θ).
    assert_near(scene.velocity(ball).x, (G * 0.1).sqrt() * (10.0_f64 / 17.0).powf(1.5), 0.01);
}

#[test]
fn a_block_tips_off_a_table_once_its_centre_is_past_the_edge() {
    for (x, stays) in [(0.99, true), (1.01, false)] {
        let mut scene = TestScene::new(0.8);
        scene.wall(&floor_mesh(30));
        let block = scene.add(scene.cuboid([0.3, 0.2, 0.05], [x, 0.01, 0.025]));
        scene.run(0.5, 0.002);
        assert_eq!(scene.axis(block, DVec3::Z).z > 0.9999, stays);
    }
}

#[test]
fn a_closed_shaken_vessel_keeps_all_its_spheres() {
    let on_globe = |u: f64, v: f64| {
        DQuat::from_rotation_z(TAU * u) * DQuat::from_rotation_y(PI * v) * DVec3::Z * 0.1
    };
    let mut scene = TestScene::of(0.4, |material| material.restitution(0.5));
    let shaken =
        Motion::new().translate(|t| [0.01 * (40.0 * t).sin(), 0.0, 0.02 * (50.0 * t).sin()]);
    let vessel = scene.body(Shape::mesh(&sheet([24, 12], on_globe)).unwrap(), DVec3::ZERO);
    let vessel = scene.add(vessel.motion(shaken.rotate([1.0, 0.0, 0.0], |t| 3.0 * t)));
    let region = Region::sphere([0.0; 3], 0.1).unwrap();
    let grains =
        scene.world.add_fill(Fill::spheres(1000, [0.004, 0.006], scene.material, region)).unwrap();
    scene.run(0.6, 0.001);
    assert!(
        grains.iter().all(|&grain| scene.position(grain).distance(scene.position(vessel)) < 0.0961)
    );
}

#[test]
fn a_beam_goes_into_a_notch_a_tenth_of_a_millimetre_wider() {
    let jaw = Shape::cuboid([0.1, 0.3, 0.1]);
    let jaws = [
        jaw.clone(),
        Shape::hull(&jaw.triangles().concat()).unwrap(),
        Shape::mesh(&jaw.triangles()).unwrap(),
    ];
    for (jaw, (gap, ends_at)) in
        jaws.iter().flat_map(|jaw| [(0.0401, 0.02), (0.0398, 0.12)].map(|case| (jaw, case)))
    {
        let mut scene = TestScene::new(0.5);
        scene.floor();
        for side in [-1.0, 1.0] {
            scene.add(scene.body(jaw.clone(), [side * (0.05 + gap / 2.0), 0.0, 0.05]).fixed());
        }
        let beam = scene.add(scene.cuboid([0.04, 0.2, 0.04], [0.0, 0.0, 0.15]));
        scene.run(0.5, 0.002);
        assert!(
            (scene.position(beam).z - ends_at).abs() < 4e-5,
            "{jaw:?} {gap}: {}",
            scene.position(beam)
        );
    }
}

#[test]
fn a_free_cup_carries_a_ball_on_a_mesh_floor() {
    let mut open_box = Shape::cuboid([0.2; 3]).triangles();
    open_box.retain(|corners| corners.iter().any(|corner| corner[2] < 0.0));
    let mut scene = TestScene::new(0.5);
    let floor = scene.wall(&floor_mesh(9));
    let cup = scene.body(Shape::mesh(&open_box).unwrap(), [0.0, 0.0, 0.11]);
    assert!(scene.world.add_body(cup.clone()).unwrap_err().to_string().contains("open"));
    let cup = scene.add(cup.mass(0.3));
    let ball = scene.add(scene.sphere(0.03, [0.02, 0.0, 0.2]));
    scene.run(1.0, 0.002);
    // The cup's centre of mass is at the mean height of its five faces: four sides at 0.1 m, and the bottom at 0.
    assert_near(scene.position(cup).z, 0.08, 0.005);
    assert_near(scene.position(ball).z, 0.03, 0.01);
    assert_near(-scene.force(floor).z, scene.weight(), 0.001);
}
