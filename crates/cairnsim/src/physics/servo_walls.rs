//! Walls that hold a force or a pressure.
//!
//! Against rigid grains, a wall that is steered by the force of the last step would jam or chatter. So it is
//! a free body on a slider, whose motor aims at a speed and is limited to the force. The same solve as the
//! grains' then finds where it has to be.

use crate::base::error::{Result, non_negative};
use crate::base::ids::BodyId;
use crate::bodies::record::{BodyState, Kind};
use crate::bodies::{Bodies, Mean};
use crate::model::motor::Motor;
use crate::model::press::Press;
use crate::physics::joints::JointConstraint;
use cairnsim_collide::{self as collide, Placed};
use glam::{DQuat, DVec2, DVec3};
use std::f64::consts::PI;

/// The default speed, in mean radii a step.
const APPROACH: f64 = 0.05;
/// The outline of the grains is a polygon with twice so many sides. A circle's area comes out 0.3% high.
const DIRECTIONS: usize = 16;

/// A press at work.
#[derive(Clone)]
pub(crate) struct ServoWall {
    pub press: Press,
    pub body: BodyId,
    pub joint: usize,
    pub direction: DVec3,
    pub has_own_mass: bool,
}

/// Sets the presses for a `step` whose middle is at `time`.
pub(crate) fn set_loads(
    presses: &[ServoWall],
    bodies: &mut Bodies,
    joints: &mut [JointConstraint],
    time: f64,
    step: f64,
) -> Result<()> {
    let (count, Mean { size, mass }) = (bodies.free().len() as f64, bodies.mean);
    for press in presses {
        let force = non_negative("press", press.force(bodies, time))?;
        let speed =
            if count > 0.0 { press.press.max_speed.unwrap_or(APPROACH * size / step) } else { 0.0 };
        joints[press.joint].motor = Some(Motor::speed(move |_| speed).max_force(force));
        let wall = &mut bodies.now[bodies.slots[press.body.index()] as usize];
        wall.alert_distance = speed * step;
        if !press.has_own_mass {
            // About that of the grains on it: the sweeps are slow on a body that is far heavier.
            wall.mass = mass * libm::cbrt(count * count).max(32.0);
        }
    }
    Ok(())
}

impl ServoWall {
    pub fn force(&self, bodies: &Bodies, time: f64) -> f64 {
        let wall = bodies.present(self.body).filter(|wall| wall.radius.is_finite());
        let area = || {
            let own = wall.map_or(f64::INFINITY, |wall| self.outline(bodies, &[*wall], |_| true));
            own.min(self.outline(bodies, &bodies.now, |body| body.is_free() && !body.is_lost))
        };
        let area = || self.press.area.unwrap_or_else(area);
        (self.press.load)(time) * if self.press.is_pressure { area() } else { 1.0 }
    }

    /// The area of the convex outline of the bodies that `count`.
    fn outline(&self, bodies: &Bodies, among: &[BodyState], counts: fn(&BodyState) -> bool) -> f64 {
        let across = |axis: DVec3| axis.reject_from_normalized(self.direction).normalize();
        let period = bodies.extras.cell.period();
        let repeats = (0..3).find(|&axis| period[axis] > 0.0 && self.direction[axis].abs() < 1e-9);
        let first = across(DVec3::AXES[repeats.unwrap_or(self.direction.abs().min_position())]);
        let second = self.direction.cross(first);
        let sides: [DVec2; DIRECTIONS] =
            std::array::from_fn(|k| DVec2::from_angle(PI * k as f64 / DIRECTIONS as f64));
        let ways = sides.map(|side| first * side.x + second * side.y);
        let none = [[f64::NEG_INFINITY; 2]; DIRECTIONS];
        let of_chunk = |_, chunk: &[BodyState]| {
            let mut heights = none;
            for body in chunk.iter().filter(|body| counts(body)) {
                for (ends, way) in heights.iter_mut().zip(ways) {
                    for (height, way) in ends.iter_mut().zip([way, -way]) {
                        if body.position.dot(way) + body.radius > *height {
                            *height =
                                height.max(body.position.dot(way) + extent(bodies, body, way));
                        }
                    }
                }
            }
            heights
        };
        let chunks = cairnsim_threads::map(among.chunks(1024), of_chunk);
        let height = |k: usize| {
            let of = |heights: &[[f64; 2]; DIRECTIONS]| heights[k % DIRECTIONS][k / DIRECTIONS % 2];
            chunks.iter().map(of).fold(f64::NEG_INFINITY, f64::max)
        };
        let width = |k: usize| match ways[k].abs().cmpgt(DVec3::splat(0.999_999))
            & period.cmpgt(DVec3::ZERO)
        {
            along if along.any() => {
                period.dot(ways[k].abs()).min(height(k) + height(k + DIRECTIONS))
            }
            _ => height(k) + height(k + DIRECTIONS),
        };
        // Each side's length follows from its own height and its neighbours'.
        let DVec2 { x: cos, y: sin } = sides[1];
        let triangle = |k: usize| {
            height(k) * (height(k - 1) + height(k + 1) - 2.0 * cos * height(k)) / (2.0 * sin)
        };
        let area = match repeats.is_some() || bodies.extras.plane_normal.is_some() {
            true => width(0) * width(DIRECTIONS / 2),
            false => (1..=2 * DIRECTIONS).map(triangle).sum(),
        };
        if area.is_finite() { area.max(0.0) } else { 0.0 }
    }
}

/// How far a body reaches from its centre along a unit vector.
fn extent(bodies: &Bodies, body: &BodyState, way: DVec3) -> f64 {
    if body.kind == Kind::Sphere {
        return body.radius;
    }
    let (shape, position) = (collide::Shape::Plane { normal: -way }, body.position);
    let plane = Placed { shape, position, orientation: DQuat::IDENTITY };
    -collide::separation(&bodies.extras.placed(body), &plane).distance
}
