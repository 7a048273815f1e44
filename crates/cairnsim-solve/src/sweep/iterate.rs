//! The outer iteration of the sweeps: the warm start, NNCG, and the stopping test.

use super::system::System;
use crate::cell::Coupling;
use crate::nncg::{Nncg, NncgSettings};
use crate::options::{Method, Options, Outcome};
use crate::pass::{Pass, Rule, UpdateSize};
use crate::simd::lanes::Real;
use cairnsim_tuning::sweeps as tuning;

/// Applies the warm start to the bodies, unless an earlier solve did, and returns its `Σ |W λ|²`.
pub(crate) fn start<T: Real>(system: &mut System<T>, options: &Options) -> f64 {
    let warm_start_squared = system.warm_start_squared.unwrap_or_else(|| {
        let change = system.pass(&Pass::ApplyStep);
        system.start_articulations(options);
        system.total(change, UpdateSize::default()).velocity_squared
    });
    *system.warm_start_squared.insert(warm_start_squared)
}

/// Sweeps until the stopping test of the `options` is met.
pub(crate) fn solve<T: Real>(system: &mut System<T>, options: &Options) -> Outcome {
    let (mut outcome, constraints) = (Outcome::default(), system.totals.constraints);
    if constraints == 0 {
        return outcome;
    }
    let Options { friction_model, method, omega, lambda, .. } = *options;
    let (accelerated, deferred) = (method == Method::Nncg, method == Method::Jacobi);
    let mut rule = Rule {
        friction_model,
        omega,
        lambda,
        beta: 0.0,
        accelerated,
        backward: false,
        deferred,
        is_thorough: true,
        is_mirrored: true,
    };

    let warm_start_squared = start(system, options);
    let is_all_condensed = system.is_all_condensed();
    let spare = options.spare_sweeps.min(if is_all_condensed {
        tuning::CONDENSED_SPARE_SWEEPS
    } else {
        usize::MAX
    });
    let NncgSettings { noise_roundings, rise_per_sweep } =
        NncgSettings::of(system.totals.has_general_contacts);
    let noise = (noise_roundings * T::EPSILON).powi(2) * warm_start_squared;
    let floor = tuning::VELOCITY_FLOOR * tuning::VELOCITY_FLOOR * constraints as f64;
    let negligible = (options.negligible_velocity / system.units.velocity).powi(2);
    let (mut scale, mut nncg) = (0.0, Nncg::new().with_rise_per_sweep(rise_per_sweep));
    let may_skip = accelerated && constraints >= tuning::MIN_SKIPPING_CONSTRAINTS;
    loop {
        system.with_cell(|cell, patches| cell.update(patches, rule.beta));
        let of_blocks = if is_all_condensed { Vec::new() } else { system.pass(&Pass::Relax(rule)) };
        if deferred {
            system.pass(&Pass::ApplyStep);
        }
        let of_joints = system.solve_articulations(rule.beta, friction_model, is_all_condensed);
        let change = system.total(of_blocks, of_joints);
        outcome.sweeps += 1;
        // `scale`, the denominator of the residual, settles quickly, so it is measured only after sweeps 1, 2, 4 and so
        // on. A solve that stops on `negligible_velocity` does not need it.
        let is_measured = outcome.sweeps.is_power_of_two() && negligible == 0.0;
        if is_measured {
            scale = system.speed_squared();
            scale += system.cell.as_ref().map_or(0.0, Coupling::speed_squared);
        }
        // Two bodies share each contact's velocity correction, so the squares of their own corrections sum to half its
        // square.
        outcome.residual =
            (0.5 * change.velocity_squared / (scale + floor)).sqrt() / (omega * lambda);
        outcome.load_ratio =
            if is_all_condensed { 0.0 } else { (warm_start_squared / (scale + floor)).sqrt() };
        let is_refined = outcome.residual <= options.secondary_tolerance
            || change.velocity_squared <= noise
            || outcome.sweeps >= spare;
        let is_done =
            outcome.residual <= options.tolerance && is_refined || change.peak_squared < negligible;
        if is_done && rule.is_thorough
            || outcome.sweeps >= options.max_sweeps
            || !change.energy.is_finite()
        {
            // No extrapolation follows the last sweep, so the impulses are in their cones.
            system.with_cell(Coupling::finish);
            return outcome;
        }
        if accelerated
            && system.cell.is_none()
            && is_measured
            && outcome.sweeps >= tuning::COARSE_CORRECTION_FIRST_SWEEP
            && outcome.load_ratio > tuning::COARSE_CORRECTION_LOAD_RATIO
        {
            system.coarse_correction();
        }
        rule.beta = if accelerated && !is_all_condensed { nncg.beta(change.energy) } else { 0.0 };
        // The last sweep is always thorough, so the residual is that of all contacts.
        rule.is_thorough = !may_skip
            || is_done
            || outcome.sweeps % tuning::THOROUGH_PERIOD == 1
            || [spare, options.max_sweeps].contains(&(outcome.sweeps + 1));
        rule.is_mirrored = !rule.is_mirrored;
        rule.backward = method == Method::Ssor && !rule.backward;
    }
}
