//! Materials, and the contact law of each pair of them.

use crate::base::error::{Result, invalid, non_negative, positive};
use crate::base::ids::MaterialId;
use crate::base::time::TimeFunction;
use crate::model::attraction::{Adhesion, LiquidBridge};
use crate::model::breakage::Breakage;
use crate::model::contact_law::{ContactLaw, FrictionCurve, Mortar, damping_ratio};
use cairnsim_tuning::elasticity::POISSONS_RATIO;
use std::sync::Arc;

const MAX_MATERIALS: usize = 1000;

/// What bodies are made of. Unless an [`Interaction`] says otherwise, two materials in contact take
/// the smaller of each of their coefficients.
#[derive(Clone, Debug)]
#[must_use]
pub struct Material {
    pub(crate) properties: Properties,
    thermal_conductivity: Option<f64>,
    youngs_modulus: Option<f64>,
    contact_modulus: Option<f64>,
    poissons_ratio: Option<f64>,
    given: Coefficients,
}

/// What a material gives each of its bodies by itself.
#[derive(Clone, Default)]
pub(crate) struct Properties {
    /// In kg/m³.
    pub density: f64,
    /// In J/(kg K).
    pub heat_capacity: Option<f64>,
    /// In W/kg.
    pub heat_source: Option<TimeFunction<f64>>,
    pub breakage: Option<Breakage>,
    /// Whether a fill or an inlet makes agglomerates of it. Its bodies then have no other bonds.
    pub has_agglomerates: bool,
}

impl std::fmt::Debug for Properties {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Properties").field("density", &self.density).finish_non_exhaustive()
    }
}

impl Material {
    /// A material of `density` in kg/m³, with a coefficient of friction of 0.5 and no others.
    pub fn new(density: f64) -> Self {
        let (thermal_conductivity, youngs_modulus, contact_modulus, poissons_ratio, given) =
            Default::default();
        let properties = Properties { density, ..Properties::default() };
        Self {
            properties,
            thermal_conductivity,
            youngs_modulus,
            contact_modulus,
            poissons_ratio,
            given,
        }
    }

    /// Sets Young's modulus, in Pa. Its contacts then follow the law of Hertz and Mindlin, and are not rigid.
    #[doc(alias = "Hertz", alias = "elastic")]
    pub fn youngs_modulus(self, modulus: f64) -> Self {
        Self { youngs_modulus: Some(modulus), ..self }
    }

    /// Sets Poisson's ratio, for a material that has a modulus. The default is 0.3.
    pub fn poissons_ratio(self, ratio: f64) -> Self {
        Self { poissons_ratio: Some(ratio), ..self }
    }

    /// Sets the Young's modulus, in Pa, that gives its contacts their area for heat, their work of adhesion, and the
    /// peak force of an impact for breakage. Unlike [`Self::youngs_modulus`], which is its default, it leaves them
    /// rigid. If neither material of a pair has either, both count as having 50 GPa.
    pub fn contact_modulus(self, modulus: f64) -> Self {
        Self { contact_modulus: Some(modulus), ..self }
    }

    /// Sets the thermal conductivity, in W/(m K). Heat flows through the contact of two materials that both have one.
    pub fn thermal_conductivity(self, conductivity: f64) -> Self {
        Self { thermal_conductivity: Some(conductivity), ..self }
    }

    /// Sets the specific heat capacity, in J/(kg K), which gives its free bodies a temperature that can change.
    pub fn heat_capacity(mut self, capacity: f64) -> Self {
        self.properties.heat_capacity = Some(capacity);
        self
    }

    /// Sets the heat that its free bodies make by themselves, in W/kg, as a function of the time in s.
    #[doc(alias = "decay heat")]
    pub fn heat_source(mut self, source: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        self.properties.heat_source = Some(Arc::new(source));
        self
    }

    /// Lets its free bodies break.
    pub fn breakage(mut self, breakage: Breakage) -> Self {
        self.properties.breakage = Some(breakage);
        self
    }

