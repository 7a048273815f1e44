//! Triangle meshes: welding, mass properties, and the search for the triangles near a point.
//!
//! Spheres against a mesh wall are the common case. The searches therefore work in the mesh's own frame, and reject
//! most triangles by the distance from their planes alone.

use super::error::{MAX_TRIANGLES, ShapeError};
use super::facet::Facet;
use super::hull::Hull;
use super::shells::{self, Boundary, Face};
use super::union;
use crate::math::bounds::{self, Bounds};
use crate::math::bvh::Bvh;
use crate::math::moments::{MassProperties, Moments};
use crate::math::separation::Separation;
use crate::math::{width, winding};
use cairnsim_tuning::geometry::{CONVEX_MESH_EXCESS, MIN_MESH_SIZE, WELD_DISTANCE, WIDTH_FACETS};
use glam::{DVec3, I64Vec3};
use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::OnceLock;

/// A surface of triangles, with its centre of mass at the origin.
#[derive(Debug)]
pub struct Mesh {
    pub(crate) facets: Vec<Facet>,
    pub(crate) vertices: Vec<DVec3>,
    pub(crate) tree: Bvh,
    pub(crate) mass_properties: MassProperties,
    /// Half the least width, but at least [`MIN_MESH_SIZE`] times the outer radius.
    pub(crate) inner_radius: f64,
    /// The radius of the bounding sphere about the origin.
    pub(crate) outer_radius: f64,
    /// The [`depth`](Self::depth) of each facet, computed on first use.
    depths: OnceLock<Vec<f64>>,
    /// The area of its surface, computed on first use.
    pub(crate) area: OnceLock<f64>,
    /// Whether a closed mesh is the wall of a vessel (`true`) or the surface of a solid (`false`), if the user has
    /// said.
    pub is_hollow: Option<bool>,
    /// Whether an inner shell has the same winding as the largest shell. It is treated as a cavity, but its winding
    /// suggests a solid.
    pub has_ambiguous_cavity: bool,
}

impl Mesh {
    /// Builds a mesh of finite triangles. Also returns its centre of mass, in the frame of the triangles.
    ///
    /// Degenerate and duplicate triangles are dropped, and inconsistent winding is repaired. A closed mesh has the mass
    /// properties of the union of its solids. An open mesh has zero volume, and the inertia of a thin shell.
    pub fn new(triangles: &[[DVec3; 3]]) -> Result<(Self, DVec3), ShapeError> {
        if triangles.len() > MAX_TRIANGLES {
            return Err(ShapeError::TooManyTriangles);
        }
        let [low, high] = bounds::of_points(triangles.iter().flatten().copied());
        let base = low.midpoint(high);
        let (mut vertices, faces) = weld(triangles, base, WELD_DISTANCE * low.distance(high));
        let at = |triangle: [u32; 3]| triangle.map(|k| vertices[k as usize]);
        let surface: Moments =
            faces.iter().map(|face| Moments::of_triangle(at(face.corners))).sum();
        let boundary = shells::boundary(&vertices, &faces);
        let has_ambiguous_cavity = boundary.as_ref().is_some_and(|it| it.has_ambiguous_cavity);
        let solid = boundary.and_then(|Boundary { triangles, is_simple, .. }| {
            let corners = || triangles.iter().copied().map(at);
            let sum: Moments = corners().map(Moments::of_tetrahedron).sum();
            let moments = match is_simple {
                _ if sum.measure <= WELD_DISTANCE * surface.measure * low.distance(high) => {
                    return None;
                }
                true => sum,
                false => union::moments(&corners().collect::<Vec<_>>(), sum),
            };
            Some((triangles, moments.centre_and_properties()))
        });
        let (triangles, (centre, mass_properties)) = solid.unwrap_or_else(|| {
            let (centre, mass_properties) = surface.centre_and_properties();
            (
                faces.iter().map(|face| face.corners).collect(),
                (centre, MassProperties { volume: 0.0, ..mass_properties }),
            )
        });
        vertices.iter_mut().for_each(|vertex| *vertex -= centre);

        // A sliver triangle can be needed to close the surface, but its normal is too inexact for contact.
        let facets = triangles.iter().map(|triangle| triangle.map(|k| vertices[k as usize]));
        let facets = facets.filter(|&[a, b, c]| {
            (b - a).cross(c - a).length() > 1e-10 * a.distance_squared(b).max(a.distance_squared(c))
        });
        let facets: Vec<_> = facets.map(Facet::new).collect();
        if facets.is_empty() {
            return Err(ShapeError::NoTriangles);
        }
        let outer_radius = vertices.iter().map(|vertex| vertex.length()).fold(0.0, f64::max);
        let directions = width::search_directions(mass_properties.axes)
            .chain(facets.iter().take(WIDTH_FACETS).map(|f| f.normal));
        let inner = width::half_width(directions, |d| width::extent(&vertices, d));
        let inner_radius = inner.max(MIN_MESH_SIZE * outer_radius);
        let tree = Bvh::new(facets.iter().map(|facet| bounds::of_points(facet.corners)));
        let (depths, is_hollow) = (OnceLock::new(), None);
        let mesh = Self {
            facets,
            vertices,
            tree,
            mass_properties,
            inner_radius,
            outer_radius,
            depths,
            area: OnceLock::new(),
            is_hollow,
            has_ambiguous_cavity,
        };
        Ok((mesh, base + centre))
    }

