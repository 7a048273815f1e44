//! The support mappings, faces and chords of convex shapes. GJK and face clipping need nothing else of a shape.

use super::shape::{Placed, Shape};
use super::superquadric::Superquadric;
use crate::math::bounds::{self, Bounds};
use cairnsim_tuning::accuracy::MIN_RIM_TILT;
use cairnsim_tuning::geometry::{
    EQUAL_GAP, FACE_DISTANCE_WEIGHT, MAX_FLAT_TILT, MIN_FACE_COSINE, MIN_FLAT_WIDTH,
};
use glam::{DMat3, DVec3, Vec3Swizzles};
use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

/// A pattern for the shapes that have no support mapping. A plane is unbounded and has closed forms of its own, and a
/// mesh or a compound is split into convex pieces first.
macro_rules! no_support {
    () => {
        Shape::Plane { .. } | Shape::Mesh(..) | Shape::Heightfield(..) | Shape::Compound(..)
    };
}

/// The kind of a supporting feature: the part of a shape's surface that faces in some direction.
#[derive(Clone, Copy)]
pub(crate) enum Feature {
    /// A single point, as on a sphere. The pair then gets one contact point.
    Point,
    /// A straight line, with the radius of curvature of the surface across it. That radius is zero for a sharp edge.
    Line(f64),
    /// A flat polygon with this outward normal. Its corners run anticlockwise about the normal.
    Face(DVec3),
}

/// A convex shape with its pose, as a *core* that is inflated by a *convex radius*. The core of a sphere is a point,
/// and that of a capsule is a segment. Every other shape is its own core.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    pub shape: Shape<'a>,
    pub axes: DMat3,
    pub position: DVec3,
}

impl<'a> Convex<'a> {
    /// Positions are taken relative to `origin`, so that small bodies far from the world's origin keep their precision.
    #[inline]
    pub fn new(placed: &Placed<'a>, origin: DVec3) -> Self {
        let axes = DMat3::from_quat(placed.orientation);
        Self { shape: placed.shape, axes, position: placed.position - origin }
    }

    /// Two shapes, with positions relative to the origin of `a`.
    #[inline]
    pub fn pair(a: &Placed<'a>, b: &Placed<'a>) -> [Self; 2] {
        [Self::new(a, a.position), Self::new(b, a.position)]
    }

    #[inline]
    fn point(&self, local: DVec3) -> DVec3 {
        self.position + self.axes * local
    }

    /// The distance by which the surface lies outside the core, in m.
    #[inline]
    pub fn convex_radius(&self) -> f64 {
        match self.shape {
            Shape::Sphere { radius } | Shape::Capsule { radius, .. } => radius,
            Shape::Box { .. }
            | Shape::Cylinder { .. }
            | Shape::Ellipsoid { .. }
            | Shape::Superquadric { .. }
            | Shape::Hull(..)
            | Shape::Facet(..)
            | no_support!() => 0.0,
        }
    }

    /// A point inside the shape.
    pub fn centre(&self) -> DVec3 {
        match self.shape {
            Shape::Facet(facet, scale, depth) => {
                let facet = facet.get();
                self.point((facet.centre() - facet.normal * (depth / 4.0)) * scale)
            }
            _ => self.position,
        }
    }

