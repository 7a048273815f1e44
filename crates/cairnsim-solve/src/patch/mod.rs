//! The contacts of one patch, coloured and packed into SIMD bundles.
//!
//! The solver's array of bodies has, for each tile: the tile's own bodies, some dummy static bodies, and room for the
//! sub-bodies of mass splitting.

mod branches;
mod colour;
mod mass_splitting;

pub(crate) use branches::Branches;
pub(crate) use colour::Colouring;

use crate::constraint::{
    Compliance, Constraints, FIXED, RollingResistance, Scales, SphereContact, Units,
};
use crate::contact::bundle::{self, Bundle, Order};
use crate::contact::compliance::Compliances;
use crate::contact::jacobian::{GeneralJacobian, Jacobian, SphereJacobian};
use crate::contact::rolling::Resistances;
use crate::partition::make_room;
use crate::pass::{Pass, UpdateSize};
use crate::simd::lanes::{Real, SolverBody};
use cairnsim_tuning::sweeps::SUB_BODIES;
use fearless_simd::{Level, dispatch};
use glam::DVec3;
use mass_splitting::{SUB_BODY_ENTRIES, SplitBodies, SplitSlots};
use std::ops::Range;

/// The number of dummy static bodies after each tile's own. They have zero inverse mass, stand in for walls, and fill
/// unused lanes. Successive bundles take different ones, so that a bundle's load does not wait for the last one's
/// store.
const STATIC_ENTRIES: usize = 8;
/// The number of entries after each tile's own bodies: the dummy static bodies and the sub-bodies.
pub(crate) const EXTRA_ENTRIES: usize = STATIC_ENTRIES + SUB_BODY_ENTRIES;

/// The index in the solver's array of the body in `slot`.
#[inline]
pub(crate) fn entry_of(slot: u32, tile_size: usize) -> u32 {
    slot + slot / tile_size as u32 * EXTRA_ENTRIES as u32
}

/// What packing a patch needs to know about the bodies under it.
pub(crate) struct PatchContext<'a, T> {
    /// The slots of the bodies under the patch.
    pub span: Range<usize>,
    /// The number of contacts to reserve memory for.
    pub room: usize,
    pub tile_size: u32,
    pub solver_bodies: &'a [SolverBody<T>],
    pub units: Units,
    pub level: Level,
    /// Whether the masses under the patch differ enough for mass splitting to apply.
    pub may_split: bool,
}

impl<T: Real> PatchContext<'_, T> {
    fn stride(&self) -> usize {
        self.tile_size as usize + EXTRA_ENTRIES
    }

    /// The index in `solver_bodies` of a sub-body, given its number among the patch's sub-bodies.
    fn sub_body_slot(&self, sub_body: usize) -> u32 {
        let tile = sub_body / SUB_BODY_ENTRIES * self.stride();
        (tile + self.tile_size as usize + STATIC_ENTRIES + sub_body % SUB_BODY_ENTRIES) as u32
    }

    /// A body's slot, counted from the first body under the patch.
    #[inline]
    fn local(&self, body: u32) -> u32 {
        if body == FIXED { FIXED } else { body - self.span.start as u32 }
    }

    /// The index in `solver_bodies` of a body. For a wall, the number of the bundle chooses a dummy static body.
    #[inline]
    fn slot(&self, body: u32, block: usize) -> u32 {
        match self.local(body) {
            FIXED => self.tile_size + (block % STATIC_ENTRIES) as u32,
            local if local < self.tile_size => local,
            local => entry_of(local, self.tile_size as usize),
        }
    }
}

/// The contacts of a patch that have the Jacobian `J`.
#[derive(Clone, Default)]
struct Contacts<T: Real, J: Jacobian<T>> {
    bundles: Vec<Bundle<T, J>>,
    order: Order,
    /// The rolling resistance of each bundle. It is empty if no contact has any.
    resistances: Vec<Resistances<T, J::RollingJacobian>>,
    /// The compliance of each bundle. It is empty if all contacts are rigid.
    compliances: Vec<Compliances<T>>,
    /// The adhesive impulse of each contact, up to the last contact that has one.
    adhesions: Vec<T>,
    /// `bundle × LANES + lane` for each contact, in the order given.
    places: Vec<u32>,
    split_bodies: SplitBodies,
}

