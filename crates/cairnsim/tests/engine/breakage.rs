//! Grains that break: their strength, the statistics of Tavares's model, and what fragments keep.

use crate::spectra::mill;
use crate::test_scene::*;
use cairnsim::{
    Body, BodyId, Breakage, Fill, Grains, Inlet, Material, Mortar, Motion, Part, Press, Shape,
    Tavares,
};

fn mass(scene: &TestScene) -> f64 {
    scene.weight() / G + scene.world.broken().fines_mass
}

/// So many spheres of 20 mm that each hit a floor once, with this `energy` in J/kg, and the scene just after that.
fn drop_test(breakage: Breakage, count: u32, energy: f64) -> TestScene {
    let mut scene = TestScene::of(0.5, |material| material.breakage(breakage).restitution(0.3));
    scene.world.set_gravity(ORIGIN).unwrap();
    let anvil = scene.world.add_material(Material::new(1.0).restitution(0.3)).unwrap();
    scene.add(Body::new(Shape::plane(Z), anvil));
    let speed = (2.0 * energy).sqrt();
    for k in 0..count {
        let place = [0.1 * f64::from(k % 50), 0.1 * f64::from(k / 50), 0.01 + 2.5e-4 * speed];
        scene.world.add_body(scene.sphere(0.01, place).velocity([0.0, 0.0, -speed])).unwrap();
    }
    scene.world.run(6e-4, 1e-4, |_| Ok(())).unwrap();
    scene
}

#[test]
fn drop_tests_give_back_the_probability_and_the_t10_of_the_model() {
    // The median at 20 mm is 15 J/kg. These multiples of it are −1, 0 and 1 standard deviations away.
    let model = Tavares::new(10.0, 0.6, 0.05).size_effect(0.01, 1.0).sigma(0.5);
    for (factor, probability) in [(0.60653, 0.1587), (1.0, 0.5), (1.64872, 0.8413)] {
        let scene = drop_test(Breakage::new(0.012).tavares(model), 2000, 15.0 * factor);
        assert_below(scene.world.broken().grains as f64 / 2000.0 - probability, 0.03);
    }
    for factor in [2.0, 10.0] {
        let scene = drop_test(Breakage::new(0.002).tavares(model.sigma(0.0)), 20, 15.0 * factor);
        let whole = 20.0 * 1000.0 * ball_volume(0.01);
        assert_near(
            scene.world.broken().fines_mass / whole,
            0.6 * (1.0 - (-0.05 * factor).exp()),
            0.05,
        );
        assert_near(mass(&scene), whole, 1e-12);
    }
}

#[test]
fn an_impact_that_does_not_break_a_grain_damages_it() {
    let scene =
        drop_test(Breakage::new(0.005).tavares(Tavares::new(10.0, 0.6, 0.05).gamma(2.5)), 1, 7.5);
    // With this coefficient the law is D = 0.75 / (2 − D).
    assert_near(scene.value(BodyId::from_index(1).unwrap(), "damage"), 0.5, 1e-3);
}

/// A grain of 10 mm on an anvil, after a steel ball of 40 mm has brought it this `energy` in J/kg of the grain.
fn drop_weight(
    ore: impl FnOnce(Material) -> Material,
    restitution: f64,
    energy: f64,
    step: f64,
) -> TestScene {
    let mut scene = TestScene::of(0.5, |material| ore(material.restitution(restitution)));
    let steel = scene.world.add_material(Material::new(7800.0).restitution(restitution)).unwrap();
    scene.add(Body::new(Shape::plane(Z), steel));
    scene.add(scene.sphere(0.005, [0.0, 0.0, 0.005]));
    let speed = (2.0 * energy * 1000.0 / (7800.0 * 64.0)).sqrt();
    let ball = Body::new(Shape::sphere(0.02), steel).position([0.0, 0.0, 0.03001]);
    scene.add(ball.velocity([0.0, 0.0, -speed]));
    scene.world.run(0.003, step, |_| Ok(())).unwrap();
    scene
}

