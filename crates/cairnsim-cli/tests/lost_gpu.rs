//! A run whose GPU is lost. All runs of a process share one device, so this test has an executable of its own.

use cairnsim::Device;
use cairnsim_gpu::Gpu;
use cairnsim_io::{Run, Scene, Simulation, Status};
use std::path::Path;

const SCENE: &str = r#"
simulation = { duration = "40 ms", step = "5 ms" }
output = { interval = "none", checkpoint_interval = "15 ms" }
material.glass = { density = 2500, friction = 0.5 }
body = [{ material = "glass", shape = { type = "plane", normal = [0, 0, 1] } }]
[[particles]]
material = "glass"
count = 160
radius = "10 mm"
region = { type = "box", min = [0, 0, 0], max = [0.3, 0.3, 0.025] }
"#;

fn start(scene: &Path, out: &Path) -> Run {
    let mut simulation = Simulation::new(&Scene::load(scene, &[]).unwrap()).unwrap();
    simulation.set_device(Device::Gpu).unwrap();
    Run::start(simulation, out).unwrap()
}

#[test]
#[ignore = "needs a GPU"]
fn a_lost_gpu_fails_the_run_and_leaves_its_last_checkpoint_good() {
    let gpu = Gpu::open().unwrap();
    let dir = tempfile::TempDir::new().unwrap();
    let [scene, whole, broken] =
        ["scene.toml", "whole", "broken"].map(|name| dir.path().join(name));
    std::fs::write(&scene, SCENE).unwrap();

    let mut run = start(&scene, &broken);
    assert!((0..6).all(|_| run.step()));
    gpu.close();
    assert!(!run.step());
    let summary = run.finish().unwrap();
    let error = summary.error.unwrap();
    assert!(error.contains("the GPU was lost") && error.contains("cairnsim resume"), "{error}");
    assert!(summary.status == Status::Failed && !broken.join("final.csv").exists());

    let resumed = Run::resume(&broken, None).unwrap();
    // The second checkpoint may still have been on the GPU.
    assert!([3, 6].contains(&resumed.steps()));
    for mut run in [resumed, start(&scene, &whole)] {
        while run.step() {}
        assert_eq!(run.finish().unwrap().status, Status::Done);
    }
    for file in ["final.csv", "steps.csv"] {
        assert_eq!(
            std::fs::read(whole.join(file)).unwrap(),
            std::fs::read(broken.join(file)).unwrap()
        );
    }
}
