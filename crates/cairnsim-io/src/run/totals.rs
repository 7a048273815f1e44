//! Totals and worst cases over the steps of a run.

use crate::output::balance::Balance;
use cairnsim::{BodyId, Inaccuracy, InletId, JointId, Overlap, Solver, StepReport};
use serde::{Deserialize, Serialize};

/// Something that was seen, and the simulated time at which it was, in seconds.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Timed<T> {
    pub what: T,
    pub time: f64,
}

/// The number of steps that had one kind of trouble, and the time at which the first of them ended.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct StepCount {
    pub steps: usize,
    pub first_time: f64,
}

/// The number of steps in which something happened to a body or an inlet, with the first one affected and the time.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Incidents<Id> {
    pub steps: usize,
    pub first: Id,
    pub first_time: f64,
}

/// What the report and the summary say of the steps so far. It is stored in checkpoints. Older ones hold the three
/// structs above as lists, so the order of their fields must stay.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct RunTotals {
    /// The simulated time in seconds, rounded to 13 significant digits.
    pub time: f64,
    pub steps: usize,
    pub substeps: usize,
    pub subdivided_steps: usize,
    pub unconverged_steps: usize,
    /// The steps whose overlap exceeded its target.
    pub overlapping_steps: usize,
    /// The steps that were unconverged, overlapping or inaccurate.
    pub missed_steps: usize,
    /// The unconverged steps whose residual exceeded the tolerance.
    pub unsolved: Option<StepCount>,
    /// The other unconverged steps, which were too long for a collision or a joint even when subdivided.
    pub too_long: Option<StepCount>,
    /// The steps whose error in time exceeded its tolerance.
    pub inaccurate: Option<StepCount>,
    pub worst_inaccuracy: Option<Timed<Inaccuracy>>,
    /// The energy balance, from the first step on.
    pub balance: Option<Balance>,
    pub worst_overlap: Timed<Overlap>,
    pub last_overlap: f64,
    pub worst_elastic_depth: Timed<Overlap>,
    pub worst_residual: f64,
    pub worst_joint_error: f64,
    pub iterations: usize,
    pub contact_updates: u64,
    /// The potential energy that removing overlap has added, in joules.
    pub projection_energy: f64,
    pub broken_bonds: usize,
    pub broken_joints: Vec<Timed<JointId>>,
    pub lost_bodies: usize,
    pub first_lost: Option<Timed<BodyId>>,
    /// The steps in which a pinched body yielded.
    pub pinched: Option<Incidents<BodyId>>,
    /// The time since which all bodies have been at rest, if they are.
    pub rest_time: Option<f64>,
    /// The steps in which an inlet had no room for its particles.
    pub blocked: Option<Incidents<InletId>>,
    /// The steps in which the mouse pulled a body in a live run.
    pub dragged: Option<Incidents<BodyId>>,
    /// The steps before which bodies had to be eased apart, because a program had put them into each other.
    pub eased: Option<StepCount>,
    pub worst_eased: Timed<Overlap>,
    /// The first body that a program has put under a terrain.
    pub under_terrain: Option<Timed<BodyId>>,
}

impl RunTotals {
    pub fn add(&mut self, time: f64, report: &StepReport, solver: &Solver) {
        let overlapping = report.overlap.depth > solver.max_overlap;
        self.rest_time = self.rest_time.or(Some(self.time)).filter(|_| report.is_at_rest);
        self.time = time;
        self.steps += 1;
        self.substeps += report.substeps;
        self.subdivided_steps += usize::from(report.substeps > 1);
        self.unconverged_steps += usize::from(!report.converged);
        self.overlapping_steps += usize::from(overlapping);
        self.missed_steps +=
            usize::from(overlapping || !report.converged || report.inaccuracy.is_some());
        if let Some(what) = report.inaccuracy {
            self.inaccurate.get_or_insert(StepCount { steps: 0, first_time: time }).steps += 1;
            let worse = self.worst_inaccuracy.filter(|worst| worst.what.ratio >= what.ratio);
            self.worst_inaccuracy = worse.or(Some(Timed { what, time }));
        }
        if !report.converged {
            let unsolved = Some(report.residual) > solver.resolved().tolerance;
            let kind = if unsolved { &mut self.unsolved } else { &mut self.too_long };
            kind.get_or_insert(StepCount { steps: 0, first_time: time }).steps += 1;
        }
        if report.overlap.depth > self.worst_overlap.what.depth {
            self.worst_overlap = Timed { what: report.overlap, time };
        }
        if report.elastic_depth.depth > self.worst_elastic_depth.what.depth {
            self.worst_elastic_depth = Timed { what: report.elastic_depth, time };
        }
        self.last_overlap = report.overlap.depth;
        self.worst_residual = self.worst_residual.max(report.residual);
        self.worst_joint_error = self.worst_joint_error.max(report.joint_error);
        self.iterations += report.iterations;
        self.contact_updates += report.contact_updates;
        self.projection_energy += report.projection_energy;
        self.broken_bonds += report.broken_bonds;
        self.broken_joints.extend(report.broken_joints.iter().map(|&what| Timed { what, time }));
        if let Some(&inlet) = report.blocked_inlets.first() {
            self.blocked
                .get_or_insert(Incidents { steps: 0, first: inlet, first_time: time })
                .steps += 1;
        }
        if let Some(&first) = report.pinched.first() {
            self.pinched.get_or_insert(Incidents { steps: 0, first, first_time: time }).steps += 1;
        }
        self.lost_bodies += report.lost.len();
        self.first_lost = self.first_lost.or(report.lost.first().map(|&what| Timed { what, time }));
    }
}
