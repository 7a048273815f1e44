//! Contact forces at one instant, at the level of accelerations (Baraff, 1994).
//!
//! A contact that slides has friction `μ fₙ` against its slip, so that friction is folded into its normal's
//! column of `W`, which is then unsymmetric. If that leaves a force with no bound, as in Painlevé's paradox,
//! the answer is an impulse along the ray on which it grows.

use crate::error::SolveError;
use crate::problem::{AssembledProblem, ConstraintLaws, Equations};
use crate::scaled::cones::discs;
use crate::solve::ErrorMeasure;
use crate::sparse::Matrix;
use cairnsim_solve::{Method, Options};

const TOLERANCE: f64 = 1e-8;

/// The problem of an instant.
pub struct AccelerationProblem {
    /// A global problem whose `w` holds the velocities of its rows now.
    pub assembled: AssembledProblem,
    /// The rates of those velocities, with no force in any row.
    pub accelerations: Vec<f64>,
    /// The time over which its impulses, bounds and compliances were taken.
    pub span: f64,
    /// A slower slip is sticking.
    pub sticking_speed: f64,
    /// A contact is open if it parts faster than this, and than its acceleration undoes in two spans.
    pub separation_speed: f64,
}

/// A value for each row.
pub struct AccelerationSolution {
    /// Whether there are forces that meet the laws, or else an impulse.
    pub is_solved: bool,
    /// Of the forces.
    pub error: f64,
    /// The method that found them.
    pub method: Method,
    /// Empty if an impulse acts.
    pub forces: Vec<f64>,
    /// Empty unless no finite forces exist.
    pub impulses: Vec<f64>,
}

/// A row of sliding friction.
struct Slide {
    row: usize,
    /// Of its contact.
    normal: usize,
    /// Its force for a unit of the normal's.
    share: f64,
}

/// The problem of the rows that are in touch.
struct Reduced {
    rows: Vec<usize>,
    laws: ConstraintLaws,
    /// By disc.
    slides: Vec<Vec<Slide>>,
}

impl AccelerationProblem {
    fn reduce(&self) -> Reduced {
        let (ConstraintLaws { width, contacts, bounds }, u) =
            (&self.assembled.laws, self.assembled.offsets());
        let laws = ConstraintLaws { width: *width, contacts: Vec::new(), bounds: Vec::new() };
        let mut all = Reduced { rows: Vec::new(), laws, slides: Vec::new() };
        for (normal, &(mut contact)) in (0..).step_by(*width).zip(contacts) {
            if u[normal]
                > self.sticking_speed
                    + self.separation_speed
                    + 2.0 * self.span * self.accelerations[normal].abs()
            {
                continue;
            }
            for (disc, rows) in discs(*width) {
                let rows = normal + rows.start..normal + rows.end;
                let slip = u[rows.clone()].iter().map(|part| part * part).sum::<f64>().sqrt();
                if slip > self.sticking_speed
                    && contact.shear_cohesion == 0.0
                    && contact.friction[disc] > 0.0
                {
                    let friction = std::mem::take(&mut contact.friction[disc]);
                    let slide = |row| Slide { row, normal, share: -friction * u[row] / slip };
                    all.slides.push(rows.map(slide).collect());
                }
            }
            all.rows.extend(normal..normal + width);
            all.laws.contacts.push(contact);
        }
        for (row, &[low, high]) in (contacts.len() * width..).zip(bounds) {
            let against = if u[row] > 0.0 { low } else { high };
            let is_moving = u[row].abs() > self.sticking_speed && against.is_finite();
            all.rows.push(row);
            all.laws.bounds.push(if is_moving { [against; 2] } else { [low, high] });
        }
        all
    }

    /// By Dantzig's pivoting. Where that falls short, as it may with static friction in 3D, other methods go on.
    pub fn solve(&self) -> Result<AccelerationSolution, SolveError> {
        let ((w, q), u) = (self.assembled.local()?, self.assembled.offsets());
        let Reduced { rows, laws, slides } = self.reduce();
        let (mut places, mut folds) = (vec![None; u.len() + 1], vec![None; u.len() + 1]);
        rows.iter().enumerate().for_each(|(place, &row)| places[row] = Some(place));
        slides.iter().flatten().for_each(|slide| folds[slide.row] = Some(slide));
        let entries = w.entries().filter_map(|(i, j, value)| match folds[j] {
            Some(slide) => Some((places[i]?, places[slide.normal]?, value * slide.share)),
            None => Some((places[i]?, places[j]?, value)),
        });
        let delassus = Matrix::new([rows.len(); 2], entries);
        // `q − w` is the effect of the known forces, such as cohesion.
        let free_velocity =
            rows.iter().map(|&k| self.accelerations[k] * self.span + q[k] - u[k]).collect();
        let is_bonded = laws.contacts.iter().any(|contact| contact.shear_cohesion != 0.0);
        let mut assembled = AssembledProblem {
            equations: Equations::Local { delassus, free_velocity },
            laws,
            guess: Vec::new(),
        };
        let whole = |part: &[f64], factor: f64| {
            let mut values = vec![0.0; u.len()];
            rows.iter().zip(part).for_each(|(&row, value)| values[row] = value * factor);
            slides.iter().flatten().for_each(|it| values[it.row] = it.share * values[it.normal]);
            values
        };

        let solve = |assembled: &AssembledProblem, method| {
            assembled.solve(
                &Options::exact(method, TOLERANCE),
                ErrorMeasure::Velocities(1e-9 * self.sticking_speed),
                &|| true,
            )
        };
        let pivoted =
            Some(Method::Dantzig).filter(|_| !is_bonded).and_then(|it| solve(&assembled, it).ok());
        let ray = pivoted.as_ref().and_then(|answer| answer.ray.as_deref());
        if let Some(size) = ray.and_then(|ray| stopping(&w, u, &slides, &whole(ray, 1.0))) {
            let (forces, impulses) = (Vec::new(), whole(ray.unwrap_or_default(), size));
            return Ok(AccelerationSolution {
                is_solved: true,
                error: 0.0,
                method: Method::Dantzig,
                forces,
                impulses,
            });
        }
        let answer = match pivoted {
            Some(answer) if answer.outcome.residual <= TOLERANCE => answer,
            other => {
                assembled.guess = other.map(|answer| answer.impulses).unwrap_or_default();
                solve(&assembled, Method::Auto)?
            }
        };
        let (error, forces) = (answer.outcome.residual, whole(&answer.impulses, 1.0 / self.span));
        Ok(AccelerationSolution {
            is_solved: error <= TOLERANCE,
            error,
            method: answer.method,
            forces,
            impulses: Vec::new(),
        })
    }
}

/// The multiple of `ray` that first brings a slip to rest, along its own direction.
fn stopping(w: &Matrix, u: &[f64], slides: &[Vec<Slide>], ray: &[f64]) -> Option<f64> {
    let gain =
        |row: usize| w.row(row).map(|(j, value)| value * ray.get(j).unwrap_or(&0.0)).sum::<f64>();
    let times = slides.iter().map(|disc| {
        let along =
            |of: &dyn Fn(usize) -> f64| disc.iter().map(|it| of(it.row) * u[it.row]).sum::<f64>();
        -along(&|row| u[row]) / along(&gain)
    });
    times.filter(|time| *time > 0.0 && time.is_finite()).min_by(f64::total_cmp)
}
