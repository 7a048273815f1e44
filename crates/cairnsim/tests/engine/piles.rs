use crate::stage::*;
use cairnsim::{Fill, Region};

#[test]
fn the_walls_of_a_settled_bin_carry_its_weight() {
    let mut stage = Stage::new(0.5);
    let walls = stage.bin(DVec3::ZERO, 0.2);
    stage.pour(1500, 0.2, 0.6);
    stage.run(2.0, 0.005);
    let total: DVec3 = walls.map(|wall| stage.force(wall)).iter().sum();
    assert_below((total + DVec3::Z * stage.weight()).length(), 0.01 * stage.weight());
    // Janssen: friction hands some of it to the sides.
    assert!(-stage.force(walls[0]).z < 0.95 * stage.weight());
}

/// From the mean height, which for an even bed is half its depth.
fn solid_fraction_of_pile(scale: f64, corner: DVec3) -> f64 {
    let (mut stage, side) = (Stage::new(0.5), 0.25 * scale);
    stage.bin(corner, side);
    let region =
        Region::cuboid(corner.into(), (corner + DVec3::new(side, side, 0.7 * scale)).into())
            .unwrap();
    let fill = Fill::spheres(2500, [0.009 * scale, 0.011 * scale], stage.material, region);
    let grains = stage.world.add_fill(fill).unwrap();
    stage.run(scale.sqrt(), 0.005 * scale.sqrt());
    let mean_height =
        grains.iter().map(|&id| stage.position(id).z - corner.z).sum::<f64>() / 2500.0;
    stage.weight() / G / 1000.0 / (side * side * 2.0 * mean_height)
}

#[test]
fn a_pile_packs_alike_at_any_scale_and_far_from_the_origin() {
    let cases =
        [(1.0, DVec3::ZERO), (1e-3, DVec3::ZERO), (1e3, DVec3::ZERO), (1.0, DVec3::splat(1000.0))];
    let fractions = cases.map(|(scale, corner)| solid_fraction_of_pile(scale, corner));
    for fraction in fractions {
        assert!(fractions.iter().all(|other| (fraction - other).abs() < 0.01), "{fractions:?}");
        // Random loose packing, less the room that walls take.
        assert!((0.52..0.59).contains(&fraction), "{fractions:?}");
    }
}

#[test]
fn the_bits_do_not_depend_on_the_number_of_threads() {
    for precision in precisions() {
        let hashes = [1, 2, 7].map(|threads| {
            let mut stage = Stage::new(0.5);
            stage.world.set_threads(threads).unwrap();
            stage.configure(|solver| solver.precision = precision);
            let walls = stage.bin(DVec3::ZERO, 0.4);
            let bar = stage.add(stage.cuboid([0.2, 0.03, 0.03], [0.2, 0.2, 0.1]));
            stage
                .world
                .add_joint(cairnsim::Joint::hinge(None, bar, [0.15, 0.2, 0.1], [0.0, 1.0, 0.0]))
                .unwrap();
            stage.add(stage.cuboid([0.05; 3], [0.3, 0.1, 0.2]));
            stage.pour(4000, 0.4, 0.4);
            let drain = stage.world.add_outlet(Region::sphere([0.1, 0.1, 0.0], 0.05).unwrap());
            stage.run(0.3, 0.005);
            (
                stage.world.state_hash(),
                stage.force(walls[0]),
                stage.world.energy(),
                stage.world.outlet(drain),
            )
        });
        assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
    }
}

#[test]
fn grains_pour_over_a_sphere_a_hundred_times_their_size() {
    let mut stage = Stage::new(0.5);
    let floor = stage.floor();
    let boulder = stage.add(stage.sphere(1.0, [0.0, 0.0, 1.0]));
    let region = Region::cuboid([-0.2, -0.2, 1.98], [0.2, 0.2, 2.1]).unwrap();
    let grains =
        stage.world.add_fill(Fill::spheres(1000, [0.01; 2], stage.material, region)).unwrap();
    stage.run(0.4, 0.005);
    for grain in grains {
        let clearance = stage.position(grain).distance(stage.position(boulder)) - 1.01;
        assert!((-0.002 * 0.01..0.1).contains(&clearance), "{clearance}");
    }
    assert_near(-stage.force(floor).z, stage.weight(), 0.01);
}

#[test]
fn a_collapsing_cloud_keeps_its_momentum() {
    let mut stage = Stage::weightless(0.5);
    for (x, speed) in [(-0.15, 101.0), (0.15, 99.0)] {
        let fill = Fill::spheres(
            500,
            [0.009, 0.011],
            stage.material,
            Region::sphere([x, 0.0, 0.0], 0.14).unwrap(),
        );
        stage.world.add_fill(fill.velocity([speed, 0.0, 0.0])).unwrap();
    }
    let momentum = |stage: &Stage| -> DVec3 {
        stage
            .world
            .bodies()
            .map(|body| (DVec3::from(body.velocity()) - DVec3::X * 100.0) * body.mass())
            .sum()
    };
    let (before, energy) = (momentum(&stage), stage.world.energy().kinetic);
    stage.run(0.15, 0.0002);
    assert_below(momentum(&stage).distance(before), 1e-5 * stage.weight() / G);
    assert!(stage.world.energy().kinetic < energy - 0.5);
}
