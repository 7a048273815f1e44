//! What the host keeps of the resident spheres, and the beginning and the end of each stage.

use super::bvh::Bounds;
use super::data::{self, Scene, Status};
use super::grid::Grid;
use super::interface::{Space, SubstepSettings};
use super::units::{Units, to_f32};
use crate::error::{DeviceError, Result};
use crate::runtime::device::Gpu;
use crate::runtime::session::{Params, Session, items, strided_groups};
use crate::runtime::usage::Stage;
use crate::sweep::SweepPlan;
use cairnsim_tuning::gpu::GROUPS_PER_ROW;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

/// The buffers that hold the spheres, by slot.
pub(super) const SPHERE_ARRAYS: [&str; 4] = ["positions", "motions", "orientations", "tags"];
/// The buffers that hold the spheres as the substep began, and that a sort writes to.
const START_ARRAYS: [&str; 4] =
    ["start_positions", "start_motions", "start_orientations", "sorted_tags"];

/// The host's part of the state that lasts from one substep to the next. Checkpoints hold its fields by position.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Metadata {
    pub units: Units,
    pub grid: Grid,
    /// The number of slots in the spheres' buffers. A removed sphere keeps its slot until the next sort.
    pub slots: usize,
    /// The number of spheres that no outlet has removed.
    pub present: usize,
    /// One more than the highest id that any sphere has had.
    pub ids: usize,
    /// The spheres that have an item in the buffer `extras`, in its order.
    pub extras: Vec<ExtraOwner>,
    pub cache: CacheSize,
    /// The number of substeps until the next sort.
    pub until_sort: u32,
    /// The number of values that each sphere has in the buffer `columns`.
    pub columns: usize,
    /// The mass of the spheres that no outlet has removed, in kg.
    pub mass: f64,
}

/// A sphere that has an item in the buffer `extras`.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct ExtraOwner {
    pub id: u32,
    /// Whether its contact load is summed.
    pub is_tracked: bool,
}

/// How much the warm-start cache holds.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct CacheSize {
    /// The number of contacts in the last solve.
    pub contacts: usize,
    /// Whether their resistance to rolling is cached too.
    pub has_rolling: bool,
}

/// What the host must know of the walls that it has uploaded.
#[derive(Default)]
pub(super) struct UploadedWalls {
    /// The index of the root node and the bounds of each mesh, by the address of its data and the bits of its scale.
    pub meshes: HashMap<(usize, u64), (u32, Bounds)>,
    /// The number of nodes in the meshes' hierarchies. The hierarchy over all walls follows them in the same buffer.
    pub mesh_nodes: u32,
    /// The number of triangles in all meshes.
    pub facets: usize,
    /// The body of each item in the buffer `walls`.
    pub parts: Vec<LoadTarget>,
    /// Whether the walls were uploaded for the present origin and units.
    pub is_current: bool,
}

/// The body that a sum of contact forces belongs to.
#[derive(Clone, Copy)]
pub(super) struct LoadTarget {
    /// The body's id, if its load is wanted.
    pub tracked_id: Option<u32>,
    /// The vector in m from the body's position to the point about which the device sums the torque.
    pub arm: DVec3,
}

/// How many iterations each iterative stage took last time. The host queues about as many before it first reads the
/// device's progress. These numbers change only the count of read-backs, and never a result.
#[derive(Default)]
pub(super) struct Expected {
    pub colouring_rounds: u32,
    pub velocity_sweeps: usize,
    pub impact_sweeps: usize,
    pub projection_sweeps: usize,
}

/// Spheres that stay on the device, with their walls and contacts. Its methods are the stages of a step.
pub struct ResidentSpheres {
    pub(super) session: Session,
    pub(super) metadata: Metadata,
    pub(super) space: Space,
    pub(super) settings: SubstepSettings,
    pub(super) walls: UploadedWalls,
    /// This field and the next three are copies of the device's buffers, which are uploaded only when they change.
    pub(super) scene: Scene,
    pub(super) laws: Vec<data::Law>,
    pub(super) curves: Vec<[f32; 2]>,
    pub(super) outlets: Vec<data::Outlet>,
    /// The number of contacts that the last search found.
    pub(super) contacts: usize,
    pub(super) plan: SweepPlan,
    /// Whether the last velocity problem had a second solve, for restitution.
    pub(super) has_impacts: bool,
    pub(super) expected: Expected,
}

