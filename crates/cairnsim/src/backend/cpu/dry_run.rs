//! Solves on a copy of the world, which tell about a step or an instant without changing anything.

use super::{Cpu, laws, loads};
use crate::backend::stages::Backend;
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
use glam::DVec3;
use std::collections::HashMap;

/// Accelerations are differences of velocities over this share of a step.
const MOMENT: f64 = 1e-3;

/// A contact point, with the velocity of its surfaces and of its couple.
struct Site {
    pair: [u32; 2],
    point: ContactPoint,
    rates: [DVec3; 2],
}

impl Cpu {
    fn describing() -> Self {
        Self { describes: true, ..Self::new() }
    }

    fn statement(&self, is_portable: bool) -> Result<AssembledProblem> {
        cairnsim_matrix::assemble(&self.problem, is_portable).map_err(refused)
    }

    /// Builds and solves the first problem of a kick.
    fn rehearse(&mut self, state: &mut State, kick: Kick) -> Result<()> {
        state.bodies.save_from(0);
        moving_walls::set_velocities(&mut state.bodies, kick.time, kick.h)?;
        self.add_forces(state, kick)?;
        self.find_contacts(state, kick.look_ahead())?;
        self.build_blocks(state, kick)?;
        self.sweep(state, 0, usize::MAX).map(drop)
    }

    /// The velocities of the contacts and the rows at `time`, with no allowance for gaps.
    fn sight(
        &mut self,
        state: &mut State,
        time: f64,
        step: f64,
    ) -> Result<(AssembledProblem, Vec<Site>)> {
        let kick = Kick { time: time - step, h: step, phase: Phase::Closing };
        // Normals are those of where bodies will meet, so any real look ahead would blur the difference.
        let ahead = 1e-6 * MOMENT * step;
        state.arrive(time, step)?;
        self.find_contacts(state, ahead)?;
        self.build_blocks(state, kick)?;
        let mut sites = Vec::new();
        for patch in 0..self.contacts.patches.len() {
            loads::visit(self, (state, ahead), patch, |_| true, &mut |_, pair, &point| {
                let ends @ [a, b] = state.bodies.pair(pair);
                let turning = (a.spin - b.spin) * laws::effective_radius(state, ends);
                sites.push(Site { pair, point, rates: [laws::slip(state, ends, &point), turning] });
            });
        }
        Ok((self.statement(false)?, sites))
    }
}

/// The problem of a kick, in a form that FCLIB has.
pub(crate) fn problem(state: &mut State, kick: Kick) -> Result<AssembledProblem> {
    let mut cpu = Cpu::describing();
    cpu.rehearse(state, kick)?;
    cpu.statement(true)
}

/// How fast the velocity of each row changes with no contact forces. That is the difference of two sights a
/// moment apart, so it takes in curved surfaces, turning joints and moving walls alike.
fn free_rates(
    state: &mut State,
    cpu: &mut Cpu,
    sites: &[Site],
    instant: &AccelerationProblem,
    [time, step]: [f64; 2],
) -> Result<Vec<f64>> {
    let (moment, width) = (MOMENT * step, instant.assembled.laws.width);
    let axes: Vec<_> = cairnsim_matrix::contact_axes(&cpu.problem).collect();
    state.bodies.update_dynamic(|_, body, extras| extras.drift(body, moment));
    state.arrive(time + moment, step)?;
    cpu.add_forces(state, Kick { time, h: moment, phase: Phase::Whole })?;
    let (later, moved) = cpu.sight(state, time + moment, step)?;
    let mut by_pair = HashMap::<_, Vec<_>>::new();
    moved.iter().for_each(|site| by_pair.entry(site.pair).or_default().push(site));

    let mut changes = Vec::new();
    for (site, axes) in sites.iter().zip(axes) {
        let distance = |other: &&Site| other.point.arms[0].distance_squared(site.point.arms[0]);
        let same = by_pair.get(&site.pair).into_iter().flatten().copied();
        let next = same.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(site);
        let parting = |site: &Site| site.rates[0].dot(site.point.normal);
        changes.push(parting(next) - parting(site));
        changes
            .extend((1..width).map(|row| axes[row].dot(next.rates[row / 3] - site.rates[row / 3])));
    }
    let [now, later] = [&instant.assembled, &later].map(|it| it.offsets_of_rows());
    if now.len() != later.len() {
        return invalid("time", "a joint is just reaching its limit; ask again after a step");
    }
    changes.extend(now.iter().zip(later).map(|(now, later)| later - now));
    Ok(changes.into_iter().map(|change| change / moment).collect())
}

/// Baraff's problem at `time`. `step` is the scale of time that tells resting from moving.
pub(crate) fn contact_forces(state: &mut State, time: f64, step: f64) -> Result<ContactForces> {
    let max_overlap = state.solver.max_overlap;
    state.solver = Solver { max_overlap, warm_start: false, ..Solver::default() };
    let mut cpu = Cpu::describing();
    if !state.joints.is_empty() {
        // A very short kick gives springs and dampers their forces, which a closing one then keeps.
        let kick = Kick { time, h: MOMENT * step, phase: Phase::Opening };
        cpu.rehearse(state, kick)?;
        cpu.articulations.store_forces(state, kick, cpu.problem.articulations_mut());
        state.joints.iter_mut().for_each(|link| link.last_solve.reaction = Default::default());
        state.bodies.rewind_from(0);
    }
    state.arrive(time, step)?;
    state.bodies.save_from(0);
    let (statement, sites) = cpu.sight(state, time, step)?;
    let axes: Vec<_> = cairnsim_matrix::contact_axes(&cpu.problem).collect();
    let (size, pull) = (state.bodies.mean.size, state.gravity.length());
    let contact = |&Site { pair, point, .. }| {
        ContactRecord { pair, point, force: DVec3::ZERO }.contact(&state.bodies)
    };
    let blanks: Vec<_> = sites.iter().map(contact).collect();
    let mut instant = AccelerationProblem {
        assembled: statement,
        accelerations: Vec::new(),
        span: step / 2.0,
        sticking_speed: laws::creep(state, step) + laws::still(size, step),
        separation_speed: pull * step,
    };
    instant.accelerations = free_rates(state, &mut cpu, &sites, &instant, [time, step])?;
    let found = instant.solve().map_err(refused)?;

    let width = instant.assembled.laws.width;
    let list = |values: &[f64]| {
        let each = blanks.iter().zip(&axes).zip(values.chunks(width));
        let each = each.map(|((blank, axes), rows)| {
            let force: DVec3 = axes.iter().zip(rows).take(3).map(|(axis, part)| axis * part).sum();
            Contact { force: force.into(), ..*blank }
        });
        each.filter(|contact| contact.force != [0.0; 3]).collect()
    };
    Ok(ContactForces {
        solved: found.is_solved,
        error: found.error,
        method: Method::from_solve(found.method),
        contacts: list(&found.forces),
        impulses: list(&found.impulses),
    })
}
