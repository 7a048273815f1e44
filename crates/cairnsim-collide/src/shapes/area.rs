//! The area of a shape's surface.
//!
//! It has a closed form for most convex shapes, and is a sum over triangles for the others. Of a compound or a closed
//! mesh, only what lies outside all its solids counts, and that is found by testing points on the surface.

use super::compound::Compound;
use super::convex::chord;
use super::mesh::Mesh;
use super::shape::{Placed, Shape};
use super::superquadric::Superquadric;
use cairnsim_tuning::geometry::{AREA_CELLS, AREA_OFFSET, AREA_SAMPLES};
use glam::{DQuat, DVec2, DVec3};
use std::f64::consts::PI;

/// The step of the additive recurrence that fills a square most evenly. It holds the inverse of the plastic number, and
/// the square of that.
const EVEN_STEP: DVec2 = DVec2::new(0.754_877_666_246_692_7, 0.569_840_290_998_053_2);

impl Shape<'_> {
    /// The area of the surface, in m². That of an open mesh includes both its sides. It is slow for an ellipsoid or a
    /// superquadric, and for the first use of a compound or a mesh.
    pub fn area(&self) -> f64 {
        match *self {
            Shape::Sphere { radius } => 4.0 * PI * radius * radius,
            Shape::Box { half } => 8.0 * half.dot(DVec3::new(half.y, half.z, half.x)),
            Shape::Capsule { radius, half } => 4.0 * PI * radius * (radius + half),
            Shape::Cylinder { radius, half } => 2.0 * PI * radius * (radius + 2.0 * half),
            Shape::Ellipsoid { radii } => {
                of_superquadric(Superquadric { radii, blockiness: DVec2::splat(2.0) })
            }
            Shape::Superquadric { radii, blockiness } => {
                of_superquadric(Superquadric { radii, blockiness })
            }
            Shape::Hull(..) => triangles(*self).into_iter().map(of_triangle).sum(),
            Shape::Mesh(mesh, scale) => mesh.area.get_or_init(|| of_mesh(mesh)) * scale * scale,
            Shape::Compound(compound, scale) => {
                compound.area.get_or_init(|| of_compound(compound)) * scale * scale
            }
            Shape::Plane { .. } | Shape::Heightfield(..) | Shape::Facet(..) => f64::INFINITY,
        }
    }
}

fn at_origin(shape: Shape) -> Placed {
    Placed { shape, position: DVec3::ZERO, orientation: DQuat::IDENTITY }
}

fn triangles(shape: Shape) -> Vec<[DVec3; 3]> {
    let mut triangles = Vec::new();
    at_origin(shape).surface(&mut triangles);
    triangles
}

fn of_triangle([a, b, c]: [DVec3; 3]) -> f64 {
    0.5 * (b - a).cross(c - a).length()
}

/// Richardson's extrapolation from two inscribed polyhedra, whose errors go with the squares of their edges. Their
/// vertices are the projections of a grid on a cube.
fn of_superquadric(shape: Superquadric) -> f64 {
    let of_polyhedron = |cells: u32| {
        let of_cell = |number: u32| {
            let (axis, cell) = ((number % 3) as usize, number / 3);
            let [out, u, v] = [0, 1, 2].map(|k| DVec3::AXES[(axis + k) % 3]);
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| {
                let along = u * f64::from(cell / cells + i) + v * f64::from(cell % cells + j);
                shape.surface_point(out + along / f64::from(cells))
            });
            of_triangle([a, b, c]) + of_triangle([a, c, d])
        };
        8.0 * (0..3 * cells * cells).map(of_cell).sum::<f64>()
    };
    (4.0 * of_polyhedron(AREA_CELLS) - of_polyhedron(AREA_CELLS / 2)) / 3.0
}

/// The fraction of the area of some `triangles` whose points pass a `test`, which also gets the triangle's index.
fn fraction(triangles: &[[DVec3; 3]], test: impl Fn(DVec3, usize) -> bool) -> f64 {
    let whole: f64 = triangles.iter().copied().map(of_triangle).sum();
    let mut place = DVec2::ZERO;
    let passing = triangles.iter().enumerate().map(|(index, &corners @ [a, b, c])| {
        let share = of_triangle(corners) / whole;
        let count = (share * AREA_SAMPLES as f64) as usize + 1;
        let passes = |_: &usize| {
            place = (place + EVEN_STEP).fract();
            let DVec2 { x, y } = if place.element_sum() > 1.0 { 1.0 - place } else { place };
            test(a + (b - a) * x + (c - a) * y, index)
        };
        share * (0..count).filter(passes).count() as f64 / count as f64
    });
    passing.sum()
}

fn of_mesh(mesh: &Mesh) -> f64 {
    let triangles: Vec<_> = mesh.facets.iter().map(|facet| facet.corners).collect();
    let offset = AREA_OFFSET * mesh.outer_radius;
    let is_outside = |point, k: usize| !mesh.contains(point + mesh.facets[k].normal * offset);
    let sides =
        if mesh.mass_properties.volume > 0.0 { fraction(&triangles, is_outside) } else { 2.0 };
    sides * triangles.into_iter().map(of_triangle).sum::<f64>()
}

/// Where the surfaces of two parts coincide and face the same way, that of the earlier part counts.
fn of_compound(compound: &Compound) -> f64 {
    let parts = at_origin(Shape::Compound(compound, 1.0)).parts();
    let exposed = |(index, part): (usize, &Placed)| {
        let margin = 2.0 * AREA_OFFSET * part.shape.outer_radius();
        let is_outside = |direction: DVec3, _| {
            let reach = chord(part.shape, DVec3::ZERO, direction)[1] * (1.0 + AREA_OFFSET);
            let (point, mut is_outside) =
                (part.position + part.orientation * (direction * reach), true);
            compound.tree.visit([point - margin, point + margin], |other| {
                let clearance = if other < index { margin } else { 0.0 };
                is_outside =
                    is_outside && (other == index || !parts[other].is_near(point, clearance));
            });
            is_outside
        };
        part.shape.area() * fraction(&triangles(part.shape), is_outside)
    };
    parts.iter().enumerate().map(exposed).sum()
}
