//! The packed constraint blocks of one patch.

mod colour;
mod mass_splitting;
mod unpack;

pub(crate) use colour::Colouring;
pub use unpack::OffloadedContact;

use crate::constraint::{Constraints, FIXED, RollingResistance, SphereContact, Units};
use crate::contact::bundle::{self, Bundle};
use crate::contact::jacobian::{Jacobian, Levered, Round};
use crate::contact::rolling::Couples;
use crate::partition::make_room;
use crate::pass::{Change, Pass};
use crate::simd::lanes::{Real, Record};
use cairnsim_tuning::sweeps::SUB_BODIES;
use fearless_simd::{Level, dispatch};
use glam::DVec3;
use mass_splitting::{COPY_RECORDS, Hubs};
use std::ops::Range;

/// Records of zero mobility after each tile's bodies, which stand for fixed bodies and fill spare
/// lanes. Bundles take them in turn, so that one does not wait for the last one's store.
const STILL_RECORDS: usize = 8;
/// All that come after a tile's bodies.
pub(crate) const SPARE_RECORDS: usize = STILL_RECORDS + COPY_RECORDS;

/// Where a patch's bodies lie among the records under it.
pub(crate) struct Frame<'a, T> {
    pub span: Range<usize>,
    pub room: usize,
    pub tile_size: u32,
    pub records: &'a [Record<T>],
    pub units: Units,
    pub level: Level,
    /// Whether any body is heavy enough beside another to be a hub.
    pub is_uneven: bool,
}

impl<T: Real> Frame<'_, T> {
    fn stride(&self) -> usize {
        self.tile_size as usize + SPARE_RECORDS
    }

    /// Of a copy of a hub.
    fn copy_slot(&self, copy: usize) -> u32 {
        let tile = copy / COPY_RECORDS * self.stride();
        (tile + self.tile_size as usize + STILL_RECORDS + copy % COPY_RECORDS) as u32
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
            local => local + local / self.tile_size * SPARE_RECORDS as u32,
        }
    }
}

#[derive(Clone, Default)]
struct Contacts<T: Real, J: Jacobian<T>> {
    bundles: Vec<Bundle<T, J>>,
    /// One for each bundle, or none.
    resistances: Vec<Couples<T, J::Turn>>,
    /// Of each contact, as far as the last that has one.
    pulls: Vec<T>,
    /// The lane of each contact, in the order given.
    places: Vec<u32>,
    hubs: Hubs,
}

impl<T: Real, J: Jacobian<T>> Contacts<T, J> {
    fn pack<C>(
        &mut self,
        frame: &Frame<T>,
        colouring: &mut Colouring,
        (contacts, resistances): (&[C], &[RollingResistance]),
        point: impl Fn(&C) -> &SphereContact,
        finish: impl Fn(&mut Bundle<T, J>, usize, &C, [&Record<T>; 2]),
    ) {
        self.bundles.clear();
        self.resistances.clear();
        self.pulls.clear();
        self.places.clear();
        self.hubs.clear();
        if contacts.is_empty() {
            return;
        }
        make_room(&mut self.places, contacts.len().max(frame.room));
        let pairs = contacts.iter().map(|contact| point(contact).bodies.map(|b| frame.local(b)));
        let bodies = frame.span.len();
        if frame.is_uneven {
            self.find_hubs(frame, pairs.clone());
        }
        let hubs = &self.hubs;
        let pairs = pairs.enumerate().map(|(k, pair)| {
            pair.map(|body| hubs.copy(body, k).map_or(body, |copy| (bodies + copy) as u32))
        });
        let idle = contacts.iter().map(|contact| point(contact).looks_idle());
        let with_copies = bodies + hubs.slots.len() * SUB_BODIES;
        let count = colouring.place(with_copies, T::LANES, pairs, idle, &mut self.places);
        make_room(&mut self.bundles, count.max(frame.room / T::LANES));
        self.bundles.extend((0..count).map(|index| Bundle::spare(frame.slot(FIXED, index))));

        let copies: Vec<_> = hubs
            .slots
            .iter()
            .map(|hub| mass_splitting::lighter(&frame.records[hub[0] as usize]))
            .collect();
        let scales = [1.0 / frame.units.velocity, 1.0 / frame.units.impulse()];
        self.resistances.resize(if resistances.is_empty() { 0 } else { count }, Couples::default());
        for (k, (contact, &place)) in contacts.iter().zip(&self.places).enumerate() {
            let (index, lane) = (place as usize / T::LANES, place as usize % T::LANES);
            let bundle = &mut self.bundles[index];
            let mut slots = point(contact).bodies.map(|body| frame.slot(body, index));
            let mut ends = slots.map(|slot| &frame.records[slot as usize]);
            for (side, body) in point(contact).bodies.into_iter().enumerate() {
                if let Some(copy) = hubs.copy(frame.local(body), k) {
                    (slots[side], ends[side]) = (frame.copy_slot(copy), &copies[copy / SUB_BODIES]);
                }
                bundle.slots[side].set(lane, slots[side]);
            }
            bundle.set(lane, point(contact), scales);
            finish(bundle, lane, contact, ends);
            if point(contact).adhesion != 0.0 {
                self.pulls.resize(k, T::of(0.0));
                self.pulls.push(T::of(point(contact).adhesion * scales[1]));
            }
            if let Some(resistance) = resistances.get(k) {
                self.resistances[index].set(lane, resistance, ends, scales);
            }
        }
    }

