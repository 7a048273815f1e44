//! Orientations, and the free rotation of a rigid body.

use crate::base::error::{Result, direction, invalid};
use cairnsim_tuning::rotation::{MAX_ITERATIONS, MAX_PARTS, MAX_TURN, SQUARED_TOLERANCE};
use glam::{DQuat, DVec3};

/// `tan(θ/2) / θ` from `θ²`.
#[inline]
fn half_tangent_ratio(angle_squared: f64) -> f64 {
    if angle_squared < 0.25 {
        // Lambert's continued fraction, good to 1e-12 here.
        let x = angle_squared / 4.0;
        0.5 * (945.0 - x * (105.0 - x)) / (945.0 - x * (420.0 - 15.0 * x))
    } else {
        let angle = angle_squared.sqrt();
        libm::tan(angle / 2.0) / angle
    }
}

/// The rotation by a rotation vector, as a quaternion with `w = 1`.
#[inline]
fn unnormalised(turn: DVec3) -> DQuat {
    let gibbs = turn * half_tangent_ratio(turn.length_squared());
    DQuat::from_xyzw(gibbs.x, gibbs.y, gibbs.z, 1.0)
}

/// `orientation` after the rotation vector `turn`, given in the world frame.
#[inline]
pub(crate) fn turned(orientation: DQuat, turn: DVec3) -> DQuat {
    (unnormalised(turn) * orientation).normalize()
}

/// The orientation and the world angular velocity of a torque-free body after `time`. `orientation` is that of its
/// principal axes, and `inertia` holds its principal moments.
///
/// This is the implicit midpoint rule on Euler's equations, solved by fixed-point iteration. The body turns about its
/// midpoint angular velocity, and its angular momentum, in its own frame, turns back by the same rotation. That
/// conserves the world angular momentum exactly, and the energy once the iteration has converged.
#[inline(always)]
pub(crate) fn torque_free(
    mut orientation: DQuat,
    spin: DVec3,
    inertia: DVec3,
    time: f64,
) -> (DQuat, DVec3) {
    let mut momentum = inertia * (orientation.conjugate() * spin);
    // The square of a bound on the turn, from the constant kinetic energy.
    let mobility = inertia.recip();
    let squared = momentum.dot(momentum * mobility) * mobility.max_element() * time * time;
    // Nearly every turn takes one part, and the processor can go on with that before the test is done.
    let (mut parts, mut rate) = (1.0, 0.5 * time * mobility);
    if squared == 0.0 || squared > MAX_TURN * MAX_TURN {
        parts = (squared.sqrt() / MAX_TURN).ceil().min(MAX_PARTS);
        rate /= parts;
    }
    for _ in 0..parts as usize {
        // With `m` the angular momentum before the turn and `g` the turn's Gibbs vector, the momenta before and after
        // have the sum `s = 2 m − g × s`.
        let mut sum = 2.0 * momentum;
        let ratio_at = |sum: DVec3| half_tangent_ratio((sum * rate).length_squared());
        let mut ratio = ratio_at(sum);
        for _ in 0..MAX_ITERATIONS {
            let next = 2.0 * momentum - (sum * rate).cross(sum) * ratio;
            // The ratio hardly changes between rounds, so it is taken from the previous iterate. The processor can then
            // compute its division alongside the next round.
            ratio = ratio_at(sum);
            if std::mem::replace(&mut sum, next).distance_squared(next)
                <= SQUARED_TOLERANCE * momentum.length_squared()
            {
                break;
            }
        }
        let turn = unnormalised(sum * rate);
        let (gibbs, across) = (turn.xyz(), momentum.cross(turn.xyz()));
        orientation = (orientation * turn).normalize();
        momentum += (across + across.cross(gibbs)) * (2.0 / (1.0 + gibbs.length_squared()));
    }
    (orientation, orientation * (momentum / inertia))
}

/// An orientation as the user gave it, not yet checked.
#[derive(Clone, Debug)]
pub(crate) enum Orientation {
    /// `[w, x, y, z]`, of any length.
    Quaternion([f64; 4]),
    /// An axis, and an angle in radians.
    About([f64; 3], f64),
}

impl Orientation {
    pub const NONE: Self = Self::Quaternion([1.0, 0.0, 0.0, 0.0]);

    /// Checks it, and returns it as a unit quaternion.
    pub fn checked(&self) -> Result<DQuat> {
        match *self {
            Orientation::About(axis, angle) if angle.is_finite() => {
                Ok(DQuat::from_axis_angle(direction("rotation.axis", axis)?, angle))
            }
            Orientation::About(..) => invalid("rotation.angle", "is not finite; give an angle"),
            Orientation::Quaternion([w, x, y, z]) => {
                let turn = DQuat::from_xyzw(x, y, z, w);
                match turn.length_squared() {
                    // A quaternion of unit length is not normalised again, so that a saved state reads back bit for
                    // bit.
                    square if (square - 1.0).abs() < 1e-14 => Ok(turn),
                    square if square.is_normal() => Ok(turn.normalize()),
                    _ => invalid(
                        "orientation",
                        "is no rotation; give [w, x, y, z], such as [1, 0, 0, 0]",
                    ),
                }
            }
        }
    }
}
