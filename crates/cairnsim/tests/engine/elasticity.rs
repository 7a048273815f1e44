//! Elastic contacts and elastic mortar, against the closed forms of Hertz, Mindlin and Boussinesq.

use crate::test_scene::*;
use cairnsim::{Body, BodyId, Material, Mortar, Motion, Part, Shape};
use std::f64::consts::PI;

const MODULUS: f64 = 1e8;
const RATIO: f64 = 0.25;
/// `E*` and `G*` of two bodies of that material.
pub const NORMAL: f64 = MODULUS / (2.0 * (1.0 - RATIO * RATIO));
pub const SHEAR: f64 = MODULUS / (4.0 * (2.0 - RATIO) * (1.0 + RATIO));

pub fn elastic(friction: f64, restitution: f64) -> TestScene {
    TestScene::of(friction, |it| {
        it.youngs_modulus(MODULUS).poissons_ratio(RATIO).restitution(restitution)
    })
}

fn weightless(mut scene: TestScene) -> TestScene {
    scene.world.set_gravity([0.0; 3]).unwrap();
    scene
}

/// Hertz's depth under a `force`, for an effective `radius`.
pub fn depth(force: f64, radius: f64) -> f64 {
    (0.75 * force / (NORMAL * radius.sqrt())).powf(2.0 / 3.0)
}

#[test]
fn a_column_sinks_by_the_sum_of_its_hertzian_depths_by_every_scheme() {
    for integrator in INTEGRATORS {
        let mut scene = elastic(0.5, 0.0).by(integrator);
        let floor = scene.floor();
        let balls: Vec<_> = (0..10)
            .map(|k| scene.add(scene.sphere(0.05, DVec3::Z * (0.05 + 0.1 * f64::from(k)))))
            .collect();
        scene.run(0.5, 0.005);
        let weight = scene.weight() / 10.0;
        let between: f64 = (1..10).map(|above| depth(weight * f64::from(above), 0.025)).sum();
        assert_near(0.95 - scene.position(balls[9]).z, depth(10.0 * weight, 0.05) + between, 0.005);
        assert_near(-scene.force(floor).z, scene.weight(), 1e-3);
    }
}

#[test]
fn a_round_shape_has_the_radii_of_its_point_and_a_face_is_a_punch() {
    // An ellipsoid has the radius `a² / c` at the end of its axis `c`.
    let shapes = [
        (Shape::ellipsoid([0.06, 0.06, 0.05]), Some(0.072)),
        (Shape::cuboid([0.2, 0.2, 0.1]), None),
    ];
    for (shape, radius) in shapes {
        let mut scene = elastic(0.5, 0.0);
        scene.floor();
        let body = scene.add(scene.body(shape, DVec3::Z * 0.05));
        scene.run(0.3, 0.005);
        let of_punch = scene.weight() / (2.0 * NORMAL * (0.04 / PI).sqrt());
        assert_near(
            0.05 - scene.position(body).z,
            radius.map_or(of_punch, |radius| depth(scene.weight(), radius)),
            0.005,
        );
    }
}

#[test]
fn restitution_holds_at_any_step() {
    // The impact lasts 0.5 ms.
    for restitution in [0.3, 0.7, 1.0] {
        for (step, max_subdivisions) in [1e-5, 3e-5, 1e-4, 3e-4, 1e-3, 1e-2]
            .into_iter()
            .flat_map(|step| [(step, None), (step, Some(0))])
        {
            let mut scene = weightless(elastic(0.0, restitution));
            scene.configure(|solver| solver.max_subdivisions = max_subdivisions);
            let ball = scene.add(scene.sphere(0.01, [-0.0213, 0.0, 0.0]).velocity(X));
            let other = scene.add(scene.sphere(0.01, ORIGIN));
            scene.run(0.005_f64.max(3.0 * step), step);
            let found = scene.velocity(other).x - scene.velocity(ball).x;
            assert!(
                (found - restitution).abs() < 0.02,
                "{found} for {restitution} at {step}, {max_subdivisions:?}"
            );
        }
    }
}

