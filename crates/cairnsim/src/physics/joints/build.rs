//! Checks the joints and springs that users describe, and composes each type from constraint functions.

use super::{Ends, Gear, JointConstraint, JointFunction, LastSolve, TurnCounter, UNLIMITED};
use crate::base::error::{Result, direction, finite, invalid, non_negative, positive};
use crate::base::ids::BodyId;
use crate::bodies::record::BodyState;
use crate::model::joint::{Joint, JointState, JointType};
use crate::model::spring::{ForceCurve, Spring};
use crate::physics::joints::JointContext;
use cairnsim_tuning::joints as tuning;
use glam::{DMat3, DQuat, DVec3};

/// The constraint functions that a type of joint is composed of.
struct Composition {
    /// The indices of the [deviations](super::functions::Geometry::deviations) that must stay zero.
    locks: &'static [usize],
    /// The function whose value is reported as the coordinate.
    function: JointFunction,
    /// Whether users may put limits, friction, damping or a motor on that function.
    has_coordinate: bool,
}

fn composition(r#type: &JointType) -> Composition {
    let with_coordinate = |locks, function| Composition { locks, function, has_coordinate: true };
    let without_coordinate =
        |locks, function| Composition { locks, function, has_coordinate: false };
    match r#type {
        JointType::Ball => without_coordinate(&[0, 1, 2], JointFunction::TotalAngle),
        JointType::Hinge => with_coordinate(&[0, 1, 2, 3, 4], JointFunction::Twist),
        JointType::Fixed => without_coordinate(&[0, 1, 2, 3, 4, 5], JointFunction::Twist),
        JointType::Planar => without_coordinate(&[2, 3, 4], JointFunction::Twist),
        JointType::Slider => with_coordinate(&[0, 1, 3, 4, 5], JointFunction::ALONG_AXIS),
        JointType::Cylindrical => with_coordinate(&[0, 1, 3, 4], JointFunction::ALONG_AXIS),
        JointType::Universal(_) => without_coordinate(&[0, 1, 2, 5], JointFunction::TotalAngle),
        JointType::Distance => with_coordinate(&[], JointFunction::Distance),
        JointType::Custom(_) => with_coordinate(&[], JointFunction::Custom),
        JointType::Rope | JointType::Gear(..) => without_coordinate(&[], JointFunction::Distance),
    }
}

/// Looks up the two bodies of a new joint, and checks that a joint may be put between them.
fn find_ends(context: JointContext<'_>, bodies: [Option<BodyId>; 2]) -> Result<Ends<'_>> {
    let find = |body: Option<BodyId>| match body {
        Some(id) => context.bodies.find(id),
        None => Some(&BodyState::WORLD),
    };
    match bodies.map(find) {
        _ if bodies[0] == bodies[1] => {
            invalid("bodies", "names one body twice; give two different ones")
        }
        [Some(first), Some(second)]
            if [first, second].iter().any(|end| end.is_servo && end.is_jointed) =>
        {
            invalid("bodies", "names a wall that presses, which takes no joint or spring")
        }
        [Some(first), Some(second)] if first.is_dynamic() || second.is_dynamic() => {
            Ok([first, second])
        }
        [Some(_), Some(_)] => invalid("bodies", "are both fixed; free one, or remove the joint"),
        _ => invalid("bodies", "names a body that is not in this world"),
    }
}

/// The orientation of the joint frame in the world. Its z is the axis, except in a universal joint, where its x and y
/// are the arms of the cross.
fn frame(joint: &Joint) -> Result<DQuat> {
    let JointType::Universal(second) = joint.r#type else {
        return Ok(DQuat::from_rotation_arc(DVec3::Z, direction("axis", joint.axis)?));
    };
    let (x, y) = (direction("axes", joint.axis)?, direction("axes", second)?);
    if x.dot(y).abs() > tuning::MAX_CROSS_COSINE {
        return invalid(
            "axes",
            "are not at a right angle; give the two arms of the cross, not the shafts",
        );
    }
    let y = y.reject_from_normalized(x).normalize();
    Ok(DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize())
}

