//! Which articulation each body belongs to.

use crate::articulation::{Articulation, CondensedContact, Side};
use crate::constraint::{Compliance, Constraints, FIXED, SphereContact};
use glam::DMat3;
use std::ops::Range;

/// Where a body is among the articulations.
#[derive(Clone, Copy)]
pub(crate) struct Member {
    pub articulation: u32,
    /// The body's index among that articulation's bodies.
    pub index: u32,
}

/// The bodies that belong to articulations.
#[derive(Clone, Default)]
pub(crate) struct Members {
    /// For each slot: the body's articulation, if it has one. It is empty if there are no articulations.
    places: Vec<Option<Member>>,
    /// The slots of the bodies that are in an articulation, in rising order.
    bodies: Vec<usize>,
}

impl Members {
    pub fn list(&mut self, bodies: usize, articulations: &[Articulation]) {
        self.bodies.drain(..).for_each(|body| self.places[body] = None);
        self.places.resize(if articulations.is_empty() { 0 } else { bodies }, None);
        for (articulation, index) in articulations.iter().zip(0..) {
            for (&body, place) in articulation.bodies.iter().zip(0..) {
                self.places[body as usize] = Some(Member { articulation: index, index: place });
                self.bodies.push(body as usize);
            }
        }
        self.bodies.sort_unstable();
    }

    #[inline]
    pub fn find(&self, body: usize) -> Option<Member> {
        *self.places.get(body)?
    }

    /// The contacts of a patch that can be condensed, each with the index of its articulation. They touch one
    /// articulation and no other dynamic body, are rigid, and have no shear cohesion.
    pub fn condensed_contacts(
        &self,
        (patch, span): (usize, Range<usize>),
        given: &Constraints,
    ) -> Vec<(usize, CondensedContact)> {
        let next = self.bodies.get(self.bodies.partition_point(|&body| body < span.start));
        if !next.is_some_and(|body| span.contains(body)) {
            return Vec::new();
        }
        let condense = |k: usize, point: &SphereContact, levers: &dyn Fn() -> [DMat3; 2]| {
            if given.compliances.get(k).is_some_and(|&compliance| compliance != Compliance::RIGID) {
                return None;
            }
            let Member { articulation, index: first } = self.places[point.bodies[0] as usize]?;
            let second = match point.bodies[1] {
                FIXED => None,
                body => Some(
                    self.places[body as usize]
                        .filter(|other| other.articulation == articulation)?
                        .index,
                ),
            };
            let (SphereContact { normal, friction, bias, impulse, .. }, [a, b]) =
                (*point, levers());
            let ends = [
                Some(Side { body: first as usize, sign: 1.0, lever: a }),
                second.map(|body| Side { body: body as usize, sign: -1.0, lever: b }),
            ];
            Some((
                articulation as usize,
                CondensedContact { place: (patch, k), ends, normal, friction, bias, impulse },
            ))
        };
        let spheres = given.spheres.iter().enumerate();
        let spheres = spheres.filter_map(|(k, point)| condense(k, point, &|| point.levers()));
        let general = (given.spheres.len()..)
            .zip(&given.general)
            .filter(|(_, contact)| contact.shear_cohesion == 0.0);
        spheres
            .chain(
                general.filter_map(|(k, contact)| condense(k, &contact.point, &|| contact.levers)),
            )
            .collect()
    }
}
