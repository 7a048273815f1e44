//! The contacts of boxes and spheres, compared with slow, independent methods.

use cairnsim_collide::{
    CompositeManifolds, ContactPoint, PairQuery, Placed, Separation, Shape, SimplexCache,
    drop_steep_points, separation, separation_below, spheres_approach,
};
use glam::{DQuat, DVec3};
use proptest::{prelude::*, test_runner::RngSeed};

fn vector(limit: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-limit..limit).prop_map(DVec3::from)
}

fn cuboid(half: DVec3, position: DVec3, turn: DVec3) -> Placed<'static> {
    Placed { shape: Shape::Box { half }, position, orientation: DQuat::from_scaled_axis(turn) }
}

fn any_cuboid() -> impl Strategy<Value = Placed<'static>> {
    let turn = prop_oneof![4 => vector(3.0), 1 => vector(0.01), 1 => Just(DVec3::ZERO)];
    (vector(0.8), vector(1.0), turn)
        .prop_map(|(half, position, turn)| cuboid(half.abs() + 0.2, position, turn))
}

fn corners(body: &Placed) -> Vec<DVec3> {
    let Shape::Box { half } = body.shape else { unreachable!() };
    let signs = (0..8)
        .map(|k| DVec3::new((k & 1).into(), (k >> 1 & 1).into(), (k >> 2).into()) * 2.0 - 1.0);
    signs.map(|sign| body.position + body.orientation * (sign * half)).collect()
}

/// How far all corners of `a` lie beyond all of `b` along `normal`.
fn gap_along(a: &Placed, b: &Placed, normal: DVec3) -> f64 {
    let lowest = |body, normal: DVec3| {
        corners(body).iter().map(|p| p.dot(normal)).fold(f64::INFINITY, f64::min)
    };
    lowest(a, normal) + lowest(b, -normal)
}

fn query(a: &Placed, b: &Placed, margin: f64) -> PairQuery {
    let size = a.shape.inner_radius().min(b.shape.inner_radius());
    PairQuery {
        travel: DVec3::ZERO,
        coasting: DVec3::ZERO,
        turning: DVec3::ZERO,
        margin,
        size,
        coplanar_tolerance: 0.0,
    }
}

fn points(a: &Placed, b: &Placed, margin: f64) -> Vec<ContactPoint> {
    CompositeManifolds::default().manifolds(a, &[(*b, query(a, b, margin))])[0].clone()
}

