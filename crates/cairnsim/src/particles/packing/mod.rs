//! Finding poses for new particles in a region, such that they overlap nothing. This file has the tests of a pose, and
//! random sequential addition. `dense` and `lattice` reach higher solid fractions.

mod dense;
mod lattice;
mod obstacles;
mod on_gpu;
mod slabs;
mod vessels;

use crate::base::error::Result;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::face::Face;
use crate::model::region::{Region, low_discrepancy_points};
use crate::particles::grains::Grain;
use crate::state::storage::Pose;
use cairnsim_collide::{self as collide, Cell, Placed, Separation, Shape, SimplexCache};
use cairnsim_gpu::Turning;
use cairnsim_tuning::packing as tuning;
use cairnsim_tuning::particles::VOLUME_SAMPLES;
use glam::{BVec3, DQuat, DVec3};
use obstacles::Obstacles;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use std::f64::consts::TAU;
pub use vessels::Interior;

/// A region in which particles are to be placed, with the bodies that they must not overlap.
#[derive(Clone)]
pub(crate) struct InsertionRegion<'a> {
    region: &'a Region,
    cell: Cell,
    /// The lowest and the highest corner of the box in which positions are drawn.
    bounds: [DVec3; 2],
    /// The least coordinates of a centre that is drawn, where that box is not the only limit.
    least_centre: DVec3,
    /// If centres are drawn on a face: that face, and the furthest that a particle has gone since it came through.
    pub face: Option<(Face, DVec3)>,
    /// The axes along which the region has no sides: periodic ones, and the one normal to the plane of a 2D problem.
    unbounded: BVec3,
    /// The unit normal of the plane of a 2D problem, or zero in 3D.
    normal: DVec3,
    /// The planes that particles must stay in front of, if only a part of the region is to be filled.
    planes: Vec<Placed<'static>>,
    obstacles: Obstacles<'a>,
    /// The obstacles that are closed meshes with a solid inside. A particle within one would touch no triangle, so it
    /// needs a test of its own.
    solids: Obstacles<'a>,
    /// The obstacles that are heightfields. All that lies under one is solid, however deep.
    terrains: Vec<Placed<'a>>,
}

fn sphere(position: DVec3, radius: f64) -> Placed<'static> {
    Placed { shape: Shape::Sphere { radius }, position, orientation: DQuat::IDENTITY }
}

fn placed(grain: &Grain, (position, orientation): Pose) -> Placed<'_> {
    Placed { shape: grain.geometry.shape(), position, orientation }
}

/// Returns the test of whether a body may reach a particle of this bounding `radius` whose centre is in a `region`.
fn is_near<'a>(
    region: &'a Region,
    cell: &Cell,
    radius: f64,
) -> impl Fn(&&BodyState) -> bool + use<'a> {
    let image = region.image_in(cell);
    move |body| region.distance_to(image(body.position)) < body.radius + radius && !body.is_vacant()
}

/// Copies of the `wanted` bodies of all ranks that may reach a particle of this bounding `radius` in a `region`.
pub(crate) fn copies_near(
    bodies: &Bodies,
    (region, radius): (&Region, f64),
    wanted: impl Fn(&BodyState) -> bool,
) -> Bodies {
    let is_near = is_near(region, &bodies.extras.cell, radius);
    bodies.copies(|body| is_near(&body) && wanted(body))
}

/// The slots of this rank's dynamic bodies that may reach a particle of this bounding `radius` in a `region`.
pub(crate) fn free_bodies_near(bodies: &Bodies, region: &Region, radius: f64) -> Vec<u32> {
    let is_near = is_near(region, &bodies.extras.cell, radius);
    let all = bodies.now.iter().zip(0..);
    all.filter(|(body, _)| body.is_dynamic() && !body.is_ghost && is_near(body))
        .map(|own| own.1)
        .collect()
}

/// A random orientation by Shoemake's method, which makes all equally likely.
pub(super) fn any_orientation(random: &mut Pcg64Mcg) -> DQuat {
    let [x, y, z]: [f64; 3] = random.random();
    let ((a, b), (c, d)) = (libm::sincos(TAU * y), libm::sincos(TAU * z));
    let (first, second) = (x.sqrt(), (1.0 - x).sqrt());
    DQuat::from_xyzw(a * first, b * first, c * second, d * second)
}

/// The budget of random positions for a whole fill.
fn tries_for(grains: &[Grain]) -> std::ops::Range<usize> {
    0..tuning::TRIES_PER_PARTICLE * grains.len() + tuning::EXTRA_TRIES
}

impl<'a> InsertionRegion<'a> {
    /// A region with no obstacles, for particles whose bounding radius is about `radius`.
    pub fn empty(bodies: &Bodies, region: &'a Region, radius: f64) -> Self {
        let (cell, normal) = (bodies.extras.cell, bodies.extras.plane_normal.unwrap_or_default());
        let (bounds, unbounded) =
            (region.bounds_in(&cell).0, region.endless_in(&cell) | normal.cmpgt(DVec3::ZERO));
        let [obstacles, solids] = [(); 2].map(|()| Obstacles::new(cell, radius));
        let (least_centre, planes) = (DVec3::NEG_INFINITY, Vec::new());
        Self {
            region,
            cell,
            bounds,
            least_centre,
            face: None,
            unbounded,
            normal,
            planes,
            obstacles,
            solids,
            terrains: Vec::new(),
        }
    }

