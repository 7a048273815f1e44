//! The periodic cell that deforms: set strain rates, held stresses, and what it reports.

use crate::test_scene::*;
use cairnsim::Component::{Xx, Xy, Xz, Yy, Yz, Zz};
use cairnsim::{
    CellReport, Deformation, Fill, Grains, Joint, Material, Measure, Method, Mortar, Plane, Shape,
    Work,
};

const RADIUS: f64 = 0.01;
const STRESS: f64 = 1000.0;

/// A cubic lattice of 5 × 5 × 5 bodies with this `spacing`, which fills its cell.
fn lattice(shape: Shape, spacing: f64, material: fn(Material) -> Material) -> TestScene {
    let mut scene = TestScene::of(0.5, material).periodic([5.0 * spacing; 3]);
    scene.world.set_gravity([0.0; 3]).unwrap();
    for k in 0..125 {
        let site = DVec3::from([k % 5, k / 5 % 5, k / 25].map(f64::from));
        scene.add(scene.body(shape.clone(), (site + 0.5) * spacing));
    }
    scene
}

/// `count` grains of these `shapes` at random, in a cube of this `side`.
fn sample(
    shapes: &[Shape],
    (count, side): (usize, f64),
    material: fn(Material) -> Material,
) -> TestScene {
    let mut scene = TestScene::of(0.4, material).periodic([side; 3]);
    scene.world.set_gravity([0.0; 3]).unwrap();
    let each = shapes.iter().map(|shape| (Grains::new(shape.clone(), scene.material), 1.0));
    let fill = Fill::of(Grains::mixture(each), cuboid(ORIGIN, [side; 3]));
    scene.world.add_fill(fill.count(count)).unwrap();
    scene
}

fn spheres() -> [Shape; 2] {
    [RADIUS, 0.8 * RADIUS].map(Shape::sphere)
}

fn elastic(material: Material) -> Material {
    material.youngs_modulus(1e8).poissons_ratio(0.25)
}

fn isotropic() -> Deformation {
    [Xx, Yy, Zz].into_iter().fold(Deformation::new(), |all, axis| all.stress(axis, |_| STRESS))
}

/// Makes `steps` steps of 1 ms, and returns the cell at the end and the work of all.
fn advance(scene: &mut TestScene, steps: usize) -> (CellReport, Work) {
    let report = scene.world.run(steps as f64 * 0.001, 0.001, |_| Ok(())).unwrap();
    assert!(report.overlap.depth < 0.0025, "{:?}", report.overlap);
    (scene.world.cell().unwrap(), report.work)
}

#[track_caller]
fn assert_within(value: f64, expected: f64, fraction: f64) {
    assert!((value - expected).abs() <= fraction * expected.abs(), "{value}, not {expected}");
}

/// The offsets between all pairs of bodies and their near images, from the lattice of the cell, by brute force.
fn offsets(scene: &TestScene) -> Vec<(DVec3, f64)> {
    let CellReport { lengths: [x, y, z], tilts: [xy, yz, xz], .. } = scene.world.cell().unwrap();
    let edges = glam::DMat3::from_cols_array(&[x, 0.0, 0.0, xy, y, 0.0, xz, yz, z]);
    let counts = (0..125).map(|k| DVec3::from([k % 5, k / 5 % 5, k / 25].map(f64::from)) - 2.0);
    let shifts: Vec<_> = counts.map(|counts| edges * counts).collect();
    let all: Vec<_> = scene.free().map(|own| (DVec3::from(own.position()), own.radius())).collect();
    let pairs = (0..all.len()).flat_map(|j| (0..j).map(move |k| (j, k)));
    let nearest = |(j, k): (usize, usize)| {
        let images = shifts.iter().map(|shift| all[j].0 - all[k].0 + shift);
        (images.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap(), all[j].1 + all[k].1)
    };
    pairs.map(nearest).collect()
}

