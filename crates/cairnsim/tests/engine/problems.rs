//! Contact problems that are given as matrices. Each solution is checked against this file's own statement of the
//! contact laws, and against those of other methods wherever theory makes the velocities unique.

use crate::test_scene::{assert_below, assert_near};
use cairnsim::Method::*;
use cairnsim::{
    Cones, ContactProblem, Equations, Friction, Matrix, Method, Solution, SolveOptions,
};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

type Dense = Vec<Vec<f64>>;

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn length(a: &[f64]) -> f64 {
    dot(a, a).sqrt()
}

/// A contact problem `u = W r + q` between impulses `r` and velocities `u`, for bodies of unit mass: `W = J Jᵀ` and `q
/// = J v + gaps`.
struct Case {
    w: Dense,
    q: Vec<f64>,
    cones: Cones,
}

impl Case {
    /// A random problem. With fewer degrees of freedom (`dofs`) than rows, `W` is singular. A motion along the first
    /// degree of freedom opens every contact and changes no other row, so the problem is always feasible.
    fn random(seed: u64, cones: Cones, dofs: usize) -> Self {
        let (mut random, width) = (Pcg64::seed_from_u64(seed), cones.dimension());
        let contact_rows = cones.contacts() * width;
        let is_normal = |row: usize| row < contact_rows && row.is_multiple_of(width);
        let mut j: Dense = (0..contact_rows + cones.equalities())
            .map(|_| (0..dofs).map(|_| random.random_range(-1.0..1.0)).collect())
            .collect();
        j.iter_mut()
            .enumerate()
            .for_each(|(row, it)| it[0] = if is_normal(row) { 1.5 } else { 0.0 });
        if cones.equalities() > 2 {
            j[contact_rows] = j[contact_rows + 1].iter().map(|x| -2.0 * x).collect();
        }
        let mut v: Vec<_> = (0..dofs).map(|_| random.random_range(-1.0..1.0)).collect();
        v[0] = -2.0;
        let mut gap =
            |row| if is_normal(row) { random.random_range(-1.0..1.0_f64).max(0.0) } else { 0.0 };
        let q = j.iter().enumerate().map(|(row, it)| dot(it, &v) + gap(row)).collect();
        Self { w: j.iter().map(|a| j.iter().map(|b| dot(a, b)).collect()).collect(), q, cones }
    }

    fn problem(&self) -> ContactProblem {
        let equations =
            Equations::Local { w: Matrix::from_rows(&self.w).unwrap(), q: self.q.clone() };
        ContactProblem::new(equations, self.cones.clone()).unwrap()
    }

    fn attempt(&self, method: Method, friction: Friction, facets: usize) -> Solution {
        let mut options = SolveOptions::default();
        (options.method, options.friction, options.facets) = (method, friction, Some(facets));
        options.tolerance = 1e-10;
        options.omega = (method == Jacobi).then_some(0.05);
        self.problem().solve(&options).unwrap()
    }

    fn velocities(&self, r: &[f64]) -> Vec<f64> {
        self.w.iter().zip(&self.q).map(|(row, q)| dot(row, r) + q).collect()
    }

    /// Asserts that the impulses `r` obey Signorini's condition, lie in the friction cone, and give maximum
    /// dissipation.
    #[track_caller]
    fn assert_lawful(&self, r: &[f64], friction: Friction, facets: usize) {
        let (u, width) = (self.velocities(r), self.cones.dimension());
        let angle = std::f64::consts::PI / facets as f64;
        let most = |t: &[f64], offset: f64| {
            let along = |k: f64| {
                dot(t, &[(angle * (2.0 * k + offset)).cos(), (angle * (2.0 * k + offset)).sin()])
            };
            (0..facets).map(|k| along(k as f64)).fold(0.0, f64::max)
        };
        for (k, (r, u)) in
            r.chunks(width).zip(u.chunks(width)).take(self.cones.contacts()).enumerate()
        {
            let mut lift = 0.0;
            for (disc, (t, slip)) in r[1..].chunks(2).zip(u[1..].chunks(2)).enumerate() {
                let mu = [self.cones.friction(), self.cones.rolling_friction()][disc][k];
                let (size, speed) = match friction == Friction::Polyhedral && t.len() == 2 {
                    true => (most(t, 1.0) / angle.cos(), most(&[-slip[0], -slip[1]], 0.0)),
                    false => (length(t), length(slip)),
                };
                assert!(size <= mu * r[0] + 1e-7);
                assert_below(dot(t, slip) + mu * r[0] * speed, 1e-7);
                lift += if friction == Friction::Relaxed { mu * speed } else { 0.0 };
            }
            assert_below(r[0].min(u[0] - lift), 1e-7);
        }
        u[self.cones.contacts() * width..].iter().for_each(|&u| assert_below(u, 1e-7));
    }

