//! The update of articulations between the sweeps of an offloaded problem.
//!
//! The rows of an articulation's joints are solved exactly after each sweep. That needs a factorisation in `f64`, which
//! only the host has. But while the same rows stay at their bounds, the velocity that the joints add to the bodies is
//! linear in the velocity that the contacts add. The host uploads that linear map, the *response matrix*, and the
//! device applies it after each sweep. The host solves the rows itself before the first sweep, after the last, and at
//! growing intervals between, and so finds the rows that have reached or left a bound.
//!
//! An articulation that is large, or that has contacts condensed on to it, gets no response matrix. The host then
//! solves all articulations after every sweep, at the cost of a read-back each time.

use super::convert::{pack, pack_body, unpack, unpack_body};
use crate::constants::NONE;
use crate::error::Result;
use crate::runtime::layout::shared_structs;
use crate::runtime::session::{Params, items};
use crate::sweep::data::SolverBody;
use crate::sweep::{Sweeps, VelocityChange};
use cairnsim_solve::{FrictionModel, OffloadedProblem};
use cairnsim_tuning::gpu::{FIRST_RESPONSE_SWEEPS, MAX_RESPONSE_BODIES, MAX_TOTAL_RESPONSE_BODIES};
use glam::{DVec3, Vec3};

shared_structs! {
    /// A value that the host's solve of the articulations reads and changes.
    struct Exchanged {
        /// A solver body, or in `linear` the impulse of a contact.
        values: SolverBody,
        /// The index of the solver body, or `NONE` if this is a contact.
        body: u32,
        /// The index of the contact in the device's arrays.
        contact: u32,
        padding: [u32; 2],
    }

    /// The change of the linear or the angular velocity of one body of an articulation, divided by its causes. Each
    /// body has two of these in a row, the linear one first.
    struct JointVelocity {
        /// The part that the joints' impulses have added so far.
        from_joints: [f32; 3],
        /// The index of the solver body.
        body: u32,
        /// `from_joints` as it was one sweep earlier, for NNCG's extrapolation.
        previous_from_joints: [f32; 3],
        /// The index in `responses` of the first block in this velocity's row of the response matrix.
        row: u32,
        /// `from_joints` as the host's last solve left it.
        host_from_joints: [f32; 3],
        first_padding: u32,
        /// The part that everything but the joints had added at the host's last solve.
        host_from_others: [f32; 3],
        second_padding: u32,
    }
}

/// The articulations of an offloaded problem.
pub(super) struct Articulations {
    /// The solver bodies of each articulation.
    members: Vec<Vec<u32>>,
    /// The contacts that are condensed on to the articulations, each given by its patch and its index there.
    condensed: Vec<(usize, usize)>,
    /// All those bodies, followed by the impulses of all those contacts.
    exchanged: Vec<Exchanged>,
    friction_model: FrictionModel,
}

impl Articulations {
    /// Returns `None` if the problem has no articulations. `index_of` gives a contact's index in the device's arrays.
    pub fn of(
        problem: &mut OffloadedProblem,
        friction_model: FrictionModel,
        index_of: impl Fn(&(usize, usize)) -> u32,
    ) -> Option<Self> {
        let (members, condensed) = problem.articulation_members();
        let bodies = members.iter().flatten().map(|&body| Exchanged {
            body,
            values: pack_body(problem.record(body as usize)),
            ..Exchanged::default()
        });
        let contacts = condensed.iter().map(|contact| Exchanged {
            body: NONE,
            contact: index_of(contact),
            ..Exchanged::default()
        });
        let exchanged: Vec<_> = bodies.chain(contacts).collect();
        (!exchanged.is_empty()).then_some(Self { members, condensed, exchanged, friction_model })
    }

    /// Makes all sweeps of a solve that has been started, and updates the articulations after each.
    pub fn solve(mut self, problem: &mut OffloadedProblem, sweeps: &mut Sweeps) -> Result<()> {
        sweeps.session.write("exchanged", &self.exchanged)?;
        let are_small = self.members.iter().all(|bodies| bodies.len() <= MAX_RESPONSE_BODIES)
            && self.exchanged.len() <= MAX_TOTAL_RESPONSE_BODIES;
        match are_small && self.condensed.is_empty() {
            true => self.sweep_with_responses(problem, sweeps),
            false => self.sweep_with_host(problem, sweeps),
        }
    }

    /// Waits for the device, and reads `exchanged` back. Returns the first `count` of the device's `joint_velocities`.
    fn download(&mut self, sweeps: &mut Sweeps, count: usize) -> Result<Vec<JointVelocity>> {
        sweeps.session.run("gather_exchanged", self.exchanged.len(), Params::NONE);
        let [exchanged, velocities] = sweeps
            .read_progress([("exchanged", self.exchanged.len()), ("joint_velocities", count)])?;
        self.exchanged = items(&exchanged).collect();
        Ok(items(&velocities).collect())
    }

    /// Solves the articulations on the host, from and to `exchanged`. Returns `Σ dᵀ W d`, `Σ |W d|²` and the largest
    /// `|W d|²` of the changes `d` of their impulses.
    fn solve_on_host(&mut self, problem: &mut OffloadedProblem, beta: f32) -> [f64; 3] {
        let members = self.exchanged.len() - self.condensed.len();
        let (bodies, impulses) = self.exchanged.split_at_mut(members);
        for entry in &*bodies {
            problem.set_record(entry.body as usize, unpack_body(entry.values));
        }
        for (&contact, entry) in self.condensed.iter().zip(&*impulses) {
            problem.set_impulse(contact, unpack(entry.values.linear).0);
        }
        let norms = problem.solve_articulations(beta.into(), self.friction_model);
        for entry in bodies {
            entry.values = pack_body(problem.record(entry.body as usize));
        }
        for (&contact, entry) in self.condensed.iter().zip(impulses) {
            entry.values.linear = pack((problem.contact(contact).impulse, 0.0));
        }
        norms
    }

