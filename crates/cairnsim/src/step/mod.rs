//! The step: what happens before, between and after its substeps.
//!
//! `substep.rs` lists the stages of a substep, `control.rs` accepts or rejects each attempt at one,
//! `subdivision.rs` chooses their length, and `islands.rs` lets an island take shorter ones than the rest.
//! `grinding.rs` and `slow_flow.rs` bound that length in two kinds of bulk.
//! `rest.rs` skips the steps of a world at rest, and `sleep.rs` leaves out single rocks at rest.

pub(crate) mod step_size;
pub(crate) mod subdivision;
mod processes;
mod substep;
mod grinding;
mod slow_flow;
mod islands;
pub(crate) mod rest;
mod sleep;
mod easing;
pub(crate) mod control;

use crate::backend::cpu::Cpu;
use crate::backend::gpu::GpuChoice;
use crate::backend::stages::{Backend, Violation, timed};
use crate::base::error::{Error, Result, invalid};
use crate::base::ids::BodyId;
use crate::bodies::Carried;
use crate::model::report::{Inaccuracy, Load, Overlap, StepReport, Timings};
use crate::model::work::Work;
use crate::particles::population::Population;
use crate::particles::{fragments, lost};
use crate::physics::bonds::Bond;
use crate::physics::cell::CellTest;
use crate::physics::joints::LastSolve;
use crate::physics::{bonds, servo_walls};
use crate::state::State;
use crate::state::diagnostics::worst_joint;
use crate::state::totals;
use crate::step::rest::Rest;
use crate::step::slow_flow::{SlowFlow, Stretch};
use crate::step::subdivision::Subdivision;
use cairnsim_tuning::cell::{MAX_BOUNCING_STRAIN, MAX_STRAIN};
use cairnsim_tuning::projection::MAX_ASSEMBLY_ROUNDS;
use cairnsim_tuning::step::BURIED_OVERLAP;

/// What advances a [`State`] through time.
#[derive(Clone)]
pub(crate) struct Stepper {
    pub backend: Box<dyn Backend>,
    /// The GPU that the backend uses, or `None` on the CPU.
    pub gpu: Option<GpuChoice>,
    pub population: Population,
    pub timings: Timings,
    /// The violation of the state as it is now. It is `None` after the world has been edited, until [`Self::prepare`].
    pub violation: Option<Violation>,
    /// The lost bodies that no report has named yet.
    pub lost: Vec<BodyId>,
    pub subdivision: Subdivision,
    pub rest: Rest,
    /// Whether it advances only one island, within a substep of the whole world.
    pub is_island: bool,
    /// What each joint that acts kept of its last solve when the substep began, with the joint's index.
    pub joints_before: Vec<(usize, LastSolve)>,
}

impl Stepper {
    /// A stepper on the CPU.
    pub fn new() -> Self {
        Self {
            backend: Box::new(Cpu::new()),
            gpu: None,
            population: Population::default(),
            timings: Timings::default(),
            violation: None,
            lost: Vec::new(),
            subdivision: Subdivision::default(),
            rest: Rest::default(),
            is_island: false,
            joints_before: Vec::new(),
        }
    }

    /// Replaces the backend by a new one on this `gpu`, or on the CPU. The host's copy of the bodies must be up to
    /// date.
    pub fn move_to(&mut self, mut gpu: Option<GpuChoice>) {
        self.backend = match &mut gpu {
            Some(gpu) => gpu.backend(false),
            None => Box::new(Cpu::new()),
        };
        self.gpu = gpu;
        self.wake();
    }

    /// Advances from `time` by `step`, both in s.
    pub fn step(&mut self, state: &mut State, time: f64, step: f64) -> Result<StepReport> {
        let report = match self.step_at_rest(state, time, step)? {
            Some(mut report) => {
                sleep::record_contacts(state, &mut report);
                report
            }
            None => self.step_in_motion(state, time, step)?,
        };
        state.accumulators.iter_mut().for_each(|accumulator| accumulator.end_step(&state.bodies));
        Ok(report)
    }

