//! The bodies that new particles must not overlap, in a hierarchy of spatial hash grids.

use cairnsim_collide::{Cell, Placed, Window};
use cairnsim_tuning::packing::OBSTACLE_CELL_WIDTH;
use glam::{DVec3, I64Vec3};
use std::collections::{BTreeMap, HashMap};

/// A set of bodies that can be searched by position. There is one grid for each doubling of the bounding radius, so
/// that no cell of a grid holds many bodies, however wide the distribution of sizes is.
#[derive(Clone)]
pub(super) struct Obstacles<'a> {
    cell: Cell,
    /// The greatest bounding radius in the grid of level 0, in m.
    radius: f64,
    bodies: Vec<Placed<'a>>,
    /// For each wall, by its index in `bodies`: the one period of it that particles can meet in a periodic space.
    windows: HashMap<u32, Window>,
    /// The grids by level. That of level `k` holds the bounding radii from `2^(k - 1)` to `2^k` times `radius`.
    grids: BTreeMap<i32, Grid>,
}

/// A hash grid of bodies of similar size. Each is listed in every cell that the box around its bounding sphere touches.
#[derive(Clone)]
struct Grid {
    /// The size of a cell, in m.
    spacing: DVec3,
    /// The number of cells in a period along each axis, or zero along an axis that is not periodic.
    counts: I64Vec3,
    /// The indices of all bodies in this grid.
    members: Vec<u32>,
    /// The indices of the bodies in each cell that has any.
    buckets: HashMap<I64Vec3, Vec<u32>>,
}

/// All triples of indices from `first` to `last` inclusive, with x varying fastest.
pub(super) fn cells(first: I64Vec3, last: I64Vec3) -> impl Iterator<Item = I64Vec3> {
    // If the range along x or y is empty, stop at once, instead of looping over what may be a vast range along z.
    let layers = (first.z..=last.z).take_while(move |_| first.cmple(last).all());
    layers.flat_map(move |z| {
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| I64Vec3::new(x, y, z)))
    })
}

impl Grid {
    fn new(cell: &Cell, radius: f64) -> Self {
        let counts = (cell.period() / (OBSTACLE_CELL_WIDTH * radius)).ceil().max(DVec3::ONE);
        let spacing = DVec3::select(
            cell.axes(),
            cell.period() / counts,
            DVec3::splat(OBSTACLE_CELL_WIDTH * radius),
        );
        let counts = DVec3::select(cell.axes(), counts, DVec3::ZERO).as_i64vec3();
        Self { spacing, counts, members: Vec::new(), buckets: HashMap::new() }
    }

    /// The cells that the box around a sphere touches, and their number. A plane has an infinite radius, and so a grid
    /// with one infinite cell.
    fn touched(&self, centre: DVec3, radius: f64) -> (impl Iterator<Item = I64Vec3> + use<>, f64) {
        let (repeats, counts) = (self.counts.cmpgt(I64Vec3::ZERO), self.counts.max(I64Vec3::ONE));
        let [first, last] =
            [-radius, radius].map(|side| ((centre + side) / self.spacing).floor().as_i64vec3());
        let last = I64Vec3::select(repeats, last.min(first.saturating_add(counts - 1)), last);
        let wrapped =
            move |index: I64Vec3| I64Vec3::select(repeats, index.rem_euclid(counts), index);
        (
            cells(first, last).map(wrapped),
            (last.as_dvec3() - first.as_dvec3() + 1.0).element_product(),
        )
    }

    /// Appends the members that may overlap a sphere to `near`, some of them more than once. If the sphere touches more
    /// cells than the grid has members, it is quicker to append them all.
    fn gather(&self, centre: DVec3, radius: f64, near: &mut Vec<u32>) {
        let (touched, count) = self.touched(centre, radius);
        match count < self.members.len() as f64 {
            true => near.extend(touched.filter_map(|key| self.buckets.get(&key)).flatten()),
            false => near.extend(&self.members),
        }
    }
}

impl<'a> Obstacles<'a> {
    /// An empty set, for bodies whose bounding radius is about `radius`.
    pub fn new(cell: Cell, radius: f64) -> Self {
        let (bodies, windows, grids) = Default::default();
        Self { cell, radius, bodies, windows, grids }
    }

    pub fn insert(&mut self, body: Placed<'a>, window: Option<Window>) {
        let (index, radius) = (self.bodies.len() as u32, body.shape.outer_radius());
        self.bodies.push(body);
        self.windows.extend(window.map(|window| (index, window)));
        let level = libm::log2(radius / self.radius).ceil();
        let new = || Grid::new(&self.cell, self.radius * libm::exp2(level));
        let grid = self.grids.entry(level as i32).or_insert_with(new);
        grid.members.push(index);
        for key in grid.touched(body.position, radius).0 {
            grid.buckets.entry(key).or_default().push(index);
        }
    }

    /// Calls `each` once with every periodic image of an obstacle that may overlap a sphere. Stops and returns `false`
    /// as soon as `each` returns `false`.
    pub fn all_near(
        &self,
        centre: DVec3,
        radius: f64,
        mut each: impl FnMut(Placed) -> bool,
    ) -> bool {
        let meets = |&index: &u32| {
            let other = &self.bodies[index as usize];
            self.cell.nearest(centre - other.position).length()
                <= radius + other.shape.outer_radius()
        };
        let mut near = Vec::new();
        self.grids.values().for_each(|grid| grid.gather(centre, radius, &mut near));
        near.retain(meets);
        near.sort_unstable();
        near.dedup();
        near.into_iter().all(|index| {
            let other = &self.bodies[index as usize];
            let own = Window { middle: other.position, half: DVec3::ZERO };
            let window = self.windows.get(&index).copied().unwrap_or(own);
            self.cell.images(centre, radius, window).all(|shift| each(other.moved(shift)))
        })
    }
}
