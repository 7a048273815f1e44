//! Saving a world, and going on from there with the same bits.
//!
//! A snapshot is a row of MessagePack values, with structs as arrays: the format's version, [`Saved`], the name
//! of the backend's memory, and that memory. Every later release must read the first two, so a struct in them
//! may only gain fields, at its end and with defaults. The memory may change freely under a new name.

mod records;

use crate::backend::gpu::GpuChoice;
use crate::backend::stages::Violation;
use crate::base::codec::{misfit, read, require, write};
use crate::base::ids::{BodyId, MAX_BODIES, NONE};
use crate::bodies::Mean;
use crate::bodies::extras::Extras;
use crate::bodies::record::{BodyState, Kind};
use crate::model::joint::JointState;
use crate::model::report::{Tally, Timings};
use crate::particles::inlet::InletProgress;
use crate::physics::bonds::Bond;
use crate::physics::joints::{LastSolve, TurnCounter};
use crate::state::State;
use crate::step::{Stepper, Subdivision};
use crate::world::World;
use cairnsim_solve::Partition;
use glam::DVec3;
use records::{DetailRecord, GrainRecord};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::HashMap;
use std::io::{Error, ErrorKind, Read, Result, Write};

const FORMAT_VERSION: u32 = 1;
const MEMORY: &str = concat!("cpu 3 ", env!("CARGO_PKG_VERSION"));

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    clock: (f64, f64),
    gravity: DVec3,
    /// How many have been given out.
    ids: u32,
    bodies: Cow<'a, [BodyState]>,
    dormant: Cow<'a, [BodyState]>,
    extras: Vec<DetailRecord>,
    vacant: Cow<'a, [u32]>,
    births: Cow<'a, [(BodyId, f64)]>,
    layout: Partition,
    numbering: (u64, bool),
    typical: Mean,
    joints: Vec<(TurnCounter, LastSolve, JointState)>,
    bonds: Cow<'a, [Bond]>,
    charges: Cow<'a, [(BodyId, f64)]>,
    inlets: Vec<(InletProgress, Vec<GrainRecord>)>,
    outlets: Vec<Tally>,
    accumulators: Vec<Cow<'a, [f64]>>,
    scene: Option<[DVec3; 2]>,
    survey: Option<Violation>,
    lost: Cow<'a, [BodyId]>,
    /// The level of subdivision, the calm substeps, and whether bodies whirl.
    pace: (u32, u32, bool),
    timings: Timings,
}

/// A wall's position is that of its shape's centre of mass, which another version may have found elsewhere. Returns
/// how far the centre of each such wall has moved, in the wall's own frame.
fn take_details(extras: &mut Extras, records: Vec<DetailRecord>) -> Result<HashMap<BodyId, DVec3>> {
    let built: HashMap<_, _> = extras.list.drain(..).map(|extra| (extra.id, extra)).collect();
    (extras.moving, extras.timed, extras.unused) = Default::default();
    let mut shifts = HashMap::new();
    for record in records {
        let built = built.get(&record.id);
        let mut extra = record.extra(built, extras).ok_or_else(misfit)?;
        if let Some(built) = built.filter(|built| built.centre != extra.centre) {
            shifts.insert(extra.id, built.centre - extra.centre);
            extra.centre = built.centre;
        }
        extras.add(extra);
    }
    Ok(shifts)
}

