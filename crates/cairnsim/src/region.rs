//! Regions of space, for fills and outlets.

use crate::error::{Result, direction, finite, invalid, positive};
use glam::{DVec2, DVec3};
use std::f64::consts::PI;

/// A convex part of space.
#[derive(Clone, Debug, PartialEq)]
pub struct Region(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Box { min: DVec3, max: DVec3 },
    Sphere { centre: DVec3, radius: f64 },
    Cylinder { centre: DVec3, axis: DVec3, radius: f64, length: f64 },
}

impl Region {
    /// The box between two corners, with sides along the axes.
    pub fn cuboid(min: [f64; 3], max: [f64; 3]) -> Result<Self> {
        let (min, max) = (finite("min", min)?, finite("max", max)?);
        if !min.cmplt(max).all() {
            return invalid(
                "max",
                format!("is {max}; make it greater than min, {min}, on every axis"),
            );
        }
        Ok(Self(Form::Box { min, max }))
    }

    /// A ball.
    pub fn sphere(centre: [f64; 3], radius: f64) -> Result<Self> {
        let (centre, radius) = (finite("position", centre)?, positive("radius", radius)?);
        Ok(Self(Form::Sphere { centre, radius }))
    }

    /// A cylinder that reaches half its `length` along `axis` to either side of `centre`.
    pub fn cylinder(centre: [f64; 3], axis: [f64; 3], radius: f64, length: f64) -> Result<Self> {
        Ok(Self(Form::Cylinder {
            centre: finite("position", centre)?,
            axis: direction("axis", axis)?,
            radius: positive("radius", radius)?,
            length: positive("length", length)?,
        }))
    }

    /// Signed, and never more than the true distance.
    #[inline]
    pub(crate) fn distance_to(&self, point: DVec3) -> f64 {
        match self.0 {
            Form::Box { min, max } => (min - point).max(point - max).max_element(),
            Form::Sphere { centre, radius } => point.distance(centre) - radius,
            Form::Cylinder { centre, axis, radius, length } => {
                let offset = point - centre;
                let radial = offset.reject_from_normalized(axis).length();
                DVec2::new(radial - radius, offset.dot(axis).abs() - length / 2.0).max_element()
            }
        }
    }

    /// Whether a straight path enters the region, so that a fast body cannot jump a thin one.
    #[inline]
    pub(crate) fn meets_path(&self, from: DVec3, to: DVec3) -> bool {
        let at_end = self.distance_to(to);
        if at_end <= 0.0 || at_end * at_end > from.distance_squared(to) {
            return at_end <= 0.0;
        }
        // The distance is convex along the path, so a ternary search finds its least value.
        let along = |share: f64| self.distance_to(from.lerp(to, share));
        let (mut low, mut high) = (0.0, 1.0);
        for _ in 0..40 {
            let third = (high - low) / 3.0;
            if along(low + third) < along(high - third) { high -= third } else { low += third }
        }
        along(low) <= 0.0
    }

    pub(crate) fn bounds(&self) -> [DVec3; 2] {
        match self.0 {
            Form::Box { min, max } => [min, max],
            Form::Sphere { centre, radius } => [centre - radius, centre + radius],
            Form::Cylinder { centre, axis, radius, length } => {
                let rim = (1.0 - axis * axis).max(DVec3::ZERO).map(f64::sqrt) * radius;
                let half = axis.abs() * (length / 2.0) + rim;
                [centre - half, centre + half]
            }
        }
    }

    pub(crate) fn volume(&self) -> f64 {
        match self.0 {
            Form::Box { min, max } => (max - min).element_product(),
            Form::Sphere { radius, .. } => 4.0 / 3.0 * PI * radius * radius * radius,
            Form::Cylinder { radius, length, .. } => PI * radius * radius * length,
        }
    }
}
