//! Random scenes that mix the features, and what must hold in every one.
//!
//! `CAIRNSIM_SEEDS=500 CAIRNSIM_FIRST_SEED=100` tries others.

use crate::test_scene::*;
use cairnsim::{Fill, Grains, Inlet, Joint, Mortar, Motion, Motor, Spring, World};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const SIDE: f64 = 0.12;
const STEP: f64 = 0.002;
/// The seeds that every `Setting` runs. Seed 9, and the further seeds that each test names, once exposed bugs.
const SEEDS: [u64; 4] = [0, 1, 2, 9];

struct Random(Pcg64);

impl Random {
    fn odds(&mut self, chance: f64) -> bool {
        self.0.random_bool(chance)
    }

    /// Zero with probability 1/2, and otherwise uniform up to `most`.
    fn maybe(&mut self, most: f64) -> f64 {
        self.0.random_range(-most..most).max(0.0)
    }

    fn vector(&mut self, most: f64) -> DVec3 {
        DVec3::from_array([(); 3].map(|()| self.0.random_range(-most..most)))
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.0.random_range(..options.len())].clone()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    /// No gravity and no walls, so that momentum is conserved.
    Space,
    /// Gravity and static walls, so that the sum of kinetic and potential energy cannot rise.
    Bin,
    /// A bin with moving walls, motors, inlets and outlets, which all may add energy.
    Driven,
}

/// Adds a chain of five bodies, each attached to the one before by a random type of joint or by a spring.
fn add_chain(scene: &mut TestScene, random: &mut Random, setting: Setting) {
    let (shapes, mut last) = (sample_shapes(), None);
    for k in 0..5 {
        let at = DVec3::new(0.016 + 0.022 * f64::from(k), 0.06, 0.05);
        let body = scene.body(random.pick(&shapes), at).mass(random.pick(&[0.002, 0.01, 0.2]));
        let body =
            body.rotation(random.vector(1.0).into(), 1.0).velocity(random.vector(0.3).into());
        let id = scene.add(body.angular_velocity(random.vector(10.0).into()));
        let Some(other) = last.replace(id) else { continue };
        let ends = [other, id].map(|id| scene.position(id).into());
        let (anchor, axis) = ((at - DVec3::X * 0.011).into(), random.vector(1.0).into());
        let hinge = Joint::hinge(other, id, anchor, axis);
        let joints = [
            Joint::ball(other, id, anchor),
            Joint::fixed(other, id, anchor).break_force(1.0),
            Joint::slider(other, id, anchor, axis).limits(-0.005, 0.005),
            Joint::distance(other, id, ends),
            Joint::rope(other, id, ends),
            hinge.clone().limits(-0.5, 0.5).friction(1e-5),
            match setting {
                Setting::Driven => hinge.motor(Motor::speed(|_| 5.0).max_force(0.01)),
                _ => hinge,
            },
        ];
        if random.odds(0.15) {
            // The spring is soft, because within each oscillation Euler's rule errs in its energy by a fraction of
            // about ω h, which the test would take for a gain.
            let spring = Spring::new(other, id, ends).stiffness(2.0).damping(random.maybe(0.1));
            scene.world.add_spring(spring).unwrap();
        } else {
            scene.join(random.pick(&joints));
        }
    }
}

