//! The description of a joint.

use crate::base::ids::{BodyId, JointId};
use crate::model::motor::Motor;
use crate::model::report::Load;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The coordinate of a [`Joint::custom`], as a function of the second body's offset and quaternion relative to the
/// first.
#[derive(Clone)]
pub(crate) struct CustomFunction(pub Arc<dyn Fn([f64; 3], [f64; 4]) -> f64 + Send + Sync>);

impl std::fmt::Debug for CustomFunction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("CustomFunction").finish_non_exhaustive()
    }
}

#[derive(Clone, Debug)]
pub(crate) enum JointType {
    Ball,
    Hinge,
    Slider,
    Fixed,
    Cylindrical,
    /// Holds the arm of the cross that is fixed in the second body. The joint's `axis` is the arm in the first.
    Universal([f64; 3]),
    Planar,
    Distance,
    Rope,
    /// Holds the two joints and the ratio.
    Gear([JointId; 2], f64),
    Custom(CustomFunction),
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
    pub(crate) r#type: JointType,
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
    pub(crate) break_force: f64,
    pub(crate) break_torque: f64,
}

/// One of the two bodies of a joint, or `None` for the world.
type End = Option<BodyId>;

/// The types of joint.
impl Joint {
    pub(crate) fn new(
        r#type: JointType,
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
            break_force: f64::INFINITY,
            break_torque: f64::INFINITY,
        }
    }

    /// A ball-and-socket joint: it keeps the point `anchor` of the two bodies together, and leaves all rotation free.
    #[doc(alias = "spherical")]
    pub fn ball(first: impl Into<End>, second: impl Into<End>, anchor: [f64; 3]) -> Self {
        Self::new(JointType::Ball, [first.into(), second.into()], [anchor; 2], [0.0, 0.0, 1.0])
    }

    /// A joint that leaves free only rotation about `axis` through `anchor`. Its coordinate is that angle, in radians.
    #[doc(alias = "revolute")]
    pub fn hinge(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        axis: [f64; 3],
    ) -> Self {
        Self { r#type: JointType::Hinge, axis, ..Self::ball(first, second, anchor) }
    }

    /// A joint that leaves free only travel along `axis`. Its coordinate is that travel, in m.
    #[doc(alias = "prismatic")]
    pub fn slider(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        axis: [f64; 3],
    ) -> Self {
        Self { r#type: JointType::Slider, ..Self::hinge(first, second, anchor, axis) }
    }

    /// A joint that allows no relative motion. Its reaction is reported at `anchor`.
    #[doc(alias = "weld")]
    pub fn fixed(first: impl Into<End>, second: impl Into<End>, anchor: [f64; 3]) -> Self {
        Self { r#type: JointType::Fixed, ..Self::ball(first, second, anchor) }
    }

    /// A joint that leaves free rotation about `axis` through `anchor`, and travel along it. Its coordinate is the
    /// travel, in m.
    pub fn cylindrical(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        axis: [f64; 3],
    ) -> Self {
        Self { r#type: JointType::Cylindrical, ..Self::hinge(first, second, anchor, axis) }
    }

    /// A Cardan joint. The `axes` are the arms of its cross: one in each body, at a right angle.
    pub fn universal(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        axes: [[f64; 3]; 2],
    ) -> Self {
        Self {
            r#type: JointType::Universal(axes[1]),
            ..Self::hinge(first, second, anchor, axes[0])
        }
    }

    /// A joint that leaves free travel in the plane perpendicular to `normal`, and rotation about `normal`.
    pub fn planar(
        first: impl Into<End>,
        second: impl Into<End>,
        anchor: [f64; 3],
        normal: [f64; 3],
    ) -> Self {
        Self { r#type: JointType::Planar, ..Self::hinge(first, second, anchor, normal) }
    }

    /// A massless rod between a point of each body. Its coordinate is its length, in m, which stays constant unless the
    /// joint has limits or a motor.
    #[doc(alias = "rod")]
    pub fn distance(first: impl Into<End>, second: impl Into<End>, anchors: [[f64; 3]; 2]) -> Self {
        Self { r#type: JointType::Distance, anchors, ..Self::ball(first, second, anchors[0]) }
    }

    /// A massless rope between a point of each body. It keeps them from getting further apart than they are now, or
    /// than its [`length`](Self::length) if that is set.
    pub fn rope(first: impl Into<End>, second: impl Into<End>, anchors: [[f64; 3]; 2]) -> Self {
        Self { r#type: JointType::Rope, ..Self::distance(first, second, anchors) }
    }

    /// Makes the coordinate of joint `second` change `ratio` times as much as that of joint `first`: a pair
    /// of gears, a belt, or a rack and its pinion.
    pub fn gear(first: JointId, second: JointId, ratio: f64) -> Self {
        Self { r#type: JointType::Gear([first, second], ratio), ..Self::ball(None, None, [0.0; 3]) }
    }

    /// A constraint of your own. Its coordinate is the value of a smooth function, in m, which stays constant unless
    /// the joint has limits or a motor.
    ///
    /// The function takes the displacement of the second body's `anchor` since the joint was added, and the quaternion
    /// `[w, x, y, z]` of that body's rotation since then. Both are relative to the first body, in axes that are fixed
    /// in it and are the world's axes when the joint is added.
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
            r#type: JointType::Custom(CustomFunction(Arc::new(coordinate))),
            ..Self::ball(first, second, anchor)
        }
    }
}

/// Options.
impl Joint {
    /// Sets whether the two bodies collide with each other. By default they do not.
    pub fn collide(self, collide: bool) -> Self {
        Self { collide, ..self }
    }

    /// Sets the value that the coordinate of a hinge, slider or cylindrical joint has when it is added, in radians or
    /// m. The default is 0.
    pub fn start(self, coordinate: f64) -> Self {
        Self { start: Some(coordinate), ..self }
    }

    /// Sets the length of a rope or a rod, in m. If the anchors are further apart than that, or a rod's are nearer, see
    /// [`World::assemble`](crate::World::assemble).
    pub fn length(self, length: f64) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Stops the coordinate at these values, in radians or m, with no bounce. Either may be infinite.
    pub fn limits(self, least: f64, greatest: f64) -> Self {
        Self { limits: Some([least, greatest]), ..self }
    }

    /// Adds dry friction, which resists any change of the coordinate with up to this force, in N or N m.
    pub fn friction(self, force: f64) -> Self {
        Self { friction: force, ..self }
    }

    /// Adds viscous damping: a force against the coordinate's speed, in N s/m or N m s/rad.
    pub fn damping(self, damping: f64) -> Self {
        Self { damping, ..self }
    }

    /// Gives the joint a motor, which drives its coordinate.
    pub fn motor(self, motor: Motor) -> Self {
        Self { motor: Some(motor), ..self }
    }

    /// Makes the joint break for good once its reaction force exceeds `force`, in N. An impact breaks it if it brings
    /// the work of that force through 0.002 of the smaller radius.
    pub fn break_force(self, force: f64) -> Self {
        Self { break_force: force, ..self }
    }

    /// Makes the joint break for good once its reaction torque about the anchor exceeds `torque`, in N m. An impact
    /// breaks it if it brings the work of that torque through 0.002 rad.
    pub fn break_torque(self, torque: f64) -> Self {
        Self { break_torque: torque, ..self }
    }
}

/// A joint or a spring after the last step. Forces and power are means over that step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JointState {
    /// How far the second body has turned against the first, in radians. Where that is about one axis, it
    /// is signed and counts whole turns; otherwise it is from 0 to π.
    pub angle: f64,
    /// The joint's coordinate, in radians or m. A joint that has none gives its `angle`, a gear gives the coordinate of
    /// its second joint, and a spring gives its length or its angle.
    pub coordinate: f64,
    /// Whether the coordinate is an angle.
    pub is_angular: bool,
    /// The rate of the coordinate, in rad/s or m/s.
    pub speed: f64,
    /// The whole force and torque that the joint exerts on its second body. The torque is about that body's anchor.
    pub reaction: Load,
    /// The force of the joint's motor along the coordinate, in N or N m.
    pub motor_force: f64,
    /// The mechanical power that the joint's motor supplies, in W.
    pub power: f64,
    /// Whether the joint has broken.
    pub is_broken: bool,
}

/// Where a joint or a spring lies now, in the world frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct JointGeometry {
    /// The `type` that a scene gives such a joint, or else `spring` or `torsion spring`.
    pub r#type: &'static str,
    /// Its anchor in the first body and in the second, in m.
    pub anchors: [[f64; 3]; 2],
    /// The unit vector along its axis, as that is fixed in the first body.
    pub axis: [f64; 3],
    /// Whether it has broken, or been removed.
    pub is_broken: bool,
}