#[test]
fn a_rigid_lattice_closes_up_and_then_carries_each_held_stress_on_its_columns() {
    let loads = [STRESS, 2.0 * STRESS, 3.0 * STRESS];
    for shape in [Shape::sphere(RADIUS), Shape::ellipsoid([RADIUS; 3])] {
        for integrator in INTEGRATORS {
            let mut scene = lattice(shape.clone(), 2.1 * RADIUS, |own| own).by(integrator);
            let each = [Xx, Yy, Zz].into_iter().zip(loads);
            let held =
                each.fold(Deformation::new(), |all, (axis, load)| all.stress(axis, move |_| load));
            scene.world.set_cell(held).unwrap();
            advance(&mut scene, 60);
            scene.world.record_contacts(true);
            let contacts = scene.world.step(0.001).unwrap().recorded_contacts;
            let cell = scene.world.cell().unwrap();
            for (axis, load) in loads.into_iter().enumerate() {
                assert_within(cell.lengths[axis], 10.0 * RADIUS, 1e-4);
                assert_within(cell.strain[axis], (2.0_f64 / 2.1).ln(), 0.01);
                assert_within(cell.stress[axis], load, 1e-3);
                assert_within(cell.fabric[axis], 1.0 / 3.0, 1e-3);
                let total: f64 =
                    contacts.iter().map(|own| own.force[axis] * own.normal[axis]).sum();
                assert_within(total / 125.0, load * (2.0 * RADIUS).powi(2), 1e-3);
            }
            assert_within(cell.solid_fraction, std::f64::consts::FRAC_PI_6, 1e-3);
            assert_within(cell.coordination, 6.0, 1e-6);
            assert_within(cell.deviator, 3.0_f64.sqrt() * STRESS, 1e-3);
        }
    }
}

#[test]
fn an_elastic_lattice_follows_hertz_under_a_set_rate_and_under_a_held_stress() {
    let modulus = 1e8 / (2.0 * (1.0 - 0.25 * 0.25));
    let force = |depth: f64| 4.0 / 3.0 * modulus * (RADIUS / 2.0 * depth.powi(3)).sqrt();
    let depth = 2.0 * RADIUS * (1.0 - (-0.002_f64).exp());
    let stress = force(depth) / (2.0 * RADIUS).powi(2);
    for control in [
        Deformation::new().rate(Zz, |_| -0.02).stage(0.1).rate(Zz, |_| 0.0),
        Deformation::new().stress(Zz, move |time| stress * (time / 0.1).min(1.0)),
    ] {
        let mut scene = lattice(Shape::sphere(RADIUS), 2.0 * RADIUS, elastic);
        scene.world.set_cell(control).unwrap();
        let (cell, work) = advance(&mut scene, 130);
        assert_within(cell.strain[2], -0.002, 0.005);
        assert_within(cell.stress[2], stress, 0.005);
        assert_within(cell.work - work.impacts, 125.0 * 0.4 * force(depth) * depth, 0.01);
    }
}

#[test]
fn a_free_grain_in_shear_flies_straight_through_the_sliding_images_of_its_cell() {
    let (rate, start, velocity) = (3.0, DVec3::new(0.3, 0.7, 0.5), DVec3::new(0.2, 1.3, 0.0));
    for integrator in INTEGRATORS {
        let mut scene = TestScene::weightless(0.5).periodic([1.0; 3]).by(integrator);
        let grain = scene.add(scene.sphere(RADIUS, start).velocity(velocity.into()));
        scene.world.set_cell(Deformation::new().rate(Xy, move |_| rate)).unwrap();
        let before = scene.energy();
        let (cell, work) = advance(&mut scene, 4100);
        // The grain's true velocity is its own plus the flow at its height over the centre of the cell.
        let free = start + (velocity + DVec3::X * rate * (start.y - 0.5)) * 4.1;
        let (layer, grain) = (free.y.floor(), scene.world.body(grain).unwrap());
        let expected = [(free.x - layer * rate * 4.1).rem_euclid(1.0), free.y - layer, 0.5];
        assert!(DVec3::from(grain.position()).distance(expected.into()) < 1e-9);
        assert_within(cell.tilts[0], 0.3, 1e-9);
        assert_within(work.walls, scene.energy() - before, 1e-9);
    }
}

