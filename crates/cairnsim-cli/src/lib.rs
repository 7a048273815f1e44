//! The `cairnsim` command, as a function, so that the Python package can install it too.

mod bench;
mod examples;
mod progress;
mod run;
mod solve;

use cairnsim_io::{OutputError, Scene, Simulation};
use clap::{Args, Parser};
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::io::{Write, stderr, stdout};
use std::path::{Path, PathBuf};

const FAILED: u8 = 1;
const BAD_INPUT: u8 = 2;
const UNSOLVED: u8 = 3;
const INTERRUPTED: u8 = 130;

/// Rigid bodies with hard contact, exact Coulomb friction and joints.
#[derive(Parser)]
#[command(name = "cairnsim", version)]
#[command(
    after_help = "Exit status: 0 done, 1 the run failed, 2 bad input or usage, 3 `solve` did not reach its tolerance, 130 interrupted."
)]
enum Command {
    /// Simulate a scene and write its results.
    Run(run::RunArgs),
    /// Go on with a run from its last checkpoint.
    Resume(run::ResumeArgs),
    /// Validate a scene, and print its counts, masses, sizes, step and warnings.
    Check {
        #[command(flatten)]
        scene: SceneArgs,
        /// Show the initial scene in a browser, from results/NAME.preview.html.
        #[arg(long)]
        preview: bool,
        #[command(flatten)]
        browser: Browser,
    },
    /// Open the report of a run in a browser, even if the run is unfinished.
    View {
        /// A results folder, or its report.html.
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        browser: Browser,
    },
    /// List the built-in scenes, or write one to NAME.toml to edit.
    Example {
        /// The scene to write.
        name: Option<String>,
        /// Replace a file of that name.
        #[arg(long)]
        force: bool,
    },
    /// Solve one frictional-contact problem or LCP, and print the outcome as JSON.
    Solve(solve::SolveArgs),
    /// Print the JSON Schema of scene files, for completion in editors.
    Schema,
    /// Time piles of spheres and a brick wall on the GPU and on the CPU.
    Bench(bench::BenchArgs),
}

#[derive(Args)]
struct SceneArgs {
    /// A scene file in TOML.
    scene: PathBuf,
    /// Replace a value of the scene, as in simulation.step=2ms. May be repeated.
    #[arg(long, value_name = "TABLE.KEY=VALUE")]
    set: Vec<String>,
}

impl SceneArgs {
    fn load(&self) -> Result<Simulation, Failure> {
        let overrides: Vec<_> = self.set.iter().map(String::as_str).collect();
        let scene = Scene::load(&self.scene, &overrides).map_err(bad_input)?;
        Simulation::new(&scene).inspect(|simulation| warn(simulation.warnings())).map_err(bad_input)
    }

    /// `results/NAME`, and then `ending`.
    fn result(&self, ending: &str) -> PathBuf {
        let mut name = self.scene.file_stem().unwrap_or_default().to_owned();
        name.push(ending);
        Path::new("results").join(name)
    }
}

#[derive(Args)]
struct Browser {
    /// Say where the page is, but start no browser.
    #[arg(long)]
    no_open: bool,
}

impl Browser {
    /// Returns whether one was started.
    fn open(&self, page: impl AsRef<OsStr>) -> bool {
        let failed = |error: &_| {
            warn(&[format!("cannot start a browser ({error}); open the page yourself")])
        };
        !self.no_open && opener::open_browser(page).inspect_err(failed).is_ok()
    }

    fn show(&self, page: PathBuf) {
        let page = std::path::absolute(&page).unwrap_or(page);
        say(stdout(), format_args!("The page is {}", page.display()));
        self.open(page);
    }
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

/// Obeys a command line, whose first word is the program's name, and returns the exit status. It takes over the
/// signals of the process, so call it once.
pub fn main(args: impl IntoIterator<Item = OsString>) -> u8 {
    match obey(Command::parse_from(args)) {
        Ok(()) => 0,
        Err(Failure(status, message)) => {
            say(stderr(), format_args!("error: {message}"));
            status
        }
    }
}

fn obey(command: Command) -> Result<(), Failure> {
    match command {
        Command::Run(args) => args.run()?,
        Command::Resume(args) => args.resume()?,
        Command::Check { scene, preview, browser } => {
            let simulation = scene.load()?;
            say(stdout(), &simulation);
            if preview {
                let page = scene.result(".preview.html");
                simulation
                    .write_preview(&page)
                    .map_err(|error| Failure(FAILED, error.to_string()))?;
                browser.show(page);
            }
        }
        Command::View { folder, browser } => {
            browser.show(cairnsim_io::page_of(folder).map_err(|error| match error {
                OutputError::Empty(_) => {
                    bad_input(format!("{error}; give a results folder, such as results/NAME"))
                }
                OutputError::Write(..) => Failure(FAILED, error.to_string()),
                _ => bad_input(error),
            })?);
        }
        Command::Example { name: Some(name), force } => examples::write(&name, force)?,
        Command::Example { name: None, .. } => say(stdout(), cairnsim_examples::list()),
        Command::Solve(args) => args.solve()?,
        Command::Schema => say(stdout(), Scene::json_schema()),
        Command::Bench(args) => args.bench()?,
    }
    Ok(())
}