/// A ball of 1 cm that plates squeeze by 0.1 mm each, and then shear by `shift` metres at a time.
fn sheared(shift: fn(f64) -> f64) -> (TestScene, BodyId) {
    let mut scene = weightless(elastic(0.3, 1.0));
    let plate = |sign: f64| {
        let motion = Motion::new()
            .translate(move |t| [0.0, sign * shift((t - 0.1).max(0.0)), sign * 1e-3 * t.min(0.1)]);
        (Body::new(Shape::plane([0.0, 0.0, sign]), scene.material).position([
            0.0,
            0.0,
            -sign * 0.01,
        ]))
        .motion(motion)
    };
    let [floor, lid] = [1.0, -1.0].map(plate);
    let floor = scene.add(floor);
    scene.add(lid);
    scene.add(scene.sphere(0.01, ORIGIN).inertia([1e6; 3]));
    (scene, floor)
}

#[test]
fn a_stuck_contact_has_mindlins_stiffness_and_remembers_its_slip() {
    let (stiffness, pressure) = (8.0 * SHEAR * 1e-3, 4.0 / 3.0 * NORMAL * 0.1 * 1e-6);
    // Out by 0.1 mm, which is far beyond the limit of friction, and back by 5 µm.
    let (mut scene, floor) = sheared(|t| 1e-3 * t.min(0.1) - 1e-4 * (t - 0.1).clamp(0.0, 0.05));
    scene.run(0.11, 0.001);
    assert_near(-scene.force(floor).y, stiffness * 1e-5, 0.06);
    scene.run(0.09, 0.001);
    assert_near(-scene.force(floor).y, 0.3 * pressure, 0.01);
    scene.run(0.06, 0.001);
    assert_near(-scene.force(floor).z, pressure, 0.005);
    assert_near(-scene.force(floor).y, 0.3 * pressure - stiffness * 5e-6, 0.01);

    let (mut saved, (mut restored, _)) =
        (Vec::new(), sheared(|t| 1e-3 * t.min(0.1) - 1e-4 * (t - 0.1).clamp(0.0, 0.05)));
    scene.world.save(&mut saved).unwrap();
    restored.world.restore(&saved[..]).unwrap();
    scene.run(0.01, 0.001);
    restored.run(0.01, 0.001);
    assert_eq!(scene.force(floor), restored.force(floor));
}

#[test]
fn a_rigid_material_adds_no_compliance_and_walls_store_their_work() {
    let mut scene = weightless(elastic(0.3, 1.0));
    let rigid = scene.world.add_material(Material::new(1000.0).restitution(1.0)).unwrap();
    let floor = scene.add(Body::new(Shape::plane(Z), rigid));
    let motion = Motion::new().translate(|t| [0.0, 0.0, -2e-3 * t.min(0.1)]);
    scene.add(
        Body::new(Shape::plane([0.0, 0.0, -1.0]), rigid).position([0.0, 0.0, 0.02]).motion(motion),
    );
    scene.add(scene.sphere(0.01, DVec3::Z * 0.01));
    let work: f64 = (0..150).map(|_| scene.step(0.001).work.net()).sum();
    let force = 4.0 / 3.0 * 2.0 * NORMAL * 0.1 * 1e-6;
    assert_near(-scene.force(floor).z, force, 0.005);
    assert_near(scene.energy(), 2.0 * 0.4 * force * 1e-4, 0.005);
    assert_near(work, scene.energy(), 0.01);
}

#[test]
fn faces_and_mortar_have_their_stiffness_for_each_area() {
    let mortar = Mortar::new(1e6, 1e6).normal_stiffness(1e9).shear_stiffness(2e8);
    let faces = TestScene::of(0.8, |it| it.normal_stiffness(1e9).shear_stiffness(2e8));
    for (mut scene, load) in [(faces, -2000.0), (TestScene::of(0.8, |it| it.bond(mortar)), 2000.0)]
    {
        scene.world.set_gravity([0.0; 3]).unwrap();
        scene.floor();
        // The torque moves the line of the shear down into the joint.
        let brick = scene
            .cuboid([0.2, 0.1, 0.05], DVec3::Z * 0.025)
            .force([400.0, 0.0, load])
            .torque([0.0, -10.0, 0.0]);
        let brick = scene.add(brick);
        scene.world.bond().unwrap();
        scene.run(0.2, 0.002);
        assert_near(scene.position(brick).z - 0.025, load / (1e9 * 0.02), 0.005);
        assert_near(scene.position(brick).x, 400.0 / (2e8 * 0.02), 0.05);
    }
}

