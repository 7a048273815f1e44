//! Servo walls (`Press`), which hold a set force or pressure.

use crate::test_scene::*;
use cairnsim::{BodyId, Fill, Grains, Material, Measure, Press, Shape};

fn press(scene: &mut TestScene, normal: DVec3, point: DVec3, press: Press) -> BodyId {
    let plane = scene.body(Shape::plane(normal.into()), point).tracked();
    scene.world.add_press(plane, press).unwrap().0
}

/// The mean of `read` over the next 100 steps.
fn mean(scene: &mut TestScene, step: f64, read: impl Fn(&TestScene) -> DVec3) -> DVec3 {
    let each = |_| {
        scene.step(step);
        read(scene) / 100.0
    };
    (0..100).map(each).sum()
}

#[test]
fn a_press_closes_in_at_its_speed_and_then_follows_its_force() {
    for (shape, integrator) in
        sample_shapes().into_iter().take(6).zip(INTEGRATORS.into_iter().cycle())
    {
        let mut scene = TestScene::new(0.8).by(integrator);
        let floor = scene.floor();
        scene.add(scene.body(shape, [0.0, 0.0, 0.018]));
        let lid = scene.cuboid([0.2, 0.2, 0.02], [0.03, 0.0, 0.1]).tracked();
        let load = Press::force(|time| 1.0 + time).direction([0.0, 0.0, -2.0]).max_speed(0.1);
        let (lid, slider) = scene.world.add_press(lid, load).unwrap();
        scene.run(0.3, 0.002);
        assert_near(scene.joint(slider).speed, 0.1, 1e-4);
        scene.run(1.7, 0.002);
        assert_near(scene.force(lid).z, 3.0, 0.01);
        assert_near(-scene.force(floor).z, 3.0 + scene.weight(), 0.01);
        assert!(
            scene.position(lid).truncate().distance([0.03, 0.0].into()) < 1e-6
                && scene.axis(lid, DVec3::Z).z > 1.0 - 1e-12
        );
    }
}

#[test]
fn a_smooth_triaxial_cell_gives_the_grains_its_pressures() {
    let (mut scene, pressures) = (TestScene::weightless(0.5), DVec3::new(1000.0, 1000.0, 1200.0));
    scene
        .world
        .add_fill(Fill::spheres(900, [0.009, 0.011], scene.material, cuboid(ORIGIN, [0.195; 3])))
        .unwrap();
    scene.material = scene.world.add_material(Material::new(1.0).friction(0.0)).unwrap();
    let walls = [0, 1, 2].map(|k| {
        scene.plane(DVec3::AXES[k], DVec3::ZERO);
        press(
            &mut scene,
            -DVec3::AXES[k],
            DVec3::splat(0.195),
            Press::pressure(move |_| pressures[k]).max_speed(0.05),
        )
    });
    let all = scene.world.add_measure(Measure::region(cuboid([-0.5; 3], [0.5; 3]))).unwrap();
    scene.run(1.0, 0.001);
    let sides = DVec3::from([0, 1, 2].map(|k| scene.position(walls[k])[k]));
    let forces =
        mean(&mut scene, 0.001, |scene| [0, 1, 2].map(|k| scene.force(walls[k])[k]).into());
    let stress = mean(&mut scene, 0.001, |scene| {
        ["sxx", "syy", "szz"].map(|name| scene.reading(all, name)).into()
    });
    for k in 0..3 {
        assert_near(forces[k] * sides[k] / sides.element_product(), pressures[k], 0.02);
        assert_near(stress[k] / sides.element_product(), pressures[k], 0.02);
    }
}

#[test]
fn a_periodic_shear_cell_holds_its_pressure_and_obeys_coulomb() {
    let mut scene = TestScene::weightless(0.2).periodic([0.15, 0.1, 0.0]);
    let belt = scene.add(scene.body(Shape::plane(Z), ORIGIN).surface_velocity([0.1, 0.0, 0.0]));
    let lid = press(&mut scene, -DVec3::Z, DVec3::Z * 0.1, Press::pressure(|_| 500.0));
    let blocks = Grains::mixture([
        (scene.grains(0.01), 1.0),
        (Grains::new(Shape::cuboid([0.02; 3]), scene.material), 1.0),
    ]);
    scene
        .world
        .add_fill(Fill::of(blocks, cuboid(ORIGIN, [0.15, 0.1, 0.1])).solid_fraction(0.45))
        .unwrap();
    scene.run(0.8, 0.002);
    let load = mean(&mut scene, 0.002, |scene| scene.force(lid));
    assert_near(load.z, 500.0 * 0.15 * 0.1, 0.03);
    assert!(
        load.x > 0.05 * load.z && load.x < 0.201 * load.z && scene.force(belt).x < 0.0,
        "{load}"
    );
}
