//! The broad phase: Verlet lists of the pairs that might touch.
//!
//! Each dynamic body has a *listed sphere*, which holds all the space that the body may need, and a skin. A pair is
//! listed if those spheres meet, and the lists hold until some body needs space outside its sphere. The pairs are found
//! in a tree of bounding boxes over the slots. Unlike a grid it has no cell size to choose, so wide size ratios, fast
//! bodies and distant bodies need no special cases. The lists themselves are the rows of the contact table.

mod interfaces;
mod saving;
mod walls;

use super::contact_table::{ContactTable, Pair, PatchTable};
use crate::base::error::{Error, Result};
use crate::bodies::Bodies;
use crate::bodies::deforming_cell::EarlierShape;
use crate::bodies::filter::Filter;
use crate::bodies::record::BodyState;
use crate::bodies::sort::WALL_TILE;
use crate::model::material::Materials;
use crate::state::State;
use cairnsim_collide::{BoundingSphere, SphereTree};
use cairnsim_threads as threads;
use cairnsim_tuning::accuracy::CROWD_RADIUS;
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;
use cairnsim_tuning::neighbours::{
    MAX_PAIRS_PER_BODY, MAX_SKIN_SIZE, PARTIAL_REBUILD_RATIO, SKIN, SPARE_PAIRS,
};
use cairnsim_tuning::sorting::{FEW_BODIES, REBUILDS_PER_SORT};
use glam::DMat3;
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use walls::Walls;

thread_local! {
    /// Scratch for the pairs of one patch, before they are sorted.
    static FOUND: RefCell<Vec<Pair>> = RefCell::default();
}

/// The most pairs of a patch over so many slots.
fn limit_of(slots: usize) -> usize {
    MAX_PAIRS_PER_BODY * slots + SPARE_PAIRS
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
    /// The edges that a deforming cell had when the spheres were listed. They are tested in that shape of it.
    edges: Option<DMat3>,
}

impl Neighbours {
    /// Whether the bodies have moved far enough since the last sort for another sort to pay.
    pub fn wants_sorting(&self, bodies: &Bodies) -> bool {
        self.rebuilds >= REBUILDS_PER_SORT && bodies.partition.whole().bodies() > FEW_BODIES
    }

    /// Makes sure that `table` has every pair whose `needed` spheres come within `margin` of each other, in sizes of
    /// the pair. It rebuilds only the lists that no longer do, and brings the ghosts up to date.
    pub fn update(
        &mut self,
        state: &mut State,
        table: &mut ContactTable,
        margin: f64,
        needed: impl Fn(&BodyState) -> BoundingSphere + Sync,
    ) -> Result<()> {
        state.bodies.refresh_ghosts();
        let (bodies, cell) = (&state.bodies, &state.bodies.extras.cell);
        if self.revision.replace(bodies.revision) != Some(bodies.revision) {
            self.read_connections(state, table);
        }
        // The needed sphere, enlarged by so many sizes. A boulder among sand needs no thicker skin than the sand does.
        let enlarged = |body: &BodyState, sizes: f64| {
            let BoundingSphere { centre, radius } = needed(body);
            let centre = cell.wrap(centre);
            let size = bodies.extras.size(body).min(MAX_SKIN_SIZE * bodies.mean.size);
            match body.is_left_out() {
                true => BoundingSphere::EMPTY,
                false => BoundingSphere { centre, radius: radius + sizes * size },
            }
        };
        // Whether each tile needs new spheres, unless all do.
        let mut stale_tiles = None;
        let edges = bodies.extras.deforming.as_ref().map(|own| own.now.edges);
        if self.is_complete && self.walls.are_within_skin(bodies) {
            let earlier =
                edges.zip(self.edges).map(|(now, then)| EarlierShape::new(cell, now, then));
            let cell = earlier.as_ref().map_or(cell, |own| &own.cell);
            let is_stale = |first: usize, tile: &[BodyState]| {
                tile.iter().zip(first..).any(|(body, slot)| {
                    let (inner, outer) = (enlarged(body, margin / 2.0), self.spheres.sphere(slot));
                    let inner = earlier.as_ref().map_or(inner, |own| own.sphere(inner));
                    let room = outer.radius - inner.radius;
                    // An empty sphere has a radius of NaN. A body that has entered, left or been lost changes that.
                    room < 0.0
                        || cell.nearest(inner.centre - outer.centre).length_squared() > room * room
                        || body.is_left_out() != outer.radius.is_nan()
                })
            };
            stale_tiles = Some(bodies.map_tiles(is_stale));
        }
        let stale = stale_tiles.iter().flatten().filter(|&&is_stale| is_stale).count();
        let [stale, unknown, incomplete] =
            bodies.ranks().add([stale, stale_tiles.is_none().into(), (!self.is_complete).into()]);
        if stale + unknown == 0 {
            return Ok(());
        }
        let tiles = bodies.partition.whole().bodies().div_ceil(bodies.partition.tile_size());
        self.edges = edges;
        stale_tiles
            .take_if(|_| unknown > 0 || edges.is_some() || PARTIAL_REBUILD_RATIO * stale > tiles);

        let (count, tile_size) = (bodies.partition.bodies(), bodies.partition.tile_size());
        let listed = |slot: usize| enlarged(&bodies.now[slot], margin / 2.0 + SKIN);
        if let Some(are_stale) = &stale_tiles {
            self.spheres
                .refit(|slot| (slot < count && are_stale[slot / tile_size]).then(|| listed(slot)));
            self.rebuilds += stale as f64 / tiles as f64;
        } else {
            if incomplete > 0 || self.walls.any_move() {
                self.walls.rebuild(bodies);
            }
            self.spheres.rebuild(count, tile_size, listed);
            self.rebuilds += 1.0;
        }
        let mut fits =
            self.rebuild_lists((bodies, &state.materials), table, stale_tiles.as_deref());
        if !bodies.partition.is_one_block() {
            fits &= self.rebuild_interfaces((&mut state.bodies, &state.materials), table);
            state.refresh_deflections();
        }
        self.is_complete = !state.bodies.ranks().any(!fits);
        if self.is_complete { Ok(()) } else { Err(Error::Crowded) }
    }

