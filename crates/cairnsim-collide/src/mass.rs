//! Volume, centre of mass, inertia and width.

use crate::shape::Shape;
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3};
use std::f64::consts::PI;
use std::iter::Sum;
use std::ops::{Add, Mul};

/// How a uniform body's mass is spread.
#[derive(Clone, Copy, Debug)]
pub struct MassProperties {
    /// Infinite for a plane, and zero for an open mesh.
    pub volume: f64,
    /// The principal moments of inertia per unit mass.
    pub unit_inertia: DVec3,
    /// Turns the principal frame into the shape's own.
    pub axes: DQuat,
}

impl MassProperties {
    pub(crate) fn of_primitive(shape: &Shape) -> Self {
        let across = |s: DVec3| DVec3::new(s.y + s.z, s.x + s.z, s.x + s.y);
        let (volume, unit_inertia) = match *shape {
            Shape::Sphere { radius: r } => (4.0 / 3.0 * PI * r * r * r, DVec3::splat(0.4 * r * r)),
            Shape::Box { half } => (8.0 * half.element_product(), across(half * half) / 3.0),
            Shape::Ellipsoid { radii } => {
                (4.0 / 3.0 * PI * radii.element_product(), across(radii * radii) / 5.0)
            }
            Shape::Cylinder { radius: r, half: h } => {
                (2.0 * PI * r * r * h, across(DVec3::new(r * r / 4.0, r * r / 4.0, h * h / 3.0)))
            }
            Shape::Capsule { radius: r, half: h } => {
                let (barrel, ends) = (2.0 * h, 4.0 / 3.0 * r);
                let radial = (barrel / 4.0 + ends / 5.0) * r * r;
                let axial = barrel * h * h / 3.0 + ends * (h * h + 0.75 * h * r + r * r / 5.0);
                let length = barrel + ends;
                (PI * r * r * length, across(DVec3::new(radial, radial, axial)) / length)
            }
            _ => (f64::INFINITY, DVec3::INFINITY),
        };
        Self { volume, unit_inertia, axes: DQuat::IDENTITY }
    }

    pub(crate) fn scaled(self, by: f64) -> Self {
        Self {
            volume: self.volume * by * by * by,
            unit_inertia: self.unit_inertia * by * by,
            ..self
        }
    }
}

/// `∫ 1`, `∫ x` and `∫ x xᵀ` over a region.
#[derive(Clone, Copy)]
pub(crate) struct Moments {
    pub measure: f64,
    first: DVec3,
    second: DMat3,
}

fn outer(v: DVec3) -> DMat3 {
    DMat3::from_cols(v * v.x, v * v.y, v * v.z)
}

/// `u vᵀ + v uᵀ`.
fn mixed(u: DVec3, v: DVec3) -> DMat3 {
    let product = DMat3::from_cols(u * v.x, u * v.y, u * v.z);
    product + product.transpose()
}

impl Moments {
    pub const ZERO: Self = Self { measure: 0.0, first: DVec3::ZERO, second: DMat3::ZERO };

    /// Of stretches of the line along z through `place`, given `∫ 1`, `∫ z` and `∫ z²` over them.
    pub fn of_line(place: DVec2, integrals: DVec3) -> Self {
        let (foot, [length, first, second]) = (place.extend(0.0), integrals.to_array());
        Self {
            measure: length,
            first: foot * length + DVec3::Z * first,
            second: outer(foot) * length + mixed(foot, DVec3::Z) * first + outer(DVec3::Z) * second,
        }
    }

    pub fn of_point(point: DVec3, measure: f64) -> Self {
        Self { measure, first: point * measure, second: outer(point) * measure }
    }

    /// Of the tetrahedron between a triangle and the origin; negative if the triangle faces it.
    pub fn of_cone([a, b, c]: [DVec3; 3]) -> Self {
        Self::of_simplex([a, b, c], a.dot(b.cross(c)) / 6.0, 4.0)
    }

    pub fn of_sheet([a, b, c]: [DVec3; 3]) -> Self {
        Self::of_simplex([a, b, c], (b - a).cross(c - a).length() / 2.0, 3.0)
    }

    fn of_simplex([a, b, c]: [DVec3; 3], measure: f64, corners: f64) -> Self {
        let squares = outer(a) + outer(b) + outer(c) + outer(a + b + c);
        let second = squares * (measure / (corners * (corners + 1.0)));
        Self { measure, first: (a + b + c) * (measure / corners), second }
    }

