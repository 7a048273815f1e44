use crate::stage::*;
use cairnsim::{BodyId, Fill, Grains, Material, Measure, Press, Shape};

fn press(stage: &mut Stage, normal: DVec3, point: DVec3, press: Press) -> BodyId {
    let plane = stage.body(Shape::plane(normal.into()), point).tracked();
    stage.world.add_press(plane, press).unwrap().0
}

/// The mean of `read` over the next 100 steps.
fn mean(stage: &mut Stage, step: f64, read: impl Fn(&Stage) -> DVec3) -> DVec3 {
    let each = |_| {
        stage.step(step);
        read(stage) / 100.0
    };
    (0..100).map(each).sum()
}

#[test]
fn a_press_closes_in_at_its_speed_and_then_follows_its_force() {
    for (shape, integrator) in menagerie().into_iter().take(6).zip(INTEGRATORS.into_iter().cycle())
    {
        let mut stage = Stage::new(0.8).by(integrator);
        let floor = stage.floor();
        stage.add(stage.body(shape, [0.0, 0.0, 0.018]));
        let lid = stage.cuboid([0.2, 0.2, 0.02], [0.03, 0.0, 0.1]).tracked();
        let load = Press::force(|time| 1.0 + time).direction([0.0, 0.0, -2.0]).max_speed(0.1);
        let (lid, slider) = stage.world.add_press(lid, load).unwrap();
        stage.run(0.3, 0.002);
        assert_near(stage.joint(slider).speed, 0.1, 1e-4);
        stage.run(1.7, 0.002);
        assert_near(stage.force(lid).z, 3.0, 0.01);
        assert_near(-stage.force(floor).z, 3.0 + stage.weight(), 0.01);
        assert!(
            stage.position(lid).truncate().distance([0.03, 0.0].into()) < 1e-6
                && stage.axis(lid, DVec3::Z).z > 1.0 - 1e-12
        );
    }
}

#[test]
fn a_smooth_triaxial_cell_gives_the_grains_its_pressures() {
    let (mut stage, pressures) = (Stage::weightless(0.5), DVec3::new(1000.0, 1000.0, 1200.0));
    stage
        .world
        .add_fill(Fill::spheres(900, [0.009, 0.011], stage.material, cuboid(ORIGIN, [0.195; 3])))
        .unwrap();
    stage.material = stage.world.add_material(Material::new(1.0).friction(0.0)).unwrap();
    let walls = [0, 1, 2].map(|k| {
        stage.plane(DVec3::AXES[k], DVec3::ZERO);
        press(
            &mut stage,
            -DVec3::AXES[k],
            DVec3::splat(0.195),
            Press::pressure(move |_| pressures[k]).max_speed(0.05),
        )
    });
    let all = stage.world.add_measure(Measure::region(cuboid([-0.5; 3], [0.5; 3]))).unwrap();
    stage.run(1.0, 0.001);
    let sides = DVec3::from([0, 1, 2].map(|k| stage.position(walls[k])[k]));
    let forces =
        mean(&mut stage, 0.001, |stage| [0, 1, 2].map(|k| stage.force(walls[k])[k]).into());
    let stress = mean(&mut stage, 0.001, |stage| {
        ["sxx", "syy", "szz"].map(|name| stage.reading(all, name)).into()
    });
    for k in 0..3 {
        assert_near(forces[k] * sides[k] / sides.element_product(), pressures[k], 0.02);
        assert_near(stress[k] / sides.element_product(), pressures[k], 0.02);
    }
}

#[test]
fn a_periodic_shear_cell_holds_its_pressure_and_obeys_coulomb() {
    let mut stage = Stage::weightless(0.2).periodic([0.15, 0.1, 0.0]);
    let belt = stage.add(stage.body(Shape::plane(Z), ORIGIN).surface_velocity([0.1, 0.0, 0.0]));
    let lid = press(&mut stage, -DVec3::Z, DVec3::Z * 0.1, Press::pressure(|_| 500.0));
    let blocks = Grains::mixture([
        (stage.grains(0.01), 1.0),
        (Grains::new(Shape::cuboid([0.02; 3]), stage.material), 1.0),
    ]);
    stage
        .world
        .add_fill(Fill::of(blocks, cuboid(ORIGIN, [0.15, 0.1, 0.1])).solid_fraction(0.45))
        .unwrap();
    stage.run(0.8, 0.002);
    let load = mean(&mut stage, 0.002, |stage| stage.force(lid));
    assert_near(load.z, 500.0 * 0.15 * 0.1, 0.03);
    assert!(
        load.x > 0.05 * load.z && load.x < 0.201 * load.z && stage.force(belt).x < 0.0,
        "{load}"
    );
}
