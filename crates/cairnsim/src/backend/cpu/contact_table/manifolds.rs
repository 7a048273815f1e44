//! The rows of pairs that can have several contact points.
//!
//! The points of a manifold change from solve to solve. So each stored point has an anchor, and its values pass to
//! the new point that is nearest to that. Matching by feature ids would lose load whenever rounding changed how flush
//! faces are clipped.

use super::odometers::Allowance;
use super::rows::{Pair, Quantity, RowIndex, stored};
use crate::backend::cpu::rolling_point::Curvatures;
use crate::bodies::record::{BodyState, Kind};
use cairnsim_collide::{ContactPoint, SimplexCache};
use glam::{DQuat, DVec3, Vec3};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::ops::Range;

thread_local! {
    /// Scratch for the anchors of one manifold's new points.
    static ANCHORS: RefCell<Vec<Vec3>> = RefCell::default();
}

/// A contact point of the last solve that had a force, a torque or any other [`Quantity`] that is not zero.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StoredPoint {
    /// See [`AnchorFrame::anchor`].
    anchor: Vec3,
    values: [Vec3; Quantity::ALL.len()],
}

impl StoredPoint {
    /// The same point, for a pair whose bodies have changed places.
    pub fn for_other_body(self) -> Self {
        let values =
            Quantity::ALL.map(|quantity| quantity.for_other_body(self.values[quantity as usize]));
        Self { values, ..self }
    }
}

/// What one pair keeps.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct ManifoldRow {
    /// The start of the pair's next distance query.
    pub cache: SimplexCache,
    /// Its gap when that was last measured. What is left of it is a lower bound on the present gap.
    pub gap: Option<Allowance>,
    pub kept: Option<Kept>,
    /// Its stored points, as indices into those of the table.
    points: Range<u32>,
}

/// A manifold that later searches only have to move with the bodies. It may have no points.
#[derive(Clone, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct Kept {
    /// The move within which it holds.
    pub allowance: Allowance,
    /// The sum of the bodies' reaches that it was found for, and their relative travel, in m. More of either counts as
    /// a move.
    pub reach: [f32; 2],
    /// Its points, as indices into [`KeptPoints::points`].
    pub points: Range<u32>,
    /// Their curvatures, as indices into [`KeptPoints::curvatures`]. Two faceted bodies have none.
    pub curvatures: Range<u32>,
    /// The searches that may still take it.
    pub searches: u8,
}

/// The points of the [`Kept`] manifolds, among others that are no longer kept.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct KeptPoints {
    pub points: Vec<ContactPoint>,
    pub curvatures: Vec<Curvatures>,
}

/// Some indices, as those of a slice.
#[inline(always)]
fn widened(indices: &Range<u32>) -> Range<usize> {
    indices.start as usize..indices.end as usize
}

/// Appends `items` to a `list`, and returns their indices.
#[inline]
fn append<T: Copy>(list: &mut Vec<T>, items: &[T]) -> Range<u32> {
    let first = list.len() as u32;
    list.extend(items);
    first..list.len() as u32
}

impl KeptPoints {
    /// The points of one manifold, and their curvatures.
    #[inline(always)]
    pub fn of(&mut self, kept: &Kept) -> (&mut [ContactPoint], &[Curvatures]) {
        (&mut self.points[widened(&kept.points)], &self.curvatures[widened(&kept.curvatures)])
    }

    /// Adds the points and the curvatures of a manifold, and returns the indices of both.
    #[inline]
    pub fn add(&mut self, points: &[ContactPoint], curvatures: &[Curvatures]) -> [Range<u32>; 2] {
        [append(&mut self.points, points), append(&mut self.curvatures, curvatures)]
    }
}

/// Some pairs of one patch, and what they keep.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::backend::cpu) struct ManifoldTable {
    /// The pair of each row.
    pub pairs: Vec<Pair>,
    pub rows: Vec<ManifoldRow>,
    pub kept: KeptPoints,
    points: Vec<StoredPoint>,
    /// The points that wait for a row, after a sort. Those of one pair are consecutive.
    held: Vec<(Pair, StoredPoint)>,
}

/// The frame in which the points of a manifold are identified: that of the pair's smaller body. For a sphere it does
/// not turn with the body, because a sphere's contact points stay where they are as it rolls.
struct AnchorFrame {
    /// Which body of the pair it is.
    end: usize,
    /// That body's bounding radius, in m.
    radius: f64,
    /// The rotation from the world's frame to this one.
    to_body: DQuat,
}

impl AnchorFrame {
    #[inline]
    fn of(bodies: [&BodyState; 2]) -> Self {
        let end = usize::from((bodies[1].radius, bodies[1].id) < (bodies[0].radius, bodies[0].id));
        let body = bodies[end];
        let to_body =
            if body.kind == Kind::Sphere { DQuat::IDENTITY } else { body.orientation.conjugate() };
        Self { end, radius: body.radius, to_body }
    }

    /// The position of a point in this frame, in radii of its body.
    #[inline]
    fn anchor(&self, point: &ContactPoint) -> Vec3 {
        (self.to_body * (point.arms[self.end] / self.radius)).as_vec3()
    }
}

impl ManifoldTable {
    fn points_of(&self, row: &ManifoldRow) -> &[StoredPoint] {
        &self.points[widened(&row.points)]
    }