    pub fn of_solid(mass_properties: MassProperties, position: DVec3, orientation: DQuat) -> Self {
        let axes = DMat3::from_quat(orientation * mass_properties.axes);
        let spread = DMat3::from_diagonal(
            mass_properties.unit_inertia.element_sum() / 2.0 - mass_properties.unit_inertia,
        );
        let point = Self::of_point(position, mass_properties.volume);
        Self {
            second: point.second + axes * spread * axes.transpose() * mass_properties.volume,
            ..point
        }
    }

    /// Of the region's image under `map`.
    pub fn transformed(self, map: DAffine3) -> Self {
        let DAffine3 { matrix3: linear, translation: shift } = map;
        let first = linear * self.first;
        let second = linear * self.second * linear.transpose() + mixed(first, shift);
        (Self { measure: 0.0, first, second } + Self::of_point(shift, self.measure))
            * linear.determinant().abs()
    }

    /// The map from the frame in which the region is centred, and has a variance of one in every direction.
    pub fn standard_frame(self) -> DAffine3 {
        let (centre, MassProperties { unit_inertia, axes, .. }) = self.reduce();
        let variances = (unit_inertia.element_sum() / 2.0 - unit_inertia).abs();
        let deviations =
            variances.max(DVec3::splat(1e-12 * variances.max_element())).map(f64::sqrt);
        DAffine3::from_scale_rotation_translation(deviations, axes, centre)
    }

    /// The greatest difference of any moment, as a share of its own measure. It suits the standard frame.
    pub fn differs_from(self, other: Self) -> f64 {
        let Self { measure, first, second } = self + other * -1.0;
        let all = second.to_cols_array().into_iter().chain(first.to_array());
        all.fold(measure.abs(), |most, moment| most.max(moment.abs())) / self.measure
    }

    /// The centre of mass, and the inertia about it.
    pub fn reduce(self) -> (DVec3, MassProperties) {
        let centre = self.first / self.measure;
        let spread = self.second / self.measure - outer(centre);
        let (spread, axes) = diagonalise(spread);
        (
            centre,
            MassProperties {
                volume: self.measure,
                unit_inertia: spread.element_sum() - spread,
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

/// Jacobi's method. It turns as little as it can, so a symmetric shape keeps its own axes.
pub fn diagonalise(symmetric: DMat3) -> (DVec3, DQuat) {
    let (mut axes, mut turned) = (DQuat::IDENTITY, symmetric);
    for about in (0..3).cycle().take(30) {
        let (p, q) = ((about + 1) % 3, (about + 2) % 3);
        let (diagonal, off) = (turned.diagonal(), turned.col(p)[q]);
        if off.abs() > 1e-13 * diagonal.element_sum() {
            let angle = 0.5 * libm::atan(2.0 * off / (diagonal[p] - diagonal[q]));
            axes = (axes * DQuat::from_axis_angle(DVec3::AXES[about], angle)).normalize();
            let frame = DMat3::from_quat(axes);
            turned = frame.transpose() * symmetric * frame;
        }
    }
    (turned.diagonal(), axes)
}

/// Half the least width among `directions`, of a shape that reaches `extent` along a unit vector.
pub(crate) fn half_width(
    directions: impl Iterator<Item = DVec3>,
    extent: impl Fn(DVec3) -> f64,
) -> f64 {
    let widths = directions.filter_map(DVec3::try_normalize).map(|d| extent(d) + extent(-d));
    widths.fold(f64::INFINITY, f64::min) / 2.0
}

/// Where to look for the least width of a shape that is not convex: along its own axes, along its
/// principal axes, and along a spiral that covers a hemisphere evenly.
pub(crate) fn all_round(principal: DQuat) -> impl Iterator<Item = DVec3> {
    const COUNT: u32 = 200;
    let spiral = (0..COUNT).map(|k| {
        let z = (f64::from(k) + 0.5) / f64::from(COUNT);
        let (sin, cos) = libm::sincos(f64::from(k) * PI * (3.0 - 5.0_f64.sqrt()));
        (DVec3::new(cos, sin, 0.0) * (1.0 - z * z).sqrt()).with_z(z)
    });
    DVec3::AXES.into_iter().chain(DVec3::AXES.map(|axis| principal * axis)).chain(spiral)
}

/// How far the furthest of some points lies along `direction`.
pub(crate) fn extent(points: &[DVec3], direction: DVec3) -> f64 {
    points.iter().map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, f64::max)
}

/// The least and the greatest of each coordinate.
pub(crate) fn bounds(points: impl IntoIterator<Item = DVec3>) -> [DVec3; 2] {
    let empty = [DVec3::INFINITY, DVec3::NEG_INFINITY];
    points.into_iter().fold(empty, |[low, high], point| [low.min(point), high.max(point)])
}
