//! Spheres that live on the device, among walls.

mod contacts;
mod data;
mod given;
mod grid;
mod loads;
mod saving;
mod spheres;
#[cfg(test)]
mod tests;
mod walls;

use crate::device::{DeviceError, Gpu, Result, Stage};
use crate::session::{ROW, Session, items, striding};
use crate::sweeps::Plan;
use data::{Scene, Status, Units, narrow, padded, widen};
pub use given::{
    ContactForce, ContactLaw, Outlet, OverlapReport, RemovedSphere, Space, Sphere, SphereExtras,
    SphereState, StepSummary, SubstepSettings, Wall,
};
use glam::DVec3;
use grid::Grid;
pub use loads::Load;
pub use saving::SavedState;
use serde::{Deserialize, Serialize};
use walls::Walls;

/// Substeps between two sorts of the spheres' own arrays. That order serves only the caches.
const SORT_EVERY: u32 = 16;

/// The arrays of the spheres, each with its twin for the start of a substep.
const SPHERE_ARRAYS: [&str; 4] = ["places", "motions", "orientations", "tags"];
const START_ARRAYS: [&str; 4] =
    ["start_places", "start_motions", "start_orientations", "sorted_tags"];

/// All that the host keeps of a bed from one substep to the next.
#[derive(Clone, Serialize, Deserialize)]
struct Ledger {
    units: Units,
    grid: Grid,
    /// Spheres in the arrays, and those of them that have not left.
    slots: usize,
    here: usize,
    /// One more than the highest id that there has been.
    ids: usize,
    /// The id of each sphere that has an [`SphereExtras`], and whether it is tracked.
    specials: Vec<(u32, bool)>,
    /// The contacts of the last solve, and whether they had couples.
    past: (usize, bool),
    /// Substeps until the next sort.
    until_sort: u32,
}

/// Spheres and their contacts. Its stages are called in the order of the step.
pub struct ResidentSpheres {
    session: Session,
    ledger: Ledger,
    space: Space,
    setting: SubstepSettings,
    walls: Walls,
    /// As the device has them.
    scene: Scene,
    laws: (Vec<data::Law>, Vec<[f32; 2]>),
    outlets: Vec<data::Outlet>,
    contacts: usize,
    plan: Plan,
    /// Whether the last solve was of impacts.
    has_bounced: bool,
    /// How much to queue at once: rounds of colouring, and sweeps for velocities, impacts and overlap.
    expected_rounds: u32,
    expected_sweeps: [usize; 3],
}

impl ResidentSpheres {
    /// With no spheres.
    pub fn new(gpu: &Gpu) -> Self {
        let units = Units::near(1.0, 1.0);
        Self {
            session: Session::new(gpu),
            ledger: Ledger {
                units,
                grid: Grid::EMPTY,
                slots: 0,
                here: 0,
                ids: 0,
                specials: Vec::new(),
                past: (0, false),
                until_sort: 0,
            },
            space: Space::default(),
            setting: SubstepSettings::default(),
            walls: Walls::default(),
            scene: Scene::default(),
            laws: Default::default(),
            outlets: Vec::new(),
            contacts: 0,
            plan: Plan::default(),
            has_bounced: false,
            expected_rounds: 0,
            expected_sweeps: [0; 3],
        }
    }

    /// Its device.
    pub fn gpu(&self) -> &Gpu {
        &self.session.gpu
    }

    /// About the mean radius of its spheres.
    pub fn typical_size(&self) -> f64 {
        self.ledger.units.length
    }

    /// Replaces what the next stages go by.
    pub fn set_settings(&mut self, setting: SubstepSettings) {
        self.setting = setting;
    }

