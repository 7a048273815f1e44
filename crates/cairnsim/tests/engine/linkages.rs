//! Heavy loads, closed loops, redundant rows and singular positions.

use crate::test_scene::*;
use cairnsim::{Error, Integrator, Joint, Motor, Plane};
use std::f64::consts::{PI, TAU};

#[test]
fn ten_welded_links_carry_100_kg() {
    for (integrator, way) in INTEGRATORS.into_iter().flat_map(|i| [(i, DVec3::Z), (i, DVec3::X)]) {
        let (mut scene, mut below) = (TestScene::new(0.5).by(integrator), None);
        let mut welds = Vec::new();
        for k in 0..11 {
            let from = way * 0.1 * f64::from(k);
            let link = scene.bar(from, from + way * 0.1).mass(if k < 10 { 1.0 } else { 100.0 });
            let link = scene.add(link);
            welds.push(scene.join(Joint::fixed(below.replace(link), link, from.into())));
        }
        scene.run(2.0, 0.01);
        let base = scene.joint(welds[0]).reaction;
        assert_near(base.force[2], 110.0 * G, 1e-6);
        assert_below(base.torque[1] + way.x * G * (10.0 * 0.5 + 100.0 * 1.05), 1e-3);
        assert_below(scene.position(below.unwrap()).distance(way * 1.05), 1e-6 * 0.1);
    }
}

#[test]
fn a_chain_of_twenty_links_swings_ten_thousand_times_a_link() {
    for (integrator, tilt) in INTEGRATORS.into_iter().flat_map(|i| [(i, 0.0), (i, 0.3_f64)]) {
        let (mut scene, way) =
            (TestScene::new(0.5).by(integrator), DVec3::new(tilt.sin(), 0.0, -tilt.cos()));
        let (mut links, mut joints) = (Vec::new(), Vec::new());
        for k in 0..=20 {
            let from = way * 0.1 * f64::from(k);
            let link = match k {
                20 => scene.sphere(0.05, from).mass(10_000.0).group(0),
                _ => scene.bar(from, from + way * 0.1),
            };
            let link = scene.add(link);
            joints.push(scene.join(Joint::ball(links.last().copied(), link, from.into())));
            links.push(link);
        }
        let (start, swing) = (scene.energy(), scene.weight() * 2.0 * (1.0 - tilt.cos()));
        let mut most = 0.0_f64;
        for _ in 0..600 {
            scene.step(0.01);
            let end = |k: usize, sign: f64| {
                scene.position(links[k]) + scene.axis(links[k], DVec3::Z) * 0.05 * sign
            };
            assert_below(end(0, -1.0).length(), 1e-6 * 0.1);
            (1..20).for_each(|k| assert_below(end(k - 1, 1.0).distance(end(k, -1.0)), 1e-6 * 0.1));
            assert_below(scene.energy() - start, 0.05 * swing + 1e-3);
            if scene.world.time() > 0.5 {
                most = most.max(scene.joint(joints[0]).reaction.force[2]);
            }
        }
        assert_near(most, scene.weight() * (3.0 - 2.0 * tilt.cos()), 0.02);
    }
}

#[test]
fn a_double_four_bar_passes_its_flat_positions_and_keeps_its_energy() {
    for is_flat in [false, true] {
        let mut scene = TestScene::new(0.5).by(Integrator::Trapezoidal);
        if is_flat {
            scene.world.set_plane(Plane::Xz).unwrap();
        }
        let cranks = [0.0, 1.0, 2.0].map(|x| {
            let crank = scene.bar([x, 0.0, 0.0], [x, 0.0, 1.0]);
            let crank = scene.add(crank.velocity([0.5, 0.0, 0.0]).angular_velocity(Y));
            (crank, scene.join(Joint::hinge(None, crank, [x, 0.0, 0.0], Y)), [x, 0.0, 1.0])
        });
        for pair in cranks.windows(2) {
            let coupler = scene.add(scene.bar(pair[0].2, pair[1].2).velocity(X));
            for &(crank, _, top) in pair {
                scene.join(Joint::hinge(crank, coupler, top, Y));
            }
        }
        let start = scene.energy();
        for _ in 0..1000 {
            assert_below(scene.step(0.01).joint_error, 1e-5);
            assert_below(scene.energy() - start, 0.1);
            let angles = cranks.map(|crank| scene.joint(crank.1).angle);
            assert_below((angles[0] - angles[1]).hypot(angles[0] - angles[2]), 1e-4);
        }
        // The reference integrates the linkage's one degree of freedom, the crank angle θ, for which the energy 3 θ'² /
        // 2 + 3.5 g cos θ is constant.
        let (mut angle, mut speed) = (0.0_f64, 1.0);
        for _ in 0..1_000_000 {
            speed += 1e-5 * 3.5 / 3.0001 * G * angle.sin();
            angle += 1e-5 * speed;
        }
        assert_near(scene.joint(cranks[0].1).angle, angle, 0.01);
    }
}

