//! The arrays of bodies, and the loops over them.
//!
//! Users name a body by its id. Inside the engine a body has a *slot*, which is its index in the arrays. A spatial
//! sort gives the bodies new slots, in this order:
//!
//! ```text
//! | free bodies, in the order of a k-d tree | spare slots | servo walls | static and kinematic walls |
//! |<-------------------------- dynamic slots -------------------------->|
//! ```
//!
//! Slots are stable between sorts. A free body that leaves makes its slot vacant, and one that enters takes a spare
//! slot, so neither disturbs the data that refer to other slots. Only a wall that enters or leaves, or a lack of spare
//! slots, calls for a sort at once. `ghosts.rs` says how several ranks share these slots.

pub(crate) mod bisection;
mod build;
pub(crate) mod columns;
pub(crate) mod deforming_cell;
pub(crate) mod extras;
pub(crate) mod filter;
mod ghosts;
pub(crate) mod history;
pub(crate) mod kinematics;
mod parcel;
mod part;
pub(crate) mod record;
pub(crate) mod slots;
pub(crate) mod sort;
pub(crate) mod terrain;
pub(crate) mod view;

use crate::base::error::{Result, invalid};
use crate::base::ids::{BodyId, MAX_BODIES, NONE};
use crate::bodies::columns::{ColumnValue, Columns};
use crate::bodies::extras::Extras;
use crate::bodies::history::{History, Twist};
use crate::bodies::kinematics::Kinematics;
use crate::bodies::record::BodyState;
use crate::bodies::slots::Slots;
use crate::bodies::view::BodyView;
use crate::model::body::Body;
use crate::model::material::Materials;
use crate::model::values::TEMPERATURE;
use cairnsim_ranks::Halo;
use cairnsim_solve::{FIXED, Partition};
use cairnsim_threads as threads;
use cairnsim_tuning::accuracy::MAX_CHEAP_ISLAND;
use cairnsim_tuning::contacts::MAX_SMALL_ISLAND;
use cairnsim_tuning::processes;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The bodies that one thread copies at a time.
const COPY_CHUNK: usize = 1024;

/// The characteristic size and mass: the means over the free bodies. They are the solver's units.
#[derive(Clone, Copy)]
pub(crate) struct Mean {
    /// In m.
    pub size: f64,
    /// In kg.
    pub mass: f64,
}

impl Default for Mean {
    /// With no free bodies, any units serve.
    fn default() -> Self {
        Self { size: 1.0, mass: 1.0 }
    }
}

/// Sums over the free bodies of all ranks.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub count: usize,
    /// In m.
    size: f64,
    /// In kg.
    pub mass: f64,
}

impl Totals {
    /// Those of one body.
    fn of([size, mass]: [f64; 2]) -> Self {
        Self { count: 1, size, mass }
    }

    fn plus(self, Self { count, size, mass }: Self) -> Self {
        Self { count: self.count + count, size: self.size + size, mass: self.mass + mass }
    }
}

/// The sums that give the energy of some bodies, in any gravity.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Carried {
    /// Their kinetic energy, in J.
    pub kinetic: f64,
    /// Their masses times their positions, in kg m.
    pub moment: DVec3,
}

impl Carried {
    fn add(&mut self, extras: &Extras, body: &BodyState, sign: f64) {
        self.kinetic += sign * 0.5 * body.mass * extras.speed_squared(body, body.twist());
        self.moment += body.position * (sign * body.mass);
    }
}

