//! How far each joint may go: its `<limit>`, and those of the joints that mimic it.

use super::{Joint, JointType, Urdf};
use crate::error::InputError;
use std::collections::HashMap;

const ENDLESS: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
/// Limits this near are the same.
const ROUNDING: f64 = 1e-9;

pub(crate) struct Range {
    /// The limits that it needs. A mimic leaves out each that its leader's imply.
    pub stops: Option<[f64; 2]>,
    /// Where it may start.
    pub reach: [f64; 2],
    /// The index of its leader, and the multiplier and the offset.
    pub follows: Option<(usize, [f64; 2])>,
}

pub(crate) fn has_coordinate(joint: &Joint) -> bool {
    matches!(joint.joint_type, JointType::Revolute | JointType::Continuous | JointType::Prismatic)
}

/// Limits that are left out read as two zeros.
pub(crate) fn limits(joint: &Joint) -> Option<[f64; 2]> {
    let is_limited = matches!(joint.joint_type, JointType::Revolute | JointType::Prismatic);
    Some([joint.limit.lower, joint.limit.upper]).filter(|&limits| is_limited && limits != [0.0; 2])
}

fn sorted([a, b]: [f64; 2]) -> [f64; 2] {
    [a.min(b), a.max(b)]
}

impl Urdf {
    /// By joint.
    pub fn ranges(&self, warnings: &mut Vec<String>) -> Result<Vec<Range>, InputError> {
        let joints = || self.joints.iter().map(|joint| &joint.0).enumerate();
        let leaders: HashMap<_, _> = joints()
            .filter(|(_, joint)| has_coordinate(&joint.value) && joint.value.mimic.is_none())
            .map(|(k, joint)| (&joint.value.name, k))
            .collect();
        let mut ranges = Vec::new();
        for (_, joint) in joints() {
            let stops = limits(&joint.value);
            let reach @ [lower, upper] = stops.unwrap_or(ENDLESS);
            if !reach.is_sorted() {
                let why = format!("its <limit> runs from {lower} to {upper}");
                return Err(self.joint_error(joint, format!("{why}; put the lower one first")));
            }
            ranges.push(Range { stops, reach, follows: None });
        }

        for (k, joint) in joints().filter(|(_, joint)| joint.value.joint_type != JointType::Fixed) {
            let Some(mimic) = &joint.value.mimic else { continue };
            let refusal =
                |why: &str| self.joint_error(joint, format!("it mimics `{}`, {why}", mimic.joint));
            let leader = *leaders.get(&mimic.joint).ok_or_else(|| {
                refusal("which is no joint that moves by itself; name one that does")
            })?;
            let (multiplier, offset) =
                (mimic.multiplier.unwrap_or(1.0), mimic.offset.unwrap_or(0.0));
            if !(offset.is_finite() && (multiplier.is_normal() || multiplier == 0.0)) {
                return Err(refusal("but its `multiplier` or `offset` is out of range; mend it"));
            }
            ranges[k].follows = Some((leader, [multiplier, offset]));
            let own @ [lower, upper] = ranges[k].reach;
            let clash = || refusal("which holds it outside its <limit>; mend that or the <mimic>");
            if multiplier == 0.0 {
                ranges[k].stops = Some([offset; 2]);
                (lower..=upper).contains(&offset).then_some(()).ok_or_else(clash)?;
                continue;
            }

            let led = ranges[leader].stops.unwrap_or(ENDLESS);
            let [least, greatest] = sorted(led.map(|end| end * multiplier + offset));
            let stops = [
                if lower > least + ROUNDING { lower } else { ENDLESS[0] },
                if upper < greatest - ROUNDING { upper } else { ENDLESS[1] },
            ];
            ranges[k].stops = Some(stops).filter(|&stops| stops != ENDLESS);
            let [from, to] = sorted(own.map(|end| (end - offset) / multiplier));
            let [low, high] = ranges[leader].reach;
            let [from, to] = [from.max(low), to.min(high)];
            if from > to + ROUNDING {
                return Err(clash());
            } else if to - from < ROUNDING && high - low > ROUNDING {
                let why = format!("has a <limit> that leaves `{}` no room to move", mimic.joint);
                warnings.push(self.joint_warning(joint, &format!("{why}; check its signs")));
            }
            if stops != ENDLESS {
                ranges[leader].reach = [from.min(high), to.max(low)];
            }
        }
        Ok(ranges)
    }
}
