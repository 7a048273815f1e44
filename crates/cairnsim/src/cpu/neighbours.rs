//! Neighbour lists: the pairs that might touch, kept until a body leaves the ball it was given.

use crate::error::{Error, Result};
use crate::state::{FIXED_TILE, Kind, Solid, State};
use cairnsim_collide::{Ball, BallTree, Hint};
use cairnsim_threads as threads;
use glam::{DQuat, DVec3};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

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

/// What one patch of the solver's layout may hold. Pairs are of slots, the lower first, and sorted by
/// it.
#[derive(Clone, Default)]
pub(super) struct Pairs {
    /// A round body, and another or a plane.
    pub spheres: Vec<[u32; 2]>,
    /// A round body and a wall.
    pub seats: Vec<[u32; 2]>,
    /// All others. Each body's walls come last.
    pub general: Vec<[u32; 2]>,
    /// One for each of those.
    pub hints: Vec<Hint>,
    /// Indices into the bonds, each with its slots.
    pub bonds: Vec<(usize, [u32; 2])>,
}

/// Where a moving wall was when the lists were made, and how far from there they allow for.
#[derive(Clone)]
struct Berth {
    position: DVec3,
    orientation: DQuat,
    leeway: f64,
}

#[derive(Clone, Default)]
pub(super) struct Neighbours {
    pub patches: Vec<Pairs>,
    free: BallTree,
    fixed: BallTree,
    /// By slot.
    berths: BTreeMap<usize, Berth>,
    /// The bodies, by slot, that a joint or a bond keeps from colliding. Sorted.
    exempt: Vec<[u32; 2]>,
    /// The arrangement that all but the pairs were made for.
    arrangement: u64,
    complete: bool,
    rebuilds: f64,
}

impl Neighbours {
    pub fn wants_sorting(&self, state: &State) -> bool {
        self.rebuilds >= REBUILDS_PER_SORT && state.layout.bodies() > FEW_BODIES
    }

    /// Makes sure that every pair is listed whose `needed` balls come within `margin` of each other,
    /// as a share of the smaller size.
    pub fn cover(
        &mut self,
        state: &State,
        margin: f64,
        needed: impl Fn(&Solid) -> Ball + Sync,
    ) -> Result<()> {
        // A boulder among sand needs no thicker skin than the sand does.
        let grown = |body: &Solid, share: f64| {
            let Ball { centre, radius } = needed(body);
            let size = state.details.size(body).min(2.0 * state.typical.0);
            if body.lost { Ball::NOWHERE } else { Ball { centre, radius: radius + share * size } }
        };
        let rearranged = self.arrangement != state.arrangement;
        // By tile, if only a few need new balls.
        let mut stale = None;
        if rearranged {
            self.adopt(state);
        } else if self.complete && self.walls_are_berthed(state) {
            let escapes = |first: usize, bodies: &[Solid]| {
                bodies.iter().zip(first..).any(|(body, slot)| {
                    let (inner, outer) = (grown(body, margin / 2.0), self.free.ball(slot));
                    let room = outer.radius - inner.radius;
                    room < 0.0 || inner.centre.distance_squared(outer.centre) > room * room
                })
            };
            let tiles = state.map_tiles(escapes);
            match tiles.iter().filter(|&&escapes| escapes).count() {
                0 => return Ok(()),
                count => stale = (3 * count <= tiles.len()).then_some(tiles),
            }
        }

        let (layout, tile) = (state.layout, state.layout.tile_size());
        let ball = |slot: usize| grown(&state.bodies[slot], margin / 2.0 + SKIN);
        if let Some(stale) = &stale {
            self.free
                .renew(|slot| (slot < layout.bodies() && stale[slot / tile]).then(|| ball(slot)));
            self.rebuilds += stale.iter().filter(|&&is| is).count() as f64 / stale.len() as f64;
        } else {
            if rearranged || !self.berths.is_empty() {
                self.berth_walls(state);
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
            let is_due =
                stale.is_none_or(|stale| stale[state.layout.tiles_of(patch)].contains(&true));
            if is_due && complete.load(Ordering::Relaxed) && FOUND.with_borrow_mut(list).is_break()
            {
                complete.store(false, Ordering::Relaxed);
            }
        });
        self.complete = complete.into_inner();
        self.patches = patches;
        if self.complete { Ok(()) } else { Err(Error::Crowded) }
    }

    fn walls_are_berthed(&self, state: &State) -> bool {
        state.movers().all(|(slot, drive)| {
            let (wall, berth) = (&state.bodies[slot], &self.berths[&slot]);
            let turn = 2.0 * (wall.orientation * berth.orientation.conjugate()).xyz().length();
            wall.position.distance(berth.position) + turn * drive.arm + drive.sweep <= berth.leeway
        })
    }

