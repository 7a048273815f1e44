//! The rows of a machine, in the solver's terms.

use super::Articulation;
use crate::base::error::{Result, invalid};
use crate::base::time::Phase;
use crate::bodies::record::BodyState;
use crate::physics::joints::{
    Gradient, JointConstraint, Pose, RateOf, RowId, RowLaw, SolveLevel, Term, rate,
};
use crate::state::State;
use cairnsim_solve::{Articulation as ArticulationSolver, Row, Twist};
use glam::{DMat3, DVec3};

/// A row as it was given to the solver.
#[derive(Clone)]
pub(super) struct Given {
    pub tag: RowId,
    pub law: RowLaw,
    pub scale: f64,
    pub measure: RateOf,
    /// What a unit of its force exerts on the second body, about the anchor.
    pub load: [DVec3; 2],
}

/// Gives the rows of one link.
struct Filler<'a> {
    state: &'a State,
    aim: SolveLevel,
    link: &'a JointConstraint,
    pose: &'a Pose<'a>,
    ends: [&'a BodyState; 2],
    /// What turns the scaled spin of each end into angular velocity, if it is free.
    unscale: [Option<&'a DMat3>; 2],
    /// What a gear's first joint adds to its row: a rate, and the weights of that joint's free bodies.
    geared: (f64, Vec<Twist>),
}

#[inline(always)]
fn twist(state: &State, unscale: &DMat3, [linear, angular]: [DVec3; 2], scale: f64) -> Twist {
    let (v, s) = (
        state.bodies.extras.in_plane_part(linear * scale),
        unscale.transpose_mul_vec3(angular * scale),
    );
    [v.x, v.y, v.z, s.x, s.y, s.z]
}

impl Filler<'_> {
    #[inline(always)]
    fn add(&self, term: Term, out: &mut ArticulationSolver, rows: &mut Vec<Given>) {
        let (Term { tag, mut law, gradient, scale, measure }, memory) =
            (term, &self.link.last_solve);
        let (mut bias, mut span, mut guess) = (0.0, 1.0, 0.0);
        if let SolveLevel::Velocities(kick) = self.aim {
            (bias, span) = (rate(&gradient, self.ends) + self.geared.0, kick.span());
            guess = if self.state.solver.warm_start { memory.forces[tag.0] } else { 0.0 };
            match (kick.phase, measure) {
                (Phase::Closing, _) if law.is_elastic => law = RowLaw::force(memory.forces[tag.0]),
                (Phase::Closing, _) | (_, RateOf::Velocity) => {}
                _ => bias += memory.curvatures[tag.0].next * kick.h,
            }
        }
        let impulse = span / scale;
        let row = Row {
            bias: (bias - law.rate) * scale,
            compliance: if law.softness == 0.0 { 0.0 } else { law.softness * scale / impulse },
            bounds: if law.bounds == Row::UNBOUNDED {
                law.bounds
            } else {
                law.bounds.map(|bound| bound * impulse)
            },
            impulse: guess * impulse,
        };
        let weigh = |end: usize, unscale| twist(self.state, unscale, gradient[end], scale);
        match (self.unscale, &self.geared.1[..]) {
            ([Some(first), Some(second)], []) => out.add(row, &[weigh(0, first), weigh(1, second)]),
            ([None, Some(second)], []) => out.add(row, &[weigh(1, second)]),
            (ends, geared) => {
                let own = ends
                    .into_iter()
                    .enumerate()
                    .filter_map(|(end, unscale)| Some(weigh(end, unscale?)));
                out.add(row, &own.chain(geared.iter().copied()).collect::<Vec<_>>());
            }
        }
        let [force, torque] = gradient[1];
        let load = [force, torque - self.pose.arms[1].cross(force)];
        rows.push(Given { tag, law, scale, measure, load });
    }
}

impl Articulation {
    /// `places` gives each free body's place in its machine, by slot.
    pub fn build_rows(
        &mut self,
        state: &State,
        places: &[u32],
        aim: SolveLevel,
        out: &mut ArticulationSolver,
    ) -> Result<()> {
        let Self { bodies, members, rows, unscale, .. } = self;
        let solids = || bodies.iter().map(|&slot| &state.bodies.now[slot as usize]);
        out.start(
            bodies.iter().copied().zip(solids().map(|body| state.bodies.extras.mobility(body))),
        );
        unscale.clear();
        unscale.extend(solids().map(|body| match state.bodies.extras.plane_normal {
            Some(normal) => state.bodies.extras.unscale(body) * DMat3::from_diagonal(normal),
            None => state.bodies.extras.unscale(body),
        }));
        rows.clear();
        let place = |slot: u32| places.get(slot as usize).map(|&place| place as usize);
        let mut tied = Vec::with_capacity(4);
        for member in members {
            let (link, slots) = (&state.joints[member.link], member.slots);
            let ends = JointConstraint::ends(&state.bodies.now, slots);
            let (pose, mut geared) = (&link.pose(ends), (0.0, Vec::new()));
            tied.clear();
            tied.extend(slots.into_iter().filter_map(place));
            if let Some((other, slots, weight)) = link.partner(state.joint_context()) {
                let ends = JointConstraint::ends(&state.bodies.now, slots);
                let gradient: Gradient = other.pose(ends).gradient(other.gauge);
                geared.0 = weight * rate(&gradient, ends);
                for (place, part) in slots
                    .into_iter()
                    .zip(gradient)
                    .filter_map(|(slot, part)| Some((place(slot)?, part)))
                {
                    tied.push(place);
                    geared.1.push(twist(
                        state,
                        &unscale[place],
                        part,
                        weight * link.scale(link.gauge),
                    ));
                }
            }
            out.select_bodies(&tied);
            let unscale = slots.map(|slot| place(slot).map(|place| &unscale[place]));
            let filler = Filler { state, aim, link, pose, ends, unscale, geared };
            for k in 0..link.locks.len() {
                filler.add(link.lock(k, state.joint_context(), pose, aim), out, rows);
            }
            let mut is_finite = true;
            link.laws(state.joint_context(), slots, pose, aim, &mut |term: Term| {
                let RowLaw { rate, bounds: [low, high], .. } = term.law;
                is_finite &= term.tag != RowId::MOTOR
                    || rate.is_finite() && low < f64::INFINITY && high > f64::NEG_INFINITY;
                filler.add(term, out, rows);
            });
            member.end = rows.len();
            if let (false, SolveLevel::Velocities(kick)) = (is_finite, aim) {
                return invalid(
                    "motor",
                    format!(
                        "the target of joint {} is not finite near t = {} s",
                        member.link, kick.time
                    ),
                );
            }
        }
        Ok(())
    }
}
