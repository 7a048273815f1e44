//! Converts the rows of an articulation's joints to the solver's terms: impulses, lengths in place of angles, and
//! scaled spin.

use super::Articulation;
use crate::base::error::{Result, invalid};
use crate::base::time::{Kick, Phase};
use crate::bodies::record::BodyState;
use crate::physics::joints::{
    Gradient, JointConstraint, JointRow, LastSolve, Pose, RateOf, RowId, RowLaw, SolveLevel, rate,
};
use crate::state::State;
use cairnsim_solve::{Articulation as ArticulationSolver, Row, Twist};
use glam::{DMat3, DVec3};

/// What is kept of a row that was given to the solver, for reading its force back and for the position correction.
#[derive(Clone)]
pub(super) struct BuiltRow {
    pub id: RowId,
    pub law: RowLaw,
    pub scale: f64,
    pub rate_of: RateOf,
    /// The force on the second body, and the torque about its anchor, from a unit force on this row.
    pub load: [DVec3; 2],
    /// The rate of its function before the kick, in m/s or rad/s.
    pub rate_before: f64,
    /// The part of that function's rate that is due to a kinematic wall, at the instant of the kick.
    pub wall_rate: f64,
}

impl BuiltRow {
    /// Adds a `force` of this row, which acts in a kick, to its joint's reaction and work.
    #[inline]
    pub fn add_force(&self, last: &mut LastSolve, force: f64, kick: Kick) {
        let span = kick.span();
        last.reaction = [0, 1].map(|k| last.reaction[k] + self.load[k] * force);
        last.wall_work -= force * span * self.wall_rate;
        // The closing kick of a trapezoidal substep has no verdict, and only a limit can have an impact in it.
        if self.id.is_rigid() && (kick.phase != Phase::Closing || self.id > RowId::MOTOR) {
            last.rigid_work += force * span * self.rate_before.midpoint(self.law.rate);
        }
    }
}

