//! What a body keeps of its last substeps: the acceleration that it is expected to have in the next.
//!
//! The leapfrog scheme needs that acceleration to move velocities by half a substep, and the error of a substep is
//! estimated from how far the true one differs. It must come from forces alone. An impulse divided by the substep is
//! no acceleration, and would be applied again.

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

/// A linear and an angular vector, such as a velocity and an angular velocity, or their rates.
pub(crate) type Twist = [DVec3; 2];

/// `a + b × factor`.
#[inline(always)]
pub(crate) fn plus(a: Twist, b: Twist, factor: f64) -> Twist {
    [a[0] + b[0] * factor, a[1] + b[1] * factor]
}

/// The history of one body.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct History {
    /// The acceleration and the angular acceleration from all but the prescribed forces, in m/s² and rad/s².
    pub acceleration: [Vec3; 2],
    /// How far the last substep's acceleration was from the expected one, in m/s².
    pub surprise: f32,
    /// In how many substeps in a row that difference has recurred, or been that of a smooth motion.
    pub recurrences: u8,
    /// Among few bodies, the substeps that it takes to forget its recent impacts, one after another.
    pub impacts: u8,
    /// Whether it is a fragment of a grain that broke. It may begin within others.
    pub is_fragment: bool,
    /// Whether an edit of the state has reset this history. Until the body makes a substep, no more of its overlaps is
    /// elastic than was before.
    pub is_placed: bool,
    /// The length of its last substep, in s.
    pub h: f32,
    /// The steps in a row in which it was nearly still, while it could have fallen asleep.
    pub still_steps: u8,
    /// Its highest speed in the first window of those steps, in m/s.
    pub still_speed: f32,
}

impl History {
    /// Whether the body has been still for long enough to have fallen asleep.
    pub fn is_asleep(&self) -> bool {
        u32::from(self.still_steps) >= 2 * cairnsim_tuning::rest::WINDOW
    }

    /// Whether the body has made a substep. Until then its acceleration is a guess.
    pub fn has_started(&self) -> bool {
        self.h > 0.0
    }

    /// Starts again, after an edit has changed the body or what acts on it.
    pub fn forget_for_edit(&mut self) {
        *self = Self { is_placed: self.is_placed || self.has_started(), ..Self::default() };
    }

    #[inline(always)]
    pub fn acceleration(&self) -> Twist {
        [self.acceleration[0].as_dvec3(), self.acceleration[1].as_dvec3()]
    }

    /// Adds a change to the acceleration, unless the sum is too large to be stored.
    #[inline]
    pub fn add(&mut self, change: Twist) {
        let sum = plus(self.acceleration(), change, 1.0).map(|part| part.as_vec3());
        if sum[0].is_finite() && sum[1].is_finite() {
            self.acceleration = sum;
        }
    }
}
