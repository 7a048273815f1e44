//! A fluid that flows through a bed of grains: its state at each body, its drag, and the heat that it gives.
//!
//! Each body counts as a sphere of its own volume for drag, and as one of its own area for heat. The drag includes the
//! force of the pressure gradient that the bed causes, so the sum of the drags in a volume is that gradient times the
//! volume.

use crate::base::error::{Result, finite, invalid, positive};
use crate::base::knots::Knots;
use crate::bodies::Bodies;
use crate::bodies::extras::Extras;
use crate::bodies::record::BodyState;
use crate::model::fluid::{Fluid, HeatTransfer};
use crate::model::measure::Field;
use crate::physics::grid::Grid;
use cairnsim_tuning::contacts::DRAG_COEFFICIENT;
use cairnsim_tuning::processes::{DRAG_BLEND, MIN_VOID_FRACTION};
use glam::DVec3;
use std::f64::consts::PI;

/// The solid fractions are summed in multiples of this, so that their bits do not depend on the order of the bodies.
const FRACTION_UNIT: f64 = 1.0 / (1_u64 << 40) as f64;

/// A [`Fluid`] in a world.
#[derive(Clone)]
pub(crate) struct Flow {
    fluid: Fluid,
    pub grid: Option<Grid>,
    /// The mean of its uniform velocity over the present kick, in m/s.
    uniform: DVec3,
    /// The superficial velocity of each cell in m/s, if those were given.
    pub velocities: Vec<DVec3>,
    /// The temperature of each cell in K, if those were given.
    pub temperatures: Vec<f64>,
    /// The void fraction of each cell as the step began.
    voids: Vec<f64>,
}

/// The fluid at one body.
#[derive(Clone, Copy)]
pub(super) struct Surroundings {
    pub density: f64,
    pub viscosity: f64,
    void: f64,
    /// The velocity between the grains, in m/s.
    pub velocity: DVec3,
}

impl Surroundings {
    /// The drag on a sphere of this `diameter` over its speed through the fluid, in kg/s. It follows Ergun's law in a
    /// dense bed, and that of Wen and Yu in a loose one.
    pub fn resistance(&self, diameter: f64, velocity: DVec3) -> f64 {
        let (Self { density, viscosity, void, .. }, slip) =
            (*self, velocity.distance(self.velocity));
        let dense = 150.0 * (1.0 - void) * viscosity / (void * diameter).powi(2)
            + 1.75 * density * slip / (void * diameter);
        let loose = || {
            let reynolds = void * density * slip * diameter / viscosity;
            let viscous =
                24.0 * viscosity / (void * diameter) * (1.0 + 0.15 * libm::pow(reynolds, 0.687));
            0.75 * viscous.max(DRAG_COEFFICIENT * density * slip) / diameter
                * libm::pow(void, -2.65)
        };
        let looseness = ((void - DRAG_BLEND[0]) / (DRAG_BLEND[1] - DRAG_BLEND[0])).min(1.0);
        PI / 6.0
            * diameter.powi(3)
            * if looseness > 0.0 { dense + looseness * (loose() - dense) } else { dense }
    }
}

/// The diameter of the sphere that has a body's volume, in m.
fn diameter(extras: &Extras, body: &BodyState) -> f64 {
    libm::cbrt(6.0 / PI * extras.shape(body).mass_properties().volume).max(2.0 * extras.size(body))
}

impl Flow {
    pub fn new(fluid: Fluid, bodies: &Bodies) -> Result<Self> {
        fluid.check()?;
        let grid = fluid
            .grid
            .as_ref()
            .map(|(region, cells)| Grid::new(region, *cells, bodies))
            .transpose()?;
        if grid.is_some_and(|grid| grid.spacing.min_element() <= 0.0) {
            return invalid(
                "region",
                "has no volume; in a 2D problem, make it as thick as the bodies",
            );
        }
        let voids = vec![1.0; grid.map_or(0, |grid| grid.len())];
        let (uniform, velocities, temperatures) = Default::default();
        Ok(Self { fluid, grid, uniform, velocities, temperatures, voids })
    }

