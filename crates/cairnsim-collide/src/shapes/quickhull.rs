//! Quickhull (Barber, Dobkin and Huhdanpaa, 1996), with exact predicates. It always adds the point that lies
//! furthest outside, so it can be stopped early to give a simplified hull.

use super::error::ShapeError;
use glam::DVec3;
use std::collections::{BinaryHeap, HashMap};

/// The indices of three points, anticlockwise as seen from outside.
type Triangle = [usize; 3];

struct Face {
    corners: Triangle,
    /// The face's outside set: points above its plane that are assigned to no other face.
    outside: Vec<usize>,
    is_removed: bool,
}

/// A hull under construction.
pub(crate) struct Quickhull<'a> {
    points: &'a [DVec3],
    faces: Vec<Face>,
    /// The face that runs along each directed edge.
    edges: HashMap<(usize, usize), usize>,
    /// The furthest outside point of each face that has one, with the greatest distance first.
    furthest: BinaryHeap<Candidate>,
}

/// A point that may become the next vertex. Candidates are ordered by their distance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// The bits of the point's distance above the face. The bits of positive floats sort as the floats do.
    distance: u64,
    face: usize,
    point: usize,
}

/// Six times the signed volume of the tetrahedron between a triangle and `point`, positive if the point is outside. The
/// sign is exact, so the hull stays consistent however many points are coplanar.
fn height(points: &[DVec3], triangle: Triangle, point: usize) -> f64 {
    let at = |k: usize| robust::Coord3D { x: points[k].x, y: points[k].y, z: points[k].z };
    -robust::orient3d(at(triangle[0]), at(triangle[1]), at(triangle[2]), at(point))
}

fn edges([a, b, c]: Triangle) -> [(usize, usize); 3] {
    [(a, b), (b, c), (c, a)]
}

impl<'a> Quickhull<'a> {
    /// Starts from a large tetrahedron among the points.
    pub fn new(points: &'a [DVec3]) -> Result<Self, ShapeError> {
        let best = |score: &dyn Fn(usize) -> f64| {
            let scored = (0..points.len()).map(|k| (k, score(k)));
            scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0).ok_or(ShapeError::Flat)
        };
        let a = best(&|k| points[k].distance_squared(points[0]))?;
        let b = best(&|k| points[k].distance_squared(points[a]))?;
        let c = best(&|k| (points[k] - points[a]).cross(points[b] - points[a]).length_squared())?;
        let d = best(&|k| height(points, [a, b, c], k).abs())?;
        let (b, c) = match height(points, [a, b, c], d) {
            0.0 => return Err(ShapeError::Flat),
            ..0.0 => (b, c),
            _ => (c, b),
        };
        let (faces, edges, furthest) = Default::default();
        let mut hull = Self { points, faces, edges, furthest };
        hull.add_faces(&[[a, b, c], [b, a, d], [c, b, d], [a, c, d]], (0..points.len()).collect());
        Ok(hull)
    }

    /// Adds faces, and assigns each of the `unassigned` points to the new face that it is furthest above. A point above
    /// none of them is inside the hull, and is dropped.
    fn add_faces(&mut self, triangles: &[Triangle], unassigned: Vec<usize>) {
        let (first, points) = (self.faces.len(), self.points);
        let area = |corners: &Triangle| {
            let [a, b, c] = corners.map(|k| points[k]);
            (b - a).cross(c - a).length()
        };
        let areas: Vec<_> = triangles.iter().map(area).collect();
        for (&corners, index) in triangles.iter().zip(first..) {
            self.edges.extend(edges(corners).map(|edge| (edge, index)));
            self.faces.push(Face { corners, outside: Vec::new(), is_removed: false });
        }
        let mut furthest = vec![None; triangles.len()];
        for point in unassigned {
            let heights = triangles.iter().map(|&corners| height(points, corners, point)).zip(0..);
            let below = heights.filter(|&(height, _)| height > 0.0);
            if let Some((distance, k)) = below.map(|(h, k)| ((h / areas[k]).to_bits(), k)).max() {
                self.faces[first + k].outside.push(point);
                furthest[k] = furthest[k].max(Some(Candidate { distance, face: first + k, point }));
            }
        }
        self.furthest.extend(furthest.into_iter().flatten());
    }

    /// The number of vertices, from the number of directed edges by Euler's formula.
    pub fn vertex_count(&self) -> usize {
        self.edges.len() / 6 + 2
    }

    /// Adds vertices until the hull has `most` of them, or every point is less than `tolerance` above its face.
    pub fn grow(&mut self, most: usize, tolerance: f64) {
        while let Some(&Candidate { distance, face, point: apex }) = self.furthest.peek() {
            let is_current = !self.faces[face].is_removed;
            if is_current && (self.vertex_count() >= most || f64::from_bits(distance) < tolerance) {
                return;
            }
            self.furthest.pop();
            if is_current {
                self.add_vertex(face, apex);
            }
        }
    }

    /// Removes the faces that are visible from the point `apex`, starting with the face `first`, and joins their
    /// horizon to `apex` by new faces.
    fn add_vertex(&mut self, first: usize, apex: usize) {
        let (mut visible, mut cone, mut unassigned) = (vec![first], Vec::new(), Vec::new());
        self.faces[first].is_removed = true;
        while let Some(face) = visible.pop() {
            unassigned.extend(std::mem::take(&mut self.faces[face].outside));
            for (from, to) in edges(self.faces[face].corners) {
                self.edges.remove(&(from, to));
                let Some(&next) = self.edges.get(&(to, from)) else { continue };
                let Face { corners, is_removed, .. } = &mut self.faces[next];
                if !*is_removed && height(self.points, *corners, apex) > 0.0 {
                    *is_removed = true;
                    visible.push(next);
                } else if !*is_removed {
                    cone.push([from, to, apex]);
                }
            }
        }
        self.add_faces(&cone, unassigned);
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.faces.iter().filter(|face| !face.is_removed).map(|face| face.corners)
    }
}
