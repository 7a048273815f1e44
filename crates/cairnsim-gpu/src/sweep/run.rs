//! One solve, from its warm start to its stopping test.

use super::data::{Progress, SweepSettings};
use super::plan::SweepPlan;
use crate::constants::{APPLY_INCREMENTS, BACKWARD, FORWARD, HUGE, WARM_START};
use crate::error::Result;
use crate::runtime::session::{Params, Session, items, strided_groups};
use crate::runtime::usage::Stage;
use cairnsim_solve::{NncgSettings, Options, Outcome};
use cairnsim_tuning::gpu::{
    GROUPS_PER_ROW, ITERATIONS_PER_COLOUR, ITERATIONS_PER_SWEEP, MAX_DISPATCH_ITERATIONS,
    MIN_QUEUED_SWEEPS,
};
use cairnsim_tuning::sweeps::{COARSE_CORRECTION_FIRST_SWEEP, NNCG_MIN_DAMPING};

/// The size of a change `Δv` of several velocities.
#[derive(Clone, Copy)]
pub(crate) struct VelocityChange {
    /// `Σ |Δv|²`.
    pub sum: f64,
    /// The largest `|Δv|²`.
    pub peak: f64,
}

/// A solve that is under way.
pub(crate) struct Sweeps<'a> {
    pub session: &'a mut Session,
    plan: &'a mut SweepPlan,
    settings: SweepSettings,
    /// The device's progress, as of the last read-back.
    progress: Progress,
    /// The number of sweeps that were made up to the last read-back, plus those queued since.
    queued: usize,
}

impl<'a> Sweeps<'a> {
    /// Solves a problem with no articulations, from its warm start or from where its last solve ended.
    ///
    /// `expected` is a guess of the number of sweeps, which decides only how many are queued before the first
    /// read-back. It is then set to the number that was made.
    pub fn solve(
        plan: &'a mut SweepPlan,
        session: &'a mut Session,
        options: &Options,
        expected: &mut usize,
    ) -> Result<Outcome> {
        if plan.contacts() == 0 {
            return Ok(Outcome::default());
        }
        let mut sweeps = Self::start(plan, session, options, false)?;
        while !sweeps.is_done() {
            let least = MIN_QUEUED_SWEEPS + sweeps.made() / 2;
            sweeps.queue_tested_sweeps(expected.saturating_sub(sweeps.made()).max(least));
            sweeps.read_progress([("progress", 0); 2])?;
        }
        *expected = sweeps.made();
        Ok(sweeps.finish())
    }

    /// Begins a solve, and queues the warm start if it has not been applied. With `has_articulations`, the caller
    /// must update them between each [`Self::queue_sweep`] and its [`Self::queue_test`].
    pub fn start(
        plan: &'a mut SweepPlan,
        session: &'a mut Session,
        options: &Options,
        has_articulations: bool,
    ) -> Result<Self> {
        let settings = plan.settings(options, has_articulations);
        let NncgSettings { noise_roundings, rise_per_sweep } =
            NncgSettings::of(plan.has_full_jacobian);
        let progress = Progress {
            warm_start_norm: plan.warm_start_norm.unwrap_or(0.0),
            last_energy: HUGE as f32,
            least_energy: HUGE as f32,
            earlier_least_energy: HUGE as f32,
            damping: NNCG_MIN_DAMPING as f32,
            rise_per_sweep: rise_per_sweep as f32,
            noise_floor: noise_roundings as f32 * f32::EPSILON,
            ..Progress::default()
        };
        session.reserve(&["partials"], GROUPS_PER_ROW)?;
        session.write("settings", &[settings])?;
        session.write("progress", &[progress])?;
        let sweeps = Self { session, plan, settings, progress, queued: 0 };
        if sweeps.plan.warm_start_norm.is_none() {
            sweeps.plan.queue_pass(sweeps.session, WARM_START);
            sweeps.session.dispatch("finish_sweep", 1, sweeps.groups(), Params::mode(WARM_START));
        }
        Ok(sweeps)
    }

    /// The most workgroups that any kernel of this solve has, and so the entries of `partials` that it may fill.
    pub fn groups(&self) -> usize {
        strided_groups(self.plan.bodies.max(self.plan.contacts()))
    }

    /// The number of sweeps that had been made and tested at the last read-back.
    pub fn made(&self) -> usize {
        self.progress.sweeps as usize
    }

    pub fn is_done(&self) -> bool {
        self.progress.done != 0
    }

    /// NNCG's factor in the sweep that follows the last stopping test.
    pub fn beta(&self) -> f32 {
        self.progress.beta
    }

    /// Limits a number of further sweeps to what `max_sweeps` leaves, but to no fewer than one.
    pub fn allowed(&self, sweeps: usize) -> usize {
        sweeps.min((self.settings.max_sweeps as usize).saturating_sub(self.queued)).max(1)
    }

