//! What an accepted solve does to the joints: their mean loads, their work, and their breaking.

use super::{JointConstraint, JointContext, Pose, RowId, rate};
use crate::base::knots::Knots;
use crate::base::time::{Kick, Phase};
use crate::bodies::Bodies;
use crate::model::settings::Solver;
use crate::model::work::Work;
use cairnsim_tuning::bonds::DUCTILITY;
use glam::{DVec2, DVec3};

/// What a joint's coordinate did in a kick.
#[derive(Clone, Copy, Default)]
struct Rates {
    /// Its rate before the kick, in m/s or rad/s.
    before: f64,
    /// Its rate after the kick.
    after: f64,
    /// Its mean rate over the move.
    mean: f64,
}

impl JointConstraint {
    /// The rates of the coordinate, if a motor, a damper or friction acts on it.
    #[inline(always)]
    fn rates(&self, context: JointContext, slots: [u32; 2], pose: &Pose, kick: Kick) -> Rates {
        if self.motor.is_none() && self.friction == 0.0 && !self.has_spring() {
            return Rates::default();
        }
        let ends = Self::ends(&context.bodies.now, slots);
        let [from, before] = self.last_solve.coordinate_before;
        if self.is_zero_length_spring() {
            // It acts in all directions alike, so its rate is the speed of one anchor relative to the other.
            let start = self.pose(Self::ends(&context.bodies.start, slots));
            let speed = DVec3::AXES.map(|axis| rate(&start.wrench(axis, DVec3::ZERO), ends));
            return Rates { mean: DVec3::from(speed).length(), ..Rates::default() };
        }
        let after = rate(&pose.gradient(self.function), ends);
        let mean = match kick.phase {
            Phase::Closing => before,
            _ => (self.coordinate(context, pose) - from) / kick.h,
        };
        Rates { before, after, mean }
    }

    /// The power of the motor at the instant of a kick, in W.
    fn motor_power(&self, rates: Rates) -> f64 {
        self.last_solve.motor_force() * rates.before.midpoint(rates.after)
    }

    /// The work of the joint's rows in a kick.
    #[inline(always)]
    fn work(&self, rates: Rates, kick: Kick, is_impulsive: bool) -> Work {
        let (last, power) = (&self.last_solve, self.motor_power(rates));
        // Leapfrog's kick is at the start of the substep, so the power is extrapolated to the middle.
        let trend = match last.motor_power.filter(|_| !is_impulsive) {
            Some([before, h]) => (power - before) * (kick.lag() / h).min(1.0),
            None => 0.0,
        };
        let friction = last.forces[RowId::FRICTION.0].abs() * rates.mean.abs();
        Work {
            motors: kick.span() * (power + trend),
            walls: last.wall_work,
            impacts: if is_impulsive || kick.phase == Phase::Closing {
                -last.rigid_work
            } else {
                0.0
            },
            joints: kick.span() * (friction + self.damping.at(rates.mean) * rates.mean),
            ..Work::default()
        }
    }
}

impl JointConstraint {
    /// If the last solve's reaction is an impulse that overloads it: the energy with which that impulse would part its
    /// two bodies, over the work of its strength through the distance that breaks a bond. An impulse has no finite
    /// force, so only this tells whether the joint holds, whatever the step. A light body may only pass on the impulse of
    /// a heavy one, so that energy is at most the whole impact's, which `of_islands` gives for some slots.
    fn impact_ratio(
        &self,
        context: JointContext,
        kick: Kick,
        of_islands: &[(usize, f64)],
    ) -> Option<f64> {
        let ends = Self::ends(&context.bodies.now, self.slots(context)?);
        let is_impulsive = ends.iter().any(|end| !end.verdict.is_force());
        if !self.is_overloaded() || !is_impulsive || ends.iter().any(|end| end.is_deferred()) {
            return None;
        }
        let [linear, angular] = self.last_solve.reaction.map(|part| part * kick.span());
        let energies = ends.iter().filter(|end| end.is_free()).map(|end| {
            let spin = context.bodies.extras.angular_acceleration(end, angular);
            DVec2::new(linear.length_squared() / end.mass, angular.dot(spin)) / 2.0
        });
        let works = DVec2::new(self.break_force * self.size, self.break_torque) * DUCTILITY;
        let is_own = |slot: usize| ends.iter().any(|end| end.id == context.bodies.now[slot].id);
        let most = of_islands.iter().find(|own| is_own(own.0)).map_or(f64::INFINITY, |own| own.1);
        Some((energies.sum::<DVec2>().min(DVec2::splat(most)) / works).max_element())
    }
}

