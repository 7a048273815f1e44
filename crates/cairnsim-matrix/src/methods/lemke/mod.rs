//! The polyhedral problem of Stewart and Trinkle, and of Anitescu and Potra, as a mixed LCP.
//!
//! A disc has an impulse `β ≥ 0` along each corner `d` of its polygon, and a slip `λ`:
//! `0 ≤ β ⊥ λ + d·u ≥ 0` and `0 ≤ λ ⊥ μ rₙ − Σ β ≥ 0`.

mod tableau;

use crate::scaled::cones::{Block, Cones, Form, Polygon, discs};
use crate::scaled::dense::{Blend, Dense, blocked, component, spread};
use crate::scaled::problem::{Task, dot};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use glam::DVec2;
use tableau::{Lcp, Tableau};

/// Arithmetic that the paths after the first few may take between them.
const RESTART_WORK: usize = 200_000_000;
const MOST_RESTARTS: usize = 4096;
/// Degenerate piles need the wide tie, to be above their rounding. Very unequal masses need the narrow one.
const TIES: [f64; 3] = [1e-10, 1e-10, 1e-13];
/// A covering vector that is this large in the rows of friction brings friction in late, which on piles of
/// discs saves up to half of the pivots.
const LATE: f64 = 30.0;

/// The variables of the LCP.
#[derive(Default)]
struct Variables {
    /// What each adds to the impulses. Multipliers add nothing.
    blends: Vec<Blend>,
    is_equality: Vec<bool>,
    is_friction: Vec<bool>,
    /// The entries and constants that do not come from `W` and `q`.
    entries: Vec<(usize, usize, f64)>,
    constants: Vec<(usize, f64)>,
    /// The impulses when all are zero.
    base: Vec<f64>,
}

impl Variables {
    fn add(&mut self, blend: Blend) -> usize {
        self.blends.push(blend);
        self.is_equality.push(false);
        self.is_friction.push(false);
        self.blends.len() - 1
    }

    /// Ties a variable to a multiplier that keeps it, with others, from growing.
    fn limit(&mut self, variable: usize, multiplier: usize, weight: f64) {
        self.entries.extend([(variable, multiplier, weight), (multiplier, variable, -weight)]);
    }

    fn add_row(&mut self, row: usize, [low, high]: [f64; 2]) {
        let is_reversed = !low.is_finite() && high.is_finite();
        self.base[row] = [low, high].into_iter().find(|bound| bound.is_finite()).unwrap_or(0.0);
        if low < high {
            let variable = self.add(vec![(row, if is_reversed { -1.0 } else { 1.0 })]);
            self.is_equality[variable] = !low.is_finite() && !high.is_finite();
            if (high - low).is_finite() {
                let multiplier = self.add(Vec::new());
                self.limit(variable, multiplier, 1.0);
                self.constants.push((multiplier, high - low));
            }
        }
    }

    fn of<const D: usize>(task: &Task<D>, polygon: &Polygon) -> Self {
        let mut all = Self { base: vec![0.0; task.blocks.len() * D], ..Self::default() };
        for (first, block) in (0..).step_by(D).zip(task.blocks) {
            let friction = match block {
                Block::Contact { friction, .. } => friction,
                Block::Rows(bounds) => {
                    (0..D).for_each(|k| all.add_row(first + k, bounds[k]));
                    continue;
                }
            };
            let normal = all.add(vec![(first, 1.0)]);
            for (disc, rows) in discs(D).filter(|(disc, _)| friction[*disc] > 0.0) {
                let slip = all.add(Vec::new());
                match task.cones.form {
                    Form::Relaxed => all.limit(normal, slip, -friction[disc]),
                    _ => all.entries.push((slip, normal, friction[disc])),
                }
                let line = [DVec2::X, DVec2::NEG_X];
                for corner in if rows.len() == 2 { &polygon.corners[..] } else { &line } {
                    let along =
                        all.add(rows.clone().map(|k| first + k).zip(corner.to_array()).collect());
                    all.limit(along, slip, 1.0);
                }
            }
            all.is_friction[normal + 1..].fill(true);
        }
        all
    }
}

