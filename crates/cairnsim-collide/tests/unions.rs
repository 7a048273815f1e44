//! The mass of solids that overlap or share faces, against slices and against counts of unit cubes.

use cairnsim_collide::{Compound, Geometry, Hull, MassProperties, Mesh, Part, Placed, Shape};
use glam::{DMat3, DQuat, DVec3, IVec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashSet;
use std::f64::consts::PI;
use std::sync::Arc;

/// A volume, its centre of mass, and its inertia tensor per unit mass.
#[derive(Debug)]
struct Inertia {
    volume: f64,
    centre: DVec3,
    tensor: DMat3,
}

impl Inertia {
    fn of(MassProperties { volume, unit_inertia, axes }: MassProperties, centre: DVec3) -> Self {
        let axes = DMat3::from_quat(axes);
        Self {
            volume,
            centre,
            tensor: axes * DMat3::from_diagonal(unit_inertia) * axes.transpose(),
        }
    }

    fn of_parts(parts: &[Part]) -> Self {
        let (compound, centre) = Compound::new(parts).unwrap();
        Self::of(Shape::Compound(&compound, 1.0).mass_properties(), centre)
    }

    fn of_mesh(triangles: &[[DVec3; 3]]) -> Self {
        let (mesh, centre) = Mesh::new(triangles).unwrap();
        let inertia = Self::of(Shape::Mesh(&mesh, 1.0).mass_properties(), centre);
        // A run writes a mesh's repaired triangles to its results, so building a mesh from them must give the same
        // volume.
        let again = Mesh::new(&mesh.triangles().collect::<Vec<_>>()).unwrap().0;
        assert!(
            (Shape::Mesh(&again, 1.0).mass_properties().volume / inertia.volume - 1.0).abs() < 1e-3
        );
        inertia
    }

    /// The exact inertia of the unit cubes that any of the blocks covers.
    fn of_cubes(blocks: &[Block]) -> Self {
        let all = (0..1000).map(|k| IVec3::new(k % 10, k / 10 % 10, k / 100));
        let covered = |cube: &IVec3| {
            blocks.iter().any(|[low, high]| cube.cmpge(*low).all() && cube.cmplt(*high).all())
        };
        let centres: Vec<_> = all.filter(covered).map(|cube| cube.as_dvec3() + 0.5).collect();
        let volume = centres.len() as f64;
        let centre = centres.iter().sum::<DVec3>() / volume;
        let inertia = centres.iter().map(|at| at - centre).map(|r| {
            DMat3::IDENTITY * (r.length_squared() + 1.0 / 6.0)
                - DMat3::from_cols(r * r.x, r * r.y, r * r.z)
        });
        Self { volume, centre, tensor: inertia.sum::<DMat3>() / volume }
    }

    /// The inertia of a solid of revolution about z, whose squared radius at each height is `squared`.
    fn of_slices([low, high]: [f64; 2], squared: impl Fn(f64) -> f64) -> Self {
        let dz = (high - low) / 20_000.0;
        let slices = (0..20_000).map(|k| low + (f64::from(k) + 0.5) * dz).map(|z| (z, squared(z)));
        let slices: Vec<_> = slices.collect();
        let sum = |f: &dyn Fn(f64, f64) -> f64| {
            slices.iter().map(|&(z, r2)| PI * r2 * dz * f(z, r2)).sum::<f64>()
        };
        let volume = sum(&|_, _| 1.0);
        let centre = sum(&|z, _| z) / volume;
        let across = sum(&|z, r2| r2 / 4.0 + (z - centre).powi(2));
        let moments = DVec3::new(across, across, sum(&|_, r2| r2 / 2.0)) / volume;
        Self { volume, centre: DVec3::Z * centre, tensor: DMat3::from_diagonal(moments) }
    }

    #[track_caller]
    fn assert_near(&self, right: &Self) {
        let moments = right.tensor.diagonal();
        let is_near = (self.volume / right.volume - 1.0).abs() < 1e-3
            && self.centre.distance(right.centre) < 1e-3 * moments.max_element().sqrt()
            && (self.tensor.diagonal() / moments).abs_diff_eq(DVec3::ONE, 1e-3)
            && self.tensor.abs_diff_eq(right.tensor, 1e-3 * moments.max_element());
        assert!(is_near, "{self:?} against {right:?}");
    }
}

/// An axis-aligned box with integer coordinates, as its least and its greatest corner.
type Block = [IVec3; 2];

fn part(shape: Shape<'static>, position: DVec3) -> Part {
    Part { geometry: Geometry::Primitive(shape), position, orientation: DQuat::IDENTITY }
}

fn block_part([low, high]: &Block) -> Part {
    part(Shape::Box { half: (high - low).as_dvec3() / 2.0 }, (high + low).as_dvec3() / 2.0)
}

/// The triangles of a block, wound outwards. `mirror` splits each face along its other diagonal.
fn block_surface(block: &Block, mirror: bool) -> Vec<[DVec3; 3]> {
    let (Part { geometry, position, orientation }, mut triangles) = (block_part(block), Vec::new());
    Placed { shape: geometry.shape(), position, orientation }.surface(&mut triangles);
    let mirrored = |[a, b, c]: [DVec3; 3]| [c, b, a].map(|p| p.with_x(2.0 * position.x - p.x));
    triangles.into_iter().map(|corners| if mirror { mirrored(corners) } else { corners }).collect()
}

fn blocks() -> impl Strategy<Value = Vec<(Block, bool)>> {
    let block = ([0..3, 0..3, 0..3], [1..3, 1..3, 1..3], any::<bool>());
    let block = block.prop_map(|(low, size, mirror)| {
        ([IVec3::from(low), IVec3::from(low) + IVec3::from(size)], mirror)
    });
    prop::collection::vec(block, 2..7)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn blocks_that_touch_and_overlap_weigh_as_the_cubes_that_they_cover(given in blocks()) {
        let blocks: Vec<_> = given.iter().map(|block| block.0).collect();
        let right = Inertia::of_cubes(&blocks);
        Inertia::of_parts(&blocks.iter().map(block_part).collect::<Vec<_>>()).assert_near(&right);
        let mesh = given.iter().flat_map(|(block, mirror)| block_surface(block, *mirror));
        Inertia::of_mesh(&mesh.collect::<Vec<_>>()).assert_near(&right);
    }
}

#[test]
fn cubes_that_share_faces_weigh_the_same_however_the_faces_are_stored() {
    let cubes = (0..27).map(|k| IVec3::new(k % 3, k / 3 % 3, k / 9)).map(|low| [low, low + 1]);
    let hollow: Vec<_> = cubes.clone().filter(|cube| cube[0] != IVec3::ONE).collect();
    let portal: Vec<_> = cubes.filter(|[at, _]| at.y == 0 && (at.x != 1 || at.z == 2)).collect();
    for (cubes, mirrored) in [(&hollow, false), (&hollow, true), (&portal, false), (&portal, true)]
    {
        let mirror = |cube: &Block| mirrored && cube[0].element_sum() % 2 == 1;
        let mut mesh: Vec<_> = cubes.iter().flat_map(|c| block_surface(c, mirror(c))).collect();
        Inertia::of_mesh(&mesh).assert_near(&Inertia::of_cubes(cubes));
        mesh.iter_mut().step_by(5).for_each(|triangle| triangle.reverse());
        Inertia::of_mesh(&mesh).assert_near(&Inertia::of_cubes(cubes));
        if cubes.len() == portal.len() {
            let mut seen = HashSet::new();
            mesh.retain(|triangle| seen.insert(triangle.iter().sum::<DVec3>().as_ivec3()));
            Inertia::of_mesh(&mesh).assert_near(&Inertia::of_cubes(cubes));
        }
    }
}

#[test]
fn a_clump_of_any_number_of_spheres_weighs_as_its_slices() {
    for (count, length) in [(2, 0.3), (100, 2.0), (300, 2.0), (2000, 2.0), (2000, 3000.0)] {
        let centres: Vec<_> =
            (0..count).map(|k| length * f64::from(k) / f64::from(count - 1)).collect();
        let spheres = centres.iter().map(|z| part(Shape::Sphere { radius: 1.0 }, DVec3::Z * z));
        let pitch = centres[1];
        let squared = |z: f64| 1.0 - (z - ((z / pitch).round() * pitch).clamp(0.0, length)).powi(2);
        let right = Inertia::of_slices([-1.0, length + 1.0], squared);
        Inertia::of_parts(&spheres.collect::<Vec<_>>()).assert_near(&right);
    }
}

#[test]
fn every_kind_of_part_adds_only_what_sticks_out() {
    let parts = [
        part(Shape::Capsule { radius: 0.5, half: 1.0 }, DVec3::ZERO),
        part(Shape::Cylinder { radius: 1.0, half: 0.25 }, DVec3::Z * 0.75),
        part(Shape::Ellipsoid { radii: DVec3::new(0.8, 0.8, 0.4) }, DVec3::NEG_Z),
    ];
    let inner: Vec<_> = block_surface(&[IVec3::ZERO, IVec3::ONE], false).concat();
    let hull = Geometry::Hull(Arc::new(Hull::new(&inner).unwrap().0), 0.7);
    let hidden = Part { geometry: hull, position: DVec3::ZERO, orientation: DQuat::IDENTITY };
    let squared = |z: f64| {
        let capsule = 0.25 - (z.abs() - 1.0).max(0.0).powi(2);
        let ellipsoid = 0.64 * (1.0 - ((z + 1.0) / 0.4).powi(2));
        capsule.max(ellipsoid).max(if (0.5..1.0).contains(&z) { 1.0 } else { 0.0 })
    };
    let all = [&parts[..], &[hidden]].concat();
    Inertia::of_parts(&all).assert_near(&Inertia::of_slices([-1.5, 1.5], squared));
}

#[test]
fn no_face_is_lost_as_a_wall_whatever_it_bounds() {
    let mut mesh = block_surface(&[IVec3::ZERO, IVec3::ONE], false);
    mesh.extend(block_surface(&[IVec3::X, IVec3::ONE + IVec3::X], false));
    // Two faces that enclose nothing, beside the solids.
    let flat = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y].map(|corner| corner - DVec3::Z);
    let sheets = [[0, 1, 2], [0, 2, 3], [1, 0, 3], [1, 3, 2]].map(|three| three.map(|k| flat[k]));
    for triangles in [mesh.clone(), [&mesh[..], &sheets].concat()] {
        let (mesh, centre) = Mesh::new(&triangles).unwrap();
        let middle = |corners: &[DVec3; 3]| corners.iter().sum::<DVec3>() / 3.0 - centre;
        assert!(
            triangles.iter().all(|corners| mesh.nearest_within(middle(corners), 1e-9).is_some())
        );
    }
}

#[test]
fn a_shell_within_another_is_a_cavity_unless_a_part_fills_it() {
    let outer = block_surface(&[IVec3::ZERO, IVec3::splat(3)], false);
    let part = block_surface(&[IVec3::ONE, IVec3::splat(2)], false);
    let cavity: Vec<_> = part.iter().map(|&[a, b, c]| [c, b, a]).collect();
    for (inner, volume, is_ambiguous) in [
        (cavity.clone(), 26.0, false),
        (part.clone(), 26.0, true),
        ([cavity, part].concat(), 27.0, false),
    ] {
        let mesh = Mesh::new(&[&outer[..], &inner].concat()).unwrap().0;
        assert!((Shape::Mesh(&mesh, 1.0).mass_properties().volume / volume - 1.0).abs() < 1e-3);
        assert_eq!(mesh.has_ambiguous_cavity, is_ambiguous);
    }
}
