//! The laws of elastic contact: that of Hertz and Mindlin at a point, and a linear one between flat faces.

use super::bonds::enclosed_area;
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::contact_law::ContactLaw;
use cairnsim_collide::{ContactPoint, Shape};
use cairnsim_tuning::bonds::MIN_FACE_AREA;
use cairnsim_tuning::elasticity::MIN_RADIUS;
use glam::DVec3;
use std::f64::consts::PI;

/// The normal force `K δᵖ` of one contact point at the depth `δ`.
#[derive(Clone, Copy)]
pub(crate) struct Stiffness {
    /// `K`, in N/mᵖ.
    coefficient: f64,
    /// Whether `p` is 3/2, and not 1.
    is_hertzian: bool,
    /// The tangential stiffness over the normal one.
    pub shear_ratio: f64,
}

/// The geometric mean of a body's principal curvatures at a point, in 1/m. It is zero for a body with flat faces. No
/// radius counts as longer than the body, which gives a contact along a line a finite stiffness.
fn curvature(extras: &Extras, body: &BodyState, arm: DVec3, normal: DVec3) -> f64 {
    match extras.shape(body) {
        Shape::Sphere { radius } => 1.0 / radius,
        shape if shape.is_faceted() => 0.0,
        _ => {
            let radii = extras.placed(body).radii_of_curvature(arm, normal, body.radius);
            let [sum, squares] =
                [radii, radii * radii].map(|it| it.x_axis.x + it.y_axis.y + it.z_axis.z);
            let spread = (2.0 * squares - sum * sum).max(0.0).sqrt();
            let least = MIN_RADIUS * extras.size(body);
            let [long, short] = [sum + spread, sum - spread].map(|twice| (0.5 * twice).max(least));
            1.0 / (long * short).sqrt()
        }
    }
}

impl Stiffness {
    /// That of each of the `points` of a pair, if they enclose a face that the `law` makes elastic. With a modulus
    /// alone, the face has Boussinesq's stiffness of a flat punch.
    pub fn of_face(law: &ContactLaw, points: &[ContactPoint], size: f64) -> Option<Self> {
        let area = enclosed_area(
            points.get(2).map(|_| points.iter().map(|it| it.arms[0]))?.collect(),
            points[0].normal,
        );
        let is_face = area > MIN_FACE_AREA * size * size
            && points.iter().all(|it| it.normal == points[0].normal);
        let (total, shear_ratio) = match law.normal_stiffness {
            _ if !is_face => return None,
            Some(normal) => (normal * area, law.shear_stiffness.unwrap_or(normal) / normal),
            None => (2.0 * law.effective_modulus()? * (area / PI).sqrt(), mindlin_ratio(law)),
        };
        Some(Self { coefficient: total / points.len() as f64, is_hertzian: false, shear_ratio })
    }

    /// Hertz's law `4/3 E* √R δ^(3/2)` at a point, if the `law` has a modulus. Between two bodies with flat faces, `R` is
    /// the size of the pair.
    pub fn of_point(
        law: &ContactLaw,
        extras: &Extras,
        [a, b]: [&BodyState; 2],
        point: &ContactPoint,
    ) -> Option<Self> {
        let modulus = law.effective_modulus()?;
        let sum = curvature(extras, a, point.arms[0], -point.normal)
            + curvature(extras, b, point.arms[1], point.normal);
        let radius = if sum > 0.0 { 1.0 / sum } else { extras.pair_size(a, b) };
        Some(Self {
            coefficient: 4.0 / 3.0 * modulus * radius.sqrt(),
            is_hertzian: true,
            shear_ratio: mindlin_ratio(law),
        })
    }

    /// `p`.
    pub fn exponent(self) -> f64 {
        if self.is_hertzian { 1.5 } else { 1.0 }
    }

    /// The derivative of the force at a `depth`, in N/m.
    pub fn slope(self, depth: f64) -> f64 {
        if self.is_hertzian { 1.5 * self.coefficient * depth.sqrt() } else { self.coefficient }
    }

    /// The depth at a `force`, in m.
    pub fn depth(self, force: f64) -> f64 {
        let ratio = force / self.coefficient;
        if self.is_hertzian { libm::cbrt(ratio * ratio) } else { ratio }
    }

    /// The energy at a `depth`, in J.
    pub fn energy(self, depth: f64) -> f64 {
        self.slope(depth) * depth * depth / (self.exponent() * (self.exponent() + 1.0))
    }

    /// The depth at which it stores an `energy`, in m.
    pub fn depth_at_energy(self, energy: f64) -> f64 {
        let power = self.exponent() + 1.0;
        libm::pow(power * energy / self.coefficient, 1.0 / power)
    }

    /// Tsuji's coefficient of damping at a `depth`, for a `mass` and a damping `ratio`, in N s/m. In the variable
    /// `δ^((p + 1) / 2)`, an impact is then that of a linear oscillator with this ratio (Antypov and Elliott, 2011).
    pub fn damping(self, depth: f64, mass: f64, ratio: f64) -> f64 {
        ratio * (2.0 * mass * self.slope(depth) * (1.0 + 1.0 / self.exponent())).sqrt()
    }
}

/// Mindlin's stiffness `8 G* a` over Hertz's `2 E* a`, where `a` is the radius of the area of contact.
fn mindlin_ratio(law: &ContactLaw) -> f64 {
    4.0 * law.inverse_moduli[0] / law.inverse_moduli[1]
}