    /// The support point: the point of the core that lies furthest in `direction`.
    #[inline(always)]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.indexed_support(direction).0
    }

    /// The support point, and the index of that vertex if the shape is a hull. The index is zero for other shapes.
    #[inline(always)]
    pub fn indexed_support(&self, direction: DVec3) -> (DVec3, u16) {
        let d = self.axes.transpose_mul_vec3(direction);
        let Shape::Hull(hull, scale) = self.shape else {
            return (self.point(self.local_support(d)), 0);
        };
        let index = hull.support_index(d);
        (self.point(hull.vertices[index] * scale), index as u16)
    }

    /// The position of the vertex at `index`, if the shape is a hull that has one.
    #[inline(always)]
    pub fn hull_vertex(&self, index: u16) -> Option<DVec3> {
        let Shape::Hull(hull, scale) = self.shape else { return None };
        Some(self.point(hull.vertices.get(usize::from(index))? * scale))
    }

    /// The support point of the core for the direction `d`, both in the shape's own frame.
    fn local_support(&self, d: DVec3) -> DVec3 {
        match self.shape {
            Shape::Box { half } => half.copysign(d),
            Shape::Capsule { half, .. } => DVec3::Z * half.copysign(d.z),
            Shape::Cylinder { radius, half } => {
                (d.xy().normalize_or_zero() * radius).extend(half.copysign(d.z))
            }
            Shape::Ellipsoid { radii } => (d * radii).normalize_or_zero() * radii,
            Shape::Superquadric { radii, blockiness } => {
                Superquadric { radii, blockiness }.support(d).0
            }
            Shape::Facet(facet, scale, depth) => {
                let points = facet.tetrahedron(depth);
                let further = |j: usize, k: usize| {
                    std::hint::select_unpredictable(points[k].dot(d) > points[j].dot(d), k, j)
                };
                points[further(further(0, 1), further(2, 3))] * scale
            }
            Shape::Sphere { .. } => DVec3::ZERO,
            // `indexed_support` handles hulls itself.
            Shape::Hull(..) | no_support!() => DVec3::ZERO,
        }
    }

    /// The support function: the greatest projection of the shape's points on the unit vector `direction`.
    #[inline]
    pub fn extent(&self, direction: DVec3) -> f64 {
        self.support(direction).dot(direction) + self.convex_radius()
    }

    /// The axis-aligned bounding box.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        if let Shape::Facet(facet, scale, depth) = self.shape {
            return bounds::of_points(
                facet.tetrahedron(depth).iter().map(|&point| self.point(point * scale)),
            );
        }
        [-1.0, 1.0].map(|sign| DVec3::from(DVec3::AXES.map(|axis| self.extent(axis * sign))) * sign)
    }

    /// Calls `each` with the outward normal of every flat face.
    pub fn normals(&self, mut each: impl FnMut(DVec3)) {
        let mut both_sides = |local| [1.0, -1.0].iter().for_each(|&s| each(self.axes * local * s));
        match self.shape {
            Shape::Box { .. } => DVec3::AXES.into_iter().for_each(both_sides),
            Shape::Cylinder { .. } => both_sides(DVec3::Z),
            Shape::Facet(facet, ..) => both_sides(facet.get().normal),
            Shape::Hull(hull, _) => {
                hull.faces.iter().for_each(|face| each(self.axes * face.normal))
            }
            Shape::Sphere { .. }
            | Shape::Capsule { .. }
            | Shape::Ellipsoid { .. }
            | Shape::Superquadric { .. }
            | no_support!() => {}
        }
    }

    /// Calls `each` with the outward normal of every face whose plane is not more than `tolerance` above `point`. Only
    /// such a face can separate the shape, to within that tolerance, from another that holds the point.
    #[inline]
    pub fn faces_below(&self, point: DVec3, tolerance: f64, mut each: impl FnMut(DVec3)) {
        if let Shape::Hull(hull, scale) = self.shape {
            let local = self.axes.transpose_mul_vec3(point - self.position);
            let faces = hull
                .faces
                .iter()
                .filter(|face| face.normal.dot(local) > face.height * scale - tolerance);
            return faces.for_each(|face| each(self.axes * face.normal));
        }
        self.normals(|normal| {
            if self.extent(normal) - normal.dot(point) < tolerance {
                each(normal);
            }
        });
    }

    /// The supporting feature for the unit vector `direction`: the face or the line that faces most nearly that way. A
    /// hull prefers the faces through `near`, which is a point on its surface. The feature's corners replace the
    /// contents of `out`.
    pub fn feature(&self, direction: DVec3, near: DVec3, out: &mut Vec<DVec3>) -> Feature {
        let d = self.axes.transpose_mul_vec3(direction);
        out.clear();
        let mut add = |local: DVec3| out.push(self.point(local));
        let normal = match self.shape {
            Shape::Hull(hull, scale) => {
                let at = self.axes.transpose_mul_vec3(near - self.position) / scale;
                // A face scores the cosine of its normal to `d`, less a penalty for its plane's distance from `near`.
                let penalty = FACE_DISTANCE_WEIGHT / hull.inner_radius;
                let mut best = (f64::NEG_INFINITY, &hull.faces[0]);
                for face in &hull.faces {
                    let score = face.normal.dot(d) - (face.height - face.normal.dot(at)) * penalty;
                    best = std::hint::select_unpredictable(score > best.0, (score, face), best);
                }
                hull.polygon(best.1).iter().for_each(|&corner| add(corner * scale));
                best.1.normal
            }
            Shape::Box { half } => {
                let axis = d.abs().max_position();
                let [out, u, v] = [0, 1, 2].map(|k| DVec3::AXES[(axis + k) % 3]);
                let (out, u) = (out * d[axis].signum(), u * d[axis].signum());
                [u + v, v - u, -u - v, u - v].into_iter().for_each(|side| add((out + side) * half));
                out
            }
            Shape::Cylinder { radius, half } if d.z.abs() > DIAGONAL => {
                // The end of a cylinder is represented by its inscribed octagon. If the cylinder is tilted, one corner
                // is put at the point that it rolls on.
                let side = d.z.signum();
                let first = match d.truncate().normalize_and_length() {
                    (lowest, MIN_RIM_TILT..) => lowest,
                    _ => glam::DVec2::X,
                };
                let quarter = [[1.0, 0.0], [DIAGONAL, DIAGONAL], [0.0, 1.0], [-DIAGONAL, DIAGONAL]];
                for radius in [radius, -radius] {
                    for [x, y] in quarter {
                        add(first
                            .rotate(glam::DVec2::new(x, y * side) * radius)
                            .extend(half * side));
                    }
                }
                DVec3::Z * side
            }
            Shape::Cylinder { radius, half } | Shape::Capsule { radius, half } => {
                let radial = if self.convex_radius() > 0.0 { d } else { d.with_z(0.0).normalize() };
                [-half, half].into_iter().for_each(|z| add(radial * radius + DVec3::Z * z));
                return Feature::Line(radius);
            }
            Shape::Facet(facet, scale, _) => {
                let facet = facet.get();
                let (mut corners, facing) = (facet.corners.map(|p| p * scale), facet.normal.dot(d));
                if facing.abs() < MIN_FACE_COSINE {
                    corners.sort_by(|p, q| q.dot(d).total_cmp(&p.dot(d)));
                    corners[..2].iter().copied().for_each(add);
                    return Feature::Line(0.0);
                } else if facing < 0.0 {
                    corners.reverse();
                }
                corners.into_iter().for_each(add);
                facet.normal * facing.signum()
            }
            Shape::Superquadric { radii, blockiness } => {
                match flat_region(Superquadric { radii, blockiness }, d, add) {
                    Feature::Face(normal) => normal,
                    other => return other,
                }
            }
            Shape::Sphere { .. } | Shape::Ellipsoid { .. } | no_support!() => {
                return Feature::Point;
            }
        };
        if normal.dot(d) < MIN_FACE_COSINE {
            Feature::Point
        } else {
            Feature::Face(self.axes * normal)
        }
    }
}