    /// A region whose obstacles are the `wanted` bodies near it, for particles whose bounding radius is at most
    /// `radius`.
    pub fn new(
        bodies: &'a Bodies,
        region: &'a Region,
        radius: f64,
        wanted: impl Fn(&BodyState) -> bool,
    ) -> Self {
        let (extras, mut insertion) = (&bodies.extras, Self::empty(bodies, region, radius));
        let is_near = is_near(region, &insertion.cell, radius);
        let of_chunk =
            |_, bodies: &'a [BodyState]| bodies.iter().filter(&is_near).collect::<Vec<_>>();
        for body in cairnsim_threads::map(bodies.now.chunks(4096), of_chunk)
            .concat()
            .into_iter()
            .filter(|body| wanted(body))
        {
            let (placed, window) =
                (extras.placed(body), (!body.is_free()).then(|| extras.window(body)));
            insertion.obstacles.insert(placed, window);
            if insertion.interior(&placed).is_some_and(|interior| !interior.is_hollow) {
                insertion.solids.insert(placed, window);
            } else if let Shape::Heightfield(..) = placed.shape {
                insertion.terrains.push(placed);
            }
        }
        insertion
    }

    /// In a 2D problem, projects a point on to the middle plane of the region. In 3D it returns the point as it is.
    fn project_to_plane(&self, point: DVec3) -> DVec3 {
        point * (1.0 - self.normal) + self.bounds[0].midpoint(self.bounds[1]) * self.normal
    }

    /// A uniformly random point of the region's box, at least `margin` from the box's sides along its bounded axes.
    fn random_point(&self, margin: f64, random: &mut Pcg64Mcg) -> DVec3 {
        if let Some((face, travel)) = self.face {
            return self.project_to_plane(
                face.point(margin, random.random()) + travel * random.random::<f64>(),
            );
        }
        let ([low, high], margin) =
            (self.bounds, DVec3::select(self.unbounded, DVec3::ZERO, DVec3::splat(margin)));
        let skipped = (self.least_centre - low - margin).max(DVec3::ZERO);
        let sides = high - low - 2.0 * margin - skipped;
        self.project_to_plane(low + margin + skipped + sides * DVec3::from_array(random.random()))
    }

    /// How a new particle is turned at random. One that `has_orientation` keeps that, but in a 2D problem a particle
    /// other than a sphere is always turned about the plane's normal.
    fn turning(&self, shape: Shape, has_orientation: bool) -> Turning {
        match shape {
            Shape::Sphere { .. } => Turning::NotAtAll,
            _ if self.normal != DVec3::ZERO => Turning::InPlane,
            _ if has_orientation => Turning::NotAtAll,
            _ => Turning::AnyWay,
        }
    }

    /// The orientation of a new particle.
    fn orientation(&self, grain: &Grain, random: &mut Pcg64Mcg) -> DQuat {
        let given = grain.orientation.unwrap_or_default();
        match self.turning(grain.geometry.shape(), grain.orientation.is_some()) {
            Turning::NotAtAll => given,
            Turning::InPlane => {
                DQuat::from_axis_angle(self.normal, TAU * random.random::<f64>()) * given
            }
            Turning::AnyWay => any_orientation(random),
        }
    }

    /// Calls `each` with the separation of `body` from every obstacle, side of the region or plane that is nearer
    /// than `gap`. Stops and returns `false` as soon as `each` returns `false`.
    fn for_each_nearby(
        &self,
        body: &Placed,
        gap: f64,
        mut each: impl FnMut(Separation) -> bool,
    ) -> bool {
        let mut test = |body: &Placed, other: Placed| {
            collide::separation_below(body, &other, gap, &mut SimplexCache::default())
                .is_none_or(&mut each)
        };
        let (radius, middle) = (body.shape.outer_radius(), self.bounds[0].midpoint(self.bounds[1]));
        // The region's cross-section is taken to be constant along its unbounded axes, so test at their middle.
        let inside =
            Placed { position: DVec3::select(self.unbounded, middle, body.position), ..*body };
        let width = if let Shape::Sphere { .. } = body.shape { 0.0 } else { radius };
        let is_bounded_side = |side: &Placed| match side.shape {
            Shape::Plane { normal } => {
                DVec3::select(self.unbounded, normal, DVec3::ZERO).length()
                    < tuning::UNBOUNDED_SIDE_COSINE
            }
            _ => true,
        };
        self.region.for_each_wall(inside.position, width, |side| {
            !is_bounded_side(&side) || test(&inside, side)
        }) && self.planes.iter().all(|&plane| test(body, plane))
            && self
                .obstacles
                .all_near(body.position, radius + gap.max(0.0), |other| test(body, other))
    }

