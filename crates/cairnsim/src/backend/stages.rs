//! The stages of a substep that a device carries out.

use crate::base::error::Result;
use crate::base::time::Kick;
use crate::model::report::Overlap;
use crate::physics::contact_record::ContactRecord;
use crate::state::State;
use crate::state::storage::Storage;
use cairnsim_collide::ContactPoint;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};

/// What one solve did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Solved {
    /// How many times their own weight light bodies bear under heavy ones, if sweeps had to solve for that.
    pub burden: f64,
    pub sweeps: usize,
    pub updates: u64,
    pub residual: f64,
    /// Contact points that carry force.
    pub contacts: usize,
}

/// How far the bodies are from where contacts and joints allow them to be.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Violation {
    pub overlap: Overlap,
    pub joint_error: f64,
    /// How far a bond that holds has moved on the way here, over its size.
    pub bond_drift: f64,
    /// Whether a body went deep into another, or through it, on its way here.
    pub crashed: bool,
    /// Whether a joint moved too far or too suddenly for one substep to follow it.
    pub outpaced: bool,
}

impl Violation {
    /// Whether the way here was wrong, which no removal of overlap can mend.
    pub fn path_failed(&self) -> bool {
        self.crashed || self.outpaced
    }
}

/// What one removal of overlap did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Projected {
    pub updates: u64,
    pub potential_energy: f64,
}

/// Takes the slots of a pair of bodies, and its contact points.
pub(crate) type Visitor<'a> = dyn FnMut(&State, [u32; 2], &[ContactPoint]) + 'a;

/// A device. The step calls the stages in the order they stand here; `h` is the substep's length.
pub(crate) trait Backend: Storage + Send + Sync {
    /// Adds gravity and constant forces to the velocities, and sets each body's reach.
    fn apply_forces(&mut self, state: &mut State, kick: Kick);

    /// That, after the forces that the host works out.
    fn add_forces(&mut self, state: &mut State, kick: Kick) -> Result<()> {
        state.follow_gravity(kick.instant())?;
        state.forces.apply(&mut state.bodies, state.gravity, kick)?;
        self.apply_forces(state, kick);
        Ok(())
    }

    /// Finds the contacts that may carry force before the substep ends.
    fn find_contacts(&mut self, state: &State, h: f64) -> Result<()>;

    /// Turns contacts and joints into the solver's blocks, with a first guess of their impulses.
    fn build_blocks(&mut self, state: &State, kick: Kick) -> Result<()>;

    /// Finds the impulses and adds them to the velocities.
    fn solve(&mut self, state: &mut State, kick: Kick) -> Result<Solved>;

    /// Moves the bodies, and closes their joints. Returns whether that could be done.
    fn integrate(&mut self, state: &mut State, kick: Kick) -> Result<bool>;

    /// Measures overlap and joint error. If `h` is not zero, also checks the paths just taken.
    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Violation>;

    /// Moves bodies towards no overlap and no joint error, leaving their velocities alone. `round`
    /// counts the times that this substep has done so before.
    fn remove_overlap(
        &mut self,
        state: &mut State,
        survey: &Violation,
        round: usize,
    ) -> Result<Projected>;

    /// Gives the bodies of an accepted substep the velocities that its impacts leave them with.
    fn rebound(&mut self, state: &mut State);

    /// Calls `add` with the detail of a tracked body and a contact force and torque of the last solve.
    fn loads(&self, add: &mut dyn FnMut(u32, [DVec3; 2]));

    /// Visits the points that carried force in the last solve, pair by pair: all of them if the state records
    /// contacts, and otherwise at least those that its probes feel.
    fn touches(&self, visit: &mut dyn FnMut(&ContactRecord));

    /// Visits at least the pairs that are within `gap` of touching.
    fn touching(&mut self, state: &mut State, gap: f64, visit: &mut Visitor) -> Result<()>;

    /// Writes all that it has kept from earlier steps and that bears on the bits of later ones.
    fn save(&self, state: &State, out: &mut dyn Write) -> io::Result<()>;

    /// Reads that back into a new one.
    fn restore(&mut self, state: &State, input: &mut dyn Read) -> io::Result<()>;

    /// A copy that goes on to give the same bits.
    fn duplicate(&self) -> Box<dyn Backend>;

    /// Whether bodies have moved far enough since they were sorted for another sort to pay.
    fn wants_sorting(&self, state: &State) -> bool;
}

impl Clone for Box<dyn Backend> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