#[test]
fn a_sample_is_consolidated_to_the_held_stress_by_love_and_webers_sum_over_its_contacts() {
    let mut scene = sample(&spheres(), (150, 0.1), |own| own);
    scene.world.set_cell(isotropic().stress(Xy, |_| 0.1 * STRESS)).unwrap();
    advance(&mut scene, 700);
    scene.world.record_contacts(true);
    let contacts = scene.world.step(0.001).unwrap().recorded_contacts;
    let cell = scene.world.cell().unwrap();
    let sum = |[row, column]: [usize; 2]| -> f64 {
        let radius = |id| scene.world.body(id).unwrap().radius();
        let each = contacts.iter().map(|own| {
            own.force[row] * own.normal[column] * (radius(own.bodies[0]) + radius(own.bodies[1]))
        });
        each.sum::<f64>() / cell.lengths.iter().product::<f64>()
    };
    (0..3).for_each(|axis| assert_within(sum([axis; 2]), STRESS, 0.02));
    assert_within(sum([0, 1]), 0.1 * STRESS, 0.1);
    assert_within(cell.stress[3], 0.1 * STRESS, 0.1);
    // Between random loose and random close packing.
    assert!((0.55..0.65).contains(&cell.solid_fraction), "{cell:?}");
}

#[test]
fn spheres_that_are_sheared_every_way_never_overlap_an_image() {
    let mut scene = sample(&spheres(), (120, 0.09), |own| own.restitution(0.5));
    let shears = [(Xy, 9.0), (Yz, -7.0), (Xz, 5.0)].into_iter();
    let all = shears.fold(Deformation::new(), |all, (own, rate)| all.rate(own, move |_| rate));
    scene.world.set_cell(all).unwrap();
    for _ in 0..12 {
        advance(&mut scene, 23);
        let gaps = offsets(&scene).into_iter().map(|(offset, radii)| offset.length() - radii);
        assert!(gaps.fold(f64::INFINITY, f64::min) > -0.0025 * RADIUS);
    }
}

#[test]
fn the_work_of_a_sheared_cell_is_its_stress_times_its_strain_and_the_grains_dissipate_it() {
    let rocks = [Shape::cuboid([0.016, 0.014, 0.012]), Shape::capsule(0.006, 0.01)];
    let materials: [fn(Material) -> Material; 3] =
        [|own| own.restitution(0.5), elastic, |own| own.rolling_friction(0.1).cohesion(0.02)];
    let scenes = materials.map(|material| sample(&spheres(), (150, 0.1), material));
    for mut scene in scenes.into_iter().chain([sample(&rocks, (120, 0.088), |own| own)]) {
        scene
            .world
            .set_cell(isotropic().stage(0.1).rate(Xy, |_| 2.0).rate(Xx, |_| 0.0).rate(Zz, |_| 0.0))
            .unwrap();
        let (mut last, _) = advance(&mut scene, 200);
        let (first, energy) = (last, scene.energy());
        let (mut work, mut of_stress, mut normal) = (Work::default(), 0.0, 0.0);
        for _ in 0..200 {
            let (cell, own) = advance(&mut scene, 1);
            let each = (0..6).map(|k| cell.stress[k] * (last.strain[k] - cell.strain[k]));
            of_stress += each.sum::<f64>() * cell.lengths.iter().product::<f64>();
            (last, normal) = (cell, normal + cell.stress[1] / 200.0);
            work += own;
        }
        assert_within(normal, STRESS, 0.02);
        assert_within(last.work - first.work, of_stress, 0.05);
        assert_within(work.walls - work.net() + scene.energy() - energy, work.walls, 0.08);
    }
}

#[test]
fn discs_in_a_plane_hold_a_stress_over_their_thickness_and_keep_their_area_in_pure_shear() {
    let mut scene = TestScene::weightless(0.5).periodic([0.21, 0.0, 0.21]);
    scene.world.set_plane(Plane::Xz).unwrap();
    for k in 0..100 {
        let site = DVec3::new(f64::from(k % 10), 0.0, f64::from(k / 10)) * 0.021;
        scene.add(scene.sphere(RADIUS, site));
    }
    let held = Deformation::new().stress(Xx, |_| STRESS).stress(Zz, |_| 2.0 * STRESS);
    assert!(scene.world.set_cell(held.clone().rate(Xy, |_| 1.0)).is_err());
    scene.world.set_cell(held).unwrap();
    let (cell, _) = advance(&mut scene, 60);
    assert_within(cell.lengths[1], 2.0 * RADIUS, 1e-9);
    assert_within(cell.solid_fraction, std::f64::consts::FRAC_PI_6, 1e-3);
    assert_within(cell.pressure, 1.5 * STRESS, 1e-3);
    assert_within(cell.deviator, STRESS, 1e-3);

    scene.world.set_cell(Deformation::new().rate(Xx, |_| 1.0).rate(Zz, |_| 1.0)).unwrap();
    let (loose, _) = advance(&mut scene, 200);
    scene.world.set_cell(Deformation::new().rate(Xx, |_| 1.0).rate(Zz, |_| -1.0)).unwrap();
    let (sheared, _) = advance(&mut scene, 100);
    assert_within(sheared.solid_fraction, loose.solid_fraction, 1e-12);
    assert_within(sheared.lengths[0], cell.lengths[0] * 0.3_f64.exp(), 1e-9);
}

