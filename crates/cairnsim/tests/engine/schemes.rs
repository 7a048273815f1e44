//! The relaxed scheme of Anitescu and Tasora, and the other settings of the solver.

use crate::test_scene::*;
use cairnsim::{Friction, Method};

#[test]
fn every_method_under_either_law_holds_up_a_column() {
    for method in [Method::Nncg, Method::Psor, Method::Ssor, Method::Jacobi] {
        for friction in [Friction::Coulomb, Friction::Relaxed] {
            let mut scene = TestScene::new(0.5);
            scene.configure(|solver| {
                (solver.method, solver.friction) = (method, friction);
                (solver.tolerance, solver.warm_start) = (Some(1e-4), false);
            });
            let floor = scene.floor();
            scene.add(scene.cuboid([0.02; 3], [0.0, 0.0, 0.01]));
            for k in 1..4 {
                scene.add(scene.sphere(0.01, [0.0, 0.0, 0.01 + 0.02 * f64::from(k)]));
            }
            scene.run(0.05, 0.005);
            assert_near(-scene.force(floor).z, scene.weight(), 0.01);
        }
    }
}

/// A sphere on a floor has the Delassus block `W = diag(1, 3.5, 3.5) / m`, so the papers' step length is `η = 3 / trace
/// W = 3 m / 8`. One sweep from zero impulse therefore removes the fraction `3 ω λ / 8` of its downward velocity.
#[test]
fn one_sweep_of_the_papers_scheme_is_their_formula() {
    for method in [Method::Psor, Method::Ssor, Method::Jacobi] {
        let mut scene = TestScene::new(0.5);
        scene.configure(|solver| {
            (solver.method, solver.friction) = (method, Friction::Relaxed);
            (solver.omega, solver.lambda) = (Some(1.2), 0.5);
            (solver.max_iterations, solver.stabilization) = (Some(1), Some(1.0));
        });
        scene.floor();
        let ball = scene.add(scene.sphere(0.1, [0.0, 0.0, 0.1]));
        let report = scene.world.step(0.01).unwrap();
        assert_near(-scene.velocity(ball).z, G * 0.01 * (1.0 - 3.0 * 1.2 * 0.5 / 8.0), 1e-6);
        assert!(!report.converged && report.iterations == 1);
    }
}

#[test]
fn stabilization_closes_its_share_of_an_overlap_through_the_velocity() {
    let mut scene = TestScene::weightless(0.5);
    scene.configure(|solver| solver.stabilization = Some(0.3));
    scene.floor();
    let ball = scene.add(scene.sphere(0.1, [0.0, 0.0, 0.09]));
    let report = scene.world.step(0.01).unwrap();
    assert_near(scene.velocity(ball).z, 0.3 * 0.01 / 0.01, 1e-5);
    assert_near(report.overlap.depth, 0.07, 1e-5);
}

#[test]
fn a_warm_start_survives_sorting_and_leaves_a_still_scene_nothing_to_solve() {
    let sweeps = |warm_start| {
        let mut scene = TestScene::new(0.5);
        scene.configure(|solver| (solver.warm_start, solver.tolerance) = (warm_start, Some(1e-4)));
        scene.floor();
        for k in 0..10 {
            let z = 0.05 + 0.1 * f64::from(k % 5);
            scene.add(if k < 5 {
                scene.cuboid([0.1; 3], [0.0, 0.0, z])
            } else {
                scene.sphere(0.05, [1.0, 0.0, z])
            });
        }
        scene.run(0.05, 0.005);
        // Adding bodies may move the others to new slots, and the warm start must follow them.
        for k in 0..20 {
            scene.add(scene.sphere(0.01, [f64::from(k) - 10.5, 0.0, 5.0]));
        }
        scene.step(0.005).iterations
    };
    assert!(sweeps(true) <= 3 && sweeps(false) > 20, "{} {}", sweeps(true), sweeps(false));
}
