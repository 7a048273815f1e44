//! The direct solve of a step's problem, island by island, from where its sweeps ended.
//!
//! Sweeps pass a load on by one body at a time. That is too slow for a slender structure, or for light bodies under a
//! heavy one. A sparse factorisation passes it on at once, and is cheap wherever the island is small or thin.

mod cholesky;
mod constraint;
mod island;

use crate::contacts::{Contact, contacts, row_axes};
use crate::error::SolveError;
use cairnsim_solve::{FIXED, Problem, Row, Twist, UnionFind, UnpackedProblem};
use cairnsim_tuning::direct as tuning;
use cairnsim_tuning::sweeps::VELOCITY_FLOOR;
use cholesky::{Cholesky, add, dot};
use constraint::{Constraint, Limit};
use glam::{DVec2, DVec3};
use island::{End, Island};
use std::array::from_fn;
use std::collections::BTreeMap;
use std::ops::Range;

/// What a direct solve did. Its costs are in updates of one contact by a sweep.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    /// The number of constraints in the islands that it solved.
    pub solved: usize,
    /// The largest error among those islands.
    pub error: f64,
    /// The number of factorisations, for the island that had the most.
    pub iterations: usize,
    /// The cost of those islands.
    pub useful_cost: f64,
    /// The cost of the islands that it gave up.
    pub wasted_cost: f64,
}

/// Where a contact lies in the problem and in its island.
struct PlacedContact {
    /// Its patch, and its number in that patch.
    place: (usize, usize),
    /// Its [`row_axes`].
    axes: [DVec3; 6],
    constraints: Range<usize>,
}

/// An island, and where its parts lie in the problem.
#[derive(Default)]
struct Part {
    island: Island,
    /// The slot of each body.
    slots: Vec<usize>,
    contacts: Vec<PlacedContact>,
    /// For each row of a joint: its number among those of all articulations, and its constraint.
    rows: Vec<[usize; 2]>,
}

/// What turns a body's twist into the unknowns of its island.
#[derive(Clone, Copy)]
struct Body {
    /// Its number within that island.
    number: usize,
    /// The root of its inverse mass, for each component.
    scales: Twist,
}

/// One row of a constraint as the problem gives it: its Jacobians, its bias and its impulse.
type GivenRow<'a> = (&'a [(u32, Twist)], f64, f64);

/// The rows of [`row_axes`] that each constraint of a contact has: pressure, sliding, rolling and spinning.
const ROWS: [&[usize]; 4] = [&[0], &[1, 2], &[3, 4], &[5]];

impl Part {
    fn add(&mut self, bodies: &[Body], rows: &[GivenRow], limit: Limit, compliance: f64) {
        let Island { constraints, ends, .. } = &mut self.island;
        let (first, mut diagonal) = (ends.len(), DVec2::ZERO);
        for (k, &(slot, _)) in rows[0].0.iter().enumerate().filter(|(_, end)| end.0 != FIXED) {
            let Body { number, scales } = bodies[slot as usize];
            let scaled = |row: &GivenRow| from_fn(|i| row.0[k].1[i] * scales[i]);
            let rows = from_fn(|row| rows.get(row).map_or([0.0; 6], scaled));
            diagonal += DVec2::from(rows.map(|row| dot(&row, &row)));
            ends.push(End { body: number, rows });
        }
        let both =
            |part: fn(&GivenRow) -> f64| DVec2::new(part(&rows[0]), rows.get(1).map_or(0.0, part));
        constraints.push(Constraint {
            ends: first..ends.len(),
            limit,
            radius: 0.0,
            compliance,
            delassus: diagonal.max_element().max(tuning::MIN_DELASSUS),
            impulse: both(|row| row.2),
            velocity: both(|row| row.1),
        });
    }

    fn add_contact(
        &mut self,
        bodies: &[Body],
        (problem, unpacked): (&Problem, &UnpackedProblem),
        contact: &Contact,
    ) {
        let &Contact { place: (patch, k), point, shear_cohesion, resistance, compliance, .. } =
            contact;
        let (axes, normal) = (row_axes(unpacked, point.normal), self.island.constraints.len());
        let impulses =
            [problem.cone_impulse(patch, k), problem.rolling_impulse(patch, k).unwrap_or_default()];
        let biases = [point.bias, resistance.map_or(DVec3::ZERO, |it| it.bias)];
        let [rolling, spinning] = resistance.map_or([0.0; 2], |it| [it.rolling, it.spinning]);
        let disc = |friction, cohesion| Limit::Disc { normal, friction, cohesion };
        let laws = [
            (Limit::Interval([0.0, compliance.limit]), compliance.normal),
            (disc(point.friction, shear_cohesion), compliance.tangent),
            (disc(rolling, 0.0), 0.0),
            (disc(spinning, 0.0), 0.0),
        ];
        let count = if rolling + spinning > 0.0 { 4 } else { 2 };
        for (rows, (limit, compliance)) in ROWS.into_iter().zip(laws).take(count) {
            let own = [rows[0], rows[rows.len() - 1]];
            let ends = own.map(|row| contact.ends(axes[row], row >= 3));
            let given: [GivenRow; 2] = from_fn(|k| {
                let (axis, kind) = (axes[own[k]], own[k] / 3);
                (&ends[k][..], biases[kind].dot(axis), impulses[kind].dot(axis))
            });
            self.add(bodies, &given[..rows.len()], limit, compliance);
        }
        let Island { constraints, ends, changes, .. } = &mut self.island;
        for end in &ends[constraints[normal].ends.clone()] {
            add(&mut changes[end.body], &end.rows[0], -point.adhesion);
        }
        self.contacts.push(PlacedContact {
            place: contact.place,
            axes,
            constraints: normal..constraints.len(),
        });
    }
}