#[test]
fn a_cemented_lattice_holds_a_tension_below_its_strength_and_breaks_above_it() {
    let mut scene =
        lattice(Shape::cuboid([0.02; 3]), 0.02, |own| own.bond(Mortar::new(STRESS, STRESS)));
    let bonds = scene.world.bond().unwrap();
    let pull = Deformation::new().stress(Zz, |_| -0.8 * STRESS);
    scene.world.set_cell(pull.stage(0.02).stress(Zz, |_| -1.3 * STRESS)).unwrap();
    let (cell, _) = advance(&mut scene, 20);
    assert_within(cell.stress[2], -0.8 * STRESS, 0.01);
    assert!(scene.world.bonds() == bonds && cell.strain[2].abs() < 1e-5);
    let (cell, _) = advance(&mut scene, 50);
    assert!(scene.world.bonds() < bonds && cell.strain[2] > 0.01);
}

#[test]
fn a_cell_goes_on_with_the_same_bits_from_a_snapshot_and_on_any_number_of_threads() {
    let shapes = [Shape::sphere(RADIUS), Shape::sphere(0.8 * RADIUS), Shape::cuboid([0.014; 3])];
    let build = |count| {
        let mut scene = sample(&shapes, (count, 0.11), |own| own.restitution(0.3));
        scene.world.limit_tiles(64);
        let test = isotropic().max_rate(20.0).stage(0.02).rate(Xz, |time| 400.0 * time);
        scene.world.set_cell(test).unwrap();
        scene.world
    };
    let (mut whole, mut blank) = (build(200), build(0));
    whole.set_threads(1).unwrap();
    blank.set_threads(3).unwrap();
    let mut broken = whole.clone();
    for _ in 0..60 {
        let mut snapshot = Vec::new();
        broken.save(&mut snapshot).unwrap();
        broken = blank.clone();
        assert!(broken.restore(&snapshot[..]).unwrap());
        assert_eq!(whole.cell(), broken.cell());
        let reports =
            [&mut whole, &mut broken].map(|world| format!("{:?}", world.step(0.001).unwrap()));
        assert_eq!((&reports[0], whole.state_hash()), (&reports[1], broken.state_hash()));
    }
}

#[test]
fn what_a_cell_cannot_have_is_refused_whether_it_comes_before_or_after() {
    let edits: [fn(&mut TestScene); 6] = [
        |scene| scene.world.set_gravity([0.0, 0.0, -G]).unwrap(),
        |scene| _ = scene.add(scene.sphere(0.001, ORIGIN).fixed()),
        |scene| _ = scene.world.add_outlet(cuboid(ORIGIN, [0.01; 3])),
        |scene| _ = scene.world.add_measure(Measure::region(cuboid(ORIGIN, [0.01; 3]))),
        |scene| scene.configure(|solver| solver.method = Method::Newton),
        |scene| {
            let body = scene.world.bodies().next().unwrap().id();
            scene.join(Joint::hinge(None, body, ORIGIN, Y));
        },
    ];
    let new = || lattice(Shape::sphere(RADIUS), 2.1 * RADIUS, |own| own);
    for edit in edits {
        let (mut before, mut after) = (new(), new());
        edit(&mut before);
        let refusal = before.world.set_cell(isotropic()).unwrap_err();
        after.world.set_cell(isotropic()).unwrap();
        edit(&mut after);
        assert_eq!(after.world.step(0.001).unwrap_err(), refusal);
    }
    assert!(
        TestScene::weightless(0.5).periodic([1.0, 1.0, 0.0]).world.set_cell(isotropic()).is_err()
    );

    let mut scene = TestScene::weightless(0.5).periodic([0.1; 3]);
    scene.add(scene.sphere(RADIUS, ORIGIN));
    scene.world.set_cell(isotropic()).unwrap();
    let error = scene.world.run(10.0, 0.001, |_| Ok(())).unwrap_err();
    assert!(error.to_string().contains("use more grains"), "{error}");
}
