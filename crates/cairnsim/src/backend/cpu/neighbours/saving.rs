//! The lists in a snapshot. The order of their pairs is that of the sweeps, so it bears on every bit.

use super::{Neighbours, Pairs};
use crate::base::codec::{self, require};
use crate::state::State;
use cairnsim_collide::BoundingSphere;
use glam::DVec3;
use std::io::{Read, Result, Write};

impl Neighbours {
    pub fn save(&self, state: &State, out: &mut dyn Write) -> Result<()> {
        let is_current = self.numbering == state.bodies.numbering && self.complete;
        codec::write(out, &(is_current, self.rebuilds))?;
        if is_current {
            codec::write(out, &(&self.patches, &self.berths))?;
            for ball in (0..state.bodies.layout.bodies()).map(|slot| self.free.sphere(slot)) {
                codec::write(out, &(ball.centre, ball.radius))?;
            }
        }
        Ok(())
    }

    pub fn restore(&mut self, state: &State, input: &mut dyn Read) -> Result<()> {
        let (is_current, rebuilds): (bool, f64) = codec::read(input)?;
        if is_current {
            let (patches, layout): (Vec<Pairs>, _);
            ((patches, self.berths), layout) = (codec::read(input)?, state.bodies.layout);
            let fits = |(patch, pairs): (usize, &Pairs)| {
                let belongs = |&[a, b]: &[u32; 2]| {
                    (a as usize) < layout.bodies().min(b as usize)
                        && (b as usize) < state.bodies.now.len()
                        && layout.patch_of(a, b) == patch
                };
                let lists = [&pairs.spheres, &pairs.seats, &pairs.general];
                pairs.hints.len() == pairs.general.len()
                    && lists.iter().all(|list| {
                        list.iter().all(belongs) && list.is_sorted_by_key(|pair| pair[0])
                    })
            };
            require(patches.len() == layout.patches() && patches.iter().enumerate().all(fits))?;
            let balls = (0..layout.bodies()).map(|_| codec::read::<(DVec3, f64)>(input));
            let balls = balls.collect::<Result<Vec<_>>>()?;
            let ball =
                |slot: usize| BoundingSphere { centre: balls[slot].0, radius: balls[slot].1 };
            self.free.rebuild(layout.bodies(), layout.tile_size(), ball);
            self.plant_fixed(state);
            self.adopt(state);
            for (own, pairs) in self.patches.iter_mut().zip(patches) {
                *own = Pairs { bonds: std::mem::take(&mut own.bonds), ..pairs };
            }
        }
        (self.complete, self.rebuilds) = (is_current, rebuilds);
        Ok(())
    }
}
