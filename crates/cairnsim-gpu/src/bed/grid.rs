//! The size of the grid in which spheres find each other.

use super::data::LEVELS;
use cairnsim_collide::Cell;
use glam::{DVec3, UVec3};
use serde::{Deserialize, Serialize};

/// For each sphere, at most. Space beyond them maps back onto the grid, which costs only time.
const CELLS: f64 = 4.0;
const MAX_ALONG: f64 = (1 << (LEVELS - 1)) as f64;
/// The origin follows the spheres once their middle is so many cells away.
const DRIFT: f64 = 16.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Grid {
    pub origin: DVec3,
    /// The width of the finest cells, unless a period needs wider ones.
    pub finest: f64,
    along: UVec3,
}

impl Grid {
    pub const EMPTY: Self = Self { origin: DVec3::ZERO, finest: 1.0, along: UVec3::ONE };

    pub fn new(
        cell: &Cell,
        finest: f64,
        origin: DVec3,
        [low, high]: [DVec3; 2],
        spheres: usize,
    ) -> Self {
        let fitting =
            DVec3::select(cell.axes(), cell.period() / finest, (high - low) / finest + 2.0);
        let mut along = fitting.floor().max(DVec3::ONE).min(DVec3::splat(MAX_ALONG));
        while along.element_product() > CELLS * spheres as f64 + 1.0 {
            let longest = along.max_position();
            along[longest] = (0.9 * along[longest]).floor();
        }
        Self { origin, finest, along: along.as_uvec3() }
    }

    /// Of one that was read.
    pub fn is_sound(&self) -> bool {
        self.along.min_element() > 0 && self.along.as_dvec3().element_product() < 1e9
    }

    /// Whether it would do in place of `best`.
    pub fn suits(&self, best: &Self) -> bool {
        let ratios = self.along.as_dvec3() / best.along.as_dvec3();
        self.origin.distance(best.origin) < DRIFT * self.finest
            && ratios.min_element() > 0.8
            && ratios.max_element() < 1.5
    }

    /// The lengths after which it repeats.
    pub fn extent(&self, cell: &Cell) -> DVec3 {
        DVec3::select(cell.axes(), cell.period(), self.along.as_dvec3() * self.finest)
    }

    /// The cells along each axis and the number of the first, at each level; and the number in all.
    pub fn levels(&self) -> ([[u32; 4]; LEVELS], u32) {
        let mut cells = 0;
        let levels = std::array::from_fn(|level| {
            let (along, first) = ((self.along >> level as u32).max(UVec3::ONE), cells);
            cells += along.element_product();
            along.extend(first).into()
        });
        (levels, cells)
    }
}
