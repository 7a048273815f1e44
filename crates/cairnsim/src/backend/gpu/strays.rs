//! Finds the free bodies that are not in a crowd. The GPU judges every body that it holds as the bulk is judged, by means,
//! while such a body needs substeps of its own.

use crate::bodies::record::BodyState;
use cairnsim_tuning::accuracy::CROWD_RADIUS;
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;
use glam::I64Vec3;
use std::collections::{BTreeSet, HashMap};

/// The side of the cube that has the volume of a ball of radius one.
const CUBE_SIDE: f64 = 1.612;

/// Those of the `bodies` that have no more others near them than a small island has. The space near a body is
/// three by three by three cells of a grid that suits its radius, or the mean one if that is greater.
pub(super) fn among<'a>(bodies: &[&'a BodyState]) -> Vec<&'a BodyState> {
    let mean = bodies.iter().map(|body| body.radius).sum::<f64>() / bodies.len() as f64;
    let level = |body: &BodyState| libm::ilogb(body.radius.max(mean) * std::f64::consts::SQRT_2);
    let mut strays = Vec::new();
    for own in bodies.iter().map(|body| level(body)).collect::<BTreeSet<_>>() {
        let width = libm::ldexp(CUBE_SIDE * CROWD_RADIUS / 3.0, own);
        let cell = |body: &BodyState| (body.position / width).floor().as_i64vec3();
        let mut counts = HashMap::new();
        bodies.iter().for_each(|body| *counts.entry(cell(body)).or_insert(0) += 1);
        let is_in_crowd = |cell: I64Vec3| {
            let near =
                (0..27).map(|k| cell.saturating_add(I64Vec3::new(k % 3, k / 3 % 3, k / 9) - 1));
            counts[&cell] > MAX_SMALL_ISLAND
                || near.filter_map(|cell| counts.get(&cell)).sum::<usize>() > MAX_SMALL_ISLAND
        };
        strays.extend(bodies.iter().filter(|body| level(body) == own && !is_in_crowd(cell(body))));
    }
    strays
}