fn random_scene(seed: u64, setting: Setting) -> TestScene {
    let random = &mut Random(Pcg64::seed_from_u64(seed));
    let is_periodic = random.odds(0.3);
    let mut scene = TestScene::of(random.pick(&[0.0, 0.2, 0.5, 1.0]), |material| {
        let material = material.restitution(random.maybe(0.9)).bond(Mortar::new(2e3, 2e3));
        material.rolling_friction(random.maybe(0.1)).spinning_friction(random.maybe(0.05))
    })
    .periodic([0.0, if is_periodic { SIDE } else { 0.0 }, 0.0])
    .by(random.pick(&INTEGRATORS));
    scene.configure(|solver| solver.precision = random.pick(&precisions()));

    for x in [0.03, 0.05] {
        scene.add(scene.cuboid([0.02; 3], [x, 0.03, 0.01]));
    }
    scene.world.bond().unwrap();
    add_chain(&mut scene, random, setting);
    if setting == Setting::Space {
        scene.world.set_gravity([0.0; 3]).unwrap();
    } else {
        scene.wall(&floor_mesh(8));
        for across in [DVec3::X, DVec3::Y].into_iter().take(if is_periodic { 1 } else { 2 }) {
            scene.plane(across, DVec3::ZERO);
            scene.plane(-across, across * SIDE);
        }
    }
    let shapes = sample_shapes().into_iter().filter(|_| random.odds(0.3));
    let kinds = shapes.map(|shape| Grains::new(shape, scene.material));
    let grains = Grains::mixture(kinds.chain([scene.grains(0.006)]).map(|kind| (kind, 1.0)));
    if setting == Setting::Driven {
        let stir = Motion::new().translate(|time| [0.0, 0.0, 0.005 * (40.0 * time).sin()]);
        scene.add(scene.sphere(0.015, [0.085, 0.09, 0.0]).motion(stir));
        scene.world.add_outlet(cuboid(ORIGIN, [0.02, SIDE, 0.02]));
        let above = cuboid([0.0, 0.0, 0.2], [SIDE, SIDE, 0.25]);
        scene.world.add_inlet(Inlet::new(grains.clone(), above).rate(|_| 60.0)).unwrap();
    }
    // Two clouds, the upper of which runs into the lower.
    for (low, speed) in [(0.0, 0.0), (0.1, -0.8)] {
        let fill = Fill::of(grains.clone(), cuboid([0.0, 0.0, low], [SIDE, SIDE, low + 0.1]));
        let velocity = random.vector(0.1) + DVec3::Z * speed;
        scene.world.add_fill(fill.count(40).seed(seed).velocity(velocity.into())).unwrap();
    }
    scene
}

/// Steps the scene of each seed. `check` is given the initial scene, the current one, and the potential energy that
/// projection has added so far, in joules.
fn run(setting: Setting, seeds: &[u64], check: impl Fn(&TestScene, &TestScene, f64)) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let first = number("CAIRNSIM_FIRST_SEED").unwrap_or(0);
    let asked = number("CAIRNSIM_SEEDS").map(|count| (first..first + count).collect());
    for seed in asked.unwrap_or([&SEEDS, seeds].concat()) {
        println!("seed {seed}");
        let (start, mut scene, mut lifted) =
            (random_scene(seed, setting), random_scene(seed, setting), 0.0);
        scene.world.set_threads(1).unwrap();
        let mut resumed: Option<World> = None;
        for step in 0..100 {
            if step == 70 + seed % 20 {
                let (mut snapshot, world) = (Vec::new(), resumed.insert(start.world.clone()));
                scene.world.save(&mut snapshot).unwrap();
                assert!(world.restore(&snapshot[..]).unwrap());
                world.set_threads(3).unwrap();
            }
            let report = scene.world.step(STEP).unwrap();
            assert!(report.lost.is_empty(), "{report:?}");
            lifted += report.projection_energy;
            check(&start, &scene, lifted);
            if let Some(world) = &mut resumed {
                world.step(STEP).unwrap();
                assert_eq!(world.state_hash(), scene.world.state_hash());
            }
        }
    }
}

fn assert_no_gain(start: &TestScene, now: &TestScene, lifted: f64) {
    let gain = now.energy() - lifted - start.energy();
    assert!(gain < 0.002 * start.energy(), "{gain} J more than {}", start.energy());
}

#[test]
fn in_space_momentum_is_kept_and_no_energy_is_gained() {
    let momentum = |scene: &TestScene| -> DVec3 {
        scene.free().map(|body| DVec3::from(body.velocity()) * body.mass()).sum()
    };
    run(Setting::Space, &[23, 101], |start, now, lifted| {
        // The bound is 1e-5 m/s times the total mass: speeds are near 1 m/s, and the sweeps round to `f32`.
        assert_below(momentum(now).distance(momentum(start)), 1e-5 * start.weight() / G);
        assert_no_gain(start, now, lifted);
    });
}

#[test]
fn in_a_bin_no_energy_is_gained() {
    run(Setting::Bin, &[23, 130], assert_no_gain);
}

#[test]
fn under_moving_walls_motors_and_flows_nothing_sinks_or_explodes() {
    run(Setting::Driven, &[137, 5040], |_, now, _| {
        assert!(now.free().all(|body| body.position()[2] > 0.0));
        // Falls and walls give about 2 m/s. A body that is pinched must not blow the scene apart.
        assert_below(now.world.energy().kinetic, 0.5 * now.weight() / G * 5.0 * 5.0);
    });
}
