//! Triangle meshes: cleaning them, and finding their inside.

use crate::bvh::Bvh;
use crate::facet::Facet;
use crate::hull::Hull;
use crate::mass::{self, Bulk, Moments};
use crate::shape::Flaw;
use glam::{DVec3, I64Vec3};
use std::collections::{HashMap, HashSet};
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
    pub(crate) bulk: Bulk,
    /// Inner and outer.
    pub(crate) radii: [f64; 2],
    depths: OnceLock<Vec<f64>>,
}

impl Mesh {
    /// The mesh of finite triangles, and where its centre of mass lay among them. Those with no area
    /// and duplicates are dropped, and their winding does not matter. An open mesh has the inertia
    /// of a thin shell.
    pub fn new(triangles: &[[DVec3; 3]]) -> Result<(Self, DVec3), Flaw> {
        if triangles.len() > MAX_TRIANGLES {
            return Err(Flaw::TooManyTriangles);
        }
        let [low, high] = mass::bounds(triangles.iter().flatten().copied());
        let base = low.midpoint(high);
        let (mut vertices, mut triangles) = weld(triangles, base, WELD * low.distance(high));
        let closed = orient(&vertices, &mut triangles);
        let corners = || triangles.iter().map(|triangle| triangle.map(|k| vertices[k]));
        let sheet: Moments = corners().map(Moments::of_sheet).sum();
        let solid: Moments = corners().map(Moments::of_cone).sum();
        let (centre, bulk) = if closed && solid.measure > WELD * sheet.measure * low.distance(high)
        {
            solid.reduce()
        } else {
            let (centre, bulk) = sheet.reduce();
            (centre, Bulk { volume: 0.0, ..bulk })
        };
        vertices.iter_mut().for_each(|vertex| *vertex -= centre);

        // A sliver may close a surface, but it has no normal to collide with.
        let facets = triangles.iter().map(|triangle| triangle.map(|k| vertices[k]));
        let facets = facets.filter(|&[a, b, c]| {
            (b - a).cross(c - a).length() > 1e-10 * a.distance_squared(b).max(a.distance_squared(c))
        });
        let facets: Vec<_> = facets.map(Facet::new).collect();
        if facets.is_empty() {
            return Err(Flaw::NoTriangles);
        }
        let outer = vertices.iter().map(|vertex| vertex.length()).fold(0.0, f64::max);
        let directions =
            mass::all_round(bulk.axes).chain(facets.iter().take(100).map(|f| f.normal));
        let inner = mass::half_width(directions, |d| mass::extent(&vertices, d));
        let radii = [inner.max(THINNEST * outer), outer];
        let tree = Bvh::new(facets.iter().map(|facet| mass::bounds(facet.corners)));
        Ok((Self { facets, vertices, tree, bulk, radii, depths: OnceLock::new() }, base + centre))
    }

    /// If it is closed and convex: the solid that it bounds, and that solid's centre.
    pub fn filled(&self) -> Option<(Hull, DVec3)> {
        let hull = (self.bulk.volume > 0.0).then(|| Hull::new(&self.vertices).ok())??;
        (hull.0.bulk.volume < (1.0 + 1e-4) * self.bulk.volume).then_some(hull)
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
        match self.bulk.volume > 0.0 {
            true => self.depths.get_or_init(|| self.facets.iter().map(measure).collect())[facet],
            false => 0.0,
        }
    }
}

/// Distinct vertices, measured from `base`, and the distinct triangles between three of them.
fn weld(triangles: &[[DVec3; 3]], base: DVec3, gap: f64) -> (Vec<DVec3>, Vec<[usize; 3]>) {
    let (mut vertices, mut known) = (Vec::new(), HashMap::<I64Vec3, usize>::new());
    let mut seen = HashSet::new();
    let indexed = triangles.iter().filter_map(|triangle| {
        let cells = triangle.map(|corner| ((corner - base) / gap).round().as_i64vec3());
        if cells[0] == cells[1] || cells[1] == cells[2] || cells[2] == cells[0] {
            return None;
        }
        let indices = [0, 1, 2].map(|k| {
            *known.entry(cells[k]).or_insert_with(|| {
                vertices.push(triangle[k] - base);
                vertices.len() - 1
            })
        });
        let mut sorted = indices;
        sorted.sort_unstable();
        seen.insert(sorted).then_some(indices)
    });
    let indexed = indexed.collect();
    (vertices, indexed)
}

/// Winds every triangle anticlockwise as seen from outside the solid, and returns whether there is
/// a solid: whether the surface is closed.
fn orient(vertices: &[DVec3], triangles: &mut [[usize; 3]]) -> bool {
    let edges = |[a, b, c]: [usize; 3]| [(a, b), (b, c), (c, a)];
    let unordered = |(a, b): (usize, usize)| (a.min(b), a.max(b));
    let mut sides: Vec<_> = (triangles.iter().enumerate())
        .flat_map(|(k, &triangle)| edges(triangle).map(|edge| (unordered(edge), k)))
        .collect();
    sides.sort_unstable();
    let mut neighbours = vec![Vec::new(); triangles.len()];
    for around in sides.chunk_by(|a, b| a.0 == b.0) {
        match *around {
            [(_, j), (_, k)] => [(j, k), (k, j)].iter().for_each(|&(j, k)| neighbours[j].push(k)),
            _ if around.len() % 2 == 1 => return false,
            _ => {}
        }
    }

    let (mut shells, mut reached) = (Vec::new(), vec![false; triangles.len()]);
    for seed in 0..triangles.len() {
        if std::mem::replace(&mut reached[seed], true) {
            continue;
        }
        let (mut shell, mut done) = (vec![seed], 0);
        while let Some(&from) = shell.get(done) {
            for &to in &neighbours[from] {
                if !std::mem::replace(&mut reached[to], true) {
                    if edges(triangles[to]).iter().any(|e| edges(triangles[from]).contains(e)) {
                        triangles[to].reverse();
                    }
                    shell.push(to);
                }
            }
            done += 1;
        }
        shells.push(shell);
    }

    // A shell within an odd number of others is a cavity.
    let corners = |k: &usize| triangles[*k].map(|vertex| vertices[vertex]);
    let boxes: Vec<_> = shells.iter().map(|s| mass::bounds(s.iter().flat_map(corners))).collect();
    let tree = Bvh::new(boxes.iter().copied());
    let inside_out = |(shell, [low, high]): (&Vec<usize>, &[DVec3; 2])| {
        let encloses = |other: usize| {
            let facets =
                shells[other].iter().map(|k| Facet { corners: corners(k), normal: DVec3::Z });
            let angles = facets.map(|facet| facet.solid_angle(corners(&shell[0])[0]));
            (boxes[other][0].cmplt(*low) & high.cmplt(boxes[other][1])).all()
                && angles.sum::<f64>().abs() > std::f64::consts::TAU
        };
        let mut cavity = false;
        tree.visit([*low, *high], |other| cavity ^= encloses(other));
        let volume: f64 = shell.iter().map(|k| Moments::of_cone(corners(k)).measure).sum();
        (volume < 0.0) != cavity
    };
    let flips: Vec<_> = shells.iter().zip(&boxes).map(inside_out).collect();
    for (shell, _) in shells.iter().zip(flips).filter(|(_, flip)| *flip) {
        shell.iter().for_each(|&k| triangles[k].reverse());
    }
    true
}
