//! Contact blocks, one to each lane of a bundle, and the one kernel that sweeps them.

use super::cone::Local;
use super::jacobian::Jacobian;
use super::rolling::Couples;
use crate::constraint::SphereContact;
use crate::options::FrictionModel;
use crate::pass::{Change, Pass, Rule};
use crate::simd::lanes::{
    Bodies, Real, Record, Row, Rows, Vector, Wide, align_stack, prefetch, splat,
};
use crate::simd::slots::Slots;
use fearless_simd::{Simd, prelude::*};
use glam::DVec3;

/// Contacts that share no free body. Spare lanes are all zeros between two still records;
/// `TINY` in their response keeps their update at zero.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bundle<T: Real, J> {
    pub slots: [Slots; 2],
    pub normal: Rows<T>,
    pub bias: Rows<T>,
    pub friction: Row<T>,
    pub jacobian: J,
    /// Without the pull, so that it lies in the cone.
    pub impulse: Rows<T>,
    /// What the last sweep added to the impulse, its momentum included. At first, the whole guess.
    step: Rows<T>,
}

impl<T: Real, J: Jacobian<T>> Bundle<T, J> {
    pub fn spare(still_record: u32) -> Self {
        Self { slots: [Slots::all(still_record); 2], ..Self::default() }
    }

    /// Fills a lane with `contact`, whose bias and impulse are multiplied by `scales`.
    #[inline]
    pub fn set(&mut self, lane: usize, contact: &SphereContact, scales: [f64; 2]) {
        self.normal.set(lane, contact.normal);
        self.bias.set(lane, contact.bias * scales[0]);
        self.friction.0[lane] = T::of(contact.friction);
        self.impulse.set(lane, (contact.impulse + contact.normal * contact.adhesion) * scales[1]);
        self.step.set(lane, contact.impulse * scales[1]);
    }

    pub fn set_impulse(&mut self, lane: usize, impulse: DVec3) {
        self.step.set(lane, self.step.get(lane) + (impulse - self.impulse.get(lane)));
        self.impulse.set(lane, impulse);
    }

    /// Whether no lane has an impulse, or momentum towards one.
    #[inline(always)]
    fn is_idle<S: Simd>(&self, simd: S, resistances: Option<&Couples<T, J::Turn>>) -> bool {
        self.impulse.is_zero(simd)
            && self.step.is_zero(simd)
            && match resistances {
                Some(resistances) => {
                    resistances.impulse.is_zero(simd) && resistances.step.is_zero(simd)
                }
                None => true,
            }
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, records: &mut [Record<T>]) -> [Bodies<T, S>; 2] {
        let [a, b] = &self.slots;
        [
            Bodies::gather(simd, &a.among(simd, records)),
            Bodies::gather(simd, &b.among(simd, records)),
        ]
    }

    #[inline(always)]
    fn velocity<S: Simd>(&self, simd: S, bodies: &[Bodies<T, S>; 2]) -> Vector<T, S> {
        (bodies[0].velocity - bodies[1].velocity + self.bias.load(simd))
            + self.jacobian.rubbing(simd, self.normal.load(simd), bodies)
    }

    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, [a, b]: &mut [Bodies<T, S>; 2], impulse: Vector<T, S>) {
        let twists = self.jacobian.twists(simd, self.normal.load(simd), impulse);
        a.velocity = a.velocity.plus(impulse, a.linear);
        b.velocity = b.velocity.plus(impulse, -b.linear);
        a.spin = a.spin.plus(twists[0], a.angular);
        b.spin = b.spin.plus(twists[1], b.angular);
    }

    #[inline(always)]
    fn scatter<S: Simd>(&self, simd: S, [a, b]: [Bodies<T, S>; 2], records: &mut [Record<T>]) {
        a.scatter(&mut self.slots[0].among(simd, records));
        b.scatter(&mut self.slots[1].among(simd, records));
    }
}

