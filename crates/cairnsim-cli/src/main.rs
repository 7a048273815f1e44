//! The `cairnsim` command.

mod examples;
mod progress;

use cairnsim_io::{OutputError, Run, Scene, Simulation, Status};
use clap::{Args, Parser, ValueEnum};
use progress::Progress;
use std::fmt::Display;
use std::io::{Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// Rigid bodies with hard contact, exact Coulomb friction and joints.
#[derive(Parser)]
#[command(name = "cairnsim", version)]
#[command(
    after_help = "Exit status: 0 done, 1 the run failed, 2 bad input or usage, 130 interrupted."
)]
enum Command {
    /// Simulate a scene and write its results.
    Run {
        #[command(flatten)]
        scene: SceneArgs,
        /// The results folder [default: results/NAME, for a scene NAME.toml].
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Threads to use; results do not depend on it [default: every core].
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
        /// Where to compute.
        #[arg(long, default_value = "cpu")]
        device: Device,
        /// Replace earlier results in the folder.
        #[arg(long)]
        force: bool,
    },
    /// Validate a scene, and print its counts, masses, sizes, step and warnings.
    Check {
        #[command(flatten)]
        scene: SceneArgs,
    },
    /// List the built-in scenes, or write one to NAME.toml to edit.
    Example {
        /// The scene to write.
        name: Option<String>,
        /// Replace a file of that name.
        #[arg(long)]
        force: bool,
    },
}

#[derive(Args)]
struct SceneArgs {
    /// A scene file in TOML.
    scene: PathBuf,
    /// Replace a value of the scene, as in simulation.step=2ms. May be repeated.
    #[arg(long, value_name = "TABLE.KEY=VALUE")]
    set: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Device {
    Cpu,
}

/// An exit status, and what to tell the user.
struct Failure(u8, String);

fn bad_input(error: impl Display) -> Failure {
    Failure(BAD_INPUT, error.to_string())
}

/// Unlike `println!`, does not panic when the reader has gone away.
fn say(mut stream: impl Write, text: impl Display) {
    let _ = writeln!(stream, "{text}");
}

fn warn(warnings: &[String]) {
    warnings.iter().for_each(|warning| say(stderr(), format_args!("warning: {warning}")));
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Run { scene, out, threads, device: Device::Cpu, force } => {
            on_threads(threads, || run(&scene, out, force))
        }
        Command::Check { scene } => load(&scene).map(|simulation| say(stdout(), simulation)),
        Command::Example { name: Some(name), force } => examples::write(&name, force),
        Command::Example { name: None, .. } => {
            say(stdout(), examples::list());
            Ok(())
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure(status, message)) => {
            say(stderr(), format_args!("error: {message}"));
            status.into()
        }
    }
}

/// The whole run is one job of the pool, so that no step waits for a worker to wake up.
fn on_threads(
    threads: Option<u16>,
    job: impl FnOnce() -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0).into()).build();
    pool.map_err(|error| Failure(FAILED, format!("cannot start threads: {error}")))?.install(job)
}

fn load(args: &SceneArgs) -> Result<Simulation, Failure> {
    let overrides: Vec<_> = args.set.iter().map(String::as_str).collect();
    let scene = Scene::load(&args.scene, &overrides).map_err(bad_input)?;
    Simulation::new(&scene).inspect(|simulation| warn(simulation.warnings())).map_err(bad_input)
}

fn run(args: &SceneArgs, out: Option<PathBuf>, force: bool) -> Result<(), Failure> {
    let simulation = load(args)?;
    let out = out
        .unwrap_or_else(|| Path::new("results").join(args.scene.file_stem().unwrap_or_default()));

    // The first signal ends the run in good order, and a second one at once.
    static STOP: AtomicBool = AtomicBool::new(false);
    let on_signal = || {
        if STOP.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    };
    ctrlc::set_handler(on_signal).map_err(|error| Failure(FAILED, error.to_string()))?;

    let run = if force { Run::start_over(simulation, out) } else { Run::start(simulation, out) };
    let mut run = run.map_err(|error| match error {
        OutputError::Occupied(_) => {
            bad_input(format!("{error}; add --force to replace them, or choose another --out"))
        }
        _ => bad_input(format!("{error}; choose another --out")),
    })?;
    let mut progress = Progress::new(run.simulation().steps());
    while !STOP.load(Ordering::Relaxed) && run.step() {
        progress.advance(&run);
    }
    progress.clear();

    let summary = run.finish().map_err(|error| Failure(FAILED, error.to_string()))?;
    warn(&summary.warnings);
    say(stdout(), &summary);
    match summary.status {
        Status::Done => Ok(()),
        Status::Interrupted => {
            Err(Failure(INTERRUPTED, "interrupted; the results so far are written".into()))
        }
        _ => Err(Failure(FAILED, summary.error.unwrap_or_default())),
    }
}
