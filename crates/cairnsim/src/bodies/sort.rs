//! The spatial sort, which gives bodies that are near each other slots that are near each other.
//!
//! The slots of the free bodies are the leaves of a k-d tree. The broad phase, the division of a sweep among threads
//! and the use of the cache all rest on that order. Any order gives a valid step, so the bodies are sorted only from
//! time to time.

use super::COPY_CHUNK;
use super::bisection::{self, Item};
use crate::base::ids::NONE;
use crate::bodies::extras::Extra;
use crate::bodies::record::BodyState;
use crate::bodies::{Bodies, Totals};
use cairnsim_collide::{Shape, spatial_order};
use cairnsim_ranks::Halo;
use cairnsim_solve::Partition;
use cairnsim_threads as threads;
use cairnsim_tuning::sorting::{
    BODIES_PER_SPARE_SLOT, BODY_WORK, BOX_COST, MAX_SPARE_SLOTS, MIGRATING_BODIES, MIN_SPARE_SLOTS,
    OTHER_COST, TILE_SPHERES,
};
use std::collections::BTreeMap;

/// The walls in a tile. Walls are tiled only to share the work of sorting them among threads.
pub(crate) const WALL_TILE: usize = 1024;

/// The number of contact points that a shape typically has, in those of a sphere.
fn relative_cost(shape: Shape) -> usize {
    if matches!(shape, Shape::Sphere { .. }) {
        1
    } else if matches!(shape, Shape::Box { .. }) {
        BOX_COST
    } else {
        OTHER_COST
    }
}

/// The global slot of a vacant slot's body.
pub(crate) const NOWHERE: u64 = u64::MAX;

/// What the order of a body that has entered since the last sort begins from. Its id is added.
const ARRIVED: u64 = 1 << 62;

/// Where all bodies are to go.
pub(crate) struct Placement {
    /// The partition of all ranks together.
    pub whole: Partition,
    /// The first block of each rank but the first.
    pub cuts: Vec<usize>,
    /// The number of slots after the dynamic ones.
    pub walls: usize,
    /// By its present slot, the new global slot of each body and ghost, or [`NOWHERE`].
    pub slots: Vec<u64>,
}

impl Placement {
    /// The rank that is to own a `global` slot.
    pub fn owner(&self, global: u64) -> usize {
        self.cuts.partition_point(|&cut| (cut * self.whole.block_size()) as u64 <= global)
    }
}

/// The bodies of one rank, by their kinds.
#[derive(Default)]
struct Kinds {
    free: Vec<Item>,
    servos: Vec<u32>,
    fixed: Vec<u32>,
    /// The sum of the [`relative_cost`]s of the free ones.
    cost: usize,
}

impl Bodies {
    /// Gives every body of a single rank a new slot, and drops the vacant ones.
    pub fn sort(&mut self) {
        let placement = self.plan_sort(|_| false, &[]);
        self.rearrange(&placement);
    }

    /// The same, but the bodies of each kind keep their order. So their positions need not be known.
    pub fn compact(&mut self) {
        let Kinds { free, servos, fixed, cost } = self.kinds(|_| false, &[]);
        self.set_totals(self.sum_totals());
        self.partition = self.make_room(free.len(), cost);
        let mut sources: Vec<_> = free.iter().map(|item| item.slot).collect();
        sources.resize(self.spare.end, NONE);
        self.reorder(&[sources, servos, fixed].concat());
        self.needs_sorting = false;
    }

    fn kinds(&self, is_pinned: impl Fn(&BodyState) -> bool, pairs: &[u8]) -> Kinds {
        let mut kinds = Kinds { free: Vec::with_capacity(self.now.len()), ..Kinds::default() };
        let all = self.now.iter().zip(0_u32..);
        for (body, slot) in all.filter(|(body, _)| !body.is_vacant() && !body.is_ghost) {
            if body.is_servo {
                kinds.servos.push(slot);
            } else if body.is_dynamic() {
                let has_arrived = slot as usize >= self.partition.bodies();
                kinds.cost += relative_cost(self.extras.shape(body));
                kinds.free.push(Item {
                    position: body.position,
                    order: if has_arrived { ARRIVED + body.id.0 } else { self.halo.global(slot) },
                    size_and_mass: [self.extras.size(body), body.mass],
                    slot,
                    block: 0,
                    pairs: pairs.get(slot as usize).copied().unwrap_or(0),
                    is_pinned: is_pinned(body),
                });
            } else {
                kinds.fixed.push(slot);
            }
        }
        kinds
    }

    /// Sets the spare slots that follow so many `free` bodies of this total `cost`, and returns the partition of all.
    fn make_room(&mut self, free: usize, cost: usize) -> Partition {
        let spare = (free / BODIES_PER_SPARE_SLOT + MIN_SPARE_SLOTS).min(MAX_SPARE_SLOTS);
        self.spare = free..free + if self.expects_arrivals { spare } else { 0 };
        let spheres = self.tile_spheres.unwrap_or(TILE_SPHERES);
        Partition::new(self.spare.end + self.servos, spheres * free.max(1) / cost.max(1))
    }

