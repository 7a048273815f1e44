//! The stages of a substep on the CPU. Each stage works in parallel on tiles, which are groups of nearby bodies, or on
//! patches, which are groups of their pairs. It combines the results in a fixed order, so that they are identical bit
//! for bit on any number of threads and ranks.

// Each module imports only from those before it, but for the dry runs, which drive a `Cpu`.
mod body_set;
mod rims;
mod selection;
mod rolling_point;
mod contact_table;
mod neighbours;
mod gaps;
mod pair_state;
mod yielding;
mod search;
mod slow_pairs;
mod manifolds;
mod narrow_phase;
mod laws;
mod curvature;
mod breakaway;
mod constraints;
mod cell;
mod articulations;
mod warm_start;
mod direct;
mod solve;
mod flat_faces;
mod loads;
mod wedges;
mod restitution;
mod projection;
mod effects;
mod work;
pub(crate) mod islands;
mod judgement;
mod estimate;
pub(crate) mod dry_run;

use crate::backend::accuracy::Estimate;
use crate::backend::policy::{may_pinch, needs_projection};
use crate::backend::stages::{
    Backend, PairVisitor, Projected, Solved, Violation, add_load, record_contacts, timed,
};
use crate::base::error::Result;
use crate::base::time::{Kick, Phase};
use crate::bodies::Bodies;
use crate::bodies::deforming_cell::norm;
use crate::bodies::history::History;
use crate::measures::Interval;
use crate::model::report::{StepReport, Timings};
use crate::model::settings::refused;
use crate::model::work::Work;
use crate::physics::cell::virial;
use crate::physics::contact_record::ContactRecord;
use crate::physics::joints::SolveLevel;
use crate::physics::moving_walls;
use crate::physics::touch::Effects;
use crate::state::State;
use crate::state::storage::Storage;
use articulations::Articulations;
use cairnsim_collide::BoundingSphere;
use cairnsim_snapshot::codec;
use cairnsim_solve::{Outcome, Precision, Problem};
use cairnsim_tuning::contacts::MARGIN;
use cairnsim_tuning::projection::MAX_TILES_WITH_OWN_PROBLEM;
use cairnsim_tuning::sorting::VACANT_RATIO;
use constraints::Unknowns;
use contact_table::{ContactTable, Pair};
use estimate::Judge;
use glam::{DMat3, DVec3};
use loads::{Loads, PointLoad, SolvedContacts};
use narrow_phase::{Contacts, PairInSolve};
use neighbours::Neighbours;
use projection::Projection;
use restitution::Impacts;
use search::Search;
use solve::{Strategy, Task};
use std::io::{self, Read, Write};
use std::ops::Range;
use wedges::Wedges;

/// The CPU backend.
#[derive(Clone)]
pub(crate) struct Cpu {
    neighbours: Neighbours,
    table: ContactTable,
    /// The contacts of the velocity problem.
    contacts: Contacts,
    articulations: Articulations,
    /// The velocity problem.
    problem: Problem,
    /// Whether every velocity problem is kept in a form from which its matrix can be assembled, whatever the method.
    always_assembles: bool,
    strategy: Strategy,
    impacts: Impacts,
    loads: Loads,
    /// Those of the last kick whose work was summed, by patch.
    effects: Vec<Effects>,
    /// The errors from jumps of friction in the last solve.
    breakaways: Vec<breakaway::FrictionError>,
    /// The slots of the bodies on which grains that another backend has are pressing, each with that impulse and its
    /// moment about the body's position. They belong to the bulk.
    outside_impulses: Vec<(u32, [DVec3; 2])>,
    projection: Projection,
    /// The problem of the last round of projection.
    projection_problem: Problem,
}

impl Cpu {
    pub fn new() -> Self {
        Self {
            neighbours: Neighbours::default(),
            table: ContactTable::default(),
            contacts: Contacts::default(),
            articulations: Articulations::default(),
            problem: Problem::new(Precision::Single),
            always_assembles: false,
            strategy: Strategy::default(),
            impacts: Impacts::default(),
            loads: Loads::default(),
            effects: Vec::new(),
            breakaways: Vec::new(),
            outside_impulses: Vec::new(),
            projection: Projection::default(),
            projection_problem: Problem::new(Precision::Single),
        }
    }

