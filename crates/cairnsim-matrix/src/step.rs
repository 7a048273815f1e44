//! Assembles a step's problem as matrices, and stores the solution back in it. So the step need not know which method
//! ran.

use crate::contacts::{Contact, contacts, row_axes};
use crate::error::SolveError;
use crate::problem::{AssembledProblem, ConstraintLaws, ContactFriction, Equations};
use crate::solve::ErrorMeasure;
use crate::sparse::Matrix;
use cairnsim_solve::{FIXED, InverseMass, Options, Outcome, Problem, Row, Twist, UnpackedProblem};
use cairnsim_tuning::matrix as tuning;
use cairnsim_tuning::sweeps::VELOCITY_FLOOR;
use glam::DVec3;

/// Collects the global form's `M`, `H`, `f` and `w`. A body's six unknowns are the changes of its velocity and scaled
/// spin.
struct Assembler {
    entries: Vec<(usize, usize, f64)>,
    masses: Vec<f64>,
    force: Vec<f64>,
    offset: Vec<f64>,
    guess: Vec<f64>,
}

/// The nonzero entries of a row's Jacobian, each with the index of its unknown.
fn unknowns(ends: &[(u32, Twist)]) -> impl Iterator<Item = (usize, f64)> {
    let free = ends.iter().filter(|(body, _)| *body != FIXED);
    free.flat_map(|(body, twist)| (6 * *body as usize..).zip(*twist)).filter(|entry| entry.1 != 0.0)
}

impl Assembler {
    fn add_row(&mut self, ends: &[(u32, Twist)], bias: f64, guess: f64) {
        let row = self.offset.len();
        self.entries.extend(unknowns(ends).map(|(unknown, weight)| (unknown, row, weight)));
        self.offset.push(bias);
        self.guess.push(guess);
    }

    fn add_known(&mut self, ends: &[(u32, Twist)], impulse: f64) {
        unknowns(ends).for_each(|(unknown, weight)| self.force[unknown] += weight * impulse);
    }

    /// Gives the last row a compliance, by an extra unknown of mass `1 / compliance` that only this row acts on.
    fn add_compliance(&mut self, compliance: f64) {
        if compliance > 0.0 {
            self.entries.push((self.masses.len(), self.offset.len() - 1, 1.0));
            self.masses.push(1.0 / compliance);
            self.force.push(0.0);
        }
    }
}

/// The number of rows of each contact.
fn contact_width(unpacked: &UnpackedProblem) -> usize {
    match unpacked.across {
        _ if unpacked.patches.iter().any(|given| !given.resistances.is_empty()) => 6,
        Some(_) => 2,
        None => 3,
    }
}

/// Assembles `problem` in the global form, with its present impulses as the first guess. It needs
/// [`Problem::keep_unpacked`].
///
/// If `is_portable`, whatever FCLIB cannot express becomes a known force, with its present impulse: spinning friction,
/// bonds, and rows with bounds.
pub fn assemble(problem: &Problem, is_portable: bool) -> Result<AssembledProblem, SolveError> {
    let unpacked = problem.unpacked().ok_or(SolveError::NotKept)?;
    let masses: Vec<_> = (unpacked.inverse_masses.iter())
        .flat_map(|it| {
            [it.linear, it.angular].map(|inverse_mass| [(1.0 / inverse_mass).min(1e100); 3])
        })
        .flatten()
        .collect();
    let force = vec![0.0; masses.len()];
    let mut assembler =
        Assembler { entries: Vec::new(), masses, force, offset: Vec::new(), guess: Vec::new() };
    let width = contact_width(unpacked).min(if is_portable { 5 } else { 6 });
    let mut laws = ConstraintLaws { width, contacts: Vec::new(), bounds: Vec::new() };
    for contact in contacts(unpacked) {
        let Contact { place: (patch, k), point, shear_cohesion, resistance, compliance, .. } =
            contact;
        let impulses =
            [problem.cone_impulse(patch, k), problem.rolling_impulse(patch, k).unwrap_or_default()];
        let biases = [point.bias, resistance.map_or(DVec3::ZERO, |resistance| resistance.bias)];
        let is_known = is_portable && shear_cohesion != 0.0;
        assembler.add_known(&contact.ends(point.normal, false), -point.adhesion);
        for (row, axis) in
            row_axes(unpacked, point.normal).into_iter().enumerate().take(contact_width(unpacked))
        {
            let (ends, impulse) = (contact.ends(axis, row >= 3), impulses[row / 3].dot(axis));
            match row < width && !is_known {
                true => {
                    assembler.add_row(&ends, biases[row / 3].dot(axis), impulse);
                    let compliances = [compliance.normal, compliance.tangent, compliance.tangent];
                    assembler.add_compliance(compliances.get(row).copied().unwrap_or(0.0));
                }
                false => assembler.add_known(&ends, impulse),
            }
        }
        let [rolling, spinning] = resistance.map_or([0.0; 2], |it| [it.rolling, it.spinning]);
        let friction =
            ContactFriction { friction: [point.friction, rolling, spinning], shear_cohesion };
        laws.contacts.extend(Some(friction).filter(|_| !is_known));
    }
    for (Row { bias, compliance, bounds, impulse }, ends) in
        problem.articulations().iter().flat_map(|articulation| articulation.rows())
    {
        if is_portable && bounds != Row::UNBOUNDED {
            assembler.add_known(&ends, impulse);
            continue;
        }
        assembler.add_row(&ends, bias, impulse);
        laws.bounds.push(bounds);
        assembler.add_compliance(compliance);
    }
    let Assembler { entries, masses, force, offset, guess } = assembler;
    let diagonal = masses.iter().enumerate().map(|(k, &mass)| (k, k, mass));
    let mass = Matrix::new([masses.len(); 2], diagonal);
    let jacobian_transpose = Matrix::new([masses.len(), offset.len()], entries);
    Ok(AssembledProblem {
        equations: Equations::Global { mass, jacobian_transpose, force, offset },
        laws,
        guess,
    })
}

