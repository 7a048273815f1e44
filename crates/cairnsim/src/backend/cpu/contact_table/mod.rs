//! The table of contacts, which lasts from step to step.
//!
//! The table has a row for each pair of bodies in the Verlet lists, whether or not the pair touches. A row holds all
//! that the pair keeps between solves: the cache of its distance query, what that query found, and a value of each
//! [`Quantity`] at each of its contact points. A solve reads and writes those values by row number, with no search.
//! They stay with their pair when the lists are rebuilt, when the bodies are sorted, and in a snapshot.
//!
//! To give a contact law a first guess of its own, add a [`Quantity`]. Read it with [`PatchTable::read`] where
//! `laws.rs` builds the contact, and compute its new value in `warm_start.rs`.

mod manifolds;
mod odometers;
mod rows;
mod spheres;
mod renumber;
mod saving;

use crate::bodies::Bodies;
use crate::bodies::record::{BodyState, Kind};
use cairnsim_collide::ContactPoint;
use cairnsim_solve::Components;
use glam::DVec3;
pub(super) use manifolds::{Kept, KeptPoints, ManifoldRow, ManifoldTable};
pub(super) use odometers::{Allowance, Mover, Odometers};
pub(super) use rows::{Pair, Quantity};
use serde::{Deserialize, Serialize};
pub(super) use spheres::SphereTable;

/// The row of a manifold in one patch's table: its kind of pair, and its number among those.
#[derive(Clone, Copy)]
pub(super) enum Row {
    SphereWall(usize),
    General(usize),
}

/// The rows of one patch. Each kind of pair has its own table, in which pairs are sorted by their first slot.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct PatchTable {
    /// A sphere with a sphere or a plane. Such a pair has one contact point.
    pub spheres: SphereTable,
    /// A sphere with any other wall.
    pub sphere_wall: ManifoldTable,
    /// All other pairs. Each body's pairs with walls come after its other pairs.
    pub general: ManifoldTable,
    /// The cemented bonds in this patch, each as its index and its slots. A bond holds its own state.
    #[serde(skip)]
    pub bonds: Vec<(usize, Pair)>,
}

impl PatchTable {
    /// The pair of every row.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        [&self.spheres.pairs, &self.sphere_wall.pairs, &self.general.pairs]
            .into_iter()
            .flatten()
            .copied()
    }

    /// Makes the rows those of the pairs that the broad phase `found` in this `patch`. A pair that had a row before
    /// keeps its values. `found` is left as scratch.
    pub fn replace_pairs(&mut self, bodies: &Bodies, patch: usize, found: &mut Vec<Pair>) {
        let (mut sphere_wall, mut general) = (Vec::new(), Vec::new());
        // With no extras, every body is a plain sphere.
        if !bodies.extras.list.is_empty() {
            found.retain(|&pair| {
                let [a, b] = bodies.pair(pair);
                if a.kind == Kind::General || b.kind == Kind::General && b.is_dynamic() {
                    general.push(pair);
                } else if b.is_general_wall() {
                    sphere_wall.push(pair);
                } else {
                    return true;
                }
                false
            });
        }
        let slots = bodies.partition.bodies_of(patch);
        let expected = 3 * bodies.partition.expected_contacts(patch) / 2;
        self.spheres.replace_pairs(found, slots.clone(), expected);
        self.sphere_wall.replace_pairs(&sphere_wall, slots.clone());
        self.general.replace_pairs(&general, slots);
    }

    /// Calls `give` with each stored value of a row, and with the index of the point among the pair's present
    /// `points` that it belongs to. `bodies` are the two bodies of the pair.
    #[inline]
    pub fn read(
        &self,
        quantity: Quantity,
        row: Row,
        bodies: [&BodyState; 2],
        points: &[ContactPoint],
        give: impl FnMut(usize, DVec3),
    ) {
        match row {
            Row::SphereWall(row) => self.sphere_wall.read(quantity, row, bodies, points, give),
            Row::General(row) => self.general.read(quantity, row, bodies, points, give),
        }
    }
}

/// The rows of all patches.
#[derive(Clone, Default)]
pub(super) struct ContactTable {
    pub patches: Vec<PatchTable>,
    /// They serve the general pairs, and are up to date after [`Self::advance_odometers`].
    pub odometers: Odometers,
    /// The sets of dynamic bodies that the pairs connect, if they have been found since the lists last changed.
    pub components: Option<Components>,
}

impl ContactTable {
    /// The pair of every row.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.patches.iter().flat_map(PatchTable::pairs)
    }

    /// The sets of dynamic bodies that the pairs connect.
    pub fn components(&mut self, bodies: &Bodies) -> Components {
        let sets = self.components.take().unwrap_or_else(|| {
            let mut sets = Components::new(bodies.partition, &bodies.halo);
            sets.join_patches(|patch| self.patches[patch].pairs());
            sets.compact(&bodies.halo);
            sets
        });
        self.components.insert(sets).clone()
    }

    /// Takes in the bodies' present poses, if any general pair of any rank needs them. Returns whether one does.
    pub fn advance_odometers(&mut self, bodies: &Bodies) -> bool {
        let are_needed = self.patches.iter().any(|rows| !rows.general.pairs.is_empty());
        let are_needed = bodies.ranks().any(are_needed);
        if are_needed {
            self.odometers.advance(bodies);
        }
        are_needed
    }
}