    /// Replaces the lower triangle of the table of materials.
    pub fn set_laws<'a>(&mut self, laws: impl Iterator<Item = ContactLaw<'a>>) -> Result<()> {
        let (units, mut points) = (self.ledger.units, Vec::new());
        let row = |law: ContactLaw| {
            let curves = law.curves.unwrap_or_default().map(|curve| {
                points.extend(
                    curve.iter().map(|&[speed, value]| [units.scalar(speed), value as f32]),
                );
                [points.len() - curve.len(), points.len()].map(|end| end as u32)
            });
            data::Law {
                curves: bytemuck::cast(curves),
                friction: law.friction as f32,
                sticking: law.static_friction as f32,
                restitution: law.restitution as f32,
                cohesion: (law.cohesion / units.force()) as f32,
                range: law.cohesion_range.map_or(-1.0, |range| units.scalar(range)),
                rolling: law.rolling_friction as f32,
                spinning: law.spinning_friction as f32,
                is_varying: law.curves.is_some().into(),
            }
        };
        let table = (laws.map(row).collect::<Vec<_>>(), points);
        if table != self.laws {
            self.session.write("laws", &table.0)?;
            self.session.write("curves", &table.1)?;
            self.laws = table;
        }
        Ok(())
    }

    /// Begins a stage, whose searches look about where bodies are after `lead`, and `margin` past their reach.
    fn enter(&mut self, stage: Stage, lead: f64, margin: f64) -> Result<()> {
        let (Ledger { units, grid, .. }, Space { cell, plane_normal }, setting) =
            (&self.ledger, self.space, self.setting);
        let (levels, cells) = grid.levels();
        let scene = Scene {
            origin: units.place(grid.origin),
            cell_centre: units.place(cell.corner() + cell.period() / 2.0),
            period: units.place(cell.period()),
            levels,
            cells,
            extent: units.vector(grid.extent(&cell)),
            finest: units.scalar(grid.finest),
            frequency: narrow(DVec3::select(
                cell.axes(),
                units.length / cell.period(),
                DVec3::ZERO,
            )),
            gravity: units.vector(setting.gravity),
            cohesion_range: units.scalar(setting.cohesion_range),
            across: narrow(plane_normal.unwrap_or_default()),
            wall_root: self.walls.nodes,
            h: setting.h as f32,
            span: setting.force_duration as f32,
            ahead: setting.look_ahead as f32,
            lead: lead as f32,
            margin: margin as f32,
            max_overlap: setting.max_overlap as f32,
            stabilization: setting.stabilization.unwrap_or(0.0) as f32,
            closed_gap: setting.closed_gap.unwrap_or(0.0) as f32,
            warm_start: (setting.warm_start && self.ledger.past.0 > 0).into(),
            couples: setting.has_couples.into(),
            walls: self.walls.parts.len() as u32,
            outlets: self.outlets.len() as u32,
        };
        if scene != self.scene {
            self.session.write("scene", &[scene])?;
            self.scene = scene;
        }
        self.session.stage = stage;
        self.session.clear("status", 1)
    }

    /// What the stage has to tell, and the first items of an array.
    fn hear(&mut self, array: (&'static str, usize)) -> Result<(Status, Vec<u8>)> {
        let [status, more] = self.session.read_all([("status", 1), array])?;
        let status: Status = items(&status).next().unwrap_or_default();
        let faults = [
            (status.broken, DeviceError::NonFinite),
            (status.astray, DeviceError::OutOfRange),
            (status.crowded, DeviceError::Crowded),
        ];
        faults
            .into_iter()
            .find(|fault| fault.0 != 0)
            .map_or(Ok((status, more)), |fault| Err(fault.1))
    }

    fn status(&mut self) -> Result<Status> {
        Ok(self.hear(("status", 0))?.0)
    }

    /// Runs a kernel that strides over the spheres, and puts its sums in the status.
    fn sum(&mut self, kernel: &'static str, into: u32) -> Result<()> {
        self.session.reserve(&["partials"], ROW)?;
        self.session.stride(kernel, self.ledger.slots, [0, 0]);
        self.session.dispatch("report_sums", 1, striding(self.ledger.slots), [0, into]);
        Ok(())
    }

    fn each_sphere(&mut self, kernel: &'static str, mode: u32) {
        self.session.run(kernel, self.ledger.slots, [0, mode]);
    }

    /// Remembers the spheres as the start of a substep, and now and then sorts them.
    pub fn begin_substep(&mut self) -> Result<()> {
        self.session.stage = Stage::Sort;
        self.each_sphere("keep", 0);
        if self.ledger.until_sort == 0 {
            self.enter(Stage::Sort, 0.0, 0.0)?;
            self.fill_grid(true)?;
            self.status()?;
            self.ledger.slots = self.ledger.here;
            self.each_sphere("sort_bodies", 0);
            self.session.copy("sorted_tags", "tags", self.ledger.slots);
            self.each_sphere("rewind", 0);
            self.ledger.until_sort = SORT_EVERY;
        }
        self.ledger.until_sort -= 1;
        Ok(())
    }

    /// Goes back to there, for a substep that is as long or half as long.
    pub fn rewind(&mut self, is_halved: bool) {
        self.session.stage = Stage::Sort;
        self.each_sphere("rewind", is_halved.into());
    }

    /// Gives the spheres that sped past their reach more of it for the next attempt. Returns whether any did.
    pub fn enlarge_margins(&mut self) -> Result<bool> {
        self.enter(Stage::FindContacts, 0.0, 0.0)?;
        self.each_sphere("widen", 0);
        Ok(self.status()?.widened != 0)
    }

    /// Moves the spheres.
    pub fn integrate(&mut self) {
        self.session.stage = Stage::Integrate;
        self.each_sphere("integrate", 0);
    }

    /// Removes the spheres that entered an outlet in this substep. They come by outlet, and then by id.
    pub fn remove_in_outlets(&mut self, outlets: &[Outlet]) -> Result<Vec<RemovedSphere>> {
        let (units, origin, cell) = (self.ledger.units, self.ledger.grid.origin, self.space.cell);
        let row =
            |&Outlet { bounds, centre, ball_radius, cylinder_radius, axis, length }: &Outlet| {
                data::Outlet {
                    low: units.vector(bounds[0] - origin),
                    high: units.vector(bounds[1] - origin),
                    centre: units.vector(centre - origin),
                    ball_radius: units.scalar(ball_radius),
                    cylinder_radius: units.scalar(cylinder_radius),
                    half_length: units.scalar(length / 2.0),
                    axis: padded(axis),
                    middle: padded((cell.window(bounds).middle - origin) / units.length),
                }
            };
        let rows: Vec<_> = outlets.iter().map(row).collect();
        if rows != self.outlets {
            self.session.write("outlets", &rows)?;
            self.outlets = rows;
        }
        self.enter(Stage::Flows, 0.0, 0.0)?;
        self.session.reserve(&["leavers"], self.ledger.slots)?;
        self.each_sphere("drain", 0);
        let count = self.status()?.leavers as usize;
        let mut leavers: Vec<data::Leaver> =
            if count > 0 { self.session.read("leavers", count)? } else { Vec::new() };
        leavers.sort_unstable_by_key(|leaver| (leaver.outlet, leaver.id));
        self.ledger.here -= count.min(self.ledger.here);
        let told = |own: data::Leaver| RemovedSphere {
            outlet: own.outlet as usize,
            id: own.id,
            orientation: spheres::turn(own.orientation),
        };
        Ok(leavers.into_iter().map(told).collect())
    }

    /// Ends a step: wraps periodic positions, and takes stock.
    pub fn end_step(&mut self) -> Result<StepSummary> {
        self.enter(Stage::Measures, 0.0, 0.0)?;
        self.session.clear("shown", self.ledger.specials.len())?;
        self.sum("arrive", 0)?;
        self.sum("sum_energy", 1)?;
        let (status, shown) = self.hear(("shown", self.ledger.specials.len()))?;
        let Ledger { units, grid, here, .. } = self.ledger;
        let [kinetic, mass, colliding] = widen(&status.sums[1]).into();
        let middle = grid.origin + widen(&status.sums[0]) * units.length / f64::max(mass, 1e-30);
        let bounds = (colliding > 0.0).then(|| units.bounds(status.bounds));
        if let Some(bounds @ [low, high]) = bounds {
            let best =
                Grid::new(&self.space.cell, grid.finest, middle.clamp(low, high), bounds, here);
            if !grid.suits(&best) {
                (self.ledger.grid, self.walls.are_laid) = (best, false);
            }
        }
        // One that has left has written nothing.
        let shown = items::<data::Sphere>(&shown).filter(|sphere| sphere.place.radius > 0.0);
        Ok(StepSummary {
            count: here,
            kinetic: kinetic * units.force() * units.length,
            moment: middle * (mass * units.mass),
            bounds,
            reported: shown.map(|sphere| units.state(sphere)).collect(),
        })
    }
}
