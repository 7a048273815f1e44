//! Neighbour lists: the pairs that might touch, kept until a body leaves the ball it was given.

use crate::error::{Error, Result};
use crate::state::{FIXED_TILE, Kind, Solid, State};
use cairnsim_collide::{Ball, BallTree};
use cairnsim_threads as threads;
use std::cell::RefCell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};

/// Balls are this share of a body's size larger than they need be, so that lists last.
const SKIN: f64 = 0.15;
/// Lists are rebuilt this many times from one spatial order.
const REBUILDS_PER_SORT: u32 = 8;
/// A patch may hold this many pairs a body, and a few more. Dense packings have under ten.
const PAIRS_PER_BODY: usize = 64;
const SPARE_PAIRS: usize = 50_000;

thread_local! {
    static FOUND: RefCell<Vec<[u32; 2]>> = RefCell::default();
}

/// What one patch of the solver's layout may hold. Pairs are of slots, the lower first, and sorted by
/// it.
#[derive(Default)]
pub(super) struct Pairs {
    /// A round body, and another or a fixed body.
    pub spheres: Vec<[u32; 2]>,
    pub general: Vec<[u32; 2]>,
    /// Indices into the links, each with its slots.
    pub joints: Vec<(usize, [u32; 2])>,
}

#[derive(Default)]
pub(super) struct Neighbours {
    pub patches: Vec<Pairs>,
    free: BallTree,
    fixed: BallTree,
    /// The bodies, by slot, that a joint keeps from colliding. Sorted.
    exempt: Vec<[u32; 2]>,
    /// The arrangement that all but the pairs were made for.
    arrangement: u64,
    complete: bool,
    rebuilds: u32,
}

impl Neighbours {
    pub fn wants_sorting(&self) -> bool {
        self.rebuilds >= REBUILDS_PER_SORT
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
        if self.arrangement != state.arrangement {
            self.adopt(state);
        } else if self.complete {
            let escapes = |first: usize, bodies: &[Solid]| {
                bodies.iter().zip(first..).any(|(body, slot)| {
                    let (inner, outer) = (grown(body, margin / 2.0), self.free.ball(slot));
                    let room = outer.radius - inner.radius;
                    room < 0.0 || inner.centre.distance_squared(outer.centre) > room * room
                })
            };
            if !state.map_tiles(escapes).contains(&true) {
                return Ok(());
            }
        }

        let layout = state.layout;
        self.free.rebuild(layout.bodies(), layout.tile_size(), |slot| {
            grown(&state.bodies[slot], margin / 2.0 + SKIN)
        });
        let mut patches = std::mem::take(&mut self.patches);
        // Once one patch overflows, filling the others would only waste memory.
        let complete = AtomicBool::new(true);
        threads::map(patches.iter_mut(), |patch, pairs| {
            let list = |found: &mut Vec<_>| self.list(state, patch, found, pairs);
            if complete.load(Ordering::Relaxed) && FOUND.with_borrow_mut(list).is_break() {
                complete.store(false, Ordering::Relaxed);
            }
        });
        self.complete = complete.into_inner();
        self.patches = patches;
        self.rebuilds += 1;
        if self.complete { Ok(()) } else { Err(Error::Crowded) }
    }

    /// Takes over a new arrangement's fixed bodies and joints.
    fn adopt(&mut self, state: &State) {
        (self.arrangement, self.rebuilds) = (state.arrangement, 0);
        let fixed = state.fixed();
        self.fixed.rebuild(fixed.len(), FIXED_TILE, |k| Ball {
            centre: fixed[k].position,
            radius: fixed[k].radius,
        });
        self.patches.resize_with(state.layout.patches(), Pairs::default);
        self.patches.iter_mut().for_each(|pairs| pairs.joints.clear());
        self.exempt.clear();
        for (index, link) in state.links.iter().enumerate() {
            let Some(slots @ [a, b]) = link.slots(state) else { continue };
            self.patches[state.layout.patch_of(a.min(b), a.max(b))].joints.push((index, slots));
            if !link.collide {
                self.exempt.push([a.min(b), a.max(b)]);
            }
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
                let ball = self.free.ball(a as usize);
                let wall = state.details.placed(&fixed[k as usize]);
                if wall.distance_to(ball.centre).distance <= ball.radius {
                    keep(a, state.layout.bodies() as u32 + k)?;
                }
                ControlFlow::Continue(())
            })?;
        }
        if !self.exempt.is_empty() {
            found.retain(|pair| self.exempt.binary_search(pair).is_err());
        }

        sort_by_first(found, span, &mut pairs.spheres);
        pairs.general.clear();
        if !state.details.0.is_empty() {
            let general = pairs.spheres.extract_if(.., |&mut [a, b]| {
                let (a, b) = (&state.bodies[a as usize], &state.bodies[b as usize]);
                a.kind == Kind::General || b.kind == Kind::General && b.is_free()
            });
            pairs.general.extend(general);
        }
        ControlFlow::Continue(())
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
