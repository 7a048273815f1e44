//! Triangle meshes: cleaning them, and finding their inside.

use crate::bvh::Bvh;
use crate::facet::Facet;
use crate::hull::Hull;
use crate::mass::{self, MassProperties, Moments};
use crate::shape::ShapeError;
use crate::shells::{self, Boundary, Face};
use crate::union;
use glam::{DVec3, I64Vec3};
use std::collections::HashMap;
use std::sync::OnceLock;

/// The most triangles in one mesh.
pub const MAX_TRIANGLES: usize = 5_000_000;

/// Vertices this close, as a share of the mesh's extent, are one.
const WELD: f64 = 1e-7;
/// A sheet has no width, so a mesh counts as no thinner than this share of its outer radius.
const THINNEST: f64 = 0.05;

/// A surface of triangles, with its centre of mass at the origin.
#[derive(Debug)]
pub struct Mesh {
    pub(crate) facets: Vec<Facet>,
    pub(crate) vertices: Vec<DVec3>,
    pub(crate) tree: Bvh,
    pub(crate) mass_properties: MassProperties,
    /// Inner and outer.
    pub(crate) radii: [f64; 2],
    depths: OnceLock<Vec<f64>>,
    /// Whether it is a vessel and not a solid, if that is known.
    pub is_hollow: Option<bool>,
    /// Whether a cavity is wound the same way as the outermost shells, as a solid would be.
    pub has_ambiguous_cavity: bool,
}

impl Mesh {
    /// The mesh of finite triangles, and where its centre of mass lay among them. Those with no area
    /// and duplicates are dropped, and their winding does not matter. A closed mesh weighs as the union
    /// of its solids, and an open one has the inertia of a thin shell.
    pub fn new(triangles: &[[DVec3; 3]]) -> Result<(Self, DVec3), ShapeError> {
        if triangles.len() > MAX_TRIANGLES {
            return Err(ShapeError::TooManyTriangles);
        }
        let [low, high] = mass::bounds(triangles.iter().flatten().copied());
        let base = low.midpoint(high);
        let (mut vertices, faces) = weld(triangles, base, WELD * low.distance(high));
        let at = |triangle: [u32; 3]| triangle.map(|k| vertices[k as usize]);
        let sheet: Moments = faces.iter().map(|face| Moments::of_sheet(at(face.corners))).sum();
        let boundary = shells::boundary(&vertices, &faces);
        let has_ambiguous_cavity = boundary.as_ref().is_some_and(|it| it.has_ambiguous_cavity);
        let solid = boundary.and_then(|Boundary { triangles, is_simple, .. }| {
            let corners = || triangles.iter().copied().map(at);
            let sum: Moments = corners().map(Moments::of_cone).sum();
            let moments = match is_simple {
                _ if sum.measure <= WELD * sheet.measure * low.distance(high) => return None,
                true => sum,
                false => union::moments(&corners().collect::<Vec<_>>(), sum),
            };
            Some((triangles, moments.reduce()))
        });
        let (triangles, (centre, mass_properties)) = solid.unwrap_or_else(|| {
            let (centre, mass_properties) = sheet.reduce();
            (
                faces.iter().map(|face| face.corners).collect(),
                (centre, MassProperties { volume: 0.0, ..mass_properties }),
            )
        });
        vertices.iter_mut().for_each(|vertex| *vertex -= centre);

        // A sliver may close a surface, but it has no normal to collide with.
        let facets = triangles.iter().map(|triangle| triangle.map(|k| vertices[k as usize]));
        let facets = facets.filter(|&[a, b, c]| {
            (b - a).cross(c - a).length() > 1e-10 * a.distance_squared(b).max(a.distance_squared(c))
        });
        let facets: Vec<_> = facets.map(Facet::new).collect();
        if facets.is_empty() {
            return Err(ShapeError::NoTriangles);
        }
        let outer = vertices.iter().map(|vertex| vertex.length()).fold(0.0, f64::max);
        let directions =
            mass::all_round(mass_properties.axes).chain(facets.iter().take(100).map(|f| f.normal));
        let inner = mass::half_width(directions, |d| mass::extent(&vertices, d));
        let radii = [inner.max(THINNEST * outer), outer];
        let tree = Bvh::new(facets.iter().map(|facet| mass::bounds(facet.corners)));
        let (depths, is_hollow) = (OnceLock::new(), None);
        let mesh = Self {
            facets,
            vertices,
            tree,
            mass_properties,
            radii,
            depths,
            is_hollow,
            has_ambiguous_cavity,
        };
        Ok((mesh, base + centre))
    }

    /// If it is closed and convex: the solid that it bounds, and that solid's centre.
    pub fn filled(&self) -> Option<(Hull, DVec3)> {
        let hull = (self.mass_properties.volume > 0.0 && self.is_hollow != Some(true))
            .then(|| Hull::new(&self.vertices).ok())??;
        (hull.0.mass_properties.volume < (1.0 + 1e-4) * self.mass_properties.volume).then_some(hull)
    }

    /// How far the solid surely reaches under a facet's centre. Two bare triangles cannot tell which
    /// has passed through the other, so a facet that meets another mesh is given this depth.
    pub(crate) fn depth(&self, facet: usize) -> f64 {
        let measure = |facet: &Facet| {
            let is_clear =
                |depth: f64| !self.is_near(facet.centre() - facet.normal * depth, depth / 2.0);
            // Each clear ball meets the last, so none can lie beyond a thin wall.
            let depths = (0..=10).map(|k| self.radii[0] * f64::from(1 << k) / 1024.0);
            depths.take_while(|&depth| is_clear(depth)).last().unwrap_or(0.0)
        };
        match self.mass_properties.volume > 0.0 {
            true => self.depths.get_or_init(|| self.facets.iter().map(measure).collect())[facet],
            false => 0.0,
        }
    }
}

/// Distinct vertices, measured from `base`, and the distinct triangles between three of them.
fn weld(triangles: &[[DVec3; 3]], base: DVec3, gap: f64) -> (Vec<DVec3>, Vec<Face>) {
    let (mut vertices, mut known) = (Vec::new(), HashMap::<I64Vec3, u32>::new());
    let (mut faces, mut seen) = (Vec::new(), HashMap::new());
    for triangle in triangles {
        let cells = triangle.map(|corner| ((corner - base) / gap).round().as_i64vec3());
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