/// The supporting feature of a superquadric for the direction `d`, in its own frame. Calls `add` with each corner.
///
/// A blocky one has no curvature at the middle of a side, and a single contact point would jump across that side in
/// every substep. So the region that is level to within [`EQUAL_GAP`] counts as a face or a line.
fn flat_region(shape: Superquadric, d: DVec3, mut add: impl FnMut(DVec3)) -> Feature {
    let (is_across, size) = (d.abs().cmplt(DVec3::splat(MAX_FLAT_TILT)), shape.radii.min_element());
    if !is_across.any() {
        return Feature::Point;
    }
    let normal = DVec3::select(is_across, DVec3::ZERO, d).normalize();
    let (middle, bends) = shape.support(normal);
    let middle = DVec3::select(is_across, DVec3::ZERO, middle);
    let below = middle - normal * (EQUAL_GAP * size);
    let halves =
        (0..3).filter(|&k| is_across.test(k)).map(|k| DVec3::AXES[k] * shape.half_chord(below, k));
    let mut halves = halves.filter(|half| half.length() > MIN_FLAT_WIDTH * size);
    match (halves.next(), halves.next()) {
        (Some(u), Some(v)) => {
            let v = v * u.cross(v).dot(normal).signum();
            [u, v, -u, -v].into_iter().for_each(|half| add(middle + half));
            Feature::Face(normal)
        }
        (Some(half), None) => {
            // The surface may be curved across the line, which then lies where `d` says.
            let along = half.normalize();
            let middle = shape.support(d.reject_from_normalized(along).normalize()).0;
            [-half, half]
                .into_iter()
                .for_each(|half| add(middle.reject_from_normalized(along) + half));
            Feature::Line(bends.iter().map(|bend| bend.dot(along.cross(normal)).powi(2)).sum())
        }
        _ => Feature::Point,
    }
}

