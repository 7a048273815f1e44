//! Forward kinematics of a mechanism that has closed loops, by Newton's method on the poses of its bodies.
//!
//! The equations are the locks of its joints, and a goal for the coordinate of each joint that is *held*. Each
//! iteration takes the least change of the poses that satisfies their linearisation. Conjugate gradients on the normal
//! equations (CGLS) find that change, and are not troubled by the redundant rows of a planar loop.

use crate::bodies::history::{Twist, plus};
use crate::physics::joints::{Gradient, JointConstraint, JointFunction, rate};
use crate::state::State;
use cairnsim_tuning::joints::{LOOP_ITERATIONS, LOOP_STRIDE, LOOP_TOLERANCE};
use glam::{DQuat, DVec3};
use std::collections::BTreeMap;

/// One equation, as a length.
struct Row {
    gradient: Gradient,
    /// The index of each of its two bodies among those that may move.
    ends: [Option<usize>; 2],
    /// What its value, or its rate, lacks.
    error: f64,
}

fn holds(rows: &[Row], tolerance: f64) -> bool {
    rows.iter().all(|row| row.error.abs() <= tolerance)
}

/// The bodies and joints of a mechanism.
pub(crate) struct Mechanism {
    /// The slots of the bodies that may move, in rising order.
    pub slots: Vec<u32>,
    /// The indices of all its joints that have locks or are rods.
    pub joints: Vec<usize>,
}

/// For each joint that is held, by its index, a goal for its coordinate or for its speed.
pub(crate) type Goals = BTreeMap<usize, f64>;

impl Mechanism {
    /// The length by which angles are multiplied, in m: the mean radius of its bodies.
    fn length(&self, state: &State) -> f64 {
        let radii = self.slots.iter().map(|&slot| state.bodies.now[slot as usize].radius);
        radii.sum::<f64>() / self.slots.len() as f64
    }

    /// The equations for the poses or, if `of_rates`, for the velocities.
    fn rows(&self, state: &State, goals: &Goals, of_rates: bool) -> Vec<Row> {
        let (context, length, mut rows) = (state.joint_context(), self.length(state), Vec::new());
        for &index in &self.joints {
            let joint = &state.joints[index];
            let Some(slots) = joint.slots(context) else { continue };
            let bodies = JointConstraint::ends(&state.bodies.now, slots);
            let pose = joint.pose(bodies);
            let of_rod =
                joint.locks.is_empty().then(|| if of_rates { 0.0 } else { joint.limits()[0] });
            let held = goals.get(&index).copied().or(of_rod);
            let held = held.map(|goal| (joint.function, joint.coordinate(context, &pose), goal));
            let locks =
                joint.locks.iter().map(|&k| (JointFunction::Deviation(k), pose.deviations[k], 0.0));
            for (function, value, goal) in locks.chain(held) {
                let (gradient, scale) =
                    (pose.gradient(function), if function.is_angular() { length } else { 1.0 });
                rows.push(Row {
                    error: scale * (goal - if of_rates { rate(&gradient, bodies) } else { value }),
                    gradient: gradient
                        .map(|[linear, angular]| [linear * scale, angular * (scale / length)]),
                    ends: slots.map(|slot| self.slots.binary_search(&slot).ok()),
                });
            }
        }
        rows
    }