/// Makes one pass over `bundles`. `resistances` has one for each, or is empty.
#[inline(always)]
pub(crate) fn sweep<T: Real, S: Simd, J: Jacobian<T>>(
    simd: S,
    bundles: &mut [Bundle<T, J>],
    resistances: &mut [Couples<T, J::Turn>],
    records: &mut [Record<T>],
    pass: &Pass,
) -> Change {
    align_stack();
    let mut sums = Sums::<T, S>([splat::<T, S>(simd, 0.0); 3]);
    match *pass {
        Pass::ApplyStep => {
            for (k, bundle) in bundles.iter().enumerate() {
                let (mut bodies, impulse) = (bundle.gather(simd, records), bundle.step.load(simd));
                sums.add(impulse, bundle.jacobian.response(simd, &bodies).normal);
                bundle.push(simd, &mut bodies, impulse);
                if let Some(resistances) = resistances.get(k) {
                    resistances.push(simd, &mut bodies, resistances.step.load(simd));
                }
                bundle.scatter(simd, bodies, records);
            }
        }
        Pass::Weigh => {
            let own = bundles.iter().map(|it| [&it.impulse, &it.bias]);
            for [impulse, bias] in own.chain(resistances.iter().map(|it| [&it.impulse, &it.bias])) {
                sums.0[0] += impulse.load(simd).dot(bias.load(simd));
            }
        }
        Pass::Scale(share) => {
            let share = splat::<T, S>(simd, share);
            let own = bundles.iter_mut().flat_map(|it| [&mut it.impulse, &mut it.step]);
            for rows in
                own.chain(resistances.iter_mut().flat_map(|it| [&mut it.impulse, &mut it.step]))
            {
                rows.store(rows.load(simd) * share);
            }
        }
        // A copy of the kernel in which the usual rule is constant has fewer branches, and is 5% faster.
        Pass::Relax(rule) if rule == rule.usual() && resistances.is_empty() => {
            relax(simd, bundles, &mut [], records, rule.usual(), &mut sums);
        }
        Pass::Relax(rule) => relax(simd, bundles, resistances, records, rule, &mut sums),
    }
    sums.total()
}

/// Updates each bundle in turn.
#[inline(always)]
fn relax<T: Real, S: Simd, J: Jacobian<T>>(
    simd: S,
    bundles: &mut [Bundle<T, J>],
    resistances: &mut [Couples<T, J::Turn>],
    records: &mut [Record<T>],
    rule: Rule,
    sums: &mut Sums<T, S>,
) {
    let count = bundles.len();
    let (beta, omega) = (splat::<T, S>(simd, rule.beta), splat::<T, S>(simd, rule.omega));
    let lambda = splat::<T, S>(simd, rule.lambda);
    for k in 0..count {
        let k = if rule.backward { count - 1 - k } else { k };
        let bundle = &mut bundles[k];
        let next = std::ptr::from_ref(bundle).wrapping_add(1);
        prefetch(simd, next, 0);
        let momentum = bundle.step.load(simd) * beta;
        let impulse = bundle.impulse.load(simd) + momentum;

        let mut bodies = bundle.gather(simd, records);
        prefetch(simd, next, 1);
        let (normal, velocity) = (bundle.normal.load(simd), bundle.velocity(simd, &bodies));
        prefetch(simd, next, 2);
        let response = bundle.jacobian.response(simd, &bodies);
        let friction = bundle.friction.load(simd);
        let local = Local { normal, friction, response, impulse, velocity: velocity * omega };
        // The rest would change nothing. Under the relaxed law, an open contact may push.
        if bundle.is_idle(simd, resistances.get(k))
            && rule.friction_model != FrictionModel::Relaxed
            && local.stays_open()
        {
            prefetch(simd, next, 3);
            prefetch(simd, next, 4);
            prefetch(simd, next, 5);
            continue;
        }
        let target = match rule.friction_model {
            // Polygons are never swept here.
            FrictionModel::Coulomb | FrictionModel::Polyhedral => local.coulomb(simd),
            FrictionModel::Relaxed => local.relaxed(simd),
            FrictionModel::Frictionless => local.frictionless(simd),
        };

        prefetch(simd, next, 3);
        let change = (target - impulse) * lambda;
        bundle.impulse.store(impulse + change);
        bundle.step.store(momentum + change);
        sums.add(change, response.normal);
        if !rule.deferred {
            bundle.push(simd, &mut bodies, change);
        }
        prefetch(simd, next, 4);
        if let Some(resistances) = resistances.get_mut(k) {
            let factors = [beta, omega, lambda];
            let change = resistances.relax(simd, &bodies, normal, target.dot(normal), factors);
            sums.add(change, resistances.response.load(simd));
            resistances.push(simd, &mut bodies, change);
        }
        if !rule.deferred {
            bundle.scatter(simd, bodies, records);
        }
        prefetch(simd, next, 5);
    }
}

/// A [`Change`] in each lane.
struct Sums<T: Real, S: Simd>([Wide<T, S>; 3]);

impl<T: Real, S: Simd> Sums<T, S> {
    /// The normal response stands for all of `W`, which is close enough for a measure of size.
    #[inline(always)]
    fn add(&mut self, impulse: Vector<T, S>, response: Wide<T, S>) {
        let [energy, velocity_squared, peak] = self.0;
        let more = impulse.dot(impulse) * response;
        self.0 = [energy + more, velocity_squared + more * response, peak.max(more * response)];
    }

    #[inline(always)]
    fn total(&self) -> Change {
        let sum = |lanes: &Wide<T, S>| lanes.as_slice().iter().map(|&lane| lane.widen()).sum();
        let [energy, velocity_squared, peak] = &self.0;
        Change {
            energy: sum(energy),
            velocity_squared: sum(velocity_squared),
            peak_squared: peak.reduce_max().widen(),
        }
    }
}