/// A row's impulse, or its bound if a projected update would put it there. A smoothing method approaches a bound
/// without reaching it, and a slack rope with any force in it would be pulled taut by the projection of the joints'
/// positions.
fn snapped_impulse(
    unpacked: &UnpackedProblem,
    row: Row,
    ends: &[(u32, Twist)],
    twists: &[Twist],
) -> f64 {
    let Row { bias, compliance, bounds: [low, high], impulse } = row;
    let (mut velocity, mut delassus) = (bias + compliance * impulse, compliance);
    for (unknown, weight) in unknowns(ends) {
        let InverseMass { linear, angular } = unpacked.inverse_masses[unknown / 6];
        velocity += weight * twists.as_flattened()[unknown];
        delassus += weight * weight * if unknown % 6 < 3 { linear } else { angular };
    }
    match impulse - velocity / delassus {
        trial if trial <= low => low,
        trial if trial >= high => high,
        _ => impulse,
    }
}

/// The axes of the rows of each contact, in the order of [`assemble`] when it is not portable.
pub fn contact_axes(problem: &Problem) -> impl Iterator<Item = [DVec3; 6]> {
    problem.unpacked().into_iter().flat_map(|unpacked| {
        contacts(unpacked).map(|contact| row_axes(unpacked, contact.point.normal))
    })
}

/// Solves `problem` by the method of the `options`, from its warm start or from where the last solve of it ended.
///
/// Methods that need no matrix go to [`Problem::solve`], and cannot fail. The others need
/// [`Problem::keep_unpacked`].
pub fn solve(problem: &mut Problem, options: &Options) -> Result<Outcome, SolveError> {
    if !options.needs_matrix() {
        return Ok(problem.solve(options));
    }
    let assembled = assemble(problem, false)?;
    let tolerance =
        if options.spare_sweeps > 0 { tuning::STEP_TOLERANCE } else { options.tolerance };
    let floor =
        VELOCITY_FLOOR * problem.units().velocity * (1.0 + problem.constraints() as f64).sqrt();
    let answer = assembled.solve(
        &Options { tolerance, ..*options },
        ErrorMeasure::Velocities(floor),
        &|| true,
    )?;
    let motion = assembled.motion(&answer.impulses)?.unwrap_or_default();
    store_solution(problem, &answer.impulses, motion.as_chunks().0)?;
    Ok(answer.outcome)
}

/// Leaves `problem` as if its own sweeps had found these `impulses` and these changes of the bodies' velocities.
fn store_solution(
    problem: &mut Problem,
    mut impulses: &[f64],
    twists: &[Twist],
) -> Result<(), SolveError> {
    let unpacked = problem.unpacked().ok_or(SolveError::NotKept)?;
    let (unit, width) = (problem.units().impulse(), contact_width(unpacked));
    let mut vectors = Vec::new();
    for contact in contacts(unpacked) {
        let (axes, mut sums) = (row_axes(unpacked, contact.point.normal), [DVec3::ZERO; 2]);
        for (row, impulse) in impulses.split_off(..width).into_iter().flatten().enumerate() {
            sums[row / 3] += axes[row] * (impulse / unit);
        }
        vectors.push((contact.place, sums));
    }
    let rows = problem.articulations().iter().flat_map(|articulation| articulation.rows());
    let row_impulses: Vec<_> = (rows.zip(impulses))
        .map(|((row, ends), &impulse)| {
            snapped_impulse(unpacked, Row { impulse, ..row }, &ends, twists)
        })
        .collect();
    for ((patch, k), [cone, rolling]) in vectors {
        problem.set_scaled_impulses(patch, k, cone, rolling);
    }
    problem.set_solution(&row_impulses, twists);
    Ok(())
}
