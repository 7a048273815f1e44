//! The Verlet lists of the interfaces, whose second bodies may be those of later ranks.
//!
//! Each rank sends the earlier ones the listed spheres that reach the boxes of their blocks. Those ranks find their
//! pairs, and only then ask for the bodies in them as ghosts.

use super::{Neighbours, limit_of};
use crate::backend::cpu::contact_table::{ContactTable, Pair};
use crate::bodies::Bodies;
use crate::bodies::sort::WALL_TILE;
use crate::model::material::Materials;
use cairnsim_collide::{BoundingSphere, SphereTree};
use cairnsim_threads as threads;
use glam::DVec3;
use std::ops::ControlFlow;

impl Neighbours {
    /// The listed spheres of later ranks that may meet those of this one, each with its global slot.
    fn candidates(&self, bodies: &Bodies) -> Vec<(u64, BoundingSphere)> {
        let (partition, ranks) = (bodies.partition, bodies.ranks());
        let of_block = |block: usize| self.spheres.box_of(partition.slots_of(block..block + 1));
        let own: Vec<[DVec3; 2]> = (0..partition.blocks().len()).map(of_block).collect();
        let boxes = ranks.concat(vec![own]);
        let outgoing = boxes[..ranks.rank()].iter().enumerate().flat_map(|(rank, boxes)| {
            let slots = self.spheres.within(boxes, &bodies.extras.cell).into_iter();
            slots.map(move |slot| {
                (rank, (bodies.halo.global(slot), self.spheres.sphere(slot as usize)))
            })
        });
        ranks.route(outgoing)
    }

    /// The pairs that the bodies of a `block` make with those of later ones, each as its own slot and the other's
    /// global slot. It returns `None` if they are too many.
    fn interface_pairs(
        &self,
        bodies: &Bodies,
        block: usize,
        (tree, candidates): (&SphereTree, &[(u64, BoundingSphere)]),
    ) -> Option<Vec<(u32, u64)>> {
        let (partition, cell, mut found) = (bodies.partition, &bodies.extras.cell, Vec::new());
        let own = partition.slots_of(block..block + 1);
        let mut search = |others, global: &dyn Fn(u32) -> u64| {
            let search = self.spheres.pairs(own.clone(), others, cell, |a, b| {
                found.push((a, global(b)));
                match found.len() > limit_of(own.len()) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            });
            search.continue_value()
        };
        // The later blocks of this rank make up a few subtrees, each as large as its first block's alignment allows.
        let mut first = block + 1;
        while first < partition.blocks().len() {
            let end = first + (1 << first.trailing_zeros());
            search((&self.spheres, partition.slots_of(first..end)), &|b| bodies.halo.global(b))?;
            first = end;
        }
        search((tree, 0..candidates.len()), &|k| candidates[k as usize].0)?;
        Some(found)
    }

    /// Rebuilds the list of every interface, and adds the ghosts that those need. Returns `false` if one has too many
    /// pairs.
    pub(super) fn rebuild_interfaces(
        &self,
        (bodies, materials): (&mut Bodies, &Materials),
        table: &mut ContactTable,
    ) -> bool {
        let are_independent = bodies.are_independent(materials);
        let candidates = if are_independent { Vec::new() } else { self.candidates(bodies) };
        let mut tree = SphereTree::default();
        tree.rebuild(candidates.len(), WALL_TILE, |k| candidates[k].1);
        let each = bodies.partition.block_patches();
        let found = threads::map(0..table.patches.len() / each, |_, block| match are_independent {
            true => Some(Vec::new()),
            false => self.interface_pairs(bodies, block, (&tree, &candidates)),
        });
        bodies.add_ghosts(found.iter().flatten().flatten().map(|pair| pair.1));

        let interfaces = table.patches.chunks_exact_mut(each).filter_map(<[_]>::last_mut);
        let bodies = &*bodies;
        threads::map(interfaces.zip(&found), |block, (rows, found)| {
            // The order in which pairs are found depends on the ranks.
            let mut found = found.clone().unwrap_or_default();
            found.sort_unstable();
            let local = |(a, global)| Some([a, bodies.halo.local(global)?]);
            let mut pairs: Vec<Pair> = found.into_iter().filter_map(local).collect();
            self.keep_colliding((bodies, materials), &mut pairs);
            rows.replace_pairs(bodies, (block + 1) * each - 1, &mut pairs);
        });
        found.iter().all(Option::is_some)
    }
}
