//! Bundles of contacts, one to each SIMD lane, and the kernel that sweeps them.
//!
//! The one kernel is generic over the precision, the instruction set and the Jacobian. Cohesion and bonds only shift
//! the friction cone, so they need no kernel of their own.

use super::compliance::Compliances;
use super::cone::Local;
use super::jacobian::Jacobian;
use super::rolling::Resistances;
use crate::constraint::{Scales, SphereContact};
use crate::options::FrictionModel;
use crate::pass::{Pass, Rule, UpdateSize};
use crate::simd::lanes::{
    Bodies, Real, Scalars, SolverBody, Vector, Vectors, Wide, align_stack, prefetch, splat,
};
use crate::simd::slots::Slots;
use cairnsim_tuning::sweeps::PREFETCH_DISTANCE;
use fearless_simd::{Simd, prelude::*};
use glam::DVec3;

/// Contacts that share no dynamic body, one to each lane. An unused lane is all zeros and joins two static bodies; the
/// `TINY` in its Delassus block keeps its update at zero.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bundle<T: Real, J> {
    pub slots: [Slots; 2],
    pub normal: Vectors<T>,
    pub bias: Vectors<T>,
    pub friction: Scalars<T>,
    pub jacobian: J,
    /// `λ + adhesion n`, which lies in the friction cone.
    pub impulse: Vectors<T>,
    /// What the last sweep added to the impulse, NNCG's extrapolation included. Before any sweep, the whole warm start.
    step: Vectors<T>,
}

impl<T: Real, J: Jacobian<T>> Bundle<T, J> {
    pub fn spare(static_body: u32) -> Self {
        Self { slots: [Slots::all(static_body); 2], ..Self::default() }
    }

    /// Fills a lane with `contact`, converted from SI units by `scales`.
    #[inline]
    pub fn set(&mut self, lane: usize, contact: &SphereContact, scales: Scales) {
        self.normal.set(lane, contact.normal);
        self.bias.set(lane, contact.bias * scales.velocity);
        self.friction.0[lane] = T::of(contact.friction);
        self.impulse
            .set(lane, (contact.impulse + contact.normal * contact.adhesion) * scales.impulse);
        self.step.set(lane, contact.impulse * scales.impulse);
    }

    pub fn set_impulse(&mut self, lane: usize, impulse: DVec3) {
        self.step.set(lane, self.step.get(lane) + (impulse - self.impulse.get(lane)));
        self.impulse.set(lane, impulse);
    }

    /// Whether every lane's impulse and last step are zero, those of its rolling resistance included.
    #[inline(always)]
    fn is_inactive<S: Simd>(
        &self,
        simd: S,
        resistances: Option<&Resistances<T, J::RollingJacobian>>,
    ) -> bool {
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
    fn gather<S: Simd>(&self, simd: S, solver_bodies: &mut [SolverBody<T>]) -> [Bodies<T, S>; 2] {
        let [a, b] = &self.slots;
        [
            Bodies::gather(simd, &a.among(simd, solver_bodies)),
            Bodies::gather(simd, &b.among(simd, solver_bodies)),
        ]
    }

    #[inline(always)]
    fn velocity<S: Simd>(&self, simd: S, bodies: &[Bodies<T, S>; 2]) -> Vector<T, S> {
        (bodies[0].velocity - bodies[1].velocity + self.bias.load(simd))
            + self.jacobian.spin_velocity(simd, self.normal.load(simd), bodies)
    }

    /// The input of the update of the contacts, if they have this `velocity` and this `impulse`.
    #[inline(always)]
    fn local<S: Simd>(
        &self,
        simd: S,
        bodies: &[Bodies<T, S>; 2],
        velocity: Vector<T, S>,
        impulse: Vector<T, S>,
    ) -> Local<T, S> {
        let (normal, friction) = (self.normal.load(simd), self.friction.load(simd));
        let delassus = self.jacobian.delassus(simd, bodies);
        Local { normal, friction, delassus, impulse, velocity, limit: None }
    }

    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, [a, b]: &mut [Bodies<T, S>; 2], impulse: Vector<T, S>) {
        let angular_impulses =
            self.jacobian.angular_impulses(simd, self.normal.load(simd), impulse);
        a.velocity = a.velocity.plus(impulse, a.linear);
        b.velocity = b.velocity.plus(impulse, -b.linear);
        a.spin = a.spin.plus(angular_impulses[0], a.angular);
        b.spin = b.spin.plus(angular_impulses[1], b.angular);
    }

    #[inline(always)]
    fn scatter<S: Simd>(
        &self,
        simd: S,
        [a, b]: [Bodies<T, S>; 2],
        solver_bodies: &mut [SolverBody<T>],
    ) {
        a.scatter(&mut self.slots[0].among(simd, solver_bodies));
        b.scatter(&mut self.slots[1].among(simd, solver_bodies));
    }
}