/// The tilt in rad of a block 50 mm high on a floor, under a `load` in N that presses it down and a `torque` about y.
fn tilt(mut scene: TestScene, shape: Shape, load: f64, torque: f64) -> f64 {
    scene.world.set_gravity([0.0; 3]).unwrap();
    scene.floor();
    let block = scene.body(shape, DVec3::Z * 0.025).force([0.0, 0.0, -load]);
    let block = scene.add(block.torque([0.0, torque, 0.0]));
    scene.world.bond().unwrap();
    scene.world.run(0.2, 0.002, |_| Ok(())).unwrap();
    scene.axis(block, DVec3::Z).x
}

#[test]
fn faces_and_mortar_bend_as_a_uniform_layer() {
    let faces = || TestScene::of(0.8, |it| it.normal_stiffness(1e9));
    let mortar = || TestScene::of(0.8, |it| it.bond(Mortar::new(1e6, 1e6).normal_stiffness(1e9)));
    let brick = || Shape::cuboid([0.2, 0.1, 0.05]);
    let corners = [[0.0, 0.1], [-0.1, -0.05], [0.1, -0.05]];
    let wedge = [-0.025, 0.025].map(|z| corners.map(|[x, y]| [x, y, z])).concat();
    // The last number is the second moment of the area about y.
    for (scene, shape, moment) in [
        (faces(), brick(), 0.1 * 0.008 / 12.0),
        (mortar(), brick(), 0.1 * 0.008 / 12.0),
        (faces(), Shape::hull(&wedge).unwrap(), 0.15 * 0.008 / 48.0),
        (mortar(), Shape::cylinder(0.1, 0.05), PI * 1e-4 / 4.0),
        (mortar(), Shape::sphere(0.025), PI * 0.025_f64.powi(4) / 4.0),
    ] {
        assert_near(tilt(scene, shape, 100.0, 1.0), 1.0 / (1e9 * moment), 0.01);
    }
    let blocks = |spans: &[[f64; 2]]| {
        let block = |&[from, to]: &[f64; 2]| {
            Part::new(Shape::cuboid([to - from, 0.1, 0.05])).position([from.midpoint(to), 0.0, 0.0])
        };
        Shape::compound(&Vec::from_iter(spans.iter().map(block))).unwrap()
    };
    let strip = |half: f64| 0.1 * (2.0 * half).powi(3) / 12.0;
    let trapezium = [[0.1, -0.05], [0.04, 0.05], [-0.04, 0.05], [-0.1, -0.05]];
    let trapezium = [-0.025, 0.025].map(|z| trapezium.map(|[x, y]| [x, y, z])).concat();
    for (shape, moment) in [
        (blocks(&[[-0.1, 0.0], [0.0, 0.1]]), strip(0.1)),
        (blocks(&[[-0.1, 0.04], [-0.04, 0.1]]), strip(0.1)),
        (blocks(&[[-0.1, -0.08], [0.08, 0.1]]), strip(0.1) - strip(0.08)),
        (Shape::hull(&trapezium).unwrap(), 0.1 * 0.28 * (0.2 * 0.2 + 0.08 * 0.08) / 48.0),
        (Shape::cylinder(0.1, 0.05), PI * 1e-4 / 4.0),
        (prism(48, 0.1, 0.05), 2e-4 * (PI / 24.0).sin() * (2.0 + (PI / 24.0).cos())),
    ] {
        for scene in [faces(), mortar()] {
            assert_near(tilt(scene, shape.clone(), 100.0, 1.0), 1.0 / (1e9 * moment), 0.01);
        }
    }
    // A block still tips only once the line of its load passes its edge.
    assert_below(tilt(faces(), brick(), 100.0, 9.5), 1e-3);
    assert!(tilt(faces(), brick(), 100.0, 10.5).abs() > 0.01);
}

