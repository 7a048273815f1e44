//! What fills and inlets make.

use super::memory;
use crate::base::error::{Result, invalid, positive};
use crate::base::ids::{BodyId, MaterialId};
use crate::base::rotation::Orientation;
use crate::model::body::Body;
use crate::model::grains::Grains;
use crate::model::shape::Shape;
use crate::model::sizes::Sizes;
use crate::state::State;
use cairnsim_collide::Geometry;
use glam::{DQuat, DVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// So many radii are drawn to find the mean volume of a kind.
const SAMPLES: usize = 20_000;

impl Grains {
    pub(crate) fn checked(&self, state: &mut State) -> Result<Templates> {
        if self.0.is_empty() {
            return invalid("mixture", "is empty; give it a kind of particle");
        }
        let kinds = self.0.iter().map(|given| {
            let own = given.shape.checked()?.0.shape().inner_radius();
            let unit = given.shape.as_particle(Some(1.0))?.checked()?.0;
            let volume = unit.shape().mass_properties().volume;
            if volume == 0.0 {
                let reason = "the mesh is open, so it has no volume; close it, or use its hull";
                return invalid("shape", reason);
            }
            state.bodies.extras.register(&unit);
            let sizes = given.sizes.clone().unwrap_or(Sizes::uniform(own, own));
            let radii = sizes.draw(SAMPLES, &mut Pcg64Mcg::seed_from_u64(0))?;
            let volume = volume * radii.iter().map(|r| r * r * r).sum::<f64>() / SAMPLES as f64;
            let mass = volume * state.materials.density(given.material)?;
            let (odds, turn) = (positive("share", given.share)? / mass, given.turn.as_ref());
            let (range, turn) = (sizes.range()?, turn.map(Orientation::checked).transpose()?);
            for radius in range {
                let grain = Grain {
                    geometry: unit.scaled(radius),
                    material: given.material,
                    mass: None,
                    values: Box::default(),
                    orientation: turn,
                };
                grain.body(DVec3::ZERO, DQuat::IDENTITY).build(
                    BodyId(0),
                    &state.bodies,
                    &state.materials,
                    0.0,
                )?;
            }
            Ok(Kind { unit, material: given.material, sizes, range, turn, volume, odds })
        });
        let mut kinds = kinds.collect::<Result<Vec<_>>>()?;
        let total: f64 = kinds.iter().map(|kind| kind.odds).sum();
        kinds.iter_mut().for_each(|kind| kind.odds /= total);
        Ok(Templates(kinds))
    }
}

#[derive(Clone)]
struct Kind {
    /// The shape at a radius of one.
    unit: Geometry,
    material: MaterialId,
    sizes: Sizes,
    range: [f64; 2],
    turn: Option<DQuat>,
    /// The mean.
    volume: f64,
    /// Its share of the number.
    odds: f64,
}

/// [`Grains`], checked.
#[derive(Clone)]
pub(crate) struct Templates(Vec<Kind>);

impl Templates {
    pub fn mean_volume(&self) -> f64 {
        self.0.iter().map(|kind| kind.odds * kind.volume).sum()
    }

    /// In bytes.
    pub fn mean_memory(&self) -> f64 {
        self.0.iter().map(|kind| kind.odds * memory::body_bytes(kind.unit.shape()) as f64).sum()
    }

    /// The least and the greatest.
    pub fn radii(&self) -> [f64; 2] {
        self.0.iter().fold([f64::INFINITY, 0.0], |[least, most], kind| {
            [kind.range[0].min(least), kind.range[1].max(most)]
        })
    }

    /// Kind by kind. Each has its share to within one grain.
    pub fn draw(&self, count: usize, random: &mut Pcg64Mcg) -> Result<Vec<Grain>> {
        let mut grains = Vec::with_capacity(count);
        let mut due: f64 = if self.0.len() > 1 { random.random() } else { 0.0 };
        for (kind, number) in self.0.iter().zip(1..) {
            due += kind.odds * count as f64;
            let until = if number == self.0.len() { count } else { count.min(due as usize) };
            let Kind { material, turn, .. } = *kind;
            let grain = |radius| Grain {
                geometry: kind.unit.scaled(radius),
                material,
                mass: None,
                values: Box::default(),
                orientation: turn,
            };
            grains.extend(kind.sizes.draw(until - grains.len(), random)?.into_iter().map(grain));
        }
        Ok(grains)
    }
}

/// A particle that has no place yet.
#[derive(Clone)]
pub(crate) struct Grain {
    pub geometry: Geometry,
    pub material: MaterialId,
    /// Unless its material gives it.
    pub mass: Option<f64>,
    /// Unless it is random.
    pub orientation: Option<DQuat>,
    /// The named values of a recycled particle, by column. A new particle has none.
    pub values: Box<[f64]>,
}

impl Grain {
    pub fn volume(&self) -> f64 {
        self.geometry.shape().mass_properties().volume
    }

    pub fn mass(&self, state: &State) -> f64 {
        self.mass.unwrap_or_else(|| {
            self.volume() * state.materials.density(self.material).unwrap_or(0.0)
        })
    }

    pub fn body(&self, position: DVec3, turn: DQuat) -> Body {
        let body = Body::new(Shape::of(self.geometry.clone(), DVec3::ZERO), self.material);
        let body = body.position(position.into()).orientation([turn.w, turn.x, turn.y, turn.z]);
        self.mass.into_iter().fold(body, Body::mass)
    }
}
