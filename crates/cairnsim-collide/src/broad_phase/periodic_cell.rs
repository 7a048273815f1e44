//! Periodic boundaries, by the minimum-image convention.
//!
//! A cell may be tilted, as Lees and Edwards's is: the images along one axis are then offset along the axes before it.
//! The box that holds one image of each point stays upright, like a brick in a wall.

use glam::{BVec3, DMat3, DVec3};
use std::ops::{Add, Sub};

/// The periodic cell: the box that repeats along the periodic axes. By default no axis is periodic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    is_periodic: bool,
    centre: DVec3,
    /// The length of the cell along each axis, in m. It is zero along an axis that is not periodic.
    period: DVec3,
    /// The reciprocal of each period, or zero along an axis that is not periodic.
    inverse: DVec3,
    is_tilted: bool,
    /// The offsets `xy`, `xz` and `yz` of the next images, in m. Each is at most half a period.
    tilts: DVec3,
}

/// The nearest integer to a number, or to each component of a vector.
#[inline(always)]
fn rounded<T: Add<f64, Output = T> + Sub<f64, Output = T>>(value: T) -> T {
    // Adding and subtracting 1.5 × 2⁵² rounds to the nearest integer, since the sum has no bits for a fraction.
    // `round` would be a function call on baseline x86-64, which has no rounding instruction.
    const ROUNDING_OFFSET: f64 = 1.5 * (1_u64 << 52) as f64;
    (value + ROUNDING_OFFSET) - ROUNDING_OFFSET
}

/// The part of a body that other bodies collide with. It is one period long, and centred on `middle`. A wall that is
/// longer than the period would otherwise overlap its own periodic images.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Window {
    /// The centre of the window.
    pub middle: DVec3,
    /// The least distance by which the body's bounding box extends from `middle`, along each axis.
    pub half: DVec3,
}

impl Cell {
    /// A copy of this cell that is also periodic along `axis`, from `low` to `high`.
    #[must_use]
    pub fn repeating(mut self, axis: usize, [low, high]: [f64; 2]) -> Self {
        (self.centre[axis], self.period[axis]) = (low.midpoint(high), high - low);
        self.inverse[axis] = 1.0 / (high - low);
        Self { is_periodic: true, ..self }
    }

    /// A copy of this cell with the same centre and axes, whose lattice has the columns of an upper triangular matrix
    /// as its `edges`. They may lean by any number of periods.
    #[must_use]
    pub fn with_edges(&self, edges: DMat3) -> Self {
        let DMat3 { x_axis, y_axis, z_axis } = edges;
        let lengths = DVec3::new(x_axis.x, y_axis.y, z_axis.z);
        let [period, inverse] =
            [lengths, lengths.recip()].map(|all| DVec3::select(self.axes(), all, DVec3::ZERO));
        let upright = |edge: DVec3| edge - x_axis * rounded(edge.x * inverse.x);
        let y_axis = upright(y_axis);
        let z_axis = upright(z_axis - y_axis * rounded(z_axis.y * inverse.y));
        let tilts = DVec3::new(y_axis.x, z_axis.x, z_axis.y);
        Self { period, inverse, is_tilted: tilts != DVec3::ZERO, tilts, ..*self }
    }

    /// The cell's centre.
    pub fn centre(&self) -> DVec3 {
        self.centre
    }

    /// The offsets `xy`, `xz` and `yz` of the next images, in m. `xy` is that along x of the image along y.
    pub fn tilts(&self) -> DVec3 {
        self.tilts
    }

    /// The lattice vector that has these `counts` of each edge of a tilted cell.
    #[inline]
    fn lattice_vector(&self, counts: DVec3) -> DVec3 {
        let DVec3 { x: xy, y: xz, z: yz } = self.tilts;
        counts * self.period + DVec3::new(counts.y * xy + counts.z * xz, counts.z * yz, 0.0)
    }

    /// Whether any axis repeats.
    #[inline]
    pub fn is_periodic(&self) -> bool {
        self.is_periodic
    }

    /// The length of the cell along each axis, or zero along an axis that is not periodic.
    pub fn period(&self) -> DVec3 {
        self.period
    }

