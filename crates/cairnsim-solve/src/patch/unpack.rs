//! Reads a patch's contacts out of their bundles, for sweeps on the GPU.

use super::mass_splitting::SplitSlots;
use super::{Contacts, EXTRA_ENTRIES, Patch};
use crate::constraint::{Compliance, FIXED, RollingResistance};
use crate::contact::jacobian::Jacobian;
use cairnsim_tuning::sweeps::SUB_BODIES;
use glam::{DMat3, DVec3};

/// One contact of an [`OffloadedProblem`](crate::OffloadedProblem), in the problem's units.
#[derive(Clone, Copy, Debug)]
pub struct OffloadedContact {
    /// The slots of the two bodies. The second may be [`FIXED`].
    pub bodies: [u32; 2],
    /// The unit normal, from the second body to the first.
    pub normal: DVec3,
    /// The contact velocity with no impulses.
    pub bias: DVec3,
    /// The coefficient of friction.
    pub friction: f64,
    /// `λ + adhesion n`, which lies in the friction cone.
    pub impulse: DVec3,
    /// The lever-arm matrices `L_a` and `−L_b`, and the shear cohesion. It is `None` for a contact of spheres.
    pub levers: Option<([DMat3; 2], f64)>,
    /// The rolling resistance, with `−T_b` as its second Jacobian.
    pub resistance: Option<RollingResistance>,
    /// The compliance, unless all contacts of its patch are rigid.
    pub compliance: Option<Compliance>,
}

impl<J: Jacobian<f32>> Contacts<f32, J> {
    /// Reads one contact. The patch's tiles have `tile_size` bodies each, from the slot `first_body` on.
    fn unpack(&self, contact: usize, [first_body, tile_size]: [u32; 2]) -> OffloadedContact {
        let body = |slot: u32| {
            let is_own_sub_body = |split: &&SplitSlots| {
                (split.first_sub_body..split.first_sub_body + SUB_BODIES as u32).contains(&slot)
            };
            let slot = self
                .split_bodies
                .slots
                .iter()
                .find(is_own_sub_body)
                .map_or(slot, |split| split.body);
            let stride = tile_size + EXTRA_ENTRIES as u32;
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
            compliance: self.compliances.get(index).map(|compliances| compliances.get(lane)),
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