/// Whether all that a step looks up is there.
fn is_sound(state: &State, is_arranged: bool) -> bool {
    let (ids, extras, free) =
        (state.bodies.slots.len(), state.bodies.extras.list.len(), state.bodies.layout.bodies());
    let is_whole = |body: &BodyState| {
        let is_plain = body.extra == NONE && body.kind == Kind::Sphere;
        body.id.index() < ids
            && (is_plain || (body.extra as usize) < extras)
            && state.materials.density(body.material).is_ok()
    };
    let is_in_order = || {
        (state.servo_walls.len()..=state.bodies.now.len()).contains(&free)
            && state.bodies.free().iter().all(BodyState::is_free)
            && !state.bodies.fixed().iter().any(BodyState::is_dynamic)
    };
    let named = state.joints.iter().flat_map(|link| link.bodies).flatten();
    let mut named = named
        .chain(state.forces.charges.iter().map(|charge| charge.0))
        .chain(state.bodies.extras.list.iter().map(|extra| extra.id));
    state.bodies.layout.is_valid()
        && state.bodies.now.iter().chain(&state.bodies.dormant).all(is_whole)
        && state.bodies.now.iter().filter(|body| body.is_servo).count() == state.servo_walls.len()
        && named.all(|id| id.index() < ids)
        && state.bonds.iter().all(|bond| bond.is_valid_for(ids))
        && state.bodies.extras.unused.iter().all(|&extra| (extra as usize) < extras)
        && (!is_arranged || is_in_order())
}

/// Snapshots.
impl World {
    /// Writes all that stepping has changed. `out` should be buffered.
    pub fn save(&self, mut out: impl Write) -> Result<()> {
        let (state, stepper, extras) = (&self.state, &self.stepper, &self.state.bodies.extras);
        if stepper.backend.summary().is_some() {
            return Err(Error::other("the bodies are on the GPU; call `fetch_bodies` first"));
        }
        let inlets = stepper.flows.inlets.iter().map(|feed| {
            (
                feed.progress.clone(),
                feed.queue.iter().map(|grain| GrainRecord::of(grain, extras)).collect(),
            )
        });
        let Subdivision { level, calm, whirling } = stepper.subdivision;
        let saved = Saved {
            clock: self.clock,
            gravity: state.gravity,
            ids: state.bodies.slots.len() as u32,
            bodies: (&state.bodies.now).into(),
            dormant: (&state.bodies.dormant).into(),
            extras: extras.list.iter().map(|extra| DetailRecord::of(extra, extras)).collect(),
            vacant: (&extras.unused).into(),
            births: (&state.bodies.births).into(),
            layout: state.bodies.layout,
            numbering: (state.bodies.numbering, state.bodies.needs_sorting),
            typical: state.bodies.mean,
            joints: state
                .joints
                .iter()
                .map(|link| (link.turn_counter, link.last_solve, link.state))
                .collect(),
            bonds: (&state.bonds).into(),
            charges: (&state.forces.charges).into(),
            inlets: inlets.collect(),
            outlets: stepper.flows.outlets.iter().map(|outlet| outlet.1).collect(),
            accumulators: state
                .accumulators
                .iter()
                .map(|accumulator| (&accumulator.sums).into())
                .collect(),
            scene: stepper.flows.scene,
            survey: stepper.survey,
            lost: (&stepper.lost).into(),
            pace: (level, calm, whirling),
            timings: stepper.timings,
        };
        write(&mut out, &FORMAT_VERSION)?;
        write(&mut out, &saved)?;
        write(
            &mut out,
            &self.memory_name(stepper.gpu.as_ref().is_some_and(GpuChoice::is_resident)),
        )?;
        stepper.backend.save(state, &mut out)
    }

    /// How many ids have been given out, which is the index of the next.
    pub fn ids(&self) -> usize {
        self.state.bodies.slots.len()
    }

    /// Leaves the ids below `next` unused. A world that is to be restored can then give a body the id that it had
    /// in the saved one, where an inlet or a fill had taken those before it.
    pub fn skip_ids(&mut self, next: usize) -> crate::base::error::Result<()> {
        if !(self.ids()..=MAX_BODIES).contains(&next) {
            return crate::base::error::invalid(
                "next",
                format!("is {next}, and {} ids are taken", self.ids()),
            );
        }
        self.state.bodies.slots.resize(next, NONE);
        Ok(())
    }

