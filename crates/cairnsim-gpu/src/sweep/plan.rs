//! The size and the colours of a problem, and the dispatches of one pass over its contacts.

use super::data::SweepSettings;
use crate::constants::{BACKWARD, COULOMB, FORWARD, FRICTIONLESS, RELAXED};
use crate::runtime::program::Variant;
use crate::runtime::session::{Params, Session, strided_groups};
use cairnsim_solve::{FrictionModel, Method, Options};
use cairnsim_tuning::gpu::{
    ITERATIONS_PER_COLOUR, MAX_DISPATCH_ITERATIONS, MAX_SINGLE_GROUP_PROBLEM, MAX_THIN_COLOUR,
};
use cairnsim_tuning::sweeps::VELOCITY_FLOOR;

/// What the host must know of a problem on the device in order to queue its sweeps.
#[derive(Clone, Default)]
pub(crate) struct SweepPlan {
    /// The number of solver bodies, without the sub-bodies of mass splitting.
    pub bodies: usize,
    /// The index of each colour's first contact, followed by the number of contacts.
    pub colour_starts: Vec<u32>,
    /// The number of bodies whose mass is split.
    pub split_bodies: usize,
    /// Whether the contacts have Jacobian matrices, because some contact is not a sphere's.
    pub has_full_jacobian: bool,
    /// Whether the contacts resist rolling or spinning.
    pub has_rolling: bool,
    /// Whether the contacts have a compliance.
    pub has_compliance: bool,
    /// The number of contacts plus the number of the articulations' rows.
    pub constraints: usize,
    /// The problem's unit of velocity, in m/s.
    pub velocity_unit: f64,
    /// `Σ |W λ|²` of the warm start, or `None` while the warm start has yet to be applied to the bodies.
    pub warm_start_norm: Option<f32>,
}

impl SweepPlan {
    pub(super) fn colours(&self) -> usize {
        self.colour_starts.len().saturating_sub(1)
    }

    pub(super) fn contacts(&self) -> usize {
        self.colour_starts.last().map_or(0, |&end| end as usize)
    }

    /// Whether a single workgroup makes whole sweeps of this problem, by the kernel `sweep_small`.
    pub(super) fn is_small(&self, settings: &SweepSettings) -> bool {
        self.bodies.max(self.contacts()) <= MAX_SINGLE_GROUP_PROBLEM
            && self.split_bodies == 0
            && settings.is_jacobi == 0
    }

    pub(super) fn settings(&self, options: &Options, has_articulations: bool) -> SweepSettings {
        let count = |count: usize| count.min(u32::MAX as usize) as u32;
        SweepSettings {
            friction_model: match options.friction_model {
                FrictionModel::Coulomb => COULOMB,
                FrictionModel::Relaxed => RELAXED,
                FrictionModel::Frictionless => FRICTIONLESS,
                FrictionModel::Polyhedral => {
                    unreachable!("a problem that needs a matrix is never swept")
                }
            },
            is_nncg: (options.method == Method::Nncg).into(),
            is_jacobi: (options.method == Method::Jacobi).into(),
            is_symmetric: (options.method == Method::Ssor).into(),
            bodies: count(self.bodies),
            split_bodies: count(self.split_bodies),
            colours: count(self.colours()),
            max_sweeps: count(options.max_sweeps),
            spare_sweeps: count(options.spare_sweeps),
            has_articulations: has_articulations.into(),
            omega: options.omega as f32,
            lambda: options.lambda as f32,
            tolerance: options.tolerance as f32,
            secondary_tolerance: options.secondary_tolerance as f32,
            velocity_floor: (VELOCITY_FLOOR * VELOCITY_FLOOR * self.constraints as f64) as f32,
            negligible_square: (options.negligible_velocity / self.velocity_unit).powi(2) as f32,
        }
    }

    /// The bytes that one sweep reads and writes. A contact moves 104 of its own arrays, and 128 for its two solver
    /// bodies. A pair of Jacobian matrices adds 96, a compliance 16, and NNCG's extrapolation moves 128 for each body.
    pub(super) fn bytes_swept(&self, settings: &SweepSettings) -> u64 {
        let jacobians = 96 * u32::from(self.has_full_jacobian);
        let rolling = 80 + if self.has_full_jacobian { jacobians } else { 8 };
        let contact = 104
            + 128
            + jacobians
            + rolling * u32::from(self.has_rolling)
            + 16 * u32::from(self.has_compliance);
        u64::from(contact) * self.contacts() as u64
            + u64::from(128 * settings.is_nncg) * self.bodies as u64
    }

    /// The variant of the sweep's kernels that makes a pass of this `kind`.
    pub(super) fn variant(&self, kind: u32) -> Variant {
        Variant {
            full_jacobian: self.has_full_jacobian,
            has_rolling: self.has_rolling,
            has_compliance: self.has_compliance,
            updates_impulses: kind == FORWARD || kind == BACKWARD,
        }
    }

    /// Queues one pass of this `kind` over all contacts. Each colour up to the last wide one is a dispatch of its own.
    /// A single workgroup takes the thin colours after that, as many in a dispatch as the limit on loops allows.
    pub(super) fn queue_pass(&self, session: &mut Session, kind: u32) {
        let is_wide = |colour: &[u32]| colour[1] - colour[0] > MAX_THIN_COLOUR;
        let wide = self.colour_starts.windows(2).rposition(is_wide).map_or(0, |last| last + 1);
        let mut parts: Vec<_> = (0..wide).map(|colour| colour..colour + 1).collect();
        let at_once = MAX_DISPATCH_ITERATIONS / ITERATIONS_PER_COLOUR;
        let tails = (wide..self.colours()).step_by(at_once);
        parts.extend(tails.map(|first| first..self.colours().min(first + at_once)));
        if kind == BACKWARD {
            parts.reverse();
        }
        let variant = self.variant(kind);
        for colours in parts {
            let [first, end] = [colours.start, colours.end].map(|k| self.colour_starts[k]);
            let contacts = (end - first) as usize;
            let (kernel, groups, count, operand) = match colours.start < wide {
                true => ("sweep_colour", strided_groups(contacts), contacts, first),
                false => ("sweep_tail", 1, colours.len(), colours.start as u32),
            };
            session.dispatch_variant(
                kernel,
                variant,
                groups,
                count,
                Params { operand, mode: kind },
            );
        }
    }
}
