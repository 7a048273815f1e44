//! Converts joints, bonds, contacts, collisions, blows, pinches and inlets to a snapshot's records, and back.

use super::values;
use crate::base::ids::{BodyId, MaterialId};
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::model::joint::JointState;
use crate::particles::grains::Grain;
use crate::particles::inlet::{InletProgress, InletState};
use crate::physics::blows::Blow;
use crate::physics::bonds::Bond;
use crate::physics::collisions::Collision;
use crate::physics::deflections::Deflection;
use crate::physics::joints::{JointConstraint, LastSolve, TurnCounter};
use crate::physics::pinches::Pinch;
use crate::state::State;
use cairnsim_snapshot::records;
use cairnsim_tuning::bonds::DUCTILITY;
use glam::{DQuat, DVec3};
use rand_pcg::Pcg64Mcg;
use std::io;

pub(super) fn joint_record(joint: &JointConstraint) -> records::Joint {
    records::Joint {
        twist: joint.turn_counter.angle,
        half_twist: joint.turn_counter.half_angle.into(),
        last_reaction: values::wrench(joint.last_solve.reaction),
        added_inertia: joint.last_solve.added_inertia,
        mean_reaction: values::load_record(joint.state.reaction),
        motor_force: joint.state.motor_force,
        power: joint.state.power,
        is_broken: joint.state.is_broken,
        placement: Some(joint.placement()),
    }
}

/// Gives a joint that was built anew its saved state. The forces of its rows are left to the cache. The centres of some
/// walls have been moved by these `shifts`.
pub(super) fn restore_joint(
    joint: &mut JointConstraint,
    record: records::Joint,
    shifts: &[(BodyId, DVec3)],
) {
    if let Some(placement) = record.placement {
        joint.set_placement(placement);
        shifts.iter().for_each(|&(wall, shift)| joint.move_origin(wall, shift));
    }
    let records::Joint { added_inertia, motor_force, power, is_broken, .. } = record;
    joint.turn_counter = TurnCounter { angle: record.twist, half_angle: record.half_twist.into() };
    let reaction = [record.last_reaction.force, record.last_reaction.torque].map(Into::into);
    joint.last_solve = LastSolve { reaction, added_inertia, ..LastSolve::default() };
    let reaction = values::load(record.mean_reaction);
    joint.state = JointState { reaction, motor_force, power, is_broken, ..joint.state };
}

pub(super) fn bond_record(bond: &Bond) -> records::Bond {
    records::Bond {
        bodies: bond.bodies.map(|id| id.0),
        normal: bond.normal.into(),
        anchors: bond.anchors.iter().map(|point| point.map(Into::into)).collect(),
        weights: bond.weights.clone(),
        tension: bond.tension_limit,
        shear: bond.shear_limit,
        crushing: Some(bond.crushing_limit).filter(|limit| limit.is_finite()),
        ductility: Some(bond.ductility),
        compliance: bond.compliance,
        elastic_forces: bond.elastic_forces.iter().map(|&force| force.into()).collect(),
        friction: bond.friction,
        size: bond.size,
        damage: bond.damage,
        forces: bond.forces.iter().map(|&force| force.into()).collect(),
    }
}

pub(super) fn bond(record: records::Bond) -> Bond {
    Bond {
        bodies: record.bodies.map(BodyId),
        normal: record.normal.into(),
        anchors: record.anchors.into_iter().map(|point| point.map(Into::into)).collect(),
        weights: record.weights,
        tension_limit: record.tension,
        shear_limit: record.shear,
        crushing_limit: record.crushing.unwrap_or(f64::INFINITY),
        ductility: record.ductility.unwrap_or(DUCTILITY * record.size),
        compliance: record.compliance,
        elastic_forces: record.elastic_forces.into_iter().map(Into::into).collect(),
        friction: record.friction,
        size: record.size,
        damage: record.damage,
        lasting: 1.0,
        forces: record.forces.into_iter().map(Into::into).collect(),
    }
}

