//! The packed constraint blocks of one patch.

use crate::bundle::{self, Bundle};
use crate::colour::Colouring;
use crate::constraint::{Constraints, Couple, FIXED, SphereContact, Units};
use crate::couple::Couples;
use crate::iterate::{Change, Pass};
use crate::jacobian::{Jacobian, Levered, Round};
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

impl<T: Real> Frame<'_, T> {
    fn ends<J>(&self, bundle: &Bundle<T, J>, lane: usize) -> [&Record<T>; 2] {
        bundle.slots.each_ref().map(|slots| &self.records[slots[lane] as usize])
    }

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
struct Contacts<T: Real, J: Jacobian<T>> {
    bundles: Vec<Bundle<T, J>>,
    /// One for each bundle, or none.
    couples: Vec<Couples<T, J::Turn>>,
    /// Of each contact, as far as the last that has one.
    pulls: Vec<T>,
    /// The lane of each contact, in the order given.
    places: Vec<u32>,
}

impl<T: Real, J: Jacobian<T>> Contacts<T, J> {
    fn pack<C>(
        &mut self,
        frame: &Frame<T>,
        colouring: &mut Colouring,
        (contacts, couples): (&[C], &[Couple]),
        point: impl Fn(&C) -> &SphereContact,
        finish: impl Fn(&mut Bundle<T, J>, usize, &C),
    ) {
        self.bundles.clear();
        self.couples.clear();
        self.pulls.clear();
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
        self.couples.resize(if couples.is_empty() { 0 } else { count }, Couples::default());
        for (k, (contact, &place)) in contacts.iter().zip(&self.places).enumerate() {
            let (index, lane) = (place as usize / T::LANES, place as usize % T::LANES);
            let bundle = &mut self.bundles[index];
            for (slots, body) in bundle.slots.iter_mut().zip(point(contact).bodies) {
                slots[lane] = frame.slot(body, index);
            }
            bundle.set(lane, point(contact), scales);
            finish(bundle, lane, contact);
            if point(contact).pull != 0.0 {
                self.pulls.resize(k, T::of(0.0));
                self.pulls.push(T::of(point(contact).pull * scales[1]));
            }
            if let Some(couple) = couples.get(k) {
                self.couples[index].set(lane, couple, frame.ends(bundle, lane), scales);
            }
        }
    }

    #[inline(never)]
    fn sweep(&mut self, level: Level, records: &mut [Record<T>], pass: &Pass) -> Change {
        dispatch!(level, simd => bundle::sweep(simd, &mut self.bundles, &mut self.couples, records, pass))
    }

    /// The bundle and lane of a contact.
    #[inline]
    fn place(&self, contact: usize) -> (usize, usize) {
        let place = self.places[contact] as usize;
        (place / T::LANES, place % T::LANES)
    }

    #[inline]
    fn impulse(&self, contact: usize) -> DVec3 {
        let (index, lane) = self.place(contact);
        let Bundle { impulse, normal, .. } = &self.bundles[index];
        match self.pulls.get(contact) {
            Some(pull) => impulse.get(lane) - normal.get(lane) * pull.widen(),
            None => impulse.get(lane),
        }
    }

    #[inline]
    fn is_pressed(&self, contact: usize) -> bool {
        let (index, lane) = self.place(contact);
        self.bundles[index].impulse.get(lane) != DVec3::ZERO
    }

    #[inline]
    fn couple(&self, contact: usize) -> Option<DVec3> {
        let (index, lane) = self.place(contact);
        Some(self.couples.get(index)?.impulse.get(lane))
    }

    fn shift_biases(&mut self, shift: impl Fn(usize) -> f64) {
        for contact in 0..self.places.len() {
            let (index, lane) = self.place(contact);
            let Bundle { bias, normal, .. } = &mut self.bundles[index];
            bias.set(lane, bias.get(lane) + normal.get(lane) * shift(contact));
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Patch<T: Real> {
    spheres: Contacts<T, Round>,
    general: Contacts<T, Levered<T>>,
    pub joints: Vec<JointBlock>,
}

impl<T: Real> Patch<T> {
    pub fn pack(&mut self, frame: &Frame<T>, colouring: &mut Colouring, given: &Constraints) {
        let couples = given.couples.split_at(given.spheres.len().min(given.couples.len()));
        let (spheres, general) = ((&given.spheres[..], couples.0), (&given.general[..], couples.1));
        self.spheres.pack(frame, colouring, spheres, |contact| contact, |_, _, _| {});
        let scale = 1.0 / frame.units.impulse();
        self.general.pack(
            frame,
            colouring,
            general,
            |contact| &contact.point,
            |bundle, lane, contact| {
                bundle.jacobian.set(lane, contact, frame.ends(bundle, lane), scale)
            },
        );
        self.joints.clear();
        self.joints.extend(given.joints.iter().map(|joint| {
            let slots = joint.bodies.map(|body| frame.slot(body, 0));
            JointBlock::new(joint, slots, frame.records, frame.units)
        }));
    }

    #[inline]
    pub fn impulse(&self, contact: usize) -> DVec3 {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.impulse(contact),
            Some(contact) => self.general.impulse(contact),
        }
    }

    #[inline]
    pub fn is_pressed(&self, contact: usize) -> bool {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.is_pressed(contact),
            Some(contact) => self.general.is_pressed(contact),
        }
    }

    #[inline]
    pub fn couple(&self, contact: usize) -> Option<DVec3> {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.couple(contact),
            Some(contact) => self.general.couple(contact),
        }
    }

    pub fn shift_biases(&mut self, shift: impl Fn(usize) -> f64) {
        let spheres = self.spheres.places.len();
        self.spheres.shift_biases(&shift);
        self.general.shift_biases(|contact| shift(spheres + contact));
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
