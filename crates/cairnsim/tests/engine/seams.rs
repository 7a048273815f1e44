//! Bodies pass the flush seams between free bodies, and a mesh slides along a curved mesh that it fits.

use crate::test_scene::*;
use cairnsim::{Body, BodyId, Joint, Material, Part, Shape};
use std::f64::consts::{FRAC_PI_2, FRAC_PI_6, TAU};

fn hull_of(shape: &Shape) -> Shape {
    Shape::hull(&shape.triangles().concat()).unwrap()
}

fn slab() -> Shape {
    Shape::cuboid([1.0, 1.0, 0.2])
}

/// Lays two rough slabs on a rough plane, with their tops at height zero and their seam at x = 0. The second is then
/// moved by `offset`. `fixed` says which of them are walls.
fn pave(scene: &mut TestScene, shape: &Shape, offset: DVec3, fixed: [bool; 2]) {
    let rough = scene.world.add_material(Material::new(2500.0).friction(0.8)).unwrap();
    scene.add(Body::new(Shape::plane(Z), rough).position([0.0, 0.0, -0.2]));
    let places = [DVec3::new(-0.5, 0.0, -0.1), DVec3::new(0.5, 0.0, -0.1) + offset];
    for (place, is_fixed) in places.into_iter().zip(fixed) {
        let slab = Body::new(shape.clone(), rough).position(place.into());
        scene.add(if is_fixed { slab.fixed() } else { slab });
    }
}

/// Adds one of ten shapes, resting on height zero at x = −0.2 and turned by `yaw` about the vertical.
fn add_slider(scene: &mut TestScene, which: usize, yaw: f64, velocity: DVec3) -> BodyId {
    let (cube, runner) = (Shape::cuboid([0.1; 3]), Shape::cuboid([0.1, 0.04, 0.1]));
    let sledge = [
        Part::new(hull_of(&runner)).position([0.0, 0.05, 0.0]),
        Part::new(runner).position([0.0, -0.05, 0.0]),
    ];
    let shapes = [
        hull_of(&cube),
        cube,
        prism(5, 0.06, 0.1),
        Shape::cylinder(0.06, 0.1),
        Shape::compound(&sledge).unwrap(),
        Shape::mesh(&Shape::compound(&sledge).unwrap().triangles()).unwrap(),
        Shape::sphere(0.05),
        Shape::ellipsoid([0.08, 0.06, 0.05]),
        Shape::cylinder(0.05, 0.2),
        Shape::capsule(0.05, 0.1),
    ];
    let body = scene.body(shapes[which].clone(), [-0.2, 0.0, 0.05]).velocity(velocity.into());
    scene.add(match which {
        ..8 => body.rotation(Z, yaw),
        _ => body.rotation([yaw.cos(), yaw.sin(), 0.0], FRAC_PI_2),
    })
}

#[test]
fn a_frictionless_body_keeps_its_velocity_across_a_seam_at_any_yaw_and_step() {
    let runs: [(f64, f64, f64, _); 6] = [
        (30.0, 1.03, 1e-2, [false, false]),
        (0.0, 0.2, 1e-2, [false, false]),
        (77.0, 1.03, 1e-3, [false, false]),
        (45.0, 3.0, 1e-4, [false, false]),
        (10.0, 0.3, 1e-2, [false, true]),
        (63.0, 1.03, 1e-3, [true, false]),
    ];
    for floor in [slab(), hull_of(&slab()), Shape::mesh(&slab().triangles()).unwrap()] {
        for (which, (yaw, speed, step, fixed)) in (0..10).flat_map(|k| runs.map(|run| (k, run))) {
            let (mut scene, velocity) = (TestScene::new(0.0), DVec3::new(speed, 0.2 * speed, 0.0));
            pave(&mut scene, &floor, DVec3::ZERO, fixed);
            let body = add_slider(&mut scene, which, yaw.to_radians(), velocity);
            while scene.world.time() < 0.4 / speed {
                scene.step(step);
                let error = scene.velocity(body).distance(velocity) / speed;
                assert!(error < 0.004, "{error}: shape {which} at {yaw}° on {floor:?}, {fixed:?}");
            }
            assert_near(scene.position(body).x + 0.2, speed * scene.world.time(), 1e-3);
        }
    }
}

#[test]
fn a_corner_that_creeps_over_a_seam_in_tiny_steps_is_not_lifted() {
    let cube = Shape::cuboid([0.1; 3]);
    let pairs = [(cube.clone(), slab()), (hull_of(&cube), hull_of(&slab()))];
    for ((shape, floor), is_wall) in pairs.iter().flat_map(|pair| [(pair, false), (pair, true)]) {
        let mut scene = TestScene::new(0.0);
        pave(&mut scene, floor, DVec3::ZERO, [false, is_wall]);
        // The leading corner starts 0.3 mm before the seam, and moves by 0.1 µm in a step.
        let reach = 0.05 * (FRAC_PI_6.cos() + FRAC_PI_6.sin());
        let body = scene.body(shape.clone(), [-reach - 3e-4, 0.0, 0.05]).rotation(Z, FRAC_PI_6);
        let body = scene.add(body.velocity([0.1, 0.0, 0.0]));
        for _ in 0..6000 {
            scene.step(1e-6);
            assert_below(scene.velocity(body).distance(DVec3::X * 0.1), 1e-5);
        }
        assert_below(scene.position(body).distance(DVec3::new(3e-4 - reach, 0.0, 0.05)), 1e-7);
    }
}

