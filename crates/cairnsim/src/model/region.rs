//! Regions of space, for fills, inlets, outlets and measures.

use crate::base::error::{Result, direction, finite, invalid, positive};
use crate::model::shape::Shape;
use cairnsim_collide::{self as collide, Cell, Geometry, Mesh, Placed};
use cairnsim_gpu as gpu;
use cairnsim_tuning::particles::{PATH_SEARCH_ROUNDS, PRISM_SAMPLES, VOLUME_SAMPLES};
use glam::{BVec3, DQuat, DVec2, DVec3};
use std::f64::consts::PI;
use std::sync::Arc;

/// A region of space, for a fill, an inlet, an outlet or a measure. Its coordinates are in the world frame, in m.
#[derive(Clone, Debug, PartialEq)]
pub struct Region(Volume);

#[derive(Clone, Debug, PartialEq)]
enum Volume {
    Box { min: DVec3, max: DVec3 },
    Sphere { centre: DVec3, radius: f64 },
    Cylinder { centre: DVec3, axis: DVec3, radius: f64, length: f64 },
    Mesh(SurfaceMesh),
}

/// The surface of a shape as a triangle mesh, at a position in the world and not rotated.
#[derive(Clone, Debug)]
pub(crate) struct SurfaceMesh {
    mesh: Arc<Mesh>,
    scale: f64,
    /// The position of the mesh's own origin, in m.
    centre: DVec3,
    /// The lowest and the highest corner of its bounding box.
    bounds: [DVec3; 2],
}

impl PartialEq for SurfaceMesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mesh, &other.mesh) && self.bounds == other.bounds
    }
}

impl SurfaceMesh {
    /// The surface of `shape` with its origin at `position`. A shape that is not a mesh is triangulated.
    pub fn of(shape: &Shape, position: DVec3) -> Result<Self> {
        if let Geometry::Heightfield(field, _) = shape.checked()?.0
            && field.drawn_stride() > 1
        {
            let cure = "use a `rockfall` measure, or read the force in its track";
            return invalid(
                "body",
                format!("is a heightfield with too many triangles to map; {cure}"),
            );
        }
        let (Geometry::Mesh(mesh, scale), centre) = shape.checked()? else {
            return Self::of(&Shape::mesh(&shape.triangles())?, position);
        };
        let surface = Self { mesh, scale, centre: position + centre, bounds: Default::default() };
        Ok(Self { bounds: surface.placed().bounds(), ..surface })
    }

    fn placed(&self) -> Placed<'_> {
        let shape = collide::Shape::Mesh(&self.mesh, self.scale);
        Placed { shape, position: self.centre, orientation: DQuat::IDENTITY }
    }

    /// The mesh as the GPU takes it.
    pub fn on_gpu(&self) -> gpu::Surface<'_> {
        (&self.mesh, self.scale, self.centre)
    }

    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [DVec3; 3]> {
        self.mesh.triangles().map(|corners| corners.map(|corner| self.centre + corner * self.scale))
    }

    /// The index of the triangle that is nearest to `point`, and its distance in m, if that is below `limit`.
    pub fn nearest(&self, point: DVec3, limit: f64) -> Option<(usize, f64)> {
        let found =
            self.mesh.nearest_within((point - self.centre) / self.scale, limit / self.scale);
        found.map(|(number, distance)| (number, distance * self.scale))
    }
}

/// The first `count` points of a low-discrepancy sequence in a box. They cover it more evenly than random points.
pub(crate) fn low_discrepancy_points(
    [low, high]: [DVec3; 2],
    count: usize,
) -> impl Iterator<Item = DVec3> {
    // An additive recurrence whose increments are the inverse powers of the positive root of x⁴ = x + 1.
    let stride =
        DVec3::new(0.819_172_513_396_164_5, 0.671_043_606_703_789_3, 0.549_700_477_901_970_3);
    (0..count).map(move |k| low + (high - low) * (0.5 + stride * k as f64).fract())
}

/// The signed distance from a box in the maximum norm. It is negative inside.
#[inline]
fn box_distance([min, max]: [DVec3; 2], point: DVec3) -> f64 {
    (min - point).max(point - max).max_element()
}

impl Region {
    /// The box between two corners, with sides along the axes.
    pub fn cuboid(min: [f64; 3], max: [f64; 3]) -> Result<Self> {
        let (min, max) = (finite("min", min)?, finite("max", max)?);
        if !min.cmplt(max).all() {
            return invalid(
                "max",
                format!("is {max}; make it greater than min, {min}, on every axis"),
            );
        }
        Ok(Self(Volume::Box { min, max }))
    }

