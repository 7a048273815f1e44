//! The spatial sort, which gives bodies that are near each other slots that are near each other.
//!
//! The slots of the free bodies are the leaves of a k-d tree. The broad phase, the division of a sweep among threads
//! and the use of the cache all rest on that order. Any order gives a valid step, so the bodies are sorted only from
//! time to time.

use super::COPY_CHUNK;
use crate::base::ids::NONE;
use crate::bodies::record::BodyState;
use crate::bodies::{Bodies, Mean};
use cairnsim_collide::{Shape, spatial_order};
use cairnsim_solve::Partition;
use cairnsim_threads as threads;
use cairnsim_tuning::sorting::{BOX_COST, OTHER_COST, TILE_SPHERES};

/// The walls in a tile. Walls are tiled only to share the work of sorting them among threads.
pub(crate) const WALL_TILE: usize = 1024;

impl Bodies {
    /// Gives every body a new slot.
    pub fn sort(&mut self) {
        let mut free = Vec::with_capacity(self.now.len());
        let (mut servos, mut fixed) = (Vec::new(), Vec::new());
        let (mut cost, mut size, mut mass) = (0, 0.0, 0.0);
        for (body, slot) in self.now.iter().zip(0_u32..) {
            if self.slots[body.id.index()] == NONE {
                continue;
            } else if body.is_servo {
                servos.push(slot);
            } else if body.is_dynamic() {
                free.push(slot);
                cost += match self.extras.shape(body) {
                    Shape::Sphere { .. } => 1,
                    Shape::Box { .. } => BOX_COST,
                    _ => OTHER_COST,
                };
                size += self.extras.size(body);
                mass += body.mass;
            } else {
                fixed.push(slot);
            }
        }
        self.mean = match free.len() as f64 {
            0.0 => Mean { size: 1.0, mass: 1.0 },
            count => Mean { size: size / count, mass: mass / count },
        };
        let largest_tile = TILE_SPHERES * free.len().max(1) / cost.max(1);
        self.layout = Partition::new(free.len() + servos.len(), largest_tile);

        let mut sources = self.in_spatial_order(&free, self.layout.tile_size());
        sources.extend(self.in_spatial_order(&servos, WALL_TILE));
        sources.extend(self.in_spatial_order(&fixed, WALL_TILE));
        self.reorder(&sources);
    }

    /// Drops the bodies that have left. The others keep their order, so it makes no difference when this is called.
    pub fn drop_departed(&mut self) {
        let stays = |&slot: &u32| self.slots[self.now[slot as usize].id.index()] != NONE;
        let sources: Vec<_> = (0..self.now.len() as u32).filter(stays).collect();
        self.reorder(&sources);
        self.layout = Partition::new(self.now.partition_point(BodyState::is_dynamic), TILE_SPHERES);
    }

    /// These `slots`, in the order of a k-d tree over the positions of their bodies.
    fn in_spatial_order(&self, slots: &[u32], tile_size: usize) -> Vec<u32> {
        let position = |k: usize| self.now[slots[k] as usize].position;
        let order = spatial_order(slots.len(), tile_size, position);
        order.into_iter().map(|k| slots[k as usize]).collect()
    }

    /// Moves the bodies to new slots. `sources` gives the old slot of each new one. The copy for undoing a substep is
    /// not needed between substeps, so its memory serves as the destination.
    fn reorder(&mut self, sources: &[u32]) {
        self.start.resize(sources.len(), BodyState::WORLD);
        let chunks = self.start.chunks_mut(COPY_CHUNK).zip(sources.chunks(COPY_CHUNK));
        threads::map(chunks, |_, (sorted, sources)| {
            for (record, &source) in sorted.iter_mut().zip(sources) {
                *record = self.now[source as usize];
            }
        });
        std::mem::swap(&mut self.now, &mut self.start);
        self.columns.reorder(sources);
        for (body, slot) in self.now.iter().zip(0..) {
            self.slots[body.id.index()] = slot;
        }
        (self.numbering, self.needs_sorting) = (self.numbering + 1, false);
    }
}
