//! Saving a world, and going on from there with the same bits. The format is that of `cairnsim-snapshot`.

mod values;
mod bodies;
mod features;
mod cell;
mod cache;

use super::ranks::Request;
use super::{Clock, World};
use crate::backend::stages::Violation;
use crate::base::error::{self, invalid};
use crate::base::ids::BodyId;
use crate::model::report::{Broken, Overlap, Timings};
use crate::model::values::Column;
use crate::physics::breakage::Fractures;
use crate::step::Stepper;
use cairnsim_snapshot::codec::require;
use cairnsim_snapshot::{Groups, records};
use std::io::{self, Read, Write};
use std::time::Duration;

/// Snapshots.
impl World {
    /// Writes all that stepping has changed. `out` should be buffered.
    pub fn save(&self, mut out: impl Write) -> io::Result<()> {
        if self.stepper.backend.summary().is_some() {
            return Err(io::Error::other("the bodies are on the GPU; call `fetch_bodies` first"));
        }
        self.request(Request::Save);
        // Every rank takes all its turns, even after an error.
        let written = [
            self.record().and_then(|record| cairnsim_snapshot::write_world(&mut out, &record)),
            self.ranks().write_in_turn(&mut out, |out| bodies::write_groups(&self.state, out)),
            cairnsim_snapshot::write_end(&mut out),
            cache::write(&self.state, &self.stepper, &mut out),
        ];
        written.into_iter().collect()
    }

    /// Goes back, or on, to what [`World::save`] wrote. A snapshot holds no functions and no meshes, so this
    /// world must have been built by the same calls as that one, except that fills may have a count of zero.
    /// Targets that a controller set must be set again. A [column](Self::columns) that the snapshot lacks keeps its
    /// values. After an error the world is unchanged.
    ///
    /// Returns whether the world will go on bit for bit as the saved one would have, which it does if the same version
    /// of cairnsim wrote the snapshot, on the device that this world has.
    pub fn restore(&mut self, mut input: impl Read) -> io::Result<bool> {
        let (saved, groups) = cairnsim_snapshot::read(&mut input)?;
        let (mut world, records) = self.restored(saved, groups)?;
        let has_cache = cache::read((&mut world.state, &mut world.stepper), &records, &mut input)?;
        if !has_cache && !world.ranks().is_single() {
            world.stepper.backend.sort(&mut world.state).map_err(io::Error::other)?;
        }
        *self = world;
        Ok(has_cache)
    }

    /// How many ids have been given out, which is the index of the next.
    #[doc(hidden)]
    pub fn ids(&self) -> usize {
        self.state.bodies.ids as usize
    }

    /// Leaves the ids below `next` unused. A world that is to be restored can then give a body the id that it had
    /// in the saved one, where an inlet or a fill had taken those before it.
    #[doc(hidden)]
    pub fn skip_ids(&mut self, next: usize) -> error::Result<()> {
        if next < self.ids() {
            return invalid("next", format!("is {next}, and {} ids are taken", self.ids()));
        }
        self.state.bodies.ids = next as u64;
        Ok(())
    }

