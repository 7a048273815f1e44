//! Makes links of the joints and springs that users describe, and checks them.

use super::{Ends, Gauge, Gear, JointConstraint, LastSolve, TurnCounter, UNLIMITED};
use crate::base::error::{Result, direction, finite, invalid, non_negative, positive};
use crate::base::ids::BodyId;
use crate::bodies::record::BodyState;
use crate::model::joint::{Joint, JointState, Type};
use crate::model::spring::{Curve, Spring};
use crate::physics::joints::JointContext;
use glam::{DMat3, DQuat, DVec3};

/// What a type locks, its gauge, and whether that is a coordinate that laws can act on.
fn anatomy(r#type: &Type) -> (&'static [usize], Gauge, bool) {
    match r#type {
        Type::Ball => (&[0, 1, 2], Gauge::Turn, false),
        Type::Hinge => (&[0, 1, 2, 3, 4], Gauge::Twist, true),
        Type::Fixed => (&[0, 1, 2, 3, 4, 5], Gauge::Twist, false),
        Type::Planar => (&[2, 3, 4], Gauge::Twist, false),
        Type::Slider => (&[0, 1, 3, 4, 5], Gauge::ALONG_AXIS, true),
        Type::Cylindrical => (&[0, 1, 3, 4], Gauge::ALONG_AXIS, true),
        Type::Universal(_) => (&[0, 1, 2, 5], Gauge::Turn, false),
        Type::Distance => (&[], Gauge::Distance, true),
        Type::Custom(_) => (&[], Gauge::Custom, true),
        Type::Rope | Type::Gear(..) => (&[], Gauge::Distance, false),
    }
}

