//! Tests of the contact search, the colouring, the stages of a substep and the columns, without the engine.

use super::*;
use crate::runtime::device::Gpu;
use cairnsim_collide::{Cell, Placed, Shape, Window};
use cairnsim_solve::{Method, Options};
use cairnsim_tuning::gpu::SORT_INTERVAL;
use glam::{DQuat, DVec3};
use std::collections::HashSet;

/// Spheres in a unit cube at `corner`. A few are up to thirty times the size of the rest, and one is far away.
fn cloud(corner: DVec3) -> Vec<Sphere> {
    let stride = DVec3::new(0.819_172_513_396, 0.671_043_606_703, 0.549_700_477_901);
    let sphere = |id: u32| {
        let k = f64::from(id);
        let position = corner + (stride * k * k).fract() + if id == 5 { 300.0 } else { 0.0 };
        let radius = 0.008
            * if id.is_multiple_of(500) {
                30.0 - k / 100.0
            } else {
                1.0 + 2.0 * (k * 0.618).fract()
            };
        Sphere {
            state: SphereState { id, position, ..SphereState::default() },
            radius,
            mass: 1.0,
            inertia: 1e-4,
            ..Sphere::default()
        }
    };
    (0..3000).map(sphere).collect()
}

#[test]
#[ignore = "needs a GPU"]
fn the_pairs_are_those_of_brute_force_and_no_two_of_a_colour_share_a_sphere() {
    let gpu = Gpu::open().unwrap();
    let periodic = Cell::default().repeating(0, [0.0, 1.0]).repeating(2, [-0.03, 1.0]);
    for (cell, corner) in [
        (Cell::default(), DVec3::ZERO),
        (Cell::default(), DVec3::splat(-3e5)),
        (periodic, DVec3::ZERO),
    ] {
        let (mut resident, spheres) = (ResidentSpheres::new(&gpu), cloud(corner));
        resident.upload(Space { cell, plane_normal: None }, spheres.iter().copied()).unwrap();
        let settings = SubstepSettings {
            h: 1.0,
            step: 1.0,
            force_duration: 1.0,
            look_ahead: 1.0,
            ..SubstepSettings::default()
        };
        resident.set_laws([ContactLaw::default()].into_iter()).unwrap();
        resident
            .begin_substep()
            .and_then(|()| resident.open_kick(settings))
            .and_then(|()| resident.find_contacts(0.05))
            .and_then(|()| resident.build_blocks())
            .unwrap();

        let tags: Vec<data::Tag> = resident.session.read("tags", spheres.len()).unwrap();
        let contact_bodies: Vec<[u32; 2]> =
            resident.session.read("contact_bodies", resident.contacts).unwrap();
        let ids =
            contact_bodies.iter().map(|pair| pair.map(|slot| tags[slot as usize].id as usize));
        let found: HashSet<_> = ids.map(|[a, b]| [a.max(b), a.min(b)]).collect();
        assert!(found.len() == contact_bodies.len() && found.len() > 1000);
        for [a, b] in (0..spheres.len()).flat_map(|a| (0..a).map(move |b| [a, b])) {
            let (first, second) = (spheres[a], spheres[b]);
            let apart = cell.nearest(first.state.position - second.state.position).length();
            let excess =
                apart - first.radius - second.radius - 0.05 * first.radius.min(second.radius);
            assert!(excess.abs() < 1e-7 || found.contains(&[a, b]) == (excess < 0.0), "{a} {b}");
        }

        assert!(
            resident.plan.colour_starts.len() > 64
                && resident.plan.colour_starts.last() == Some(&(contact_bodies.len() as u32))
        );
        for colour in resident.plan.colour_starts.windows(2) {
            let bodies = contact_bodies[colour[0] as usize..colour[1] as usize].as_flattened();
            assert_eq!(bodies.iter().collect::<HashSet<_>>().len(), bodies.len());
        }
    }
}

