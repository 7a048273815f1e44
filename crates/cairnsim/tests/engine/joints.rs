//! Pendulums, chains and rotors on ball joints and hinges: their motion, and the reactions in the joints.

use crate::test_scene::*;
use cairnsim::Joint;
use std::f64::consts::TAU;

#[test]
fn a_hinged_bar_swings_with_the_textbook_period() {
    let (mut scene, tilt) = (TestScene::new(0.5), 0.05_f64);
    let centre = DVec3::new(-tilt.sin(), 0.0, -tilt.cos()) * 0.5;
    let bar = scene.add(scene.cuboid([0.04, 0.04, 1.0], centre).rotation([0.0, 1.0, 0.0], tilt));
    let hinge = scene.world.add_joint(Joint::hinge(None, bar, [0.0; 3], [0.0, 1.0, 0.0])).unwrap();
    let (mut crossings, mut last) = (Vec::new(), tilt);
    for _ in 0..5000 {
        scene.step(0.001);
        let angle = scene.world.joint(hinge).unwrap().angle + tilt;
        if last > 0.0 && angle <= 0.0 {
            crossings.push(scene.world.time());
        }
        last = angle;
    }
    let inertia_per_mass = (1.0 + 0.04 * 0.04) / 12.0 + 0.25;
    assert_near(
        (crossings[2] - crossings[0]) / 2.0,
        TAU * (inertia_per_mass / (G * 0.5)).sqrt(),
        2e-3,
    );
}

#[test]
fn a_bob_released_level_pulls_three_times_its_weight_at_the_bottom_and_keeps_its_energy() {
    for world_first in [true, false] {
        let mut scene = TestScene::new(0.5);
        let bob = scene.add(scene.sphere(0.02, [1.0, 0.0, 0.0]));
        let (first, second, sign) =
            if world_first { (None, Some(bob), 1.0) } else { (Some(bob), None, -1.0) };
        let joint = scene.world.add_joint(Joint::ball(first, second, [0.0; 3])).unwrap();
        let mut most = 0.0_f64;
        for _ in 0..5000 {
            scene.step(0.002);
            most = most.max(sign * scene.world.joint(joint).unwrap().reaction.force[2]);
            let energy = scene.world.energy();
            assert_below(energy.kinetic + energy.potential, 0.01 * scene.weight());
            assert_near(scene.position(bob).length(), 1.0, 1e-6);
        }
        assert_near(most, 3.0 * scene.weight(), 0.01);
    }
}

#[test]
fn a_door_hinge_carries_the_weight_and_its_moment_and_counts_whole_turns() {
    let mut scene = TestScene::new(0.5);
    let door = scene.cuboid([0.8, 0.04, 2.0], [0.4, 0.0, 0.0]);
    let door = scene.add(door.velocity([0.0, 0.8, 0.0]).angular_velocity([0.0, 0.0, 2.0]));
    let hinge = scene.world.add_joint(Joint::hinge(None, door, [0.0; 3], [0.0, 0.0, 1.0])).unwrap();
    scene.run(5.0, 0.002);
    let state = scene.world.joint(hinge).unwrap();
    assert_near(state.angle, 10.0, 1e-3);
    assert_near(state.reaction.force[2], scene.weight(), 1e-3);
    assert_near(DVec3::from(state.reaction.torque).length(), 0.4 * scene.weight(), 1e-3);
    assert_below(scene.axis(door, DVec3::Z).distance(DVec3::Z), 1e-5);
}

