//! The stages on the CPU. Each works patch by patch or tile by tile, in parallel, and combines the
//! results in a fixed order.

mod blocks;
mod contacts;
mod history;
mod neighbours;
mod overlap;

use crate::backend::{Backend, Projected, Solved, Survey};
use crate::effort::Effort;
use crate::error::Result;
use crate::state::{Kind, State};
use cairnsim_collide::Ball;
use cairnsim_solve::{Precision, Problem};
use contacts::Contacts;
use glam::DVec3;
use history::History;
use neighbours::Neighbours;

/// Contacts are kept this far past the bodies' reach, as a share of the smaller body's size.
const MARGIN: f64 = 0.05;

pub(crate) struct Cpu {
    neighbours: Neighbours,
    contacts: Contacts,
    problem: Problem,
    history: History,
    effort: Effort,
}

impl Cpu {
    pub fn new() -> Self {
        Self {
            neighbours: Neighbours::default(),
            contacts: Contacts::default(),
            problem: Problem::new(Precision::Single),
            history: History::default(),
            effort: Effort::new(),
        }
    }
}

impl Backend for Cpu {
    fn apply_forces(&mut self, state: &mut State, h: f64) {
        let gravity = state.gravity;
        state.update_free(|_, body, details| {
            body.velocity += gravity * h;
            if let Some(detail) = details.of(body) {
                body.velocity += detail.force * (h / body.mass);
                let torque = body.orientation.conjugate() * detail.torque;
                body.spin += body.orientation * (torque / detail.inertia) * h;
            }
            // However obstacles deflect a body, it ends within the ball that has its free travel as
            // a diameter (Thales). Only a faster body can push it out of that.
            body.reach += 0.5 * h * body.velocity.length();
            if body.kind == Kind::General {
                body.reach += (h * body.spin.length()).min(1.0) * body.radius;
            }
        });
    }

    fn find_contacts(&mut self, state: &State, h: f64) -> Result<()> {
        self.neighbours.cover(state, MARGIN, |body| Ball {
            centre: body.position + body.velocity * (0.5 * h),
            radius: body.radius + body.reach,
        })?;
        self.contacts.find(state, &self.neighbours, h, MARGIN);
        Ok(())
    }

    fn build_blocks(&mut self, state: &State, h: f64) {
        if self.problem.precision() != state.solver.sweep_precision() {
            self.problem = Problem::new(state.solver.sweep_precision());
        }
        let goal = blocks::Goal::Velocities { h, history: &self.history };
        blocks::build(&mut self.problem, state, &self.neighbours, &self.contacts, goal);
    }

    fn solve(&mut self, state: &mut State, h: f64) -> Solved {
        let constraints = self.problem.constraints();
        let mut options = state.solver.options(constraints);
        if state.solver.tolerance.is_none() {
            options =
                self.effort.grant(options, constraints, constraints - self.contacts.spheres());
        }
        let outcome = self.problem.solve(&options);
        self.effort.spend(outcome.sweeps);
        let contacts =
            self.history.record(state, &self.neighbours, &self.contacts, &self.problem, h);
        state.update_free(|slot, body, details| {
            let [linear, angular] = self.problem.velocity_change(slot);
            body.velocity += linear;
            body.spin += details.unscaled(body, angular);
        });
        let updates = (outcome.sweeps * constraints) as u64;
        Solved { sweeps: outcome.sweeps, updates, residual: outcome.residual, contacts }
    }

    fn integrate(&mut self, state: &mut State, h: f64) {
        state.update_free(|_, body, details| {
            details.coast(body, h);
            body.reach = 0.0;
        });
    }

    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Survey> {
        overlap::measure(state, &mut self.neighbours, h)
    }

    fn remove_overlap(&mut self, state: &mut State, survey: &Survey) -> Result<Projected> {
        overlap::remove(self, state, survey)
    }

    fn loads(&self, add: &mut dyn FnMut(u32, [DVec3; 2])) {
        self.history.loads().for_each(|(detail, load)| add(detail, load));
    }

    fn wants_sorting(&self) -> bool {
        self.neighbours.wants_sorting()
    }
}
