//! Mass splitting (Tonge, Benevolenski and Voroshilov, 2012), for a body that touches very many lighter ones, such as a
//! wheel in sand.
//!
//! No two contacts of a body can share a bundle, so each contact of such a body would take a whole bundle. For the
//! sweep of a patch, the body is therefore split into equal sub-bodies that share its mass and its contacts. Their mean
//! velocity afterwards has exactly the momentum that the contacts gave. Each sub-body is still heavier than the bodies
//! that it touches, so few more sweeps are needed.

use crate::constraint::FIXED;
use crate::simd::lanes::{Real, SolverBody};
use cairnsim_tuning::sweeps::{MAX_SPLIT_BODIES_PER_TILE, MAX_UNSPLIT_CONTACTS, SUB_BODIES};
use glam::DVec3;

/// The number of entries for sub-bodies after each tile's dummy static bodies. They are zero except during the sweep of
/// a patch that splits a body.
pub(crate) const SUB_BODY_ENTRIES: usize = MAX_SPLIT_BODIES_PER_TILE * SUB_BODIES;

/// The bodies that are split for one kind of contact in one patch.
#[derive(Clone, Default)]
pub(crate) struct SplitBodies {
    /// Their slots, counted from the first body under the patch, in rising order.
    bodies: Vec<u32>,
    /// Where each of them, and its sub-bodies, lie in the solver's array of bodies.
    pub slots: Vec<SplitSlots>,
}

/// Indices into the solver's array of bodies.
#[derive(Clone, Copy)]
pub(crate) struct SplitSlots {
    pub body: u32,
    pub first_sub_body: u32,
}

impl SplitBodies {
    /// Chooses up to `room` of so many `bodies` for splitting: those with many contacts with much lighter bodies.
    pub fn find(
        &mut self,
        (bodies, room): (usize, usize),
        pairs: impl Iterator<Item = [u32; 2]>,
        inverse_mass: impl Fn(u32) -> f64,
    ) -> &[u32] {
        let mut counts = Vec::new();
        for [a, b] in pairs.filter(|pair| pair[1] != FIXED) {
            let (first, second) = (inverse_mass(a), inverse_mass(b));
            if first.max(second) > SUB_BODIES as f64 * first.min(second) {
                counts.resize(bodies, 0);
                counts[if first < second { a } else { b } as usize] += 1;
            }
        }
        self.clear();
        self.bodies.extend(
            (0..)
                .zip(counts)
                .filter(|body| body.1 > MAX_UNSPLIT_CONTACTS)
                .map(|body| body.0)
                .take(room),
        );
        &self.bodies
    }

    pub fn clear(&mut self) {
        self.bodies.clear();
        self.slots.clear();
    }

    /// If `body` is split: the sub-body that takes the patch's `k`th contact, numbered among all sub-bodies of the
    /// patch.
    #[inline]
    pub fn sub_body(&self, body: u32, k: usize) -> Option<usize> {
        Some(self.bodies.binary_search(&body).ok()? * SUB_BODIES + k % SUB_BODIES)
    }

    /// Before a patch's sweep: gives every sub-body the velocity of its body.
    pub fn split<T: Real>(&self, solver_bodies: &mut [SolverBody<T>]) {
        for &SplitSlots { body: split, first_sub_body: first } in &self.slots {
            let sub_body = sub_body_of(&solver_bodies[split as usize]);
            solver_bodies[first as usize..][..SUB_BODIES].fill(sub_body);
        }
    }

    /// After a patch's sweep: gives each split body the mean velocity of its sub-bodies, and zeroes those.
    pub fn merge<T: Real>(&self, solver_bodies: &mut [SolverBody<T>]) {
        for &SplitSlots { body: split, first_sub_body: first } in &self.slots {
            let mut parts = solver_bodies[split as usize]
                .parts()
                .map(|(_, inverse_mass)| (DVec3::ZERO, inverse_mass));
            for sub_body in &mut solver_bodies[first as usize..][..SUB_BODIES] {
                for (mean, (velocity, _)) in parts.iter_mut().zip(std::mem::take(sub_body).parts())
                {
                    mean.0 += velocity / SUB_BODIES as f64;
                }
            }
            solver_bodies[split as usize] = SolverBody::from_parts(parts);
        }
    }
}

/// One sub-body of `split`: the same velocity, and `1 / SUB_BODIES` of the mass.
pub(crate) fn sub_body_of<T: Real>(split: &SolverBody<T>) -> SolverBody<T> {
    SolverBody::from_parts(
        split.parts().map(|(velocity, inverse_mass)| (velocity, inverse_mass * SUB_BODIES as f64)),
    )
}