/// What decides the order in which a sweep takes some bundles.
#[derive(Clone, Default)]
pub(crate) struct Order {
    /// The colour of each bundle.
    pub colours: Vec<u32>,
    /// The indices of those that the last thorough sweep did not find open.
    active: Vec<u32>,
}

/// Makes one pass over `bundles`. `resistances` and `compliances` each have an entry for each bundle, or are empty.
#[inline(always)]
pub(crate) fn sweep<T: Real, S: Simd, J: Jacobian<T>>(
    simd: S,
    (bundles, order): (&mut [Bundle<T, J>], &mut Order),
    resistances: &mut [Resistances<T, J::RollingJacobian>],
    compliances: &[Compliances<T>],
    solver_bodies: &mut [SolverBody<T>],
    pass: &Pass,
) -> UpdateSize {
    align_stack();
    let zero = splat::<T, S>(simd, 0.0);
    let mut sums = Sums::<T, S> { energy: zero, velocity_squared: zero, peak_squared: zero };
    match *pass {
        Pass::ApplyStep => {
            for (k, bundle) in bundles.iter().enumerate() {
                if bundle.is_inactive(simd, resistances.get(k)) {
                    continue;
                }
                let (mut bodies, impulse) =
                    (bundle.gather(simd, solver_bodies), bundle.step.load(simd));
                sums.add(impulse, bundle.jacobian.delassus(simd, &bodies).normal);
                bundle.push(simd, &mut bodies, impulse);
                if let Some(resistances) = resistances.get(k) {
                    resistances.push(simd, &mut bodies, resistances.step.load(simd));
                }
                bundle.scatter(simd, bodies, solver_bodies);
            }
        }
        Pass::SumBiasWork => {
            let own = bundles.iter().map(|it| [&it.impulse, &it.bias]);
            for [impulse, bias] in own.chain(resistances.iter().map(|it| [&it.impulse, &it.bias])) {
                sums.energy += impulse.load(simd).dot(bias.load(simd));
            }
        }
        Pass::Scale(factor) => {
            let factor = splat::<T, S>(simd, factor);
            let own = bundles.iter_mut().flat_map(|it| [&mut it.impulse, &mut it.step]);
            for rows in
                own.chain(resistances.iter_mut().flat_map(|it| [&mut it.impulse, &mut it.step]))
            {
                rows.store(rows.load(simd) * factor);
            }
        }
        // This second copy of the kernel has the default rule as a constant, so it has fewer branches and is 5% faster.
        Pass::Relax(rule)
            if rule == rule.with_defaults() && resistances.is_empty() && compliances.is_empty() =>
        {
            relax(
                simd,
                (bundles, order),
                &mut [],
                &[],
                solver_bodies,
                rule.with_defaults(),
                &mut sums,
            );
        }
        Pass::Relax(rule) => {
            relax(simd, (bundles, order), resistances, compliances, solver_bodies, rule, &mut sums)
        }
    }
    sums.total()
}

/// The most bundles that go through each stage of their updates together.
const BATCH: usize = 3;

/// A bundle between the stages of its update.
#[derive(Clone, Copy)]
struct Pending<T: Real, S: Simd> {
    bodies: [Bodies<T, S>; 2],
    velocity: Vector<T, S>,
    /// What its impulse changes by.
    change: Vector<T, S>,
}

