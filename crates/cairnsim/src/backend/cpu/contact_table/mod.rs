//! The table of contacts, which lasts from step to step.
//!
//! The table has a row for each pair of bodies in the Verlet lists, whether or not the pair touches. A row holds all
//! that the pair keeps between solves: the cache of its distance query, what that query found, and a value of each [`Quantity`] at each of
//! its contact points. A solve reads and writes those values by row number, with no search. They stay with their pair
//! when the lists are rebuilt, when the bodies are sorted, and in a snapshot.
//!
//! To give a contact law a first guess of its own, add a [`Quantity`]. Read it with [`PatchTable::read`] where `laws.rs`
//! builds the contact, and compute its new value in `warm_start.rs`.

mod manifolds;
mod odometers;
mod rows;
mod spheres;

use crate::base::ids::NONE;
use crate::bodies::Bodies;
use crate::bodies::record::{BodyState, Kind};
use cairnsim_collide::ContactPoint;
use cairnsim_solve::{Partition, UnionFind};
use cairnsim_threads as threads;
use glam::DVec3;
pub(super) use manifolds::{Kept, ManifoldRow, ManifoldTable};
pub(super) use odometers::{Mover, Odometers};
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
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct ContactTable {
    pub patches: Vec<PatchTable>,
    /// They serve the general pairs, and are up to date after [`Self::advance_odometers`].
    pub odometers: Odometers,
    /// The sets of dynamic bodies that the pairs connect, if they have been found since the lists last changed.
    #[serde(skip)]
    pub components: Option<UnionFind>,
}

