//! `cairnsim run` and `cairnsim resume`.

use crate::progress::Progress;
use crate::{Browser, FAILED, Failure, INTERRUPTED, SceneArgs, bad_input, say, warn};
use cairnsim_io::{Live, OutputError, Run, Status};
use clap::{Args, ValueEnum};
use std::io::{IsTerminal, stderr, stdout};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// A live run gives the browser that it started this long to come up.
const BROWSER_START: Duration = Duration::from_secs(5);

/// Signals this close together are one request.
const REPEAT: Duration = Duration::from_secs(1);

/// When the first signal came.
static STOP: OnceLock<Instant> = OnceLock::new();

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// The results folder [default: results/NAME, for a scene NAME.toml].
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Where to compute.
    #[arg(long, default_value = "cpu")]
    device: Device,
    /// Replace earlier results in the folder.
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    exports: Exports,
    /// Watch the run in a browser on this machine: pause it, step it, and drag bodies.
    #[arg(long)]
    live: bool,
    /// Start the live run paused.
    #[arg(long, requires = "live")]
    paused: bool,
    /// The port of the live page [default: any free one].
    #[arg(long, value_name = "N", requires = "live")]
    port: Option<u16>,
    #[command(flatten)]
    browser: Browser,
}

#[derive(Clone, Copy, ValueEnum)]
enum Device {
    Cpu,
    Gpu,
}

impl From<Device> for cairnsim::Device {
    fn from(device: Device) -> Self {
        match device {
            Device::Cpu => Self::Cpu,
            Device::Gpu => Self::Gpu,
        }
    }
}

#[derive(Args)]
pub struct ResumeArgs {
    /// The results folder of the run.
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// The new total of simulated time, as in 20s [default: the run's own].
    #[arg(long, value_name = "T")]
    duration: Option<String>,
    /// Where to compute [default: where the run did].
    #[arg(long)]
    device: Option<Device>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    exports: Exports,
}

#[derive(Args)]
struct Exports {
    /// Write the contact problem of step N, counted from 1, to problems/step-N.hdf5 as FCLIB. May be repeated.
    #[arg(long, value_name = "N", value_delimiter = ',')]
    export_step: Vec<usize>,
}

impl Exports {
    /// That they lie ahead of a run that has `made` so many of its `steps`.
    fn check(&self, made: usize, steps: usize) -> Result<(), Failure> {
        match self.export_step.iter().find(|&&number| number <= made || number > steps) {
            Some(number) => Err(bad_input(format!(
                "--export-step: is {number}; the steps to come are {} to {steps}",
                made + 1
            ))),
            None => Ok(()),
        }
    }

    /// A step that cannot be exported is no reason to lose the run.
    fn write_if_due(&self, run: &Run) {
        if self.export_step.contains(&(run.steps() + 1)) {
            warn(run.export_step().err().map(|error| error.to_string()).as_slice());
        }
    }
}

#[derive(Args)]
pub struct Threads {
    /// Threads to use; results do not depend on it [default: every core].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    /// The whole run is one job of the pool, so that no step waits for a worker to wake up.
    pub fn install(
        &self,
        work: impl FnOnce() -> Result<(), Failure> + Send,
    ) -> Result<(), Failure> {
        let pool =
            rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        pool.map_err(|error| Failure(FAILED, format!("cannot start threads: {error}")))?
            .install(work)
    }
}

/// A signal ends the run in good order. Programs such as `timeout` repeat theirs, and then kill a run that takes too
/// long. So only a person at a terminal, who asks again after [`REPEAT`], ends it at once.
fn catch_signals() -> Result<(), Failure> {
    let on_signal = || {
        if STOP.get_or_init(Instant::now).elapsed() > REPEAT && stderr().is_terminal() {
            std::process::exit(INTERRUPTED.into());
        }
    };
    ctrlc::set_handler(on_signal).map_err(|error| Failure(FAILED, error.to_string()))
}