/// The variables that a task has, with polygons of so many `facets`.
pub(crate) fn size(blocks: &[Block], width: usize, facets: usize) -> usize {
    let of_block = |block: &Block| match block {
        Block::Contact { friction, .. } => {
            let rough = discs(width).filter(|(disc, _)| friction[*disc] > 0.0);
            1 + rough.map(|(_, rows)| 1 + if rows.len() == 2 { facets } else { 2 }).sum::<usize>()
        }
        Block::Rows(bounds) => bounds[..width]
            .iter()
            .map(|[low, high]| 1 + usize::from((high - low).is_finite()))
            .sum(),
    };
    blocks.iter().map(of_block).sum::<usize>().max(blocks.len() * width)
}

/// Evenly spread over `[0, 1)`, and without a pattern: SplitMix64.
fn scattered(attempt: usize, row: usize) -> f64 {
    let mut bits = ((attempt as u64) << 32 | row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

/// A path may end on a ray although there is a solution, or be lost to rounding. So others follow: with other
/// covering vectors, and then from other complementary bases, of which a small problem tries all.
pub(crate) fn pivot<const D: usize>(progress: &mut Progress<D>, polygon: &Polygon) {
    progress.method = Method::Lemke;
    let task = progress.task;
    let (variables, dense) = (Variables::of(&task, polygon), Dense::of(&task));
    let Variables { blends, base, .. } = &variables;
    let size = blends.len();
    let mut matrix: Vec<_> = blends
        .iter()
        .flat_map(|seen| blends.iter().map(|pushed| dense.response(seen, pushed)))
        .collect();
    variables.entries.iter().for_each(|&(row, column, value)| matrix[row * size + column] += value);
    let u = task.velocities(&blocked(base));
    let mut free: Vec<_> = blends.iter().map(|seen| component(seen, u.as_flattened())).collect();
    variables.constants.iter().for_each(|&(row, value)| free[row] += value);
    let violation = |(q, &is_equality): (&f64, &bool)| if is_equality { q.abs() } else { -q };
    let unit = free.iter().zip(&variables.is_equality).map(violation).fold(1e-150, f64::max);
    free.iter_mut().for_each(|q| *q /= unit);
    let lcp = Lcp { matrix, free, is_equality: variables.is_equality.clone() };

    let (equalities, others): (Vec<_>, Vec<_>) = (0..size).partition(|&k| lcp.is_equality[k]);
    let bases = 1_usize << others.len().min(20);
    let restarts = (RESTART_WORK / (size + 10).pow(3)).min(MOST_RESTARTS).min(bases);
    for attempt in 0..3 + restarts {
        let mut tableau = Tableau::new(&lcp, TIES[attempt % TIES.len()]);
        tableau.exchange(&equalities);
        let is_chosen = |&(k, _): &(usize, &usize)| match attempt.checked_sub(3) {
            None => false,
            Some(number) if restarts == bases => number >> k & 1 == 1,
            Some(_) => scattered(attempt, size + k) < 0.5,
        };
        let chosen: Vec<_> = others.iter().enumerate().filter(is_chosen).map(|it| *it.1).collect();
        if !tableau.exchange(&chosen) {
            continue;
        }
        let last = progress.iterations + 1000 + 20 * size;
        let covering = |row: usize| {
            let usual = if variables.is_friction[row] && attempt != 1 { LATE } else { 1.0 };
            usual * if attempt == 0 { 1.0 } else { 0.5 + scattered(attempt, row) }
        };
        tableau.follow(covering, || {
            progress.iterations += 1;
            progress.iterations < last && !progress.is_late()
        });
        let mut r = base.clone();
        blends.iter().zip(tableau.answer()).for_each(|(blend, z)| spread(blend, z * unit, &mut r));
        let r = blocked(&r);
        progress.offer(&task.admissible(&r));
        // Once the LCP is solved, any error that is left is that of its polygons.
        let polyhedral = Task { cones: Cones { polygon: Some(polygon), ..task.cones }, ..task };
        let is_round = D > 2 && task.cones.polygon.is_none();
        if progress.is_over() || is_round && polyhedral.residual(&r) < 1e-9 * unit {
            return;
        }
    }
}
