//! Saving a world, and going on from there with the same bits.
//!
//! A snapshot is a row of MessagePack values, with structs as arrays: the format's version, [`Saved`], the name
//! of the backend's memory, and that memory. Every later release must read the first two, so a struct in them
//! may only gain fields, at its end and with defaults. The memory may change freely under a new name.

mod records;

use crate::backend::Survey;
use crate::bond::Bond;
use crate::details::Details;
use crate::gpu::Placement;
use crate::inlet::Progress;
use crate::link::{Memory, Turns};
use crate::state::{Kind, NONE, Solid, State};
use crate::step::{Division, Stepper};
use crate::{BodyId, JointState, Tally, Timings, World};
use cairnsim_solve::Layout;
use glam::DVec3;
use records::{DetailRecord, GrainRecord};
use serde::de::DeserializeOwned;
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
    bodies: Cow<'a, [Solid]>,
    dormant: Cow<'a, [Solid]>,
    details: Vec<DetailRecord>,
    vacant: Cow<'a, [u32]>,
    births: Cow<'a, [(BodyId, f64)]>,
    layout: Layout,
    arrangement: (u64, bool),
    typical: (f64, f64),
    links: Vec<(Turns, Memory, JointState)>,
    bonds: Cow<'a, [Bond]>,
    charges: Cow<'a, [(BodyId, f64)]>,
    inlets: Vec<(Progress, Vec<GrainRecord>)>,
    outlets: Vec<Tally>,
    probes: Vec<Cow<'a, [f64]>>,
    scene: Option<[DVec3; 2]>,
    survey: Option<Survey>,
    lost: Cow<'a, [BodyId]>,
    /// The level of subdivision, the calm substeps, and whether bodies whirl.
    pace: (u32, u32, bool),
    timings: Timings,
}

pub(crate) fn write(mut out: &mut dyn Write, value: &impl Serialize) -> Result<()> {
    rmp_serde::encode::write(&mut out, value).map_err(|error| match error {
        rmp_serde::encode::Error::InvalidValueWrite(cause) => cause.into(),
        other => Error::other(other),
    })
}

pub(crate) fn read<T: DeserializeOwned>(input: &mut dyn Read) -> Result<T> {
    rmp_serde::from_read(input).map_err(|error| Error::new(ErrorKind::InvalidData, error))
}

fn misfit() -> Error {
    Error::new(ErrorKind::InvalidData, "the snapshot does not fit this world")
}

pub(crate) fn require(holds: bool) -> Result<()> {
    if holds { Ok(()) } else { Err(misfit()) }
}

/// Snapshots.
impl World {
    /// Writes all that stepping has changed. `out` should be buffered.
    pub fn save(&self, mut out: impl Write) -> Result<()> {
        let (state, stepper, details) = (&self.state, &self.stepper, &self.state.details);
        if stepper.backend.summary().is_some() {
            return Err(Error::other("the bodies are on the GPU; call `fetch_bodies` first"));
        }
        let inlets = stepper.flows.inlets.iter().map(|feed| {
            (
                feed.progress.clone(),
                feed.queue.iter().map(|grain| GrainRecord::of(grain, details)).collect(),
            )
        });
        let Division { level, calm, whirling } = stepper.division;
        let saved = Saved {
            clock: self.clock,
            gravity: state.gravity,
            ids: state.slots.len() as u32,
            bodies: (&state.bodies).into(),
            dormant: (&state.dormant).into(),
            details: details.list.iter().map(|detail| DetailRecord::of(detail, details)).collect(),
            vacant: (&details.vacant).into(),
            births: (&state.births).into(),
            layout: state.layout,
            arrangement: (state.arrangement, state.needs_arranging),
            typical: state.typical,
            links: state.links.iter().map(|link| (link.turns, link.memory, link.state)).collect(),
            bonds: (&state.bonds).into(),
            charges: (&state.forces.charges).into(),
            inlets: inlets.collect(),
            outlets: stepper.flows.outlets.iter().map(|outlet| outlet.1).collect(),
            probes: state.probes.iter().map(|probe| (&probe.sums).into()).collect(),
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
            &self.memory_name(stepper.placement.as_ref().is_some_and(Placement::is_resident)),
        )?;
        stepper.backend.save(state, &mut out)
    }

    /// How many ids have been given out, which is the index of the next.
    pub fn ids(&self) -> usize {
        self.state.slots.len()
    }

    /// Leaves the ids below `next` unused. A world that is to be restored can then give a body the id that it had
    /// in the saved one, where an inlet or a fill had taken those before it.
    pub fn skip_ids(&mut self, next: usize) -> crate::error::Result<()> {
        if !(self.ids()..=crate::MAX_BODIES).contains(&next) {
            return crate::error::invalid(
                "next",
                format!("is {next}, and {} ids are taken", self.ids()),
            );
        }
        self.state.slots.resize(next, NONE);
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
        world.stepper.move_to(self.stepper.placement.clone());
        let name = read::<String>(&mut input)?;
        let known =
            [false, true].into_iter().find(|&is_resident| name == self.memory_name(is_resident));
        if let Some(is_resident) = known {
            let Stepper { backend, placement, .. } = &mut world.stepper;
            placement.iter_mut().for_each(|placement| *backend = placement.backend(is_resident));
            backend.restore(&world.state, &mut input)?;
        }
        *self = world;
        Ok(known.is_some())
    }

