//! Converts the rows of an articulation's joints to the solver's terms: impulses, lengths in place of angles, and
//! scaled spin.

use super::Articulation;
use crate::base::error::{Result, invalid};
use crate::base::time::Phase;
use crate::bodies::history::plus;
use crate::bodies::record::BodyState;
use crate::physics::joints::{
    Correction, Gradient, JointConstraint, JointRow, Pose, RateOf, RowId, RowLaw, SolveLevel, rate,
};
use crate::state::State;
use cairnsim_solve::{Anchor, Articulation as ArticulationSolver, Lock, Row, Twist};
use glam::{DMat3, DVec3};

/// What is kept of a lock that was given to the solver, for reading its force back and for the position correction.
/// Units are given for a lock of a length.
#[derive(Clone)]
pub(super) struct BuiltLock {
    /// The index of the deviation that it locks.
    pub deviation: usize,
    pub scale: f64,
    /// The force on the second body from a unit force on this lock, or the torque if it locks an angle.
    axis: DVec3,
    /// The deviation before the move, in m.
    pub value_before: f64,
    /// Its rate before the kick, in m/s.
    pub rate_before: f64,
    /// The rate that the solve gives it, in m/s.
    pub rate: f64,
    /// In N.
    pub force: f64,
    /// The sum of the errors that the rounds of the position correction have found, in m.
    pub excess: f64,
}

/// The same for any other row.
#[derive(Clone)]
pub(super) struct BuiltRow {
    pub id: RowId,
    pub law: RowLaw,
    pub scale: f64,
    pub rate_of: RateOf,
    /// The force on the second body, and the torque about its anchor, from a unit force on this row.
    load: [DVec3; 2],
    pub rate_before: f64,
    pub force: f64,
    pub excess: f64,
}

impl BuiltLock {
    /// Adds a `force` of this lock to a joint's `reaction`.
    #[inline(always)]
    pub fn add_load(&self, reaction: &mut [DVec3; 2], force: f64) {
        match self.deviation {
            ..3 => reaction[0] += self.axis * force,
            _ => reaction[1] += self.axis * force,
        }
    }
}

impl BuiltRow {
    /// Adds a `force` of this row to a joint's `reaction`.
    #[inline(always)]
    pub fn add_load(&self, reaction: &mut [DVec3; 2], force: f64) {
        *reaction = plus(*reaction, self.load, force);
    }
}

/// How the bias and the warm start of every row follow from the kind of solve.
#[derive(Clone, Copy)]
struct Conversion {
    /// The time for which a force acts, in s. It is 1 in a projection.
    span: f64,
    /// 1 if the bias has the rate at the present velocities, and 0 in a projection.
    rate_weight: f64,
    /// The time by which the curvature term is multiplied, in s.
    curvature_time: f64,
    is_warm_started: bool,
    is_closing: bool,
    correction: Correction,
}

impl Conversion {
    fn new(state: &State, level: SolveLevel) -> Self {
        let kick = if let SolveLevel::Velocities(kick) = level { Some(kick) } else { None };
        let is_closing = kick.is_some_and(|kick| kick.phase == Phase::Closing);
        Self {
            span: kick.map_or(1.0, |kick| kick.span()),
            rate_weight: if kick.is_some() { 1.0 } else { 0.0 },
            curvature_time: kick.filter(|_| !is_closing).map_or(0.0, |kick| kick.h),
            is_warm_started: kick.is_some() && state.solver.warm_start,
            is_closing,
            correction: Correction::new(&state.solver, level),
        }
    }
}

