//! The arrays of bodies, and the loops over them.
//!
//! Users name a body by its id. Inside the engine a body has a *slot*, which is its index in the arrays. A spatial
//! sort gives the bodies new slots, in this order:
//!
//! ```text
//! | free bodies, in the order of a k-d tree | servo walls | static and kinematic walls |
//! |<------------------ dynamic bodies ------------------->|
//! ```

mod build;
pub(crate) mod columns;
pub(crate) mod extras;
pub(crate) mod kinematics;
pub(crate) mod record;
pub(crate) mod sort;
pub(crate) mod view;

use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, MAX_BODIES, NONE};
use crate::bodies::columns::{ColumnValue, Columns};
use crate::bodies::extras::Extras;
use crate::bodies::kinematics::Kinematics;
use crate::bodies::record::BodyState;
use crate::bodies::view::BodyView;
use crate::model::body::Body;
use crate::model::material::Materials;
use cairnsim_solve::{FIXED, Partition};
use cairnsim_threads as threads;
use serde::{Deserialize, Serialize};

/// The bodies that one thread copies at a time.
const COPY_CHUNK: usize = 1024;

/// The characteristic size and mass: the means over the free bodies. They are the solver's units.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Mean {
    /// In m.
    pub size: f64,
    /// In kg.
    pub mass: f64,
}

/// All the bodies of a world.
#[derive(Clone, Default)]
pub(crate) struct Bodies {
    /// The bodies that exist now, by slot.
    pub now: Vec<BodyState>,
    /// The same bodies as they were when the substep began. A rejected substep is undone from this copy.
    pub start: Vec<BodyState>,
    /// The bodies that are outside their `active` times. They have no slot.
    pub dormant: Vec<BodyState>,
    pub extras: Extras,
    pub columns: Columns,
    /// The slot of each id, or `NONE` if that body does not exist now.
    pub slots: Vec<u32>,
    /// How the slots of the dynamic bodies are divided into tiles.
    pub layout: Partition,
    /// The number of servo walls.
    pub servos: usize,
    /// Increases whenever slots change, so that data which hold slots are known to be out of date.
    pub numbering: u64,
    /// Whether bodies have entered or left since the last sort, so that the slots are not in their order.
    pub needs_sorting: bool,
    pub mean: Mean,
    /// The times at which bodies came to exist, in s, each with the first id that has that time.
    pub births: Vec<(BodyId, f64)>,
}

/// Looking bodies up.
impl Bodies {
    /// The free bodies and the servo walls.
    pub fn dynamic(&self) -> &[BodyState] {
        &self.now[..self.layout.bodies()]
    }

    /// The free bodies.
    pub fn free(&self) -> &[BodyState] {
        &self.now[..self.layout.bodies() - self.servos]
    }

    /// The static and kinematic walls.
    pub fn fixed(&self) -> &[BodyState] {
        &self.now[self.layout.bodies()..]
    }

    /// The servo walls, and then the static and kinematic walls.
    pub fn walls(&self) -> &[BodyState] {
        &self.now[self.layout.bodies() - self.servos..]
    }

    /// The kinematic walls that exist now and follow a motion, each with its slot.
    pub fn moving_walls(&self) -> impl Iterator<Item = (usize, &Kinematics)> {
        self.extras.moving.iter().filter_map(|&extra| {
            let extra = &self.extras.list[extra as usize];
            Some((self.slot(extra.id)?, extra.kinematics.as_deref()?))
        })
    }

    /// The slot of a body, if it exists now.
    pub fn slot(&self, id: BodyId) -> Option<usize> {
        self.slots.get(id.index()).filter(|&&slot| slot != NONE).map(|&slot| slot as usize)
    }

    /// A body, if it exists now.
    pub fn present(&self, id: BodyId) -> Option<&BodyState> {
        self.now.get(*self.slots.get(id.index())? as usize)
    }

    /// A body, if it exists now or is only outside its `active` times.
    pub fn find(&self, id: BodyId) -> Option<&BodyState> {
        self.present(id).or_else(|| self.dormant.iter().find(|body| body.id == id))
    }

    /// The two bodies in these slots.
    #[inline]
    pub fn pair(&self, slots: [u32; 2]) -> [&BodyState; 2] {
        [&self.now[slots[0] as usize], &self.now[slots[1] as usize]]
    }

    /// The body in `slot`, as users read it.
    pub fn view(&self, slot: usize) -> BodyView<'_> {
        BodyView { body: &self.now[slot], extras: &self.extras, columns: &self.columns, slot }
    }

    /// The solver's index of a body: its slot if it is dynamic, and `FIXED` if not.
    #[inline]
    pub fn solver_index(&self, slot: u32) -> u32 {
        if (slot as usize) < self.layout.bodies() { slot } else { FIXED }
    }

    /// The time at which a body came to exist, in s.
    pub fn birth(&self, id: BodyId) -> Option<f64> {
        let earlier = self.births.partition_point(|&(first, _)| first <= id);
        self.births[..earlier].last().map(|&(_, time)| time)
    }
}

