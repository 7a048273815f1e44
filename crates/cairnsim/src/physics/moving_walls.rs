//! Walls that move as they are told, and gravity that changes with time.

use crate::base::error::Result;
use crate::bodies::Bodies;
use crate::bodies::kinematics::longest_arm;
use crate::bodies::record::BodyState;

/// Sets the walls' velocities for a substep. A wall takes its mean velocity, which
/// brings it and all that rests on it exactly to where it is due.
pub(crate) fn set_velocities(bodies: &mut Bodies, time: f64, h: f64) -> Result<()> {
    for k in 0..bodies.extras.moving.len() {
        let extra = &mut bodies.extras.list[bodies.extras.moving[k] as usize];
        let (free, fixed) = bodies.now.split_at_mut(bodies.layout.bodies());
        let slot = bodies.slots[extra.id.index()] as usize;
        let (Some(wall), Some(kinematics)) =
            (fixed.get_mut(slot - free.len()), &mut extra.kinematics)
        else {
            continue;
        };
        kinematics.place(wall, time, [time, time + h])?;
        kinematics.arm =
            if kinematics.motion.turn.is_some() { longest_arm(wall, free) } else { 0.0 };
        kinematics.travel_bound =
            h * (wall.velocity.length() + wall.spin.length() * kinematics.arm);
        bodies.start[slot] =
            BodyState { velocity: kinematics.last[0], spin: kinematics.last[1], ..*wall };
        bodies.extras.check_in_plane("motion.translate", wall.velocity)?;
    }
    Ok(())
}

/// Moves them through that substep.
pub(crate) fn advance(bodies: &mut Bodies, h: f64) {
    for slot in bodies.moving_walls().map(|(slot, _)| slot).collect::<Vec<_>>() {
        bodies.extras.drift(&mut bodies.now[slot], h);
    }
}

/// Once a substep stands.
pub(crate) fn store_velocities(bodies: &mut Bodies) {
    for &extra in &bodies.extras.moving {
        let extra = &mut bodies.extras.list[extra as usize];
        if let (Some(wall), Some(kinematics)) =
            (bodies.now.get(bodies.slots[extra.id.index()] as usize), &mut extra.kinematics)
        {
            kinematics.last = [wall.velocity, wall.spin];
        }
    }
}

/// Gives gravity and the walls their values at the instant `time`, which ends a step of `h`, or
/// begins one of `-h`.
pub(crate) fn place(bodies: &mut Bodies, time: f64, h: f64) -> Result<()> {
    for &extra in &bodies.extras.moving {
        let extra = &bodies.extras.list[extra as usize];
        let wall = bodies.now.get_mut(bodies.slots[extra.id.index()] as usize);
        if let (Some(wall), Some(kinematics)) = (wall, &extra.kinematics) {
            kinematics.place(wall, time, [time - 1e-3 * h, time])?;
        }
    }
    Ok(())
}
