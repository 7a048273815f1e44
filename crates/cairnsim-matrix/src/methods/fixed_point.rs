//! Anitescu and Hart's fixed points over convex problems.
//!
//! `P1(Γ)` is the relaxed problem with `Γ` added to each normal velocity. `P2(λ)` has exact contact, and
//! friction that caps each slip at `λ`. A solution of the real problem solves `P1(μ λ)`, and has the
//! velocities of `P2(λ)`, where `λ = Λ(u)` is its own slip.

use crate::scaled::cones::{BlockLaw, Cones, Form, discs};
use crate::scaled::problem::{ScaledProblem, Values, norm};
use crate::scaled::progress::{Limits, Progress};
use cairnsim_solve::Method;
use cairnsim_tuning::matrix as tuning;

/// A method that solves a convex subproblem.
pub(crate) type Convex<'a, const D: usize> = dyn FnMut(&mut Progress<D>) + 'a;

/// The state of the fixed-point iteration between its convex subproblems.
struct Rounds<'a, 'b, const D: usize> {
    convex: &'b mut Convex<'a, D>,
    method: Method,
    /// The limits of each convex solve.
    limits: Limits<'b>,
    r: Values<D>,
    spent: usize,
}

impl<const D: usize> Rounds<'_, '_, D> {
    fn solve(&mut self, problem: ScaledProblem<D>) {
        let error_of = |r: &[[f64; D]], u: &[[f64; D]]| norm(&problem.residuals(r, u, 0.0));
        let mut inner = Progress::new(problem, &error_of, self.limits, self.method);
        inner.offer(&self.r);
        (self.convex)(&mut inner);
        (self.r, self.spent) = (inner.best, self.spent + inner.iterations);
    }

    /// Solves `P1(μ Λ(u))`: the relaxed problem, with De Saxcé's term for the velocities `u` added to the normal ones.
    fn first(&mut self, problem: &ScaledProblem<D>, u: &[[f64; D]]) {
        let mut free = problem.free.to_vec();
        for ((free, block), u) in free.iter_mut().zip(problem.blocks).zip(u) {
            free[0] += problem.cones.de_saxce_term(block, u);
        }
        self.solve(ScaledProblem {
            free: &free,
            cones: Cones { form: Form::Relaxed, ..problem.cones },
            ..*problem
        });
    }

    /// Solves `P2(Λ(u))`: exact contact, with each slip capped at its speed in `u`.
    fn second(&mut self, problem: &ScaledProblem<D>, u: &[[f64; D]]) {
        let mut blocks = problem.blocks.to_vec();
        for (block, u) in blocks.iter_mut().zip(u) {
            let BlockLaw::Contact { friction, .. } = block else { continue };
            for (disc, rows) in discs(D) {
                // A disc with no friction must slip freely, so its cap is set far above any slip.
                let slip = problem.cones.slip(&u[rows]);
                friction[disc] = if friction[disc] > 0.0 { slip } else { 1e6 * norm(problem.free) };
            }
        }
        let cones = Cones { form: Form::Capped, ..problem.cones };
        self.solve(ScaledProblem { blocks: &blocks, cones, ..*problem });
    }
}

/// Anitescu and Hart's algorithm 1, 2 or 3, as `progress.method` says. `Apgd` on Coulomb friction uses algorithm 1 with
/// looser convex solves, and counts their iterations as its own.
pub(crate) fn iterate<const D: usize>(progress: &mut Progress<D>, convex: &mut Convex<D>) {
    let (problem, method) = (progress.problem, progress.method);
    let (has_second, accuracy) = match method {
        Method::Apgd => (false, tuning::CONVEX_ACCURACY_APGD),
        Method::FixedPoint1 => (false, tuning::CONVEX_ACCURACY),
        Method::FixedPoint2 => (true, tuning::CONVEX_ACCURACY),
        _ => (true, tuning::CONVEX_ACCURACY_SINGLE_ROUND),
    };
    let limits = Limits { iterations: tuning::CONVEX_MAX_ITERATIONS, ..progress.limits };
    let mut rounds = Rounds { convex, method, limits, r: progress.best.clone(), spent: 0 };
    let (mut u, floor) =
        (problem.zeros(), tuning::CONVEX_LEAST_TOLERANCE * problem.residual(&problem.zeros()));
    let max_stalled = if method == Method::Apgd {
        tuning::STALLED_ITERATIONS
    } else {
        tuning::FIXED_POINT_STALLED_ROUNDS
    };
    while !progress.is_over() && !progress.has_stalled(max_stalled) {
        rounds.limits.tolerance = floor.max(accuracy * problem.residual(&rounds.r));
        if method == Method::Apgd {
            rounds.limits.iterations = (progress.limits.iterations - progress.iterations)
                .min(tuning::CONVEX_MAX_ITERATIONS);
        }
        rounds.first(&problem, &u);
        let spent = std::mem::take(&mut rounds.spent);
        progress.iterations += if method == Method::Apgd { spent.max(1) } else { 1 };
        u = problem.velocities(&rounds.r);
        if method != Method::FixedPoint3 {
            progress.offer(&rounds.r);
        }
        if has_second {
            // Many impulses give the velocities of P2, and most of them lie outside the cones. So the impulses of P1
            // are the ones that are measured, and that the next round starts from.
            let first = rounds.r.clone();
            rounds.second(&problem, &u);
            u = problem.velocities(&rounds.r);
            if method == Method::FixedPoint3 {
                progress.error = f64::INFINITY;
                progress.offer(&rounds.r);
                return;
            }
            rounds.r = first;
        }
    }
}