    /// The record of all but the bodies.
    fn record(&self) -> io::Result<records::World> {
        let Self { state, stepper, clock, .. } = self;
        let (bodies, population) = (&state.bodies, &stepper.population);
        let column = |Column { name, unit }| records::Column { name, unit };
        let inlets =
            population.inlets.iter().map(|inlet| features::inlet_record(inlet, &bodies.extras));
        let violation = |Violation { overlap, joint_error, .. }| records::Violation {
            overlap: overlap.depth,
            overlapping: overlap.bodies.map(|pair| pair.map(|id| id.0)),
            joint_error,
        };
        // The other elastic contacts are written with their first bodies.
        let left = state
            .deflections
            .own(bodies)
            .filter(|own| bodies.slot(BodyId(own.bodies[0])).is_none());
        let deflections = bodies.ranks().gather(left.map(features::deflection_record).collect());
        let pinches =
            bodies.ranks().gather(state.pinches.0.iter().map(features::pinch_record).collect());
        let collisions =
            state.collisions.0.iter().map(|own| features::collision_record(own, bodies));
        let mut collisions = bodies.ranks().gather(collisions.collect());
        collisions.sort_by_key(|own| own.bodies);
        let blows = state.fractures.blows.iter().map(features::blow_record);
        let mut blows = bodies.ranks().gather(blows.collect());
        blows.sort_by_key(|own| own.body);
        let (Broken { grains, fragments, fines_mass }, flow) =
            (state.fractures.broken, state.forces.flow.iter());
        Ok(records::World {
            time: clock.time,
            time_remainder: clock.remainder,
            gravity: state.gravity.into(),
            pushes: state
                .forces
                .pushes
                .iter()
                .map(|&(id, load)| (id.0, values::wrench(load)))
                .collect(),
            ids: bodies.ids,
            columns: bodies.columns.list().iter().cloned().map(column).collect(),
            extras: bodies::shared_extras(&bodies.extras)?,
            births: bodies
                .births
                .iter()
                .map(|&(id, time)| records::Birth { first_id: id.0, time })
                .collect(),
            joints: state.joints.iter().map(features::joint_record).collect(),
            bonds: state.bonds.iter().map(features::bond_record).collect(),
            deflections,
            pinches,
            collisions,
            blows,
            broken: records::Broken { grains, fragments, fines_mass },
            fluid_velocities: flow
                .clone()
                .flat_map(|own| &own.velocities)
                .map(|&own| own.into())
                .collect(),
            fluid_temperatures: flow.flat_map(|own| &own.temperatures).copied().collect(),
            cell: cell::record(state),
            outlet_splits: population.outlets.iter().map(|outlet| outlet.split.clone()).collect(),
            charges: state
                .forces
                .charges
                .iter()
                .map(|&(id, charge)| records::Charge { body: id.0, charge })
                .collect(),
            inlets: inlets.collect::<io::Result<_>>()?,
            outlets: population
                .outlets
                .iter()
                .map(|outlet| values::tally_record(outlet.tally))
                .collect(),
            measures: state
                .accumulators
                .iter()
                .map(|own| records::Measure { sums: own.saved_sums() })
                .collect(),
            scene_bounds: population.scene_bounds.map(|corners| corners.map(Into::into)),
            violation: stepper.violation.map(violation),
            unreported_lost: stepper.lost.iter().map(|id| id.0).collect(),
            timings: stepper
                .timings
                .by_stage()
                .map(|(stage, time)| (stage.into(), time.as_secs_f64()))
                .collect(),
        })
    }

