//! Contact forces at the level of accelerations.

use crate::test_scene::*;
use cairnsim::{Contact, Joint, Method, Motion, Plane, Shape, Spring};

fn sum(contacts: &[Contact]) -> DVec3 {
    contacts.iter().map(|contact| DVec3::from(contact.force)).sum()
}

#[track_caller]
fn total(scene: &TestScene) -> DVec3 {
    let found = scene.world.contact_forces().unwrap();
    assert!(found.solved && found.impulses.is_empty(), "{found:?}");
    sum(&found.contacts)
}

#[test]
fn a_stack_is_carried_by_pivoting_alone() {
    let mut scene = TestScene::new(0.5);
    let floor = scene.floor();
    (0..5)
        .for_each(|k| _ = scene.add(scene.cuboid([0.1; 3], [0.0, 0.0, 0.05 + 0.1 * f64::from(k)])));
    let mut found = scene.world.contact_forces().unwrap();
    found.contacts.retain(|contact| contact.bodies[1] == floor);
    assert!(found.solved && found.method == Method::Dantzig, "{found:?}");
    assert_below(sum(&found.contacts).distance(DVec3::Z * scene.weight()), 1e-7);
}

#[test]
fn friction_holds_gives_way_or_opposes_the_slip() {
    let heading = DVec3::new(0.6, 0.8, 0.0);
    for (pull, speed, friction) in [(3.0, 0.0, -3.0), (6.0, 0.0, -0.5 * G), (3.0, -1.0, 0.5 * G)] {
        let mut scene = TestScene::new(0.5);
        scene.world.set_gravity((heading * pull - DVec3::Z * G).into()).unwrap();
        scene.floor();
        let block = scene.cuboid([0.2, 0.2, 0.1], [0.0, 0.0, 0.05]).mass(1.0);
        scene.add(block.velocity((heading * speed).into()));
        assert_below(total(&scene).distance(heading * friction + DVec3::Z * G), 1e-5);
    }
}

/// A ball of radius r that rolls at speed v over the top of a dome of radius R feels a normal force of N = m (g − v² /
/// (R + r)), or none if that is negative.
#[test]
fn a_ball_is_lighter_on_top_of_a_dome() {
    for speed in [1.0, 3.0, 4.0] {
        let mut scene = TestScene::new(0.8);
        scene.add(scene.sphere(0.9, ORIGIN).fixed());
        let ball = scene.sphere(0.1, Z).mass(1.0).velocity([speed, 0.0, 0.0]);
        scene.add(ball.angular_velocity([0.0, speed / 0.1, 0.0]));
        assert_below(total(&scene).distance(DVec3::Z * (G - speed * speed).max(0.0)), 0.01);
    }
}

#[test]
fn joints_springs_and_moving_floors_take_their_share() {
    let mut scene = TestScene::new(0.0);
    let lift = Motion::new().translate(|t| [0.0, 0.0, 0.5 * 2.0 * t * t]);
    scene.add(scene.body(Shape::plane(Z), ORIGIN).motion(lift));
    scene.add(scene.sphere(0.1, [0.0, 0.0, 0.1]).mass(1.0));
    assert_near(total(&scene).z, G + 2.0, 1e-4);

    // A hinged bar rests its far end on a post, and a spring lifts its middle by 4 N.
    let mut scene = TestScene::new(0.3);
    let bar = scene.add(scene.bar([0.0, 0.0, 0.11], [1.0, 0.0, 0.11]));
    scene.join(Joint::hinge(None, bar, [0.0, 0.0, 0.11], Y));
    scene.add(scene.sphere(0.1, [0.8, 0.0, 0.0]).fixed());
    let spring = Spring::new(None, bar, [[0.5, 0.0, 1.11], [0.5, 0.0, 0.11]]);
    scene.world.add_spring(spring.rest_length(0.9).stiffness(40.0)).unwrap();
    assert_near(total(&scene).z, (G - 4.0) * 0.5 / 0.8, 1e-4);
}

/// Painlevé's paradox. Under a normal force N, the sliding tip's normal acceleration is `−g + N (1 + 16 (cos² θ − μ sin
/// θ cos θ))`. Where the factor of N is negative, no finite force keeps the tip out of the floor.
#[test]
fn painleves_rod_takes_an_impulse_where_no_force_will_do() {
    let (sin, cos) = 72_f64.to_radians().sin_cos();
    for friction in [0.3, 0.75] {
        let mut scene = TestScene::new(friction);
        scene.world.set_plane(Plane::Xz).unwrap();
        scene.floor();
        let rod = scene
            .body(Shape::capsule(1e-4, 2.0), [cos, 0.0, sin + 1e-4])
            .rotation(Y, 18_f64.to_radians());
        scene.add(rod.velocity([-1.0, 0.0, 0.0]).mass(1.0).inertia([1.0 / 16.0; 3]));
        let found = scene.world.contact_forces().unwrap();
        let mobility = 1.0 + 16.0 * (cos * cos - friction * sin * cos);
        if mobility > 0.0 {
            assert_near(sum(&found.contacts).z, G / mobility, 1e-3);
            continue;
        }
        let (impulse, along) =
            (sum(&found.impulses), friction + 16.0 * (friction * sin * sin - sin * cos));
        assert!(found.solved && found.contacts.is_empty());
        assert_near(impulse.z, 1.0 / along, 1e-3);
        assert_near(impulse.x, friction * impulse.z, 1e-9);
    }
}
