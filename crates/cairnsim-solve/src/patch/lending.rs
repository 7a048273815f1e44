//! Reads a patch's contacts out of their bundles, for another device.

use super::{Contacts, Patch, SPARE_RECORDS};
use crate::constraint::FIXED;
use crate::hubs::COPIES;
use crate::jacobian::Jacobian;
use crate::loan::Lane;

impl<J: Jacobian<f32>> Contacts<f32, J> {
    /// The patch's tiles have `tile_size` bodies each, from `first_body` on.
    fn unpack(&self, contact: usize, [first_body, tile_size]: [u32; 2]) -> Lane {
        let body = |slot: u32| {
            let copied = |hub: &&[u32; 2]| (hub[1]..hub[1] + COPIES as u32).contains(&slot);
            let slot = self.hubs.slots.iter().find(copied).map_or(slot, |hub| hub[0]);
            let stride = tile_size + SPARE_RECORDS as u32;
            let (tile, place) = (slot / stride, slot % stride);
            if place < tile_size { first_body + tile * tile_size + place } else { FIXED }
        };
        let (index, lane) = self.place(contact);
        let bundle = &self.bundles[index];
        Lane {
            bodies: [0, 1].map(|side| body(bundle.slots[side].get(lane))),
            normal: bundle.normal.get(lane),
            bias: bundle.bias.get(lane),
            friction: bundle.friction.0[lane].into(),
            impulse: bundle.impulse.get(lane),
            levers: bundle.jacobian.levers(lane),
            couple: self.couples.get(index).map(|couples| couples.get(lane)),
        }
    }
}

impl Patch<f32> {
    pub fn unpack(&self, contact: usize, tiles: [u32; 2]) -> Lane {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.unpack(contact, tiles),
            Some(contact) => self.general.unpack(contact, tiles),
        }
    }
}
