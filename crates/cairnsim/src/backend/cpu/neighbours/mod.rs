//! The broad phase: Verlet lists of the pairs that might touch.
//!
//! Each dynamic body has a *listed sphere*, which holds all the space that the body may need, and a skin. A pair is
//! listed if those spheres meet, and the lists hold until some body needs space outside its sphere. The pairs are found
//! in a tree of bounding boxes over the slots. Unlike a grid it has no cell size to choose, so wide size ratios, fast
//! bodies and distant bodies need no special cases. The lists themselves are the rows of the contact table.

mod saving;
mod walls;

use super::contact_table::{ContactTable, Pair, PatchTable};
use crate::base::error::{Error, Result};
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::bodies::sort::WALL_TILE;
use crate::state::State;
use cairnsim_collide::{BoundingSphere, SphereTree};
use cairnsim_threads as threads;
use cairnsim_tuning::accuracy::CROWD_RADIUS;
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;
use cairnsim_tuning::neighbours::{
    MAX_PAIRS_PER_BODY, MAX_SKIN_SIZE, PARTIAL_REBUILD_RATIO, SKIN, SPARE_PAIRS,
};
use cairnsim_tuning::sorting::{FEW_BODIES, REBUILDS_PER_SORT};
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use walls::Walls;

thread_local! {
    /// Scratch for the pairs of one patch, before they are sorted.
    static FOUND: RefCell<Vec<Pair>> = RefCell::default();
}

/// What the Verlet lists were made from.
#[derive(Clone, Default)]
pub(super) struct Neighbours {
    /// The listed sphere of each dynamic body.
    spheres: SphereTree,
    walls: Walls,
    /// The pairs that a joint or a bond keeps from colliding, sorted.
    non_colliding: Vec<Pair>,
    /// The revision of the bodies at which the joints and bonds were last read.
    revision: Option<u64>,
    /// Whether the contact table has every pair of listed spheres that meet.
    is_complete: bool,
    /// How many times the lists have been rebuilt since the last sort. Rebuilding some tiles counts as their fraction.
    rebuilds: f64,
}

impl Neighbours {
    /// Whether the bodies have moved far enough since the last sort for another sort to pay.
    pub fn wants_sorting(&self, bodies: &Bodies) -> bool {
        self.rebuilds >= REBUILDS_PER_SORT && bodies.partition.bodies() > FEW_BODIES
    }

    /// Makes sure that `table` has every pair whose `needed` spheres come within `margin` of each other, in sizes of
    /// the pair. It rebuilds only the lists that no longer do.
    pub fn update(
        &mut self,
        state: &State,
        table: &mut ContactTable,
        margin: f64,
        needed: impl Fn(&BodyState) -> BoundingSphere + Sync,
    ) -> Result<()> {
        let (bodies, cell) = (&state.bodies, &state.bodies.extras.cell);
        if self.revision.replace(bodies.revision) != Some(bodies.revision) {
            self.read_connections(state, table);
        }
        // The needed sphere, enlarged by so many sizes. A boulder among sand needs no thicker skin than the sand does.
        let enlarged = |body: &BodyState, sizes: f64| {
            let BoundingSphere { centre, radius } = needed(body);
            let centre = cell.wrap(centre);
            let size = bodies.extras.size(body).min(MAX_SKIN_SIZE * bodies.mean.size);
            match body.is_lost {
                true => BoundingSphere::EMPTY,
                false => BoundingSphere { centre, radius: radius + sizes * size },
            }
        };
        // Whether each tile needs new spheres, if only a few tiles do.
        let mut stale_tiles = None;
        if self.is_complete && self.walls.are_within_skin(bodies) {
            let is_stale = |first: usize, tile: &[BodyState]| {
                tile.iter().zip(first..).any(|(body, slot)| {
                    let (inner, outer) = (enlarged(body, margin / 2.0), self.spheres.sphere(slot));
                    let room = outer.radius - inner.radius;
                    // An empty sphere has a radius of NaN. A body that has entered, left or been lost changes that.
                    room < 0.0
                        || cell.nearest(inner.centre - outer.centre).length_squared() > room * room
                        || body.is_lost != outer.radius.is_nan()
                })
            };
            let tiles = bodies.map_tiles(is_stale);
            match tiles.iter().filter(|&&is_stale| is_stale).count() {
                0 => return Ok(()),
                count => {
                    stale_tiles = (PARTIAL_REBUILD_RATIO * count <= tiles.len()).then_some(tiles)
                }
            }
        }

        let (count, tile_size) = (bodies.partition.bodies(), bodies.partition.tile_size());
        let listed = |slot: usize| enlarged(&bodies.now[slot], margin / 2.0 + SKIN);
        if let Some(stale) = &stale_tiles {
            self.spheres
                .refit(|slot| (slot < count && stale[slot / tile_size]).then(|| listed(slot)));
            self.rebuilds +=
                stale.iter().filter(|&&is_stale| is_stale).count() as f64 / stale.len() as f64;
        } else {
            if !self.is_complete || self.walls.any_move() {
                self.walls.rebuild(bodies);
            }
            self.spheres.rebuild(count, tile_size, listed);
            self.rebuilds += 1.0;
        }
        self.is_complete = self.rebuild_lists(bodies, table, stale_tiles.as_deref());
        if self.is_complete { Ok(()) } else { Err(Error::Crowded) }
    }

