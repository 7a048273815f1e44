//! The last part of a snapshot: what only the bits of later steps depend on.
//!
//! It is written from the engine's own structs, so its layout changes with them. A world that does not know the cache's
//! name drops it, sorts its bodies again, and begins its next solve with no warm start. It names bodies by their global
//! slots, so any number of ranks can read it.

use crate::backend::gpu::GpuChoice;
use crate::bodies::bisection::balance;
use crate::bodies::record::BodyState;
use crate::bodies::sort::{NOWHERE, Placement};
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
const NAME: &str = concat!("cache 10 of ", env!("CARGO_PKG_VERSION"));

/// How the bodies lie in their slots. Whether each slot has a body follows it, and then the history of each.
#[derive(Serialize, Deserialize)]
struct Layout {
    partition: Partition,
    /// The number of slots after the dynamic ones.
    walls: usize,
    spare: Range<usize>,
    expects_arrivals: bool,
    needs_sorting: bool,
    totals: Totals,
    carried: Carried,
}

fn name(gpu: Option<&GpuChoice>, is_resident: bool) -> String {
    gpu.map_or(NAME.into(), |gpu| format!("{NAME}, {}", gpu.cache_name(is_resident)))
}

/// Every rank takes all its turns, even after an error.
pub(super) fn write(state: &State, stepper: &Stepper, out: &mut dyn Write) -> io::Result<()> {
    let (bodies, gpu, ranks) = (&state.bodies, stepper.gpu.as_ref(), state.bodies.ranks());
    let layout = Layout {
        partition: bodies.partition.whole(),
        walls: bodies.fixed().len(),
        spare: bodies.spare.clone(),
        expects_arrivals: bodies.expects_arrivals,
        needs_sorting: bodies.needs_sorting,
        totals: bodies.totals,
        carried: bodies.carried,
    };
    let joints: Vec<_> = state.joints.iter().map(|joint| &joint.last_solve).collect();
    let holds = ranks.gather(state.holds.0.iter().map(|(&id, &own)| (id, own)).collect());
    let own = if ranks.is_root() { bodies.now.len() } else { bodies.partition.bodies() };
    let has_body = bodies.now[..own].iter().map(|body| !body.is_vacant());
    let written = [
        codec::write(out, &name(gpu, gpu.is_some_and(GpuChoice::is_resident))),
        codec::write(out, &(layout, joints, stepper.subdivision, &stepper.rest, holds)),
        ranks.write_in_turn(out, |out| {
            has_body.into_iter().try_for_each(|it| codec::write(out, &it))
        }),
        ranks.write_in_turn(out, |out| {
            bodies.history[..own].iter().try_for_each(|it| codec::write(out, it))
        }),
        stepper.backend.save(state, out),
    ];
    written.into_iter().collect()
}

/// Reads a cache into a world that has the snapshot's records and a new backend. `records` has the number of the record
/// of each of this rank's bodies. Returns `false`, and changes nothing, if the cache is that of another version or
/// another device.
pub(super) fn read(
    (state, stepper): (&mut State, &mut Stepper),
    records: &[u64],
    input: &mut dyn Read,
) -> io::Result<bool> {
    let found: String = codec::read(input)?;
    let is_known = |&is_resident: &bool| found == name(stepper.gpu.as_ref(), is_resident);
    let Some(is_resident) = [false, true].into_iter().find(is_known) else { return Ok(false) };
    let (layout, joints, subdivision, rest, holds): (
        Layout,
        Vec<LastSolve>,
        Subdivision,
        Rest,
        Vec<_>,
    ) = codec::read(input)?;
    require(joints.len() == state.joints.len() && subdivision.level < 31)?;
    state.joints.iter_mut().zip(joints).for_each(|(joint, saved)| joint.last_solve = saved);
    (stepper.subdivision, stepper.rest) = (subdivision, rest);
    state.holds.0 = holds.into_iter().filter(|&(id, _)| state.bodies.slot(id).is_some()).collect();

    state.rearrange(&placement(state, &layout, records, input)?);
    let bodies = &mut state.bodies;
    for global in 0..(layout.partition.bodies() + layout.walls) as u64 {
        let history = codec::read(input)?;
        bodies.local_slot(global).inspect(|&slot| bodies.history[slot as usize] = history);
    }
    bodies
        .now
        .iter_mut()
        .zip(&bodies.history)
        .for_each(|(body, own)| body.is_asleep = own.is_asleep());
    restore_layout(bodies, layout)?;
    if let Some(gpu) = &mut stepper.gpu {
        stepper.backend = gpu.backend(is_resident);
    }
    stepper.backend.restore(state, input).map(|()| true)
}

/// Reads which slots have bodies, and gives those to the `records` in their order. The ranks get equal numbers of
/// blocks.
fn placement(
    state: &State,
    layout: &Layout,
    records: &[u64],
    input: &mut dyn Read,
) -> io::Result<Placement> {
    let (bodies, whole, walls) = (&state.bodies, layout.partition, layout.walls);
    require(whole.is_valid())?;
    let (mut slots, mut record) = (Vec::new(), 0);
    for global in 0..whole.bodies().saturating_add(walls) as u64 {
        if codec::read(input)? {
            slots.extend((records.get(slots.len()) == Some(&record)).then_some(global));
            record += 1;
        }
    }
    require(slots.len() == records.len())?;
    let is_pinned = state.is_pinned();
    let pinned =
        bodies.now.iter().zip(&slots).filter(|(body, _)| body.is_free() && is_pinned(body));
    let first = bodies.ranks().reduce(pinned.map(|own| *own.1).min().unwrap_or(NOWHERE), u64::min);
    let first = (first as usize).min(layout.spare.start) / whole.block_size();
    let blocks = whole.blocks().len();
    let cuts = balance(&vec![1; blocks], bodies.ranks().count(), first.min(blocks - 1));
    Ok(Placement { whole, cuts, walls, slots })
}

fn restore_layout(bodies: &mut Bodies, saved: Layout) -> io::Result<()> {
    let [count] = bodies.ranks().add([bodies.sum_totals().count]);
    require(saved.totals.count == count)?;
    bodies.set_totals(saved.totals);
    (bodies.carried, bodies.spare) = (saved.carried, saved.spare);
    (bodies.expects_arrivals, bodies.needs_sorting) = (saved.expects_arrivals, saved.needs_sorting);
    bodies.start.clone_from(&bodies.now);
    let is_in_order = || {
        bodies.servos <= bodies.partition.whole().bodies()
            && (!bodies.ranks().is_root() || bodies.servos <= bodies.partition.bodies())
            && bodies.free().iter().all(|body| body.is_free() || body.is_vacant())
            && bodies.fixed().iter().all(|wall| !wall.is_dynamic() && !wall.is_vacant())
    };
    let is_spare = |global: usize| {
        let slot = bodies.local_slot(global as u64);
        slot.is_none_or(|slot| {
            bodies.dynamic().get(slot as usize).is_some_and(BodyState::is_vacant)
        })
    };
    require(bodies.spare.clone().all(is_spare) && (bodies.needs_sorting || is_in_order()))?;
    if !bodies.needs_sorting {
        bodies.add_servo_ghosts();
    }
    Ok(())
}