    /// Goes back, or on, to what [`World::save`] wrote. A snapshot holds no functions and no meshes, so this
    /// world must have been built by the same calls as that one, except that fills may have a count of zero.
    /// Targets that a controller set must be set again. After an error the world is unchanged.
    ///
    /// Returns whether it will go on with the very bits of the saved world, which it does if the same version of
    /// cairnsim wrote the snapshot, on the device that this world has.
    pub fn restore(&mut self, mut input: impl Read) -> Result<bool> {
        if read::<u32>(&mut input)? > FORMAT_VERSION {
            return Err(Error::new(ErrorKind::InvalidData, "a later version of cairnsim wrote it"));
        }
        let mut world = self.clone();
        world.take(read(&mut input)?)?;
        world.stepper.move_to(self.stepper.gpu.clone());
        let name = read::<String>(&mut input)?;
        let known =
            [false, true].into_iter().find(|&is_resident| name == self.memory_name(is_resident));
        if let Some(is_resident) = known {
            let Stepper { backend, gpu, .. } = &mut world.stepper;
            gpu.iter_mut().for_each(|gpu| *backend = gpu.backend(is_resident));
            backend.restore(&world.state, &mut input)?;
        }
        *self = world;
        Ok(known.is_some())
    }

    fn memory_name(&self, is_resident: bool) -> String {
        match &self.stepper.gpu {
            Some(gpu) => format!("{MEMORY}, {}", gpu.memory_name(is_resident)),
            None => MEMORY.into(),
        }
    }

    fn take(&mut self, saved: Saved) -> Result<()> {
        let (state, flows) = (&mut self.state, &mut self.stepper.flows);
        require(
            saved.joints.len() == state.joints.len()
                && saved.inlets.len() == flows.inlets.len()
                && saved.outlets.len() == flows.outlets.len()
                && saved.accumulators.len() == state.accumulators.len()
                && saved.ids as usize <= MAX_BODIES
                && saved.pace.0 < 31,
        )?;
        let shifts = take_details(&mut state.bodies.extras, saved.extras)?;
        state.bodies.extras.unused = saved.vacant.into();
        (state.bodies.now, state.bodies.dormant) = (saved.bodies.into(), saved.dormant.into());
        (state.bodies.births, state.bonds) = (saved.births.into(), saved.bonds.into());
        for wall in state.bodies.now.iter_mut().chain(&mut state.bodies.dormant) {
            if let Some(&shift) = shifts.get(&wall.id) {
                wall.position += wall.orientation * shift;
                state.bonds.iter_mut().for_each(|bond| bond.move_origin(wall.id, shift));
            }
        }
        (state.gravity, state.forces.charges) = (saved.gravity, saved.charges.into());
        (state.bodies.layout, state.bodies.mean) = (saved.layout, saved.typical);
        (state.bodies.numbering, state.bodies.needs_sorting) = saved.numbering;
        state.bodies.columns.resize(state.bodies.now.len());
        state.bodies.slots = vec![NONE; saved.ids as usize];
        for (body, slot) in state.bodies.now.iter().zip(0..) {
            *state
                .bodies
                .slots
                .get_mut(body.id.index())
                .filter(|own| **own == NONE)
                .ok_or_else(misfit)? = slot;
        }
        require(is_sound(state, saved.survey.is_some()))?;

        for (link, own) in state.joints.iter_mut().zip(saved.joints) {
            (link.turn_counter, link.last_solve, link.state) = own;
        }
        for (accumulator, sums) in state.accumulators.iter_mut().zip(saved.accumulators) {
            require(accumulator.accepts_sums(&sums))?;
            accumulator.sums = sums.into();
        }
        for (feed, (progress, queue)) in flows.inlets.iter_mut().zip(saved.inlets) {
            let queue = queue.into_iter().map(|record| record.grain(&state.bodies.extras));
            (feed.progress, feed.queue) =
                (progress, queue.collect::<Option<_>>().ok_or_else(misfit)?);
        }
        flows.outlets.iter_mut().zip(saved.outlets).for_each(|(outlet, tally)| outlet.1 = tally);
        flows.scene = saved.scene;
        let ((level, calm, whirling), survey, timings) = (saved.pace, saved.survey, saved.timings);
        let (flows, lost) = (std::mem::take(flows), saved.lost.into());
        let subdivision = Subdivision { level, calm, whirling };
        self.stepper = Stepper { flows, timings, survey, lost, subdivision, ..Stepper::new() };
        self.clock = saved.clock;
        Ok(())
    }
}
