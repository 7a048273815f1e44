//! The keys of `[[joint]]`, `[[spring]]` and `[[robot]]`.

use super::spellings::{Deferred, Signal, Span};
use super::{Pair, Rotation};
use crate::parse::units::{Angle, Either, Force, Length, Quantity, Ratio, Torque, Vector};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A value whose unit depends on whether a joint's coordinate is a length or an angle.
pub(crate) type Along = Deferred<Quantity<Either>>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[joint]] table")]
pub(crate) struct Joint {
    /// Gives the joint a track in the results.
    pub name: Option<String>,
    pub r#type: JointType,
    /// The names of the two bodies, of which one may be `world`.
    pub bodies: Option<Pair>,
    /// The two joints that a gear couples, in place of `bodies`.
    pub joints: Option<Pair>,
    /// The point at which the bodies are joined.
    pub anchor: Option<Vector<Length>>,
    /// The two ends of a distance joint or a rope: a point of each body.
    pub anchors: Option<Two<Length>>,
    /// The axis of a hinge, a slider or a cylindrical joint, or the normal of a planar joint.
    pub axis: Option<Vector<Ratio>>,
    /// The two axes of a universal joint: the arms of its cross.
    pub axes: Option<Two<Ratio>>,
    /// The length of a distance joint or a rope. By default the distance between its anchors.
    pub length: Option<Quantity<Length>>,
    /// The ratio of a gear: the change of the second joint's coordinate over that of the first.
    pub ratio: Option<Quantity<Ratio>>,
    /// The coordinate at time 0. By default 0.
    pub start: Option<Along>,
    /// The least and the greatest coordinate.
    pub limits: Option<Deferred<Span<Either>>>,
    pub motor: Option<Motor>,
    /// The force or torque that it takes to move the coordinate.
    pub friction: Option<Along>,
    /// A force or torque for each unit of the coordinate's speed.
    pub damping: Option<Along>,
    /// The joint breaks once its reaction force exceeds this.
    pub break_force: Option<Quantity<Force>>,
    pub break_torque: Option<Quantity<Torque>>,
    /// Whether the two bodies collide.
    #[serde(default)]
    pub collide: bool,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum JointType {
    Ball,
    Hinge,
    Slider,
    Fixed,
    Cylindrical,
    Universal,
    Planar,
    Distance,
    Rope,
    Gear,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(
    bound = "K: crate::parse::units::Kind",
    expecting = "two vectors, as in [[0, 0, 0], [0, 0, 1]]"
)]
#[schemars(bound = "K: crate::parse::units::Kind", inline)]
pub(crate) struct Two<K>(Vector<K>, Vector<K>);

impl<K> Two<K> {
    pub fn both(&self) -> [[f64; 3]; 2] {
        [self.0.0, self.1.0]
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table such as { speed = 2, max_force = 30 }")]
pub(crate) struct Motor {
    /// The coordinate for the motor to follow, as a function of time.
    pub position: Option<Deferred<Signal<Either>>>,
    /// The speed for the motor to follow, in place of `position`.
    pub speed: Option<Deferred<Signal<Either>>>,
    /// The force or torque for the motor to apply, in place of `position` or `speed`.
    pub force: Option<Deferred<Signal<Either>>>,
    pub max_force: Option<Along>,
    pub max_speed: Option<Along>,
    /// The time in which a position motor with no gains makes up all but 1/e of a lag. By default 0.05 s.
    pub time_constant: Option<Along>,
    /// The force for each unit of error in position. With `kp` or `kd`, the motor is a PD controller.
    pub kp: Option<Along>,
    /// The force for each unit of error in speed.
    pub kd: Option<Along>,
    /// The rotor's inertia, times the square of any gear ratio.
    pub armature: Option<Along>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[spring]] table")]
pub(crate) struct Spring {
    /// Gives the spring a track in the results.
    pub name: Option<String>,
    /// The names of the two bodies, of which one may be `world`.
    pub bodies: Pair,
    /// The two ends of the spring: a point of each body.
    pub anchors: Option<Two<Length>>,
    /// The axis of a torsion spring, in place of `anchors`.
    pub axis: Option<Vector<Ratio>>,
    pub stiffness: Option<Along>,
    pub damping: Option<Along>,
    /// Pairs of an extension and the tension there, in place of `stiffness`.
    pub force_curve: Option<Deferred<Vec<[Quantity<Either>; 2]>>>,
    /// Pairs of a speed and the tension there, in place of `damping`.
    pub damping_curve: Option<Deferred<Vec<[Quantity<Either>; 2]>>>,
    /// The length at which the spring has no force. By default its length at time 0.
    pub rest_length: Option<Quantity<Length>>,
    /// The angle at which a torsion spring has no torque, measured from its angle at time 0.
    pub rest_angle: Option<Quantity<Angle>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[robot]] table")]
pub(crate) struct Robot {
    /// A prefix for the names of the robot's links and joints, which is joined to them by a dot.
    pub name: Option<String>,
    /// A URDF file.
    pub file: PathBuf,
    pub material: String,
    /// The position of the root link's frame.
    pub position: Option<Vector<Length>>,
    pub rotation: Option<Rotation>,
    /// A quaternion `[w, x, y, z]`, in place of `rotation`.
    pub orientation: Option<Vector<Ratio, 4>>,
    /// Whether the root link is fixed.
    #[serde(default)]
    pub fixed: bool,
    /// Whether the robot's links collide with each other.
    #[serde(default)]
    pub self_collision: bool,
    /// The coordinates at time 0, by the joint's name. By default 0, or the nearest limit.
    #[serde(default)]
    pub joint_positions: BTreeMap<String, Along>,
    /// A motor for every joint. With no target, it holds the joint where it starts.
    pub motor: Option<Motor>,
    /// Motors by the joint's name. Each takes the keys that it leaves out from `motor`.
    #[serde(default)]
    pub motors: BTreeMap<String, Motor>,
    /// The folders that `package://` paths refer to, by package, for packages that do not hold the URDF file.
    #[serde(default)]
    pub packages: BTreeMap<String, PathBuf>,
}
