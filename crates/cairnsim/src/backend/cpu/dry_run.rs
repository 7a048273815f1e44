//! Dry runs: stages that are run on a copy of the state, to answer a question about a step or an instant.

use super::contact_table::Pair;
use super::islands::Islands;
use super::solve::Task;
use super::{Cpu, connections, gaps};
use crate::backend::policy::{resting_speed, sticking_speed};
use crate::base::error::{Result, invalid};
use crate::base::time::{Kick, Phase};
use crate::model::method::Method;
use crate::model::report::{Contact, ContactForces};
use crate::model::settings::{Solver, refused};
use crate::physics::contact_record::ContactRecord;
use crate::physics::moving_walls;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use cairnsim_matrix::{AccelerationProblem, AssembledProblem};
use cairnsim_solve::Components;
use cairnsim_tuning::step::{DIFFERENCE_LOOK_AHEAD, DIFFERENCE_TIME};
use glam::DVec3;
use std::collections::HashMap;

/// A contact point at one instant.
struct PointRates {
    pair: Pair,
    point: ContactPoint,
    /// The relative velocity of the two surfaces, in m/s.
    velocity: DVec3,
    /// The relative angular velocity times the effective radius, in m/s. Rolling resistance acts against it.
    rolling: DVec3,
}

impl Cpu {
    /// A backend whose problems can all be assembled.
    fn assembling() -> Self {
        Self { always_assembles: true, ..Self::new() }
    }

    /// Runs the stages of a kick up to its solve.
    fn build_kick(&mut self, state: &mut State, kick: Kick) -> Result<()> {
        state.prepare_kick(kick)?;
        state.open_kick(kick);
        moving_walls::set_velocities(&mut state.bodies, kick, None)?;
        self.apply_forces(state, kick);
        self.find_contacts(state, kick.look_ahead())?;
        self.build_blocks(state, kick)
    }

    /// Builds and solves the velocity problem of a kick, with no second solve for restitution. The impulses stay in
    /// `self.problem`, and are not added to the bodies' velocities.
    fn solve_kick(&mut self, state: &mut State, kick: Kick) -> Result<()> {
        self.build_kick(state, kick)?;
        let task =
            &mut Task { problem: &mut self.problem, state, unpack: &|_| {}, is_pinched: None };
        self.strategy.sweep_motion(task, usize::MAX).map(drop)
    }

    /// The velocities of all contacts and joint rows at `time`, with no term for their gaps. `step` sets the scale of
    /// time.
    fn rates_at(
        &mut self,
        state: &mut State,
        time: f64,
        step: f64,
    ) -> Result<(AssembledProblem, Vec<PointRates>)> {
        // The closing half of a trapezoidal substep is just such a problem.
        let kick = Kick::first(time - step, step, Phase::Closing);
        // A normal is that of the place where the bodies will meet, so a longer look ahead would blur the difference.
        let look_ahead = DIFFERENCE_LOOK_AHEAD * DIFFERENCE_TIME * step;
        state.set_prescribed(time, step)?;
        self.find_contacts(state, look_ahead)?;
        self.build_blocks(state, kick)?;
        let mut points = Vec::new();
        for patch in 0..self.contacts.patches.len() {
            self.solved(state).visit(
                patch,
                look_ahead,
                |_| true,
                |_, pair, &point| {
                    let bodies @ [a, b] = state.bodies.pair(pair);
                    let rolling = (a.spin - b.spin) * gaps::effective_radius(state, bodies, &point);
                    let velocity = gaps::relative_velocity(state, bodies, &point);
                    points.push(PointRates { pair, point, velocity, rolling });
                },
            );
        }
        Ok((cairnsim_matrix::assemble(&self.problem, false).map_err(refused)?, points))
    }
}

/// The first problem of a kick, in a form that FCLIB can store.
pub(crate) fn problem(state: &mut State, kick: Kick) -> Result<AssembledProblem> {
    let mut cpu = Cpu::assembling();
    cpu.solve_kick(state, kick)?;
    cairnsim_matrix::assemble(&cpu.problem, true).map_err(refused)
}

/// The islands of a kick.
pub(crate) fn islands(state: &mut State, kick: Kick) -> Result<Islands> {
    let mut cpu = Cpu::new();
    cpu.build_kick(state, kick)?;
    let patches = cpu.contacts.patches.iter().zip(&cpu.table.patches);
    let contacts = patches.flat_map(|(found, rows)| found.pairs(rows));
    let mut sets = Components::new(state.bodies.partition, &state.bodies.halo);
    contacts.chain(connections(&cpu.articulations, &cpu.table)).for_each(|pair| sets.join(pair));
    Ok(Islands::of(Vec::new(), &state.bodies, sets))
}

