//! Totals and worst cases over the steps of a run.

use cairnsim::{BodyId, InletId, JointId, Overlap, Solver, StepReport};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Ledger {
    pub time: f64,
    pub steps: usize,
    pub substeps: usize,
    pub subdivided_steps: usize,
    pub unconverged_steps: usize,
    pub overlapping_steps: usize,
    /// Unconverged, overlapping, or both.
    pub missed_steps: usize,
    /// Unconverged steps whose residual was too high, and the others, each with the first one's time.
    pub unsolved: Option<(usize, f64)>,
    pub too_long: Option<(usize, f64)>,
    /// With the time at which it was seen.
    pub worst_overlap: (Overlap, f64),
    pub last_overlap: f64,
    pub worst_residual: f64,
    pub worst_joint_error: f64,
    pub iterations: usize,
    pub contact_updates: u64,
    pub projection_energy: f64,
    pub broken_bonds: usize,
    /// Each with the time at which it broke.
    pub broken_joints: Vec<(JointId, f64)>,
    pub lost_bodies: usize,
    pub first_lost: Option<(BodyId, f64)>,
    /// The steps in which an inlet was blocked, with the first such inlet and time.
    pub blocked: Option<(usize, InletId, f64)>,
    /// The steps in which the mouse pulled a body, with the first such body and time.
    pub dragged: Option<(usize, BodyId, f64)>,
}

impl Ledger {
    pub fn add(&mut self, time: f64, report: &StepReport, solver: &Solver) {
        let overlapping = report.overlap.depth > solver.max_overlap;
        self.time = time;
        self.steps += 1;
        self.substeps += report.substeps;
        self.subdivided_steps += usize::from(report.substeps > 1);
        self.unconverged_steps += usize::from(!report.converged);
        self.overlapping_steps += usize::from(overlapping);
        self.missed_steps += usize::from(overlapping || !report.converged);
        if !report.converged {
            let unsolved = Some(report.residual) > solver.resolved().tolerance;
            let kind = if unsolved { &mut self.unsolved } else { &mut self.too_long };
            kind.get_or_insert((0, time)).0 += 1;
        }
        if report.overlap.depth > self.worst_overlap.0.depth {
            self.worst_overlap = (report.overlap, time);
        }
        self.last_overlap = report.overlap.depth;
        self.worst_residual = self.worst_residual.max(report.residual);
        self.worst_joint_error = self.worst_joint_error.max(report.joint_error);
        self.iterations += report.iterations;
        self.contact_updates += report.contact_updates;
        self.projection_energy += report.projection_energy;
        self.broken_bonds += report.broken_bonds;
        self.broken_joints.extend(report.broken_joints.iter().map(|&joint| (joint, time)));
        if let Some(&inlet) = report.blocked_inlets.first() {
            self.blocked.get_or_insert((0, inlet, time)).0 += 1;
        }
        self.lost_bodies += report.lost.len();
        self.first_lost = self.first_lost.or(report.lost.first().map(|&body| (body, time)));
    }
}
