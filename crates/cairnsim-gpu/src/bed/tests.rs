use super::*;
use cairnsim_collide::Cell;
use std::collections::HashSet;

#[test]
fn the_structs_are_as_long_as_those_of_the_kernels() {
    let Some(gpu) = Gpu::open_or_skip() else { return };
    let sizes = [
        ("shown", size_of::<data::Sphere>()),
        ("specials", size_of::<data::Special>()),
        ("scene", size_of::<Scene>()),
        ("status", size_of::<Status>()),
        ("walls", size_of::<data::Wall>()),
        ("nodes", size_of::<data::Node>()),
        ("laws", size_of::<data::Law>()),
        ("tallies", size_of::<data::Tally>()),
        ("touches", size_of::<data::Touch>()),
        ("outlets", size_of::<data::Outlet>()),
        ("leavers", size_of::<data::Leaver>()),
    ];
    for (name, size) in sizes {
        assert_eq!(Session::new(&gpu).locate(name, 1).1, size as u64, "{name}");
    }
}

/// In a unit cube at `corner`. A few are up to thirty times the size of the rest, and one is far away.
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
fn the_pairs_are_those_of_brute_force_and_no_two_of_a_colour_share_a_sphere() {
    let Some(gpu) = Gpu::open_or_skip() else { return };
    let periodic = Cell::default().repeating(0, [0.0, 1.0]).repeating(2, [-0.03, 1.0]);
    for (cell, corner) in [
        (Cell::default(), DVec3::ZERO),
        (Cell::default(), DVec3::splat(-3e5)),
        (periodic, DVec3::ZERO),
    ] {
        let (mut bed, spheres) = (ResidentSpheres::new(&gpu), cloud(corner));
        bed.upload(Space { cell, plane_normal: None }, spheres.iter().copied()).unwrap();
        bed.set_settings(SubstepSettings {
            h: 1.0,
            force_duration: 1.0,
            look_ahead: 1.0,
            ..SubstepSettings::default()
        });
        bed.set_laws([ContactLaw::default()].into_iter()).unwrap();
        bed.begin_substep()
            .and_then(|()| bed.find_contacts(0.05))
            .and_then(|()| bed.build_blocks())
            .unwrap();

        let tags: Vec<data::Tag> = bed.session.read("tags", spheres.len()).unwrap();
        let ends: Vec<[u32; 2]> = bed.session.read("ends", bed.contacts).unwrap();
        let ids = ends.iter().map(|pair| pair.map(|slot| tags[slot as usize].id as usize));
        let found: HashSet<_> = ids.map(|[a, b]| [a.max(b), a.min(b)]).collect();
        assert!(found.len() == ends.len() && found.len() > 1000);
        for [a, b] in (0..spheres.len()).flat_map(|a| (0..a).map(move |b| [a, b])) {
            let (first, second) = (spheres[a], spheres[b]);
            let apart = cell.nearest(first.state.position - second.state.position).length();
            let excess =
                apart - first.radius - second.radius - 0.05 * first.radius.min(second.radius);
            assert!(excess.abs() < 1e-7 || found.contains(&[a, b]) == (excess < 0.0), "{a} {b}");
        }

        assert!(bed.plan.starts.len() > 64 && bed.plan.starts.last() == Some(&(ends.len() as u32)));
        for colour in bed.plan.starts.windows(2) {
            let bodies = ends[colour[0] as usize..colour[1] as usize].as_flattened();
            assert_eq!(bodies.iter().collect::<HashSet<_>>().len(), bodies.len());
        }
    }
}