/// All the bodies of a world, or those that one rank has of it.
#[derive(Clone, Default)]
pub(crate) struct Bodies {
    /// The bodies that exist now, by slot. Some of the dynamic slots may be [vacant](BodyState::VACANT).
    pub now: Vec<BodyState>,
    /// The same bodies as they were when the substep began. A rejected substep is undone from this copy.
    pub start: Vec<BodyState>,
    /// The history of the body in each slot. Only an accepted substep changes it.
    pub history: Vec<History>,
    /// The bodies that are outside their `active` times. They have no slot.
    pub dormant: Vec<BodyState>,
    pub extras: Extras,
    pub columns: Columns,
    /// The slot of each body that exists now, and of each ghost.
    pub slots: Slots,
    /// The number of ids that have been given out, which is the next one.
    pub ids: u64,
    /// The other ranks, and the ghosts of their bodies.
    pub halo: Halo,
    /// While all ranks are given each new body, the first id that is [dealt](Self::is_dealt). Otherwise only the root
    /// is.
    pub first_dealt: Option<BodyId>,
    /// The acceleration that each ghost is expected to have in this kick.
    pub ghost_accelerations: Vec<Twist>,
    /// How the slots of the dynamic bodies are divided into tiles.
    pub partition: Partition,
    /// The most spheres in a tile, if that is not `TILE_SPHERES`.
    pub tile_spheres: Option<usize>,
    /// The number of servo walls.
    pub servos: usize,
    /// Increases whenever bodies enter, leave, are lost or are sorted, and whenever joints or bonds are made or
    /// broken. Data that were derived from those are then known to be out of date.
    pub revision: u64,
    /// Whether the slots are not in their order, so that no stage can run before a sort.
    pub needs_sorting: bool,
    /// The vacant global slots that the next free bodies will take.
    pub spare: Range<usize>,
    /// Whether a free body has entered after the start of the run, so that each sort should leave spare slots.
    pub expects_arrivals: bool,
    pub totals: Totals,
    /// What the free bodies that entered since the last step brought, less what those that left took.
    pub carried: Carried,
    /// The means that follow from `totals`.
    pub mean: Mean,
    /// The times at which bodies came to exist, in s, each with the first id that has that time.
    pub births: Vec<(BodyId, f64)>,
}

/// Looking bodies up.
impl Bodies {
    /// The bodies that exist now, in the order of their slots. Ghosts are left out, here and below.
    pub fn iter(&self) -> impl Iterator<Item = &BodyState> + Clone {
        self.now.iter().filter(|body| !body.is_vacant() && !body.is_ghost)
    }

    /// The bodies that exist now, in the order of their ids.
    pub fn by_id(&self) -> impl Iterator<Item = &BodyState> + Clone {
        self.slots_from(BodyId(0)).map(|slot| &self.now[slot])
    }

    /// The slots of those, from the id `first` on.
    pub fn slots_from(&self, first: BodyId) -> impl Iterator<Item = usize> + Clone {
        self.slots.from(first).filter(|&slot| !self.is_ghost(slot as u32))
    }

    /// Whether the free bodies are no more than a small island has. That holds while one takes substeps by itself.
    #[inline]
    pub fn are_few(&self) -> bool {
        self.totals.count <= MAX_SMALL_ISLAND
    }

    /// Whether they are so few that their substeps and solves cost next to nothing.
    #[inline]
    pub fn are_very_few(&self) -> bool {
        self.totals.count <= MAX_CHEAP_ISLAND
    }

    /// The number of slots that bodies have left since the last sort, on all ranks.
    pub fn vacated(&self) -> usize {
        self.all_free_slots().saturating_sub(self.totals.count + self.spare.len())
    }

    /// The number of slots of free bodies on all ranks, vacant ones included.
    pub fn all_free_slots(&self) -> usize {
        self.partition.whole().bodies().saturating_sub(self.servos)
    }

    /// The slots of the free bodies and the servo walls, vacant ones included.
    pub fn dynamic(&self) -> &[BodyState] {
        &self.now[..self.partition.bodies()]
    }

    /// The slots of the free bodies, vacant ones included.
    pub fn free(&self) -> &[BodyState] {
        &self.now[..self.partition.bodies() - if self.ranks().is_root() { self.servos } else { 0 }]
    }

    /// The static and kinematic walls.
    pub fn fixed(&self) -> &[BodyState] {
        &self.now[self.partition.bodies()..self.now.len() - self.halo.ghosts().len()]
    }

    /// The servo walls or their ghosts, and then the static and kinematic walls.
    pub fn walls(&self) -> impl Iterator<Item = &BodyState> {
        self.now[self.servo_slots()].iter().chain(self.fixed())
    }

    /// The kinematic walls that exist now and follow a motion, each with its slot.
    pub fn moving_walls(&self) -> impl Iterator<Item = (usize, &Kinematics)> {
        self.extras.moving.iter().filter_map(|&extra| {
            let extra = &self.extras.list[extra as usize];
            Some((self.slot(extra.id)?, extra.kinematics.as_deref()?))
        })
    }

    /// The slot of a body, if it exists now.
    #[inline]
    pub fn slot(&self, id: BodyId) -> Option<usize> {
        self.slots.get(id).filter(|&slot| !self.is_ghost(slot as u32))
    }