    /// Whether it has a grid, and so many values are one for each cell.
    pub fn fits(&self, count: usize) -> bool {
        self.grid.is_some_and(|grid| grid.len() == count)
    }

    fn check_count(&self, key: &'static str, count: usize) -> Result<()> {
        match self.grid.map(|grid| grid.len()) {
            None => invalid(key, "needs a fluid that has a grid; give it a `region` and `cells`"),
            Some(cells) if cells != count => {
                invalid(key, format!("has {count} values, and the grid {cells} cells"))
            }
            Some(_) => Ok(()),
        }
    }

    pub fn set_velocities(&mut self, velocities: &[[f64; 3]]) -> Result<()> {
        self.check_count("velocity", velocities.len())?;
        self.velocities =
            velocities.iter().map(|&own| finite("velocity", own)).collect::<Result<_>>()?;
        Ok(())
    }

    pub fn set_temperatures(&mut self, temperatures: &[f64]) -> Result<()> {
        self.check_count("temperature", temperatures.len())?;
        if self.fluid.transfer.is_none() {
            return invalid(
                "temperature",
                "needs a fluid that exchanges heat; give it a `temperature` and its thermal properties",
            );
        }
        self.temperatures =
            temperatures.iter().map(|&own| positive("temperature", own)).collect::<Result<_>>()?;
        Ok(())
    }

    /// Gives the uniform velocity its mean over an interval of time.
    pub fn prescribe(&mut self, knots: &Knots, interval: [f64; 2]) -> Result<()> {
        if let Some(velocity) = &self.fluid.velocity {
            self.uniform =
                finite("velocity", knots.mean(interval, |time| velocity(time).into()).into())?;
        }
        Ok(())
    }

    /// The greatest superficial speed, in m/s.
    pub fn top_speed(&self) -> f64 {
        self.velocities
            .iter()
            .map(|own| own.length())
            .reduce(f64::max)
            .unwrap_or(self.uniform.length())
    }

    fn weights(&self, extras: &Extras, position: DVec3) -> Option<[(usize, f64); 8]> {
        self.grid?.weights(extras.cell.wrap(position))
    }

    /// Finds the void fractions, from the free bodies of all ranks.
    pub fn find_voids(&mut self, bodies: &Bodies) {
        let Some(grid) = self.grid else { return };
        let mut solids = vec![0_u64; grid.len()];
        for body in bodies.iter().filter(|body| body.is_free()) {
            let fraction =
                bodies.extras.shape(body).mass_properties().volume / grid.spacing.element_product();
            for (cell, weight) in self.weights(&bodies.extras, body.position).into_iter().flatten()
            {
                solids[cell] =
                    solids[cell].saturating_add((weight * fraction / FRACTION_UNIT).round() as u64);
            }
        }
        let add = |a: Vec<u64>, b: Vec<u64>| {
            a.into_iter().zip(b).map(|(a, b)| a.saturating_add(b)).collect()
        };
        let solids = bodies.ranks().reduce(solids, add).into_iter();
        self.voids =
            solids.map(|own| (1.0 - own as f64 * FRACTION_UNIT).max(MIN_VOID_FRACTION)).collect();
    }

    fn velocity_of(&self, cell: usize) -> DVec3 {
        *self.velocities.get(cell).unwrap_or(&self.uniform)
    }

    /// The fluid at a body that has this `position`.
    pub(super) fn at(&self, extras: &Extras, position: DVec3) -> Surroundings {
        let (void, velocity) = match self.weights(extras, position) {
            Some(weights) => weights.iter().fold((0.0, DVec3::ZERO), |sum, &(cell, weight)| {
                (sum.0 + weight * self.voids[cell], sum.1 + weight * self.velocity_of(cell))
            }),
            None if self.grid.is_some() => (1.0, DVec3::ZERO),
            None => (1.0, self.uniform),
        };
        let Fluid { density, viscosity, .. } = self.fluid;
        Surroundings {
            density,
            viscosity,
            void: f64::min(void, 1.0),
            velocity: extras.in_plane_part(velocity) / void,
        }
    }

