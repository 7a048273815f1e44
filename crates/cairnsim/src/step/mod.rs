//! The step: how it is cut into substeps, and what happens when one misses its target.

pub(crate) mod step_size;
mod subdivision;
mod substep;

use crate::backend::cpu::Cpu;
use crate::backend::gpu::GpuChoice;
use crate::backend::stages::{Backend, Violation};
use crate::base::error::{Error, Result};
use crate::base::ids::BodyId;
use crate::base::time::{Kick, Phase};
use crate::model::report::{Load, Overlap, StepReport, Timings};
use crate::model::settings::Integrator;
use crate::particles::population::{self, Population};
use crate::physics::bonds::Bond;
use crate::physics::{bonds, servo_walls};
use crate::state::State;
use crate::state::diagnostics::worst_joint;
use std::time::{Duration, Instant};
pub(crate) use subdivision::Subdivision;
use substep::Miss;

const MAX_ASSEMBLY_ROUNDS: usize = 100;
/// How often a substep is redone with wider envelopes before it is halved.
const MAX_WIDENINGS: u32 = 2;
/// A shorter step does little for a residual that is relative, so it is not worth many halvings.
const MAX_RESIDUAL_LEVEL: u32 = 2;

#[derive(Clone)]
pub(crate) struct Stepper {
    pub backend: Box<dyn Backend>,
    /// `None` on the CPU.
    pub gpu: Option<GpuChoice>,
    pub flows: Population,
    pub timings: Timings,
    /// Of the state as it is. `None` when bodies or settings have changed since.
    pub survey: Option<Violation>,
    /// Lost bodies that no report has named yet.
    pub lost: Vec<BodyId>,
    pub subdivision: Subdivision,
}

fn timed<T>(clock: &mut Duration, stage: impl FnOnce() -> T) -> T {
    let began = Instant::now();
    let result = stage();
    *clock += began.elapsed();
    result
}

impl Stepper {
    pub fn new() -> Self {
        Self {
            backend: Box::new(Cpu::new()),
            gpu: None,
            flows: Population::default(),
            timings: Timings::default(),
            survey: None,
            lost: Vec::new(),
            subdivision: Subdivision::default(),
        }
    }

    /// Starts afresh on another device. The state must be up to date.
    pub fn move_to(&mut self, mut gpu: Option<GpuChoice>) {
        self.backend = match &mut gpu {
            Some(gpu) => gpu.backend(false),
            None => Box::new(Cpu::new()),
        };
        self.gpu = gpu;
    }

    /// Takes stock after bodies or settings have changed.
    pub fn prepare(&mut self, state: &mut State) -> Result<Violation> {
        if self.survey.is_none() {
            self.backend.fetch(state)?;
            timed(&mut self.timings.sort, || state.bodies.sort());
        }
        if let Some(gpu) = &mut self.gpu
            && let Some(is_resident) = gpu.review(state, &self.flows)
        {
            self.backend.fetch(state)?;
            self.backend = gpu.backend(is_resident);
            state.bodies.needs_sorting |= self.survey.is_some();
        }
        if let Some(survey) = self.survey {
            return Ok(survey);
        }
        timed(&mut self.timings.flows, || {
            self.lost.extend(population::lose_buried(state));
            self.flows.locate_scene(state);
        });
        let survey = self.measure_overlap(state, 0.0)?;
        Ok(*self.survey.insert(survey))
    }

    /// Bonds the bodies that touch, and counts the new bonds.
    pub fn bond(&mut self, state: &mut State) -> Result<usize> {
        self.prepare(state)?;
        let count = make_bonds(state, self.backend.as_mut())?;
        self.survey = self.survey.filter(|_| count == 0);
        Ok(count)
    }

    /// Moves the bodies until their joints are closed.
    pub fn assemble(&mut self, state: &mut State) -> Result<()> {
        let mut survey = self.prepare(state)?;
        state.bodies.save_from(0);
        for round in 0..MAX_ASSEMBLY_ROUNDS {
            if survey.joint_error <= state.solver.joint_trigger() {
                self.survey = Some(survey);
                return Ok(());
            }
            self.backend.remove_overlap(state, &survey, round)?;
            survey = self.measure_overlap(state, 0.0)?;
        }
        let joint = worst_joint(state);
        state.bodies.rewind_from(0);
        Err(Error::Contradiction { joint })
    }

    /// Brings in what a step from `time` has, and returns the overlap if bodies have appeared or gone.
    pub fn admit(&mut self, state: &mut State, time: f64, step: f64) -> Result<Overlap> {
        let mut overlap = Overlap::default();
        if timed(&mut self.timings.flows, || state.bodies.activate(time + step / 2.0)) {
            state.arrive(time, -step)?;
            // A body that appears inside another is news, even if they are soon parted.
            self.survey = None;
            overlap = self.prepare(state)?.overlap;
        }
        self.prepare(state)?;
        timed(&mut self.timings.forces, || {
            servo_walls::set_loads(
                &state.servo_walls,
                &mut state.bodies,
                &mut state.joints,
                time + step / 2.0,
                step,
            )
        })?;
        Ok(overlap)
    }

