//! Orientations, and the free rotation of a rigid body.

use crate::base::error::{Result, direction, invalid};
use glam::{DQuat, DVec3};

/// The most that one part of a tumble may turn, in radians, for its iteration to contract quickly.
const MAX_TURN: f64 = 0.2;
const MAX_PARTS: f64 = 1000.0;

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

/// The orientation and world angular velocity of a torque-free body after `time`.
///
/// This is the implicit midpoint rule on Euler's equations. The body turns about its midpoint
/// angular velocity and its momentum, in its own frame, turns back by the same rotation. That keeps
/// the world angular momentum exactly, and the energy once the iteration has converged.
pub(crate) fn torque_free(
    mut orientation: DQuat,
    spin: DVec3,
    inertia: DVec3,
    time: f64,
) -> (DQuat, DVec3) {
    let mut momentum = inertia * (orientation.conjugate() * spin);
    // No point of the orbit spins faster than this, because the energy is constant.
    let fastest = (momentum.dot(momentum / inertia) / inertia.min_element()).sqrt();
    let parts = (fastest * time / MAX_TURN).ceil().min(MAX_PARTS);
    let rate = 0.5 * time / parts / inertia;
    for _ in 0..parts as usize {
        // With `g` the Gibbs vector of the turn, the momenta before and after sum to `s = 2 m − g × s`.
        let mut sum = 2.0 * momentum;
        let ratio_at = |sum: DVec3| half_tangent_ratio((sum * rate).length_squared());
        let mut ratio = ratio_at(sum);
        for _ in 0..40 {
            let next = 2.0 * momentum - (sum * rate).cross(sum) * ratio;
            // It hardly changes, so it may lag, and its division overlaps the next round.
            ratio = ratio_at(sum);
            if std::mem::replace(&mut sum, next).distance_squared(next)
                <= 1e-28 * momentum.length_squared()
            {
                break;
            }
        }
        let turn = unnormalised(sum * rate).normalize();
        (orientation, momentum) = ((orientation * turn).normalize(), turn.conjugate() * momentum);
    }
    (orientation, orientation * (momentum / inertia))
}

/// An orientation as it was given.
#[derive(Clone, Debug)]
pub(crate) enum Orientation {
    Quaternion([f64; 4]),
    About([f64; 3], f64),
}

impl Orientation {
    pub const NONE: Self = Self::Quaternion([1.0, 0.0, 0.0, 0.0]);

    pub fn checked(&self) -> Result<DQuat> {
        match *self {
            Orientation::About(axis, angle) if angle.is_finite() => {
                Ok(DQuat::from_axis_angle(direction("rotation.axis", axis)?, angle))
            }
            Orientation::About(..) => invalid("rotation.angle", "is not finite; give an angle"),
            Orientation::Quaternion([w, x, y, z]) => {
                let turn = DQuat::from_xyzw(x, y, z, w);
                match turn.length_squared() {
                    // Left alone, so that a saved state reads back bit for bit.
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