/// Converts the rows of one joint.
struct RowBuilder<'a> {
    state: &'a State,
    level: SolveLevel,
    joint: &'a JointConstraint,
    pose: &'a Pose<'a>,
    ends: [&'a BodyState; 2],
    /// The same bodies before the kick.
    starts: [&'a BodyState; 2],
    /// For each of the two bodies, if it is dynamic, the matrix that turns its scaled spin into angular velocity.
    unscale: [Option<&'a DMat3>; 2],
    geared: GearPart,
}

/// What the first joint of a gear adds to the gear's row. It is empty for any other joint.
#[derive(Default)]
struct GearPart {
    /// The rate of that joint's coordinate, times minus the ratio.
    rate: f64,
    /// The same before the kick.
    rate_before: f64,
    /// The Jacobian block of each dynamic body of that joint.
    blocks: Vec<Twist>,
}

/// One body's part of a Jacobian row, times `scale`, as coefficients of its velocity and its scaled spin.
#[inline(always)]
fn jacobian_block(
    state: &State,
    unscale: &DMat3,
    [linear, angular]: [DVec3; 2],
    scale: f64,
) -> Twist {
    let (v, s) = (
        state.bodies.extras.in_plane_part(linear * scale),
        unscale.transpose_mul_vec3(angular * scale),
    );
    [v.x, v.y, v.z, s.x, s.y, s.z]
}

impl RowBuilder<'_> {
    /// Adds a row to the solver's problem `out`, and its record to `rows`. In a velocity solve, the row's bias is its
    /// rate at the present velocities, plus the curvature term, less the rate that its law asks for.
    #[inline(always)]
    fn add(&self, joint_row: JointRow, out: &mut ArticulationSolver, rows: &mut Vec<BuiltRow>) {
        let (JointRow { id, mut law, gradient, scale, rate_of }, last_solve) =
            (joint_row, &self.joint.last_solve);
        let (mut bias, mut span, mut guess) = (0.0, 1.0, 0.0);
        if let SolveLevel::Velocities(kick) = self.level {
            (bias, span) = (rate(&gradient, self.ends) + self.geared.rate, kick.span());
            guess = if self.state.solver.warm_start { last_solve.forces[id.0] } else { 0.0 };
            match (kick.phase, rate_of) {
                (Phase::Closing, _) if law.is_elastic => {
                    law = RowLaw::force(last_solve.forces[id.0])
                }
                (Phase::Closing, _) | (_, RateOf::Velocity | RateOf::Speed(_)) => {}
                _ => bias += last_solve.curvatures[id.0].next * kick.h,
            }
        }
        let impulse = span / scale;
        let row = Row {
            bias: (bias - law.rate) * scale,
            compliance: if law.compliance == 0.0 { 0.0 } else { law.compliance * scale / impulse },
            bounds: if law.bounds == Row::UNBOUNDED {
                law.bounds
            } else {
                law.bounds.map(|bound| bound * impulse)
            },
            impulse: guess * impulse,
        };
        let block = |end: usize, unscale| jacobian_block(self.state, unscale, gradient[end], scale);
        match (self.unscale, &self.geared.blocks[..]) {
            ([Some(first), Some(second)], []) => out.add(row, &[block(0, first), block(1, second)]),
            ([None, Some(second)], []) => out.add(row, &[block(1, second)]),
            (ends, geared) => {
                let own = ends
                    .into_iter()
                    .enumerate()
                    .filter_map(|(end, unscale)| Some(block(end, unscale?)));
                out.add(row, &own.chain(geared.iter().copied()).collect::<Vec<_>>());
            }
        }
        let [force, torque] = gradient[1];
        let load = [force, torque - self.pose.arms[1].cross(force)];
        let rate_before = rate(&gradient, self.starts) + self.geared.rate_before;
        let of_wall = |end: usize| {
            let ([linear, angular], [a, b]) = (gradient[end], [self.starts[end], self.ends[end]]);
            0.5 * (linear.dot(a.velocity + b.velocity) + angular.dot(a.spin + b.spin))
        };
        let wall_rate = (0..2).filter(|&end| self.ends[end].is_kinematic).map(of_wall).sum();
        rows.push(BuiltRow { id, law, scale, rate_of, load, rate_before, wall_rate });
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
        let Self { bodies, members, rows, unscale, .. } = self;
        let records = || bodies.iter().map(|&slot| &state.bodies.now[slot as usize]);
        let span = if let SolveLevel::Velocities(kick) = level { kick.span() } else { 0.0 };
        out.start(bodies.iter().map(|&slot| (slot, state.inverse_mass(slot as usize, span))));
        unscale.clear();
        unscale.extend(records().map(|body| match state.bodies.extras.plane_normal {
            Some(normal) => state.bodies.extras.unscale(body) * DMat3::from_diagonal(normal),
            None => state.bodies.extras.unscale(body),
        }));
        rows.clear();
        let place = |slot: u32| places.get(slot as usize).map(|&place| place as usize);
        let mut tied = Vec::with_capacity(4);
        for member in members {
            let (joint, slots) = (&state.joints[member.joint], member.slots);
            let ends = JointConstraint::ends(&state.bodies.now, slots);
            let (pose, mut geared) = (&joint.pose(ends), GearPart::default());
            tied.clear();
            tied.extend(slots.into_iter().filter_map(place));
            if let Some((other, slots, weight)) = joint.gear_partner(state.joint_context()) {
                let ends = JointConstraint::ends(&state.bodies.now, slots);
                let gradient: Gradient = other.pose(ends).gradient(other.function);
                geared.rate = weight * rate(&gradient, ends);
                geared.rate_before =
                    weight * rate(&gradient, JointConstraint::ends(&state.bodies.start, slots));
                for (place, part) in slots
                    .into_iter()
                    .zip(gradient)
                    .filter_map(|(slot, part)| Some((place(slot)?, part)))
                {
                    tied.push(place);
                    geared.blocks.push(jacobian_block(
                        state,
                        &unscale[place],
                        part,
                        weight * joint.scale(joint.function),
                    ));
                }
            }
            out.select_bodies(&tied);
            let unscale = slots.map(|slot| place(slot).map(|place| &unscale[place]));
            let starts = JointConstraint::ends(&state.bodies.start, slots);
            let builder = RowBuilder { state, level, joint, pose, ends, starts, unscale, geared };
            for k in 0..joint.locks.len() {
                builder.add(joint.lock_row(k, state.joint_context(), pose, level), out, rows);
            }
            let mut is_finite = true;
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
            member.end = rows.len();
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