    fn contains(&self, point: DVec3) -> bool {
        self.region.contains(DVec3::select(
            self.unbounded,
            self.bounds[0].midpoint(self.bounds[1]),
            point,
        ))
    }

    /// Whether a point is in the region, inside no solid mesh and under no terrain.
    fn is_free_point(&self, point: DVec3) -> bool {
        self.contains(point)
            && self.solids.all_near(point, 0.0, |solid| !solid.encloses(point))
            && !self.terrains.iter().any(|terrain| terrain.encloses(point))
    }

    /// Whether `body` lies in the region and overlaps nothing.
    fn has_room(&self, body: &Placed) -> bool {
        self.is_free_point(body.position)
            && self.for_each_nearby(
                body,
                -tuning::OVERLAP_TOLERANCE * body.shape.inner_radius(),
                |_| false,
            )
    }

    /// The least width of the region's box along its bounded axes, in m.
    pub fn least_width(&self) -> f64 {
        DVec3::select(self.unbounded, DVec3::INFINITY, self.bounds[1] - self.bounds[0])
            .min_element()
    }

    /// Draws random poses, using up one of `tries` for each, until one overlaps nothing. The particle then becomes an
    /// obstacle at that pose. Returns `None` if the tries run out.
    pub fn place_one(
        &mut self,
        grain: &'a Grain,
        tries: &mut std::ops::Range<usize>,
        random: &mut Pcg64Mcg,
    ) -> Option<Pose> {
        let (position, orientation) = tries.find_map(|_| {
            let centre = self.random_point(grain.geometry.shape().inner_radius(), random);
            Some((centre, self.orientation(grain, random)))
                .filter(|&pose| self.has_room(&placed(grain, pose)))
        })?;
        self.add_obstacle(placed(grain, (position, orientation)));
        Some((self.cell.wrap(position), orientation))
    }

    fn add_obstacle(&mut self, particle: Placed<'a>) {
        self.obstacles.insert(particle, None);
        if let Shape::Mesh(..) = particle.shape {
            self.solids.insert(particle, None);
        }
    }

    /// Places all particles by random sequential addition, after some that have `started` at their poses. Returns the
    /// poses of both, or `None` if the tries run out.
    pub fn place_at_random(
        mut self,
        (started, grains): (&'a [(Grain, Pose)], &'a [Grain]),
        random: &mut Pcg64Mcg,
    ) -> Option<Vec<Pose>> {
        let mut tries = tries_for(grains);
        started.iter().for_each(|(grain, pose)| self.add_obstacle(placed(grain, *pose)));
        let new = grains.iter().map(|grain| self.place_one(grain, &mut tries, random));
        started.iter().map(|own| Some(own.1)).chain(new).collect()
    }

    /// Quasi-random points in the part of the region that is free of obstacles, and the volume per point, in m³.
    fn samples(&self) -> (Vec<DVec3>, f64) {
        let ([low, high], radius) =
            (self.bounds, tuning::SAMPLE_RADIUS * self.bounds[0].distance(self.bounds[1]));
        let free = low_discrepancy_points(self.bounds, VOLUME_SAMPLES)
            .filter(|&point| self.has_room(&sphere(point, radius)));
        (free.collect(), (high - low).element_product() / VOLUME_SAMPLES as f64)
    }

    /// The volume of the region that is free of obstacles, in m³, estimated by sampling.
    pub fn free_volume(&self) -> f64 {
        let (points, each) = self.samples();
        points.len() as f64 * each
    }

    /// Limits the region to its lowest part along `up`, such that the free volume is `volume`. If the whole region has
    /// less, the error is its free volume as a fraction of `volume`.
    pub fn limit_to_volume(&mut self, volume: f64, up: DVec3) -> Result<(), f64> {
        let up = DVec3::select(self.unbounded, DVec3::ZERO, up).try_normalize().unwrap_or(DVec3::Z);
        // Few sample points lie in a shallow fill. So lower the top of the box to about twice its volume, and sample
        // again.
        for _ in 0..tuning::LEVEL_PASSES {
            let (mut points, each) = self.samples();
            points.sort_by(|p, q| p.dot(up).total_cmp(&q.dot(up)));
            let needed = (volume / each) as usize;
            let Some(&position) = points.get(needed) else {
                let fraction = points.len() as f64 * each / volume;
                return if fraction < tuning::MIN_VOLUME_FRACTION { Err(fraction) } else { Ok(()) };
            };
            let box_top = points.get(2 * needed + tuning::SHALLOW_FILL_SPARE_POINTS).filter(|_| {
                tuning::SHALLOW_FILL_RATIO * needed < VOLUME_SAMPLES && up.max_element() == 1.0
            });
            match box_top {
                Some(box_top) => self.bounds[1] += up * up.dot(box_top - self.bounds[1]),
                None => {
                    self.planes.push(Placed {
                        shape: Shape::Plane { normal: -up },
                        ..sphere(position, 0.0)
                    });
                    break;
                }
            }
        }
        Ok(())
    }
}