    /// The pairs that some `spheres` make with this rank's free bodies whose listed spheres they meet, each as the
    /// index of the sphere and the slot of the body. Then the pairs that they make with each other.
    pub fn meeting(&self, bodies: &Bodies, spheres: &[BoundingSphere]) -> [Vec<Pair>; 2] {
        let (cell, mut tree) = (&bodies.extras.cell, SphereTree::default());
        let (mut with_bodies, mut with_others) = (Vec::new(), Vec::new());
        tree.rebuild(spheres.len(), WALL_TILE, |k| match spheres[k] {
            // A servo wall may be endless, and is joined to its neighbours by the lists.
            BoundingSphere { radius: f64::INFINITY, .. } => BoundingSphere::EMPTY,
            BoundingSphere { centre, radius } => {
                BoundingSphere { centre: cell.wrap(centre), radius }
            }
        });
        let (own, listed) = (0..spheres.len(), (&self.spheres, 0..bodies.partition.bodies()));
        let _ = tree.pairs(own.clone(), listed, cell, |k, slot| {
            with_bodies.extend(((slot as usize) < bodies.free().len()).then_some([k, slot]));
            ControlFlow::Continue(())
        });
        let _ = tree.pairs(own.clone(), (&tree, own), cell, |j, k| {
            with_others.push([j, k]);
            ControlFlow::Continue(())
        });
        [with_bodies, with_others]
    }

