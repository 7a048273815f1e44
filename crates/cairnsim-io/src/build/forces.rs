//! Builds the applied forces: time-dependent loads and charges on single bodies, and gravitation and drag on all.

use super::Builder;
use super::motions::constant;
use crate::base::error::InputError;
use crate::parse::units::{self, Charge, Kind, Quantity};
use crate::scene::schema::spellings::Gravitation;
use crate::scene::{Key, schema};
use cairnsim::{BodyId, Force};

impl Builder<'_> {
    fn force(&mut self, table: &Key, force: Force) -> Result<(), InputError> {
        self.world.add_force(force).map_err(|error| self.source.engine_error(table, error))
    }

    /// Adds a body's charge, and its force and torque if they change with time. Constant ones are part of the body
    /// itself.
    pub(super) fn loads(
        &mut self,
        key: &Key,
        given: &schema::Body,
        id: BodyId,
    ) -> Result<(), InputError> {
        if let Some(force) = given.force.as_ref().filter(|force| constant(force).is_none()) {
            let function =
                self.vector_function(&key.name("force"), force, &[units::Force::DIMENSION])?;
            self.force(key, Force::on(id, function))?;
        }
        if let Some(torque) = given.torque.as_ref().filter(|torque| constant(torque).is_none()) {
            let function =
                self.vector_function(&key.name("torque"), torque, &[units::Torque::DIMENSION])?;
            self.force(key, Force::torque(id, function))?;
        }
        self.charge(key, given.charge, &[id])
    }

    pub(super) fn charge(
        &mut self,
        table: &Key,
        charge: Option<Quantity<Charge>>,
        bodies: &[BodyId],
    ) -> Result<(), InputError> {
        let Some(charge) = charge else { return Ok(()) };
        bodies.iter().try_for_each(|&id| self.force(table, Force::charge(id, charge.0)))
    }

    pub(super) fn global_forces(&mut self, tables: &schema::Scene) -> Result<(), InputError> {
        if let Some(Gravitation(Some(constant))) = tables.simulation.gravitation {
            self.force(&Key::top("simulation"), Force::gravitation(constant))?;
        }
        self.drag(tables)
    }

    pub(super) fn drag(&mut self, tables: &schema::Scene) -> Result<(), InputError> {
        let Some(schema::Drag { viscosity, density, velocity }) = tables.drag else {
            return Ok(());
        };
        if viscosity.is_none() && density.is_none() {
            return Err(self
                .source
                .error(&Key::top("drag"), "give the fluid's `viscosity`, its `density`, or both"));
        }
        let drag = Force::drag(
            viscosity.map_or(0.0, |q| q.0),
            density.map_or(0.0, |q| q.0),
            velocity.map_or([0.0; 3], |v| v.0),
        );
        self.force(&Key::top("drag"), drag)
    }
}
