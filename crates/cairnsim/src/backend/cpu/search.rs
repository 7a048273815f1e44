//! What one search for contacts asks of a pair.

use super::body_set::BodySet;
use super::contact_table::Pair;
use crate::bodies::record::{BodyState, Kind};
use crate::state::State;
use cairnsim_collide::PairQuery;
use cairnsim_tuning::elasticity::DEPTH_MARGIN;

/// The parameters of one search for contacts.
#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    /// The time over which the bodies' motion is predicted, in s.
    pub h: f64,
    /// The gap beyond the bodies' alert distances up to which a pair is kept, in sizes of the pair.
    pub margin: f64,
    /// If given, only the pairs that have a body in this set are searched.
    pub region: Option<&'a BodySet>,
}

impl Search<'_> {
    #[inline]
    pub fn leaves_out(self, pair: Pair) -> bool {
        self.region.is_some_and(|region| !region.has_either(pair))
    }

    /// What the collision library needs to know of a pair's motion.
    #[inline(always)]
    pub fn query(self, state: &State, pair: Pair) -> PairQuery {
        let (extras, [a, b]) = (&state.bodies.extras, state.bodies.pair(pair));
        let (size, travel) = (extras.pair_size(a, b), extras.travel(a, b, self.h));
        // How far rotation can advance a body's surface, in m. It cannot take it out of the bounding sphere.
        let rotation = |body: &BodyState| match body.kind {
            Kind::Sphere => 0.0,
            _ if body.is_servo => 0.0,
            _ if body.is_dynamic() => (self.h * body.spin.length() * body.radius)
                .min(body.radius - 0.5 * extras.size(body)),
            _ => (self.h * body.spin.length()).min(1.0) * a.radius,
        };
        let rotation = rotation(a) + rotation(b);
        let margin = self.margin * size
            + a.alert_distance
            + b.alert_distance
            + rotation
            + 0.5 * travel.length();
        // A projection has no motion that an internal edge could stop, and must see every overlap.
        let elastic =
            || DEPTH_MARGIN * state.deflections.depth_of(a).max(state.deflections.depth_of(b));
        let coplanar_tolerance =
            if self.h > 0.0 { state.solver.max_overlap * size + elastic() } else { 0.0 };
        // The motion of the smaller body's centre, as the larger body sees it.
        let start = |end: usize, now| state.bodies.start.get(pair[end] as usize).unwrap_or(now);
        let (first, second) = (start(0, a), start(1, b));
        let spin = if a.radius > b.radius { first.spin } else { second.spin };
        let velocity = extras.with_flow(first.velocity - second.velocity, a, b);
        let coasting = (velocity - spin.cross(extras.offset(a, b))) * self.h;
        let turning = (first.spin - second.spin) * self.h;
        PairQuery { travel, coasting, turning, margin, size, coplanar_tolerance }
    }
}

/// Whether two bodies' bounding spheres, enlarged by their alert distances, are within `margin` metres of each other
/// at the middle of the time `h`.
#[inline]
pub(super) fn bounding_spheres_meet(
    state: &State,
    [a, b]: [&BodyState; 2],
    h: f64,
    margin: f64,
) -> bool {
    let offset = a.position - b.position + (a.velocity - b.velocity) * (0.5 * h);
    let offset = state.bodies.extras.cell.nearest(offset);
    let radii = a.radius + b.radius + a.alert_distance + b.alert_distance + margin;
    offset.length_squared() < radii * radii
}
