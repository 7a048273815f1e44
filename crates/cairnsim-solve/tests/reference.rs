//! The packed SIMD solver against a plain scalar one, on seeded random problems.

use cairnsim_solve::{
    Articulation, Constraints, FIXED, FrictionModel, GeneralContact, InverseMass, Method, Options,
    Partition, Precision, Problem, RollingResistance, SphereContact, Units,
};
use glam::{DMat3, DVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A linear velocity and a scaled spin.
type Velocity = [DVec3; 2];

struct Scene {
    partition: Partition,
    bodies: Vec<InverseMass>,
    patches: Vec<Constraints>,
    /// The rows of one articulation, each with its two bodies and its Jacobian.
    rows: Vec<([u32; 2], Weights, cairnsim_solve::Row)>,
}

/// A row's Jacobian: the weights of the bodies' relative velocity, and of each body's spin.
#[derive(Clone, Copy, PartialEq)]
struct Weights {
    linear: DVec3,
    angular: [DVec3; 2],
}

fn cross_matrix(v: DVec3) -> DMat3 {
    DMat3::from_cols(v.cross(DVec3::X), v.cross(DVec3::Y), v.cross(DVec3::Z))
}

/// With fewer rows than degrees of freedom, and modest friction, the velocities are unique. Body 0
/// gets `extra` more contacts.
fn scene(seed: u64, count: u32, extra: u32, friction: f64) -> Scene {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let vector = |random: &mut Pcg64Mcg| DVec3::from_array(random.random()) * 2.0 - 1.0;
    let partition = Partition::new(count as usize, 150);
    let inverse_mass = |_| {
        let linear = random.random_range(0.5..2.0);
        InverseMass { linear, angular: linear * random.random_range(1.0..3.0) }
    };
    let bodies = (0..count).map(inverse_mass).collect();
    let mut patches = vec![Constraints::default(); partition.patches()];
    let mut rows = Vec::new();
    // Each body hangs from one earlier body, so there is no loop to make the problem infeasible.
    for b in 0..count {
        let pair = match b {
            _ if b == 0 || b > extra && random.random_bool(0.1) => [b, FIXED],
            _ if b <= extra => [0, b],
            _ => [random.random_range(b.saturating_sub(60)..b), b],
        };
        let patch = &mut patches[partition.patch_of(pair[0], pair[1])];
        let point = SphereContact {
            bodies: pair,
            normal: vector(random).normalize(),
            bias: vector(random),
            friction: random.random_range(0.0..=friction),
            adhesion: 0.0,
            impulse: vector(random) * 0.1,
        };
        match b % 10 {
            9 => rows.extend(
                [
                    (0.0, [f64::NEG_INFINITY, f64::INFINITY]),
                    (0.5, [-0.1, 0.1]),
                    (0.0, [0.0, f64::INFINITY]),
                ]
                .map(|(compliance, bounds)| {
                    let weights = Weights {
                        linear: vector(random),
                        angular: [vector(random), vector(random)],
                    };
                    (
                        pair,
                        weights,
                        cairnsim_solve::Row {
                            bias: vector(random).x,
                            compliance,
                            bounds,
                            impulse: 0.1,
                        },
                    )
                }),
            ),
            5..9 => patch.general.push(GeneralContact {
                point,
                levers: [(); 2].map(|()| cross_matrix(vector(random))),
                shear_cohesion: 0.0,
            }),
            _ => patch.spheres.push(point),
        }
    }
    Scene { partition, bodies, patches, rows }
}

fn options(law: FrictionModel, method: Method, max_sweeps: usize) -> Options {
    let omega = if method == Method::Jacobi { 0.2 } else { 1.0 };
    Options { friction_model: law, omega, max_sweeps, ..Options::exact(method, 0.0) }
}

fn build(problem: &mut Problem, scene: &Scene, units: Units) {
    let mut bodies: Vec<_> =
        scene.rows.iter().flat_map(|row| row.0).filter(|&body| body != FIXED).collect();
    bodies.sort_unstable();
    bodies.dedup();
    let mut articulation = Articulation::default();
    articulation.start(bodies.iter().map(|&body| (body, scene.bodies[body as usize])));
    let mut last = None;
    for &(pair, weights, row) in &scene.rows {
        if last.replace((pair, weights)) == Some((pair, weights)) {
            articulation.add_parallel(row);
            continue;
        }
        let terms = Row::new(pair, weights, 0.0).terms;
        let places: Vec<_> =
            terms.iter().map(|term| bodies.binary_search(&(term.0 as u32)).unwrap()).collect();
        let twists: Vec<_> =
            terms.iter().map(|(_, [v, s])| [v.x, v.y, v.z, s.x, s.y, s.z]).collect();
        articulation.select_bodies(places.into_iter());
        articulation.add(row, &twists);
    }
    *problem.articulations_mut() = vec![articulation];
    problem.build(
        (scene.partition, &Default::default()),
        units,
        |k| scene.bodies[k],
        |k, out| out.clone_from(&scene.patches[k]),
    );
}

fn solve(mut problem: Problem, scene: &Scene, options: Options) -> Vec<Velocity> {
    build(&mut problem, scene, Units { mass: 0.3, velocity: 7.0 });
    problem.solve(&options);
    (0..scene.bodies.len()).map(|body| problem.velocity_change(body)).collect()
}

/// One scalar row of the reference: a Jacobian for each body, a bias and an impulse.
struct Row {
    terms: Vec<(usize, Velocity)>,
    bias: f64,
    impulse: f64,
}

impl Row {
    fn new(bodies: [u32; 2], row: Weights, bias: f64) -> Self {
        let terms = [[row.linear, row.angular[0]], [-row.linear, -row.angular[1]]];
        let terms = bodies.into_iter().zip(terms).filter(|(body, _)| *body != FIXED);
        Self {
            terms: terms.map(|(body, term)| (body as usize, term)).collect(),
            bias,
            impulse: 0.0,
        }
    }

    fn velocity(&self, bodies: &[Velocity]) -> f64 {
        self.terms
            .iter()
            .map(|(k, [v, s])| v.dot(bodies[*k][0]) + s.dot(bodies[*k][1]))
            .sum::<f64>()
            + self.bias
    }

    fn response(&self, scene: &Scene) -> f64 {
        let term = |(k, [v, s]): &(usize, Velocity)| {
            scene.bodies[*k].linear * v.length_squared()
                + scene.bodies[*k].angular * s.length_squared()
        };
        self.terms.iter().map(term).sum()
    }

    fn set(&mut self, impulse: f64, scene: &Scene, bodies: &mut [Velocity]) {
        for &(k, [v, s]) in &self.terms {
            bodies[k][0] += v * scene.bodies[k].linear * (impulse - self.impulse);
            bodies[k][1] += s * scene.bodies[k].angular * (impulse - self.impulse);
        }
        self.impulse = impulse;
    }
}

/// Textbook projected Gauss-Seidel in a tangent basis: no colours, lanes, NNCG or warm start.
fn reference(scene: &Scene, law: FrictionModel, sweeps: usize) -> Vec<Velocity> {
    let mut contacts = Vec::new();
    for patch in &scene.patches {
        let spheres = patch.spheres.iter().map(|&point| GeneralContact {
            point,
            levers: [cross_matrix(point.normal), -cross_matrix(point.normal)],
            shear_cohesion: 0.0,
        });
        for GeneralContact { point, levers, .. } in spheres.chain(patch.general.iter().copied()) {
            let (u, v) = point.normal.any_orthonormal_pair();
            let rows = [point.normal, u, v].map(|linear| {
                let angular = levers.map(|lever| lever.transpose() * linear);
                Row::new(point.bodies, Weights { linear, angular }, point.bias.dot(linear))
            });
            contacts.push((
                rows,
                if law == FrictionModel::Frictionless { 0.0 } else { point.friction },
            ));
        }
    }
    let mut laws: Vec<_> = scene
        .rows
        .iter()
        .map(|&(pair, weights, law)| (Row::new(pair, weights, law.bias), law))
        .collect();

    let mut bodies = vec![Velocity::default(); scene.bodies.len()];
    for _ in 0..sweeps {
        for (rows, mu) in &mut contacts {
            let step = 1.0 / rows.iter().map(|row| row.response(scene)).sum::<f64>();
            let [n, u, v] = rows.each_ref().map(|row| row.impulse - step * row.velocity(&bodies));
            let (mu, shear) = (*mu, u.hypot(v));
            let (normal, share) = match law {
                _ if n >= 0.0 && shear <= mu * n => (n, 1.0),
                FrictionModel::Relaxed if mu * shear <= -n => (0.0, 0.0),
                FrictionModel::Relaxed => {
                    let normal = (mu * shear + n) / (mu * mu + 1.0);
                    (normal, mu * normal / shear)
                }
                _ => (n.max(0.0), mu * n.max(0.0) / shear),
            };
            for (row, impulse) in rows.iter_mut().zip([normal, u * share, v * share]) {
                row.set(impulse, scene, &mut bodies);
            }
        }
        for (row, law) in &mut laws {
            let excess = row.velocity(&bodies) + law.compliance * row.impulse;
            let impulse = row.impulse - excess / (row.response(scene) + law.compliance);
            row.set(impulse.clamp(law.bounds[0], law.bounds[1]), scene, &mut bodies);
        }
    }
    bodies
}

fn distance(a: &[Velocity], b: &[Velocity]) -> f64 {
    let differences = a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a.distance(*b));
    differences.max_by(f64::total_cmp).unwrap()
}

