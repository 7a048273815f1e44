//! The curvature of the smooth surface that flat facets stand for, as those of a pulley from CAD do.
//!
//! The angle `θ` at an edge of the length `l` is spread over the two facets there. It adds `θ l t tᵀ / A` to the
//! curvature tensor of a facet of the area `A`, where `t` is the direction across the edge. Each facet's share of the
//! angle is in proportion to the other's area, so a long, flat stretch stays flat beside the narrow facets of a bend.

use super::facet::Facet;
use super::shape::{Placed, Shape};
use crate::math::bounds;
use crate::math::bvh::Bvh;
use cairnsim_tuning::accuracy::ON_FACE;
use cairnsim_tuning::geometry::{MAX_BEND, MIN_BEND};
use glam::{DMat3, DQuat, DVec3};
use std::collections::BTreeMap;

/// The curved facets of a shape, in its own frame.
#[derive(Debug)]
pub struct Bends {
    /// Each with its curvature tensor in 1/m, which is positive if it is convex on the side of its normal.
    facets: Vec<(Facet, DMat3)>,
    tree: Bvh,
    /// The distance within which a point lies on a facet, in m.
    margin: f64,
}

impl Bends {
    /// Those of the hulls and meshes in a `shape`, if they have any.
    pub fn of(shape: Shape) -> Option<Self> {
        let (whole, mut triangles) =
            (Placed { shape, position: DVec3::ZERO, orientation: DQuat::IDENTITY }, Vec::new());
        for part in whole.parts().iter().filter(|part| part.shape.is_faceted()) {
            part.surface(&mut triangles);
        }
        // For each edge, the facets that have it, each with the direction from the edge into it and with its area.
        let mut edges = BTreeMap::<_, Vec<_>>::new();
        for (index, &[a, b, c]) in triangles.iter().enumerate() {
            for [from, to, apex] in [[a, b, c], [b, c, a], [c, a, b]] {
                let mut ends = [from, to].map(|end| end.to_array().map(f64::to_bits));
                ends.sort_unstable();
                let (height, length) = ((apex - from).reject_from(to - from), from.distance(to));
                let side = (index, height.normalize(), 0.5 * length * height.length(), length);
                edges.entry(ends).or_default().push(side);
            }
        }
        let mut facets: Vec<_> =
            triangles.into_iter().map(|corners| (Facet::new(corners), DMat3::ZERO)).collect();
        for sides in edges.values() {
            let [first, second] = sides[..] else { continue };
            for [(index, inward, area, length), (_, onward, other, _)] in
                [[first, second], [second, first]]
            {
                let (facet, tensor) = &mut facets[index];
                let angle = libm::atan2(-onward.dot(facet.normal), -onward.dot(inward));
                if (MIN_BEND..MAX_BEND).contains(&angle.abs()) {
                    let curvature = angle * other / (area + other) * length / area;
                    *tensor += super::curvature::outer(inward) * curvature;
                }
            }
        }
        facets.retain(|(_, tensor)| *tensor != DMat3::ZERO);
        let boxes = facets.iter().map(|(facet, _)| bounds::of_points(facet.corners));
        let tree = (!facets.is_empty()).then(|| Bvh::new(boxes))?;
        Some(Self { facets, tree, margin: ON_FACE * shape.outer_radius() })
    }

    /// The curvature tensor at a `point` that has this outward `normal`, if it lies on a curved facet. The normal turns
    /// by the tensor times any small move along the surface.
    pub fn at(&self, point: DVec3, normal: DVec3) -> Option<DMat3> {
        let mut nearest = (self.margin, None);
        self.tree.visit([point - self.margin, point + self.margin], |k| {
            let (facet, tensor) = self.facets[k];
            let distance = facet.distance_to(point).distance;
            if distance < nearest.0 {
                nearest = (distance, Some(tensor * facet.normal.dot(normal).signum()));
            }
        });
        nearest.1
    }
}
