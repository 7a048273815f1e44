//! An attempt at a substep: the kick, the move, and the measurement and the removal of overlap. The host queues the
//! phases that it expects, and waits for the device once unless it has guessed too few.

use super::data::{self, Counts, Deepest, Status, SweepSettings};
use super::forecast::{Solve, with_spare};
use super::interface::{ContactForce, ContactLaw, Corrected, Kicked, Overlap, Projection, Solves};
use super::phases::{SECTION_CONTACTS, solve_number};
use super::system::{LoadTarget, Metadata, ResidentBodies, checked};
use super::units::to_f64;
use crate::constants::{
    BOUNCED, BOUNCING, ERRORS, FINISHED, HALTED, MOMENT, MOMENTUM, MOVING, OF_CONTACTS, OF_FORCES,
    OF_WALLS, PARTING, PHASES, PREDICTING, PROJECTED, SEARCHING, SELECTING, SOLVES, SOLVING,
};
use crate::error::{DeviceError, Result};
use crate::runtime::session::{Params, items};
use crate::runtime::usage::Stage;
use cairnsim_solve::{FrictionModel, Method, NncgSettings, Options, Outcome};
use cairnsim_tuning::gpu::SPARE_DIVISOR;
use cairnsim_tuning::neighbours::{MAX_PAIRS_PER_BODY, SPARE_PAIRS};
use cairnsim_tuning::projection::{FROZEN_ROUNDS, FROZEN_SWEEPS, MAX_ROUNDS};
use glam::DVec3;

/// What the host has read at the end of some phases: the status, and the bytes of the loads, the carriers and the
/// pinches.
type Results = (Status, [Vec<u8>; 3]);

fn overlap(Deepest { depth, ids }: Deepest) -> Option<Overlap> {
    (depth > 0.0).then_some((depth.into(), ids))
}

