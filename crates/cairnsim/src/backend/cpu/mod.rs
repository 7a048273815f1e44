//! The stages on the CPU. Each works patch by patch or tile by tile, in parallel, and combines the
//! results in a fixed order.

mod constraints;
mod narrow_phase;
mod warm_start;
mod restitution;
mod laws;
mod loads;
mod articulations;
mod body_set;
mod neighbours;
mod overlap;
pub(crate) mod dry_run;
mod selection;
mod solve;
mod active_set;

use crate::backend::gpu::Offload;
use crate::backend::stages::{Backend, Projected, Solved, Violation, Visitor};
use crate::backend::sweep_budget::SweepBudget;
use crate::base::codec;
use crate::base::error::Result;
use crate::base::time::{Kick, Phase};
use crate::physics::contact_record::ContactRecord;
use crate::physics::joints::SolveLevel;
use crate::physics::moving_walls;
use crate::state::State;
use crate::state::storage::Storage;
use articulations::Articulations;
use cairnsim_collide::BoundingSphere;
use cairnsim_solve::{Outcome, Precision, Problem};
use glam::DVec3;
pub(crate) use laws::closed_gap;
use loads::Loads;
use narrow_phase::{Contacts, Outlook};
use neighbours::Neighbours;
use overlap::Surveys;
pub(crate) use overlap::{projection_margin, projection_options};
use restitution::Impacts;
use std::io::{self, Read, Write};
use warm_start::History;

/// Contacts are kept this far past the bodies' reach, as a share of the smaller body's size.
pub(crate) const MARGIN: f64 = 0.05;

#[derive(Clone)]
pub(crate) struct Cpu {
    articulations: Articulations,
    neighbours: Neighbours,
    contacts: Contacts,
    problem: Problem,
    history: History,
    /// For the first solve of a substep, and for its impacts.
    efforts: [SweepBudget; 2],
    impacts: Impacts,
    loads: Loads,
    surveys: Surveys,
    /// Whether every problem can be written out, whatever the method.
    describes: bool,
    offload: Offload,
}

impl Cpu {
    pub fn new() -> Self {
        Self {
            articulations: Articulations::default(),
            neighbours: Neighbours::default(),
            contacts: Contacts::default(),
            problem: Problem::new(Precision::Single),
            history: History::default(),
            efforts: [SweepBudget::new(), SweepBudget::new()],
            impacts: Impacts::default(),
            loads: Loads::default(),
            surveys: Surveys::default(),
            describes: false,
            offload: Offload::default(),
        }
    }

    pub fn with(offload: Offload) -> Self {
        Self { offload, ..Self::new() }
    }

    fn build(&mut self, state: &State, kick: Kick, describes: bool) -> Result<()> {
        if self.problem.precision() != self.precision(state) {
            self.problem = Problem::new(self.precision(state));
        }
        if describes {
            self.problem.keep_next_unpacked(state.bodies.extras.plane_normal);
        }
        self.articulations.build_rows(
            state,
            SolveLevel::Velocities(kick),
            self.problem.articulations_mut(),
        )?;
        let goal = constraints::Goal::Velocities { kick, history: &self.history };
        constraints::build(&mut self.problem, state, &self.neighbours, &self.contacts, goal);
        Ok(())
    }
}

impl Storage for Cpu {
    fn sort(&mut self, state: &mut State) -> Result<()> {
        self.neighbours.release();
        state.bodies.sort();
        Ok(())
    }
}

impl Backend for Cpu {
    fn apply_forces(&mut self, state: &mut State, kick: Kick) {
        let (gravity, range) = (state.gravity, state.materials.features.max_cohesion_range);
        let (h, ahead) = (kick.span(), kick.look_ahead());
        state.bodies.update_dynamic(|_, body, extras| {
            body.velocity += gravity * if body.is_servo { 0.0 } else { h };
            if let Some(extra) = extras.of(body) {
                body.velocity += extra.force * (h / body.mass);
                if extra.torque != DVec3::ZERO {
                    body.spin += extras.angular_acceleration(body, extra.torque) * h;
                }
            }
            // However obstacles deflect a body, it ends within the ball that has its free travel as
            // a diameter (Thales). Only a faster body can push it out of that.
            body.alert_distance += 0.5 * ahead * body.velocity.length() + range;
        });
    }

