//! The stages of a substep that a device carries out.

use crate::custody::Custody;
use crate::error::Result;
use crate::report::Overlap;
use crate::state::State;
use cairnsim_collide::ContactPoint;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};

/// Which part of a substep's forces a kick has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phase {
    Whole,
    /// The first half, in a trapezoidal substep. The bodies move with the velocities that it gives.
    Opening,
    /// The second half, where they arrive.
    Closing,
}

/// One change of the velocities, by forces and then by a solve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kick {
    /// When the substep begins, and its length.
    pub time: f64,
    pub h: f64,
    pub phase: Phase,
}

impl Kick {
    /// For how long its forces act.
    #[inline]
    pub fn span(self) -> f64 {
        if self.phase == Phase::Whole { self.h } else { self.h / 2.0 }
    }

    /// The time of which it has the forces.
    pub fn instant(self) -> f64 {
        match self.phase {
            Phase::Whole => self.time + self.h / 2.0,
            Phase::Opening => self.time,
            Phase::Closing => self.time + self.h,
        }
    }

    /// How long after the start of the substep a spring has its force: at the end, or in the middle.
    pub fn implicit(self) -> f64 {
        self.span()
    }

    /// How far contacts look ahead. With none at all, seams would count as edges.
    #[inline]
    pub fn ahead(self) -> f64 {
        if self.phase == Phase::Closing { 1e-3 * self.h } else { self.h }
    }
}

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

/// A point of contact or of a bond, with the force on its first body.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub pair: [u32; 2],
    pub point: ContactPoint,
    pub force: DVec3,
}

impl Touch {
    /// As users see it.
    pub fn contact(&self, state: &State) -> crate::Contact {
        let [a, b] = state.pair(self.pair);
        let (point, normal) = ((a.position + self.point.arms[0]).into(), self.point.normal.into());
        crate::Contact { bodies: [a.id, b.id], point, normal, force: self.force.into() }
    }
}

/// Takes the slots of a pair of bodies, and its contact points.
pub(crate) type Visitor<'a> = dyn FnMut(&State, [u32; 2], &[ContactPoint]) + 'a;

/// A device. The step calls the stages in the order they stand here; `h` is the substep's length.
pub(crate) trait Backend: Custody + Send + Sync {
    /// Adds gravity and constant forces to the velocities, and sets each body's reach.
    fn apply_forces(&mut self, state: &mut State, kick: Kick);

    /// That, after the forces that the host works out.
    fn add_forces(&mut self, state: &mut State, kick: Kick) -> Result<()> {
        state.follow_gravity(kick.instant())?;
        state.apply_forces(kick)?;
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

    /// Visits the points that carried force in the last solve, pair by pair: all of them if the state records
    /// contacts, and otherwise at least those that its probes feel.
    fn touches(&self, visit: &mut dyn FnMut(&Touch));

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