    fn solved<'a>(&'a self, state: &'a State) -> SolvedContacts<'a> {
        SolvedContacts {
            state,
            table: &self.table,
            contacts: &self.contacts,
            problem: &self.problem,
        }
    }

    /// Solves the velocity problem as it now is, by one of the strategy's methods. Returns the outcome, and whether a
    /// body has just been found to be pinched, which leaves the impulses meaningless.
    fn solve_by(
        &mut self,
        state: &mut State,
        kick: Kick,
        method: impl Fn(&mut Strategy, &mut Task) -> Result<Outcome>,
    ) -> Result<(Outcome, bool)> {
        let Self { table, contacts, problem, strategy, .. } = self;
        let unpack =
            &|problem: &mut Problem| constraints::unpack(problem, state, table, contacts, kick);
        let wedges = |problem: &Problem| {
            wedges::find(SolvedContacts { state, table, contacts, problem }, kick)
        };
        let is_pinched: &dyn Fn(&Problem) -> bool = &|problem| wedges(problem).has_new;
        let may_pinch = may_pinch(state, kick);
        let is_pinched = may_pinch.then_some(is_pinched);
        let mut outcome = method(strategy, &mut Task { problem, state, unpack, is_pinched })?;
        for round in 0.. {
            if !flat_faces::share_loads(problem, (state, table, contacts), round) {
                break;
            }
            let again = method(strategy, &mut Task { problem, state, unpack, is_pinched })?;
            outcome = Outcome { sweeps: outcome.sweeps + again.sweeps, ..again };
        }
        let Wedges { known, new, has_new } =
            if may_pinch { wedges(problem) } else { Wedges::default() };
        state.pinches.observe(known, &new);
        Ok((outcome, has_new))
    }

    /// Stores the forces of the solve for the motion, as the next warm start. Returns the number of contact points that
    /// carry force.
    fn store_forces(&mut self, state: &mut State, kick: Kick) -> usize {
        let Self { table, contacts, articulations, problem, strategy, .. } = self;
        let loaded = warm_start::store(table, state, contacts, problem, kick.span());
        strategy.observe(loaded, state.bond_count());
        articulations.store_forces(state, kick, problem.articulations());
        articulations.measure_mobilities(state, problem.articulations_mut());
        loaded.points
    }

    /// Makes the second solve of a kick in which bodies hit each other, and mixes its loads into those of the first.
    /// Returns what [`Self::solve_by`] does.
    fn solve_restitution(&mut self, state: &mut State, kick: Kick) -> Result<(Outcome, bool)> {
        // The bodies move by the first solve, so the ropes and limits that it made taut are the ones to keep closed.
        let first_articulations = self.problem.articulations().to_vec();
        self.impacts.shift_biases(&mut self.problem);
        self.articulations.shift_limits(state, kick, self.problem.articulations_mut());
        let bouncing = self.impacts.bouncing;
        let outcome = self
            .solve_by(state, kick, |strategy, task| strategy.solve_restitution(task, bouncing))?;
        let loads = Loads::of(self.solved(state), kick);
        self.impacts.limit_energy(
            &state.bodies,
            &self.problem,
            connections(&self.articulations, &self.table),
            kick.h,
        );
        self.loads.blend(loads, |slot| self.impacts.weight(slot));
        if let (Some(test), Some(cell)) = (&state.cell, &mut state.bodies.extras.deforming) {
            cell.leaving_rate = test.response.rate(virial(self.loads.records()) * kick.span());
        }
        self.articulations.add_impact_forces(state, kick, self.problem.articulations());
        *self.problem.articulations_mut() = first_articulations;
        Ok(outcome)
    }
}

