//! The backend for spheres that stay on the GPU.
//!
//! The host's copies of the spheres are out of date until they are fetched. Whatever edits the bodies on the host
//! fetches them first and raises their revision, which makes this backend upload them all again. A fetch by itself
//! never changes the GPU's bits.

mod storage;

use super::upload;
use crate::backend::accuracy::{Estimate, TimeError, chaotic_length};
use crate::backend::offload::device_error;
use crate::backend::policy::{projection_margin, projection_options};
use crate::backend::stages::{Backend, PairVisitor, Projected, Solved, Violation};
use crate::backend::sweep_budget::{SweepBudget, SweepBudgets};
use crate::base::error::{Error, Result};
use crate::base::ids::BodyId;
use crate::base::time::{Kick, Phase};
use crate::bodies::Bodies;
use crate::model::report::Overlap;
use crate::model::work::Work;
use crate::physics::contact_record::ContactRecord;
use crate::physics::moving_walls;
use crate::state::storage::Summary;
use crate::state::{State, unresolved};
use cairnsim_gpu::{DeviceError, Gpu, KickSums, ResidentSpheres, SavedState};
use cairnsim_snapshot::codec;
use cairnsim_solve::{Options, Outcome};
use cairnsim_tuning::contacts::MARGIN;
use glam::DVec3;
use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The resident backend.
pub(super) struct Resident {
    /// Saving or copying the spheres needs mutable access to them, although it changes none of their bits.
    spheres: Mutex<ResidentSpheres>,
    host: HostData,
}

/// What the host keeps of a resident scene.
#[derive(Clone, Default)]
struct HostData {
    /// The revision of the bodies that the GPU has.
    uploaded: Option<u64>,
    /// The revision of the columns that the GPU has.
    uploaded_columns: Option<u64>,
    /// Whether the GPU has moved its spheres since the host last had them.
    is_out_of_date: bool,
    summary: Option<Summary>,
    budgets: SweepBudgets,
    /// The force and torque on each tracked body in the last solve, with the index of its extra data.
    loads: Vec<(u32, [DVec3; 2])>,
    /// The errors and the work of the last kick.
    sums: KickSums,
    /// The contact forces of the last solve, if they are measured or recorded.
    records: Vec<ContactRecord>,
    /// If this backend is a copy whose spheres could not be copied, the error that it gives when it is used.
    copy_error: Option<Error>,
}

/// Whether measures or recorded contacts make the host read every body in every substep.
fn host_reads_all(state: &State) -> bool {
    state.records_contacts || !state.accumulators.is_empty()
}

/// Gives the GPU the walls, if it lacks them or any of them moves.
fn update_walls(spheres: &mut ResidentSpheres, bodies: &Bodies) -> Result<(), DeviceError> {
    match spheres.needs_walls() || bodies.moving_walls().next().is_some() {
        true => spheres.set_walls(&upload::walls(bodies)),
        false => Ok(()),
    }
}

impl Resident {
    pub fn new(gpu: &Gpu) -> Self {
        Self { spheres: Mutex::new(ResidentSpheres::new(gpu)), host: HostData::default() }
    }