    /// A body, if it exists now.
    pub fn present(&self, id: BodyId) -> Option<&BodyState> {
        self.now.get(self.slot(id)?)
    }

    /// A body that exists now, or its ghost.
    pub fn present_or_ghost(&self, id: BodyId) -> Option<&BodyState> {
        self.now.get(self.slots.get(id)?).filter(|body| !body.is_vacant())
    }

    /// A body, if it exists now or is only outside its `active` times.
    pub fn find(&self, id: BodyId) -> Option<&BodyState> {
        self.present(id).or_else(|| self.dormant.iter().find(|body| body.id == id))
    }

    /// The named values of a body that exists now or is dormant. Those of a dormant body may lack the last columns.
    pub fn values_of(&self, id: BodyId) -> &[f64] {
        self.slot(id).map_or_else(|| self.columns.dormant_row(id), |slot| self.columns.row(slot))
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
        if (slot as usize) < self.partition.bodies() || self.is_ghost(slot) { slot } else { FIXED }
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
        if self.now.len() >= MAX_BODIES && self.spare.is_empty() {
            return invalid("body", format!("one process can have at most {MAX_BODIES} bodies"));
        }
        let id = BodyId(self.ids);
        let (mut record, extra) = body.build(id, self, materials, now)?;
        let mut values = self.columns.resolve(&body.values)?;
        if record.is_free() && materials.of(body.material).heat_capacity.is_some() {
            let column = self.columns.declare(TEMPERATURE, "K")?;
            let is_given = values.iter().any(|&(own, value)| own == column && value != 0.0);
            values.extend((!is_given).then_some((column, processes::TEMPERATURE)));
        }
        let active = extra.as_ref().and_then(|extra| extra.active);
        record.extra = extra.map_or(NONE, |extra| self.extras.add(extra));
        self.ids += 1;
        self.servos += usize::from(record.is_servo);
        self.expects_arrivals |= record.is_free() && now > 0.0;
        let is_active = active.is_none_or(|[from, until]| (from..until).contains(&now));
        match !self.is_dealt(&record) || self.takes(&record) {
            true => self.place(record, is_active, values),
            false => self.extras.release(&record),
        }
        let birth = active.map_or(now, |[from, _]| from.max(now));
        self.births.extend(Some((id, birth)).filter(|_| self.birth(id) != Some(birth)));
        Ok(id)
    }

    /// Gives a body whose id has been given out a slot, or makes it dormant unless it `is_active`.
    pub fn place(
        &mut self,
        body: BodyState,
        is_active: bool,
        values: impl IntoIterator<Item = ColumnValue>,
    ) {
        if is_active {
            let slot = self.occupy(body);
            self.columns.assign(slot, values);
        } else {
            self.dormant.push(body);
            self.columns.keep_dormant(body.id, values);
        }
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
            self.expects_arrivals |= body.is_free();
            let slot = self.occupy(body);
            self.columns.take_dormant(body.id, slot);
        }
        for &slot in &leaving {
            let (body, row) = (self.now[slot], self.columns.row(slot).to_vec());
            self.place(body, false, row.into_iter().enumerate());
            self.vacate(slot);
        }
        let has_changed = !self.extras.timed.is_empty()
            && self.ranks().any(!(entering.is_empty() && leaving.is_empty()));
        if has_changed {
            self.share_counts();
        }
        has_changed
    }

    /// Gives a body a slot, whose named values are all zero: a spare one if it is free and there is one, and otherwise
    /// one at the end, until the next sort.
    fn occupy(&mut self, body: BodyState) -> usize {
        let spare = if body.is_free() { self.spare.next() } else { None };
        let slot = spare.map_or(self.now.len(), |global| global - self.halo.offset() as usize);
        if spare.is_none() {
            self.now.push(BodyState::VACANT);
            self.history.resize(self.now.len(), History::default());
            self.columns.resize(self.now.len());
            self.needs_sorting = true;
        }
        self.now[slot] = body;
        self.slots.set(body.id, slot);
        self.history[slot] = History::default();
        if body.is_free() {
            self.carried.add(&self.extras, &body, 1.0);
            self.set_totals(self.totals.plus(Totals::of([self.extras.size(&body), body.mass])));
        }
        self.revision += 1;
        slot
    }

    /// Takes the body in `slot` out of the world, and leaves that slot vacant until the next sort.
    fn vacate(&mut self, slot: usize) {
        let body = std::mem::replace(&mut self.now[slot], BodyState::VACANT);
        self.slots.remove(body.id);
        // An error after the body has left goes back to the start of the substep, which must not bring it back.
        self.start.get_mut(slot).into_iter().for_each(|start| *start = BodyState::VACANT);
        self.revision += 1;
        if !body.is_free() {
            self.needs_sorting = true;
            return;
        }
        self.carried.add(&self.extras, &body, -1.0);
        if !self.ranks().is_root() {
            return;
        }
        let (Totals { count, size, mass }, own_size) = (self.totals, self.extras.size(&body));
        // Subtracting most of a sum would leave mostly its rounding error.
        let is_most = 2.0 * body.mass > mass || 2.0 * own_size > size;
        let rest = Totals { count: count - 1, size: size - own_size, mass: mass - body.mass };
        if !is_most {
            self.set_totals(rest);
        } else if self.partition.is_one_block() {
            self.set_totals(self.sum_totals());
        } else {
            // The other bodies may be on other ranks. They keep their means until a sort sums them again.
            let [size, mass] =
                [self.mean.size, self.mean.mass].map(|mean| mean * rest.count as f64);
            (self.totals, self.needs_sorting) = (Totals { size, mass, ..rest }, true);
        }
    }

    /// The totals of this rank alone, summed anew in the order of the slots.
    pub fn sum_totals(&self) -> Totals {
        let free = self.iter().filter(|body| body.is_free());
        free.map(|body| Totals::of([self.extras.size(body), body.mass]))
            .fold(Totals::default(), Totals::plus)
    }

    /// Sets the totals, and the means that follow from them.
    pub fn set_totals(&mut self, totals @ Totals { count, size, mass }: Totals) {
        let mean = Mean { size: size / count as f64, mass: mass / count as f64 };
        (self.totals, self.mean) = (totals, if count == 0 { Mean::default() } else { mean });
    }
}