/// Pairs of slots that connect the same bodies as the joints and bonds do.
fn connections(articulations: &Articulations, table: &ContactTable) -> impl Iterator<Item = Pair> {
    let bonded = table.patches.iter().flat_map(|rows| &rows.bonds).map(|&(_, pair)| pair);
    articulations.joined_pairs().chain(bonded)
}

impl Storage for Cpu {
    fn restart_kick(&mut self, state: &mut State, kick: Kick) -> Result<bool> {
        let has_started = state.bodies.history.iter().any(History::has_started);
        let is_first = !state.bodies.ranks().any(has_started);
        let has_restarted = state.restart_kick(kick);
        if has_restarted && is_first {
            // The solve found the impulses of half the substep.
            warm_start::store(&mut self.table, state, &self.contacts, &self.problem, kick.lag());
        }
        Ok(has_restarted)
    }

    fn sort(&mut self, state: &mut State) -> Result<()> {
        // The listed spheres are freed first, so that the sort's own lists can take their memory.
        self.neighbours = Neighbours::default();
        let is_single = state.bodies.ranks().is_single();
        let pairs = if is_single { Vec::new() } else { self.table.pair_counts(&state.bodies) };
        let placement = state.bodies.plan_sort(state.is_pinned(), &pairs);
        state.rearrange(&placement);
        state.bodies.add_servo_ghosts();
        self.table.renumber(&placement, &mut state.bodies);
        Ok(())
    }
}

/// The stages of a kick and of a move.
impl Cpu {
    /// Adds all applied forces to the velocities, and sets each body's alert distance.
    fn apply_forces(&mut self, state: &mut State, kick: Kick) {
        state.apply_prescribed(kick);
        state.forces.apply(&mut state.bodies, state.gravity, kick);
        for &(slot, impulse) in &self.outside_impulses {
            let [linear, angular] = state.scaled_change(slot as usize, impulse, kick.span());
            let body = &mut state.bodies.now[slot as usize];
            (body.velocity, body.spin) =
                (body.velocity + linear, body.spin + state.bodies.extras.unscaled(body, angular));
        }
        let (look_ahead, features) = (kick.look_ahead(), state.materials.features);
        state.bodies.update_dynamic(|slot, body, _| {
            body.is_in_bulk = self.table.odometers.in_bulk.get(slot) == Some(&true);
            // An inelastic collision with something at rest leaves the body's centre inside the sphere whose diameter
            // runs from `x` to `x + h v` (Thales's theorem). Only a faster body can push it outside that sphere.
            body.alert_distance +=
                0.5 * look_ahead * body.velocity.length() + features.attraction_range(body.radius);
        });
        if let Some(rate) = state.cell.as_ref().map(|test| test.response.rate(DMat3::ZERO)) {
            state.set_cell_rate(rate);
            let strain = look_ahead * norm(rate);
            state.bodies.update_dynamic(|_, body, _| {
                body.alert_distance += strain * (body.radius + body.alert_distance);
            });
        }
    }

    /// Runs the broad and the narrow phase, to find the contacts that may close within the time `h`.
    fn find_contacts(&mut self, state: &mut State, h: f64) -> Result<()> {
        self.neighbours.update(state, &mut self.table, MARGIN, |body| BoundingSphere {
            centre: body.position + body.velocity * (0.5 * h),
            radius: body.radius + body.alert_distance,
        })?;
        state.refresh_for_kick();
        self.contacts.find(state, &mut self.table, Search { h, margin: MARGIN, region: None });
        Ok(())
    }

    /// Turns contacts, bonds and joints into the solver's problem, with a first guess of their impulses.
    fn build_blocks(&mut self, state: &State, kick: Kick) -> Result<()> {
        let Self { table, contacts, articulations, problem, .. } = self;
        self.strategy.set_precision(problem, state);
        let level = SolveLevel::Velocities(kick);
        state.agreed_on_joints(articulations.build_rows(
            state,
            level,
            problem.articulations_mut(),
        ))?;
        contacts.find_yielding(state, table, kick);
        constraints::build(problem, state, table, contacts, Unknowns::Velocities(kick));
        if let Some(test) = &state.cell {
            cell::couple(problem, test.response, (state, table, contacts), kick.look_ahead());
        }
        if self.always_assembles || state.solver.needs_matrix() {
            constraints::unpack(problem, state, table, contacts, kick);
        }
        Ok(())
    }

