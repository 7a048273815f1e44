//! SIMD arithmetic in either precision.
//!
//! Every operation here is correctly rounded, so the bits do not depend on the instruction set. There is no fused
//! multiply-add: emulating it on older processors is slow to run and takes minutes to compile.

use super::slots::BodiesByLane;
use super::transpose;
use fearless_simd::{Simd, SimdFloatElement, f32x8, f32x16, f64x8, prelude::*};
use glam::DVec3;
use std::mem::MaybeUninit;
use std::ops::{Add, IndexMut, Mul, Sub};

/// The number of lanes in `f32`, which has more than `f64`.
pub(crate) const MAX_LANES: usize = 16;

/// The precision of a sweep.
pub(crate) trait Real:
    SimdFloatElement + PartialEq + bytemuck::Pod + Send + Sync + 'static
{
    /// The number of contacts in a bundle: as many numbers as fill a cache line. A contact's update is one long chain
    /// of dependent operations, so even where a register holds half a line, two chains side by side are faster than
    /// one.
    const LANES: usize;
    type Array: Copy + Default + Send + Sync + IndexMut<usize, Output = Self> + AsRef<[Self]>;
    type Wide<S: Simd>: SimdFloat<S, Element = Self, Array = Self::Array>;
    type Eight<S: Simd>: SimdFloat<S, Element = Self, Array = [Self; 8]>;
    const EPSILON: f64;
    /// The least positive normal number. It is added to divisors that may be zero.
    const TINY: Self;
    fn of(value: f64) -> Self;
    fn widen(self) -> f64;
    /// Loads one body for each lane, and transposes them into one SIMD vector for each of the eight fields.
    fn gather<S: Simd>(simd: S, solver_bodies: &BodiesByLane<Self>) -> [Self::Wide<S>; 8];
    /// The reverse of `gather`.
    fn scatter<S: Simd>(rows: [Self::Wide<S>; 8], solver_bodies: &mut BodiesByLane<Self>);
}

impl Real for f32 {
    const LANES: usize = 16;
    type Array = [f32; 16];
    type Wide<S: Simd> = f32x16<S>;
    type Eight<S: Simd> = f32x8<S>;
    const EPSILON: f64 = f32::EPSILON as f64;
    const TINY: Self = f32::MIN_POSITIVE;
    #[inline(always)]
    fn of(value: f64) -> Self {
        value as f32
    }
    #[inline(always)]
    fn widen(self) -> f64 {
        self.into()
    }
    #[inline(always)]
    fn gather<S: Simd>(simd: S, solver_bodies: &BodiesByLane<f32>) -> [f32x16<S>; 8] {
        transpose::gather_f32(simd, solver_bodies)
    }
    #[inline(always)]
    fn scatter<S: Simd>(rows: [f32x16<S>; 8], solver_bodies: &mut BodiesByLane<f32>) {
        transpose::scatter_f32(rows, solver_bodies);
    }
}

impl Real for f64 {
    const LANES: usize = 8;
    type Array = [f64; 8];
    type Wide<S: Simd> = f64x8<S>;
    type Eight<S: Simd> = f64x8<S>;
    const EPSILON: f64 = f64::EPSILON;
    const TINY: Self = f64::MIN_POSITIVE;
    #[inline(always)]
    fn of(value: f64) -> Self {
        value
    }
    #[inline(always)]
    fn widen(self) -> f64 {
        self
    }
    #[inline(always)]
    fn gather<S: Simd>(simd: S, solver_bodies: &BodiesByLane<f64>) -> [f64x8<S>; 8] {
        transpose::gather_f64(simd, solver_bodies)
    }
    #[inline(always)]
    fn scatter<S: Simd>(rows: [f64x8<S>; 8], solver_bodies: &mut BodiesByLane<f64>) {
        transpose::scatter_f64(rows, solver_bodies);
    }
}

pub(crate) type Wide<T, S> = <T as Real>::Wide<S>;

#[inline(always)]
pub(crate) fn splat<T: Real, S: Simd>(simd: S, value: f64) -> Wide<T, S> {
    Wide::<T, S>::splat(simd, T::of(value))
}

/// Prefetches one sixth of `value`, which may be a dangling pointer. A sweep reads its bundles in bursts, which
/// hardware prefetchers follow poorly. Prefetching a whole bundle at once is no better: it fills the queue of cache
/// misses, and the arithmetic waits.
#[inline(always)]
pub(crate) fn prefetch<S: Simd, V>(simd: S, value: *const V, part: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = simd.level().as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_token: Sse2, line: *const i8) {
                _mm_prefetch::<_MM_HINT_T0>(line)
            }
        );
        let lines = size_of::<V>() / 64;
        for line in lines * part / 6..lines * (part + 1) / 6 {
            fetch(sse2, value.cast::<i8>().wrapping_add(64 * line));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (simd, value, part);
}

/// Aligns the stack frame of the kernel that this is inlined into to 64 bytes. Otherwise the compiler spills vectors to
/// a stack that is aligned to 16 bytes, where they may straddle cache lines, and the kernel's speed varies by 5% with
/// its caller.
#[inline(always)]
pub(crate) fn align_stack() {
    #[repr(align(64))]
    struct Line(MaybeUninit<u8>);
    std::hint::black_box(&Line(MaybeUninit::uninit()).0);
}

