//! One solve, under way.

use super::{BACKWARD, CATCH_UP, FORWARD, GUESS, Plan, Rules, TURNS};
use crate::device::{Result, Stage};
use crate::session::{ROW, Session, items, striding};
use bytemuck::{Pod, Zeroable};
use cairnsim_solve::{NncgSettings, Options, Outcome};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Progress {
    sweeps: u32,
    done: u32,
    residual: f32,
    beta: f32,
    guess: f32,
    scale: f32,
    /// The last energy, the least since the restart, and the least before it.
    energies: [f32; 3],
    damping: f32,
    age: u32,
    run: u32,
    patience: f32,
    rounding: f32,
}

pub(crate) struct Sweeps<'a> {
    pub session: &'a mut Session,
    plan: &'a mut Plan,
    rules: Rules,
    /// As last heard.
    progress: Progress,
    /// Those that were made by then, and those that have been queued since.
    queued: usize,
}

impl<'a> Sweeps<'a> {
    /// If it `pauses`, mechanisms take a turn between each sweep and its test.
    pub fn start(
        plan: &'a mut Plan,
        session: &'a mut Session,
        options: &Options,
        pauses: bool,
    ) -> Result<Self> {
        let (rules, guess) = (plan.rules(options, pauses), plan.guess.unwrap_or(0.0));
        let NncgSettings { noise_roundings: rounding, rise_per_sweep: patience } =
            NncgSettings::of(plan.is_levered);
        let progress = Progress {
            guess,
            energies: [1e38; 3],
            damping: 0.01,
            patience: patience as f32,
            rounding: rounding as f32 * f32::EPSILON,
            ..Progress::zeroed()
        };
        session.reserve(&["partials"], ROW)?;
        session.write("rules", &[rules])?;
        session.write("progress", &[progress])?;
        let sweeps = Self { session, plan, rules, progress, queued: 0 };
        if sweeps.plan.guess.is_none() {
            sweeps.plan.pass(sweeps.session, GUESS);
            sweeps.session.dispatch("judge", 1, sweeps.groups(), [0, GUESS]);
        }
        Ok(sweeps)
    }

    /// That may leave a partial sum.
    pub fn groups(&self) -> usize {
        striding(self.plan.bodies.max(self.plan.contacts()))
    }

    pub fn made(&self) -> usize {
        self.progress.sweeps as usize
    }

    pub fn is_done(&self) -> bool {
        self.progress.done != 0
    }

    /// Of the sweep that has not been tested yet.
    pub fn beta(&self) -> f32 {
        self.progress.beta
    }

    /// As many of these as the limit leaves.
    pub fn allowed(&self, sweeps: usize) -> usize {
        sweeps.min((self.rules.max_sweeps as usize).saturating_sub(self.queued)).max(1)
    }

    fn in_one_group(&mut self, sweeps: usize) {
        let kernel = ("sweep_small", self.plan.variant(FORWARD));
        self.session.dispatch_as(kernel, 1, sweeps, [self.queued as u32, 0]);
        self.queued += sweeps;
    }

    /// Queues one, without its test.
    pub fn sweep(&mut self) {
        if self.plan.is_small(&self.rules) {
            return self.in_one_group(1);
        }
        let Self { session, plan, rules, queued, .. } = self;
        session.run("accelerate", plan.bodies * rules.accelerated as usize, [0, 0]);
        session.run("split_hubs", plan.hubs, [0, 0]);
        plan.pass(
            session,
            if rules.symmetric == 1 && *queued % 2 == 1 { BACKWARD } else { FORWARD },
        );
        if rules.deferred == 1 {
            plan.pass(session, CATCH_UP);
        }
        session.run("merge_hubs", plan.hubs, [0, 0]);
        *queued += 1;
    }

    /// Queues that test.
    pub fn judge(&mut self) {
        if self.queued.is_power_of_two() && self.rules.negligible == 0.0 {
            self.session.stride("weigh", self.plan.bodies, [0, 0]);
        }
        self.session.dispatch("judge", 1, self.groups(), [0, FORWARD]);
    }

    /// Queues about so many with their tests, or as many as one dispatch can make.
    pub fn advance(&mut self, sweeps: usize) {
        if self.plan.is_small(&self.rules) {
            return self.in_one_group((TURNS / (100 + 4 * self.plan.colours())).max(1));
        }
        for _ in 0..self.allowed(sweeps) {
            self.sweep();
            self.judge();
        }
    }

    /// Waits for all that is queued. Returns the first items of two more arrays.
    pub fn hear(&mut self, [first, second]: [(&'static str, usize); 2]) -> Result<[Vec<u8>; 2]> {
        let [progress, first, second] = self.session.read_all([("progress", 1), first, second])?;
        self.progress = items(&progress).next().unwrap_or(self.progress);
        if self.is_done() {
            self.queued = self.made();
        }
        Ok([first, second])
    }

    /// Counts a further change, by its `Σ |Δv|²` and its largest `|Δv|²`, as a part of the last sweep. If the solve
    /// is then short of its tolerance, it goes on.
    pub fn stays_done(&mut self, [sum, peak]: [f64; 2]) -> Result<bool> {
        let (progress, rules) = (&mut self.progress, &self.rules);
        let more = (0.5 * sum as f32 / (progress.scale + rules.floor)).sqrt()
            / (rules.omega * rules.lambda);
        progress.residual = progress.residual.hypot(more);
        let is_enough = progress.residual <= rules.tolerance || (peak as f32) < rules.negligible;
        if !is_enough && progress.residual.is_finite() && progress.sweeps < rules.max_sweeps {
            progress.done = 0;
            self.session.write("progress", &[*progress])?;
        }
        Ok(self.is_done())
    }

    pub fn finish(self) -> Outcome {
        self.plan.guess = Some(self.progress.guess);
        if self.session.stage == Stage::Solve {
            let bytes = self.plan.bytes_swept(&self.rules) * self.made() as u64;
            self.session.gpu.count(|usage| usage.swept += bytes);
        }
        let Progress { residual, guess, scale, .. } = self.progress;
        let burden = (guess / (scale + self.rules.floor)).sqrt().into();
        Outcome { sweeps: self.made(), residual: residual.into(), load_ratio: burden }
    }
}
