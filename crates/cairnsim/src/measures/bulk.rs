//! Solid fraction, coordination, velocity and stress, in a region or on a grid.
//!
//! Each body counts as a ball of its volume, and by the share of that ball that is in a cell. Its stress times
//! its volume is `−Σ f ⊗ r` over its contacts (Love and Weber), and its motion about the cell's mean velocity
//! adds `m δv ⊗ δv`.

use super::{ContactRecords, Grid};
use crate::base::error::{Result, invalid};
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::measure::{Cells, Field};
use crate::model::region::Region;
use crate::physics::contact_record::ContactRecord;
use glam::{BVec3, DVec3, UVec3};
use std::f64::consts::PI;

/// Volume, mass, bodies, bodies touched, momentum (3), and the flux of momentum (6).
type Moments = [f64; 13];

const NAMES: [&str; 12] = [
    "solid_fraction",
    "coordination",
    "vx",
    "vy",
    "vz",
    "pressure",
    "sxx",
    "syy",
    "szz",
    "sxy",
    "syz",
    "sxz",
];

/// With a field, its sums are the time, and then each cell's moments times time.
#[derive(Clone)]
pub(super) struct Bulk {
    region: Region,
    endless: BVec3,
    volume: f64,
    grid: Grid,
    has_field: bool,
    /// Of the whole, in this step.
    pub now: Moments,
}

/// The symmetric part of `a ⊗ b`, in VTK's order.
fn outer(a: DVec3, b: DVec3) -> [f64; 6] {
    [(0, 0), (1, 1), (2, 2), (0, 1), (1, 2), (0, 2)].map(|(i, j)| (a[i] * b[j] + a[j] * b[i]) / 2.0)
}

fn add(sums: &mut [f64], values: &[f64], weight: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
}

/// The share of a ball that is below a plane so many radii above its centre.
fn cap(height: f64) -> f64 {
    let t = height.clamp(-1.0, 1.0);
    0.5 + 0.25 * t * (3.0 - t * t)
}

/// The values of [`NAMES`]. They are zero where there are no bodies.
fn values(moments: &[f64], volume: f64) -> [f64; 12] {
    let (mass, momentum) = (moments[1], DVec3::from_slice(&moments[4..]));
    if mass <= 0.0 {
        return [0.0; 12];
    }
    let (v, mut stress) = (momentum / mass, [0.0; 6]);
    add(&mut stress, &moments[7..], 1.0 / volume);
    add(&mut stress, &outer(momentum, v), -1.0 / volume);
    let [xx, yy, zz, xy, yz, xz] = stress;
    [
        moments[0] / volume,
        moments[3] / moments[2],
        v.x,
        v.y,
        v.z,
        (xx + yy + zz) / 3.0,
        xx,
        yy,
        zz,
        xy,
        yz,
        xz,
    ]
}

impl Bulk {
    pub fn new(region: Region, cells: Option<[usize; 3]>, bodies: &Bodies) -> Result<Self> {
        let (grid, volume) = (
            Grid::new(&region, cells.unwrap_or([1; 3]), bodies)?,
            region.volume_in(&bodies.extras.cell),
        );
        if cells.is_some() && !region.is_box() {
            return invalid("region", "of a grid must be a box");
        } else if bodies
            .extras
            .plane_normal
            .is_some_and(|across| grid.spacing.dot(across) < 1e-6 * grid.spacing.length())
        {
            return invalid(
                "region",
                "has no volume; in a 2D problem, make it as thick as the bodies",
            );
        }
        let endless = region.endless_in(&bodies.extras.cell);
        Ok(Self {
            region,
            endless,
            volume,
            grid,
            has_field: cells.is_some(),
            now: Moments::default(),
        })
    }

    pub fn sums(&self) -> usize {
        if self.has_field { 1 + self.now.len() * self.grid.len() } else { 0 }
    }

    /// Bodies count where they were when their contacts were found.
    pub fn felt(&self, bodies: &Bodies) -> Vec<u32> {
        let image = self.region.image_in(&bodies.extras.cell);
        let tiles = bodies.map_tiles(|first, tile| {
            let is_near = |(body, _): &(&BodyState, u32)| {
                !body.is_servo && self.region.distance_to(image(body.position)) < body.radius
            };
            let starts = bodies.start[first..].iter().take(tile.len());
            starts.zip(first as u32..).filter(is_near).map(|near| near.1).collect::<Vec<_>>()
        });
        tiles.concat()
    }

