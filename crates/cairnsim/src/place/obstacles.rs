//! The bodies that new ones must keep clear of.

use cairnsim_collide::{Cell, Placed, Window};
use glam::{DVec3, I64Vec3};
use std::collections::HashMap;

/// Each is listed in every box of a grid that its ball touches.
#[derive(Clone)]
pub(super) struct Obstacles<'a> {
    cell: Cell,
    /// The size of a box, and how many make a period, or zero.
    pitch: DVec3,
    counts: I64Vec3,
    bodies: Vec<Placed<'a>>,
    /// Of walls.
    windows: HashMap<u32, Window>,
    grid: HashMap<I64Vec3, Vec<u32>>,
    /// Those that would take up too many boxes.
    large: Vec<u32>,
}

pub(super) fn cells(first: I64Vec3, last: I64Vec3) -> impl Iterator<Item = I64Vec3> {
    // An empty inner range must not leave the outer ones to be counted through.
    let layers = (first.z..=last.z).take_while(move |_| first.cmple(last).all());
    layers.flat_map(move |z| {
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| I64Vec3::new(x, y, z)))
    })
}

impl<'a> Obstacles<'a> {
    /// For bodies of about this `radius`.
    pub fn new(cell: Cell, radius: f64) -> Self {
        let counts = (cell.period() / (6.0 * radius)).ceil();
        let pitch = DVec3::select(cell.axes(), cell.period() / counts, DVec3::splat(6.0 * radius));
        let (bodies, windows, grid, large) = Default::default();
        Self { cell, pitch, counts: counts.as_i64vec3(), bodies, windows, grid, large }
    }

    /// `None` if there would be too many.
    fn boxes(&self, centre: DVec3, radius: f64) -> Option<impl Iterator<Item = I64Vec3> + use<>> {
        let [first, last] =
            [-radius, radius].map(|side| ((centre + side) / self.pitch).floor().as_i64vec3());
        let (repeats, counts) = (self.cell.axes(), self.counts.max(I64Vec3::ONE));
        let wrapped =
            move |index: I64Vec3| I64Vec3::select(repeats, index.rem_euclid(counts), index);
        (radius <= 4.0 * self.pitch.min_element()).then(|| cells(first, last).map(wrapped))
    }

    pub fn insert(&mut self, body: Placed<'a>, window: Option<Window>) {
        let index = self.bodies.len() as u32;
        self.bodies.push(body);
        self.windows.extend(window.map(|window| (index, window)));
        match self.boxes(body.position, body.shape.outer_radius()) {
            Some(boxes) => boxes.for_each(|place| self.grid.entry(place).or_default().push(index)),
            None => self.large.push(index),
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
        let mut near: Vec<_> = match self.boxes(centre, radius) {
            Some(boxes) => {
                let listed = boxes.filter_map(|place| self.grid.get(&place)).flatten();
                self.large.iter().chain(listed).copied().filter(meets).collect()
            }
            None => (0..self.bodies.len() as u32).filter(meets).collect(),
        };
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
