//! Bodies that touch very many lighter ones, such as a wheel in sand.
//!
//! No two contacts of a body can share a bundle, so each of a hub's would fill one lane of its own. For the
//! sweep of a patch, the hub is therefore split into equal copies that share its mass and its contacts.
//! Their mean afterwards has exactly the momentum that the contacts gave (Tonge, Benevolenski and
//! Voroshilov, 2012). Each copy is still heavier than the bodies on it, so few more sweeps are needed.

use crate::constraint::FIXED;
use crate::simd::lanes::{Real, Record};
use cairnsim_tuning::sweeps::{MAX_SPLIT_BODIES_PER_TILE, MAX_UNSPLIT_CONTACTS, SUB_BODIES};
use glam::DVec3;

/// Records after each tile's still ones, which are zero but while a patch lends them to its hubs.
pub(crate) const COPY_RECORDS: usize = MAX_SPLIT_BODIES_PER_TILE * SUB_BODIES;

/// The hubs of one kind of contact in one patch.
#[derive(Clone, Default)]
pub(crate) struct Hubs {
    /// Their bodies, counted from the start of the patch, in rising order.
    bodies: Vec<u32>,
    /// For each, its record and that of its first copy.
    pub slots: Vec<[u32; 2]>,
}

impl Hubs {
    /// Finds up to `room` hubs among so many `bodies`.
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

    /// The number, among all copies, of the one that takes a body's `k`th contact.
    #[inline]
    pub fn copy(&self, body: u32, k: usize) -> Option<usize> {
        Some(self.bodies.binary_search(&body).ok()? * SUB_BODIES + k % SUB_BODIES)
    }

    pub fn split<T: Real>(&self, records: &mut [Record<T>]) {
        for &[hub, first] in &self.slots {
            let copy = lighter(&records[hub as usize]);
            records[first as usize..][..SUB_BODIES].fill(copy);
        }
    }

    pub fn merge<T: Real>(&self, records: &mut [Record<T>]) {
        for &[hub, first] in &self.slots {
            let mut parts =
                records[hub as usize].parts().map(|(_, inverse_mass)| (DVec3::ZERO, inverse_mass));
            for copy in &mut records[first as usize..][..SUB_BODIES] {
                for (mean, (velocity, _)) in parts.iter_mut().zip(std::mem::take(copy).parts()) {
                    mean.0 += velocity / SUB_BODIES as f64;
                }
            }
            records[hub as usize] = Record::from_parts(parts);
        }
    }
}

/// One copy of a hub.
pub(crate) fn lighter<T: Real>(hub: &Record<T>) -> Record<T> {
    Record::from_parts(
        hub.parts().map(|(velocity, inverse_mass)| (velocity, inverse_mass * SUB_BODIES as f64)),
    )
}