#[test]
fn a_face_tilts_on_a_mesh_or_a_box_as_on_a_plane() {
    let (brick, disc) = (Shape::cuboid([0.2, 0.1, 0.05]), Shape::cylinder(0.1, 0.05));
    for (shape, moment) in [(brick, 0.1 * 0.008 / 12.0), (disc, PI * 1e-4 / 4.0)] {
        for is_on_mesh in [true, false] {
            let mut scene = weightless(TestScene::of(0.8, |it| it.normal_stiffness(1e8)));
            _ = match is_on_mesh {
                true => scene.wall(&floor_mesh(2)),
                false => scene.add(scene.cuboid([2.0, 2.0, 0.1], DVec3::Z * -0.05).fixed()),
            };
            let block = scene.body(shape.clone(), [0.03, 0.01, 0.025]).force([0.0, 0.0, -100.0]);
            let block = scene.add(block.torque(Y));
            scene.run(0.6, 0.005);
            assert_near(scene.axis(block, DVec3::Z).x, 1.0 / (1e8 * moment), 0.01);
        }
    }
}

#[test]
fn a_roller_or_a_punch_sinks_into_flush_boxes_as_into_one() {
    for is_roller in [true, false] {
        let mut scene = elastic(0.5, 0.0);
        for x in [-0.3, 0.0, 0.3] {
            let tile = scene.cuboid([if x == 0.0 { 0.1 } else { 0.5 }, 1.0, 0.1], [x, 0.0, -0.05]);
            scene.add(tile.fixed());
        }
        let body = scene.add(match is_roller {
            true => scene.body(Shape::capsule(0.02, 0.2), DVec3::Z * 0.02).rotation(Y, PI / 2.0),
            false => scene.cuboid([0.2, 0.2, 0.04], DVec3::Z * 0.02),
        });
        scene.run(0.5, 0.005);
        let of_punch = scene.weight() / (2.0 * NORMAL * (0.04 / PI).sqrt());
        let of_roller = (scene.weight() / (0.71 * NORMAL * 0.2_f64.powf(8.0 / 9.0))).powf(0.9);
        assert_near(
            0.02 - scene.position(body).z,
            if is_roller { of_roller } else { of_punch },
            0.01,
        );
    }
}

#[test]
fn a_stack_on_elastic_faces_comes_to_rest_with_its_edges_lifted() {
    let mut scene = TestScene::of(0.7, |it| it.normal_stiffness(1e9));
    scene.floor();
    for k in (0..8).map(f64::from) {
        scene.add(scene.cuboid([0.2, 0.1, 0.06], [0.015 * k, 0.0, 0.03 + 0.06 * k]));
    }
    scene.run(1.5, 0.002);
    assert!(scene.step(0.002).is_at_rest);
}

#[test]
fn brittle_elastic_mortar_cracks_at_the_moment_of_beam_theory() {
    for (share, holds) in [(0.95, true), (1.05, false)] {
        let mortar = Mortar::new(1e6, 1e7).normal_stiffness(1e9).fracture_energy(1.0);
        let mut scene = weightless(TestScene::of(0.5, |it| it.bond(mortar)));
        scene.floor();
        let brick = scene.cuboid([0.2, 0.1, 0.05], DVec3::Z * 0.025).mass(1e-3);
        let brick = scene.add(brick);
        scene.world.bond().unwrap();
        for k in 1..=200 {
            let torque = share * 1e6 * 0.1 * 0.04 / 6.0 * f64::from(k) / 200.0;
            scene.world.push(brick, ORIGIN, [0.0, torque, 0.0]).unwrap();
            scene.world.step(0.002).unwrap();
        }
        assert_eq!(scene.world.bonds() == 1, holds);
    }
}

/// How far the axis of a roller of this `length` sinks towards a flat under a `force`. It is the sum of Johnson's
/// compression of the roller and of Puttock and Thwaite's depth in the flat, in which the radius cancels.
pub fn line_depth(force: f64, length: f64) -> f64 {
    force / (PI * NORMAL * length) * (2.0 * PI * NORMAL * length * length / force).ln()
}