/// Bodies that enter and leave.
impl Bodies {
    /// Checks and adds a body at the time `now`, in s.
    pub fn insert(&mut self, body: &Body, materials: &Materials, now: f64) -> Result<BodyId> {
        if self.slots.len() == MAX_BODIES {
            return invalid("body", format!("there can be at most {MAX_BODIES} bodies in all"));
        }
        let id = BodyId(self.slots.len() as u32);
        let (mut record, extra) = body.build(id, self, materials, now)?;
        let values = self.columns.resolve(&body.values)?;
        let active = extra.as_ref().and_then(|extra| extra.active);
        record.extra = extra.map_or(NONE, |extra| self.extras.add(extra));
        self.slots.push(NONE);
        self.servos += usize::from(record.is_servo);
        if active.is_none_or(|[from, until]| (from..until).contains(&now)) {
            let slot = self.occupy(record);
            self.columns.assign(slot, values);
        } else {
            self.dormant.push(record);
            self.columns.keep_dormant(id, values);
        }
        let birth = active.map_or(now, |[from, _]| from.max(now));
        self.births.extend(Some((id, birth)).filter(|_| self.birth(id) != Some(birth)));
        Ok(id)
    }

    /// Sets some named values of a body that exists now.
    pub fn assign(&mut self, id: BodyId, values: impl IntoIterator<Item = ColumnValue>) {
        if let Some(slot) = self.slot(id) {
            self.columns.assign(slot, values);
        }
    }

    /// Removes a body for good, if it exists now.
    pub fn remove(&mut self, id: BodyId) {
        if let Some(slot) = self.slot(id) {
            self.extras.release(&self.now[slot]);
            self.vacate(slot);
        }
    }

    /// Gives slots to the dormant bodies whose `active` times include `time`, and makes dormant those whose times do
    /// not. Returns whether any body changed.
    pub fn activate(&mut self, time: f64) -> bool {
        let is_active = |extras: &Extras, extra: u32| {
            let active = extras.list[extra as usize].active;
            active.is_none_or(|[from, until]| (from..until).contains(&time))
        };
        let entering: Vec<_> =
            self.dormant.extract_if(.., |body| is_active(&self.extras, body.extra)).collect();
        let expired = self.extras.timed.iter().filter(|&&extra| !is_active(&self.extras, extra));
        let leaving: Vec<_> =
            expired.filter_map(|&extra| self.slot(self.extras.list[extra as usize].id)).collect();
        for &body in &entering {
            let slot = self.occupy(body);
            self.columns.take_dormant(body.id, slot);
        }
        for &slot in &leaving {
            let (body, row) = (self.now[slot], self.columns.row(slot).to_vec());
            self.dormant.push(body);
            self.columns.keep_dormant(body.id, row.into_iter().enumerate());
            self.vacate(slot);
        }
        !(entering.is_empty() && leaving.is_empty())
    }

    /// Gives a body a slot, whose named values are all zero.
    fn occupy(&mut self, body: BodyState) -> usize {
        let slot = self.now.len();
        self.now.push(body);
        self.columns.resize(self.now.len());
        (self.slots[body.id.index()], self.needs_sorting) = (slot as u32, true);
        slot
    }

    /// Takes the body in `slot` out of the world.
    fn vacate(&mut self, slot: usize) {
        (self.slots[self.now[slot].id.index()], self.needs_sorting) = (NONE, true);
    }
}

/// Parallel loops. Each works tile by tile and returns its results in order, so that sums have the same bits on any
/// number of threads.
impl Bodies {
    /// Calls `f` with the slot and the record of each dynamic body.
    pub fn update_dynamic(&mut self, f: impl Fn(usize, &mut BodyState, &Extras) + Sync) {
        let tile_size = self.layout.tile_size();
        let tiles = self.now[..self.layout.bodies()].chunks_mut(tile_size);
        threads::map(tiles, |tile, bodies| {
            for (k, body) in bodies.iter_mut().enumerate() {
                f(tile * tile_size + k, body, &self.extras);
            }
        });
    }

    /// Maps each tile of dynamic bodies. `f` takes the tile's first slot, and its records.
    pub fn map_tiles<T: Send>(&self, f: impl Fn(usize, &[BodyState]) -> T + Sync) -> Vec<T> {
        let tile_size = self.layout.tile_size();
        threads::map(self.dynamic().chunks(tile_size), |tile, bodies| f(tile * tile_size, bodies))
    }

    /// Maps the slot of each dynamic body.
    pub fn map_dynamic<T: Send + Copy>(&self, f: impl Fn(usize) -> T + Sync) -> Vec<T> {
        self.map_tiles(|first, bodies| (first..first + bodies.len()).map(&f).collect::<Vec<_>>())
            .concat()
    }
}

/// Undoing a substep.
impl Bodies {
    /// Remembers the bodies from `slot` on, as the start of a substep.
    pub fn save_from(&mut self, slot: usize) {
        self.start.resize(self.now.len(), BodyState::WORLD);
        copy(&self.now[slot..], &mut self.start[slot..]);
        self.columns.save_from(slot);
    }

    /// Puts back the bodies that [`Self::save_from`] remembered.
    pub fn rewind_from(&mut self, slot: usize) {
        copy(&self.start[slot..], &mut self.now[slot..]);
        self.columns.rewind_from(slot);
    }
}

fn copy(from: &[BodyState], to: &mut [BodyState]) {
    let chunks = to.chunks_mut(COPY_CHUNK).zip(from.chunks(COPY_CHUNK));
    threads::map(chunks, |_, (to, from)| to.copy_from_slice(from));
}
