//! Periodic boundaries: bodies, walls and joints behave across a periodic face as they do inside the cell.

use crate::test_scene::*;
use cairnsim::{Body, BodyId, Fill, Grains, Joint, Measure, Mortar, Shape};

/// Runs the bodies that `add` makes twice, in the middle of the periodic cell and across its corner. They must end with
/// the same relative positions and the same velocities.
#[track_caller]
fn assert_seamless(
    scene: impl Fn() -> TestScene,
    time: f64,
    add: impl Fn(&mut TestScene, DVec3) -> Vec<BodyId>,
) {
    let ends = [DVec3::new(0.5, 0.5, 0.0), DVec3::ZERO].map(|centre| {
        let mut scene = scene().periodic([1.0, 1.0, 0.0]);
        let bodies = add(&mut scene, centre);
        scene.run(time, 0.002);
        let end = |&id: &BodyId| {
            let place = scene.position(id) - centre;
            [place - place.round().with_z(0.0), scene.velocity(id), 0.02 * scene.spin(id)]
        };
        bodies.iter().flat_map(end).collect::<Vec<_>>()
    });
    assert!(ends[0].iter().zip(&ends[1]).all(|(a, b)| a.distance(*b) < 2e-4), "{ends:?}");
}

fn in_cell(place: DVec3) -> DVec3 {
    place - place.floor().with_z(0.0)
}

#[test]
fn bodies_of_every_shape_collide_across_a_face_as_within() {
    for shape in sample_shapes() {
        assert_seamless(
            || TestScene::weightless(0.3),
            0.1,
            |scene, centre| {
                let places = [DVec3::new(-0.04, -0.002, 0.0), DVec3::new(0.04, 0.003, 0.001)];
                let body = |at: DVec3| {
                    scene
                        .body(shape.clone(), in_cell(centre + at))
                        .rotation([1.0, 2.0, 3.0], 20.0 * at.x)
                        .velocity([-10.0 * at.x, 0.0, 0.0])
                };
                places.map(body).map(|body| scene.add(body)).into()
            },
        );
    }
}

#[test]
fn elastic_spheres_swap_velocities_across_a_corner() {
    let mut scene = TestScene::of(0.0, |material| material.restitution(1.0)).periodic([1.0; 3]);
    scene.world.set_gravity(ORIGIN).unwrap();
    let ids = [scene.sphere(0.05, [0.9; 3]).velocity([1.0; 3]), scene.sphere(0.05, [0.05; 3])]
        .map(|body| scene.add(body));
    scene.run(0.2, 0.002);
    assert_below(scene.velocity(ids[0]).length(), 1e-4);
    assert_below(scene.velocity(ids[1]).distance(DVec3::ONE), 1e-4);
}

#[test]
fn nothing_trips_on_the_seam_of_any_floor() {
    let floors = |scene: &TestScene| {
        [
            scene.body(Shape::plane(Z), ORIGIN),
            scene.cuboid([1.0, 1.0, 0.1], [0.5, 0.5, -0.05]).fixed(),
            scene.cuboid([30.0, 7.0, 0.1], [3.0, -2.0, -0.05]).fixed(),
            scene
                .body(Shape::mesh(&sheet([3, 4], |u, v| DVec3::new(u, v, 0.0))).unwrap(), ORIGIN)
                .fixed(),
        ]
    };
    for k in 0..4 {
        let mut scene = TestScene::new(0.5).periodic([1.0, 1.0, 0.0]);
        let ice = scene.world.add_material(cairnsim::Material::new(1000.0).friction(0.0)).unwrap();
        scene.add(floors(&scene)[k].clone());
        let ball = scene.add(scene.sphere(0.05, [0.5, 0.3, 0.05]).velocity([1.4, 0.7, 0.0]));
        let block = Body::new(Shape::cuboid([0.1; 3]), ice).position([0.1, 0.8, 0.05]);
        let block = scene.add(block.velocity([1.0, 0.5, 0.0]));
        for _ in 0..600 {
            scene.step(0.005);
            assert_below(scene.velocity(ball).z.abs() + scene.velocity(block).z.abs(), 1e-3);
        }
        // A ball that is launched sliding rolls on at 5/7 of its speed.
        for id in [ball, block] {
            assert_below(scene.velocity(id).distance(DVec3::new(1.0, 0.5, 0.0)), 1e-3);
        }
        assert_below(scene.position(block).distance(DVec3::new(0.1, 0.3, 0.05)), 3e-3);
    }
}

#[test]
fn a_bump_at_the_end_of_a_wall_is_met_from_the_other_side() {
    let mut scene = TestScene::weightless(0.0).periodic([1.0, 0.0, 0.0]);
    let mut triangles = sheet([1, 1], |u, v| DVec3::new(u, v, 0.0));
    triangles.extend(sheet([1, 1], |u, v| DVec3::new(0.01, u, 3.0 * v)));
    scene.wall(&triangles);
    let ball = scene.add(scene.sphere(0.05, [0.7, 0.5, 0.2]).velocity(X));
    scene.run(0.5, 0.005);
    assert_near(scene.position(ball).x, 0.96, 1e-3);
}

