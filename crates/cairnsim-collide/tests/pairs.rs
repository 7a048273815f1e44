//! The broad phase, compared with a test of all pairs.

use cairnsim_collide::{BoundingSphere, Cell, SphereTree, spatial_order};
use glam::DVec3;
use proptest::{prelude::*, test_runner::RngSeed};
use std::ops::{ControlFlow, Range};

fn sphere() -> impl Strategy<Value = BoundingSphere> {
    let radius = prop_oneof![200 => 0.01..0.08, 4 => 0.5..2.0, 1 => Just(f64::INFINITY), 2 => Just(f64::NAN)];
    // Some centres coincide, and some are very far from the others.
    let spread = prop_oneof![100 => Just(1.0), 3 => Just(0.0), 1 => Just(1e9)];
    (prop::array::uniform3(-1.0..1.0), spread, radius).prop_map(|(centre, spread, radius)| {
        BoundingSphere { centre: DVec3::from(centre) * spread, radius }
    })
}

fn intersect(a: &BoundingSphere, b: &BoundingSphere) -> bool {
    a.centre.distance(b.centre) <= a.radius + b.radius
}

fn tree(spheres: &[BoundingSphere], tile_size: usize) -> SphereTree {
    let mut tree = SphereTree::default();
    tree.rebuild(spheres.len(), tile_size, |k| spheres[k]);
    tree
}

fn pairs(
    a: &SphereTree,
    mine: Range<usize>,
    b: &SphereTree,
    theirs: Range<usize>,
) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    let flow = a.pairs(mine, (b, theirs), &Cell::default(), |a, b| {
        found.push((a as usize, b as usize));
        ControlFlow::Continue(())
    });
    assert!(flow.is_continue());
    found.sort_unstable();
    found
}

fn brute_force(a: &[BoundingSphere], b: &[BoundingSphere]) -> Vec<(usize, usize)> {
    let all = (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j)));
    all.filter(|&(i, j)| intersect(&a[i], &b[j])).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn periodic_pairs_are_those_of_the_nearest_images(spheres in prop::collection::vec(sphere(), 0..300), depth in 0.05..2.0) {
        let cell = Cell::default().repeating(0, [-0.5, 0.5]).repeating(2, [0.0, depth]);
        let near = spheres.into_iter().filter(|sphere| sphere.centre.length() < 9.0);
        let spheres: Vec<_> = near.map(|sphere| BoundingSphere { centre: cell.wrap(sphere.centre), ..sphere }).collect();
        let shifts = || (0..9).map(|k| DVec3::new(f64::from(k % 3 - 1), 0.0, f64::from(k / 3 - 1) * depth));
        let meets = |&(a, b): &(u32, u32)| {
            shifts().any(|shift| intersect(&spheres[a as usize], &BoundingSphere { centre: spheres[b as usize].centre + shift, ..spheres[b as usize] }))
        };
        let count = spheres.len() as u32;
        let expected: Vec<_> = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).filter(meets).collect();
        let (tree, mut found) = (tree(&spheres, 64), Vec::new());
        let _ = tree.pairs(0..spheres.len(), (&tree, 0..spheres.len()), &cell, |a, b| {
            found.push((a, b));
            ControlFlow::Continue(())
        });
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn the_tiles_and_the_cuts_between_them_hold_every_pair_once(
        mut spheres in prop::collection::vec(sphere(), 0..700),
        leaves in 1..12_usize,
        sorted: bool,
    ) {
        let (count, tile) = (spheres.len(), 8 * leaves);
        if sorted {
            let mut order = spatial_order(count, tile, |k| spheres[k].centre);
            spheres = order.iter().map(|&k| spheres[k as usize]).collect();
            order.sort_unstable();
            prop_assert!(order.into_iter().eq(0..count as u32));
        }
        let mut expected = brute_force(&spheres, &spheres);
        expected.retain(|(a, b)| a < b);
        let tree = tree(&spheres, tile);
        prop_assert_eq!(&pairs(&tree, 0..count, &tree, 0..count), &expected);

        let run = |start: usize, length: usize| start.min(count)..(start + length).min(count);
        let mut found: Vec<_> = (0..count).step_by(tile).flat_map(|k| pairs(&tree, run(k, tile), &tree, run(k, tile))).collect();
        for half in (0..8).map(|level| tile << level) {
            found.extend((0..count).step_by(2 * half).flat_map(|k| pairs(&tree, run(k, half), &tree, run(k + half, half))));
        }
        found.sort_unstable();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn two_trees_give_every_pair_between_them(
        a in prop::collection::vec(sphere(), 0..300),
        b in prop::collection::vec(sphere(), 0..40),
    ) {
        prop_assert_eq!(pairs(&tree(&a, 64), 0..a.len(), &tree(&b, 1024), 0..b.len()), brute_force(&a, &b));
    }
}
