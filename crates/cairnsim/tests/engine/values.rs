use crate::test_scene::*;
use cairnsim::{Error, Fill, Inlet, MAX_COLUMNS, World};

/// Grains of batch 1 that drain through an outlet and come back, a wall with no values, and a sphere that appears late.
fn process(count: usize) -> TestScene {
    let mut scene = TestScene::new(0.3);
    scene.add(scene.cuboid([0.1, 0.3, 0.02], [0.05, 0.1, -0.01]).fixed());
    scene.add(scene.sphere(0.01, [5.0, 0.0, 9.0]).active(0.1, 9.0).value("late", 3.0));
    let region = cuboid(ORIGIN, [0.2, 0.2, 0.1]);
    scene
        .world
        .add_fill(Fill::of(scene.grains(0.008), region).count(count).value("batch", 1.0))
        .unwrap();
    let outlet = scene.world.add_outlet(cuboid([-1.0; 3], [1.0, 1.0, -0.05]));
    let above = cuboid([0.0, 0.0, 0.2], [0.2, 0.2, 0.3]);
    scene
        .world
        .add_inlet(Inlet::recycling(outlet, above).rate(|_| 500.0).value("recycled", 1.0))
        .unwrap();
    scene
}

fn table(world: &World) -> Vec<(usize, Vec<f64>)> {
    world.bodies().map(|body| (body.id().index(), body.values().to_vec())).collect()
}

#[test]
fn values_stay_with_their_bodies_through_sorts_recycling_and_snapshots_and_change_no_bit() {
    let (mut scene, mut plain) = (process(300), process(300));
    let label = |radius: f64, id: usize| radius + id as f64;
    for id in scene.free().map(|body| body.id()).collect::<Vec<_>>() {
        scene.world.set_value(id, "label", label(0.008, id.index())).unwrap();
    }
    let mut snapshots = Vec::new();
    for step in 0..60 {
        scene.step(0.005);
        plain.step(0.005);
        if step % 20 == 15 {
            let mut snapshot = Vec::new();
            scene.world.save(&mut snapshot).unwrap();
            snapshots.push((snapshot, 59 - step));
        }
    }
    assert_eq!(scene.world.state_hash(), plain.world.state_hash());
    let names: Vec<_> = scene.world.columns().iter().map(|column| column.name()).collect();
    assert_eq!(names, ["late", "batch", "recycled", "label"]);

    let rows = table(&scene.world);
    assert_eq!(rows[..2], [(0, vec![0.0; 4]), (1, vec![3.0, 0.0, 0.0, 0.0])]);
    let (first, recycled): (Vec<_>, Vec<_>) = rows[2..].iter().partition(|(id, _)| *id < 302);
    assert!(first.len() > 20 && recycled.len() > 20);
    assert!(first.iter().all(|(id, values)| *values == [0.0, 1.0, 0.0, label(0.008, *id)]));
    assert!(recycled.iter().all(|(_, values)| values[..3] == [0.0, 1.0, 1.0]));
    // A recycled grain keeps the label of the one that left, so no label is there twice.
    let mut labels: Vec<_> = rows[2..].iter().map(|(_, values)| values[3] as usize).collect();
    labels.sort_unstable();
    assert!(labels.is_sorted_by(|a, b| a < b) && labels[0] >= 2);

    for (snapshot, steps_left) in snapshots {
        let mut restored = process(0);
        restored.world.restore(&snapshot[..]).unwrap();
        (0..steps_left).for_each(|_| drop(restored.step(0.005)));
        assert_eq!(table(&restored.world), rows);
    }
}

#[test]
fn refused_values_add_no_column_and_no_body() {
    let mut scene = TestScene::new(0.5);
    let sphere = scene.sphere(0.01, ORIGIN).value("good", 1.0);
    let crowded =
        (0..MAX_COLUMNS).fold(sphere.clone(), |body, k| body.value(&format!("c{k}"), 0.0));
    let names = ["", "two\nlines", &"x".repeat(65)].map(|name| sphere.clone().value(name, 1.0));
    for body in names.into_iter().chain([sphere.value("bad", f64::NAN), crowded]) {
        assert!(matches!(scene.world.add_body(body), Err(Error::Invalid { key: "values", .. })));
        assert!(scene.world.columns().is_empty() && scene.world.bodies().count() == 0);
    }
    scene.world.add_column("temperature", "K").unwrap();
    assert_eq!(scene.world.columns()[0].unit(), "K");
}
