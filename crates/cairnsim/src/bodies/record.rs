//! The record of a body that every stage of a step reads: its state, its mass and its bounding sphere.

use crate::base::ids::{BodyId, MaterialId, NONE};
use crate::bodies::history::Twist;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// Which Jacobian the contacts of a body need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// A sphere with the same inertia about every axis. Its contacts need only their normal.
    Sphere,
    /// Any other body. Its contacts also need their lever arms.
    General,
}

/// What the estimate of a substep's error has found of a body. It is `Smooth` between substeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Verdict {
    /// Forces changed its velocity, and its acceleration has changed little.
    Smooth,
    /// Forces changed its velocity, but one of them may have jumped.
    Forced,
    /// An impulse may have changed its velocity.
    Impulsive,
    /// The same, but the substep before had the same change of acceleration.
    Recurring,
    /// Its island will take shorter substeps by itself, so nothing of this attempt counts for it.
    Deferred,
}

impl Verdict {
    /// Whether the body's acceleration may be expected again.
    #[inline]
    pub fn is_force(self) -> bool {
        matches!(self, Self::Smooth | Self::Forced)
    }
}

/// The frequently used data of a body, in 152 bytes. The rest is in an [`Extra`](super::extras::Extra), which a plain
/// sphere does without. The fields that pair tests read come first, so that they share a cache line.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct BodyState {
    /// The position of the centre of mass, in m.
    pub position: DVec3,
    /// The velocity of the centre of mass, in m/s.
    pub velocity: DVec3,
    /// The radius of the bounding sphere about `position`, in m. It is infinite for a plane.
    pub radius: f64,
    /// How far beyond its surface the body looks for speculative contacts, in m, when it is placed at the middle of
    /// its free path in this substep. It is zero between substeps.
    pub alert_distance: f64,
    pub id: BodyId,
    /// The index of its [`Extra`](super::extras::Extra), or `NONE`.
    pub extra: u32,
    pub material: MaterialId,
    pub kind: Kind,
    /// Whether a joint or a spring has ever been attached to it.
    pub is_jointed: bool,
    /// Whether it has fallen out of the scene or lies behind a plane. A lost body moves, but does not collide.
    pub is_lost: bool,
    /// Whether it is a wall that follows a prescribed motion, or a conveyor.
    pub is_kinematic: bool,
    /// Whether it is a servo wall, which holds a force. To the solver that is a dynamic body on a slider.
    pub is_servo: bool,
    /// Whether it is a copy of a body that another rank owns.
    pub is_ghost: bool,
    /// Whether it is at rest where nothing can disturb it. It then has no contacts, and feels no forces.
    pub is_asleep: bool,
    /// Whether the present kick treats it as part of the bulk. Each kick sets this anew.
    pub is_in_bulk: bool,
    /// How the present substep has judged it.
    pub verdict: Verdict,
    /// The mass, in kg. It is infinite for a static or kinematic body.
    pub mass: f64,
    /// The angular velocity in the world frame, in rad/s.
    pub spin: DVec3,
    /// The rotation from the body's own frame to the world's.
    pub orientation: DQuat,
}

impl BodyState {
    /// The static body at the origin that stands for the world in a joint.
    pub const WORLD: Self = Self {
        position: DVec3::ZERO,
        velocity: DVec3::ZERO,
        radius: f64::INFINITY,
        alert_distance: 0.0,
        id: BodyId::NONE,
        extra: NONE,
        material: MaterialId(0),
        kind: Kind::Sphere,
        is_jointed: false,
        is_lost: false,
        is_kinematic: false,
        is_servo: false,
        is_ghost: false,
        is_asleep: false,
        is_in_bulk: false,
        verdict: Verdict::Smooth,
        mass: f64::INFINITY,
        spin: DVec3::ZERO,
        orientation: DQuat::IDENTITY,
    };

    /// The record of a slot that holds no body. It has no id, cannot move and collides with nothing, so most loops
    /// need not tell it from a body.
    pub const VACANT: Self = Self { radius: 1.0, is_lost: true, ..Self::WORLD };

    /// Whether this is the record of a slot that holds no body.
    #[inline]
    pub fn is_vacant(&self) -> bool {
        self.id == BodyId::NONE
    }

    /// Whether the search for contacts leaves it out.
    #[inline]
    pub fn is_left_out(&self) -> bool {
        self.is_lost | self.is_asleep
    }

    /// Its velocity and its angular velocity.
    #[inline(always)]
    pub fn twist(&self) -> Twist {
        [self.velocity, self.spin]
    }

    #[inline(always)]
    pub fn is_deferred(&self) -> bool {
        self.verdict == Verdict::Deferred
    }

    /// Whether the solver finds its velocity: it is a free body or a servo wall.
    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.mass.is_finite()
    }

    /// Whether it is a free body as the manual means it: dynamic, and not a servo wall.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.is_dynamic() && !self.is_servo
    }

    /// Whether it is a static or kinematic body that is neither a plane nor a sphere. Such walls can have internal
    /// edges where they join, so the narrow phase takes all those near one body together.
    #[inline]
    pub fn is_general_wall(&self) -> bool {
        self.kind == Kind::General && !self.is_dynamic() && self.radius.is_finite()
    }

    /// Whether the position and the kinetic energy of a dynamic body are finite numbers, and would be at four times
    /// its speed. The half kicks and restitution come after this test.
    #[inline]
    pub fn is_finite(&self) -> bool {
        let speeds = self.velocity.length_squared() + self.spin.length_squared();
        (self.position.length_squared() + 16.0 * speeds * self.mass).is_finite()
    }
}