    /// The least twist of each body that brings these `rows` as near as can be to their goals.
    fn solve(&self, state: &State, rows: &[Row]) -> Vec<Twist> {
        let zeros = || vec![[DVec3::ZERO; 2]; self.slots.len()];
        let transposed = |residuals: &[f64]| {
            let mut sums = zeros();
            for (row, &residual) in rows.iter().zip(residuals) {
                for (end, part) in row.ends.iter().zip(row.gradient) {
                    end.inspect(|&k| sums[k] = plus(sums[k], part, residual));
                }
            }
            sums
        };
        let dot = |a: Twist, b: Twist| a[0].dot(b[0]) + a[1].dot(b[1]);
        let mut residuals: Vec<_> = rows.iter().map(|row| row.error).collect();
        let (mut twists, mut direction, mut squares) = (zeros(), zeros(), None);
        for _ in 0..LOOP_ITERATIONS * rows.len() {
            let descent = transposed(&residuals);
            let square: f64 = descent.iter().map(|&own| dot(own, own)).sum();
            let [first, last] = *squares.get_or_insert([square; 2]);
            if square <= LOOP_TOLERANCE.powi(2) * first {
                break;
            }
            squares = Some([first, square]);
            direction
                .iter_mut()
                .zip(descent)
                .for_each(|(own, new)| *own = plus(new, *own, square / last));
            let of_row = |row: &Row| {
                let parts = row.ends.iter().zip(row.gradient);
                parts.filter_map(|(end, part)| Some(dot(part, direction[(*end)?]))).sum::<f64>()
            };
            let image: Vec<_> = rows.iter().map(of_row).collect();
            let step = square / image.iter().map(|own| own * own).sum::<f64>();
            twists
                .iter_mut()
                .zip(&direction)
                .for_each(|(own, &along)| *own = plus(*own, along, step));
            residuals.iter_mut().zip(image).for_each(|(own, change)| *own -= step * change);
        }
        let (extras, length) = (&state.bodies.extras, self.length(state));
        let unscaled = |[linear, angular]: Twist| {
            [
                extras.in_plane_part(linear),
                extras.plane_normal.map_or(angular, |axis| angular * axis) / length,
            ]
        };
        twists.into_iter().map(unscaled).collect()
    }

    /// Moves the bodies until the held joints have these coordinates, and returns whether they could. It goes there in
    /// short strides, so that no loop flips into another way of being assembled.
    pub fn reach(&self, state: &mut State, goals: &Goals) -> bool {
        let length = self.length(state);
        let now = |joint: usize| {
            state.joints[joint].present_coordinate(state.joint_context()).unwrap_or_default()
        };
        let paths: Vec<_> = goals.iter().map(|(&joint, &goal)| (joint, now(joint), goal)).collect();
        let angle = |&(joint, from, to): &(usize, f64, f64)| {
            (to - from).abs() / if state.joints[joint].function.is_angular() { 1.0 } else { length }
        };
        let strides = (paths.iter().map(angle).fold(0.0, f64::max) / LOOP_STRIDE).ceil();
        strides <= f64::from(u16::MAX)
            && (1..=strides as u16).all(|stride| {
                let left = 1.0 - f64::from(stride) / strides;
                let goals = paths.iter().map(|&(joint, from, to)| (joint, to - left * (to - from)));
                self.close(state, &goals.collect())
            })
    }

    /// Newton's iterations towards `goals` that are near. Returns whether they converged.
    fn close(&self, state: &mut State, goals: &Goals) -> bool {
        let length = self.length(state);
        for _ in 0..LOOP_ITERATIONS {
            let twists = self.solve(state, &self.rows(state, goals, false));
            let mut largest = 0.0_f64;
            for (&slot, [shift, turn]) in self.slots.iter().zip(twists) {
                let body = &mut state.bodies.now[slot as usize];
                body.position += shift;
                body.orientation = (DQuat::from_scaled_axis(turn) * body.orientation).normalize();
                largest = largest.max(shift.length() / length + turn.length());
            }
            for index in 0..state.joints.len() {
                state.joints[index].turn_counter =
                    state.joints[index].present_counter(state.joint_context());
            }
            if largest <= LOOP_TOLERANCE.sqrt() {
                break;
            }
        }
        holds(&self.rows(state, goals, false), state.solver.joint_trigger() * length)
    }

    /// Changes the bodies' velocities until the held joints have these `speeds`, and returns whether they could.
    pub fn match_speeds(&self, state: &mut State, speeds: &Goals) -> bool {
        let rows = self.rows(state, speeds, true);
        for (&slot, change) in self.slots.iter().zip(self.solve(state, &rows)) {
            let body = &mut state.bodies.now[slot as usize];
            [body.velocity, body.spin] = plus(body.twist(), change, 1.0);
        }
        // The errors of the poses leave redundant rows a little at odds with each other.
        let speed = |&slot: &u32| state.bodies.now[slot as usize].velocity.length();
        let scale = self
            .slots
            .iter()
            .map(speed)
            .chain(rows.iter().map(|row| row.error.abs()))
            .fold(0.0, f64::max);
        holds(&self.rows(state, speeds, true), state.solver.max_overlap * scale)
    }
}
