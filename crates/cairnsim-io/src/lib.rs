//! Scene files in and results out, for the [`cairnsim`] engine.
//!
//! ```no_run
//! use cairnsim_io::{Run, Scene, Simulation};
//!
//! let scene = Scene::load("hopper.toml", &["simulation.duration=0.5 s"])?;
//! let mut run = Run::start(Simulation::new(&scene)?, "results/hopper")?;
//! while run.step() {}
//! println!("{}", run.finish()?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clumps;
mod describe;
mod error;
mod formula;
mod lammps;
mod memory;
mod meshes;
mod particles;
mod problems;
mod results;
mod scene;
mod seismic;
mod series;
mod shape_file;
mod sieve;
mod simulation;
mod table;
mod text;
mod units;
mod urdf;

pub use error::{InputError, OutputError};
pub use problems::{read_problem, write_fclib};
pub use results::{Live, Run, Status, Summary, page_of};
pub use scene::Scene;
pub use simulation::Simulation;
