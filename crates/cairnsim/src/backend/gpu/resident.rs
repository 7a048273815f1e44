//! The stages for spheres that stay on the device.
//!
//! The state's copies of them go stale, and those that leave stay in its list, until they are fetched. Whatever
//! changes the bodies on the host fetches them first and gives the state a new arrangement, and then all are
//! uploaded again. A fetch alone never changes the device's bits.

mod storage;

use super::{failed, upload};
use crate::backend::cpu::{MARGIN, projection_margin, projection_options};
use crate::backend::stages::{Backend, Projected, Solved, Violation, Visitor};
use crate::backend::sweep_budget::SweepBudget;
use crate::base::codec;
use crate::base::error::{Error, Result};
use crate::base::ids::BodyId;
use crate::base::time::{Kick, Phase};
use crate::model::report::Overlap;
use crate::physics::contact_record::ContactRecord;
use crate::physics::moving_walls;
use crate::state::State;
use crate::state::storage::Summary;
use cairnsim_gpu::{DeviceError, Gpu, ResidentSpheres, SavedState};
use cairnsim_solve::{Options, Outcome};
use glam::DVec3;
use std::io::{self, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) struct Resident {
    /// Reading the device changes a bed, though not its bits.
    bed: Mutex<ResidentSpheres>,
    books: Books,
}

#[derive(Clone)]
struct Books {
    /// The arrangement and the number of bodies of the state that the device was given.
    given: Option<(u64, usize)>,
    /// Whether the device has moved its spheres since the state had them.
    is_ahead: bool,
    summary: Option<Summary>,
    /// For the first solve of a substep, and for its impacts.
    efforts: [SweepBudget; 2],
    /// Of the last solve. The loads are by detail.
    loads: Vec<(u32, [DVec3; 2])>,
    touches: Vec<ContactRecord>,
    /// Why this is a copy without its spheres.
    loss: Option<Error>,
}

/// Whether the host looks at every body in every substep.
fn is_watched(state: &State) -> bool {
    state.records_contacts || !state.accumulators.is_empty()
}

fn mark(state: &State) -> Option<(u64, usize)> {
    Some((state.bodies.numbering, state.bodies.now.len()))
}

impl Resident {
    pub fn new(gpu: &Gpu) -> Self {
        let books = Books {
            given: None,
            is_ahead: false,
            summary: None,
            efforts: [SweepBudget::new(), SweepBudget::new()],
            loads: Vec::new(),
            touches: Vec::new(),
            loss: None,
        };
        Self { bed: Mutex::new(ResidentSpheres::new(gpu)), books }
    }

    fn bed(&self) -> MutexGuard<'_, ResidentSpheres> {
        self.bed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One bad number spreads through a solve, so the body that went in fastest is named.
    fn on_bed<T>(
        &self,
        work: impl FnOnce(&mut ResidentSpheres) -> Result<T, DeviceError>,
    ) -> Result<T> {
        self.books.loss.clone().map_or(Ok(()), Err)?;
        let mut bed = self.bed();
        work(&mut bed).map_err(|fault| {
            match (fault == DeviceError::NonFinite).then(|| bed.fastest()) {
                Some(Ok(Some(id))) => Error::NonFinite { body: BodyId(id) },
                _ => failed(fault),
            }
        })
    }

    /// Gives the device whatever has changed on the host.
    fn update(&mut self, state: &State) -> Result<()> {
        if self.books.given != mark(state) {
            self.books.given = None;
            self.on_bed(|bed| bed.upload(upload::space(state), upload::spheres(state)))?;
            self.books.given = mark(state);
        }
        Ok(())
    }

    fn lay_walls(bed: &mut ResidentSpheres, state: &State) -> Result<(), DeviceError> {
        match bed.needs_walls() || state.bodies.moving_walls().next().is_some() {
            true => bed.set_walls(&upload::walls(state)),
            false => Ok(()),
        }
    }

    fn sweep(
        &mut self,
        state: &State,
        round: usize,
        solve: fn(&mut ResidentSpheres, &Options) -> Result<Outcome, DeviceError>,
    ) -> Result<Outcome> {
        let contacts = self.bed().contacts();
        let options = self.books.efforts[round].grant(&state.solver, contacts, 0.0);
        let outcome = self.on_bed(|bed| solve(bed, &options))?;
        // The device knows no ratio of masses.
        self.books.efforts[round].spend(outcome, 1.0);
        Ok(outcome)
    }
}

impl Backend for Resident {
    /// The kernel is queued with the search for contacts, whose settings it shares.
    fn apply_forces(&mut self, state: &mut State, kick: Kick) {
        self.bed().set_settings(upload::setting(state, kick));
    }