/// The islands of a problem that have a body whose slot `is_wanted`, and how each body of those enters its island.
fn parts(
    problem: &Problem,
    unpacked: &UnpackedProblem,
    is_wanted: &dyn Fn(usize) -> bool,
) -> (Vec<Part>, Vec<Body>) {
    let count = unpacked.inverse_masses.len();
    let rows: Vec<_> = problem.articulations().iter().flat_map(|it| it.rows()).collect();
    let mut sets = UnionFind::new(count);
    contacts(unpacked).for_each(|contact| sets.join(contact.point.bodies));
    for (_, ends) in &rows {
        ends.windows(2).for_each(|pair| sets.join([pair[0].0, pair[1].0]));
    }
    let wanted = (0..count).filter(|&slot| is_wanted(slot));
    let mut parts: BTreeMap<_, _> =
        wanted.map(|slot| (sets.root(slot as u32), Part::default())).collect();
    let mut bodies = Vec::new();
    for (slot, inverse) in unpacked.inverse_masses.iter().enumerate() {
        let scales = from_fn(|i| if i < 3 { inverse.linear } else { inverse.angular }.sqrt());
        let mut body = Body { number: 0, scales };
        if let Some(Part { island, slots, .. }) = parts.get_mut(&sets.root(slot as u32)) {
            body.number = slots.len();
            slots.push(slot);
            island.changes.push([0.0; 6]);
            island.floor = island.floor.max(VELOCITY_FLOOR * problem.units().velocity / scales[0]);
        }
        bodies.push(body);
    }
    for contact in contacts(unpacked) {
        if let Some(part) = parts.get_mut(&sets.root(contact.point.bodies[0])) {
            part.add_contact(&bodies, (problem, unpacked), &contact);
        }
    }
    for (number, (Row { bias, compliance, bounds, impulse }, ends)) in rows.iter().enumerate() {
        if let Some(part) = ends.first().and_then(|end| parts.get_mut(&sets.root(end.0))) {
            part.rows.push([number, part.island.constraints.len()]);
            part.add(&bodies, &[(ends, *bias, *impulse)], Limit::Interval(*bounds), *compliance);
        }
    }
    (parts.into_values().filter(|part| !part.island.constraints.is_empty()).collect(), bodies)
}

/// Solves the islands of `problem` that have a body whose slot `is_wanted`, with exact Coulomb friction. An island stays
/// as it is if its factorisation would cost too many of its sweeps, or if the iteration fails, as it does where there is
/// no solution. It needs [`Problem::keep_unpacked`].
pub fn solve(
    problem: &mut Problem,
    is_wanted: &dyn Fn(usize) -> bool,
) -> Result<Report, SolveError> {
    let (mut parts, bodies) =
        parts(problem, problem.unpacked().ok_or(SolveError::NotKept)?, is_wanted);
    let mut report = Report::default();
    parts.retain_mut(|Part { island, contacts, rows, .. }| {
        let size = (contacts.len() + rows.len()) as f64;
        let mut cost = tuning::SETUP_COST * size;
        island.start();
        if island.error() > tuning::TOLERANCE
            && let Some(pattern) =
                island.analyse((tuning::MAX_FACTOR_SWEEPS * size / tuning::PRODUCT_COST) as usize)
        {
            let each = tuning::ASSEMBLY_COST * size + tuning::PRODUCT_COST * pattern.work as f64;
            island.solve(&mut Cholesky::new(pattern));
            cost += each * island.iterations as f64;
        }
        let is_solved = island.error() <= tuning::ACCEPTED_ERROR;
        report.iterations = report.iterations.max(island.iterations);
        if is_solved {
            (report.solved, report.error) =
                (report.solved + size as usize, report.error.max(island.error()));
        }
        *if is_solved { &mut report.useful_cost } else { &mut report.wasted_cost } += cost;
        is_solved
    });
    store(problem, &parts, &bodies);
    Ok(report)
}

/// Leaves `problem` as if its own sweeps had solved these `parts`.
fn store(problem: &mut Problem, parts: &[Part], bodies: &[Body]) {
    let rows = problem.articulations().iter().flat_map(|articulation| articulation.rows());
    let mut row_impulses: Vec<_> = rows.map(|(row, _)| row.impulse).collect();
    let twist = |[v, s]: [DVec3; 2]| [v.x, v.y, v.z, s.x, s.y, s.z];
    let mut twists: Vec<_> =
        (0..bodies.len()).map(|slot| twist(problem.velocity_change(slot))).collect();
    let unit = problem.units().impulse();
    for Part { island, slots, contacts, rows } in parts {
        for (&slot, change) in slots.iter().zip(&island.changes) {
            twists[slot] = from_fn(|i| change[i] * bodies[slot].scales[i]);
        }
        rows.iter().for_each(|&[number, k]| row_impulses[number] = island.constraints[k].impulse.x);
        for PlacedContact { place: (patch, k), axes, constraints } in contacts {
            let mut sums = [DVec3::ZERO; 2];
            for (rows, constraint) in ROWS.into_iter().zip(&island.constraints[constraints.clone()])
            {
                for (&row, impulse) in rows.iter().zip(constraint.impulse.to_array()) {
                    sums[row / 3] += axes[row] * (impulse / unit);
                }
            }
            problem.set_scaled_impulses(*patch, *k, sums[0], sums[1]);
        }
    }
    problem.set_solution(&row_impulses, &twists);
}
