//! Anitescu and Hart's fixed points over convex problems.
//!
//! `P1(Γ)` is the relaxed problem with `Γ` added to each normal velocity. `P2(λ)` has exact contact, and
//! friction that caps each slip at `λ`. A solution of the real problem solves `P1(μ λ)`, and has the
//! velocities of `P2(λ)`, where `λ = Λ(u)` is its own slip.

use crate::scaled::cones::{Block, Cones, Form, discs};
use crate::scaled::problem::{Task, Values, norm};
use crate::scaled::progress::{Limits, Progress};
use cairnsim_solve::Method;

const PATIENCE: usize = 100;

/// Solves the convex problem of a progress.
pub(crate) type Convex<'a, const D: usize> = dyn FnMut(&mut Progress<D>) + 'a;

struct Rounds<'a, 'b, const D: usize> {
    convex: &'b mut Convex<'a, D>,
    method: Method,
    /// Of the convex problems.
    limits: Limits<'b>,
    r: Values<D>,
    spent: usize,
}

impl<const D: usize> Rounds<'_, '_, D> {
    fn solve(&mut self, task: Task<D>) {
        let yardstick = |r: &[[f64; D]], u: &[[f64; D]]| norm(&task.faults(r, u, 0.0));
        let mut inner = Progress::new(task, &yardstick, self.limits, self.method);
        inner.offer(&self.r);
        (self.convex)(&mut inner);
        (self.r, self.spent) = (inner.best, self.spent + inner.iterations);
    }

    /// `P1(μ Λ(u))`.
    fn first(&mut self, task: &Task<D>, u: &[[f64; D]]) {
        let mut free = task.free.to_vec();
        for ((free, block), u) in free.iter_mut().zip(task.blocks).zip(u) {
            free[0] += task.cones.lift(block, u);
        }
        self.solve(Task {
            free: &free,
            cones: Cones { form: Form::Relaxed, ..task.cones },
            ..*task
        });
    }

    /// `P2(Λ(u))`.
    fn second(&mut self, task: &Task<D>, u: &[[f64; D]]) {
        let mut blocks = task.blocks.to_vec();
        for (block, u) in blocks.iter_mut().zip(u) {
            let Block::Contact { friction, .. } = block else { continue };
            for (disc, rows) in discs(D) {
                // A disc with no friction has no cap: it is far above any slip.
                let slip = task.cones.slip(&u[rows]);
                friction[disc] = if friction[disc] > 0.0 { slip } else { 1e6 * norm(task.free) };
            }
        }
        let cones = Cones { form: Form::Capped, ..task.cones };
        self.solve(Task { blocks: &blocks, cones, ..*task });
    }
}

/// Algorithm 1, 2 or 3. `Apgd` is the first, with looser convex solves whose iterations count.
pub(crate) fn iterate<const D: usize>(progress: &mut Progress<D>, convex: &mut Convex<D>) {
    let (task, method) = (progress.task, progress.method);
    let (has_second, accuracy) = match method {
        Method::Apgd => (false, 0.1),
        Method::FixedPoint1 => (false, 1e-4),
        Method::FixedPoint2 => (true, 1e-4),
        _ => (true, 1e-10),
    };
    let limits = Limits { iterations: 20_000, ..progress.limits };
    let mut rounds = Rounds { convex, method, limits, r: progress.best.clone(), spent: 0 };
    let (mut u, floor) = (task.zeros(), 1e-14 * task.residual(&task.zeros()));
    let patience = PATIENCE * if method == Method::Apgd { 200 } else { 1 };
    while !progress.is_over() && !progress.has_stalled(patience) {
        rounds.limits.tolerance = floor.max(accuracy * task.residual(&rounds.r));
        if method == Method::Apgd {
            rounds.limits.iterations =
                (progress.limits.iterations - progress.iterations).min(20_000);
        }
        rounds.first(&task, &u);
        let spent = std::mem::take(&mut rounds.spent);
        progress.iterations += if method == Method::Apgd { spent.max(1) } else { 1 };
        u = task.velocities(&rounds.r);
        if method != Method::FixedPoint3 {
            progress.offer(&rounds.r);
        }
        if has_second {
            // Many impulses give the velocities of P2, and most lie outside the cones. So those of P1 are
            // the ones to judge, and to go on from.
            let first = rounds.r.clone();
            rounds.second(&task, &u);
            u = task.velocities(&rounds.r);
            if method == Method::FixedPoint3 {
                progress.error = f64::INFINITY;
                progress.offer(&rounds.r);
                return;
            }
            rounds.r = first;
        }
    }
}
