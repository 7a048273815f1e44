//! The motion of a periodic cell that deforms.
//!
//! The cell carries all bodies along in a uniform flow `L (x − c)`, where `L` is its velocity gradient and `c` its
//! centre. A body's velocity is relative to that flow, so all its images have the same. Two bodies whose centres are
//! the *branch vector* `l` apart then have the further relative velocity `L l`.

use cairnsim_collide::{BoundingSphere, Cell, ContactPoint};
use glam::{DMat3, DVec3};

/// The shape of the cell and its rate of change. All three matrices are upper triangular.
#[derive(Clone, Copy)]
pub(crate) struct CellState {
    /// Its columns are the cell's edges, in m. They lean further and further in shear. Across the plane of a 2D problem
    /// it has a one.
    pub edges: DMat3,
    /// The velocity gradient `L`, in 1/s. Between substeps it is that with which the last one ended.
    pub rate: DMat3,
    /// The integral of `L` over time.
    pub strain: DMat3,
}

/// A cell during a substep.
#[derive(Clone, Copy)]
pub(crate) struct DeformingCell {
    pub now: CellState,
    /// As the present kick found it.
    pub start: CellState,
    /// The velocity gradient with which it leaves the impacts of that kick, in 1/s.
    pub leaving_rate: DMat3,
}

impl DeformingCell {
    pub fn new(now: CellState) -> Self {
        Self { now, start: now, leaving_rate: now.rate }
    }
}

/// The vector from the centre of a contact's second body to that of its first, in m.
#[inline]
pub(crate) fn branch(point: &ContactPoint) -> DVec3 {
    point.arms[1] - point.arms[0] + point.normal * point.gap
}

/// `a ⊗ b`.
#[inline]
pub(crate) fn outer(a: DVec3, b: DVec3) -> DMat3 {
    DMat3::from_cols(a * b.x, a * b.y, a * b.z)
}

/// The Frobenius norm, which bounds how much longer a matrix makes any vector.
pub(crate) fn norm(matrix: DMat3) -> f64 {
    matrix.to_cols_array().iter().map(|entry| entry * entry).sum::<f64>().sqrt()
}

/// The deformation gradient that a steady flow with this `strain` leaves: its exponential, by scaling and squaring.
pub(crate) fn exponential(strain: DMat3) -> DMat3 {
    // The series has reached rounding error after this many terms, for a norm of up to a sixteenth.
    const TERMS: u8 = 9;
    let squarings = (libm::log2(16.0 * norm(strain)).ceil() as u8).min(64);
    let small = strain * libm::exp2(-f64::from(squarings));
    let horner = |sum: DMat3, k: u8| DMat3::IDENTITY + small * sum * (1.0 / f64::from(k));
    let root = (1..=TERMS).rev().fold(DMat3::IDENTITY, horner);
    (0..squarings).fold(root, |power, _| power * power)
}

/// The map that takes space back to an earlier shape of the cell.
pub(crate) struct EarlierShape {
    pub cell: Cell,
    back: DMat3,
    /// The most by which the map multiplies a length.
    stretch: f64,
}

impl EarlierShape {
    /// From a `cell` that has the edges `now`, to the `earlier` ones.
    pub fn new(cell: &Cell, now: DMat3, earlier: DMat3) -> Self {
        let back = earlier * now.inverse();
        Self { cell: cell.with_edges(earlier), back, stretch: 1.0 + norm(back - DMat3::IDENTITY) }
    }

    /// A sphere that holds what the map makes of this one.
    pub fn sphere(&self, BoundingSphere { centre, radius }: BoundingSphere) -> BoundingSphere {
        let middle = self.cell.centre();
        let centre = middle + self.back * (centre - middle);
        BoundingSphere { centre, radius: radius * self.stretch }
    }
}