#[test]
fn every_method_and_precision_reaches_the_scalar_answer() {
    for seed in 0..6 {
        let scene = scene(seed, [1, 7, 40, 333, 700, 1201][seed as usize], 0, 0.4);
        for law in [FrictionModel::Coulomb, FrictionModel::Relaxed, FrictionModel::Frictionless] {
            let expected = reference(&scene, law, 3000);
            for method in [Method::Nncg, Method::Psor, Method::Ssor, Method::Jacobi] {
                for (precision, limit) in [(Precision::Single, 3e-4), (Precision::Double, 1e-8)] {
                    let found = solve(Problem::new(precision), &scene, options(law, method, 4000));
                    let error = distance(&found, &expected);
                    assert!(
                        error < limit,
                        "seed {seed}, {law:?}, {method:?}, {precision:?}: {error}"
                    );
                }
            }
        }
    }
}

/// Each row gets a damper, a spring with a limited force and dry friction beside it.
#[test]
fn rows_in_parallel_reach_the_scalar_answer() {
    for seed in 0..4 {
        let mut scene = scene(20 + seed, 120, 0, 0.4);
        let beside = |(k, (pair, weights, row)): (usize, (_, Weights, cairnsim_solve::Row))| {
            let bias = row.bias + 0.2 * (k % 7) as f64 - 0.6;
            let other = |compliance, limit: f64, bias| cairnsim_solve::Row {
                bias,
                compliance,
                bounds: [-limit, limit],
                impulse: 0.0,
            };
            let rows = [
                other(2.0, f64::INFINITY, -bias),
                row,
                other(0.7, 0.3, bias),
                other(0.0, 0.2, bias + 0.1),
            ];
            rows.map(|row| (pair, weights, row))
        };
        scene.rows = scene.rows.iter().copied().enumerate().flat_map(beside).collect();
        let law = FrictionModel::Coulomb;
        let found =
            solve(Problem::new(Precision::Double), &scene, options(law, Method::Nncg, 1000));
        let error = distance(&found, &reference(&scene, law, 5000));
        assert!(error < 1e-7, "seed {seed}: {error}");
    }
}