/// The energy in J of a Hertz contact with this effective `radius` at a `force`, if one side has a modulus of 30 GPa.
fn hertz_energy(radius: f64, force: f64) -> f64 {
    0.4 * force * (force / (4.0 / 3.0 * 30e9 / 0.91 * radius.sqrt())).powf(2.0 / 3.0)
}

#[test]
fn a_dropped_weight_breaks_a_grain_once_it_brings_the_energy_whatever_the_restitution() {
    let by_energy = Breakage::new(0.009).tavares(Tavares::new(100.0, 0.5, 0.03));
    let by_stress = Breakage::new(0.009).strength(3e7);
    let force = 3e7 * 1e-4 / 0.9;
    let crushing =
        (hertz_energy(0.005, force) + hertz_energy(0.004, force)) / (1000.0 * ball_volume(0.005));
    for (breakage, needed) in [(by_energy, 100.0), (by_stress, crushing)] {
        for (restitution, step, is_elastic) in [
            (0.0, 1e-3, false),
            (0.3, 1e-4, false),
            (0.8, 1e-3, false),
            (0.5, 2e-6, true),
            (0.5, 1e-3, true),
            (0.9, 1e-3, true),
            (0.9, 2e-5, true),
        ] {
            let ore = |material: Material| match is_elastic {
                true => material.breakage(breakage).youngs_modulus(30e9),
                false => material.breakage(breakage).contact_modulus(30e9),
            };
            let broken = [0.92, 1.08].map(|factor| {
                drop_weight(ore, restitution, factor * needed, step).world.broken().grains
            });
            assert_eq!(broken, [0, 1], "{needed} {restitution} {step}");
        }
    }
}

/// The work in J and the greatest force in N with which a jaw at this `speed` breaks a grain of 20 mm.
fn crush(ore: impl FnOnce(Material) -> Material, speed: f64, step: f64) -> (f64, f64) {
    let mut scene = TestScene::of(0.5, ore);
    let steel = scene.world.add_material(Material::new(7800.0)).unwrap();
    scene.add(Body::new(Shape::plane(Z), steel));
    scene.add(scene.sphere(0.01, [0.0, 0.0, 0.01]));
    let jaw = Body::new(Shape::plane([0.0, 0.0, -1.0]), steel).position([0.0, 0.0, 0.0201]);
    let jaw = scene.add(jaw.motion(Motion::new().translate(move |t| [0.0, 0.0, -speed * t])));
    let (mut done, mut greatest) = (0.0, 0.0_f64);
    while scene.world.broken().grains == 0 {
        let report = scene.world.step(step).unwrap();
        assert!(report.pinched.is_empty() && scene.world.time() < 0.1);
        (done, greatest) = (done + report.work.walls, greatest.max(scene.force(jaw).z));
    }
    (done, greatest)
}

#[test]
fn a_jaw_crushes_a_grain_with_the_work_and_the_force_of_hertzs_law() {
    let force = 1e7 * 4e-4 / 0.9;
    let work = 2.0 * hertz_energy(0.01, force);
    let tavares = Tavares::new(work / (1000.0 * ball_volume(0.01)), 0.5, 0.03);
    for breakage in [Breakage::new(0.019).strength(1e7), Breakage::new(0.019).tavares(tavares)] {
        for (step, is_elastic) in [(2e-3, false), (1e-4, false), (1e-4, true)] {
            let ore = |material: Material| match is_elastic {
                true => material.breakage(breakage).youngs_modulus(30e9),
                false => material.breakage(breakage).contact_modulus(30e9),
            };
            let (done, greatest) = crush(ore, 0.02, step);
            assert_near(done, work, 0.06);
            // A load is a mean over its step.
            if step < 1e-3 {
                assert_near(greatest, force, 0.05);
            }
        }
    }
}

