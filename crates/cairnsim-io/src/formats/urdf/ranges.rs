//! The range of each URDF joint's coordinate, from its `<limit>` and from those of the joints that mimic it.

use super::{Joint, JointType, Urdf};
use crate::base::error::InputError;
use std::collections::{HashMap, HashSet};

const UNLIMITED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
/// Two limits that differ by less than this, in metres or radians, count as equal.
const ROUNDING: f64 = 1e-9;
/// The longest chain of joints in which each mimics the next. Reaching it also detects a cycle.
const MAX_CHAIN: usize = 1000;

/// The range of one joint's coordinate, and the joint that it mimics.
pub(crate) struct Range {
    /// The limits that the joint must enforce. A mimic leaves out each limit that its leader's limits already imply.
    pub enforced_limits: Option<[f64; 2]>,
    /// The interval in which the coordinate may start, given the joint's limits and those of its mimics.
    pub start_range: [f64; 2],
    /// For a mimic: the index of the independent joint at the head of its chain, and the multiplier and the offset in
    /// `coordinate = multiplier * leader + offset`.
    pub follows: Option<(usize, [f64; 2])>,
}

pub(crate) fn has_coordinate(joint: &Joint) -> bool {
    matches!(joint.joint_type, JointType::Revolute | JointType::Continuous | JointType::Prismatic)
}

/// The lower and upper limit of a joint, if it has any. The parser gives two zeros for limits that are left out.
pub(crate) fn limits(joint: &Joint) -> Option<[f64; 2]> {
    let is_limited = matches!(joint.joint_type, JointType::Revolute | JointType::Prismatic);
    Some([joint.limit.lower, joint.limit.upper]).filter(|&limits| is_limited && limits != [0.0; 2])
}

/// A warning for a joint with several degrees of freedom that has limits, dynamics or a mimic, which URDF defines only
/// along a single coordinate.
fn ignored_tags_warning(joint: &Joint) -> Option<String> {
    let kind = match joint.joint_type {
        JointType::Planar => "planar",
        JointType::Spherical => "spherical",
        JointType::Floating => "floating",
        JointType::Revolute | JointType::Continuous | JointType::Prismatic | JointType::Fixed => {
            return None;
        }
    };
    let given = [
        ("<limit>", joint.limit.lower != joint.limit.upper),
        (
            "<dynamics>",
            joint.dynamics.as_ref().is_some_and(|it| it.damping != 0.0 || it.friction != 0.0),
        ),
        ("<mimic>", joint.mimic.is_some()),
    ];
    let tags: Vec<_> =
        given.into_iter().filter_map(|(tag, is_given)| is_given.then_some(tag)).collect();
    let hint = "to keep them, make it a chain of prismatic and revolute joints";
    (!tags.is_empty()).then(|| {
        format!(
            "is {kind}, so URDF gives no direction for its {}, which are left out; {hint}",
            tags.join(" and ")
        )
    })
}

fn sorted([a, b]: [f64; 2]) -> [f64; 2] {
    [a.min(b), a.max(b)]
}

impl Urdf {
    /// Removes each `<mimic>` that names no existing joint, which leaves its joint independent. Returns warnings.
    pub fn drop_dangling_mimics(&mut self) -> Vec<String> {
        let names: HashSet<_> =
            self.joints.iter().map(|(joint, _)| joint.value.name.clone()).collect();
        let mut warnings = Vec::new();
        for k in 0..self.joints.len() {
            if let Some(mimic) =
                self.joints[k].0.value.mimic.take_if(|it| !names.contains(&it.joint))
            {
                let why = format!(
                    "mimics `{}`, but no joint has that name, so it moves by itself",
                    mimic.joint
                );
                warnings.push(self.joint_warning(&self.joints[k].0, &why));
            }
        }
        warnings
    }

    /// The range of each joint, in the order of `joints`.
    pub fn ranges(&self, warnings: &mut Vec<String>) -> Result<Vec<Range>, InputError> {
        let joints = || self.joints.iter().map(|joint| &joint.0).enumerate();
        let leaders: HashMap<_, _> = joints()
            .filter(|(_, joint)| has_coordinate(&joint.value))
            .map(|(k, joint)| (&joint.value.name, k))
            .collect();
        let mut ranges = Vec::new();
        for (_, joint) in joints() {
            let enforced_limits = limits(&joint.value);
            let start_range @ [lower, upper] = enforced_limits.unwrap_or(UNLIMITED);
            if !start_range.is_sorted() {
                let why = format!("its <limit> runs from {lower} to {upper}");
                return Err(self.joint_error(joint, format!("{why}; put the lower one first")));
            }
            warnings.extend(
                ignored_tags_warning(&joint.value).map(|why| self.joint_warning(joint, &why)),
            );
            ranges.push(Range { enforced_limits, start_range, follows: None });
        }

        for (k, joint) in joints().filter(|(_, joint)| has_coordinate(&joint.value)) {
            let Some(mimic) = &joint.value.mimic else { continue };
            let refuse =
                |why: &str| self.joint_error(joint, format!("it mimics `{}`, {why}", mimic.joint));
            let (mut leader, mut multiplier, mut offset) = (k, 1.0, 0.0);
            for length in 0.. {
                let Some(next) = &self.joints[leader].0.value.mimic else { break };
                if length == MAX_CHAIN {
                    let why = format!(
                        "in a circle or a chain of over {MAX_CHAIN} mimics; make one move by itself"
                    );
                    return Err(refuse(&why));
                }
                leader = *leaders.get(&next.joint).ok_or_else(|| {
                    let why = format!(
                        "it mimics `{}`, which is no hinge or slider; name one",
                        next.joint
                    );
                    self.joint_error(&self.joints[leader].0, why)
                })?;
                offset += multiplier * next.offset.unwrap_or(0.0);
                multiplier *= next.multiplier.unwrap_or(1.0);
            }
            if !(offset.is_finite() && (multiplier.is_normal() || multiplier == 0.0)) {
                return Err(refuse("but its `multiplier` or `offset` is out of range; mend it"));
            }
            ranges[k].follows = Some((leader, [multiplier, offset]));
            let own @ [lower, upper] = ranges[k].start_range;
            let clash = || refuse("which holds it outside its <limit>; mend that or the <mimic>");
            if multiplier == 0.0 {
                ranges[k].enforced_limits = Some([offset; 2]);
                (lower..=upper).contains(&offset).then_some(()).ok_or_else(clash)?;
                continue;
            }

            let led = ranges[leader].enforced_limits.unwrap_or(UNLIMITED);
            let [least, greatest] = sorted(led.map(|end| end * multiplier + offset));
            let enforced_limits = [
                if lower > least + ROUNDING { lower } else { UNLIMITED[0] },
                if upper < greatest - ROUNDING { upper } else { UNLIMITED[1] },
            ];
            ranges[k].enforced_limits =
                Some(enforced_limits).filter(|&enforced_limits| enforced_limits != UNLIMITED);
            let [from, to] = sorted(own.map(|end| (end - offset) / multiplier));
            let [low, high] = ranges[leader].start_range;
            let [from, to] = [from.max(low), to.min(high)];
            if from > to + ROUNDING {
                return Err(clash());
            } else if to - from < ROUNDING && high - low > ROUNDING {
                let why = format!("has a <limit> that leaves `{}` no room to move", mimic.joint);
                warnings.push(self.joint_warning(joint, &format!("{why}; check its signs")));
            }
            if enforced_limits != UNLIMITED {
                ranges[leader].start_range = [from.min(high), to.max(low)];
            }
        }
        Ok(ranges)
    }
}