#[test]
fn joints_and_bonds_hold_across_the_seam() {
    let mortared = || TestScene::of(0.0, |material| material.bond(Mortar::new(1e6, 1e6)));
    assert_seamless(mortared, 0.3, |scene, centre| {
        let cubes = [-0.05, 0.05].map(|x| {
            scene.cuboid([0.1; 3], in_cell(centre + DVec3::X * x)).velocity([0.1, x, 0.0])
        });
        let mut bodies = Vec::from(cubes.map(|cube| scene.add(cube)));
        assert_eq!(scene.world.bond(), Ok(1));
        let ends = [-0.2, -0.1].map(|x| centre + DVec3::new(x, 0.0, 1.0));
        bodies.extend(ends.map(|at| scene.add(scene.sphere(0.03, at).velocity(X))));
        scene.join(Joint::ball(bodies[2], bodies[3], ends[0].midpoint(ends[1]).into()));
        bodies.push(scene.add(scene.sphere(0.03, centre + DVec3::new(0.1, 0.01, 1.0))));
        bodies
    });
}

#[test]
fn a_cell_two_and_a_half_diameters_deep_fills_and_settles_with_no_overlap() {
    let mut scene = TestScene::new(0.3).periodic([0.0, 0.05, 0.0]);
    let walls = [
        ([0.5, 1.0, 0.02], [0.2, 0.0, -0.01]),
        ([0.02, 1.0, 2.0], [-0.01, 0.0, 0.9]),
        ([0.02, 1.0, 2.0], [0.41, 0.0, 0.9]),
    ];
    let walls = walls.map(|(size, at)| scene.add(scene.cuboid(size, at).fixed()));
    let fill = Fill::of(scene.grains(0.01), cuboid([-0.1, -1.0, -0.1], [0.4, 1.0, 0.6]));
    scene.add(scene.cuboid([0.2, 1.0, 2.0], [-0.12, 0.0, 0.5]).fixed());
    scene.add(scene.cuboid([2.0, 1.0, 0.2], [0.0, 0.0, -0.12]).fixed());
    scene.world.add_fill(fill.count(1300)).unwrap();
    for slack in [1e-11, 0.002 * 0.01] {
        assert!(scene.least_gap() > -slack);
        for at in scene.free().map(|body| body.position()) {
            assert!(
                (0.0..=0.05).contains(&at[1]) && at[0].min(0.4 - at[0]).min(at[2]) > 0.01 - slack,
                "{at:?}"
            );
        }
        scene.run(0.7, 0.004);
    }
    assert_near(walls.map(|wall| -scene.force(wall).z).iter().sum(), scene.weight(), 0.01);
}

#[test]
fn a_gas_of_mixed_shapes_keeps_its_momentum_and_never_overlaps() {
    let mut scene = TestScene::weightless(0.3).periodic([0.07, 0.15, 0.15]);
    let mixture = Grains::mixture(
        sample_shapes().into_iter().map(|shape| (Grains::new(shape, scene.material), 1.0)),
    );
    for (seed, speed) in [(1, 0.5), (2, -0.3)] {
        let fill = Fill::of(mixture.clone(), cuboid(ORIGIN, [1.0; 3])).count(12).seed(seed);
        scene.world.add_fill(fill.velocity([speed, 0.2, speed / 2.0])).unwrap();
    }
    let momentum = |scene: &TestScene| {
        scene.free().map(|body| DVec3::from(body.velocity()) * body.mass()).sum::<DVec3>()
    };
    let (before, energy) = (momentum(&scene), scene.energy());
    scene.run(0.5, 0.002);
    assert!(
        momentum(&scene).distance(before) < 1e-5 * before.length() && scene.energy() < 0.7 * energy
    );
}

#[test]
fn poured_spheres_pack_as_in_experiments() {
    for (friction, range) in [(0.0, 0.62..0.65), (0.5, 0.56..0.61)] {
        let mut scene = TestScene::new(friction).periodic([0.17, 0.17, 0.0]);
        // Static grains roughen the floor, on which equal spheres would otherwise crystallise.
        for k in 0..36 {
            let at = DVec3::new(f64::from(k % 6), f64::from(k / 6), 0.0) * 0.0283;
            scene.add(
                scene
                    .sphere(
                        0.01,
                        at + DVec3::from(
                            [1.7, 2.9, 4.3].map(|odd| 0.008 * (odd * f64::from(k * k)).sin()),
                        ),
                    )
                    .fixed(),
            );
        }
        scene.floor();
        scene
            .world
            .add_fill(Fill::of(scene.grains(0.01), cuboid(ORIGIN, [0.17, 0.17, 0.9])).count(1500))
            .unwrap();
        let bulk = scene
            .world
            .add_measure(Measure::region(cuboid([0.0, 0.0, 0.06], [0.17, 0.17, 0.28])))
            .unwrap();
        scene.run(1.0, 0.002);
        let fraction = scene.reading(bulk, "solid_fraction");
        assert!(range.contains(&fraction), "{fraction}");
    }
}

#[test]
fn what_cannot_repeat_is_refused() {
    let mut scene = TestScene::new(0.3).periodic([0.1, 0.0, 0.0]);
    let refusal = |scene: &mut TestScene, body| scene.world.add_body(body).unwrap_err().to_string();
    let (slope, boulder) =
        (scene.body(Shape::plane([0.1, 0.0, 1.0]), ORIGIN), scene.sphere(0.06, ORIGIN));
    assert!(
        refusal(&mut scene, slope).contains("tilt gravity")
            && refusal(&mut scene, boulder).contains("period")
    );
    assert!(scene.world.add_force(cairnsim::Force::gravitation(1.0)).is_err());
}
