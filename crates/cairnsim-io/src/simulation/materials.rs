//! `[material.NAME]` and `[[interaction]]`.

use super::Builder;
use crate::error::InputError;
use crate::scene::{Key, schema};
use crate::text;
use cairnsim::{Interaction, Material, MaterialId};
use std::collections::HashSet;

#[derive(Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub id: MaterialId,
    /// A material that only walls are made of needs none.
    pub density: Option<f64>,
}

/// In the order of their ids, which is that of their names.
#[derive(Debug, Default)]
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
                text::suggest(name, self.0.iter().map(|entry| entry.name.as_str()))
            )),
        }
    }

    /// As a table may spell it: in any letter case, or guarded against spreadsheets.
    pub fn find_from_cell(&self, cell: &str) -> Result<MaterialId, String> {
        self.find(cell, true).or_else(|error| {
            let same = |name: &str| {
                name.to_lowercase() == cell.to_lowercase() || text::as_cell(name) == cell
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

impl Builder<'_> {
    pub(super) fn materials(&mut self, tables: &schema::Scene) -> Result<(), InputError> {
        for (name, given) in &tables.material {
            let key = Key::top("material").name(name);
            let density = given.density.map(|q| q.0);
            let mut material = Material::new(density.unwrap_or(1.0));
            if let Some(friction) = given.friction {
                material = material.friction(friction.0);
            }
            let id = self
                .world
                .add_material(material)
                .map_err(|error| self.source.refusal(&key, error))?;
            self.materials.0.push(Entry { name: name.clone(), id, density });
            self.warn_of_ignored(&key, given.ignored())?;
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
            let law =
                given.friction.map_or(Interaction::new(), |q| Interaction::new().friction(q.0));
            self.world
                .set_interaction(a, b, law)
                .map_err(|error| self.source.refusal(&key, error))?;
            self.warn_of_ignored(&key, given.ignored())?;
        }
        Ok(())
    }

    fn warn_of_ignored(
        &mut self,
        table: &Key,
        ignored: impl Iterator<Item = (&'static str, f64)>,
    ) -> Result<(), InputError> {
        for (name, value) in ignored {
            let key = table.name(name);
            if value < 0.0 || name == "restitution" && value > 1.0 {
                let range =
                    if name == "restitution" { "a number from 0 to 1" } else { "zero or more" };
                return Err(self.source.error(&key, format!("is {value}; give {range}")));
            }
            self.warnings.push(format!(
                "{key} = {value} is ignored: this version has only inelastic contact with sliding friction"
            ));
        }
        Ok(())
    }
}
