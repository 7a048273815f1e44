//! The interface between the step and a backend: the stages of a substep, and what they report.

use crate::backend::accuracy::Estimate;
use crate::base::error::Result;
use crate::base::time::Kick;
use crate::model::report::Overlap;
use crate::model::work::Work;
use crate::physics::contact_record::ContactRecord;
use crate::state::State;
use crate::state::storage::Storage;
use cairnsim_collide::ContactPoint;
use glam::DVec3;
use std::io::{self, Read, Write};

/// What one velocity solve did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Solved {
    /// How many times their own weight light bodies bear under heavy ones. It is zero if a direct method solved the
    /// problem, because only sweeps are slowed by it.
    pub load_ratio: f64,
    pub sweeps: usize,
    /// The sweeps times the constraints.
    pub updates: u64,
    /// See [`StepReport::residual`](crate::StepReport::residual).
    pub residual: f64,
    /// The number of contact points that carry force.
    pub contacts: usize,
    /// Whether it found a body to be pinched. The kick must then be made again.
    pub has_new_pinch: bool,
}

/// How far the bodies are from where contacts and joints allow them to be, and whether their paths there were valid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Violation {
    pub overlap: Overlap,
    /// The largest error of a joint, in sizes of its smaller body.
    pub joint_error: f64,
    /// The furthest that a point of a bond has moved in this substep while its force was within its strength, in sizes
    /// of the pair. Such a point should not move at all, so this is an error of the solve.
    pub bond_drift: f64,
    /// Whether a body went deep into another, or through it, in this substep.
    pub has_tunnelled: bool,
    /// Whether a jointed body turned too far for one substep, or a joint could not be closed after the move.
    pub has_joint_failure: bool,
}

impl Violation {
    /// Whether the motion of the substep was itself wrong, which no projection can mend.
    pub fn path_failed(&self) -> bool {
        self.has_tunnelled || self.has_joint_failure
    }
}

/// What one round of projection did.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Projected {
    /// The sweeps times the constraints.
    pub updates: u64,
    /// The potential energy that it added by lifting bodies, in J.
    pub potential_energy: f64,
}

/// Takes the slots of a pair of bodies, and its contact points.
pub(crate) type PairVisitor<'a> = dyn FnMut(&State, [u32; 2], &[ContactPoint]) + 'a;

/// What computes the stages of a substep: the CPU or a GPU. The step calls the stages in the order in which they are
/// listed here. `h` is a time in s.
pub(crate) trait Backend: Storage + Send + Sync {
    /// Adds all applied forces to the velocities, and sets each body's alert distance.
    fn apply_forces(&mut self, state: &mut State, kick: Kick);

    /// Runs the broad and the narrow phase, to find the contacts that may close within the time `h`.
    fn find_contacts(&mut self, state: &State, h: f64) -> Result<()>;

    /// Turns contacts, bonds and joints into the solver's problem, with a first guess of their impulses.
    fn build_blocks(&mut self, state: &State, kick: Kick) -> Result<()>;

    /// Finds the impulses, and adds them to the velocities.
    fn solve(&mut self, state: &mut State, kick: Kick) -> Result<Solved>;

    /// Moves the bodies, and corrects the drift of their joints. Returns whether every joint could be closed.
    fn integrate(&mut self, state: &mut State, kick: Kick) -> Result<bool>;

    /// Estimates the error in time of the move, and gives each body its verdict.
    fn estimate_error(
        &mut self,
        state: &mut State,
        kick: Kick,
        solved: &Solved,
    ) -> Result<Estimate>;

    /// The work of the contacts and of the applied forces in the last kick. From here on, the deferred bodies count for
    /// nothing, neither in this nor in the loads.
    fn work(&mut self, state: &State, kick: Kick) -> Result<Work>;

    /// Measures overlap and joint error. If `h` is not zero, also checks the paths that the bodies took in that time.
    fn measure_overlap(&mut self, state: &State, h: f64) -> Result<Violation>;

    /// Makes one round of projection, which moves bodies towards no overlap and no joint error and leaves their
    /// velocities alone. `round` counts the rounds that this substep has made before.
    fn remove_overlap(
        &mut self,
        state: &mut State,
        violation: &Violation,
        round: usize,
    ) -> Result<Projected>;

    /// Gives the bodies of an accepted substep the velocities with which they leave its impacts.
    fn apply_restitution(&mut self, state: &mut State);

    /// Calls `add` with the index of a tracked body's extra data, a contact force and torque of the last solve, and
    /// whether they are those of a pinched body.
    fn loads(&self, add: &mut dyn FnMut(u32, [DVec3; 2], bool));

    /// Visits the points that carried force in the last solve, pair by pair. It visits all of them if the state
    /// records contacts, and otherwise at least those that its measures need.
    fn contact_records(&self, visit: &mut dyn FnMut(&ContactRecord));

    /// Visits at least the pairs whose gap is at most `gap`, in m.
    fn touching_pairs(
        &mut self,
        state: &mut State,
        gap: f64,
        visit: &mut PairVisitor,
    ) -> Result<()>;

    /// Writes all that the backend has kept from earlier steps and that the bits of later ones depend on.
    fn save(&self, state: &State, out: &mut dyn Write) -> io::Result<()>;

    /// Reads what [`Self::save`] wrote into a new backend.
    fn restore(&mut self, state: &State, input: &mut dyn Read) -> io::Result<()>;

    /// A copy that goes on to give the same bits.
    fn duplicate(&self) -> Box<dyn Backend>;

    /// Whether a spatial sort would now pay for itself.
    fn wants_sorting(&self, state: &State) -> bool;
}

impl Clone for Box<dyn Backend> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}
