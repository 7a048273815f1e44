//! The stages on the CPU. Each works patch by patch or tile by tile, in parallel, and combines the
//! results in a fixed order.

mod blocks;
mod contacts;
mod history;
mod impacts;
mod laws;
mod loads;
mod machines;
mod marks;
mod neighbours;
mod overlap;
pub(crate) mod rehearsal;
mod selection;
mod solving;
mod trouble;

use crate::backend::{Backend, Kick, Phase, Projected, Solved, Survey, Touch, Visitor};
use crate::custody::Custody;
use crate::effort::Effort;
use crate::error::Result;
use crate::gpu::Offload;
use crate::link::Aim;
use crate::snapshot;
use crate::state::State;
use cairnsim_collide::Ball;
use cairnsim_solve::{Outcome, Precision, Problem};
use contacts::{Contacts, Outlook};
use glam::DVec3;
use history::History;
use impacts::Impacts;
pub(crate) use laws::closed_gap;
use loads::Loads;
use machines::Machines;
use neighbours::Neighbours;
use overlap::Surveys;
pub(crate) use overlap::{projection_margin, projection_options};
use std::io::{self, Read, Write};

/// Contacts are kept this far past the bodies' reach, as a share of the smaller body's size.
pub(crate) const MARGIN: f64 = 0.05;

#[derive(Clone)]
pub(crate) struct Cpu {
    machines: Machines,
    neighbours: Neighbours,
    contacts: Contacts,
    problem: Problem,
    history: History,
    /// For the first solve of a substep, and for its impacts.
    efforts: [Effort; 2],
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
            machines: Machines::default(),
            neighbours: Neighbours::default(),
            contacts: Contacts::default(),
            problem: Problem::new(Precision::Single),
            history: History::default(),
            efforts: [Effort::new(), Effort::new()],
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
            self.problem.describe_next(state.details.normal);
        }
        self.machines.describe(state, Aim::Velocities(kick), self.problem.mechanisms())?;
        let goal = blocks::Goal::Velocities { kick, history: &self.history };
        blocks::build(&mut self.problem, state, &self.neighbours, &self.contacts, goal);
        Ok(())
    }
}

impl Custody for Cpu {
    fn arrange(&mut self, state: &mut State) -> Result<()> {
        self.neighbours.release();
        state.arrange();
        Ok(())
    }
}

impl Backend for Cpu {
    fn apply_forces(&mut self, state: &mut State, kick: Kick) {
        let (gravity, range) = (state.gravity, state.materials.features.range);
        let (h, ahead) = (kick.span(), kick.ahead());
        state.update_free(|_, body, details| {
            body.velocity += gravity * if body.presses { 0.0 } else { h };
            if let Some(detail) = details.of(body) {
                body.velocity += detail.force * (h / body.mass);
                if detail.torque != DVec3::ZERO {
                    body.spin += details.spin_gain(body, detail.torque) * h;
                }
            }
            // However obstacles deflect a body, it ends within the ball that has its free travel as
            // a diameter (Thales). Only a faster body can push it out of that.
            body.reach += 0.5 * ahead * body.velocity.length() + range;
        });
    }

    fn find_contacts(&mut self, state: &State, h: f64) -> Result<()> {
        self.neighbours.cover(state, MARGIN, |body| Ball {
            centre: body.position + body.velocity * (0.5 * h),
            radius: body.radius + body.reach,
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
        self.machines.record(state, kick, self.problem.mechanisms());
        self.loads = Loads::measure(self, state, kick);
        if kick.phase != Phase::Closing && Impacts::prepare(self, state, kick.h) {
            // The bodies move by the first solve, so its ropes and limits are the ones that closing keeps taut.
            let mechanisms = self.problem.mechanisms().clone();
            let second = self.solve_impacts(state, is_factored)?;
            (sweeps, residual) = (sweeps + second.sweeps, residual.max(second.residual));
            let second = Loads::measure(self, state, kick);
            Impacts::settle(self, state);
            self.loads.blend(second, &self.impacts);
            *self.problem.mechanisms() = mechanisms;
        } else {
            state.update_free(|slot, body, details| {
                let [linear, angular] = self.problem.velocity_change(slot);
                body.velocity += linear;
                body.spin += details.unscaled(body, angular);
            });
        }
        let updates = (sweeps * self.problem.constraints()) as u64;
        let burden = if is_factored { 0.0 } else { self.efforts[0].burden };
        Ok(Solved { burden, sweeps, updates, residual, contacts })
    }

    fn integrate(&mut self, state: &mut State, kick: Kick) -> Result<bool> {
        let h = kick.h;
        state.update_free(|_, body, details| {
            details.coast(body, h);
            body.reach = 0.0;
        });
        state.move_walls(h);
        match state.solver.stabilization {
            Some(_) => Ok(true),
            None => self.machines.close(state, Aim::Velocities(kick), self.problem.mechanisms()),
        }
    }

    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Survey> {
        overlap::measure(self, state, h)
    }

    fn remove_overlap(
        &mut self,
        state: &mut State,
        survey: &Survey,
        round: usize,
    ) -> Result<Projected> {
        overlap::remove(self, state, survey, round)
    }

    fn rebound(&mut self, state: &mut State) {
        self.impacts.leave(state);
    }

    fn loads(&self, add: &mut dyn FnMut(u32, [DVec3; 2])) {
        self.loads.shares.iter().for_each(|share| add(share.detail, share.load));
    }

    fn touching(&mut self, state: &mut State, gap: f64, visit: &mut Visitor) -> Result<()> {
        state.update_free(|_, body, _| body.reach = gap);
        let found = self.find_contacts(state, 0.0);
        state.update_free(|_, body, _| body.reach = 0.0);
        found?;
        for (touching, pairs) in self.contacts.patches.iter().zip(&self.neighbours.patches) {
            let each = |_, pair, points: &[_]| visit(state, pair, points);
            touching.visit(pairs, (state, 0.0), |_, _| true, each);
        }
        Ok(())
    }

    fn touches(&self, visit: &mut dyn FnMut(&Touch)) {
        self.loads.touches().for_each(visit);
    }

    fn save(&self, state: &State, out: &mut dyn Write) -> io::Result<()> {
        snapshot::write(out, &(&self.history, &self.efforts))?;
        self.neighbours.save(state, out)
    }

    fn restore(&mut self, state: &State, input: &mut dyn Read) -> io::Result<()> {
        (self.history, self.efforts) = snapshot::read(input)?;
        snapshot::require(self.history.is_sound())?;
        self.neighbours.restore(state, input)
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn wants_sorting(&self, state: &State) -> bool {
        self.neighbours.wants_sorting(state)
    }
}