/// A row with the compliance `c` acts on the others as a mass `1 / c`, unless it is at a bound.
#[test]
fn the_mobility_of_a_row_is_that_of_its_body_and_of_the_free_rows_beside_it() {
    let row = |linear, compliance, limit: f64| {
        let row =
            cairnsim_solve::Row { bias: 1.0, compliance, bounds: [-limit, limit], impulse: 0.0 };
        ([0, FIXED], Weights { linear, angular: [DVec3::ZERO; 2] }, row)
    };
    let (partition, mass) = (Partition::new(1, 8), 3.0);
    let scene = Scene {
        partition,
        bodies: vec![InverseMass { linear: 1.0 / mass, angular: 1.0 }],
        patches: vec![Constraints::default(); partition.patches()],
        rows: vec![
            row(DVec3::X, 0.5, f64::INFINITY),
            row(DVec3::X, 0.25, f64::INFINITY),
            row(DVec3::X, 0.0, 0.01),
            row(DVec3::Y, 0.0, 0.01),
        ],
    };
    let mut problem = Problem::new(Precision::Double);
    build(&mut problem, &scene, Units { mass: 1.0, velocity: 1.0 });
    problem.solve(&options(FrictionModel::Coulomb, Method::Nncg, 2));
    for (k, beside) in [4.0, 2.0, 6.0, 0.0].into_iter().enumerate() {
        let mobility = problem.articulations_mut()[0].mobility(k);
        assert!((mobility * (mass + beside) - 1.0).abs() < 1e-12, "row {k}: {mobility}");
    }
}