    /// Writes `exchanged` into the problem on the device. The norms count towards the next stopping test.
    fn upload(&self, sweeps: &mut Sweeps, [energy, sum, peak]: [f64; 3]) -> Result<()> {
        sweeps.session.write("host_norms", &[pack((DVec3::new(energy, sum, 0.0), peak))])?;
        sweeps.session.write("exchanged", &self.exchanged)?;
        sweeps.session.run("scatter_exchanged", self.exchanged.len(), Params::NONE);
        Ok(())
    }

    fn sweep_with_host(
        &mut self,
        problem: &mut OffloadedProblem,
        sweeps: &mut Sweeps,
    ) -> Result<()> {
        loop {
            sweeps.queue_sweep();
            self.download(sweeps, 0)?;
            if sweeps.is_done() {
                return Ok(());
            }
            let norms = self.solve_on_host(problem, sweeps.beta());
            self.upload(sweeps, norms)?;
            sweeps.queue_test();
        }
    }

    /// The linear and the angular velocity of each body in `exchanged`, in the order of the [`JointVelocity`] entries.
    fn velocities(&mut self) -> impl Iterator<Item = &mut [f32; 4]> {
        let bodies = self.exchanged.iter_mut().map(|entry| &mut entry.values);
        bodies.flat_map(|SolverBody { linear, angular }| [linear, angular])
    }

    /// Takes back what the response matrices have added since the host's last solve, and solves on the host instead.
    ///
    /// Returns the size of the difference between the two results. The host solves twice, and the change in the second
    /// solve, which measures what the first left unconverged, is included.
    fn correct_responses(
        &mut self,
        problem: &mut OffloadedProblem,
        entries: &mut [JointVelocity],
    ) -> VelocityChange {
        let from_device: Vec<_> = self.velocities().map(|v| Vec3::from_slice(v)).collect();
        for (velocity, entry) in self.velocities().zip(&*entries) {
            (0..3).for_each(|k| velocity[k] -= entry.from_joints[k] - entry.host_from_joints[k]);
        }
        self.solve_on_host(problem, 0.0);
        let [_, mut sum, mut peak] = self.solve_on_host(problem, 0.0);
        for ((exact, from_device), entry) in self.velocities().zip(from_device).zip(entries) {
            let exact = Vec3::from_slice(exact);
            let from_joints = Vec3::from(entry.from_joints) + (exact - from_device);
            entry.from_joints = from_joints.into();
            entry.host_from_joints = from_joints.into();
            entry.host_from_others = (exact - from_joints).into();
            let square = f64::from(exact.distance_squared(from_device));
            (sum, peak) = (sum + square, peak.max(square));
        }
        VelocityChange { sum, peak }
    }

    /// The response matrices of all articulations, one after another, in blocks of 3 × 3 and row by row.
    fn responses(&self, problem: &mut OffloadedProblem) -> Vec<[[f32; 4]; 3]> {
        let mut blocks = Vec::new();
        for (articulation, bodies) in self.members.iter().enumerate() {
            let (first, side) = (blocks.len(), 2 * bodies.len());
            blocks.resize(first + side * side, [[0.0; 4]; 3]);
            for column in 0..3 * side {
                let response =
                    problem.response(articulation, column / 6, column % 6).as_flattened();
                for (row, gain) in response.chunks(3).enumerate() {
                    blocks[first + row * side + column / 3][column % 3] =
                        pack((DVec3::from_slice(gain), 0.0));
                }
            }
        }
        blocks
    }

    fn sweep_with_responses(
        &mut self,
        problem: &mut OffloadedProblem,
        sweeps: &mut Sweeps,
    ) -> Result<()> {
        let (mut entries, mut ranges, mut row) = (Vec::new(), Vec::new(), 0);
        for bodies in &self.members {
            let side = 2 * bodies.len() as u32;
            ranges.push([entries.len() as u32, side]);
            for &body in bodies.iter().flat_map(|body| [body; 2]) {
                entries.push(JointVelocity { body, row, ..JointVelocity::default() });
                row += side;
            }
        }
        sweeps.session.write("articulations", &ranges)?;
        sweeps.session.gpu.count(|usage| usage.responses += 1);
        loop {
            let correction = self.correct_responses(problem, &mut entries);
            self.upload(sweeps, [0.0; 3])?;
            if sweeps.is_done() && sweeps.stays_done(correction)? {
                return Ok(());
            }
            sweeps.session.write("joint_velocities", &entries)?;
            sweeps.session.write("responses", &self.responses(problem))?;
            for _ in 0..sweeps.allowed(sweeps.made().max(FIRST_RESPONSE_SWEEPS)) {
                sweeps.queue_sweep();
                let groups = sweeps.groups().min(ranges.len());
                sweeps.session.dispatch("apply_responses", groups, ranges.len(), Params::NONE);
                sweeps.queue_test();
            }
            entries = self.download(sweeps, entries.len())?;
        }
    }
}
