//! The errors that a substep makes by not resolving what happens within it: a short pulse in a prescribed function, or a
//! corner in a spring's curve. The change of acceleration from one substep to the next cannot show these.

use crate::base::time::Kick;
use crate::physics::moving_walls;
use crate::state::State;
use glam::DVec3;

/// The error in position that every body shares, in m: that from gravity and from the walls' motions.
pub(crate) fn of_all(state: &State, kick: Kick) -> f64 {
    let interval = [kick.time, kick.time + kick.h];
    let of_gravity = state.varying_gravity.as_ref().map_or(0.0, |gravity| {
        state.knots.peak(interval, |time| DVec3::from(gravity(time)) - state.gravity)
    });
    kick.h * kick.h * of_gravity + moving_walls::roughness(&state.bodies, &state.knots, interval)
}

/// The errors in position of single bodies, in m, each with its slot: those from applied loads, motors and springs. The
/// bodies must have moved.
pub(crate) fn of_bodies(state: &State, kick: Kick) -> Vec<(usize, f64)> {
    let (bodies, interval) = (&state.bodies, [kick.time, kick.time + kick.h]);
    let mut errors = Vec::new();
    for (id, load) in &state.forces.applied {
        let Some(slot) = bodies.slot(*id) else { continue };
        let (body, middle) = (&bodies.now[slot], load(kick.time + kick.h / 2.0).map(DVec3::from));
        let acceleration = state.knots.peak(interval, |time| {
            let [force, torque] = load(time).map(DVec3::from);
            let turning = bodies.extras.angular_acceleration(body, torque - middle[1]);
            DVec3::X
                * bodies
                    .extras
                    .speed_squared(body, [(force - middle[0]) / body.mass, turning])
                    .sqrt()
        });
        errors.push((slot, kick.h * kick.h * acceleration));
    }
    for joint in &state.joints {
        let error = joint.unresolved_error(state.joint_context(), kick);
        let slots =
            joint.slots(state.joint_context()).filter(|_| error > 0.0).into_iter().flatten();
        errors.extend(slots.map(|slot| (slot as usize, error)));
    }
    errors.retain(|&(slot, _)| slot < bodies.partition.bodies());
    errors
}