#[test]
fn a_roller_has_the_stiffness_of_a_line_contact() {
    for (shape, is_on_mesh, height) in [
        (Shape::cylinder(0.02, 0.2), false, 0.02),
        (Shape::cylinder(0.02, 0.2), true, 0.02),
        (Shape::capsule(0.02, 0.2), false, 0.03),
    ] {
        let mut scene = elastic(0.5, 0.0);
        _ = if is_on_mesh { scene.wall(&floor_mesh(3)) } else { scene.floor() };
        // The capsule lands on one end first.
        let roller =
            scene.body(shape, DVec3::Z * height).rotation(Y, PI / 2.0 + 5.0 * (height - 0.02));
        let roller = scene.add(roller);
        scene.run(0.5, 0.005);
        assert_near(0.02 - scene.position(roller).z, line_depth(scene.weight(), 0.2), 0.1);
    }
}

#[test]
fn a_compound_has_the_stiffness_of_the_parts_that_touch() {
    let places =
        [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]].map(|[x, y]| [0.1 * x, 0.1 * y, 0.0]);
    for is_round in [true, false] {
        let mut scene = TestScene::of(0.5, |it| {
            it.youngs_modulus(MODULUS).poissons_ratio(RATIO).normal_stiffness(1e8)
        });
        let foot = if is_round { Shape::sphere(0.02) } else { Shape::cuboid([0.04; 3]) };
        let feet =
            Shape::compound(&places.map(|place| Part::new(foot.clone()).position(place))).unwrap();
        scene.floor();
        let body = scene.add(scene.body(feet, DVec3::Z * 0.02));
        scene.run(0.3, 0.005);
        let each = scene.weight() / 4.0;
        let right = if is_round { depth(each, 0.02) } else { each / (1e8 * 0.04 * 0.04) };
        assert_near(0.02 - scene.position(body).z, right, 0.005);
    }
}

#[test]
fn friction_acts_through_all_of_a_resolved_impact() {
    for restitution in [0.0, 0.2, 0.8] {
        let mut scene = weightless(elastic(0.3, restitution));
        scene.floor();
        let ball = scene.add(scene.sphere(0.01, DVec3::Z * 0.01001).velocity([4.0, 0.0, -1.0]));
        scene.run(0.002, 5e-6);
        assert_near(4.0 - scene.velocity(ball).x, 0.3 * (1.0 + scene.velocity(ball).z), 0.01);
    }
}

#[test]
fn a_soft_ball_keeps_its_depth_across_a_seam() {
    let mut scene =
        TestScene::of(0.5, |it| it.youngs_modulus(MODULUS / 1000.0).poissons_ratio(RATIO));
    for x in [-0.1, 0.1] {
        scene.add(scene.cuboid([0.2, 0.2, 0.1], [x, 0.0, -0.05]).fixed());
    }
    let right = depth(1000.0 * ball_volume(0.02) * G * 1000.0, 0.02);
    let ball = scene.sphere(0.02, [-0.02, 0.0, 0.02 - right]).velocity([0.05, 0.0, 0.0]);
    let ball = scene.add(ball.angular_velocity([0.0, 2.5, 0.0]));
    for _ in 0..400 {
        assert_near(scene.step(0.002).elastic_depth.depth * 0.02, right, 0.02);
        assert_near(0.02 - scene.position(ball).z, right, 0.02);
    }
}

#[test]
fn a_ball_with_no_damping_slides_at_coulombs_deceleration_in_resolved_steps() {
    let mut scene = elastic(0.3, 1.0);
    scene.floor();
    let at_rest = 0.01 - depth(1000.0 * ball_volume(0.01) * G, 0.01);
    let ball = scene.add(scene.sphere(0.01, [0.0, 0.0, at_rest]).velocity([0.1, 0.0, 0.0]));
    scene.run(0.004, 2e-5);
    assert_near(0.1 - scene.velocity(ball).x, 0.3 * G * 0.004, 0.05);
}
