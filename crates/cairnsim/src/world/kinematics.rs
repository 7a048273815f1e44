//! Setting the coordinates and speeds of joints between steps, which moves their bodies by forward kinematics.

use super::poses::{Before, refuse};
use crate::base::error::Result;
use crate::base::ids::JointId;
use crate::bodies::record::BodyState;
use crate::model::state_change::JointChange;
use crate::physics::joints::JointConstraint;
use crate::state::State;
use crate::state::linkage::{Group, Linkage, carry, frame_at};
use crate::state::loops::{Goals, Mechanism};
use crate::world::World;
use cairnsim_tuning::geometry::MAX_TILT_OUT_OF_PLANE;
use glam::DQuat;
use std::collections::BTreeMap;

/// One of the two quantities of a joint that users can set.
#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Coordinate,
    Speed,
}

impl Quantity {
    fn of(self, state: &State, joint: usize) -> Option<f64> {
        match self {
            Self::Coordinate => state.joints[joint].present_coordinate(state.joint_context()),
            Self::Speed => state.joints[joint].present_speed(state.joint_context()),
        }
    }
}

/// Forward kinematics.
impl World {
    /// Gives hinges, sliders and cylindrical joints new coordinates or speeds. After an error, nothing has changed.
    ///
    /// A joint moves its second body and all that lies beyond that, or else its first body if the second is held to the
    /// ground. Joints that are geared to it follow, and so do those with no motor in a closed loop with it. A
    /// coordinate outside a joint's limits, or that its loop cannot reach, is refused. Motors keep their targets.
    pub fn set_joints(&mut self, changes: &[(JointId, JointChange)]) -> Result<()> {
        self.edit(|state, before| {
            let linkage = Linkage::of(state);
            let coordinates = changes.iter().filter_map(|(id, it)| Some((id.0, it.coordinate?)));
            let speeds = changes.iter().filter_map(|(id, it)| Some((id.0, it.speed?)));
            set_quantity((state, before), &linkage, Quantity::Coordinate, coordinates)?;
            set_quantity((state, before), &linkage, Quantity::Speed, speeds)
        })
    }
}

/// Sets one `quantity` of some joints, each given by its index, and of those that are geared to them.
fn set_quantity(
    (state, before): (&mut State, &mut Before),
    linkage: &Linkage,
    quantity: Quantity,
    values: impl Iterator<Item = (usize, f64)>,
) -> Result<()> {
    let mut changes = BTreeMap::new();
    for (joint, value) in values {
        let Some(now) = state.joints.get(joint).and_then(|_| quantity.of(state, joint)) else {
            return refuse(joint, "does not act now");
        };
        if !value.is_finite() {
            return refuse(joint, format!("is given {value}; give a finite number"));
        }
        changes.extend((value != now).then_some((joint, value - now)));
    }
    let acts = |joint: &&JointConstraint| joint.slots(state.joint_context()).is_some();
    let gears: Vec<_> = state.joints.iter().filter(acts).filter_map(|joint| joint.gear).collect();
    let follower = |changes: &BTreeMap<usize, f64>| {
        gears.iter().find_map(|gear| match gear.joints.map(|joint| changes.get(&joint)) {
            [Some(change), None] => Some((gear.joints[1], change * gear.ratio)),
            [None, Some(change)] => Some((gear.joints[0], change / gear.ratio)),
            _ => None,
        })
    };
    while let Some((joint, change)) = follower(&changes) {
        changes.insert(joint, change);
    }
    let mut in_loops = Goals::new();
    for (joint, change) in changes {
        if !move_joint((state, before), linkage, quantity, (joint, change))? {
            in_loops.insert(joint, change);
        }
    }
    while let Some(&first) = in_loops.keys().next() {
        move_loops((state, before), linkage, quantity, first, &mut in_loops)?;
    }
    Ok(())
}

