//! Mass properties, and the volume integrals (moments) from which they are computed.

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3};
use std::iter::Sum;
use std::ops::{Add, Mul};

/// The volume and the inertia of a body of uniform density.
#[derive(Clone, Copy, Debug)]
pub struct MassProperties {
    /// In m³. It is infinite for a plane, and zero for an open mesh.
    pub volume: f64,
    /// The principal moments of inertia per unit mass, in m².
    pub unit_inertia: DVec3,
    /// The rotation from the principal frame of inertia to the shape's own frame.
    pub axes: DQuat,
}

impl MassProperties {
    pub(crate) fn scaled(self, by: f64) -> Self {
        Self {
            volume: self.volume * by * by * by,
            unit_inertia: self.unit_inertia * by * by,
            ..self
        }
    }
}

/// The integrals `∫ 1`, `∫ x` and `∫ x xᵀ` over a region, which may be a volume, a surface or a line.
#[derive(Clone, Copy)]
pub(crate) struct Moments {
    /// `∫ 1`: the region's volume, area or length.
    pub measure: f64,
    first: DVec3,
    second: DMat3,
}

/// The outer product `v vᵀ`.
fn outer(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}

/// The symmetrised outer product `u vᵀ + v uᵀ`.
fn mixed(u: DVec3, v: DVec3) -> DMat3 {
    let product = DMat3::from_cols(u * v.x, u * v.y, u * v.z);
    product + product.transpose()
}

impl Moments {
    pub const ZERO: Self = Self { measure: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    /// The moments of some intervals of the line through `xy` that is parallel to z. `integrals` holds `∫ 1`, `∫ z` and
    /// `∫ z²` over those intervals.
    pub fn of_line(xy: DVec2, integrals: DVec3) -> Self {
        let (foot, [length, first, second]) = (xy.extend(0.0), integrals.to_array());
        Self {
            measure: length,
            first: foot * length + DVec3::Z * first,
            second: outer(foot) * length + mixed(foot, DVec3::Z) * first + outer(DVec3::Z) * second,
        }
    }

    /// The moments of a `measure` that is concentrated at one point.
    pub fn of_point(point: DVec3, measure: f64) -> Self {
        Self { measure, first: point * measure, second: outer(point) * measure }
    }

    /// The moments of the tetrahedron between a triangle and the origin. They are negative if the triangle faces the
    /// origin, so their sum over a closed surface gives the moments of the solid.
    pub fn of_tetrahedron([a, b, c]: [DVec3; 3]) -> Self {
        Self::of_simplex([a, b, c], a.dot(b.cross(c)) / 6.0, 4.0)
    }

    /// The moments of a triangle as a surface.
    pub fn of_triangle([a, b, c]: [DVec3; 3]) -> Self {
        Self::of_simplex([a, b, c], (b - a).cross(c - a).length() / 2.0, 3.0)
    }

    /// The moments of a triangle (3 `corners`), or of a tetrahedron whose fourth corner is the origin (4).
    fn of_simplex([a, b, c]: [DVec3; 3], measure: f64, corners: f64) -> Self {
        let squares = outer(a) + outer(b) + outer(c) + outer(a + b + c);
        let second = squares * (measure / (corners * (corners + 1.0)));
        Self { measure, first: (a + b + c) * (measure / corners), second }
    }

    /// The moments of a solid whose centre of mass is at `position`.
    pub fn of_solid(mass_properties: MassProperties, position: DVec3, orientation: DQuat) -> Self {
        let axes = DMat3::from_quat(orientation * mass_properties.axes);
        let covariance = DMat3::from_diagonal(
            mass_properties.unit_inertia.element_sum() / 2.0 - mass_properties.unit_inertia,
        );
        let point = Self::of_point(position, mass_properties.volume);
        Self {
            second: point.second + axes * covariance * axes.transpose() * mass_properties.volume,
            ..point
        }
    }

    /// The moments of a volume's image under `map`.
    pub fn transformed(self, map: DAffine3) -> Self {
        let DAffine3 { matrix3: linear, translation: shift } = map;
        let first = linear * self.first;
        let second = linear * self.second * linear.transpose() + mixed(first, shift);
        (Self { measure: 0.0, first, second } + Self::of_point(shift, self.measure))
            * linear.determinant().abs()
    }

    /// The map from the region's standard frame to the present one. In the standard frame the region's centroid is at
    /// the origin, and its covariance is the identity.
    pub fn standard_frame(self) -> DAffine3 {
        let (centre, MassProperties { unit_inertia, axes, .. }) = self.centre_and_properties();
        let variances = (unit_inertia.element_sum() / 2.0 - unit_inertia).abs();
        let deviations =
            variances.max(DVec3::splat(1e-12 * variances.max_element())).map(f64::sqrt);
        DAffine3::from_scale_rotation_translation(deviations, axes, centre)
    }

    /// The greatest difference between corresponding moments, divided by the measure of `self`. Both should be in the
    /// standard frame, where moments of all orders have the same magnitude.
    pub fn relative_difference(self, other: Self) -> f64 {
        let Self { measure, first, second } = self + other * -1.0;
        let all = second.to_cols_array().into_iter().chain(first.to_array());
        all.fold(measure.abs(), |most, moment| most.max(moment.abs())) / self.measure
    }

    /// The centre of mass, and the mass properties about it.
    pub fn centre_and_properties(self) -> (DVec3, MassProperties) {
        let centre = self.first / self.measure;
        let covariance = self.second / self.measure - outer(centre);
        let (covariance, axes) = diagonalise(covariance);
        (
            centre,
            MassProperties {
                volume: self.measure,
                unit_inertia: covariance.element_sum() - covariance,
                axes,
            },
        )
    }
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            measure: self.measure + other.measure,
            first: self.first + other.first,
            second: self.second + other.second,
        }
    }
}

impl Mul<f64> for Moments {
    type Output = Self;

    fn mul(self, by: f64) -> Self {
        Self { measure: self.measure * by, first: self.first * by, second: self.second * by }
    }
}

impl Sum for Moments {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::ZERO, Add::add)
    }
}

/// The eigenvalues of a symmetric matrix and the rotation to its eigenvectors, by Jacobi's method. Each Jacobi rotation
/// is the smallest possible, so a diagonal matrix keeps its axes and their order.
pub fn diagonalise(symmetric: DMat3) -> (DVec3, DQuat) {
    let (mut axes, mut rotated) = (DQuat::IDENTITY, symmetric);
    for about in (0..3).cycle().take(30) {
        let (p, q) = ((about + 1) % 3, (about + 2) % 3);
        let (diagonal, off) = (rotated.diagonal(), rotated.col(p)[q]);
        if off.abs() > 1e-13 * diagonal.element_sum() {
            let angle = 0.5 * libm::atan(2.0 * off / (diagonal[p] - diagonal[q]));
            axes = (axes * DQuat::from_axis_angle(DVec3::AXES[about], angle)).normalize();
            let frame = DMat3::from_quat(axes);
            rotated = frame.transpose() * symmetric * frame;
        }
    }
    (rotated.diagonal(), axes)
}
