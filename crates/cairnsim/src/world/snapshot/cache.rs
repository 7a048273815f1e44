//! The last part of a snapshot: what only the bits of later steps depend on.
//!
//! It is written from the engine's own structs, so its layout changes with them. A world that does not know the cache's
//! name drops it, sorts its bodies again, and begins its next solve with no warm start.

use crate::backend::gpu::GpuChoice;
use crate::base::ids::NONE;
use crate::bodies::record::BodyState;
use crate::bodies::{Bodies, Carried, Totals};
use crate::physics::joints::LastSolve;
use crate::state::State;
use crate::step::Stepper;
use crate::step::rest::Rest;
use crate::step::subdivision::Subdivision;
use cairnsim_snapshot::codec::{self, require};
use cairnsim_solve::Partition;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::ops::Range;

/// The name of the cache's present layout. Raise its number whenever a struct that is written here, or by a backend's
/// `save`, changes.
const NAME: &str = concat!("cache 4 of ", env!("CARGO_PKG_VERSION"));

/// How the bodies lie in their slots.
#[derive(Serialize, Deserialize)]
struct Slots {
    partition: Partition,
    /// The vacant slots, in rising order. The bodies' records fill the others.
    vacant: Vec<usize>,
    spare: Range<usize>,
    expects_arrivals: bool,
    needs_sorting: bool,
    totals: Totals,
    carried: Carried,
}

fn name(gpu: Option<&GpuChoice>, is_resident: bool) -> String {
    gpu.map_or(NAME.into(), |gpu| format!("{NAME}, {}", gpu.cache_name(is_resident)))
}

pub(super) fn write(state: &State, stepper: &Stepper, out: &mut dyn Write) -> io::Result<()> {
    let (bodies, gpu) = (&state.bodies, stepper.gpu.as_ref());
    let slots = Slots {
        partition: bodies.partition,
        vacant: (0..bodies.now.len()).filter(|&slot| bodies.now[slot].is_vacant()).collect(),
        spare: bodies.spare.clone(),
        expects_arrivals: bodies.expects_arrivals,
        needs_sorting: bodies.needs_sorting,
        totals: bodies.totals,
        carried: bodies.carried,
    };
    let joints: Vec<_> = state.joints.iter().map(|joint| &joint.last_solve).collect();
    codec::write(out, &name(gpu, gpu.is_some_and(GpuChoice::is_resident)))?;
    codec::write(out, &(slots, joints, stepper.subdivision, &stepper.rest, &state.holds))?;
    bodies.history.iter().try_for_each(|history| codec::write(out, history))?;
    stepper.backend.save(state, out)
}

/// Reads a cache into a world that has the snapshot's records and a new backend. Returns `false`, and changes nothing,
/// if the cache is that of another version or another device.
pub(super) fn read(
    state: &mut State,
    stepper: &mut Stepper,
    input: &mut dyn Read,
) -> io::Result<bool> {
    let found: String = codec::read(input)?;
    let is_known = |&is_resident: &bool| found == name(stepper.gpu.as_ref(), is_resident);
    let Some(is_resident) = [false, true].into_iter().find(is_known) else { return Ok(false) };
    let (slots, joints, subdivision, rest, holds): (Slots, Vec<LastSolve>, Subdivision, Rest, _) =
        codec::read(input)?;
    require(joints.len() == state.joints.len() && subdivision.level < 31)?;
    restore_slots(&mut state.bodies, slots)?;
    for history in &mut state.bodies.history {
        *history = codec::read(input)?;
    }
    state.joints.iter_mut().zip(joints).for_each(|(joint, saved)| joint.last_solve = saved);
    (stepper.subdivision, stepper.rest, state.holds) = (subdivision, rest, holds);
    if let Some(gpu) = &mut stepper.gpu {
        stepper.backend = gpu.backend(is_resident);
    }
    stepper.backend.restore(state, input).map(|()| true)
}

fn restore_slots(bodies: &mut Bodies, saved: Slots) -> io::Result<()> {
    let (mut vacant, mut occupied) = (saved.vacant.iter().peekable(), 0..bodies.now.len() as u32);
    let source = |slot| vacant.next_if_eq(&&slot).map_or_else(|| occupied.next(), |_| Some(NONE));
    let sources: Option<Vec<_>> = (0..bodies.now.len() + saved.vacant.len()).map(source).collect();
    bodies.reorder(&sources.ok_or_else(codec::mismatch)?);
    require(saved.partition.is_valid() && saved.partition.bodies() <= bodies.now.len())?;
    require(saved.totals.count == bodies.totals.count)?;
    bodies.set_totals(saved.totals);
    bodies.carried = saved.carried;
    (bodies.partition, bodies.spare) = (saved.partition, saved.spare);
    (bodies.expects_arrivals, bodies.needs_sorting) = (saved.expects_arrivals, saved.needs_sorting);

    let is_in_order = || {
        bodies.servos <= bodies.partition.bodies()
            && bodies.free().iter().all(|body| body.is_free() || body.is_vacant())
            && bodies.fixed().iter().all(|wall| !wall.is_dynamic() && !wall.is_vacant())
    };
    let spare = bodies.now.get(bodies.spare.clone());
    require(
        spare.is_some_and(|spare| spare.iter().all(BodyState::is_vacant))
            && (bodies.needs_sorting || is_in_order()),
    )
}
