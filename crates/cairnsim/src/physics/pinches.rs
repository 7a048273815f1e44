//! The bodies that moving walls have pinched.
//!
//! A rigid body between walls that close has no motion that obeys its contacts, and the force on it grows with every
//! sweep. So its contact with the moving wall gets a limit on its force, and may overlap, until the two part again.

use crate::base::ids::BodyId;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use cairnsim_collide::SimplexCache;
use cairnsim_tuning::pinches::{MIN_GRAVITY, RELEASE_OVERLAP, YIELD_WEIGHTS};
use glam::DVec3;
use std::collections::BTreeMap;

/// The force at which a pinched body yields, in N.
pub(crate) fn yield_force(body: &BodyState, gravity: DVec3) -> f64 {
    YIELD_WEIGHTS * body.mass * gravity.length().max(MIN_GRAVITY)
}

/// The load on a pinched pair in the last solve.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Grip {
    /// It is too low to have been taken for a pinch.
    #[default]
    Loose,
    Wedged,
    /// It is at its limit.
    Yielding,
}

/// Each pinched body with its wall.
#[derive(Clone, Default)]
pub(crate) struct Pinches(pub BTreeMap<[BodyId; 2], Grip>);

impl Pinches {
    /// Whether the first body of a pair is pinched by the second.
    #[inline]
    pub fn has(&self, [a, b]: [&BodyState; 2]) -> bool {
        b.is_kinematic && self.0.contains_key(&[a.id, b.id])
    }

    /// Whether any wall pinches this body.
    pub fn holds(&self, body: BodyId) -> bool {
        self.0.range([body, BodyId(0)]..).next().is_some_and(|(pair, _)| pair[0] == body)
    }

    /// After an accepted substep, releases the pairs that have parted, but for the bodies that it did not advance, which
    /// `is_left_out` tells. Returns the bodies that yielded, or that overlap by more than `max_overlap`.
    pub fn accept(
        &mut self,
        bodies: &Bodies,
        is_left_out: impl Fn(BodyId) -> bool,
        max_overlap: f64,
    ) -> Vec<BodyId> {
        let mut pinched = Vec::new();
        self.0.retain(|&[body, wall], grip| {
            let grip = std::mem::take(grip);
            let (false, Some(a), Some(b)) =
                (is_left_out(body), bodies.present(body), bodies.present(wall))
            else {
                return is_left_out(body);
            };
            let gap = bodies.extras.gap_below([a, b], 0.0, &mut SimplexCache::default());
            let overlap = -gap / (max_overlap * bodies.extras.pair_size(a, b));
            pinched.extend((grip == Grip::Yielding || overlap > 1.0).then_some(body));
            !a.is_lost && (grip > Grip::Loose || overlap > RELEASE_OVERLAP)
        });
        pinched
    }
}
