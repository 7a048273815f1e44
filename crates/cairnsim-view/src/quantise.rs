//! Quantisation: rounding that clears the low bits of a number, so that a table of such numbers compresses well.

use glam::DVec3;

/// Rounds `value` to `bits` binary digits after the leading one.
pub(crate) fn round_to_bits(value: f64, bits: u32) -> f32 {
    let dropped = f32::MANTISSA_DIGITS - 1 - bits;
    f32::from_bits(
        (value as f32).to_bits().saturating_add(1 << (dropped - 1)) >> dropped << dropped,
    )
}

/// Rounds `value` to a multiple of the greatest power of two that does not exceed `spacing`.
pub(crate) fn round_to_grid(value: f64, spacing: f64) -> f32 {
    let unit = f64::from_bits(spacing.to_bits() & f64::INFINITY.to_bits());
    // Adding zero turns -0 into +0, so that the two have the same bytes.
    ((value / unit).round() * unit + 0.0) as f32
}

/// Rounds a position or a displacement, with an error of at most `radius / 256` in each component.
pub(crate) fn round_position(vector: DVec3, radius: f64) -> [f32; 3] {
    vector.to_array().map(|part| round_to_grid(part, radius / 128.0))
}
