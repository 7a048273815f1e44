//! A joint inside the engine: its equations, their Jacobians, and its measurements.
//!
//! With `x` a centre, `r` the arm from it to the anchor, `a` the hinge axis fixed in the second
//! body and `p` either of two directions across it fixed in the first:
//!
//! ```text
//! point:  C = x₂ + r₂ − x₁ − r₁     Ċ = v₂ + ω₂ × r₂ − v₁ − ω₁ × r₁
//! axis:   C = ℓ a · p               Ċ = ℓ (a × p) · (ω₂ − ω₁)
//! ```
//!
//! The size `ℓ` of the smaller body gives every row the unit of length.

use crate::details::Details;
use crate::error::{Result, direction, finite, invalid};
use crate::state::{NONE, Solid, State};
use crate::{BodyId, Joint, JointState};
use cairnsim_solve::{FIXED, JointRow, JointRows, MAX_JOINT_ROWS};
use glam::{DQuat, DVec3};
use std::f64::consts::TAU;

pub(crate) type PerRow<T = f64> = [T; MAX_JOINT_ROWS];

/// The first body, then the second.
pub(crate) type Ends<'a> = [&'a Solid; 2];

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub bodies: [Option<BodyId>; 2],
    pub collide: bool,
    /// The anchor in each body's frame.
    anchors: [DVec3; 2],
    /// A frame in each body. They coincide at the start, with z along the hinge axis.
    frames: [DQuat; 2],
    hinge: bool,
    size: f64,
    /// Along each row, from the last solve.
    pub forces: PerRow,
    pub state: JointState,
}

#[derive(Clone, Copy, Default)]
struct Row {
    error: f64,
    linear: DVec3,
    angular: [DVec3; 2],
}

impl Link {
    /// The most that a jointed body may turn in a substep, in radians. Beyond it, chords stand poorly
    /// for arcs, and reactions come out too small.
    pub const MAX_TURN: f64 = 0.25;

    pub fn new(joint: &Joint, ends: Ends, details: &Details) -> Result<Self> {
        let anchor = finite("anchor", joint.anchor)?;
        let axis = direction("axis", joint.hinge_axis.unwrap_or([0.0, 0.0, 1.0]))?;
        if joint.bodies[0] == joint.bodies[1] {
            return invalid("bodies", "names one body twice; give two different ones");
        }
        if !ends.iter().any(|body| body.is_free()) {
            return invalid("bodies", "are both fixed; free one, or remove the joint");
        }
        let size = |body: &Solid| if body.is_free() { details.size(body) } else { f64::INFINITY };
        let frame = DQuat::from_rotation_arc(DVec3::Z, axis);
        Ok(Self {
            bodies: joint.bodies,
            collide: joint.collide,
            anchors: ends.map(|body| body.orientation.conjugate() * (anchor - body.position)),
            frames: ends.map(|body| body.orientation.conjugate() * frame),
            hinge: joint.hinge_axis.is_some(),
            size: size(ends[0]).min(size(ends[1])),
            forces: PerRow::default(),
            state: JointState::default(),
        })
    }

    /// The slots of both bodies, with `NONE` for the world, unless one of them does not exist now.
    pub fn slots(&self, state: &State) -> Option<[u32; 2]> {
        let slot = |body: Option<BodyId>| match body {
            Some(id) => Some(state.slots[id.index()]).filter(|&slot| slot != NONE),
            None => Some(NONE),
        };
        Some([slot(self.bodies[0])?, slot(self.bodies[1])?])
    }

