//! The spatial sort, which gives bodies that are near each other slots that are near each other.
//!
//! The slots of the free bodies are the leaves of a k-d tree. The broad phase, the division of a sweep among threads
//! and the use of the cache all rest on that order. Any order gives a valid step, so the bodies are sorted only from
//! time to time.

use super::COPY_CHUNK;
use crate::base::ids::NONE;
use crate::bodies::record::BodyState;
use crate::bodies::{Bodies, Totals};
use cairnsim_collide::{Shape, spatial_order};
use cairnsim_solve::Partition;
use cairnsim_threads as threads;
use cairnsim_tuning::sorting::{
    BODIES_PER_SPARE_SLOT, BOX_COST, MIN_SPARE_SLOTS, OTHER_COST, TILE_SPHERES,
};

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

impl Bodies {
    /// Gives every body a new slot, and drops the vacant ones. Returns the old slot of each new one, which is `NONE`
    /// for a spare slot.
    pub fn sort(&mut self) -> Vec<u32> {
        self.arrange(Self::in_spatial_order)
    }

    /// The same, but the bodies of each kind keep their order. So their positions need not be known.
    pub fn compact(&mut self) {
        self.arrange(|_, slots, _| slots.to_vec());
    }

    /// Gives the bodies of each kind their slots, in the `order` that is found for tiles of some size.
    fn arrange(&mut self, order: fn(&Self, &[u32], usize) -> Vec<u32>) -> Vec<u32> {
        let mut free = Vec::with_capacity(self.totals.count);
        let (mut servos, mut fixed) = (Vec::new(), Vec::new());
        let (mut cost, mut totals) = (0, Totals::default());
        for (body, slot) in self.now.iter().zip(0_u32..).filter(|(body, _)| !body.is_vacant()) {
            if body.is_servo {
                servos.push(slot);
            } else if body.is_dynamic() {
                free.push(slot);
                cost += relative_cost(self.extras.shape(body));
                totals = totals.plus(self.extras.size(body), body.mass);
            } else {
                fixed.push(slot);
            }
        }
        self.set_totals(totals);
        let spare = if self.expects_arrivals {
            free.len() / BODIES_PER_SPARE_SLOT + MIN_SPARE_SLOTS
        } else {
            0
        };
        self.spare = free.len()..free.len() + spare;
        let largest_tile = TILE_SPHERES * free.len().max(1) / cost.max(1);
        self.partition = Partition::new(self.spare.end + servos.len(), largest_tile);

        let mut sources = order(self, &free, self.partition.tile_size());
        sources.resize(self.spare.end, NONE);
        sources.extend(order(self, &servos, WALL_TILE));
        sources.extend(order(self, &fixed, WALL_TILE));
        self.reorder(&sources);
        self.needs_sorting = false;
        sources
    }

    /// These `slots`, in the order of a k-d tree over the positions of their bodies.
    fn in_spatial_order(&self, slots: &[u32], tile_size: usize) -> Vec<u32> {
        let position = |k: usize| self.now[slots[k] as usize].position;
        let order = spatial_order(slots.len(), tile_size, position);
        order.into_iter().map(|k| slots[k as usize]).collect()
    }

    /// Moves the bodies to new slots. `sources` gives the old slot of each new one, or `NONE` for a vacant slot. The
    /// copy for undoing a substep is not needed between substeps, so its memory serves as the destination.
    pub fn reorder(&mut self, sources: &[u32]) {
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
        for (body, slot) in self.now.iter().zip(0..).filter(|(body, _)| !body.is_vacant()) {
            self.slots[body.id.index()] = slot;
        }
        self.revision += 1;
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
            let position = [-3.0 * bodies.slots.len() as f64, 0.0, 0.0];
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
        let (before, spare) = (bodies.slots.clone(), bodies.spare.len());
        assert!(spare >= MIN_SPARE_SLOTS);

        (0..spare as u32).for_each(|id| bodies.remove(BodyId(id)));
        (0..spare).for_each(|_| _ = enter(&mut bodies, 0.5));
        assert!(!bodies.needs_sorting);
        assert_eq!(bodies.slots[spare..160], before[spare..]);
        assert_eq!((bodies.totals.count, bodies.vacated()), (160, spare));
        assert_eq!(bodies.mean.size, (160.0 - 0.5 * spare as f64) / 160.0);

        enter(&mut bodies, 1.0);
        assert!(bodies.needs_sorting);
        bodies.sort();
        assert_eq!((bodies.iter().count(), bodies.vacated()), (161, 0));
    }
}
