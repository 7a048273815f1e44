//! The stages of cairnsim's step as WGSL kernels, and the buffers that they work on.
//!
//! A [`ResidentSpheres`] keeps spheres on the device through every stage. A [`Sweeper`] makes only the sweeps of a problem
//! that the host has built. No kernel has a race or adds floats in an order that could vary, so a device always
//! gives the same bits.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

mod bed;
mod device;
mod lent;
mod machines;
mod program;
mod session;
mod sweeps;
mod timer;

pub use bed::{
    ContactForce, ContactLaw, Load, Outlet, OverlapReport, RemovedSphere, ResidentSpheres,
    SavedState, Space, Sphere, SphereExtras, SphereState, StepSummary, SubstepSettings, Wall,
};
pub use device::{DeviceError, Gpu, Stage, Usage};
pub use lent::Sweeper;