    fn berth_walls(&mut self, state: &State) {
        let berths = state.movers().map(|(slot, drive)| {
            let Solid { position, orientation, .. } = state.bodies[slot];
            (
                slot,
                Berth { position, orientation, leeway: 2.0 * drive.sweep + SKIN * state.typical.0 },
            )
        });
        self.berths = berths.collect();
        let (fixed, mut tree) = (state.fixed(), std::mem::take(&mut self.fixed));
        tree.rebuild(fixed.len(), FIXED_TILE, |k| Ball {
            centre: fixed[k].position,
            radius: fixed[k].radius + self.leeway(state.layout.bodies() + k),
        });
        self.fixed = tree;
    }

    fn leeway(&self, slot: usize) -> f64 {
        self.berths.get(&slot).map_or(0.0, |berth| berth.leeway)
    }

    /// Takes over a new arrangement's bonds, and its pairs that do not collide.
    fn adopt(&mut self, state: &State) {
        (self.arrangement, self.rebuilds) = (state.arrangement, 0.0);
        self.patches.resize_with(state.layout.patches(), Pairs::default);
        for pairs in &mut self.patches {
            pairs.bonds.clear();
            pairs.general.clear();
        }
        self.exempt.clear();
        for link in state.links.iter().filter(|link| link.slots(state).is_some()) {
            let slots = link.exempt.map(|pair| pair.map(|id| state.slots[id.index()]));
            self.exempt.extend(slots.map(|[a, b]| [a.min(b), a.max(b)]));
        }
        for (index, bond) in state.bonds.iter().enumerate() {
            let Some(slots @ [a, b]) = bond.slots(state) else { continue };
            self.patches[state.layout.patch_of(a, b)].bonds.push((index, slots));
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
        let span = state.layout.span(patch);
        let limit = PAIRS_PER_BODY * span.len() + SPARE_PAIRS;
        found.clear();
        let mut keep = |a, b| {
            found.push([a, b]);
            if found.len() > limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if let Some([lower, upper]) = state.layout.halves(patch) {
            self.free.pairs(lower, &self.free, upper, keep)?;
        } else {
            self.free.pairs(span.clone(), &self.free, span.clone(), &mut keep)?;
            let fixed = state.fixed();
            self.free.pairs(span.clone(), &self.fixed, 0..fixed.len(), |a, k| {
                let (ball, slot) = (self.free.ball(a as usize), state.layout.bodies() + k as usize);
                let wall = state.details.placed(&fixed[k as usize]);
                if wall.is_near(ball.centre, ball.radius + self.leeway(slot)) {
                    keep(a, slot as u32)?;
                }
                ControlFlow::Continue(())
            })?;
            let free = found.partition_point(|pair| (pair[1] as usize) < state.layout.bodies());
            found[free..].sort_by_key(|pair| state.bodies[pair[1] as usize].is_wall());
        }
        if state.details.has_groups {
            found.retain(|&pair| state.details.may_collide(state.pair(pair)));
        }
        if !self.exempt.is_empty() {
            found.retain(|pair| self.exempt.binary_search(pair).is_err());
        }

        sort_by_first(found, span, &mut pairs.spheres);
        if !state.details.list.is_empty() {
            pairs.sort_by_kind(state, found);
        }
        ControlFlow::Continue(())
    }
}

impl Pairs {
    /// Moves what does not belong among the spheres to its own list. Pairs that stay keep their hints.
    fn sort_by_kind(&mut self, state: &State, earlier: &mut Vec<[u32; 2]>) {
        earlier.clone_from(&self.general);
        self.general.clear();
        self.seats.clear();
        self.spheres.retain(|&pair| {
            let [a, b] = state.pair(pair);
            if a.kind == Kind::General || b.kind == Kind::General && b.is_free() {
                self.general.push(pair);
            } else if b.is_wall() {
                self.seats.push(pair);
            } else {
                return true;
            }
            false
        });
        let (hints, mut next) = (std::mem::take(&mut self.hints), 0);
        self.hints.extend(self.general.iter().map(|pair| {
            next += earlier[next..].iter().take_while(|old| old[0] < pair[0]).count();
            let same = earlier[next..]
                .iter()
                .take_while(|old| old[0] == pair[0])
                .position(|old| old == pair);
            same.map_or(Hint::default(), |k| hints[next + k])
        }));
    }
}

/// A counting sort.
fn sort_by_first(pairs: &[[u32; 2]], span: std::ops::Range<usize>, sorted: &mut Vec<[u32; 2]>) {
    let mut next = vec![0_u32; span.len()];
    for &[a, _] in pairs {
        next[a as usize - span.start] += 1;
    }
    let mut total = 0;
    for count in &mut next {
        total += std::mem::replace(count, total);
    }
    sorted.clear();
    if pairs.len() > sorted.capacity() {
        sorted.reserve_exact(pairs.len() + pairs.len() / 4);
    }
    sorted.resize(pairs.len(), [0; 2]);
    for &pair in pairs {
        let place = &mut next[pair[0] as usize - span.start];
        sorted[*place as usize] = pair;
        *place += 1;
    }
}
