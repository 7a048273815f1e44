//! The structs that the sweep's kernels share with the host. Flags are 0 or 1, and all values are in the problem's
//! scaled units.

use crate::runtime::layout::shared_structs;

shared_structs! {
    /// A dynamic body as the sweeps see it.
    struct SolverBody {
        /// Elements 0 to 2 are the change of velocity that the impulses have made so far. Element 3 is the inverse
        /// mass.
        linear: [f32; 4],
        /// Elements 0 to 2 are the change of scaled spin, which is angular velocity times a length. Element 3 is the
        /// inverse of the inertia that goes with a scaled spin.
        angular: [f32; 4],
    }

    /// What stays constant during a solve.
    struct SweepSettings {
        /// `COULOMB`, `RELAXED` or `FRICTIONLESS`.
        friction_model: u32,
        /// Whether the sweeps are accelerated by NNCG.
        is_nncg: u32,
        /// Whether a sweep applies its changes of impulse to the bodies only at its end.
        is_jacobi: u32,
        /// Whether every second sweep takes the colours in reverse.
        is_symmetric: u32,
        /// The number of solver bodies, without the sub-bodies of mass splitting.
        bodies: u32,
        /// The number of bodies whose mass is split.
        split_bodies: u32,
        colours: u32,
        max_sweeps: u32,
        /// The number of sweeps up to which a solve that has met `tolerance` goes on towards `secondary_tolerance`.
        spare_sweeps: u32,
        /// Whether articulations are updated between each sweep and its stopping test.
        has_articulations: u32,
        /// The factor on a contact's velocity in its local solve (over-relaxation).
        omega: f32,
        /// The fraction of the change that a local solve finds which is applied (under-relaxation).
        lambda: f32,
        /// The relative residual that a solve must reach.
        tolerance: f32,
        /// The lower residual that a solve tries for while it has spare sweeps.
        secondary_tolerance: f32,
        /// What is added to the velocity norm before the residual is divided by it, in case that norm is zero.
        velocity_floor: f32,
        /// The solve also stops once no update changes a contact's velocity by the square root of this. Zero turns
        /// that test off.
        negligible_square: f32,
    }

    /// The state of the stopping test and of NNCG. The *energy* of a sweep is `Σ dᵀ W d`, over its changes `d` of the
    /// impulses, where `W` is the Delassus operator. A *run* is the sweeps between two restarts of NNCG.
    struct Progress {
        /// The number of sweeps that have been made and tested.
        sweeps: u32,
        /// Whether the stopping test has ended the solve.
        done: u32,
        /// The velocity corrections of the last sweep, relative to the bodies' whole changes of velocity.
        residual: f32,
        /// NNCG's factor of extrapolation for the next sweep.
        beta: f32,
        /// `Σ |W λ|²` of the warm start's impulses `λ`.
        warm_start_norm: f32,
        /// `Σ Δvᵀ M Δv / m` over the bodies, as last measured.
        velocity_norm: f32,
        /// The energy of the last sweep.
        last_energy: f32,
        /// The least energy of the present run.
        least_energy: f32,
        /// The least energy of all earlier runs.
        earlier_least_energy: f32,
        /// `beta` is limited to one minus this.
        damping: f32,
        /// The number of sweeps since `least_energy` last fell.
        stalled_sweeps: u32,
        sweeps_since_restart: u32,
        /// What each sweep of a run adds to the factor by which the energy may rise before NNCG restarts.
        rise_per_sweep: f32,
        /// Corrections below this fraction of the warm start's velocities are rounding noise, and end the spare sweeps.
        noise_floor: f32,
        /// The factor of the last coarse correction.
        scale: f32,
    }
}
