//! Stacks of spheres and boxes that must stand, topple or come to rest.

use crate::test_scene::*;

#[test]
fn a_column_of_ten_spheres_stands_on_the_floor() {
    let mut scene = TestScene::new(0.5);
    let floor = scene.floor();
    let column: Vec<_> = (0..10)
        .map(|k| scene.add(scene.sphere(0.01, [0.0, 0.0, 0.01 + 0.02 * f64::from(k)])))
        .collect();
    for _ in 0..400 {
        scene.step(0.005);
        assert_near(-scene.force(floor).z, scene.weight(), 0.01);
    }
    assert_below(scene.position(column[9]).distance(DVec3::Z * 0.19), 1e-6);
}

#[test]
fn a_tower_of_twenty_boxes_stands_on_the_floor() {
    // First the boxes are aligned, and then each is slightly turned and shifted.
    for (twist, shift) in [(0.0, 0.0), (0.3, 0.004)] {
        let mut scene = TestScene::new(0.5);
        let floor = scene.floor();
        let place =
            |k: f64| DVec3::new(shift * (2.0 * k).sin(), shift * (3.0 * k).cos(), 0.05 + 0.1 * k);
        let storey = |k: f64| scene.cuboid([0.1; 3], place(k)).rotation([0.0, 0.0, 1.0], twist * k);
        let storeys: Vec<_> = (0..20).map(f64::from).map(storey).collect();
        let tower: Vec<_> = storeys.into_iter().map(|storey| scene.add(storey)).collect();
        for _ in 0..1000 {
            scene.step(0.005);
            assert_near(-scene.force(floor).z, scene.weight(), 0.01);
        }
        assert_below(scene.position(tower[19]).distance(place(19.0)), 1e-3);
    }
}

#[test]
fn a_tower_of_sixty_bricks_does_not_sway() {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    let place = |k: u32| {
        DVec3::new(0.002 * f64::from(k % 2), 0.001 * f64::from(k % 3), 0.065 * (f64::from(k) + 0.5))
    };
    let tower: Vec<_> =
        (0..60).map(|k| scene.add(scene.cuboid([0.2, 0.1, 0.065], place(k)))).collect();
    for _ in 0..400 {
        scene.step(0.005);
        assert_below(scene.position(tower[59]).distance(place(59)), 5e-5);
    }
}

#[test]
fn a_box_overhanging_a_ledge_falls_only_if_its_centre_is_past_the_edge() {
    for (overhang, falls) in [(-0.002, false), (0.002, true)] {
        let mut scene = TestScene::new(0.8);
        scene.floor();
        scene.add(scene.cuboid([1.0, 1.0, 0.5], [-0.5, 0.0, 0.25]).fixed());
        let plank = scene.add(scene.cuboid([0.4, 0.1, 0.04], [overhang, 0.0, 0.52]));
        scene.run(3.0, 0.002);
        assert_eq!(scene.position(plank).z < 0.5, falls);
    }
}

#[test]
fn a_load_off_centre_gives_the_floor_its_moment() {
    let mut scene = TestScene::new(0.5);
    let floor = scene.floor();
    scene.add(scene.cuboid([0.1; 3], [2.0, 0.0, 0.05]));
    scene.add(scene.sphere(0.05, [0.0, 3.0, 0.05]).mass(1.0));
    scene.run(0.1, 0.005);
    let torque = scene.world.body(floor).unwrap().contact_load().unwrap().torque;
    assert_near(torque[0], -3.0 * G, 1e-4);
    assert_near(torque[1], 2.0 * G, 1e-4);
}

#[test]
fn tumbling_boxes_come_to_rest_without_gaining_energy() {
    let mut scene = TestScene::new(0.5);
    let walls = scene.bin(DVec3::ZERO, 0.45);
    for k in 0..72 {
        let (cell, k) =
            (DVec3::new((k % 3).into(), (k / 3 % 3).into(), (k / 9).into()), f64::from(k));
        let body = scene.cuboid([0.1, 0.07, 0.05], (cell + 0.5) * 0.15);
        scene.add(body.rotation([k.sin(), k.cos(), (3.0 * k).sin()], k));
    }
    let total = |scene: &TestScene| scene.world.energy().kinetic + scene.world.energy().potential;
    let start = total(&scene);
    for _ in 0..600 {
        let before = total(&scene);
        scene.step(0.005);
        assert!(total(&scene) < before + 1e-3 * start);
    }
    assert_below(scene.world.energy().kinetic, 1e-6 * start);
    assert_near(-walls.map(|wall| scene.force(wall).z).iter().sum::<f64>(), scene.weight(), 0.01);
}