    fn queue_in_one_group(&mut self, sweeps: usize) {
        let (variant, params) = (self.plan.variant(FORWARD), Params::operand(self.queued as u32));
        self.session.dispatch_variant("sweep_small", variant, 1, sweeps, params);
        self.queued += sweeps;
    }

    /// Queues one sweep, without its stopping test.
    pub fn queue_sweep(&mut self) {
        if self.plan.is_small(&self.settings) {
            return self.queue_in_one_group(1);
        }
        let Self { session, plan, settings, queued, .. } = self;
        session.run("accelerate", plan.bodies * settings.is_nncg as usize, Params::NONE);
        session.run("split_masses", plan.split_bodies, Params::NONE);
        let is_backward = settings.is_symmetric == 1 && *queued % 2 == 1;
        plan.queue_pass(session, if is_backward { BACKWARD } else { FORWARD });
        if settings.is_jacobi == 1 {
            plan.queue_pass(session, APPLY_INCREMENTS);
        }
        session.run("merge_masses", plan.split_bodies, Params::NONE);
        *queued += 1;
    }

    /// The same condition as `is_norm_due` in `sweep.wgsl`, for the sweep that was queued last.
    fn is_norm_due(&self) -> bool {
        self.queued.is_power_of_two() && self.settings.negligible_square == 0.0
    }

    /// Queues the stopping test of the sweep that was queued last.
    pub fn queue_test(&mut self) {
        if self.is_norm_due() {
            self.session.run_strided("sum_velocity_norm", self.plan.bodies, Params::NONE);
        }
        self.session.dispatch("finish_sweep", 1, self.groups(), Params::mode(FORWARD));
    }

    /// Queues up to so many sweeps with their stopping tests. A small problem instead gets as many as one dispatch
    /// can make, since that dispatch ends as soon as the solve is done.
    fn queue_tested_sweeps(&mut self, sweeps: usize) {
        if self.plan.is_small(&self.settings) {
            let iterations = ITERATIONS_PER_SWEEP + ITERATIONS_PER_COLOUR * self.plan.colours();
            return self.queue_in_one_group((MAX_DISPATCH_ITERATIONS / iterations).max(1));
        }
        for _ in 0..self.allowed(sweeps) {
            self.queue_sweep();
            self.queue_test();
            self.queue_coarse_correction();
        }
    }

    /// Queues the kernels of `coarse.wgsl`, if they may have work after the sweep that was queued last.
    fn queue_coarse_correction(&mut self) {
        if self.settings.is_nncg == 1
            && self.is_norm_due()
            && self.queued >= COARSE_CORRECTION_FIRST_SWEEP
        {
            let (variant, groups) = (self.plan.variant(WARM_START), self.groups());
            self.session.dispatch_variant(
                "sum_impulse_work",
                variant,
                groups,
                groups,
                Params::NONE,
            );
            self.session.dispatch("find_scale", 1, groups, Params::NONE);
            self.session.dispatch_variant("scale_impulses", variant, groups, groups, Params::NONE);
        }
    }

    /// Waits for all queued work, and reads the device's progress. The same read-back fetches the bytes of two more
    /// buffers, each given by its name and a number of items.
    pub fn read_progress(
        &mut self,
        [first, second]: [(&'static str, usize); 2],
    ) -> Result<[Vec<u8>; 2]> {
        let [progress, first, second] = self.session.read_all([("progress", 1), first, second])?;
        self.progress = items(&progress).next().unwrap_or(self.progress);
        if self.is_done() {
            self.queued = self.made();
        }
        Ok([first, second])
    }

    /// Adds a change that the host made to the residual of a solve that is done. If the residual then exceeds the
    /// tolerance and sweeps remain, the solve is reopened. Returns whether it is still done.
    pub fn stays_done(&mut self, VelocityChange { sum, peak }: VelocityChange) -> Result<bool> {
        let (progress, settings) = (&mut self.progress, &self.settings);
        let more = (0.5 * sum as f32 / (progress.velocity_norm + settings.velocity_floor)).sqrt()
            / (settings.omega * settings.lambda);
        progress.residual = progress.residual.hypot(more);
        let is_enough =
            progress.residual <= settings.tolerance || (peak as f32) < settings.negligible_square;
        if !is_enough && progress.residual.is_finite() && progress.sweeps < settings.max_sweeps {
            progress.done = 0;
            self.session.write("progress", &[*progress])?;
        }
        Ok(self.is_done())
    }

    /// Ends the solve. A later solve with the same plan goes on from its impulses.
    pub fn finish(self) -> Outcome {
        let Progress { residual, warm_start_norm, velocity_norm, .. } = self.progress;
        self.plan.warm_start_norm = Some(warm_start_norm);
        if self.session.stage == Stage::Solve {
            let bytes = self.plan.bytes_swept(&self.settings) * self.made() as u64;
            self.session.gpu.count(|usage| usage.swept += bytes);
        }
        let load_ratio = (warm_start_norm / (velocity_norm + self.settings.velocity_floor)).sqrt();
        Outcome { sweeps: self.made(), residual: residual.into(), load_ratio: load_ratio.into() }
    }
}
