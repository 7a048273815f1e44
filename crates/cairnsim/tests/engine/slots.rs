//! Bodies that enter and leave between sorts. Their slots are vacant before and after, and must act as nothing.

use crate::test_scene::*;
use cairnsim::{Force, Inlet, Measure};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Spheres of radius 10 mm that rest apart on a floor, in rows of 50. There are enough for several tiles.
fn carpet() -> (TestScene, Vec<cairnsim::BodyId>) {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    let place = |k: i32| [0.05 * f64::from(k % 50), 0.05 * f64::from(k / 50), 0.01];
    let ids = (0..3500).map(|k| scene.add(scene.sphere(0.01, place(k)))).collect();
    (scene, ids)
}

#[test]
fn a_body_that_enters_rests_on_its_neighbour_and_falls_when_that_has_left() {
    let (mut scene, ids) = carpet();
    scene.step(0.002);
    // The first to enter causes a sort, which leaves spare slots for the others.
    let mut pairs = Vec::new();
    for below in [7, 1800, 3499].map(|k| ids[k]) {
        let above = scene.sphere(0.01, scene.position(below) + glam::DVec3::Z * 0.02).tracked();
        pairs.push((below, scene.add(above)));
        scene.run(0.01, 0.002);
    }
    let weight = 9.81 * scene.world.body(ids[0]).unwrap().mass();
    for &(_, above) in &pairs {
        assert_near(scene.position(above).z, 0.03, 1e-3);
        assert_near(scene.force(above).z, weight, 1e-3);
    }
    scene.world.remove_bodies(&pairs.iter().map(|&(below, _)| below).collect::<Vec<_>>()).unwrap();
    scene.run(0.04, 0.002);
    pairs.iter().for_each(|&(_, above)| assert_near(-scene.velocity(above).z, G * 0.04, 1e-3));
    scene.run(0.06, 0.002);
    pairs.iter().for_each(|&(_, above)| assert_near(scene.position(above).z, 0.01, 2e-3));
}

#[test]
fn vacant_slots_add_nothing_to_counts_energies_forces_measures_or_rays() {
    let mut scene = TestScene::weightless(0.5);
    let source = cuboid([-0.5, -0.5, 1.0], [0.5, 0.5, 1.1]);
    let inlet = Inlet::new(scene.grains(0.01), source).rate(|_| 1000.0).velocity([0.0, 0.0, -1.0]);
    let inlet = scene.world.add_inlet(inlet).unwrap();
    let outlet = scene.world.add_outlet(cuboid([-1.0, -1.0, -1.0], [1.0, 1.0, 0.5]));
    // No body ever reaches the origin, where a vacant slot's record lies.
    let centre = scene.world.add_measure(Measure::region(cuboid([-0.2; 3], [0.2; 3]))).unwrap();
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let count = move |_: cairnsim::BodyView, _| {
        counter.fetch_add(1, Ordering::Relaxed);
        [ORIGIN; 2]
    };
    scene.world.add_force(Force::field(count)).unwrap();

    let mass = 1000.0 * ball_volume(0.01);
    for _ in 0..100 {
        let before = scene.world.free_bodies();
        assert_eq!(scene.step(0.01).substeps, 1);
        assert_eq!(calls.swap(0, Ordering::Relaxed), before);
        let present =
            scene.world.inlet(inlet).unwrap().count - scene.world.outlet(outlet).unwrap().count;
        assert_eq!((scene.world.free_bodies(), scene.world.bodies().count()), (present, present));
        assert_near(scene.world.energy().kinetic, 0.5 * mass * present as f64, 1e-9);
        assert_eq!(scene.reading(centre, "solid_fraction"), 0.0);
        assert_eq!(scene.world.cast_ray([-5.0, 0.0, 0.0], X, 10.0, |_| true), None);
    }
    assert!(scene.world.outlet(outlet).unwrap().count > 300);
}