    fn step_in_motion(&mut self, state: &mut State, time: f64, step: f64) -> Result<StepReport> {
        let overlap = self.begin_step(state, time, step)?;
        let mut report = StepReport { converged: true, overlap, ..StepReport::default() };
        reset_means(state, time + step / 2.0);
        let may_sleep = self.begin_sleep(state);

        let State { bodies, gravity, solver, .. } = &*state;
        let longest = (self.subdivision.slow_flow)
            .longest_substep(bodies.mean.size, gravity.length(), solver.accuracy)
            .min(self.begin_cell_step(state, time + step / 2.0)?);
        let too_long = self.subdivision.begin_step([step, longest], &state.solver);
        report.inaccuracy = too_long.map(|ratio| Inaccuracy {
            ratio,
            body: None,
            bodies: state.bodies.totals.count,
        });
        self.advance(state, [time, step], 0.0..1.0, &mut report)?;
        self.subdivision.end_step();
        state.cell.iter_mut().for_each(|test| test.work += report.work.walls);
        self.end_step(state, time, step, &mut report)?;
        self.watch_flow(state, step, &report.work);
        if may_sleep {
            sleep::record_contacts(state, &mut report);
            sleep::watch(&mut state.bodies, step);
        }
        self.watch_for_rest(state, step, &report);
        Ok(report)
    }

    /// Takes the motion of the bulk in a `step` that did this `work` into the control of substeps.
    fn watch_flow(&mut self, state: &State, step: f64, work: &Work) {
        let bodies = &state.bodies;
        if bodies.are_few() {
            return self.subdivision.slow_flow = SlowFlow::default();
        }
        let [kinetic, mass] = match self.backend.summary() {
            Some(resident) => [resident.energy.kinetic, bodies.totals.mass],
            None => timed(&mut self.timings.measures, || totals::of_bulk(state)),
        };
        let speed = if mass > 0.0 { (2.0 * kinetic / mass).sqrt() } else { 0.0 };
        self.subdivision.slow_flow.add(Stretch {
            duration: step,
            travel: speed * step / bodies.mean.size,
            kinetic: kinetic * step,
            loss: bodies.ranks().of_root(work.impacts + work.friction + work.rolling),
        });
    }

    /// Readies the state for a `step` from `time`: applies the bodies' `active` times, and sets the loads of the servo
    /// walls. If a body has appeared or gone, returns the overlap, because one that appears inside another must be
    /// reported even if the step parts them.
    pub fn begin_step(&mut self, state: &mut State, time: f64, step: f64) -> Result<Overlap> {
        let (middle, mut overlap) = (time + step / 2.0, Overlap::default());
        state.holds.expire(time);
        // The bodies that a world begins with have not entered it.
        if time == 0.0 {
            state.bodies.carried = Carried::default();
        }
        if timed(&mut self.timings.flows, || state.bodies.activate(middle)) {
            state.set_prescribed(time, -step)?;
            self.violation = None;
            overlap = self.prepare(state)?.overlap;
        }
        self.prepare(state)?;
        timed(&mut self.timings.forces, || {
            state.knots.begin_step([time, time + step]);
            state.forces.flow.iter_mut().for_each(|flow| flow.find_voids(&state.bodies));
            servo_walls::set_loads(
                &state.servo_walls,
                &mut state.bodies,
                &mut state.joints,
                middle,
                step,
            )
        })?;
        Ok(overlap)
    }

    /// Refuses what a cell under this `test` cannot have.
    pub fn check_cell(&self, state: &State, test: &CellTest) -> Result<()> {
        match self.population.inlets.is_empty() && self.population.outlets.is_empty() {
            true => state.check_cell(test),
            false => invalid("cell", "cannot have inlets or outlets; remove them"),
        }
    }

    /// Readies a deforming cell for a step whose middle is at `time`. Returns the longest substep that it allows, in s.
    fn begin_cell_step(&self, state: &mut State, time: f64) -> Result<f64> {
        state.cell.iter().try_for_each(|test| self.check_cell(state, test))?;
        let (Some(test), Some(cell)) = (&mut state.cell, &state.bodies.extras.deforming) else {
            return Ok(f64::INFINITY);
        };
        let bounces = state.materials.features.max_restitution > 0.0;
        let strain = if bounces { MAX_BOUNCING_STRAIN } else { MAX_STRAIN };
        Ok(strain / test.begin_step(&state.bodies, cell.now.rate, time))
    }

    /// Replaces the grains that a substep has broken, which ends at the time `now`.
    fn break_grains(&mut self, state: &mut State, now: f64, report: &mut StepReport) -> Result<()> {
        state.fractures.note_pinched(&state.bodies, &state.materials, &state.pinches);
        let broken = timed(&mut self.timings.flows, || fragments::break_due(state, now))?;
        report.broken_grains.extend(broken);
        self.sort_if_needed(state)
    }