    /// Finds the new slots of a sort, which [`Self::rearrange`] must follow. The bodies that are pinned go to the root.
    /// `pairs` has, by slot, the number of each body's pairs, by which the ranks are given equal work. Nothing else
    /// depends on that.
    pub fn plan_sort(&mut self, is_pinned: impl Fn(&BodyState) -> bool, pairs: &[u8]) -> Placement {
        self.end_dealing();
        let (Kinds { mut free, servos, fixed, cost }, ranks) =
            (self.kinds(is_pinned, pairs), self.ranks().clone());
        let pinned = free.iter().filter(|item| item.is_pinned).count();
        let [count, cost, pinned] = ranks.add([free.len(), cost, pinned]);
        let whole = self.make_room(count, cost);
        bisection::divide(&ranks, &mut free, whole, count);
        let work = bisection::work(&ranks, &free, whole, BODY_WORK);
        let first_of_root = ((count - pinned) / whole.block_size()).min(work.len() - 1);
        let cuts = bisection::balance(&work, ranks.count(), first_of_root);

        let slots = vec![NOWHERE; self.now.len()];
        let mut placement = Placement { whole, cuts, walls: fixed.len(), slots };
        self.order_blocks(free, &mut placement);
        for (walls, first) in [(servos, self.spare.end), (fixed, whole.bodies())] {
            let order =
                spatial_order(walls.len(), WALL_TILE, |k| self.now[walls[k] as usize].position);
            for (k, global) in order.into_iter().zip(first as u64..) {
                placement.slots[walls[k as usize] as usize] = global;
            }
        }
        self.halo.update(&mut placement.slots);
        self.needs_sorting = false;
        placement
    }

    /// The part of the new partition that this rank is to have.
    fn part_in(&self, Placement { whole, cuts, .. }: &Placement) -> Partition {
        let rank = self.ranks().rank();
        let first = rank.checked_sub(1).map_or(0, |before| cuts[before]);
        whole.part(first..cuts.get(rank).copied().unwrap_or(whole.blocks().end))
    }

    /// Has the future owner of each block put its `items` in the order of a k-d tree, which gives their slots and the
    /// totals.
    fn order_blocks(&mut self, mut items: Vec<Item>, placement: &mut Placement) {
        let (part, ranks) = (self.part_in(placement), self.ranks().clone());
        let mut outgoing = BTreeMap::new();
        for (&cut, rank) in placement.cuts.iter().zip(1..ranks.count()).rev() {
            let later =
                items.split_off(items.partition_point(|item| usize::from(item.block) < cut));
            outgoing.insert(rank, later);
        }
        outgoing.insert(0, items);
        outgoing.retain(|_, items| !items.is_empty());
        let incoming = ranks.deliver(outgoing);

        let blocks = threads::map(part.blocks(), |_, block| {
            let of_sender = incoming.iter().flat_map(|(&sender, items)| {
                let [first, end] = [block, block + 1]
                    .map(|block| items.partition_point(|item| usize::from(item.block) < block));
                items[first..end].iter().map(move |item| (sender as u32, item))
            });
            let mut items: Vec<_> = of_sender.collect();
            items.sort_unstable_by_key(|(_, item)| item.order);
            let totals = items.iter().map(|(_, item)| Totals::of(item.size_and_mass));
            let order = spatial_order(items.len(), part.tile_size(), |k| items[k].1.position);
            let sources = order.into_iter().map(|k| items[k as usize]).map(|it| (it.0, it.1.slot));
            (sources.collect::<Vec<_>>(), totals.fold(Totals::default(), Totals::plus))
        });
        drop(incoming);
        self.set_totals(part.sum(&ranks, (blocks.iter().map(|own| own.1), 1), Totals::plus));
        let answers = blocks.into_iter().zip(part.blocks()).flat_map(|((sources, _), block)| {
            let slots = sources.into_iter().zip((block * part.block_size()) as u64..);
            slots.map(|((sender, slot), global)| (sender as usize, (slot, global)))
        });
        for (slot, global) in ranks.route(answers) {
            placement.slots[slot as usize] = global;
        }
    }

    /// Moves every body to its new slot, on whatever rank that is, and drops the ghosts.
    pub fn rearrange(&mut self, placement: &Placement) {
        let (part, ranks) = (self.part_in(placement), self.ranks().clone());
        let cuts = placement.cuts.iter().map(|&cut| (cut * part.block_size()) as u64).collect();
        let mut sources = vec![NONE; part.bodies() + placement.walls];
        self.partition = part;
        self.halo = Halo::new(ranks.clone(), cuts, sources.len());
        let mut leaving = Vec::new();
        for (slot, &global) in placement.slots.iter().enumerate() {
            let (body, owner) = (&self.now[slot], placement.owner(global));
            if body.is_ghost {
                self.extras.release(body);
            } else if body.is_dynamic() && owner != ranks.rank() {
                leaving.push((owner, slot as u32));
            } else if let Some(new) = self.local_slot(global).filter(|_| global != NOWHERE) {
                sources[new as usize] = slot as u32;
            }
        }

        let mut batches = leaving.chunks(MIGRATING_BODIES);
        for _ in 0..ranks.reduce(batches.len(), usize::max) {
            let mut lists = BTreeMap::<_, Vec<_>>::new();
            for &(owner, slot) in batches.next().unwrap_or_default() {
                lists.entry(owner).or_default().push(slot);
            }
            let parcels = lists.into_iter().map(|(owner, slots)| {
                let globals: Vec<_> =
                    slots.iter().map(|&slot| placement.slots[slot as usize]).collect();
                let parcel = self.pack(&slots);
                slots.iter().for_each(|&slot| self.extras.release(&self.now[slot as usize]));
                (owner, (parcel, globals))
            });
            for (parcel, globals) in ranks.deliver(parcels.collect()).into_values() {
                for (slot, global) in self.unpack(parcel).zip(globals) {
                    self.local_slot(global).inspect(|&new| sources[new as usize] = slot as u32);
                }
            }
        }
        self.reorder(&sources);
    }