    #[track_caller]
    fn assert_agreement(&self, methods: &[Method], friction: Friction, facets: usize) {
        let velocities = methods.iter().map(|&method| {
            let solution = self.attempt(method, friction, facets);
            assert!(solution.solved, "{method}: {} in {}", solution.error, solution.iterations);
            self.assert_lawful(&solution.impulses, friction, facets);
            self.velocities(&solution.impulses)
        });
        let velocities: Vec<_> = velocities.collect();
        for (method, other) in methods.iter().zip(&velocities) {
            let apart: Vec<_> = other.iter().zip(&velocities[0]).map(|(a, b)| a - b).collect();
            assert!(length(&apart) < 1e-6, "{method} is {} off", length(&apart));
        }
    }
}

const ITERATIVE: [Method; 6] = [Auto, Newton, Nncg, Psor, Ssor, Apgd];

#[test]
fn without_friction_all_methods_agree_on_the_velocities() {
    let others = [Jacobi, Lemke, Dantzig, FixedPoint1, FixedPoint2, FixedPoint3];
    for seed in 0..30 {
        let cones = Cones::frictionless(14).with_equalities(seed as usize % 5);
        let case = Case::random(seed, cones, 8 + seed as usize % 3 * 6);
        case.assert_agreement(&[&ITERATIVE[..], &others].concat(), Friction::Coulomb, 4);
    }
}

#[test]
fn the_relaxed_problem_is_convex_and_so_has_one_velocity() {
    for seed in 0..20 {
        let (mu, rolling) = (vec![0.6; 6], vec![0.1; 6]);
        let planar = Case::random(seed, Cones::planar(mu.clone()).with_equalities(3), 10);
        planar.assert_agreement(&[&ITERATIVE[..], &[Lemke]].concat(), Friction::Relaxed, 4);
        for cones in [Cones::spatial(mu.clone()), Cones::rolling(mu, rolling)] {
            Case::random(seed, cones, 14).assert_agreement(&ITERATIVE, Friction::Relaxed, 4);
        }
    }
}

#[test]
fn with_little_friction_the_velocity_is_unique() {
    let all = [&ITERATIVE[..], &[FixedPoint1, FixedPoint2]].concat();
    for seed in 0..20 {
        let (mu, rolling) = (vec![0.08; 6], vec![0.02; 6]);
        let planar = Case::random(seed, Cones::planar(mu.clone()).with_equalities(3), 10);
        planar.assert_agreement(&[&all[..], &[Lemke, Dantzig]].concat(), Friction::Coulomb, 4);
        for cones in [Cones::spatial(mu.clone()).with_equalities(1), Cones::rolling(mu, rolling)] {
            let (case, facets) = (Case::random(seed, cones, 14), 3 + seed as usize % 6);
            case.assert_agreement(&all, Friction::Coulomb, 4);
            case.assert_agreement(&[&all[..], &[Lemke]].concat(), Friction::Polyhedral, facets);
        }
    }
}

/// Anitescu and Potra prove that Lemke's method solves these, whatever the friction.
#[test]
fn rough_and_redundant_contacts_are_solved() {
    for seed in 0..40 {
        let case = Case::random(seed, Cones::spatial(vec![1.5; 10]).with_equalities(3), 12);
        case.assert_agreement(&[Lemke], Friction::Polyhedral, 4);
        case.assert_agreement(&[Auto], Friction::Polyhedral, 6);
        case.assert_agreement(&[Auto], Friction::Coulomb, 4);
    }
}

#[test]
fn polygons_close_in_on_the_circle() {
    let case = Case::random(5, Cones::spatial(vec![0.1; 5]), 12);
    let round = case.attempt(Newton, Friction::Coulomb, 4).velocities;
    let [coarse, fine] = [6, 96].map(|facets| {
        let u = case.attempt(Lemke, Friction::Polyhedral, facets).velocities;
        length(&u.iter().zip(&round).map(|(a, b)| a - b).collect::<Vec<_>>())
    });
    // A polygon turns the direction of friction by up to π / facets, so the error falls as 1 / facets.
    assert!(fine > 0.0 && fine < coarse / 6.0, "{coarse} {fine}");
}

/// Solves a square linear system, given as its augmented matrix, by Gauss-Jordan elimination.
fn solve_square(mut rows: Dense) -> Option<Vec<f64>> {
    for k in 0..rows.len() {
        let pivot = (k..rows.len()).find(|&i| rows[i][k].abs() > 1e-9)?;
        rows.swap(k, pivot);
        let unit: Vec<_> = rows[k].iter().map(|x| x / rows[k][k]).collect();
        rows = rows
            .iter()
            .map(|row| row.iter().zip(&unit).map(|(x, y)| x - row[k] * y).collect())
            .collect();
        rows[k] = unit;
    }
    Some(rows.iter().map(|row| row[row.len() - 1]).collect())
}