    /// The inside of a sphere.
    pub fn sphere(centre: [f64; 3], radius: f64) -> Result<Self> {
        let (centre, radius) = (finite("position", centre)?, positive("radius", radius)?);
        Ok(Self(Volume::Sphere { centre, radius }))
    }

    /// A cylinder that reaches half its `length` along `axis` to either side of `centre`.
    pub fn cylinder(centre: [f64; 3], axis: [f64; 3], radius: f64, length: f64) -> Result<Self> {
        Ok(Self(Volume::Cylinder {
            centre: finite("position", centre)?,
            axis: direction("axis", axis)?,
            radius: positive("radius", radius)?,
            length: positive("length", length)?,
        }))
    }

    /// The inside of a closed mesh, or of any other solid shape, whose origin is at `position`.
    pub fn inside(shape: &Shape, position: [f64; 3]) -> Result<Self> {
        let surface = SurfaceMesh::of(shape, finite("position", position)?)?;
        if surface.placed().shape.mass_properties().volume == 0.0 {
            return invalid("file", "the mesh is open, so it has no inside; cap its holes");
        }
        Ok(Self(Volume::Mesh(surface)))
    }

    /// A lower bound on the signed distance from the region to `point`, which is negative inside. For a mesh it is the
    /// distance from its bounding box.
    #[inline]
    pub(crate) fn distance_to(&self, point: DVec3) -> f64 {
        match self.0 {
            Volume::Box { min, max } => box_distance([min, max], point),
            Volume::Sphere { centre, radius } => point.distance(centre) - radius,
            Volume::Cylinder { centre, axis, radius, length } => {
                let offset = point - centre;
                let radial = offset.reject_from_normalized(axis).length();
                DVec2::new(radial - radius, offset.dot(axis).abs() - length / 2.0).max_element()
            }
            Volume::Mesh(ref surface) => box_distance(surface.bounds, point),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        self.distance_to(point) <= 0.0
            && match &self.0 {
                Volume::Mesh(surface) => {
                    surface.mesh.contains((point - surface.centre) / surface.scale)
                }
                _ => true,
            }
    }

    /// The distance of `point` from the region's surface, positive inside, and clamped to `±limit`.
    pub(crate) fn depth(&self, point: DVec3, limit: f64) -> f64 {
        let Volume::Mesh(surface) = &self.0 else {
            return (-self.distance_to(point)).clamp(-limit, limit);
        };
        let distance = surface.nearest(point, limit).map_or(limit, |(_, distance)| distance);
        if self.contains(point) { distance } else { -distance }
    }

    /// Returns the function that maps a point to its periodic image nearest to the region's middle. Along an axis on
    /// which the region is longer than the period, it takes the image nearest to the periodic cell.
    #[inline]
    pub(crate) fn image_in(&self, cell: &Cell) -> impl Fn(DVec3) -> DVec3 + use<> {
        let (cell, middle) = (*cell, cell.window(self.bounds()).middle);
        move |point| {
            if cell.is_periodic() { point - cell.periods_in(point - middle) } else { point }
        }
    }

    /// Whether the straight path between two points enters the region. Outlets test the path, so that a fast body
    /// cannot jump over a thin one.
    #[inline]
    pub(crate) fn meets_path(&self, from: DVec3, to: DVec3) -> bool {
        let at_end = self.distance_to(to);
        if at_end > 0.0 && at_end * at_end > from.distance_squared(to) {
            return false;
        } else if self.contains(to) {
            return true;
        } else if let Volume::Mesh(surface) = &self.0 {
            let (direction, length) = (to - from).normalize_and_length();
            return length > 0.0 && surface.placed().cast_ray(from, direction, length).is_some();
        }
        // The distance is convex along the path, so a ternary search finds its least value.
        let along = |share: f64| self.distance_to(from.lerp(to, share));
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..PATH_SEARCH_ROUNDS {
            let third = (high - low) / 3.0;
            if along(low + third) < along(high - third) { high -= third } else { low += third }
        }
        along(low) <= 0.0
    }

    /// Calls `each` with the walls that confine a body at `position` to the region, and returns whether every call
    /// returned `true`. It stops at the first that does not.
    ///
    /// A curved side is given as the plane that faces the body, moved inwards by the sagitta of a chord of half-length
    /// `width`, so that a body of that half width which clears the plane also clears the curve.
    pub(crate) fn for_each_wall(
        &self,
        position: DVec3,
        width: f64,
        mut each: impl FnMut(Placed) -> bool,
    ) -> bool {
        let plane = |position, normal| Placed {
            shape: collide::Shape::Plane { normal },
            position,
            orientation: DQuat::IDENTITY,
        };
        let curve = |centre: DVec3, outward: DVec3, radius: f64| {
            let plane_offset = (radius * radius - width * width).max(0.0).sqrt();
            plane(centre + outward * plane_offset, -outward)
        };
        match self.0 {
            Volume::Box { min, max } => DVec3::AXES
                .into_iter()
                .all(|axis| each(plane(min, axis)) && each(plane(max, -axis))),
            Volume::Sphere { centre, radius } => {
                each(curve(centre, (position - centre).normalize_or(DVec3::X), radius))
            }
            Volume::Cylinder { centre, axis, radius, length } => {
                let outward = (position - centre).reject_from_normalized(axis);
                each(curve(centre, outward.normalize_or(axis.any_orthonormal_vector()), radius))
                    && [axis, -axis]
                        .into_iter()
                        .all(|up| each(plane(centre - up * (length / 2.0), up)))
            }
            Volume::Mesh(ref surface) => each(surface.placed()),
        }
    }

    /// The region as the GPU takes it.
    pub(crate) fn on_gpu(&self) -> gpu::Region<'_> {
        let within = gpu::Region::between(self.bounds());
        match self.0 {
            Volume::Box { .. } => within,
            Volume::Sphere { centre, radius } => {
                gpu::Region { centre, ball_radius: radius, ..within }
            }
            Volume::Cylinder { centre, axis, radius, length } => {
                gpu::Region { centre, cylinder_radius: radius, axis, length, ..within }
            }
            Volume::Mesh(ref surface) => gpu::Region { mesh: Some(surface.on_gpu()), ..within },
        }
    }