#[test]
fn a_body_speeds_up_evenly_across_the_seams_of_a_slope() {
    for (which, step) in (0..10).flat_map(|k| [(k, 1e-2), (k, 1e-3)]) {
        let mut scene = TestScene::new(0.0);
        scene.world.set_gravity([2.0, 0.0, -G]).unwrap();
        pave(&mut scene, &slab(), DVec3::ZERO, [false; 2]);
        let body = add_slider(&mut scene, which, 0.4, DVec3::ZERO);
        scene.run(0.6, step);
        assert_near(scene.velocity(body).x, 1.2, 0.002);
    }
}

#[test]
fn a_ball_that_has_sunk_within_the_allowed_overlap_rolls_across_a_seam() {
    for (floor, step) in [(slab(), 1e-2), (slab(), 1e-5), (hull_of(&slab()), 1e-4)] {
        let mut scene = TestScene::new(0.5);
        pave(&mut scene, &floor, DVec3::ZERO, [false; 2]);
        let ball = scene.sphere(0.05, [-0.025, 0.0, 0.05 - 6e-5]).velocity([1.0, 0.5, 0.0]);
        let ball = scene.add(ball.angular_velocity([-10.0, 20.0, 0.0]));
        for _ in 0..(0.05 / step) as usize {
            scene.step(step);
            assert_below(scene.velocity(ball).distance(DVec3::new(1.0, 0.5, 0.0)), 0.002);
        }
    }
}

#[test]
fn a_ball_that_rolls_into_a_real_step_loses_the_textbook_part_of_its_spin() {
    let mut scene = TestScene::new(0.8);
    pave(&mut scene, &slab(), DVec3::Z * 0.001, [false, true]);
    let ball = scene.sphere(0.05, [-0.02, 0.0, 0.05]).velocity([1.0, 0.0, 0.0]);
    let ball = scene.add(ball.angular_velocity([0.0, 20.0, 0.0]));
    scene.run(0.011, 1e-5);
    // The angular momentum about the edge of a step of height H is kept, so the spin falls by the fraction 5 H / 7 r.
    assert_near(20.0 - scene.spin(ball).y, 20.0 * 5.0 * 0.001 / (7.0 * 0.05), 0.05);
}

#[test]
fn a_slow_ball_drops_into_a_real_gap() {
    let mut scene = TestScene::new(0.8);
    pave(&mut scene, &slab(), DVec3::X * 0.015, [false; 2]);
    let ball = scene.sphere(0.05, [-0.002, 0.0, 0.05]).velocity([0.01, 0.0, 0.0]);
    let ball = scene.add(ball.angular_velocity([0.0, 0.2, 0.0]));
    scene.run(4.0, 0.002);
    assert_below(scene.position(ball).x - 0.0075, 0.0033);
}

#[test]
fn a_round_mesh_comes_to_rest_along_its_length_on_a_mesh_floor() {
    let tube = sheet([24, 3], |u, v| {
        DVec3::new(0.3 * v - 0.15, 0.05 * (TAU * u).sin(), 0.05 * (TAU * u).cos())
    });
    let mut scene = TestScene::new(0.5);
    let floor = scene.wall(&floor_mesh(9));
    let tube = scene.body(Shape::mesh(&tube).unwrap(), [0.0, 0.0, 0.06]).mass(1.0);
    let tube = scene.add(tube.rotation(Y, 0.03));
    scene.run(1.0, 0.005);
    for _ in 0..20 {
        scene.step(0.005);
        assert_below(scene.velocity(tube).z, 1e-3);
        assert_below(scene.spin(tube).y, 1e-2);
        assert_near(-scene.force(floor).z, G, 0.02);
    }
}

/// A right-handed thread with the flanks of a metric one, made of a strip of flat segments.
#[derive(Clone, Copy, Debug)]
struct Thread {
    /// The rise in one turn, in m.
    pitch: f64,
    /// The segments in one turn.
    segments: i32,
    /// The length of the nut, in segments.
    length: i32,
    /// Whether the strips are closed into solids.
    is_solid: bool,
}

impl Thread {
    /// The bolt's outer radius, in m.
    const RADIUS: f64 = 0.0099;
    /// The depth of the thread, and the radial clearance of the nut, in pitches.
    const DEPTH: f64 = 0.5412;
    const CLEARANCE: f64 = 0.06;

