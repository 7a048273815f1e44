//! The local update of a contact's impulse under each friction model: a step against its velocity, and a projection on
//! to the friction cone. Each function works on all lanes of a bundle at once.
//!
//! Impulses and velocities are vectors in world axes, so no tangent basis is stored or carried between steps.

use crate::simd::lanes::{Real, Vector, Wide, splat};
use fearless_simd::{Simd, prelude::*};

/// What the updates need of a contact's diagonal 3 × 3 block of the Delassus operator `W = J M⁻¹ Jᵀ`.
#[derive(Clone, Copy)]
pub(crate) struct DelassusBlock<T: Real, S: Simd> {
    /// `nᵀ W n`.
    pub normal: Wide<T, S>,
    /// The larger eigenvalue of `W` in the tangent plane.
    pub tangent: Wide<T, S>,
    /// The trace of `W`.
    pub trace: Wide<T, S>,
    /// The tangential part of `W n`; spheres have none.
    pub coupling: Option<Vector<T, S>>,
    /// The cohesive term of the friction limit `μ λₙ + shear_cohesion`; spheres have none.
    pub shear_cohesion: Option<Wide<T, S>>,
}

/// One contact's state going into an update.
#[derive(Clone, Copy)]
pub(crate) struct Local<T: Real, S: Simd> {
    pub normal: Vector<T, S>,
    pub friction: Wide<T, S>,
    pub delassus: DelassusBlock<T, S>,
    pub impulse: Vector<T, S>,
    /// The contact velocity times the over-relaxation factor.
    pub velocity: Vector<T, S>,
    /// The greatest normal impulse, if there is any. The relaxed model has none.
    pub limit: Option<Wide<T, S>>,
}

impl<T: Real, S: Simd> Local<T, S> {
    #[inline(always)]
    fn normal_impulse(&self, simd: S) -> Wide<T, S> {
        let approach = self.velocity.dot(self.normal) / self.delassus.normal;
        let impulse = (self.impulse.dot(self.normal) - approach).max(splat::<T, S>(simd, 0.0));
        match self.limit {
            Some(limit) => impulse.min(limit),
            None => impulse,
        }
    }

    /// Whether every lane is separating and has no shear cohesion, so that an impulse of zero stays zero. This does not
    /// hold under the relaxed model.
    #[inline(always)]
    pub fn stays_open(&self) -> bool {
        let zero = T::of(0.0);
        let is_cohesive = match self.delassus.shear_cohesion {
            Some(shear_cohesion) => shear_cohesion.simd_gt(zero).any_true(),
            None => false,
        };
        !is_cohesive && self.velocity.dot(self.normal).simd_ge(zero).all_true()
    }

    #[inline(always)]
    pub fn frictionless(&self, simd: S) -> Vector<T, S> {
        self.normal * self.normal_impulse(simd)
    }

    /// Solves the normal, then clamps the tangential impulse to the disc of radius `μ λₙ`. This is
    /// the exact local solution for spheres. For other shapes the tangential step sees the slip that
    /// the normal step caused, and has one step length for both directions, so that its fixed points
    /// have friction exactly against the slip.
    #[inline(always)]
    pub fn coulomb(&self, simd: S) -> Vector<T, S> {
        let (n, normal_impulse) = (self.normal, self.normal_impulse(simd));
        let slip = match self.delassus.coupling {
            Some(coupling) => self.velocity.plus(coupling, normal_impulse - self.impulse.dot(n)),
            None => self.velocity,
        };
        let trial = self.impulse.plus(slip, splat::<T, S>(simd, -1.0) / self.delassus.tangent);
        let shear = trial.plus(n, -trial.dot(n));
        let limit = match self.delassus.shear_cohesion {
            Some(shear_cohesion) => {
                (self.friction * normal_impulse + shear_cohesion).max(splat::<T, S>(simd, 0.0))
            }
            None => self.friction * normal_impulse,
        };
        within_disc(simd, n * normal_impulse, shear, length(shear), limit)
    }

    /// The update of Tasora and Anitescu: `Π(λ − ω η u)` with `η = 3 / trace W`.
    #[inline(always)]
    pub fn relaxed(&self, simd: S) -> Vector<T, S> {
        let step = splat::<T, S>(simd, -3.0) / self.delassus.trace;
        project(simd, self.impulse.plus(self.velocity, step), self.normal, self.friction)
    }
}

/// The projection of `point` on to the friction cone `|λₜ| ≤ μ λₙ`.
#[inline(always)]
fn project<T: Real, S: Simd>(
    simd: S,
    point: Vector<T, S>,
    normal: Vector<T, S>,
    friction: Wide<T, S>,
) -> Vector<T, S> {
    let height = point.dot(normal);
    let shear = point.plus(normal, -height);
    let radius = length(shear);
    let on_surface = (friction * radius + height) / (friction * friction + T::of(1.0));
    // `height` is the largest inside the cone, and zero is the largest in the polar cone.
    let normal_impulse = on_surface.max(height).max(splat::<T, S>(simd, 0.0));
    within_disc(simd, normal * normal_impulse, shear, radius, friction * normal_impulse)
}

/// The length of `vector`, kept just above zero so that it can be a divisor.
#[inline(always)]
pub(crate) fn length<T: Real, S: Simd>(vector: Vector<T, S>) -> Wide<T, S> {
    (vector.dot(vector) + T::TINY).sqrt()
}

/// `centre + offset`, with `offset` shortened from its `length` to `limit` if it is longer.
#[inline(always)]
pub(crate) fn within_disc<T: Real, S: Simd>(
    simd: S,
    centre: Vector<T, S>,
    offset: Vector<T, S>,
    length: Wide<T, S>,
    limit: Wide<T, S>,
) -> Vector<T, S> {
    centre.plus(offset, (limit / length).min(splat::<T, S>(simd, 1.0)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::lanes::Vectors;
    use fearless_simd::{Level, dispatch};
    use glam::DVec3;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn projected(point: DVec3, normal: DVec3, friction: f64) -> DVec3 {
        let [mut points, mut normals, mut out] = [Vectors::<f64>::default(); 3];
        points.set(0, point);
        normals.set(0, normal);
        dispatch!(Level::new(), simd => out.store(project(
            simd, points.load(simd), normals.load(simd), splat::<f64, _>(simd, friction)
        )));
        out.get(0)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        /// Moreau: p is the projection of x if and only if p is in the cone, x − p is in the polar
        /// cone, and the two are orthogonal.
        #[test]
        fn projection_splits_a_point_between_the_cone_and_its_polar(
            point in prop::array::uniform3(-1.0..1.0),
            normal in prop::array::uniform3(-1.0..1.0),
            friction in prop_oneof![Just(0.0), 0.0..3.0],
            on_axis in prop::bool::weighted(0.2),
        ) {
            let n = DVec3::from_array(normal).normalize_or(DVec3::Z);
            let x = if on_axis { n * point[0] } else { DVec3::from_array(point) };
            let p = projected(x, n, friction);
            let rest = x - p;
            prop_assert!(p.dot(n) >= -1e-12);
            prop_assert!(p.reject_from(n).length() <= friction * p.dot(n) + 1e-12);
            prop_assert!(friction * rest.reject_from(n).length() <= -rest.dot(n) + 1e-12);
            prop_assert!(p.dot(rest).abs() <= 1e-12);
        }
    }
}
