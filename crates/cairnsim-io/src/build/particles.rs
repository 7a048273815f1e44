//! Builds the fills of `[[particles]]` and the inlets of `[[inlet]]`.

use super::{Builder, with};
use crate::base::error::InputError;
use crate::parse::units::{Kind, MassRate, Rate};
use crate::scene::schema::spellings::Radii;
use crate::scene::{Key, schema};
use cairnsim::{BodyId, Fill, Grains, Inlet, MaterialId, Region, Shape};

/// The keys that describe generated particles.
#[derive(Clone, Copy)]
pub(super) struct GrainKeys<'a> {
    pub material: Option<&'a String>,
    pub radius: Option<&'a Radii>,
    pub shape: Option<&'a schema::Shape>,
    pub rotation: Option<&'a schema::Rotation>,
}

macro_rules! grain_keys {
    ($given:expr) => {
        GrainKeys {
            material: $given.material.as_ref(),
            radius: $given.radius.as_ref(),
            shape: $given.shape.as_ref(),
            rotation: $given.rotation.as_ref(),
        }
    };
}
pub(super) use grain_keys;

/// Applies the keys `group` and `agglomerate`.
fn grouped(grains: Grains, group: Option<u16>, agglomerate: Option<bool>) -> Grains {
    with(
        if agglomerate == Some(true) { grains.agglomerates() } else { grains },
        group,
        Grains::group,
    )
}