impl JointConstraint {
    /// The constraint with its locks and nothing on its coordinate, and the value that its coordinate function has now.
    fn with_locks(joint: &Joint, context: JointContext) -> Result<(Self, f64)> {
        let (ends, frame, Composition { locks, function, .. }) =
            (find_ends(context, joint.bodies)?, frame(joint)?, composition(&joint.r#type));
        let key = if function == JointFunction::Distance { "anchors" } else { "anchor" };
        let anchors = [finite(key, joint.anchors[0])?, finite(key, joint.anchors[1])?];
        let size = |body: &BodyState| {
            if body.is_dynamic() { context.bodies.extras.size(body) } else { f64::INFINITY }
        };
        let constraint = Self {
            bodies: joint.bodies,
            non_colliding_pair: joint.bodies[0]
                .zip(joint.bodies[1])
                .filter(|_| !joint.collide)
                .map(Into::into),
            frames: ends.map(|body| body.orientation.conjugate() * frame),
            anchors: [0, 1].map(|end| frame.conjugate() * (anchors[end] - ends[end].position)),
            size: size(ends[0]).min(size(ends[1])),
            locks,
            function,
            offset: 0.0,
            turn_counter: TurnCounter::NONE,
            kept: None,
            custom_function: if let JointType::Custom(custom_function) = &joint.r#type {
                Some(custom_function.clone())
            } else {
                None
            },
            gear: None,
            limits: UNLIMITED,
            friction: 0.0,
            motor: None,
            rest: 0.0,
            stiffness: ForceCurve::NONE,
            damping: ForceCurve::NONE,
            break_force: f64::INFINITY,
            break_torque: f64::INFINITY,
            last_solve: LastSolve::default(),
            state: JointState { is_angular: function.is_angular(), ..JointState::default() },
        };
        match constraint.pose(ends).value(function) {
            value if value.is_finite() => Ok((constraint, value)),
            value => invalid(
                "coordinate",
                format!("is {value} where the joint starts; mend the function"),
            ),
        }
    }

    pub fn from_joint(joint: &Joint, context: JointContext) -> Result<Self> {
        check_keys(joint)?;
        let strength =
            |key, value: f64| positive(key, value.clamp(f64::MIN, f64::MAX)).map(|_| value);
        let break_force = strength("break_force", joint.break_force)?;
        let break_torque = strength("break_torque", joint.break_torque)?;
        if let JointType::Gear(joints, ratio) = joint.r#type {
            let gear = Self::from_gear(Gear { joints: joints.map(|id| id.0), ratio }, context)?;
            return Ok(Self {
                break_force,
                break_torque,
                non_colliding_pair: gear.non_colliding_pair.filter(|_| !joint.collide),
                ..gear
            });
        }
        let (mut constraint, value) = Self::with_locks(joint, context)?;
        let length = joint.length.map_or(Ok(value), |length| positive("length", length))?;
        let is_adjustable = joint.limits.is_some() || joint.motor.is_some();
        constraint.offset = finite("start", [joint.start.unwrap_or(0.0); 3])?.x;
        constraint.limits = match joint.r#type {
            JointType::Distance | JointType::Rope
                if length < tuning::MIN_ROD_LENGTH * constraint.size =>
            {
                return invalid(
                    "anchors",
                    "are at one point; move them apart, or use a ball joint",
                );
            }
            JointType::Rope => [f64::NEG_INFINITY, length],
            JointType::Distance | JointType::Custom(_) if !is_adjustable => [length; 2],
            _ => joint.limits.unwrap_or(UNLIMITED),
        };
        let [low, high] = constraint.limits;
        if low.partial_cmp(&high).is_none_or(|order| order.is_gt())
            || low == f64::INFINITY
            || high == f64::NEG_INFINITY
        {
            return invalid("limits", format!("run from {low} to {high}; put the lower one first"));
        } else if !constraint.locks.is_empty() && !(low..=high).contains(&constraint.offset) {
            let why = format!(
                "leave out {}, where the joint starts; widen them, or give the `start` that it has",
                constraint.offset
            );
            return invalid("limits", why);
        }
        joint.motor.as_ref().map_or(Ok(()), |motor| motor.check())?;
        let (friction, damping) =
            (non_negative("friction", joint.friction)?, non_negative("damping", joint.damping)?);
        Ok(Self {
            break_force,
            break_torque,
            friction,
            damping: ForceCurve::Linear(damping),
            motor: joint.motor.clone(),
            ..constraint
        })
    }

    /// Whether the joint has a coordinate that is free to change, and so can have a motor or a gear.
    pub fn has_coordinate(&self) -> bool {
        self.limits[0] < self.limits[1]
            && self.gear.is_none()
            && matches!(
                (self.function, self.locks.len()),
                (JointFunction::Twist, 0 | 5)
                    | (
                        JointFunction::Deviation(_)
                            | JointFunction::Distance
                            | JointFunction::Custom,
                        _
                    )
            )
    }

    /// A copy of the gear's second joint without its locks, whose coordinate `q₂ − ratio q₁` is held at its present
    /// value.
    fn from_gear(gear: Gear, context: JointContext) -> Result<Self> {
        let [Some(first), Some(second)] = gear
            .joints
            .map(|joint| context.joints.get(joint).filter(|joint| joint.has_coordinate()))
        else {
            return invalid(
                "joints",
                "a gear couples two joints that each have one coordinate, such as hinges and sliders",
            );
        };
        if gear.joints[0] == gear.joints[1] {
            return invalid("joints", "names one joint twice; give two different ones");
        } else if !gear.ratio.is_normal() {
            return invalid("ratio", format!("is {}; give a number that is not zero", gear.ratio));
        }
        let value =
            |joint: &Self| Ok(joint.pose(find_ends(context, joint.bodies)?).value(joint.function));
        let wheel = |joint: &Self| {
            joint
                .bodies
                .into_iter()
                .flatten()
                .rfind(|&id| context.bodies.present(id).is_none_or(BodyState::is_dynamic))
        };
        Ok(Self {
            non_colliding_pair: wheel(first).zip(wheel(second)).map(Into::into),
            locks: &[],
            offset: gear.ratio * value(first)? - value(second)?,
            gear: Some(gear),
            limits: [0.0; 2],
            friction: 0.0,
            motor: None,
            stiffness: ForceCurve::NONE,
            damping: ForceCurve::NONE,
            last_solve: LastSolve::default(),
            state: JointState { is_angular: second.state.is_angular, ..JointState::default() },
            ..second.clone()
        })
    }

    /// A spring is a constraint with no locks, and with a stiffness or a damping on its coordinate.
    pub fn from_spring(spring: &Spring, context: JointContext) -> Result<Self> {
        let Spring { ends, rest, stiffness, damping } = spring.clone();
        stiffness.check("stiffness", "force_curve")?;
        damping.check("damping", "damping_curve")?;
        let (mut constraint, value) = Self::with_locks(&ends, context)?;
        let rest = rest.unwrap_or(value);
        if stiffness == ForceCurve::NONE && damping == ForceCurve::NONE {
            return invalid(
                "stiffness",
                "the spring has no stiffness and no damping; give it one of them",
            );
        } else if constraint.function == JointFunction::Twist {
            finite("rest_angle", [rest; 3])?;
            constraint.anchors = [DVec3::ZERO; 2];
        } else if non_negative("rest_length", rest)? == 0.0
            && [&stiffness, &damping].iter().any(|curve| matches!(curve, ForceCurve::Points(_)))
        {
            return invalid(
                "anchors",
                "a spring with a curve needs a direction; move them apart, and give it a length",
            );
        }
        Ok(Self { locks: &[], rest, stiffness, damping, ..constraint })
    }
}