/// One projected Gauss-Seidel sweep: updates each bundle in turn.
///
/// An update is a chain of dependent operations that is too long for a processor to look past. So a few bundles of one
/// colour, which share no body, take each of its three stages together. The result is that of one after the other.
#[inline(always)]
fn relax<T: Real, S: Simd, J: Jacobian<T>>(
    simd: S,
    (bundles, Order { colours, active }): (&mut [Bundle<T, J>], &mut Order),
    resistances: &mut [Resistances<T, J::RollingJacobian>],
    compliances: &[Compliances<T>],
    solver_bodies: &mut [SolverBody<T>],
    rule: Rule,
    sums: &mut Sums<T, S>,
) {
    if rule.is_thorough {
        active.clear();
        active.extend(0..bundles.len() as u32);
    }
    if rule.backward {
        active.reverse();
    }
    let (beta, omega) = (splat::<T, S>(simd, rule.beta), splat::<T, S>(simd, rule.omega));
    let lambda = splat::<T, S>(simd, rule.lambda);
    let zero = Vectors::<T>::default().load(simd);
    let still = Bodies { velocity: zero, linear: zero.x, spin: zero, angular: zero.x };
    let mut batch = [Pending { bodies: [still; 2], velocity: zero, change: zero }; BATCH];
    let (mut place, mut kept, mut ahead) = (0, 0, [bundles.as_ptr(); BATCH]);
    while let Some(colour) = active.get(place).map(|&k| colours[k as usize]) {
        let first = kept;
        while kept - first < BATCH
            && let Some(k) =
                active.get(place).map(|&k| k as usize).filter(|&k| colours[k] == colour)
        {
            let later = active.get(place + PREFETCH_DISTANCE).map_or(k, |&later| later as usize);
            let (next, bundle) = (bundles.as_ptr().wrapping_add(later), &bundles[k]);
            place += 1;
            prefetch(simd, next, 0);
            let bodies = bundle.gather(simd, solver_bodies);
            prefetch(simd, next, 1);
            let velocity = bundle.velocity(simd, &bodies);
            // Skip a bundle that carries no impulse and stays open: its update would be zero. The relaxed model is
            // excluded, because under it a separating contact that slides may still push.
            if bundle.is_inactive(simd, resistances.get(k))
                && rule.friction_model != FrictionModel::Relaxed
                && bundle.local(simd, &bodies, velocity, zero).stays_open()
            {
                for part in 2..6 {
                    prefetch(simd, next, part);
                }
                continue;
            }
            let pending = &mut batch[kept - first];
            (pending.bodies, pending.velocity, ahead[kept - first]) = (bodies, velocity, next);
            (active[kept], kept) = (k as u32, kept + 1);
        }

        for ((&k, pending), next) in active[first..kept].iter().zip(&mut batch).zip(ahead) {
            let bundle = &mut bundles[k as usize];
            prefetch(simd, next, 2);
            let extrapolation = bundle.step.load(simd) * beta;
            let impulse = bundle.impulse.load(simd) + extrapolation;
            let mut local = bundle.local(simd, &pending.bodies, pending.velocity * omega, impulse);
            let delassus = local.delassus.normal;
            if let Some(compliances) = compliances.get(k as usize) {
                compliances.apply(simd, &mut local, omega);
            }
            let target = match rule.friction_model {
                // The polyhedral model needs a matrix, and never reaches this kernel.
                FrictionModel::Coulomb | FrictionModel::Polyhedral => local.coulomb(simd),
                FrictionModel::Relaxed => local.relaxed(simd),
                FrictionModel::Frictionless => local.frictionless(simd),
            };
            prefetch(simd, next, 3);
            pending.change = (target - impulse) * lambda;
            bundle.impulse.store(impulse + pending.change);
            bundle.step.store(extrapolation + pending.change);
            sums.add(pending.change, delassus);
        }

        for ((&k, pending), next) in active[first..kept].iter().zip(&batch).zip(ahead) {
            let (bundle, mut bodies) = (&bundles[k as usize], pending.bodies);
            prefetch(simd, next, 4);
            if !rule.deferred {
                bundle.push(simd, &mut bodies, pending.change);
            }
            if let Some(resistances) = resistances.get_mut(k as usize) {
                let normal = bundle.normal.load(simd);
                let pressure = bundle.impulse.load(simd).dot(normal).max(zero.x);
                let change =
                    resistances.relax(simd, &bodies, normal, pressure, [beta, omega, lambda]);
                sums.add(change, resistances.delassus.load(simd));
                resistances.push(simd, &mut bodies, change);
            }
            prefetch(simd, next, 5);
            if !rule.deferred {
                bundle.scatter(simd, bodies, solver_bodies);
            }
        }
    }
    active.truncate(kept);
}

/// The running sums of a [`UpdateSize`], separately for each lane.
struct Sums<T: Real, S: Simd> {
    energy: Wide<T, S>,
    velocity_squared: Wide<T, S>,
    peak_squared: Wide<T, S>,
}

impl<T: Real, S: Simd> Sums<T, S> {
    /// Adds one update. `nᵀ W n` stands in for the whole Delassus block `W`, which is close enough for a measure of
    /// size.
    #[inline(always)]
    fn add(&mut self, impulse: Vector<T, S>, delassus: Wide<T, S>) {
        let more = impulse.dot(impulse) * delassus;
        self.energy += more;
        self.velocity_squared += more * delassus;
        self.peak_squared = self.peak_squared.max(more * delassus);
    }

    #[inline(always)]
    fn total(&self) -> UpdateSize {
        let sum = |lanes: &Wide<T, S>| lanes.as_slice().iter().map(|&lane| lane.widen()).sum();
        let Self { energy, velocity_squared, peak_squared } = self;
        UpdateSize {
            energy: sum(energy),
            velocity_squared: sum(velocity_squared),
            peak_squared: peak_squared.reduce_max().widen(),
        }
    }
}
