//! Finds the free bodies that are not in a crowd. The GPU judges every body that it holds as the bulk is judged, by means,
//! while such a body needs substeps of its own.

use crate::bodies::record::BodyState;
use cairnsim_collide::Cell;
use cairnsim_tuning::accuracy::CROWD_RADIUS;
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;
use glam::DVec3;
use std::collections::{BTreeSet, HashMap};

/// The side of the cube that has the volume of a ball of radius one.
const CUBE_SIDE: f64 = 1.612;

/// Those of the `bodies` that have no more others near them than a small island has, with their images in the `periodic`
/// cell. The space near a body is three by three by three cells of a grid that suits its radius, or the mean one if that is
/// greater. That radius is rounded up to a power of √2.
pub(super) fn among<'a>(bodies: &[&'a BodyState], periodic: &Cell) -> Vec<&'a BodyState> {
    let mean = bodies.iter().map(|body| body.radius).sum::<f64>() / bodies.len() as f64;
    let level = |body: &BodyState| libm::ilogb(body.radius.max(mean).powi(2)) + 1;
    let mut strays = Vec::new();
    for own in bodies.iter().map(|body| level(body)).collect::<BTreeSet<_>>() {
        let least = DVec3::splat(CUBE_SIDE * CROWD_RADIUS / 3.0 * libm::ldexp(1.0, own).sqrt());
        let cells = (periodic.period() / least).floor().max(DVec3::ONE);
        let width = DVec3::select(periodic.axes(), periodic.period() / cells, least);
        let key =
            |cell: DVec3| DVec3::select(periodic.axes(), cell.rem_euclid(cells), cell).as_i64vec3();
        let (cell, mut counts) =
            (|body: &BodyState| (body.position / width).floor(), HashMap::new());
        bodies.iter().for_each(|body| *counts.entry(key(cell(body))).or_insert(0) += 1);
        let is_in_crowd = |cell: DVec3| {
            let near = (0..27)
                .map(|k| key(cell + DVec3::from([k % 3, k / 3 % 3, k / 9].map(f64::from)) - 1.0));
            counts[&key(cell)] > MAX_SMALL_ISLAND
                || near.filter_map(|cell| counts.get(&cell)).sum::<usize>() > MAX_SMALL_ISLAND
        };
        strays.extend(bodies.iter().filter(|body| level(body) == own && !is_in_crowd(cell(body))));
    }
    strays
}
