//! The surface of a shape as triangles, for drawing and for the GPU's walls, and its bounding box.

use super::convex::Convex;
use super::shape::{Placed, Shape};
use super::superquadric::Superquadric;
use crate::math::bounds::{self, EVERYWHERE};
use glam::DVec3;
use std::f64::consts::{FRAC_PI_2, TAU};

/// The number of straight segments that approximate a full circle.
const SEGMENTS: u32 = 16;

impl Placed<'_> {
    /// The axis-aligned bounding box in the world's frame. It is not meaningful for a plane.
    pub fn bounds(&self) -> [DVec3; 2] {
        if let Shape::Heightfield(field, scale) = self.shape {
            return Self { shape: Shape::Box { half: field.half * scale }, ..*self }.bounds();
        }
        let mut corners = Vec::new();
        self.pieces_within(EVERYWHERE, false, |piece| {
            corners.extend(Convex::new(&piece, DVec3::ZERO).bounds());
        });
        bounds::of_points(corners)
    }

    /// Appends the surface in the world's frame, as triangles that are anticlockwise as seen from outside. Curved
    /// surfaces and large heightfields are approximated, and a plane gives no triangles.
    pub fn surface(&self, out: &mut Vec<[DVec3; 3]>) {
        let mut fan = |polygon: &[DVec3], scale: DVec3| {
            let at = |k: usize| self.position + self.orientation * (polygon[k] * scale);
            let triangles = (2..polygon.len()).map(|k| [at(0), at(k - 1), at(k)]);
            out.extend(triangles.filter(|[a, b, c]| a != b && b != c && c != a));
        };
        // A surface of revolution about z. `profile` lists (radius, height) from the bottom to the top.
        let mut revolve = |profile: &[(f64, f64)], scale: DVec3| {
            let at = |(radius, z): (f64, f64), k: u32| {
                let (sin, cos) = libm::sincos(TAU * f64::from(k % SEGMENTS) / f64::from(SEGMENTS));
                DVec3::new(radius * cos, radius * sin, z)
            };
            for (ends, k) in
                profile.windows(2).flat_map(|ends| (0..SEGMENTS).map(move |k| (ends, k)))
            {
                fan(
                    &[at(ends[0], k), at(ends[0], k + 1), at(ends[1], k + 1), at(ends[1], k)],
                    scale,
                );
            }
        };
        match self.shape {
            Shape::Sphere { radius } => revolve(&capsule_profile(1.0, 0.0), DVec3::splat(radius)),
            Shape::Ellipsoid { radii } => revolve(&capsule_profile(1.0, 0.0), radii),
            Shape::Superquadric { radii, blockiness } => {
                // Each face of a cube is divided into squares, so that the shape's edges and corners get vertices.
                let (shape, cells) = (Superquadric { radii, blockiness }, SEGMENTS / 2);
                for ([out, u, v], cell) in
                    cube_faces().flat_map(|face| (0..cells * cells).map(move |cell| (face, cell)))
                {
                    let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| {
                        let [x, y] = [cell / cells + i, cell % cells + j]
                            .map(|k| f64::from(2 * k) / f64::from(cells) - 1.0);
                        shape.surface_point(out + u * x + v * y)
                    });
                    fan(&corners, DVec3::ONE);
                }
            }
            Shape::Capsule { radius, half } => revolve(&capsule_profile(radius, half), DVec3::ONE),
            Shape::Cylinder { radius, half } => {
                revolve(&[(0.0, -half), (radius, -half), (radius, half), (0.0, half)], DVec3::ONE);
            }
            Shape::Box { half } => {
                for [out, u, v] in cube_faces() {
                    fan(&[out + u + v, out - u + v, out - u - v, out + u - v], half);
                }
            }
            Shape::Hull(hull, scale) => {
                hull.faces.iter().for_each(|face| fan(hull.polygon(face), DVec3::splat(scale)));
            }
            Shape::Facet(facet, scale, _) => fan(&facet.get().corners, DVec3::splat(scale)),
            Shape::Heightfield(field, scale) => {
                field.drawn_triangles().for_each(|corners| fan(&corners, DVec3::splat(scale)));
            }
            Shape::Mesh(..) | Shape::Compound(..) => {
                self.pieces_within(EVERYWHERE, false, |piece| piece.surface(out));
            }
            Shape::Plane { .. } => {}
        }
    }
}

/// The outward normal of each face of a cube, and two unit vectors along it whose cross product is that normal.
fn cube_faces() -> impl Iterator<Item = [DVec3; 3]> {
    (0..3).flat_map(|axis| {
        let [out, u, v] = [0, 1, 2].map(|k| DVec3::AXES[(axis + k) % 3]);
        [[out, u, v], [-out, -u, v]]
    })
}

/// The (radius, height) pairs along a capsule's meridian, from the bottom to the top.
fn capsule_profile(radius: f64, half: f64) -> Vec<(f64, f64)> {
    let steps = SEGMENTS / 4;
    let cap = (0..=steps).map(|k| {
        let (sin, cos) = libm::sincos(FRAC_PI_2 * f64::from(k) / f64::from(steps));
        (radius * sin, half + radius * cos)
    });
    cap.clone().map(|(radius, z)| (radius, -z)).chain(cap.rev()).collect()
}
