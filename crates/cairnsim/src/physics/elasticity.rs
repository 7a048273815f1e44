//! The laws of elastic contact: that of Hertz and Mindlin at a point, Palmgren's along a line, and a linear one between
//! flat faces.

use crate::model::contact_law::ContactLaw;
use std::f64::consts::PI;

/// Where two bodies touch, which sets the exponent of their law.
#[derive(Clone, Copy)]
enum Form {
    Point,
    Line,
    Face,
}

/// The normal force `K δᵖ` of one contact point at the depth `δ`.
#[derive(Clone, Copy)]
pub(crate) struct Stiffness {
    /// `K`, in N/mᵖ.
    coefficient: f64,
    form: Form,
    /// The tangential stiffness over the normal one.
    pub shear_ratio: f64,
}

impl Stiffness {
    /// Hertz's law `4/3 E* √R δ^(3/2)` for an effective `modulus` in Pa and an effective `radius` in m, with no
    /// tangential stiffness.
    pub fn hertzian(modulus: f64, radius: f64) -> Self {
        Self {
            coefficient: 4.0 / 3.0 * modulus * radius.sqrt(),
            form: Form::Point,
            shear_ratio: 0.0,
        }
    }

    /// Palmgren's law `0.71 E* L^(8/9) δ^(10/9)` of a roller of this `length`, likewise.
    pub fn of_line(modulus: f64, length: f64) -> Self {
        let coefficient = 0.71 * modulus * libm::pow(length, 8.0 / 9.0);
        Self { coefficient, form: Form::Line, shear_ratio: 0.0 }
    }

    /// Boussinesq's law `2 E* √(A / π) δ` of a flat punch of this `area`, likewise.
    pub fn of_punch(modulus: f64, area: f64) -> Self {
        Self::linear(2.0 * modulus * (area / PI).sqrt())
    }

    /// A spring of this `stiffness` in N/m, likewise.
    pub fn linear(stiffness: f64) -> Self {
        Self { coefficient: stiffness, form: Form::Face, shear_ratio: 0.0 }
    }

    /// The same law with a tangential stiffness, which is the normal one times `shear_ratio`.
    pub fn with_shear(self, shear_ratio: f64) -> Self {
        Self { shear_ratio, ..self }
    }

    /// The same law with every force multiplied by a `factor`.
    pub fn times(self, factor: f64) -> Self {
        Self { coefficient: self.coefficient * factor, ..self }
    }

    /// `p`.
    pub fn exponent(self) -> f64 {
        match self.form {
            Form::Point => 1.5,
            Form::Line => 10.0 / 9.0,
            Form::Face => 1.0,
        }
    }

    /// The derivative of the force at a `depth`, in N/m.
    pub fn slope(self, depth: f64) -> f64 {
        match self.form {
            Form::Point => 1.5 * self.coefficient * depth.sqrt(),
            Form::Line => self.exponent() * self.coefficient * libm::cbrt(libm::cbrt(depth)),
            Form::Face => self.coefficient,
        }
    }

    /// The force at a `depth`, in N.
    pub fn force(self, depth: f64) -> f64 {
        self.slope(depth) * depth / self.exponent()
    }

    /// The depth at a `force`, in m.
    pub fn depth(self, force: f64) -> f64 {
        let ratio = force / self.coefficient;
        match self.form {
            Form::Point => libm::cbrt(ratio * ratio),
            Form::Line => libm::pow(ratio.abs(), 0.9),
            Form::Face => ratio,
        }
    }

    /// The energy at a `depth`, in J.
    pub fn energy(self, depth: f64) -> f64 {
        self.slope(depth) * depth * depth / (self.exponent() * (self.exponent() + 1.0))
    }

    /// The energy at a `force`, in J.
    pub fn energy_at_force(self, force: f64) -> f64 {
        match self.form {
            Form::Point => 0.4 * force * libm::cbrt(force / self.coefficient).powi(2),
            Form::Line | Form::Face => force * self.depth(force) / (self.exponent() + 1.0),
        }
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
pub(crate) fn mindlin_ratio(law: &ContactLaw) -> f64 {
    4.0 * law.inverse_moduli[0] / law.inverse_moduli[1]
}
