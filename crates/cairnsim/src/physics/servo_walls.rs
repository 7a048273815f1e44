//! Walls that hold a force or a pressure.
//!
//! Against rigid grains, a wall that is steered by the force of the last step would jam or chatter. So it is
//! a free body on a slider, whose motor aims at a speed and is limited to the force. The same solve as the
//! grains' then finds where it has to be.

use crate::error::{Result, direction, invalid, non_negative, positive};
use crate::link::Link;
use crate::motion::Course;
use crate::state::{Kind, Solid, State};
use crate::{Body, BodyId, Joint, JointId, Motor, World};
use cairnsim_collide::{self as collide, Placed};
use glam::{DQuat, DVec2, DVec3};
use std::f64::consts::PI;
use std::sync::Arc;

/// The default speed, in mean radii a step.
const APPROACH: f64 = 0.05;
/// The outline of the grains is a polygon with twice so many sides. A circle's area comes out 0.3% high.
const DIRECTIONS: usize = 16;

/// Makes a wall slide along a line until it pushes on the free bodies with a set force. It does not turn, has
/// no weight, and passes through other walls.
#[derive(Clone)]
#[must_use]
pub struct Press {
    load: Course<f64>,
    is_pressure: bool,
    area: Option<f64>,
    direction: Option<[f64; 3]>,
    max_speed: Option<f64>,
}

impl std::fmt::Debug for Press {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Press").field("direction", &self.direction).finish_non_exhaustive()
    }
}

impl Press {
    /// One that holds a force in newtons, as a function of time.
    pub fn force(force: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self {
            load: Arc::new(force),
            is_pressure: false,
            area: None,
            direction: None,
            max_speed: None,
        }
    }

    /// One that holds a pressure in pascals. Unless an [area](Self::area) is given, it acts on the convex outline
    /// of all free bodies, as seen along the direction, which follows a sample that bulges; or on the
    /// wall's own, if that is smaller.
    pub fn pressure(pressure: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Self {
        Self { is_pressure: true, ..Self::force(pressure) }
    }

    /// Sets the area that a pressure acts on.
    pub fn area(self, area: f64) -> Self {
        Self { area: Some(area), ..self }
    }

    /// Sets the way that it pushes. A plane pushes along its normal by default.
    pub fn direction(self, direction: [f64; 3]) -> Self {
        Self { direction: Some(direction), ..self }
    }

    /// Limits how fast it closes in. The default is a twentieth of the mean radius in each step.
    pub fn max_speed(self, speed: f64) -> Self {
        Self { max_speed: Some(speed), ..self }
    }
}

/// A press at work.
#[derive(Clone)]
pub(crate) struct Pressing {
    given: Press,
    body: BodyId,
    link: usize,
    direction: DVec3,
    has_own_mass: bool,
}

impl World {
    /// Adds `wall` as a press. Returns it, and its slider, whose coordinate is how far it has gone.
    pub fn add_press(&mut self, mut wall: Body, press: Press) -> Result<(BodyId, JointId)> {
        let (has_own_mass, normal) = wall.as_press()?;
        let Some(way) = press.direction.or(normal.map(Into::into)) else {
            return invalid("press", "needs a `direction`, unless the wall is a plane");
        };
        let way =
            self.state.details.in_plane("press.direction", direction("press.direction", way)?)?;
        press.max_speed.map(|speed| positive("press.max_speed", speed)).transpose()?;
        if press.area.map(|area| positive("press.area", area)).transpose()?.is_some()
            && !press.is_pressure
        {
            return invalid("press.area", "is for a `pressure`; remove it");
        } else if normal.is_some_and(|normal| normal.dot(way) < 0.01) {
            return invalid(
                "press.direction",
                "does not bring the plane towards the bodies; remove it",
            );
        }
        wall.presses = true;
        let body = self.add_body(wall)?;
        let anchor = self.state.present(body).map_or(DVec3::ZERO, |wall| wall.position);
        let mut link =
            Link::of_joint(&Joint::slider(None, body, anchor.into(), way.into()), &self.state)?;
        // It cannot turn anyway, and a plane has no size of its own.
        (link.locks, link.size) = (&[0, 1], link.size.min(1.0));
        let joint = self.add_link(link);
        self.state.presses.push(Pressing {
            given: press,
            body,
            link: joint.0,
            direction: way,
            has_own_mass,
        });
        Ok((body, joint))
    }
}

impl State {
    /// Sets the presses for a `step` whose middle is at `time`.
    pub fn set_presses(&mut self, time: f64, step: f64) -> Result<()> {
        let (count, (size, mass)) = (self.loose().len() as f64, self.typical);
        for press in self.presses.clone() {
            let force = non_negative("press", press.force(self, time))?;
            let speed = if count > 0.0 {
                press.given.max_speed.unwrap_or(APPROACH * size / step)
            } else {
                0.0
            };
            self.links[press.link].motor = Some(Motor::speed(move |_| speed).max_force(force));
            let wall = &mut self.bodies[self.slots[press.body.index()] as usize];
            wall.reach = speed * step;
            if !press.has_own_mass {
                // About that of the grains on it: the sweeps are slow on a body that is far heavier.
                wall.mass = mass * libm::cbrt(count * count).max(32.0);
            }
        }
        Ok(())
    }
}

impl Pressing {
    pub fn force(&self, state: &State, time: f64) -> f64 {
        let wall = state.present(self.body).filter(|wall| wall.radius.is_finite());
        let area = || {
            let own = wall.map_or(f64::INFINITY, |wall| self.outline(state, &[*wall], |_| true));
            own.min(self.outline(state, &state.bodies, |body| body.is_loose() && !body.lost))
        };
        let area = || self.given.area.unwrap_or_else(area);
        (self.given.load)(time) * if self.given.is_pressure { area() } else { 1.0 }
    }

