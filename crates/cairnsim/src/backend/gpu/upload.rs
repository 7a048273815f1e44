//! Converts the state to the GPU crate's types, and its answers back.

use crate::backend::accuracy::chaotic_length;
use crate::backend::policy::may_pinch;
use crate::base::ids::BodyId;
use crate::base::time::{Kick, Phase};
use crate::bodies::Bodies;
use crate::bodies::extras::Extra;
use crate::bodies::history::History;
use crate::bodies::kinematics::Belt;
use crate::bodies::record::BodyState;
use crate::model::material::Materials;
use crate::model::report::Contact;
use crate::model::settings::Solver;
use crate::model::values::{HEAT_POWER, TEMPERATURE};
use crate::physics::elasticity::mindlin_ratio;
use crate::physics::heat::{capacity, temperature};
use crate::physics::pinches::yield_acceleration;
use crate::state::State;
use cairnsim_gpu::{self as gpu, BodyExtras, Space, SubstepSettings, Wall};
use cairnsim_tuning::accuracy::BOND_LENGTH;
use glam::{DQuat, DVec3};

pub(super) fn space(bodies: &Bodies) -> Space {
    Space { cell: bodies.extras.cell, plane_normal: bodies.extras.plane_normal }
}

pub(super) fn settings(state: &State, kick: Kick, largest_radius: f64) -> SubstepSettings {
    let (solver, features) = (&state.solver, state.materials.features);
    SubstepSettings {
        gravity: state.gravity,
        fluids: state.forces.fluids_on_gpu(),
        h: kick.h,
        step: kick.step,
        force_duration: kick.span(),
        lag: kick.lag(),
        has_curvature: matches!(kick.phase, Phase::Centred | Phase::Opening),
        tolerance: solver.accuracy * chaotic_length(f64::INFINITY),
        bond_tolerance: solver.accuracy * BOND_LENGTH,
        gravity_changes: state
            .varying_gravity
            .as_ref()
            .filter(|_| kick.phase != Phase::Closing)
            .map(|gravity| {
                [kick.time, kick.time + kick.h]
                    .map(|time| state.gravity - DVec3::from(gravity(time)))
            }),
        look_ahead: kick.look_ahead(),
        closed_gap: (kick.phase == Phase::Closing).then_some(state.solver.max_overlap),
        stabilization: solver.stabilization,
        warm_start: solver.warm_start,
        yield_acceleration: yield_acceleration(state.gravity),
        may_pinch: may_pinch(state, kick),
        resists: !state.pinches.0.is_empty()
            || features.rolling_resistance
            || features.elasticity
            || features.max_bond_gap.is_some()
            || features.cohesion,
        records_contacts: state.records_contacts,
        has_heat: features.heat,
        cohesion_range: features.attraction_range(largest_radius),
    }
}

/// The known pinches, each with whether its body has yielded.
pub(super) fn pinches(state: &State) -> impl Iterator<Item = ([u32; 2], bool)> {
    state.pinches.0.iter().map(|(pair, pinch)| (pair.map(|id| id.on_gpu()), pinch.yields()))
}

/// How overlap is removed, in at most so many `rounds`, from a scene with about so many `contacts`.
pub(super) fn projection(solver: &Solver, rounds: usize, contacts: usize) -> gpu::Projection {
    let options = cairnsim_solve::Options { tolerance: 0.0, ..Solver::default().options(contacts) };
    gpu::Projection {
        max_overlap: solver.max_overlap,
        trigger: solver.overlap_trigger(),
        rounds,
        options,
    }
}

/// The laws of all pairs of materials, whose heat `sources` are in W/kg.
pub(super) fn laws<'a>(
    state: &'a State,
    sources: &'a [f64],
) -> impl Iterator<Item = gpu::ContactLaw<'a>> {
    // The law of a material with itself ends its row.
    let heatings = state.materials.all().enumerate().flat_map(|(row, own)| {
        let heating = sources
            .get(row)
            .zip(own.heat_capacity)
            .map_or(0.0, |(source, capacity)| source / capacity);
        std::iter::repeat_n(0.0, row).chain([heating])
    });
    let varies = state.materials.features.varying_friction;
    state.materials.laws().iter().zip(heatings).map(move |(law, heating)| gpu::ContactLaw {
        friction: law.friction(0.0),
        static_friction: law.static_friction(),
        curves: varies.then(|| law.friction_curves.each_ref().map(|curve| &*curve.0)),
        restitution: law.restitution,
        rolling_friction: law.rolling_friction,
        spinning_friction: law.spinning_friction,
        cohesion: law.cohesion,
        cohesion_range: law.cohesion_range,
        hertz: law.effective_modulus().map(|modulus| [modulus, mindlin_ratio(law)]),
        damping_ratio: law.damping_ratio,
        adhesion: law.adhesion.on_gpu(),
        passes: !law.collide,
        conductances: [law.conductance, law.conductivity],
        heating,
    })
}

/// The rotation from a body's principal frame to its own.
fn axes(bodies: &Bodies, body: &BodyState) -> DQuat {
    bodies.extras.of(body).map_or(DQuat::IDENTITY, |extra| extra.axes)
}

