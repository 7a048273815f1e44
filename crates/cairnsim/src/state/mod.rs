//! The state of a world, as the stages of the step see it.

pub(crate) mod diagnostics;
pub(crate) mod storage;
pub(crate) mod totals;

use crate::base::error::{Result, finite};
use crate::base::ids::BodyId;
use crate::base::time::TimeFunction;
use crate::bodies::Bodies;
use crate::measures::Accumulator;
use crate::model::body::Body;
use crate::model::material::Materials;
use crate::model::settings::Solver;
use crate::physics::bonds::Bond;
use crate::physics::forces::Forces;
use crate::physics::joints::{JointConstraint, JointContext};
use crate::physics::moving_walls;
use crate::physics::servo_walls::ServoWall;
use glam::DVec3;

/// The bodies, all that acts on them, and the settings.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub bodies: Bodies,
    /// The joints and springs, by their ids.
    pub joints: Vec<JointConstraint>,
    pub servo_walls: Vec<ServoWall>,
    /// What each measure has gathered, by its id.
    pub accumulators: Vec<Accumulator>,
    /// The cemented bonds that have not broken.
    pub bonds: Vec<Bond>,
    pub materials: Materials,
    /// The acceleration of gravity now, in m/s².
    pub gravity: DVec3,
    /// The acceleration of gravity as a function of time, if it changes.
    pub varying_gravity: Option<TimeFunction<[f64; 3]>>,
    pub forces: Forces,
    pub solver: Solver,
    /// Whether steps list their contact points in their reports.
    pub records_contacts: bool,
}

impl State {
    /// Adds a body at the time `now`, in s.
    pub fn insert(&mut self, body: &Body, now: f64) -> Result<BodyId> {
        self.bodies.insert(body, &self.materials, now)
    }

    /// What a joint reads of the state.
    #[inline]
    pub fn joint_context(&self) -> JointContext<'_> {
        JointContext { bodies: &self.bodies, joints: &self.joints, solver: &self.solver }
    }

    /// Gives gravity and the kinematic walls the values that they have at the instant `time`. The walls' velocities
    /// are those just before it if `h` is positive, and just after it if `h` is negative. `|h|` is the step.
    pub fn set_prescribed(&mut self, time: f64, h: f64) -> Result<()> {
        self.update_gravity(time)?;
        moving_walls::place(&mut self.bodies, time, h)
    }

    /// Gives gravity the value that it has at `time`.
    pub fn update_gravity(&mut self, time: f64) -> Result<()> {
        if let Some(gravity) = &self.varying_gravity {
            self.gravity =
                self.bodies.extras.check_in_plane("gravity", finite("gravity", gravity(time))?)?;
        }
        Ok(())
    }
}