    /// Finds the impulses, and adds them to the velocities.
    fn solve(&mut self, state: &mut State, kick: Kick) -> Result<Solved> {
        let (Outcome { mut sweeps, mut residual, .. }, mut has_new_pinch) =
            self.solve_by(state, kick, Strategy::solve_motion)?;
        if has_new_pinch {
            return Ok(Solved { sweeps, has_new_pinch, ..Solved::default() });
        }
        let contacts = self.store_forces(state, kick);
        // The contacts are read as they were built, so the cell moves with this rate only after both solves.
        let cell_rate = self.problem.cell_rate();
        if let (Some(rate), Some(cell)) = (cell_rate, &mut state.bodies.extras.deforming) {
            cell.leaving_rate = rate;
        }
        let solved = SolvedContacts {
            state,
            table: &self.table,
            contacts: &self.contacts,
            problem: &self.problem,
        };
        self.loads = Loads::of(solved, kick);
        if self.impacts.find(solved, &self.articulations, kick) {
            // An impulse is no first guess of a force. From so large a guess, friction can jam bodies that need not be.
            if state.bodies.are_very_few() && state.bonds.is_empty() {
                warm_start::store(&mut self.table, state, &self.contacts, &self.problem, kick.step);
            }
            let second;
            (second, has_new_pinch) = self.solve_restitution(state, kick)?;
            (sweeps, residual) = (sweeps + second.sweeps, residual.max(second.residual));
            self.impacts.apply_first(&mut state.bodies);
        } else {
            state.bodies.update_dynamic(|slot, body, extras| {
                let [linear, angular] = self.problem.velocity_change(slot);
                body.velocity += linear;
                body.spin += extras.unscaled(body, angular);
            });
        }
        if let (Some(rate), Some(cell)) = (cell_rate, &mut state.bodies.extras.deforming) {
            cell.now.rate = rate;
        }
        state.bodies.refresh_ghosts();
        if state.materials.features.keeps_points() && kick.phase != Phase::Closing {
            let points = self.solved(state).deflections(kick);
            state.deflections.propose(points);
        }
        self.breakaways = breakaway::errors(self.solved(state), kick);
        let updates = (sweeps * self.problem.constraints()) as u64;
        Ok(Solved {
            load_ratio: self.strategy.load_ratio(),
            sweeps,
            updates,
            residual,
            contacts,
            has_new_pinch,
        })
    }

    /// Moves the bodies, and corrects the drift of their joints. Returns whether every joint could be closed.
    fn integrate(&mut self, state: &mut State, kick: Kick) -> Result<bool> {
        if let Some(cell) = &state.bodies.extras.deforming {
            state.strain_cell(cell.now.rate * kick.h);
        }
        state.bodies.update_dynamic(|_, body, extras| {
            extras.drift(body, kick.h);
            body.alert_distance = 0.0;
        });
        moving_walls::advance(&mut state.bodies, kick.h);
        // With Baumgarte's stabilisation, joints are closed through the velocities alone.
        if state.solver.stabilization.is_some() {
            return Ok(true);
        }
        let level = SolveLevel::Velocities(kick);
        let are_closed =
            self.articulations.correct_positions(state, level, self.problem.articulations_mut());
        let are_closed = state.agreed_on_joints(are_closed)?;
        Ok(state.joints.is_empty() || state.bodies.ranks().of_root(are_closed))
    }