    /// Its checked properties, and its law with itself.
    fn checked(self) -> Result<(Properties, ContactLaw)> {
        let Properties { density, heat_capacity, ref heat_source, breakage, .. } = self.properties;
        positive("density", density)?;
        heat_capacity.map(|given| positive("heat_capacity", given)).transpose()?;
        breakage.map(Breakage::checked).transpose()?;
        if heat_source.is_some() && heat_capacity.is_none() {
            return invalid("heat_source", "needs a `heat_capacity`");
        }
        let conductivity =
            self.thermal_conductivity.map(|given| positive("thermal_conductivity", given));
        let inverse_moduli = self.inverse_moduli("youngs_modulus", self.youngs_modulus)?;
        let law = ContactLaw {
            inverse_moduli,
            inverse_contact_modulus: match self.contact_modulus {
                None => inverse_moduli[0],
                given => self.inverse_moduli("contact_modulus", given)?[0],
            },
            conductivity: 2.0 * conductivity.transpose()?.unwrap_or(0.0),
            ..ContactLaw::with_friction(cairnsim_tuning::defaults::FRICTION)
        };
        Ok((self.properties, self.given.applied_to(&law)?))
    }

    /// The [`ContactLaw::inverse_moduli`] of two bodies of this material, if it has the `modulus` of this `key`.
    fn inverse_moduli(&self, key: &'static str, modulus: Option<f64>) -> Result<[f64; 2]> {
        match (modulus, self.poissons_ratio.unwrap_or(POISSONS_RATIO)) {
            (None, _) if self.poissons_ratio.is_some() && self.contact_modulus.is_none() => {
                invalid(
                    "poissons_ratio",
                    "needs a `youngs_modulus`; give one, or remove both for a rigid material",
                )
            }
            (None, _) => Ok([0.0; 2]),
            (Some(modulus), ratio) if -1.0 < ratio && ratio <= 0.5 => {
                let modulus = positive(key, modulus)?;
                Ok([1.0 - ratio * ratio, 2.0 * (2.0 - ratio) * (1.0 + ratio)]
                    .map(|own| 2.0 * own / modulus))
            }
            (_, ratio) => invalid(
                "poissons_ratio",
                format!("is {ratio}; give a number above -1 and up to 0.5"),
            ),
        }
    }
}

/// Coefficients of contact for one pair of materials. Those that it leaves unset keep their present values for the
/// pair.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Interaction {
    given: Coefficients,
}

impl Interaction {
    /// An interaction that sets nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether the two materials collide. If not, their bodies pass through each other, as ore does through a
    /// grate that keeps the balls in a mill.
    pub fn collide(mut self, collide: bool) -> Self {
        self.given.collide = Some(collide);
        self
    }
}

/// The coefficients that a user has set, not yet checked.
#[derive(Clone, Debug, Default)]
struct Coefficients {
    friction: Option<FrictionCurve>,
    static_friction: Option<f64>,
    restitution: Option<f64>,
    rolling_friction: Option<f64>,
    spinning_friction: Option<f64>,
    cohesion: Option<f64>,
    cohesion_range: Option<f64>,
    surface_energy: Option<f64>,
    liquid_bridge: Option<LiquidBridge>,
    collide: Option<bool>,
    normal_stiffness: Option<f64>,
    shear_stiffness: Option<f64>,
    bond: Option<Mortar>,
}