    /// The pairs that some spheres, each of which has the slot of a body, make with the bodies whose listed spheres they
    /// meet, and with each other.
    pub fn meeting(&self, bodies: &Bodies, spheres: &[(u32, BoundingSphere)]) -> Vec<Pair> {
        let (cell, mut tree, mut pairs) = (&bodies.extras.cell, SphereTree::default(), Vec::new());
        // A servo wall may be endless, and is joined to its neighbours by the lists.
        let spheres: Vec<_> =
            spheres.iter().filter(|(_, sphere)| sphere.radius.is_finite()).collect();
        if spheres.is_empty() {
            return pairs;
        }
        tree.rebuild(spheres.len(), WALL_TILE, |k| BoundingSphere {
            centre: cell.wrap(spheres[k].1.centre),
            ..spheres[k].1
        });
        let (own, listed) = (0..spheres.len(), (&self.spheres, 0..bodies.partition.bodies()));
        let _ = tree.pairs(own.clone(), listed, cell, |k, slot| {
            pairs.extend(
                Some([spheres[k as usize].0, slot])
                    .filter(|pair| pair[0] != slot && (slot as usize) < bodies.free().len()),
            );
            ControlFlow::Continue(())
        });
        let _ = tree.pairs(own.clone(), (&tree, own), cell, |j, k| {
            pairs.push([j, k].map(|index| spheres[index as usize].0));
            ControlFlow::Continue(())
        });
        pairs
    }