    fn memory_name(&self, is_resident: bool) -> String {
        match &self.stepper.placement {
            Some(placement) => format!("{MEMORY}, {}", placement.memory_name(is_resident)),
            None => MEMORY.into(),
        }
    }

    fn take(&mut self, saved: Saved) -> Result<()> {
        let (state, flows) = (&mut self.state, &mut self.stepper.flows);
        require(
            saved.links.len() == state.links.len()
                && saved.inlets.len() == flows.inlets.len()
                && saved.outlets.len() == flows.outlets.len()
                && saved.probes.len() == state.probes.len()
                && saved.ids as usize <= crate::MAX_BODIES
                && saved.pace.0 < 31,
        )?;
        let shifts = take_details(&mut state.details, saved.details)?;
        state.details.vacant = saved.vacant.into();
        (state.bodies, state.dormant) = (saved.bodies.into(), saved.dormant.into());
        (state.births, state.bonds) = (saved.births.into(), saved.bonds.into());
        for wall in state.bodies.iter_mut().chain(&mut state.dormant) {
            if let Some(&shift) = shifts.get(&wall.id) {
                wall.position += wall.orientation * shift;
                state.bonds.iter_mut().for_each(|bond| bond.move_origin(wall.id, shift));
            }
        }
        (state.gravity, state.forces.charges) = (saved.gravity, saved.charges.into());
        (state.layout, state.typical) = (saved.layout, saved.typical);
        (state.arrangement, state.needs_arranging) = saved.arrangement;
        state.slots = vec![NONE; saved.ids as usize];
        for (body, slot) in state.bodies.iter().zip(0..) {
            *state
                .slots
                .get_mut(body.id.index())
                .filter(|own| **own == NONE)
                .ok_or_else(misfit)? = slot;
        }
        require(is_sound(state, saved.survey.is_some()))?;

        for (link, own) in state.links.iter_mut().zip(saved.links) {
            (link.turns, link.memory, link.state) = own;
        }
        for (probe, sums) in state.probes.iter_mut().zip(saved.probes) {
            require(probe.fits(&sums))?;
            probe.sums = sums.into();
        }
        for (feed, (progress, queue)) in flows.inlets.iter_mut().zip(saved.inlets) {
            let queue = queue.into_iter().map(|record| record.grain(&state.details));
            (feed.progress, feed.queue) =
                (progress, queue.collect::<Option<_>>().ok_or_else(misfit)?);
        }
        flows.outlets.iter_mut().zip(saved.outlets).for_each(|(outlet, tally)| outlet.1 = tally);
        flows.scene = saved.scene;
        let ((level, calm, whirling), survey, timings) = (saved.pace, saved.survey, saved.timings);
        let (flows, lost) = (std::mem::take(flows), saved.lost.into());
        let division = Division { level, calm, whirling };
        self.stepper = Stepper { flows, timings, survey, lost, division, ..Stepper::new() };
        self.clock = saved.clock;
        Ok(())
    }
}

/// A wall's position is that of its shape's centre of mass, which another version may have found elsewhere. Returns
/// how far the centre of each such wall has moved, in the wall's own frame.
fn take_details(
    details: &mut Details,
    records: Vec<DetailRecord>,
) -> Result<HashMap<BodyId, DVec3>> {
    let built: HashMap<_, _> = details.list.drain(..).map(|detail| (detail.id, detail)).collect();
    (details.moving, details.timed, details.vacant) = Default::default();
    let mut shifts = HashMap::new();
    for record in records {
        let built = built.get(&record.id);
        let mut detail = record.detail(built, details).ok_or_else(misfit)?;
        if let Some(built) = built.filter(|built| built.centre != detail.centre) {
            shifts.insert(detail.id, built.centre - detail.centre);
            detail.centre = built.centre;
        }
        details.add(detail);
    }
    Ok(shifts)
}

/// Whether all that a step looks up is there.
fn is_sound(state: &State, is_arranged: bool) -> bool {
    let (ids, details, free) = (state.slots.len(), state.details.list.len(), state.layout.bodies());
    let is_whole = |body: &Solid| {
        let is_plain = body.detail == NONE && body.kind == Kind::Round;
        body.id.index() < ids
            && (is_plain || (body.detail as usize) < details)
            && state.materials.density(body.material).is_ok()
    };
    let is_in_order = || {
        (state.presses.len()..=state.bodies.len()).contains(&free)
            && state.loose().iter().all(Solid::is_loose)
            && !state.fixed().iter().any(Solid::is_free)
    };
    let named = state.links.iter().flat_map(|link| link.bodies).flatten();
    let mut named = named
        .chain(state.forces.charges.iter().map(|charge| charge.0))
        .chain(state.details.list.iter().map(|detail| detail.id));
    state.layout.is_sound()
        && state.bodies.iter().chain(&state.dormant).all(is_whole)
        && state.bodies.iter().filter(|body| body.presses).count() == state.presses.len()
        && named.all(|id| id.index() < ids)
        && state.bonds.iter().all(|bond| bond.is_within(ids))
        && state.details.vacant.iter().all(|&detail| (detail as usize) < details)
        && (!is_arranged || is_in_order())
}
