//! Lemke's method on the polyhedral friction model of Stewart and Trinkle, and of Anitescu and Potra, written as a
//! mixed linear complementarity problem (LCP).
//!
//! A friction disc has an impulse `β ≥ 0` along each corner `d` of its polygon, and a slip speed `λ`:
//! `0 ≤ β ⊥ λ + d·u ≥ 0` and `0 ≤ λ ⊥ μ rₙ − Σ β ≥ 0`.

mod tableau;

use crate::scaled::cones::{BlockLaw, Cones, Form, Polygon, discs};
use crate::scaled::dense::{Dense, SparseVector, blocked, component, spread};
use crate::scaled::problem::{ScaledProblem, dot};
use crate::scaled::progress::Progress;
use cairnsim_solve::Method;
use cairnsim_tuning::matrix as tuning;
use glam::DVec2;
use tableau::{Lcp, Tableau};

/// The variables of the LCP.
#[derive(Default)]
struct Variables {
    /// The impulses that a unit of each variable stands for. A multiplier, such as a slip speed, stands for none.
    vectors: Vec<SparseVector>,
    is_equality: Vec<bool>,
    is_friction: Vec<bool>,
    /// The entries and constants that do not come from `W` and `q`.
    entries: Vec<(usize, usize, f64)>,
    constants: Vec<(usize, f64)>,
    /// The impulses when all variables are zero.
    base: Vec<f64>,
}

impl Variables {
    fn add(&mut self, vector: SparseVector) -> usize {
        self.vectors.push(vector);
        self.is_equality.push(false);
        self.is_friction.push(false);
        self.vectors.len() - 1
    }

    /// Adds `weight × variable` to a sum that is bounded above, and whose Lagrange multiplier is `multiplier`.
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

    fn of<const D: usize>(problem: &ScaledProblem<D>, polygon: &Polygon) -> Self {
        let mut all = Self { base: vec![0.0; problem.blocks.len() * D], ..Self::default() };
        for (first, block) in (0..).step_by(D).zip(problem.blocks) {
            let friction = match block {
                BlockLaw::Contact { friction, .. } => friction,
                BlockLaw::Rows(bounds) => {
                    (0..D).for_each(|k| all.add_row(first + k, bounds[k]));
                    continue;
                }
            };
            let normal = all.add(vec![(first, 1.0)]);
            for (disc, rows) in discs(D).filter(|(disc, _)| friction[*disc] > 0.0) {
                let slip = all.add(Vec::new());
                match problem.cones.form {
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

/// An upper bound on the size of the dense matrices that Lemke's method needs, with polygons of so many `facets`.
pub(crate) fn size(blocks: &[BlockLaw], width: usize, facets: usize) -> usize {
    let of_block = |block: &BlockLaw| match block {
        BlockLaw::Contact { friction, .. } => {
            let rough = discs(width).filter(|(disc, _)| friction[*disc] > 0.0);
            1 + rough.map(|(_, rows)| 1 + if rows.len() == 2 { facets } else { 2 }).sum::<usize>()
        }
        BlockLaw::Rows(bounds) => bounds[..width]
            .iter()
            .map(|[low, high]| 1 + usize::from((high - low).is_finite()))
            .sum(),
    };
    blocks.iter().map(of_block).sum::<usize>().max(blocks.len() * width)
}

/// A pseudo-random number in `[0, 1)` that depends only on the arguments, by SplitMix64.
fn pseudo_random(attempt: usize, row: usize) -> f64 {
    let mut bits = ((attempt as u64) << 32 | row as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

/// Runs Lemke's method, with restarts. A path may end on a ray although there is a solution, or be lost to rounding. So
/// further paths follow: with other covering vectors, and then from other complementary bases, of which a small problem
/// tries all.
pub(crate) fn pivot<const D: usize>(progress: &mut Progress<D>, polygon: &Polygon) {
    progress.method = Method::Lemke;
    let problem = progress.problem;
    let (variables, dense) = (Variables::of(&problem, polygon), Dense::of(&problem));
    let Variables { vectors, base, .. } = &variables;
    let size = vectors.len();
    let mut matrix: Vec<_> = vectors
        .iter()
        .flat_map(|observed| vectors.iter().map(|applied| dense.response(observed, applied)))
        .collect();
    variables.entries.iter().for_each(|&(row, column, value)| matrix[row * size + column] += value);
    let u = problem.velocities(&blocked(base));
    let mut free: Vec<_> =
        vectors.iter().map(|observed| component(observed, u.as_flattened())).collect();
    variables.constants.iter().for_each(|&(row, value)| free[row] += value);
    let violation = |(q, &is_equality): (&f64, &bool)| if is_equality { q.abs() } else { -q };
    let unit = free.iter().zip(&variables.is_equality).map(violation).fold(1e-150, f64::max);
    free.iter_mut().for_each(|q| *q /= unit);
    let lcp = Lcp { matrix, free, is_equality: variables.is_equality.clone() };

    let (equalities, others): (Vec<_>, Vec<_>) = (0..size).partition(|&k| lcp.is_equality[k]);
    let bases = 1_usize << others.len().min(20);
    let restarts = (tuning::LEMKE_RESTART_WORK / (size + 10).pow(3))
        .min(tuning::LEMKE_MAX_RESTARTS)
        .min(bases);
    for attempt in 0..3 + restarts {
        let mut tableau =
            Tableau::new(&lcp, tuning::LEMKE_TIES[attempt % tuning::LEMKE_TIES.len()]);
        tableau.exchange(&equalities);
        let is_chosen = |&(k, _): &(usize, &usize)| match attempt.checked_sub(3) {
            None => false,
            Some(number) if restarts == bases => number >> k & 1 == 1,
            Some(_) => pseudo_random(attempt, size + k) < 0.5,
        };
        let chosen: Vec<_> = others.iter().enumerate().filter(is_chosen).map(|it| *it.1).collect();
        if !tableau.exchange(&chosen) {
            continue;
        }
        let last = progress.iterations + tuning::PIVOTS_BASE + tuning::PIVOTS_PER_VARIABLE * size;
        let covering = |row: usize| {
            let usual = if variables.is_friction[row] && attempt != 1 {
                tuning::LEMKE_FRICTION_COVERING
            } else {
                1.0
            };
            usual * if attempt == 0 { 1.0 } else { 0.5 + pseudo_random(attempt, row) }
        };
        tableau.follow(covering, || {
            progress.iterations += 1;
            progress.iterations < last && !progress.is_late()
        });
        let mut r = base.clone();
        vectors
            .iter()
            .zip(tableau.answer())
            .for_each(|(vector, z)| spread(vector, z * unit, &mut r));
        let r = blocked(&r);
        progress.offer(&problem.admissible(&r));
        // If the LCP is solved, any error that is left comes from approximating circles by polygons, and restarts
        // cannot lower it.
        let polyhedral =
            ScaledProblem { cones: Cones { polygon: Some(polygon), ..problem.cones }, ..problem };
        let is_round = D > 2 && problem.cones.polygon.is_none();
        if progress.is_over() || is_round && polyhedral.residual(&r) < tuning::LEMKE_SOLVED * unit {
            return;
        }
    }
}
