//! Contact blocks, one to each lane of a bundle, and the one kernel that sweeps them.

use crate::cone::{Local, Response};
use crate::constraint::SphereContact;
use crate::iterate::{Change, Law, Pass};
use crate::lanes::{
    Bodies, MAX_LANES, Real, Record, Row, Rows, Slots, Vector, Wide, prefetch, splat,
};
use fearless_simd::{Simd, prelude::*};
use glam::{DMat3, DVec3};

/// How a kind of contact ties its two bodies' velocities to its own.
pub(crate) trait Jacobian<T: Real>: Copy + Default {
    /// The contact velocity that comes from the bodies' spins.
    fn rubbing<S: Simd>(&self, simd: S, n: Vector<T, S>, ab: &[Bodies<T, S>; 2]) -> Vector<T, S>;
    /// The transpose of `rubbing`: each body's share of an impulse.
    fn twists<S: Simd>(&self, simd: S, n: Vector<T, S>, impulse: Vector<T, S>)
    -> [Vector<T, S>; 2];
    fn response<S: Simd>(&self, simd: S, ab: &[Bodies<T, S>; 2]) -> Response<T, S>;
}

/// Spheres need nothing beyond the normal: recomputing their response costs less than loading it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Round;

impl<T: Real> Jacobian<T> for Round {
    #[inline(always)]
    fn rubbing<S: Simd>(&self, _: S, n: Vector<T, S>, [a, b]: &[Bodies<T, S>; 2]) -> Vector<T, S> {
        n.cross(a.spin + b.spin)
    }

    #[inline(always)]
    fn twists<S: Simd>(&self, _: S, n: Vector<T, S>, impulse: Vector<T, S>) -> [Vector<T, S>; 2] {
        [impulse.cross(n); 2]
    }

    #[inline(always)]
    fn response<S: Simd>(&self, _: S, [a, b]: &[Bodies<T, S>; 2]) -> Response<T, S> {
        let normal = a.linear + b.linear + T::TINY;
        let tangent = normal + a.angular + b.angular;
        Response { normal, tangent, trace: normal + tangent + tangent, coupling: None }
    }
}

/// The lever matrices of a general contact, by columns, and its response.
#[derive(Clone, Copy, Default)]
pub(crate) struct Levered<T: Real> {
    /// `L_a` and `−L_b`.
    columns: [[Rows<T>; 3]; 2],
    /// The normal and tangent responses and the trace.
    response: Rows<T>,
    coupling: Rows<T>,
}

impl<T: Real> Levered<T> {
    pub fn set(&mut self, lane: usize, n: DVec3, levers: [DMat3; 2], bodies: [&Record<T>; 2]) {
        let mut w = DMat3::ZERO;
        for (side, lever) in [levers[0], -levers[1]].into_iter().enumerate() {
            let [(_, linear), (_, angular)] = bodies[side].parts();
            w += DMat3::IDENTITY * linear + lever * lever.transpose() * angular;
            for (axis, column) in self.columns[side].iter_mut().enumerate() {
                column.set(lane, lever.col(axis));
            }
        }
        let (t1, t2) = n.any_orthonormal_pair();
        let (normal, w11, w22, w12) =
            (n.dot(w * n), t1.dot(w * t1), t2.dot(w * t2), t1.dot(w * t2));
        let tangent = 0.5 * (w11 + w22) + (0.25 * (w11 - w22) * (w11 - w22) + w12 * w12).sqrt();
        self.response.set(lane, DVec3::new(normal, tangent, normal + w11 + w22));
        self.coupling.set(lane, w * n - n * normal);
    }
}

impl<T: Real> Jacobian<T> for Levered<T> {
    #[inline(always)]
    fn rubbing<S: Simd>(&self, simd: S, _: Vector<T, S>, ab: &[Bodies<T, S>; 2]) -> Vector<T, S> {
        times(simd, &self.columns[0], ab[0].spin) + times(simd, &self.columns[1], ab[1].spin)
    }

    #[inline(always)]
    fn twists<S: Simd>(
        &self,
        simd: S,
        _: Vector<T, S>,
        impulse: Vector<T, S>,
    ) -> [Vector<T, S>; 2] {
        let [a, b] = &self.columns;
        [transpose_times(simd, a, impulse), transpose_times(simd, b, impulse)]
    }

    #[inline(always)]
    fn response<S: Simd>(&self, simd: S, _: &[Bodies<T, S>; 2]) -> Response<T, S> {
        let Vector { x, y, z } = self.response.load(simd);
        let coupling = Some(self.coupling.load(simd));
        Response { normal: x + T::TINY, tangent: y + T::TINY, trace: z + T::TINY, coupling }
    }
}

#[inline(always)]
fn times<T: Real, S: Simd>(simd: S, [x, y, z]: &[Rows<T>; 3], v: Vector<T, S>) -> Vector<T, S> {
    (x.load(simd) * v.x).plus(y.load(simd), v.y).plus(z.load(simd), v.z)
}

