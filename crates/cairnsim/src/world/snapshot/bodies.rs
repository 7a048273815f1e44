//! Converts the bodies, their extra data and their named values to a snapshot's records, and back.

use super::{features, values};
use crate::base::ids::{BodyId, MaterialId, NONE};
use crate::bodies::extras::{Extra, Extras};
use crate::bodies::kinematics::Kinematics;
use crate::bodies::record::{BodyState, Kind, Verdict};
use crate::bodies::slots::Slots;
use crate::bodies::{Bodies, Carried};
use crate::physics::bonds::Bond;
use crate::state::State;
use cairnsim_ranks::Halo;
use cairnsim_snapshot::codec::{mismatch, require};
use cairnsim_snapshot::records::{self, Group};
use cairnsim_snapshot::{GROUP, Groups, write_group};
use glam::{DQuat, DVec3};
use std::collections::HashMap;
use std::io::{self, Write};

fn body_record(body: &BodyState, bodies: &Bodies) -> records::Body {
    records::Body {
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
    }
}

fn extra_record(extra: &Extra, extras: &Extras) -> io::Result<records::Extra> {
    let kinematics =
        extra.kinematics.as_deref().map(|own @ &Kinematics { arm, travel_bound, last, .. }| {
            let [velocity, angular_velocity] = last.map(Into::into);
            records::Kinematics {
                arm,
                travel_bound,
                velocity,
                angular_velocity,
                continuation: own.continuation(),
            }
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
}

/// The extra data that every rank has.
pub(super) fn shared_extras(extras: &Extras) -> io::Result<Vec<records::Extra>> {
    extras
        .list
        .iter()
        .filter(|extra| !extra.is_plain())
        .map(|extra| extra_record(extra, extras))
        .collect()
}

/// Writes this rank's dynamic bodies in the order of their slots, and their elastic contacts. The root adds the other
/// bodies that exist now, and then the dormant ones.
pub(super) fn write_groups(
    State { bodies, deflections, .. }: &State,
    out: &mut dyn Write,
) -> io::Result<()> {
    let all = bodies.iter().chain(&bodies.dormant);
    let own: Vec<_> = all.filter(|body| body.is_dynamic() || bodies.ranks().is_root()).collect();
    for group in own.chunks(GROUP) {
        let extras =
            group.iter().filter_map(|body| bodies.extras.of(body)).filter(|own| own.is_plain());
        let extras =
            extras.map(|extra| extra_record(extra, &bodies.extras)).collect::<io::Result<_>>()?;
        let bodies = group.iter().map(|body| body_record(body, bodies)).collect();
        write_group(out, Group { bodies, extras, ..Group::default() })?;
    }
    let points = deflections.accepted.iter();
    let points: Vec<_> =
        points.filter(|point| bodies.slot(BodyId(point.bodies[0])).is_some()).collect();
    points.chunks(GROUP).try_for_each(|group| {
        let deflections = group.iter().copied().map(features::deflection_record).collect();
        write_group(out, Group { deflections, ..Group::default() })
    })
}

/// Gives `state` this rank's share of the bodies of a snapshot, in the order of their records, and their elastic
/// contacts. Returns the number of each body's record. `built` are the bodies of the world that it is restored into,
/// which supply what no snapshot holds: meshes, motions and the periodic cell.
pub(super) fn restore(
    state: &mut State,
    built: &Bodies,
    (saved, groups): (&mut records::World, Groups),
) -> io::Result<Vec<u64>> {
    let ranks = built.ranks();
    let mut bodies = Bodies {
        slots: if ranks.is_single() { Slots::default() } else { Slots::sparse() },
        ids: saved.ids,
        halo: Halo::new(ranks.clone(), vec![0; ranks.root()], 0),
        tile_spheres: built.tile_spheres,
        servos: built.servos,
        births: saved.births.iter().map(|birth| (BodyId(birth.first_id), birth.time)).collect(),
        needs_sorting: true,
        columns: Default::default(),
        ..built.emptied()
    };
    let names = saved.columns.iter().map(|column| (&column.name[..], &column.unit[..]));
    let built_names = built.columns.list().iter().map(|column| (column.name(), column.unit()));
    let declare = |(name, unit)| bodies.columns.declare(name, unit).map_err(|_| mismatch());
    let columns = names.chain(built_names).map(declare).collect::<io::Result<Vec<_>>>()?;
    let (saved_columns, built_columns) = columns.split_at(saved.columns.len());
    let built_of: HashMap<_, _> = built.extras.list.iter().map(|extra| (extra.id, extra)).collect();

    let (mut extra_of, mut numbers, mut count, mut servos) =
        (HashMap::new(), Vec::new(), 0, Vec::new());
    let shared = Group { extras: std::mem::take(&mut saved.extras), ..Group::default() };
    state.deflections = Default::default();
    for group in [Ok(shared)].into_iter().chain(groups) {
        let Group { bodies: records, extras, deflections } = group?;
        for record in extras.into_iter().filter(|record| !record.is_unused) {
            let id = BodyId(record.id);
            require(id.0 < saved.ids)?;
            extra_of.insert(
                id,
                bodies.extras.add(extra(record, built_of.get(&id).copied(), &built.extras)?),
            );
        }
        for record in records {
            let id = BodyId(record.id);
            let body = BodyState {
                position: record.position.into(),
                velocity: record.velocity.into(),
                radius: record.radius,
                alert_distance: 0.0,
                id,
                extra: extra_of.remove(&id).unwrap_or(NONE),
                material: MaterialId(record.material),
                kind: if record.is_sphere { Kind::Sphere } else { Kind::General },
                is_jointed: record.is_jointed,
                is_lost: record.is_lost,
                is_kinematic: record.is_kinematic,
                is_servo: record.is_servo,
                is_ghost: false,
                is_asleep: false,
                is_in_bulk: false,
                verdict: Verdict::Smooth,
                mass: record.mass,
                spin: record.angular_velocity.into(),
                orientation: DQuat::from_array(record.orientation),
            };
            let is_plain = record.is_sphere && !record.is_dormant;
            require(
                id.0 < saved.ids
                    && bodies.slot(id).is_none()
                    && (is_plain || body.extra != NONE)
                    && state.materials.density(body.material).is_ok(),
            )?;
            // A column that the snapshot lacks keeps the values that this world's bodies were built with.
            let kept = built_columns.iter().copied().zip(built.values_of(id).iter().copied());
            let kept = kept.filter(|(column, _)| !saved_columns.contains(column));
            let values = kept.chain(saved_columns.iter().copied().zip(record.values));
            if bodies.takes(&body) {
                bodies.place(body, !record.is_dormant, values);
                numbers.extend((!record.is_dormant).then_some(count));
            } else {
                bodies.extras.release(&body);
            }
            count += u64::from(!record.is_dormant);
            servos.extend(body.is_servo.then_some(id));
        }
        let own =
            deflections.into_iter().filter(|point| bodies.slot(BodyId(point.bodies[0])).is_some());
        state.deflections.accepted.extend(own.map(features::deflection));
    }
    // Some of the servo walls may have been removed.
    state.servo_walls.retain(|servo| servos.contains(&servo.body));
    require(servos.len() == state.servo_walls.len())?;
    bodies.servos = servos.len();
    // A world lists these in the order in which it made their bodies, which reused entries do not keep.
    let Extras { list, moving, timed, .. } = &mut bodies.extras;
    [moving, timed]
        .into_iter()
        .for_each(|indices| indices.sort_by_key(|&index| list[index as usize].id));
    state.bodies = Bodies { carried: Carried::default(), ..bodies };
    Ok(numbers)
}

/// The extra data of a record. `own` are those that its body was `built` with, if it was.
fn extra(record: records::Extra, own: Option<&Extra>, built: &Extras) -> io::Result<Extra> {
    let restore_kinematics = |saved: records::Kinematics| {
        let mut kinematics = own.and_then(|own| own.kinematics.clone()).ok_or_else(mismatch)?;
        (kinematics.arm, kinematics.travel_bound) = (saved.arm, saved.travel_bound);
        kinematics.last = [saved.velocity, saved.angular_velocity].map(Into::into);
        saved.continuation.into_iter().for_each(|own| kinematics.set_continuation(own));
        io::Result::Ok(kinematics)
    };
    Ok(Extra {
        inertia: record.inertia.into(),
        axes: DQuat::from_array(record.principal_axes),
        group: record.group,
        centre: record.centre.into(),
        force: record.applied.force.into(),
        torque: record.applied.torque.into(),
        active: record.active,
        load: record.load.map(values::load),
        kinematics: record.kinematics.map(restore_kinematics).transpose()?,
        window: own.and_then(|own| own.window.clone()),
        ..Extra::plain(BodyId(record.id), values::geometry(record.shape, built)?)
    })
}

/// Moves each wall's position to the centre that this world has found for its shape, and leaves its surface and its
/// bonds where they were. Another version of the engine may have put the centre of a mesh elsewhere. Returns each
/// shift, in the frame of its wall.
pub(super) fn recentre_walls(
    bodies: &mut Bodies,
    bonds: &mut [Bond],
    built: &Extras,
) -> Vec<(BodyId, DVec3)> {
    let mut shifts = Vec::new();
    let centres: HashMap<_, _> = built.list.iter().map(|extra| (extra.id, extra.centre)).collect();
    for wall in bodies.now.iter_mut().chain(&mut bodies.dormant) {
        if let Some(extra) = bodies.extras.list.get_mut(wall.extra as usize)
            && let Some(&centre) = centres.get(&wall.id).filter(|&&centre| centre != extra.centre)
        {
            let shift = centre - std::mem::replace(&mut extra.centre, centre);
            wall.position += wall.orientation * shift;
            bonds.iter_mut().for_each(|bond| bond.move_origin(wall.id, shift));
            shifts.push((wall.id, shift));
        }
    }
    shifts
}
