//! Every pair of shapes against a slow search over directions, and mass properties against formulas.

use cairnsim_collide::{
    ClumpPair, CompositeManifolds, Compound, ConvexManifolds, Geometry, Hull, Mesh, PairQuery,
    Part, Placed, Shape, ShapeError, SimplexCache, distance_bound, separation,
};
use glam::{DQuat, DVec2, DVec3};
use proptest::{prelude::*, test_runner::RngSeed};
use std::f64::consts::PI;
use std::ops::Range;
use std::sync::Arc;

/// An independent description of a convex shape, whose support function uses none of the crate's code. `Points` is the
/// convex hull of some points, inflated by a radius.
#[derive(Clone, Debug)]
enum Reference {
    Points(Vec<DVec3>, f64),
    Cylinder(f64, f64),
    Ellipsoid(DVec3),
    Superquadric(DVec3, DVec2),
}

/// A shape, and the convex pieces that it is the union of, each with its place.
#[derive(Clone, Debug)]
struct Sample {
    geometry: Geometry,
    pieces: Vec<(Reference, DVec3)>,
    position: DVec3,
    orientation: DQuat,
}

impl Sample {
    fn new(geometry: Geometry, pieces: Vec<(Reference, DVec3)>) -> Self {
        Self { geometry, pieces, position: DVec3::ZERO, orientation: DQuat::IDENTITY }
    }

    fn placed(&self) -> Placed<'_> {
        let Self { position, orientation, .. } = *self;
        Placed { shape: self.geometry.shape(), position, orientation }
    }

    fn extent(&self, piece: usize, direction: DVec3) -> f64 {
        let ((reference, offset), d) =
            (&self.pieces[piece], self.orientation.inverse() * direction);
        let own = match reference {
            Reference::Points(points, radius) => {
                points.iter().map(|point| point.dot(d)).fold(f64::MIN, f64::max) + radius
            }
            Reference::Cylinder(radius, half) => radius * d.truncate().length() + half * d.z.abs(),
            Reference::Ellipsoid(radii) => (radii * d).length(),
            Reference::Superquadric(radii, exponents) => {
                let dual = |u: f64, v: f64, n: f64| {
                    (u.powf(n / (n - 1.0)) + v.powf(n / (n - 1.0))).powf(1.0 - 1.0 / n)
                };
                let scaled = (radii * d).abs();
                dual(dual(scaled.x, scaled.y, exponents.y), scaled.z, exponents.x)
            }
        };
        own + offset.dot(d) + self.position.dot(direction)
    }
}

fn vector(limit: f64) -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-limit..limit).prop_map(DVec3::from)
}

fn cube(half: DVec3) -> Vec<DVec3> {
    let corner = |k: u8| DVec3::new((k & 1).into(), (k >> 1 & 1).into(), (k >> 2).into());
    (0..8).map(|k| (corner(k) * 2.0 - 1.0) * half).collect()
}

fn convex(kind: usize, size: DVec3, jitter: &[DVec3]) -> Sample {
    let (radius, half) = (size.x, size.z);
    let primitive = |shape, reference| (Geometry::Primitive(shape), reference, DVec3::ZERO);
    let (geometry, reference, centre) = match kind {
        0 => primitive(Shape::Sphere { radius }, Reference::Points(vec![DVec3::ZERO], radius)),
        1 => primitive(Shape::Box { half: size }, Reference::Points(cube(size), 0.0)),
        2 => {
            let ends = vec![DVec3::Z * half, DVec3::Z * -half];
            primitive(Shape::Capsule { radius, half }, Reference::Points(ends, radius))
        }
        3 => primitive(Shape::Cylinder { radius, half }, Reference::Cylinder(radius, half)),
        4 => primitive(Shape::Ellipsoid { radii: size }, Reference::Ellipsoid(size)),
        6 => {
            let blockiness = (jitter[0].truncate() * 30.0).max(DVec2::ZERO) + 2.0;
            primitive(
                Shape::Superquadric { radii: size, blockiness },
                Reference::Superquadric(size, blockiness),
            )
        }
        _ => {
            let points: Vec<_> = cube(size).iter().zip(jitter).map(|(p, j)| p + j * size).collect();
            let (hull, centre) = Hull::new(&points).unwrap();
            (Geometry::Hull(Arc::new(hull), 1.0), Reference::Points(points, 0.0), centre)
        }
    };
    Sample::new(geometry, vec![(reference, -centre)])
}

