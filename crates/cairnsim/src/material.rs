//! Materials, and the contact law of each pair of them.

use crate::error::{Result, invalid, non_negative, positive};

const MAX_MATERIALS: usize = 1000;

/// A material in one [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MaterialId(pub(crate) u16);

impl MaterialId {
    /// Its place in the order of creation, from zero.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What bodies are made of. Unless an [`Interaction`] says otherwise, two materials in contact take
/// the smaller of their coefficients.
#[derive(Clone, Debug)]
#[must_use]
pub struct Material {
    density: f64,
    friction: f64,
}

impl Material {
    /// A material of `density` in kg/m³, with a coefficient of friction of 0.5.
    pub fn new(density: f64) -> Self {
        Self { density, friction: 0.5 }
    }

    /// Sets the coefficient of friction.
    pub fn friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }
}

/// Coefficients for one pair of materials. Those left unset do not change.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Interaction {
    friction: Option<f64>,
}

impl Interaction {
    /// An interaction that sets nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the coefficient of friction.
    pub fn friction(self, friction: f64) -> Self {
        Self { friction: Some(friction) }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Materials {
    list: Vec<Material>,
    /// The lower triangle of the table of pairs, row by row.
    friction: Vec<f64>,
}

impl Materials {
    pub fn add(&mut self, material: Material) -> Result<MaterialId> {
        positive("density", material.density)?;
        let friction = non_negative("friction", material.friction)?;
        if self.list.len() == MAX_MATERIALS {
            return invalid("material", format!("there can be at most {MAX_MATERIALS} materials"));
        }
        self.list.push(material);
        self.friction.extend(self.list.iter().map(|other| other.friction.min(friction)));
        Ok(MaterialId(self.list.len() as u16 - 1))
    }

    pub fn set_interaction(
        &mut self,
        a: MaterialId,
        b: MaterialId,
        law: Interaction,
    ) -> Result<()> {
        self.density(a.max(b))?;
        if let Some(friction) = law.friction {
            self.friction[entry(a, b)] = non_negative("friction", friction)?;
        }
        Ok(())
    }

    pub fn density(&self, id: MaterialId) -> Result<f64> {
        match self.list.get(id.index()) {
            Some(material) => Ok(material.density),
            None => invalid("material", "belongs to another world; add it to this one"),
        }
    }

    #[inline]
    pub fn friction(&self, a: MaterialId, b: MaterialId) -> f64 {
        self.friction[entry(a, b)]
    }
}

#[inline]
fn entry(a: MaterialId, b: MaterialId) -> usize {
    let (row, column) = (a.max(b).index(), a.min(b).index());
    row * (row + 1) / 2 + column
}
