//! The packed constraint blocks of one patch.

use crate::bundle::{self, Bundle, Jacobian, Levered, Round};
use crate::colour::Colouring;
use crate::constraint::{Constraints, FIXED, SphereContact, Units};
use crate::iterate::{Change, Pass};
use crate::joint::JointBlock;
use crate::lanes::{Real, Record};
use fearless_simd::{Level, dispatch};
use glam::DVec3;
use std::ops::Range;

/// Records of zero mobility after each tile's bodies, which stand for fixed bodies and fill spare
/// lanes. Bundles take them in turn, so that one does not wait for the last one's store.
pub(crate) const STILL_RECORDS: usize = 8;

/// Where a patch's bodies lie among the records under it.
pub(crate) struct Frame<'a, T> {
    pub span: Range<usize>,
    pub room: usize,
    pub tile_size: u32,
    pub records: &'a [Record<T>],
    pub units: Units,
}

impl<T> Frame<'_, T> {
    #[inline]
    fn local(&self, body: u32) -> u32 {
        if body == FIXED { FIXED } else { body - self.span.start as u32 }
    }

    #[inline]
    fn slot(&self, body: u32, block: usize) -> u32 {
        match self.local(body) {
            FIXED => self.tile_size + (block % STILL_RECORDS) as u32,
            local if local < self.tile_size => local,
            local => local + local / self.tile_size * STILL_RECORDS as u32,
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Contacts<T: Real, J> {
    bundles: Vec<Bundle<T, J>>,
    /// The lane of each contact, in the order given.
    places: Vec<u32>,
}

impl<T: Real, J: Jacobian<T>> Contacts<T, J> {
    fn pack<C>(
        &mut self,
        frame: &Frame<T>,
        colouring: &mut Colouring,
        contacts: &[C],
        point: impl Fn(&C) -> &SphereContact,
        finish: impl Fn(&mut Bundle<T, J>, usize, &C),
    ) {
        self.bundles.clear();
        self.places.clear();
        if contacts.is_empty() {
            return;
        }
        self.places.reserve(frame.room);
        let pairs = contacts.iter().map(|contact| point(contact).bodies.map(|b| frame.local(b)));
        let count = colouring.place(frame.span.len(), T::LANES, pairs, &mut self.places);
        if count > self.bundles.capacity() {
            self.bundles.reserve_exact((count + count / 16).max(frame.room / T::LANES));
        }
        self.bundles.extend((0..count).map(|index| Bundle::spare(frame.slot(FIXED, index))));

        let scales = [1.0 / frame.units.velocity, 1.0 / frame.units.impulse()];
        for (contact, &place) in contacts.iter().zip(&self.places) {
            let (index, lane) = (place as usize / T::LANES, place as usize % T::LANES);
            let bundle = &mut self.bundles[index];
            for (slots, body) in bundle.slots.iter_mut().zip(point(contact).bodies) {
                slots[lane] = frame.slot(body, index);
            }
            bundle.set(lane, point(contact), scales);
            finish(bundle, lane, contact);
        }
    }

    #[inline(never)]
    fn sweep(&mut self, level: Level, records: &mut [Record<T>], pass: &Pass) -> Change {
        dispatch!(level, simd => bundle::sweep(simd, &mut self.bundles, records, pass))
    }

    #[inline]
    pub fn impulse(&self, contact: usize) -> DVec3 {
        let place = self.places[contact] as usize;
        self.bundles[place / T::LANES].impulse.get(place % T::LANES)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Patch<T: Real> {
    pub spheres: Contacts<T, Round>,
    pub general: Contacts<T, Levered<T>>,
    pub joints: Vec<JointBlock>,
}

impl<T: Real> Patch<T> {
    pub fn pack(&mut self, frame: &Frame<T>, colouring: &mut Colouring, given: &Constraints) {
        self.spheres.pack(frame, colouring, &given.spheres, |contact| contact, |_, _, _| {});
        self.general.pack(
            frame,
            colouring,
            &given.general,
            |contact| &contact.point,
            |bundle, lane, contact| {
                let bodies = [0, 1].map(|side| &frame.records[bundle.slots[side][lane] as usize]);
                bundle.jacobian.set(lane, contact.point.normal, contact.levers, bodies);
            },
        );
        self.joints.clear();
        self.joints.extend(given.joints.iter().map(|joint| {
            let slots = joint.bodies.map(|body| frame.slot(body, 0));
            JointBlock::new(joint, slots, frame.records, frame.units)
        }));
    }

    pub fn len(&self) -> usize {
        self.spheres.places.len() + self.general.places.len() + self.joints.len()
    }

    /// Spheres, general contacts, then joints; a backward pass mirrors that.
    pub fn sweep(&mut self, level: Level, records: &mut [Record<T>], pass: &Pass) -> Change {
        let mut change = Change::default();
        if pass.is_backward() {
            self.joints.iter_mut().rev().for_each(|joint| change += joint.sweep(records, pass));
            change += self.general.sweep(level, records, pass);
            change += self.spheres.sweep(level, records, pass);
        } else {
            change += self.spheres.sweep(level, records, pass);
            change += self.general.sweep(level, records, pass);
            self.joints.iter_mut().for_each(|joint| change += joint.sweep(records, pass));
        }
        change
    }
}
