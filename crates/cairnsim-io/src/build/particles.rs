//! `[[particles]]` and `[[inlet]]`.

use super::Builder;
use super::bodies::with;
use crate::base::error::InputError;
use crate::parse::units::{Kind, MassRate, Rate};
use crate::scene::spellings::Radii;
use crate::scene::{Key, schema};
use cairnsim::{Fill, Grains, Inlet, MaterialId, Region, Shape};

/// The keys that describe generated particles.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    material: Option<&'a String>,
    radius: Option<&'a Radii>,
    shape: Option<&'a schema::Shape>,
    rotation: Option<&'a schema::Rotation>,
}

macro_rules! recipe {
    ($given:expr) => {
        Recipe {
            material: $given.material.as_ref(),
            radius: $given.radius.as_ref(),
            shape: $given.shape.as_ref(),
            rotation: $given.rotation.as_ref(),
        }
    };
}

impl Builder<'_> {
    pub(super) fn particles(
        &mut self,
        key: &Key,
        given: &schema::Particles,
        seed: u64,
    ) -> Result<(), InputError> {
        let is_generated = given.count.is_some() || given.solid_fraction.is_some();
        let ids = match given {
            schema::Particles {
                file: Some(file),
                region: None,
                mixture: None,
                lattice: None,
                ..
            } if !is_generated => {
                let (material, shape) = self.substance(key, recipe!(given))?;
                self.table(key, given, file, material, shape)?
            }
            schema::Particles {
                file: None,
                unit: None,
                types: None,
                separator: None,
                decimal: None,
                region: Some(region),
                ..
            } if is_generated => {
                let grains = self.grains(key, recipe!(given), given.mixture.as_deref())?;
                let mut fill = Fill::of(grains, self.site(key, region)?).seed(seed);
                let count =
                    if self.is_resumed { Some(0) } else { given.count.map(|count| count.0) };
                fill = with(fill, count, Fill::count);
                fill = with(fill, given.solid_fraction.map(|q| q.0), Fill::solid_fraction);
                fill = with(fill, given.velocity.map(|v| v.0), Fill::velocity);
                fill = if given.lattice == Some(true) { fill.lattice() } else { fill };
                let need = self.world.memory_of(&fill);
                self.check_memory(key, need.map_err(|error| self.source.refusal(key, error))?)?;
                self.world.add_fill(fill).map_err(|error| self.source.refusal(key, error))?
            }
            _ => {
                let why = "give either a `file` (and perhaps its `unit`), or a `region` and a `count` or `solid_fraction`";
                return Err(self.source.error(key, why));
            }
        };
        self.charge(key, given.charge, &ids)
    }

    pub(super) fn inlet(
        &mut self,
        key: &Key,
        given: &schema::Inlet,
        seed: u64,
    ) -> Result<(), InputError> {
        let (region, source) = (self.site(key, &given.region)?, self.source);
        let mut inlet = match (&given.recycle, recipe!(given), given.mixture.as_deref()) {
            (None, recipe, mixture) => Inlet::new(self.grains(key, recipe, mixture)?, region),
            (
                Some(name),
                Recipe { material: None, radius: None, shape: None, rotation: None },
                None,
            ) => Inlet::recycling(self.find_outlet(&key.name("recycle"), name)?, region),
            _ => {
                let why = "brings bodies back as they left; remove `material`, `radius`, `shape`, `rotation` and `mixture`";
                return Err(source.error(&key.name("recycle"), why));
            }
        };
        if given.rate.is_some() && given.mass_rate.is_some() {
            return Err(
                source.error(&key.name("mass_rate"), "`rate` is given too; remove one of them")
            );
        }
        if let Some(rate) = &given.rate {
            let rate = self.amount(&key.name("rate"), rate, Rate::DIMENSION)?;
            inlet = inlet.rate(move |time| rate(time));
        }
        if let Some(rate) = &given.mass_rate {
            let rate = self.amount(&key.name("mass_rate"), rate, MassRate::DIMENSION)?;
            inlet = inlet.mass_rate(move |time| rate(time));
        }
        inlet = with(inlet.seed(seed), given.velocity.map(|v| v.0), Inlet::velocity);
        inlet = with(inlet, given.active, |inlet, times| inlet.active(times.0[0], times.0[1]));
        inlet = with(inlet, given.count.map(|count| count.0), Inlet::count);
        inlet = with(inlet, given.mass.map(|q| q.0), Inlet::mass);
        let id = self.world.add_inlet(inlet).map_err(|error| source.refusal(key, error))?;
        self.names.inlets.push((id, given.name.clone()));
        self.claim(key, given.name.as_deref(), None)
    }

    /// The region of a fill or an inlet. It warns of each closed mesh there that may be a vessel or a solid.
    fn site(&mut self, key: &Key, given: &schema::Region) -> Result<Region, InputError> {
        let region = self.region(key, given)?;
        for (wall, interior) in self.world.interiors(&region).into_iter().filter(|it| it.1.is_guess)
        {
            let taken = match interior.is_hollow {
                true => "a vessel, so particles start on both sides of it",
                false => "a solid, so no particle starts inside it",
            };
            self.warnings.push(format!(
                "{key}: the closed mesh of {} is taken for {taken}; give its shape `hollow = true` or `false`",
                self.names.label(wall)
            ));
        }
        Ok(region)
    }

    fn substance(
        &mut self,
        key: &Key,
        given: Recipe,
    ) -> Result<(Option<MaterialId>, Option<Shape>), InputError> {
        let material = given.material.map(|name| self.materials.find(name, true)).transpose();
        let material = material.map_err(|why| self.source.error(&key.name("material"), why))?;
        let imported = self.imported.len();
        let shape = given.shape.map(|shape| self.shape(&key.name("shape"), shape)).transpose()?;
        let shape = shape.map(|shape| shape.filled().as_particle(None)).transpose();
        // Particles are the yardstick for the units of walls.
        self.imported.truncate(imported);
        Ok((material, shape.map_err(|error| self.source.refusal(key, error))?))
    }

    fn grains(
        &mut self,
        key: &Key,
        given: Recipe,
        mixture: Option<&[schema::Ingredient]>,
    ) -> Result<Grains, InputError> {
        if let Some(mixture) = mixture {
            let parts = mixture.iter().enumerate().map(|(k, part)| {
                let (own, key) = (recipe!(part), key.name("mixture").index(k));
                let whole = Recipe {
                    material: own.material.or(given.material),
                    radius: own.radius.or(given.radius),
                    shape: own.shape.or(given.shape),
                    rotation: own.rotation.or(given.rotation),
                };
                match part.share.0 > 0.0 {
                    true => Ok((self.grains(&key, whole, None)?, part.share.0)),
                    false => Err(self.source.error(&key.name("share"), "give a share above zero")),
                }
            });
            return parts.collect::<Result<Vec<_>, _>>().map(Grains::mixture);
        }
        let (material, shape) = self.substance(key, given)?;
        let Some(material) = material.filter(|_| given.radius.is_some() || shape.is_some()) else {
            return Err(self
                .source
                .error(key, "give the particles a `material`, and a `radius` or a `shape`"));
        };
        let sizes =
            given.radius.map(|radius| self.sizes(&key.name("radius"), radius)).transpose()?;
        let grains =
            with(Grains::new(shape.unwrap_or(Shape::sphere(1.0)), material), sizes, Grains::sizes);
        Ok(with(grains, given.rotation, |grains, turn| grains.rotation(turn.axis.0, turn.angle.0)))
    }
}