    /// The axes that repeat.
    pub fn axes(&self) -> BVec3 {
        self.period.cmpgt(DVec3::ZERO)
    }

    /// The least period, or infinity if no axis is periodic.
    pub fn shortest(&self) -> f64 {
        1.0 / self.inverse.max_element()
    }

    /// The cell's least corner.
    pub fn corner(&self) -> DVec3 {
        self.centre - self.period / 2.0
    }

    /// The lattice vector nearest to `offset`: a whole number of periods along each periodic axis.
    #[inline]
    pub fn periods_in(&self, offset: DVec3) -> DVec3 {
        match self.is_tilted {
            true => self.tilted_periods_in(offset),
            false => rounded(offset * self.inverse) * self.period,
        }
    }

    /// The lattice vector that leaves at most half a period of `offset` along each axis. It is the nearest one if any
    /// is within half the least period.
    #[inline(never)]
    fn tilted_periods_in(&self, offset: DVec3) -> DVec3 {
        let DVec3 { x: xy, y: xz, z: yz } = self.tilts;
        let z = rounded(offset.z * self.inverse.z);
        let y = rounded((offset.y - z * yz) * self.inverse.y);
        let x = rounded((offset.x - y * xy - z * xz) * self.inverse.x);
        self.lattice_vector(DVec3::new(x, y, z))
    }

    /// The minimum image of `offset`.
    #[inline(always)]
    pub fn nearest(&self, offset: DVec3) -> DVec3 {
        if self.is_periodic { offset - self.periods_in(offset) } else { offset }
    }

    /// The image of `point` within the cell.
    #[inline]
    pub fn wrap(&self, point: DVec3) -> DVec3 {
        if self.is_periodic { point - self.periods_in(point - self.centre) } else { point }
    }

    /// The zero vector, and the lattice vectors to the up to 26 neighbouring cells.
    pub(crate) fn neighbour_shifts(&self) -> impl Iterator<Item = DVec3> + use<> {
        let along =
            |period: f64| [0.0, 1.0, -1.0].into_iter().take(if period > 0.0 { 3 } else { 1 });
        let (cell, DVec3 { x, y, z }) = (*self, self.period);
        let counts = along(x).flat_map(move |x| {
            along(y).flat_map(move |y| along(z).map(move |z| DVec3::new(x, y, z)))
        });
        // Two tilts can add up to a whole period along x.
        let lean = move |counts: DVec3| cell.lattice_vector(counts.with_x(0.0)).x * cell.inverse.x;
        counts.map(move |counts| cell.lattice_vector(counts - DVec3::X * rounded(lean(counts))))
    }

    /// The window of a body whose bounding box runs from `low` to `high`. Its centre is as near to the cell's centre as
    /// it can be while the window stays inside that box.
    pub fn window(&self, [low, high]: [DVec3; 2]) -> Window {
        let freedom = ((high - low - self.period) / 2.0).max(DVec3::ZERO);
        let middle = self.centre.clamp(low.midpoint(high) - freedom, low.midpoint(high) + freedom);
        Window { middle, half: (high - middle).min(middle - low) }
    }

    /// The lattice vectors that may bring a body's `window` within `distance` of `point`. The nearest image comes
    /// first. A tilted cell gives only that one.
    #[inline]
    pub fn images(
        &self,
        point: DVec3,
        distance: f64,
        window: Window,
    ) -> impl Iterator<Item = DVec3> + use<> {
        let (mut nearest, mut next, mut axes) = (DVec3::ZERO, DVec3::ZERO, 0);
        if self.is_tilted {
            nearest = self.tilted_periods_in(point - window.middle);
        } else if self.is_periodic {
            nearest = self.periods_in(point - window.middle);
            let offset = point - window.middle - nearest;
            let crosses_end = (offset.abs() + distance).cmpgt(window.half.max(self.period / 2.0));
            (next, axes) = (self.period.copysign(offset), (crosses_end & self.axes()).bitmask());
        }
        (0..=axes).filter(move |some| some & !axes == 0).map(move |some| {
            let chosen = BVec3::new(some & 1 != 0, some & 2 != 0, some & 4 != 0);
            nearest + DVec3::select(chosen, next, DVec3::ZERO)
        })
    }
}
