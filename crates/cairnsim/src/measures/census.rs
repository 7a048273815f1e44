//! Measures that count bodies: through a plane, in cells, and as they leave.

use super::Grid;
use crate::base::ids::{MaterialId, OutletId};
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::measure::{Cells, Field};
use crate::model::region::Region;
use glam::DVec3;

/// Its sums are the net number and mass.
#[derive(Clone)]
pub(super) struct Crossing {
    pub point: DVec3,
    pub normal: DVec3,
    pub within: Option<Region>,
}

impl Crossing {
    pub fn follow(&self, bodies: &Bodies, sums: &mut [f64]) {
        let cell = &bodies.extras.cell;
        let within = self.within.as_ref().map(|region| (region, region.image_in(cell)));
        let crossing = |body: &BodyState, [from, to]: [DVec3; 2]| {
            let periods = cell.periods_in(from - self.point);
            let [before, after] = [from, to].map(|at| self.normal.dot(at - self.point - periods));
            let place = || from.lerp(to, before / (before - after));
            let counts = (before < 0.0) != (after < 0.0)
                && !body.is_servo
                && within.as_ref().is_none_or(|(region, image)| region.contains(image(place())));
            counts.then(|| body.mass.copysign(after - before))
        };
        let tiles = bodies.map_tiles(|first, tile| {
            let mut masses = Vec::new();
            for (body, start) in tile.iter().zip(&bodies.start[first..]) {
                // A leg of under half a period can meet only the nearest image of the plane.
                let legs = 1
                    + (2.0 * start.position.distance(body.position) / cell.shortest()) as u16
                        as u32;
                let at =
                    |leg: u32| start.position.lerp(body.position, f64::from(leg) / f64::from(legs));
                masses.extend((0..legs).filter_map(|leg| crossing(body, [at(leg), at(leg + 1)])));
            }
            masses
        });
        for mass in tiles.into_iter().flatten() {
            (sums[0], sums[1]) = (sums[0] + mass.signum(), sums[1] + mass);
        }
    }
}

#[derive(Clone)]
pub(super) struct Mixing {
    pub material: MaterialId,
    pub region: Region,
    pub grid: Grid,
}

impl Mixing {
    /// `(σ₀² − σ²) / (σ₀² − σᵣ²)`, with each cell weighted by its number of bodies. Dealing `N` bodies at random
    /// into `K` cells gives `σᵣ² = σ₀² (K − 1) / (N − 1)`. It is zero if there is nothing to tell apart.
    pub fn index(&self, bodies: &Bodies) -> f64 {
        let (grid, image) = (&self.grid, self.region.image_in(&bodies.extras.cell));
        let mut cells = vec![[0.0; 2]; grid.len()];
        for body in bodies.now.iter().filter(|body| body.is_free()) {
            let point = image(body.position);
            if self.region.contains(point) {
                let cell = ((point - grid.origin) / grid.spacing).as_uvec3().min(grid.counts - 1);
                let [all, marked] = &mut cells[grid.number(cell)];
                (*all, *marked) = (*all + 1.0, *marked + f64::from(body.material == self.material));
            }
        }
        cells.retain(|cell| cell[0] > 0.0);
        let [all, marked] = [0, 1].map(|k| cells.iter().map(|cell| cell[k]).sum::<f64>());
        let mean = marked / all;
        let variance =
            cells.iter().map(|[own, marked]| own * (marked / own - mean).powi(2)).sum::<f64>()
                / all;
        let random = (cells.len() as f64 - 1.0) / (all - 1.0);
        Some((1.0 - variance / (mean * (1.0 - mean))) / (1.0 - random))
            .filter(|index| index.is_finite())
            .unwrap_or(0.0)
    }
}

/// Its sums are the number, the mean and the sum of squares about that (Welford), and then a row for each body.
#[derive(Clone)]
pub(super) struct Residence(pub OutletId);

impl Residence {
    pub const HEAD: usize = 3;
    const COLUMNS: [&str; 5] = ["id", "time", "residence", "mass", "material"];

    pub fn add(body: &BodyState, [birth, time]: [f64; 2], sums: &mut Vec<f64>) {
        let (residence, beyond) = (time - birth, time - birth - sums[1]);
        sums[0] += 1.0;
        sums[1] += beyond / sums[0];
        sums[2] += beyond * (residence - sums[1]);
        sums.extend([
            body.id.index() as f64,
            time,
            residence,
            body.mass,
            body.material.index() as f64,
        ]);
    }

    pub fn readings(sums: &[f64]) -> Vec<(&'static str, f64)> {
        let deviation = (sums[2] / sums[0].max(1.0)).sqrt();
        vec![("exits", sums[0]), ("mean_residence", sums[1]), ("residence_deviation", deviation)]
    }

    pub fn field(sums: &[f64]) -> Field {
        let rows = || sums[Self::HEAD..].chunks_exact(Self::COLUMNS.len());
        let arrays =
            (0..).zip(Self::COLUMNS).map(|(k, name)| (name, 1, rows().map(|row| row[k]).collect()));
        Field { cells: Cells::Bodies, arrays: arrays.collect() }
    }
}
