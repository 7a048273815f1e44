//! Describes a state to the device, and reads its answers back.

use crate::backend::cpu::closed_gap;
use crate::base::ids::BodyId;
use crate::base::time::{Kick, Phase};
use crate::bodies::record::{BodyState, Kind};
use crate::physics::contact_record::ContactRecord;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_gpu::{self as gpu, Space, Sphere, SphereExtras, SphereState, SubstepSettings, Wall};
use glam::DVec3;

pub(super) fn space(state: &State) -> Space {
    Space { cell: state.bodies.extras.cell, plane_normal: state.bodies.extras.plane_normal }
}

pub(super) fn setting(state: &State, kick: Kick) -> SubstepSettings {
    let (solver, features) = (&state.solver, state.materials.features);
    SubstepSettings {
        gravity: state.gravity,
        h: kick.h,
        force_duration: kick.span(),
        look_ahead: kick.look_ahead(),
        closed_gap: (kick.phase == Phase::Closing).then(|| closed_gap(state)),
        max_overlap: solver.max_overlap,
        stabilization: solver.stabilization,
        warm_start: solver.warm_start,
        has_couples: features.rolling_resistance,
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

/// In the order of their ids, so that the device's bits do not depend on how the host has sorted them.
pub(super) fn spheres(state: &State) -> impl Iterator<Item = Sphere> + Clone {
    let present = state.bodies.slots.iter().filter_map(|&slot| state.bodies.now.get(slot as usize));
    present.filter(|body| body.is_dynamic()).map(|body| {
        let (BodyState { id, position, orientation, velocity, spin, radius, mass, .. }, detail) =
            (*body, state.bodies.extras.of(body));
        let extra = detail.map(|detail| {
            (
                SphereExtras {
                    force: detail.force,
                    torque: detail.torque,
                    is_tracked: detail.load.is_some(),
                },
                detail.active,
            )
        });
        Sphere {
            state: SphereState { id: id.0, position, orientation, velocity, spin },
            radius,
            mass,
            inertia: state.bodies.extras.inertia(body).x,
            material: body.material.0,
            group: detail.map_or(0, |detail| detail.group),
            is_lost: body.is_lost,
            extra: extra
                .filter(|(extra, active)| {
                    extra.is_tracked
                        || active.is_some()
                        || [extra.force, extra.torque] != [DVec3::ZERO; 2]
                })
                .map(|own| own.0),
        }
    })
}

/// In the same order.
pub(super) fn walls(state: &State) -> Vec<Wall<'_>> {
    let extras = &state.bodies.extras;
    let mut walls: Vec<_> = (state.bodies.fixed().iter())
        .map(|body| {
            let kinematics = extras.of(body).and_then(|detail| detail.kinematics.as_deref());
            let twist = [body.velocity, body.spin];
            Wall {
                placed: extras.placed(body),
                id: body.id.0,
                material: body.material.0,
                group: extras.of(body).map_or(0, |detail| detail.group),
                twist,
                start_twist: kinematics.map_or(twist, |kinematics| kinematics.last),
                belt: kinematics
                    .map_or(DVec3::ZERO, |kinematics| body.orientation * kinematics.belt_velocity),
                window: extras.window(body),
                is_tracked: extras.of(body).is_some_and(|detail| detail.load.is_some()),
            }
        })
        .collect();
    walls.sort_unstable_by_key(|wall| wall.id);
    walls
}

pub(super) fn take(
    state: &mut State,
    SphereState { id, position, orientation, velocity, spin }: SphereState,
) {
    let slot = state
        .bodies
        .slots
        .get(id as usize)
        .and_then(|&slot| state.bodies.now.get_mut(slot as usize));
    if let Some(body) = slot {
        *body = BodyState { position, orientation, velocity, spin, ..*body };
    }
}

/// The state must be as the substep began.
pub(super) fn touch(
    state: &State,
    gpu::ContactForce { ids, normal, gap, force }: gpu::ContactForce,
) -> Option<ContactRecord> {
    let (a, b) = (state.bodies.present(BodyId(ids[0]))?, state.bodies.present(BodyId(ids[1]))?);
    let on_b = match b.kind {
        Kind::Sphere => normal * b.radius,
        Kind::General => {
            let periods = state
                .bodies
                .extras
                .cell
                .periods_in(a.position - state.bodies.extras.window(b).middle);
            a.position - b.position - periods - normal * (a.radius + gap)
        }
    };
    let point = ContactPoint { normal, arms: [normal * -a.radius, on_b], gap };
    Some(ContactRecord { pair: ids.map(|id| state.bodies.slots[id as usize]), point, force })
}
