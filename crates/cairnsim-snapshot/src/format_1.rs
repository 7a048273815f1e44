//! The migration from format 1, which stored structs as arrays.
//!
//! The structs here describe those arrays, so the order of their fields must never change. What only the bits of
//! later steps depended on is skipped.

use crate::codec::mismatch;
use crate::records::{self, Quaternion, Vector, Wrench};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::io::Result;
use std::time::Duration;

/// The stages that were timed, in their order.
const STAGES: [&str; 10] = [
    "sort",
    "forces",
    "find_contacts",
    "build_blocks",
    "solve",
    "integrate",
    "measure_overlap",
    "remove_overlap",
    "flows",
    "measures",
];

#[derive(Deserialize)]
pub(crate) struct World {
    /// The time and its remainder.
    clock: [f64; 2],
    gravity: Vector,
    ids: u64,
    bodies: Vec<Body>,
    dormant: Vec<Body>,
    extras: Vec<Extra>,
    /// Indices into `extras`.
    unused_extras: Vec<usize>,
    births: Vec<(u64, f64)>,
    _partition: IgnoredAny,
    _numbering: IgnoredAny,
    _mean: IgnoredAny,
    joints: Vec<(Twist, JointSolve, JointReport)>,
    bonds: Vec<Bond>,
    charges: Vec<(u64, f64)>,
    inlets: Vec<(InletProgress, Vec<Particle>)>,
    outlets: Vec<Tally>,
    measures: Vec<Vec<f64>>,
    scene_bounds: Option<[Vector; 2]>,
    violation: Option<Violation>,
    unreported_lost: Vec<u64>,
    _subdivision: IgnoredAny,
    timings: [Duration; STAGES.len()],
}

#[derive(Deserialize)]
struct Body {
    position: Vector,
    velocity: Vector,
    radius: f64,
    _alert_distance: IgnoredAny,
    id: u64,
    _extra: IgnoredAny,
    material: u16,
    kind: Kind,
    is_jointed: bool,
    is_lost: bool,
    is_kinematic: bool,
    is_servo: bool,
    mass: f64,
    angular_velocity: Vector,
    orientation: Quaternion,
}

#[derive(Deserialize, PartialEq)]
enum Kind {
    Round,
    General,
}

/// Lengths are radii and half lengths.
#[derive(Deserialize)]
enum Shape {
    Sphere(f64),
    Box(Vector),
    Plane(Vector),
    Capsule(f64, f64),
    Cylinder(f64, f64),
    Ellipsoid(Vector),
    Form(u32, f64),
}

#[derive(Deserialize)]
struct Extra {
    id: u64,
    shape: Shape,
    inertia: Vector,
    principal_axes: Quaternion,
    group: u32,
    centre: Vector,
    applied: [Vector; 2],
    active: Option<[f64; 2]>,
    load: Option<[Vector; 2]>,
    /// For a moving wall: the distance from its centre to its furthest point that may touch a body, the furthest that
    /// such a point moves in a substep, and its linear and angular velocity.
    kinematics: Option<(f64, f64, [Vector; 2])>,
}

#[derive(Deserialize)]
struct Twist {
    angle: f64,
    halves: [f64; 2],
}

#[derive(Deserialize)]
struct JointSolve {
    _row_forces: IgnoredAny,
    _curvatures: IgnoredAny,
    reaction: [Vector; 2],
    added_inertia: [f64; 3],
    _tried_inertia: IgnoredAny,
}

#[derive(Deserialize)]
struct JointReport {
    _angle: IgnoredAny,
    _coordinate: IgnoredAny,
    _is_angular: IgnoredAny,
    _speed: IgnoredAny,
    reaction: [Vector; 2],
    motor_force: f64,
    power: f64,
    is_broken: bool,
}

#[derive(Deserialize)]
struct Bond {
    bodies: [u64; 2],
    normal: Vector,
    anchors: Vec<[Vector; 2]>,
    tension: f64,
    shear: f64,
    friction: f64,
    size: f64,
    damage: f64,
    forces: Vec<Vector>,
}

#[derive(Deserialize)]
struct Tally {
    count: usize,
    mass: f64,
}

#[derive(Deserialize)]
struct InletProgress {
    added: Tally,
    backlog: f64,
    random_state: [u128; 1],
}

#[derive(Deserialize)]
struct Particle {
    shape: Shape,
    material: u16,
    mass: Option<f64>,
    orientation: Option<Quaternion>,
}

#[derive(Deserialize)]
struct Violation {
    /// The depth and its bodies.
    overlap: (f64, Option<[u64; 2]>),
    joint_error: f64,
    _bond_drift: IgnoredAny,
    _has_tunnelled: IgnoredAny,
    _has_joint_failure: IgnoredAny,
}

