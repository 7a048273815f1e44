//! The contact Jacobians, which map two bodies' velocities to the velocity at their contact: a cheap one for spheres,
//! and one with lever-arm matrices for all other shapes.

use super::cone::DelassusBlock;
use crate::constraint::GeneralContact;
use crate::simd::lanes::{Bodies, Real, Scalars, SolverBody, Vector, Vectors, splat};
use fearless_simd::{Simd, prelude::*};
use glam::{DMat3, DVec3};

/// The angular part of the Jacobian of one kind of contact. The linear part is `v_a − v_b` for every kind.
pub(crate) trait Jacobian<T: Real>: Copy + Default {
    /// The type of the Jacobians of this kind of contact's rolling resistance.
    type RollingJacobian: Linear<T>;
    /// The contact velocity that comes from the bodies' spins.
    fn spin_velocity<S: Simd>(
        &self,
        simd: S,
        n: Vector<T, S>,
        ab: &[Bodies<T, S>; 2],
    ) -> Vector<T, S>;
    /// The transpose of `spin_velocity`: the scaled angular impulse that a contact impulse gives each body.
    fn angular_impulses<S: Simd>(
        &self,
        simd: S,
        n: Vector<T, S>,
        impulse: Vector<T, S>,
    ) -> [Vector<T, S>; 2];
    /// The contact's diagonal block of the Delassus operator.
    fn delassus<S: Simd>(&self, simd: S, ab: &[Bodies<T, S>; 2]) -> DelassusBlock<T, S>;
}

/// The Jacobian of a contact of spheres. It stores nothing, because scaled spin leaves only the normal in it, and
/// recomputing the Delassus block costs less than loading it. Such a contact then takes 60 bytes in `f32`.
#[derive(Clone, Copy, Default)]
pub(crate) struct SphereJacobian;

impl<T: Real> Jacobian<T> for SphereJacobian {
    type RollingJacobian = Scalars<T>;

    #[inline(always)]
    fn spin_velocity<S: Simd>(
        &self,
        _: S,
        n: Vector<T, S>,
        [a, b]: &[Bodies<T, S>; 2],
    ) -> Vector<T, S> {
        n.cross(a.spin + b.spin)
    }

    #[inline(always)]
    fn angular_impulses<S: Simd>(
        &self,
        _: S,
        n: Vector<T, S>,
        impulse: Vector<T, S>,
    ) -> [Vector<T, S>; 2] {
        [impulse.cross(n); 2]
    }

    #[inline(always)]
    fn delassus<S: Simd>(&self, _: S, [a, b]: &[Bodies<T, S>; 2]) -> DelassusBlock<T, S> {
        let normal = a.linear + b.linear + T::TINY;
        let tangent = normal + a.angular + b.angular;
        DelassusBlock {
            normal,
            tangent,
            trace: normal + tangent + tangent,
            coupling: None,
            shear_cohesion: None,
        }
    }
}

/// For the part of a Delassus block `w` in the tangent plane of `n`: its larger eigenvalue, and then its two diagonal
/// entries.
#[inline]
pub fn tangent_delassus(w: DMat3, n: DVec3) -> [f64; 3] {
    let (t1, t2) = n.any_orthonormal_pair();
    let (w11, w22, w12) = (t1.dot(w * t1), t2.dot(w * t2), t1.dot(w * t2));
    [0.5 * (w11 + w22) + (0.25 * (w11 - w22) * (w11 - w22) + w12 * w12).sqrt(), w11, w22]
}

/// The Jacobian of a general contact, with its precomputed Delassus block `W`.
#[derive(Clone, Copy, Default)]
pub(crate) struct GeneralJacobian<T: Real> {
    /// The lever-arm matrices `L_a` and `−L_b`, which map the bodies' scaled spins to the contact velocity.
    levers: [Matrix<T>; 2],
    /// `nᵀ W n`, the larger tangential eigenvalue of `W`, and its trace. Between `set` and `complete` it holds instead
    /// the sum of the two inverse masses, and each body's angular inverse mass.
    delassus: Vectors<T>,
    coupling: Vectors<T>,
    shear_cohesion: Scalars<T>,
}

impl<T: Real> GeneralJacobian<T> {
    pub fn set(
        &mut self,
        lane: usize,
        contact: &GeneralContact,
        bodies: [&SolverBody<T>; 2],
        scale: f64,
    ) {
        self.shear_cohesion.0[lane] = T::of(contact.shear_cohesion * scale);
        self.levers[0].set(lane, contact.levers[0]);
        self.levers[1].set(lane, -contact.levers[1]);
        let [a, b] = bodies.map(|body| body.parts().map(|(_, inverse_mass)| inverse_mass));
        self.delassus.set(lane, DVec3::new(a[0] + b[0], a[1], b[1]));
    }

