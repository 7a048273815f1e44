//! How mechanisms take their turn in a sweep: after all patches, on the same records and contacts.

use super::system::System;
use crate::articulation::{Articulation, Foot};
use crate::constraint::Units;
use crate::options::{FrictionModel, Method, Options};
use crate::pass::Change;
use crate::simd::lanes::Real;
use cairnsim_threads as threads;
use cairnsim_tuning::sweeps::MIN_PARALLEL_CONSTRAINTS;

/// `f` of each, in parallel if there is enough to share out.
fn each<R: Send>(
    articulations: &mut [Articulation],
    f: impl Fn(&mut Articulation) -> R + Sync,
) -> Vec<R> {
    if articulations.iter().map(Articulation::len).sum::<usize>() < MIN_PARALLEL_CONSTRAINTS {
        return articulations.iter_mut().map(f).collect();
    }
    threads::map(articulations.iter_mut(), |_, articulation| f(articulation))
}

impl<T: Real> System<T> {
    /// Applies the first guess of the rows, before any sweep.
    pub fn start_mechanisms(&mut self, options: &Options) {
        if options.method != Method::Nncg || options.friction_model == FrictionModel::Relaxed {
            self.articulations.iter_mut().for_each(|articulation| articulation.feet().clear());
        }
        self.visit_mechanisms(|articulation| {
            articulation.apply_guess();
            Change::default()
        });
    }

    /// Whether the mechanisms have every contact in hand, so that the patches need no sweeps.
    pub fn has_only_feet(&mut self) -> bool {
        let own: usize =
            self.articulations.iter_mut().map(|each| each.len() + each.feet().len()).sum();
        own == self.constraints() && !self.has_couples()
    }

    pub fn solve_articulations(
        &mut self,
        beta: f64,
        friction_model: FrictionModel,
        is_alone: bool,
    ) -> Change {
        let Units { mass, velocity } = self.units;
        let change = self.visit_mechanisms(|articulation| {
            articulation.relax(beta, friction_model == FrictionModel::Coulomb, is_alone)
        });
        let scale = 1.0 / (velocity * velocity);
        Change {
            energy: change.energy * scale / mass,
            velocity_squared: change.velocity_squared * scale,
            peak_squared: change.peak_squared * scale,
        }
    }

    /// Hands each mechanism its velocities and the state of its feet, and takes them back.
    fn visit_mechanisms(&mut self, work: impl Fn(&mut Articulation) -> Change + Sync) -> Change {
        let (mut articulations, units) = (std::mem::take(&mut self.articulations), self.units);
        let changes = each(&mut articulations, |articulation| {
            let velocities = articulation.bodies.iter().map(|&body| {
                let [v, s] = self.recorded_change(body as usize);
                [v.x, v.y, v.z, s.x, s.y, s.z]
            });
            articulation.velocities.clear();
            articulation.velocities.extend(velocities);
            for foot in articulation.feet() {
                let [bias, impulse] = self.patch(foot.place.0).lane(foot.place.1);
                (foot.bias, foot.impulse) = (bias * units.velocity, impulse * units.impulse());
            }
            work(articulation)
        });
        for articulation in &mut articulations {
            for (&body, twist) in articulation.bodies.iter().zip(&articulation.velocities) {
                self.set_change(body as usize, twist);
            }
            for &mut Foot { place: (patch, k), impulse, .. } in articulation.feet() {
                self.patch_mut(patch).set_impulse(k, impulse / units.impulse());
            }
        }
        self.articulations = articulations;
        changes.into_iter().fold(Change::default(), |mut sum, change| {
            sum += change;
            sum
        })
    }
}