/// Kinds 0 to 6 are convex, 7 is a compound, 8 a clump and 9 a mesh.
fn any_shape(kinds: Range<usize>) -> impl Strategy<Value = Sample> {
    let turn = prop_oneof![4 => vector(3.0), 1 => vector(0.01), 1 => Just(DVec3::ZERO)];
    let points = prop::collection::vec(vector(0.5), 8);
    (kinds, vector(0.8), points, vector(3.0), turn).prop_map(
        |(kind, size, points, position, turn)| {
            let size = size.abs() + 0.2;
            let sample = match kind {
                7 | 8 => {
                    let kinds = if kind == 7 { [0, 1, 5] } else { [0; 3] };
                    let parts =
                        [0, 1, 2].map(|k| (convex(kinds[k], size, &points), points[k] * 9.0));
                    let given = parts.each_ref().map(|(part, position)| Part {
                        geometry: part.geometry.clone(),
                        position: *position,
                        orientation: DQuat::IDENTITY,
                    });
                    let (compound, centre) = Compound::new(&given).unwrap();
                    let pieces = parts.map(|(part, at)| {
                        (part.pieces[0].0.clone(), part.pieces[0].1 + at - centre)
                    });
                    Sample::new(Geometry::Compound(Arc::new(compound), 1.0), pieces.into())
                }
                9 => {
                    let strip: Vec<_> = points[..5]
                        .windows(3)
                        .map(|p| [p[0] * 4.0, p[1] * 4.0, p[2] * 4.0])
                        .collect();
                    let (mesh, centre) = Mesh::new(&strip).unwrap();
                    let pieces = strip
                        .iter()
                        .map(|corners| (Reference::Points(corners.into(), 0.0), -centre));
                    Sample::new(Geometry::Mesh(Arc::new(mesh), 1.0), pieces.collect())
                }
                _ => convex(kind, size, &points),
            };
            Sample { position, orientation: DQuat::from_scaled_axis(turn), ..sample }
        },
    )
}

fn gap(a: &Sample, b: &Sample, [j, k]: [usize; 2], normal: DVec3) -> f64 {
    -a.extent(j, -normal) - b.extent(k, normal)
}

/// The distance of two convex pieces, as their widest gap along any direction. It searches a spiral of directions over
/// the unit sphere, and then ever smaller spirals round the best direction.
fn slow_separation(a: &Sample, b: &Sample, pieces: [usize; 2]) -> (f64, DVec3) {
    let mut best = (f64::MIN, DVec3::ZERO);
    for round in 0..50 {
        let (centre, count) = (best.1, if round == 0 { 2000 } else { 150 });
        for k in 0..count {
            let (z, turn) =
                (2.0 * (k as f64 + 0.5) / count as f64 - 1.0, 2.4 * (k + 7 * round) as f64);
            let spoke = (DVec3::new(turn.cos(), turn.sin(), 0.0) * (1.0 - z * z).sqrt()).with_z(z);
            let normal = (centre + spoke * 0.5 * 0.8_f64.powi(round)).normalize();
            let gap = gap(a, b, pieces, normal);
            best = if gap > best.0 { (gap, normal) } else { best };
        }
    }
    best
}

/// The query of a pair that does not move.
fn still_query(margin: f64, size: f64) -> PairQuery {
    let zero = DVec3::ZERO;
    PairQuery { travel: zero, coasting: zero, turning: zero, margin, size, coplanar_tolerance: 0.0 }
}

fn piece_pairs(a: &Sample, b: &Sample) -> Vec<[usize; 2]> {
    (0..a.pieces.len()).flat_map(|j| (0..b.pieces.len()).map(move |k| [j, k])).collect()
}

/// Moves convex `a` until its distance from `b` is `distance`.
fn move_to_distance(a: &mut Sample, b: &Sample, distance: f64) {
    a.position = b.position + a.position.normalize() * 9.0;
    let far = separation(&a.placed(), &b.placed());
    a.position -= far.normal * (far.distance - distance);
}

