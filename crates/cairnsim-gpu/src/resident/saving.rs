//! Saves and restores the exact state of the resident spheres, for checkpoints and for copies of a world.

use super::interface::Space;
use super::system::{CacheSize, Metadata, ResidentSpheres};
use crate::error::Result;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// The number of buffers that are saved.
const BUFFERS: usize = 10;

/// All the state that affects the later steps of [`ResidentSpheres`], with the device's buffers as raw bytes. The
/// walls, the laws and the outlets are left out, because the host uploads them again.
#[derive(Serialize, Deserialize)]
pub struct SavedState {
    metadata: Metadata,
    buffers: [ByteBuf; BUFFERS],
}

impl Metadata {
    /// The name of each buffer that is saved, and its number of items.
    fn saved_buffers(&self) -> [(&'static str, usize); BUFFERS] {
        let CacheSize { contacts, has_rolling } = self.cache;
        [
            ("positions", self.slots),
            ("motions", self.slots),
            ("orientations", self.slots),
            ("tags", self.slots),
            ("extras", self.extras.len()),
            ("cached_ranges", self.ids),
            ("cached_keys", contacts),
            ("cached_forces", contacts),
            ("cached_rolling", if has_rolling { contacts } else { 0 }),
            ("columns", self.slots.saturating_mul(self.columns)),
        ]
    }
}

impl ResidentSpheres {
    /// Downloads the state. It must be called between two substeps.
    pub fn save(&mut self) -> Result<SavedState> {
        let buffers = self.session.read_all(self.metadata.saved_buffers())?.map(ByteBuf::from);
        Ok(SavedState { metadata: self.metadata.clone(), buffers })
    }

    /// Whether a state that was read from a file is consistent: its grid is usable, and each buffer has the size that
    /// the counts imply.
    pub fn can_restore(&self, SavedState { metadata, buffers }: &SavedState) -> bool {
        // The first test keeps a damaged count from overflowing in the second.
        let has_its_size = |(&(name, count), bytes): (&(_, usize), &ByteBuf)| {
            count <= bytes.len() && self.session.bytes(name, count) == bytes.len() as u64
        };
        metadata.present <= metadata.slots
            && metadata.grid.is_valid()
            && metadata.saved_buffers().iter().zip(buffers).all(has_its_size)
    }

    /// Uploads a saved state. `self` must be as [`Self::new`] made it.
    pub fn restore(&mut self, space: Space, saved: SavedState) -> Result<()> {
        (self.space, self.metadata) = (space, saved.metadata);
        self.reserve_spheres()?;
        let mut buffers = self.metadata.saved_buffers().into_iter().zip(saved.buffers);
        buffers.try_for_each(|((name, _), bytes)| self.session.write(name, &bytes))
    }
}
