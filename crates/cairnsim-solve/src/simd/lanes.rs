//! SIMD arithmetic in either precision.
//!
//! Every operation here is correctly rounded, so the bits do not depend on the instruction set.
//! None is fused: emulating that on older processors is slow to run and takes minutes to compile.

use super::slots::Chosen;
use super::transpose;
use fearless_simd::{Simd, SimdFloatElement, f32x8, f32x16, f64x8, prelude::*};
use glam::DVec3;
use std::mem::MaybeUninit;
use std::ops::{Add, IndexMut, Mul, Sub};

/// The lanes of `f32`.
pub(crate) const MAX_LANES: usize = 16;

/// The precision of a sweep.
pub(crate) trait Real: SimdFloatElement + Send + Sync + 'static {
    /// A cache line's worth. An update is one long chain of dependent operations, so even where a
    /// register holds half of that, two chains side by side are faster than one.
    const LANES: usize;
    type Array: Copy + Default + Send + Sync + IndexMut<usize, Output = Self> + AsRef<[Self]>;
    type Wide<S: Simd>: SimdFloat<S, Element = Self, Array = Self::Array>;
    type Eight<S: Simd>: SimdFloat<S, Element = Self, Array = [Self; 8]>;
    const EPSILON: f64;
    const TINY: Self;
    fn of(value: f64) -> Self;
    fn widen(self) -> f64;
    /// A row for each field of the records.
    fn gather<S: Simd>(simd: S, records: &Chosen<Self>) -> [Self::Wide<S>; 8];
    /// The reverse of `gather`.
    fn scatter<S: Simd>(rows: [Self::Wide<S>; 8], records: &mut Chosen<Self>);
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
    fn gather<S: Simd>(simd: S, records: &Chosen<f32>) -> [f32x16<S>; 8] {
        transpose::gather_f32(simd, records)
    }
    #[inline(always)]
    fn scatter<S: Simd>(rows: [f32x16<S>; 8], records: &mut Chosen<f32>) {
        transpose::scatter_f32(rows, records);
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
    fn gather<S: Simd>(simd: S, records: &Chosen<f64>) -> [f64x8<S>; 8] {
        transpose::gather_f64(simd, records)
    }
    #[inline(always)]
    fn scatter<S: Simd>(rows: [f64x8<S>; 8], records: &mut Chosen<f64>) {
        transpose::scatter_f64(rows, records);
    }
}

pub(crate) type Wide<T, S> = <T as Real>::Wide<S>;

#[inline(always)]
pub(crate) fn splat<T: Real, S: Simd>(simd: S, value: f64) -> Wide<T, S> {
    Wide::<T, S>::splat(simd, T::of(value))
}

/// Asks for one of six parts of `value` to be brought into cache; it need not exist. A sweep reads its
/// bundles in bursts, which hardware prefetchers follow poorly. Asking for a whole bundle at once is
/// no better: it fills the queue of misses, and the arithmetic waits.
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

/// Aligns the frame of the kernel that this is inlined into. The compiler otherwise spills its vectors to a stack
/// that is aligned to 16 bytes, where they straddle cache lines or not by the chance of who called it.
#[inline(always)]
pub(crate) fn align_stack() {
    #[repr(align(64))]
    struct Line(MaybeUninit<u8>);
    std::hint::black_box(&Line(MaybeUninit::uninit()).0);
}

/// A number for each lane, at rest in memory.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Row<T: Real>(pub T::Array);

impl<T: Real> Row<T> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> Wide<T, S> {
        Wide::<T, S>::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, value: Wide<T, S>) {
        value.store_array(&mut self.0);
    }
}

/// A vector for each lane, at rest in memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rows<T: Real>([Row<T>; 3]);

impl<T: Real> Rows<T> {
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

    /// In every lane. One row nearly always tells that it is not.
    #[inline(always)]
    pub fn is_zero<S: Simd>(&self, simd: S) -> bool {
        let (Vector { x, y, z }, zero) = (self.load(simd), T::of(0.0));
        z.simd_eq(zero).all_true() && (x.simd_eq(zero) & y.simd_eq(zero)).all_true()
    }

    #[inline]
    pub fn get(&self, lane: usize) -> DVec3 {
        DVec3::from_array(self.0.each_ref().map(|row| row.0[lane].widen()))
    }

    #[inline]
    pub fn set(&mut self, lane: usize, value: DVec3) {
        for (row, component) in self.0.iter_mut().zip(value.to_array()) {
            row.0[lane] = T::of(component);
        }
    }
}

/// A vector for each lane, in registers.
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

/// A body as the sweep sees it: `[Δv, linear inverse_mass, Δs, angular inverse_mass]`.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct Record<T>([T; 8]);

impl<T: Real> Record<T> {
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

    /// The linear and the angular half, each a velocity and its mobility.
    #[inline]
    pub fn parts(&self) -> [(DVec3, f64); 2] {
        let [vx, vy, vz, linear, sx, sy, sz, angular] = self.0.map(T::widen);
        [(DVec3::new(vx, vy, vz), linear), (DVec3::new(sx, sy, sz), angular)]
    }
}

/// A record for each lane, transposed.
#[derive(Clone, Copy)]
pub(crate) struct Bodies<T: Real, S: Simd> {
    pub velocity: Vector<T, S>,
    pub linear: Wide<T, S>,
    pub spin: Vector<T, S>,
    pub angular: Wide<T, S>,
}

impl<T: Real, S: Simd> Bodies<T, S> {
    #[inline(always)]
    pub fn gather(simd: S, records: &Chosen<T>) -> Self {
        let [vx, vy, vz, linear, sx, sy, sz, angular] = T::gather(simd, records);
        let (velocity, spin) = (Vector { x: vx, y: vy, z: vz }, Vector { x: sx, y: sy, z: sz });
        Self { velocity, linear, spin, angular }
    }

    #[inline(always)]
    pub fn scatter(self, records: &mut Chosen<T>) {
        let Self { velocity: v, linear, spin: s, angular } = self;
        T::scatter::<S>([v.x, v.y, v.z, linear, s.x, s.y, s.z, angular], records);
    }
}