    /// Advances from `time` by `step`.
    pub fn step(&mut self, state: &mut State, time: f64, step: f64) -> Result<StepReport> {
        let overlap = self.admit(state, time, step)?;
        let mut report = StepReport { converged: true, overlap, ..StepReport::default() };
        let loads = state.bodies.extras.list.iter_mut().filter_map(|extra| extra.load.as_mut());
        loads.for_each(|load| *load = Load::default());
        for joint in state.joints.iter_mut().map(|link| &mut link.state) {
            (joint.reaction, joint.motor_force, joint.power) = Default::default();
        }

        state
            .accumulators
            .iter_mut()
            .for_each(|accumulator| accumulator.begin_step(time + step / 2.0));

        let limit = state.solver.subdivision_limit();
        self.subdivision.level = self.subdivision.level.min(limit);
        // Powers of two, so these sums are exact.
        let mut done = 0.0;
        while done < 1.0 {
            let burden = self.substep(state, time + done * step, step, &mut report)?;
            let h = self.subdivision.share() * step;
            done += self.subdivision.share();
            self.subdivision.advance(
                done,
                burden * state.gravity.length() * h * h / state.bodies.mean.size,
                limit,
            );
        }
        self.subdivision.end_step();
        state.arrive(time + step, step)?;
        timed(&mut self.timings.measures, || self.backend.arrive(state))?;
        report.blocked_inlets = timed(&mut self.timings.flows, || {
            self.flows.feed(state, &mut *self.backend, time, step)
        })?;
        if state.bodies.needs_sorting {
            timed(&mut self.timings.sort, || self.backend.sort(state))?;
        }
        timed(&mut self.timings.flows, || -> Result<()> {
            self.lost.extend(self.flows.lose_fallen(state, &mut *self.backend)?);
            if report.overlap.depth > 1.0 {
                self.backend.fetch(state)?;
                self.lost.extend(population::lose_buried(state));
            }
            Ok(())
        })?;
        report.lost = std::mem::take(&mut self.lost);
        Ok(report)
    }

    /// Before a kick that may have to be undone.
    fn remember(&mut self, state: &mut State, may_sort: bool) -> Result<()> {
        timed(&mut self.timings.sort, || {
            if state.bodies.needs_sorting || may_sort && self.backend.wants_sorting(state) {
                self.backend.sort(state)?;
            }
            self.backend.begin(state)
        })
    }

    /// Makes one substep, as short as it has to be, and returns its [`Solved::burden`](crate::backend::stages::Solved::burden).
    fn substep(
        &mut self,
        state: &mut State,
        time: f64,
        step: f64,
        report: &mut StepReport,
    ) -> Result<f64> {
        self.remember(state, true)?;
        let limit = state.solver.subdivision_limit();
        let mut widenings = 0;
        loop {
            let share = self.subdivision.share();
            let is_halved = state.solver.integrator == Integrator::Trapezoidal;
            let phase = if is_halved { Phase::Opening } else { Phase::Whole };
            let kick = Kick { time, h: step * share, phase };
            let attempt = self.attempt(state, kick, report);
            let miss = attempt.as_ref().ok().and_then(|attempt| self.judge(state, attempt));
            let may_halve = match miss {
                Some(Miss::Residual | Miss::Geometry) if self.is_crushing(state) => false,
                Some(Miss::Residual) => {
                    self.subdivision.level < limit.min(MAX_RESIDUAL_LEVEL)
                        && state.solver.target_residual() > 0.0
                }
                _ => self.subdivision.level < limit,
            };
            if miss == Some(Miss::Crash)
                && widenings < MAX_WIDENINGS
                && !(self.subdivision.whirling && may_halve)
                && self.backend.widen(state, step * share)?
            {
                widenings += 1;
                self.backend.rewind(state, false);
            } else if (miss.is_some() || attempt.is_err()) && may_halve {
                self.subdivision.halve();
                self.subdivision.whirling |= widenings == MAX_WIDENINGS;
                self.backend.rewind(state, true);
            } else {
                let burden = attempt.as_ref().map_or(0.0, |attempt| attempt.solved.burden);
                let accepted = attempt.and_then(|attempt| {
                    self.accept(state, attempt, (kick, share * kick.span() / kick.h), report)
                });
                let accepted = accepted.and_then(|()| match is_halved {
                    true => self.close(
                        state,
                        Kick { phase: Phase::Closing, ..kick },
                        share / 2.0,
                        report,
                    ),
                    false => Ok(()),
                });
                accepted.inspect_err(|_| self.backend.rewind(state, false))?;
                return Ok(burden);
            }
        }
    }
}

/// Bonds the bodies that touch, and counts the new bonds.
fn make_bonds(state: &mut State, backend: &mut dyn Backend) -> Result<usize> {
    let Some(gap) = state.materials.features.max_bond_gap else { return Ok(0) };
    bonds::check_solver(&state.solver)?;
    let mut bonds = Vec::new();
    backend.touching(state, gap, &mut |state, pair, points| {
        bonds.extend(Bond::new(&state.bodies, &state.materials, state.bodies.pair(pair), points));
    })?;
    let count = bonds.len();
    state.bonds.extend(bonds);
    Ok(count)
}
