//! `[[joint]]`, `[[spring]]` and `[[robot]]`.

use super::{Pair, Rotation};
use crate::parse::units::{Angle, Either, Force, Length, Quantity, Ratio, Torque, Vector};
use crate::scene::spellings::{Later, Signal, Span};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// A value along a coordinate, which is a length or an angle.
pub(crate) type Along = Later<Quantity<Either>>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[joint]] table")]
pub(crate) struct Joint {
    /// Gives it a track.
    pub name: Option<String>,
    pub r#type: JointType,
    /// Two names, of which one may be `world`.
    pub bodies: Option<Pair>,
    /// The two joints that a gear couples, in place of `bodies`.
    pub joints: Option<Pair>,
    /// The shared point.
    pub anchor: Option<Vector<Length>>,
    /// Of a distance or a rope: a point of each body.
    pub anchors: Option<Two<Length>>,
    /// Of a hinge, a slider or a cylindrical joint, or the normal of a planar one.
    pub axis: Option<Vector<Ratio>>,
    /// Of a universal joint: the arms of its cross.
    pub axes: Option<Two<Ratio>>,
    /// Of a distance or a rope. By default that between its anchors.
    pub length: Option<Quantity<Length>>,
    /// Of a gear: the change of the second coordinate over that of the first.
    pub ratio: Option<Quantity<Ratio>>,
    /// The coordinate at time 0. By default 0.
    pub start: Option<Along>,
    /// The least and the greatest coordinate.
    pub limits: Option<Later<Span<Either>>>,
    pub motor: Option<Motor>,
    /// The force or torque that it takes to move the coordinate.
    pub friction: Option<Along>,
    /// A force or torque for each unit of the coordinate's speed.
    pub damping: Option<Along>,
    /// It breaks once its reaction passes this.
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
    /// The coordinate to follow, over time.
    pub position: Option<Later<Signal<Either>>>,
    /// Or its speed.
    pub speed: Option<Later<Signal<Either>>>,
    /// Or the force or torque to push with.
    pub force: Option<Later<Signal<Either>>>,
    pub max_force: Option<Along>,
    pub max_speed: Option<Along>,
    /// Force for each unit of lag in position. With gains, it is a PD controller.
    pub kp: Option<Along>,
    /// Force for each unit of lag in speed.
    pub kd: Option<Along>,
    /// The rotor's inertia, times the square of any gear ratio.
    pub armature: Option<Along>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[spring]] table")]
pub(crate) struct Spring {
    /// Gives it a track.
    pub name: Option<String>,
    /// Two names, of which one may be `world`.
    pub bodies: Pair,
    /// A point of each body.
    pub anchors: Option<Two<Length>>,
    /// Makes it a torsion spring, in place of `anchors`.
    pub axis: Option<Vector<Ratio>>,
    pub stiffness: Option<Along>,
    pub damping: Option<Along>,
    /// Pairs of an extension and the tension there, in place of `stiffness`.
    pub force_curve: Option<Later<Vec<[Quantity<Either>; 2]>>>,
    /// Pairs of a speed and the tension there, in place of `damping`.
    pub damping_curve: Option<Later<Vec<[Quantity<Either>; 2]>>>,
    /// By default its length at time 0.
    pub rest_length: Option<Quantity<Length>>,
    /// Of a torsion spring, from its angle at time 0.
    pub rest_angle: Option<Quantity<Angle>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a [[robot]] table")]
pub(crate) struct Robot {
    /// Goes before the names of its links and joints, with a dot.
    pub name: Option<String>,
    /// A URDF file.
    pub file: PathBuf,
    pub material: String,
    /// Of the frame of its root link.
    pub position: Option<Vector<Length>>,
    pub rotation: Option<Rotation>,
    /// A quaternion `[w, x, y, z]`, in place of `rotation`.
    pub orientation: Option<Vector<Ratio, 4>>,
    /// Whether its root link is fixed.
    #[serde(default)]
    pub fixed: bool,
    /// Whether its links collide with each other.
    #[serde(default)]
    pub self_collision: bool,
    /// At time 0, by joint. By default 0, or the nearest limit.
    #[serde(default)]
    pub joint_positions: BTreeMap<String, Along>,
    /// For every joint. With no target, it holds the joint where it starts.
    pub motor: Option<Motor>,
    /// By joint. Each takes what it leaves out from `motor`.
    #[serde(default)]
    pub motors: BTreeMap<String, Motor>,
    /// The folders of `package://` paths, by package, where they do not hold the URDF file.
    #[serde(default)]
    pub packages: BTreeMap<String, PathBuf>,
}