/// The friction begins at its limit, and only 0.9 of that is needed.
#[test]
fn friction_on_a_light_link_stops_a_heavy_body() {
    let weights = Weights { linear: DVec3::X, angular: [DVec3::ZERO; 2] };
    let row = |bias, limit: f64, impulse| cairnsim_solve::Row {
        bias,
        compliance: 0.0,
        bounds: [-limit, limit],
        impulse,
    };
    let partition = Partition::new(2, 8);
    let scene = Scene {
        partition,
        bodies: [1.0, 1e6].map(|linear| InverseMass { linear, angular: linear }).into(),
        patches: vec![Constraints::default(); partition.patches()],
        rows: vec![
            ([0, 1], weights, row(0.0, f64::INFINITY, 0.0)),
            ([1, FIXED], weights, row(-0.9, 1.0, 1.0)),
        ],
    };
    let law = FrictionModel::Coulomb;
    let found = solve(Problem::new(Precision::Double), &scene, options(law, Method::Nncg, 10));
    assert!((found[0][0].x - 0.9).abs() < 1e-6, "{}", found[0][0]);
}

/// Whole bundles start with no impulse and are skipped, until impulses on their bodies close some of their contacts.
#[test]
fn contacts_that_start_open_and_unloaded_close_when_pushed() {
    let mut scene = scene(10, 1201, 0, 0.4);
    for patch in &mut scene.patches {
        let general = patch.general.iter_mut().map(|contact| &mut contact.point);
        for (k, point) in patch.spheres.iter_mut().chain(general).enumerate() {
            let opening = if k % 20 == 0 { -1.0 } else { 0.05 };
            point.bias = point.bias.reject_from(point.normal) + point.normal * opening;
            point.impulse = DVec3::ZERO;
        }
    }
    // Joints would close most of them at once.
    scene.rows.truncate(1);
    for law in [FrictionModel::Coulomb, FrictionModel::Relaxed, FrictionModel::Frictionless] {
        let expected = reference(&scene, law, 3000);
        for method in [Method::Nncg, Method::Ssor, Method::Jacobi] {
            let found = solve(Problem::new(Precision::Double), &scene, options(law, method, 4000));
            assert!(distance(&found, &expected) < 1e-8, "{law:?}, {method:?}");
        }
    }
}

