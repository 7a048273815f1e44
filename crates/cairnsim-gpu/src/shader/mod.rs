//! The list of all WGSL files, and the opening of a device with them.

#[cfg(test)]
mod tests;

use crate::error::Result;
use crate::runtime::device::Gpu;

/// The files that are joined into one shader module. WGSL has one scope for all of them.
const SOURCES: [&str; 21] = [
    include_str!("../runtime/common.wgsl"),
    include_str!("../runtime/scan.wgsl"),
    include_str!("../sweep/cone.wgsl"),
    include_str!("../sweep/sweep.wgsl"),
    include_str!("../sweep/coarse.wgsl"),
    include_str!("../offload/articulations.wgsl"),
    include_str!("../resident/spheres.wgsl"),
    include_str!("../resident/grid.wgsl"),
    include_str!("../resident/columns.wgsl"),
    include_str!("../resident/walls.wgsl"),
    include_str!("../resident/contacts.wgsl"),
    include_str!("../resident/colour.wgsl"),
    include_str!("../resident/leapfrog.wgsl"),
    include_str!("../resident/constraints.wgsl"),
    include_str!("../resident/curvature.wgsl"),
    include_str!("../resident/fixed_sum.wgsl"),
    include_str!("../resident/restitution.wgsl"),
    include_str!("../resident/loads.wgsl"),
    include_str!("../resident/work.wgsl"),
    include_str!("../resident/overlap.wgsl"),
    include_str!("../resident/outlets.wgsl"),
];

impl Gpu {
    /// Opens the fastest adapter. It stays open for the whole process, so that its kernels are compiled once.
    pub fn open() -> Result<Self> {
        Self::shared(&SOURCES)
    }
}
