//! The result of a distance query.

use glam::DVec3;

/// A separating axis of two shapes, and their signed distance along it.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// A unit vector from the second shape to the first.
    pub normal: DVec3,
    /// The gap along `normal`, in m. It is negative when the shapes overlap.
    pub distance: f64,
}

impl Separation {
    /// The separation of two shapes that can never touch.
    pub(crate) const ENDLESS: Self = Self { normal: DVec3::Z, distance: f64::INFINITY };

    /// The separation of two spheres whose centres differ by `offset` and whose radii add up to `radii`.
    #[inline]
    pub fn along(offset: DVec3, radii: f64) -> Self {
        let length = offset.length();
        let normal = if length > 0.0 { offset * (1.0 / length) } else { DVec3::Z };
        Self { normal, distance: length - radii }
    }

    /// The gap along the same normal after the first shape has moved by `travel`.
    #[inline]
    pub(crate) fn after(&self, travel: DVec3) -> f64 {
        self.distance + self.normal.dot(travel)
    }
}
