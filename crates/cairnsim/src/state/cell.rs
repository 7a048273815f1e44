//! What a periodic cell that deforms does to the bodies, and what it cannot be combined with.

use crate::base::error::{Result, invalid};
use crate::base::time::Kick;
use crate::bodies::deforming_cell::exponential;
use crate::measures::Accumulator;
use crate::physics::cell::CellTest;
use crate::state::State;
use glam::{BVec3, DMat3, DVec3};

impl State {
    /// Refuses what a cell under this `test` cannot have. Most of it has a fixed place, which the cell's flow would
    /// carry the grains and their images through.
    pub fn check_cell(&self, test: &CellTest) -> Result<()> {
        let (bodies, extras) = (&self.bodies, &self.bodies.extras);
        let across = extras.plane_normal.map_or(BVec3::FALSE, |normal| normal.cmpgt(DVec3::ZERO));
        let faults = [
            (
                !(extras.cell.axes() | across).all(),
                "needs space to repeat along every axis that bodies move along; give each in `periodic`",
            ),
            (
                self.gravity != DVec3::ZERO || self.varying_gravity.is_some(),
                "has nothing to hold its grains up against gravity; make `gravity` zero",
            ),
            (
                bodies.iter().chain(&bodies.dormant).any(|body| !body.is_free()),
                "cannot have walls or fixed bodies; remove them, or use walls with a `press` and no cell",
            ),
            (!self.joints.is_empty(), "cannot have joints or springs; remove them"),
            (
                self.forces.flow.is_some(),
                "cannot have a `fluid`; use `drag`, which flows with the cell",
            ),
            (
                self.accumulators.iter().any(Accumulator::has_place),
                "cannot have a measure of a region or a plane; its own track has the stress of all grains",
            ),
            (
                test.holds_stress() && self.solver.needs_matrix(),
                "can hold a stress only by sweeps; remove the solver's `method` and `friction`",
            ),
        ];
        if let Some((_, reason)) = faults.into_iter().find(|fault| fault.0) {
            return invalid("cell", reason);
        }
        CellTest::check_width(bodies, bodies.iter().map(|body| body.radius).fold(0.0, f64::max))
    }

    /// Gives the cell the velocity gradient that it moves with, and leaves its impacts with unless that is set later.
    pub fn set_cell_rate(&mut self, rate: DMat3) {
        if let Some(cell) = &mut self.bodies.extras.deforming {
            (cell.now.rate, cell.leaving_rate) = (rate, rate);
        }
    }

    /// Deforms the cell by a `strain`, and carries the bodies along.
    pub fn strain_cell(&mut self, strain: DMat3) {
        let extras = &mut self.bodies.extras;
        let Some(cell) = &mut extras.deforming else { return };
        let (gradient, centre) = (exponential(strain), extras.cell.centre());
        (cell.now.edges, cell.now.strain) = (gradient * cell.now.edges, cell.now.strain + strain);
        extras.cell = extras.cell.with_edges(cell.now.edges);
        let shift = gradient - DMat3::IDENTITY;
        self.bodies.update_dynamic(|_, body, _| body.position += shift * (body.position - centre));
    }

    /// Ends the move of an accepted kick. A body has gone to where the cell's flow is another, so its velocity relative
    /// to that flow obeys `dv/dt = −L v` (the SLLOD equations). Returns the work of the cell that the contacts have not
    /// counted, in J.
    pub fn close_cell(&mut self, kick: Kick) -> f64 {
        let (Some(test), Some(cell)) = (&self.cell, &mut self.bodies.extras.deforming) else {
            return 0.0;
        };
        // The contacts count their work at the rate with which the cell leaves its impacts. A held stress works through
        // the strain that the cell has really made, as gravity does through a height.
        let not_made = test.work_against_stress((cell.leaving_rate - cell.now.rate) * kick.h);
        let map = exponential(std::mem::replace(&mut cell.now.rate, cell.leaving_rate) * -kick.h);
        let gains = self.bodies.map_tiles(|_, tile| {
            let squares =
                |velocity: DVec3| (map * velocity).length_squared() - velocity.length_squared();
            let free = tile.iter().filter(|body| body.is_free());
            free.map(|body| 0.5 * body.mass * squares(body.velocity)).sum::<f64>()
        });
        self.bodies.update_dynamic(|_, body, _| body.velocity = map * body.velocity);
        not_made + gains.into_iter().sum::<f64>()
    }
}