/// Parallel loops. Each works tile by tile and returns its results in order, so that sums have the same bits on any
/// number of threads.
impl Bodies {
    /// Calls `f` with the slot and the record of each dynamic body. It skips the vacant slots.
    pub fn update_dynamic(&mut self, f: impl Fn(usize, &mut BodyState, &Extras) + Sync) {
        let tile_size = self.partition.tile_size();
        let tiles = self.now[..self.partition.bodies()].chunks_mut(tile_size);
        threads::map(tiles, |tile, bodies| {
            for (k, body) in bodies.iter_mut().enumerate().filter(|(_, body)| !body.is_vacant()) {
                f(tile * tile_size + k, body, &self.extras);
            }
        });
    }

    /// Calls `f` with the slot, the record, the start of the substep and the history of each dynamic body.
    pub fn update_with_history(
        &mut self,
        f: impl Fn(usize, [&mut BodyState; 2], &mut History, &Extras) + Sync,
    ) {
        let (count, tile_size) = (self.partition.bodies(), self.partition.tile_size());
        let tiles = (self.now[..count].chunks_mut(tile_size))
            .zip(self.start[..count].chunks_mut(tile_size))
            .zip(self.history[..count].chunks_mut(tile_size));
        threads::map(tiles, |tile, ((now, start), history)| {
            for (k, ((now, start), history)) in now.iter_mut().zip(start).zip(history).enumerate() {
                match now.is_vacant() {
                    true => *start = *now,
                    false => f(tile * tile_size + k, [now, start], history, &self.extras),
                }
            }
        });
    }

    /// Maps each tile of dynamic slots. `f` takes the tile's first slot, and its records, vacant ones included.
    pub fn map_tiles<T: Send>(&self, f: impl Fn(usize, &[BodyState]) -> T + Sync) -> Vec<T> {
        let tile_size = self.partition.tile_size();
        threads::map(self.dynamic().chunks(tile_size), |tile, bodies| f(tile * tile_size, bodies))
    }

    /// Maps each dynamic slot, vacant ones included.
    pub fn map_dynamic<T: Send + Copy>(&self, f: impl Fn(usize) -> T + Sync) -> Vec<T> {
        let (count, tile_size) = (self.partition.bodies(), self.partition.tile_size());
        if count <= tile_size {
            return (0..count).map(f).collect();
        }
        let mut all = vec![f(0); count];
        threads::map(all.chunks_mut(tile_size), |tile, values| {
            values.iter_mut().zip(tile * tile_size..).for_each(|(value, slot)| *value = f(slot));
        });
        all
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
