//! The pairs of the bulk whose bodies hardly move against each other in a substep, as most do in a bed, in a plug that
//! flows and in a cloud that falls.
//!
//! Such a *slow* pair has no curvature term, which grows with the square of that move. Two spheres take their normal
//! where they are, and not where they would meet. Any other pair keeps its manifold, whose points follow the bodies to
//! first order. Normals and arms must follow too: a restoring force that lags would excite any rocking.

use super::contact_table::{Kept, KeptPoints, Mover, Odometers, Pair};
use super::rolling_point::{Curvatures, follow};
use crate::bodies::record::BodyState;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_tuning::contacts::{
    KEPT_HEADROOM, MAX_KEPT_SEARCHES, MAX_SLOW_MOVE, MIN_KEPT_RADIUS, SLOW_MOVE,
};
use glam::DVec3;

/// The furthest that a slow pair of this `size` moves, in m.
#[inline(always)]
fn slow_move(state: &State, size: f64) -> f64 {
    (SLOW_MOVE * state.solver.accuracy).min(MAX_SLOW_MOVE) * size
}

/// Whether two spheres are slow, given the `travel` of one against the other in the substep.
#[inline(always)]
pub(super) fn are_slow_spheres(state: &State, [a, b]: [&BodyState; 2], travel: DVec3) -> bool {
    let allowed = slow_move(state, a.radius.min(b.radius));
    a.is_in_bulk & b.is_in_bulk & (travel.length_squared() < allowed * allowed)
}

/// What a search for the contacts of a velocity problem knows of the bodies' motion.
#[derive(Clone, Copy)]
pub(super) struct Motion<'a> {
    pub state: &'a State,
    pub odometers: &'a Odometers,
    /// By slot.
    pub movers: &'a [Mover],
    /// The time that the search looks ahead, in s.
    pub h: f64,
}

impl Motion<'_> {
    #[inline(always)]
    fn movers(&self, [a, b]: Pair) -> [&Mover; 2] {
        [&self.movers[a as usize], &self.movers[b as usize]]
    }

    /// The sum of the reaches of a pair, and its relative travel, in m.
    #[inline(always)]
    fn reach(self, pair: Pair) -> [f64; 2] {
        let ([a, b], [first, second]) = (self.state.bodies.pair(pair), self.movers(pair));
        [first.reach + second.reach, self.h * a.velocity.distance(b.velocity)]
    }

    /// Whether a pair was slow since the last search. An elastic force would feel the error of a gap.
    #[inline]
    pub fn is_slow(self, pair: Pair) -> bool {
        let (state, [first, second]) = (self.state, self.movers(pair));
        let [a, b] = state.bodies.pair(pair);
        first.moved[0].distance(second.moved[0]) + first.turned + second.turned
            < slow_move(state, state.bodies.extras.pair_size(a, b))
            && !state.materials.features.elasticity
    }

    /// How much further than it must a slow pair of dynamic bodies looks for points, in m. Its manifold then still
    /// holds as both bodies speed up.
    #[inline]
    pub fn headroom(self, pair: Pair) -> f64 {
        let [a, b] = self.state.bodies.pair(pair);
        KEPT_HEADROOM * (a.alert_distance + b.alert_distance)
    }

    /// Whether the manifold that a pair has `kept` still holds.
    #[inline(always)]
    pub fn holds(self, pair: Pair, kept: &Kept) -> bool {
        let reach = self.reach(pair);
        let further = |k: usize| (reach[k] - f64::from(kept.reach[k])).max(0.0);
        kept.searches > 0
            && further(0) + further(1)
                < self.odometers.left(&self.state.bodies, pair, kept.allowance)
    }

    /// Moves the points that a pair has `kept` with its bodies. Appends to `out` those that may close, with a `margin`
    /// in sizes of the pair.
    #[inline(always)]
    pub fn follow(
        self,
        (pair, margin): (Pair, f64),
        (points, curvatures): (&mut [ContactPoint], &[Curvatures]),
        out: &mut Vec<ContactPoint>,
    ) {
        if points.is_empty() {
            return;
        }
        let ([a, b], [reach, travel]) = (self.state.bodies.pair(pair), self.reach(pair));
        let widest = margin * self.state.bodies.extras.pair_size(a, b) + reach + 0.5 * travel;
        let [first, second] = self.movers(pair);
        for (k, point) in points.iter_mut().enumerate() {
            *point = follow(point, curvatures.get(k), [&first.moved, &second.moved]);
            out.extend((point.gap <= widest).then_some(*point));
        }
    }

    /// Adds the `points` of a slow pair, which were found with this `headroom`, to those that are `kept`. `curvatures`
    /// is scratch.
    #[inline]
    pub fn keep(
        self,
        (pair, headroom): (Pair, f64),
        points: &[ContactPoint],
        (kept, curvatures): (&mut KeptPoints, &mut Vec<Curvatures>),
    ) -> Option<Kept> {
        let (extras, bodies @ [a, b]) = (&self.state.bodies.extras, self.state.bodies.pair(pair));
        let size = extras.pair_size(a, b);
        curvatures.clear();
        // Faceted bodies turn about their corners, and do not roll.
        let rolls = || !(extras.shape(a).is_faceted() && extras.shape(b).is_faceted());
        for point in points.iter().take_while(|_| rolls()) {
            let own = Curvatures::at(extras, bodies, point);
            if own.least_radius(point.normal) < MIN_KEPT_RADIUS * size {
                return None;
            }
            curvatures.push(own);
        }
        let ([reach, travel], [points, curvatures]) =
            (self.reach(pair), kept.add(points, curvatures));
        Some(Kept {
            allowance: self.odometers.allow(&self.state.bodies, pair, slow_move(self.state, size)),
            reach: [(reach + headroom) as f32, travel as f32],
            points,
            curvatures,
            searches: MAX_KEPT_SEARCHES,
        })
    }
}
