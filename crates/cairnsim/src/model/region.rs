//! Regions of space, for fills, inlets, outlets and measures.

use crate::base::error::{Result, direction, finite, invalid, positive};
use crate::model::shape::Shape;
use cairnsim_collide::{self as collide, Cell, Geometry, Mesh, Placed};
use cairnsim_gpu::Outlet;
use glam::{BVec3, DQuat, DVec2, DVec3};
use std::f64::consts::PI;
use std::sync::Arc;

/// A part of space.
#[derive(Clone, Debug, PartialEq)]
pub struct Region(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Box { min: DVec3, max: DVec3 },
    Sphere { centre: DVec3, radius: f64 },
    Cylinder { centre: DVec3, axis: DVec3, radius: f64, length: f64 },
    Mesh(SurfaceMesh),
}

/// The surface of a shape as a mesh.
#[derive(Clone, Debug)]
pub(crate) struct SurfaceMesh {
    mesh: Arc<Mesh>,
    scale: f64,
    /// Where the mesh's own origin lies.
    centre: DVec3,
    bounds: [DVec3; 2],
}

impl PartialEq for SurfaceMesh {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.mesh, &other.mesh) && self.bounds == other.bounds
    }
}

impl SurfaceMesh {
    pub fn of(shape: &Shape, position: DVec3) -> Result<Self> {
        let (Geometry::Mesh(mesh, scale), centre) = shape.checked()? else {
            return Self::of(&Shape::mesh(&shape.triangles())?, position);
        };
        let skin = Self { mesh, scale, centre: position + centre, bounds: Default::default() };
        Ok(Self { bounds: skin.placed().bounds(), ..skin })
    }

    fn placed(&self) -> Placed<'_> {
        let shape = collide::Shape::Mesh(&self.mesh, self.scale);
        Placed { shape, position: self.centre, orientation: DQuat::IDENTITY }
    }

    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [DVec3; 3]> {
        self.mesh.triangles().map(|corners| corners.map(|corner| self.centre + corner * self.scale))
    }

    /// The number of the nearest triangle, and its distance, if that is below `limit`.
    pub fn nearest(&self, point: DVec3, limit: f64) -> Option<(usize, f64)> {
        let found =
            self.mesh.nearest_within((point - self.centre) / self.scale, limit / self.scale);
        found.map(|(number, distance)| (number, distance * self.scale))
    }
}

/// Enough points to measure a volume to about 0.1%.
pub(crate) const SAMPLES: usize = 100_000;

/// Points that spread evenly through a box.
pub(crate) fn low_discrepancy_points(
    [low, high]: [DVec3; 2],
    count: usize,
) -> impl Iterator<Item = DVec3> {
    // The inverse powers of the root of x⁴ = x + 1 make a sequence of low discrepancy.
    let stride =
        DVec3::new(0.819_172_513_396_164_5, 0.671_043_606_703_789_3, 0.549_700_477_901_970_3);
    (0..count).map(move |k| low + (high - low) * (0.5 + stride * k as f64).fract())
}