impl ResidentBodies {
    /// Replaces the contact laws. They are the lower triangle of the table of all pairs of materials, row by row.
    pub fn set_laws<'a>(&mut self, laws: impl Iterator<Item = ContactLaw<'a>>) -> Result<()> {
        let (units, mut points) = (self.metadata.units, Vec::new());
        let convert = |law: ContactLaw| {
            let curves = law.curves.unwrap_or_default().map(|curve| {
                points.extend(
                    curve.iter().map(|&[speed, value]| [units.scalar(speed), value as f32]),
                );
                [points.len() - curve.len(), points.len()].map(|end| end as u32)
            });
            let [modulus, shear_ratio] = law.hertz.unwrap_or_default();
            data::Law {
                curves: bytemuck::cast(curves),
                friction: law.friction as f32,
                static_friction: law.static_friction as f32,
                restitution: law.restitution as f32,
                cohesion: (law.cohesion / units.force()) as f32,
                range: law.cohesion_range.map_or(-1.0, |range| units.scalar(range)),
                rolling: law.rolling_friction as f32,
                spinning: law.spinning_friction as f32,
                is_varying: law.curves.is_some().into(),
                modulus: (modulus * units.length / units.mass) as f32,
                shear_ratio: shear_ratio as f32,
                damping_ratio: law.damping_ratio as f32,
                pull: (law.adhesion.pull / units.mass) as f32,
                dry_range: (law.adhesion.dry_range / units.length.powi(2).cbrt()) as f32,
                volume: (law.adhesion.volume[0] / units.length.powi(3)) as f32,
                volume_factor: law.adhesion.volume[1] as f32,
                rupture: law.adhesion.rupture as f32,
                passes: law.passes.into(),
                conductance: (law.conductances[0] / units.energy().powi(2).cbrt()) as f32,
                conductivity: (law.conductances[1] / units.force()) as f32,
                heating: law.heating as f32,
            }
        };
        let laws: Vec<_> = laws.map(convert).collect();
        self.adheres = laws.iter().any(|law| law.pull > 0.0);
        let is_elastic = laws.iter().any(|law| law.modulus > 0.0);
        self.scene.is_elastic = (is_elastic || self.adheres).into();
        self.scene.has_passing = laws.iter().any(|law| law.passes != 0).into();
        self.write_if_changed("laws", &laws)?;
        self.write_if_changed("curves", &points)
    }

    fn sweep_settings(&self, options: &Options) -> SweepSettings {
        let count = |count: usize| count.min(u32::MAX as usize) as u32;
        let NncgSettings { noise_roundings, rise_per_sweep } =
            NncgSettings::of(self.metadata.has_shapes);
        SweepSettings {
            is_relaxed: (options.friction_model == FrictionModel::Relaxed).into(),
            is_nncg: (options.method == Method::Nncg).into(),
            is_jacobi: (options.method == Method::Jacobi).into(),
            is_symmetric: (options.method == Method::Ssor).into(),
            max_sweeps: count(options.max_sweeps),
            spare_sweeps: count(options.spare_sweeps),
            omega: options.omega as f32,
            lambda: options.lambda as f32,
            tolerance: options.tolerance as f32,
            secondary_tolerance: options.secondary_tolerance as f32,
            rise_per_sweep: rise_per_sweep as f32,
            noise_floor: noise_roundings as f32 * f32::EPSILON,
        }
    }

    /// Sets how overlap is removed, after the bodies have moved for `travel_time`.
    fn set_projection(&mut self, projection: &Projection, travel_time: f64) {
        self.scene.solves[2] = self.sweep_settings(&projection.options);
        self.scene.rounds = projection.rounds.min(MAX_ROUNDS) as u32;
        self.scene.max_overlap = projection.max_overlap as f32;
        self.scene.overlap_trigger = projection.trigger as f32;
        self.scene.travel_time = travel_time as f32;
    }

    /// The sweeps to queue for the solve of this `phase`, which has `made` some already.
    fn sweeps_to_queue(&self, phase: u32, made: usize) -> usize {
        let number = solve_number(phase);
        let is_frozen = (2..2 + FROZEN_ROUNDS).contains(&number) && self.is_granular();
        let limit = if is_frozen {
            FROZEN_SWEEPS
        } else {
            self.scene.solves[number.min(2)].max_sweeps as usize
        };
        with_spare(self.forecast.solves[number].sweeps)
            .max(2 * made)
            .min(limit)
            .saturating_sub(made)
            .max(1)
    }

    /// Queues the phase that is `due`, and those that are expected to follow it before `end`. `made` are the sweeps
    /// that the first has made, if it is a solve.
    fn queue_from(&mut self, due: u32, made: usize, end: u32) -> Result<()> {
        let last = PHASES * self.scene.rounds + SELECTING;
        for phase in (due..last.min(end))
            .filter(|&phase| phase < FINISHED || (SEARCHING..FINISHED).contains(&(phase % PHASES)))
        {
            let (number, task) = (solve_number(phase), phase % PHASES);
            // A solve that has begun is expected, whatever the last attempts did.
            let is_expected = self.forecast.solves.get(number).is_some_and(Solve::is_expected)
                || due > PREDICTING
                    && (due..due + 3).contains(&phase)
                    && [BOUNCING, SELECTING, PARTING].contains(&(due % PHASES));
            match task {
                BOUNCING | BOUNCED
                    if phase > due && !(is_expected && self.scene.may_bounce != 0) => {}
                SELECTING if phase > due && !is_expected => break,
                SEARCHING
                    if phase > due.max(PHASES)
                        && !self.forecast.solves[number - 1].is_followed_by_search() => {}
                SOLVING | BOUNCING | PARTING => {
                    let sweeps = self.sweeps_to_queue(phase, if phase == due { made } else { 0 });
                    self.queue_sweeps(phase, sweeps);
                }
                _ => self.queue_phase(phase)?,
            }
        }
        Ok(())
    }

    /// Makes room for lists that have been this long, and for some growth.
    fn make_room(&mut self, Counts { pairs, contacts, copies, .. }: Counts) -> Result<()> {
        let slots = self.metadata.slots;
        if pairs.max(contacts) as usize > MAX_PAIRS_PER_BODY * slots + SPARE_PAIRS {
            return Err(DeviceError::Crowded);
        }
        let grown = |count: u32, room: u32| match count as usize
            + count as usize / (2 * SPARE_DIVISOR)
            < room as usize
        {
            true => room,
            false => with_spare(count as usize) as u32,
        };
        // A list that has not been made yet is guessed from the one that it is made of.
        let (room, pairs) = (self.room(), pairs.max(slots as u32));
        let contacts = if contacts == 0 && room.contacts <= pairs { pairs } else { contacts };
        let copies = if copies == 0 { contacts / 2 } else { copies };
        self.reserve_lists(Counts {
            pairs: grown(pairs, room.pairs),
            contacts: grown(contacts, room.contacts),
            copies: grown(copies, room.copies),
            splits: 0,
        })
    }

    /// Runs the phases from `first` until the attempt is finished, or `end` is due.
    fn run_phases(&mut self, first: u32, end: u32) -> Result<Results> {
        let (mut due, mut made) = (first, 0);
        let bins = if first == PREDICTING { self.load_bins()[1].end } else { 0 };
        self.session.reserve(&["load_bins"], bins)?;
        loop {
            self.queue_from(due, made, end)?;
            let wanted = [
                ("status", 1),
                ("load_bins", bins),
                ("carriers", self.walls.carriers),
                ("pinches", self.scene.pinches as usize),
            ];
            let [status, results @ ..] = self.session.read_all(wanted)?;
            let status = checked(&status)?;
            (due, made) = (status.phase & !HALTED, status.progress.sweeps as usize);
            self.make_room(status.peaks)?;
            if due == end || due % PHASES == FINISHED {
                return Ok((status, results));
            }
            self.begin(Stage::FindContacts)?;
            if status.phase != due {
                self.session.run("enter_phase", 1, Params::operand(due));
            }
        }
    }

    /// Applies the forces, and solves for the impulses of the contacts. `projection` gives the target for overlap. If
    /// the walls' poses after the move are known already, the bodies may go on to `move_and_correct` without a wait
    /// between.
    pub fn kick(
        &mut self,
        solves: &Solves,
        projection: &Projection,
        also_moves: bool,
    ) -> Result<(Kicked, Option<Corrected>)> {
        self.scene.solves[0] = self.sweep_settings(&solves.motion);
        self.scene.solves[1] =
            solves.restitution.map(|options| self.sweep_settings(&options)).unwrap_or_default();
        self.scene.may_bounce = solves.restitution.is_some().into();
        self.set_projection(projection, self.settings.h);
        self.trial = self.deflects().then(Default::default);
        self.make_room(Counts::default())?;
        if self.settings.resists && !self.metadata.solved.1 {
            self.session.clear("extra_loads", self.metadata.solved.0)?;
        }
        self.begin(Stage::Forces)?;
        self.session.clear("status", 1)?;
        self.run_on_bodies("apply_forces", Params::NONE);
        let (status, [bins, carriers, pinches]) =
            self.run_phases(PREDICTING, if also_moves { u32::MAX } else { MOVING })?;
        self.forecast.observe(&status, 0..2);
        self.metadata.solved = (status.outcomes[0].counts.contacts as usize, self.settings.resists);
        self.count_sweeps(&status);
        Ok((
            self.kicked(&status, [&bins, &pinches]),
            also_moves.then(|| self.corrected(&status, [&carriers, &pinches])),
        ))
    }

    /// Moves the bodies after a kick, checks their paths, and removes their overlap.
    pub fn move_and_correct(&mut self, projection: &Projection) -> Result<Corrected> {
        self.correct_from(MOVING, projection, self.settings.h)
    }

    /// Measures the overlap of the bodies where they are, and removes it.
    pub fn correct(&mut self, projection: &Projection) -> Result<Corrected> {
        self.correct_from(SEARCHING, projection, 0.0)
    }

    fn correct_from(
        &mut self,
        phase: u32,
        projection: &Projection,
        travel_time: f64,
    ) -> Result<Corrected> {
        self.set_projection(projection, travel_time);
        self.make_room(Counts::default())?;
        self.begin(Stage::MeasureOverlap)?;
        self.session.run("begin_correction", 1, Params::operand(phase));
        let (status, [_, carriers, pinches]) = self.run_phases(phase, u32::MAX)?;
        Ok(self.corrected(&status, [&carriers, &pinches]))
    }

    /// Adds the bytes that the sweeps of a kick have read and written to the device's usage.
    fn count_sweeps(&mut self, status: &Status) {
        let size = |name| self.session.bytes(name, 1);
        let (velocity, is_general) = (size("copy_velocities"), u64::from(self.is_general()));
        // A contact reads both its impulses and writes one, and reads the mobility of each end. With lever arms it also
        // reads the frame of each end's body.
        let contact = size("normals")
            + 2 * size("mobilities")
            + size("biases")
            + 3 * size("even_impulses")
            + is_general * (size("levers") + 2 * (size("frames") + 4))
            + u64::from(self.settings.resists) * (size("resistances") + size("even_impulses"));
        // A copy reads its body's two velocities and its own two entries, and after the sweep one of them again.
        let copy = 2 * size("copies") + size("shares") + size("velocities") + velocity;
        for data::Outcome { sweeps, counts, .. } in &status.outcomes[..2] {
            let [contacts, copies, splits] =
                [counts.contacts, counts.copies, counts.splits].map(u64::from);
            // The merge reads every copy but those of the bodies that have only one.
            let whole = (self.metadata.present.count as u64)
                .saturating_sub(splits)
                .min(copies.saturating_sub(2 * splits));
            let merge = splits * (size("splits") + velocity) + (copies - whole) * velocity;
            let tiles = contacts.div_ceil(SECTION_CONTACTS as u64)
                * (size("tiles") + 2 * size("section_norms"));
            self.session.gpu.count(|usage| {
                usage.swept +=
                    u64::from(*sweeps) * (contacts * contact + copies * copy + merge + tiles);
                usage.updates += u64::from(*sweeps) * contacts;
            });
        }
    }

    /// The results of a kick, in SI units.
    fn kicked(&mut self, status: &Status, [bins, pinches]: [&[u8]; 2]) -> Kicked {
        let (stored, (bonded, stored_in_bonds)) = (self.note_trial(status), self.bonded(status));
        let (Metadata { units, grid, present, .. }, settings) = (&self.metadata, &self.settings);
        let sums = |entry: u32| to_f64(&status.sums[entry as usize]);
        let energies = |entry: u32| sums(entry) * units.energy();
        let of_gravity = settings.gravity_changes.map_or(0.0, |[before, after]| {
            let moment = sums(MOMENT) * units.force() + grid.origin * present.mass;
            after.dot(moment + sums(MOMENTUM) * (units.force() * settings.h)) - before.dot(moment)
        });
        let outcome = |own: data::Outcome| Outcome {
            sweeps: own.sweeps as usize,
            residual: own.residual.into(),
            load_ratio: own.load_ratio.into(),
        };
        let load = |(LoadTarget { tracked_id, arm }, bins): (_, [[f32; 3]; 2])| {
            let [force, torque] = bins.map(|bin| to_f64(&bin) * units.force());
            Some((tracked_id?, [force, torque * units.length + arm.cross(force)]))
        };
        let [loads, pinch_loads] = self.load_bins().map(|range| {
            let sums = items(bins).skip(range.start / 2).take(range.len() / 2);
            self.load_targets().into_iter().zip(sums).filter_map(load).collect()
        });
        let ([impacts, friction, cohesion], [walls, rolling, bonds]) =
            (energies(OF_CONTACTS).into(), energies(OF_WALLS).into());
        Kicked {
            motion: outcome(status.outcomes[0]),
            restitution: (status.has_impacts != 0).then(|| outcome(status.outcomes[1])),
            contacts: status.outcomes[0].counts.contacts as usize,
            loaded: status.loaded as usize,
            loaded_on_faces: status.loaded_on_faces as usize,
            errors: [sums(ERRORS).x, sums(ERRORS).y],
            forces: energies(OF_FORCES).x + of_gravity,
            drag: energies(OF_FORCES).y,
            walls,
            impacts: impacts - stored[0],
            friction: friction - stored[1],
            rolling,
            cohesion,
            bonds: bonds - stored_in_bonds,
            bonded,
            heat_rate: f32::from_bits(status.heat_rate).into(),
            elastic_depth: overlap(status.deflected),
            loads,
            pinch_loads,
            pinches: self.read_pinches(pinches),
            new_pinch: (status.seed.is_pinched != 0).then_some(status.seed.ids),
        }
    }

    /// The results of a correction, in SI units.
    fn corrected(&mut self, status: &Status, [carriers, pinches]: [&[u8]; 2]) -> Corrected {
        if self.scene.rounds > 0 {
            self.forecast.observe(status, 2..SOLVES);
        }
        let units = self.metadata.units;
        let displacement = |data::Carrier { displacement: [shift, turn], .. }| {
            [to_f64(&shift) * units.length, to_f64(&turn)]
        };
        Corrected {
            before: overlap(status.after_move),
            after: overlap(status.deepest),
            has_tunnelled: status.tunnelled != 0,
            updates: status.outcomes[2..]
                .iter()
                .map(|own| u64::from(own.sweeps) * u64::from(own.counts.contacts))
                .sum(),
            moment: to_f64(&status.sums[PROJECTED as usize]) * units.force(),
            pinches: self.read_pinches(pinches),
            displacements: items(carriers).map(displacement).collect(),
        }
    }

    /// Downloads the contacts that carried force in the last kick, whose settings must have asked for them.
    pub fn contact_forces(&mut self) -> Result<Vec<ContactForce>> {
        let units = self.metadata.units;
        let records: Vec<data::ContactRecord> =
            self.session.read("contact_records", self.metadata.solved.0)?;
        let forces = records.into_iter().map(|own| ContactForce {
            ids: [own.first, own.second],
            normal: to_f64(&own.normal).normalize_or(DVec3::Z),
            gap: f64::from(own.gap) * units.length,
            arm: to_f64(&own.arm) * units.length,
            force: to_f64(&own.force) * units.force(),
        });
        Ok(forces.filter(|contact| contact.force != DVec3::ZERO).collect())
    }
}
