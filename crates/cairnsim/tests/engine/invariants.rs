//! Random scenes that mix the features, and what must hold in every one.
//!
//! `CAIRNSIM_SEEDS=500 CAIRNSIM_FIRST_SEED=100` tries others.

use crate::stage::*;
use cairnsim::{Fill, Grains, Inlet, Joint, Mortar, Motion, Motor, Spring, World};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

const SIDE: f64 = 0.12;
const STEP: f64 = 0.002;
/// For every setting. The last, and those that a test adds, have found faults.
const SEEDS: [u64; 4] = [0, 1, 2, 9];

struct Dice(Pcg64);

impl Dice {
    fn odds(&mut self, chance: f64) -> bool {
        self.0.random_bool(chance)
    }

    /// Zero half of the time.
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
    /// Nothing acts from outside.
    Space,
    /// Gravity and walls, which do no work that `energy` does not count.
    Bin,
    /// A bin with moving walls, motors and flows.
    Works,
}

/// A chain of five bodies, each link of another kind.
fn add_chain(stage: &mut Stage, dice: &mut Dice, setting: Setting) {
    let (shapes, mut last) = (menagerie(), None);
    for k in 0..5 {
        let at = DVec3::new(0.016 + 0.022 * f64::from(k), 0.06, 0.05);
        let body = stage.body(dice.pick(&shapes), at).mass(dice.pick(&[0.002, 0.01, 0.2]));
        let body = body.rotation(dice.vector(1.0).into(), 1.0).velocity(dice.vector(0.3).into());
        let id = stage.add(body.angular_velocity(dice.vector(10.0).into()));
        let Some(other) = last.replace(id) else { continue };
        let ends = [other, id].map(|id| stage.position(id).into());
        let (anchor, axis) = ((at - DVec3::X * 0.011).into(), dice.vector(1.0).into());
        let hinge = Joint::hinge(other, id, anchor, axis);
        let joints = [
            Joint::ball(other, id, anchor),
            Joint::fixed(other, id, anchor).break_force(1.0),
            Joint::slider(other, id, anchor, axis).limits(-0.005, 0.005),
            Joint::distance(other, id, ends),
            Joint::rope(other, id, ends),
            hinge.clone().limits(-0.5, 0.5).friction(1e-5),
            match setting {
                Setting::Works => hinge.motor(Motor::speed(|_| 5.0).max_force(0.01)),
                _ => hinge,
            },
        ];
        if dice.odds(0.15) {
            // Soft, because within each swing Euler's rule errs by the step's share of a radian of it.
            let spring = Spring::new(other, id, ends).stiffness(2.0).damping(dice.maybe(0.1));
            stage.world.add_spring(spring).unwrap();
        } else {
            stage.join(dice.pick(&joints));
        }
    }
}

