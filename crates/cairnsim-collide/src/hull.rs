//! Convex hulls of points.

use crate::mass::{self, MassProperties, Moments};
use crate::quickhull::Quickhull;
use crate::shape::ShapeError;
use glam::DVec3;
use std::collections::BTreeSet;

/// A hull with more corners keeps the most prominent. It is then within 0.1% of its width of the whole hull.
const MAX_CORNERS: usize = 5000;
/// Such a hull is weighed with up to so many corners, which leave out under 0.01% of a ball's volume.
const WEIGHED_CORNERS: usize = 100_000;
/// A hull is simplified only beyond so many corners, so that a block or a thin plate stays exact.
const EXACT_CORNERS: usize = 100;
const TAG: u64 = MAX_CORNERS.next_power_of_two() as u64 - 1;

/// Corners this near a face's plane, as a share of the hull's size, belong to the face. Files round
/// their numbers, and a block would rock on a face that fell apart into triangles.
const COPLANAR: f64 = 3e-4;

/// With more edges than this, face normals alone come close enough to the least width.
const FEW_EDGES: usize = 60;

/// A convex polyhedron, with its centre of mass at the origin.
#[derive(Debug)]
pub struct Hull {
    pub(crate) corners: Vec<DVec3>,
    /// The corners two by two, axis by axis. An odd one out stands twice.
    blocks: Vec<[[f64; 2]; 3]>,
    pub(crate) faces: Vec<Face>,
    /// The corners of each face in turn, anticlockwise as seen from outside.
    rims: Vec<DVec3>,
    pub(crate) mass_properties: MassProperties,
    /// Inner and outer.
    pub(crate) radii: [f64; 2],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub normal: DVec3,
    pub height: f64,
    rim: [u32; 2],
}

impl Hull {
    /// The hull of finite points, and where its centre of mass lay among them.
    pub fn new(points: &[DVec3]) -> Result<(Self, DVec3), ShapeError> {
        let mut wrapped = Quickhull::new(points)?;
        wrapped.grow(MAX_CORNERS, 0.0);
        let triangles: Vec<_> = wrapped.triangles().collect();
        wrapped.grow(WEIGHED_CORNERS, 0.0);
        Self::of(points, &triangles, &wrapped)
    }

    /// The same, without the corners that stand out by less than `tolerance` times the points' greatest extent.
    pub fn simplified(points: &[DVec3], tolerance: f64) -> Result<(Self, DVec3), ShapeError> {
        let [low, high] = mass::bounds(points.iter().copied());
        let mut wrapped = Quickhull::new(points)?;
        wrapped.grow(EXACT_CORNERS, 0.0);
        // A point can be further from the hull than from the plane of its own face, so half is held in reserve.
        wrapped.grow(MAX_CORNERS, 0.5 * tolerance * (high - low).max_element());
        Self::of(points, &wrapped.triangles().collect::<Vec<_>>(), &wrapped)
    }

    /// With the surface of `triangles`, and the mass of `weighed`.
    fn of(
        points: &[DVec3],
        triangles: &[[usize; 3]],
        weighed: &Quickhull,
    ) -> Result<(Self, DVec3), ShapeError> {
        let base = points[triangles[0][0]];
        let cones = weighed.triangles().map(|t| Moments::of_cone(t.map(|k| points[k] - base)));
        let (centre, mass_properties) = cones.sum::<Moments>().reduce();
        let at = |k: usize| points[k] - base - centre;
        let corners: BTreeSet<_> = triangles.iter().flatten().copied().collect();
        let corners: Vec<_> = corners.into_iter().map(at).collect();
        let mut triangles: Vec<_> = triangles.iter().map(|t| t.map(at)).collect();

        let area = |[a, b, c]: &[DVec3; 3]| (b - a).cross(c - a);
        triangles.sort_by(|s, t| area(t).length_squared().total_cmp(&area(s).length_squared()));
        let edges = triangles.iter().flat_map(|&[a, b, c]| [b - a, c - b, a - c]);
        let edges: Vec<_> = edges.take_while(|_| 3 * triangles.len() <= 2 * FEW_EDGES).collect();
        let across =
            edges.iter().enumerate().flat_map(|(k, e)| edges[..k].iter().map(|f| e.cross(*f)));
        let directions = triangles.iter().map(area).chain(across);
        let inner = mass::half_width(directions, |d| mass::extent(&corners, d));
        let outer = corners.iter().map(|corner| corner.length()).fold(0.0, f64::max);
        if inner < 1e-5 * outer || !mass_properties.unit_inertia.is_finite() {
            return Err(ShapeError::Flat);
        }

        let (faces, rims, radii) = (Vec::new(), Vec::new(), [inner, outer]);
        let block = |two: &[DVec3]| [0, 1, 2].map(|axis| [two[0][axis], two[two.len() - 1][axis]]);
        let blocks = corners.chunks(2).map(block).collect();
        let mut hull = Self { corners, blocks, faces, rims, mass_properties, radii };
        for triangle in &triangles {
            let holds = |face: &Face| triangle.iter().all(|&corner| hull.is_on(face, corner));
            if let Some(normal) = area(triangle).try_normalize()
                && !hull.faces.iter().any(holds)
            {
                hull.add_face(normal);
            }
        }
        if hull.faces.len() < 4 { Err(ShapeError::Flat) } else { Ok((hull, base + centre)) }
    }

