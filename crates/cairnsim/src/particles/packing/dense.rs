//! Dense random packings. Particles are thrown in with little regard for each other, and then pushed apart by
//! gradient descent with momentum. They are pushed as if a little larger, so the true overlap ends, and
//! does not just shrink. If they jam, they are swollen and slowly let go, as in the force-biased method of
//! Mościński and Bargieł, which lets them find a denser order. None is turned.

use super::{InsertionRegion, Place, TRIES_PER_PARTICLE, ball, placed};
use crate::particles::grains::Grain;
use cairnsim_collide::{
    self as collide, BoundingSphere, Separation, Shape, SimplexCache, SphereTree, Window,
    spatial_order,
};
use cairnsim_threads as threads;
use glam::DVec3;
use rand_pcg::Pcg64Mcg;
use std::ops::ControlFlow;

// Lengths are shares of a particle's radius.

/// How overlaps are brought down.
struct Descent {
    /// The gap that is aimed at, at first and after each stall.
    gaps: &'static [f64],
    /// The share of its velocity that a particle keeps from round to round, and that if it is going the wrong way.
    momentum: [f64; 2],
    /// It has stalled if [`PATIENCE`] rounds have not brought the squares of the overlaps down to this share.
    progress: f64,
}

/// For particles that are thrown together.
const QUICK: Descent =
    Descent { gaps: &[0.02, 0.006, 0.002], momentum: [0.93, 0.744], progress: 0.75 };
/// For those that have nearly jammed, whose slowest motions need more momentum.
const THOROUGH: Descent = Descent { gaps: &[0.006, 0.001], momentum: [0.98, 0.93], progress: 0.9 };
/// The gap that annealing starts from.
const SWOLLEN_GAP: f64 = 0.2;
/// Each further attempt: the rounds in which that gap shrinks, and the most that the last jam may have left for it to
/// be tried, as a sum of squared overlaps for each particle. The second gains 0.015 of solid fraction, and the third 0.005.
const ATTEMPTS: [(u32, f64); 3] = [(0, 5e-3), (2000, 5e-3), (10_000, 3e-4)];
/// A grain is coarse if it is this many times the size of the finest.
const COARSE: f64 = 2.0;
const SKIN: f64 = 0.25;
/// Less than half a radius, so that no centre jumps a wall.
const MAX_MOVE: f64 = 0.2;
const PATIENCE: usize = 100;
const TILE: usize = 1024;

#[derive(Clone, Copy)]
struct Mover {
    position: DVec3,
    size: f64,
    /// Of its ball. A sphere's is its size.
    radius: f64,
    velocity: DVec3,
}

/// What the particles of one tile may meet.
#[derive(Default)]
struct Tile {
    /// Each pair is here for both its particles.
    pairs: Vec<[u32; 2]>,
    near_walls: Vec<u32>,
}

struct Packing<'a> {
    site: &'a InsertionRegion<'a>,
    /// Each with the place that it was thrown to, in spatial order.
    grains: Vec<(&'a Grain, &'a Place)>,
    moving_walls: Vec<Mover>,
    /// Where a round puts them.
    next: Vec<Mover>,
    tree: SphereTree,
    tiles: Vec<Tile>,
    /// The widest gap that the tiles' pairs are complete for. It is zero once they are stale.
    listed_gap: f64,
}

impl<'a> InsertionRegion<'a> {
    /// `grains` are in falling order of size. Each of the coarse ones gets a free place if it soon finds one, since
    /// a fine grain that started deep inside another would take very many rounds to get out.
    fn throw(mut self, grains: &'a [Grain], random: &mut Pcg64Mcg) -> Option<Vec<Place>> {
        let size = |grain: &Grain| grain.geometry.shape().inner_radius();
        let (finest, mut tries) =
            (size(grains.last()?), 0..TRIES_PER_PARTICLE * grains.len() + 100_000);
        let throw = |grain: &'a Grain| {
            let own = if size(grain) > COARSE * finest { TRIES_PER_PARTICLE } else { 0 };
            self.take_place(grain, &mut (0..own), random).or_else(|| {
                let core = size(grain) / 2.0;
                let centre = tries.find_map(|_| {
                    Some(self.somewhere(core, random)).filter(|&at| self.has_room(&ball(at, core)))
                });
                Some((centre?, self.orientation(grain, random)))
            })
        };
        grains.iter().map(throw).collect()
    }

    /// `None` if they jam.
    pub fn pushed_apart(&self, grains: &'a [Grain], random: &mut Pcg64Mcg) -> Option<Vec<Place>> {
        let mut places = self.clone().throw(grains, random)?;
        let order = spatial_order(places.len(), TILE, |k| places[k].0);
        let sorted: Vec<_> =
            order.iter().map(|&k| (&grains[k as usize], &places[k as usize])).collect();
        let moving_walls = sorted.iter().map(|&(grain, &(position, _))| {
            let (size, radius) =
                (grain.geometry.shape().inner_radius(), grain.geometry.shape().outer_radius());
            Mover { position, size, radius, velocity: DVec3::ZERO }
        });
        let moving_walls: Vec<_> = moving_walls.collect();
        let (next, (tree, tiles, listed_gap)) = (moving_walls.clone(), Default::default());
        let moving_walls =
            Packing { site: self, grains: sorted, moving_walls, next, tree, tiles, listed_gap }
                .relax()?;
        for (k, mover) in order.into_iter().zip(moving_walls) {
            places[k as usize].0 = self.cell.wrap(mover.position);
        }
        Some(places)
    }
}

