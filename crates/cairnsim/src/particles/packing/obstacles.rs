//! The bodies that new ones must keep clear of.

use cairnsim_collide::{Cell, Placed, Window};
use glam::{DVec3, I64Vec3};
use std::collections::{BTreeMap, HashMap};

/// A box of a grid is this many times as wide as the greatest radius in that grid.
const PITCH: f64 = 6.0;

/// There is a grid for each doubling of size, so that no box holds many bodies, however they are graded.
#[derive(Clone)]
pub(super) struct Obstacles<'a> {
    cell: Cell,
    /// The greatest radius at level 0.
    radius: f64,
    bodies: Vec<Placed<'a>>,
    /// Of walls.
    windows: HashMap<u32, Window>,
    /// By level. That of level `k` holds the radii from `2^(k - 1)` to `2^k` times `radius`.
    grids: BTreeMap<i32, Grid>,
}

/// Bodies of about one size. Each is listed in every box that its ball touches.
#[derive(Clone)]
struct Grid {
    /// The size of a box, and how many make a period, or zero.
    pitch: DVec3,
    counts: I64Vec3,
    members: Vec<u32>,
    boxes: HashMap<I64Vec3, Vec<u32>>,
}

pub(super) fn cells(first: I64Vec3, last: I64Vec3) -> impl Iterator<Item = I64Vec3> {
    // An empty inner range must not leave the outer ones to be counted through.
    let layers = (first.z..=last.z).take_while(move |_| first.cmple(last).all());
    layers.flat_map(move |z| {
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| I64Vec3::new(x, y, z)))
    })
}

impl Grid {
    fn new(cell: &Cell, radius: f64) -> Self {
        let counts = (cell.period() / (PITCH * radius)).ceil().max(DVec3::ONE);
        let pitch =
            DVec3::select(cell.axes(), cell.period() / counts, DVec3::splat(PITCH * radius));
        let counts = DVec3::select(cell.axes(), counts, DVec3::ZERO).as_i64vec3();
        Self { pitch, counts, members: Vec::new(), boxes: HashMap::new() }
    }

    /// The boxes that a ball touches, and how many they are. An endless ball is in the one box of an endless grid.
    fn touched(&self, centre: DVec3, radius: f64) -> (impl Iterator<Item = I64Vec3> + use<>, f64) {
        let (repeats, counts) = (self.counts.cmpgt(I64Vec3::ZERO), self.counts.max(I64Vec3::ONE));
        let [first, last] =
            [-radius, radius].map(|side| ((centre + side) / self.pitch).floor().as_i64vec3());
        let last = I64Vec3::select(repeats, last.min(first.saturating_add(counts - 1)), last);
        let wrapped =
            move |index: I64Vec3| I64Vec3::select(repeats, index.rem_euclid(counts), index);
        (
            cells(first, last).map(wrapped),
            (last.as_dvec3() - first.as_dvec3() + 1.0).element_product(),
        )
    }

    /// Appends the members that may meet a ball, some of them more than once.
    fn gather(&self, centre: DVec3, radius: f64, near: &mut Vec<u32>) {
        let (touched, count) = self.touched(centre, radius);
        match count < self.members.len() as f64 {
            true => near.extend(touched.filter_map(|place| self.boxes.get(&place)).flatten()),
            false => near.extend(&self.members),
        }
    }
}

impl<'a> Obstacles<'a> {
    /// For bodies of about this `radius`.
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
        for place in grid.touched(body.position, radius).0 {
            grid.boxes.entry(place).or_default().push(index);
        }
    }

    /// Calls `each` once with every image that may meet a ball, until it returns `false`.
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
