//! The record of a body that every stage of a step reads.

use crate::base::ids::{BodyId, MaterialId, NONE};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// A sphere with the same inertia about every axis.
    Sphere,
    General,
}

/// All that every step needs of a body. The fields that pair tests read come first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[repr(C)]
pub(crate) struct BodyState {
    pub position: DVec3,
    pub velocity: DVec3,
    /// Of the smallest ball that holds the body.
    pub radius: f64,
    /// How far the surface may get, in this substep, from where half its travel takes it.
    pub reach: f64,
    pub id: BodyId,
    pub extra: u32,
    pub material: MaterialId,
    pub kind: Kind,
    pub jointed: bool,
    pub lost: bool,
    /// A fixed body that moves, or whose surface does.
    pub is_kinematic: bool,
    /// A wall that holds a force. To the solver it is a free body on a slider.
    pub presses: bool,
    /// Infinite if fixed.
    pub mass: f64,
    /// Angular velocity, in the world frame.
    pub spin: DVec3,
    pub orientation: DQuat,
}

impl BodyState {
    /// What a joint to the world holds on to.
    pub const WORLD: Self = Self {
        position: DVec3::ZERO,
        velocity: DVec3::ZERO,
        radius: f64::INFINITY,
        reach: 0.0,
        id: BodyId(NONE),
        extra: NONE,
        material: MaterialId(0),
        kind: Kind::Sphere,
        jointed: false,
        lost: false,
        is_kinematic: false,
        presses: false,
        mass: f64::INFINITY,
        spin: DVec3::ZERO,
        orientation: DQuat::IDENTITY,
    };

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.mass.is_finite()
    }

    /// Free as users mean it.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.is_dynamic() && !self.presses
    }

    /// A fixed body with edges or curves of its own: neither a plane nor a sphere.
    #[inline]
    pub fn is_general_wall(&self) -> bool {
        self.kind == Kind::General && !self.is_dynamic() && self.radius.is_finite()
    }

    #[inline]
    pub fn is_finite(&self) -> bool {
        let speeds = self.velocity.length_squared() + self.spin.length_squared();
        (self.position.length_squared() + speeds * self.mass).is_finite()
    }
}