/// The entries are small integers, which often give Lemke's method ties, zero pivots, ray terminations and cycles.
#[test]
fn an_lcp_is_solved_whenever_any_basis_solves_it() {
    let (mut random, mut counts) = (Pcg64::seed_from_u64(1), [0; 2]);
    for _ in 0..300 {
        let n = random.random_range(1..=5);
        let mut row =
            |_| (0..n).map(|_| f64::from(random.random_range(-2..=2))).collect::<Vec<_>>();
        let case =
            Case { w: (0..n).map(&mut row).collect(), q: row(0), cones: Cones::frictionless(n) };
        let solves = |basis: u32| {
            let equation = |i: usize| match basis >> i & 1 {
                1 => [&case.w[i][..], &[-case.q[i]]].concat(),
                _ => (0..=n).map(|j| f64::from(i == j)).collect(),
            };
            let z = solve_square((0..n).map(equation).collect());
            z.is_some_and(|z| z.iter().chain(&case.velocities(&z)).all(|&x| x > -1e-9))
        };
        let solution = case.attempt(Lemke, Friction::Coulomb, 4);
        assert!(solution.solved || !(0..1 << n).any(solves), "{:?} {:?}", case.w, case.q);
        if solution.solved {
            case.assert_lawful(&solution.impulses, Friction::Coulomb, 4);
        }
        counts[usize::from(solution.solved)] += 1;
    }
    assert!(counts[0] > 20 && counts[1] > 100, "{counts:?}");
}

/// Kostreva (1979): with ties broken by the least index, Lemke's method cycles here.
#[test]
fn lemke_does_not_cycle() {
    let w = vec![vec![1.0, 2.0, 0.0], vec![0.0, 1.0, 2.0], vec![2.0, 0.0, 1.0]];
    let case = Case { w, q: vec![-1.0; 3], cones: Cones::frictionless(3) };
    let solution = case.attempt(Lemke, Friction::Coulomb, 4);
    assert!(solution.iterations <= 8);
    solution.impulses.iter().for_each(|&z| assert_near(z, 1.0 / 3.0, 1e-14));
}

/// Baraff reports that Dantzig's method costs two to three Gaussian eliminations, each of n³/3 multiplications. Here
/// nearly every contact is active, which is the worst case.
#[test]
fn dantzig_takes_about_three_eliminations() {
    for n in [100, 300, 1000] {
        let mut case = Case::random(n as u64, Cones::frictionless(n), n + n / 4);
        let wanted: Vec<_> =
            (0..n).map(|k| if k % 20 == 0 { -0.1 } else { 1.0 + (k % 7) as f64 }).collect();
        case.q = case.w.iter().map(|row| -dot(row, &wanted)).collect();
        let solution = case.attempt(Dantzig, Friction::Coulomb, 4);
        let eliminations = solution.operations.unwrap() as f64 / (n.pow(3) as f64 / 3.0);
        assert!(solution.solved && (1.0..3.5).contains(&eliminations), "{eliminations} at {n}");
    }
}

#[test]
fn a_global_problem_is_its_local_one() {
    // Two degrees of freedom are coupled by the mass matrix [[2, 1], [1, 2]], and a third has a mass of 4. The
    // contact's normal is along the first, and its tangent along the third.
    let m = Matrix::from_rows(&[[2.0, 1.0, 0.0], [1.0, 2.0, 0.0], [0.0, 0.0, 4.0]]).unwrap();
    let h = Matrix::from_rows(&[[1.0, 0.0], [0.0, 0.0], [0.0, 1.0]]).unwrap();
    let equations = Equations::Global { m, h, f: vec![-3.0, 2.0, 8.0], w: vec![0.0; 2] };
    let problem = ContactProblem::new(equations, Cones::planar(vec![0.5])).unwrap();
    let solution = problem.solve(&SolveOptions::default()).unwrap();
    // The contact holds v₁ = 0. Then v₂ = 1, and the normal impulse is v₂ + 3 = 4. Friction takes 0.5 × 4 from the
    // tangential momentum of 8, which leaves v₃ = 1.5.
    assert_near(solution.impulses[0], 4.0, 1e-7);
    assert_near(solution.impulses[1], -2.0, 1e-7);
    assert_near(solution.velocities[1], 1.5, 1e-7);
}

#[test]
fn projected_sor_descends() {
    let mut options = SolveOptions::default();
    (options.method, options.friction, options.history) = (Psor, Friction::Relaxed, true);
    options.omega = Some(1.5);
    let problem = Case::random(3, Cones::spatial(vec![0.5; 20]), 30).problem();
    let history = problem.solve(&options).unwrap().history;
    assert!(history.len() > 20);
    assert!(history.array_windows().all(|[a, b]| b.objective <= a.objective + 1e-12));
}
