//! Pressure and wear on the triangles of a body.

use super::ContactRecords;
use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, NONE};
use crate::bodies::Bodies;
use crate::model::measure::{Cells, Field};
use crate::model::region::SurfaceMesh;
use crate::model::shape::Shape;
use crate::physics::contact_record::ContactRecord;
use glam::{DQuat, DVec3};

/// Of a triangle: the normal impulse, the normal force times the distance slid, and the work of friction.
const EACH: usize = 3;

/// Its sums are the time and the whole wear, and then those of each triangle.
#[derive(Clone)]
pub(super) struct Wall {
    body: BodyId,
    /// About the body's centre, in its own frame.
    skin: SurfaceMesh,
    /// The normal force and the power of friction in this step.
    pub now: [f64; 2],
}

impl Wall {
    pub fn new(body: BodyId, bodies: &Bodies) -> Result<Self> {
        let Some(solid) = bodies.find(body).filter(|solid| solid.radius.is_finite()) else {
            let reason = "has no triangles; use a box or a mesh in place of a plane, or read the force in its track";
            return invalid("body", reason);
        };
        let shape = Shape::of(bodies.extras.geometry(solid), DVec3::ZERO);
        Ok(Self { body, skin: SurfaceMesh::of(&shape, DVec3::ZERO)?, now: [0.0; 2] })
    }

    pub fn sums(&self) -> usize {
        2 + EACH * self.skin.triangles().len()
    }

    pub fn slot(&self, bodies: &Bodies) -> Option<u32> {
        Some(bodies.slots[self.body.index()]).filter(|&slot| slot != NONE)
    }

    pub fn feel(
        &mut self,
        bodies: &Bodies,
        touches: ContactRecords,
        [span, share]: [f64; 2],
        sums: &mut [f64],
    ) {
        let Some(slot) = self.slot(bodies) else { return };
        let own = &bodies.start[slot as usize];
        sums[0] += span;
        touches(&mut |&ContactRecord { pair, point, force }| {
            let Some(end) = pair.iter().position(|&other| other == slot) else { return };
            // An impulse does its work at the mean of the velocities before and after it.
            let slip = [&bodies.start, &bodies.now].map(|states| {
                let [a, b] = [0, 1].map(|k| {
                    bodies.extras.surface_velocity(
                        &states[pair[k] as usize],
                        point.arms[k],
                        point.normal,
                    )
                });
                (a - b).reject_from_normalized(point.normal) / 2.0
            });
            let (slip, pressing) = (slip[0] + slip[1], force.dot(point.normal));
            let rates = [pressing, pressing.max(0.0) * slip.length(), -force.dot(slip)];
            self.now = [self.now[0] + share * rates[0], self.now[1] + share * rates[2]];
            sums[1] += span * rates[1];

            // The triangles of a round shape lie a little within it.
            let (at, size) = (
                own.orientation.conjugate() * point.arms[end],
                bodies.extras.size(&bodies.now[pair[0] as usize]),
            );
            let nearest =
                [0.1 * size, own.radius].into_iter().find_map(|limit| self.skin.nearest(at, limit));
            if let Some((triangle, _)) = nearest {
                sums[2 + EACH * triangle..]
                    .iter_mut()
                    .zip(rates)
                    .for_each(|(sum, rate)| *sum += span * rate);
            }
        });
    }

    pub fn readings(&self, sums: &[f64]) -> Vec<(&'static str, f64)> {
        vec![("normal_force", self.now[0]), ("friction_power", self.now[1]), ("wear", sums[1])]
    }

    pub fn field(&self, bodies: &Bodies, sums: &[f64]) -> Field {
        let pose = bodies.find(self.body).map(|body| (body.position, body.orientation));
        let (position, turn) = pose.unwrap_or((DVec3::ZERO, DQuat::IDENTITY));
        let areas: Vec<_> =
            self.skin.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).collect();
        let per_area = |k: usize, time: f64| {
            sums[2..].chunks(EACH).zip(&areas).map(|(own, area)| own[k] / (area * time)).collect()
        };
        let arrays = vec![
            ("pressure", 1, per_area(0, sums[0])),
            ("wear", 1, per_area(1, 1.0)),
            ("friction_work", 1, per_area(2, 1.0)),
            ("area", 1, areas),
        ];
        let triangles =
            self.skin.triangles().map(|corners| corners.map(|at| (position + turn * at).into()));
        Field { cells: Cells::Triangles(triangles.collect()), arrays }
    }
}