    /// The strip with this outer `radius` over some `segments`. A solid one extends to the radius `back`.
    fn strip(self, radius: f64, back: f64, segments: std::ops::Range<i32>) -> Vec<Triangle> {
        let root = radius - Self::DEPTH * self.pitch;
        let mut profile = vec![(radius, 0.0), (radius, 0.125), (root, 0.4375), (root, 0.6875)];
        match self.is_solid {
            // The profile stops short of the next turn, so that the solid does not touch itself.
            true => {
                profile.extend([(0.9 * radius + 0.1 * root, 0.96875), (back, 0.96875), (back, 0.0)])
            }
            false => profile.push((radius, 1.0)),
        }
        let count = profile.len();
        let at = |segment: i32, k: usize| {
            let (turns, (r, z)) =
                (f64::from(segment) / f64::from(self.segments), profile[k % count]);
            [r * (TAU * turns).cos(), r * (TAU * turns).sin(), (z + turns) * self.pitch]
        };
        let mut triangles = Vec::new();
        for i in segments.clone() {
            for k in 0..count - usize::from(!self.is_solid) {
                triangles.push([at(i, k), at(i + 1, k), at(i + 1, k + 1)]);
                triangles.push([at(i, k), at(i + 1, k + 1), at(i, k + 1)]);
            }
        }
        let cap = match back < radius {
            true => [[6, 0, 1], [6, 1, 2], [6, 2, 5], [2, 3, 5], [3, 4, 5]],
            false => [[6, 0, 1], [6, 1, 5], [1, 2, 3], [1, 3, 4], [1, 4, 5]],
        };
        for end in [segments.start, segments.end].into_iter().filter(|_| self.is_solid) {
            triangles.extend(cap.map(|corners| corners.map(|k| at(end, k))));
        }
        triangles
    }

    /// The angular acceleration of a nut of `mass` and `inertia` about the axis under its weight, in rad/s². This is
    /// the equation of a power screw, with all the load at the mean radius of the flanks.
    fn acceleration(self, mass: f64, inertia: f64, friction: f64) -> f64 {
        let radius = Self::RADIUS - 0.5 * (Self::DEPTH - Self::CLEARANCE) * self.pitch;
        let (lead, slope) = (self.pitch / TAU, self.pitch / (TAU * radius));
        let (normal, tangent) = (slope.hypot(1.0 / FRAC_PI_6.cos()), slope.hypot(1.0));
        let torque_per_load = radius * (slope / normal - friction / tangent)
            / (1.0 / normal + friction * slope / tangent);
        mass * G * torque_per_load / (inertia + mass * lead * torque_per_load)
    }

    /// Lets a nut on a cylindrical joint run down from rest. Returns the angle that it turns through, the integral of
    /// its angular velocity, and the angle that a smooth screw turns through, in rad.
    fn run(self, friction: f64, duration: f64, step: f64) -> [f64; 3] {
        let mut scene = TestScene::new(friction);
        scene.wall(&self.strip(Self::RADIUS, 0.005, -self.segments / 2..self.length + 4));
        let strip = self.strip(Self::RADIUS + Self::CLEARANCE * self.pitch, 0.015, 0..self.length);
        let nut = scene.body(Shape::mesh(&strip).unwrap(), ORIGIN);
        let nut = scene.add(nut.mass(0.06).inertia([6e-6, 6e-6, 4.5e-6]));
        scene.join(Joint::cylindrical(None, nut, ORIGIN, Z));
        let inertia = 4.5e-6 + 0.06 * scene.position(nut).truncate().length_squared();
        let mut integral = 0.0;
        for _ in 0..(duration / step).round() as usize {
            scene.step(step);
            integral -= step * scene.spin(nut).z;
        }
        let turned = -scene.axis(nut, DVec3::X).truncate().to_angle();
        [turned, integral, 0.5 * self.acceleration(0.06, inertia, friction) * duration * duration]
    }
}

const M20_SECTOR: Thread = Thread { pitch: 0.0025, segments: 128, length: 16, is_solid: false };

#[test]
fn a_nut_runs_down_a_bolt_as_a_screw_does() {
    let runs = [
        (M20_SECTOR, 0.01, 1e-3),
        (M20_SECTOR, 0.01, 1e-4),
        (Thread { pitch: 0.004, ..M20_SECTOR }, 0.015, 1e-3),
        (Thread { pitch: 0.0015, segments: 200, ..M20_SECTOR }, 0.0, 1e-3),
        (Thread { is_solid: true, ..M20_SECTOR }, 0.01, 1e-3),
        (Thread { length: 136, ..M20_SECTOR }, 0.01, 1e-3),
    ];
    for (thread, friction, step) in runs {
        // The margin is for the bumps of the segments, and for a load that is not at the mean radius of the flanks.
        let [turned, integral, expected] = thread.run(friction, 0.25, step);
        assert!((turned / expected - 1.0).abs() < 0.1, "{turned}, not {expected}: {thread:?}");
        assert!((turned / integral - 1.0).abs() < 0.01, "{turned}, not {integral}: {thread:?}");
    }
}

#[test]
fn friction_above_the_lead_angle_locks_a_nut() {
    let [turned, integral, _] = M20_SECTOR.run(0.1, 0.2, 1e-3);
    assert_below(turned, 1e-3);
    assert_below(integral, 1e-3);
}