    fn find_contacts(&mut self, state: &State, h: f64) -> Result<()> {
        self.neighbours.cover(state, MARGIN, |body| BoundingSphere {
            centre: body.position + body.velocity * (0.5 * h),
            radius: body.radius + body.alert_distance,
        })?;
        self.contacts.find(
            state,
            &mut self.neighbours,
            Outlook { h, margin: MARGIN, region: None },
        );
        Ok(())
    }

    fn build_blocks(&mut self, state: &State, kick: Kick) -> Result<()> {
        self.build(state, kick, self.describes || state.solver.needs_matrix())
    }

    fn solve(&mut self, state: &mut State, kick: Kick) -> Result<Solved> {
        let (first, is_factored) = self.solve_motion(state, kick)?;
        let Outcome { mut sweeps, mut residual, .. } = first;
        let contacts = self.history.record(
            state,
            &self.neighbours,
            &self.contacts,
            &self.problem,
            kick.span(),
        );
        self.articulations.store_forces(state, kick, self.problem.articulations_mut());
        self.loads = Loads::measure(self, state, kick);
        if kick.phase != Phase::Closing && Impacts::prepare(self, state, kick.h) {
            // The bodies move by the first solve, so its ropes and limits are the ones that closing keeps taut.
            let mechanisms = self.problem.articulations_mut().clone();
            let second = self.solve_impacts(state, is_factored)?;
            (sweeps, residual) = (sweeps + second.sweeps, residual.max(second.residual));
            let second = Loads::measure(self, state, kick);
            Impacts::settle(self, state);
            self.loads.blend(second, &self.impacts);
            *self.problem.articulations_mut() = mechanisms;
        } else {
            state.bodies.update_dynamic(|slot, body, extras| {
                let [linear, angular] = self.problem.velocity_change(slot);
                body.velocity += linear;
                body.spin += extras.unscaled(body, angular);
            });
        }
        let updates = (sweeps * self.problem.constraints()) as u64;
        let burden = if is_factored { 0.0 } else { self.efforts[0].burden };
        Ok(Solved { burden, sweeps, updates, residual, contacts })
    }

    fn integrate(&mut self, state: &mut State, kick: Kick) -> Result<bool> {
        let h = kick.h;
        state.bodies.update_dynamic(|_, body, extras| {
            extras.drift(body, h);
            body.alert_distance = 0.0;
        });
        moving_walls::advance(&mut state.bodies, h);
        match state.solver.stabilization {
            Some(_) => Ok(true),
            None => self.articulations.correct_positions(
                state,
                SolveLevel::Velocities(kick),
                self.problem.articulations_mut(),
            ),
        }
    }

    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Violation> {
        overlap::measure(self, state, h)
    }

    fn remove_overlap(
        &mut self,
        state: &mut State,
        survey: &Violation,
        round: usize,
    ) -> Result<Projected> {
        overlap::remove(self, state, survey, round)
    }

    fn rebound(&mut self, state: &mut State) {
        self.impacts.leave(state);
    }

    fn loads(&self, add: &mut dyn FnMut(u32, [DVec3; 2])) {
        self.loads.shares.iter().for_each(|share| add(share.extra, share.load));
    }

    fn touching(&mut self, state: &mut State, gap: f64, visit: &mut Visitor) -> Result<()> {
        state.bodies.update_dynamic(|_, body, _| body.alert_distance = gap);
        let found = self.find_contacts(state, 0.0);
        state.bodies.update_dynamic(|_, body, _| body.alert_distance = 0.0);
        found?;
        for (touching, pairs) in self.contacts.patches.iter().zip(&self.neighbours.patches) {
            let each = |_, pair, points: &[_]| visit(state, pair, points);
            touching.visit(pairs, (state, 0.0), |_, _| true, each);
        }
        Ok(())
    }

    fn touches(&self, visit: &mut dyn FnMut(&ContactRecord)) {
        self.loads.touches().for_each(visit);
    }

    fn save(&self, state: &State, out: &mut dyn Write) -> io::Result<()> {
        codec::write(out, &(&self.history, &self.efforts))?;
        self.neighbours.save(state, out)
    }

    fn restore(&mut self, state: &State, input: &mut dyn Read) -> io::Result<()> {
        (self.history, self.efforts) = codec::read(input)?;
        codec::require(self.history.is_sound())?;
        self.neighbours.restore(state, input)
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn wants_sorting(&self, state: &State) -> bool {
        self.neighbours.wants_sorting(state)
    }
}
