//! How much of a stiff or viscous force is evaluated at the velocity that a kick ends with.
//!
//! A weight of one half is of second order and takes no energy, but rings if the substep does not resolve the force. A
//! weight of one is of first order, and damps such a motion. The weights here pass from the first to the second as the
//! substep grows past the force's own time.

use crate::base::time::{Kick, Phase};
use cairnsim_tuning::accuracy::RESOLVED_PHASE;

/// The weight of the new velocity in a viscous force, which by itself would reduce a velocity by the factor
/// `exp(−decay)` in the kick. With this weight, that factor is exact.
#[inline]
pub(crate) fn viscous_weight(decay: f64) -> f64 {
    match decay {
        // The series of Bernoulli numbers, which is exact to rounding error here.
        ..0.25 => {
            let x = decay * decay;
            let tail = 1.0 / 30240.0 - x * (1.0 / 1209600.0 - x * (1.0 / 47900160.0));
            0.5 + decay * (1.0 / 12.0 - x * (1.0 / 720.0 - x * tail))
        }
        _ => -1.0 / libm::expm1(-decay) - 1.0 / decay,
    }
}

/// The linear function `new × u⁺ + old × u⁻` of the rates of a coordinate after and before a kick.
#[derive(Clone, Copy)]
pub(crate) struct Weights {
    pub new: f64,
    pub old: f64,
}

impl Weights {
    /// The rate at which a damper acts. `decay_rate` is its coefficient over the mass that it moves, in 1/s.
    #[inline]
    pub fn of_damper(kick: Kick, decay_rate: f64) -> Self {
        let new = match kick.phase {
            Phase::Centred => viscous_weight(decay_rate * kick.h),
            _ => 1.0,
        };
        Self { new, old: 1.0 - new }
    }

    /// What is added to a spring's extension at the start of the substep, to give the one at which it acts. `frequency`
    /// is the square of its angular frequency, in 1/s². While leapfrog resolves it, this is Newmark's rule of the mean
    /// acceleration.
    #[inline]
    pub fn of_spring(kick: Kick, frequency: f64) -> Self {
        if kick.phase != Phase::Centred {
            return Self { new: kick.span(), old: 0.0 };
        }
        let resolved = 1.0 / (1.0 + (frequency * (kick.h / RESOLVED_PHASE).powi(2)).powi(3));
        Self { new: kick.h * (1.0 - 0.75 * resolved), old: -0.25 * kick.h * resolved }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_viscous_force_with_its_weight_decays_exponentially() {
        for decay in [1e-6, 0.01, 0.249, 0.251, 3.0] {
            let weight = viscous_weight(decay);
            let factor = (1.0 - (1.0 - weight) * decay) / (1.0 + weight * decay);
            assert!((factor - libm::exp(-decay)).abs() < 1e-14, "{decay}: {factor}");
        }
    }
}