    fn find_hubs(&mut self, frame: &Frame<T>, pairs: impl Iterator<Item = [u32; 2]>) {
        let slot = |local: u32| frame.slot(local + frame.span.start as u32, 0);
        let inverse_mass = |local| frame.records[slot(local) as usize].parts()[0].1;
        let room = frame.records.len() / frame.stride() * (COPY_RECORDS / SUB_BODIES);
        let found =
            self.hubs.find((frame.span.len(), room), pairs, inverse_mass).iter().enumerate();
        self.hubs.slots =
            found.map(|(k, &hub)| [slot(hub), frame.copy_slot(k * SUB_BODIES)]).collect();
    }

    #[inline(never)]
    fn sweep(&mut self, level: Level, records: &mut [Record<T>], pass: &Pass) -> Change {
        if self.bundles.is_empty() {
            return Change::default();
        }
        self.hubs.split(records);
        let change = dispatch!(level, simd => bundle::sweep(simd, &mut self.bundles, &mut self.resistances, records, pass));
        self.hubs.merge(records);
        change
    }

    fn lane(&self, contact: usize) -> [DVec3; 2] {
        let (index, lane) = self.place(contact);
        [self.bundles[index].bias.get(lane), self.bundles[index].impulse.get(lane)]
    }

    fn set_impulse(&mut self, contact: usize, impulse: DVec3) {
        let (index, lane) = self.place(contact);
        self.bundles[index].set_impulse(lane, impulse);
    }

    fn set_couple(&mut self, contact: usize, impulse: DVec3) {
        let (index, lane) = self.place(contact);
        if let Some(resistances) = self.resistances.get_mut(index) {
            resistances.impulse.set(lane, impulse);
        }
    }

    /// The bundle and lane of a contact.
    #[inline]
    fn place(&self, contact: usize) -> (usize, usize) {
        let place = self.places[contact] as usize;
        (place / T::LANES, place % T::LANES)
    }

    #[inline(always)]
    fn impulse(&self, contact: usize) -> DVec3 {
        let (index, lane) = self.place(contact);
        let Bundle { impulse, normal, .. } = &self.bundles[index];
        match self.pulls.get(contact) {
            Some(adhesion) => impulse.get(lane) - normal.get(lane) * adhesion.widen(),
            None => impulse.get(lane),
        }
    }

    #[inline]
    fn is_pressed(&self, contact: usize) -> bool {
        let (index, lane) = self.place(contact);
        self.bundles[index].impulse.get(lane) != DVec3::ZERO
    }

    #[inline]
    fn resistance(&self, contact: usize) -> Option<DVec3> {
        let (index, lane) = self.place(contact);
        Some(self.resistances.get(index)?.impulse.get(lane))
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
    has_grip: bool,
}

impl<T: Real> Patch<T> {
    pub fn pack(&mut self, frame: &Frame<T>, colouring: &mut Colouring, given: &Constraints) {
        let resistances =
            given.resistances.split_at(given.spheres.len().min(given.resistances.len()));
        let (spheres, general) =
            ((&given.spheres[..], resistances.0), (&given.general[..], resistances.1));
        self.spheres.pack(frame, colouring, spheres, |contact| contact, |_, _, _, _| {});
        self.has_grip = given.general.iter().any(|contact| contact.shear_cohesion != 0.0);
        let scale = 1.0 / frame.units.impulse();
        self.general.pack(
            frame,
            colouring,
            general,
            |contact| &contact.point,
            |bundle, lane, contact, ends| bundle.jacobian.set(lane, contact, ends, scale),
        );
        dispatch!(frame.level, simd => for bundle in &mut self.general.bundles {
            bundle.jacobian.complete(simd, bundle.normal.load(simd));
        });
    }

    /// A contact's bias, and its impulse without the pull.
    pub fn lane(&self, contact: usize) -> [DVec3; 2] {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.lane(contact),
            Some(contact) => self.general.lane(contact),
        }
    }

    /// Replaces that impulse, as a part of the last sweep. The bodies are the caller's to move.
    pub fn set_impulse(&mut self, contact: usize, impulse: DVec3) {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.set_impulse(contact, impulse),
            Some(contact) => self.general.set_impulse(contact, impulse),
        }
    }

    /// Replaces the impulse of its couple, if it has one.
    pub fn set_couple(&mut self, contact: usize, impulse: DVec3) {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.set_couple(contact, impulse),
            Some(contact) => self.general.set_couple(contact, impulse),
        }
    }

    #[inline(always)]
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
    pub fn resistance(&self, contact: usize) -> Option<DVec3> {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.resistance(contact),
            Some(contact) => self.general.resistance(contact),
        }
    }

    pub fn shift_biases(&mut self, shift: impl Fn(usize) -> f64) {
        let spheres = self.spheres.places.len();
        self.spheres.shift_biases(&shift);
        self.general.shift_biases(|contact| shift(spheres + contact));
    }

    /// Whether any contact has cohesion or mortar.
    pub fn adheres(&self) -> bool {
        self.has_grip || !(self.spheres.pulls.is_empty() && self.general.pulls.is_empty())
    }

    pub fn is_levered(&self) -> bool {
        !self.general.places.is_empty()
    }

    pub fn has_couples(&self) -> bool {
        !(self.spheres.resistances.is_empty() && self.general.resistances.is_empty())
    }

    pub fn len(&self) -> usize {
        self.spheres.places.len() + self.general.places.len()
    }

    /// Spheres, then general contacts; a backward pass mirrors that.
    pub fn sweep(&mut self, level: Level, records: &mut [Record<T>], pass: &Pass) -> Change {
        let mut change = Change::default();
        if pass.is_backward() {
            change += self.general.sweep(level, records, pass);
            change += self.spheres.sweep(level, records, pass);
        } else {
            change += self.spheres.sweep(level, records, pass);
            change += self.general.sweep(level, records, pass);
        }
        change
    }
}