/// Refuses the options that would have no effect on this type of joint.
fn check_keys(joint: &Joint) -> Result<()> {
    let Composition { locks, has_coordinate, .. } = composition(&joint.r#type);
    let is_adjustable = joint.limits.is_some() || joint.motor.is_some();
    let coordinate_moves = has_coordinate && (is_adjustable || !locks.is_empty());
    let only = match joint.r#type {
        JointType::Rope => "is not for a rope; for a winch, use a `distance` joint",
        _ => {
            "needs a coordinate that moves: a hinge, a slider, a cylindrical joint, or a distance with limits or a motor; remove it"
        }
    };
    let has_length =
        matches!(joint.r#type, JointType::Rope | JointType::Distance) && !is_adjustable;
    let misplaced = [
        ("limits", joint.limits.is_some() && !coordinate_moves, only),
        ("motor", joint.motor.is_some() && !coordinate_moves, only),
        ("friction", joint.friction != 0.0 && !coordinate_moves, only),
        ("damping", joint.damping != 0.0 && !coordinate_moves, only),
        (
            "start",
            joint.start.is_some() && (!coordinate_moves || locks.is_empty()),
            "is for a hinge, a slider or a cylindrical joint; remove it",
        ),
        (
            "length",
            joint.length.is_some() && !has_length,
            "is for a rope, or a distance with no limits and no motor; remove it",
        ),
    ];
    misplaced
        .into_iter()
        .find(|&(_, is_misplaced, _)| is_misplaced)
        .map_or(Ok(()), |(key, _, why)| invalid(key, why))
}