/// Moves convex `a` to this `distance` from `b`, and checks their separation there.
fn agrees_with_slow_search(mut a: Sample, b: &Sample, distance: f64) -> Result<(), TestCaseError> {
    move_to_distance(&mut a, b, distance);
    let found = separation(&a.placed(), &b.placed());
    let (slow, normal) = slow_separation(&a, b, [0, 0]);
    prop_assert!((gap(&a, b, [0, 0], found.normal) - found.distance).abs() < 1e-9);
    prop_assert!(found.distance < slow + 5e-3, "{found:?} against {slow}");
    if slow >= 0.0 {
        prop_assert!(found.distance > slow - 1e-8, "{found:?} against {slow}");
    } else {
        // Where vertices overlap, the gap has several local maxima over the directions. The normal must be one of
        // them.
        prop_assert!(found.distance > 2.0 * slow - 1e-6, "{found:?} against {slow}");
        let nudged = cube(DVec3::splat(1e-4)).into_iter().map(|by| (found.normal + by).normalize());
        prop_assert!(
            nudged.into_iter().all(|other| gap(&a, b, [0, 0], other) < found.distance + 1e-8)
        );
    }
    // Shapes that are well apart have one best normal. If the slow search converged, both must have found it.
    if distance > 0.1 && found.distance < slow + 1e-7 {
        prop_assert!(found.normal.distance(normal) < 5e-3);
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500, max_global_rejects: 10_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn convex_pairs_have_the_distance_and_normal_of_a_slow_search(
        a in any_shape(0..6), b in any_shape(0..6),
        distance in prop_oneof![Just(0.0), -1e-3..1e-3, -0.02..0.0, 0.0..2.0],
    ) {
        let is_box = |sample: &Sample| matches!(sample.geometry.shape(), Shape::Box { .. });
        prop_assume!(!(is_box(&a) && is_box(&b)));
        agrees_with_slow_search(a, &b, distance)?;
    }

    #[test]
    fn superquadrics_have_the_distance_and_normal_of_a_slow_search(
        a in any_shape(6..7), b in any_shape(0..7),
        distance in prop_oneof![Just(0.0), -1e-3..1e-3, -0.02..0.0, 0.0..2.0],
    ) {
        agrees_with_slow_search(a, &b, distance)?;
    }

    #[test]
    fn meshes_and_compounds_are_as_near_as_their_nearest_pieces(a in any_shape(0..10), b in any_shape(0..10)) {
        prop_assume!(a.pieces.len() + b.pieces.len() > 2);
        let found = separation(&a.placed(), &b.placed());
        let pairs = piece_pairs(&a, &b);
        let slow = pairs.iter().map(|&pair| slow_separation(&a, &b, pair).0).fold(f64::MAX, f64::min);
        let is_box = |sample: &Sample| sample.pieces.iter().any(|p| matches!(&p.0, Reference::Points(p, _) if p.len() == 8));
        prop_assert!(pairs.iter().any(|&pair| (gap(&a, &b, pair, found.normal) - found.distance).abs() < 1e-8));
        prop_assert!(found.distance < (slow + 5e-3).max(0.5 * slow), "{found:?} against {slow}");
        if slow > 0.0 {
            prop_assert!(found.distance > 0.0);
            prop_assert!(is_box(&a) && is_box(&b) || found.distance > slow - 2e-6);
        }
    }

    #[test]
    fn a_bound_on_a_distance_is_exact_below_its_limit(a in any_shape(0..10), b in any_shape(0..10)) {
        let exact = separation(&a.placed(), &b.placed()).distance;
        let bound = distance_bound([&a.placed(), &b.placed()], [-0.001, 0.5], &mut SimplexCache::default());
        match exact < -0.001 {
            true => prop_assert!((bound / exact - 1.0).abs() < 0.5, "{bound} against {exact}"),
            false => prop_assert!((-0.001..exact + 1e-9).contains(&bound), "{bound} against {exact}"),
        }
    }

    #[test]
    fn every_shape_is_as_far_from_a_plane_as_its_lowest_point(a in any_shape(0..10), normal in vector(1.0)) {
        let normal = normal.normalize();
        let plane = Placed { shape: Shape::Plane { normal }, position: DVec3::ZERO, orientation: DQuat::IDENTITY };
        let lowest = (0..a.pieces.len()).map(|k| -a.extent(k, -normal)).fold(f64::MAX, f64::min);
        let found = separation(&a.placed(), &plane);
        prop_assert!((found.distance - lowest).abs() < 1e-9 && found.normal == normal);
        let query = still_query(lowest.max(0.0) + 0.1, 0.1);
        let points = CompositeManifolds::default().manifolds(&a.placed(), &[(plane, query)])[0].clone();
        prop_assert!((points.iter().map(|point| point.gap).fold(f64::MAX, f64::min) - lowest).abs() < 2e-5);
        prop_assert!(points.iter().all(|point| point.arms[1].dot(normal).abs() < 1e-9));
    }

    #[test]
    fn the_points_of_touching_shapes_lie_on_both(mut a in any_shape(0..6), b in any_shape(0..6), distance in -1e-4..1e-4) {
        move_to_distance(&mut a, &b, distance);
        let (a, b, mut points) = (a.placed(), b.placed(), Vec::new());
        let query = still_query(0.01, 0.2);
        ConvexManifolds::default().of_convex([&a, &b], &query, &mut SimplexCache::default(), &mut points);
        let apart = separation(&a, &b).distance;
        prop_assume!(apart < 1e-4 && (apart < 0.0 || !a.shape.is_faceted() || !b.shape.is_faceted()));
        let deepest = points.iter().map(|point| point.gap).fold(f64::MAX, f64::min);
        prop_assert!((deepest - apart).abs() < 3e-4 && points.len() <= 8, "{points:?}");
        for point in points {
            prop_assert!(a.distance_to(a.position + point.arms[0]).distance.abs() < 5e-3);
            prop_assert!(b.distance_to(b.position + point.arms[1]).distance.abs() < 0.011);
        }
    }

    /// The grid has many points on every face and edge, which rounding pushes in or out.
    #[test]
    fn the_hull_of_a_turned_grid_is_a_box(half in vector(1.0), turn in vector(3.0), centre in vector(100.0)) {
        let (half, turn) = (half.abs() + 0.1, DQuat::from_scaled_axis(turn));
        let grid = (0..125).map(|k| DVec3::new((k % 5).into(), (k / 5 % 5).into(), (k / 25).into()) / 2.0 - 1.0);
        let points: Vec<_> = grid.map(|point| centre + turn * (point * half)).collect();
        let (hull, found) = Hull::new(&points).unwrap();
        let shape = Shape::Hull(&hull, 1.0);
        prop_assert!(found.distance(centre) < 1e-9 && (shape.inner_radius() - half.min_element()).abs() < 1e-9);
        assert_mass_properties(shape, 8.0 * half.element_product(), turn, box_unit_inertia(half), 1e-9);
        let mut surface = Vec::new();
        Placed { shape, position: DVec3::ZERO, orientation: DQuat::IDENTITY }.surface(&mut surface);
        prop_assert_eq!(surface.len(), 12);
    }
}

fn box_unit_inertia(half: DVec3) -> DVec3 {
    (half.length_squared() - half * half) / 3.0
}

/// Compares a shape's volume and inertia to a relative `tolerance`. `unit_inertia` is about the axes of `frame`.
#[track_caller]
fn assert_mass_properties(
    shape: Shape,
    volume: f64,
    frame: DQuat,
    unit_inertia: DVec3,
    tolerance: f64,
) {
    let mass_properties = shape.mass_properties();
    assert!(
        (mass_properties.volume / volume - 1.0).abs() < tolerance,
        "{mass_properties:?} against {volume}"
    );
    for (axis, expected) in DVec3::AXES.into_iter().zip(unit_inertia.to_array()) {
        let axis = mass_properties.axes.inverse() * frame * axis;
        let error = (axis * mass_properties.unit_inertia).distance(axis * expected);
        assert!(error < tolerance * expected, "{mass_properties:?} against {unit_inertia}");
    }
}

#[track_caller]
fn assert_near(found: DVec3, expected: DVec3, distance: f64) {
    assert!(found.distance(expected) < distance, "{found} against {expected}");
}

fn surface(shape: Shape, position: DVec3) -> Vec<[DVec3; 3]> {
    let mut triangles = Vec::new();
    Placed { shape, position, orientation: DQuat::IDENTITY }.surface(&mut triangles);
    triangles
}

fn part(shape: Shape<'static>, position: DVec3) -> Part {
    Part { geometry: Geometry::Primitive(shape), position, orientation: DQuat::IDENTITY }
}

/// The volume and the inertia per unit mass of a solid of revolution about z, from `-half` to `half`. `squared` gives
/// its squared radius at each height.
fn by_discs(half: f64, squared: impl Fn(f64) -> f64) -> (f64, DVec3) {
    let (mut volume, mut moments, dz) = (0.0, DVec3::ZERO, half / 1e5);
    for z in (-100_000..100_000).map(|k| (f64::from(k) + 0.5) * dz) {
        let (disc, across) = (PI * squared(z) * dz, squared(z) / 4.0 + z * z);
        volume += disc;
        moments += DVec3::new(across, across, squared(z) / 2.0) * disc;
    }
    (volume, moments / volume)
}

#[test]
fn round_shapes_weigh_as_much_as_their_slices() {
    let (radius, half) = (0.3, 0.7);
    let cap = |z: f64| radius * radius - (z.abs() - half).max(0.0).powi(2);
    let cases = [
        (Shape::Capsule { radius, half }, by_discs(half + radius, cap)),
        (Shape::Cylinder { radius, half }, by_discs(half, |_| radius * radius)),
        (
            Shape::Ellipsoid { radii: DVec3::new(radius, radius, half) },
            by_discs(half, |z| radius * radius * (1.0 - z * z / (half * half))),
        ),
    ];
    for (shape, (volume, unit_inertia)) in cases {
        assert_mass_properties(shape, volume, DQuat::IDENTITY, unit_inertia, 1e-8);
    }
}

#[test]
fn parts_that_overlap_count_once() {
    let sphere = |z| part(Shape::Sphere { radius: 1.0 }, DVec3::Z * z);
    let (clump, centre) = Compound::new(&[sphere(4.4), sphere(5.6), sphere(5.6)]).unwrap();
    let (volume, unit_inertia) = by_discs(1.6, |z| 1.0 - (z.abs() - 0.6).powi(2));
    assert_mass_properties(
        Shape::Compound(&clump, 1.0),
        volume,
        DQuat::IDENTITY,
        unit_inertia,
        1e-3,
    );
    assert_near(centre, DVec3::Z * 5.0, 1e-3);
    assert_near(centre.with_z(0.0), DVec3::ZERO, 1e-12);

    let block = |x| part(Shape::Box { half: DVec3::ONE }, DVec3::X * x);
    for (second, tolerance) in [(2.0, 1e-12), (0.5, 1e-3)] {
        let (bar, _) = Compound::new(&[block(0.0), block(second)]).unwrap();
        let half = DVec3::new(2.0 + second, 2.0, 2.0);
        let (volume, unit_inertia) = (8.0 * half.element_product(), box_unit_inertia(half));
        assert_mass_properties(
            Shape::Compound(&bar, 2.0),
            volume,
            DQuat::IDENTITY,
            unit_inertia,
            tolerance,
        );
    }
}

#[test]
fn a_closed_mesh_weighs_the_same_however_it_is_wound_and_littered() {
    let (outer, inner) = (DVec3::new(1.0, 2.0, 3.0), DVec3::splat(0.5));
    let mut triangles = surface(Shape::Box { half: outer }, DVec3::X);
    triangles.extend(surface(Shape::Box { half: inner }, DVec3::X));
    triangles.iter_mut().step_by(3).for_each(|triangle| triangle.reverse());
    triangles.extend([triangles[1], [DVec3::Y; 3]]);
    let (mesh, centre) = Mesh::new(&triangles).unwrap();
    let unit_inertia = (box_unit_inertia(outer) * 48.0 - box_unit_inertia(inner)) / 47.0;
    assert_mass_properties(Shape::Mesh(&mesh, 1.0), 47.0, DQuat::IDENTITY, unit_inertia, 1e-12);
    assert_near(centre, DVec3::X, 1e-12);
    assert!(mesh.filled().is_none());

    assert!(Mesh::new(&triangles[..12]).unwrap().0.filled().is_some());
    assert_eq!(
        Shape::Mesh(&Mesh::new(&triangles[..11]).unwrap().0, 1.0).mass_properties().volume,
        0.0
    );
}

#[test]
fn what_encloses_nothing_is_refused() {
    let tilted =
        |k: i32| DVec3::new(0.1, 0.7, 0.3) * f64::from(k % 3) + DVec3::ONE * f64::from(k / 3);
    for count in [0, 1, 3, 9] {
        assert_eq!(
            Hull::new(&(0..count).map(tilted).collect::<Vec<_>>()).err(),
            Some(ShapeError::Flat)
        );
    }
    for triangles in [&[][..], &[[DVec3::ONE; 3]], &[[0, 1, 2].map(tilted)]] {
        assert_eq!(Mesh::new(triangles).err(), Some(ShapeError::NoTriangles));
    }
}

#[test]
fn a_hull_of_very_many_corners_is_simplified_within_its_tolerance() {
    let count = 60_000;
    let on_sphere = |k: i32| {
        let z = 1.0 - (2.0 * f64::from(k) + 1.0) / f64::from(count);
        (glam::DVec2::from_angle(f64::from(k) * 2.399_963) * (1.0 - z * z).sqrt()).extend(z)
    };
    let points: Vec<_> = (0..count).map(on_sphere).collect();
    let whole = Hull::new(&points).unwrap().0;
    assert_mass_properties(
        Shape::Hull(&whole, 1.0),
        4.0 / 3.0 * PI,
        DQuat::IDENTITY,
        DVec3::splat(0.4),
        3e-4,
    );
    for (hull, tolerance) in [(whole, 1e-3), (Hull::simplified(&points, 5e-3).unwrap().0, 5e-3)] {
        let faces = surface(Shape::Hull(&hull, 1.0), DVec3::ZERO);
        let depth = |[a, b, c]: &[DVec3; 3]| 1.0 - a.dot((b - a).cross(c - a).normalize());
        assert!(faces.iter().all(|face| depth(face) < 2.0 * tolerance), "{tolerance}");
    }
}

#[test]
fn a_primitive_is_rebuilt_from_its_parameters() {
    for kind in 0..5 {
        let sample = convex(kind, DVec3::new(0.1, 0.2, 0.3), &[]);
        let shape = sample.geometry.shape();
        let (name, values) = shape.parameters().unwrap();
        let rebuilt = Shape::from_parameters(name, &values).unwrap();
        assert_eq!(format!("{rebuilt:?}"), format!("{shape:?}"));
        assert!(Shape::from_parameters(name, &values[1..]).is_none());
        assert!(Shape::from_parameters(name, &[values, vec![1.0]].concat()).is_none());
    }
    assert!(Shape::from_parameters("hull", &[]).is_none());
}

#[test]
fn clumps_of_few_and_of_many_spheres_touch_wherever_their_spheres_do() {
    for count in [3, 40] {
        let centres = (0..count).map(|k| {
            DVec3::new(f64::from(k).sin(), f64::from(3 * k).cos(), f64::from(7 * k).sin())
        });
        let part = |position| Part {
            geometry: Geometry::Primitive(Shape::Sphere { radius: 0.4 }),
            position,
            orientation: DQuat::IDENTITY,
        };
        let (clump, _) = Compound::new(&centres.map(part).collect::<Vec<_>>()).unwrap();
        let [a, b] =
            [(0.5, DVec3::X * 1.2), (2.0, DVec3::Y * 0.3)].map(|(scale, position)| Placed {
                shape: Shape::Compound(&clump, scale),
                position,
                orientation: DQuat::from_scaled_axis(position + scale),
            });
        let query = still_query(0.6, 0.2);
        let mut points = Vec::new();
        ClumpPair::of([&a, &b]).unwrap().add_manifold(&query, &mut points);
        let pairs = a
            .parts()
            .into_iter()
            .flat_map(|p| b.parts().into_iter().map(move |q| [p.position, q.position]));
        let near: Vec<_> = pairs.filter(|[p, q]| p.distance(*q) < 1.6).collect();
        assert!(points.len() == near.len() && near.len() > 1, "{} of {}", points.len(), near.len());
        for [p, q] in near {
            let normal = (p - q).normalize();
            assert!(points.iter().any(|point| {
                (a.position + point.arms[0]).distance(p - normal * 0.2) < 1e-9
                    && (b.position + point.arms[1]).distance(q + normal * 0.8) < 1e-9
                    && (point.gap + 1.0 - p.distance(q)).abs() < 1e-9
            }));
        }
    }
}

#[test]
fn a_superquadric_has_the_moments_and_the_outer_radius_of_the_cells_within_it() {
    let (radii, cells) = (DVec3::new(1.0, 0.7, 1.5), 100);
    for [profile, section] in [[2.0, 2.0], [8.0, 2.0], [2.0, 5.0], [3.0, 20.0]] {
        let grid = (0..cells * cells * cells).map(|k| {
            (glam::IVec3::new(k % cells, k / cells % cells, k / cells / cells).as_dvec3() + 0.5)
                / f64::from(cells)
        });
        let is_inside = |p: &DVec3| {
            (p.x.powf(section) + p.y.powf(section)).powf(profile / section) + p.z.powf(profile)
                < 1.0
        };
        let inside: Vec<_> = grid.filter(is_inside).map(|p| p * radii).collect();
        let volume = 8.0 * radii.element_product() * inside.len() as f64 / f64::from(cells).powi(3);
        let mean = inside.iter().map(|p| p * p).sum::<DVec3>() / inside.len() as f64;
        let shape = Shape::Superquadric { radii, blockiness: DVec2::new(profile, section) };
        let found = shape.mass_properties();
        assert!((found.volume / volume - 1.0).abs() < 0.005);
        assert!((found.unit_inertia / (mean.element_sum() - mean)).abs_diff_eq(DVec3::ONE, 0.005));
        let furthest = inside.iter().map(|p| p.length()).fold(0.0, f64::max);
        assert!((1.0..1.01).contains(&(shape.outer_radius() / furthest)));

        // Two copies at one place are integrated along their chords.
        let part = Part {
            geometry: Geometry::Primitive(shape),
            position: DVec3::ZERO,
            orientation: DQuat::from_rotation_x(0.3),
        };
        let (twice, _) = Compound::new(&[part.clone(), part]).unwrap();
        assert!(
            (Shape::Compound(&twice, 1.0).mass_properties().volume / volume - 1.0).abs() < 0.005
        );
    }
}

#[test]
fn two_rings_whose_ridges_cross_have_a_contact_point_as_deep_as_their_overlap() {
    let at = |i: u32, j: u32| {
        let (around, across) =
            (2.0 * PI * f64::from(i % 16) / 16.0, 2.0 * PI * f64::from(j % 8) / 8.0);
        DQuat::from_rotation_y(around) * DVec3::new(5.0 + across.cos(), across.sin(), 0.0)
    };
    let cells = (0..16).flat_map(|i| (0..8).map(move |j| (i, j)));
    let triangles = cells.flat_map(|(i, j)| {
        [[at(i, j), at(i + 1, j), at(i + 1, j + 1)], [at(i, j), at(i + 1, j + 1), at(i, j + 1)]]
    });
    let (ring, _) = Mesh::new(&triangles.collect::<Vec<_>>()).unwrap();
    let upper = Placed {
        shape: Shape::Mesh(&ring, 1.0),
        position: DVec3::ZERO,
        orientation: DQuat::IDENTITY,
    };
    for k in (0..300).map(f64::from) {
        let swing =
            DQuat::from_scaled_axis(DVec3::new(k.sin(), (2.3 * k).sin(), (3.7 * k).sin()) * 0.3);
        let mut lower = Placed {
            position: swing * DVec3::Z * -7.0,
            orientation: swing * DQuat::from_rotation_z(PI / 2.0),
            ..upper
        };
        for _ in 0..10 {
            let gap = separation(&lower, &upper).distance;
            lower.position -= swing * DVec3::Z * (gap + 0.006);
        }
        let query = still_query(0.02, 1.0);
        let mut finder = CompositeManifolds::default();
        let deepest = finder.manifolds(&lower, &[(upper, query)])[0]
            .iter()
            .map(|point| point.gap)
            .fold(0.0, f64::min);
        assert!(deepest < separation(&lower, &upper).distance + 0.001, "{k}: {deepest}");
    }
}
