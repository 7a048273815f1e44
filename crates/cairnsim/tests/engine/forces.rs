//! Mutual gravity (direct and Barnes-Hut), drag and applied forces; also ray casts and the suggested step.

use crate::test_scene::*;
use cairnsim::{Force, Shape};
use rand::{RngExt, SeedableRng};
use std::f64::consts::{PI, TAU};

#[test]
fn two_bodies_under_mutual_gravity_have_keplers_period() {
    for integrator in INTEGRATORS {
        let mut scene = TestScene::weightless(0.5).by(integrator);
        let (mu, apart, eccentricity) = (Force::G * 4e12, 100.0, 0.5);
        let speed = (mu * (1.0 - eccentricity) / apart).sqrt();
        let sun =
            scene.add(scene.sphere(1.0, ORIGIN).mass(3e12).velocity([0.0, -0.25 * speed, 0.0]));
        let planet = scene.add(scene.sphere(1.0, [apart, 0.0, 0.0]).mass(1e12).velocity([
            0.0,
            0.75 * speed,
            0.0,
        ]));
        scene.world.add_force(Force::gravitation(Force::G)).unwrap();
        let period = TAU * ((apart / (1.0 + eccentricity)).powi(3) / mu).sqrt();
        let start = scene.energy();
        scene.run(period, period / 5000.0);
        assert_below(
            (scene.position(planet) - scene.position(sun)).distance(DVec3::X * apart),
            1e-3 * apart,
        );
        assert_near(scene.energy(), start, 1e-4);
    }
}

#[test]
fn the_tree_gives_the_forces_of_all_pairs() {
    for is_charged in [false, true] {
        let (mut scene, mut random) =
            (TestScene::weightless(0.5), rand_pcg::Pcg64Mcg::seed_from_u64(1));
        let mut sources = Vec::new();
        for _ in 0..3000 {
            let (place, charge) =
                (DVec3::from_array(random.random()), random.random_range(-1e-6..1e-6));
            let body = scene.add(scene.sphere(1e-6, place).mass(1.0));
            if is_charged {
                scene.world.add_force(Force::charge(body, charge)).unwrap();
            }
            sources.push((body, place, if is_charged { charge } else { 1.0 }));
        }
        if !is_charged {
            scene.world.add_force(Force::gravitation(1.0)).unwrap();
        }
        scene.step(1e-9);
        let (mut error, mut whole) = (0.0, 0.0);
        for &(body, here, own) in &sources {
            let others = sources.iter().filter(|other| other.0 != body);
            let field: DVec3 = others
                .map(|&(_, there, other)| (here - there) * other / here.distance(there).powi(3))
                .sum();
            let force = field * own * if is_charged { 8.98755e9 } else { -1.0 };
            error += force.distance(scene.velocity(body) / 1e-9);
            whole += force.length();
        }
        assert_below(error / whole, 0.005);
    }
}

#[test]
fn drag_gives_the_terminal_speeds_of_stokes_and_of_newton() {
    let weight = |radius: f64| 1000.0 * 4.0 / 3.0 * PI * radius.powi(3) * G;
    let stokes = weight(1e-5) / (6.0 * PI * 1e-3 * 1e-5);
    let newton = (weight(1e-3) * (1.0 - 1.2 / 1000.0) / (0.22 * 1.2 * PI * 1e-6)).sqrt();
    for (radius, viscosity, density, speed) in [(1e-5, 1e-3, 0.0, stokes), (1e-3, 0.0, 1.2, newton)]
    {
        for integrator in INTEGRATORS {
            let mut scene = TestScene::new(0.5).by(integrator);
            let drop = scene.add(scene.sphere(radius, ORIGIN));
            scene
                .world
                .add_force(Force::drag(viscosity, density, [0.0, 0.0, 0.25 * speed]))
                .unwrap();
            scene.run(9.0, 0.01);
            let before = scene.position(drop).z;
            scene.run(1.0, 0.01);
            assert_near(before - scene.position(drop).z, 0.75 * speed, 1e-4);
        }
    }
}

