//! The outer iteration: which passes to make, and when to stop.

use super::system::System;
use crate::nncg::{Nncg, NncgSettings};
use crate::options::{Method, Options, Outcome};
use crate::pass::{Change, Pass, Rule};
use crate::simd::lanes::Real;
use cairnsim_tuning::sweeps as tuning;

/// Applies the first guess, unless an earlier solve did, and returns its `Σ |W λ|²`.
pub(crate) fn start<T: Real>(system: &mut System<T>, options: &Options) -> f64 {
    let guess = system.guess.unwrap_or_else(|| {
        let change = system.pass(&Pass::ApplyStep);
        system.start_mechanisms(options);
        change.velocity_squared
    });
    *system.guess.insert(guess)
}

pub(crate) fn solve<T: Real>(system: &mut System<T>, options: &Options) -> Outcome {
    let mut outcome = Outcome::default();
    if system.constraints() == 0 {
        return outcome;
    }
    let Options { friction_model, method, omega, lambda, .. } = *options;
    let (accelerated, deferred) = (method == Method::Nncg, method == Method::Jacobi);
    let mut rule =
        Rule { friction_model, omega, lambda, beta: 0.0, accelerated, backward: false, deferred };

    let guess = start(system, options);
    let is_alone = system.has_only_feet();
    let spare = options.spare_sweeps.min(if is_alone {
        tuning::CONDENSED_SPARE_SWEEPS
    } else {
        usize::MAX
    });
    let NncgSettings { noise_roundings, rise_per_sweep } = NncgSettings::of(system.is_levered());
    let noise = (noise_roundings * T::EPSILON).powi(2) * guess;
    let floor = tuning::VELOCITY_FLOOR * tuning::VELOCITY_FLOOR * system.constraints() as f64;
    let negligible = (options.negligible_velocity / system.units.velocity).powi(2);
    let (mut scale, mut momentum) = (0.0, Nncg::new().with_rise_per_sweep(rise_per_sweep));
    loop {
        let mut change = if is_alone { Change::default() } else { system.pass(&Pass::Relax(rule)) };
        if deferred {
            system.pass(&Pass::ApplyStep);
        }
        change += system.solve_articulations(rule.beta, friction_model, is_alone);
        outcome.sweeps += 1;
        // The scale settles quickly, so it is measured ever more rarely. A solve that ends on a
        // negligible velocity has no use for it.
        let is_measured = outcome.sweeps.is_power_of_two() && negligible == 0.0;
        if is_measured {
            scale = system.speed_squared();
        }
        // Two bodies share each correction, so their own squares add up to half of its square.
        outcome.residual =
            (0.5 * change.velocity_squared / (scale + floor)).sqrt() / (omega * lambda);
        outcome.load_ratio = if is_alone { 0.0 } else { (guess / (scale + floor)).sqrt() };
        let polished = outcome.residual <= options.secondary_tolerance
            || change.velocity_squared <= noise
            || outcome.sweeps >= spare;
        if outcome.residual <= options.tolerance && polished
            || change.peak_squared < negligible
            || outcome.sweeps >= options.max_sweeps
            || !change.energy.is_finite()
        {
            // Every solve ends on a plain sweep, which leaves the impulses in their cones.
            return outcome;
        }
        if accelerated
            && is_measured
            && outcome.sweeps >= tuning::COARSE_CORRECTION_FIRST_SWEEP
            && outcome.load_ratio > tuning::COARSE_CORRECTION_LOAD_RATIO
        {
            system.stop_rebound();
        }
        rule.beta = if accelerated && !is_alone { momentum.beta(change.energy) } else { 0.0 };
        rule.backward = method == Method::Ssor && !rule.backward;
    }
}
