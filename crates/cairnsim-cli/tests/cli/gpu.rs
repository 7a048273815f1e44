use crate::desk::{Desk, SCENE};
use cairnsim_gpu::Gpu;

const GRAINS: &str = r#"
[[particles]]
material = "glass"
count = 20
radius = "10 mm"
region = { type = "box", min = [0.1, 0, 0], max = [0.25, 0.15, 0.025] }
"#;

#[test]
fn a_run_on_the_gpu_has_the_same_results_with_or_without_frames_and_resumes_on_the_cpu() {
    let Some(gpu) = Gpu::open_or_skip() else { return };
    let desk = Desk::new(&format!("{SCENE}{GRAINS}"));
    let outcome = desk.run("--device gpu --set output.interval=10ms --set output.contacts=true");
    assert_eq!(outcome.stderr.contains("warning: the GPU is a software one"), gpu.is_software());
    assert!(outcome.stdout.contains("ran every stage"), "{outcome:?}");
    let (report, results) =
        (desk.report(), [desk.read("out/final.csv"), desk.read("out/tracks/ball.csv")]);
    assert!(report["device"] == "gpu" && report["gpu"]["stages"]["find_contacts"] == "gpu");
    let weight: f64 = desk.table("final.csv").iter().map(|row| 9.81 * row.get("mass")).sum();
    assert!((desk.table("tracks/floor.csv")[19].get("fz") / weight + 1.0).abs() < 1e-3);

    desk.run("--device gpu --set output.interval=none");
    assert_eq!(results, [desk.read("out/final.csv"), desk.read("out/tracks/ball.csv")]);
    let resumed = desk.call("resume out --duration 0.2s --device cpu");
    assert!(resumed.status == 0 && resumed.stderr.contains("another device"), "{resumed:?}");
    assert!(desk.report()["device"] == "cpu" && desk.table("steps.csv").len() == 40);
}

#[test]
fn the_report_says_which_stages_the_host_kept_and_why() {
    let Some(_) = Gpu::open_or_skip() else { return };
    let desk = Desk::new(
        &SCENE.replace(r#""sphere", radius = "10 mm""#, r#""box", size = [0.02, 0.02, 0.02]"#),
    );
    assert!(desk.run("--device gpu").stdout.contains("not plain spheres"));
    let stages = &desk.report()["gpu"]["stages"];
    assert!(stages["find_contacts"] == "cpu" && stages["solve"] == "gpu");
}

#[test]
fn a_setting_that_the_gpu_lacks_is_refused_by_name() {
    Desk::new(SCENE)
        .assert_refused("--device gpu --set solver.precision=double", &["solver.precision", "GPU"]);
}

#[test]
fn with_no_adapter_nothing_is_written() {
    let desk = Desk::new(SCENE);
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_cairnsim"));
    // The program is built without this API.
    command.env("WGPU_BACKEND", "gl").current_dir(desk.path(""));
    let output =
        command.args(["run", "scene.toml", "--out", "out", "--device", "gpu"]).output().unwrap();
    assert!(output.status.code() == Some(1) && !desk.path("out").exists());
    assert!(String::from_utf8(output.stderr).unwrap().contains("no GPU was found"));
}

#[test]
fn the_benchmark_runs_both_scenes_on_both_devices() {
    let Some(_) = Gpu::open_or_skip() else { return };
    let outcome = Desk::new("").call("bench --spheres 80 --bricks 20 --steps 1");
    let sweeps: Vec<Vec<_>> =
        (outcome.stdout.lines().map(|line| line.split_whitespace().collect()))
            .filter(|words: &Vec<_>| words.first() == Some(&"sweeps"))
            .collect();
    assert!(outcome.status == 0 && sweeps.len() == 2 && sweeps[1].len() == 3, "{outcome:?}");
    assert_eq!(sweeps[0], ["sweeps", "50.00", "50.00"]);
}
