//! Converts the state to the GPU crate's types, and its answers back.

use crate::backend::accuracy::chaotic_length;
use crate::base::ids::BodyId;
use crate::base::time::{Kick, Phase};
use crate::bodies::Bodies;
use crate::bodies::extras::Extra;
use crate::bodies::history::History;
use crate::bodies::record::{BodyState, Kind};
use crate::physics::contact_record::ContactRecord;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_gpu::{self as gpu, Space, Sphere, SphereExtras, SphereState, SubstepSettings, Wall};
use glam::DVec3;

pub(super) fn space(bodies: &Bodies) -> Space {
    Space { cell: bodies.extras.cell, plane_normal: bodies.extras.plane_normal }
}

pub(super) fn settings(state: &State, kick: Kick) -> SubstepSettings {
    let (solver, features) = (&state.solver, state.materials.features);
    SubstepSettings {
        gravity: state.gravity,
        h: kick.h,
        step: kick.step,
        force_duration: kick.span(),
        lag: kick.lag(),
        has_curvature: matches!(kick.phase, Phase::Centred | Phase::Opening),
        tolerance: solver.accuracy * chaotic_length(f64::INFINITY),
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
        max_overlap: solver.max_overlap,
        stabilization: solver.stabilization,
        warm_start: solver.warm_start,
        has_rolling: features.rolling_resistance,
        cohesion_range: features.max_cohesion_range,
    }
}

pub(super) fn laws(state: &State) -> impl Iterator<Item = gpu::ContactLaw<'_>> {
    let varies = state.materials.features.varying_friction;
    state.materials.laws().iter().map(move |law| gpu::ContactLaw {
        friction: law.friction(0.0),
        static_friction: law.static_friction(),
        curves: varies.then(|| law.friction_curves.each_ref().map(|curve| &*curve.0)),
        restitution: law.restitution,
        rolling_friction: law.rolling_friction,
        spinning_friction: law.spinning_friction,
        cohesion: law.cohesion,
        cohesion_range: law.cohesion_range,
    })
}

/// The free bodies. They go in the order of their ids, so that the GPU's bits do not depend on their slots.
pub(super) fn spheres(bodies: &Bodies) -> impl Iterator<Item = Sphere> + Clone {
    bodies.by_id().filter(|body| body.is_dynamic()).map(|body| {
        let BodyState { id, position, orientation, velocity, spin, radius, mass, .. } = *body;
        let extra = bodies.extras.of(body);
        // A sphere that has extras on the GPU is read back after every step, which one with `active` times needs too.
        let needs_extras = |extra: &&Extra| {
            extra.load.is_some()
                || extra.active.is_some()
                || [extra.force, extra.torque] != [DVec3::ZERO; 2]
        };
        let extras = |&Extra { force, torque, load, .. }: &Extra| SphereExtras {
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
        Sphere {
            state: SphereState { id: id.0, position, orientation, velocity, spin, history },
            radius,
            mass,
            inertia: bodies.extras.inertia(body).x,
            material: body.material.0,
            group: extra.map_or(0, |extra| extra.group),
            is_lost: body.is_lost,
            extra: extra.filter(needs_extras).map(extras),
        }
    })
}

/// The walls, in the order of their ids.
pub(super) fn walls(bodies: &Bodies) -> Vec<Wall<'_>> {
    let wall = |body: &BodyState| {
        let extra = bodies.extras.of(body);
        let (kinematics, twist) =
            (extra.and_then(|extra| extra.kinematics.as_deref()), [body.velocity, body.spin]);
        Wall {
            placed: bodies.extras.placed(body),
            id: body.id.0,
            material: body.material.0,
            group: extra.map_or(0, |extra| extra.group),
            twist,
            start_twist: kinematics.map_or(twist, |kinematics| kinematics.last),
            belt: kinematics
                .map_or(DVec3::ZERO, |kinematics| body.orientation * kinematics.belt_velocity),
            window: bodies.extras.window(body),
            is_tracked: extra.is_some_and(|extra| extra.load.is_some()),
        }
    };
    let mut walls: Vec<_> = bodies.fixed().iter().map(wall).collect();
    walls.sort_unstable_by_key(|wall| wall.id);
    walls
}

/// Copies the state of a sphere from the GPU to the host, unless that sphere has left.
pub(super) fn store(
    bodies: &mut Bodies,
    SphereState { id, position, orientation, velocity, spin, history }: SphereState,
) {
    if let Some(slot) = bodies.slot(BodyId(id)) {
        bodies.now[slot] = BodyState { position, orientation, velocity, spin, ..bodies.now[slot] };
        let gpu::History { acceleration, surprise, recurrences, h } = history;
        bodies.history[slot] = History {
            impacts: 0,
            acceleration: acceleration.map(|part| part.as_vec3()),
            surprise: surprise as f32,
            recurrences,
            h,
        };
    }
}

/// A contact force of the GPU as measures read it. The host's bodies must be as they were when the substep began.
pub(super) fn contact_record(
    bodies: &Bodies,
    gpu::ContactForce { ids, normal, gap, force }: gpu::ContactForce,
) -> Option<ContactRecord> {
    let (a, b) = (bodies.present(BodyId(ids[0]))?, bodies.present(BodyId(ids[1]))?);
    let on_b = match b.kind {
        Kind::Sphere => normal * b.radius,
        Kind::General => {
            let periods =
                bodies.extras.cell.periods_in(a.position - bodies.extras.window(b).middle);
            a.position - b.position - periods - normal * (a.radius + gap)
        }
    };
    let point = ContactPoint { normal, arms: [normal * -a.radius, on_b], gap };
    Some(ContactRecord { pair: ids.map(|id| bodies.slots[id as usize]), point, force })
}