/// The gap between the projections of two shapes on `normal`. It is a lower bound on their distance.
#[inline]
pub(crate) fn gap_along([a, b]: &[Convex; 2], normal: DVec3) -> f64 {
    -a.extent(-normal) - b.extent(normal)
}

/// The least and the greatest `t` for which `origin + t direction` is in a convex shape. If the line misses the
/// shape, the first is not below the second.
#[inline(always)]
pub(crate) fn chord(shape: Shape, origin: DVec3, direction: DVec3) -> [f64; 2] {
    const MISS: [f64; 2] = [f64::INFINITY, f64::NEG_INFINITY];
    const WHOLE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
    let intersection = |[a, b]: [f64; 2], [c, d]: [f64; 2]| [a.max(c), b.min(d)];
    let unit_sphere = |origin: DVec3, direction: DVec3| {
        let inverse = direction.length_squared().max(f64::MIN_POSITIVE).recip();
        let middle = -origin.dot(direction) * inverse;
        let rest = 1.0 - (origin + direction * middle).length_squared();
        if rest > 0.0 {
            [-1.0, 1.0].map(|side| middle + side * (rest * inverse).sqrt())
        } else {
            MISS
        }
    };
    let below = |normal: DVec3, height: f64| {
        let rate = normal.dot(direction);
        let t = (height - normal.dot(origin)) / rate;
        if rate.is_sign_positive() { [WHOLE[0], t] } else { [t, WHOLE[1]] }
    };
    let slab = |axis: DVec3, half: f64| intersection(below(axis, half), below(-axis, half));
    let cuboid =
        |half: DVec3| (0..3).map(|k| slab(DVec3::AXES[k], half[k])).fold(WHOLE, intersection);
    let cylinder = |radius: f64, half: f64| {
        let [origin, direction] = [origin, direction].map(|v| v.xy().extend(0.0) / radius);
        intersection(unit_sphere(origin, direction), slab(DVec3::Z, half))
    };
    match shape {
        Shape::Sphere { radius } => {
            unit_sphere(origin * radius.recip(), direction * radius.recip())
        }
        Shape::Ellipsoid { radii } => unit_sphere(origin / radii, direction / radii),
        Shape::Box { half } => cuboid(half),
        Shape::Superquadric { radii, blockiness } => {
            let ([low, high], shape) = (cuboid(radii), Superquadric { radii, blockiness });
            let entry = |ends| shape.entry(origin, direction, ends);
            let ends = || Some([entry([low, high])?, entry([high, low])?]);
            (low < high).then(ends).flatten().unwrap_or(MISS)
        }
        Shape::Cylinder { radius, half } => cylinder(radius, half),
        Shape::Capsule { radius, half } => {
            let end = |z: f64| unit_sphere((origin - DVec3::Z * z) / radius, direction / radius);
            let chords = [end(-half), cylinder(radius, half), end(half)];
            let met = chords.into_iter().filter(|chord| chord[0] < chord[1]);
            met.fold(MISS, |[a, b], [c, d]| [a.min(c), b.max(d)])
        }
        Shape::Hull(hull, scale) => {
            let faces = hull.faces.iter().map(|face| below(face.normal, face.height * scale));
            faces.fold(WHOLE, intersection)
        }
        // These shapes are never parts of a compound, and only those parts are asked for chords.
        Shape::Facet(..) | no_support!() => MISS,
    }
}
