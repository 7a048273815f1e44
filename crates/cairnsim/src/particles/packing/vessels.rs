//! Whether the inside of a closed mesh is free for particles. It is if the mesh is a vessel with no thickness, and it
//! is not if the mesh bounds a solid. Unless the mesh says which it is, only the region to be filled can tell.

use super::InsertionRegion;
use crate::model::region::low_discrepancy_points;
use cairnsim_collide::{Placed, Shape};
use glam::DVec3;

/// The points of the region that are looked at.
const SAMPLES: usize = 400;
/// A smaller share of the region, or of its width, counts as none.
const SLIGHT: f64 = 0.02;
/// A region that has more than the first share of itself in a mesh may be meant to fill it, and one that has more
/// than the second probably is.
const SHARES: [f64; 2] = [0.2, 2.0 / 3.0];

/// How a region's particles take a closed mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interior {
    /// Whether they may start inside it.
    pub is_hollow: bool,
    /// Whether the region could also be meant the other way. [`Shape::hollow_mesh`](crate::Shape::hollow_mesh)
    /// settles that.
    pub is_guess: bool,
}

impl InsertionRegion<'_> {
    /// `None` for all but a closed mesh.
    pub fn interior(&self, body: &Placed) -> Option<Interior> {
        let Shape::Mesh(mesh, _) = body.shape else { return None };
        let known = |is_hollow| Some(Interior { is_hollow, is_guess: false });
        if body.shape.mass_properties().volume == 0.0 {
            return None;
        } else if let Some(is_hollow) = mesh.is_hollow {
            return known(is_hollow);
        } else if 4.0 * body.shape.outer_radius() < self.least_width() {
            return known(false);
        }
        let points =
            low_discrepancy_points(self.bounds, SAMPLES).map(|point| self.flattened(point));
        let (inside, outside): (Vec<_>, Vec<_>) =
            points.filter(|&point| self.contains(point)).partition(|&point| body.encloses(point));
        let share = |count: usize| count as f64 / (inside.len() + outside.len()) as f64;
        if share(outside.len()) < SLIGHT || share(inside.len()) < SHARES[0] {
            return known(share(outside.len()) < SLIGHT);
        }
        // Space that is outside the mesh, and has the mesh on both sides, is the bore of a vessel with thick walls.
        let is_in_bore = |point: &&DVec3| {
            let meets = |way: DVec3| body.cast_ray(**point, way, f64::INFINITY).is_some();
            DVec3::AXES.into_iter().any(|axis| meets(axis) && meets(-axis))
        };
        let has_bore = share(outside.iter().filter(is_in_bore).count()) > SLIGHT;

        // How far the region reaches past the mesh's box, below and above, as shares of its own width.
        let ([low, high], [least, most]) = (self.bounds, body.bounds());
        let [below, above] = [least - low, high - most]
            .map(|reach| DVec3::select(self.open, DVec3::ZERO, reach / (high - low)));
        let is_surrounded = below.min(above).max_element() > SLIGHT;
        let is_its_box = below.abs().max(above.abs()).max_element() < SLIGHT;
        let is_mostly_inside = share(inside.len()) > SHARES[1];
        Some(Interior {
            is_hollow: !has_bore && !is_surrounded && (is_its_box || is_mostly_inside),
            is_guess: is_mostly_inside || !has_bore && !is_surrounded,
        })
    }
}
