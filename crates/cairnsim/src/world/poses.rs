//! Setting the poses and velocities of bodies between steps: directly, or by forward kinematics from their joints.

use crate::base::error::{Error, Result, finite, invalid};
use crate::base::ids::{BodyId, JointId};
use crate::base::rotation::Orientation;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::report::Overlap;
use crate::model::state_change::{BodyChange, JointChange};
use crate::physics::joints::{JointConstraint, LastSolve};
use crate::physics::pinches::dent;
use crate::state::State;
use crate::state::linkage::{Linkage, carry, frame_at};
use crate::step::Stepper;
use crate::world::{World, on_threads};
use cairnsim_tuning::geometry::MAX_TILT_OUT_OF_PLANE;
use glam::{DQuat, DVec3};
use std::collections::{BTreeMap, BTreeSet};

/// The bodies that an edit has changed so far, as they were before it, by slot.
type Before = BTreeMap<u32, BodyState>;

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

fn refuse<T>(joint: usize, reason: impl Into<String>) -> Result<T> {
    Err(Error::Refused { joint: JointId(joint), reason: reason.into() })
}

fn pose(body: &BodyState) -> (DVec3, DQuat) {
    (body.position, body.orientation)
}

/// Setting the state.
impl World {
    /// Gives bodies that exist now new poses or velocities. After an error, nothing has changed.
    ///
    /// The bodies that joints or bonds hold to one of them are carried along rigidly, unless they are changed too or are
    /// also held to the ground. So moving a robot's base moves the robot. A change that would open a joint or a bond is
    /// refused. A static wall can be given a pose, and a wall that moves or presses cannot be changed.
    pub fn set_bodies(&mut self, changes: &[(BodyId, BodyChange)]) -> Result<()> {
        self.edit(|state, before| {
            for (id, change) in changes {
                let Some(slot) = state.bodies.slot(*id) else {
                    return invalid("body", format!("{} does not exist now", id.index()));
                };
                let new = changed(&state.bodies, slot, change)?;
                let old = std::mem::replace(&mut state.bodies.now[slot], new);
                before.entry(slot as u32).or_insert(old);
            }
            carry_links(state, before);
            Ok(())
        })
    }

    /// Gives hinges, sliders and cylindrical joints new coordinates or speeds. After an error, nothing has changed.
    ///
    /// A joint moves its second body and all that lies beyond that, or else its first body if the second is held to the
    /// ground. Joints that are geared to it follow. A joint in a closed loop, and a coordinate outside a joint's limits,
    /// are refused. Motors keep their targets.
    pub fn set_joints(&mut self, changes: &[(JointId, JointChange)]) -> Result<()> {
        self.edit(|state, before| {
            let linkage = Linkage::of(state);
            let coordinates = changes.iter().filter_map(|(id, it)| Some((id.0, it.coordinate?)));
            let speeds = changes.iter().filter_map(|(id, it)| Some((id.0, it.speed?)));
            set_quantity((state, before), &linkage, Quantity::Coordinate, coordinates)?;
            set_quantity((state, before), &linkage, Quantity::Speed, speeds)
        })
    }

    /// Moves bodies that overlap apart, as little as it takes and with no change of their velocities. Returns the deepest
    /// overlap before that. Call it after [setting poses](Self::set_bodies), and before the next step.
    pub fn ease_apart(&mut self) -> Result<Overlap> {
        let overlap = self.overlap()?;
        if overlap.depth > self.state.solver.max_overlap {
            self.on_cpu(Stepper::ease_apart)?;
        }
        Ok(overlap)
    }

    /// Does `work` between steps with the CPU's backend, whatever the world's device.
    pub(super) fn on_cpu(
        &mut self,
        work: fn(&mut Stepper, &mut State) -> Result<()>,
    ) -> Result<()> {
        self.fetch_bodies()?;
        let Self { state, stepper, pool, .. } = self;
        let gpu = stepper.gpu.clone();
        gpu.iter().for_each(|_| stepper.move_to(None));
        let outcome = on_threads(pool, state.bodies.now.len(), || work(stepper, state));
        if gpu.is_some() {
            stepper.move_to(gpu);
            (stepper.violation, state.bodies.needs_sorting) = (None, true);
        }
        outcome
    }

