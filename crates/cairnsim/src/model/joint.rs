//! The description of a joint.

use crate::base::ids::{BodyId, JointId};
use crate::model::motor::Motor;
use crate::model::report::Load;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Takes the offset and the turn of [`Joint::custom`].
#[derive(Clone)]
pub(crate) struct Formula(pub Arc<dyn Fn([f64; 3], [f64; 4]) -> f64 + Send + Sync>);

impl std::fmt::Debug for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Formula").finish_non_exhaustive()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Type {
    Ball,
    Hinge,
    Slider,
    Fixed,
    Cylindrical,
    /// With the axis of the second body.
    Universal([f64; 3]),
    Planar,
    Distance,
    Rope,
    Gear([JointId; 2], f64),
    Custom(Formula),
}

/// A joint to add to a [`World`](crate::World). `None` for a body means the world itself. Anchors
/// and axes are in the world frame at the moment the joint is added.
///
/// A hinge, slider, cylindrical, distance or custom joint has one *coordinate*, on which limits,
/// friction, damping and a motor act. Forces on an angle are torques.
///
/// ```
/// # use cairnsim::*;
/// # let mut world = World::new();
/// # let steel = world.add_material(Material::new(7800.0))?;
/// let door = Body::new(Shape::cuboid([0.8, 0.04, 2.0]), steel).position([0.4, 0.0, 1.0]);
/// let door = world.add_body(door)?;
/// let opener = Motor::speed(|_| 0.5).max_force(200.0);
/// let hinge = Joint::hinge(None, door, [0.0; 3], [0.0, 0.0, 1.0]).limits(0.0, 1.5).motor(opener);
/// let hinge = world.add_joint(hinge)?;
/// world.run(4.0, 0.01, |_| Ok(()))?;
/// assert!((world.joint(hinge).unwrap().coordinate - 1.5).abs() < 1e-6);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Joint {
    pub(crate) r#type: Type,
    pub(crate) bodies: [Option<BodyId>; 2],
    pub(crate) anchors: [[f64; 3]; 2],
    pub(crate) axis: [f64; 3],
    pub(crate) collide: bool,
    pub(crate) start: Option<f64>,
    pub(crate) length: Option<f64>,
    pub(crate) limits: Option<[f64; 2]>,
    pub(crate) friction: f64,
    pub(crate) damping: f64,
    pub(crate) motor: Option<Motor>,
    pub(crate) strength: [f64; 2],
}

type End = Option<BodyId>;

/// The types of joint.
impl Joint {
    pub(crate) fn new(
        r#type: Type,
        bodies: [End; 2],
        anchors: [[f64; 3]; 2],
        axis: [f64; 3],
    ) -> Self {
        Self {
            r#type,
            bodies,
            anchors,
            axis,
            collide: false,
            start: None,
            length: None,
            limits: None,
            friction: 0.0,
            damping: 0.0,
            motor: None,
            strength: [f64::INFINITY; 2],
        }
    }

    /// Keeps one point of two bodies together.
    pub fn ball(first: impl Into<End>, second: impl Into<End>, anchor: [f64; 3]) -> Self {
        Self::new(Type::Ball, [first.into(), second.into()], [anchor; 2], [0.0, 0.0, 1.0])
    }

