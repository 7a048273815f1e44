//! Inlets: their rates, mixtures and recycling, and the balance of mass with outlets.

use crate::test_scene::*;
use cairnsim::{Grains, Inlet, Material, Measure, Shape, Sizes};

#[test]
fn an_inlet_adds_the_integral_of_its_rate_until_its_total() {
    let mut scene = TestScene::new(0.3);
    let region = |x: f64| cuboid([x, 0.0, 0.0], [x + 0.3, 0.3, 0.1]);
    let ramp =
        Inlet::new(scene.grains(0.01), region(0.0)).rate(|time| 800.0 * time).active(0.5, 1.0);
    let limited = Inlet::new(scene.grains(0.01), region(1.0)).rate(|_| 150.0).count(100);
    let ids = [ramp, limited].map(|inlet| scene.world.add_inlet(inlet).unwrap());
    for expected in [[0, 75], [300, 100], [300, 100]] {
        scene.run(0.5, 0.005);
        assert_eq!(ids.map(|id| scene.world.inlet(id).unwrap().count), expected);
    }
    assert_eq!(scene.world.free_bodies(), 400);
}

#[test]
fn a_mass_rate_of_a_mixture_is_kept_and_no_body_goes_missing() {
    let mut scene = TestScene::new(0.3).periodic([0.2, 0.0, 0.0]);
    let dense = scene.world.add_material(Material::new(3000.0)).unwrap();
    let rocks = sample_shapes()
        .into_iter()
        .take(7)
        .map(|shape| (Grains::new(shape, dense).sizes(Sizes::uniform(0.004, 0.005)), 1.0));
    let mixture = Grains::mixture([(scene.grains(0.005), 0.3), (Grains::mixture(rocks), 0.7)]);
    let inlet =
        Inlet::new(mixture, cuboid([0.0, 0.0, 0.2], [0.2, 0.2, 0.25])).velocity([0.5, 0.0, -0.5]);
    let inlet = scene.world.add_inlet(inlet.mass_rate(|_| 2.0)).unwrap();
    let outlet = scene.world.add_outlet(cuboid([-1.0; 3], [1.0, 1.0, 0.0]));
    let times = scene.world.add_measure(Measure::residence(outlet)).unwrap();
    for _ in 0..750 {
        assert_eq!(scene.step(0.002).blocked_inlets, []);
        let (added, removed) =
            (scene.world.inlet(inlet).unwrap(), scene.world.outlet(outlet).unwrap());
        assert_eq!(added.count, removed.count + scene.world.free_bodies());
        assert_below(added.mass - removed.mass - scene.weight() / G, 1e-9);
        assert_below(added.mass - 2.0 * scene.world.time(), 0.006);
    }
    let exits = scene.world.field(times).unwrap().arrays;
    let heavy: f64 =
        exits[3].2.iter().zip(&exits[4].2).map(|(mass, material)| mass * material).sum();
    assert_near(heavy, 0.7 * scene.world.outlet(outlet).unwrap().mass, 0.02);
    // The residence time is that of a free fall from the inlet's mean height of 0.225 m, starting at 0.5 m/s.
    assert_near(
        scene.reading(times, "mean_residence"),
        ((0.25 + 2.0 * G * 0.225).sqrt() - 0.5) / G,
        0.02,
    );
}

#[test]
fn recycling_keeps_every_shape_and_mass() {
    let mut scene = TestScene::new(0.3);
    for (shape, k) in sample_shapes().into_iter().zip(1..) {
        scene.add(scene.body(shape, [0.1 * f64::from(k), 0.0, 0.2]).mass(f64::from(k)));
    }
    let census = |scene: &TestScene| {
        let mut all: Vec<_> = scene
            .free()
            .map(|body| (body.mass(), body.shape().as_particle(None).unwrap(), body.inertia()))
            .collect();
        all.sort_by(|a, b| a.0.total_cmp(&b.0));
        all
    };
    let (before, outlet) =
        (census(&scene), scene.world.add_outlet(cuboid([-9.0; 3], [9.0, 9.0, 0.0])));
    scene
        .world
        .add_inlet(Inlet::recycling(outlet, cuboid([0.0, 0.0, 0.2], [1.0, 1.0, 0.3])))
        .unwrap();
    scene.run(1.0, 0.005);
    assert!(
        scene.world.outlet(outlet).unwrap().count >= 32
            && scene.free().all(|body| body.id().index() > 20)
    );
    assert_eq!(census(&scene), before);
}

#[test]
fn a_buried_inlet_says_so_and_catches_up() {
    let mut scene = TestScene::new(0.3);
    scene.add(scene.cuboid([1.0; 3], ORIGIN).fixed().active(0.0, 0.1));
    let inlet =
        Inlet::new(Grains::new(Shape::sphere(0.01), scene.material), cuboid(ORIGIN, [0.3; 3]));
    let inlet = scene.world.add_inlet(inlet.rate(|_| 1000.0)).unwrap();
    assert!((0..20).all(|_| scene.step(0.005).blocked_inlets == [inlet]));
    assert_eq!((scene.step(0.005).blocked_inlets.len(), scene.world.free_bodies()), (0, 105));
}