    /// Moves the bodies to new slots. `sources` gives the old slot of each new one, or `NONE` for a vacant slot. The
    /// copy for undoing a substep is not needed between substeps, so its memory serves as the destination.
    fn reorder(&mut self, sources: &[u32]) {
        self.start.resize(sources.len(), BodyState::WORLD);
        let chunks = self.start.chunks_mut(COPY_CHUNK).zip(sources.chunks(COPY_CHUNK));
        threads::map(chunks, |_, (sorted, sources)| {
            for (record, &source) in sorted.iter_mut().zip(sources) {
                *record = *self.now.get(source as usize).unwrap_or(&BodyState::VACANT);
            }
        });
        std::mem::swap(&mut self.now, &mut self.start);
        let history =
            |&source: &u32| self.history.get(source as usize).copied().unwrap_or_default();
        self.history = sources.iter().map(history).collect();
        self.columns.reorder(sources);
        // A rank that has exchanged most of its bodies held both the old ones and the new.
        if !self.ranks().is_single() && self.start.len() > 3 * self.now.len() / 2 {
            self.start = self.now.clone();
        }
        self.reorder_extras();
        self.index_slots();
        self.revision += 1;
    }

    /// Puts the plain extras in the order of their bodies, within the entries that they have. The loops over the bodies
    /// then read them in sequence, which the processor can prefetch.
    fn reorder_extras(&mut self) {
        let Self { now, extras, .. } = self;
        let is_plain = |&slot: &usize| extras.of(&now[slot]).is_some_and(Extra::is_plain);
        let slots: Vec<_> = (0..self.partition.bodies()).filter(is_plain).collect();
        let mut owners = vec![NONE; extras.list.len()];
        slots.iter().for_each(|&slot| owners[now[slot].extra as usize] = slot as u32);
        let entries: Vec<_> = (0..owners.len()).filter(|&entry| owners[entry] != NONE).collect();
        for (slot, entry) in slots.into_iter().zip(entries) {
            let old = now[slot].extra as usize;
            now[owners[entry] as usize].extra = old as u32;
            now[slot].extra = entry as u32;
            owners.swap(old, entry);
            extras.list.swap(old, entry);
        }
    }

    /// Notes the slot of every body.
    pub(super) fn index_slots(&mut self) {
        let all = self.now.iter().enumerate().filter(|(_, body)| !body.is_vacant());
        self.slots.set_all(all.map(|(slot, body)| (body.id, slot)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::ids::BodyId;
    use crate::model::body::Body;
    use crate::model::material::{Material, Materials};
    use crate::model::shape::Shape;

    #[test]
    fn bodies_that_enter_and_leave_move_no_other_until_the_spare_slots_are_used_up() {
        let (mut bodies, mut materials) = (Bodies::default(), Materials::default());
        let material = materials.add(Material::new(1000.0)).unwrap();
        let enter = |bodies: &mut Bodies, radius: f64| {
            let position = [-3.0 * bodies.ids as f64, 0.0, 0.0];
            bodies
                .insert(
                    &Body::new(Shape::sphere(radius), material).position(position),
                    &materials,
                    1.0,
                )
                .unwrap()
        };
        (0..160).for_each(|_| _ = enter(&mut bodies, 1.0));
        bodies.sort();
        let slots = |bodies: &Bodies| Vec::from_iter((0..160).map(|id| bodies.slot(BodyId(id))));
        let (before, spare) = (slots(&bodies), bodies.spare.len());
        assert!(spare >= MIN_SPARE_SLOTS);

        (0..spare as u64).for_each(|id| bodies.remove(BodyId(id)));
        (0..spare).for_each(|_| _ = enter(&mut bodies, 0.5));
        assert!(!bodies.needs_sorting);
        assert_eq!(slots(&bodies)[spare..], before[spare..]);
        assert_eq!((bodies.totals.count, bodies.vacated()), (160, spare));
        assert_eq!(bodies.mean.size, (160.0 - 0.5 * spare as f64) / 160.0);

        enter(&mut bodies, 1.0);
        assert!(bodies.needs_sorting);
        bodies.sort();
        assert_eq!((bodies.iter().count(), bodies.vacated()), (161, 0));
    }
}