    fn find_contacts(&mut self, state: &State, _h: f64) -> Result<()> {
        self.on_bed(|bed| Self::lay_walls(bed, state).and_then(|()| bed.find_contacts(MARGIN)))
    }

    fn build_blocks(&mut self, state: &State, _kick: Kick) -> Result<()> {
        self.on_bed(|bed| bed.set_laws(upload::laws(state)).and_then(|()| bed.build_blocks()))
    }

    fn solve(&mut self, state: &mut State, kick: Kick) -> Result<Solved> {
        let Outcome { mut sweeps, mut residual, .. } =
            self.sweep(state, 0, ResidentSpheres::solve)?;
        let may_bounce =
            kick.phase != Phase::Closing && state.materials.features.max_restitution > 0.0;
        if may_bounce && self.on_bed(ResidentSpheres::find_impacts)? {
            let second = self.sweep(state, 1, ResidentSpheres::solve_impacts)?;
            (sweeps, residual) = (sweeps + second.sweeps, residual.max(second.residual));
        }
        let (contacts, loads) = self.on_bed(ResidentSpheres::apply_impulses)?;
        let by_detail = |(id, load)| Some((state.bodies.present(BodyId(id))?.extra, load));
        self.books.loads = loads.into_iter().filter_map(by_detail).collect();
        let touches = if is_watched(state) {
            self.on_bed(ResidentSpheres::contact_forces)?
        } else {
            Vec::new()
        };
        self.books.touches =
            touches.into_iter().filter_map(|touch| upload::touch(state, touch)).collect();
        Ok(Solved {
            burden: 0.0,
            sweeps,
            updates: (sweeps * self.bed().contacts()) as u64,
            residual,
            contacts,
        })
    }

    fn integrate(&mut self, state: &mut State, kick: Kick) -> Result<bool> {
        self.bed().integrate();
        moving_walls::advance(&mut state.bodies, kick.h);
        Ok(true)
    }

    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Violation> {
        self.update(state)?;
        let found =
            self.on_bed(|bed| Self::lay_walls(bed, state).and_then(|()| bed.measure_overlap(h)))?;
        let overlap =
            found.deepest.map(|(depth, ids)| Overlap { depth, bodies: Some(ids.map(BodyId)) });
        Ok(Violation {
            overlap: overlap.unwrap_or_default(),
            crashed: found.tunnelled,
            ..Violation::default()
        })
    }

    fn remove_overlap(
        &mut self,
        state: &mut State,
        survey: &Violation,
        _round: usize,
    ) -> Result<Projected> {
        let typical = self.bed().typical_size();
        let options = |contacts| projection_options(state, survey, typical, contacts);
        let (updates, moment) =
            self.on_bed(|bed| bed.remove_overlap(projection_margin(survey), options))?;
        Ok(Projected { updates, potential_energy: -state.gravity.dot(moment) })
    }

    fn rebound(&mut self, _state: &mut State) {
        self.bed().apply_restitution();
    }

    fn loads(&self, add: &mut dyn FnMut(u32, [DVec3; 2])) {
        self.books.loads.iter().for_each(|&(detail, load)| add(detail, load));
    }

    fn touches(&self, visit: &mut dyn FnMut(&ContactRecord)) {
        self.books.touches.iter().for_each(visit);
    }

    fn touching(&mut self, _: &mut State, _gap: f64, _: &mut Visitor) -> Result<()> {
        unreachable!("only mortar asks, and a scene with mortar is not resident")
    }

    fn save(&self, state: &State, out: &mut dyn Write) -> io::Result<()> {
        let image = self.on_bed(ResidentSpheres::save).map_err(io::Error::other)?;
        codec::write(out, &(image, &self.books.efforts, self.books.given == mark(state)))
    }

    fn restore(&mut self, state: &State, input: &mut dyn Read) -> io::Result<()> {
        let (image, efforts, is_given): (SavedState, _, bool) = codec::read(input)?;
        codec::require(self.bed().can_restore(&image))?;
        (self.books.efforts, self.books.given) = (efforts, mark(state).filter(|_| is_given));
        self.on_bed(|bed| bed.restore(upload::space(state), image)).map_err(io::Error::other)
    }

    fn duplicate(&self) -> Box<dyn Backend> {
        let mut copy = ResidentSpheres::new(self.bed().gpu());
        let loss = self.on_bed(|bed| copy.restore(bed.space(), bed.save()?)).err();
        Box::new(Self { bed: Mutex::new(copy), books: Books { loss, ..self.books.clone() } })
    }

    /// The device sorts its own.
    fn wants_sorting(&self, _state: &State) -> bool {
        false
    }
}