impl ContactTable {
    /// The pair of every row.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let lists = self
            .patches
            .iter()
            .flat_map(|rows| [&rows.spheres.pairs, &rows.sphere_wall.pairs, &rows.general.pairs]);
        lists.flatten().copied()
    }

    /// The sets of dynamic bodies that the pairs connect.
    pub fn components(&mut self, bodies: &Bodies) -> UnionFind {
        let sets = self.components.take().unwrap_or_else(|| {
            let mut sets = UnionFind::new(bodies.partition.bodies());
            self.pairs().for_each(|pair| sets.join(pair));
            sets
        });
        self.components.insert(sets).clone()
    }

    /// Takes in the bodies' present poses, if any general pair needs them. Returns whether one does.
    pub fn advance_odometers(&mut self, bodies: &Bodies) -> bool {
        let are_needed = self.patches.iter().any(|rows| !rows.general.pairs.is_empty());
        if are_needed {
            self.odometers.advance(bodies);
        }
        are_needed
    }

    /// Follows a sort of the bodies. `sources` gives the old slot of each new one, and `partition` is the new one.
    ///
    /// Each stored value moves to the patch that its pair now belongs to, and all other pairs are dropped. So the lists
    /// must be rebuilt by [`PatchTable::replace_pairs`] before the table is used again.
    pub fn renumber(&mut self, sources: &[u32], partition: Partition) {
        (self.odometers, self.components) = Default::default();
        let old_slots =
            sources.iter().filter(|&&source| source != NONE).max().map_or(0, |last| last + 1);
        let mut new_slots = vec![NONE; old_slots as usize];
        for (&source, slot) in sources.iter().zip(0..).filter(|(source, _)| **source != NONE) {
            new_slots[source as usize] = slot;
        }
        // The new patch and slots of a pair, and whether its bodies have changed places. A pair whose body has left
        // has none.
        let relocate = |pair: Pair| {
            let [a, b] = pair.map(|slot| new_slots.get(slot as usize).copied().unwrap_or(NONE));
            let (first, second) = (a.min(b), a.max(b));
            (second != NONE && (first as usize) < partition.bodies())
                .then(|| (partition.patch_of(first, second), [first, second], a > b))
        };
        let detached = threads::map(self.patches.iter_mut(), |_, patch| {
            let mut spheres = patch.spheres.detach();
            // The values of all patches are in memory at once here.
            spheres.iter_mut().for_each(Vec::shrink_to_fit);
            (spheres, patch.sphere_wall.detach(), patch.general.detach())
        });
        self.patches.resize_with(partition.patches(), PatchTable::default);
        for (spheres, sphere_wall, general) in detached {
            for (quantity, values) in Quantity::ALL.into_iter().zip(spheres) {
                for (pair, value) in values {
                    let Some((patch, pair, is_swapped)) = relocate(pair) else { continue };
                    let value = if is_swapped { quantity.for_other_body(value) } else { value };
                    self.patches[patch].spheres.hold(quantity, pair, value);
                }
            }
            for (points, is_general) in [(sphere_wall, false), (general, true)] {
                for (pair, point) in points {
                    let Some((patch, pair, is_swapped)) = relocate(pair) else { continue };
                    let PatchTable { sphere_wall, general, .. } = &mut self.patches[patch];
                    let table = if is_general { general } else { sphere_wall };
                    table.hold(pair, if is_swapped { point.for_other_body() } else { point });
                }
            }
        }
    }

    /// Whether a table that was read from a snapshot can be used with these `bodies`.
    pub fn is_valid(&self, bodies: &Bodies) -> bool {
        let partition = bodies.partition;
        let is_valid = |(index, patch): (usize, &PatchTable)| {
            let belongs = |&[a, b]: &Pair| {
                (a as usize) < partition.bodies().min(b as usize)
                    && (b as usize) < bodies.now.len()
                    && partition.patch_of(a, b) == index
            };
            let lists = [&patch.spheres.pairs, &patch.sphere_wall.pairs, &patch.general.pairs];
            lists.iter().all(|pairs| pairs.iter().all(belongs))
                && patch.spheres.is_valid()
                && patch.sphere_wall.is_valid()
                && patch.general.is_valid()
        };
        self.patches.iter().enumerate().all(is_valid)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 24 plain spheres in tiles of 8, so that the pairs lie in several patches.
    fn spheres() -> Bodies {
        let now = vec![BodyState { mass: 1.0, radius: 1.0, ..BodyState::WORLD }; 24];
        Bodies { now, partition: Partition::new(24, 8), ..Bodies::default() }
    }

    fn list(table: &mut ContactTable, bodies: &Bodies, pairs: &[Pair]) {
        table.patches.resize_with(bodies.partition.patches(), PatchTable::default);
        for (index, patch) in table.patches.iter_mut().enumerate() {
            let own = pairs.iter().filter(|&&[a, b]| bodies.partition.patch_of(a, b) == index);
            patch.replace_pairs(bodies, index, &mut own.copied().collect());
        }
    }

    fn torques(table: &ContactTable) -> Vec<(Pair, f64)> {
        let rows = table.patches.iter().flat_map(|PatchTable { spheres, .. }| {
            let rows = spheres.pairs.iter().enumerate();
            rows.map(|(row, &pair)| (pair, spheres.value(Quantity::Torque, row).x))
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|&(pair, _)| pair);
        rows
    }

    #[test]
    fn a_value_stays_with_its_pair_when_the_lists_are_rebuilt_and_the_bodies_sorted() {
        let (bodies, mut table) = (spheres(), ContactTable::default());
        list(&mut table, &bodies, &[[0, 1], [2, 20], [3, 4], [9, 10]]);
        for PatchTable { spheres, .. } in &mut table.patches {
            let values: Vec<_> =
                spheres.pairs.iter().map(|&[_, b]| DVec3::X * f64::from(b)).collect();
            spheres.write(Quantity::Torque, values.into_iter().enumerate());
        }

        list(&mut table, &bodies, &[[9, 10], [0, 5], [2, 20], [0, 1]]);
        assert_eq!(
            torques(&table),
            [([0, 1], 1.0), ([0, 5], 0.0), ([2, 20], 20.0), ([9, 10], 10.0)]
        );

        // The order is reversed, so each pair's bodies change places, and body 9 has left.
        let sources: Vec<_> =
            (0..24).rev().map(|slot| if slot == 9 { NONE } else { slot }).collect();
        table.renumber(&sources, bodies.partition);
        list(&mut table, &bodies, &[[22, 23], [3, 21], [13, 14]]);
        assert_eq!(torques(&table), [([3, 21], -20.0), ([13, 14], 0.0), ([22, 23], -1.0)]);
    }
}
