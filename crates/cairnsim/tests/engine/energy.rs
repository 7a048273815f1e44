//! The energy balance: each term has the value that its law gives, and together they explain the change of energy.

use crate::test_scene::*;
use cairnsim::{Force, Joint, Motor, Spring, Work};

/// The work of a run, which must explain its change of energy to a hundredth of its largest term.
#[track_caller]
fn work_of(mut scene: TestScene, duration: f64) -> Work {
    let before = scene.energy();
    let work = scene.world.run(duration, 0.005, |_| Ok(())).unwrap().work;
    let largest = work.inputs().chain(work.losses()).map(|term| term.1.abs()).fold(0.0, f64::max);
    assert_below(scene.energy() - before - work.net(), 0.01 * largest);
    work
}

#[test]
fn a_belt_spends_as_much_on_friction_as_it_gives_to_a_parcel() {
    let mut scene = TestScene::new(0.5);
    scene.add(
        scene.cuboid([9.0, 1.0, 0.1], DVec3::Z * -0.05).fixed().surface_velocity([2.0, 0.0, 0.0]),
    );
    scene.add(scene.cuboid([0.2, 0.2, 0.1], DVec3::Z * 0.05).mass(3.0));
    let work = work_of(scene, 1.0);
    assert_near(work.walls, 3.0 * 2.0 * 2.0, 0.005);
    assert_near(work.friction, 0.5 * 3.0 * 2.0 * 2.0, 0.005);
}

#[test]
fn an_impact_takes_all_but_the_square_of_the_restitution() {
    for restitution in [0.0, 0.6] {
        let mut scene = TestScene::of(0.5, |material| material.restitution(restitution));
        scene.floor();
        scene.add(scene.sphere(0.05, DVec3::Z * 1.05).mass(2.0));
        assert_near(
            work_of(scene, 0.7).impacts,
            2.0 * G * (1.0 - restitution * restitution),
            0.005,
        );
    }
}

#[test]
fn rolling_friction_takes_all_the_energy_of_a_rolling_ball() {
    let mut scene = TestScene::of(0.5, |material| material.rolling_friction(0.2));
    scene.floor();
    scene.add(
        scene.sphere(0.1, DVec3::Z * 0.1).mass(1.0).velocity(X).angular_velocity([0.0, 10.0, 0.0]),
    );
    assert_near(work_of(scene, 1.0).rolling, 0.7, 0.005);
}

#[test]
fn a_motor_lifts_a_weight_against_the_friction_of_its_joint() {
    let mut scene = TestScene::new(0.5);
    let car = scene.add(scene.sphere(0.1, ORIGIN).mass(2.0));
    scene.join(Joint::slider(None, car, ORIGIN, Z).friction(5.0).motor(Motor::speed(|t| t)));
    let work = work_of(scene, 1.0);
    assert_near(work.joints, 5.0 * 0.5, 0.005);
    assert_near(work.motors, (2.0 * G + 5.0) * 0.5 + 0.5 * 2.0, 0.005);
}

#[test]
fn a_damper_takes_half_of_the_work_of_a_sudden_load() {
    let mut scene = TestScene::weightless(0.5);
    let bob = scene.add(scene.sphere(0.05, ORIGIN).mass(1.0).force([0.0, 0.0, -10.0]));
    scene
        .world
        .add_spring(Spring::new(None, bob, [Z, ORIGIN]).stiffness(100.0).damping(8.0))
        .unwrap();
    let work = work_of(scene, 3.0);
    assert_near(work.forces, 10.0 * 0.1, 0.005);
    assert_near(work.joints, 0.5 * 10.0 * 0.1, 0.005);
}

#[test]
fn drag_takes_all_the_energy_of_a_ball_that_it_stops() {
    let mut scene = TestScene::weightless(0.5);
    scene.add(scene.sphere(0.1, ORIGIN).mass(1.0).velocity(X));
    scene.world.add_force(Force::drag(5.0, 0.0, [0.0; 3])).unwrap();
    assert_near(work_of(scene, 1.0).drag, 0.5, 0.005);
}

#[test]
fn elastic_impacts_of_tumbling_hulls_in_bulk_count_as_no_loss() {
    let mut scene = TestScene::of(0.0, |it| it.restitution(1.0)).periodic([0.08, 0.08, 0.0]);
    scene.floor();
    let corners = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
    let shape = cairnsim::Shape::hull(&corners).unwrap().as_particle(Some(0.005)).unwrap();
    let region = cuboid(ORIGIN, [0.08, 0.08, 0.12]);
    scene.world.add_fill(cairnsim::Fill::new(130, shape, scene.material, region)).unwrap();
    let energy = scene.energy();
    let report = scene.world.run(0.6, 0.002, |_| Ok(())).unwrap();
    assert_below(report.work.impacts, 0.025 * energy);
}