/// Breaks the joint that the impact of an attempt overloads most, if it cannot hold, and returns its index. It passes
/// on none of that impact, so the attempt must be made again.
pub(crate) fn break_in_impact(
    joints: &mut [JointConstraint],
    bodies: &Bodies,
    (solver, knots): (&Solver, &Knots),
    (kick, energies): (Kick, &[(usize, f64)]),
    work: &mut Work,
) -> Option<usize> {
    let context = JointContext { bodies, joints, solver, knots };
    let ratios = (0..joints.len())
        .filter_map(|k| Some((k, joints[k].impact_ratio(context, kick, energies)?)));
    let (index, _) = ratios.filter(|own| own.1 > 1.0).max_by(|a, b| a.1.total_cmp(&b.1))?;
    work.joints += joints[index].energy(context).total();
    joints[index].state.is_broken = true;
    Some(index)
}

/// Adds an accepted solve to the mean reaction, motor force and power of every joint that is not deferred, and to
/// `work`. Breaks the joints whose reaction is a force that exceeds their strength, and returns their indices.
pub(crate) fn accept_solve(
    joints: &mut [JointConstraint],
    bodies: &mut Bodies,
    (solver, knots): (&Solver, &Knots),
    kick: Kick,
    work: &mut Work,
) -> Vec<usize> {
    let (mut broken, share) = (Vec::new(), kick.span() / kick.step);
    for index in 0..joints.len() {
        let (context, joint) = (JointContext { bodies, joints, solver, knots }, &joints[index]);
        let Some(slots) = joint.body_slots(context) else { continue };
        let ends = JointConstraint::ends(&bodies.now, slots);
        if ends.iter().any(|end| end.is_deferred()) {
            continue;
        }
        let pose = &joint.pose(ends);
        let turns = if joint.counts_turns() {
            joint.updated_turn_counter(pose)
        } else {
            joint.turn_counter
        };
        if !joint.acts(context) {
            joints[index].turn_counter = turns;
            continue;
        }
        let (rates, reaction) =
            (joint.rates(context, slots, pose, kick), joint.last_solve.reaction);
        let is_impulsive = ends.iter().any(|end| !end.verdict.is_force());
        // The work of a servo wall is counted at its contacts, as that of any other wall is.
        if !ends[1].is_servo {
            *work += joint.work(rates, kick, is_impulsive);
        }
        let is_broken = !is_impulsive && joint.is_overloaded();
        work.joints += if is_broken { joint.energy(context).total() } else { 0.0 };

        let (power, joint) = (joint.motor_power(rates), &mut joints[index]);
        joint.last_solve.motor_power = (!is_impulsive).then_some([power, kick.h]);
        let (last, state) = (&mut joint.last_solve, &mut joint.state);
        let motor_force = last.motor_force();
        if last.mobility > 0.0 && !is_impulsive {
            last.motor_load =
                (rates.after - rates.before) / (kick.span() * last.mobility) - motor_force;
        }
        (joint.turn_counter, last.added_inertia) = (turns, last.trial_added_inertia);
        state.reaction.add(reaction, share);
        state.motor_force += share * motor_force;
        state.power += share * motor_force * rates.after;
        state.is_broken = is_broken;
        if is_broken {
            broken.push(index);
        }
        // Nor is an impulse a tension that the next substep must add inertia for.
        if is_impulsive {
            last.reaction = reaction.map(|part| part * share);
        }
    }
    // The bodies of a broken joint may now collide, so the Verlet lists and the articulations must be rebuilt.
    bodies.revision += u64::from(!broken.is_empty());
    broken
}
