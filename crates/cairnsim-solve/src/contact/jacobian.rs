//! How each kind of contact ties its two bodies' velocities to its own.

use super::cone::Response;
use crate::constraint::GeneralContact;
use crate::simd::lanes::{Bodies, Real, Record, Row, Rows, Vector, splat};
use fearless_simd::{Simd, prelude::*};
use glam::{DMat3, DVec3};

/// One kind of contact.
pub(crate) trait Jacobian<T: Real>: Copy + Default {
    /// What turns a scaled spin into angular velocity.
    type Turn: Linear<T>;
    /// The contact velocity that comes from the bodies' spins.
    fn rubbing<S: Simd>(&self, simd: S, n: Vector<T, S>, ab: &[Bodies<T, S>; 2]) -> Vector<T, S>;
    /// The transpose of `rubbing`: each body's share of an impulse.
    fn twists<S: Simd>(&self, simd: S, n: Vector<T, S>, impulse: Vector<T, S>)
    -> [Vector<T, S>; 2];
    fn response<S: Simd>(&self, simd: S, ab: &[Bodies<T, S>; 2]) -> Response<T, S>;
    /// `L_a` and `−L_b` and the grip of a lane, unless its normal says it all.
    fn levers(&self, _lane: usize) -> Option<([DMat3; 2], f64)> {
        None
    }
}

/// Spheres need nothing beyond the normal: recomputing their response costs less than loading it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Round;

impl<T: Real> Jacobian<T> for Round {
    type Turn = Row<T>;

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
        Response {
            normal,
            tangent,
            trace: normal + tangent + tangent,
            coupling: None,
            shear_cohesion: None,
        }
    }
}

/// Of the response `w` in the plane across `n`: its larger eigenvalue, and then its diagonal.
#[inline]
pub fn tangent_delassus(w: DMat3, n: DVec3) -> [f64; 3] {
    let (t1, t2) = n.any_orthonormal_pair();
    let (w11, w22, w12) = (t1.dot(w * t1), t2.dot(w * t2), t1.dot(w * t2));
    [0.5 * (w11 + w22) + (0.25 * (w11 - w22) * (w11 - w22) + w12 * w12).sqrt(), w11, w22]
}

/// The lever matrices of a general contact, and its response.
#[derive(Clone, Copy, Default)]
pub(crate) struct Levered<T: Real> {
    /// `L_a` and `−L_b`.
    levers: [Matrix<T>; 2],
    /// The normal and tangent responses and the trace. Until it is complete: the sum of the linear
    /// mobilities, and each angular one.
    response: Rows<T>,
    coupling: Rows<T>,
    shear_cohesion: Row<T>,
}

impl<T: Real> Levered<T> {
    pub fn set(
        &mut self,
        lane: usize,
        contact: &GeneralContact,
        bodies: [&Record<T>; 2],
        scale: f64,
    ) {
        self.shear_cohesion.0[lane] = T::of(contact.shear_cohesion * scale);
        self.levers[0].set(lane, contact.levers[0]);
        self.levers[1].set(lane, -contact.levers[1]);
        let [a, b] = bodies.map(|body| body.parts().map(|(_, inverse_mass)| inverse_mass));
        self.response.set(lane, DVec3::new(a[0] + b[0], a[1], b[1]));
    }

    /// Works out the responses along the normals `n`, once every lane is set. Lane by lane, the division and the
    /// root of [`tangent_delassus`] would each be waited for.
    #[inline(always)]
    pub fn complete<S: Simd>(&mut self, simd: S, n: Vector<T, S>) {
        let [t1, t2] = tangents(simd, n);
        let (wn, w1, w2) = (self.apply(simd, n), self.apply(simd, t1), self.apply(simd, t2));
        let (normal, w11, w22, w12) = (n.dot(wn), t1.dot(w1), t2.dot(w2), t1.dot(w2));
        let (mean, spread) = ((w11 + w22) * T::of(0.5), (w11 - w22) * T::of(0.5));
        let tangent = mean + (spread * spread + w12 * w12).sqrt();
        self.response.store(Vector { x: normal, y: tangent, z: normal + w11 + w22 });
        self.coupling.store(wn.plus(n, -normal));
    }

    /// `W impulse`, while `response` holds the mobilities.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, impulse: Vector<T, S>) -> Vector<T, S> {
        let ([a, b], inverse_mass) = (&self.levers, self.response.load(simd));
        (impulse * inverse_mass.x)
            .plus(a.times(simd, a.transpose_times(simd, impulse)), inverse_mass.y)
            .plus(b.times(simd, b.transpose_times(simd, impulse)), inverse_mass.z)
    }
}

/// Two unit vectors across `n` and each other, by Duff et al. (2017).
#[inline(always)]
fn tangents<T: Real, S: Simd>(simd: S, n: Vector<T, S>) -> [Vector<T, S>; 2] {
    let one = splat::<T, S>(simd, 1.0);
    let sign = one.copysign(n.z);
    let a = -one / (sign + n.z);
    let b = n.x * n.y * a;
    [
        Vector { x: one + sign * n.x * n.x * a, y: sign * b, z: -sign * n.x },
        Vector { x: b, y: sign + n.y * n.y * a, z: -n.y },
    ]
}

impl<T: Real> Jacobian<T> for Levered<T> {
    type Turn = Matrix<T>;