#[test]
#[ignore = "needs a GPU"]
fn columns_keep_their_bits_and_their_spheres_through_sorts_removals_and_saving() {
    let gpu = Gpu::open().unwrap();
    // The first value is a NaN whose payload is the id, which any arithmetic or conversion would change.
    let row =
        |id: u32| [f64::from_bits(0x7ff0 << 48 | u64::from(id + 1)), f64::from(id) / 3.0, -0.0];
    let (mut resident, spheres) = (ResidentSpheres::new(&gpu), cloud(DVec3::ZERO));
    let rows: Vec<_> = spheres.iter().map(|sphere| row(sphere.state.id)).collect();
    resident.upload(Space::default(), spheres.iter().copied()).unwrap();
    resident.upload_columns(3, |id| &rows[id as usize]).unwrap();
    let lower_half = Outlet {
        bounds: [DVec3::ZERO, DVec3::new(1.0, 1.0, 0.5)],
        centre: DVec3::ZERO,
        ball_radius: f64::INFINITY,
        cylinder_radius: f64::INFINITY,
        axis: DVec3::Z,
        length: f64::INFINITY,
    };
    let mut left = spheres.len();
    for _ in 0..=SORT_INTERVAL {
        resident.begin_substep().unwrap();
        resident.open_kick(SubstepSettings::default()).unwrap();
        resident.rewind(0.5);
        left -= resident.remove_in_outlets(&[lower_half]).unwrap().len();

        let saved = resident.save().unwrap();
        resident = ResidentSpheres::new(&gpu);
        assert!(resident.can_restore(&saved));
        resident.restore(Space::default(), saved).unwrap();

        let mut ids = Vec::new();
        let check = |state: SphereState, values: &[f64]| {
            assert!(values.iter().map(|value| value.to_bits()).eq(row(state.id).map(f64::to_bits)));
            ids.push(state.id);
        };
        resident.download(check).unwrap();
        assert!(ids.len() == left && !ids.is_sorted());
    }
    assert!((1000..2000).contains(&left) && resident.metadata.slots == left);
}

/// With 100 spheres a single workgroup makes the sweeps, and with 2,500 each colour is a dispatch.
#[test]
#[ignore = "needs a GPU"]
fn a_floor_carries_its_spheres_makes_one_bounce_and_is_cleared_of_overlap() {
    let gpu = Gpu::open().unwrap();
    let (h, g, radius, overlap) = (1e-3, 10.0, 0.01, 0.001);
    let options = Options { max_sweeps: 50, ..Options::exact(Method::Nncg, 1e-4) };
    let assert_near = |found: f64, expected: f64| {
        assert!((found / expected - 1.0).abs() < 0.02, "{found} is not {expected}");
    };
    for count in [100, 2500] {
        // Only sphere 0 moves: it hits the floor at 1 m/s.
        let sphere = |id: u32| Sphere {
            state: SphereState {
                id,
                position: DVec3::new(
                    0.03 * f64::from(id % 50),
                    0.03 * f64::from(id / 50),
                    radius - overlap,
                ),
                velocity: if id == 0 { DVec3::NEG_Z } else { DVec3::ZERO },
                ..SphereState::default()
            },
            radius,
            mass: 1.0,
            inertia: 0.4 * radius * radius,
            ..Sphere::default()
        };
        let shape = Shape::Plane { normal: DVec3::Z };
        let floor = Wall {
            placed: Placed { shape, position: DVec3::ZERO, orientation: DQuat::IDENTITY },
            id: count,
            material: 0,
            group: 0,
            twist: [DVec3::ZERO; 2],
            start_twist: [DVec3::ZERO; 2],
            belt: DVec3::ZERO,
            window: Window::default(),
            is_tracked: true,
        };
        let law = ContactLaw { friction: 0.5, restitution: 0.5, ..ContactLaw::default() };
        let mut resident = ResidentSpheres::new(&gpu);
        resident.upload(Space::default(), (0..count).map(sphere)).unwrap();
        let settings = SubstepSettings {
            step: h,
            tolerance: 1.0,
            gravity: DVec3::NEG_Z * g,
            h,
            force_duration: h,
            look_ahead: h,
            max_overlap: 0.002,
            ..SubstepSettings::default()
        };
        resident.set_walls(&[floor]).unwrap();
        resident.set_laws([law].into_iter()).unwrap();

        resident.begin_substep().unwrap();
        resident.open_kick(settings).unwrap();
        resident.find_contacts(0.05).unwrap();
        resident.build_blocks().unwrap();
        assert!(resident.solve(&options).unwrap().residual < 1e-4);
        assert!(resident.find_impacts().unwrap());
        resident.solve_impacts(&options).unwrap();
        let (KickSums { loaded, .. }, loads) = resident.apply_impulses().unwrap();
        let [(_, [force, _])] = loads[..] else { panic!("{loads:?}") };
        assert!(loaded == count as usize && resident.contact_forces().unwrap().len() == loaded);
        assert_near(-force.z, f64::from(count) * g + 1.5 / h);

        resident.integrate();
        assert_near(resident.measure_overlap(h).unwrap().deepest.unwrap().0, overlap / radius);
        let (_, moment) = resident.remove_overlap(0.2, |_| options).unwrap();
        assert_near(moment.z, f64::from(count) * overlap);
        resident.apply_restitution();
        assert_near((2.0 * resident.end_step().unwrap().kinetic).sqrt(), 0.5);
    }
}
