//! Why the device could not do its part.

/// A failure of the device, or a scene that it cannot hold.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says it")]
pub enum DeviceError {
    #[error("no GPU was found that has Vulkan, Metal or DX12; install its driver, or use the CPU")]
    NoAdapter,
    #[error("{name} cannot run the kernels ({why}); update its driver, or use the CPU")]
    Unsupported { name: String, why: String },
    #[error("the GPU has too little memory for this scene; use fewer bodies, or the CPU")]
    OutOfMemory,
    #[error(
        "the scene needs an array of {} MiB, and this GPU binds at most {} MiB; use fewer bodies, or the CPU",
        needed.div_ceil(1 << 20), limit >> 20
    )]
    TooLarge { needed: u64, limit: u64 },
    #[error("the GPU was lost ({0})")]
    Lost(String),
    #[error("too many bodies are within reach of each other")]
    Crowded,
    #[error("the state of a body is no longer finite")]
    NonFinite,
    #[error("a body is over 5e9 radii from the origin, which the GPU cannot hold; use the CPU")]
    OutOfRange,
    #[error("a body has a shape that the GPU has no kernel for; use the CPU")]
    UnsupportedShape,
}

pub(crate) type Result<T> = std::result::Result<T, DeviceError>;
