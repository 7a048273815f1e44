//! Deciding whether particles may be placed inside a closed mesh. They may if the mesh is a vessel whose wall has no
//! thickness, and may not if it bounds a solid. If the scene does not say which it is, that is guessed from how the
//! region to be filled lies relative to the mesh.

use super::InsertionRegion;
use crate::model::region::low_discrepancy_points;
use cairnsim_collide::{Placed, Shape};
use cairnsim_tuning::packing::{self as tuning, NEGLIGIBLE_FRACTION};
use glam::DVec3;

/// Whether the inside of a closed mesh counts as free space for the particles of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Interior {
    /// Whether particles may start inside the mesh.
    pub is_hollow: bool,
    /// Whether `is_hollow` is only a guess, because the region would suit the opposite too. To leave no doubt, use
    /// [`Shape::hollow_mesh`](crate::Shape::hollow_mesh).
    pub is_guess: bool,
}

impl InsertionRegion<'_> {
    /// Classifies the inside of `body` for this region. Returns `None` unless `body` is a closed mesh.
    pub fn interior(&self, body: &Placed) -> Option<Interior> {
        let Shape::Mesh(mesh, _) = body.shape else { return None };
        let known = |is_hollow| Some(Interior { is_hollow, is_guess: false });
        if body.shape.mass_properties().volume == 0.0 {
            return None;
        } else if let Some(is_hollow) = mesh.is_hollow {
            return known(is_hollow);
        } else if tuning::SMALL_MESH_RATIO * body.shape.outer_radius() < self.least_width() {
            return known(false);
        }
        let points = low_discrepancy_points(self.bounds, tuning::VESSEL_SAMPLES)
            .map(|point| self.project_to_plane(point));
        let (inside, outside): (Vec<_>, Vec<_>) =
            points.filter(|&point| self.contains(point)).partition(|&point| body.encloses(point));
        let fraction = |count: usize| count as f64 / (inside.len() + outside.len()) as f64;
        if fraction(outside.len()) < NEGLIGIBLE_FRACTION
            || fraction(inside.len()) < tuning::POSSIBLE_VESSEL_FRACTION
        {
            return known(fraction(outside.len()) < NEGLIGIBLE_FRACTION);
        }
        // A point outside the mesh that has the mesh on both sides along an axis is in a cavity. The mesh is then a
        // vessel with thick walls, and what it encloses is those walls.
        let is_in_cavity = |point: &&DVec3| {
            let meets =
                |direction: DVec3| body.cast_ray(**point, direction, f64::INFINITY).is_some();
            DVec3::AXES.into_iter().any(|axis| meets(axis) && meets(-axis))
        };
        let has_cavity =
            fraction(outside.iter().filter(is_in_cavity).count()) > NEGLIGIBLE_FRACTION;

        // How far the region reaches past the mesh's box, below and above, as fractions of the region's width.
        let ([low, high], [least, most]) = (self.bounds, body.bounds());
        let [below, above] = [least - low, high - most]
            .map(|overhang| DVec3::select(self.unbounded, DVec3::ZERO, overhang / (high - low)));
        let is_surrounded = below.min(above).max_element() > NEGLIGIBLE_FRACTION;
        let has_same_box = below.abs().max(above.abs()).max_element() < NEGLIGIBLE_FRACTION;
        let is_mostly_inside = fraction(inside.len()) > tuning::PROBABLE_VESSEL_FRACTION;
        Some(Interior {
            is_hollow: !has_cavity && !is_surrounded && (has_same_box || is_mostly_inside),
            is_guess: is_mostly_inside || !has_cavity && !is_surrounded,
        })
    }
}