    /// Estimates the error in time of the move, and gives each body its verdict.
    fn estimate_error(
        &mut self,
        state: &mut State,
        kick: Kick,
        solved: &Solved,
    ) -> Result<Estimate> {
        let sets = self.table.components(&state.bodies);
        let edges = connections(&self.articulations, &self.table);
        let driven = self.articulations.driven_lengths(state);
        let judge = Judge::new(
            state,
            (&self.neighbours, &self.impacts, driven),
            &self.breakaways,
            kick,
            solved.residual,
        );
        // A deforming cell acts on all bodies at once, so none can take substeps by itself.
        let crowded = match state.cell {
            Some(_) => (0..)
                .zip(state.bodies.dynamic())
                .filter(|own| own.1.is_free())
                .map(|own| own.0)
                .collect(),
            None => self.outside_impulses.iter().map(|own| own.0).collect(),
        };
        let (estimate, verdicts, in_bulk) = judge.estimate(sets, edges, crowded);
        self.table.odometers.in_bulk = in_bulk;
        state.bodies.update_dynamic(|slot, body, _| body.verdict = verdicts[slot]);
        Ok(estimate)
    }

    /// Makes one round of projection. `round` counts the rounds that this substep has made before.
    fn project(
        &mut self,
        state: &mut State,
        violation: &Violation,
        round: usize,
    ) -> Result<Projected> {
        let Self { neighbours, table, projection, problem, projection_problem, .. } = self;
        if projection_problem.precision() != problem.precision() {
            *projection_problem = Problem::new(problem.precision());
        }
        // The projection has a problem of its own, so the velocity problem stays as it was solved. Only in a scene so
        // large that memory limits it are the projection's contacts packed into the velocity problem's memory.
        let is_large = state.bodies.partition.tiles() > MAX_TILES_WITH_OWN_PROBLEM;
        let problem = if is_large { problem } else { projection_problem };
        projection.project(
            state,
            (neighbours, table),
            (violation, round),
            problem,
            |problem, options| cairnsim_matrix::solve(problem, options).map_err(refused),
        )
    }
}

/// What the backend for a GPU needs of the one that it keeps for its machines.
impl Cpu {
    /// Sets the impulses that the next kicks add to the bodies in some slots, each with its moment about that body's
    /// position.
    pub(super) fn set_outside_impulses(&mut self, impulses: Vec<(u32, [DVec3; 2])>) {
        self.outside_impulses = impulses;
    }

    /// See [`Problem::responses`]. They are those of the last kick.
    pub(super) fn responses(&mut self, each: impl FnMut((u32, usize), u32, [f64; 6])) {
        self.problem.responses(each);
    }

    pub(super) fn save_for(&self, bodies: &Bodies, out: &mut dyn Write) -> io::Result<()> {
        // Every rank must take its turns, even after an error.
        let strategy = codec::write(out, &self.strategy);
        strategy.and(self.table.save(bodies, out)).and(self.neighbours.save(bodies, out))
    }

    pub(super) fn restore_for(
        &mut self,
        bodies: &mut Bodies,
        input: &mut dyn Read,
    ) -> io::Result<()> {
        self.strategy = codec::read(input)?;
        self.table = ContactTable::restore(bodies, input)?;
        self.neighbours = Neighbours::restore(bodies, input)?;
        Ok(())
    }
}

impl Backend for Cpu {
    fn kick(
        &mut self,
        state: &mut State,
        kick: Kick,
        _: usize,
        timings: &mut Timings,
    ) -> Result<Solved> {
        timed(&mut timings.forces, || {
            self.apply_forces(state, kick);
            self.check_finite(state)
        })?;
        timed(&mut timings.find_contacts, || self.find_contacts(state, kick.look_ahead()))?;
        timed(&mut timings.build_blocks, || self.build_blocks(state, kick))?;
        timed(&mut timings.solve, || self.solve(state, kick))
    }

    fn drift(
        &mut self,
        state: &mut State,
        kick: Kick,
        solved: &Solved,
    ) -> Result<(bool, Estimate)> {
        let joints_are_closed = self.integrate(state, kick);
        let joints_are_closed = self.check_finite(state).and(joints_are_closed)?;
        Ok((joints_are_closed, self.estimate_error(state, kick, solved)?))
    }

