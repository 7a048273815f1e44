//! Mechanisms among the sweeps.
//!
//! A mechanism's rows are solved exactly after each sweep. That takes a factor in `f64`, which only the host has.
//! But while the same rows stay at their bounds, what the rows add to the velocities is linear in what all else
//! adds. So the device takes those turns with a matrix, the *response*. The host takes one before the first sweep,
//! after the last and ever more rarely between, and there finds the rows that have reached or left a bound.
//!
//! A mechanism that is large or has contacts of its own has no such matrix. The host then takes every turn.

use crate::device::Result;
use crate::lent::{narrow, widen};
use crate::session::items;
use crate::sweeps::Sweeps;
use bytemuck::{Pod, Zeroable};
use cairnsim_solve::{FIXED, FrictionModel, OffloadedProblem};
use glam::{DVec3, Vec3};

/// Of one mechanism. The work on its response grows as their square.
const MAX_BODIES: usize = 32;
/// Of all. One group may have to take every turn, and lavapipe bounds its loops.
const MAX_MEMBERS: usize = 4096;
/// The sweeps before the host's second turn. Each later one comes after twice as many.
const FIRST_STRETCH: usize = 8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Shared {
    values: [[f32; 4]; 2],
    body: u32,
    contact: u32,
    padding: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Half {
    given: [f32; 3],
    body: u32,
    earlier: [f32; 3],
    row: u32,
    base: [f32; 4],
    rest: [f32; 4],
}

pub(crate) struct Machines {
    /// The bodies of each.
    members: Vec<Vec<u32>>,
    /// Their own contacts.
    feet: Vec<(usize, usize)>,
    /// The records of all those bodies, and then the impulses of those contacts.
    shared: Vec<Shared>,
    law: FrictionModel,
}

impl Machines {
    /// `None` if there are none.
    pub fn of(
        loan: &mut OffloadedProblem,
        law: FrictionModel,
        lane_of: impl Fn(&(usize, usize)) -> u32,
    ) -> Option<Self> {
        let (members, feet) = loan.articulation_members();
        let bodies = members.iter().flatten().map(|&body| Shared {
            body,
            values: loan.record(body as usize).map(narrow),
            ..Shared::zeroed()
        });
        let contacts = feet.iter().map(|foot| Shared {
            body: FIXED,
            contact: lane_of(foot),
            ..Shared::zeroed()
        });
        let shared: Vec<_> = bodies.chain(contacts).collect();
        (!shared.is_empty()).then_some(Self { members, feet, shared, law })
    }

    pub fn solve(mut self, loan: &mut OffloadedProblem, sweeps: &mut Sweeps) -> Result<()> {
        sweeps.session.write("lent", &self.shared)?;
        let are_small = self.members.iter().all(|bodies| bodies.len() <= MAX_BODIES);
        match are_small && self.feet.is_empty() && self.shared.len() <= MAX_MEMBERS {
            true => self.by_responses(loan, sweeps),
            false => self.by_the_host(loan, sweeps),
        }
    }

    /// Waits for the device. Returns so many of its halves.
    fn borrow(&mut self, sweeps: &mut Sweeps, halves: usize) -> Result<Vec<Half>> {
        sweeps.session.run("lend", self.shared.len(), [0, 0]);
        let [shared, halves] = sweeps.hear([("lent", self.shared.len()), ("halves", halves)])?;
        self.shared = items(&shared).collect();
        Ok(items(&halves).collect())
    }

    /// The host's turn on what is shared. Returns the size of its change.
    fn relax(&mut self, loan: &mut OffloadedProblem, beta: f32) -> [f64; 3] {
        let members = self.shared.len() - self.feet.len();
        let (bodies, impulses) = self.shared.split_at_mut(members);
        bodies.iter().for_each(|own| loan.set_record(own.body as usize, own.values.map(widen)));
        self.feet
            .iter()
            .zip(&*impulses)
            .for_each(|(&foot, own)| loan.set_impulse(foot, widen(own.values[0]).0));
        let change = loan.solve_articulations(beta.into(), self.law);
        bodies.iter_mut().for_each(|own| own.values = loan.record(own.body as usize).map(narrow));
        self.feet
            .iter()
            .zip(impulses)
            .for_each(|(&foot, own)| own.values[0] = narrow((loan.contact(foot).impulse, 0.0)));
        change
    }

    /// With a `change` for the device's next test.
    fn give_back(&self, sweeps: &mut Sweeps, [energy, speed, peak]: [f64; 3]) -> Result<()> {
        sweeps.session.write("lent_change", &[narrow((DVec3::new(energy, speed, 0.0), peak))])?;
        sweeps.session.write("lent", &self.shared)?;
        sweeps.session.run("take_back", self.shared.len(), [0, 0]);
        Ok(())
    }

    fn by_the_host(&mut self, loan: &mut OffloadedProblem, sweeps: &mut Sweeps) -> Result<()> {
        loop {
            sweeps.sweep();
            self.borrow(sweeps, 0)?;
            if sweeps.is_done() {
                return Ok(());
            }
            let change = self.relax(loan, sweeps.beta());
            self.give_back(sweeps, change)?;
            sweeps.judge();
        }
    }

    /// The host's turn in place of all that the device took since its last. Returns `Σ |Δv|²` and the largest
    /// `|Δv|²` of what the two differ by, and of what the host had to leave undone.
    fn review(&mut self, loan: &mut OffloadedProblem, halves: &mut [Half]) -> [f64; 2] {
        let velocities = |shared: &[Shared]| -> Vec<Vec3> {
            shared.iter().flat_map(|own| own.values).map(|half| Vec3::from_slice(&half)).collect()
        };
        let found = velocities(&self.shared);
        for (velocity, half) in self.shared.iter_mut().flat_map(|own| &mut own.values).zip(&*halves)
        {
            (0..3).for_each(|axis| velocity[axis] -= half.given[axis] - half.base[axis]);
        }
        self.relax(loan, 0.0);
        let [_, mut sum, mut peak] = self.relax(loan, 0.0);
        for ((exact, found), half) in velocities(&self.shared).into_iter().zip(found).zip(halves) {
            let given = Vec3::from(half.given) + (exact - found);
            (half.given, half.base, half.rest) =
                (given.into(), given.extend(0.0).into(), (exact - given).extend(0.0).into());
            let square = f64::from(exact.distance_squared(found));
            (sum, peak) = (sum + square, peak.max(square));
        }
        [sum, peak]
    }

    /// In blocks of three by three, row by row.
    fn responses(&self, loan: &mut OffloadedProblem) -> Vec<[[f32; 4]; 3]> {
        let mut blocks = Vec::new();
        for (mechanism, bodies) in self.members.iter().enumerate() {
            let (first, side) = (blocks.len(), 2 * bodies.len());
            blocks.resize(first + side * side, [[0.0; 4]; 3]);
            for column in 0..3 * side {
                let response = loan.response(mechanism, column / 6, column % 6).as_flattened();
                for (row, gain) in response.chunks(3).enumerate() {
                    blocks[first + row * side + column / 3][column % 3] =
                        narrow((DVec3::from_slice(gain), 0.0));
                }
            }
        }
        blocks
    }

    fn by_responses(&mut self, loan: &mut OffloadedProblem, sweeps: &mut Sweeps) -> Result<()> {
        let (mut halves, mut ranges, mut row) = (Vec::new(), Vec::new(), 0);
        for bodies in &self.members {
            let side = 2 * bodies.len() as u32;
            ranges.push([halves.len() as u32, side]);
            for &body in bodies.iter().flat_map(|body| [body; 2]) {
                halves.push(Half { body, row, ..Half::zeroed() });
                row += side;
            }
        }
        sweeps.session.write("mechanisms", &ranges)?;
        sweeps.session.gpu.count(|usage| usage.responses += 1);
        loop {
            let difference = self.review(loan, &mut halves);
            self.give_back(sweeps, [0.0; 3])?;
            if sweeps.is_done() && sweeps.stays_done(difference)? {
                return Ok(());
            }
            sweeps.session.write("halves", &halves)?;
            sweeps.session.write("responses", &self.responses(loan))?;
            for _ in 0..sweeps.allowed(sweeps.made().max(FIRST_STRETCH)) {
                sweeps.sweep();
                let groups = sweeps.groups().min(ranges.len());
                sweeps.session.dispatch("respond", groups, ranges.len(), [0, 0]);
                sweeps.judge();
            }
            halves = self.borrow(sweeps, halves.len())?;
        }
    }
}