impl<T: Real, J: Jacobian<T>> Contacts<T, J> {
    fn pack<C>(
        &mut self,
        context: &PatchContext<T>,
        colouring: &mut Colouring,
        (contacts, resistances, compliances): (&[C], &[RollingResistance], &[Compliance]),
        point: impl Fn(&C) -> &SphereContact,
        finish: impl Fn(&mut Bundle<T, J>, usize, &C, [&SolverBody<T>; 2]),
    ) {
        self.bundles.clear();
        self.resistances.clear();
        self.compliances.clear();
        self.adhesions.clear();
        self.places.clear();
        self.split_bodies.clear();
        if contacts.is_empty() {
            return;
        }
        make_room(&mut self.places, contacts.len().max(context.room));
        let pairs = contacts.iter().map(|contact| point(contact).bodies.map(|b| context.local(b)));
        let bodies = context.span.len();
        if context.may_split {
            self.find_split_bodies(context, pairs.clone());
        }
        let split_bodies = &self.split_bodies;
        let pairs = pairs.enumerate().map(|(k, pair)| {
            pair.map(|body| {
                split_bodies.sub_body(body, k).map_or(body, |sub_body| (bodies + sub_body) as u32)
            })
        });
        let inactive = contacts.iter().map(|contact| point(contact).looks_inactive());
        let with_sub_bodies = bodies + split_bodies.slots.len() * SUB_BODIES;
        let lists = [&mut self.places, &mut self.order.colours];
        colouring.place(with_sub_bodies, T::LANES, pairs, inactive, lists);
        let count = self.order.colours.len();
        make_room(&mut self.bundles, count.max(context.room / T::LANES));
        self.bundles.extend((0..count).map(|index| Bundle::spare(context.slot(FIXED, index))));

        let sub_bodies: Vec<_> = split_bodies
            .slots
            .iter()
            .map(|split| mass_splitting::sub_body_of(&context.solver_bodies[split.body as usize]))
            .collect();
        let scales = Scales {
            velocity: 1.0 / context.units.velocity,
            impulse: 1.0 / context.units.impulse(),
        };
        self.resistances
            .resize(if resistances.is_empty() { 0 } else { count }, Resistances::default());
        self.compliances
            .resize(if compliances.is_empty() { 0 } else { count }, Compliances::default());
        for (&compliance, &place) in compliances.iter().zip(&self.places) {
            let (index, lane) = (place as usize / T::LANES, place as usize % T::LANES);
            self.compliances[index].set(lane, compliance, context.units);
        }
        for (k, (contact, &place)) in contacts.iter().zip(&self.places).enumerate() {
            let (index, lane) = (place as usize / T::LANES, place as usize % T::LANES);
            let bundle = &mut self.bundles[index];
            let mut slots = point(contact).bodies.map(|body| context.slot(body, index));
            let mut ends = slots.map(|slot| &context.solver_bodies[slot as usize]);
            for (side, body) in point(contact).bodies.into_iter().enumerate() {
                if let Some(sub_body) = split_bodies.sub_body(context.local(body), k) {
                    (slots[side], ends[side]) =
                        (context.sub_body_slot(sub_body), &sub_bodies[sub_body / SUB_BODIES]);
                }
                bundle.slots[side].set(lane, slots[side]);
            }
            bundle.set(lane, point(contact), scales);
            finish(bundle, lane, contact, ends);
            if point(contact).adhesion != 0.0 {
                self.adhesions.resize(k, T::of(0.0));
                self.adhesions.push(T::of(point(contact).adhesion * scales.impulse));
            }
            if let Some(resistance) = resistances.get(k) {
                self.resistances[index].set(lane, resistance, ends, scales);
            }
        }
    }

    fn find_split_bodies(
        &mut self,
        context: &PatchContext<T>,
        pairs: impl Iterator<Item = [u32; 2]>,
    ) {
        let slot = |local: u32| context.slot(local + context.span.start as u32, 0);
        let inverse_mass = |local| context.solver_bodies[slot(local) as usize].parts()[0].1;
        let room = context.solver_bodies.len() / context.stride() * (SUB_BODY_ENTRIES / SUB_BODIES);
        let found = self
            .split_bodies
            .find((context.span.len(), room), pairs, inverse_mass)
            .iter()
            .enumerate();
        self.split_bodies.slots = found
            .map(|(k, &split)| SplitSlots {
                body: slot(split),
                first_sub_body: context.sub_body_slot(k * SUB_BODIES),
            })
            .collect();
    }

