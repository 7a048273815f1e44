//! The stages of a substep that a device carries out.

use crate::error::Result;
use crate::report::{Contact, Overlap};
use crate::state::State;
use cairnsim_collide::ContactPoint;
use glam::DVec3;

/// What one solve did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Solved {
    pub sweeps: usize,
    pub updates: u64,
    pub residual: f64,
    /// Contact points that carry force.
    pub contacts: usize,
}

/// How far the bodies are from where contacts and joints allow them to be.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Survey {
    pub overlap: Overlap,
    pub joint_error: f64,
    /// How far a bond that holds has moved on the way here, over its size.
    pub bond_drift: f64,
    /// Whether a body went deep into another, or through it, on its way here.
    pub crashed: bool,
    /// Whether a joint moved too far or too suddenly for one substep to follow it.
    pub outpaced: bool,
}

impl Survey {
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
pub(crate) trait Backend: Send + Sync {
    /// Adds gravity and applied forces to the velocities, and sets each body's reach.
    fn apply_forces(&mut self, state: &mut State, h: f64);

    /// Finds the contacts that may carry force before the substep ends.
    fn find_contacts(&mut self, state: &State, h: f64) -> Result<()>;

    /// Turns contacts and joints into the solver's blocks, with a first guess of their impulses.
    fn build_blocks(&mut self, state: &State, h: f64);

    /// Finds the impulses and adds them to the velocities.
    fn solve(&mut self, state: &mut State, h: f64) -> Solved;

    /// Moves the bodies.
    fn integrate(&mut self, state: &mut State, h: f64);

    /// Measures overlap and joint error. If `h` is not zero, also checks the paths just taken.
    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Survey>;

    /// Moves bodies towards no overlap and no joint error, leaving their velocities alone. `round`
    /// counts the times that this substep has done so before.
    fn remove_overlap(
        &mut self,
        state: &mut State,
        survey: &Survey,
        round: usize,
    ) -> Result<Projected>;

    /// Gives the bodies of an accepted substep the velocities that its impacts leave them with.
    fn rebound(&mut self, state: &mut State);

    /// Calls `add` with the detail of a tracked body and a contact force and torque of the last solve.
    fn loads(&self, add: &mut dyn FnMut(u32, [DVec3; 2]));

    /// The contacts that carried force in the last solve, if the state records them.
    fn contacts(&self, state: &State) -> Vec<Contact>;

    /// Visits at least the pairs that are within `gap` of touching.
    fn touching(&mut self, state: &mut State, gap: f64, visit: &mut Visitor) -> Result<()>;

    /// Whether bodies have moved far enough since they were sorted for another sort to pay.
    fn wants_sorting(&self) -> bool;
}
