//! Places particles in a region so that they overlap nothing.

use crate::Region;
use crate::error::{Result, invalid};
use crate::state::State;
use cairnsim_collide::{self as collide, Hint, Placed, Shape};
use glam::{DQuat, DVec3, I64Vec3};
use rand::{RngExt, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;
use std::collections::HashMap;
use std::f64::consts::TAU;

const TRIES_PER_PARTICLE: usize = 30;

/// A particle's radius, centre and orientation.
type Place = (f64, DVec3, DQuat);

pub(crate) struct Placer<'a> {
    region: &'a Region,
    /// The shape at a radius of one.
    unit: Shape<'a>,
    turn: Option<DQuat>,
    radii: &'a [f64],
    /// Of the ball that holds the largest.
    largest: f64,
    /// Across the plane of a 2D problem, or else zero.
    normal: DVec3,
    random: Pcg64Mcg,
    obstacles: Obstacles<'a>,
}

impl<'a> Placer<'a> {
    pub fn new(
        state: &'a State,
        region: &'a Region,
        unit: Shape<'a>,
        turn: Option<DQuat>,
        radii: &'a [f64],
        random: Pcg64Mcg,
    ) -> Self {
        let largest = radii.iter().copied().fold(0.0, f64::max) * unit.outer_radius();
        let mut obstacles = Obstacles::new(largest);
        for body in &state.bodies {
            if region.distance_to(body.position) < body.radius + largest {
                obstacles.insert(state.details.placed(body));
            }
        }
        let normal = state.details.normal.unwrap_or(DVec3::ZERO);
        Self { region, unit, turn, radii, largest, normal, random, obstacles }
    }

    fn in_unit_cube(&mut self) -> DVec3 {
        DVec3::from_array(self.random.random())
    }

    /// A 2D problem lies in the middle plane of the region.
    fn flattened(&self, point: DVec3) -> DVec3 {
        let [low, high] = self.region.bounds();
        point * (1.0 - self.normal) + low.midpoint(high) * self.normal
    }

    fn orientation(&mut self) -> DQuat {
        match (self.unit, self.turn) {
            (Shape::Sphere { .. }, turn) => turn.unwrap_or_default(),
            (_, turn) if self.normal != DVec3::ZERO => {
                DQuat::from_axis_angle(self.normal, TAU * self.random.random::<f64>())
                    * turn.unwrap_or_default()
            }
            (_, Some(turn)) => turn,
            // Shoemake's method, which makes all orientations equally likely.
            (_, None) => {
                let DVec3 { x: share, y, z } = self.in_unit_cube();
                let ((a, b), (c, d)) = (libm::sincos(TAU * y), libm::sincos(TAU * z));
                let (first, second) = (share.sqrt(), (1.0 - share).sqrt());
                DQuat::from_xyzw(a * first, b * first, c * second, d * second)
            }
        }
    }

    fn has_room(&self, body: &Placed) -> bool {
        let is_inside = |point, depth: f64| self.region.distance_to(point) <= -depth * (1.0 - 1e-9);
        let reaches_out = |cell: I64Vec3| {
            let Some(outward) = (cell.as_dvec3() * (1.0 - self.normal)).try_normalize() else {
                return false;
            };
            let wall = Placed {
                shape: Shape::Plane { normal: -outward },
                orientation: DQuat::IDENTITY,
                ..*body
            };
            let extent = -collide::separation(body, &wall).distance;
            !is_inside(body.position + outward * extent * (1.0 - 1e-9), 0.0)
        };
        let ball = matches!(body.shape, Shape::Sphere { .. }) && self.normal == DVec3::ZERO;
        (is_inside(body.position, body.shape.outer_radius())
            || !ball && !cells(I64Vec3::NEG_ONE, I64Vec3::ONE).any(reaches_out))
            && self.obstacles.clear_of(body)
    }

    /// Random sequential addition, the largest first.
    pub fn at_random(&mut self) -> Option<Vec<Place>> {
        let mut places: Vec<_> =
            self.radii.iter().map(|&r| (r, DVec3::ZERO, DQuat::IDENTITY)).collect();
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        let [low, high] = self.region.bounds();
        let mut tries = 0..TRIES_PER_PARTICLE * places.len() + 100_000;
        for (radius, position, orientation) in &mut places {
            let body = tries.find_map(|_| {
                let centre = low + *radius + (high - low - 2.0 * *radius) * self.in_unit_cube();
                let (position, orientation) = (self.flattened(centre), self.orientation());
                Some(Placed { shape: self.unit.scaled(*radius), position, orientation })
                    .filter(|body| self.has_room(body))
            })?;
            (*position, *orientation) = (body.position, body.orientation);
            self.obstacles.insert(body);
        }
        places.shuffle(&mut self.random);
        Some(places)
    }

