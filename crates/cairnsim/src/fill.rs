//! Generated spheres: placed in a region so that they overlap nothing.

use crate::error::{Result, finite, invalid, length};
use crate::state::State;
use crate::{Body, MAX_BODIES, MaterialId, Region, Shape};
use cairnsim_collide::{self as collide, Placed};
use glam::{DQuat, DVec3, I64Vec3};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;
use std::collections::HashMap;

/// Random placement slows sharply past this solid fraction, and jams at 0.38.
const RANDOM_LIMIT: f64 = 0.3;
const MIXED_RANDOM_LIMIT: f64 = 0.5;
const TRIES_PER_SPHERE: usize = 30;

/// Spheres to generate in a region. They are placed at random up to a solid fraction of about 0.3,
/// and on a shaken close-packed lattice beyond it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fill {
    count: usize,
    radii: [f64; 2],
    material: MaterialId,
    region: Region,
    velocity: [f64; 3],
    seed: u64,
}

impl Fill {
    /// `count` spheres wholly inside `region`, with radii spread evenly from the first of `radii` to
    /// the second.
    pub fn spheres(count: usize, radii: [f64; 2], material: MaterialId, region: Region) -> Self {
        Self { count, radii, material, region, velocity: [0.0; 3], seed: 1 }
    }

    /// Sets the velocity of every sphere.
    pub fn velocity(self, velocity: [f64; 3]) -> Self {
        Self { velocity, ..self }
    }

    /// Chooses the random sequence.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(crate) fn bodies(&self, state: &State) -> Result<impl Iterator<Item = Body> + use<>> {
        let [least, most] = self.radii;
        if length("radius", least)? > length("radius", most)? {
            return invalid(
                "radius",
                format!("runs from {least} down to {most}; put the smaller first"),
            );
        }
        finite("velocity", self.velocity)?;
        state.materials.density(self.material)?;
        if self.count > MAX_BODIES - state.slots.len() {
            return invalid(
                "count",
                format!("is {}; the limit is {MAX_BODIES} bodies", self.count),
            );
        }

        let mean_cube = (least + most) * (least * least + most * most) / 4.0;
        let unit_ball = collide::Shape::Sphere { radius: 1.0 }.volume();
        let fraction = self.count as f64 * unit_ball * mean_cube / self.region.volume();
        let at_random = || Placer::new(self, state).at_random();
        let on_lattice = || Placer::new(self, state).on_lattice();
        let spheres = if fraction <= RANDOM_LIMIT {
            at_random().map_or_else(on_lattice, Ok)?
        } else {
            // A lattice has room for the largest everywhere, so a wide mix may do better at random.
            let hopeful = fraction < MIXED_RANDOM_LIMIT && least < most;
            on_lattice().or_else(|error| hopeful.then(at_random).flatten().ok_or(error))?
        };
        let Self { material, velocity, .. } = *self;
        Ok(spheres.into_iter().map(move |(centre, radius)| {
            Body::new(Shape::sphere(radius), material).position(centre.into()).velocity(velocity)
        }))
    }
}

struct Placer<'a> {
    fill: &'a Fill,
    random: Pcg64Mcg,
    obstacles: Obstacles,
}

impl<'a> Placer<'a> {
    fn new(fill: &'a Fill, state: &State) -> Self {
        let mut obstacles = Obstacles::new(fill.radii[1]);
        for body in &state.bodies {
            if fill.region.distance_to(body.position) < body.radius {
                obstacles.insert(state.details.placed(body));
            }
        }
        Self { fill, random: Pcg64Mcg::seed_from_u64(fill.seed), obstacles }
    }

    fn radius(&mut self) -> f64 {
        let [least, most] = self.fill.radii;
        least + (most - least) * self.random.random::<f64>()
    }

    fn in_unit_cube(&mut self) -> DVec3 {
        DVec3::from_array(self.random.random())
    }

    fn has_room(&self, centre: DVec3, radius: f64) -> bool {
        self.fill.region.distance_to(centre) <= -radius * (1.0 - 1e-9)
            && self.obstacles.clear_of(centre, radius)
    }