    /// After the substeps of a `step` from `time`, lets the inlets add their particles, and finds the lost bodies.
    fn end_step(
        &mut self,
        state: &mut State,
        time: f64,
        step: f64,
        report: &mut StepReport,
    ) -> Result<()> {
        state.set_prescribed(time + step, step)?;
        if state.materials.features.breakage {
            let blows = std::mem::take(&mut state.fractures.hard_blows);
            self.subdivision.grinding.add(state.bodies.ranks(), &blows, time + step);
        }
        let poses = timed(&mut self.timings.measures, || {
            self.population.end_step(state, &mut *self.backend, time, step)
        })?;
        report.blocked_inlets = timed(&mut self.timings.flows, || {
            self.population.insert_due(state, &mut *self.backend, poses, time + step)
        })?;
        self.sort_if_needed(state)?;
        timed(&mut self.timings.flows, || -> Result<()> {
            self.lost.extend(lost::mark_fallen(
                &mut self.population.scene_bounds,
                state,
                &mut *self.backend,
            )?);
            if report.overlap.depth > BURIED_OVERLAP {
                self.backend.fetch(state)?;
                self.lost.extend(lost::mark_buried(state));
            }
            Ok(())
        })?;
        report.lost = std::mem::take(&mut self.lost);
        let Carried { kinetic, moment } = std::mem::take(&mut state.bodies.carried);
        report.work.flows = kinetic - state.gravity.dot(moment);
        Ok(())
    }

    /// Catches up with any edits of the world: chooses the backend that suits the scene, sorts the bodies if they need
    /// it, and measures the violation, which it returns.
    pub fn prepare(&mut self, state: &mut State) -> Result<Violation> {
        if self.violation.is_none() {
            self.backend.fetch(state)?;
            state.bodies.revision += 1;
            self.subdivision.previous = 0.0;
            sleep::wake_all(state);
            self.wake();
        }
        if let Some(gpu) = &mut self.gpu
            && let Some(is_resident) = gpu.needed_change(state, &*self.backend)
        {
            self.backend.fetch(state)?;
            self.backend = gpu.backend(is_resident);
            // The host does not sort resident bodies, so their order may be very old.
            state.bodies.needs_sorting = true;
        }
        self.sort_if_needed(state)?;
        if let Some(violation) = self.violation {
            return Ok(violation);
        }
        timed(&mut self.timings.flows, || {
            self.lost.extend(lost::mark_buried(state));
            self.population.locate_scene(&state.bodies);
        });
        let violation = self.measure_overlap(state, 0.0)?;
        Ok(*self.violation.insert(violation))
    }

    fn sort_if_needed(&mut self, state: &mut State) -> Result<()> {
        match state.bodies.needs_sorting {
            true => timed(&mut self.timings.sort, || self.backend.sort(state)),
            false => Ok(()),
        }
    }

    /// Bonds the bodies that touch and whose materials have mortar. Returns the number of new bonds.
    pub fn bond(&mut self, state: &mut State) -> Result<usize> {
        self.prepare(state)?;
        let Some(gap) = state.materials.features.max_bond_gap else { return Ok(0) };
        bonds::check_solver(&state.solver)?;
        let mut bonds = Vec::new();
        self.backend.touching_pairs(state, gap, &mut |state, pair, points| {
            let ends = state.bodies.pair(pair);
            if !ends
                .iter()
                .any(|body| body.is_free() && state.materials.of(body.material).has_agglomerates)
            {
                bonds.extend(Bond::new(&state.bodies, &state.materials, ends, points));
            }
        })?;
        let count = state.bodies.ranks().of_root(bonds.len());
        state.bonds.extend(bonds);
        self.violation = self.violation.filter(|_| count == 0);
        Ok(count)
    }

    /// Projects the bodies until their joints are closed. If that fails, leaves them where they were.
    pub fn assemble(&mut self, state: &mut State) -> Result<()> {
        let mut violation = self.prepare(state)?;
        state.bodies.save_from(0);
        for round in 0..MAX_ASSEMBLY_ROUNDS {
            if violation.joint_error <= state.solver.joint_trigger() {
                self.violation = Some(violation);
                return Ok(());
            }
            violation = self
                .backend
                .remove_overlap(state, violation, round..round + 1, &mut self.timings)?
                .violation;
        }
        let joint = worst_joint(state);
        state.bodies.rewind_from(0);
        Err(Error::Contradiction { joint })
    }
}

/// Sets to zero the means over a step that users read: the loads on tracked bodies, the joints' forces, and the
/// readings of the measures. `middle` is the time at the middle of the step that begins.
fn reset_means(state: &mut State, middle: f64) {
    let extras = &mut state.bodies.extras;
    for &index in &extras.tracked {
        let extra = &mut extras.list[index as usize];
        (extra.load, extra.pinch_load) = (extra.load.map(|_| Load::default()), Load::default());
    }
    for joint in state.joints.iter_mut().map(|joint| &mut joint.state) {
        (joint.reaction, joint.motor_force, joint.power) = Default::default();
    }
    state.accumulators.iter_mut().for_each(|accumulator| accumulator.begin_step(middle));
}
