//! Builds the materials of `[material.NAME]`, the pairs of `[[interaction]]`, and the cemented bonds that they ask for.

use super::{Builder, with};
use crate::base::error::InputError;
use crate::base::{escape, messages};
use crate::parse::units::{Quantity, Ratio};
use crate::scene::{Key, schema};
use cairnsim::{Interaction, Material, MaterialId, Mortar};
use std::collections::HashSet;

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub id: MaterialId,
    /// The density in kg/m^3. A material that only walls are made of needs none.
    pub density: Option<f64>,
}

/// The scene's materials in the order of their ids, which is also the sorted order of their names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Materials(pub Vec<Entry>);

impl Materials {
    pub fn find(&self, name: &str, needs_density: bool) -> Result<MaterialId, String> {
        match self.0.binary_search_by(|entry| entry.name.as_str().cmp(name)).map(|k| &self.0[k]) {
            Ok(Entry { density: None, .. }) if needs_density => {
                Err(format!("a free body needs a density; add one to [material.{name}]"))
            }
            Ok(entry) => Ok(entry.id),
            Err(_) => Err(format!(
                "there is no material `{name}`; define [material.{name}], or choose another: {}",
                messages::suggest(name, self.0.iter().map(|entry| entry.name.as_str()))
            )),
        }
    }

    /// Finds the material that a table's cell names. If no name matches exactly, the cell may differ from one in letter
    /// case, or by the leading apostrophe that [`escape::as_cell`] adds.
    pub fn find_from_cell(&self, cell: &str) -> Result<MaterialId, String> {
        self.find(cell, true).or_else(|error| {
            let same = |name: &str| {
                name.to_lowercase() == cell.to_lowercase() || escape::as_cell(name) == cell
            };
            let mut alike = self.0.iter().filter(|entry| same(&entry.name));
            match (alike.next(), alike.next()) {
                (Some(entry), None) => self.find(&entry.name, true),
                _ => Err(error),
            }
        })
    }

    pub fn name(&self, id: MaterialId) -> &str {
        self.0.get(id.index()).map_or("", |entry| &entry.name)
    }
}

/// Applies the scene's contact coefficients to a [`Material`] or an [`Interaction`], which have the same setters.
macro_rules! coefficients {
    ($start:expr, $given:ident) => {
        coefficients!($start, $given: static_friction restitution rolling_friction spinning_friction cohesion cohesion_range normal_stiffness shear_stiffness)
    };
    ($start:expr, $given:ident: $($key:ident)+) => {{
        let law = with($start, $given.friction.as_ref(), |law, curve| law.friction_curve(&curve.0));
        $(let law = with(law, $given.$key, |law, value| law.$key(value.0));)+
        with(law, $given.bond.as_ref().map(cemented_bond), |law, cemented_bond| law.bond(cemented_bond))
    }};
}

fn cemented_bond(given: &schema::Bond) -> Mortar {
    let mortar = Mortar::new(given.tensile_strength.0, given.shear_strength.0);
    let mortar = with(mortar, given.crushing_strength.map(|q| q.0), Mortar::crushing_strength);
    let mortar = with(mortar, given.fracture_energy.map(|q| q.0), Mortar::fracture_energy);
    let mortar = with(mortar, given.normal_stiffness.map(|q| q.0), Mortar::normal_stiffness);
    let mortar = with(mortar, given.shear_stiffness.map(|q| q.0), Mortar::shear_stiffness);
    with(mortar, given.gap.map(|q| q.0), Mortar::gap)
}

impl Builder<'_> {
    pub(super) fn materials(&mut self, tables: &schema::Scene) -> Result<(), InputError> {
        for (name, given) in &tables.material {
            let key = Key::top("material").name(name);
            let density = given.density.map(|q| q.0);
            let material = coefficients!(Material::new(density.unwrap_or(1.0)), given);
            let material =
                with(material, given.youngs_modulus.map(|q| q.0), Material::youngs_modulus);
            let material =
                with(material, given.poissons_ratio.map(|q| q.0), Material::poissons_ratio);
            let id = self
                .world
                .add_material(material)
                .map_err(|error| self.source.engine_error(&key, error))?;
            self.materials.0.push(Entry { name: name.clone(), id, density });
            self.warn_of_static_friction(&key, [id; 2], given.static_friction);
        }

        let mut seen = HashSet::new();
        for (k, given) in tables.interaction.iter().enumerate() {
            let key = Key::top("interaction").index(k);
            let at_fault = |why| self.source.error(&key.name("between"), why);
            let [a, b] = given.between.0.each_ref().map(|name| self.materials.find(name, false));
            let (a, b) = (a.map_err(at_fault)?, b.map_err(at_fault)?);
            if !seen.insert((a.min(b), a.max(b))) {
                return Err(at_fault("this pair already has an interaction; merge the two".into()));
            }
            self.world
                .set_interaction(a, b, coefficients!(Interaction::new(), given))
                .map_err(|error| self.source.engine_error(&key, error))?;
            self.warn_of_static_friction(&key, [a, b], given.static_friction);
        }
        Ok(())
    }

    fn warn_of_static_friction(
        &mut self,
        table: &Key,
        [a, b]: [MaterialId; 2],
        given: Option<Quantity<Ratio>>,
    ) {
        if let (Some(given), Some(sliding)) = (given, self.world.friction(a, b))
            && given.0 < sliding
        {
            let key = table.name("static_friction");
            self.warnings.push(format!(
                "{key} is ignored, because it is below the sliding `friction` of {sliding}"
            ));
        }
    }

    /// Makes cemented bonds between the bodies that touch, and warns if the scene asks for bonds but none was made.
    pub(super) fn bond(&mut self) -> Result<(), InputError> {
        let count = self
            .world
            .bond()
            .map_err(|error| self.source.engine_error(&Key::top("solver"), error))?;
        let ids = || self.materials.0.iter().map(|entry| entry.id);
        let mut laws = ids()
            .flat_map(|a| ids().map(move |b| (a, b)))
            .filter_map(|(a, b)| self.world.contact_law(a, b));
        if count == 0 && laws.any(|law| law.bond.is_some()) {
            self.warnings.push("no bond was made: only bodies that touch at time 0 are bonded, and only if their pair of materials has a `bond`; for wide joints, set its `gap`".into());
        }
        Ok(())
    }
}