#[test]
fn a_tilted_cube_keeps_the_points_that_a_turn_within_the_margin_can_close() {
    // It rests on one edge, near the rim of a larger box, so its other points are at that rim and have narrow gaps.
    let (below, margin) =
        (cuboid(DVec3::splat(5.0), DVec3::new(-4.9, 0.0, -5.0), DVec3::ZERO), 0.1);
    for (tilt, kept) in [(0.05, 2), (0.2, 1)] {
        let turn = DVec3::NEG_Y * tilt;
        let cube =
            cuboid(DVec3::ONE, DQuat::from_scaled_axis(turn) * DVec3::new(1.0, 0.0, 1.0), turn);
        let mut found = points(&cube, &below, margin);
        assert_eq!(found.len(), 4);
        // The two points on one side of it rise from each other as steeply as its face.
        let side = found[0].arms[0].y;
        found.retain(|point| point.arms[0].y * side > 0.0);
        drop_steep_points(&mut found, 0, &query(&cube, &below, margin));
        assert_eq!(found.len(), kept);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000, max_global_rejects: 10_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn no_direction_parts_overlapping_boxes_sooner(
        a in any_cuboid(), b in any_cuboid(), others in prop::collection::vec(vector(1.0), 50),
    ) {
        let found = separation(&a, &b);
        prop_assert!((gap_along(&a, &b, found.normal) - found.distance).abs() < 1e-9);
        for other in others.iter().flat_map(|&other| [other, found.normal + other * 0.01]) {
            prop_assert!(found.distance > 0.0 || gap_along(&a, &b, other.normalize()) <= found.distance + 1e-5);
        }
    }

    #[test]
    fn a_cached_axis_hides_no_overlap(
        earlier in any_cuboid(), a in any_cuboid(), b in any_cuboid(), limit in -0.5..0.0_f64,
    ) {
        let (mut cache, uncached) = (SimplexCache::default(), separation(&a, &b).distance);
        prop_assume!((uncached - limit).abs() > 1e-5);
        for before in [earlier, a] {
            separation_below(&before, &b, f64::INFINITY, &mut cache);
            let found = separation_below(&a, &b, limit, &mut cache).map(|apart| apart.distance);
            prop_assert_eq!(found, (uncached < limit).then_some(uncached));
        }
    }

    #[test]
    fn the_points_of_boxes_that_barely_overlap_lie_on_both(mut a in any_cuboid(), b in any_cuboid()) {
        let apart = separation(&a, &b);
        prop_assume!(apart.distance < -1e-3);
        a.position -= apart.normal * (apart.distance + 1e-3);
        let points = points(&a, &b, 0.01);
        let deepest = points.iter().map(|point| point.gap).fold(f64::INFINITY, f64::min);
        prop_assert!((deepest + 1e-3).abs() < 1e-4, "{deepest}");
        for ContactPoint { normal, arms, gap } in points {
            let (on_a, on_b) = (a.position + arms[0], b.position + arms[1]);
            prop_assert!(a.distance_to(on_a).distance.abs() < 2e-3 && b.distance_to(on_b).distance.abs() < 2e-3);
            prop_assert!((on_a - on_b).distance(normal * gap) < 1e-9 && normal.dot(apart.normal) > 0.99);
        }
    }

    #[test]
    fn a_sphere_is_as_far_from_a_box_as_its_nearest_point(b in any_cuboid(), centre in vector(3.0)) {
        let Shape::Box { half } = b.shape else { unreachable!() };
        let nearest = b.position + b.orientation * (b.orientation.inverse() * (centre - b.position)).clamp(-half, half);
        prop_assume!(nearest.distance(centre) > 1e-6);
        let a = Placed { shape: Shape::Sphere { radius: 0.3 }, position: centre, orientation: DQuat::IDENTITY };
        let (forward, backward) = (points(&a, &b, 9.0)[0], points(&b, &a, 9.0)[0]);
        prop_assert!((forward.gap - (nearest.distance(centre) - 0.3)).abs() < 1e-9);
        prop_assert!((b.position + forward.arms[1]).distance(nearest) < 1e-9);
        prop_assert!((b.position + backward.arms[0]).distance(nearest) < 1e-9);
        prop_assert!(forward.normal.distance(-backward.normal) < 1e-9);
    }

    #[test]
    fn the_plane_of_approach_holds_back_just_the_spheres_that_would_meet(offset in vector(4.0), travel in vector(8.0)) {
        let closest = (0..=2000).map(|k| (offset + travel * f64::from(k) / 2000.0).length()).fold(f64::INFINITY, f64::min);
        prop_assume!(offset.length() > 2.0 && (closest - 2.0).abs() > 0.01);
        let sphere = |position| Placed { shape: Shape::Sphere { radius: 1.0 }, position, orientation: DQuat::IDENTITY };
        let query = PairQuery { travel, coasting: travel, turning: DVec3::ZERO, margin: 99.0, size: 1.0, coplanar_tolerance: 0.0 };
        let point = CompositeManifolds::default().manifolds(&sphere(offset), &[(sphere(DVec3::ZERO), query)])[0][0];
        for plane in [spheres_approach(offset, 2.0, travel), Separation { normal: point.normal, distance: point.gap }] {
            prop_assert_eq!(plane.distance + plane.normal.dot(travel) < 0.0, closest < 2.0);
        }
    }
}

#[test]
fn flush_boxes_have_four_points_despite_rounding() {
    let half = DVec3::new(0.2, 0.1, 0.05);
    for shift in [0.0, 0.2] {
        for noise in [0.0, 1e-12, -1e-7, 1e-5] {
            let upper = cuboid(
                half,
                DVec3::new(shift + noise, -noise, 0.1),
                DVec3::new(noise, -noise, noise),
            );
            assert_eq!(points(&upper, &cuboid(half, DVec3::ZERO, DVec3::ZERO), 0.001).len(), 4);
        }
    }
}

#[test]
fn a_box_turned_by_45_degrees_on_its_twin_has_the_eight_corners_of_an_octagon() {
    let upper = cuboid(DVec3::ONE, DVec3::Z * 2.0, DVec3::Z * std::f64::consts::FRAC_PI_4);
    let points = points(&upper, &cuboid(DVec3::ONE, DVec3::ZERO, DVec3::ZERO), 0.001);
    assert_eq!(points.len(), 8);
    let radius = 1.0 / std::f64::consts::FRAC_PI_8.cos();
    assert!(points.iter().all(|point| (point.arms[0].truncate().length() - radius).abs() < 1e-12));
}
