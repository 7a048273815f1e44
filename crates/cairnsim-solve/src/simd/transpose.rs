//! SIMD gather and scatter: the transposition from one body for each lane to one vector for each field, and back.

use super::lanes::{Real, Wide};
use super::slots::BodiesByLane;
use fearless_simd::{Simd, f32x16, f64x8, prelude::*};

#[inline(always)]
pub(crate) fn gather_f64<S: Simd>(simd: S, solver_bodies: &BodiesByLane<f64>) -> [f64x8<S>; 8] {
    let mut rows = [f64x8::splat(simd, 0.0); 8];
    for (lane, row) in rows.iter_mut().enumerate() {
        *row = solver_bodies[lane].load(simd);
    }
    deinterleave_rows::<f64, S>(deinterleave_rows::<f64, S>(deinterleave_rows::<f64, S>(rows)))
}

#[inline(always)]
pub(crate) fn scatter_f64<S: Simd>(rows: [f64x8<S>; 8], solver_bodies: &mut BodiesByLane<f64>) {
    let rows =
        interleave_rows::<f64, S>(interleave_rows::<f64, S>(interleave_rows::<f64, S>(rows)));
    for (lane, &row) in rows.iter().enumerate() {
        solver_bodies[lane].store(row);
    }
}

#[inline(always)]
pub(crate) fn gather_f32<S: Simd>(simd: S, solver_bodies: &BodiesByLane<f32>) -> [f32x16<S>; 8] {
    let mut rows = [f32x16::splat(simd, 0.0); 8];
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = squares::token(simd) {
        for (k, row) in rows.iter_mut().enumerate() {
            *row = solver_bodies[k].load(simd).combine(solver_bodies[k + 8].load(simd));
        }
        return squares::transpose(simd, avx2, rows);
    }
    for (k, row) in rows.iter_mut().enumerate() {
        *row = solver_bodies[2 * k].load(simd).combine(solver_bodies[2 * k + 1].load(simd));
    }
    deinterleave_rows::<f32, S>(deinterleave_rows::<f32, S>(deinterleave_rows::<f32, S>(rows)))
}

#[inline(always)]
pub(crate) fn scatter_f32<S: Simd>(rows: [f32x16<S>; 8], solver_bodies: &mut BodiesByLane<f32>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = squares::token(rows[0].simd) {
        for (k, row) in squares::transpose(rows[0].simd, avx2, rows).iter().enumerate() {
            solver_bodies[k].store(row.split().0);
            solver_bodies[k + 8].store(row.split().1);
        }
        return;
    }
    let rows =
        interleave_rows::<f32, S>(interleave_rows::<f32, S>(interleave_rows::<f32, S>(rows)));
    for (k, row) in rows.iter().enumerate() {
        solver_bodies[2 * k].store(row.split().0);
        solver_bodies[2 * k + 1].store(row.split().1);
    }
}

/// One round of a transposition: the even elements first, and then the odd ones. Three rounds turn an array of bodies
/// into a vector for each field.
#[inline(always)]
fn deinterleave_rows<T: Real, S: Simd>(r: [Wide<T, S>; 8]) -> [Wide<T, S>; 8] {
    let (a, b) = (r[0].deinterleave(r[1]), r[2].deinterleave(r[3]));
    let (c, d) = (r[4].deinterleave(r[5]), r[6].deinterleave(r[7]));
    [a.0, b.0, c.0, d.0, a.1, b.1, c.1, d.1]
}

/// The inverse of [`deinterleave_rows`].
#[inline(always)]
fn interleave_rows<T: Real, S: Simd>(r: [Wide<T, S>; 8]) -> [Wide<T, S>; 8] {
    let (a, b) = (r[0].interleave(r[4]), r[1].interleave(r[5]));
    let (c, d) = (r[2].interleave(r[6]), r[3].interleave(r[7]));
    [a.0, a.1, b.0, b.1, c.0, c.1, d.0, d.1]
}

/// The transposition for AVX2, as two 8 × 8 matrices. AVX2 is slow to move numbers between the halves of a register.
/// The portable code does that in each of its three rounds, and this code in only one.
#[cfg(target_arch = "x86_64")]
mod squares {
    use fearless_simd::{Avx2, Simd, f32x8, f32x16, prelude::*};
    use std::arch::x86_64::*;

    #[inline(always)]
    pub fn token<S: Simd>(simd: S) -> Option<Avx2> {
        if simd.level().as_avx512().is_some() { None } else { simd.level().as_avx2() }
    }

    #[inline(always)]
    pub fn transpose<S: Simd>(simd: S, avx2: Avx2, mut rows: [f32x16<S>; 8]) -> [f32x16<S>; 8] {
        let mut halves: [[__m256; 8]; 2] = [[f32x8::splat(simd, 0.0).into(); 8]; 2];
        for (k, row) in rows.iter().enumerate() {
            (halves[0][k], halves[1][k]) = (row.split().0.into(), row.split().1.into());
        }
        let (low, high) = (square(avx2, halves[0]), square(avx2, halves[1]));
        for (k, row) in rows.iter_mut().enumerate() {
            *row = f32x8::simd_from(simd, low[k]).combine(f32x8::simd_from(simd, high[k]));
        }
        rows
    }

    fearless_simd::kernel!(
        #[inline(always)]
        fn square(_token: Avx2, rows: [__m256; 8]) -> [__m256; 8] {
            let (mut crossed, mut out) = (rows, rows);
            for k in 0..4 {
                crossed[k] = _mm256_permute2f128_ps::<0x20>(rows[k], rows[k + 4]);
                crossed[k + 4] = _mm256_permute2f128_ps::<0x31>(rows[k], rows[k + 4]);
            }
            for (&[a, b, c, d], out) in crossed.as_chunks().0.iter().zip(out.as_chunks_mut().0) {
                let (ab, cd) = (_mm256_shuffle_ps::<0x44>(a, b), _mm256_shuffle_ps::<0x44>(c, d));
                let (ba, dc) = (_mm256_shuffle_ps::<0xee>(a, b), _mm256_shuffle_ps::<0xee>(c, d));
                *out = [
                    _mm256_shuffle_ps::<0x88>(ab, cd),
                    _mm256_shuffle_ps::<0xdd>(ab, cd),
                    _mm256_shuffle_ps::<0x88>(ba, dc),
                    _mm256_shuffle_ps::<0xdd>(ba, dc),
                ];
            }
            out
        }
    );
}
