//! Which articulation each body belongs to.

use crate::articulation::{Articulation, Foot};
use crate::constraint::{Constraints, FIXED, SphereContact};
use glam::DMat3;
use std::ops::Range;

#[derive(Clone, Default)]
pub(crate) struct Members {
    /// By body: its mechanism and its place there. Empty if there are no mechanisms.
    places: Vec<Option<(u32, u32)>>,
    /// Those that have one, in rising order.
    bodies: Vec<usize>,
}

impl Members {
    pub fn list(&mut self, bodies: usize, articulations: &[Articulation]) {
        self.bodies.drain(..).for_each(|body| self.places[body] = None);
        self.places.resize(if articulations.is_empty() { 0 } else { bodies }, None);
        for (articulation, index) in articulations.iter().zip(0..) {
            for (&body, place) in articulation.bodies.iter().zip(0..) {
                self.places[body as usize] = Some((index, place));
                self.bodies.push(body as usize);
            }
        }
        self.bodies.sort_unstable();
    }

    #[inline]
    pub fn find(&self, body: usize) -> Option<(u32, u32)> {
        *self.places.get(body)?
    }

    /// The contacts of a patch that touch one mechanism and no other free body, each with that mechanism.
    pub fn feet(
        &self,
        (patch, span): (usize, Range<usize>),
        given: &Constraints,
    ) -> Vec<(usize, Foot)> {
        let next = self.bodies.get(self.bodies.partition_point(|&body| body < span.start));
        if !next.is_some_and(|body| span.contains(body)) {
            return Vec::new();
        }
        let foot = |k: usize, point: &SphereContact, levers: &dyn Fn() -> [DMat3; 2]| {
            let (articulation, first) = self.places[point.bodies[0] as usize]?;
            let second = match point.bodies[1] {
                FIXED => None,
                body => Some(self.places[body as usize].filter(|other| other.0 == articulation)?.1),
            };
            let (SphereContact { normal, friction, bias, impulse, .. }, [a, b]) =
                (*point, levers());
            let ends =
                [Some((first as usize, 1.0, a)), second.map(|place| (place as usize, -1.0, b))];
            Some((
                articulation as usize,
                Foot { place: (patch, k), ends, normal, friction, bias, impulse },
            ))
        };
        let spheres = given.spheres.iter().enumerate();
        let spheres = spheres.filter_map(|(k, point)| foot(k, point, &|| point.levers()));
        let general = (given.spheres.len()..)
            .zip(&given.general)
            .filter(|(_, contact)| contact.shear_cohesion == 0.0);
        spheres
            .chain(general.filter_map(|(k, contact)| foot(k, &contact.point, &|| contact.levers)))
            .collect()
    }
}
