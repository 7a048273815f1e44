//! The broad phase in a snapshot. The order of the pairs is that of the sweeps, so the bits of a run depend on exactly
//! when each list is rebuilt.

use super::Neighbours;
use crate::bodies::Bodies;
use cairnsim_collide::BoundingSphere;
use cairnsim_snapshot::codec;
use std::io::{self, Read, Write};

impl Neighbours {
    pub fn save(&self, bodies: &Bodies, out: &mut dyn Write) -> io::Result<()> {
        codec::write(out, &(self.is_complete, self.rebuilds))?;
        if self.is_complete {
            codec::write(out, &(&self.non_colliding, &self.walls.references))?;
            for sphere in (0..bodies.partition.bodies()).map(|slot| self.spheres.sphere(slot)) {
                codec::write(out, &(sphere.centre, sphere.radius))?;
            }
        }
        Ok(())
    }

    pub fn restore(bodies: &Bodies, input: &mut dyn Read) -> io::Result<Self> {
        let (is_complete, rebuilds) = codec::read(input)?;
        let mut restored = Self { is_complete, rebuilds, ..Self::default() };
        if is_complete {
            (restored.non_colliding, restored.walls.references) = codec::read(input)?;
            let sphere =
                |_| codec::read(input).map(|(centre, radius)| BoundingSphere { centre, radius });
            let spheres =
                (0..bodies.partition.bodies()).map(sphere).collect::<io::Result<Vec<_>>>()?;
            restored
                .spheres
                .rebuild(spheres.len(), bodies.partition.tile_size(), |slot| spheres[slot]);
            restored.walls.build_tree(bodies);
        }
        Ok(restored)
    }
}