#[inline]
fn beyond_box([min, max]: [DVec3; 2], point: DVec3) -> f64 {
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
        Ok(Self(Form::Box { min, max }))
    }

    /// A ball.
    pub fn sphere(centre: [f64; 3], radius: f64) -> Result<Self> {
        let (centre, radius) = (finite("position", centre)?, positive("radius", radius)?);
        Ok(Self(Form::Sphere { centre, radius }))
    }

    /// A cylinder that reaches half its `length` along `axis` to either side of `centre`.
    pub fn cylinder(centre: [f64; 3], axis: [f64; 3], radius: f64, length: f64) -> Result<Self> {
        Ok(Self(Form::Cylinder {
            centre: finite("position", centre)?,
            axis: direction("axis", axis)?,
            radius: positive("radius", radius)?,
            length: positive("length", length)?,
        }))
    }

    /// The inside of a closed mesh, or of any other solid shape, whose origin is at `position`.
    pub fn inside(shape: &Shape, position: [f64; 3]) -> Result<Self> {
        let skin = SurfaceMesh::of(shape, finite("position", position)?)?;
        if skin.placed().shape.mass_properties().volume == 0.0 {
            return invalid("file", "the mesh is open, so it has no inside; cap its holes");
        }
        Ok(Self(Form::Mesh(skin)))
    }

    /// Signed, and never more than the true distance. For a mesh it is that of its box.
    #[inline]
    pub(crate) fn distance_to(&self, point: DVec3) -> f64 {
        match self.0 {
            Form::Box { min, max } => beyond_box([min, max], point),
            Form::Sphere { centre, radius } => point.distance(centre) - radius,
            Form::Cylinder { centre, axis, radius, length } => {
                let offset = point - centre;
                let radial = offset.reject_from_normalized(axis).length();
                DVec2::new(radial - radius, offset.dot(axis).abs() - length / 2.0).max_element()
            }
            Form::Mesh(ref skin) => beyond_box(skin.bounds, point),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        self.distance_to(point) <= 0.0
            && match &self.0 {
                Form::Mesh(skin) => skin.mesh.contains((point - skin.centre) / skin.scale),
                _ => true,
            }
    }

    /// How far inside a point is, from `-limit` to `limit`.
    pub(crate) fn depth(&self, point: DVec3, limit: f64) -> f64 {
        let Form::Mesh(skin) = &self.0 else {
            return (-self.distance_to(point)).clamp(-limit, limit);
        };
        let distance = skin.nearest(point, limit).map_or(limit, |nearest| nearest.1);
        if self.contains(point) { distance } else { -distance }
    }

    /// The image of `point` that is nearest to its middle, or to the cell if it is longer than that.
    #[inline]
    pub(crate) fn image_in(&self, cell: &Cell) -> impl Fn(DVec3) -> DVec3 + use<> {
        let (cell, middle) = (*cell, cell.window(self.bounds()).middle);
        move |point| {
            if cell.is_periodic() { point - cell.periods_in(point - middle) } else { point }
        }
    }

    /// Whether a straight path enters the region, so that a fast body cannot jump a thin one.
    #[inline]
    pub(crate) fn meets_path(&self, from: DVec3, to: DVec3) -> bool {
        let at_end = self.distance_to(to);
        if at_end > 0.0 && at_end * at_end > from.distance_squared(to) {
            return false;
        } else if self.contains(to) {
            return true;
        } else if let Form::Mesh(skin) = &self.0 {
            let (direction, length) = (to - from).normalize_and_length();
            return length > 0.0 && skin.placed().cast_ray(from, direction, length).is_some();
        }
        // The distance is convex along the path, so a ternary search finds its least value.
        let along = |share: f64| self.distance_to(from.lerp(to, share));
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..40 {
            let third = (high - low) / 3.0;
            if along(low + third) < along(high - third) { high -= third } else { low += third }
        }
        along(low) <= 0.0
    }

    /// Calls `each` with walls that keep a body within, until it returns `false`. A curved side is the plane
    /// that faces the body's `position`, moved in by as much as the curve does over `width`.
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
            let reach = (radius * radius - width * width).max(0.0).sqrt();
            plane(centre + outward * reach, -outward)
        };
        match self.0 {
            Form::Box { min, max } => DVec3::AXES
                .into_iter()
                .all(|axis| each(plane(min, axis)) && each(plane(max, -axis))),
            Form::Sphere { centre, radius } => {
                each(curve(centre, (position - centre).normalize_or(DVec3::X), radius))
            }
            Form::Cylinder { centre, axis, radius, length } => {
                let outward = (position - centre).reject_from_normalized(axis);
                each(curve(centre, outward.normalize_or(axis.any_orthonormal_vector()), radius))
                    && [axis, -axis]
                        .into_iter()
                        .all(|up| each(plane(centre - up * (length / 2.0), up)))
            }
            Form::Mesh(ref skin) => each(skin.placed()),
        }
    }

    /// As the GPU takes it, unless it is a mesh.
    pub(crate) fn as_outlet(&self) -> Option<Outlet> {
        let (bounds, endless) = (self.bounds(), f64::INFINITY);
        let (centre, [ball_radius, cylinder_radius], (axis, length)) = match self.0 {
            Form::Box { min, .. } => (min, [endless; 2], (DVec3::Z, endless)),
            Form::Sphere { centre, radius } => (centre, [radius, endless], (DVec3::Z, endless)),
            Form::Cylinder { centre, axis, radius, length } => {
                (centre, [endless, radius], (axis, length))
            }
            Form::Mesh(_) => return None,
        };
        Some(Outlet { bounds, centre, ball_radius, cylinder_radius, axis, length })
    }

    pub(crate) fn is_box(&self) -> bool {
        matches!(self.0, Form::Box { .. })
    }

    /// Its bounds, cut to one period where they are longer, and the axes along which they fill that.
    pub(crate) fn bounds_in(&self, cell: &Cell) -> ([DVec3; 2], BVec3) {
        let ([low, high], period) = (self.bounds(), cell.period());
        let fills = cell.axes() & (high - low).cmpge(period * (1.0 - 1e-9));
        let first = cell.window([low, high]).middle - period / 2.0;
        ([DVec3::select(fills, first, low), DVec3::select(fills, first + period, high)], fills)
    }

    /// Those of these axes along which it is the same throughout, so that it has no ends.
    pub(crate) fn endless_in(&self, cell: &Cell) -> BVec3 {
        let (bounds, fills) = self.bounds_in(cell);
        let is_prism = |axis: usize| {
            let differs = |&point: &DVec3| {
                let mut middle = point;
                middle[axis] = bounds[0][axis].midpoint(bounds[1][axis]);
                self.contains(point) != self.contains(middle)
            };
            self.is_box() || !low_discrepancy_points(bounds, 300).any(|point| differs(&point))
        };
        BVec3::from([0, 1, 2].map(|axis| fills.test(axis) && is_prism(axis)))
    }

    /// Within those bounds.
    pub(crate) fn volume_in(&self, cell: &Cell) -> f64 {
        let (bounds, fills) = self.bounds_in(cell);
        let [whole, part] =
            [self.bounds(), bounds].map(|[low, high]| (high - low).element_product());
        if fills == self.endless_in(cell) {
            return self.volume() * part / whole;
        }
        part * low_discrepancy_points(bounds, SAMPLES).filter(|&point| self.contains(point)).count()
            as f64
            / SAMPLES as f64
    }

    pub(crate) fn bounds(&self) -> [DVec3; 2] {
        match self.0 {
            Form::Box { min, max } => [min, max],
            Form::Sphere { centre, radius } => [centre - radius, centre + radius],
            Form::Cylinder { centre, axis, radius, length } => {
                let rim = (1.0 - axis * axis).max(DVec3::ZERO).map(f64::sqrt) * radius;
                let half = axis.abs() * (length / 2.0) + rim;
                [centre - half, centre + half]
            }
            Form::Mesh(ref skin) => skin.bounds,
        }
    }

    fn volume(&self) -> f64 {
        match self.0 {
            Form::Box { min, max } => (max - min).element_product(),
            Form::Sphere { radius, .. } => 4.0 / 3.0 * PI * radius * radius * radius,
            Form::Cylinder { radius, length, .. } => PI * radius * radius * length,
            Form::Mesh(ref skin) => skin.placed().shape.mass_properties().volume,
        }
    }
}
