//! `--device gpu` and `cairnsim bench`. The tests that need an adapter are ignored unless `--ignored` is passed.

use crate::test_dir::{SCENE, TestDir};
use cairnsim::Device;
use cairnsim_gpu::Gpu;
use cairnsim_io::{Run, Scene, Simulation};

const GRAINS: &str = r#"
[[particles]]
material = "glass"
count = 160
radius = "10 mm"
region = { type = "box", min = [0.05, 0, 0], max = [0.35, 0.3, 0.025] }
"#;

#[test]
#[ignore = "needs a GPU"]
fn a_run_on_the_gpu_has_the_same_results_with_or_without_frames_and_resumes_on_the_cpu() {
    let gpu = Gpu::open().unwrap();
    let dir = TestDir::new(&format!("{SCENE}{GRAINS}"));
    let outcome = dir.run("--device gpu --set output.interval=10ms --set output.contacts=true");
    assert_eq!(outcome.stderr.contains("warning: the GPU is a software one"), gpu.is_software());
    assert!(outcome.stdout.contains("ran every stage"), "{outcome:?}");
    let (report, results) =
        (dir.report(), [dir.read("out/final.csv"), dir.read("out/tracks/ball.csv")]);
    assert!(report["device"] == "gpu" && report["gpu"]["stages"]["find_contacts"] == "gpu");
    let weight: f64 = dir.table("final.csv").iter().map(|row| 9.81 * row.get("mass")).sum();
    assert!((dir.table("tracks/floor.csv")[19].get("fz") / weight + 1.0).abs() < 1e-3);

    dir.run("--device gpu --set output.interval=none");
    assert_eq!(results, [dir.read("out/final.csv"), dir.read("out/tracks/ball.csv")]);
    let resumed = dir.call("resume out --duration 0.2s --device cpu");
    assert!(resumed.status == 0 && resumed.stderr.contains("another device"), "{resumed:?}");
    assert!(dir.report()["device"] == "cpu" && dir.table("steps.csv").len() == 40);
}

#[test]
#[ignore = "needs a GPU"]
fn frames_and_checkpoints_hold_their_own_step_although_the_gpu_has_gone_on() {
    let dir = TestDir::new(&format!("{SCENE}{GRAINS}"));
    let sliding = ["particles.0.velocity=[0.5,0,0]", "output.interval=5ms"];
    let options = format!("--device gpu --set {}", sliding.join(" --set "));
    let frame =
        |number| std::fs::read(dir.path(&format!("out/frames/bodies_{number:06}.vtp"))).unwrap();
    // The last frame of a run is written after that has stopped.
    dir.run(&format!("{options} --set simulation.duration=40ms --set output.interval=1s"));
    let at_the_end = frame(1);
    dir.run(&options);
    let results = || (dir.read("out/final.csv"), dir.read("out/frames.pvd"), frame(8), frame(15));
    let whole = results();
    assert!(frame(8) == at_the_end && frame(8) != frame(9));

    let overrides = [sliding[0], sliding[1], "output.checkpoint_interval=50ms"];
    let mut simulation =
        Simulation::new(&Scene::load(dir.path("scene.toml"), &overrides).unwrap()).unwrap();
    simulation.set_device(Device::Gpu).unwrap();
    let mut run = Run::start_over(simulation, dir.path("out")).unwrap();
    assert!((0..12).all(|_| run.step()));
    drop(run);
    let mut run = Run::resume(dir.path("out"), None).unwrap();
    assert_eq!(run.steps(), 10);
    while run.step() {}
    run.finish().unwrap();
    assert!(results() == whole);
}

#[test]
#[ignore = "needs a GPU"]
fn a_frame_that_cannot_be_written_fails_the_run_although_the_gpu_has_gone_on() {
    let dir = TestDir::new(&format!("{SCENE}{GRAINS}"));
    let scene = Scene::load(dir.path("scene.toml"), &["output.interval=5ms"]).unwrap();
    let mut simulation = Simulation::new(&scene).unwrap();
    simulation.set_device(Device::Gpu).unwrap();
    let mut run = Run::start(simulation, dir.path("out")).unwrap();
    dir.write("out/frames/bodies_000003.vtp", "a user's file");
    while run.step() {}
    assert!(run.steps() <= 4 && run.failure().unwrap().contains("bodies_000003.vtp"));
    assert!(run.finish().is_err() && dir.report()["status"] == "failed");
    assert_eq!(dir.read("out/frames/bodies_000003.vtp"), "a user's file");
}

#[test]
#[ignore = "needs a GPU"]
fn the_report_says_why_the_cpu_kept_a_scene() {
    let dir = TestDir::new(SCENE);
    assert!(dir.run("--device gpu").stdout.contains("at most 100 free bodies"));
    assert!(
        dir.report()["gpu"]["stages"].as_object().unwrap().values().all(|place| place == "cpu")
    );
}

#[test]
#[ignore = "needs a GPU"]
fn a_run_says_when_it_is_too_small_or_too_fine_for_the_gpu() {
    let dir = TestDir::new(&format!("{SCENE}{GRAINS}"));
    let outcome = dir.run("--device gpu --set solver.tolerance=1e-12 --set solver.max_iterations=3 --set solver.max_subdivisions=0");
    assert!(outcome.stdout.contains("--device cpu would be faster"), "{outcome:?}");
    assert!(
        outcome.stderr.contains("solver.tolerance is 1e-12, and the GPU's single precision"),
        "{outcome:?}"
    );
}

#[test]
fn a_setting_that_the_gpu_lacks_is_refused_by_name() {
    TestDir::new(SCENE)
        .assert_refused("--device gpu --set solver.precision=double", &["solver.precision", "GPU"]);
}

#[test]
fn with_no_adapter_nothing_is_written() {
    let dir = TestDir::new(SCENE);
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_cairnsim"));
    // The program is built without wgpu's OpenGL backend, so asking for that one finds no adapter.
    command.env("WGPU_BACKEND", "gl").current_dir(dir.path(""));
    let output =
        command.args(["run", "scene.toml", "--out", "out", "--device", "gpu"]).output().unwrap();
    assert!(output.status.code() == Some(1) && !dir.path("out").exists());
    assert!(String::from_utf8(output.stderr).unwrap().contains("no GPU was found"));
}

#[test]
#[ignore = "needs a GPU"]
fn the_benchmark_runs_both_scenes_on_both_devices() {
    let outcome = TestDir::new("").call("bench --spheres 80 --bricks 20 --steps 1");
    let sweeps: Vec<Vec<_>> =
        (outcome.stdout.lines().map(|line| line.split_whitespace().collect()))
            .filter(|words: &Vec<_>| words.first() == Some(&"sweeps"))
            .collect();
    assert!(outcome.status == 0 && sweeps.len() == 2 && sweeps[1].len() == 3, "{outcome:?}");
    assert_eq!(sweeps[0], ["sweeps", "50.00", "50.00"]);
}