    #[inline(never)]
    fn sweep(
        &mut self,
        level: Level,
        solver_bodies: &mut [SolverBody<T>],
        pass: &Pass,
    ) -> UpdateSize {
        if self.bundles.is_empty() {
            return UpdateSize::default();
        }
        self.split_bodies.split(solver_bodies);
        let mut change = dispatch!(level, simd => bundle::sweep(simd, (&mut self.bundles, &mut self.order), &mut self.resistances, &self.compliances, solver_bodies, pass));
        self.split_bodies.merge(solver_bodies);
        // The bundles hold `λ + adhesion n`, but these two passes are about `λ`.
        if matches!(pass, Pass::SumBiasWork | Pass::Scale(_)) {
            for (contact, adhesion) in self.adhesions.iter().enumerate() {
                let (index, lane) = self.place(contact);
                let Bundle { impulse, normal, bias, .. } = &mut self.bundles[index];
                let shift = normal.get(lane) * adhesion.widen();
                match pass {
                    Pass::Scale(factor) => {
                        impulse.set(lane, impulse.get(lane) + shift * (1.0 - factor))
                    }
                    _ => change.energy -= shift.dot(bias.get(lane)),
                }
            }
        }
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

    fn set_rolling_impulse(&mut self, contact: usize, impulse: DVec3) {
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
        match self.adhesions.get(contact) {
            Some(adhesion) => impulse.get(lane) - normal.get(lane) * adhesion.widen(),
            None => impulse.get(lane),
        }
    }

    #[inline(always)]
    fn normal(&self, contact: usize) -> DVec3 {
        let (index, lane) = self.place(contact);
        self.bundles[index].normal.get(lane)
    }

    #[inline(always)]
    fn is_pressed(&self, contact: usize) -> bool {
        let (index, lane) = self.place(contact);
        !self.bundles[index].impulse.is_zero_in(lane)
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

/// All contacts of one patch, in the problem's units.
#[derive(Clone, Default)]
pub(crate) struct Patch<T: Real> {
    spheres: Contacts<T, SphereJacobian>,
    general: Contacts<T, GeneralJacobian<T>>,
}

impl<T: Real> Patch<T> {
    pub fn pack(
        &mut self,
        context: &PatchContext<T>,
        colouring: &mut Colouring,
        given: &Constraints,
    ) {
        let resistances =
            given.resistances.split_at(given.spheres.len().min(given.resistances.len()));
        let compliances =
            given.compliances.split_at(given.spheres.len().min(given.compliances.len()));
        let spheres = (&given.spheres[..], resistances.0, compliances.0);
        let general = (&given.general[..], resistances.1, compliances.1);
        self.spheres.pack(context, colouring, spheres, |contact| contact, |_, _, _, _| {});
        let scale = 1.0 / context.units.impulse();
        self.general.pack(
            context,
            colouring,
            general,
            |contact| &contact.point,
            |bundle, lane, contact, ends| bundle.jacobian.set(lane, contact, ends, scale),
        );
        dispatch!(context.level, simd => for bundle in &mut self.general.bundles {
            bundle.jacobian.complete(simd, bundle.normal.load(simd));
        });
    }

    /// A contact's bias, and its cone impulse `λ + adhesion n`.
    pub fn lane(&self, contact: usize) -> [DVec3; 2] {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.lane(contact),
            Some(contact) => self.general.lane(contact),
        }
    }

    /// Replaces a contact's cone impulse, and counts the difference into its last step. The caller must update the
    /// bodies' velocities.
    pub fn set_impulse(&mut self, contact: usize, impulse: DVec3) {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.set_impulse(contact, impulse),
            Some(contact) => self.general.set_impulse(contact, impulse),
        }
    }

    /// Replaces the impulse of a contact's rolling resistance, if it has any.
    pub fn set_rolling_impulse(&mut self, contact: usize, impulse: DVec3) {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.set_rolling_impulse(contact, impulse),
            Some(contact) => self.general.set_rolling_impulse(contact, impulse),
        }
    }

    #[inline(always)]
    pub fn impulse(&self, contact: usize) -> DVec3 {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.impulse(contact),
            Some(contact) => self.general.impulse(contact),
        }
    }

    #[inline(always)]
    pub fn normal(&self, contact: usize) -> DVec3 {
        match contact.checked_sub(self.spheres.places.len()) {
            None => self.spheres.normal(contact),
            Some(contact) => self.general.normal(contact),
        }
    }

    #[inline(always)]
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

    pub fn has_general_contacts(&self) -> bool {
        !self.general.places.is_empty()
    }

    pub fn has_rolling_resistance(&self) -> bool {
        !(self.spheres.resistances.is_empty() && self.general.resistances.is_empty())
    }

    pub fn len(&self) -> usize {
        self.spheres.places.len() + self.general.places.len()
    }

    /// Makes a pass over the contacts of spheres and then the general ones, or the reverse if the pass is backward.
    pub fn sweep(
        &mut self,
        level: Level,
        solver_bodies: &mut [SolverBody<T>],
        pass: &Pass,
    ) -> UpdateSize {
        let mut change = UpdateSize::default();
        if pass.is_backward() {
            change += self.general.sweep(level, solver_bodies, pass);
            change += self.spheres.sweep(level, solver_bodies, pass);
        } else {
            change += self.spheres.sweep(level, solver_bodies, pass);
            change += self.general.sweep(level, solver_bodies, pass);
        }
        change
    }
}