impl Builder<'_> {
    pub(super) fn particles(
        &mut self,
        key: &Key,
        given: &schema::Particles,
        seed: u64,
    ) -> Result<(), InputError> {
        let is_generated = given.count.is_some() || given.solid_fraction.is_some();
        let first = self.world.ids();
        let sole =
            given.material.as_deref().filter(|_| given.mixture.is_none() && given.file.is_none());
        let temperature = self.temperature(key, given.temperature, &given.values, sole)?;
        let group = given.group.clone().map(|name| self.group(key, name)).transpose()?;
        match given {
            schema::Particles {
                file: Some(file),
                region: None,
                mixture: None,
                lattice: None,
                agglomerate: None,
                ..
            } if !is_generated => {
                let (material, shape) = self.material_and_shape(key, grain_keys!(given))?;
                let mut given = given.clone();
                given.values.0.extend(temperature.map(|kelvin| ("temperature".into(), kelvin)));
                self.particle_file(key, &given, file, (material, shape, group))?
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
                let grains = self.grains(key, grain_keys!(given), given.mixture.as_deref())?;
                let mut fill = Fill::of(
                    grouped(grains, group, given.agglomerate),
                    self.insertion_region(key, region)?,
                )
                .seed(seed);
                let count =
                    if self.is_resumed { Some(0) } else { given.count.map(|count| count.0) };
                fill = with(fill, count, Fill::count);
                fill = with(fill, given.solid_fraction.map(|q| q.0), Fill::solid_fraction);
                fill = with(fill, given.velocity.map(|v| v.0), Fill::velocity);
                fill = if given.lattice == Some(true) { fill.lattice() } else { fill };
                fill = with(fill, temperature, Fill::temperature);
                fill = given.values.apply(fill, Fill::value);
                let need = self.world.memory_of(&fill);
                self.check_memory(
                    key,
                    need.map_err(|error| self.source.engine_error(key, error))?,
                )?;
                self.world.generate(fill).map_err(|error| self.source.engine_error(key, error))?
            }
            _ => {
                let why = "give either a `file` (and perhaps its `unit`), or a `region` and a `count` or `solid_fraction`";
                return Err(self.source.error(key, why));
            }
        }
        let charged = (first..self.world.ids()).take_while(|_| given.charge.is_some());
        self.charge(key, given.charge, &charged.filter_map(BodyId::from_index).collect::<Vec<_>>())
    }

    pub(super) fn inlet(
        &mut self,
        key: &Key,
        given: &schema::Inlet,
        seed: u64,
    ) -> Result<(), InputError> {
        let (mut inlet, source) = (self.supply(key, given)?, self.source);
        inlet = self.rate(key, given)?(inlet);
        inlet = with(inlet.seed(seed), given.velocity.map(|v| v.0), Inlet::velocity);
        inlet = with(inlet, given.active, |inlet, times| inlet.active(times.0[0], times.0[1]));
        inlet = with(inlet, given.count.map(|count| count.0), Inlet::count);
        inlet = with(inlet, given.mass.map(|q| q.0), Inlet::mass);
        let sole = given.material.as_deref().filter(|_| given.mixture.is_none());
        inlet = with(
            inlet,
            self.temperature(key, given.temperature, &given.values, sole)?,
            Inlet::temperature,
        );
        inlet = given.values.apply(inlet, Inlet::value);
        let id = self.world.add_inlet(inlet).map_err(|error| source.engine_error(key, error))?;
        self.names.inlets.push((id, given.name.clone()));
        self.reserve_name(key, given.name.as_deref(), None)
    }

    /// A function that gives an inlet the `rate` or the `mass_rate` of its table.
    pub(super) fn rate(
        &mut self,
        key: &Key,
        given: &schema::Inlet,
    ) -> Result<impl FnOnce(Inlet) -> Inlet + use<>, InputError> {
        if given.rate.is_some() && given.mass_rate.is_some() {
            let why = "`rate` is given too; remove one of them";
            return Err(self.source.error(&key.name("mass_rate"), why));
        }
        let count = given
            .rate
            .as_ref()
            .map(|rate| self.non_negative_function(&key.name("rate"), rate, Rate::DIMENSION));
        let mass = given.mass_rate.as_ref().map(|rate| {
            self.non_negative_function(&key.name("mass_rate"), rate, MassRate::DIMENSION)
        });
        let (count, mass) = (count.transpose()?, mass.transpose()?);
        Ok(move |inlet| {
            let inlet = with(inlet, count, |inlet: Inlet, rate| inlet.rate(move |time| rate(time)));
            with(inlet, mass, |inlet, rate| inlet.mass_rate(move |time| rate(time)))
        })
    }

    /// An inlet with its particles and their place, and nothing else.
    fn supply(&mut self, key: &Key, given: &schema::Inlet) -> Result<Inlet, InputError> {
        let source = self.source;
        let region =
            given.region.as_ref().map(|region| self.insertion_region(key, region)).transpose()?;
        let face =
            given.face.as_ref().map(|face| self.face(&key.name("face"), face)).transpose()?;
        if let Some(name) = &given.recycle {
            let key = key.name("recycle");
            let schema::Inlet {
                material: None,
                radius: None,
                shape: None,
                rotation: None,
                mixture: None,
                group: None,
                agglomerate: None,
                ..
            } = given
            else {
                let why = "brings bodies back as they left; remove `material`, `radius`, `shape`, `rotation`, `mixture`, `group` and `agglomerate`";
                return Err(source.error(&key, why));
            };
            let region = region
                .filter(|_| face.is_none())
                .ok_or_else(|| source.error(&key, "needs a `region`, and no `face`"))?;
            return Ok(Inlet::recycling(self.find_outlet(&key, name)?, region));
        }
        let group = given.group.clone().map(|name| self.group(key, name)).transpose()?;
        let grains = grouped(
            self.grains(key, grain_keys!(given), given.mixture.as_deref())?,
            group,
            given.agglomerate,
        );
        match (region, face) {
            (Some(region), None) => Ok(Inlet::new(grains, region)),
            (None, Some(face)) => Ok(Inlet::through(grains, face)),
            _ => Err(source.error(key, "give either a `region` or a `face`")),
        }
    }

    /// Builds the region of a fill or an inlet, and warns of each closed mesh in it that could be a vessel or a solid.
    fn insertion_region(
        &mut self,
        key: &Key,
        given: &schema::Region,
    ) -> Result<Region, InputError> {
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

    /// Looks up the particles' material and builds their shape, where the scene gives them.
    fn material_and_shape(
        &mut self,
        key: &Key,
        given: GrainKeys,
    ) -> Result<(Option<MaterialId>, Option<Shape>), InputError> {
        let material = given.material.map(|name| self.materials.find(name, true)).transpose();
        let material = material.map_err(|why| self.source.error(&key.name("material"), why))?;
        let imported = self.imported.len();
        let shape = given.shape.map(|shape| self.shape(&key.name("shape"), shape)).transpose()?;
        let shape = shape.map(|shape| shape.filled().as_particle(None)).transpose();
        // The check on units compares imported shapes with the particles, so the particles' own shape is left out of
        // it.
        self.imported.truncate(imported);
        Ok((material, shape.map_err(|error| self.source.engine_error(key, error))?))
    }

    pub(super) fn grains(
        &mut self,
        key: &Key,
        given: GrainKeys,
        mixture: Option<&[schema::Ingredient]>,
    ) -> Result<Grains, InputError> {
        if let Some(mixture) = mixture {
            let parts = mixture.iter().enumerate().map(|(k, part)| {
                let (own, key) = (grain_keys!(part), key.name("mixture").index(k));
                let whole = GrainKeys {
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
        let (material, shape) = self.material_and_shape(key, given)?;
        let Some(material) = material.filter(|_| given.radius.is_some() || shape.is_some()) else {
            return Err(self
                .source
                .error(key, "give the particles a `material`, and a `radius` or a `shape`"));
        };
        let sizes =
            given.radius.map(|radius| self.sizes(&key.name("radius"), radius)).transpose()?;
        let grains =
            with(Grains::new(shape.unwrap_or(Shape::sphere(1.0)), material), sizes, Grains::sizes);
        Ok(with(grains, given.rotation, |grains, rotation| {
            grains.rotation(rotation.axis.0, rotation.angle.0)
        }))
    }
}
