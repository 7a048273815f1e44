//! What cairnsim shows in a browser: replays, plots, and a run as it goes on. The page's own code is in
//! `viewer/`, at the top of the repository.
//!
//! This crate is internal, and its API may change in any release.

mod chunk;
mod decimate;
mod mouse_joint;
mod page;
mod recorder;
mod replay;
mod series;
mod server;
mod session;

pub use chunk::Chunk;
pub use page::{Mode, Page};
pub use recorder::{Header, Recorder};
pub use replay::Replay;
pub use series::Plots;
pub use session::{NextAction, Session};
