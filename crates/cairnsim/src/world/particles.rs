//! The world's fills, inlets and outlets, and its periodic faces.

use crate::base::error::{Result, finite, invalid, length};
use crate::base::ids::{BodyId, InletId, OutletId};
use crate::measures::classes;
use crate::model::fill::Fill;
use crate::model::inlet::Inlet;
use crate::model::measure::Field;
use crate::model::region::Region;
use crate::model::report::{Broken, Tally};
use crate::model::size_classes::SizeClasses;
use crate::particles::inlet::InletState;
use crate::particles::packing::{InsertionRegion, Interior};
use crate::particles::population::Outlet;
use crate::world::{World, on_threads};
use glam::DVec3;

/// Granular processes.
impl World {
    /// Makes space repeat along an axis (0 is x), from `low` to `high`. Call it before adding any body.
    ///
    /// A free body that leaves by one face comes back by the other, unless it has a joint or a spring: then its
    /// position goes on, and its images do the touching. Of a wall that is longer than the period, one period
    /// counts.
    pub fn set_periodic(&mut self, axis: usize, low: f64, high: f64) -> Result<()> {
        let extras = &mut self.state.bodies.extras;
        finite("periodic", [low, high, 0.0])?;
        if axis > 2 || extras.plane_normal == Some(DVec3::AXES[axis]) {
            return invalid("periodic", "needs an axis that bodies can move along");
        } else if self.state.bodies.ids > 0 || self.state.cell.is_some() {
            return invalid(
                "periodic",
                "must be set before any body is added, or the cell deforms",
            );
        } else if low >= high {
            return invalid(
                "periodic",
                format!("runs from {low} to {high}; put the lower end first"),
            );
        }
        length("periodic", high - low)?;
        extras.cell = extras.cell.repeating(axis, [low, high]);
        Ok(())
    }

    /// Where space repeats along each axis, if it does.
    pub fn periodic(&self) -> [Option<[f64; 2]>; 3] {
        let (low, period) =
            (self.state.bodies.extras.cell.corner(), self.state.bodies.extras.cell.period());
        [0, 1, 2].map(|axis| (period[axis] > 0.0).then(|| [low[axis], low[axis] + period[axis]]))
    }

    /// Generates particles, clear of each other and of the bodies that exist now.
    pub fn add_fill(&mut self, fill: Fill) -> Result<Vec<BodyId>> {
        let first = self.state.bodies.ids;
        self.generate(fill).map(|()| (first..self.state.bodies.ids).map(BodyId).collect())
    }

    /// The same, without the list of their ids, which are the next ones.
    #[doc(hidden)]
    pub fn generate(&mut self, fill: Fill) -> Result<()> {
        if self.state.bodies.extras.cell.tilts() != DVec3::ZERO {
            return invalid(
                "region",
                "cannot be filled once the cell has been sheared; add single bodies",
            );
        }
        self.fetch_bodies()?;
        let Self { state, stepper, pool, clock, .. } = self;
        stepper.violation = None;
        on_threads(pool, usize::MAX, || fill.add_to(state, clock.time))
    }

    /// Each closed mesh that is a wall, and whether a fill or an inlet of `region` puts particles inside it.
    #[doc(hidden)]
    pub fn interiors(&self, region: &Region) -> Vec<(BodyId, Interior)> {
        let (state, extras) = (&self.state, &self.state.bodies.extras);
        let insertion = InsertionRegion::empty(&state.bodies, region, 1.0);
        let walls = state.bodies.iter().filter(|body| !body.is_free());
        walls
            .filter_map(|wall| Some((wall.id, insertion.interior(&extras.placed(wall))?)))
            .collect()
    }

    /// Removes bodies that exist now, for good. Their joints cease to hold.
    pub fn remove_bodies(&mut self, bodies: &[BodyId]) -> Result<()> {
        self.fetch_bodies()?;
        if let Some(id) = bodies.iter().find(|&&id| self.state.bodies.present(id).is_none()) {
            return invalid("body", format!("{} does not exist now", id.index()));
        }
        let mut mapped = self.state.accumulators.iter().filter_map(|own| own.terrain());
        if let Some(id) = mapped.find(|id| bodies.contains(id)) {
            return invalid(
                "body",
                format!("{} has the maps of a measure, so it must stay", id.index()),
            );
        }
        bodies.iter().for_each(|&id| self.state.bodies.remove(id));
        self.state.servo_walls.retain(|servo| !bodies.contains(&servo.body));
        self.state.bodies.servos = self.state.servo_walls.len();
        self.state.forget_accelerations();
        self.stepper.violation = None;
        self.overlap().map(drop)
    }

    /// Adds an outlet, which removes and counts the free bodies whose centres enter `region`.
    pub fn add_outlet(&mut self, region: Region) -> OutletId {
        self.stepper.population.outlets.push(Outlet {
            region,
            tally: Tally::default(),
            split: Vec::new(),
        });
        self.stepper.violation = None;
        OutletId(self.stepper.population.outlets.len() - 1)
    }

    /// Adds an inlet.
    pub fn add_inlet(&mut self, inlet: Inlet) -> Result<InletId> {
        let (inlet, population) =
            (InletState::new(inlet, &mut self.state)?, &mut self.stepper.population);
        if inlet.outlet().is_some()
            && population.inlets.iter().any(|other| other.outlet() == inlet.outlet())
        {
            return invalid("recycle", "another inlet already takes all that this outlet removes");
        }
        population.inlets.push(inlet);
        self.stepper.violation = None;
        Ok(InletId(population.inlets.len() - 1))
    }

    /// What an outlet of this world has removed.
    pub fn outlet(&self, id: OutletId) -> Option<Tally> {
        self.stepper.population.outlets.get(id.0).map(|outlet| outlet.tally)
    }

    /// The same by `material` and size class: the `count` and the `mass` of the bodies whose sizes are from `size_min`
    /// to below `size_max`.
    #[doc(alias = "partition curve", alias = "size distribution")]
    pub fn outlet_split(&self, id: OutletId) -> Option<Field> {
        Some(classes::split(
            &self.stepper.population.outlets.get(id.0)?.split,
            &self.state.size_classes,
        ))
    }

    /// Sets the apertures of the sieves, in m, by which outlets, flow measures and collisions class the bodies. The
    /// size of a body is its diameter, or its least width. By default they are 1 mm times the powers of √2.
    pub fn set_size_classes(&mut self, sieves: &[f64]) -> Result<()> {
        if self.time() > 0.0 {
            return invalid("size_classes", "must be set before the first step");
        }
        SizeClasses::new(sieves).map(|classes| self.state.size_classes = classes)
    }

    /// What has broken so far.
    pub fn broken(&self) -> Broken {
        self.state.fractures.broken
    }

    /// What an inlet of this world has added.
    pub fn inlet(&self, id: InletId) -> Option<Tally> {
        self.stepper.population.inlets.get(id.0).map(|inlet| inlet.progress.tally)
    }
}
