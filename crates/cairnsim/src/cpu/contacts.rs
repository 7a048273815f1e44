//! The narrow phase: which neighbours are near enough to enter the solve.

use super::neighbours::{Neighbours, Pairs};
use crate::state::{Kind, Solid, State};
use cairnsim_collide::{self as collide, ContactPoint, Separation};
use cairnsim_threads as threads;

const BATCH: usize = 128;

/// The contacts of one patch, in the order of its pairs.
#[derive(Default)]
pub(super) struct Touching {
    /// The geometry of these is cheaper to compute again than to store.
    pub spheres: Vec<[u32; 2]>,
    /// A pair, and how many of the points are its own.
    manifolds: Vec<([u32; 2], u32)>,
    points: Vec<ContactPoint>,
}

impl Touching {
    pub fn manifolds(&self) -> impl Iterator<Item = ([u32; 2], &[ContactPoint])> {
        let mut rest = &self.points[..];
        self.manifolds.iter().map(move |&(pair, count)| {
            let points;
            (points, rest) = rest.split_at(count as usize);
            (pair, points)
        })
    }

    fn find(&mut self, state: &State, pairs: &Pairs, h: f64, margin: f64) {
        self.spheres.clear();
        self.spheres.reserve(pairs.spheres.len() * 3 / 4);
        for batch in pairs.spheres.chunks(BATCH) {
            // Writing every pair and counting only the near ones avoids an unpredictable branch.
            let (mut near, mut count) = ([[0; 2]; BATCH], 0);
            for &pair in batch {
                near[count] = pair;
                count += usize::from(sphere_meets(state, pair, h, margin));
            }
            self.spheres.extend_from_slice(&near[..count]);
        }

        self.manifolds.clear();
        self.points.clear();
        for &pair in &pairs.general {
            let [a, b] = state.pair(pair);
            let margin = margin * state.details.size(a).min(state.details.size(b));
            if balls_meet(a, b, h, margin) {
                let (travel, before) = ((a.velocity - b.velocity) * h, self.points.len());
                let envelope = margin + a.reach + b.reach + 0.5 * travel.length();
                let [a, b] = [a, b].map(|body| state.details.placed(body));
                collide::manifold(&a, &b, travel, envelope, &mut self.points);
                if self.points.len() > before {
                    self.manifolds.push((pair, (self.points.len() - before) as u32));
                }
            }
        }
    }
}

#[inline]
fn sphere_meets(state: &State, pair: [u32; 2], h: f64, margin: f64) -> bool {
    let [a, b] = state.pair(pair);
    if b.kind == Kind::Round {
        return balls_meet(a, b, h, margin * a.radius.min(b.radius));
    }
    let middle = a.position + a.velocity * (0.5 * h);
    state.details.placed(b).distance_to(middle).distance < a.radius * (1.0 + margin) + a.reach
}

#[inline]
fn balls_meet(a: &Solid, b: &Solid, h: f64, margin: f64) -> bool {
    let offset = a.position - b.position + (a.velocity - b.velocity) * (0.5 * h);
    let radii = a.radius + b.radius + a.reach + b.reach + margin;
    offset.length_squared() < radii * radii
}

/// The normal and gap of a contact on the path for spheres.
#[inline]
pub(super) fn sphere_geometry(state: &State, a: &Solid, b: &Solid, h: f64) -> Separation {
    let travel = (a.velocity - b.velocity) * h;
    if b.kind == Kind::Round {
        collide::spheres_approach(a.position - b.position, a.radius + b.radius, travel)
    } else {
        collide::approach(&state.details.placed(a), &state.details.placed(b), travel)
    }
}

#[derive(Default)]
pub(super) struct Contacts {
    pub patches: Vec<Touching>,
}

impl Contacts {
    pub fn spheres(&self) -> usize {
        self.patches.iter().map(|touching| touching.spheres.len()).sum()
    }

    /// Keeps the pairs that may meet within `h`, or come within `margin` of the smaller size.
    pub fn find(&mut self, state: &State, neighbours: &Neighbours, h: f64, margin: f64) {
        self.patches.resize_with(neighbours.patches.len(), Touching::default);
        let patches = self.patches.iter_mut().zip(&neighbours.patches);
        threads::map(patches, |_, (touching, pairs)| touching.find(state, pairs, h, margin));
    }
}
