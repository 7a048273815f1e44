//! Builds a `[[robot]]`: the initial poses of a URDF's links by forward kinematics, and its joints and motors.

use super::coordinates::{Coordinate, MotorDefaults, looks_like_degrees};
use super::names::{DrivenJoint, JointEntry};
use super::robot_links::Robot;
use super::{Builder, with};
use crate::base::error::InputError;
use crate::base::messages::{self, short};
use crate::formats::urdf::{self, JointType, Urdf, has_coordinate, limits};
use crate::parse::text;
use crate::parse::units::{Angle, Length, Quantity};
use crate::scene::{Key, schema};
use cairnsim::{BodyId, Joint, JointId, Motor};
use glam::{DAffine3, DQuat, DVec3};
use std::sync::Arc;

const MAX_MEGABYTES: u64 = 50;

impl Builder<'_> {
    pub(super) fn robot(&mut self, key: &Key, given: &schema::Robot) -> Result<(), InputError> {
        let (path, bytes) = self.source.read(&key.name("file"), &given.file, MAX_MEGABYTES)?;
        let mut urdf = Urdf::read(path, text::decode(&bytes))?;
        self.warnings.extend(urdf.typos());
        self.warnings.extend(urdf.drop_dangling_mimics());
        let mut robot = Robot {
            ranges: urdf.ranges(&mut self.warnings)?,
            key,
            given,
            urdf,
            frames: vec![self.root_frame(key, given)?],
            starts: Vec::new(),
        };
        self.check_joint_names(&robot)?;
        robot.starts = self.starts(&robot)?;
        for ((joint, parent), &start) in robot.urdf.joints.iter().zip(&robot.starts) {
            let axis = DVec3::from(joint.value.axis.xyz.0).normalize_or_zero();
            let moved = match joint.value.joint_type {
                _ if start == 0.0 || axis == DVec3::ZERO => DAffine3::IDENTITY,
                JointType::Prismatic => DAffine3::from_translation(axis * start),
                _ => DAffine3::from_axis_angle(axis, start),
            };
            let frame = robot.frames[*parent] * urdf::frame(&joint.value.origin) * moved;
            if !frame.is_finite() {
                return Err(robot.urdf.joint_error(joint, "its <origin> is not finite; mend it"));
            }
            robot.frames.push(frame);
        }

        let bodies = self.links(&robot)?;
        let mut ids = Vec::new();
        for (k, (_, parent)) in robot.urdf.joints.iter().enumerate() {
            ids.push(self.robot_joint(&robot, k, [bodies[*parent], bodies[k + 1]])?);
        }
        for (((joint, _), range), id) in robot.urdf.joints.iter().zip(&robot.ranges).zip(&ids) {
            if let Some((leader, [multiplier, _])) = range.follows
                && let Some((leader, id)) = ids[leader].zip(*id).filter(|_| multiplier != 0.0)
            {
                let gear = Joint::gear(leader, id, multiplier);
                let id = self
                    .world
                    .add_joint(gear)
                    .map_err(|error| robot.urdf.joint_error(joint, format!("<mimic>: {error}")))?;
                self.names.joints.push(JointEntry {
                    id,
                    name: None,
                    table: key.clone(),
                    geared_bodies: [None; 2],
                });
            }
        }
        Ok(())
    }

    fn root_frame(&self, key: &Key, given: &schema::Robot) -> Result<DAffine3, InputError> {
        let rotation = match (&given.rotation, given.orientation.map(|v| v.0)) {
            (Some(rotation), None) => DVec3::from(rotation.axis.0)
                .try_normalize()
                .map(|axis| DQuat::from_axis_angle(axis, rotation.angle.0)),
            (None, Some([w, x, y, z])) => {
                glam::DVec4::new(x, y, z, w).try_normalize().map(DQuat::from_vec4)
            }
            (None, None) => Some(DQuat::IDENTITY),
            _ => None,
        };
        let rotation = rotation.ok_or_else(|| {
            self.source.error(
                key,
                "give one `rotation` with an axis that is not zero, or one `orientation`",
            )
        })?;
        Ok(DAffine3::from_rotation_translation(
            rotation,
            given.position.map_or(DVec3::ZERO, |v| v.0.into()),
        ))
    }

    fn check_joint_names(&self, Robot { key, given, urdf, .. }: &Robot) -> Result<(), InputError> {
        let joints = || urdf.joints.iter().map(|joint| &joint.0.value);
        let free = || {
            joints()
                .filter(|joint| has_coordinate(joint) && joint.mimic.is_none())
                .map(|joint| joint.name.as_str())
        };
        let positions = given.joint_positions.keys().map(|name| ("joint_positions", name));
        match positions
            .chain(given.motors.keys().map(|name| ("motors", name)))
            .find(|(_, name)| !free().any(|own| own == *name))
        {
            Some((table, name)) => {
                let why = format!(
                    "the robot has no joint `{name}` that moves by itself; {}",
                    messages::suggest(name, free())
                );
                Err(self.source.error(&key.name(table).name(name), why))
            }
            None => Ok(()),
        }
    }

    /// The coordinate of each joint at time 0: its `joint_positions` clamped to its range, or what its `<mimic>`
    /// implies.
    fn starts(
        &mut self,
        Robot { key, given, urdf, ranges, .. }: &Robot,
    ) -> Result<Vec<f64>, InputError> {
        let mut starts = Vec::new();
        for ((element, _), range) in urdf.joints.iter().zip(ranges) {
            let (joint, key) =
                (&element.value, key.name("joint_positions").name(&element.value.name));
            let wanted = match given.joint_positions.get(&joint.name) {
                Some(length) if joint.joint_type == JointType::Prismatic => {
                    Some(self.read::<Quantity<Length>, _>(&key, length)?.0)
                }
                Some(angle) => Some(self.read::<Quantity<Angle>, _>(&key, angle)?.0),
                None => None,
            };
            let [least, greatest] = range.start_range;
            let start = wanted.unwrap_or(0.0).max(least).min(greatest);
            if wanted.is_some_and(|wanted| wanted != start) {
                let is_own = limits(joint).is_some_and(|own| own.contains(&start));
                let whose = if is_own {
                    "the joint's limits"
                } else {
                    "the limits of a joint that mimics it"
                };
                self.warnings
                    .push(format!("{key} is outside {whose}, so it starts at {}", short(start)));
            }
            if has_coordinate(joint)
                && joint.joint_type != JointType::Continuous
                && joint.mimic.is_none()
                && limits(joint).is_none()
            {
                self.warnings.push(format!(
                    "joint `{}` of {} has no range in its <limit>, so it has no limits",
                    joint.name,
                    given.file.display()
                ));
            }
            if joint.joint_type == JointType::Revolute
                && limits(joint).is_some_and(|ends| ends.into_iter().any(looks_like_degrees))
            {
                let why = "has a <limit> of over a whole turn; URDF takes radians, not degrees";
                self.warnings.push(urdf.joint_warning(element, why));
            }
            starts.push(start);
        }
        for (k, range) in ranges.iter().enumerate() {
            if let Some((leader, [multiplier, offset])) = range.follows {
                let [least, greatest] = range.start_range;
                starts[k] = (starts[leader] * multiplier + offset).max(least).min(greatest);
            }
        }
        Ok(starts)
    }

    fn robot_joint(
        &mut self,
        robot: &Robot,
        k: usize,
        bodies @ [a, b]: [Option<BodyId>; 2],
    ) -> Result<Option<JointId>, InputError> {
        let (element, frame) = (&robot.urdf.joints[k].0, robot.frames[k + 1]);
        let (anchor, axis) = (
            frame.translation.into(),
            frame.transform_vector3(element.value.axis.xyz.0.into()).into(),
        );
        let joint = match element.value.joint_type {
            JointType::Fixed | JointType::Floating => return Ok(None),
            JointType::Revolute | JointType::Continuous => {
                self.with_coordinate_laws::<Angle>(robot, k, Joint::hinge(a, b, anchor, axis))?
            }
            JointType::Prismatic => {
                self.with_coordinate_laws::<Length>(robot, k, Joint::slider(a, b, anchor, axis))?
            }
            JointType::Planar => Joint::planar(a, b, anchor, axis),
            JointType::Spherical => Joint::ball(a, b, anchor),
        };
        let id = self.world.add_joint(joint).map_err(|error| match error {
            cairnsim::Error::Invalid { key, .. } if key.starts_with("motor") => {
                self.source.engine_error(robot.key, error).about("joint", Some(&element.value.name))
            }
            _ => robot.urdf.joint_error(element, error.to_string()),
        })?;
        // In URDF, a joint may have the name of a link.
        let mut name = robot.name(&element.value.name);
        if self.names.reserve_name(&name, None).is_err() {
            name += "_joint";
            self.names
                .reserve_name(&name, None)
                .map_err(|why| robot.urdf.joint_error(element, why))?;
        }
        if has_coordinate(&element.value) && element.value.mimic.is_none() {
            let (name, defaults) = (element.value.name.clone(), motor_defaults(robot, k));
            let driven = DrivenJoint { id, robot: robot.key.clone(), name, defaults };
            Arc::make_mut(&mut self.names.driven).push(driven);
        }
        let geared_bodies = if has_coordinate(&element.value) { bodies } else { [None; 2] };
        self.names.joints.push(JointEntry {
            id,
            name: Some(name),
            table: robot.key.clone(),
            geared_bodies,
        });
        Ok(Some(id))
    }

    /// Gives the robot's hinge or slider `k` its starting value, friction, damping, limits and motor.
    fn with_coordinate_laws<C: Coordinate>(
        &mut self,
        robot: &Robot,
        k: usize,
        mut joint: Joint,
    ) -> Result<Joint, InputError> {
        let (own, start) = (&robot.urdf.joints[k].0.value, robot.starts[k]);
        joint = with(joint.start(start), own.dynamics.as_ref(), |joint, laws| {
            joint.friction(laws.friction).damping(laws.damping)
        });
        joint = with(joint, robot.ranges[k].enforced_limits, |joint, [least, greatest]| {
            joint.limits(least, greatest)
        });
        // A mimic gets no motor of its own, since a gear couples it to the joint that it follows.
        if own.mimic.is_some() {
            return Ok(joint);
        }
        let motor =
            self.robot_motor::<C>((robot.key, robot.given), &own.name, motor_defaults(robot, k))?;
        Ok(with(joint, motor, Joint::motor))
    }

    /// The motor that a robot's table gives its joint of this `name`, if it gives one.
    pub(super) fn robot_motor<C: Coordinate>(
        &mut self,
        (key, given): (&Key, &schema::Robot),
        name: &str,
        defaults: MotorDefaults,
    ) -> Result<Option<Motor>, InputError> {
        let particular = given.motors.get(name).map(|motor| (key.name("motors").name(name), motor));
        let general = given.motor.as_ref().map(|motor| (key.name("motor"), motor));
        let tables: Vec<_> = particular.into_iter().chain(general).collect();
        (!tables.is_empty()).then(|| self.motor::<C>(&tables, defaults)).transpose()
    }
}

/// What the motor of the robot's joint `k` has unless the scene says otherwise.
fn motor_defaults(robot: &Robot, k: usize) -> MotorDefaults {
    let limit = &robot.urdf.joints[k].0.value.limit;
    let [max_force, max_speed] =
        [limit.effort, limit.velocity].map(|most| Some(most).filter(|&most| most > 0.0));
    MotorDefaults { position: Some(robot.starts[k]), max_force, max_speed }
}
