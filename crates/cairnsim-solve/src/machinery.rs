//! How mechanisms take their turn in a sweep: after all patches, on the same records and contacts.

use crate::constraint::{Constraints, FIXED, SphereContact, Units};
use crate::iterate::{Change, Law, Method, Options};
use crate::lanes::Real;
use crate::mechanism::{Foot, Mechanism};
use crate::system::{PARALLEL_WORK, System};
use cairnsim_threads as threads;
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
    pub fn list(&mut self, bodies: usize, mechanisms: &[Mechanism]) {
        self.bodies.drain(..).for_each(|body| self.places[body] = None);
        self.places.resize(if mechanisms.is_empty() { 0 } else { bodies }, None);
        for (mechanism, index) in mechanisms.iter().zip(0..) {
            for (&body, place) in mechanism.bodies.iter().zip(0..) {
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
            let (mechanism, first) = self.places[point.bodies[0] as usize]?;
            let second = match point.bodies[1] {
                FIXED => None,
                body => Some(self.places[body as usize].filter(|other| other.0 == mechanism)?.1),
            };
            let (SphereContact { normal, friction, bias, impulse, .. }, [a, b]) =
                (*point, levers());
            let ends =
                [Some((first as usize, 1.0, a)), second.map(|place| (place as usize, -1.0, b))];
            Some((
                mechanism as usize,
                Foot { place: (patch, k), ends, normal, friction, bias, impulse },
            ))
        };
        let spheres = given.spheres.iter().enumerate();
        let spheres = spheres.filter_map(|(k, point)| foot(k, point, &|| point.levers()));
        let general =
            (given.spheres.len()..).zip(&given.general).filter(|(_, contact)| contact.grip == 0.0);
        spheres
            .chain(general.filter_map(|(k, contact)| foot(k, &contact.point, &|| contact.levers)))
            .collect()
    }
}

/// `f` of each, in parallel if there is enough to share out.
fn each<R: Send>(mechanisms: &mut [Mechanism], f: impl Fn(&mut Mechanism) -> R + Sync) -> Vec<R> {
    if mechanisms.iter().map(Mechanism::len).sum::<usize>() < PARALLEL_WORK {
        return mechanisms.iter_mut().map(f).collect();
    }
    threads::map(mechanisms.iter_mut(), |_, mechanism| f(mechanism))
}

impl<T: Real> System<T> {
    /// Applies the first guess of the rows, before any sweep.
    pub fn start_mechanisms(&mut self, options: &Options) {
        if options.method != Method::Nncg || options.law == Law::Relaxed {
            self.mechanisms.iter_mut().for_each(|mechanism| mechanism.feet().clear());
        }
        self.visit_mechanisms(|mechanism| {
            mechanism.apply_guess();
            Change::default()
        });
    }

    /// Whether the mechanisms have every contact in hand, so that the patches need no sweeps.
    pub fn has_only_feet(&mut self) -> bool {
        let own: usize =
            self.mechanisms.iter_mut().map(|each| each.len() + each.feet().len()).sum();
        own == self.constraints() && !self.has_couples()
    }

    pub fn relax_mechanisms(&mut self, beta: f64, law: Law, is_alone: bool) -> Change {
        let Units { mass, velocity } = self.units;
        let change =
            self.visit_mechanisms(|mechanism| mechanism.relax(beta, law == Law::Coulomb, is_alone));
        let scale = 1.0 / (velocity * velocity);
        Change {
            energy: change.energy * scale / mass,
            velocity_squared: change.velocity_squared * scale,
            peak_squared: change.peak_squared * scale,
        }
    }

    /// Hands each mechanism its velocities and the state of its feet, and takes them back.
    fn visit_mechanisms(&mut self, work: impl Fn(&mut Mechanism) -> Change + Sync) -> Change {
        let (mut mechanisms, units) = (std::mem::take(&mut self.mechanisms), self.units);
        let changes = each(&mut mechanisms, |mechanism| {
            let velocities = mechanism.bodies.iter().map(|&body| {
                let [v, s] = self.recorded_change(body as usize);
                [v.x, v.y, v.z, s.x, s.y, s.z]
            });
            mechanism.velocities.clear();
            mechanism.velocities.extend(velocities);
            for foot in mechanism.feet() {
                let [bias, impulse] = self.patch(foot.place.0).lane(foot.place.1);
                (foot.bias, foot.impulse) = (bias * units.velocity, impulse * units.impulse());
            }
            work(mechanism)
        });
        for mechanism in &mut mechanisms {
            for (&body, twist) in mechanism.bodies.iter().zip(&mechanism.velocities) {
                self.set_change(body as usize, twist);
            }
            for &mut Foot { place: (patch, k), impulse, .. } in mechanism.feet() {
                self.patch_mut(patch).set_impulse(k, impulse / units.impulse());
            }
        }
        self.mechanisms = mechanisms;
        changes.into_iter().fold(Change::default(), |mut sum, change| {
            sum += change;
            sum
        })
    }
}
