//! Places particles in a region so that they overlap nothing.

mod dense;
mod lattice;
mod obstacles;
mod vessels;

use crate::base::error::Result;
use crate::base::ids::NONE;
use crate::bodies::record::BodyState;
use crate::model::region::{Region, SAMPLES, low_discrepancy_points};
use crate::particles::grains::Grain;
use crate::state::State;
use cairnsim_collide::{self as collide, Cell, Placed, Separation, Shape, SimplexCache};
use glam::{BVec3, DQuat, DVec3};
use obstacles::Obstacles;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use std::f64::consts::TAU;
pub use vessels::Interior;

const TRIES_PER_PARTICLE: usize = 30;

/// A particle's centre and orientation.
pub(crate) type Place = (DVec3, DQuat);

/// A region, and all that is in the way there.
#[derive(Clone)]
pub(crate) struct InsertionRegion<'a> {
    region: &'a Region,
    cell: Cell,
    bounds: [DVec3; 2],
    /// The axes along which the region has no sides: periodic ones, or the one across a 2D problem.
    open: BVec3,
    /// Across the plane of a 2D problem, or else zero.
    normal: DVec3,
    /// Keeps a fill from the top of the region.
    lid: Option<Placed<'static>>,
    obstacles: Obstacles<'a>,
    /// The meshes among those whose inside is not to be filled.
    solids: Obstacles<'a>,
}

fn ball(position: DVec3, radius: f64) -> Placed<'static> {
    Placed { shape: Shape::Sphere { radius }, position, orientation: DQuat::IDENTITY }
}

fn placed(grain: &Grain, (position, orientation): Place) -> Placed<'_> {
    Placed { shape: grain.geometry.shape(), position, orientation }
}

impl<'a> InsertionRegion<'a> {
    /// With nothing in the way.
    pub fn empty(state: &State, region: &'a Region, radius: f64) -> Self {
        let (cell, normal) =
            (state.bodies.extras.cell, state.bodies.extras.plane_normal.unwrap_or_default());
        let (bounds, open) =
            (region.bounds_in(&cell).0, region.endless_in(&cell) | normal.cmpgt(DVec3::ZERO));
        let [obstacles, solids] = [(); 2].map(|()| Obstacles::new(cell, radius));
        Self { region, cell, bounds, open, normal, lid: None, obstacles, solids }
    }

    /// For particles whose balls have about this `radius`, and no more.
    pub fn new(state: &'a State, region: &'a Region, radius: f64) -> Self {
        let (extras, mut site) = (&state.bodies.extras, Self::empty(state, region, radius));
        let image = region.image_in(&site.cell);
        let is_near = |body: &&BodyState| {
            region.distance_to(image(body.position)) < body.radius + radius
                && state.bodies.slots[body.id.index()] != NONE
        };
        let of_chunk =
            |_, bodies: &'a [BodyState]| bodies.iter().filter(is_near).collect::<Vec<_>>();
        for body in cairnsim_threads::map(state.bodies.now.chunks(4096), of_chunk).concat() {
            let (placed, window) =
                (extras.placed(body), (!body.is_free()).then(|| extras.window(body)));
            site.obstacles.insert(placed, window);
            if site.interior(&placed).is_some_and(|interior| !interior.is_hollow) {
                site.solids.insert(placed, window);
            }
        }
        site
    }

    /// A 2D problem lies in the middle plane of the region.
    fn flattened(&self, point: DVec3) -> DVec3 {
        point * (1.0 - self.normal) + self.bounds[0].midpoint(self.bounds[1]) * self.normal
    }

    fn somewhere(&self, margin: f64, random: &mut Pcg64Mcg) -> DVec3 {
        let ([low, high], margin) =
            (self.bounds, DVec3::select(self.open, DVec3::ZERO, DVec3::splat(margin)));
        self.flattened(
            low + margin + (high - low - 2.0 * margin) * DVec3::from_array(random.random()),
        )
    }

    fn orientation(&self, grain: &Grain, random: &mut Pcg64Mcg) -> DQuat {
        match (grain.geometry.shape(), grain.orientation) {
            (Shape::Sphere { .. }, turn) => turn.unwrap_or_default(),
            (_, turn) if self.normal != DVec3::ZERO => {
                DQuat::from_axis_angle(self.normal, TAU * random.random::<f64>())
                    * turn.unwrap_or_default()
            }
            (_, Some(turn)) => turn,
            // Shoemake's method, which makes all orientations equally likely.
            (_, None) => {
                let [share, y, z]: [f64; 3] = random.random();
                let ((a, b), (c, d)) = (libm::sincos(TAU * y), libm::sincos(TAU * z));
                let (first, second) = (share.sqrt(), (1.0 - share).sqrt());
                DQuat::from_xyzw(a * first, b * first, c * second, d * second)
            }
        }
    }