#[test]
fn applied_forces_give_their_integrals() {
    for integrator in INTEGRATORS {
        let mut scene = TestScene::weightless(0.5).by(integrator);
        let ball = scene.add(scene.sphere(0.5, ORIGIN).mass(10.0));
        scene.world.add_force(Force::on(ball, |t| [20.0 * t, 0.0, 0.0])).unwrap();
        scene.world.add_force(Force::torque(ball, |t| [0.0, t.cos(), 0.0])).unwrap();
        scene
            .world
            .add_force(Force::field(|body, _| [[0.0, 2.0 * body.mass(), 0.0], ORIGIN]))
            .unwrap();
        scene.world.push(ball, [0.0, 0.0, 3000.0], ORIGIN).unwrap();
        scene.run(1.0, 0.01);
        assert_below(scene.velocity(ball).distance(DVec3::new(1.0, 2.0, 3.0)), 1e-9);
        assert_near(scene.spin(ball).y, 1.0_f64.sin(), 1e-4);
    }
}

#[test]
fn a_ray_meets_every_shape_where_its_triangles_are() {
    for shape in sample_shapes().into_iter().chain([Shape::sphere(0.01)]) {
        let mut scene = TestScene::new(0.5);
        let floor = scene.plane(DVec3::Z, -DVec3::Z);
        let body = scene.add(scene.body(shape.clone(), ORIGIN).fixed());
        let from = DVec3::new(0.002, 0.003, 1.0);
        let heights = shape.triangles().into_iter().filter_map(|corners| {
            let [a, b, c] = corners.map(|corner| DVec3::from(corner) - from);
            let weights = DVec3::new(b.cross(c).z, c.cross(a).z, a.cross(b).z);
            let weights = weights / weights.element_sum();
            (weights.min_element() >= 0.0).then(|| -weights.dot(DVec3::new(a.z, b.z, c.z)))
        });
        let cast = |limit, wanted: &dyn Fn(_) -> bool| {
            scene.world.cast_ray(from.into(), [0.0, 0.0, -3.0], limit, wanted)
        };
        let hit = cast(10.0, &|_| true).unwrap();
        assert!(hit.body == body && hit.normal[2] > 0.0);
        assert_below(hit.distance - heights.fold(f64::INFINITY, f64::min), 5e-4);
        assert_near(cast(10.0, &|id| id == floor).unwrap().distance, 2.0, 1e-12);
        assert!(cast(0.9, &|_| true).is_none());
    }
}

#[test]
fn the_suggested_step_follows_a_force_that_swings_and_a_soft_spring() {
    let mut scene = TestScene::weightless(0.0);
    let body = scene.add(scene.sphere(1.0, ORIGIN).mass(1.0));
    let mut sprung = scene.world.clone();
    let rate = 21.0 * std::f64::consts::TAU;
    scene.world.add_force(Force::on(body, move |time| [(rate * time).sin(), 0.0, 0.0])).unwrap();
    scene.run(1.0, scene.world.suggested_step_for(1.0).unwrap());
    assert_near(scene.position(body).x, 1.0 / rate, 0.01);

    sprung.add_spring(cairnsim::Spring::new(None, body, [X, ORIGIN]).stiffness(100.0)).unwrap();
    assert!(sprung.suggested_step_for(10.0).unwrap() <= std::f64::consts::TAU / 10.0 / 100.0);
}

#[test]
fn two_bodies_that_fall_through_each_other_keep_their_energy() {
    let mut scene = TestScene::weightless(0.5);
    let [first, _] =
        [-1.0, 1.0].map(|x| scene.add(scene.sphere(0.1, [x, 0.0, 0.0]).mass(1.0).group(0)));
    scene.world.add_force(Force::gravitation(1.0)).unwrap();
    // They meet after 2.2 s.
    scene.run(4.0, 0.01);
    assert!(scene.position(first).x > 0.5);
    assert_near(scene.energy(), -0.5, 0.01);
}