/// Defines each setter on both [`Material`] and [`Interaction`].
macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident($value:ident: $kind:ty) => $field:ident = $given:expr;)+) => {
        impl Material {$(
            $(#[$doc])+
            pub fn $name(mut self, $value: $kind) -> Self {
                self.given.$field = Some($given);
                self
            }
        )+}
        impl Interaction {$(
            $(#[$doc])+
            pub fn $name(mut self, $value: $kind) -> Self {
                self.given.$field = Some($given);
                self
            }
        )+}
    };
}

setters! {
    /// Sets the coefficient of Coulomb friction.
    friction(friction: f64) => friction = FrictionCurve([[0.0, friction]].into());
    /// Makes the coefficient of friction depend on the slip speed. It is linear between these points of
    /// `[speed in m/s, coefficient]`, and constant beyond the first and the last.
    friction_curve(points: &[[f64; 2]]) => friction = FrictionCurve(points.into());
    /// Sets a coefficient of static friction, which holds until sliding starts. It has no effect unless it is above the
    /// coefficient of sliding friction.
    static_friction(friction: f64) => static_friction = friction;
    /// Sets the coefficient of restitution: the speed of separation after an impact over the speed of approach, from 0
    /// to 1.
    restitution(restitution: f64) => restitution = restitution;
    /// Sets the coefficient of rolling resistance. The torque against rolling is at most this × effective radius ×
    /// normal force.
    #[doc(alias = "rolling resistance")]
    rolling_friction(friction: f64) => rolling_friction = friction;
    /// Sets the coefficient of twisting resistance. The torque against spin about the contact normal is at most this ×
    /// effective radius × normal force.
    #[doc(alias = "torsional friction", alias = "twisting resistance")]
    spinning_friction(friction: f64) => spinning_friction = friction;
    /// Sets the force, in N, that it takes to pull one contact apart.
    #[doc(alias = "adhesion", alias = "pull-off force")]
    cohesion(force: f64) => cohesion = force;
    /// Sets the gap, in metres, up to which cohesion acts. The default is 1% of the smaller radius.
    cohesion_range(range: f64) => cohesion_range = range;
    /// Sets the surface energy `γ` of each body, in J/m². Bodies that have touched then hold each other with JKR's
    /// pull-off force `3 π γ R`, and parting them takes JKR's work.
    #[doc(alias = "JKR")]
    surface_energy(energy: f64) => surface_energy = energy;
    /// Sets the liquid that bridges two bodies once they have touched.
    liquid_bridge(bridge: LiquidBridge) => liquid_bridge = bridge;
    /// Sets the normal stiffness of flat faces for each area of contact, in Pa/m.
    #[doc(alias = "joint stiffness")]
    normal_stiffness(stiffness: f64) => normal_stiffness = stiffness;
    /// Sets their shear stiffness for each area, in Pa/m. By default it is the normal stiffness.
    shear_stiffness(stiffness: f64) => shear_stiffness = stiffness;
    /// Sets the mortar that [`World::bond`](crate::World::bond) puts between bodies.
    bond(mortar: Mortar) => bond = mortar;
}

impl Coefficients {
    /// Checks these coefficients, and returns `law` with those that are set in place of its own.
    fn applied_to(&self, law: &ContactLaw) -> Result<ContactLaw> {
        let number =
            |key, given: Option<f64>| given.map(|value| non_negative(key, value)).transpose();
        let mut law = law.clone();
        if let Some(curve) = &self.friction {
            law.friction_curves = [curve.checked()?, curve.clone()];
        }
        law.given_static_friction =
            number("static_friction", self.static_friction)?.or(law.given_static_friction);
        law.restitution = number("restitution", self.restitution)?.unwrap_or(law.restitution);
        law.damping_ratio = damping_ratio(law.restitution);
        law.rolling_friction =
            number("rolling_friction", self.rolling_friction)?.unwrap_or(law.rolling_friction);
        law.spinning_friction =
            number("spinning_friction", self.spinning_friction)?.unwrap_or(law.spinning_friction);
        law.cohesion = number("cohesion", self.cohesion)?.unwrap_or(law.cohesion);
        let above_zero =
            |key, given: Option<f64>| given.map(|value| positive(key, value)).transpose();
        law.cohesion_range =
            above_zero("cohesion_range", self.cohesion_range)?.or(law.cohesion_range);
        law.normal_stiffness =
            above_zero("normal_stiffness", self.normal_stiffness)?.or(law.normal_stiffness);
        law.shear_stiffness =
            above_zero("shear_stiffness", self.shear_stiffness)?.or(law.shear_stiffness);
        law.bond = self.bond.map(Mortar::checked).transpose()?.or(law.bond);

        law.surface_energy =
            number("surface_energy", self.surface_energy)?.unwrap_or(law.surface_energy);
        law.liquid_bridge =
            self.liquid_bridge.map(LiquidBridge::checked).transpose()?.or(law.liquid_bridge);
        law.collide = self.collide.unwrap_or(law.collide);

        let kinds = [
            if law.cohesion > 0.0 {
                ("cohesion", true)
            } else {
                ("cohesion_range", self.cohesion_range.is_some())
            },
            ("surface_energy", law.surface_energy > 0.0),
            ("liquid_bridge", law.liquid_bridge.is_some()),
        ];
        if let [first, second, ..] = kinds.iter().filter(|kind| kind.1).collect::<Vec<_>>()[..] {
            return invalid(
                second.0,
                format!("cannot be combined with `{}`; choose one law of attraction", first.0),
            );
        } else if law.shear_stiffness.is_some() && law.normal_stiffness.is_none() {
            return invalid("shear_stiffness", "needs a `normal_stiffness`");
        } else if law.restitution > 1.0 {
            return invalid(
                "restitution",
                format!("is {}; give a number from 0 to 1", law.restitution),
            );
        }
        Ok(law.completed())
    }
}

/// What any contact law of a world has beyond constant friction. The stages skip the work for what no law has.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    /// Whether any coefficient of friction depends on the slip speed, or has a higher static value.
    pub varying_friction: bool,
    /// Whether any law has rolling or spinning friction.
    pub rolling_resistance: bool,
    /// Whether bodies attract each other under any law.
    pub cohesion: bool,
    /// The greatest of each coefficient of the laws under which they do so once they have touched, if there are any.
    pub adhesion: Option<Adhesion>,
    pub elasticity: bool,
    /// Whether any law gives faces a stiffness for each area.
    pub layers: bool,
    /// Whether any two materials pass through each other.
    pub passing: bool,
    /// Whether any material has a heat capacity.
    pub heat: bool,
    pub breakage: bool,
    /// The longest range of cohesion that was given, in m.
    pub max_cohesion_range: f64,
    /// The highest coefficient of restitution.
    pub max_restitution: f64,
    /// The widest gap that was given for any mortar, in m. It is zero if no mortar gives one, and `None` if there is no
    /// mortar.
    pub max_bond_gap: Option<f64>,
}

