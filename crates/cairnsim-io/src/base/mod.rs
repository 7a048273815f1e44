//! What every layer uses: the error types, the formatting of messages, and the memory limit.

pub(crate) mod error;
pub(crate) mod messages;
pub(crate) mod escape;
pub(crate) mod memory;