    fn spheres(&self) -> MutexGuard<'_, ResidentSpheres> {
        self.spheres.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` on the GPU, and turns its error into one for users. A number that is not finite spreads to many
    /// bodies in a solve, so that error names the body that began the substep fastest.
    fn on_gpu<T>(
        &self,
        work: impl FnOnce(&mut ResidentSpheres) -> Result<T, DeviceError>,
    ) -> Result<T> {
        self.host.copy_error.clone().map_or(Ok(()), Err)?;
        let mut spheres = self.spheres();
        work(&mut spheres).map_err(|error| {
            match (error == DeviceError::NonFinite).then(|| spheres.fastest()) {
                Some(Ok(Some(id))) => Error::NonFinite { body: BodyId(id) },
                _ => device_error(error),
            }
        })
    }

    /// Whether the GPU has every edit that the host has made to the bodies.
    fn is_uploaded(&self, bodies: &Bodies) -> bool {
        self.host.uploaded == Some(bodies.revision)
    }

    /// Uploads all spheres if the host has edited any, and their columns likewise. The columns can go by themselves,
    /// because a new upload of the spheres would change the bits of their motion.
    fn upload(&mut self, bodies: &Bodies) -> Result<()> {
        if !self.is_uploaded(bodies) {
            (self.host.uploaded, self.host.uploaded_columns) = (None, None);
            self.on_gpu(|spheres| spheres.upload(upload::space(bodies), upload::spheres(bodies)))?;
            self.host.uploaded = Some(bodies.revision);
        }
        let columns = &bodies.columns;
        if self.host.uploaded_columns != Some(columns.revision) {
            let row_of = |id| bodies.slot(BodyId(id)).map_or(&[][..], |slot| columns.row(slot));
            self.on_gpu(|spheres| spheres.upload_columns(columns.list().len(), row_of))?;
            self.host.uploaded_columns = Some(columns.revision);
        }
        Ok(())
    }

    /// Makes one of the two solves of a kick, within its `budget`.
    fn sweep(
        &mut self,
        state: &State,
        budget: fn(&mut SweepBudgets) -> &mut SweepBudget,
        solve: fn(&mut ResidentSpheres, &Options) -> Result<Outcome, DeviceError>,
    ) -> Result<Outcome> {
        let contacts = self.spheres().contacts();
        let options = budget(&mut self.host.budgets).options(&state.solver, contacts, [0.0, 1.0]);
        let outcome = self.on_gpu(|spheres| solve(spheres, &options))?;
        // The GPU does not compute the ratio of masses, so its budget never grows for a heavy load.
        budget(&mut self.host.budgets).subtract(outcome, 1.0);
        Ok(outcome)
    }
}

impl Backend for Resident {
    /// There is nothing to do, because the kernel that applies the forces is queued by `find_contacts`.
    fn apply_forces(&mut self, _: &mut State, _: Kick) {}

    fn find_contacts(&mut self, state: &State, _h: f64) -> Result<()> {
        self.on_gpu(|spheres| {
            update_walls(spheres, &state.bodies).and_then(|()| spheres.find_contacts(MARGIN))
        })
    }

    fn build_blocks(&mut self, state: &State, _kick: Kick) -> Result<()> {
        self.on_gpu(|spheres| {
            spheres.set_laws(upload::laws(state)).and_then(|()| spheres.build_blocks())
        })
    }

    fn solve(&mut self, state: &mut State, kick: Kick) -> Result<Solved> {
        let Outcome { mut sweeps, mut residual, .. } =
            self.sweep(state, |budgets| &mut budgets.motion, ResidentSpheres::solve)?;
        let may_bounce =
            kick.phase != Phase::Closing && state.materials.features.max_restitution > 0.0;
        if may_bounce && self.on_gpu(ResidentSpheres::find_impacts)? {
            let second = self.sweep(
                state,
                |budgets| &mut budgets.restitution,
                ResidentSpheres::solve_impacts,
            )?;
            (sweeps, residual) = (sweeps + second.sweeps, residual.max(second.residual));
        }
        let (sums, loads) = self.on_gpu(ResidentSpheres::apply_impulses)?;
        self.host.sums = sums;
        let by_extra = |(id, load)| Some((state.bodies.present(BodyId(id))?.extra, load));
        self.host.loads = loads.into_iter().filter_map(by_extra).collect();
        let forces = if host_reads_all(state) {
            self.on_gpu(ResidentSpheres::contact_forces)?
        } else {
            Vec::new()
        };
        self.host.records = forces
            .into_iter()
            .filter_map(|force| upload::contact_record(&state.bodies, force))
            .collect();
        let updates = (sweeps * self.spheres().contacts()) as u64;
        Ok(Solved { sweeps, updates, residual, contacts: sums.loaded, ..Solved::default() })
    }

    fn integrate(&mut self, state: &mut State, kick: Kick) -> Result<bool> {
        self.spheres().integrate();
        moving_walls::advance(&mut state.bodies, kick.h);
        Ok(true)
    }

    /// The solve has summed the errors, and each sphere gets its verdict when the kick is closed.
    fn estimate_error(&mut self, state: &mut State, kick: Kick, _: &Solved) -> Result<Estimate> {
        let mut bulk = TimeError::of_sums(self.host.sums.errors, state.bodies.totals.count);
        let tolerance =
            state.solver.accuracy * chaotic_length(f64::INFINITY) * state.bodies.mean.size;
        bulk.add_unaveraged(unresolved::of_all(state, kick) / tolerance);
        Ok(Estimate { bulk, ..Estimate::default() })
    }

    fn work(&mut self, _: &State, _: Kick) -> Result<Work> {
        let KickSums { forces, walls, impacts, friction, rolling, cohesion, .. } = self.host.sums;
        Ok(Work { forces, walls, impacts, friction, rolling, cohesion, ..Work::default() })
    }

    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Violation> {
        self.upload(&state.bodies)?;
        let found = self.on_gpu(|spheres| {
            update_walls(spheres, &state.bodies).and_then(|()| spheres.measure_overlap(h))
        })?;
        let overlap =
            found.deepest.map(|(depth, ids)| Overlap { depth, bodies: Some(ids.map(BodyId)) });
        Ok(Violation {
            overlap: overlap.unwrap_or_default(),
            has_tunnelled: found.tunnelled,
            ..Violation::default()
        })
    }

    fn remove_overlap(
        &mut self,
        state: &mut State,
        violation: &Violation,
        _round: usize,
    ) -> Result<Projected> {
        let mean_size = self.spheres().typical_size();
        let options = |contacts| projection_options(state, violation, mean_size, contacts);
        // The moment is `Σ m Δx`, in kg m.
        let (updates, moment) =
            self.on_gpu(|spheres| spheres.remove_overlap(projection_margin(violation), options))?;
        Ok(Projected { updates, potential_energy: -state.gravity.dot(moment) })
    }

    fn apply_restitution(&mut self, _state: &mut State) {
        self.spheres().apply_restitution();
    }

    fn loads(&self, add: &mut dyn FnMut(u32, [DVec3; 2], bool)) {
        self.host.loads.iter().for_each(|&(extra, load)| add(extra, load, false));
    }

    fn contact_records(&self, visit: &mut dyn FnMut(&ContactRecord)) {
        self.host.records.iter().for_each(visit);
    }

    fn touching_pairs(&mut self, _: &mut State, _gap: f64, _: &mut PairVisitor) -> Result<()> {
        unreachable!("only bonding asks for these, and a scene with mortar is not resident")
    }

    fn save(&self, state: &State, out: &mut dyn Write) -> io::Result<()> {
        let saved = self.on_gpu(ResidentSpheres::save).map_err(io::Error::other)?;
        codec::write(out, &(saved, &self.host.budgets, self.is_uploaded(&state.bodies)))
    }

    fn restore(&mut self, state: &State, input: &mut dyn Read) -> io::Result<()> {
        let (saved, budgets, is_uploaded): (SavedState, _, bool) = codec::read(input)?;
        codec::require(self.spheres().can_restore(&saved))?;
        (self.host.budgets, self.host.uploaded) =
            (budgets, is_uploaded.then_some(state.bodies.revision));
        self.host.uploaded_columns = None;
        self.on_gpu(|spheres| spheres.restore(upload::space(&state.bodies), saved))
            .map_err(io::Error::other)
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        let mut copy = ResidentSpheres::new(self.spheres().gpu());
        let copy_error =
            self.on_gpu(|spheres| copy.restore(spheres.space(), spheres.save()?)).err();
        Box::new(Self {
            spheres: Mutex::new(copy),
            host: HostData { copy_error, ..self.host.clone() },
        })
    }

    /// The GPU sorts its spheres by itself, and the order of the host's copies does not matter to it.
    fn wants_sorting(&self, _state: &State) -> bool {
        false
    }
}