#[test]
fn a_weak_grain_takes_no_more_than_its_work_of_fracture_from_a_jaw() {
    // The weakest breaks under a hundred times its weight.
    for strength in [1e6, 1e5, 1e4] {
        for (speed, step) in [(0.2, 2e-3), (0.2, 1e-4), (0.03, 2e-3), (0.003, 1e-4)] {
            let breakage = Breakage::new(0.019).strength(strength);
            let (done, _) = crush(|ore| ore.breakage(breakage).contact_modulus(30e9), speed, step);
            assert_near(done, 2.0 * hertz_energy(0.01, strength * 4e-4 / 0.9), 0.02);
        }
    }
}

/// The force in N at which a slow press crushes a sphere of this `size`.
fn crushing_force(breakage: Breakage, size: f64, scale: f64) -> f64 {
    let mut scene = TestScene::of(0.5, |material| material.breakage(breakage));
    scene.world.set_gravity(ORIGIN).unwrap();
    scene.floor();
    scene.add(scene.sphere(size / 2.0, [0.0, 0.0, size / 2.0]));
    let plate = scene.body(Shape::plane([0.0, 0.0, -1.0]), [0.0, 0.0, size]);
    scene.world.add_press(plate, Press::force(move |time| scale * time)).unwrap();
    while scene.world.step(0.005).unwrap().broken_grains.is_empty() {
        assert!(scene.world.time() < 5.0);
    }
    scale * scene.world.time()
}

#[test]
fn a_press_crushes_grains_at_their_strength_with_weibulls_scatter_and_effect_of_size() {
    let plain = Breakage::new(0.004).strength(1e7);
    assert_near(0.9 * crushing_force(plain, 0.01, 250.0) / 1e-4, 1e7, 0.015);
    for size in [0.01, 0.02_f64] {
        let typical = 1e7 * (size / 0.01).powf(-1.0) * size * size / 0.9;
        let scattered = |seed| {
            Breakage::new(0.8 * size)
                .strength(1e7)
                .weibull_modulus(3.0)
                .reference_size(0.01)
                .seed(seed)
        };
        let forces: Vec<_> =
            (0..300).map(|seed| crushing_force(scattered(seed), size, typical) / typical).collect();
        for stress in [0.6, 1.0, 1.3_f64] {
            let survivors = forces.iter().filter(|&&force| force > stress).count() as f64 / 300.0;
            assert_below(survivors - (-stress.powi(3)).exp(), 0.08);
        }
    }
}

#[test]
fn fragments_keep_the_kind_the_mass_and_the_momentum_of_their_parents_and_gain_no_energy() {
    let rock = sample_shapes().swap_remove(6);
    for (shape, kind) in
        [(Shape::sphere(0.01), "sphere"), (Shape::cuboid([0.02; 3]), "hull"), (rock, "hull")]
    {
        // Small fragments are strong, or they would break each other into millions.
        let model = Tavares::new(1.0, 0.3, 0.001).size_effect(0.012, 12.0);
        let breakage = Breakage::new(1e-5).tavares(model);
        let mut scene = TestScene::of(0.5, |material| material.breakage(breakage).restitution(0.5));
        scene.world.set_gravity(ORIGIN).unwrap();
        scene.add(
            scene
                .body(shape.clone(), ORIGIN)
                .velocity([9.0, 1.0, 0.0])
                .angular_velocity([0.0, 30.0, 50.0]),
        );
        scene.add(scene.body(shape, [0.05, 0.008, 0.0]));
        let momentum = |scene: &TestScene| {
            scene.free().map(|body| DVec3::from(body.velocity()) * body.mass()).sum::<DVec3>()
        };
        let (before, mut energy) = ((mass(&scene), momentum(&scene)), scene.energy());
        for _ in 0..30 {
            scene.world.step(0.0005).unwrap();
            assert!(
                scene.energy() <= std::mem::replace(&mut energy, scene.energy()) * (1.0 + 1e-4)
            );
        }
        let broken = scene.world.broken();
        assert!(
            broken.grains >= 2
                && broken.fragments > 4
                && scene.free().all(|body| body.shape().kind().name == kind)
        );
        assert_near(mass(&scene), before.0, 1e-12);
        // The fines carry their own momentum away.
        assert_below(
            momentum(&scene).distance(before.1),
            1e-6 * before.1.length() + 10.0 * broken.fines_mass,
        );
        assert_below(broken.fines_mass, 0.01 * before.0);
    }
}