    fn is_on(&self, face: &Face, point: DVec3) -> bool {
        face.height - face.normal.dot(point) <= COPLANAR * self.radii[0]
    }

    fn add_face(&mut self, normal: DVec3) {
        let face = Face { normal, height: mass::extent(&self.corners, normal), rim: [0; 2] };
        let on = self.corners.iter().copied().filter(|&corner| self.is_on(&face, corner));
        let (rim, first) = (outline(on.collect(), normal, 1e-9 * self.radii[0]), self.rims.len());
        // A sliver's normal is mostly rounding error, and may touch the hull at just a corner.
        if rim.len() > 2 {
            self.rims.extend(rim);
            self.faces.push(Face { rim: [first as u32, self.rims.len() as u32], ..face });
        }
    }

    #[inline]
    pub(crate) fn rim(&self, face: &Face) -> &[DVec3] {
        &self.rims[face.rim[0] as usize..face.rim[1] as usize]
    }

    /// The number of the corner that lies furthest in `direction`.
    #[inline(always)]
    pub(crate) fn furthest(&self, direction: DVec3) -> usize {
        // Each reach carries its corner's number in its last bits, so that the greatest can be found
        // in any order, and with no branch.
        let mut most = [f64::MIN; 2];
        for (block, [x, y, z]) in self.blocks.iter().enumerate() {
            for lane in 0..2 {
                let reach = x[lane] * direction.x + y[lane] * direction.y + z[lane] * direction.z;
                let tagged = f64::from_bits(reach.to_bits() & !TAG | (2 * block + lane) as u64);
                most[lane] = if tagged > most[lane] { tagged } else { most[lane] };
            }
        }
        let corner = if most[0] > most[1] { most[0] } else { most[1] }.to_bits() & TAG;
        (corner as usize).min(self.corners.len() - 1)
    }

    /// The face that a point is furthest above, and how far; negative inside.
    pub(crate) fn highest_face(&self, point: DVec3) -> (DVec3, f64) {
        let heights =
            self.faces.iter().map(|face| (face.normal, face.normal.dot(point) - face.height));
        heights.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((DVec3::Z, f64::INFINITY))
    }
}

/// The convex outline of points as seen from `normal`, anticlockwise, without corners that stand out
/// by less than `flat`. This is Andrew's monotone chain.
pub(crate) fn outline(mut points: Vec<DVec3>, normal: DVec3, flat: f64) -> Vec<DVec3> {
    // Along no axis, so that the points of a straight side do not tie.
    let (u, v) = normal.any_orthonormal_pair();
    let along = u * 0.8191 + v * 0.5737;
    points.sort_by(|p, q| p.dot(along).total_cmp(&q.dot(along)));
    let mut rim: Vec<DVec3> = Vec::with_capacity(points.len() + 1);
    for _half in 0..2 {
        let start = rim.len();
        for &point in &points {
            while let [.., before, last] = rim[start..]
                && (last - before).cross(point - before).dot(normal)
                    <= flat * point.distance(before)
            {
                rim.pop();
            }
            rim.push(point);
        }
        rim.pop();
        points.reverse();
    }
    rim
}