    pub(crate) fn is_box(&self) -> bool {
        matches!(self.0, Volume::Box { .. })
    }

    /// The region's bounding box, cut to one period along each periodic axis that it spans, and which axes those are.
    pub(crate) fn bounds_in(&self, cell: &Cell) -> ([DVec3; 2], BVec3) {
        let ([low, high], period) = (self.bounds(), cell.period());
        let fills = cell.axes() & (high - low).cmpge(period * (1.0 - 1e-9));
        let first = cell.window([low, high]).middle - period / 2.0;
        ([DVec3::select(fills, first, low), DVec3::select(fills, first + period, high)], fills)
    }

    /// The periodic axes along which the region spans the whole period with a constant cross-section, so that it has no
    /// ends.
    pub(crate) fn endless_in(&self, cell: &Cell) -> BVec3 {
        let (bounds, fills) = self.bounds_in(cell);
        let is_prism = |axis: usize| {
            let differs = |&point: &DVec3| {
                let mut middle = point;
                middle[axis] = bounds[0][axis].midpoint(bounds[1][axis]);
                self.contains(point) != self.contains(middle)
            };
            self.is_box()
                || !low_discrepancy_points(bounds, PRISM_SAMPLES).any(|point| differs(&point))
        };
        BVec3::from([0, 1, 2].map(|axis| fills.test(axis) && is_prism(axis)))
    }

    /// The volume of the part of the region within [`Self::bounds_in`], in m³.
    pub(crate) fn volume_in(&self, cell: &Cell) -> f64 {
        let (bounds, fills) = self.bounds_in(cell);
        let [whole, part] =
            [self.bounds(), bounds].map(|[low, high]| (high - low).element_product());
        if fills == self.endless_in(cell) {
            return self.volume() * part / whole;
        }
        part * low_discrepancy_points(bounds, VOLUME_SAMPLES)
            .filter(|&point| self.contains(point))
            .count() as f64
            / VOLUME_SAMPLES as f64
    }

    /// The lowest and the highest corner of the region's bounding box.
    pub(crate) fn bounds(&self) -> [DVec3; 2] {
        match self.0 {
            Volume::Box { min, max } => [min, max],
            Volume::Sphere { centre, radius } => [centre - radius, centre + radius],
            Volume::Cylinder { centre, axis, radius, length } => {
                let rim = (1.0 - axis * axis).max(DVec3::ZERO).map(f64::sqrt) * radius;
                let half = axis.abs() * (length / 2.0) + rim;
                [centre - half, centre + half]
            }
            Volume::Mesh(ref surface) => surface.bounds,
        }
    }

    fn volume(&self) -> f64 {
        match self.0 {
            Volume::Box { min, max } => (max - min).element_product(),
            Volume::Sphere { radius, .. } => 4.0 / 3.0 * PI * radius * radius * radius,
            Volume::Cylinder { radius, length, .. } => PI * radius * radius * length,
            Volume::Mesh(ref surface) => surface.placed().shape.mass_properties().volume,
        }
    }
}
