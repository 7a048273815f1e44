//! Heat: conduction through contacts, heating by friction, sources, and exchange with a fluid.

use crate::test_scene::*;
use cairnsim::{Fill, Fluid, Inlet, Material, Measure, Part, Press, Shape};
use std::f64::consts::PI;

const CONDUCTIVITY: f64 = 400.0;
const CAPACITY: f64 = 2.0;
const MODULUS: f64 = 1e9;

pub fn thermal(material: Material) -> Material {
    material.thermal_conductivity(CONDUCTIVITY).heat_capacity(CAPACITY).contact_modulus(MODULUS)
}

/// The conductance `2 k a` of Batchelor and O'Brien (1977), for Hertz's contact of this `force` and effective `radius`.
pub fn conductance(force: f64, radius: f64) -> f64 {
    let modulus = MODULUS / (2.0 * (1.0 - 0.3 * 0.3));
    2.0 * CONDUCTIVITY * (0.75 * force * radius / modulus).cbrt()
}

/// The heat of all free bodies, in J.
pub fn content(scene: &TestScene) -> f64 {
    scene.free().map(|body| body.mass() * CAPACITY * scene.value(body.id(), "temperature")).sum()
}

#[test]
fn two_touching_spheres_cool_at_the_rate_of_their_hertz_contact() {
    for step in [0.001, 0.1] {
        let mut scene = TestScene::of(0.5, thermal);
        scene.floor();
        let [below, above] = [(0.01, 300.0), (0.03, 400.0)].map(|(z, temperature)| {
            scene.add(scene.sphere(0.01, [0.0, 0.0, z]).temperature(temperature))
        });
        let (mass, before) = (1000.0 * ball_volume(0.01), content(&scene));
        scene.run(0.1, step);
        let difference = scene.value(above, "temperature") - scene.value(below, "temperature");
        let rate = 2.0 * conductance(mass * G, 0.005) / (mass * CAPACITY);
        assert_near((100.0 / difference).ln() / 0.1, rate, 0.005);
        // The contacts lose a little energy as they take up their load.
        assert_near(content(&scene), before, 1e3 * rounding());
    }
}

#[test]
fn a_bed_that_is_poured_and_heated_gains_exactly_what_walls_sources_and_contacts_give() {
    let mut scene = TestScene::of(0.5, |material| {
        thermal(material).restitution(0.4).heat_source(|time| 30.0 * time)
    });
    let floor = scene.add(scene.body(Shape::plane(Z), ORIGIN).temperature(350.0));
    scene.bin(DVec3::new(0.0, 0.0, -1.0), 0.1);
    for (z, temperature) in [(0.0, 280.0), (0.2, 320.0)] {
        let region = cuboid([0.0, 0.0, z], [0.1, 0.1, z + 0.2]);
        scene
            .world
            .add_fill(Fill::of(scene.grains(0.01), region).count(100).temperature(temperature))
            .unwrap();
    }
    let [all, wall] = [Measure::heat(), Measure::heat_of_wall(floor)]
        .map(|own| scene.world.add_measure(own).unwrap());
    let (before, mechanical) = (content(&scene), scene.energy());
    scene.run(1.0, 0.002);
    let [walls, contacts, sources] =
        ["from_walls", "from_contacts", "from_sources"].map(|name| scene.reading(all, name));
    assert_near(content(&scene) - before, walls + contacts + sources, 1e3 * rounding());
    assert_near(scene.reading(wall, "heat"), walls, 1e3 * rounding());
    assert_near(sources, 15.0 * scene.weight() / G, 1e-5);
    assert_near(contacts, mechanical - scene.energy(), 0.03);
    assert!(walls > 10.0);
}

/// A random bed lies between a cold floor and a hot lid, whose pressure rises by a factor of 27.
#[test]
fn the_conductivity_of_a_bed_follows_the_cube_root_of_its_pressure() {
    let mut scene = TestScene::of(0.0, |material| thermal(material).heat_capacity(0.5))
        .periodic([0.1, 0.1, 0.0]);
    scene.world.set_gravity(ORIGIN).unwrap();
    let floor = scene.add(scene.body(Shape::plane(Z), ORIGIN).temperature(300.0));
    let lid = scene.body(Shape::plane([0.0, 0.0, -1.0]), [0.0, 0.0, 0.1]).temperature(400.0);
    let press = Press::pressure(|time| if time < 2.0 { 1e3 } else { 27e3 });
    let (lid, _) = scene.world.add_press(lid, press).unwrap();
    scene.pour(130, 0.1, 0.1);
    let wall = scene.world.add_measure(Measure::heat_of_wall(floor)).unwrap();
    let [loose, tight] = [0, 1].map(|_| {
        scene.world.run(1.9, 0.002, |_| Ok(())).unwrap();
        let before = scene.reading(wall, "heat");
        scene.world.run(0.1, 0.002, |_| Ok(())).unwrap();
        (before - scene.reading(wall, "heat")) / 0.1 * scene.position(lid).z / (0.01 * 100.0)
    });
    assert_near(tight / loose, 3.0, 0.05);
}

#[test]
fn a_block_that_slides_to_rest_gains_the_heat_of_its_friction() {
    let mut scene = TestScene::of(0.5, thermal);
    let ground = scene.world.add_material(Material::new(1.0).friction(0.5)).unwrap();
    scene.add(cairnsim::Body::new(Shape::plane(Z), ground));
    let block =
        scene.add(scene.cuboid([0.2, 0.2, 0.02], [0.0, 0.0, 0.01]).velocity([3.0, 0.0, 0.0]));
    scene.run(1.0, 0.005);
    assert_near(scene.value(block, "temperature") - 293.15, 4.5 / CAPACITY, 1e-3);
}