impl Packing<'_> {
    fn relax(mut self) -> Option<Vec<Mover>> {
        let mut last = self.descend(&QUICK)?;
        for (rounds, hopeless) in ATTEMPTS {
            if last.overlaps && last.energy < hopeless * self.moving_walls.len() as f64 {
                for left in (0..rounds).rev() {
                    let swelling = SWOLLEN_GAP * f64::from(left) / f64::from(rounds);
                    self.round(THOROUGH.gaps[0] + swelling, THOROUGH.momentum)?;
                }
                last = self.descend(&THOROUGH)?;
            }
        }
        let is_inside = |mover: &Mover| self.site.admits(mover.position);
        (!last.overlaps && self.moving_walls.iter().all(is_inside)).then_some(self.moving_walls)
    }

    /// Aims at each gap until it stalls, or until nothing overlaps. Returns the last round.
    fn descend(&mut self, &Descent { gaps, momentum, progress }: &Descent) -> Option<Sphere> {
        let mut last = Sphere::default();
        for &gap in gaps {
            let (mut least, mut stalled) = (f64::INFINITY, 0);
            while stalled < PATIENCE {
                last = self.round(gap, momentum)?;
                if !last.overlaps {
                    return Some(last);
                }
                (least, stalled) = if last.energy < progress * least {
                    (last.energy, 0)
                } else {
                    (least, stalled + 1)
                };
            }
        }
        Some(last)
    }

    /// Moves all particles once, unless none overlaps.
    fn round(&mut self, gap: f64, momentum: [f64; 2]) -> Option<Sphere> {
        if self.listed_gap < gap {
            self.list(gap)?;
        }
        let mut next = std::mem::take(&mut self.next);
        let tiles = next.chunks_mut(TILE).zip(&self.tiles);
        let rounds =
            threads::map(tiles, |k, (next, tile)| self.push(k * TILE, tile, gap, momentum, next));
        let whole = Sphere {
            energy: rounds.iter().map(|round| round.energy).sum(),
            overlaps: rounds.iter().any(|round| round.overlaps),
            is_stale: rounds.iter().any(|round| round.is_stale),
        };
        self.listed_gap = if whole.is_stale { 0.0 } else { self.listed_gap };
        self.next =
            if whole.overlaps { std::mem::replace(&mut self.moving_walls, next) } else { next };
        Some(whole)
    }

    /// `None` if they lie so thick that there is no hope.
    fn list(&mut self, gap: f64) -> Option<()> {
        self.listed_gap = gap;
        let (count, cell) = (self.moving_walls.len(), &self.site.cell);
        self.tree.rebuild(count, TILE, |k| {
            let Mover { position, size, radius, .. } = self.moving_walls[k];
            BoundingSphere { centre: cell.wrap(position), radius: radius + (SKIN + gap) * size }
        });
        // Against a copy, a pair within a tile comes both ways round, like any other.
        let copy = self.tree.clone();
        let tiles = threads::map(self.moving_walls.chunks(TILE), |index, moving_walls| {
            let (span, mut tile) =
                (index * TILE..index * TILE + moving_walls.len(), Tile::default());
            let listed = self.tree.pairs(span.clone(), (&copy, 0..count), cell, |a, b| {
                tile.pairs.extend((a != b).then_some([a, b]));
                if tile.pairs.len() < 500 * TILE {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            let is_near = |&k: &usize| {
                !self.site.hindrances(
                    &ball(self.moving_walls[k].position, self.tree.sphere(k).radius),
                    0.0,
                    |_| false,
                ) || self.moving_walls[k].radius > self.moving_walls[k].size
            };
            tile.near_walls = span.filter(is_near).map(|k| k as u32).collect();
            listed.is_continue().then_some(tile)
        });
        self.tiles = tiles.into_iter().collect::<Option<_>>()?;
        Some(())
    }

    fn placed(&self, k: usize) -> collide::Placed<'_> {
        placed(self.grains[k].0, (self.moving_walls[k].position, self.grains[k].1.1))
    }

    /// One round for the tile that starts at `first`.
    fn push(
        &self,
        first: usize,
        tile: &Tile,
        gap: f64,
        momentum: [f64; 2],
        next: &mut [Mover],
    ) -> Sphere {
        let (cell, mut round) = (&self.site.cell, Sphere::default());
        // For each particle: the sum of the moves that its contacts ask for, and their number.
        let mut pushes = vec![(DVec3::ZERO, 0.0); next.len()];
        let mut meet = |k: usize, size: f64, apart: Separation| {
            let (depth, push) = (gap * size - apart.distance, &mut pushes[k - first]);
            *push = (push.0 + apart.normal * depth, push.1 + 1.0);
            round.energy += (depth / size).powi(2);
            round.overlaps |= apart.distance < 0.0;
            true
        };
        for [a, b] in tile.pairs.iter().map(|pair| pair.map(|k| k as usize)) {
            let (own, other) = (&self.moving_walls[a], &self.moving_walls[b]);
            let (offset, size) =
                (cell.nearest(own.position - other.position), own.size.min(other.size));
            let radii = own.radius + other.radius;
            if offset.length_squared() >= (radii + gap * size).powi(2) {
                continue;
            } else if radii == own.size + other.size && 2.0 * radii < cell.shortest() {
                let (normal, distance) = offset.normalize_and_length();
                meet(a, size, Separation { normal, distance: distance - radii });
                continue;
            }
            let window = Window { middle: other.position, half: DVec3::ZERO };
            for shift in cell.images(own.position, own.radius + gap * size, window) {
                let (first, second) = (self.placed(a), self.placed(b).moved(shift));
                let Some(mut apart) = collide::separation_below(
                    &first,
                    &second,
                    gap * size,
                    &mut SimplexCache::default(),
                ) else {
                    continue;
                };
                // The pieces of two tangled shapes each have their own way out, and their centres know better.
                if apart.distance < 0.0
                    && (first.shape.is_composite() || second.shape.is_composite())
                {
                    let outward = (first.position - second.position).normalize_or_zero();
                    apart.normal = if let Shape::Mesh(..) = first.shape {
                        outward
                    } else {
                        apart.normal.midpoint(outward)
                    };
                }
                meet(a, size, apart);
            }
        }
        // One that is half in a wall heeds nothing else, so that no crowd can press it through.
        let mut escapes = vec![None; next.len()];
        for k in tile.near_walls.iter().map(|&k| k as usize) {
            let size = self.moving_walls[k].size;
            self.site.hindrances(&self.placed(k), gap * size, |apart| {
                if apart.distance < -size / 2.0 {
                    *escapes[k - first].get_or_insert(DVec3::ZERO) += apart.normal * size;
                }
                meet(k, size, apart)
            });
        }
        for ((next, (push, contacts)), k) in next.iter_mut().zip(pushes).zip(first..) {
            let own = self.moving_walls[k];
            let kept = momentum[usize::from(own.velocity.dot(push) < 0.0 || contacts == 0.0)];
            let velocity =
                own.velocity * kept + push * (1.0 - self.site.normal) / f64::max(contacts, 4.0);
            let velocity =
                escapes[k - first].map_or(velocity, |away| away * (1.0 - self.site.normal));
            let velocity = velocity.clamp_length_max(MAX_MOVE * own.size);
            *next = Mover { position: own.position + velocity, velocity, ..own };
            round.is_stale |=
                cell.nearest(next.position - self.tree.sphere(k).centre).length() > SKIN * own.size;
        }
        round
    }
}

#[derive(Default)]
struct Sphere {
    /// The sum of the squares of how far each gap falls short, in radii.
    energy: f64,
    overlaps: bool,
    /// Whether a particle has left the ball that its pairs were listed for.
    is_stale: bool,
}