    /// A copy of this world that has the saved state and a new backend, and the number of the record of each body.
    fn restored(&self, mut saved: records::World, groups: Groups) -> io::Result<(Self, Vec<u64>)> {
        let (mut state, mut population) = (self.state.clone(), self.stepper.population.clone());
        require(
            saved.joints.len() == state.joints.len()
                && saved.inlets.len() == population.inlets.len()
                && saved.outlets.len() == population.outlets.len()
                && saved.measures.len() == state.accumulators.len(),
        )?;
        let built = &self.state.bodies;
        let records = bodies::restore(&mut state, built, (&mut saved, groups))?;
        cell::restore(&mut state, saved.cell)?;
        let is_root = built.ranks().is_root();
        state.bonds = saved.bonds.into_iter().filter(|_| is_root).map(features::bond).collect();
        let shifts = bodies::recentre_walls(&mut state.bodies, &mut state.bonds, &built.extras);
        let has = |id: u64| state.bodies.slot(BodyId(id)).is_some();
        let points = saved.deflections.into_iter().filter(|point| is_root || has(point.bodies[0]));
        state.deflections.accepted.extend(points.map(features::deflection));
        state.deflections.accepted.sort_by_key(|point| point.bodies);
        let pinches = saved.pinches.into_iter().filter(|pinch| has(pinch.bodies[0]));
        state.pinches.0 = pinches.map(features::pinch).collect();
        let collisions = saved
            .collisions
            .into_iter()
            .filter(|own| has(own.bodies[0]) || own.has_left && is_root);
        state.collisions.0 = collisions.map(features::collision).collect();
        let mut materials = state.collisions.0.iter().flat_map(|own| own.materials);
        require(materials.all(|id| state.materials.density(id).is_ok()))?;
        let blows =
            saved.blows.into_iter().filter(|own| has(own.body)).map(features::blow).collect();
        let records::Broken { grains, fragments, fines_mass } = saved.broken;
        state.fractures = Fractures {
            blows,
            broken: Broken { grains, fragments, fines_mass },
            ..Fractures::default()
        };
        if let Some(flow) = &mut state.forces.flow {
            flow.velocities = saved.fluid_velocities.into_iter().map(Into::into).collect();
            flow.temperatures = saved.fluid_temperatures;
            require(
                [flow.velocities.len(), flow.temperatures.len()]
                    .iter()
                    .all(|&count| count == 0 || flow.fits(count)),
            )?;
        }
        state.holds = Default::default();
        state.gravity = saved.gravity.into();
        let push = |(id, load): (u64, records::Wrench)| {
            (BodyId(id), [load.force, load.torque].map(Into::into))
        };
        state.forces.pushes = saved.pushes.into_iter().map(push).collect();
        state.forces.charges =
            saved.charges.iter().map(|saved| (BodyId(saved.body), saved.charge)).collect();
        let ids = saved.ids as usize;
        let jointed = state.joints.iter().flat_map(|joint| joint.bodies).flatten();
        let mut named = jointed.chain(state.forces.charges.iter().map(|&(id, _)| id));
        require(
            named.all(|id| id.index() < ids)
                && state.bonds.iter().all(|bond| bond.is_valid_for(ids)),
        )?;

        for (joint, record) in state.joints.iter_mut().zip(saved.joints) {
            features::restore_joint(joint, record, &shifts);
        }
        for (accumulator, records::Measure { sums }) in
            state.accumulators.iter_mut().zip(saved.measures)
        {
            require(accumulator.restore(sums))?;
        }
        for (inlet, record) in population.inlets.iter_mut().zip(saved.inlets) {
            features::restore_inlet(inlet, record, &state)?;
        }
        let mut splits = saved.outlet_splits.into_iter();
        for (outlet, record) in population.outlets.iter_mut().zip(saved.outlets) {
            (outlet.tally, outlet.split) =
                (values::tally(record), splits.next().unwrap_or_default());
        }
        population.scene_bounds = saved.scene_bounds.map(|corners| corners.map(Into::into));

        let violation = |records::Violation { overlap, overlapping, joint_error }| {
            let overlap =
                Overlap { depth: overlap, bodies: overlapping.map(|pair| pair.map(BodyId)) };
            Violation { overlap, joint_error, ..Violation::default() }
        };
        let time_of = |stage: &str| Duration::try_from_secs_f64(*saved.timings.get(stage)?).ok();
        let mut stepper = Stepper {
            population,
            timings: Timings::from_stages(|stage| time_of(stage).unwrap_or_default()),
            violation: saved.violation.map(violation),
            lost: saved.unreported_lost.into_iter().map(BodyId).collect(),
            ..Stepper::new()
        };
        stepper.move_to(self.stepper.gpu.clone());
        let clock = Clock { time: saved.time, remainder: saved.time_remainder };
        let Self { keeps_bodies_on_device, effort, .. } = *self;
        Ok((
            Self { state, stepper, clock, pool: self.pool.clone(), keeps_bodies_on_device, effort },
            records,
        ))
    }
}
