//! Tests of the search for pairs, the tiles, the convex narrow phase and a whole attempt, without the engine.

use super::ResidentBodies;
use super::data::{Status, Tag};
use super::interface::*;
use super::phases::SECTION_CONTACTS;
use crate::constants::GROUP;
use crate::runtime::device::Gpu;
use cairnsim_collide::{Cell, Hull, Placed, Shape, Window, separation};
use cairnsim_solve::{Method, Options};
use cairnsim_tuning::contacts::MARGIN;
use cairnsim_tuning::gpu::TILE_COPIES;
use glam::{DQuat, DVec3};
use std::collections::{HashMap, HashSet};

/// Point number `k` of a sequence that fills the unit cube evenly.
fn scattered(k: f64) -> DVec3 {
    (DVec3::new(0.819_172_513_396, 0.671_043_606_703, 0.549_700_477_901) * k * k).fract()
}

/// A body of unit mass at rest.
fn body(id: u32, shape: Shape<'_>, position: DVec3) -> Body<'_> {
    Body {
        state: BodyState { id, position, ..BodyState::default() },
        shape,
        axes: DQuat::IDENTITY,
        mass: 1.0,
        inertia: DVec3::splat(0.4 * shape.outer_radius().powi(2)),
        material: 0,
        group: 0,
        is_lost: false,
        heat: None,
        extra: None,
    }
}

fn options(max_sweeps: usize) -> Options {
    Options { max_sweeps, ..Options::exact(Method::Nncg, 1e-4) }
}

fn projection(rounds: usize) -> Projection {
    Projection { max_overlap: 0.002, trigger: 0.0018, rounds, options: options(50) }
}

/// Uploads the bodies, and opens a kick of 1 ms under this `gravity`.
fn opened(bodies: &[Body], cell: Cell, law: ContactLaw, gravity: DVec3) -> ResidentBodies {
    let (mut resident, h) = (ResidentBodies::new(&Gpu::open().unwrap()), 1e-3);
    resident.upload(Space { cell, plane_normal: None }, bodies.iter().copied()).unwrap();
    resident.set_laws([law].into_iter()).unwrap();
    resident.begin_substep().unwrap();
    let times =
        SubstepSettings { h, step: h, force_duration: h, look_ahead: h, ..Default::default() };
    resident.open_kick(SubstepSettings { gravity, tolerance: 1.0, ..times }).unwrap();
    resident
}

/// Spheres in a unit cube at `corner`. A few are up to thirty times the size of the rest, and one is far away.
fn cloud(corner: DVec3) -> Vec<Body<'static>> {
    let sphere = |id: u32| {
        let k = f64::from(id);
        let size =
            if id.is_multiple_of(500) { 30.0 - k / 100.0 } else { 1.0 + 2.0 * (k * 0.618).fract() };
        body(
            id,
            Shape::Sphere { radius: 0.0105 * size },
            corner + scattered(k) + if id == 5 { 300.0 } else { 0.0 },
        )
    };
    (0..3000).map(sphere).collect()
}

