//! Converts the bodies, their extra data and their named values to a snapshot's records, and back.

use super::values;
use crate::base::ids::{BodyId, MAX_BODIES, MaterialId, NONE};
use crate::bodies::extras::{Extra, Extras};
use crate::bodies::kinematics::Kinematics;
use crate::bodies::record::{BodyState, Kind, Verdict};
use crate::bodies::{Bodies, Carried};
use crate::model::material::Materials;
use crate::physics::bonds::Bond;
use cairnsim_snapshot::codec::{mismatch, require};
use cairnsim_snapshot::records;
use glam::DQuat;
use std::collections::HashMap;
use std::io;

/// The bodies that exist now, in the order of their slots, and then the dormant ones.
pub(super) fn body_records(bodies: &Bodies) -> impl Iterator<Item = records::Body> {
    let record = |body: &BodyState| records::Body {
        id: body.id.0,
        position: body.position.into(),
        orientation: body.orientation.into(),
        velocity: body.velocity.into(),
        angular_velocity: body.spin.into(),
        radius: body.radius,
        mass: body.mass,
        material: body.material.0,
        is_sphere: body.kind == Kind::Sphere,
        is_jointed: body.is_jointed,
        is_lost: body.is_lost,
        is_kinematic: body.is_kinematic,
        is_servo: body.is_servo,
        is_dormant: bodies.slot(body.id).is_none(),
        values: bodies.values_of(body.id).into(),
    };
    bodies.iter().chain(&bodies.dormant).map(record)
}

pub(super) fn extra_records(extras: &Extras) -> io::Result<Vec<records::Extra>> {
    let record = |extra: &Extra| {
        let kinematics =
            extra.kinematics.as_deref().map(|&Kinematics { arm, travel_bound, last, .. }| {
                let [velocity, angular_velocity] = last.map(Into::into);
                records::Kinematics { arm, travel_bound, velocity, angular_velocity }
            });
        Ok(records::Extra {
            id: extra.id.0,
            is_unused: false,
            shape: values::shape_record(&extra.geometry, extras)?,
            inertia: extra.inertia.into(),
            principal_axes: extra.axes.into(),
            group: extra.group,
            centre: extra.centre.into(),
            applied: values::wrench([extra.force, extra.torque]),
            active: extra.active,
            load: extra.load.map(values::load_record),
            kinematics,
        })
    };
    let mut records = extras.list.iter().map(record).collect::<io::Result<Vec<_>>>()?;
    extras.unused.iter().for_each(|&index| records[index as usize].is_unused = true);
    Ok(records)
}

/// The bodies of a snapshot, in the order of their records and with no vacant slots. `built` are the bodies of the
/// world that it is restored into, which supply what no snapshot holds: meshes, motions and the periodic cell.
pub(super) fn restore(
    built: &Bodies,
    saved: &mut records::World,
    records: Vec<records::Body>,
    materials: &Materials,
) -> io::Result<Bodies> {
    require(saved.ids as usize <= MAX_BODIES)?;
    let mut bodies = Bodies {
        extras: restore_extras(&built.extras, std::mem::take(&mut saved.extras))?,
        slots: vec![NONE; saved.ids as usize],
        servos: built.servos,
        births: saved.births.iter().map(|birth| (BodyId(birth.first_id), birth.time)).collect(),
        needs_sorting: true,
        ..Bodies::default()
    };
    let names = saved.columns.iter().map(|column| (&column.name[..], &column.unit[..]));
    let built_names = built.columns.list().iter().map(|column| (column.name(), column.unit()));
    let declare = |(name, unit)| bodies.columns.declare(name, unit).map_err(|_| mismatch());
    let columns = names.chain(built_names).map(declare).collect::<io::Result<Vec<_>>>()?;
    let (saved_columns, built_columns) = columns.split_at(saved.columns.len());

    let indices = (0..).zip(&bodies.extras.list).map(|(index, extra)| (extra.id, index));
    let extra_of: HashMap<_, u32> = indices.collect();
    for record in records {
        let id = BodyId(record.id);
        let body = BodyState {
            position: record.position.into(),
            velocity: record.velocity.into(),
            radius: record.radius,
            alert_distance: 0.0,
            id,
            extra: extra_of.get(&id).copied().unwrap_or(NONE),
            material: MaterialId(record.material),
            kind: if record.is_sphere { Kind::Sphere } else { Kind::General },
            is_jointed: record.is_jointed,
            is_lost: record.is_lost,
            is_kinematic: record.is_kinematic,
            is_servo: record.is_servo,
            verdict: Verdict::Smooth,
            mass: record.mass,
            spin: record.angular_velocity.into(),
            orientation: DQuat::from_array(record.orientation),
        };
        let is_plain = record.is_sphere && !record.is_dormant;
        require(
            bodies.slots.get(id.index()) == Some(&NONE)
                && (is_plain || body.extra != NONE)
                && materials.density(body.material).is_ok(),
        )?;
        // A column that the snapshot lacks keeps the values that this world's bodies were built with.
        let kept = built_columns.iter().copied().zip(built.values_of(id).iter().copied());
        let kept = kept.filter(|(column, _)| !saved_columns.contains(column));
        bodies.place(
            body,
            !record.is_dormant,
            kept.chain(saved_columns.iter().copied().zip(record.values)),
        );
    }
    let is_known = |extra: &Extra| extra.id.index() < bodies.slots.len();
    let servos = bodies.now.iter().filter(|body| body.is_servo).count();
    require(servos == built.servos && bodies.extras.list.iter().all(is_known))?;
    Ok(Bodies { carried: Carried::default(), ..bodies })
}

