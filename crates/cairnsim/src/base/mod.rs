//! What every other layer uses: ids, errors, time, rotations and the encoding of snapshots.

pub(crate) mod error;
pub(crate) mod ids;
pub(crate) mod knots;
pub(crate) mod rotation;
pub(crate) mod time;