/// Makes, and takes out of `changes`, those that are to the mechanism of the joint `first`. Its joints that have a
/// motor or are in no loop stay as they are, and so does its first body unless it is held to the ground.
fn move_loops(
    (state, before): (&mut State, &mut Before),
    linkage: &Linkage,
    quantity: Quantity,
    first: usize,
    changes: &mut Goals,
) -> Result<()> {
    let (bodies, slots_of) =
        (&state.bodies.now, |joint: usize| state.joints[joint].slots(state.joint_context()));
    let is_free = |slot: &u32| bodies.get(*slot as usize).is_some_and(BodyState::is_free);
    let Some(start) = slots_of(first).into_iter().flatten().find(is_free) else {
        return refuse(first, "holds no free body");
    };
    let Group { mut slots, is_grounded } = linkage.group(bodies, start, None, |_| false);
    let joints = linkage.joints(&slots);
    let is_held = |&joint: &usize| {
        let is_open =
            || slots_of(joint).is_some_and(|own| linkage.moving_side(bodies, joint, own).is_some());
        let own = &state.joints[joint];
        own.has_axis() && (changes.contains_key(&joint) || own.motor.is_some() || is_open())
    };
    let goals = |of: Quantity| -> Goals {
        let change =
            |joint| changes.get(&joint).filter(|_| of == quantity).copied().unwrap_or_default();
        let goal = |joint| Some((joint, of.of(state, joint)? + change(joint)));
        joints.iter().copied().filter(is_held).filter_map(goal).collect()
    };
    let [coordinates, speeds] = [Quantity::Coordinate, Quantity::Speed].map(goals);
    changes.retain(|joint, _| !joints.contains(joint));
    if let Some(&base) =
        slots.iter().min_by_key(|&&slot| bodies[slot as usize].id).filter(|_| !is_grounded)
    {
        slots.remove(&base);
    }
    slots.iter().for_each(|&slot| _ = before.entry(slot).or_insert(bodies[slot as usize]));
    let mechanism =
        Mechanism { slots: slots.into_iter().collect(), joints: joints.into_iter().collect() };
    let has_reached = quantity == Quantity::Speed || mechanism.reach(state, &coordinates);
    match has_reached && mechanism.match_speeds(state, &speeds) {
        true => Ok(()),
        false => refuse(
            first,
            "is in a closed loop that cannot follow, with its other motors held and the other values given",
        ),
    }
}

/// Adds a `change` to one `quantity` of the joint with this `index`. Returns `false` instead if it is in a closed loop.
fn move_joint(
    (state, before): (&mut State, &mut Before),
    linkage: &Linkage,
    quantity: Quantity,
    (index, change): (usize, f64),
) -> Result<bool> {
    let (joint, bodies) = (&state.joints[index], &state.bodies.now);
    let Some(slots) = joint.slots(state.joint_context()).filter(|_| joint.has_axis()) else {
        return refuse(
            index,
            "has no axis to move on; set a hinge, a slider or a cylindrical joint",
        );
    };
    let ([low, high], slack) = (joint.limits(), joint.size / joint.scale(joint.function));
    let goal = Quantity::Coordinate.of(state, index).unwrap_or_default() + change;
    if quantity == Quantity::Coordinate
        && (goal - goal.clamp(low, high)).abs() > state.solver.max_overlap * slack
    {
        return refuse(
            index,
            format!("would be at {goal:.4}, outside its limits of {low} to {high}"),
        );
    }
    let Some((end, group)) = linkage.moving_side(bodies, index, slots) else { return Ok(false) };
    let ends = JointConstraint::ends(bodies, slots);
    let (axis, is_angular) = (joint.axis(ends), joint.function.is_angular());
    let along = axis.direction * if end == 1 { change } else { -change };
    let from = frame_at(ends[1 - end], axis.point);
    let to = match (quantity, is_angular) {
        (Quantity::Coordinate, true) => {
            BodyState { orientation: DQuat::from_scaled_axis(along), ..from }
        }
        (Quantity::Coordinate, false) => frame_at(&from, axis.point + along),
        (Quantity::Speed, true) => BodyState { spin: from.spin + along, ..from },
        (Quantity::Speed, false) => BodyState { velocity: from.velocity + along, ..from },
    };
    let extras = &state.bodies.extras;
    let leaves_plane = match is_angular {
        true => extras.in_plane_part(axis.direction),
        false => axis.direction - extras.in_plane_part(axis.direction),
    };
    if extras.plane_normal.is_some() && leaves_plane.length() > MAX_TILT_OUT_OF_PLANE {
        return refuse(index, "would move out of the plane of this 2D problem");
    }
    for slot in group.slots {
        let body = &mut state.bodies.now[slot as usize];
        before.entry(slot).or_insert(*body);
        carry(body, [&from, &to]);
    }
    // A gear has a copy of its second joint, and so counts its turns too.
    for (k, own) in state.joints.iter_mut().enumerate() {
        if quantity == Quantity::Coordinate && own.gear.map_or(k, |gear| gear.joints[1]) == index {
            own.turn_counter = own.turned_counter(change);
        }
    }
    Ok(true)
}