/// One number for each lane, as it is stored in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Scalars<T: Real>(pub T::Array);

impl<T: Real> Scalars<T> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Wide<T, S> {
        Wide::<T, S>::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: Wide<T, S>) {
        value.store_array(&mut self.0);
    }
}

/// One 3D vector for each lane, as it is stored in memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Vectors<T: Real>([Scalars<T>; 3]);

impl<T: Real> Vectors<T> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Vector<T, S> {
        let [x, y, z] = &self.0;
        Vector { x: x.load(simd), y: y.load(simd), z: z.load(simd) }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: Vector<T, S>) {
        self.0[0].store(value.x);
        self.0[1].store(value.y);
        self.0[2].store(value.z);
    }

    /// Whether the vector is zero in every lane. The `z` components are tested first, which nearly always decides it.
    #[inline(always)]
    pub fn is_zero<S: Simd>(&self, simd: S) -> bool {
        let (Vector { x, y, z }, zero) = (self.load(simd), T::of(0.0));
        z.simd_eq(zero).all_true() && (x.simd_eq(zero) & y.simd_eq(zero)).all_true()
    }

    /// Whether the vector of one lane is zero. It has no branch, since that could not be predicted.
    #[inline(always)]
    pub fn is_zero_in(&self, lane: usize) -> bool {
        let ([x, y, z], zero) = (&self.0, T::of(0.0));
        (x.0[lane] == zero) & (y.0[lane] == zero) & (z.0[lane] == zero)
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> DVec3 {
        let [x, y, z] = &self.0;
        DVec3::new(x.0[lane].widen(), y.0[lane].widen(), z.0[lane].widen())
    }

    #[inline]
    pub fn set(&mut self, lane: usize, value: DVec3) {
        for (row, component) in self.0.iter_mut().zip(value.to_array()) {
            row.0[lane] = T::of(component);
        }
    }
}

/// One 3D vector for each lane, in registers.
#[derive(Clone, Copy)]
pub(crate) struct Vector<T: Real, S: Simd> {
    pub x: Wide<T, S>,
    pub y: Wide<T, S>,
    pub z: Wide<T, S>,
}

impl<T: Real, S: Simd> Vector<T, S> {
    #[inline(always)]
    pub fn dot(self, other: Self) -> Wide<T, S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// `self + other × factor`.
    #[inline(always)]
    pub fn plus(self, other: Self, factor: Wide<T, S>) -> Self {
        self + other * factor
    }
}

impl<T: Real, S: Simd> Add for Vector<T, S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<T: Real, S: Simd> Sub for Vector<T, S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<T: Real, S: Simd> Mul<Wide<T, S>> for Vector<T, S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Wide<T, S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor, z: self.z * factor }
    }
}

/// A body as the sweep stores it: `[Δv, inverse mass, Δs, angular inverse mass]`, where `Δv` and `Δs` are the changes
/// of velocity and of scaled spin. In `f32` that is 32 bytes, so that a tile's bodies fit in the first-level cache.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct SolverBody<T>(pub [T; 8]);

impl<T: Real> SolverBody<T> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> T::Eight<S> {
        T::Eight::<S>::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: T::Eight<S>) {
        value.store_array(&mut self.0);
    }

    pub fn from_parts(parts: [(DVec3, f64); 2]) -> Self {
        let [(v, linear), (s, angular)] = parts;
        Self([v.x, v.y, v.z, linear, s.x, s.y, s.z, angular].map(T::of))
    }

    /// The linear half and then the angular half, each as a change of velocity and an inverse mass.
    #[inline(always)]
    pub fn parts(&self) -> [(DVec3, f64); 2] {
        let [vx, vy, vz, linear, sx, sy, sz, angular] = self.0.map(T::widen);
        [(DVec3::new(vx, vy, vz), linear), (DVec3::new(sx, sy, sz), angular)]
    }
}

/// One [`SolverBody`] for each lane, transposed into SIMD vectors.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<T: Real, S: Simd> {
    pub velocity: Vector<T, S>,
    pub linear: Wide<T, S>,
    pub spin: Vector<T, S>,
    pub angular: Wide<T, S>,
}

impl<T: Real, S: Simd> Bodies<T, S> {
    #[inline(always)]
    pub fn gather(simd: S, solver_bodies: &BodiesByLane<T>) -> Self {
        let [vx, vy, vz, linear, sx, sy, sz, angular] = T::gather(simd, solver_bodies);
        let (velocity, spin) = (Vector { x: vx, y: vy, z: vz }, Vector { x: sx, y: sy, z: sz });
        Self { velocity, linear, spin, angular }
    }

    #[inline(always)]
    pub fn scatter(self, solver_bodies: &mut BodiesByLane<T>) {
        let Self { velocity: v, linear, spin: s, angular } = self;
        T::scatter::<S>([v.x, v.y, v.z, linear, s.x, s.y, s.z, angular], solver_bodies);
    }
}
