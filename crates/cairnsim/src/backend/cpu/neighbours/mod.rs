//! Neighbour lists: the pairs that might touch, kept until a body leaves the ball it was given.

mod walls;
mod pairs;
mod saving;

use crate::base::error::{Error, Result};
use crate::bodies::record::BodyState;
use crate::state::State;
use cairnsim_collide::{BoundingSphere, SphereTree};
use cairnsim_threads as threads;
use glam::DVec3;
pub(super) use pairs::Pairs;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use walls::Berth;

/// Balls are this share of a body's size larger than they need be, so that lists last.
const SKIN: f64 = 0.15;
/// Lists are rebuilt this many times from one spatial order.
const REBUILDS_PER_SORT: f64 = 8.0;
/// With no more than this, any order will do.
const FEW_BODIES: usize = 64;
/// A patch may hold this many pairs a body, and a few more. Dense packings have under ten.
const PAIRS_PER_BODY: usize = 64;
const SPARE_PAIRS: usize = 50_000;

thread_local! {
    static FOUND: RefCell<Vec<[u32; 2]>> = RefCell::default();
}

#[derive(Clone, Default)]
pub(super) struct Neighbours {
    pub patches: Vec<Pairs>,
    free: SphereTree,
    fixed: SphereTree,
    /// Of each fixed body that is a still plane with one image: its normal, and its height along that.
    planes: Vec<Option<(DVec3, f64)>>,
    /// By slot.
    berths: BTreeMap<usize, Berth>,
    /// The bodies, by slot, that a joint or a bond keeps from colliding. Sorted.
    exempt: Vec<[u32; 2]>,
    /// The arrangement that all but the pairs were made for.
    numbering: u64,
    complete: bool,
    rebuilds: f64,
}

impl Neighbours {
    pub fn wants_sorting(&self, state: &State) -> bool {
        self.rebuilds >= REBUILDS_PER_SORT && state.bodies.layout.bodies() > FEW_BODIES
    }

    /// Frees the balls, which a sort is about to make stale, so that its own lists can take their place.
    pub fn release(&mut self) {
        (self.free, self.complete) = (SphereTree::default(), false);
    }

    /// Makes sure that every pair is listed whose `needed` balls come within `margin` of each other,
    /// as a share of the smaller size.
    pub fn cover(
        &mut self,
        state: &State,
        margin: f64,
        needed: impl Fn(&BodyState) -> BoundingSphere + Sync,
    ) -> Result<()> {
        let cell = &state.bodies.extras.cell;
        // A boulder among sand needs no thicker skin than the sand does.
        let grown = |body: &BodyState, share: f64| {
            let BoundingSphere { centre, radius } = needed(body);
            let centre = cell.wrap(centre);
            let size = state.bodies.extras.size(body).min(2.0 * state.bodies.mean.size);
            if body.is_lost {
                BoundingSphere::EMPTY
            } else {
                BoundingSphere { centre, radius: radius + share * size }
            }
        };
        let rearranged = self.numbering != state.bodies.numbering;
        // By tile, if only a few need new balls.
        let mut stale = None;
        if rearranged {
            self.adopt(state);
        } else if self.complete && self.walls_are_berthed(state) {
            let escapes = |first: usize, bodies: &[BodyState]| {
                bodies.iter().zip(first..).any(|(body, slot)| {
                    let (inner, outer) = (grown(body, margin / 2.0), self.free.sphere(slot));
                    let room = outer.radius - inner.radius;
                    room < 0.0
                        || cell.nearest(inner.centre - outer.centre).length_squared() > room * room
                })
            };
            let tiles = state.bodies.map_tiles(escapes);
            match tiles.iter().filter(|&&escapes| escapes).count() {
                0 => return Ok(()),
                count => stale = (3 * count <= tiles.len()).then_some(tiles),
            }
        }

        let (layout, tile) = (state.bodies.layout, state.bodies.layout.tile_size());
        let ball = |slot: usize| grown(&state.bodies.now[slot], margin / 2.0 + SKIN);
        if let Some(stale) = &stale {
            self.free
                .refit(|slot| (slot < layout.bodies() && stale[slot / tile]).then(|| ball(slot)));
            self.rebuilds += stale.iter().filter(|&&is| is).count() as f64 / stale.len() as f64;
        } else {
            if rearranged || !self.berths.is_empty() {
                self.berth_walls(state);
                self.plant_fixed(state);
            }
            self.free.rebuild(layout.bodies(), tile, ball);
            self.rebuilds += 1.0;
        }
        self.relist(state, stale.as_deref())
    }

