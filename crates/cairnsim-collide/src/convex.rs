//! Convex shapes as the general algorithms see them: by their furthest points and faces.

use crate::bvh::Bounds;
use crate::shape::{Placed, Shape};
use glam::{DMat3, DVec3, Vec3Swizzles};
use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

/// A face more steeply inclined to the contact plane than this cosine is no footing.
const STEEP: f64 = 0.2;

/// The part of a shape that looks in some direction. Its corners are kept by the caller.
#[derive(Clone, Copy)]
pub(crate) enum Feature {
    Point,
    /// A straight line on a surface that curves with this radius across it.
    Line(f64),
    /// A polygon with this outward normal, anticlockwise about it.
    Face(DVec3),
}

/// A *core*, and all that lies within a *rounding* of it.
#[derive(Clone, Copy)]
pub(crate) struct Convex<'a> {
    pub shape: Shape<'a>,
    axes: DMat3,
    position: DVec3,
}

impl<'a> Convex<'a> {
    /// Measured from `origin`, which keeps the digits of small bodies that are far away.
    #[inline]
    pub fn new(placed: &Placed<'a>, origin: DVec3) -> Self {
        let axes = DMat3::from_quat(placed.orientation);
        Self { shape: placed.shape, axes, position: placed.position - origin }
    }

    #[inline]
    pub fn pair(a: &Placed<'a>, b: &Placed<'a>) -> [Self; 2] {
        [Self::new(a, a.position), Self::new(b, a.position)]
    }

    #[inline]
    fn point(&self, local: DVec3) -> DVec3 {
        self.position + self.axes * local
    }

    #[inline]
    pub fn rounding(&self) -> f64 {
        match self.shape {
            Shape::Sphere { radius } | Shape::Capsule { radius, .. } => radius,
            _ => 0.0,
        }
    }

    /// A point within.
    pub fn centre(&self) -> DVec3 {
        match self.shape {
            Shape::Facet(facet, scale, depth) => {
                self.point((facet.centre() - facet.normal * (depth / 4.0)) * scale)
            }
            _ => self.position,
        }
    }

    /// The point of the core that lies furthest in `direction`.
    #[inline(always)]
    pub fn support(&self, direction: DVec3) -> DVec3 {
        self.numbered_support(direction).0
    }

    /// That point and, if it is a hull's corner, its number.
    #[inline(always)]
    pub fn numbered_support(&self, direction: DVec3) -> (DVec3, u16) {
        let d = self.axes.transpose_mul_vec3(direction);
        let Shape::Hull(hull, scale) = self.shape else {
            return (self.point(self.support_of_other(d)), 0);
        };
        let number = hull.furthest(d);
        (self.point(hull.corners[number] * scale), number as u16)
    }

    /// Of a hull.
    #[inline(always)]
    pub fn corner(&self, number: u16) -> Option<DVec3> {
        let Shape::Hull(hull, scale) = self.shape else { return None };
        Some(self.point(hull.corners.get(usize::from(number))? * scale))
    }

    /// In its own frame.
    fn support_of_other(&self, d: DVec3) -> DVec3 {
        match self.shape {
            Shape::Box { half } => half.copysign(d),
            Shape::Capsule { half, .. } => DVec3::Z * half.copysign(d.z),
            Shape::Cylinder { radius, half } => {
                (d.xy().normalize_or_zero() * radius).extend(half.copysign(d.z))
            }
            Shape::Ellipsoid { radii } => (d * radii).normalize_or_zero() * radii,
            Shape::Facet(facet, scale, depth) => {
                let further = |p: DVec3, q: DVec3| if q.dot(d) > p.dot(d) { q } else { p };
                let [a, b, c] = facet.corners;
                let corner = further(further(a, b), c);
                let apex = || facet.centre() - facet.normal * depth;
                (if depth > 0.0 { further(corner, apex()) } else { corner }) * scale
            }
            _ => DVec3::ZERO,
        }
    }

    /// How far the shape reaches along a unit vector.
    #[inline]
    pub fn extent(&self, direction: DVec3) -> f64 {
        self.support(direction).dot(direction) + self.rounding()
    }

    pub fn bounds(&self) -> Bounds {
        [-1.0, 1.0].map(|sign| DVec3::from(DVec3::AXES.map(|axis| self.extent(axis * sign))) * sign)
    }

    /// Calls `each` with the outward normal of every flat face.
    pub fn normals(&self, mut each: impl FnMut(DVec3)) {
        let mut both_ways = |local| [1.0, -1.0].iter().for_each(|&s| each(self.axes * local * s));
        match self.shape {
            Shape::Box { .. } => DVec3::AXES.into_iter().for_each(both_ways),
            Shape::Cylinder { .. } => both_ways(DVec3::Z),
            Shape::Facet(facet, ..) => both_ways(facet.normal),
            Shape::Hull(hull, _) => {
                hull.faces.iter().for_each(|face| each(self.axes * face.normal))
            }
            _ => {}
        }
    }

    /// The face or line that looks most nearly along the unit vector `direction`, among those at
    /// `near`, which is on the surface. Its corners replace those in `out`.
    pub fn feature(&self, direction: DVec3, near: DVec3, out: &mut Vec<DVec3>) -> Feature {
        let d = self.axes.transpose_mul_vec3(direction);
        out.clear();
        let mut add = |local: DVec3| out.push(self.point(local));
        let normal = match self.shape {
            Shape::Hull(hull, scale) => {
                let at = self.axes.transpose_mul_vec3(near - self.position) / scale;
                // A face loses all its appeal when it passes by a hundredth of the hull's size.
                let penalty = 100.0 / hull.radii[0];
                let mut best = (f64::NEG_INFINITY, &hull.faces[0]);
                for face in &hull.faces {
                    let appeal = face.normal.dot(d) - (face.height - face.normal.dot(at)) * penalty;
                    best = std::hint::select_unpredictable(appeal > best.0, (appeal, face), best);
                }
                hull.rim(best.1).iter().for_each(|&corner| add(corner * scale));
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
                let side = d.z.signum();
                let quarter = [[1.0, 0.0], [DIAGONAL, DIAGONAL], [0.0, 1.0], [-DIAGONAL, DIAGONAL]];
                for radius in [radius, -radius] {
                    for [x, y] in quarter {
                        add(DVec3::new(x * radius, y * radius * side, half * side));
                    }
                }
                DVec3::Z * side
            }
            Shape::Cylinder { radius, half } | Shape::Capsule { radius, half } => {
                let round = if self.rounding() > 0.0 { d } else { d.with_z(0.0).normalize() };
                [-half, half].into_iter().for_each(|z| add(round * radius + DVec3::Z * z));
                return Feature::Line(radius);
            }
            Shape::Facet(facet, scale, _) => {
                let (mut corners, facing) = (facet.corners.map(|p| p * scale), facet.normal.dot(d));
                if facing.abs() < STEEP {
                    corners.sort_by(|p, q| q.dot(d).total_cmp(&p.dot(d)));
                    corners[..2].iter().copied().for_each(add);
                    return Feature::Line(0.0);
                } else if facing < 0.0 {
                    corners.reverse();
                }
                corners.into_iter().for_each(add);
                facet.normal * facing.signum()
            }
            _ => return Feature::Point,
        };
        if normal.dot(d) < STEEP { Feature::Point } else { Feature::Face(self.axes * normal) }
    }
}

/// The gap between two shapes across planes with this normal; their distance is at least that.
#[inline]
pub(crate) fn gap_along([a, b]: &[Convex; 2], normal: DVec3) -> f64 {
    -a.extent(-normal) - b.extent(normal)
}