    /// Computes the Delassus blocks for the normals `n`, once every lane is set. It does in SIMD what
    /// [`tangent_delassus`] does for one contact, whose division and square root are slow when done lane by lane.
    #[inline(always)]
    pub fn complete<S: Simd>(&mut self, simd: S, n: Vector<T, S>) {
        let [t1, t2] = tangents(simd, n);
        let (wn, w1, w2) = (self.apply(simd, n), self.apply(simd, t1), self.apply(simd, t2));
        let (normal, w11, w22, w12) = (n.dot(wn), t1.dot(w1), t2.dot(w2), t1.dot(w2));
        let (mean, spread) = ((w11 + w22) * T::of(0.5), (w11 - w22) * T::of(0.5));
        let tangent = mean + (spread * spread + w12 * w12).sqrt();
        self.delassus.store(Vector { x: normal, y: tangent, z: normal + w11 + w22 });
        self.coupling.store(wn.plus(n, -normal));
    }

    /// `W impulse`. It is valid only while `delassus` still holds the inverse masses.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, impulse: Vector<T, S>) -> Vector<T, S> {
        let ([a, b], inverse_mass) = (&self.levers, self.delassus.load(simd));
        (impulse * inverse_mass.x)
            .plus(a.times(simd, a.transpose_times(simd, impulse)), inverse_mass.y)
            .plus(b.times(simd, b.transpose_times(simd, impulse)), inverse_mass.z)
    }
}

/// An orthonormal basis of the tangent plane of `n`, by Duff et al. (2017).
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

impl<T: Real> Jacobian<T> for GeneralJacobian<T> {
    type RollingJacobian = Matrix<T>;

    #[inline(always)]
    fn spin_velocity<S: Simd>(
        &self,
        simd: S,
        _: Vector<T, S>,
        ab: &[Bodies<T, S>; 2],
    ) -> Vector<T, S> {
        self.levers[0].times(simd, ab[0].spin) + self.levers[1].times(simd, ab[1].spin)
    }

    #[inline(always)]
    fn angular_impulses<S: Simd>(
        &self,
        simd: S,
        _: Vector<T, S>,
        impulse: Vector<T, S>,
    ) -> [Vector<T, S>; 2] {
        let [a, b] = &self.levers;
        [a.transpose_times(simd, impulse), b.transpose_times(simd, impulse)]
    }

    #[inline(always)]
    fn delassus<S: Simd>(&self, simd: S, _: &[Bodies<T, S>; 2]) -> DelassusBlock<T, S> {
        let Vector { x, y, z } = self.delassus.load(simd);
        let (coupling, shear_cohesion) =
            (Some(self.coupling.load(simd)), Some(self.shear_cohesion.load(simd)));
        DelassusBlock {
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
    /// A bound on the largest eigenvalue of `Σ k L Lᵀ`, for two such maps `L` with their factors `k`.
    fn response(maps: [(&DMat3, f64); 2]) -> f64;
    fn times<S: Simd>(&self, simd: S, v: Vector<T, S>) -> Vector<T, S>;
    fn transpose_times<S: Simd>(&self, simd: S, v: Vector<T, S>) -> Vector<T, S>;
}

/// A multiple of the identity.
impl<T: Real> Linear<T> for Scalars<T> {
    fn set(&mut self, lane: usize, map: DMat3) {
        self.0[lane] = T::of(map.x_axis.x);
    }

    #[inline]
    fn response([(a, first), (b, second)]: [(&DMat3, f64); 2]) -> f64 {
        a.x_axis.x.powi(2) * first + b.x_axis.x.powi(2) * second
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

/// A 3 × 3 matrix for each lane, stored by columns.
#[derive(Clone, Copy, Default)]
pub(crate) struct Matrix<T: Real>([Vectors<T>; 3]);

impl<T: Real> Linear<T> for Matrix<T> {
    #[inline]
    fn set(&mut self, lane: usize, map: DMat3) {
        for (axis, column) in self.0.iter_mut().enumerate() {
            column.set(lane, map.col(axis));
        }
    }

    fn response([(a, first), (b, second)]: [(&DMat3, f64); 2]) -> f64 {
        ((*a * a.transpose() * first + *b * b.transpose() * second).abs() * DVec3::ONE)
            .max_element()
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
            let (mut block, mut normals) = (GeneralJacobian::<f64>::default(), Vectors::<f64>::default());
            block.levers[0].set(0, a);
            block.levers[1].set(0, b);
            block.delassus.set(0, inverse_mass.into());
            normals.set(0, n);
            dispatch!(Level::new(), simd => block.complete(simd, normals.load(simd)));

            let w = DMat3::IDENTITY * inverse_mass[0]
                + a * a.transpose() * inverse_mass[1]
                + b * b.transpose() * inverse_mass[2];
            let trace = w.x_axis.x + w.y_axis.y + w.z_axis.z;
            let expected = DVec3::new(n.dot(w * n), tangent_delassus(w, n)[0], trace);
            prop_assert!(block.delassus.get(0).abs_diff_eq(expected, 1e-11));
            prop_assert!(block.coupling.get(0).abs_diff_eq((w * n).reject_from(n), 1e-11));
            prop_assert_eq!(block.delassus.get(1), DVec3::ZERO, "a spare lane");
        }
    }
}