fn restore_extras(built: &Extras, records: Vec<records::Extra>) -> io::Result<Extras> {
    let built_of: HashMap<_, _> = built.list.iter().map(|extra| (extra.id, extra)).collect();
    let (forms, numbers) = (built.forms.clone(), built.numbers.clone());
    let mut extras = Extras {
        forms,
        numbers,
        cell: built.cell,
        plane_normal: built.plane_normal,
        ..Extras::default()
    };
    let mut unused = Vec::new();
    for record in records {
        let own = built_of.get(&BodyId(record.id));
        let restore_kinematics = |saved: records::Kinematics| {
            let mut kinematics = own.and_then(|own| own.kinematics.clone()).ok_or_else(mismatch)?;
            (kinematics.arm, kinematics.travel_bound) = (saved.arm, saved.travel_bound);
            kinematics.last = [saved.velocity, saved.angular_velocity].map(Into::into);
            io::Result::Ok(kinematics)
        };
        let geometry = values::geometry(record.shape, built)?;
        let index = extras.add(Extra {
            size: geometry.shape().inner_radius(),
            geometry,
            inertia: record.inertia.into(),
            axes: DQuat::from_array(record.principal_axes),
            id: BodyId(record.id),
            group: record.group,
            centre: record.centre.into(),
            force: record.applied.force.into(),
            torque: record.applied.torque.into(),
            active: record.active,
            load: record.load.map(values::load),
            pinch_load: Default::default(),
            kinematics: record.kinematics.map(restore_kinematics).transpose()?,
            window: own.and_then(|own| own.window.clone()),
        });
        unused.extend(record.is_unused.then_some(index));
    }
    // A world lists these in the order in which it made their bodies, which reused entries do not keep.
    let Extras { list, moving, timed, .. } = &mut extras;
    [moving, timed]
        .into_iter()
        .for_each(|indices| indices.sort_by_key(|&index| list[index as usize].id));
    Ok(Extras { unused, ..extras })
}

/// Moves each wall's position to the centre that this world has found for its shape, and leaves its surface and its
/// bonds where they were. Another version of the engine may have put the centre of a mesh elsewhere.
pub(super) fn recentre_walls(bodies: &mut Bodies, bonds: &mut [Bond], built: &Extras) {
    let centres: HashMap<_, _> = built.list.iter().map(|extra| (extra.id, extra.centre)).collect();
    for wall in bodies.now.iter_mut().chain(&mut bodies.dormant) {
        if let Some(extra) = bodies.extras.list.get_mut(wall.extra as usize)
            && let Some(&centre) = centres.get(&wall.id).filter(|&&centre| centre != extra.centre)
        {
            let shift = centre - std::mem::replace(&mut extra.centre, centre);
            wall.position += wall.orientation * shift;
            bonds.iter_mut().for_each(|bond| bond.move_origin(wall.id, shift));
        }
    }
}