#[test]
fn bricards_loop_moves_although_it_has_too_many_joints_and_keeps_its_energy() {
    let corners =
        [[0., 0., 1.], [1., 0., 1.], [1., 0., 0.], [1., 1., 0.], [0., 1., 0.], [0., 1., 1.]]
            .map(DVec3::from);
    for gravity in [[0.0, 0.0, -G], [0.0, -G, 0.0]] {
        let mut scene = TestScene::new(0.5).by(Integrator::Trapezoidal);
        scene.world.set_gravity(gravity).unwrap();
        let bars: Vec<_> = (0..6)
            .map(|k| (k < 5).then(|| scene.add(scene.bar(corners[k], corners[k + 1]))))
            .collect();
        for (k, corner) in corners.into_iter().enumerate() {
            let axis = (corners[(k + 5) % 6] - corner).cross(corners[(k + 1) % 6] - corner);
            scene.join(Joint::hinge(bars[(k + 5) % 6], bars[k], corner.into(), axis.into()));
        }
        let (start, mut fastest) = (scene.energy(), 0.0_f64);
        for _ in 0..5000 {
            assert_below(scene.step(0.002).joint_error, 1e-5);
            assert_below(scene.energy() - start, 0.001);
            fastest = fastest.max(scene.world.energy().kinetic);
        }
        assert!(fastest > 1.0, "{fastest}");
    }
}

#[test]
fn a_slider_crank_follows_its_geometry() {
    for integrator in INTEGRATORS {
        let mut scene = TestScene::new(0.5).by(integrator);
        let crank = scene.add(scene.bar(ORIGIN, [0.1, 0.0, 0.0]));
        let rod = scene.add(scene.bar([0.1, 0.0, 0.0], [0.4, 0.0, 0.0]));
        let piston = scene.add(scene.cuboid([0.05; 3], [0.4, 0.0, 0.0]));
        scene.join(Joint::hinge(None, crank, ORIGIN, Y).motor(Motor::position(|t| TAU * t * t)));
        scene.join(Joint::hinge(crank, rod, [0.1, 0.0, 0.0], Y));
        scene.join(Joint::hinge(rod, piston, [0.4, 0.0, 0.0], Y));
        let guide = scene.join(Joint::slider(None, piston, [0.4, 0.0, 0.0], X).start(0.4));
        for _ in 0..400 {
            scene.step(0.005);
            let (sin, cos) = (TAU * scene.world.time().powi(2)).sin_cos();
            assert_near(
                scene.joint(guide).coordinate,
                0.1 * cos + (0.09 - 0.01 * sin * sin).sqrt(),
                1e-6,
            );
        }
    }
}

#[test]
fn a_door_on_two_hinges_swings_and_they_carry_it_between_them() {
    let mut scene = TestScene::new(0.5);
    let door = scene.add(scene.cuboid([0.8, 0.04, 2.0], [0.4, 0.0, 1.0]));
    let low = scene.join(Joint::hinge(None, door, [0.0, 0.0, 0.2], Z).motor(Motor::speed(|_| 1.0)));
    let high = scene.join(Joint::hinge(None, door, [0.0, 0.0, 1.8], Z));
    scene.run(PI, PI / 300.0);
    assert_near(scene.joint(high).angle, PI, 1e-6);
    let lift = scene.joint(low).reaction.force[2] + scene.joint(high).reaction.force[2];
    assert_near(lift, scene.weight(), 1e-5);
}

#[test]
fn a_motor_that_drives_a_locked_mechanism_is_named() {
    let mut scene = TestScene::new(0.5);
    let arm = scene.add(scene.bar(ORIGIN, X));
    scene.join(Joint::ball(None, arm, X));
    let driven = scene.join(Joint::hinge(None, arm, ORIGIN, Y).motor(Motor::speed(|_| 1.0)));
    let error = scene.world.run(0.1, 0.01, |_| Ok(())).unwrap_err();
    assert!(matches!(error, Error::Contradiction { joint, .. } if joint == driven), "{error}");
}

#[test]
fn rods_of_given_lengths_are_assembled_if_they_can_be() {
    for length in [1.25, 0.9] {
        let mut scene = TestScene::new(0.5);
        let bob = scene.add(scene.sphere(0.05, [0.0, 0.0, -0.5]));
        for x in [-1.0, 1.0] {
            scene
                .join(Joint::distance(None, bob, [[x, 0.0, 0.0], [0.0, 0.0, -0.5]]).length(length));
        }
        assert_eq!(scene.world.assemble().is_ok(), length > 1.0);
        assert_near(scene.position(bob).z, if length > 1.0 { -0.75 } else { -0.5 }, 1e-5);
    }
}

#[test]
fn a_frame_with_two_hundred_hinged_flaps_carries_them_all() {
    let mut scene = TestScene::new(0.5);
    let frame = scene.add(scene.bar(ORIGIN, [0.0, 10.0, 0.0]));
    let mount = scene.join(Joint::fixed(None, frame, ORIGIN));
    for y in (0..200).map(|k| 0.05 * f64::from(k)) {
        let flap = scene.add(scene.bar([0.0, y, 0.0], [0.0, y, -0.3]));
        scene.join(Joint::hinge(frame, flap, [0.0, y, 0.0], Y));
    }
    scene.run(0.2, 0.01);
    assert_near(scene.joint(mount).reaction.force[2], 201.0 * G, 1e-5);
}
