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

#[derive(Clone, Default)]
pub(crate) struct State {
    pub bodies: Bodies,
    pub joints: Vec<JointConstraint>,
    pub servo_walls: Vec<ServoWall>,
    pub accumulators: Vec<Accumulator>,
    pub bonds: Vec<Bond>,
    pub materials: Materials,
    pub gravity: DVec3,
    pub varying_gravity: Option<TimeFunction<[f64; 3]>>,
    pub forces: Forces,
    pub solver: Solver,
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

    /// Gives gravity and the walls their values at the instant `time`, which ends a step of `h`, or
    /// begins one of `-h`.
    pub fn arrive(&mut self, time: f64, h: f64) -> Result<()> {
        self.follow_gravity(time)?;
        moving_walls::place(&mut self.bodies, time, h)
    }

    pub fn follow_gravity(&mut self, time: f64) -> Result<()> {
        if let Some(course) = &self.varying_gravity {
            self.gravity =
                self.bodies.extras.check_in_plane("gravity", finite("gravity", course(time))?)?;
        }
        Ok(())
    }
}