    fn work(&mut self, state: &mut State, kick: Kick) -> Result<Work> {
        self.loads.discard_deferred(&state.bodies);
        self.impacts.refresh_ghosts(&state.bodies);
        // The contacts are those of the bodies before their move, and so of the cell before its own.
        let moved = state.bodies.extras.cell;
        state.bodies.extras.cell = state.bodies.extras.start_cell();
        let work;
        (work, self.effects) =
            work::Tally { solved: self.solved(state), impacts: &self.impacts, kick }.work();
        state.bodies.extras.cell = moved;
        Ok(work)
    }

    fn take_effects(&mut self) -> Option<Vec<Effects>> {
        Some(std::mem::take(&mut self.effects))
    }

    fn measure_overlap(&mut self, state: &mut State, h: f64) -> Result<Violation> {
        self.projection.measure(state, (&mut self.neighbours, &mut self.table), h)
    }

    fn remove_overlap(
        &mut self,
        state: &mut State,
        violation: Violation,
        rounds: Range<usize>,
        timings: &mut Timings,
    ) -> Result<Projected> {
        let mut all = Projected { violation, ..Projected::default() };
        for round in rounds {
            if !needs_projection(&state.solver, &all.violation, round) {
                break;
            }
            let own =
                timed(&mut timings.remove_overlap, || self.project(state, &all.violation, round))?;
            all.updates += own.updates;
            all.potential_energy += own.potential_energy;
            all.violation =
                timed(&mut timings.measure_overlap, || self.measure_overlap(state, 0.0))?;
        }
        Ok(all)
    }

    fn accept_forces(
        &mut self,
        state: &mut State,
        kick: Kick,
        interval: Interval,
        report: &mut StepReport,
    ) -> Result<()> {
        if kick.phase != Phase::Closing {
            self.impacts.apply_leaving(&mut state.bodies);
        }
        if !state.accumulators.is_empty() {
            state.bodies.refresh_ghosts();
        }
        if let (Some(test), Some(cell)) = (&mut state.cell, &state.bodies.extras.deforming) {
            test.accept(&Vec::from_iter(self.loads.records()), &cell.start, interval.step_fraction);
        }
        record_contacts(state, &|visit| self.contact_records(visit), interval, report);
        for PointLoad { id, load, is_pinched, .. } in self.loads.on_tracked(&state.bodies) {
            if let Some(extra) = state.bodies.present(id).map(|body| body.extra as usize) {
                add_load(&mut state.bodies.extras.list[extra], load, is_pinched, interval);
            }
        }
        Ok(())
    }

    fn contact_records(&self, visit: &mut dyn FnMut(&ContactRecord)) {
        self.loads.records().for_each(visit);
    }

    fn touching_pairs(
        &mut self,
        state: &mut State,
        gap: f64,
        visit: &mut PairVisitor,
    ) -> Result<()> {
        state.bodies.update_dynamic(|_, body, _| body.alert_distance = gap);
        let found = self.find_contacts(state, 0.0);
        self.reset_alert_distances(state);
        found?;
        for (contacts, rows) in self.contacts.patches.iter().zip(&self.table.patches) {
            let each = |PairInSolve { pair, .. }, points: &[_]| visit(state, pair, points);
            contacts.visit(rows, (state, 0.0), |_, _| true, each);
        }
        Ok(())
    }

    fn save(&self, state: &State, out: &mut dyn Write) -> io::Result<()> {
        self.save_for(&state.bodies, out)
    }

    fn restore(&mut self, state: &mut State, input: &mut dyn Read) -> io::Result<()> {
        self.restore_for(&mut state.bodies, input).map(|()| state.refresh_deflections())
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        Box::new(self.clone())
    }

    fn wants_sorting(&self, state: &State) -> bool {
        let bodies = &state.bodies;
        bodies.needs_sorting
            || self.neighbours.wants_sorting(bodies)
            || VACANT_RATIO * bodies.vacated() > bodies.all_free_slots()
    }
}