#[inline(always)]
fn transpose_times<T: Real, S: Simd>(
    simd: S,
    [x, y, z]: &[Rows<T>; 3],
    v: Vector<T, S>,
) -> Vector<T, S> {
    Vector { x: x.load(simd).dot(v), y: y.load(simd).dot(v), z: z.load(simd).dot(v) }
}

/// Contacts that share no free body. Spare lanes are all zeros between two still records;
/// `TINY` in their response keeps their update at zero.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bundle<T: Real, J> {
    pub slots: [Slots; 2],
    normal: Rows<T>,
    bias: Rows<T>,
    friction: Row<T>,
    pub jacobian: J,
    pub impulse: Rows<T>,
    /// What the last sweep added to the impulse, its momentum included.
    step: Rows<T>,
}

impl<T: Real, J: Jacobian<T>> Bundle<T, J> {
    pub fn spare(still_record: u32) -> Self {
        Self { slots: [[still_record; MAX_LANES]; 2], ..Self::default() }
    }

    /// Fills a lane with `contact`, whose bias and impulse are multiplied by `scales`.
    #[inline]
    pub fn set(&mut self, lane: usize, contact: &SphereContact, scales: [f64; 2]) {
        self.normal.set(lane, contact.normal);
        self.bias.set(lane, contact.bias * scales[0]);
        self.friction.0[lane] = T::of(contact.friction);
        self.impulse.set(lane, contact.impulse * scales[1]);
    }

    #[inline(always)]
    fn gather<S: Simd>(&self, simd: S, records: &[Record<T>]) -> [Bodies<T, S>; 2] {
        let [a, b] = &self.slots;
        [Bodies::gather(simd, records, a), Bodies::gather(simd, records, b)]
    }

    #[inline(always)]
    fn push<S: Simd>(
        &self,
        simd: S,
        [mut a, mut b]: [Bodies<T, S>; 2],
        impulse: Vector<T, S>,
        records: &mut [Record<T>],
    ) {
        let twists = self.jacobian.twists(simd, self.normal.load(simd), impulse);
        a.velocity = a.velocity.plus(impulse, a.linear);
        b.velocity = b.velocity.plus(impulse, -b.linear);
        a.spin = a.spin.plus(twists[0], a.angular);
        b.spin = b.spin.plus(twists[1], b.angular);
        a.scatter(records, &self.slots[0]);
        b.scatter(records, &self.slots[1]);
    }
}

/// Makes one pass over `bundles`.
#[inline(always)]
pub(crate) fn sweep<T: Real, S: Simd, J: Jacobian<T>>(
    simd: S,
    bundles: &mut [Bundle<T, J>],
    records: &mut [Record<T>],
    pass: &Pass,
) -> Change {
    let mut sums = Sums::<T, S>([splat::<T, S>(simd, 0.0); 3]);
    let count = bundles.len();
    match *pass {
        Pass::WarmStart | Pass::ApplyStep => {
            for bundle in bundles {
                let bodies = bundle.gather(simd, records);
                let warm = matches!(pass, Pass::WarmStart);
                let impulse = if warm { &bundle.impulse } else { &bundle.step }.load(simd);
                sums.add(impulse, bundle.jacobian.response(simd, &bodies).normal);
                bundle.push(simd, bodies, impulse, records);
            }
        }
        Pass::Relax(rule) => {
            let (beta, omega) = (splat::<T, S>(simd, rule.beta), splat::<T, S>(simd, rule.omega));
            let lambda = splat::<T, S>(simd, rule.lambda);
            for k in 0..count {
                if let Some(ahead) = bundles.get(k + 2) {
                    prefetch(simd, ahead);
                }
                let bundle = &mut bundles[if rule.backward { count - 1 - k } else { k }];
                let momentum = bundle.step.load(simd) * beta;
                let impulse = bundle.impulse.load(simd) + momentum;

                let bodies = bundle.gather(simd, records);
                let normal = bundle.normal.load(simd);
                let velocity = (bodies[0].velocity - bodies[1].velocity + bundle.bias.load(simd))
                    + bundle.jacobian.rubbing(simd, normal, &bodies);
                let response = bundle.jacobian.response(simd, &bodies);
                let friction = bundle.friction.load(simd);
                let local =
                    Local { normal, friction, response, impulse, velocity: velocity * omega };
                let target = match rule.law {
                    Law::Coulomb => local.coulomb(simd),
                    Law::Relaxed => local.relaxed(simd),
                    Law::Frictionless => local.frictionless(simd),
                };

                let change = (target - impulse) * lambda;
                bundle.impulse.store(impulse + change);
                bundle.step.store(momentum + change);
                sums.add(change, response.normal);
                if !rule.deferred {
                    bundle.push(simd, bodies, change, records);
                }
            }
        }
    }
    sums.total()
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