    fn levers(&self, lane: usize) -> Option<([DMat3; 2], f64)> {
        Some((
            self.levers.each_ref().map(|lever| lever.get(lane)),
            self.shear_cohesion.0[lane].widen(),
        ))
    }

    #[inline(always)]
    fn rubbing<S: Simd>(&self, simd: S, _: Vector<T, S>, ab: &[Bodies<T, S>; 2]) -> Vector<T, S> {
        self.levers[0].times(simd, ab[0].spin) + self.levers[1].times(simd, ab[1].spin)
    }

    #[inline(always)]
    fn twists<S: Simd>(
        &self,
        simd: S,
        _: Vector<T, S>,
        impulse: Vector<T, S>,
    ) -> [Vector<T, S>; 2] {
        let [a, b] = &self.levers;
        [a.transpose_times(simd, impulse), b.transpose_times(simd, impulse)]
    }

    #[inline(always)]
    fn response<S: Simd>(&self, simd: S, _: &[Bodies<T, S>; 2]) -> Response<T, S> {
        let Vector { x, y, z } = self.response.load(simd);
        let (coupling, shear_cohesion) =
            (Some(self.coupling.load(simd)), Some(self.shear_cohesion.load(simd)));
        Response {
            normal: x + T::TINY,
            tangent: y + T::TINY,
            trace: z + T::TINY,
            coupling,
            shear_cohesion,
        }
    }
}

/// A linear map for each lane.
pub(crate) trait Linear<T: Real>: Copy + Default + Send + Sync {
    fn set(&mut self, lane: usize, map: DMat3);
    fn get(&self, lane: usize) -> DMat3;
    fn times<S: Simd>(&self, simd: S, v: Vector<T, S>) -> Vector<T, S>;
    fn transpose_times<S: Simd>(&self, simd: S, v: Vector<T, S>) -> Vector<T, S>;
}

/// A multiple of the identity.
impl<T: Real> Linear<T> for Row<T> {
    fn set(&mut self, lane: usize, map: DMat3) {
        self.0[lane] = T::of(map.x_axis.x);
    }

    fn get(&self, lane: usize) -> DMat3 {
        DMat3::IDENTITY * self.0[lane].widen()
    }

    #[inline(always)]
    fn times<S: Simd>(&self, simd: S, v: Vector<T, S>) -> Vector<T, S> {
        v * self.load(simd)
    }

    #[inline(always)]
    fn transpose_times<S: Simd>(&self, simd: S, v: Vector<T, S>) -> Vector<T, S> {
        self.times(simd, v)
    }
}

/// By columns.
#[derive(Clone, Copy, Default)]
pub(crate) struct Matrix<T: Real>([Rows<T>; 3]);

impl<T: Real> Linear<T> for Matrix<T> {
    #[inline]
    fn set(&mut self, lane: usize, map: DMat3) {
        for (axis, column) in self.0.iter_mut().enumerate() {
            column.set(lane, map.col(axis));
        }
    }

    fn get(&self, lane: usize) -> DMat3 {
        let [x, y, z] = self.0.each_ref().map(|column| column.get(lane));
        DMat3::from_cols(x, y, z)
    }

    #[inline(always)]
    fn times<S: Simd>(&self, simd: S, v: Vector<T, S>) -> Vector<T, S> {
        let [x, y, z] = &self.0;
        (x.load(simd) * v.x).plus(y.load(simd), v.y).plus(z.load(simd), v.z)
    }

    #[inline(always)]
    fn transpose_times<S: Simd>(&self, simd: S, v: Vector<T, S>) -> Vector<T, S> {
        let [x, y, z] = &self.0;
        Vector { x: x.load(simd).dot(v), y: y.load(simd).dot(v), z: z.load(simd).dot(v) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::{Level, dispatch};
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn the_response_in_lanes_is_that_of_the_whole_matrix(
            levers in prop::array::uniform2(prop::array::uniform9(-2.0..2.0)),
            inverse_mass in prop::array::uniform3(0.01..10.0),
            normal in prop_oneof![9 => prop::array::uniform3(-1.0..1.0), 1 => Just([0.0, 0.0, -1.0])],
        ) {
            let [a, b] = levers.each_ref().map(DMat3::from_cols_array);
            let n = DVec3::from(normal).normalize_or(DVec3::Z);
            let (mut block, mut normals) = (Levered::<f64>::default(), Rows::<f64>::default());
            block.levers[0].set(0, a);
            block.levers[1].set(0, b);
            block.response.set(0, inverse_mass.into());
            normals.set(0, n);
            dispatch!(Level::new(), simd => block.complete(simd, normals.load(simd)));

            let w = DMat3::IDENTITY * inverse_mass[0]
                + a * a.transpose() * inverse_mass[1]
                + b * b.transpose() * inverse_mass[2];
            let trace = w.x_axis.x + w.y_axis.y + w.z_axis.z;
            let expected = DVec3::new(n.dot(w * n), tangent_delassus(w, n)[0], trace);
            prop_assert!(block.response.get(0).abs_diff_eq(expected, 1e-11));
            prop_assert!(block.coupling.get(0).abs_diff_eq((w * n).reject_from(n), 1e-11));
            prop_assert_eq!(block.response.get(1), DVec3::ZERO, "a spare lane");
        }
    }
}
