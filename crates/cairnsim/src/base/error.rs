//! The crate's error type, and the checks on users' numbers. Each check takes the value's `key`, which is its name in a
//! scene file, and returns the value if it is valid.

use crate::base::ids::{BodyId, JointId};
use cairnsim_ranks::Ranks;
use glam::DVec3;

/// Why a call failed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value was refused, and nothing was changed.
    #[error("{key}: {reason}")]
    #[non_exhaustive]
    Invalid {
        /// The value's name, as a scene file spells it.
        key: &'static str,
        /// What is wrong with the value, and what to give instead.
        reason: String,
    },
    /// A body's state stopped being finite. The world is left at its last finite state.
    #[error("the state of body {} is no longer finite", body.index())]
    #[non_exhaustive]
    NonFinite {
        /// The body whose position or velocity overflowed or became NaN.
        body: BodyId,
    },
    /// A joint's error exceeded the radius of its smaller body, even in the shortest substep. The world is left as it
    /// was before that substep.
    #[error("joint {} came apart", joint.index())]
    #[non_exhaustive]
    Torn {
        /// The joint that came apart.
        joint: JointId,
    },
    /// The joints cannot all be satisfied: a motor with no limit on its force drives a linkage that is locked, or the
    /// bodies cannot be assembled.
    #[error("joint {} contradicts the joints or limits around it", joint.index())]
    #[non_exhaustive]
    Contradiction {
        /// One of the joints that are in conflict.
        joint: JointId,
    },
    /// A change of state was refused because of a joint, and nothing was changed.
    #[error("joint {} {reason}", joint.index())]
    #[non_exhaustive]
    Refused {
        /// The joint that does not allow the change.
        joint: JointId,
        /// What is wrong with that joint, and what to do instead.
        reason: String,
    },
    /// So many bodies could meet within a step that their pairs would not fit in memory.
    #[error(
        "too many bodies are within reach of each other: they lie on top of one another, \
         or the step is far too long for their speed"
    )]
    Crowded,
    /// There is no GPU, or it ran out of memory or was lost.
    #[error("{reason}")]
    #[non_exhaustive]
    Device {
        /// What happened, and what to do about it.
        reason: String,
    },
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Makes an error of any of the `ranks` an error of all, so that they go on alike.
#[inline]
#[track_caller]
pub(crate) fn agreed<T>(ranks: &Ranks, own: Result<T>) -> Result<T> {
    if ranks.is_single() {
        return own;
    }
    match ranks.reduce(own.as_ref().err().map(Error::to_string), |first, later| later.or(first)) {
        Some(reason) if own.is_ok() => invalid("ranks", reason),
        _ => own,
    }
}

/// Refuses the value `key`. The `reason` follows the key in the message, and should say what to give instead.
pub(crate) fn invalid<T>(key: &'static str, reason: impl Into<String>) -> Result<T> {
    Err(Error::Invalid { key, reason: reason.into() })
}

pub(crate) fn positive(key: &'static str, value: f64) -> Result<f64> {
    if value > 0.0 && value.is_finite() {
        return Ok(value);
    }
    invalid(key, format!("is {value}; give a number above zero"))
}

pub(crate) fn non_negative(key: &'static str, value: f64) -> Result<f64> {
    if value >= 0.0 && value.is_finite() {
        return Ok(value);
    }
    invalid(key, format!("is {value}; give zero or a positive number"))
}

/// The greatest magnitude of a vector's component, a mass or a moment of inertia, in SI units. It is far beyond any
/// real scene, and small enough that energies cannot overflow.
const HUGE: f64 = 1e80;

/// Checks a size, in m.
pub(crate) fn length(key: &'static str, value: f64) -> Result<f64> {
    if (1e-12..=1e12).contains(&positive(key, value)?) {
        return Ok(value);
    }
    invalid(key, format!("is {value:e} m; give a size from 1e-12 to 1e12 m"))
}

/// Checks a mass or a moment of inertia.
pub(crate) fn inertial(key: &'static str, value: f64) -> Result<f64> {
    if (1.0 / HUGE..=HUGE).contains(&positive(key, value)?) {
        return Ok(value);
    }
    invalid(key, format!("is {value:e}, which is out of range; check it and the density"))
}

pub(crate) fn finite(key: &'static str, value: [f64; 3]) -> Result<DVec3> {
    if value.iter().all(|component| component.abs() <= HUGE) {
        return Ok(value.into());
    }
    invalid(key, format!("is {value:?}; give finite numbers of at most {HUGE:e}"))
}

/// Checks that a vector has a direction, and returns it with unit length.
pub(crate) fn direction(key: &'static str, value: [f64; 3]) -> Result<DVec3> {
    match finite(key, value)?.try_normalize() {
        Some(unit) => Ok(unit),
        None => invalid(key, format!("is {value:?}; give a direction, such as [0, 0, 1]")),
    }
}

/// Checks an interval of time, in s. Either end may be infinite.
pub(crate) fn span(key: &'static str, [from, until]: [f64; 2]) -> Result<[f64; 2]> {
    if from < until {
        return Ok([from, until]);
    }
    invalid(key, format!("runs from {from} to {until} s; put the start first"))
}
