//! Counts of the work, the transfers and the time that were asked of the device.

use std::time::Duration;

/// The stage of the step that the device's time is charged to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the stages of the step")]
pub enum Stage {
    Sort,
    Forces,
    FindContacts,
    BuildBlocks,
    Solve,
    Integrate,
    MeasureOverlap,
    RemoveOverlap,
    Flows,
    Measures,
}

/// What has been asked of the device so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    /// The number of dispatches of kernels.
    pub dispatches: u64,
    /// The number of times that the host has waited for data from the device.
    pub read_backs: u64,
    /// The bytes sent from the host to the device.
    pub uploaded: u64,
    /// The bytes sent from the device to the host.
    pub downloaded: u64,
    /// The bytes that the sweeps of [`Stage::Solve`] have read and written, whether or not a cache served them.
    pub swept: u64,
    /// The sum over those sweeps of their contacts.
    pub updates: u64,
    /// The number of steps in which the caller had to find room for the particles of inlets.
    pub refused_offers: u64,
    /// The device's own time for each [`Stage`], if it has timestamps.
    pub times: Option<[Duration; 10]>,
}