    /// Whether a body is one of many like it: whether as many as make up a bulk, of at least half its radius, are near.
    pub fn is_in_crowd(&self, bodies: &Bodies, body: &BodyState) -> bool {
        let (cell, mut tree, mut count) = (&bodies.extras.cell, SphereTree::default(), 0);
        let (centre, radius) = (cell.wrap(body.position), CROWD_RADIUS * body.radius);
        tree.rebuild(1, WALL_TILE, |_| BoundingSphere { centre, radius });
        let listed = (&self.spheres, 0..bodies.partition.bodies());
        let search = tree.pairs(0..1, listed, cell, |_, slot| {
            let other = &bodies.now[slot as usize];
            count += usize::from(
                other.is_free() && !other.is_jointed && other.radius >= 0.5 * body.radius,
            );
            if count > MAX_SMALL_ISLAND {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        search.is_break()
    }

    /// Puts each bond in its patch, and lists the pairs that do not collide. If those have changed, all lists must be
    /// rebuilt.
    fn read_connections(&mut self, state: &State, table: &mut ContactTable) {
        let bodies = &state.bodies;
        table.patches.resize_with(bodies.partition.patches(), PatchTable::default);
        table.patches.iter_mut().for_each(|patch| patch.bonds.clear());
        let holding =
            state.joints.iter().filter(|joint| joint.slots(state.joint_context()).is_some());
        let jointed = holding.filter_map(|joint| joint.non_colliding_pair);
        let mut pairs: Vec<_> =
            jointed.map(|pair| pair.map(|id| bodies.slots[id.index()])).collect();
        for (index, bond) in state.bonds.iter().enumerate() {
            let Some(slots @ [a, b]) = bond.slots(bodies) else { continue };
            table.patches[bodies.partition.patch_of(a, b)].bonds.push((index, slots));
            pairs.push(slots);
        }
        pairs.iter_mut().for_each(|pair| pair.sort_unstable());
        pairs.sort_unstable();
        self.is_complete &= pairs == self.non_colliding;
        self.non_colliding = pairs;
    }

    /// Rebuilds the lists of the patches above the `stale` tiles, or of all patches. Returns `false` if a patch has
    /// too many pairs.
    fn rebuild_lists(
        &self,
        bodies: &Bodies,
        table: &mut ContactTable,
        stale: Option<&[bool]>,
    ) -> bool {
        // Once one patch has overflowed, filling the others would only waste memory.
        let fits = AtomicBool::new(true);
        table.components = None;
        threads::map(table.patches.iter_mut(), |patch, rows| {
            let is_due =
                stale.is_none_or(|stale| stale[bodies.partition.tiles_of(patch)].contains(&true));
            if is_due && fits.load(Ordering::Relaxed) {
                FOUND.with_borrow_mut(|found| match self.find_pairs(bodies, patch, found) {
                    ControlFlow::Continue(()) => rows.replace_pairs(bodies, patch, found),
                    ControlFlow::Break(()) => fits.store(false, Ordering::Relaxed),
                });
            }
        });
        fits.into_inner()
    }

    /// Makes `found` the pairs of one patch, or breaks if they are too many.
    fn find_pairs(&self, bodies: &Bodies, patch: usize, found: &mut Vec<Pair>) -> ControlFlow<()> {
        let (spheres, cell) = (&self.spheres, &bodies.extras.cell);
        let (slots, first_fixed) =
            (bodies.partition.bodies_of(patch), bodies.partition.bodies() as u32);
        let limit = MAX_PAIRS_PER_BODY * slots.len() + SPARE_PAIRS;
        let is_near_wall = |[a, wall]: Pair| {
            // Walls pass through each other, servo walls included.
            (a as usize) < bodies.free().len()
                && self.walls.is_near(bodies, wall as usize, spheres.sphere(a as usize))
        };
        found.clear();
        let mut keep = |a, b| {
            found.push([a, b]);
            if found.len() > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if let Some([lower, upper]) = bodies.partition.halves(patch) {
            spheres.pairs(lower, (spheres, upper), cell, keep)?;
        } else {
            spheres.pairs(slots.clone(), (spheres, slots.clone()), cell, &mut keep)?;
            spheres.pairs(
                slots.clone(),
                (&self.walls.tree, 0..bodies.fixed().len()),
                cell,
                |a, k| {
                    let is_far =
                        self.walls.is_distant_plane(k as usize, spheres.sphere(a as usize));
                    if !is_far && is_near_wall([a, first_fixed + k]) {
                        keep(a, first_fixed + k)?;
                    }
                    ControlFlow::Continue(())
                },
            )?;
            // The narrow phase needs each body's general walls side by side.
            let between_dynamic = found.partition_point(|pair| pair[1] < first_fixed);
            found[between_dynamic..]
                .sort_by_key(|pair| bodies.now[pair[1] as usize].is_general_wall());
        }
        let servos = bodies.free().len() as u32..first_fixed;
        if slots.end as u32 > servos.start {
            found.retain(|&pair| !servos.contains(&pair[1]) || is_near_wall(pair));
        }
        if bodies.extras.has_groups {
            found.retain(|&pair| bodies.extras.may_collide(bodies.pair(pair)));
        }
        if !self.non_colliding.is_empty() {
            found.retain(|pair| self.non_colliding.binary_search(pair).is_err());
        }
        ControlFlow::Continue(())
    }
}
