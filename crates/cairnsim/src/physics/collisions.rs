//! Collisions as events. One begins when two bodies press on each other, and lasts until they part or are hit anew, so
//! its energy does not depend on how many substeps it takes.
//!
//! A collision is kept by the ids of its bodies, on the rank of the first.

use super::deflections::order;
use super::shared_losses::SharedLosses;
use super::touch::{Effects, Touch};
use crate::base::ids::{BodyId, MaterialId};
use crate::bodies::Bodies;
use crate::bodies::record::BodyState;
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};

/// A collision, as far as it has gone.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Collision {
    pub bodies: [BodyId; 2],
    pub materials: [MaterialId; 2],
    /// The size of each body, in m. That of a wall is infinite.
    pub sizes: [f64; 2],
    /// The energy lost along the normal, and that lost to sliding and rolling, in J.
    pub losses: [f64; 2],
    /// Whether the bodies are hitting each other.
    pub is_hit: bool,
}

/// How two bodies meet as they hit each other.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Incidence {
    pub bodies: [BodyId; 2],
    /// For each body, its mass in kg and its size in m.
    pub properties: [[f64; 2]; 2],
    /// The vector from each body's centre to the point, in m.
    pub arms: [DVec3; 2],
    pub orientations: [DQuat; 2],
    /// Their relative speed along the normal and across it, in m/s.
    pub speeds: [f64; 2],
}

impl Incidence {
    fn of(bodies: &Bodies, Touch { pair, point, work, .. }: &Touch) -> Self {
        let ends = pair.map(|slot| &bodies.start[slot as usize]);
        Self {
            bodies: ends.map(|body| body.id),
            properties: ends.map(|body| [body.mass, bodies.extras.size(body)]),
            arms: point.arms,
            orientations: ends.map(|body| body.orientation),
            speeds: [work.speeds[0], work.velocity.reject_from_normalized(point.normal).length()],
        }
    }
}

/// What one kick adds to a collision.
#[derive(Serialize, Deserialize)]
struct Increment {
    collision: Collision,
    is_pressed: bool,
    incidence: Option<Box<Incidence>>,
}

/// What a kick has done to the collisions of this rank.
#[derive(Default)]
pub(crate) struct Events {
    /// The impacts that have begun.
    pub begun: Vec<Incidence>,
    /// The collisions that have ended.
    pub ended: Vec<Collision>,
}

/// The collisions that go on, in the order of their bodies.
#[derive(Clone, Default)]
pub(crate) struct Collisions(pub Vec<Collision>);

/// The increment that the `points` of one pair give its collision, and the slot of that collision's first body.
fn increment(bodies: &Bodies, losses: &SharedLosses, points: &[Touch]) -> (u32, Increment) {
    let (pair, hit) = (points[0].pair, points.iter().filter(|touch| touch.is_hit));
    let end = order(bodies.pair(pair)).0;
    let ends = bodies.pair([pair[end], pair[1 - end]]);
    let hardest = hit.max_by(|a, b| a.work.compression().total_cmp(&b.work.compression()));
    let size =
        |body: &BodyState| if body.is_free() { bodies.extras.size(body) } else { f64::INFINITY };
    let collision = Collision {
        bodies: ends.map(|body| body.id),
        materials: ends.map(|body| body.material),
        sizes: ends.map(size),
        losses: losses.of(points),
        is_hit: hardest.is_some(),
    };
    let incidence = hardest.map(|touch| Box::new(Incidence::of(bodies, touch)));
    let is_pressed = points.iter().any(|touch| touch.impulse != DVec3::ZERO);
    (pair[end], Increment { collision, is_pressed, incidence })
}

impl Collision {
    /// With what a `later` kick, or another part of the same one, adds.
    fn plus(self, later: Self) -> Self {
        Self {
            losses: [0, 1].map(|k| self.losses[k] + later.losses[k]),
            is_hit: self.is_hit || later.is_hit,
            ..self
        }
    }
}

impl Collisions {
    /// Takes in the `effects` of an accepted kick. The collisions of the bodies that it did not advance, which
    /// `is_left_out` tells, stay as they are.
    pub fn accept(
        &mut self,
        bodies: &Bodies,
        effects: &[Effects],
        is_left_out: impl Fn(BodyId) -> bool,
    ) -> Events {
        let (losses, mut increments) = (SharedLosses::new(bodies, effects), Vec::new());
        let pairs = effects.iter().flat_map(Effects::pairs);
        let terms = pairs.map(|points| increment(bodies, &losses, points));
        bodies.scatter(terms, |_, own| increments.push(own));
        increments.sort_by_key(|own| own.collision.bodies);
        // A long body in periodic space may meet two images of another.
        increments.dedup_by(|more, sum| {
            let is_same = more.collision.bodies == sum.collision.bodies;
            if is_same {
                sum.collision = sum.collision.plus(more.collision);
                sum.is_pressed |= more.is_pressed;
            }
            is_same
        });

        let (mut events, mut old) =
            (Events::default(), std::mem::take(&mut self.0).into_iter().peekable());
        let pass_over = |own: Collision, open: &mut Vec<_>, events: &mut Events| match is_left_out(
            own.bodies[0],
        ) {
            true => open.push(own),
            false => events.ended.push(own),
        };
        for Increment { collision: new, is_pressed, incidence } in increments {
            while let Some(own) = old.next_if(|own| own.bodies < new.bodies) {
                pass_over(own, &mut self.0, &mut events);
            }
            self.0.extend(match old.next_if(|own| own.bodies == new.bodies) {
                Some(own) if own.is_hit || !new.is_hit => {
                    Some(Collision { is_hit: new.is_hit, ..own.plus(new) })
                }
                own => {
                    events.ended.extend(own);
                    events.begun.extend(incidence.map(|own| *own));
                    is_pressed.then_some(new)
                }
            });
        }
        old.for_each(|own| pass_over(own, &mut self.0, &mut events));
        events
    }
}
