//! Offloading: the device makes the sweeps of a problem that the CPU has built, with any shapes, bonds and joints.
//!
//! Each solve colours and uploads the whole problem, and downloads the velocities and the impulses.

// Conversions between the host's `f64` values and the device's vectors.
mod convert;
// Mass splitting and greedy colouring.
mod colour;
// The contacts' arrays.
mod contacts;
// The update of articulations between sweeps.
pub(crate) mod articulations;

use crate::error::Result;
use crate::runtime::device::Gpu;
use crate::runtime::session::{Session, items};
use crate::runtime::usage::Stage;
use crate::sweep::{BODY_ARRAYS, SweepPlan, Sweeps};
use articulations::Articulations;
use cairnsim_solve::{OffloadedProblem, Options, Outcome};
use colour::{Colouring, colour, split_masses};
use contacts::ContactArrays;
use convert::{pack_body, unpack, unpack_body};

/// Makes the sweeps of offloaded problems on the device.
pub struct Sweeper {
    session: Session,
    /// The number of sweeps that the last velocity problem took, which the next is expected to take too.
    velocity_sweeps: usize,
    /// The number of sweeps that the last problem of a projection took, which the next is expected to take too.
    projection_sweeps: usize,
}

/// No solve depends on an earlier one, so a clone starts with empty buffers.
impl Clone for Sweeper {
    fn clone(&self) -> Self {
        Self::new(&self.session.gpu)
    }
}

impl Sweeper {
    /// A sweeper on this device. It allocates its buffers when it first solves.
    pub fn new(gpu: &Gpu) -> Self {
        Self { session: Session::new(gpu), velocity_sweeps: 0, projection_sweeps: 0 }
    }

    /// Uploads a problem. Returns its plan, and the index of each of its `contacts` in the device's arrays.
    fn upload(
        &mut self,
        problem: &mut OffloadedProblem,
        contacts: &[(usize, usize)],
    ) -> Result<(SweepPlan, Vec<u32>)> {
        let mut plan = SweepPlan {
            bodies: problem.bodies(),
            constraints: problem.constraints,
            velocity_unit: problem.velocity,
            warm_start_norm: Some(problem.guess as f32),
            ..SweepPlan::default()
        };
        let mut bodies: Vec<_> = (0..plan.bodies).map(|body| problem.record(body)).collect();
        let mut pairs = Vec::with_capacity(contacts.len());
        for contact in contacts.iter().map(|&contact| problem.contact(contact)) {
            plan.has_full_jacobian |= contact.levers.is_some();
            plan.has_rolling |= contact.resistance.is_some();
            plan.has_compliance |= contact.compliance.is_some();
            pairs.push(contact.bodies);
        }
        let split = split_masses(&mut pairs, &mut bodies);
        let Colouring { solver_indices, starts } = colour(&pairs, bodies.len());
        (plan.split_bodies, plan.colour_starts) = (split.len(), starts);

        let (mut order, mut arrays) = (vec![0; contacts.len()], ContactArrays::default());
        solver_indices.iter().enumerate().for_each(|(k, &index)| order[index as usize] = k);
        for k in order {
            arrays.push(&problem.contact(contacts[k]), pairs[k], &bodies, &plan);
        }
        let session = &mut self.session;
        session.reserve(&BODY_ARRAYS, bodies.len())?;
        session.write("solver_bodies", &bodies.into_iter().map(pack_body).collect::<Vec<_>>())?;
        session.write("split_bodies", &split)?;
        session.write("colour_starts", &plan.colour_starts)?;
        arrays.upload(session)?;
        Ok((plan, solver_indices))
    }

    /// Solves a problem, and writes the velocities and the impulses back into it. The time is charged to `stage`.
    pub fn solve(
        &mut self,
        mut problem: OffloadedProblem,
        options: &Options,
        stage: Stage,
    ) -> Result<Outcome> {
        self.session.stage = stage;
        let contacts: Vec<_> = problem.contacts().collect();
        let (mut plan, indices) = self.upload(&mut problem, &contacts)?;
        let index_of = |contact: &_| indices[contacts.partition_point(|other| other < contact)];
        let outcome = match Articulations::of(&mut problem, options.friction_model, index_of) {
            Some(articulations) => {
                let mut sweeps = Sweeps::start(&mut plan, &mut self.session, options, true)?;
                articulations.solve(&mut problem, &mut sweeps)?;
                sweeps.finish()
            }
            None => {
                let expected = match stage {
                    Stage::Solve => &mut self.velocity_sweeps,
                    _ => &mut self.projection_sweeps,
                };
                Sweeps::solve(&mut plan, &mut self.session, options, expected)?
            }
        };

        let [bodies, impulses, rolling] = self.session.read_all([
            ("solver_bodies", plan.bodies),
            ("impulses", contacts.len()),
            ("rolling_impulses", if plan.has_rolling { contacts.len() } else { 0 }),
        ])?;
        for (index, body) in items(&bodies).enumerate() {
            problem.set_record(index, unpack_body(body));
        }
        let [impulses, rolling]: [Vec<[f32; 4]>; 2] =
            [impulses, rolling].map(|bytes| items(&bytes).collect());
        for (&contact, &index) in contacts.iter().zip(&indices) {
            problem.set_impulse(contact, unpack(impulses[index as usize]).0);
            if let Some(&impulse) = rolling.get(index as usize) {
                problem.set_rolling_impulse(contact, unpack(impulse).0);
            }
        }
        Ok(outcome)
    }
}
