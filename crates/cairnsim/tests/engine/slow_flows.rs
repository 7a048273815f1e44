//! Beds that flow slowly. `validation/janssen.py` compares their loads with those at a quarter of the step.

use crate::test_scene::*;
use cairnsim::{Motion, Shape, StepReport};

const STEP: f64 = 0.004;

/// A bed that settles in a bin, whose floor goes down at 20 mm/s from 1.2 s to 2.4 s.
fn lowered_bed() -> TestScene {
    let (mut scene, side) = (TestScene::new(0.5), 0.12);
    for normal in [DVec3::X, DVec3::Y] {
        scene.plane(normal, DVec3::ZERO);
        scene.plane(-normal, normal * side);
    }
    let descent = Motion::new().translate(|t| [0.0, 0.0, -0.02 * (t - 1.2).clamp(0.0, 1.2)]);
    scene.add(scene.body(Shape::plane([0.0, 0.0, 1.0]), DVec3::ZERO).motion(descent));
    scene.pour(600, side, 0.6);
    scene
}

/// The reports of the last 0.6 s before the floor starts, before it stops, and before 3.6 s.
fn reports(mut scene: TestScene) -> [Vec<StepReport>; 3] {
    [(); 3].map(|()| (0..300).map(|_| scene.world.step(STEP).unwrap()).skip(150).collect())
}

#[test]
fn the_substep_resolves_the_stopping_time_only_while_a_bed_flows() {
    let [settled, flowing, stopped] = reports(lowered_bed()).map(|steps| {
        steps.iter().map(|step| step.substeps as f64).sum::<f64>() / steps.len() as f64
    });
    // Walls that carry half of the weight would stop a bed at the speed `v` in about `v / g`, which is half a step.
    assert!(flowing > 1.4, "{flowing}");
    assert_below(settled.max(stopped), 1.2);
}

#[test]
fn a_limit_on_the_substeps_that_keeps_it_unresolved_is_reported() {
    let mut scene = lowered_bed();
    scene.configure(|solver| solver.max_subdivisions = Some(0));
    let misses =
        reports(scene).map(|steps| steps.iter().filter(|step| step.inaccuracy.is_some()).count());
    assert!(matches!(misses, [0, 40..=150, 0]), "{misses:?}");
}