fn solids(context: JointContext<'_>, bodies: [Option<BodyId>; 2]) -> Result<Ends<'_>> {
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

fn frame(joint: &Joint) -> Result<DQuat> {
    let Type::Universal(second) = joint.r#type else {
        return Ok(DQuat::from_rotation_arc(DVec3::Z, direction("axis", joint.axis)?));
    };
    let (x, y) = (direction("axes", joint.axis)?, direction("axes", second)?);
    if x.dot(y).abs() > 0.02 {
        return invalid(
            "axes",
            "are not at a right angle; give the two arms of the cross, not the shafts",
        );
    }
    let y = y.reject_from_normalized(x).normalize();
    Ok(DQuat::from_mat3(&DMat3::from_cols(x, y, x.cross(y))).normalize())
}

impl JointConstraint {
    /// With its locks, and no laws.
    fn bare(joint: &Joint, context: JointContext) -> Result<(Self, f64)> {
        let (ends, frame, (locks, gauge, _)) =
            (solids(context, joint.bodies)?, frame(joint)?, anatomy(&joint.r#type));
        let key = if gauge == Gauge::Distance { "anchors" } else { "anchor" };
        let anchors = [finite(key, joint.anchors[0])?, finite(key, joint.anchors[1])?];
        let size = |body: &BodyState| {
            if body.is_dynamic() { context.bodies.extras.size(body) } else { f64::INFINITY }
        };
        let link = Self {
            bodies: joint.bodies,
            non_colliding_pair: joint.bodies[0]
                .zip(joint.bodies[1])
                .filter(|_| !joint.collide)
                .map(Into::into),
            frames: ends.map(|body| body.orientation.conjugate() * frame),
            anchors: [0, 1].map(|end| frame.conjugate() * (anchors[end] - ends[end].position)),
            size: size(ends[0]).min(size(ends[1])),
            locks,
            gauge,
            zero: 0.0,
            turn_counter: TurnCounter::NONE,
            formula: if let Type::Custom(formula) = &joint.r#type {
                Some(formula.clone())
            } else {
                None
            },
            gear: None,
            limits: UNLIMITED,
            friction: 0.0,
            motor: None,
            rest: 0.0,
            stiffness: Curve::NONE,
            damping: Curve::NONE,
            strength: [f64::INFINITY; 2],
            last_solve: LastSolve::default(),
            state: JointState { is_angular: gauge.is_angular(), ..JointState::default() },
        };
        match link.pose(ends).value(gauge) {
            value if value.is_finite() => Ok((link, value)),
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
        let strength = [
            strength("break_force", joint.strength[0])?,
            strength("break_torque", joint.strength[1])?,
        ];
        if let Type::Gear(joints, ratio) = joint.r#type {
            let gear = Self::from_gear(Gear { joints: joints.map(|id| id.0), ratio }, context)?;
            return Ok(Self {
                strength,
                non_colliding_pair: gear.non_colliding_pair.filter(|_| !joint.collide),
                ..gear
            });
        }
        let (mut link, value) = Self::bare(joint, context)?;
        let length = joint.length.map_or(Ok(value), |length| positive("length", length))?;
        let is_dynamic = joint.limits.is_some() || joint.motor.is_some();
        link.zero = finite("start", [joint.start.unwrap_or(0.0); 3])?.x;
        link.limits = match joint.r#type {
            Type::Distance | Type::Rope if length < 1e-6 * link.size => {
                return invalid(
                    "anchors",
                    "are at one point; move them apart, or use a ball joint",
                );
            }
            Type::Rope => [f64::NEG_INFINITY, length],
            Type::Distance | Type::Custom(_) if !is_dynamic => [length; 2],
            _ => joint.limits.unwrap_or(UNLIMITED),
        };
        let [low, high] = link.limits;
        if low.partial_cmp(&high).is_none_or(|order| order.is_gt())
            || low == f64::INFINITY
            || high == f64::NEG_INFINITY
        {
            return invalid("limits", format!("run from {low} to {high}; put the lower one first"));
        } else if !link.locks.is_empty() && !(low..=high).contains(&link.zero) {
            let why = format!(
                "leave out {}, where the joint starts; widen them, or give the `start` that it has",
                link.zero
            );
            return invalid("limits", why);
        }
        joint.motor.as_ref().map_or(Ok(()), |motor| motor.check())?;
        let (friction, damping) =
            (non_negative("friction", joint.friction)?, non_negative("damping", joint.damping)?);
        Ok(Self {
            strength,
            friction,
            damping: Curve::Linear(damping),
            motor: joint.motor.clone(),
            ..link
        })
    }

    /// Whether its coordinate can move, and so be driven or geared.
    pub fn has_coordinate(&self) -> bool {
        self.limits[0] < self.limits[1]
            && self.gear.is_none()
            && matches!(
                (self.gauge, self.locks.len()),
                (Gauge::Twist, 0 | 5) | (Gauge::Misfit(_) | Gauge::Distance | Gauge::Custom, _)
            )
    }

    fn from_gear(gear: Gear, context: JointContext) -> Result<Self> {
        let [Some(first), Some(second)] =
            gear.joints.map(|link| context.joints.get(link).filter(|link| link.has_coordinate()))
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
        let value = |link: &Self| Ok(link.pose(solids(context, link.bodies)?).value(link.gauge));
        let wheel = |link: &Self| {
            link.bodies
                .into_iter()
                .flatten()
                .rfind(|&id| context.bodies.present(id).is_none_or(BodyState::is_dynamic))
        };
        Ok(Self {
            non_colliding_pair: wheel(first).zip(wheel(second)).map(Into::into),
            locks: &[],
            zero: gear.ratio * value(first)? - value(second)?,
            gear: Some(gear),
            limits: [0.0; 2],
            friction: 0.0,
            motor: None,
            stiffness: Curve::NONE,
            damping: Curve::NONE,
            last_solve: LastSolve::default(),
            state: JointState { is_angular: second.state.is_angular, ..JointState::default() },
            ..second.clone()
        })
    }

    pub fn from_spring(spring: &Spring, context: JointContext) -> Result<Self> {
        let Spring { ends, rest, stiffness, damping } = spring.clone();
        stiffness.check(["stiffness", "force_curve"])?;
        damping.check(["damping", "damping_curve"])?;
        let (mut link, value) = Self::bare(&ends, context)?;
        let rest = rest.unwrap_or(value);
        if stiffness == Curve::NONE && damping == Curve::NONE {
            return invalid(
                "stiffness",
                "the spring has no stiffness and no damping; give it one of them",
            );
        } else if link.gauge == Gauge::Twist {
            finite("rest_angle", [rest; 3])?;
            link.anchors = [DVec3::ZERO; 2];
        } else if non_negative("rest_length", rest)? == 0.0
            && [&stiffness, &damping].iter().any(|curve| matches!(curve, Curve::Points(_)))
        {
            return invalid(
                "anchors",
                "a spring with a curve needs a direction; move them apart, and give it a length",
            );
        }
        Ok(Self { locks: &[], rest, stiffness, damping, ..link })
    }
}

/// A joint refuses what it would ignore.
fn check_keys(joint: &Joint) -> Result<()> {
    let (locks, _, has_coordinate) = anatomy(&joint.r#type);
    let is_dynamic = joint.limits.is_some() || joint.motor.is_some();
    let slides = has_coordinate && (is_dynamic || !locks.is_empty());
    let only = match joint.r#type {
        Type::Rope => "is not for a rope; for a winch, use a `distance` joint",
        _ => {
            "needs a coordinate that moves: a hinge, a slider, a cylindrical joint, or a distance with limits or a motor; remove it"
        }
    };
    let has_length = matches!(joint.r#type, Type::Rope | Type::Distance) && !is_dynamic;
    let misplaced = [
        ("limits", joint.limits.is_some() && !slides, only),
        ("motor", joint.motor.is_some() && !slides, only),
        ("friction", joint.friction != 0.0 && !slides, only),
        ("damping", joint.damping != 0.0 && !slides, only),
        (
            "start",
            joint.start.is_some() && (!slides || locks.is_empty()),
            "is for a hinge, a slider or a cylindrical joint; remove it",
        ),
        (
            "length",
            joint.length.is_some() && !has_length,
            "is for a rope, or a distance with no limits and no motor; remove it",
        ),
    ];
    misplaced.into_iter().find(|key| key.1).map_or(Ok(()), |(key, _, why)| invalid(key, why))
}
