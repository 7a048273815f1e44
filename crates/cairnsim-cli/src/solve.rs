//! `cairnsim solve`: solves one frictional-contact problem or LCP from a file.

use crate::console::{Failure, UNSOLVED, bad_input, failed, print_line};
use cairnsim::{Friction, Method, Solution, SolveOptions};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::fmt::Write;
use std::io::stdout;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct SolveArgs {
    /// An FCLIB file in HDF5, or an LCP in JSON.
    problem: PathBuf,
    /// How to solve it.
    #[arg(long, value_name = "M", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Method::WORDS).try_map(|word| word.parse::<Method>()))]
    method: Method,
    /// The error to reach: FCLIB's natural map over the norm of q.
    #[arg(long, value_name = "E", default_value = "1e-8")]
    tolerance: f64,
    /// Stop after so many seconds, with the best answer so far.
    #[arg(long, value_name = "S", default_value = "60")]
    time_limit: f64,
    /// Write the contact impulses, or the z of an LCP, one number a line.
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the multipliers of an FCLIB problem's equalities in the same way.
    #[arg(long, value_name = "FILE")]
    multipliers: Option<PathBuf>,
    /// Write the error at every iteration, as CSV.
    #[arg(long, value_name = "FILE")]
    history: Option<PathBuf>,
    /// The law to solve for, which the error then measures.
    #[arg(long, value_name = "LAW", default_value = "coulomb", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Friction::WORDS).try_map(|word| word.parse::<Friction>()))]
    friction: Friction,
    /// The sides of a polygon of friction [default: 8].
    #[arg(long, value_name = "N")]
    facets: Option<usize>,
    /// Stop after so many sweeps, iterations or pivots.
    #[arg(long, value_name = "N")]
    max_iterations: Option<usize>,
    /// The over-relaxation of sweeps, between 0 and 2.
    #[arg(long, value_name = "W")]
    omega: Option<f64>,
}

fn write(path: Option<&Path>, text: impl FnOnce() -> String) -> Result<(), Failure> {
    let Some(path) = path else { return Ok(()) };
    let failure = |error| failed(format!("cannot write {}: {error}", path.display()));
    std::fs::write(path, text()).map_err(failure)
}

fn column(values: &[f64]) -> String {
    values.iter().map(|value| format!("{value:e}\n")).collect()
}

fn history(solution: &Solution) -> String {
    let mut text = String::from("iteration,seconds,method,error,objective\n");
    for it in &solution.history {
        let _ = writeln!(
            text,
            "{},{:e},{},{:e},{:e}",
            it.iteration, it.seconds, it.method, it.error, it.objective
        );
    }
    text
}

impl SolveArgs {
    pub fn solve(&self) -> Result<(), Failure> {
        let outputs = [&self.out, &self.multipliers, &self.history];
        let is_input = |path: &PathBuf| {
            path.canonicalize()
                .is_ok_and(|it| self.problem.canonicalize().is_ok_and(|own| own == it))
        };
        if outputs.into_iter().flatten().any(is_input) {
            return Err(bad_input("that would write over the problem; choose another file"));
        }
        let problem = cairnsim_io::read_problem(&self.problem).map_err(bad_input)?;
        let mut options = SolveOptions::default();
        (options.method, options.friction, options.facets) =
            (self.method, self.friction, self.facets);
        (options.tolerance, options.time_limit) = (self.tolerance, Some(self.time_limit));
        (options.max_iterations, options.omega) = (self.max_iterations, self.omega);
        options.history = self.history.is_some();
        if self.facets.is_some()
            && self.friction != Friction::Polyhedral
            && self.method != Method::Lemke
        {
            return Err(bad_input("--facets is for polygons; add --friction polyhedral"));
        }
        let solution = problem.solve(&options).map_err(|error| match error {
            cairnsim::Error::Invalid { key: "M", .. } => {
                bad_input(format!("{}: {error}", self.problem.display()))
            }
            cairnsim::Error::Invalid { key, reason, .. } => {
                bad_input(format!("--{}: {reason}", key.replace('_', "-")))
            }
            other => bad_input(other),
        })?;

        let cones = problem.cones();
        let others = if cones.dimension() == 1 { 0 } else { cones.equalities() };
        let (impulses, multipliers) = solution.impulses.split_at(solution.impulses.len() - others);
        let mut line = serde_json::json!({
            "solved": solution.solved,
            "error": solution.error,
            "method": solution.method.to_string(),
            "iterations": solution.iterations,
            "seconds": solution.seconds,
        });
        if let Some(operations) = solution.operations {
            line["operations"] = operations.into();
        }
        print_line(stdout(), line);
        write(self.out.as_deref(), || column(impulses))?;
        write(self.multipliers.as_deref(), || column(multipliers))?;
        write(self.history.as_deref(), || history(&solution))?;
        match solution.solved {
            true => Ok(()),
            false => Err(Failure {
                status: UNSOLVED,
                message: self.why_unsolved(&solution, cones.dimension()),
            }),
        }
    }

    /// The message for a `solution` that missed its tolerance, with the likely cause. `dimension` is the number of rows
    /// of a contact.
    fn why_unsolved(&self, solution: &Solution, dimension: usize) -> String {
        let is_round = dimension > 2 && self.friction != Friction::Polyhedral;
        let why = match self.method {
            _ if solution.seconds >= self.time_limit => "the time limit was reached",
            _ if Some(solution.iterations) >= self.max_iterations.or(Some(usize::MAX)) => {
                "the limit on iterations was reached"
            }
            _ if solution.error < 1e-13 => "that is about as far as rounding allows",
            _ if solution.ray.is_some() => {
                "the impulses grew without bound; there may be no solution"
            }
            Method::Lemke if is_round => {
                "lemke solves for polygons, so add --friction polyhedral or use --method auto"
            }
            Method::Dantzig if is_round => {
                "dantzig keeps the direction of sliding friction fixed, so use --method auto"
            }
            Method::FixedPoint3 => "fixed-point-3 is an approximation wherever contacts slide",
            Method::Auto => "no method gained any more, so the problem may have no solution",
            _ => {
                "the method gained no more; the problem may have no solution, or --method auto may find one"
            }
        };
        format!(
            "the best error is {:.2e}, and the tolerance {:e}: {why}",
            solution.error, self.tolerance
        )
    }
}