/// Converts the locks and the rows of one joint. In a velocity solve, the bias of each is its rate at the present
/// velocities, plus the curvature term, less the rate that its law asks for.
struct RowBuilder<'a> {
    state: &'a State,
    conversion: &'a Conversion,
    joint: &'a JointConstraint,
    pose: &'a Pose<'a>,
    ends: [&'a BodyState; 2],
    /// The same bodies before the kick.
    starts: [&'a BodyState; 2],
    /// For each of the two bodies, if it is dynamic, the matrix that turns its scaled spin into angular velocity.
    unscale: [Option<&'a DMat3>; 2],
    geared: GearPart,
    /// The direction of the last row.
    direction: Direction,
}

/// What the rows of one function have in common.
#[derive(Clone, Copy, Default)]
struct Direction {
    load: [DVec3; 2],
    /// Its rate at the present velocities.
    rate: f64,
    rate_before: f64,
    /// The solver's impulse for each unit of force.
    impulse: f64,
}

/// What the first joint of a gear adds to the gear's row. It is empty for any other joint.
#[derive(Default)]
struct GearPart {
    /// The rate of that joint's coordinate, times minus the ratio.
    rate: f64,
    /// The same before the kick.
    rate_before: f64,
    /// The index and the Jacobian block of each dynamic body of that joint.
    blocks: Vec<(usize, Twist)>,
}

impl GearPart {
    /// `places` gives the index in `unscale` of each dynamic body, by slot.
    #[inline(always)]
    fn of(state: &State, joint: &JointConstraint, places: &[u32], unscale: &[DMat3]) -> Self {
        let Some((other, slots, weight)) = joint.gear_partner(state.joint_context()) else {
            return Self::default();
        };
        let (ends, scale) =
            (JointConstraint::ends(&state.bodies.now, slots), weight * joint.scale(joint.function));
        let gradient: Gradient = other.pose(ends).gradient(other.function);
        let block = |(slot, part): (u32, [DVec3; 2])| {
            let place = *places.get(slot as usize)? as usize;
            Some((place, jacobian_block(state, &unscale[place], part, scale)))
        };
        Self {
            rate: weight * rate(&gradient, ends),
            rate_before: weight
                * rate(&gradient, JointConstraint::ends(&state.bodies.start, slots)),
            blocks: slots.into_iter().zip(gradient).filter_map(block).collect(),
        }
    }
}

/// One body's part of a Jacobian row, times `scale`, as coefficients of its velocity and its scaled spin.
#[inline(always)]
fn jacobian_block(
    state: &State,
    unscale: &DMat3,
    [linear, angular]: [DVec3; 2],
    scale: f64,
) -> Twist {
    let v = state.bodies.extras.in_plane_part(linear * scale);
    let s = unscale.transpose_mul_vec3(angular * scale);
    [v.x, v.y, v.z, s.x, s.y, s.z]
}

impl RowBuilder<'_> {
    /// Adds the locks to the solver's problem `out`, and their records to `locks`.
    #[inline(never)]
    fn add_locks(&self, out: &mut ArticulationSolver, locks: &mut Vec<BuiltLock>) {
        let (joint, pose, conversion) = (self.joint, &**self.pose, self.conversion);
        let now = pose.relative([self.ends[0].twist(), self.ends[1].twist()]);
        let before = pose.relative([self.starts[0].twist(), self.starts[1].twist()]);
        let (levers, last) = (pose.levers(), &joint.last_solve);
        let guess = if conversion.is_warm_started { conversion.span } else { 0.0 };
        let (size, guess_of_angle) = (joint.size, guess / joint.size);
        let mut given = [Lock::default(); 6];
        let kept = last.forces.iter().zip(&last.curvatures).zip(&mut given);
        for (&deviation, ((force, curvature), lock)) in joint.locks.iter().zip(kept) {
            let (axis, value_before) = (pose.axis_of(deviation), pose.deviations[deviation]);
            let (scale, rate, [rate_now, rate_before]) = if deviation < 3 {
                lock.force = self.state.bodies.extras.in_plane_part(axis);
                lock.impulse = force * guess;
                let rate = conversion.correction.rate(value_before, size);
                (1.0, rate, [axis.dot(now[0]), axis.dot(before[0])])
            } else {
                (lock.torque, lock.impulse) = (axis * size, force * guess_of_angle);
                let rate = conversion.correction.rate(value_before, 1.0);
                (size, rate, [axis.dot(now[1]), axis.dot(before[1])])
            };
            let free =
                conversion.rate_weight * rate_now + curvature.next * conversion.curvature_time;
            lock.bias = (free - rate) * scale;
            let (force, excess) = (0.0, 0.0);
            locks.push(BuiltLock {
                deviation,
                scale,
                axis,
                value_before,
                rate_before,
                rate,
                force,
                excess,
            });
        }
        let first = |unscale| Anchor { sign: -1.0, lever: levers[0], unscale };
        let second = |unscale| Anchor { sign: 1.0, lever: levers[1], unscale };
        let given = &given[..joint.locks.len()];
        match self.unscale {
            [Some(a), Some(b)] => out.add_locks(given, &[first(a), second(b)]),
            [a, b] => out.add_locks(given, a.map(first).or(b.map(second)).as_slice()),
        }
    }

    /// Adds another row to the solver's problem `out`, and its record to `rows`.
    #[inline(always)]
    fn add(&mut self, joint_row: JointRow, out: &mut ArticulationSolver, rows: &mut Vec<BuiltRow>) {
        let JointRow { id, mut law, gradient, scale, rate_of, is_parallel } = joint_row;
        let (conversion, last) = (self.conversion, &self.joint.last_solve);
        if !is_parallel {
            let [force, torque] = gradient[1];
            self.direction = Direction {
                load: [force, torque - self.pose.arms[1].cross(force)],
                rate: conversion.rate_weight * (rate(gradient, self.ends) + self.geared.rate),
                rate_before: rate(gradient, self.starts) + self.geared.rate_before,
                impulse: conversion.span / scale,
            };
        }
        let Direction { load, rate: mut free, rate_before, impulse } = self.direction;
        if conversion.is_closing && law.is_elastic {
            law = RowLaw::force(last.forces[id.0]);
        } else if let RateOf::Deviation(..) | RateOf::Coordinate(_) = rate_of {
            free += last.curvatures[id.0].next * conversion.curvature_time;
        }
        let row = Row {
            bias: (free - law.rate) * scale,
            compliance: law.compliance * scale / impulse,
            bounds: [law.bounds[0] * impulse, law.bounds[1] * impulse],
            impulse: if conversion.is_warm_started { last.forces[id.0] * impulse } else { 0.0 },
        };
        match is_parallel {
            true => out.add_parallel(row),
            false => self.add_direction(row, (gradient, scale), out),
        }
        rows.push(BuiltRow { id, law, scale, rate_of, load, rate_before, force: 0.0, excess: 0.0 });
    }

    /// Adds the first `row` of a function to `out`.
    #[inline(never)]
    fn add_direction(
        &self,
        row: Row,
        (gradient, scale): (&Gradient, f64),
        out: &mut ArticulationSolver,
    ) {
        let block = |end: usize, unscale| jacobian_block(self.state, unscale, gradient[end], scale);
        match (self.unscale, &self.geared.blocks[..]) {
            ([Some(first), Some(second)], []) => out.add(row, &[block(0, first), block(1, second)]),
            ([None, Some(second)], []) => out.add(row, &[block(1, second)]),
            (ends, geared) => {
                let own = ends
                    .into_iter()
                    .enumerate()
                    .filter_map(|(end, unscale)| Some(block(end, unscale?)));
                out.add(row, &own.chain(geared.iter().map(|own| own.1)).collect::<Vec<_>>());
            }
        }
    }

    /// What kinematic walls add to the joint's relative twist, at the instant of the kick.
    #[inline(always)]
    fn of_walls(&self) -> [DVec3; 2] {
        if !self.ends[0].is_kinematic && !self.ends[1].is_kinematic {
            return [DVec3::ZERO; 2];
        }
        self.pose.relative([0, 1].map(|end| match self.ends[end].is_kinematic {
            true => {
                plus(self.starts[end].twist(), self.ends[end].twist(), 1.0).map(|sum| 0.5 * sum)
            }
            false => [DVec3::ZERO; 2],
        }))
    }
}

impl Articulation {
    /// Writes the bodies and the rows of this articulation to `out`. `places` gives each dynamic body's index within
    /// its articulation, by slot.
    pub fn build_rows(
        &mut self,
        state: &State,
        places: &[u32],
        level: SolveLevel,
        out: &mut ArticulationSolver,
    ) -> Result<()> {
        let Self { bodies, members, locks, rows, unscale, .. } = self;
        let records = || bodies.iter().map(|&slot| &state.bodies.now[slot as usize]);
        let span = if let SolveLevel::Velocities(kick) = level { kick.span() } else { 0.0 };
        out.start(bodies.iter().map(|&slot| (slot, state.inverse_mass(slot as usize, span))));
        unscale.clear();
        unscale.extend(records().map(|body| match state.bodies.extras.plane_normal {
            Some(normal) => state.bodies.extras.unscale(body) * DMat3::from_diagonal(normal),
            None => state.bodies.extras.unscale(body),
        }));
        locks.clear();
        rows.clear();
        let conversion = &Conversion::new(state, level);
        let place = |slot: u32| places.get(slot as usize).map(|&place| place as usize);
        for member in members {
            let (joint, slots) = (&state.joints[member.joint], member.slots);
            let ends = JointConstraint::ends(&state.bodies.now, slots);
            let (pose, geared) = (&joint.pose(ends), GearPart::of(state, joint, places, unscale));
            let own = [place(slots[0]), place(slots[1])];
            out.select_bodies(
                own[0].into_iter().chain(own[1]).chain(geared.blocks.iter().map(|own| own.0)),
            );
            let mut builder = RowBuilder {
                state,
                conversion,
                joint,
                pose,
                ends,
                starts: JointConstraint::ends(&state.bodies.start, slots),
                unscale: [own[0].map(|k| &unscale[k]), own[1].map(|k| &unscale[k])],
                geared,
                direction: Direction::default(),
            };
            let (first_lock, first_row, mut is_finite) = (locks.len(), rows.len(), true);
            builder.add_locks(out, locks);
            joint.other_rows(
                state.joint_context(),
                slots,
                pose,
                level,
                &mut |joint_row: JointRow| {
                    let RowLaw { rate, bounds: [low, high], .. } = joint_row.law;
                    is_finite &= joint_row.id != RowId::MOTOR
                        || rate.is_finite() && low < f64::INFINITY && high > f64::NEG_INFINITY;
                    builder.add(joint_row, out, rows);
                },
            );
            (member.locks, member.rows) = (first_lock..locks.len(), first_row..rows.len());
            member.of_walls = builder.of_walls();
            if let (false, SolveLevel::Velocities(kick)) = (is_finite, level) {
                return invalid(
                    "motor",
                    format!(
                        "the target of joint {} is not finite near t = {} s",
                        member.joint, kick.time
                    ),
                );
            }
        }
        Ok(())
    }
}