    /// Calls `each` with whatever is nearer to `body` than `gap`, until it returns `false`.
    fn hindrances(
        &self,
        body: &Placed,
        gap: f64,
        mut each: impl FnMut(Separation) -> bool,
    ) -> bool {
        let mut meet = |body: &Placed, other: Placed| {
            collide::separation_below(body, &other, gap, &mut SimplexCache::default())
                .is_none_or(&mut each)
        };
        let (radius, middle) = (body.shape.outer_radius(), self.bounds[0].midpoint(self.bounds[1]));
        // A region is taken to be the same all along its open axes.
        let inside = Placed { position: DVec3::select(self.open, middle, body.position), ..*body };
        let width = if let Shape::Sphere { .. } = body.shape { 0.0 } else { radius };
        let is_side = |fence: &Placed| match fence.shape {
            Shape::Plane { normal } => {
                DVec3::select(self.open, normal, DVec3::ZERO).length() < 0.999
            }
            _ => true,
        };
        self.region
            .for_each_wall(inside.position, width, |fence| !is_side(&fence) || meet(&inside, fence))
            && self.lid.is_none_or(|lid| meet(body, lid))
            && self
                .obstacles
                .all_near(body.position, radius + gap.max(0.0), |other| meet(body, other))
    }

    fn contains(&self, point: DVec3) -> bool {
        self.region.contains(DVec3::select(
            self.open,
            self.bounds[0].midpoint(self.bounds[1]),
            point,
        ))
    }

    /// Whether a point is in the region, and inside no solid mesh.
    fn admits(&self, point: DVec3) -> bool {
        self.contains(point) && self.solids.all_near(point, 0.0, |solid| !solid.encloses(point))
    }

    fn has_room(&self, body: &Placed) -> bool {
        self.admits(body.position)
            && self.hindrances(body, -1e-9 * body.shape.inner_radius(), |_| false)
    }

    /// The width of the region where it is narrowest along an axis.
    pub fn least_width(&self) -> f64 {
        DVec3::select(self.open, DVec3::INFINITY, self.bounds[1] - self.bounds[0]).min_element()
    }

    /// Tries places at random, and takes the first with room.
    pub fn take_place(
        &mut self,
        grain: &'a Grain,
        tries: &mut std::ops::Range<usize>,
        random: &mut Pcg64Mcg,
    ) -> Option<Place> {
        let (position, orientation) = tries.find_map(|_| {
            let centre = self.somewhere(grain.geometry.shape().inner_radius(), random);
            Some((centre, self.orientation(grain, random)))
                .filter(|&place| self.has_room(&placed(grain, place)))
        })?;
        let body = placed(grain, (position, orientation));
        self.obstacles.insert(body, None);
        if let Shape::Mesh(..) = body.shape {
            self.solids.insert(body, None);
        }
        Some((self.cell.wrap(position), orientation))
    }

    /// Random sequential addition.
    pub fn at_random(mut self, grains: &'a [Grain], random: &mut Pcg64Mcg) -> Option<Vec<Place>> {
        let mut tries = 0..TRIES_PER_PARTICLE * grains.len() + 100_000;
        grains.iter().map(|grain| self.take_place(grain, &mut tries, random)).collect()
    }

    /// Points that spread evenly through the free space, and the volume that each stands for.
    fn samples(&self) -> (Vec<DVec3>, f64) {
        let ([low, high], tiny) = (self.bounds, 1e-9 * self.bounds[0].distance(self.bounds[1]));
        let free = low_discrepancy_points(self.bounds, SAMPLES)
            .filter(|&point| self.has_room(&ball(point, tiny)));
        (free.collect(), (high - low).element_product() / SAMPLES as f64)
    }

    pub fn free_volume(&self) -> f64 {
        let (points, each) = self.samples();
        points.len() as f64 * each
    }

    /// Puts a lid on, with `volume` free under it. If there is less in all, returns the share that there is.
    pub fn fill_up(&mut self, volume: f64, up: DVec3) -> Result<(), f64> {
        let up = DVec3::select(self.open, DVec3::ZERO, up).try_normalize().unwrap_or(DVec3::Z);
        // A shallow fill has few of the points, so it is measured again within the bounds that it has.
        for _ in 0..3 {
            let (mut points, each) = self.samples();
            points.sort_by(|p, q| p.dot(up).total_cmp(&q.dot(up)));
            let needed = (volume / each) as usize;
            let Some(&position) = points.get(needed) else {
                let share = points.len() as f64 * each / volume;
                return if share < 0.995 { Err(share) } else { Ok(()) };
            };
            let ceiling = points
                .get(2 * needed + 100)
                .filter(|_| 10 * needed < SAMPLES && up.max_element() == 1.0);
            match ceiling {
                Some(ceiling) => self.bounds[1] += up * up.dot(ceiling - self.bounds[1]),
                None => {
                    self.lid =
                        Some(Placed { shape: Shape::Plane { normal: -up }, ..ball(position, 0.0) });
                    break;
                }
            }
        }
        Ok(())
    }
}