    /// Leaves only rotation about `axis` through `anchor`. Its coordinate is that angle.
    pub fn hinge(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        axis: [f64; 3],
    ) -> Self {
        Self { r#type: Type::Hinge, axis, ..Self::ball(first, second, anchor) }
    }

    /// Leaves only travel along `axis`, which is its coordinate.
    pub fn slider(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        axis: [f64; 3],
    ) -> Self {
        Self { r#type: Type::Slider, ..Self::hinge(first, second, anchor, axis) }
    }

    /// Leaves no motion. Its reaction is taken at `anchor`.
    pub fn fixed(first: impl Into<End>, second: impl Into<End>, anchor: [f64; 3]) -> Self {
        Self { r#type: Type::Fixed, ..Self::ball(first, second, anchor) }
    }

    /// Leaves rotation about `axis` through `anchor`, and travel along it. Its coordinate is the travel.
    pub fn cylindrical(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        axis: [f64; 3],
    ) -> Self {
        Self { r#type: Type::Cylindrical, ..Self::hinge(first, second, anchor, axis) }
    }

    /// A Cardan joint. The `axes` are the arms of its cross: one in each body, at a right angle.
    pub fn universal(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        axes: [[f64; 3]; 2],
    ) -> Self {
        Self { r#type: Type::Universal(axes[1]), ..Self::hinge(first, second, anchor, axes[0]) }
    }

    /// Leaves travel in the plane across `normal`, and rotation about that.
    pub fn planar(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        normal: [f64; 3],
    ) -> Self {
        Self { r#type: Type::Planar, ..Self::hinge(first, second, anchor, normal) }
    }

    /// A massless rod between a point of each body. Its coordinate is its length, which stays as it is
    /// unless it has limits or a motor.
    pub fn distance(first: impl Into<End>, second: impl Into<End>, anchors: [[f64; 3]; 2]) -> Self {
        Self { r#type: Type::Distance, anchors, ..Self::ball(first, second, anchors[0]) }
    }

    /// Keeps a point of each body from getting further apart than they are, or than its
    /// [`length`](Self::length).
    pub fn rope(first: impl Into<End>, second: impl Into<End>, anchors: [[f64; 3]; 2]) -> Self {
        Self { r#type: Type::Rope, ..Self::distance(first, second, anchors) }
    }

    /// Makes the coordinate of joint `second` change `ratio` times as much as that of joint `first`: a pair
    /// of gears, a belt, or a rack and its pinion.
    pub fn gear(first: JointId, second: JointId, ratio: f64) -> Self {
        Self { r#type: Type::Gear([first, second], ratio), ..Self::ball(None, None, [0.0; 3]) }
    }

    /// A constraint of your own. Its coordinate is a smooth function, in metres, which stays as it is unless
    /// it has limits or a motor. The function takes how far the second body's `anchor` has moved, and the
    /// quaternion `[w, x, y, z]` of how that body has turned, both as seen from the first body, in axes
    /// that now are the world's.
    ///
    /// ```
    /// # use cairnsim::*;
    /// # let mut world = World::new();
    /// # let steel = world.add_material(Material::new(7800.0))?;
    /// # let bead = world.add_body(Body::new(Shape::sphere(0.01), steel))?;
    /// // A bead in a bowl.
    /// world.add_joint(Joint::custom(None, bead, [0.0; 3], |[x, y, z], _| z - x * x - y * y))?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn custom(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        coordinate: impl Fn([f64; 3], [f64; 4]) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self {
            r#type: Type::Custom(Formula(Arc::new(coordinate))),
            ..Self::ball(first, second, anchor)
        }
    }
}

/// What a joint may have besides.
impl Joint {
    /// Whether the two bodies collide with each other. By default they do not.
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// Sets the value that the coordinate of a hinge, slider or cylindrical joint has now, in place of 0.
    pub fn start(self, coordinate: f64) -> Self {
        Self { start: Some(coordinate), ..self }
    }

    /// Sets the length of a rope or a rod. If its anchors are further apart, or a rod's are nearer, see
    /// [`World::assemble`](crate::World::assemble).
    pub fn length(self, length: f64) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Stops the coordinate at these values, with no bounce. Either may be infinite.
    pub fn limits(self, least: f64, greatest: f64) -> Self {
        Self { limits: Some([least, greatest]), ..self }
    }

    /// Resists any change of the coordinate with a force of up to this.
    pub fn friction(self, force: f64) -> Self {
        Self { friction: force, ..self }
    }

    /// Resists with this force for each unit of the coordinate's speed.
    pub fn damping(self, damping: f64) -> Self {
        Self { damping, ..self }
    }

    /// Drives the coordinate.
    pub fn motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// Makes the joint break for good once its reaction passes this force, in a substep.
    pub fn break_force(self, force: f64) -> Self {
        Self { strength: [force, self.strength[1]], ..self }
    }

    /// The same for the torque about its anchor.
    pub fn break_torque(self, torque: f64) -> Self {
        Self { strength: [self.strength[0], torque], ..self }
    }
}

/// A joint or a spring after the last step. Forces and power are means over that step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointState {
    /// How far the second body has turned against the first, in radians. Where that is about one axis, it
    /// is signed and counts whole turns; otherwise it is from 0 to π.
    pub angle: f64,
    /// Its coordinate, in radians or metres. A joint that has none gives its `angle`, a gear the coordinate
    /// of its second joint, and a spring its length or its angle.
    pub coordinate: f64,
    /// Whether the coordinate is an angle.
    pub is_angular: bool,
    /// The rate of the coordinate.
    pub speed: f64,
    /// All that it exerts on its second body, with the torque taken about the anchor there.
    pub reaction: Load,
    /// The force or torque of its motor, along the coordinate.
    pub motor_force: f64,
    /// The power that its motor puts in, in watts.
    pub power: f64,
    /// Whether it has broken.
    pub is_broken: bool,
}