    pub fn feel(
        &mut self,
        bodies: &Bodies,
        touches: ContactRecords,
        [span, share]: [f64; 2],
        sums: &mut [f64],
    ) {
        // By slot: the bodies touched, and the flux of momentum through them.
        let (mut loads, mut last) = (vec![[0.0; 7]; bodies.free().len()], None);
        touches(&mut |&ContactRecord { pair, point, force }| {
            let is_new = last.replace(pair) != Some(pair);
            for (end, sign) in [-1.0, 1.0].into_iter().enumerate() {
                if let Some([touched, flux @ ..]) = loads.get_mut(pair[end] as usize) {
                    *touched += f64::from(is_new);
                    add(flux, &outer(force, point.arms[end]), sign);
                }
            }
        });
        let (image, mut shares) = (self.region.image_in(&bodies.extras.cell), Default::default());
        let mut now = self.now;
        for slot in self.felt(bodies).into_iter().map(|slot| slot as usize) {
            let (BodyState { mass, velocity, .. }, [touched, flux @ ..]) =
                (bodies.now[slot], loads[slot]);
            let (volume, p) =
                (bodies.extras.shape(&bodies.now[slot]).mass_properties().volume, velocity * mass);
            let mut moments =
                [volume, mass, 1.0, touched, p.x, p.y, p.z, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
            add(&mut moments[7..], &flux, 1.0);
            add(&mut moments[7..], &outer(p, velocity), 1.0);
            let radius = libm::cbrt(0.75 * volume / PI).max(bodies.extras.size(&bodies.now[slot]));
            self.spread(
                bodies,
                (image(bodies.start[slot].position), radius),
                &mut shares,
                |cell, weight| {
                    add(&mut now, &moments, share * weight);
                    if self.has_field {
                        add(&mut sums[1 + cell * moments.len()..], &moments, span * weight);
                    }
                },
            );
        }
        self.now = now;
        sums.iter_mut().take(1).for_each(|time| *time += span);
    }

    /// Calls `each` with the cells that a ball reaches, and its share in each. `shares` is scratch.
    fn spread(
        &self,
        bodies: &Bodies,
        (centre, radius): (DVec3, f64),
        shares: &mut [Vec<(u32, f64)>; 3],
        mut each: impl FnMut(usize, f64),
    ) {
        let (Grid { origin, spacing, counts }, period) = (self.grid, bodies.extras.cell.period());
        let (across, fills) = (
            bodies.extras.plane_normal.unwrap_or_default(),
            (spacing * counts.as_dvec3()).cmpge(period * (1.0 - 1e-9)),
        );
        let wraps: BVec3 = fills & bodies.extras.cell.axes();
        if !self.region.is_box() {
            let centre = DVec3::select(
                self.endless | across.cmpgt(DVec3::ZERO),
                origin + spacing / 2.0,
                centre,
            );
            return each(0, cap(self.region.depth(centre, radius) / radius));
        }
        for (axis, shares) in shares.iter_mut().enumerate() {
            let (at, count) = ((centre - origin)[axis] / spacing[axis], i64::from(counts[axis]));
            let half = if across[axis] > 0.0 { 1e-9 } else { radius / spacing[axis] };
            let [first, last] = [at - half, at + half].map(|end| end.floor() as i64);
            let cells =
                if wraps.test(axis) { first..=last } else { first.max(0)..=last.min(count - 1) };
            let below = |cell: i64| cap((cell as f64 - at) / half);
            shares.clear();
            shares.extend(
                cells.map(|cell| (cell.rem_euclid(count) as u32, below(cell + 1) - below(cell))),
            );
        }
        for &(z, along_z) in &shares[2] {
            for &(y, along_y) in &shares[1] {
                for &(x, along_x) in &shares[0] {
                    each(self.grid.number(UVec3::new(x, y, z)), along_x * along_y * along_z);
                }
            }
        }
    }

    pub fn readings(&self) -> Vec<(&'static str, f64)> {
        NAMES.into_iter().zip(values(&self.now, self.volume)).collect()
    }

    pub fn field(&self, sums: &[f64]) -> Option<Field> {
        let (Grid { origin, spacing, counts }, (time, sums)) = (self.grid, sums.split_first()?);
        let cells: Vec<_> = sums
            .chunks(self.now.len())
            .map(|own| values(own, time * spacing.element_product()))
            .collect();
        let parts = [
            ("solid_fraction", 0..1),
            ("coordination", 1..2),
            ("velocity", 2..5),
            ("pressure", 5..6),
            ("stress", 6..12),
        ];
        let arrays = parts.map(|(name, part)| {
            (name, part.len(), cells.iter().flat_map(|cell| &cell[part.clone()]).copied().collect())
        });
        let counts = counts.to_array().map(|count| count as usize);
        Some(Field {
            cells: Cells::Grid { origin: origin.into(), spacing: spacing.into(), counts },
            arrays: arrays.into(),
        })
    }
}