    /// The number of this rank's wanted bodies that are near a body with this bounding `sphere`, and have at least half
    /// its radius. The count ends once they make up a bulk.
    pub fn crowd(
        &self,
        bodies: &Bodies,
        sphere: BoundingSphere,
        is_wanted: impl Fn(&BodyState) -> bool,
    ) -> usize {
        let (cell, mut tree, mut count) = (&bodies.extras.cell, SphereTree::default(), 0);
        let (centre, radius) = (cell.wrap(sphere.centre), CROWD_RADIUS * sphere.radius);
        tree.rebuild(1, WALL_TILE, |_| BoundingSphere { centre, radius });
        let listed = (&self.spheres, 0..bodies.partition.bodies());
        let _ = tree.pairs(0..1, listed, cell, |_, slot| {
            let other = &bodies.now[slot as usize];
            count += usize::from(
                other.is_free()
                    && !other.is_jointed
                    && other.radius >= 0.5 * sphere.radius
                    && is_wanted(other),
            );
            if count > MAX_SMALL_ISLAND {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        count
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
        let mut pairs: Vec<_> = jointed
            .filter_map(|[a, b]| Some([bodies.slot(a)? as u32, bodies.slot(b)? as u32]))
            .collect();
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

    /// Rebuilds the lists of the patches above the `stale` tiles, or of all but the interfaces. Returns `false` if a
    /// patch has too many pairs.
    fn rebuild_lists(
        &self,
        (bodies, materials): (&Bodies, &Materials),
        table: &mut ContactTable,
        stale: Option<&[bool]>,
    ) -> bool {
        // Once one patch has overflowed, filling the others would only waste memory.
        let fits = AtomicBool::new(true);
        table.components = None;
        threads::map(table.patches.iter_mut(), |patch, rows| {
            let is_due = stale.is_none_or(|stale| bodies.partition.may_touch(patch, stale))
                && !bodies.partition.is_interface(patch);
            if is_due && fits.load(Ordering::Relaxed) {
                FOUND.with_borrow_mut(|found| {
                    match self.find_pairs((bodies, materials), patch, found) {
                        ControlFlow::Continue(()) => rows.replace_pairs(bodies, patch, found),
                        ControlFlow::Break(()) => fits.store(false, Ordering::Relaxed),
                    }
                });
            }
        });
        fits.into_inner()
    }

    /// Makes `found` the pairs of one patch, or breaks if they are too many.
    fn find_pairs(
        &self,
        (bodies, materials): (&Bodies, &Materials),
        patch: usize,
        found: &mut Vec<Pair>,
    ) -> ControlFlow<()> {
        let (spheres, cell) = (&self.spheres, &bodies.extras.cell);
        let (slots, first_fixed) =
            (bodies.partition.bodies_of(patch), bodies.partition.bodies() as u32);
        let limit = limit_of(slots.len());
        found.clear();
        // Any number of bodies that pass through each other may be in one place, so their pairs must not count.
        let has_filters = bodies.extras.has_groups || materials.features.passing;
        let filter = |slot: u32| Filter::of(&bodies.extras, &bodies.now[slot as usize]);
        let are_independent =
            bodies.independent_filters(&bodies.now[slots.clone()], materials).is_some();
        let mut keep = |a, b| {
            if !has_filters || filter(a).collides(filter(b), materials) {
                found.push([a, b]);
            }
            if found.len() > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if let Some([lower, upper]) = bodies.partition.halves(patch) {
            if !are_independent {
                spheres.pairs(lower, (spheres, upper), cell, keep)?;
            }
        } else {
            if !are_independent {
                spheres.pairs(slots.clone(), (spheres, slots.clone()), cell, &mut keep)?;
            }
            spheres.pairs(
                slots.clone(),
                (&self.walls.tree, 0..bodies.fixed().len()),
                cell,
                |a, k| {
                    let is_far =
                        self.walls.is_distant_plane(k as usize, spheres.sphere(a as usize));
                    if !is_far && self.is_near_wall(bodies, [a, first_fixed + k]) {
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
        self.keep_colliding((bodies, materials), found);
        ControlFlow::Continue(())
    }

    #[inline]
    fn is_near_wall(&self, bodies: &Bodies, [a, wall]: Pair) -> bool {
        // Walls pass through each other, servo walls included.
        (a as usize) < bodies.free().len()
            && self.walls.is_near(bodies, wall as usize, self.spheres.sphere(a as usize))
    }

    /// Drops the pairs that cannot collide, though their listed spheres meet.
    fn keep_colliding(&self, (bodies, materials): (&Bodies, &Materials), found: &mut Vec<Pair>) {
        let servos = bodies.servo_slots();
        if !servos.is_empty() {
            found.retain(|&pair| {
                !servos.contains(&(pair[1] as usize)) || self.is_near_wall(bodies, pair)
            });
        }
        if bodies.extras.has_groups {
            found.retain(|&pair| bodies.extras.may_collide(bodies.pair(pair)));
        }
        if materials.features.passing {
            found.retain(|&pair| materials.collide(bodies.pair(pair).map(|body| body.material)));
        }
        if !self.non_colliding.is_empty() {
            found.retain(|pair| self.non_colliding.binary_search(pair).is_err());
        }
    }
}