impl Features {
    /// Whether contacts keep [deflections](crate::physics::deflections) from one substep to the next.
    #[inline]
    pub fn keeps_points(&self) -> bool {
        self.elasticity || self.adhesion.is_some() || self.breakage
    }

    /// The gap up to which a body with this bounding `radius` may be attracted, in m, but for the default range of
    /// cohesion.
    #[inline]
    pub fn attraction_range(&self, radius: f64) -> f64 {
        let Some(most) = self.adhesion.filter(|_| radius.is_finite()) else {
            return self.max_cohesion_range;
        };
        let laws = [most, Adhesion { rupture: 0.0, ..most }];
        laws.map(|law| law.at(radius, radius).range)
            .into_iter()
            .fold(self.max_cohesion_range, f64::max)
    }
}

/// The materials of a world, and the contact law of each pair of them.
#[derive(Clone, Default)]
pub(crate) struct Materials {
    /// Each material, and its contact law with itself.
    list: Vec<(Properties, ContactLaw)>,
    /// The law of each pair: the lower triangle of a symmetric table, row by row.
    laws: Vec<ContactLaw>,
    /// Each pair's coefficient of sliding friction at zero speed. It is kept apart from `laws` so that it stays in
    /// cache.
    friction: Vec<f64>,
    pub features: Features,
}

impl Materials {
    pub fn add(&mut self, material: Material) -> Result<MaterialId> {
        let (properties, law) = material.checked()?;
        if self.list.len() == MAX_MATERIALS {
            return invalid("material", format!("there can be at most {MAX_MATERIALS} materials"));
        }
        self.update_features(&law);
        self.features.heat |= properties.heat_capacity.is_some();
        self.features.breakage |= properties.breakage.is_some();
        self.list.push((properties, law.clone()));
        self.laws.extend(self.list.iter().map(|(_, other)| other.combined_with(&law)));
        self.friction.extend(self.laws[self.friction.len()..].iter().map(|law| law.friction(0.0)));
        Ok(MaterialId(self.list.len() as u16 - 1))
    }

    pub fn set_interaction(
        &mut self,
        a: MaterialId,
        b: MaterialId,
        interaction: Interaction,
    ) -> Result<()> {
        self.density(a.max(b))?;
        let law = interaction.given.applied_to(self.law(a, b))?;
        self.update_features(&law);
        self.friction[pair_index(a, b)] = law.friction(0.0);
        self.laws[pair_index(a, b)] = law;
        Ok(())
    }

