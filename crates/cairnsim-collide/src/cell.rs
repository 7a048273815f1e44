//! Periodic space.

use glam::{BVec3, DVec3};

/// Space that repeats along some of the axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    is_periodic: bool,
    centre: DVec3,
    /// These are zero along an axis that does not repeat.
    period: DVec3,
    inverse: DVec3,
}

/// The one period of a body that others meet, which matters if the body is longer than that.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    /// Its middle.
    pub middle: DVec3,
    /// How far the body surely goes on to either side of that.
    pub half: DVec3,
}

impl Cell {
    /// The same, repeating along `axis` from `low` to `high`.
    #[must_use]
    pub fn repeating(mut self, axis: usize, [low, high]: [f64; 2]) -> Self {
        (self.centre[axis], self.period[axis]) = (low.midpoint(high), high - low);
        self.inverse[axis] = 1.0 / (high - low);
        Self { is_periodic: true, ..self }
    }

    /// Whether any axis repeats.
    #[inline]
    pub fn is_periodic(&self) -> bool {
        self.is_periodic
    }

    /// Zero along the axes that do not repeat.
    pub fn period(&self) -> DVec3 {
        self.period
    }

    /// The axes that repeat.
    pub fn axes(&self) -> BVec3 {
        self.period.cmpgt(DVec3::ZERO)
    }

    /// The least period, or infinity.
    pub fn shortest(&self) -> f64 {
        1.0 / self.inverse.max_element()
    }

    /// The lowest corner.
    pub fn corner(&self) -> DVec3 {
        self.centre - self.period / 2.0
    }

    /// The whole periods that are nearest to `offset`.
    #[inline]
    pub fn periods_in(&self, offset: DVec3) -> DVec3 {
        // Adding this leaves no bits for a fraction. The oldest x86-64 has no instruction that rounds.
        const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
        ((offset * self.inverse + ROUNDER) - ROUNDER) * self.period
    }

    /// The shortest of the images of `offset`.
    #[inline(always)]
    pub fn nearest(&self, offset: DVec3) -> DVec3 {
        if self.is_periodic { offset - self.periods_in(offset) } else { offset }
    }

    /// The image of `point` within the cell.
    #[inline]
    pub fn wrap(&self, point: DVec3) -> DVec3 {
        if self.is_periodic { point - self.periods_in(point - self.centre) } else { point }
    }

    /// The shifts to this cell and those around it.
    pub(crate) fn around(&self) -> impl Iterator<Item = DVec3> + use<> {
        let along =
            |period: f64| [0.0, period, -period].into_iter().take(if period > 0.0 { 3 } else { 1 });
        let DVec3 { x, y, z } = self.period;
        along(x).flat_map(move |x| {
            along(y).flat_map(move |y| along(z).map(move |z| DVec3::new(x, y, z)))
        })
    }

    /// The window of a body with these `bounds`: as near to the cell as it can be within them.
    pub fn window(&self, [low, high]: [DVec3; 2]) -> Window {
        let play = ((high - low - self.period) / 2.0).max(DVec3::ZERO);
        let middle = self.centre.clamp(low.midpoint(high) - play, low.midpoint(high) + play);
        Window { middle, half: (high - middle).min(middle - low) }
    }

    /// The shifts of a body that may bring its `window` within `reach` of `point`, the nearest first.
    #[inline]
    pub fn images(
        &self,
        point: DVec3,
        reach: f64,
        window: Window,
    ) -> impl Iterator<Item = DVec3> + use<> {
        let (mut nearest, mut next, mut axes) = (DVec3::ZERO, DVec3::ZERO, 0);
        if self.is_periodic {
            nearest = self.periods_in(point - window.middle);
            let offset = point - window.middle - nearest;
            let pokes_out = (offset.abs() + reach).cmpgt(window.half.max(self.period / 2.0));
            (next, axes) = (self.period.copysign(offset), (pokes_out & self.axes()).bitmask());
        }
        (0..=axes).filter(move |some| some & !axes == 0).map(move |some| {
            let chosen = BVec3::new(some & 1 != 0, some & 2 != 0, some & 4 != 0);
            nearest + DVec3::select(chosen, next, DVec3::ZERO)
        })
    }
}
