//! The description of a joint.

use crate::{BodyId, Load};

/// A joint in one [`World`](crate::World).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JointId(pub(crate) usize);

impl JointId {
    /// Its place in the order of creation, from zero.
    pub fn index(self) -> usize {
        self.0
    }
}

/// A joint to add to a [`World`](crate::World). `None` for a body means the world itself. Anchors
/// and axes are in the world frame at the moment the joint is added.
#[derive(Clone, Debug)]
#[must_use]
pub struct Joint {
    pub(crate) bodies: [Option<BodyId>; 2],
    pub(crate) anchor: [f64; 3],
    pub(crate) hinge_axis: Option<[f64; 3]>,
    pub(crate) collide: bool,
}

impl Joint {
    /// Keeps one point of two bodies together.
    pub fn ball(
        first: impl Into<Option<BodyId>>,
        second: impl Into<Option<BodyId>>,
        anchor: [f64; 3],
    ) -> Self {
        Self { bodies: [first.into(), second.into()], anchor, hinge_axis: None, collide: false }
    }

    /// Leaves only rotation about `axis` through `anchor`.
    pub fn hinge(
        first: impl Into<Option<BodyId>>,
        second: impl Into<Option<BodyId>>,
        anchor: [f64; 3],
        axis: [f64; 3],
    ) -> Self {
        Self { hinge_axis: Some(axis), ..Self::ball(first, second, anchor) }
    }

    /// Whether the two bodies collide with each other. By default they do not.
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }
}

/// A joint after the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct JointState {
    /// How far the second body has turned against the first, in radians. For a hinge it is signed
    /// about the axis and counts whole turns; for a ball joint it is from 0 to π.
    pub angle: f64,
    /// What the joint exerts on its second body, with the torque taken about the anchor.
    pub reaction: Load,
}