    /// The energy that the next step will report as [`Work::flows`](crate::Work::flows), for the bodies that have been
    /// added and removed since the last.
    #[doc(hidden)]
    pub fn unreported_flows(&self) -> f64 {
        self.state.bodies.carried.kinetic - self.state.gravity.dot(self.state.bodies.carried.moment)
    }

    /// Makes a `change`, which must note each body that it changes. It is undone if it fails or opens a joint or a bond.
    fn edit(&mut self, change: impl FnOnce(&mut State, &mut Before) -> Result<()>) -> Result<()> {
        self.require_one_rank("state", "is set in one process")?;
        self.fetch_bodies()?;
        let (state, mut before) = (&mut self.state, Before::new());
        let of_joint = |own: &JointConstraint| (own.turn_counter, own.error(state.joint_context()));
        let (counters, errors): (Vec<_>, Vec<_>) = state.joints.iter().map(of_joint).unzip();
        let outcome = change(state, &mut before).and_then(|()| check(state, &before, &errors));
        if outcome.is_err() {
            before.into_iter().for_each(|(slot, body)| state.bodies.now[slot as usize] = body);
            state.joints.iter_mut().zip(counters).for_each(|(joint, own)| joint.turn_counter = own);
            return outcome;
        }
        before.retain(|&slot, old| {
            let new = &state.bodies.now[slot as usize];
            pose(new) != pose(old) || new.twist() != old.twist()
        });
        if !before.is_empty() {
            forget_past(state, &before);
            self.stepper.violation = None;
        }
        Ok(())
    }
}

/// The body in `slot` after a `change`, which this checks.
fn changed(bodies: &Bodies, slot: usize, change: &BodyChange) -> Result<BodyState> {
    let (old, extras, view) = (&bodies.now[slot], &bodies.extras, bodies.view(slot));
    let mut new = *old;
    if old.is_kinematic || old.is_servo {
        let why = "is a wall that moves, presses or conveys; change its `motion` or `press`, or add another";
        return invalid("body", format!("{} {why}", old.id.index()));
    }
    if let Some(orientation) = change.orientation {
        new.orientation = Orientation::Quaternion(orientation).checked()?;
        let turn = (new.orientation * old.orientation.conjugate()).xyz();
        if extras.plane_normal.is_some()
            && extras.in_plane_part(turn).length() > MAX_TILT_OUT_OF_PLANE
        {
            return invalid("orientation", "turns the body out of the plane of this 2D problem");
        } else if !old.is_free() && extras.cell.is_periodic() && pose(&new) != pose(old) {
            return invalid(
                "orientation",
                "a wall cannot be turned in periodic space; add another",
            );
        }
    }
    let origin = finite("position", change.position.unwrap_or(view.position()))?;
    if origin != view.position().into() || new.orientation != old.orientation {
        let centre = extras.of(old).map_or(DVec3::ZERO, |extra| extra.centre);
        new.position = origin + new.orientation * centre;
    }
    if let Some(velocity) = change.velocity {
        new.velocity = extras.check_in_plane("velocity", finite("velocity", velocity)?)?;
    }
    if let Some(spin) = change.angular_velocity {
        let key = "angular_velocity";
        new.spin = extras.check_across_plane(key, finite(key, spin)?)?;
    }
    match old.is_free() || new.twist() == old.twist() {
        true => Ok(new),
        false => invalid("velocity", "has no effect on a fixed body; give it a `motion`"),
    }
}

/// Carries along each group of bodies that hangs from one of those that have been set, which `before` lists.
fn carry_links(state: &mut State, before: &mut Before) {
    let (linkage, bodies) = (Linkage::of(state), &mut state.bodies.now);
    let (mut seen, mut carried) = (BTreeSet::new(), Before::new());
    for (&slot, old) in &*before {
        let new = bodies[slot as usize];
        for next in linkage.neighbours(slot) {
            if seen.contains(&next) {
                continue;
            }
            let group = linkage.group(bodies, next, None, |own| before.contains_key(&own));
            let has_changed = pose(&new) != pose(old) || new.twist() != old.twist();
            for &member in group.slots.iter().filter(|_| has_changed && !group.is_grounded) {
                carried.insert(member, bodies[member as usize]);
                carry(&mut bodies[member as usize], [old, &new]);
            }
            seen.extend(group.slots);
        }
    }
    before.append(&mut carried);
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
    let mut each = changes.into_iter();
    each.try_for_each(|own| move_joint((state, before), linkage, quantity, own))
}