    /// Random sequential addition, the largest first.
    fn at_random(&mut self) -> Option<Vec<(DVec3, f64)>> {
        let mut spheres: Vec<_> =
            (0..self.fill.count).map(|_| (DVec3::ZERO, self.radius())).collect();
        spheres.sort_by(|a, b| b.1.total_cmp(&a.1));
        let [low, high] = self.fill.region.bounds();
        let mut tries = 0..TRIES_PER_SPHERE * self.fill.count + 100_000;
        for (position, radius) in &mut spheres {
            *position = tries.find_map(|_| {
                let centre = low + *radius + (high - low - 2.0 * *radius) * self.in_unit_cube();
                self.has_room(centre, *radius).then_some(centre)
            })?;
            let shape = collide::Shape::Sphere { radius: *radius };
            self.obstacles.insert(Placed {
                shape,
                position: *position,
                orientation: DQuat::IDENTITY,
            });
        }
        spheres.shuffle(&mut self.random);
        Some(spheres)
    }

    /// The widest lattice with enough free sites, each sphere shaken within the room that it has.
    fn on_lattice(&mut self) -> Result<Vec<(DVec3, f64)>> {
        let Fill { count, radii: [_, largest], ref region, .. } = *self.fill;
        let mut room = libm::cbrt(region.volume() / count as f64 / 32.0_f64.sqrt()).max(largest);
        let mut sites = loop {
            let (sites, complete) = self.sites(room);
            if sites.len() >= count {
                break sites;
            } else if room == largest || !complete {
                let reason = format!(
                    "{count} spheres do not fit: the region, less the bodies in it and all that is \
                     behind a plane, holds about {} of the largest; enlarge it, or lower count or radius",
                    sites.len()
                );
                return invalid("count", reason);
            }
            room = (0.95 * room).max(largest);
        };
        sites.shuffle(&mut self.random);
        let shaken = sites[..count].iter().map(|&site| {
            let radius = self.radius();
            (site + (2.0 * self.in_unit_cube() - 1.0) * (room - radius) / 3.0_f64.sqrt(), radius)
        });
        Ok(shaken.collect())
    }

    /// The free sites of a face-centred cubic lattice of touching balls of radius `room`, and whether
    /// the lattice was small enough to search in full.
    fn sites(&self, room: f64) -> (Vec<DVec3>, bool) {
        let [low, high] = self.fill.region.bounds();
        let pitch = room * 2.0_f64.sqrt();
        let last = ((high - low - 2.0 * room) / pitch + 1e-9).floor().min(DVec3::splat(1e9));
        let mut cells = cells(I64Vec3::ZERO, last.as_i64vec3());
        let sites = (cells.by_ref().take(40 * self.fill.count + 1_000_000))
            .filter(|cell| cell.element_sum() % 2 == 0)
            .map(|cell| low + room + cell.as_dvec3() * pitch)
            .filter(|&site| self.has_room(site, room));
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
struct Obstacles {
    cell: f64,
    bodies: Vec<Placed>,
    grid: HashMap<I64Vec3, Vec<u32>>,
    /// Those that would take up too many cells.
    large: Vec<u32>,
}

impl Obstacles {
    fn new(radius: f64) -> Self {
        Self { cell: 6.0 * radius, bodies: Vec::new(), grid: HashMap::new(), large: Vec::new() }
    }

    fn cells_around(&self, centre: DVec3, radius: f64) -> impl Iterator<Item = I64Vec3> + use<> {
        let cell = |corner: DVec3| (corner / self.cell).floor().as_i64vec3();
        cells(cell(centre - radius), cell(centre + radius))
    }

    fn insert(&mut self, body: Placed) {
        let (index, radius) = (self.bodies.len() as u32, body.shape.outer_radius());
        self.bodies.push(body);
        if radius > 4.0 * self.cell {
            return self.large.push(index);
        }
        for cell in self.cells_around(body.position, radius) {
            self.grid.entry(cell).or_default().push(index);
        }
    }

    fn clear_of(&self, centre: DVec3, radius: f64) -> bool {
        let clear = |&index: &u32| {
            self.bodies[index as usize].distance_to(centre).distance >= radius * (1.0 - 1e-9)
        };
        if radius > 4.0 * self.cell {
            return (0..self.bodies.len() as u32).all(|index| clear(&index));
        }
        let near = self.cells_around(centre, radius).filter_map(|cell| self.grid.get(&cell));
        self.large.iter().chain(near.flatten()).all(clear)
    }
}