    /// Calls `give` with the value of each stored point of a row, and the index of the nearest of the new `points`.
    #[inline]
    pub(super) fn read(
        &self,
        quantity: Quantity,
        row: usize,
        bodies: [&BodyState; 2],
        points: &[ContactPoint],
        mut give: impl FnMut(usize, DVec3),
    ) {
        let old_points = self.points_of(&self.rows[row]);
        let value = |old: &StoredPoint| old.values[quantity as usize].as_dvec3();
        if points.len() == 1 || old_points.is_empty() {
            return old_points.iter().for_each(|old| give(0, value(old)));
        }
        let frame = AnchorFrame::of(bodies);
        ANCHORS.with_borrow_mut(|anchors| {
            anchors.clear();
            anchors.extend(points.iter().map(|point| frame.anchor(point)));
            for old in old_points {
                // Positive floats sort as their bits do, and the least of some integers is found without a branch.
                let rank = |(new, k): (&Vec3, u64)| {
                    u64::from(new.distance_squared(old.anchor).to_bits()) << 32 | k
                };
                let nearest = anchors.iter().zip(0..).map(rank).min().unwrap_or(0);
                give(nearest as u32 as usize, value(old));
            }
        });
    }

    /// Frees the points that are no longer kept, if they are more than the `live` ones.
    pub fn compact(&mut self, live: usize) {
        if self.kept.points.len() > 2 * live {
            let mut old = std::mem::take(&mut self.kept);
            self.kept.points.reserve(2 * live);
            for kept in self.rows.iter_mut().flat_map(|row| &mut row.kept) {
                let (points, curvatures) = old.of(kept);
                [kept.points, kept.curvatures] = self.kept.add(points, curvatures);
            }
        }
    }

    /// Sets every value of every row to zero, before [`Self::write`] is called for the rows of a solve.
    pub fn clear_values(&mut self) {
        self.points.clear();
        self.rows.iter_mut().for_each(|row| row.points = 0..0);
    }

    /// Stores the `points` of a row. `values` gives those of each point, in the order of [`Quantity::ALL`]. Returns
    /// how many of the points carry a force.
    #[inline]
    pub fn write(
        &mut self,
        row: usize,
        bodies: [&BodyState; 2],
        points: &[ContactPoint],
        values: impl Fn(usize) -> [DVec3; Quantity::ALL.len()],
    ) -> usize {
        let (frame, first, mut loaded) = (AnchorFrame::of(bodies), self.points.len() as u32, 0);
        for (k, point) in points.iter().enumerate() {
            let values = values(k);
            if values.iter().any(|&value| value != DVec3::ZERO) {
                let values = values.map(stored);
                self.points.push(StoredPoint { anchor: frame.anchor(point), values });
                loaded += usize::from(values[Quantity::Force as usize] != Vec3::ZERO);
            }
        }
        self.rows[row].points = first..self.points.len() as u32;
        loaded
    }

    /// Makes the rows those of `pairs`, whose first bodies lie in `slots`. A pair that had a row keeps all of it.
    pub(super) fn replace_pairs(&mut self, pairs: &[Pair], slots: Range<usize>) {
        let (old_pairs, old_rows) =
            (std::mem::take(&mut self.pairs), std::mem::take(&mut self.rows));
        let index = RowIndex::sort(pairs, slots, 0, &mut self.pairs);
        self.rows = vec![ManifoldRow::default(); pairs.len()];
        for (pair, old) in old_pairs.into_iter().zip(old_rows) {
            if let Some(row) = index.find(&self.pairs, pair) {
                self.rows[row] = old;
            }
        }
        for manifold in std::mem::take(&mut self.held).chunk_by(|(p, _), (q, _)| p == q) {
            if let Some(row) = index.find(&self.pairs, manifold[0].0) {
                let first = self.points.len() as u32;
                self.points.extend(manifold.iter().map(|&(_, point)| point));
                self.rows[row].points = first..self.points.len() as u32;
            }
        }
    }

    /// Removes all rows, and returns their points together with those that were waiting. The caches are dropped,
    /// because they hold only for one order of the two bodies.
    pub(super) fn detach(&mut self) -> Vec<(Pair, StoredPoint)> {
        let mut detached = std::mem::take(&mut self.held);
        for (&pair, row) in self.pairs.iter().zip(&self.rows) {
            detached.extend(self.points_of(row).iter().map(|&point| (pair, point)));
        }
        self.pairs.clear();
        self.rows.clear();
        self.kept.points.clear();
        self.kept.curvatures.clear();
        self.points.clear();
        detached
    }

    /// Keeps a point until the next call of [`Self::replace_pairs`].
    pub(super) fn hold(&mut self, pair: Pair, point: StoredPoint) {
        self.held.push((pair, point));
    }

    /// The pair of each row, and of each point that waits for one.
    pub(super) fn pairs_mut(&mut self) -> impl Iterator<Item = &mut Pair> {
        self.pairs.iter_mut().chain(self.held.iter_mut().map(|own| &mut own.0))
    }

    /// Whether a table that was read from a snapshot is consistent.
    pub(super) fn is_valid(&self) -> bool {
        let fits = |range: &Range<u32>, len| range.start <= range.end && range.end as usize <= len;
        let is_within = |ManifoldRow { points, kept, .. }: &ManifoldRow| {
            fits(points, self.points.len())
                && kept.as_ref().is_none_or(|kept| {
                    fits(&kept.points, self.kept.points.len())
                        && fits(&kept.curvatures, self.kept.curvatures.len())
                })
        };
        self.rows.len() == self.pairs.len() && self.rows.iter().all(is_within)
    }
}