/// The present records of a world that was saved in format 1.
pub(crate) fn migrate(old: World) -> Result<(records::World, Vec<records::Body>)> {
    let present = old.bodies.into_iter().map(|old| body(old, false));
    let bodies = present.chain(old.dormant.into_iter().map(|old| body(old, true))).collect();
    let mut extras: Vec<_> = old.extras.into_iter().map(extra).collect();
    for index in old.unused_extras {
        extras.get_mut(index).ok_or_else(mismatch)?.is_unused = true;
    }
    let [time, time_remainder] = old.clock;
    let world = records::World {
        pushes: Vec::new(),
        time,
        time_remainder,
        gravity: old.gravity,
        ids: old.ids,
        columns: Vec::new(),
        deflections: Vec::new(),
        pinches: Vec::new(),
        collisions: Vec::new(),
        blows: Vec::new(),
        broken: records::Broken::default(),
        fluid_velocities: Vec::new(),
        cell: None,
        fluid_temperatures: Vec::new(),
        outlet_splits: Vec::new(),
        extras,
        births: map(old.births, |(first_id, time)| records::Birth { first_id, time }),
        joints: map(old.joints, joint),
        bonds: map(old.bonds, bond),
        charges: map(old.charges, |(body, charge)| records::Charge { body, charge }),
        inlets: map(old.inlets, inlet),
        outlets: map(old.outlets, tally),
        measures: map(old.measures, |sums| records::Measure { sums }),
        scene_bounds: old.scene_bounds,
        violation: old.violation.map(violation),
        unreported_lost: old.unreported_lost,
        timings: STAGES
            .map(String::from)
            .into_iter()
            .zip(old.timings.map(|time| time.as_secs_f64()))
            .collect(),
    };
    Ok((world, bodies))
}

fn map<Old, New>(list: Vec<Old>, migrate: impl Fn(Old) -> New) -> Vec<New> {
    list.into_iter().map(migrate).collect()
}

fn body(old: Body, is_dormant: bool) -> records::Body {
    records::Body {
        id: old.id,
        position: old.position,
        orientation: old.orientation,
        velocity: old.velocity,
        angular_velocity: old.angular_velocity,
        radius: old.radius,
        mass: old.mass,
        material: old.material,
        is_sphere: old.kind == Kind::Round,
        is_jointed: old.is_jointed,
        is_lost: old.is_lost,
        is_kinematic: old.is_kinematic,
        is_servo: old.is_servo,
        is_dormant,
        values: Vec::new(),
    }
}

fn shape(old: Shape) -> records::Shape {
    let (name, parameters) = match old {
        Shape::Sphere(radius) => ("sphere", vec![radius]),
        Shape::Box(half) => ("box", half.into()),
        Shape::Plane(normal) => ("plane", normal.into()),
        Shape::Capsule(radius, half) => ("capsule", vec![radius, half]),
        Shape::Cylinder(radius, half) => ("cylinder", vec![radius, half]),
        Shape::Ellipsoid(radii) => ("ellipsoid", radii.into()),
        Shape::Form(index, scale) => return records::Shape::Shared { index, scale },
    };
    records::Shape::Primitive { name: name.into(), parameters }
}

fn wrench([force, torque]: [Vector; 2]) -> Wrench {
    Wrench { force, torque }
}

fn extra(old: Extra) -> records::Extra {
    let kinematics = |(arm, travel_bound, [velocity, angular_velocity]): (_, _, [Vector; 2])| {
        records::Kinematics { arm, travel_bound, velocity, angular_velocity, continuation: None }
    };
    records::Extra {
        id: old.id,
        is_unused: false,
        shape: shape(old.shape),
        inertia: old.inertia,
        principal_axes: old.principal_axes,
        group: old.group,
        centre: old.centre,
        applied: wrench(old.applied),
        active: old.active,
        load: old.load.map(wrench),
        kinematics: old.kinematics.map(kinematics),
    }
}

fn joint((twist, solve, report): (Twist, JointSolve, JointReport)) -> records::Joint {
    records::Joint {
        placement: None,
        twist: twist.angle,
        half_twist: twist.halves,
        last_reaction: wrench(solve.reaction),
        added_inertia: solve.added_inertia,
        mean_reaction: wrench(report.reaction),
        motor_force: report.motor_force,
        power: report.power,
        is_broken: report.is_broken,
    }
}

fn bond(old: Bond) -> records::Bond {
    let Bond { bodies, normal, anchors, tension, shear, friction, size, damage, forces } = old;
    let (crushing, ductility, compliance, elastic_forces, weights) = Default::default();
    records::Bond {
        bodies,
        normal,
        anchors,
        tension,
        shear,
        friction,
        size,
        damage,
        forces,
        crushing,
        ductility,
        compliance,
        elastic_forces,
        weights,
    }
}

fn tally(Tally { count, mass }: Tally) -> records::Tally {
    records::Tally { count, mass }
}

fn inlet((progress, queue): (InletProgress, Vec<Particle>)) -> records::Inlet {
    let InletProgress { added, backlog, random_state: [random_state] } = progress;
    let particle = |old: Particle| records::Particle {
        shape: shape(old.shape),
        material: old.material,
        mass: old.mass,
        orientation: old.orientation,
        values: Vec::new(),
        is_agglomerate: false,
        group: 0,
    };
    records::Inlet { added: tally(added), backlog, random_state, queue: map(queue, particle) }
}

fn violation(old: Violation) -> records::Violation {
    let (overlap, overlapping) = old.overlap;
    records::Violation { overlap, overlapping, joint_error: old.joint_error }
}