pub fn ore(material: Material) -> Material {
    material.breakage(Breakage::new(0.006).tavares(Tavares::new(0.4, 0.5, 0.05).sigma(0.5)))
}

#[test]
fn a_mill_that_may_not_shorten_its_step_for_its_blows_says_so() {
    let misses = |max_subdivisions| {
        let mut scene = mill(ore, 100);
        scene.configure(|solver| solver.max_subdivisions = max_subdivisions);
        let reports: Vec<_> = (0..300).map(|_| scene.world.step(0.002).unwrap()).collect();
        // Hertz's law gives a ball of 110 g that falls on such grains about 0.2 ms.
        let last = &reports[299];
        assert!(last.substeps >= 4 || max_subdivisions.is_some());
        last.inaccuracy.is_some_and(|own| own.ratio > 2.0)
    };
    assert_eq!([misses(None), misses(Some(0))], [false, true]);
}

#[test]
fn a_mill_keeps_its_mass() {
    let mut scene = mill(ore, 100);
    let before = mass(&scene);
    scene.world.run(1.0, 0.001, |_| Ok(())).unwrap();
    assert!(scene.world.broken().grains > 20 && scene.world.broken().fines_mass > 0.0);
    assert_near(mass(&scene), before, 1e-12);
}

#[test]
fn agglomerates_are_bonded_within_and_not_to_each_other_and_shatter_in_a_hard_fall() {
    for (speed, holds) in [(0.0, true), (20.0, false)] {
        let mut scene = TestScene::of(0.5, |material| {
            material.bond(Mortar::new(1e6, 1e6).fracture_energy(20.0))
        });
        scene.floor();
        let parts = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0]]
            .map(|at| Part::new(Shape::sphere(0.005)).position(at.map(|x| x * 0.005)));
        let grains = Grains::new(Shape::compound(&parts).unwrap(), scene.material).agglomerates();
        let fill = Fill::of(grains, cuboid(ORIGIN, [0.1, 0.1, 0.03]))
            .count(8)
            .velocity([0.0, 0.0, -speed]);
        scene.world.add_fill(fill).unwrap();
        scene.world.bond().unwrap();
        assert_eq!((scene.free().count(), scene.world.bonds()), (24, 16));
        scene.world.run(0.1, 0.001, |_| Ok(())).unwrap();
        assert!(
            if holds { scene.world.bonds() == 16 } else { scene.world.bonds() < 8 },
            "{}",
            scene.world.bonds()
        );
    }
}

#[test]
fn agglomerates_and_recycling_are_refused_together_in_either_order() {
    for recycles_first in [true, false] {
        let mut scene = TestScene::of(0.5, |material| material.bond(Mortar::new(1e6, 1e6)));
        let parts = [0.0, 0.01].map(|x| Part::new(Shape::sphere(0.005)).position([x, 0.0, 0.0]));
        let grains = Grains::new(Shape::compound(&parts).unwrap(), scene.material).agglomerates();
        let outlet = scene.world.add_outlet(cuboid([0.0, 0.0, -1.0], [0.1, 0.1, -0.5]));
        let region = || cuboid(ORIGIN, [0.1; 3]);
        let mut inlets =
            [Inlet::new(grains, region()).rate(|_| 1.0), Inlet::recycling(outlet, region())];
        inlets.rotate_left(recycles_first.into());
        let [first, second] = inlets.map(|inlet| scene.world.add_inlet(inlet));
        let error = second.unwrap_err().to_string();
        assert!(first.is_ok() && error.contains("recycle") && error.contains("agglomerate"));
    }
}