/// Adds a `change` to one `quantity` of the joint with this `index`.
fn move_joint(
    (state, before): (&mut State, &mut Before),
    linkage: &Linkage,
    quantity: Quantity,
    (index, change): (usize, f64),
) -> Result<()> {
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
    let side = |end: usize| {
        let group = linkage.group(bodies, slots[end], Some(index), |_| false);
        (!group.is_grounded && !group.slots.contains(&slots[1 - end])).then_some((end, group))
    };
    let Some((end, group)) = side(1).or_else(|| side(0)) else {
        return refuse(
            index,
            "is in a closed loop, so it cannot be set alone; drive it by a motor",
        );
    };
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
    Ok(())
}

/// Refuses an edit after which a body's energy is not finite, or a joint or a bond is open. `errors` are those that the
/// joints had before it.
fn check(state: &State, before: &Before, errors: &[f64]) -> Result<()> {
    let (bodies, allowed) = (&state.bodies, state.solver.max_overlap);
    let mut edited = before.keys().map(|&slot| &bodies.now[slot as usize]);
    if let Some(body) = edited.find(|body| body.is_free() && !body.is_finite()) {
        return invalid("body", format!("{} would be too fast or too far away", body.id.index()));
    }
    for (index, (joint, earlier)) in state.joints.iter().zip(errors).enumerate() {
        if joint.error(state.joint_context()) > earlier + allowed {
            let cure = "set the coordinates of the joints, or all their bodies in one call";
            return refuse(index, format!("would come apart or pass its limits; {cure}"));
        }
    }
    for slots in state.bonds.iter().filter_map(|bond| bond.slots(bodies)) {
        let now @ [a, b] = bodies.pair(slots);
        let [old_a, mut old_b] = [0, 1].map(|end| *before.get(&slots[end]).unwrap_or(now[end]));
        // The bond may be with a periodic image of the second body.
        let periods = bodies.extras.cell.periods_in(old_a.position - old_b.position);
        old_b.position += periods;
        carry(&mut old_b, [&old_a, a]);
        let turn = 2.0 * (old_b.orientation * b.orientation.conjugate()).xyz().length();
        let shift = bodies.extras.offset(&old_b, b).length() / bodies.extras.pair_size(a, b);
        if shift + turn > allowed {
            let (a, b) = (a.id.index(), b.id.index());
            return invalid("body", format!("{a} is bonded to body {b}; move them together"));
        }
    }
    Ok(())
}

/// Drops what the bodies that `before` lists, their joints and their contacts have kept of earlier steps.
fn forget_past(state: &mut State, before: &Before) {
    state.forget_for_edit();
    let State { bodies, joints, deflections, .. } = state;
    let mut moved = BTreeSet::new();
    for (&slot, old) in before {
        let (body, history) = (&mut bodies.now[slot as usize], &mut bodies.history[slot as usize]);
        history.forget_for_edit();
        if pose(body) != pose(old) {
            (history.is_placed, body.is_lost) = (true, false);
            bodies.needs_sorting |= !body.is_free();
            moved.insert(body.id.0);
        }
    }
    let is_edited = |id| bodies.slot(id).is_some_and(|slot| before.contains_key(&(slot as u32)));
    for joint in joints.iter_mut().filter(|own| own.bodies.into_iter().flatten().any(is_edited)) {
        joint.last_solve = LastSolve::default();
    }
    let touch = |ids: [u64; 2]| match ids.map(|id| bodies.present(BodyId(id))) {
        [Some(a), Some(b)] => dent(bodies, [a, b]) > 0.0,
        _ => false,
    };
    deflections
        .accepted
        .retain(|point| !point.bodies.iter().any(|id| moved.contains(id)) || touch(point.bodies));
}