fn simulate(mut run: Run, mut live: Option<Live>, exports: &Exports) -> Result<(), Failure> {
    let mut progress = Progress::new(run.simulation().steps() - run.steps());
    while STOP.get().is_none() {
        if live.as_mut().is_none_or(|live| live.attend(&mut run)) {
            exports.write_if_due(&run);
            if !run.step() {
                break;
            }
            progress.advance(&run);
        }
    }
    progress.clear();

    let summary = match live {
        Some(live) => live.finish(run),
        None => run.finish(),
    };
    let go_on = "`cairnsim resume` goes on from the last checkpoint";
    let summary = summary
        .map_err(|error| Failure(FAILED, format!("{error}; once that is mended, {go_on}")))?;
    warn(&summary.warnings);
    say(stdout(), &summary);
    match summary.status {
        Status::Done => Ok(()),
        Status::Interrupted => Err(Failure(
            INTERRUPTED,
            "interrupted; the results so far are written, and `cairnsim resume` goes on from here"
                .into(),
        )),
        _ => Err(Failure(FAILED, summary.error.unwrap_or_default())),
    }
}

impl ResumeArgs {
    pub fn resume(&self) -> Result<(), Failure> {
        catch_signals()?;
        let (duration, device) = (self.duration.as_deref(), self.device.map(Into::into));
        self.threads.install(|| match Run::resume_on(&self.folder, duration, device) {
            Ok(run) => {
                warn(run.simulation().warnings());
                self.exports.check(run.steps(), run.simulation().steps())?;
                simulate(run, None, &self.exports)
            }
            Err(error @ OutputError::Complete(_)) => {
                say(
                    stdout(),
                    format_args!("Nothing to do: {error}. To extend it, give a longer --duration."),
                );
                Ok(())
            }
            Err(error @ OutputError::Write(..)) => Err(Failure(FAILED, error.to_string())),
            Err(error) => Err(bad_input(error)),
        })
    }
}

impl RunArgs {
    pub fn run(&self) -> Result<(), Failure> {
        self.threads
            .install(|| self.start().and_then(|(run, live)| simulate(run, live, &self.exports)))
    }

    fn start(&self) -> Result<(Run, Option<Live>), Failure> {
        let mut simulation = self.scene.load()?;
        self.exports.check(0, simulation.steps())?;
        let warned = simulation.warnings().len();
        simulation.set_device(self.device.into()).map_err(|error| match error {
            cairnsim::Error::Invalid { .. } => bad_input(format!("solver.{error}")),
            _ => Failure(FAILED, error.to_string()),
        })?;
        warn(&simulation.warnings()[warned..]);
        let out = self.out.clone().unwrap_or_else(|| self.scene.result(""));
        let port = self.port.unwrap_or(0);
        let live = self.live.then(|| Live::serve(&simulation, &out, port)).transpose();
        let mut live = live.map_err(|error| {
            bad_input(format!("cannot listen on port {port}: {error}; choose another --port"))
        })?;

        catch_signals()?;
        let start = if self.force { Run::start_over } else { Run::start };
        let run = start(simulation, &out).map_err(|error| match error {
            OutputError::Occupied(_) if Run::has_checkpoint(&out) => {
                bad_input(format!("{error}; add --force to replace them, choose another --out, or go on with `cairnsim resume`"))
            }
            OutputError::Occupied(_) => {
                bad_input(format!("{error}; add --force to replace them, or choose another --out"))
            }
            OutputError::InTheWay(_) | OutputError::Input(_) => bad_input(format!("{error} with --out")),
            _ => bad_input(format!("{error}; choose another --out")),
        })?;
        if let Some(live) = &mut live {
            self.invite(live, &run).map_err(|error| Failure(FAILED, error.to_string()))?;
        }
        Ok((run, live))
    }

    fn invite(&self, live: &mut Live, run: &Run) -> Result<(), OutputError> {
        if self.paused {
            live.pause();
        }
        say(
            stderr(),
            format_args!("{} at {}", if self.paused { "Paused" } else { "Live" }, live.url()),
        );
        let (is_coming, began) = (self.browser.open(live.write_launcher(run)?), Instant::now());
        while is_coming && !live.is_watched() && began.elapsed() < BROWSER_START {
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(())
    }
}
