//! A bed's very bits, for a checkpoint or a copy.

use super::{Ledger, ResidentSpheres, Space};
use crate::device::Result;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// All that bears on a bed's later steps.
#[derive(Serialize, Deserialize)]
pub struct SavedState {
    ledger: Ledger,
    arrays: [ByteBuf; 9],
}

impl Ledger {
    fn arrays(&self) -> [(&'static str, usize); 9] {
        let (contacts, has_couples) = self.past;
        [
            ("places", self.slots),
            ("motions", self.slots),
            ("orientations", self.slots),
            ("tags", self.slots),
            ("specials", self.specials.len()),
            ("past_rows", self.ids),
            ("past_keys", contacts),
            ("past_forces", contacts),
            ("past_couples", if has_couples { contacts } else { 0 }),
        ]
    }
}

impl ResidentSpheres {
    /// Between two substeps.
    pub fn save(&mut self) -> Result<SavedState> {
        let arrays = self.session.read_all(self.ledger.arrays())?.map(ByteBuf::from);
        Ok(SavedState { ledger: self.ledger.clone(), arrays })
    }

    /// Whether an image that was read is whole.
    pub fn can_restore(&self, SavedState { ledger, arrays }: &SavedState) -> bool {
        let is_whole = |(&(name, count), bytes): (&(_, usize), &ByteBuf)| {
            count <= bytes.len() && self.session.locate(name, count).1 == bytes.len() as u64
        };
        ledger.here <= ledger.slots
            && ledger.grid.is_sound()
            && ledger.arrays().iter().zip(arrays).all(is_whole)
    }

    /// Into a new bed.
    pub fn restore(
        &mut self,
        space: Space,
        SavedState { ledger, arrays }: SavedState,
    ) -> Result<()> {
        (self.space, self.ledger) = (space, ledger);
        self.make_room()?;
        self.ledger
            .arrays()
            .into_iter()
            .zip(arrays)
            .try_for_each(|((name, _), bytes)| self.session.write(name, &bytes))
    }

    /// The space that it was loaded with.
    pub fn space(&self) -> Space {
        self.space
    }
}
