//! The broad phase in a snapshot. The order of the pairs is that of the sweeps, so the bits of a run depend on exactly
//! when each list is rebuilt.

use super::Neighbours;
use crate::bodies::Bodies;
use cairnsim_collide::BoundingSphere;
use cairnsim_snapshot::codec;
use std::io::{self, Read, Write};

impl Neighbours {
    pub fn save(&self, bodies: &Bodies, out: &mut dyn Write) -> io::Result<()> {
        let global = |pair: &[u32; 2]| pair.map(|slot| bodies.global_slot(slot));
        let non_colliding: Vec<_> = self.non_colliding.iter().map(global).collect();
        let written = codec::write(
            out,
            &(self.is_complete, self.rebuilds, non_colliding, &self.walls.references, self.edges),
        );
        written.and(bodies.ranks().write_in_turn(out, |out| {
            let mut slots = (0..bodies.partition.bodies()).take_while(|_| self.is_complete);
            slots.try_for_each(|slot| codec::write(out, &self.spheres.sphere(slot)))
        }))
    }

    pub fn restore(bodies: &Bodies, input: &mut dyn Read) -> io::Result<Self> {
        let mut restored = Self::default();
        let non_colliding: Vec<[u64; 2]>;
        (
            restored.is_complete,
            restored.rebuilds,
            non_colliding,
            restored.walls.references,
            restored.edges,
        ) = codec::read(input)?;
        let local = |[a, b]: [u64; 2]| Some([bodies.local_slot(a)?, bodies.local_slot(b)?]);
        let pairs = non_colliding.into_iter().filter(|_| bodies.ranks().is_root());
        restored.non_colliding = pairs.filter_map(local).collect();
        if restored.is_complete {
            let mut spheres = Vec::with_capacity(bodies.partition.bodies());
            for global in 0..bodies.partition.whole().bodies() as u64 {
                let sphere: BoundingSphere = codec::read(input)?;
                spheres
                    .extend((bodies.halo.owner(global) == bodies.ranks().rank()).then_some(sphere));
            }
            let tile_size = bodies.partition.tile_size();
            restored.spheres.rebuild(spheres.len(), tile_size, |slot| spheres[slot]);
            restored.walls.build_tree(bodies);
        }
        Ok(restored)
    }
}