fn scene(seed: u64, setting: Setting) -> Stage {
    let dice = &mut Dice(Pcg64::seed_from_u64(seed));
    let is_periodic = dice.odds(0.3);
    let mut stage = Stage::of(dice.pick(&[0.0, 0.2, 0.5, 1.0]), |material| {
        let material = material.restitution(dice.maybe(0.9)).bond(Mortar::new(2e3, 2e3));
        material.rolling_friction(dice.maybe(0.1)).spinning_friction(dice.maybe(0.05))
    })
    .periodic([0.0, if is_periodic { SIDE } else { 0.0 }, 0.0])
    .by(dice.pick(&INTEGRATORS));
    stage.configure(|solver| solver.precision = dice.pick(&precisions()));

    for x in [0.03, 0.05] {
        stage.add(stage.cuboid([0.02; 3], [x, 0.03, 0.01]));
    }
    stage.world.bond().unwrap();
    add_chain(&mut stage, dice, setting);
    if setting == Setting::Space {
        stage.world.set_gravity([0.0; 3]).unwrap();
    } else {
        stage.wall(&paving(8));
        for across in [DVec3::X, DVec3::Y].into_iter().take(if is_periodic { 1 } else { 2 }) {
            stage.plane(across, DVec3::ZERO);
            stage.plane(-across, across * SIDE);
        }
    }
    let shapes = menagerie().into_iter().filter(|_| dice.odds(0.3));
    let kinds = shapes.map(|shape| Grains::new(shape, stage.material));
    let grains = Grains::mixture(kinds.chain([stage.grains(0.006)]).map(|kind| (kind, 1.0)));
    if setting == Setting::Works {
        let stir = Motion::new().translate(|time| [0.0, 0.0, 0.005 * (40.0 * time).sin()]);
        stage.add(stage.sphere(0.015, [0.085, 0.09, 0.0]).motion(stir));
        stage.world.add_outlet(cuboid(ORIGIN, [0.02, SIDE, 0.02]));
        let above = cuboid([0.0, 0.0, 0.2], [SIDE, SIDE, 0.25]);
        stage.world.add_inlet(Inlet::new(grains.clone(), above).rate(|_| 60.0)).unwrap();
    }
    // Two clouds, the upper of which runs into the lower.
    for (low, speed) in [(0.0, 0.0), (0.1, -0.8)] {
        let fill = Fill::of(grains.clone(), cuboid([0.0, 0.0, low], [SIDE, SIDE, low + 0.1]));
        let velocity = dice.vector(0.1) + DVec3::Z * speed;
        stage.world.add_fill(fill.count(40).seed(seed).velocity(velocity.into())).unwrap();
    }
    stage
}

/// Steps each scene, and calls `check` with it as it began, as it is, and the energy that removing overlap added.
fn run(setting: Setting, seeds: &[u64], check: impl Fn(&Stage, &Stage, f64)) {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let first = number("CAIRNSIM_FIRST_SEED").unwrap_or(0);
    let asked = number("CAIRNSIM_SEEDS").map(|count| (first..first + count).collect());
    for seed in asked.unwrap_or([&SEEDS, seeds].concat()) {
        println!("seed {seed}");
        let (start, mut stage, mut lifted) = (scene(seed, setting), scene(seed, setting), 0.0);
        stage.world.set_threads(1).unwrap();
        let mut resumed: Option<World> = None;
        for step in 0..100 {
            if step == 70 + seed % 20 {
                let (mut snapshot, world) = (Vec::new(), resumed.insert(start.world.clone()));
                stage.world.save(&mut snapshot).unwrap();
                assert!(world.restore(&snapshot[..]).unwrap());
                world.set_threads(3).unwrap();
            }
            let report = stage.world.step(STEP).unwrap();
            assert!(report.lost.is_empty(), "{report:?}");
            lifted += report.projection_energy;
            check(&start, &stage, lifted);
            if let Some(world) = &mut resumed {
                world.step(STEP).unwrap();
                assert_eq!(world.state_hash(), stage.world.state_hash());
            }
        }
    }
}

fn assert_no_gain(start: &Stage, now: &Stage, lifted: f64) {
    let gain = now.energy() - lifted - start.energy();
    assert!(gain < 0.002 * start.energy(), "{gain} J more than {}", start.energy());
}

#[test]
fn in_space_momentum_is_kept_and_no_energy_is_gained() {
    let momentum = |stage: &Stage| -> DVec3 {
        stage.free().map(|body| DVec3::from(body.velocity()) * body.mass()).sum()
    };
    run(Setting::Space, &[23, 101], |start, now, lifted| {
        // Speeds are near 1 m/s, and sweeps round to `f32`.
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
    run(Setting::Works, &[137, 5040], |_, now, _| {
        assert!(now.free().all(|body| body.position()[2] > 0.0));
        // Falls and walls give about 2 m/s. A body that is pinched must not blow the scene apart.
        assert_below(now.world.energy().kinetic, 0.5 * now.weight() / G * 5.0 * 5.0);
    });
}