    /// Lists the pairs of the patches over `stale` tiles, or of all.
    fn relist(&mut self, state: &State, stale: Option<&[bool]>) -> Result<()> {
        let mut patches = std::mem::take(&mut self.patches);
        // Once one patch overflows, filling the others would only waste memory.
        let complete = AtomicBool::new(true);
        threads::map(patches.iter_mut(), |patch, pairs| {
            let list = |found: &mut Vec<_>| self.list(state, patch, found, pairs);
            let is_due = stale
                .is_none_or(|stale| stale[state.bodies.layout.tiles_of(patch)].contains(&true));
            if is_due && complete.load(Ordering::Relaxed) && FOUND.with_borrow_mut(list).is_break()
            {
                complete.store(false, Ordering::Relaxed);
            }
        });
        self.complete = complete.into_inner();
        self.patches = patches;
        if self.complete { Ok(()) } else { Err(Error::Crowded) }
    }

    /// Takes over a new arrangement's bonds, and its pairs that do not collide.
    fn adopt(&mut self, state: &State) {
        (self.numbering, self.rebuilds) = (state.bodies.numbering, 0.0);
        self.patches.resize_with(state.bodies.layout.patches(), Pairs::default);
        for pairs in &mut self.patches {
            pairs.bonds.clear();
            pairs.general.clear();
        }
        self.exempt.clear();
        for link in state.joints.iter().filter(|link| link.slots(state.joint_context()).is_some()) {
            let slots =
                link.non_colliding_pair.map(|pair| pair.map(|id| state.bodies.slots[id.index()]));
            self.exempt.extend(slots.map(|[a, b]| [a.min(b), a.max(b)]));
        }
        for (index, bond) in state.bonds.iter().enumerate() {
            let Some(slots @ [a, b]) = bond.slots(&state.bodies) else { continue };
            self.patches[state.bodies.layout.patch_of(a, b)].bonds.push((index, slots));
            self.exempt.push([a.min(b), a.max(b)]);
        }
        self.exempt.sort_unstable();
    }

    fn list(
        &self,
        state: &State,
        patch: usize,
        found: &mut Vec<[u32; 2]>,
        pairs: &mut Pairs,
    ) -> ControlFlow<()> {
        let (span, cell) = (state.bodies.layout.bodies_of(patch), &state.bodies.extras.cell);
        let limit = PAIRS_PER_BODY * span.len() + SPARE_PAIRS;
        found.clear();
        let mut keep = |a, b| {
            found.push([a, b]);
            if found.len() > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if let Some([lower, upper]) = state.bodies.layout.halves(patch) {
            self.free.pairs(lower, (&self.free, upper), cell, keep)?;
        } else {
            self.free.pairs(span.clone(), (&self.free, span.clone()), cell, &mut keep)?;
            self.free.pairs(
                span.clone(),
                (&self.fixed, 0..state.bodies.fixed().len()),
                cell,
                |a, k| {
                    let slot = state.bodies.layout.bodies() as u32 + k;
                    if !self.clears_plane(a, k) && self.is_near_wall(state, [a, slot]) {
                        keep(a, slot)?;
                    }
                    ControlFlow::Continue(())
                },
            )?;
            let free =
                found.partition_point(|pair| (pair[1] as usize) < state.bodies.layout.bodies());
            found[free..].sort_by_key(|pair| state.bodies.now[pair[1] as usize].is_general_wall());
        }
        let presses = state.bodies.free().len() as u32..state.bodies.layout.bodies() as u32;
        if span.end as u32 > presses.start {
            found.retain(|&pair| !presses.contains(&pair[1]) || self.is_near_wall(state, pair));
        }
        if state.bodies.extras.has_groups {
            found.retain(|&pair| state.bodies.extras.may_collide(state.bodies.pair(pair)));
        }
        if !self.exempt.is_empty() {
            found.retain(|pair| self.exempt.binary_search(pair).is_err());
        }

        pairs.take(state, patch, found);
        ControlFlow::Continue(())
    }
}