/// A body that the GPU is to hold.
pub(super) fn body<'a>(
    State { bodies, materials, .. }: &'a State,
    body: &BodyState,
) -> gpu::Body<'a> {
    let BodyState { id, position, velocity, spin, mass, .. } = *body;
    let (extra, orientation) = (bodies.extras.of(body), bodies.extras.principal_frame(body));
    // A body that has extras on the GPU is read back after every step, which one with `active` times needs too.
    let needs_extras = |extra: &&Extra| {
        extra.load.is_some()
            || extra.active.is_some()
            || [extra.force, extra.torque] != [DVec3::ZERO; 2]
    };
    let extras = |&Extra { force, torque, load, .. }: &Extra| BodyExtras {
        force,
        torque,
        is_tracked: load.is_some(),
    };
    let own = bodies.slot(id).map(|slot| bodies.history[slot]).unwrap_or_default();
    let history = gpu::History {
        acceleration: own.acceleration(),
        surprise: own.surprise.into(),
        recurrences: own.recurrences,
        h: own.h,
    };
    let value = |name| bodies.columns.find(name).map_or(0.0, |column| bodies.values_of(id)[column]);
    gpu::Body {
        heat: capacity(materials, body).map(|own| [own, value(HEAT_POWER)]),
        state: gpu::BodyState {
            id: id.on_gpu(),
            position,
            orientation,
            velocity,
            spin,
            history,
            temperature: value(TEMPERATURE),
        },
        shape: bodies.extras.shape(body),
        axes: axes(bodies, body),
        mass,
        inertia: bodies.extras.inertia(body),
        material: body.material.0,
        group: extra.map_or(0, |extra| extra.group),
        is_lost: body.is_lost,
        extra: extra.filter(needs_extras).map(extras),
    }
}

/// The walls and the `carriers`, in the order of their ids. If they `have_moved` in this substep, they began it as
/// `bodies.start` has them.
pub(super) fn walls<'a>(
    State { bodies, materials, .. }: &'a State,
    carriers: &[BodyId],
    have_moved: bool,
) -> Vec<Wall<'a>> {
    let wall = |(slot, carrier): (usize, Option<usize>)| {
        let (now, start) = (&bodies.now[slot], bodies.start.get(slot).unwrap_or(&bodies.now[slot]));
        let (before, extra) = (if have_moved { start } else { now }, bodies.extras.of(now));
        let kinematics = extra.and_then(|extra| extra.kinematics.as_deref());
        let unforced = if carrier.is_some() { start.twist() } else { now.twist() };
        let belt = kinematics.map_or(Belt::default(), |own| own.belt.turned(before.orientation));
        Wall {
            placed: bodies.extras.placed(before),
            end_pose: (now.position, now.orientation),
            id: now.id.on_gpu(),
            material: now.material.0,
            group: if now.is_lost { u32::MAX } else { extra.map_or(0, |extra| extra.group) },
            twist: now.twist(),
            start_twist: kinematics.map_or(unforced, |kinematics| kinematics.last),
            belt: belt.velocity,
            surface_spin: [belt.spin, belt.pivot],
            passing: materials
                .passing_through(now.material)
                .fold(0, |bits, own| bits | 1_u32.unbounded_shl(own.0.into())),
            temperature: temperature(bodies, slot),
            window: bodies.extras.window(before),
            is_tracked: carrier.is_some() || extra.is_some_and(|extra| extra.load.is_some()),
            is_kinematic: now.is_kinematic,
            carrier,
        }
    };
    let fixed = (bodies.partition.bodies()..bodies.now.len()).map(|slot| (slot, None));
    let carried =
        carriers.iter().enumerate().filter_map(|(k, &id)| Some((bodies.slot(id)?, Some(k))));
    let mut walls: Vec<_> = fixed.chain(carried).map(wall).collect();
    walls.sort_unstable_by_key(|wall| wall.id);
    walls
}

/// The record of a body at this position and with this orientation of its principal axes, unless that body has left.
pub(super) fn placed(
    bodies: &Bodies,
    (id, position, frame): (u32, DVec3, DQuat),
) -> Option<BodyState> {
    let body = bodies.present(BodyId::from_gpu(id))?;
    Some(BodyState { position, orientation: frame * axes(bodies, body).conjugate(), ..*body })
}

/// The record of a body in the state that the GPU has for it, unless that body has left.
pub(super) fn record(bodies: &Bodies, state: gpu::BodyState) -> Option<BodyState> {
    let body = placed(bodies, (state.id, state.position, state.orientation))?;
    Some(BodyState { velocity: state.velocity, spin: state.spin, ..body })
}

/// Copies the temperature of a body from the GPU to the host, if it can change.
pub(super) fn store_temperature(
    (bodies, materials): (&mut Bodies, &Materials),
    state: gpu::BodyState,
) {
    let id = BodyId::from_gpu(state.id);
    if materials.features.heat
        && bodies.present(id).is_some_and(|body| capacity(materials, body).is_some())
    {
        bodies
            .assign(id, bodies.columns.find(TEMPERATURE).map(|column| (column, state.temperature)));
    }
}

/// Copies the state of a body from the GPU to the host, unless that body has left.
pub(super) fn store(State { bodies, materials, .. }: &mut State, state: gpu::BodyState) {
    if let (Some(slot), Some(body)) =
        (bodies.slot(BodyId::from_gpu(state.id)), record(bodies, state))
    {
        let gpu::History { acceleration, surprise, recurrences, h } = state.history;
        let acceleration = acceleration.map(|part| part.as_vec3());
        bodies.now[slot] = body;
        bodies.history[slot] = History {
            acceleration,
            surprise: surprise as f32,
            recurrences,
            h,
            ..History::default()
        };
        store_temperature((bodies, materials), state);
    }
}

/// A contact of the GPU as a report has it, with its force times a `weight`. The host's bodies must be up to date.
pub(super) fn contact(bodies: &Bodies, own: gpu::ContactForce, weight: f64) -> Option<Contact> {
    let point = bodies.present(BodyId::from_gpu(own.ids[0]))?.position + own.arm;
    Some(Contact {
        bodies: own.ids.map(BodyId::from_gpu),
        point: point.into(),
        normal: own.normal.into(),
        force: (own.force * weight).into(),
    })
}
