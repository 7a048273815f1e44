//! Piles of many bodies: their weight on the walls, their packing, and the same bits on any number of threads.

use crate::test_scene::*;
use cairnsim::{Fill, Grains, Motion, Region, Shape};

#[test]
fn the_walls_of_a_settled_bin_carry_its_weight() {
    let mut scene = TestScene::new(0.5);
    let walls = scene.bin(DVec3::ZERO, 0.2);
    scene.pour(1500, 0.2, 0.6);
    scene.run(2.0, 0.005);
    let total: DVec3 = walls.map(|wall| scene.force(wall)).iter().sum();
    assert_below((total + DVec3::Z * scene.weight()).length(), 0.01 * scene.weight());
    // The Janssen effect: friction passes a part of the weight to the side walls.
    assert!(-scene.force(walls[0]).z < 0.95 * scene.weight());
}

/// Pours a pile and returns its solid fraction. The bed's depth is taken as twice the mean height of its grains.
fn solid_fraction_of_pile(scale: f64, corner: DVec3) -> f64 {
    let (mut scene, side) = (TestScene::new(0.5), 0.25 * scale);
    scene.bin(corner, side);
    let region =
        Region::cuboid(corner.into(), (corner + DVec3::new(side, side, 0.7 * scale)).into())
            .unwrap();
    let fill = Fill::spheres(2500, [0.009 * scale, 0.011 * scale], scene.material, region);
    let grains = scene.world.add_fill(fill).unwrap();
    scene.run(scale.sqrt(), 0.005 * scale.sqrt());
    let mean_height =
        grains.iter().map(|&id| scene.position(id).z - corner.z).sum::<f64>() / 2500.0;
    scene.weight() / G / 1000.0 / (side * side * 2.0 * mean_height)
}

#[test]
fn a_pile_packs_alike_at_any_scale_and_far_from_the_origin() {
    let cases =
        [(1.0, DVec3::ZERO), (1e-3, DVec3::ZERO), (1e3, DVec3::ZERO), (1.0, DVec3::splat(1000.0))];
    let fractions = cases.map(|(scale, corner)| solid_fraction_of_pile(scale, corner));
    for fraction in fractions {
        assert!(fractions.iter().all(|other| (fraction - other).abs() < 0.01), "{fractions:?}");
        // The range is that of random loose packing, lowered because spheres pack less densely beside walls.
        assert!((0.52..0.59).contains(&fraction), "{fractions:?}");
    }
}

#[test]
fn the_bits_do_not_depend_on_the_number_of_threads() {
    for precision in precisions() {
        let hashes = [1, 2, 7].map(|threads| {
            let mut scene = TestScene::new(0.5);
            scene.world.set_threads(threads).unwrap();
            scene.configure(|solver| solver.precision = precision);
            let walls = scene.bin(DVec3::ZERO, 0.4);
            let bar = scene.add(scene.cuboid([0.2, 0.03, 0.03], [0.2, 0.2, 0.1]));
            scene
                .world
                .add_joint(cairnsim::Joint::hinge(None, bar, [0.15, 0.2, 0.1], [0.0, 1.0, 0.0]))
                .unwrap();
            scene.add(scene.cuboid([0.05; 3], [0.3, 0.1, 0.2]));
            scene.pour(4000, 0.4, 0.4);
            let drain = scene.world.add_outlet(Region::sphere([0.1, 0.1, 0.0], 0.05).unwrap());
            scene.run(0.3, 0.005);
            (
                scene.world.state_hash(),
                scene.force(walls[0]),
                scene.world.energy(),
                scene.world.outlet(drain),
            )
        });
        assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
    }
}

#[test]
fn grains_pour_over_a_sphere_a_hundred_times_their_size() {
    let mut scene = TestScene::new(0.5);
    let floor = scene.floor();
    let boulder = scene.add(scene.sphere(1.0, [0.0, 0.0, 1.0]));
    let region = Region::cuboid([-0.2, -0.2, 1.98], [0.2, 0.2, 2.1]).unwrap();
    let grains =
        scene.world.add_fill(Fill::spheres(1000, [0.01; 2], scene.material, region)).unwrap();
    scene.run(0.4, 0.005);
    for grain in grains {
        let clearance = scene.position(grain).distance(scene.position(boulder)) - 1.01;
        assert!((-0.002 * 0.01..0.1).contains(&clearance), "{clearance}");
    }
    assert_near(-scene.force(floor).z, scene.weight(), 0.01);
}

#[test]
fn a_collapsing_cloud_keeps_its_momentum() {
    let mut scene = TestScene::weightless(0.5);
    for (x, speed) in [(-0.15, 101.0), (0.15, 99.0)] {
        let fill = Fill::spheres(
            500,
            [0.009, 0.011],
            scene.material,
            Region::sphere([x, 0.0, 0.0], 0.14).unwrap(),
        );
        scene.world.add_fill(fill.velocity([speed, 0.0, 0.0])).unwrap();
    }
    let momentum = |scene: &TestScene| -> DVec3 {
        scene
            .world
            .bodies()
            .map(|body| (DVec3::from(body.velocity()) - DVec3::X * 100.0) * body.mass())
            .sum()
    };
    let (before, energy) = (momentum(&scene), scene.world.energy().kinetic);
    scene.run(0.15, 0.0002);
    assert_below(momentum(&scene).distance(before), 1e-5 * scene.weight() / G);
    assert!(scene.world.energy().kinetic < energy - 0.5);
}