    /// The area of the convex outline of the bodies that `count`.
    fn outline(&self, state: &State, bodies: &[Solid], counts: fn(&Solid) -> bool) -> f64 {
        let across = |axis: DVec3| axis.reject_from_normalized(self.direction).normalize();
        let period = state.details.cell.period();
        let repeats = (0..3).find(|&axis| period[axis] > 0.0 && self.direction[axis].abs() < 1e-9);
        let first = across(DVec3::AXES[repeats.unwrap_or(self.direction.abs().min_position())]);
        let second = self.direction.cross(first);
        let sides: [DVec2; DIRECTIONS] =
            std::array::from_fn(|k| DVec2::from_angle(PI * k as f64 / DIRECTIONS as f64));
        let ways = sides.map(|side| first * side.x + second * side.y);
        let none = [[f64::NEG_INFINITY; 2]; DIRECTIONS];
        let of_chunk = |_, bodies: &[Solid]| {
            let mut heights = none;
            for body in bodies.iter().filter(|body| counts(body)) {
                for (ends, way) in heights.iter_mut().zip(ways) {
                    for (height, way) in ends.iter_mut().zip([way, -way]) {
                        if body.position.dot(way) + body.radius > *height {
                            *height = height.max(body.position.dot(way) + extent(state, body, way));
                        }
                    }
                }
            }
            heights
        };
        let chunks = cairnsim_threads::map(bodies.chunks(1024), of_chunk);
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
        let area = match repeats.is_some() || state.details.normal.is_some() {
            true => width(0) * width(DIRECTIONS / 2),
            false => (1..=2 * DIRECTIONS).map(triangle).sum(),
        };
        if area.is_finite() { area.max(0.0) } else { 0.0 }
    }
}

/// How far a body reaches from its centre along a unit vector.
fn extent(state: &State, body: &Solid, way: DVec3) -> f64 {
    if body.kind == Kind::Round {
        return body.radius;
    }
    let (shape, position) = (collide::Shape::Plane { normal: -way }, body.position);
    let plane = Placed { shape, position, orientation: DQuat::IDENTITY };
    -collide::separation(&state.details.placed(body), &plane).distance
}