    pub fn ends(bodies: &[Solid], slots: [u32; 2]) -> Ends<'_> {
        slots.map(|slot| bodies.get(slot as usize).unwrap_or(&Solid::WORLD))
    }

    fn rows(&self, [first, second]: Ends) -> PerRow<Row> {
        let arms = [first.orientation * self.anchors[0], second.orientation * self.anchors[1]];
        let apart = (second.position - first.position) + (arms[1] - arms[0]);
        let mut rows = PerRow::<Row>::default();
        for (row, linear) in rows.iter_mut().zip(DVec3::AXES) {
            *row = Row { error: apart.dot(linear), linear, angular: arms.map(|r| r.cross(linear)) };
        }
        if self.hinge {
            let axis = second.orientation * self.frames[1] * DVec3::Z * self.size;
            for (row, across) in rows[3..].iter_mut().zip([DVec3::X, DVec3::Y]) {
                let across = first.orientation * self.frames[0] * across;
                *row = Row { error: axis.dot(across), angular: [axis.cross(across); 2], ..*row };
            }
        }
        rows
    }

    /// `C`.
    pub fn errors(&self, ends: Ends) -> PerRow {
        self.rows(ends).map(|row| row.error)
    }

    /// `|C| / ℓ`.
    pub fn relative_error(&self, ends: Ends) -> f64 {
        self.errors(ends).iter().map(|error| error * error).sum::<f64>().sqrt() / self.size
    }

    /// `Ċ`.
    pub fn rates(&self, ends @ [first, second]: Ends) -> PerRow {
        self.rows(ends).map(|Row { linear, angular, .. }| {
            linear.dot(second.velocity - first.velocity) + angular[1].dot(second.spin)
                - angular[0].dot(first.spin)
        })
    }

    /// The part of `ΔC / step` that `Ċ` misses because paths curve. Cancelling it in advance makes
    /// the velocity follow the chord, so that a pendulum keeps its energy.
    pub fn curvature(&self, ends: Ends, details: &Details, step: f64) -> PerRow {
        let [first, second] = ends.map(|body| {
            let mut later = *body;
            if body.is_free() || body.driven {
                details.coast(&mut later, step);
            }
            later
        });
        let (now, later, rates) =
            (self.errors(ends), self.errors([&first, &second]), self.rates(ends));
        std::array::from_fn(|k| (later[k] - now[k]) / step - rates[k])
    }

    /// The joint as the solver takes it, which is with a free body first.
    pub fn block(
        &self,
        state: &State,
        slots: [u32; 2],
        bias: PerRow,
        impulse: PerRow,
    ) -> JointRows {
        let ends = Self::ends(&state.bodies, slots);
        let scale = ends.map(|body| state.details.unscale(body).transpose());
        let [first, second] = slots.map(|slot| state.solver_index(slot));
        let (rows, swapped) = (self.rows(ends), second == FIXED);
        JointRows {
            bodies: if swapped { [first, second] } else { [second, first] },
            rows: std::array::from_fn(|k| {
                let [on_first, on_second] = [0, 1].map(|end| scale[end] * rows[k].angular[end]);
                let (linear, angular) = if swapped {
                    (-rows[k].linear, [-on_first, -on_second])
                } else {
                    (rows[k].linear, [on_second, on_first])
                };
                let linear = state.details.flattened(linear);
                let angular = angular.map(|row| state.details.normal.map_or(row, |n| row * n));
                JointRow { linear, angular, bias: bias[k], impulse: impulse[k] }
            }),
        }
    }

    /// Adds a substep from `before` to `after`, which is `weight` of the step, to the measurements.
    pub fn measure(&mut self, before: Ends, after: Ends, weight: f64) {
        let rows = self.rows(before);
        let force = (0..3).map(|k| rows[k].linear * self.forces[k]).sum();
        let torque = (3..MAX_JOINT_ROWS).map(|k| rows[k].angular[1] * self.forces[k]).sum();
        self.state.reaction.add([force, torque], weight);

        let [first, second] = [0, 1].map(|end| after[end].orientation * self.frames[end]);
        let turn = first.conjugate() * second;
        self.state.angle = if self.hinge {
            let angle = 2.0 * libm::atan2(turn.z, turn.w);
            angle + TAU * ((self.state.angle - angle) / TAU).round()
        } else {
            2.0 * libm::atan2(turn.xyz().length(), turn.w.abs())
        };
    }
}
