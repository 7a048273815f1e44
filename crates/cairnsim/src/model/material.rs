//! Materials, and the contact law of each pair of them.

use crate::base::error::{Result, invalid, non_negative, positive};
use crate::base::ids::MaterialId;
use crate::model::contact_law::{ContactLaw, Curve, Mortar};

const MAX_MATERIALS: usize = 1000;

/// What bodies are made of. Unless an [`Interaction`] says otherwise, two materials in contact take
/// the smaller of each of their coefficients.
#[derive(Clone, Debug)]
#[must_use]
pub struct Material {
    density: f64,
    given: Coefficients,
}

impl Material {
    /// A material of `density` in kg/m³, with a coefficient of friction of 0.5 and no others.
    pub fn new(density: f64) -> Self {
        Self { density, given: Coefficients::default() }
    }
}

/// Coefficients for one pair of materials. Those left unset do not change.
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
}

#[derive(Clone, Debug, Default)]
struct Coefficients {
    friction: Option<Curve>,
    static_friction: Option<f64>,
    restitution: Option<f64>,
    rolling_friction: Option<f64>,
    spinning_friction: Option<f64>,
    cohesion: Option<f64>,
    cohesion_range: Option<f64>,
    bond: Option<Mortar>,
}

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
    /// Sets the coefficient of friction.
    friction(friction: f64) => friction = Curve([[0.0, friction]].into());
    /// Makes the coefficient of friction depend on the speed of slip. It is linear between these
    /// points of `[speed, coefficient]`, and level beyond them.
    friction_curve(points: &[[f64; 2]]) => friction = Curve(points.into());
    /// Sets a higher coefficient of friction that holds until sliding starts. A lower one does nothing.
    static_friction(friction: f64) => static_friction = friction;
    /// Sets the share of the speed of approach that an impact gives back.
    restitution(restitution: f64) => restitution = restitution;
    /// Sets the limit on the torque against rolling, over effective radius × normal force.
    rolling_friction(friction: f64) => rolling_friction = friction;
    /// Sets the limit on the torque against spin about the normal, in the same way.
    spinning_friction(friction: f64) => spinning_friction = friction;
    /// Sets the force, in newtons, that it takes to pull one contact apart.
    cohesion(force: f64) => cohesion = force;
    /// Sets the gap, in metres, up to which cohesion acts. The default is 1% of the smaller radius.
    cohesion_range(range: f64) => cohesion_range = range;
    /// Sets the mortar that [`World::bond`](crate::World::bond) puts between bodies.
    bond(mortar: Mortar) => bond = mortar;
}

impl Coefficients {
    /// `law` with these in place of its own.
    fn over(&self, law: &ContactLaw) -> Result<ContactLaw> {
        let number =
            |key, given: Option<f64>| given.map(|value| non_negative(key, value)).transpose();
        let mut law = law.clone();
        if let Some(curve) = &self.friction {
            law.friction_curves = [curve.checked()?, curve.clone()];
        }
        law.sticking = number("static_friction", self.static_friction)?.or(law.sticking);
        law.restitution = number("restitution", self.restitution)?.unwrap_or(law.restitution);
        law.rolling_friction =
            number("rolling_friction", self.rolling_friction)?.unwrap_or(law.rolling_friction);
        law.spinning_friction =
            number("spinning_friction", self.spinning_friction)?.unwrap_or(law.spinning_friction);
        law.cohesion = number("cohesion", self.cohesion)?.unwrap_or(law.cohesion);
        let range = self.cohesion_range.map(|range| positive("cohesion_range", range));
        law.cohesion_range = range.transpose()?.or(law.cohesion_range);
        law.bond = self.bond.map(Mortar::checked).transpose()?.or(law.bond);

        if law.restitution > 1.0 {
            return invalid(
                "restitution",
                format!("is {}; give a number from 0 to 1", law.restitution),
            );
        }
        Ok(law)
    }
}

/// What any pair's law has beyond plain friction, so that a scene pays only for what it uses.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    pub varying_friction: bool,
    pub rolling_resistance: bool,
    pub cohesion: bool,
    /// The longest range of cohesion that was given.
    pub max_cohesion_range: f64,
    /// The highest.
    pub max_restitution: f64,
    /// The widest gap of mortar that was given, or zero; `None` without mortar.
    pub max_bond_gap: Option<f64>,
}

#[derive(Clone, Default)]
pub(crate) struct Materials {
    /// Each one's density and own law.
    list: Vec<(f64, ContactLaw)>,
    /// The lower triangle of the table of pairs, row by row.
    laws: Vec<ContactLaw>,
    /// Their friction at the onset of sliding, apart from the rest so that it stays in cache.
    friction: Vec<f64>,
    pub features: Features,
}

impl Materials {
    pub fn add(&mut self, material: Material) -> Result<MaterialId> {
        let density = positive("density", material.density)?;
        let law = material.given.over(&ContactLaw::plain(0.5))?;
        if self.list.len() == MAX_MATERIALS {
            return invalid("material", format!("there can be at most {MAX_MATERIALS} materials"));
        }
        self.note(&law);
        self.list.push((density, law.clone()));
        self.laws.extend(self.list.iter().map(|(_, other)| other.lesser(&law)));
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
        let law = interaction.given.over(self.law(a, b))?;
        self.note(&law);
        self.friction[entry(a, b)] = law.friction(0.0);
        self.laws[entry(a, b)] = law;
        Ok(())
    }

    fn note(&mut self, law: &ContactLaw) {
        let features = &mut self.features;
        features.varying_friction |= law.static_friction() > law.friction(0.0)
            || law.friction_curves.iter().any(|curve| curve.0.len() > 1);
        features.rolling_resistance |= law.rolling_friction + law.spinning_friction > 0.0;
        features.cohesion |= law.cohesion > 0.0;
        features.max_cohesion_range =
            features.max_cohesion_range.max(law.cohesion_range.unwrap_or(0.0));
        features.max_restitution = features.max_restitution.max(law.restitution);
        if let Some(mortar) = law.bond {
            features.max_bond_gap =
                Some(mortar.gap.unwrap_or(0.0).max(features.max_bond_gap.unwrap_or(0.0)));
        }
    }

    pub fn density(&self, id: MaterialId) -> Result<f64> {
        match self.list.get(id.index()) {
            Some((density, _)) => Ok(*density),
            None => invalid("material", "belongs to another world; add it to this one"),
        }
    }

    #[inline]
    pub fn friction(&self, a: MaterialId, b: MaterialId) -> f64 {
        self.friction[entry(a, b)]
    }

    /// The lower triangle of their table, row by row.
    pub fn laws(&self) -> &[ContactLaw] {
        &self.laws
    }

    #[inline]
    pub fn law(&self, a: MaterialId, b: MaterialId) -> &ContactLaw {
        &self.laws[entry(a, b)]
    }
}

#[inline]
fn entry(a: MaterialId, b: MaterialId) -> usize {
    let (row, column) = (a.max(b).index(), a.min(b).index());
    row * (row + 1) / 2 + column
}