impl ResidentSpheres {
    /// An empty set of spheres on this device.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            session: Session::new(gpu),
            metadata: Metadata {
                units: Units::near(1.0, 1.0),
                grid: Grid::EMPTY,
                slots: 0,
                present: 0,
                ids: 0,
                extras: Vec::new(),
                cache: CacheSize::default(),
                until_sort: 0,
                columns: 0,
                mass: 0.0,
            },
            space: Space::default(),
            settings: SubstepSettings::default(),
            walls: UploadedWalls::default(),
            scene: Scene::default(),
            laws: Vec::new(),
            curves: Vec::new(),
            outlets: Vec::new(),
            contacts: 0,
            plan: SweepPlan::default(),
            has_impacts: false,
            expected: Expected::default(),
        }
    }

    /// The device that holds the spheres.
    pub fn gpu(&self) -> &Gpu {
        &self.session.gpu
    }

    /// The space that the spheres were uploaded with.
    pub fn space(&self) -> Space {
        self.space
    }

    /// The device's unit of length in m: a power of two near the mean radius of the spheres.
    pub fn typical_size(&self) -> f64 {
        self.metadata.units.length
    }

    /// Grows the buffers that have an item for each slot or each id.
    pub(super) fn reserve_spheres(&mut self) -> Result<()> {
        self.session.reserve(&SPHERE_ARRAYS, self.metadata.slots)?;
        self.session.reserve(&START_ARRAYS, self.metadata.slots)?;
        self.session.reserve(&["cached_ranges"], self.metadata.ids)
    }

    /// Begins a stage: uploads the [`Scene`] if it has changed, and clears the [`Status`]. `search_time` and `margin`
    /// become the scene's fields of those names.
    pub(super) fn begin_stage(
        &mut self,
        stage: Stage,
        search_time: f64,
        margin: f64,
    ) -> Result<()> {
        let (Metadata { units, grid, cache, .. }, settings) = (&self.metadata, self.settings);
        let Space { cell, plane_normal } = self.space;
        let (levels, cells) = grid.levels();
        let inverse_period = DVec3::select(cell.axes(), units.length / cell.period(), DVec3::ZERO);
        let scene = Scene {
            origin: units.position(grid.origin),
            cell_centre: units.position(cell.corner() + cell.period() / 2.0),
            period: units.position(cell.period()),
            levels,
            cells,
            grid_extent: units.vector(grid.extent(&cell)),
            cell_width: units.scalar(grid.cell_width),
            inverse_period: to_f32(inverse_period),
            gravity: units.vector(settings.gravity),
            cohesion_range: units.scalar(settings.cohesion_range),
            plane_normal: to_f32(plane_normal.unwrap_or_default()),
            wall_root: self.walls.mesh_nodes,
            h: settings.h as f32,
            force_duration: settings.force_duration as f32,
            look_ahead: settings.look_ahead as f32,
            search_time: search_time as f32,
            margin: margin as f32,
            max_overlap: settings.max_overlap as f32,
            stabilization: settings.stabilization.unwrap_or(0.0) as f32,
            closed_gap: settings.closed_gap.unwrap_or(0.0) as f32,
            warm_start: (settings.warm_start && cache.contacts > 0).into(),
            has_rolling: settings.has_rolling.into(),
            walls: self.walls.parts.len() as u32,
            outlets: self.outlets.len() as u32,
            step: settings.step as f32,
            lag: settings.lag as f32,
            tolerance: settings.tolerance as f32,
            has_curvature: settings.has_curvature.into(),
        };
        if scene != self.scene {
            self.session.write("scene", &[scene])?;
            self.scene = scene;
        }
        self.session.stage = stage;
        self.session.clear("status", 1)
    }

    /// Waits for all queued work, and reads the status. Fails if a kernel has flagged an error in it.
    pub(super) fn read_status(&mut self) -> Result<Status> {
        self.read_status_and("status", 0).map(|(status, _)| status)
    }

    /// As [`Self::read_status`], and fetches the bytes of the first `count` items of a buffer in the same read-back.
    pub(super) fn read_status_and(
        &mut self,
        buffer: &'static str,
        count: usize,
    ) -> Result<(Status, Vec<u8>)> {
        let [status, bytes] = self.session.read_all([("status", 1), (buffer, count)])?;
        let status: Status = items(&status).next().unwrap_or_default();
        if status.non_finite != 0 {
            Err(DeviceError::NonFinite)
        } else if status.out_of_range != 0 {
            Err(DeviceError::OutOfRange)
        } else if status.crowded != 0 {
            Err(DeviceError::Crowded)
        } else {
            Ok((status, bytes))
        }
    }

    /// Queues a kernel that sums over `count` spheres or contacts, and the reduction of its result into this entry of
    /// `Status::sums`. The kernel gets the entry as its mode, and whether there were impacts as its operand.
    pub(super) fn sum(&mut self, kernel: &'static str, count: usize, entry: u32) -> Result<()> {
        self.session.reserve(&["partials"], GROUPS_PER_ROW)?;
        self.session.run_strided(
            kernel,
            count,
            Params { operand: self.has_impacts.into(), mode: entry },
        );
        self.session.dispatch("report_sums", 1, strided_groups(count), Params::mode(entry));
        Ok(())
    }

    /// Queues a kernel with a thread for each slot.
    pub(super) fn run_on_spheres(&mut self, kernel: &'static str, params: Params) {
        self.session.run(kernel, self.metadata.slots, params);
    }

    /// Queues a kernel with a thread for each contact.
    pub(super) fn run_on_contacts(&mut self, kernel: &'static str, params: Params) {
        self.session.run(kernel, self.contacts, params);
    }
}