/// The acceleration of each row with no contact forces. It is a finite difference of the rows' velocities, so it takes
/// in curved surfaces, turning joints and moving walls, and none of them needs a second derivative.
fn free_accelerations(
    state: &mut State,
    cpu: &mut Cpu,
    (now, points): (&AssembledProblem, &[PointRates]),
    [time, step]: [f64; 2],
) -> Result<Vec<f64>> {
    let interval = DIFFERENCE_TIME * step;
    let axes: Vec<_> = cairnsim_matrix::contact_axes(&cpu.problem).collect();
    state.bodies.update_dynamic(|_, body, extras| extras.drift(body, interval));
    state.set_prescribed(time + interval, step)?;
    let kick = Kick::first(time, interval, Phase::Whole);
    state.prepare_kick(kick)?;
    state.open_kick(kick);
    cpu.apply_forces(state, kick);
    let (later, later_points) = cpu.rates_at(state, time + interval, step)?;
    let mut by_pair = HashMap::<_, Vec<_>>::new();
    later_points.iter().for_each(|rates| by_pair.entry(rates.pair).or_default().push(rates));

    let mut changes = Vec::new();
    for (own, axes) in points.iter().zip(axes) {
        // The same contact a moment later is the nearest point of the same pair.
        let distance =
            |other: &&PointRates| other.point.arms[0].distance_squared(own.point.arms[0]);
        let candidates = by_pair.get(&own.pair).into_iter().flatten().copied();
        let next = candidates.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(own);
        let separation = |rates: &PointRates| rates.velocity.dot(rates.point.normal);
        changes.push(separation(next) - separation(own));
        let differences = [next.velocity - own.velocity, next.rolling - own.rolling];
        changes.extend((1..now.laws.width).map(|row| axes[row].dot(differences[row / 3])));
    }
    let [rows_now, rows_later] = [now, &later].map(AssembledProblem::offsets_of_rows);
    if rows_now.len() != rows_later.len() {
        return invalid("time", "a joint is just reaching its limit; ask again after a step");
    }
    changes.extend(rows_now.iter().zip(rows_later).map(|(now, later)| later - now));
    Ok(changes.into_iter().map(|change| change / interval).collect())
}

/// Solves Baraff's problem, which is posed in accelerations, for the contact forces at `time`. `step` is the scale of
/// time that tells a resting contact from a moving one.
pub(crate) fn contact_forces(state: &mut State, time: f64, step: f64) -> Result<ContactForces> {
    let max_overlap = state.solver.max_overlap;
    state.solver = Solver { max_overlap, warm_start: false, ..Solver::default() };
    // The problem is that of rigid bodies.
    (state.materials.features.elasticity, state.pinches) = Default::default();
    state.bonds.iter_mut().for_each(|bond| bond.compliance = [0.0; 2]);
    let mut cpu = Cpu::assembling();
    if !state.joints.is_empty() {
        // A very short opening kick finds the forces of springs and dampers, which a closing kick then holds fixed.
        let kick = Kick::first(time, DIFFERENCE_TIME * step, Phase::Opening);
        cpu.solve_kick(state, kick)?;
        cpu.articulations.store_forces(state, kick, cpu.problem.articulations());
        state.joints.iter_mut().for_each(|joint| joint.last_solve.reaction = Default::default());
        state.bodies.rewind_from(0);
    }
    state.set_prescribed(time, step)?;
    state.bodies.save_from(0);
    let (assembled, points) = cpu.rates_at(state, time, step)?;
    let axes: Vec<_> = cairnsim_matrix::contact_axes(&cpu.problem).collect();
    let unloaded =
        |&PointRates { pair, point, .. }| ContactRecord { pair, point, force: DVec3::ZERO };
    let unloaded: Vec<_> =
        points.iter().map(|rates| unloaded(rates).contact(&state.bodies, 1.0)).collect();
    let (width, separation_speed) = (assembled.laws.width, state.gravity.length() * step);
    let sticking_speed =
        sticking_speed(state, step) + resting_speed(state, state.bodies.mean.size, step);
    let accelerations = free_accelerations(state, &mut cpu, (&assembled, &points), [time, step])?;
    let problem = AccelerationProblem {
        assembled,
        accelerations,
        span: step / 2.0,
        sticking_speed,
        separation_speed,
    };
    let found = problem.solve().map_err(refused)?;

    let loaded = |values: &[f64]| {
        let each = unloaded.iter().zip(&axes).zip(values.chunks(width));
        let each = each.map(|((contact, axes), rows)| {
            let force: DVec3 = axes.iter().zip(rows).take(3).map(|(axis, part)| axis * part).sum();
            Contact { force: force.into(), ..*contact }
        });
        each.filter(|contact| contact.force != [0.0; 3]).collect()
    };
    Ok(ContactForces {
        solved: found.is_solved,
        error: found.error,
        method: Method::from_solve(found.method),
        contacts: loaded(&found.forces),
        impulses: loaded(&found.impulses),
    })
}
