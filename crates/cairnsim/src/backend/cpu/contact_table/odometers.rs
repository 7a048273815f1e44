//! How far the two bodies of a pair have moved against each other. A gap changes by no more than that, so a pair needs
//! no new query until it has used up its [`Allowance`]. Grains that fall or flow side by side use up none.
//!
//! That distance is the change of the offset between their positions, plus what their odometers have counted of their
//! rotations. Both compare poses, so they also count projections, undone substeps and users' edits.

use super::rows::Pair;
use crate::bodies::Bodies;
use crate::bodies::history::Twist;
use crate::bodies::record::{BodyState, Kind};
use cairnsim_threads as threads;
use cairnsim_tuning::contacts::MAX_ODOMETER;
use glam::{DQuat, DVec3, Vec3};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Odometer {
    /// The pose at which it was last advanced.
    position: DVec3,
    orientation: DQuat,
    /// The sum of the body's translations and of its rotation vectors since the last search for a velocity problem.
    moved: Twist,
    /// Its reading at that search, in m.
    searched: f64,
}

/// What a search for the contacts of a velocity problem needs to know of one body.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct Mover {
    /// Its translation and its rotation vector since the last such search.
    pub moved: Twist,
    /// How far rotation took its surface in that time, in m. It is infinite for a dynamic body outside the bulk.
    pub turned: f64,
    /// Its alert distance, plus how far rotation may take its surface before the next search, in m.
    pub reach: f64,
}

/// A distance that the bodies of a pair may move against each other, from where they were when it was given.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct Allowance {
    /// The first body's position less the second's, at that time, in m.
    offset: Vec3,
    /// The distance, plus the sum of their readings at that time, in m.
    until: f64,
}

/// The odometers of all bodies, by slot. They start at the first [`Self::advance`] after a sort.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct Odometers {
    list: Vec<Odometer>,
    /// A bound on how far rotation has taken any point of each body's surface, in m. It is NaN if there is none.
    readings: Vec<f64>,
    /// Whether each dynamic body was part of the bulk in the last substep.
    pub in_bulk: Vec<bool>,
}

impl Odometers {
    /// The offset of a pair, and the sum of its readings, in m.
    #[inline(always)]
    fn read(&self, bodies: &Bodies, pair: Pair) -> (DVec3, f64) {
        let [a, b] = bodies.pair(pair);
        (a.position - b.position, self.readings[pair[0] as usize] + self.readings[pair[1] as usize])
    }

    /// Allows a pair to move by a `distance` from now on, in m.
    #[inline(always)]
    pub fn allow(&self, bodies: &Bodies, pair: Pair, distance: f64) -> Allowance {
        let (exact, reading) = self.read(bodies, pair);
        let offset = exact.as_vec3();
        let rounding = (exact - offset.as_dvec3()).abs().element_sum();
        Allowance { offset, until: reading + distance - rounding }
    }

    /// What a pair has left of an `allowance`, in m. It is NaN if that is not known.
    #[inline(always)]
    pub fn left(&self, bodies: &Bodies, pair: Pair, allowance: Allowance) -> f64 {
        let (offset, reading) = self.read(bodies, pair);
        allowance.until - reading - offset.distance(allowance.offset.as_dvec3())
    }

    /// Takes in the bodies' present poses.
    pub(super) fn advance(&mut self, bodies: &Bodies) {
        let start = |&BodyState { position, orientation, .. }| Odometer {
            position,
            orientation,
            ..Odometer::default()
        };
        self.list.extend(bodies.now.iter().skip(self.list.len()).map(start));
        self.readings.resize(self.list.len(), 0.0);
        // In a deforming cell a body's images move further than it does, so its own pose bounds nothing.
        let most = if bodies.extras.deforming.is_some() { 0.0 } else { MAX_ODOMETER };
        let (tile, most) = (bodies.partition.tile_size(), most * bodies.mean.size);
        let tiles = self.list.chunks_mut(tile).zip(self.readings.chunks_mut(tile));
        threads::map(tiles.zip(bodies.now.chunks(tile)), |_, ((list, readings), bodies)| {
            for ((odometer, reading), body) in list.iter_mut().zip(readings).zip(bodies) {
                let mut sum = *reading;
                if body.kind == Kind::General && body.orientation != odometer.orientation {
                    let rotation = body.orientation * odometer.orientation.conjugate();
                    let turn = rotation.xyz() * 2.0_f64.copysign(rotation.w);
                    sum += turn.length() * body.radius;
                    odometer.moved[1] += turn;
                }
                odometer.moved[0] += body.position - odometer.position;
                (odometer.position, odometer.orientation) = (body.position, body.orientation);
                *reading = if sum < most { sum } else { f64::NAN };
            }
        });
        bodies.halo.update(&mut self.readings);
    }

    /// Those of some `slots`, as far as they have any.
    pub(super) fn part(&self, slots: Range<usize>) -> Self {
        fn of<T: Copy>(list: &[T], slots: &Range<usize>) -> Vec<T> {
            list.iter().take(slots.end).skip(slots.start).copied().collect()
        }
        let (list, readings) = (of(&self.list, &slots), of(&self.readings, &slots));
        Self { list, readings, in_bulk: of(&self.in_bulk, &slots) }
    }

    /// Adds those of the next slots.
    pub(super) fn append(&mut self, mut next: Self) {
        self.list.append(&mut next.list);
        self.readings.append(&mut next.readings);
        self.in_bulk.append(&mut next.in_bulk);
    }

    /// Begins a search for the contacts that may close within the time `h`. Returns each body's motion, by slot.
    pub fn begin_search(&mut self, bodies: &Bodies, h: f64) -> Vec<Mover> {
        let all = self.list.iter_mut().zip(&self.readings).zip(&bodies.now);
        let movers = all.map(|((odometer, &reading), body)| {
            let turned = reading - std::mem::replace(&mut odometer.searched, reading);
            let turns = body.kind == Kind::General && body.spin != DVec3::ZERO;
            let rotation = if turns { h * body.spin.length() * body.radius } else { 0.0 };
            Mover {
                moved: std::mem::take(&mut odometer.moved),
                turned: if body.is_in_bulk || !body.is_dynamic() { turned } else { f64::INFINITY },
                reach: rotation + body.alert_distance,
            }
        });
        let mut movers: Vec<_> = movers.collect();
        bodies.halo.update(&mut movers);
        movers
    }
}
