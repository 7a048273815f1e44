//! Reads a patch's contacts out of their bundles, for another device.

use super::{Contacts, Patch, SPARE_RECORDS};
use crate::constraint::{FIXED, RollingResistance};
use crate::contact::jacobian::Jacobian;
use cairnsim_tuning::sweeps::SUB_BODIES;
use glam::{DMat3, DVec3};

/// One contact as the sweep sees it.
#[derive(Clone, Copy, Debug)]
pub struct OffloadedContact {
    /// The second may be [`FIXED`](crate::FIXED).
    pub bodies: [u32; 2],
    /// From the second body to the first.
    pub normal: DVec3,
    /// Its velocity with no impulses.
    pub bias: DVec3,
    /// The coefficient of friction.
    pub friction: f64,
    /// Without its pull, so that it lies in the cone.
    pub impulse: DVec3,
    /// `L_a` and `−L_b`, and the grip, unless it is a contact of spheres.
    pub levers: Option<([DMat3; 2], f64)>,
    /// With `−T_b` as its second turn.
    pub resistance: Option<RollingResistance>,
}

impl<J: Jacobian<f32>> Contacts<f32, J> {
    /// The patch's tiles have `tile_size` bodies each, from `first_body` on.
    fn unpack(&self, contact: usize, [first_body, tile_size]: [u32; 2]) -> OffloadedContact {
        let body = |slot: u32| {
            let copied = |hub: &&[u32; 2]| (hub[1]..hub[1] + SUB_BODIES as u32).contains(&slot);
            let slot = self.hubs.slots.iter().find(copied).map_or(slot, |hub| hub[0]);
            let stride = tile_size + SPARE_RECORDS as u32;
            let (tile, place) = (slot / stride, slot % stride);
            if place < tile_size { first_body + tile * tile_size + place } else { FIXED }
        };
        let (index, lane) = self.place(contact);
        let bundle = &self.bundles[index];
        OffloadedContact {
            bodies: [0, 1].map(|side| body(bundle.slots[side].get(lane))),
            normal: bundle.normal.get(lane),
            bias: bundle.bias.get(lane),
            friction: bundle.friction.0[lane].into(),
            impulse: bundle.impulse.get(lane),
            levers: bundle.jacobian.levers(lane),
            resistance: self.resistances.get(index).map(|resistances| resistances.get(lane)),
        }
    }
}

impl Patch<f32> {
    pub fn unpack(&self, contact: usize, tiles: [u32; 2]) -> OffloadedContact {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.unpack(contact, tiles),
            Some(contact) => self.general.unpack(contact, tiles),
        }
    }
}