#[test]
#[ignore = "needs a GPU"]
fn the_pairs_are_those_of_brute_force_and_no_two_of_a_colour_share_a_copy() {
    let periodic = Cell::default().repeating(0, [0.0, 1.0]).repeating(2, [-0.03, 1.0]);
    for (cell, corner) in [
        (Cell::default(), DVec3::ZERO),
        (Cell::default(), DVec3::splat(-3e5)),
        (periodic, DVec3::ZERO),
    ] {
        let spheres = cloud(corner);
        let mut resident = opened(&spheres, cell, ContactLaw::default(), DVec3::ZERO);
        let count = resident
            .kick(&Solves { motion: options(1), restitution: None }, &projection(0), false)
            .unwrap()
            .0
            .contacts;
        let session = &mut resident.session;
        let tags: Vec<Tag> = session.read("tags", spheres.len()).unwrap();
        let contacts: Vec<[u32; 2]> = session.read("contacts", count).unwrap();
        let ids = contacts.iter().map(|pair| pair.map(|slot| tags[slot as usize].id as usize));
        let found: HashSet<_> = ids.map(|[a, b]| [a.max(b), a.min(b)]).collect();
        assert!(found.len() == count && count > SECTION_CONTACTS, "{} of {count}", found.len());
        for [a, b] in (0..spheres.len()).flat_map(|a| (0..a).map(move |b| [a, b])) {
            let [first, second] = [a, b].map(|k| spheres[k].shape.outer_radius());
            let apart =
                cell.nearest(spheres[a].state.position - spheres[b].state.position).length();
            let excess = apart - first - second - MARGIN * first.min(second);
            assert!(excess.abs() < 1e-7 || found.contains(&[a, b]) == (excess < 0.0), "{a} {b}");
        }

        let status: Status = session.read("status", 1).unwrap()[0];
        let tiles: Vec<[u32; 4]> = session.read("tiles", count.div_ceil(GROUP)).unwrap();
        // Each tile's first copy and its contacts.
        let firsts = std::iter::successors(Some(0), |&first| {
            Some(tiles[first / GROUP][3] as usize).filter(|&end| end < count)
        });
        let tiles: Vec<_> = firsts
            .map(|first| {
                let [first_copy, copies, _, end] = tiles[first / GROUP];
                assert!(copies as usize <= TILE_COPIES);
                (first_copy, first..end as usize, copies)
            })
            .collect();
        let copies: Vec<[u32; 3]> = session.read("copies", status.counts.copies as usize).unwrap();
        let shares: Vec<[u32; 2]> = session.read("shares", copies.len()).unwrap();
        let biases: Vec<[u32; 4]> = session.read("biases", count).unwrap();
        let indices: Vec<u32> = session.read("solver_indices", count).unwrap();
        let mut taken = HashSet::new();
        for (pair, index) in contacts.iter().zip(indices) {
            let tile = tiles.iter().position(|tile| tile.1.contains(&(index as usize))).unwrap();
            let ends = biases[index as usize][3];
            for (slot, number) in pair.iter().zip([ends & 0xfff, ends >> 12 & 0xfff]) {
                assert_eq!(copies[(tiles[tile].0 + number) as usize][0], *slot);
                assert!(taken.insert((tile, number, ends >> 24)));
            }
        }
        assert!(
            tiles.iter().all(|tile| biases[tile.1.clone()].is_sorted_by_key(|bias| bias[3] >> 24))
        );
        // The large spheres have several copies in one tile, and a section of loose pairs has too many for one tile.
        let mut counts = HashMap::new();
        copies.iter().for_each(|copy| *counts.entry(copy[0]).or_insert(0) += 1);
        assert!(copies.iter().zip(shares).all(|(copy, share)| share[1] == counts[&copy[0]]));
        assert!(tiles.iter().any(|&(first, _, length)| {
            let bodies = copies[first as usize..][..length as usize].iter().map(|copy| copy[0]);
            bodies.collect::<HashSet<_>>().len() < length as usize
        }));
        assert!(tiles.len() > count.div_ceil(SECTION_CONTACTS));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn convex_shapes_have_the_gaps_that_the_cpu_finds() {
    let corners: Vec<_> = (1..17)
        .map(|k| (scattered(f64::from(k)) - 0.5).normalize() * DVec3::new(1.0, 0.8, 0.6))
        .collect();
    let (hull, _) = Hull::new(&corners).unwrap();
    let shapes = [
        Shape::Hull(&hull, 1.0),
        Shape::Box { half: DVec3::new(0.9, 0.5, 0.25) },
        Shape::Capsule { radius: 0.4, half: 0.6 },
        Shape::Sphere { radius: 0.5 },
    ];
    // Each pair is turned at random, and moved together until it has a chosen gap, or overlaps slightly.
    let (mut bodies, mut gaps) = (Vec::new(), Vec::new());
    for k in 0..960 {
        let turn = |seed: u32| {
            DQuat::from_scaled_axis(6.0 * scattered(f64::from(3 * k + seed) + 0.3) - 3.0)
        };
        let place = 8.0 * DVec3::from([k % 10, k / 10 % 10, k / 100].map(f64::from));
        let [mut a, b] = [(k % 4, 0), (k / 4 % 4, 1)].map(|(shape, seed)| Placed {
            shape: shapes[shape as usize],
            position: place,
            orientation: turn(seed),
        });
        let wanted = [0.008, 0.0, -0.0005, -0.004][k as usize / 16 % 4];
        a.position += turn(2) * DVec3::X * 2.5;
        for _ in 0..20 {
            let apart = separation(&a, &b);
            a.position += apart.normal * (wanted - apart.distance);
        }
        gaps.push(separation(&a, &b).distance);
        for Placed { shape, position, orientation } in [a, b] {
            let own = body(bodies.len() as u32, shape, position);
            bodies.push(Body { state: BodyState { orientation, ..own.state }, ..own });
        }
    }
    let mut resident = opened(&bodies, Cell::default(), ContactLaw::default(), DVec3::ZERO);
    let count = resident
        .kick(&Solves { motion: options(1), restitution: None }, &projection(0), false)
        .unwrap()
        .0
        .contacts;
    let (unit, session) = (resident.metadata.units.length, &mut resident.session);
    let tags: Vec<Tag> = session.read("tags", bodies.len()).unwrap();
    let contacts: Vec<[u32; 2]> = session.read("contacts", count).unwrap();
    let mut least = vec![f64::INFINITY; gaps.len()];
    for (pair, geometry) in
        contacts.iter().zip(session.read::<[f32; 4]>("geometries", count).unwrap())
    {
        let own = &mut least[tags[pair[0] as usize].id as usize / 2];
        *own = own.min(f64::from(geometry[3]) * unit);
    }
    // A twentieth of the overlap that the smallest shape is allowed by default.
    let inexact: Vec<_> =
        least.iter().zip(&gaps).filter(|(found, gap)| (*found - *gap).abs() > 2.5e-5).collect();
    // The depth of an overlap is a minimum over directions. Either device may find a local one.
    let is_local =
        |&(found, gap): &(&f64, &f64)| *gap < -1e-4 && (2.0 * gap..0.5 * gap).contains(found);
    assert!(inexact.iter().all(is_local) && inexact.len() < gaps.len() / 20, "{inexact:?}");
}

/// With 100 spheres there is one tile, and with 2,500 there are two.
#[test]
#[ignore = "needs a GPU"]
fn a_floor_carries_its_spheres_makes_one_bounce_and_is_cleared_of_overlap() {
    let (h, g, radius, overlap) = (1e-3, 10.0, 0.01, 0.001);
    let assert_near = |found: f64, expected: f64| {
        assert!((found / expected - 1.0).abs() < 0.02, "{found} is not {expected}");
    };
    for count in [100, 2500] {
        let place = |id: u32| {
            DVec3::new(0.03 * f64::from(id % 50), 0.03 * f64::from(id / 50), radius - overlap)
        };
        let mut spheres: Vec<_> =
            (0..count).map(|id| body(id, Shape::Sphere { radius }, place(id))).collect();
        // Only sphere 0 moves: it hits the floor at 1 m/s.
        spheres[0].state.velocity = DVec3::NEG_Z;
        let shape = Shape::Plane { normal: DVec3::Z };
        let floor = Wall {
            passing: 0,
            placed: Placed { shape, position: DVec3::ZERO, orientation: DQuat::IDENTITY },
            end_pose: (DVec3::ZERO, DQuat::IDENTITY),
            id: count,
            material: 0,
            group: 0,
            twist: [DVec3::ZERO; 2],
            start_twist: [DVec3::ZERO; 2],
            belt: DVec3::ZERO,
            surface_spin: [DVec3::ZERO; 2],
            temperature: 0.0,
            window: Window::default(),
            is_tracked: true,
            is_kinematic: false,
            carrier: None,
        };
        let law = ContactLaw { friction: 0.5, restitution: 0.5, ..ContactLaw::default() };
        let mut resident = opened(&spheres, Cell::default(), law, DVec3::NEG_Z * g);
        resident.set_walls(&[floor]).unwrap();
        let solves = Solves { motion: options(50), restitution: Some(options(50)) };
        let (kicked, Some(corrected)) = resident.kick(&solves, &projection(8), true).unwrap()
        else {
            panic!()
        };
        let [(_, [force, _])] = kicked.loads[..] else { panic!("{kicked:?}") };
        assert!(
            kicked.motion.residual < 1e-4
                && kicked.restitution.is_some()
                && kicked.loaded == count as usize
        );
        assert_near(-force.z, f64::from(count) * g + 1.5 / h);

        assert_near(corrected.before.unwrap().0, overlap / radius);
        assert!(corrected.after.unwrap().0 < 0.002);
        assert_near(corrected.moment.z, f64::from(count) * overlap);
        resident.close_kick().unwrap();
        assert_near((2.0 * resident.end_step(&Default::default()).unwrap().kinetic).sqrt(), 0.5);
    }
}