#[test]
fn a_sphere_in_a_stream_cools_by_the_law_of_ranz_and_marshall() {
    let mut scene = TestScene::of(0.5, |material| material.heat_capacity(1e-7));
    scene.world.set_gravity(ORIGIN).unwrap();
    let air = Fluid::new(1.2, 1.8e-5)
        .velocity(|_| [2.0, 0.0, 0.0])
        .temperature(300.0)
        .thermal(0.026, 1005.0);
    scene.world.set_fluid(air).unwrap();
    let ball = scene.add(scene.sphere(0.005, ORIGIN).mass(1e5).temperature(400.0));
    scene.run(1.0, 0.05);
    let nusselt =
        2.0 + 0.6 * (1.2 * 2.0 * 0.01 / 1.8e-5_f64).sqrt() * (1005.0 * 1.8e-5 / 0.026_f64).cbrt();
    assert_near(
        (100.0 / (scene.value(ball, "temperature") - 300.0)).ln(),
        nusselt * 0.026 * PI * 0.01 / 0.01,
        0.005,
    );
}

/// The conductance in W/K between a body of this `shape` and a `fluid`, from the rate at which it cools.
fn to_fluid(shape: Shape, fluid: Fluid) -> f64 {
    let mut scene = TestScene::of(0.5, |material| material.heat_capacity(1.0));
    scene.world.set_gravity(ORIGIN).unwrap();
    scene.world.set_fluid(fluid.temperature(300.0)).unwrap();
    let body = scene.add(scene.body(shape, ORIGIN).mass(1e4).temperature(400.0));
    scene.run(1.0, 0.5);
    1e4 * (100.0 / (scene.value(body, "temperature") - 300.0)).ln()
}

#[test]
fn a_body_exchanges_heat_with_a_fluid_over_its_true_surface() {
    let union = |parts: [(Shape, f64); 2]| {
        Shape::compound(&parts.map(|(shape, x)| Part::new(shape).position([x, 0.0, 0.0]))).unwrap()
    };
    let corners = [ORIGIN, X, Y, Z];
    let faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map(|face| face.map(|k| corners[k]));
    let shifted = faces.map(|face| face.map(|corner| corner.map(|x| x + 0.25)));
    let (tetrahedron, eccentricity) = (1.5 + 0.75_f64.sqrt(), 0.99_f64.sqrt());
    let shapes = [
        (Shape::cuboid([1.0, 2.0, 0.01]), 4.06),
        (Shape::cylinder(0.1, 2.0), 0.42 * PI),
        (Shape::capsule(0.1, 2.0), 0.44 * PI),
        (
            Shape::ellipsoid([1.0, 1.0, 0.1]),
            2.0 * PI * (1.0 + 0.01 * eccentricity.atanh() / eccentricity),
        ),
        (Shape::superquadric([0.5; 3], [2.0; 2]), PI),
        (Shape::hull(&corners).unwrap(), tetrahedron),
        (Shape::mesh(&faces).unwrap(), tetrahedron),
        // The two solids share a tetrahedron of a quarter of their size.
        (Shape::mesh(&[faces, shifted].concat()).unwrap(), tetrahedron * (2.0 - 1.0 / 16.0)),
        // Each sphere loses a cap that is half a radius high.
        (union([(Shape::sphere(1.0), 0.0), (Shape::sphere(1.0), 1.0)]), 6.0 * PI),
        (union([(Shape::cuboid([1.0; 3]), 0.0), (Shape::cuboid([1.0; 3]), 1.0)]), 10.0),
        (
            union([(Shape::cuboid([3.0, 1.0, 1.0]), 0.0), (Shape::cuboid([1.0, 3.0, 1.0]), 0.0)]),
            22.0,
        ),
    ];
    for (shape, area) in shapes {
        let fluid = Fluid::new(1.0, 1e-5).heat_transfer_coefficient(1.0);
        assert_near(to_fluid(shape, fluid), area, 0.01);
    }
    // A thin disc in a still fluid has the conductance `8 k r`.
    let still = Fluid::new(1.0, 1e-5).thermal(1.0, 1000.0);
    assert_near(to_fluid(Shape::cylinder(1.0, 0.002), still), 8.0, 0.15);
}

#[test]
fn particles_of_an_inlet_have_its_temperature_and_a_body_has_its_own_power() {
    let mut scene = TestScene::of(0.5, thermal);
    scene.world.set_gravity(ORIGIN).unwrap();
    let heater = scene.add(scene.sphere(0.01, [-1.0; 3]).mass(2.0).value("heat_power", 8.0));
    let inlet =
        Inlet::new(scene.grains(0.01), cuboid(ORIGIN, [1.0; 3])).rate(|_| 10.0).temperature(500.0);
    scene.world.add_inlet(inlet).unwrap();
    scene.run(1.0, 0.1);
    assert_near(scene.value(heater, "temperature"), 295.15, 1e-6);
    assert!(
        scene.free().count() > 5
            && scene.free().skip(1).all(|body| scene.value(body.id(), "temperature") == 500.0)
    );
}

#[test]
fn a_sink_that_would_cool_a_body_below_absolute_zero_is_an_error() {
    let mut scene = TestScene::of(0.5, |material| material.heat_capacity(1000.0));
    scene.add(scene.sphere(0.01, ORIGIN).mass(1.0).temperature(300.0).value("heat_power", -1e6));
    scene.run(0.29, 0.01);
    let error = scene.world.run(0.03, 0.01, |_| Ok(())).unwrap_err();
    assert!(error.to_string().contains("absolute zero"), "{error}");
}