#[test]
fn an_open_contact_keeps_its_shear_cohesion_and_loses_its_rolling_resistance() {
    let point = SphereContact {
        bodies: [0, FIXED],
        normal: DVec3::Z,
        bias: DVec3::new(1.0, 0.0, 1.0),
        friction: 0.5,
        adhesion: 0.0,
        impulse: DVec3::ZERO,
    };
    let motion = |given: Constraints| {
        let (mut problem, units) =
            (Problem::new(Precision::Double), Units { mass: 1.0, velocity: 1.0 });
        let inverse_mass = |_| InverseMass { linear: 1.0, angular: 1.0 };
        problem.build(
            (Partition::new(1, 8), &Default::default()),
            units,
            inverse_mass,
            |_, out| out.clone_from(&given),
        );
        problem.solve(&options(FrictionModel::Coulomb, Method::Nncg, 10));
        [problem.velocity_change(0)]
    };
    let general = vec![GeneralContact { point, levers: [DMat3::ZERO; 2], shear_cohesion: 0.25 }];
    let cohesive = motion(Constraints { general, ..Constraints::default() });
    assert!(distance(&cohesive, &[[DVec3::X * -0.25, DVec3::ZERO]]) < 1e-12);

    let (jacobians, bias) = ([DMat3::IDENTITY; 2], DVec3::ZERO);
    let resistances =
        vec![RollingResistance { jacobians, bias, rolling: 0.1, spinning: 0.1, impulse: DVec3::Y }];
    let released =
        motion(Constraints { spheres: vec![point], resistances, ..Constraints::default() });
    assert!(distance(&released, &[Velocity::default()]) < 1e-12);
}

/// The body has more contacts than the 64 colours of a bit mask, and undamped NNCG would never converge on them.
#[test]
fn a_body_with_hundreds_of_contacts_is_solved_too() {
    let mut scene = scene(7, 300, 299, 0.3);
    // The last is heavy enough to be split into sub-bodies.
    for (law, mass) in [
        (FrictionModel::Coulomb, 1.0),
        (FrictionModel::Relaxed, 1.0),
        (FrictionModel::Frictionless, 1.0),
        (FrictionModel::Coulomb, 50.0),
    ] {
        scene.bodies[0] = InverseMass { linear: 1.0 / mass, angular: 2.0 / mass };
        let expected = reference(&scene, law, 20_000);
        for method in [Method::Nncg, Method::Psor] {
            let found = solve(Problem::new(Precision::Double), &scene, options(law, method, 5000));
            assert!(distance(&found, &expected) < 1e-9, "{law:?}, {method:?}");
        }
    }
}

#[test]
fn the_bits_do_not_depend_on_the_instruction_set() {
    let scene = scene(8, 2000, 0, 1.0);
    for precision in [Precision::Single, Precision::Double] {
        for law in [FrictionModel::Coulomb, FrictionModel::Relaxed] {
            let options = options(law, Method::Nncg, 30);
            let baseline = Problem::new(precision).with_baseline_instructions();
            assert!(
                solve(Problem::new(precision), &scene, options) == solve(baseline, &scene, options)
            );
        }
    }
}

#[test]
fn an_early_stop_still_leaves_every_impulse_in_its_cone() {
    let (scene, mut problem) = (scene(9, 500, 0, 1.0), Problem::new(Precision::Double));
    build(&mut problem, &scene, Units { mass: 1.0, velocity: 1.0 });
    assert!(problem.solve(&options(FrictionModel::Coulomb, Method::Nncg, 5)).residual > 1e-3);
    for (index, patch) in scene.patches.iter().enumerate() {
        let spheres = patch.spheres.iter().enumerate().map(|(k, c)| (c, problem.impulse(index, k)));
        let general = patch
            .general
            .iter()
            .enumerate()
            .map(|(k, c)| (&c.point, problem.impulse(index, patch.spheres.len() + k)));
        for (contact, impulse) in spheres.chain(general) {
            let limit = contact.friction * impulse.dot(contact.normal);
            assert!(impulse.reject_from(contact.normal).length() <= limit + 1e-12);
        }
    }
}