    /// Adds what `law` uses to the features.
    fn update_features(&mut self, law: &ContactLaw) {
        let features = &mut self.features;
        features.varying_friction |= law.static_friction() > law.friction(0.0)
            || law.friction_curves.iter().any(|curve| curve.0.len() > 1);
        features.rolling_resistance |= law.rolling_friction + law.spinning_friction > 0.0;
        features.elasticity |= law.is_elastic();
        features.layers |= law.normal_stiffness.is_some();
        features.cohesion |= law.attracts();
        features.passing |= !law.collide;
        if law.adhesion.pull > 0.0 {
            let (most, own) = (features.adhesion.get_or_insert_default(), law.adhesion);
            most.dry_range = most.dry_range.max(own.dry_range);
            most.volume = [0, 1].map(|k| most.volume[k].max(own.volume[k]));
            most.rupture = most.rupture.max(own.rupture);
        }
        features.max_cohesion_range =
            features.max_cohesion_range.max(law.cohesion_range.unwrap_or(0.0));
        features.max_restitution = features.max_restitution.max(law.restitution);
        if let Some(mortar) = law.bond {
            features.max_bond_gap =
                Some(mortar.gap.unwrap_or(0.0).max(features.max_bond_gap.unwrap_or(0.0)));
        }
    }

    /// The density of a material, in kg/m³. Fails if the id is not of this world.
    pub fn density(&self, id: MaterialId) -> Result<f64> {
        match self.list.get(id.index()) {
            Some((own, _)) => Ok(own.density),
            None => invalid("material", "belongs to another world; add it to this one"),
        }
    }

    /// The properties of a material of this world.
    #[inline]
    pub fn of(&self, id: MaterialId) -> &Properties {
        &self.list[id.index()].0
    }

    /// Those of all materials, in the order of their ids.
    pub fn all(&self) -> impl ExactSizeIterator<Item = &Properties> {
        self.list.iter().map(|own| &own.0)
    }

    pub fn note_agglomerates(&mut self, id: MaterialId) {
        self.list[id.index()].0.has_agglomerates = true;
    }

    /// The greatest attraction that a body of this `size` has with one of any material, in N.
    pub fn max_cohesion(&self, id: MaterialId, size: f64) -> f64 {
        let others = (0..self.list.len()).filter(|_| self.features.cohesion);
        let laws = others.map(|other| self.law(id, MaterialId(other as _)));
        laws.map(|law| law.cohesion + law.adhesion.pull * size).fold(0.0, f64::max)
    }

    /// The materials that have mortar with any.
    pub fn with_mortar(&self) -> impl Iterator<Item = MaterialId> {
        let count = if self.features.max_bond_gap.is_some() { self.list.len() } else { 0 };
        let all = move || (0..count).map(|index| MaterialId(index as _));
        all().filter(move |&own| all().any(|other| self.law(own, other).bond.is_some()))
    }

    /// The pair's coefficient of sliding friction at zero speed.
    #[inline]
    pub fn friction(&self, a: MaterialId, b: MaterialId) -> f64 {
        self.friction[pair_index(a, b)]
    }

    /// Whether bodies of two materials collide.
    pub fn collide(&self, [a, b]: [MaterialId; 2]) -> bool {
        self.law(a, b).collide
    }

    /// The materials whose bodies pass through those of this one.
    pub fn passing_through(&self, material: MaterialId) -> impl Iterator<Item = MaterialId> {
        let count = if self.features.passing { self.all().count() } else { 0 };
        (0..count as u16).map(MaterialId).filter(move |&own| !self.collide([own, material]))
    }

    /// The laws of all pairs: the lower triangle of a symmetric table, row by row.
    pub fn laws(&self) -> &[ContactLaw] {
        &self.laws
    }

    #[inline]
    pub fn law(&self, a: MaterialId, b: MaterialId) -> &ContactLaw {
        &self.laws[pair_index(a, b)]
    }
}

/// The index of a pair of materials in the lower triangle of a symmetric table.
#[inline]
fn pair_index(a: MaterialId, b: MaterialId) -> usize {
    let (row, column) = (a.max(b).index(), a.min(b).index());
    row * (row + 1) / 2 + column
}
