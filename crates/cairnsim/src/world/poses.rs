//! Setting the poses and velocities of bodies between steps.

use crate::base::error::{Error, Result, finite, invalid};
use crate::base::ids::{BodyId, JointId};
use crate::base::rotation::Orientation;
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use crate::model::report::Overlap;
use crate::model::state_change::BodyChange;
use crate::physics::joints::{JointConstraint, LastSolve};
use crate::physics::pinches::dent;
use crate::state::State;
use crate::state::linkage::{Linkage, carry};
use crate::step::Stepper;
use crate::world::{World, on_threads};
use cairnsim_tuning::geometry::MAX_TILT_OUT_OF_PLANE;
use glam::{DQuat, DVec3};
use std::collections::{BTreeMap, BTreeSet};

/// The bodies that an edit has changed so far, as they were before it, by slot.
pub(super) type Before = BTreeMap<u32, BodyState>;

pub(super) fn refuse<T>(joint: usize, reason: impl Into<String>) -> Result<T> {
    Err(Error::Refused { joint: JointId(joint), reason: reason.into() })
}

fn pose(body: &BodyState) -> (DVec3, DQuat) {
    (body.position, body.orientation)
}

/// Setting the state.
impl World {
    /// Gives bodies that exist now new poses or velocities. After an error, nothing has changed.
    ///
    /// The bodies that joints or bonds hold to one of them are carried along rigidly, unless they are changed too or
    /// are also held to the ground. So moving a robot's base moves the robot. A change that would open a joint or a
    /// bond is refused. A static wall can be given a pose, and a wall that moves or presses cannot be changed.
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

    /// Moves bodies that overlap apart, as little as it takes and with no change of their velocities. Returns the
    /// deepest overlap before that. Call it after [setting poses](Self::set_bodies), and before the next step.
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

    /// Makes a `change`, which must note each body that it changes. It is undone if it fails or opens a joint or a
    /// bond.
    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut State, &mut Before) -> Result<()>,
    ) -> Result<()> {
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
    // In a 2D problem, a velocity that was read back may have rounding errors out of the plane.
    let rounded = |given: DVec3, allowed: DVec3| {
        let is_near = given.distance(allowed) <= MAX_TILT_OUT_OF_PLANE * given.length().max(1.0);
        if is_near { allowed } else { given }
    };
    if let Some(velocity) = change.velocity.filter(|&own| old.velocity != own.into()) {
        let given = finite("velocity", velocity)?;
        new.velocity =
            extras.check_in_plane("velocity", rounded(given, extras.in_plane_part(given)))?;
    }
    if let Some(spin) = change.angular_velocity.filter(|&own| old.spin != own.into()) {
        let (key, axes) = ("angular_velocity", extras.plane_normal.unwrap_or(DVec3::ONE));
        let given = finite(key, spin)?;
        new.spin = extras.check_across_plane(key, rounded(given, given * axes))?;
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