    /// The widest lattice with enough free sites, each particle shaken within the room that it has.
    pub fn on_lattice(&mut self) -> Result<Vec<Place>> {
        let (count, [low, high]) = (self.radii.len(), self.region.bounds());
        let area = ((high - low) * (1.0 - self.normal) + self.normal).element_product();
        let mut room = self.largest.max(match self.normal {
            DVec3::ZERO => libm::cbrt(self.region.volume() / count as f64 / 32.0_f64.sqrt()),
            _ => (area / count as f64 / 12.0_f64.sqrt()).sqrt(),
        });
        let mut sites = loop {
            let (sites, complete) = self.sites(room);
            if sites.len() >= count {
                break sites;
            } else if room == self.largest || !complete {
                let reason = format!(
                    "{count} particles do not fit: the region, less the bodies in it and all that is \
                     behind a plane, holds about {} of the largest, which is {:.3e} m across; enlarge it, or lower count or \
                     radius, or fix the vessel if it is a closed mesh",
                    sites.len(),
                    2.0 * self.largest
                );
                return invalid("count", reason);
            }
            room = (0.95 * room).max(self.largest);
        };
        sites.shuffle(&mut self.random);
        let shaken = sites.into_iter().zip(self.radii).map(|(site, &radius)| {
            let play = (room - radius * self.unit.outer_radius()) / 3.0_f64.sqrt();
            let shake = (2.0 * self.in_unit_cube() - 1.0) * play;
            (radius, self.flattened(site + shake), self.orientation())
        });
        Ok(shaken.collect())
    }

    /// The free sites of a lattice of touching balls of radius `room`, face-centred cubic or else
    /// hexagonal, and whether the lattice was small enough to search in full.
    fn sites(&self, room: f64) -> (Vec<DVec3>, bool) {
        let [low, high] = self.region.bounds();
        // Either lattice is every other cell of a grid.
        let pitch = room
            * match self.normal {
                DVec3::ZERO => DVec3::splat(2.0_f64.sqrt()),
                DVec3::Z => DVec3::new(1.0, 3.0_f64.sqrt(), 1.0),
                _ => DVec3::new(1.0, 1.0, 3.0_f64.sqrt()),
            };
        let last = ((high - low - 2.0 * room) / pitch + 1e-9).floor().min(DVec3::splat(1e9));
        let mut cells = cells(I64Vec3::ZERO, (last * (1.0 - self.normal)).as_i64vec3());
        let ball = |position| Placed {
            shape: Shape::Sphere { radius: room },
            position,
            orientation: DQuat::IDENTITY,
        };
        let sites = (cells.by_ref().take(40 * self.radii.len() + 1_000_000))
            .filter(|cell| cell.element_sum() % 2 == 0)
            .map(|cell| self.flattened(low + room + cell.as_dvec3() * pitch))
            .filter(|&site| self.has_room(&ball(site)));
        (sites.collect(), cells.next().is_none())
    }
}

fn cells(first: I64Vec3, last: I64Vec3) -> impl Iterator<Item = I64Vec3> {
    // An empty inner range must not leave the outer ones to be counted through.
    let layers = (first.z..=last.z).take_while(move |_| first.cmple(last).all());
    layers.flat_map(move |z| {
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| I64Vec3::new(x, y, z)))
    })
}

/// Bodies to keep clear of, each listed in every grid cell that its bounding box touches.
struct Obstacles<'a> {
    cell: f64,
    bodies: Vec<Placed<'a>>,
    grid: HashMap<I64Vec3, Vec<u32>>,
    /// Those that would take up too many cells.
    large: Vec<u32>,
}

impl<'a> Obstacles<'a> {
    fn new(radius: f64) -> Self {
        Self { cell: 6.0 * radius, bodies: Vec::new(), grid: HashMap::new(), large: Vec::new() }
    }

    fn cells_around(&self, centre: DVec3, radius: f64) -> impl Iterator<Item = I64Vec3> + use<> {
        let cell = |corner: DVec3| (corner / self.cell).floor().as_i64vec3();
        cells(cell(centre - radius), cell(centre + radius))
    }

    fn insert(&mut self, body: Placed<'a>) {
        let (index, radius) = (self.bodies.len() as u32, body.shape.outer_radius());
        self.bodies.push(body);
        if radius > 4.0 * self.cell {
            return self.large.push(index);
        }
        for cell in self.cells_around(body.position, radius) {
            self.grid.entry(cell).or_default().push(index);
        }
    }

    fn clear_of(&self, body: &Placed) -> bool {
        let (radius, limit) = (body.shape.outer_radius(), -1e-9 * body.shape.inner_radius());
        let clear = |&index: &u32| {
            let other = &self.bodies[index as usize];
            other.position.distance(body.position) > radius + other.shape.outer_radius()
                || collide::separation_below(body, other, limit, &mut Hint::default()).is_none()
        };
        if radius > 4.0 * self.cell {
            return (0..self.bodies.len() as u32).all(|index| clear(&index));
        }
        let near = self.cells_around(body.position, radius).filter_map(|cell| self.grid.get(&cell));
        self.large.iter().chain(near.flatten()).all(clear)
    }
}