/// Pours grains of a `shape` into a bin, while all move at a `velocity`, and checks the bed that they settle into.
fn check_settled_bed(shape: &Shape, velocity: DVec3) {
    let mut scene = TestScene::new(0.5);
    let sides =
        [(DVec3::Z, 0.0), (DVec3::X, 0.0), (DVec3::Y, 0.0), (-DVec3::X, 0.2), (-DVec3::Y, 0.2)];
    let walls = sides.map(|(normal, offset)| {
        let wall = scene.body(Shape::plane(normal.into()), -normal * offset);
        let motion = Motion::new().translate(move |t| (velocity * t).into());
        scene.add(if velocity == DVec3::ZERO { wall } else { wall.motion(motion) })
    });
    let fill =
        Fill::of(Grains::new(shape.clone(), scene.material), cuboid(ORIGIN, [0.2, 0.2, 0.4]));
    scene.world.add_fill(fill.count(150).velocity(velocity.into())).unwrap();
    scene.run(1.2, 0.004);
    // A new world measures every pair afresh, and so shows whether kept manifolds and bounds have hidden anything.
    let mut copy = TestScene::weightless(0.5);
    copy.configure(|solver| solver.max_overlap = 0.1);
    copy.bin(velocity * 1.2, 0.2);
    for body in scene.free() {
        copy.add(copy.body(shape.clone(), body.position()).orientation(body.orientation()));
    }
    assert_below(copy.step(1e-4).overlap.depth, 0.00201);
    let total: DVec3 = walls.map(|wall| scene.force(wall)).iter().sum();
    assert_below((total + DVec3::Z * scene.weight()).length(), 0.05 * scene.weight());
}

#[test]
fn a_settled_bed_of_any_shape_keeps_its_overlap_and_loads_its_walls_with_its_weight() {
    for shape in sample_shapes().iter().filter(|shape| !matches!(shape, Shape::Mesh { .. })) {
        check_settled_bed(shape, DVec3::ZERO);
    }
}

#[test]
fn a_bed_that_moves_as_a_whole_keeps_its_overlap_and_its_weight() {
    for shape in
        [Shape::sphere(0.012), Shape::cuboid([0.03, 0.02, 0.02]), Shape::capsule(0.008, 0.02)]
    {
        check_settled_bed(&shape, DVec3::new(0.3, -0.2, 0.1));
    }
}

#[test]
fn grains_with_straight_edges_gain_no_energy_in_short_steps() {
    let corners = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]];
    let tetrahedron = Shape::hull(&corners.map(|corner| corner.map(|x| 0.004 * x))).unwrap();
    for shape in [Shape::cylinder(0.005, 0.015), tetrahedron] {
        let mut scene = TestScene::new(0.5);
        scene.bin(DVec3::ZERO, 0.08);
        // The floor is a trough of facets, whose crease and slopes cut across the grains' edges.
        for side in [0.0, 0.08] {
            let [a, b, c, d] =
                [[0.04, 0.0, 0.0], [0.04, 0.08, 0.0], [side, 0.08, 0.01], [side, 0.0, 0.01]];
            scene.wall(&[[a, b, c], [a, c, d]]);
        }
        let region = cuboid([0.0, 0.0, 0.01], [0.08, 0.08, 0.13]);
        scene
            .world
            .add_fill(Fill::of(Grains::new(shape, scene.material), region).count(150))
            .unwrap();
        let (mut gained, first) = (0.0, scene.energy());
        for _ in 0..1000 {
            let before = scene.energy();
            scene.world.step(0.0002).unwrap();
            gained += (scene.energy() - before).max(0.0);
        }
        assert_below(gained, 0.01 * (first - scene.energy()));
    }
}

#[test]
fn an_ellipsoid_that_rocks_slowly_on_a_floor_of_many_free_slabs_keeps_its_amplitude() {
    let mut scene = TestScene::new(0.5);
    scene.floor();
    for k in 0..121 {
        scene.add(scene.cuboid([0.1; 3], [0.1 * f64::from(k % 11), 0.1 * f64::from(k / 11), 0.05]));
    }
    let ([a, c], tilt) = ([0.024, 0.02], 0.005_f64);
    let height = (a * tilt.sin()).hypot(c * tilt.cos());
    let body = scene.body(Shape::ellipsoid([a, 0.03, c]), [0.5, 0.5, 0.1 + height]);
    let body = scene.add(body.rotation(Y, tilt));
    scene.run(2.0, 0.002);
    let tilts = (0..500).map(|_| {
        scene.step(0.002);
        scene.axis(body, DVec3::Z).x.abs()
    });
    assert_near(tilts.fold(0.0, f64::max), tilt, 0.05);
}

#[test]
fn a_block_creeps_across_a_floor_of_many_free_slabs_and_tips_off_its_edge() {
    let mut scene = TestScene::new(0.1);
    scene.floor();
    for k in 0..121 {
        let position = [-0.1 - 0.2 * f64::from(k % 11), 0.2 * f64::from(k / 11 - 5), 0.1];
        scene.add(scene.cuboid([0.2; 3], position).mass(100.0));
    }
    // It moves so little in a step that it keeps its manifolds. It crosses one seam on its way.
    let block =
        scene.cuboid([0.1; 3], [-0.3, 0.0, 0.25]).mass(1.0).force([0.1 * G + 0.02, 0.0, 0.0]);
    let block = scene.add(block);
    // The normal force acts `μ × 0.05` ahead of the centre, and so reaches the edge after 5.43 s.
    scene.run(5.38, 0.002);
    assert_near(scene.velocity(block).x, 0.02 * 5.38, 0.01);
    assert_below(scene.spin(block).length(), 1e-3);
    scene.run(0.15, 0.002);
    assert!(scene.spin(block).y > 0.1, "{}", scene.spin(block));
}