    /// The hull that a closed, convex mesh bounds, with the hull's centre in the mesh's frame. It is `None` for a mesh
    /// that is open, concave or hollow.
    pub fn filled(&self) -> Option<(Hull, DVec3)> {
        let hull = (self.mass_properties.volume > 0.0 && self.is_hollow != Some(true))
            .then(|| Hull::new(&self.vertices).ok())??;
        (hull.0.mass_properties.volume < (1.0 + CONVEX_MESH_EXCESS) * self.mass_properties.volume)
            .then_some(hull)
    }

    /// A distance behind a facet's centroid that is certainly inside the solid, or zero for an open mesh. Two
    /// intersecting triangles have no depth of overlap. So where two meshes touch, each facet of a closed one is
    /// extended into a tetrahedron of this depth.
    pub(crate) fn depth(&self, facet: usize) -> f64 {
        let measure = |facet: &Facet| {
            let is_clear =
                |depth: f64| !self.is_near(facet.centre() - facet.normal * depth, depth / 2.0);
            // Tests spheres of doubling depth for facets. Each sphere overlaps the one before, so the search cannot
            // jump over the far side of a thin wall.
            let depths = (0..=10).map(|k| self.inner_radius * f64::from(1 << k) / 1024.0);
            depths.take_while(|&depth| is_clear(depth)).last().unwrap_or(0.0)
        };
        match self.mass_properties.volume > 0.0 {
            true => self.depths.get_or_init(|| self.facets.iter().map(measure).collect())[facet],
            false => 0.0,
        }
    }

    /// The three corners of each triangle. The triangles come in the order of their indices.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [DVec3; 3]> {
        self.facets.iter().map(|facet| facet.corners)
    }

    /// The index of the triangle nearest to `point`, and its distance, if that is below `limit`.
    pub fn nearest_within(&self, point: DVec3, limit: f64) -> Option<(usize, f64)> {
        let found = self.nearest(point, [point - limit, point + limit], limit, &mut Vec::new());
        found.map(|(index, separation)| (index, separation.distance))
    }

    /// Whether `point` is inside the solid that the mesh bounds. The mesh must be closed.
    pub fn contains(&self, point: DVec3) -> bool {
        winding::contains(&self.tree, |k| self.facets[k].corners, point)
    }

    /// Whether a facet may be within `distance` of `point`. It tests only bounding boxes and planes, so it can be true
    /// when none is.
    #[inline]
    pub(crate) fn is_near(&self, point: DVec3, distance: f64) -> bool {
        let found = self.tree.search([point - distance, point + distance], |k| {
            if self.facets[k].height(point) <= distance {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        found.is_break()
    }

    /// The index and the separation of the facet nearest to `point`, among those that intersect `bounds`, if its
    /// distance is below `limit`. Also replaces the contents of `near` by the facets whose planes are within `limit`.
    #[inline]
    pub(crate) fn nearest(
        &self,
        point: DVec3,
        bounds: Bounds,
        limit: f64,
        near: &mut Vec<usize>,
    ) -> Option<(usize, Separation)> {
        // First look for a facet that the point projects on to. Its distance is just that of its plane, and every
        // coplanar facet can then be skipped.
        let (mut nearest, mut least) = (usize::MAX, limit);
        near.clear();
        self.tree.visit(bounds, |k| {
            let (facet, height) = (&self.facets[k], self.facets[k].height(point));
            if height < limit {
                near.push(k);
                if height < least && facet.is_under(point) {
                    (nearest, least) = (k, height);
                }
            }
        });
        for &k in near.iter() {
            // The factor skips coplanar facets whose heights differ only by rounding error.
            if self.facets[k].height(point) < least * (1.0 - 1e-12) {
                let distance = self.facets[k].distance_to(point).distance;
                (nearest, least) = if distance < least { (k, distance) } else { (nearest, least) };
            }
        }
        Some((nearest, self.facets.get(nearest)?.distance_to(point)))
    }
}

/// Merges the corners that round to the same point of a grid with this `spacing`. Returns the distinct vertices,
/// relative to `base`, and the distinct triangles that still have three of them.
fn weld(triangles: &[[DVec3; 3]], base: DVec3, spacing: f64) -> (Vec<DVec3>, Vec<Face>) {
    let (mut vertices, mut known) = (Vec::new(), HashMap::<I64Vec3, u32>::new());
    let (mut faces, mut seen) = (Vec::new(), HashMap::new());
    for triangle in triangles {
        let cells = triangle.map(|corner| ((corner - base) / spacing).round().as_i64vec3());
        if cells[0] == cells[1] || cells[1] == cells[2] || cells[2] == cells[0] {
            continue;
        }
        let corners @ [a, b, c] = [0, 1, 2].map(|k| {
            *known.entry(cells[k]).or_insert_with(|| {
                vertices.push(triangle[k] - base);
                vertices.len() as u32 - 1
            })
        });
        let mut sorted = corners;
        sorted.sort_unstable();
        let index = *seen.entry(sorted).or_insert_with(|| {
            faces.push(Face { corners, copies: 0, net: 0 });
            faces.len() as u32 - 1
        });
        let face = &mut faces[index as usize];
        face.copies += 1;
        face.net += if [[a, b, c], [b, c, a], [c, a, b]].contains(&face.corners) { 1 } else { -1 };
    }
    (vertices, faces)
}
