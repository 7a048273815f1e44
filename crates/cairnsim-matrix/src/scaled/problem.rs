//! A problem in the scaled variables that every method works in.

use super::block_matrix::BlockMatrix;
use super::cones::{BlockLaw, Cones, Form, discs};
use std::array::from_fn;

/// A value for each row of each block.
pub(crate) type Values<const D: usize> = Vec<[f64; D]>;

/// `u = W r + q`, with each block of `r` and `u` under its law. The diagonal of `W` is about one.
#[derive(Clone, Copy)]
pub(crate) struct ScaledProblem<'a, const D: usize> {
    pub matrix: &'a BlockMatrix<D>,
    pub free: &'a [[f64; D]],
    pub blocks: &'a [BlockLaw],
    pub cones: Cones<'a>,
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

pub(crate) fn norm<const D: usize>(values: &[[f64; D]]) -> f64 {
    dot(values.as_flattened(), values.as_flattened()).sqrt()
}

/// `a + factor b`.
pub(crate) fn plus<const D: usize>(a: &[[f64; D]], b: &[[f64; D]], factor: f64) -> Values<D> {
    a.iter().zip(b).map(|(a, b)| from_fn(|k| a[k] + factor * b[k])).collect()
}

impl<const D: usize> ScaledProblem<'_, D> {
    pub fn zeros(&self) -> Values<D> {
        vec![[0.0; D]; self.blocks.len()]
    }

    pub fn velocities(&self, r: &[[f64; D]]) -> Values<D> {
        self.free.iter().enumerate().map(|(block, &q)| self.matrix.add_row(q, block, r)).collect()
    }

    /// `P(z)`, the projection of each block under its law.
    pub fn project(&self, z: &[[f64; D]], smoothing: f64) -> Values<D> {
        self.blocks
            .iter()
            .zip(z)
            .map(|(block, &z)| self.cones.project(block, z, smoothing))
            .collect()
    }

    /// Impulses near `r` that the laws allow.
    pub fn admissible(&self, r: &[[f64; D]]) -> Values<D> {
        let of_block = |(block, &r): (&BlockLaw, &[f64; D])| match (self.cones.form, block) {
            (Form::Capped, BlockLaw::Contact { .. }) => {
                from_fn(|k| if k == 0 { r[0].max(0.0) } else { r[k] })
            }
            _ => self.cones.project(block, r, 0.0),
        };
        self.blocks.iter().zip(r).map(of_block).collect()
    }

    /// The residual `r − P(r − u)` of each row, which is zero at a solution.
    pub fn residuals(&self, r: &[[f64; D]], u: &[[f64; D]], smoothing: f64) -> Values<D> {
        plus(r, &self.project(&plus(r, u, -1.0), smoothing), -1.0)
    }

    pub fn residual(&self, r: &[[f64; D]]) -> f64 {
        norm(&self.residuals(r, &self.velocities(r), 0.0))
    }
}

/// The factors `s` of `r = s r′` and `u′ = s u` that give `W` a unit diagonal. The rows of a friction disc share one
/// factor, from their larger eigenvalue, so that the disc stays a circle.
pub(crate) fn scales<const D: usize>(matrix: &BlockMatrix<D>, blocks: &[BlockLaw]) -> Values<D> {
    let firsts = (0..blocks.len()).map(|block| matrix.diagonal(block)[0][0]);
    let largest = firsts.fold(0.0, f64::max);
    let usual = if largest > 1e-100 { largest } else { 1.0 };
    let scale =
        |response: f64| 1.0 / if response > 1e-30 * usual { response } else { usual }.sqrt();
    let of_block = |(index, block): (usize, &BlockLaw)| {
        let w = matrix.diagonal(index);
        let mut scales: [f64; D] = from_fn(|k| scale(w[k][k]));
        for (_, rows) in discs(D).filter(|_| matches!(block, BlockLaw::Contact { .. })) {
            let (a, b) = (rows.start, rows.end - 1);
            let across = if a == b { 0.0 } else { w[a][b] + w[b][a] };
            let spread = ((w[a][a] - w[b][b]).powi(2) + across * across).sqrt();
            scales[rows].fill(scale(0.5 * (w[a][a] + w[b][b] + spread)));
        }
        scales
    };
    blocks.iter().enumerate().map(of_block).collect()
}

impl BlockLaw {
    /// The same law in the scaled variables `r′`.
    pub(crate) fn scaled(mut self, scales: &[f64]) -> Self {
        match &mut self {
            Self::Contact { friction, shear_cohesion } => {
                for (disc, rows) in discs(scales.len()) {
                    friction[disc] *= scales[0] / scales[rows.start];
                }
                *shear_cohesion /= scales.get(1).unwrap_or(&1.0);
            }
            Self::Rows(bounds) => {
                for (bounds, scale) in bounds.iter_mut().zip(scales) {
                    *bounds = bounds.map(|bound| bound / scale);
                }
            }
        }
        self
    }
}