pub(super) fn deflection_record(point: &Deflection) -> records::Deflection {
    let &Deflection { bodies, arm, depth, pressure, shear, shear_stiffness, energy, embedded } =
        point;
    records::Deflection {
        bodies,
        arm: arm.into(),
        depth,
        pressure,
        shear: shear.into(),
        shear_stiffness,
        energy,
        embedded,
    }
}

pub(super) fn deflection(record: records::Deflection) -> Deflection {
    let records::Deflection {
        bodies,
        arm,
        depth,
        pressure,
        shear,
        shear_stiffness,
        energy,
        embedded,
    } = record;
    Deflection {
        bodies,
        arm: arm.into(),
        depth,
        pressure,
        shear: shear.into(),
        shear_stiffness,
        energy,
        embedded,
    }
}

pub(super) fn collision_record(own: &Collision, all: &Bodies) -> records::Collision {
    let &Collision { bodies, materials, sizes, losses, is_hit } = own;
    let has_left = all.slot(bodies[0]).is_none();
    let (bodies, materials) = (bodies.map(|id| id.0), materials.map(|id| id.0));
    records::Collision { bodies, has_left, materials, sizes, losses, is_hit }
}

pub(super) fn collision(record: records::Collision) -> Collision {
    let records::Collision { sizes, losses, is_hit, .. } = record;
    let (bodies, materials) = (record.bodies.map(BodyId), record.materials.map(MaterialId));
    Collision { bodies, materials, sizes, losses, is_hit }
}

pub(super) fn blow_record((id, blow): (&BodyId, &Blow)) -> records::Blow {
    let &Blow { energy, absorbed, impulse, stored, pause } = blow;
    records::Blow { body: id.0, energy, absorbed, impulse, stored, pause }
}

pub(super) fn blow(record: records::Blow) -> (BodyId, Blow) {
    let records::Blow { body, energy, absorbed, impulse, stored, pause } = record;
    (BodyId(body), Blow { energy, absorbed, impulse, stored, pause })
}

pub(super) fn pinch_record((bodies, pinch): (&[BodyId; 2], &Pinch)) -> records::Pinch {
    records::Pinch { bodies: bodies.map(|id| id.0), has_yielded: pinch.has_yielded }
}

pub(super) fn pinch(
    records::Pinch { bodies, has_yielded }: records::Pinch,
) -> ([BodyId; 2], Pinch) {
    (bodies.map(BodyId), Pinch { has_yielded, is_at_limit: None })
}

pub(super) fn inlet_record(inlet: &InletState, extras: &Extras) -> io::Result<records::Inlet> {
    let particle = |grain: &Grain| {
        Ok(records::Particle {
            shape: values::shape_record(&grain.geometry, extras)?,
            material: grain.material.0,
            mass: grain.mass,
            orientation: grain.orientation.map(Into::into),
            values: grain.values.to_vec(),
            is_agglomerate: grain.is_agglomerate,
            group: grain.group,
        })
    };
    Ok(records::Inlet {
        added: values::tally_record(inlet.progress.tally),
        backlog: inlet.progress.backlog,
        random_state: inlet.progress.random.state(),
        queue: inlet.queue.iter().map(particle).collect::<io::Result<_>>()?,
    })
}

/// Gives an inlet that was built anew its saved state.
pub(super) fn restore_inlet(
    inlet: &mut InletState,
    record: records::Inlet,
    State { bodies, materials, .. }: &State,
) -> io::Result<()> {
    let grain = |particle: records::Particle| {
        let has_material = materials.density(MaterialId(particle.material)).is_ok();
        cairnsim_snapshot::codec::require(
            has_material && particle.values.len() <= bodies.columns.list().len(),
        )?;
        Ok(Grain {
            geometry: values::geometry(particle.shape, &bodies.extras)?,
            material: MaterialId(particle.material),
            mass: particle.mass,
            orientation: particle.orientation.map(DQuat::from_array),
            values: particle.values.into(),
            is_agglomerate: particle.is_agglomerate,
            group: particle.group,
        })
    };
    let random = Pcg64Mcg::new(record.random_state);
    inlet.progress =
        InletProgress { tally: values::tally(record.added), backlog: record.backlog, random };
    inlet.queue = record.queue.into_iter().map(grain).collect::<io::Result<_>>()?;
    Ok(())
}