#[test]
fn each_link_of_a_hanging_chain_carries_those_below_it() {
    let mut scene = TestScene::new(0.5);
    let mut above = None;
    let joints = (0..10).map(f64::from).map(|k| {
        // Each body of the chain overlaps its neighbours. That is allowed, because jointed bodies do not collide.
        let link =
            scene.add(scene.cuboid([0.02, 0.02, 0.12], [0.0, 0.0, -0.05 - 0.1 * k]).mass(1.0));
        scene.world.add_joint(Joint::ball(above.replace(link), link, [0.0, 0.0, -0.1 * k])).unwrap()
    });
    let joints: Vec<_> = joints.collect();
    scene.run(1.0, 0.005);
    for (k, joint) in joints.into_iter().enumerate() {
        assert_near(scene.world.joint(joint).unwrap().reaction.force[2], (10 - k) as f64 * G, 1e-3);
    }
}

#[test]
fn a_hinged_beam_and_the_ball_under_its_end_share_its_weight() {
    let mut scene = TestScene::new(0.5);
    let floor = scene.floor();
    let beam = scene.add(scene.cuboid([1.2, 0.1, 0.1], [0.6, 0.0, 0.25]).mass(10.0));
    scene.add(scene.sphere(0.1, [1.0, 0.0, 0.1]).mass(1.0));
    let hinge =
        scene.world.add_joint(Joint::hinge(None, beam, [0.0, 0.0, 0.25], [0.0, 1.0, 0.0])).unwrap();
    scene.run(0.5, 0.005);
    assert_near(scene.world.joint(hinge).unwrap().reaction.force[2], 4.0 * G, 0.01);
    assert_near(-scene.force(floor).z, 7.0 * G, 0.01);
}

#[test]
fn joined_bodies_collide_only_if_asked() {
    for collide in [false, true] {
        let mut scene = TestScene::new(0.5);
        let post = scene.add(scene.cuboid([0.2, 1.0, 4.0], [-0.1, 0.0, 0.0]).fixed());
        let bob = scene.add(scene.sphere(0.05, [1.0, 0.0, 0.0]));
        scene.world.add_joint(Joint::ball(post, bob, [0.0; 3]).collide(collide)).unwrap();
        scene.run(1.0, 0.002);
        assert_eq!(scene.position(bob).x > 0.0, collide);
    }
}

#[test]
fn a_light_chain_swinging_a_heavy_end_gains_no_energy() {
    for (integrator, load) in INTEGRATORS.into_iter().flat_map(|i| [1.0, 10.0, 1e3].map(|m| (i, m)))
    {
        let (mut scene, mut above) = (TestScene::new(0.5).by(integrator), None);
        for k in 1..=10 {
            let x = 0.1 * f64::from(k);
            let link = scene.add(scene.sphere(0.02, [x, 0.0, 0.0]).mass(if k == 10 {
                load
            } else {
                0.08
            }));
            scene
                .world
                .add_joint(Joint::ball(above.replace(link), link, [x - 0.1, 0.0, 0.0]))
                .unwrap();
        }
        for _ in 0..2000 {
            scene.step(0.005);
            let energy = scene.world.energy();
            // The energy may rise by 2% of what a fall through the chain's length, 1 m, would release.
            assert!(energy.kinetic + energy.potential < 0.02 * scene.weight(), "{energy:?}");
        }
    }
}

#[test]
fn a_fast_unbalanced_rotor_loads_its_bearing_by_m_r_omega_squared_at_any_step() {
    let mut scene = TestScene::weightless(0.5);
    let rotor = scene.sphere(0.1, [0.01, 0.0, 0.0]).mass(10.0).velocity([0.0, 3.0, 0.0]);
    let rotor = scene.add(rotor.angular_velocity([0.0, 0.0, 300.0]));
    let hinge =
        scene.world.add_joint(Joint::hinge(None, rotor, [0.0; 3], [0.0, 0.0, 1.0])).unwrap();
    scene.run(1.0, 0.02);
    assert_near(scene.world.joint(hinge).unwrap().angle, 300.0, 0.01);
    scene.run(0.01, scene.world.suggested_step().unwrap());
    let force = DVec3::from(scene.world.joint(hinge).unwrap().reaction.force);
    assert_near(force.length(), 10.0 * 0.01 * 300.0 * 300.0, 0.01);
}
