//! Contact forces at one instant, at the level of accelerations (Baraff, 1994).
//!
//! A contact that slides has friction `μ fₙ` against its slip, so that friction is folded into its normal's column of
//! `W`, which is then unsymmetric. If a force then grows without bound, as in Painlevé's paradox, the answer is an
//! impulse in the direction in which it grows.
//!
//! The caller gives the unconstrained accelerations, and may take them by a finite difference of velocities. So no
//! shape, joint or motion needs a second derivative.

use crate::error::SolveError;
use crate::problem::{AssembledProblem, ConstraintLaws, Equations};
use crate::scaled::cones::discs;
use crate::solve::ErrorMeasure;
use crate::sparse::Matrix;
use cairnsim_solve::{Method, Options};
use cairnsim_tuning::matrix as tuning;

/// The acceleration-level contact problem at one instant.
pub struct AccelerationProblem {
    /// A global problem whose `w` holds the velocities of its rows now.
    pub assembled: AssembledProblem,
    /// The time derivatives of those velocities, with no force in any row.
    pub accelerations: Vec<f64>,
    /// The time over which the assembled problem's impulses, bounds and compliances were integrated, in s.
    pub span: f64,
    /// A contact that slips no faster than this has static friction, in m/s.
    pub sticking_speed: f64,
    /// A contact is left out as open if its normal velocity exceeds this plus `sticking_speed + 2 span |aₙ|`, in m/s.
    pub separation_speed: f64,
}

/// The forces or impulses that an [`AccelerationProblem`] gives, with a value for each row.
pub struct AccelerationSolution {
    /// Whether forces were found that obey the laws within the tolerance, or else an impulse.
    pub is_solved: bool,
    /// The relative error of the forces.
    pub error: f64,
    /// The method that found the forces or impulses.
    pub method: Method,
    /// The force in each row, in N. It is empty if an impulse acts.
    pub forces: Vec<f64>,
    /// The impulse in each row, in N s. It is empty unless no finite forces exist.
    pub impulses: Vec<f64>,
}

/// A friction row of a contact that slides, whose force is therefore proportional to the normal force.
struct SlidingRow {
    row: usize,
    /// The row of the contact's normal.
    normal: usize,
    /// The row's force divided by the normal force.
    ratio: f64,
}

/// The problem without its open contacts, and with the friction of sliding contacts taken out of the laws.
struct Reduced {
    rows: Vec<usize>,
    laws: ConstraintLaws,
    /// The friction rows that slide, grouped by friction disc.
    slides: Vec<Vec<SlidingRow>>,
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
                    let slide = |row| SlidingRow { row, normal, ratio: -friction * u[row] / slip };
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

    /// Solves by Dantzig's pivoting. If that misses the tolerance, as it may with static friction in 3D,
    /// [`Method::Auto`] goes on from its answer.
    pub fn solve(&self) -> Result<AccelerationSolution, SolveError> {
        let ((w, q), u) = (self.assembled.local()?, self.assembled.offsets());
        let Reduced { rows, laws, slides } = self.reduce();
        let (mut places, mut folds) = (vec![None; u.len() + 1], vec![None; u.len() + 1]);
        rows.iter().enumerate().for_each(|(place, &row)| places[row] = Some(place));
        slides.iter().flatten().for_each(|slide| folds[slide.row] = Some(slide));
        let entries = w.entries().filter_map(|(i, j, value)| match folds[j] {
            Some(slide) => Some((places[i]?, places[slide.normal]?, value * slide.ratio)),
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
            slides.iter().flatten().for_each(|it| values[it.row] = it.ratio * values[it.normal]);
            values
        };

        let solve = |assembled: &AssembledProblem, method| {
            assembled.solve(
                &Options::exact(method, tuning::FORCES_TOLERANCE),
                ErrorMeasure::Velocities(tuning::FORCES_VELOCITY_FLOOR * self.sticking_speed),
                &|| true,
            )
        };
        let pivoted =
            Some(Method::Dantzig).filter(|_| !is_bonded).and_then(|it| solve(&assembled, it).ok());
        let ray = pivoted.as_ref().and_then(|answer| answer.ray.as_deref());
        if let Some(size) = ray.and_then(|ray| stopping_multiple(&w, u, &slides, &whole(ray, 1.0)))
        {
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
            Some(answer) if answer.outcome.residual <= tuning::FORCES_TOLERANCE => answer,
            other => {
                assembled.guess = other.map(|answer| answer.impulses).unwrap_or_default();
                solve(&assembled, Method::Auto)?
            }
        };
        let (error, forces) = (answer.outcome.residual, whole(&answer.impulses, 1.0 / self.span));
        Ok(AccelerationSolution {
            is_solved: error <= tuning::FORCES_TOLERANCE,
            error,
            method: answer.method,
            forces,
            impulses: Vec::new(),
        })
    }
}

/// The least multiple of the impulses `ray` that brings a sliding contact's slip to rest, measured along that slip.
fn stopping_multiple(
    w: &Matrix,
    u: &[f64],
    slides: &[Vec<SlidingRow>],
    ray: &[f64],
) -> Option<f64> {
    let gain =
        |row: usize| w.row(row).map(|(j, value)| value * ray.get(j).unwrap_or(&0.0)).sum::<f64>();
    let times = slides.iter().map(|disc| {
        let along =
            |of: &dyn Fn(usize) -> f64| disc.iter().map(|it| of(it.row) * u[it.row]).sum::<f64>();
        -along(&|row| u[row]) / along(&gain)
    });
    times.filter(|time| *time > 0.0 && time.is_finite()).min_by(f64::total_cmp)
}
