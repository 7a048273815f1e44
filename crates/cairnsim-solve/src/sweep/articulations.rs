//! The articulations' part in a sweep. They are solved after all patches, on the same bodies and contacts.

use super::system::System;
use crate::articulation::{Articulation, CondensedContact, Lanes};
use crate::constraint::Units;
use crate::options::{FrictionModel, Method, Options};
use crate::pass::UpdateSize;
use crate::simd::lanes::Real;
use cairnsim_threads as threads;
use cairnsim_tuning::sweeps::MIN_PARALLEL_CONSTRAINTS;
use std::ops::Add;

/// Sums `f` over the articulations, in parallel if they have enough rows between them.
fn sum(
    articulations: &mut [Articulation],
    f: impl Fn(&mut Articulation) -> UpdateSize + Sync,
) -> UpdateSize {
    let zero = UpdateSize::default();
    if articulations.iter().map(Articulation::len).sum::<usize>() < MIN_PARALLEL_CONSTRAINTS {
        return articulations.iter_mut().map(f).fold(zero, Add::add);
    }
    threads::map(articulations.iter_mut(), |_, own| f(own)).into_iter().fold(zero, Add::add)
}

impl<T: Real> System<T> {
    /// Applies the warm start of the rows, before any sweep. Only NNCG with an exact contact law condenses contacts, so
    /// with other options this also drops the condensed contacts.
    pub fn start_articulations(&mut self, options: &Options) {
        if options.method != Method::Nncg || options.friction_model == FrictionModel::Relaxed {
            self.articulations.iter_mut().for_each(Articulation::drop_condensed_contacts);
        }
        self.visit_articulations(|articulation| {
            articulation.apply_warm_start();
            UpdateSize::default()
        });
    }

    /// Whether every contact is condensed on to an articulation, so that the patches need no sweeps. Rolling resistance
    /// is never condensed.
    pub fn is_all_condensed(&mut self) -> bool {
        let own =
            self.articulations.iter_mut().map(|each| each.len() + each.condensed_contacts().len());
        self.ranks.of_root(own.sum::<usize>()) == self.totals.constraints
            && !self.totals.has_rolling_resistance
    }

    /// Solves every articulation once, and returns the size of the update in the problem's units.
    pub fn solve_articulations(
        &mut self,
        beta: f64,
        friction_model: FrictionModel,
        is_all_condensed: bool,
    ) -> UpdateSize {
        let Units { mass, velocity } = self.units;
        let change = self.visit_articulations(|articulation| {
            articulation.relax(beta, friction_model == FrictionModel::Coulomb, is_all_condensed)
        });
        let scale = 1.0 / (velocity * velocity);
        UpdateSize {
            energy: change.energy * scale / mass,
            velocity_squared: change.velocity_squared * scale,
            peak_squared: change.peak_squared * scale,
        }
    }

    /// Copies its bodies' velocities and its condensed contacts into each articulation, calls `work`, and copies the
    /// results back.
    fn visit_articulations(
        &mut self,
        work: impl Fn(&mut Articulation) -> UpdateSize + Sync,
    ) -> UpdateSize {
        let (mut articulations, units) = (std::mem::take(&mut self.articulations), self.units);
        let change = sum(&mut articulations, |articulation| {
            let velocities = articulation.bodies.iter().map(|&body| {
                let [v, s] = self.stored_change(body as usize);
                Lanes::of_twist([v.x, v.y, v.z, s.x, s.y, s.z])
            });
            articulation.velocities.clear();
            articulation.velocities.extend(velocities);
            for contact in articulation.condensed_contacts() {
                let [bias, impulse] = self.patch(contact.place.0).lane(contact.place.1);
                (contact.bias, contact.impulse) =
                    (bias * units.velocity, impulse * units.impulse());
            }
            work(articulation)
        });
        for articulation in &mut articulations {
            for (&body, twist) in articulation.bodies.iter().zip(&articulation.velocities) {
                self.set_change(body as usize, &twist.twist());
            }
            for &mut CondensedContact { place: (patch, k), impulse, .. } in
                articulation.condensed_contacts()
            {
                self.patch_mut(patch).set_impulse(k, impulse / units.impulse());
            }
        }
        self.articulations = articulations;
        change
    }
}
