//! The world's periodic cell, if it deforms.

use super::World;
use crate::base::error::Result;
use crate::bodies::deforming_cell::{CellState, DeformingCell};
use crate::model::cell::{CellReport, Deformation};
use crate::physics::cell::{self, CellTest};
use glam::DMat3;

/// Test cells.
impl World {
    /// Makes the [periodic](Self::set_periodic) cell deform, or replaces its controls during a run. The cell keeps its
    /// shape, and the strain and the work so far.
    ///
    /// Space must repeat along every axis, and have no gravity, walls, joints, inlets or outlets. The cell carries the
    /// bodies along in a uniform flow, and their velocities are relative to that flow.
    pub fn set_cell(&mut self, deformation: Deformation) -> Result<()> {
        self.require_one_rank("cell", "acts on all contacts at once")?;
        self.fetch_bodies()?;
        let extras = &self.state.bodies.extras;
        cell::check(&deformation, extras.plane_normal)?;
        let test = match &self.state.cell {
            Some(test) => test.with(deformation),
            None => {
                let lengths = extras.cell.period() + extras.plane_normal.unwrap_or_default();
                let edges = DMat3::from_diagonal(lengths);
                CellTest::new(
                    deformation,
                    CellState { edges, rate: DMat3::ZERO, strain: DMat3::ZERO },
                )
            }
        };
        self.stepper.check_cell(&self.state, &test)?;
        if self.state.cell.is_none() {
            self.state.bodies.extras.deforming = Some(Box::new(DeformingCell::new(test.initial)));
            // The Verlet lists and the odometers were made for a cell that keeps its shape.
            (self.state.bodies.needs_sorting, self.stepper.violation) = (true, None);
            self.stepper.wake();
        }
        self.state.cell = Some(Box::new(test));
        Ok(())
    }

    /// Refuses a world that has been given what its deforming cell cannot have. The next step would do so too.
    #[doc(hidden)]
    pub fn check_cell(&self) -> Result<()> {
        self.state.cell.iter().try_for_each(|test| self.stepper.check_cell(&self.state, test))
    }

    /// The shape, strain, stress and fabric of the cell after the last step, if it [deforms](Self::set_cell).
    pub fn cell(&self) -> Option<CellReport> {
        let bodies = &self.state.bodies;
        Some(self.state.cell.as_ref()?.report(bodies, &bodies.extras.deforming.as_ref()?.now))
    }

    /// The vector of whole periods that is nearest to an `offset`, in m.
    #[doc(hidden)]
    pub fn periods_in(&self, offset: [f64; 3]) -> [f64; 3] {
        self.state.bodies.extras.cell.periods_in(offset.into()).into()
    }
}
