use crate::test_scene::*;
use cairnsim::{BodyId, Joint, Mortar};

#[test]
fn islands_are_joined_by_joints_bonds_and_contacts_that_may_close_but_not_by_walls() {
    let mut scene = TestScene::of(0.5, |material| material.bond(Mortar::new(1e6, 1e6)));
    scene.floor();
    let bonded = [0.05, 0.15].map(|z| scene.add(scene.cuboid([0.1; 3], [0.0, 0.0, z])));
    scene.world.bond().unwrap();
    let stacked = [0.05, 0.15].map(|z| scene.add(scene.sphere(0.05, [1.0, 0.0, z])));
    let alone = scene.add(scene.sphere(0.05, [2.0, 0.0, 0.05]));
    let jointed = [3.0, 3.5].map(|x| scene.add(scene.sphere(0.05, [x, 0.0, 1.0])));
    scene.join(Joint::ball(jointed[0], jointed[1], [3.25, 0.0, 1.0]));
    // Their gap of 0.1 m closes in 0.01 s.
    let target = scene.add(scene.sphere(0.05, [5.0, 0.0, 1.0]));
    let shot = scene.add(scene.sphere(0.05, [5.2, 0.0, 1.0]).velocity([-10.0, 0.0, 0.0]));

    let common: [Vec<BodyId>; 4] = [bonded.into(), stacked.into(), vec![alone], jointed.into()];
    let [short, long] = [0.001, 0.02].map(|step| scene.world.islands(step).unwrap());
    assert_eq!(short.small, [&common[..], &[vec![target], vec![shot]]].concat());
    assert_eq!(long.small, [&common[..], &[vec![target, shot]]].concat());
    assert!(short.bulk.is_empty() && long.bulk.is_empty());
}

#[test]
fn islands_of_over_a_hundred_bodies_make_up_the_bulk() {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    let rows = [(100, 0.0), (101, 1.0), (1500, 2.0)].map(|(count, y)| {
        let place = |k: i32| [0.02 * f64::from(k), y, 0.01];
        (0..count).map(|k| scene.add(scene.sphere(0.01, place(k)))).collect::<Vec<_>>()
    });
    let islands = scene.world.islands(0.001).unwrap();
    assert_eq!(islands.small, rows[..1]);
    assert_eq!(islands.bulk, rows[1..].concat());

    // Without its middle body, the second row is two islands of 50.
    scene.world.remove_bodies(&[rows[1][50]]).unwrap();
    let islands = scene.world.islands(0.001).unwrap();
    assert_eq!(islands.small, [&rows[0][..], &rows[1][..50], &rows[1][51..]]);
    assert_eq!(islands.bulk, rows[2]);
}
