//! The dimensions of the broad phase's hierarchical grid, which `grid.wgsl` fills and searches.

use crate::constants::GRID_LEVELS;
use cairnsim_collide::Cell;
use cairnsim_tuning::gpu::{
    GRID_CELLS_PER_SPHERE, GRID_MAX_RATIO, GRID_MIN_RATIO, GRID_ORIGIN_DRIFT, GRID_SHRINK,
    SORTING_BITS,
};
use glam::{DVec3, UVec3};
use serde::{Deserialize, Serialize};

/// The most cells along one axis. With this many at the finest level, the coarsest level has one.
const MAX_CELLS_ALONG: f64 = (1 << (GRID_LEVELS - 1)) as f64;
/// The number of cells at the finest level from which a restored grid is refused. Indices of cells are 32 bits wide.
const MAX_CELLS: f64 = 1e9;

/// A grid that wraps round. It need not cover all bodies: those beyond it share its cells, which costs only time.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Grid {
    /// A point near the middle of the bodies, in m, from which the kernels measure in floats.
    pub origin: DVec3,
    /// The width of the finest cells, in m. Along a periodic axis they may be wider, so that they fit the period.
    pub cell_width: f64,
    /// The number of the finest cells along each axis.
    counts: UVec3,
}

impl Grid {
    pub const EMPTY: Self = Self { origin: DVec3::ZERO, cell_width: 1.0, counts: UVec3::ONE };

    /// A grid that covers the box from `low` to `high`, or as much of it as this number of bodies justifies.
    pub fn new(
        cell: &Cell,
        cell_width: f64,
        origin: DVec3,
        [low, high]: [DVec3; 2],
        bodies: usize,
    ) -> Self {
        let fitting =
            DVec3::select(cell.axes(), cell.period() / cell_width, (high - low) / cell_width + 2.0);
        let mut counts = fitting.floor().max(DVec3::ONE).min(DVec3::splat(MAX_CELLS_ALONG));
        while counts.element_product() > GRID_CELLS_PER_SPHERE * bodies as f64 + 1.0 {
            let longest = counts.max_position();
            counts[longest] = (GRID_SHRINK * counts[longest]).floor();
        }
        Self { origin, cell_width, counts: counts.as_uvec3() }
    }

    /// Whether a grid that was read from a checkpoint has a usable number of cells.
    pub fn is_valid(&self) -> bool {
        self.counts.min_element() > 0 && self.counts.as_dvec3().element_product() < MAX_CELLS
    }

    /// Whether this grid is near enough to the `best` one to be kept.
    pub fn is_near(&self, best: &Self) -> bool {
        let ratios = self.counts.as_dvec3() / best.counts.as_dvec3();
        self.origin.distance(best.origin) < GRID_ORIGIN_DRIFT * self.cell_width
            && ratios.min_element() > GRID_MIN_RATIO
            && ratios.max_element() < GRID_MAX_RATIO
    }

    /// The lengths after which the grid wraps round, in m.
    pub fn extent(&self, cell: &Cell) -> DVec3 {
        DVec3::select(cell.axes(), cell.period(), self.counts.as_dvec3() * self.cell_width)
    }

    /// The number of places that `sorting_number` in `grid.wgsl` has.
    pub fn sorting_cells(&self) -> usize {
        let padded =
            |count: u32| count.next_multiple_of(count.next_power_of_two().min(1 << SORTING_BITS));
        self.counts.to_array().map(|count| padded(count) as usize).iter().product()
    }

    /// For each level, its number of cells along each axis and the index of its first cell. Also returns the number
    /// of cells in all levels.
    pub fn levels(&self) -> ([[u32; 4]; GRID_LEVELS], u32) {
        let mut cells = 0;
        let levels = std::array::from_fn(|level| {
            let (counts, first) = ((self.counts >> level as u32).max(UVec3::ONE), cells);
            cells += counts.element_product();
            counts.extend(first).into()
        });
        (levels, cells)
    }
}