    /// The conductance between a free body and the fluid in W/K, and the fluid's temperature there in K. The Nusselt
    /// number is that of Gunn on a grid, and otherwise that of Ranz and Marshall. Its length goes with the root of the
    /// body's area, with which it hardly depends on the shape (Yovanovich).
    pub fn heat_exchange(&self, extras: &Extras, body: &BodyState) -> [f64; 2] {
        let (Some(transfer), Some(uniform)) = (self.fluid.transfer, self.fluid.temperature) else {
            return [0.0; 2];
        };
        let area = extras.area(body);
        let diameter = (area / PI).sqrt();
        let coefficient = match transfer {
            HeatTransfer::Coefficient(given) => given,
            HeatTransfer::Properties([conductivity, capacity]) => {
                let Surroundings { density, viscosity, void, velocity } =
                    self.at(extras, body.position);
                let reynolds =
                    void * density * velocity.distance(body.velocity) * diameter / viscosity;
                let of_flow = |power| {
                    libm::pow(reynolds, power) * libm::cbrt(capacity * viscosity / conductivity)
                };
                let nusselt = match self.grid {
                    None => 2.0 + 0.6 * of_flow(0.5),
                    Some(_) => {
                        (7.0 - 10.0 * void + 5.0 * void * void) * (1.0 + 0.7 * of_flow(0.2))
                            + (1.33 - 2.4 * void + 1.2 * void * void) * of_flow(0.7)
                    }
                };
                nusselt * conductivity / diameter
            }
        };
        let weights = self.weights(extras, body.position).filter(|_| !self.temperatures.is_empty());
        let of_cells = |weights: [(usize, f64); 8]| {
            weights.iter().map(|own| own.1 * self.temperatures[own.0]).sum()
        };
        [coefficient * area, weights.map_or(uniform, of_cells)]
    }

    /// What a solver of the fluid needs of the bodies as they are now, if there is a grid. `temperature_of` gives that
    /// of the body in a slot, if it exchanges heat.
    pub fn field(
        mut self,
        bodies: &Bodies,
        temperature_of: impl Fn(usize) -> Option<f64>,
    ) -> Option<Field> {
        let (grid, extras) = (self.grid?, &bodies.extras);
        self.find_voids(bodies);
        let (mut reactions, [mut resistances, mut heats]) =
            (vec![DVec3::ZERO; grid.len()], [(); 2].map(|()| vec![0.0; grid.len()]));
        for (slot, body) in bodies.now.iter().enumerate().filter(|(_, body)| body.is_free()) {
            let (around, [conductance, temperature]) =
                (self.at(extras, body.position), self.heat_exchange(extras, body));
            let resistance = around.resistance(diameter(extras, body), body.velocity);
            let heat = temperature_of(slot).map_or(0.0, |own| conductance * (own - temperature));
            for (cell, weight) in self.weights(extras, body.position).into_iter().flatten() {
                let share = weight / grid.spacing.element_product();
                reactions[cell] += (body.velocity - around.velocity) * (resistance * share);
                resistances[cell] += resistance * share;
                heats[cell] += heat * share;
            }
        }
        let velocities =
            (0..grid.len()).flat_map(|cell| self.velocity_of(cell).to_array()).collect();
        let arrays = vec![
            ("void_fraction", 1, self.voids),
            ("velocity", 3, velocities),
            ("reaction", 3, reactions.iter().flat_map(DVec3::to_array).collect()),
            ("drag_coefficient", 1, resistances),
            ("heat", 1, heats),
        ];
        Some(Field { cells: grid.cells(), arrays })
    }
}
