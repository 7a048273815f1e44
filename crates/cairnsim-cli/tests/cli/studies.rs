//! `cairnsim study`: sweeps, seeds, the check of the step, fits, and the reuse of runs.

use crate::test_dir::{Outcome, Row, TestDir, wait_until};
use serde_json::Value;

/// A block of 2 kg slides on a floor, whose load along the motion is `μ m g` until the block stops.
const BLOCK: &str = r#"
simulation = { duration = "0.5 s", step = "5 ms" }
output.interval = "none"
material.wood = { density = 600, friction = 0.3 }

[[body]]
name = "floor"
material = "wood"
shape = { type = "plane", normal = [0, 0, 1] }

[[body]]
name = "block"
material = "wood"
mass = 2
shape = { type = "box", size = [0.2, 0.2, 0.04] }
position = [0, 0, 0.02]
velocity = [8, 0, 0]
"#;

/// Ten beads of random sizes settle on a floor, which then bears their weight.
const BEADS: &str = r#"
simulation = { duration = "1 s", step = "5 ms" }
output.interval = "none"
material.glass = { density = 2500, rolling_friction = 0.3 }

[[body]]
name = "floor"
material = "glass"
shape = { type = "plane", normal = [0, 0, 1] }

[[particles]]
material = "glass"
count = 10
radius = ["9 mm", "11 mm"]
region = { type = "box", min = [0, 0, 0], max = [0.5, 0.5, 0.025] }
"#;

/// The mean weight of those beads, in N. The mean cube of their radius is `(b⁴ − a⁴) / 4 (b − a)`.
const WEIGHT: f64 = 10.0 * 2500.0 * 9.81 * 4.0 / 3.0 * std::f64::consts::PI * 1.01e-6;

const FRICTION: &str = "material.wood.friction";

#[track_caller]
fn study(dir: &TestDir, args: &str, status: i32) -> Outcome {
    let outcome = dir.call(&format!("study scene.toml --out out {args}"));
    assert_eq!(outcome.status, status, "{outcome:?}");
    outcome
}

fn rows(dir: &TestDir, table: &str, result: &str) -> Vec<Row> {
    dir.table(table).into_iter().filter(|row| row.0["result"] == result).collect()
}

fn json(dir: &TestDir, name: &str) -> Value {
    serde_json::from_str(&dir.read(&format!("out/{name}"))).unwrap()
}

/// The fitted value, and its interval.
fn fit(dir: &TestDir) -> [f64; 3] {
    let fit = &json(dir, "study.json")["fit"];
    [&fit["value"], &fit["interval"][0], &fit["interval"][1]].map(|own| own.as_f64().unwrap())
}

fn number_of_runs(dir: &TestDir) -> usize {
    std::fs::read_dir(dir.path("out/runs")).unwrap().count() - 1
}

#[test]
fn a_sweep_of_two_keys_gives_coulombs_law() {
    let dir = TestDir::new(BLOCK);
    let keys = format!(
        "--vary {FRICTION}=0.2,0.5 --vary body.block.mass=500g,3 --vary body.block.velocity=[8,0,0],[-8,0,0]"
    );
    study(&dir, &format!("{keys} --set simulation.gravity=[0,0,-5]"), 0);
    let (means, page) = (rows(&dir, "study.csv", "floor.fx"), dir.read("out/study.html"));
    assert_eq!((means.len(), number_of_runs(&dir)), (8, 8));
    for row in means {
        let sign = if row.0["body.block.velocity"] == "[8,0,0]" { 1.0 } else { -1.0 };
        let load = sign * row.get(FRICTION) * row.get("body.block.mass [g]") / 1000.0 * 5.0;
        assert!((row.get("mean") / load - 1.0).abs() < 1e-3 && row.0["unit"] == "N");
    }
    for row in rows(&dir, "runs.csv", "floor.fx") {
        let report = format!("{}/report.html", row.0["folder"]);
        assert!(page.contains(&report) && dir.path("out").join(report).exists());
    }
}

#[test]
fn seeds_give_the_mean_weight_on_any_number_of_threads_and_are_reused() {
    let dir = TestDir::new(BEADS);
    study(&dir, "--seeds 2 --threads 4", 0);
    assert!(
        study(&dir, "--seeds 12 --threads 3", 0).stdout.contains("12 runs, 2 kept from before")
    );
    let mean = &rows(&dir, "study.csv", "floor.fz")[0];
    // The cube of a radius deviates by 3 / √300 of itself, and there are 120 beads.
    let error = WEIGHT * 3.0 / 300f64.sqrt() / 120f64.sqrt();
    assert!((mean.get("mean") + WEIGHT).abs() < 4.0 * error);
    assert!((0.4..2.0).contains(&(mean.get("error") / error)));
    assert!(((mean.get("high") - mean.get("mean")) / mean.get("error") - 2.201).abs() < 0.02);

    let tables = || ["out/study.csv", "out/runs.csv"].map(|name| dir.read(name));
    let before = tables();
    assert!(!study(&dir, "--seeds 12 --threads 1 --force", 0).stdout.contains("kept"));
    assert_eq!(tables(), before);
}

#[test]
fn a_changed_scene_or_file_is_refused_and_force_deletes_only_runs() {
    let scene = format!("{BLOCK}[[particles]]\nmaterial = \"wood\"\nfile = \"ball.csv\"\n");
    let dir = TestDir::new(&scene);
    dir.write("ball.csv", "x,y,z,radius,mass\n0,1,0.1,0.1,1\n");
    study(&dir, "", 0);
    let run = format!("out/{}", dir.table("runs.csv")[0].0["folder"]);
    dir.write(&format!("{run}/tracks/mine.csv"), "mine");

    dir.write("scene.toml", format!("# A comment changes nothing.\n{scene}"));
    assert!(study(&dir, "", 0).stdout.contains("1 kept"));
    assert!(!study(&dir, "--set body.block.mass=5", 0).stdout.contains("kept"));
    assert_eq!(dir.call(&format!("resume {run} --duration 1")).status, 0);
    assert!(study(&dir, "", 1).stderr.contains("another duration"));
    dir.write("ball.csv", "x,y,z,radius,mass\n0,1,0.1,0.1,4\n");
    assert!(study(&dir, "", 2).stderr.contains("ball.csv has changed"));
    dir.write("scene.toml", scene.replace("mass = 2", "mass = 3"));
    assert!(study(&dir, "", 2).stderr.contains("the scene has changed"));
    let reads_a_run =
        format!("--force --set particles.0.file={run}/final.csv --set body.block.position=[0,5,1]");
    assert!(study(&dir, &reads_a_run, 2).stderr.contains("would delete"));

    study(&dir, "--force", 0);
    assert!((rows(&dir, "study.csv", "floor.fz")[0].get("mean") + 7.0 * 9.81).abs() < 0.05);
    assert_eq!(dir.read(&format!("{run}/tracks/mine.csv")), "mine");
    assert!(number_of_runs(&dir) == 2 && !dir.path(&format!("{run}/report.json")).exists());
}

#[test]
fn a_file_of_the_users_is_never_replaced() {
    for name in ["out/study.csv", "out/study.json", "out/runs.csv", "out/study.html"] {
        let dir = TestDir::new(BLOCK);
        dir.write(name, "{}");
        assert!(study(&dir, "--force", 2).stderr.contains("move it"));
        assert!(dir.read(name) == "{}" && !dir.path("out/runs").exists());
    }
}

#[test]
fn bad_options_are_refused_before_anything_is_written() {
    let dir = TestDir::new(BLOCK);
    let many = Vec::from_iter((1..40).map(|k| k.to_string())).join(",");
    let fit = format!("--fit {FRICTION}=0.1..0.5");
    for (args, words) in [
        (format!("--vary {FRICTION}=0.1,0.2,-1"), "--vary material.wood.friction: "),
        (format!("--vary {FRICTION}=0.1,,0.2"), "a value is missing"),
        (format!("--vary {FRICTION}=10%,0.1"), "twice"),
        (format!("--vary {FRICTION}"), "KEY=A,B,C"),
        ("--vary material.wood.fricton=0.1".into(), "did you mean `friction`"),
        ("--vary body.block.mass=1,2,3g".into(), "give each its unit"),
        ("--vary body.block.mass=1 --vary body.1.mass=2".into(), "varied already"),
        ("--vary body.block.mass=1,2 --set body.1.mass=3".into(), "--set body[1].mass"),
        (format!("{fit} --to floor.fx=3 --set {FRICTION}=0.2"), "leave out one"),
        ("--vary simulation.seed=1,2".into(), "--seeds"),
        (format!("--vary {FRICTION}={many} --vary body.block.mass={many}"), "1520 combinations"),
        ("--seeds 99999999999".into(), "the limit is 10000"),
        ("--seeds 0".into(), "1 or more"),
        (format!("{fit} --to flor.fx=3"), "did you mean `floor.fx`"),
        (format!("{fit} --to floor.fx=3kg"), "2.5 N"),
        (format!("{fit} --to floor.fx=3 --vary body.block.mass=1,2"), "cannot go with"),
        (format!("--fit {FRICTION}=0.5..0.1 --to floor.fx=3"), "lower one first"),
        ("--fit body.block.mass=1g..2mm --to floor.fx=3".into(), "one quantity"),
    ] {
        let outcome = study(&dir, &args, 2);
        assert!(outcome.stderr.contains(words) && !dir.path("out").exists(), "{outcome:?}");
    }
}

#[test]
fn a_material_whose_name_has_a_dot_can_be_set_and_varied() {
    let scene = BLOCK.replace("material.wood", "material.wood = {}\nmaterial.\"wood.1\"");
    let dir = TestDir::new(&scene.replace("\"wood\"", "\"wood.1\""));
    study(&dir, "--vary material.wood.1.friction=0.2,0.4 --set material.\"wood.1\".density=1", 0);
    let means =
        Vec::from_iter(rows(&dir, "study.csv", "floor.fx").iter().map(|row| row.get("mean")));
    assert!(
        (means[0] - 0.4 * 9.81).abs() < 0.01 && (means[1] - 0.8 * 9.81).abs() < 0.01,
        "{means:?}"
    );
}

#[test]
fn a_run_that_fails_or_is_not_steady_is_shown_and_stops_no_other() {
    let dir = TestDir::new(BLOCK);
    let outcome = study(&dir, "--vary body.block.force=[0,0,0],[0,0,1e80],[0,0,\"-100*t\"]", 1);
    let means = rows(&dir, "study.csv", "floor.fz");
    assert!((means[0].get("mean") + 2.0 * 9.81).abs() < 0.01 && means[0].0["notes"].is_empty());
    for (row, words) in means[1..].iter().zip(["the run failed", "the run had no steady part"]) {
        assert!(row.0["mean"].is_empty() && row.0["notes"].contains(words));
        assert!(outcome.stdout.contains(words) && dir.read("out/study.html").contains(words));
    }
}

#[test]
fn users_text_stays_text() {
    let dir = TestDir::new(&BLOCK.replace("\"floor\"", "\"=<b>\""));
    study(&dir, "--vary body.block.group=@<b>,+1+1", 0);
    let row = &rows(&dir, "study.csv", "'=<b>.fz")[0];
    assert!(row.0["body.block.group"] == "'@<b>" && row.get("mean") < 0.0);
    let page = dir.read("out/study.html");
    assert!(page.contains("@&lt;b&gt;") && !page.contains("<b>"));
}

#[cfg(unix)]
#[test]
fn a_study_that_was_interrupted_or_killed_goes_on_to_the_same_tables() {
    let dir = TestDir::new(BEADS);
    let args =
        "--seeds 3 --threads 2 --set simulation.duration=60 --set output.checkpoint_interval=5";
    study(&dir, args, 0);
    let whole = dir.read("out/runs.csv");
    let first = format!("out/{}/steps.csv", dir.table("runs.csv")[0].0["folder"]);
    for signal in ["INT", "KILL"] {
        std::fs::remove_dir_all(dir.path("out")).unwrap();
        let mut running = dir.spawn(&format!("study scene.toml --out out {args}"));
        wait_until(|| dir.path(&first).metadata().is_ok_and(|file| file.len() > 100_000));
        let kill = format!("kill -{signal} {}", running.0.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        // A busy machine may let the study end before the signal comes.
        if running.exit_status() == Some(130) {
            assert!(dir.read("out/study.html").contains("has not ended"));
        }
        study(&dir, args, 0);
        assert_eq!(dir.read("out/runs.csv"), whole);
    }
}

#[test]
fn a_fit_finds_the_friction_of_a_load_and_the_mass_of_a_weight() {
    let dir = TestDir::new(BLOCK);
    study(&dir, &format!("--fit {FRICTION}=0.1..0.9 --to floor.fx=0.007kN"), 0);
    let [friction, low, high] = fit(&dir);
    assert!((friction - 7.0 / (2.0 * 9.81)).abs() < 2e-4 && high - low < 4e-4);
    assert!(number_of_runs(&dir) <= 10);
    study(&dir, "--fit body.block.mass=0.1kg..5000g --to floor.fz=-9.81", 0);
    assert!((fit(&dir)[0] - 1000.0).abs() < 1.0);
}

#[test]
fn a_fit_finds_a_density_and_a_count_through_the_scatter_of_seeds() {
    let dir = TestDir::new(BEADS);
    study(
        &dir,
        &format!("--fit material.glass.density=1..8g/cm^3 --to floor.fz={}", -1.2 * WEIGHT),
        0,
    );
    let [density, low, high] = fit(&dir);
    assert!((density - 3.0).abs() < high - low && (0.05..1.0).contains(&(high - low)));
    study(&dir, &format!("--fit particles.0.count=4..40 --to floor.fz={}", -1.5 * WEIGHT), 0);
    assert!([14.0, 15.0, 16.0].contains(&fit(&dir)[0]));
}

#[test]
fn a_fit_finds_the_friction_of_a_stopping_distance() {
    let dir = TestDir::new(&format!("{BLOCK}[[measure]]\nname = \"slide\"\ntype = \"runout\"\n"));
    let slow = "--set body.block.velocity=[2,0,0] --set simulation.duration=2";
    // The block does not stop at the low end, which so has no result.
    study(&dir, &format!("{slow} --fit {FRICTION}=0..1 --to slide.runout=80cm"), 0);
    assert!((fit(&dir)[0] - 2.0 * 2.0 / (2.0 * 9.81 * 0.8)).abs() < 5e-4);

    // Euler's scheme stops it short by `v h / 2`, so half the step adds half of that.
    let outcome = study(&dir, &format!("{slow} --set simulation.integrator=euler --check-step"), 0);
    let row = &rows(&dir, "study.csv", "slide.runout")[0];
    assert!((row.get("change") / (2.0 * 0.005 / 4.0) - 1.0).abs() < 0.02, "{outcome:?}");
    assert_eq!(row.0["distinguishable"], "true");
}

#[test]
fn a_fit_takes_a_result_that_appears_only_in_a_run() {
    // A floor that moves at 1 m/s against the block does the work `μ m g` in each second.
    let dir = TestDir::new(BLOCK);
    let moving = "--set body.floor.motion={translate=[\"-t\",0,0]}";
    let outcome =
        study(&dir, &format!("{moving} --fit {FRICTION}=0.1..0.9 --to floor.power=9.81W"), 0);
    assert!((fit(&dir)[0] - 0.5).abs() < 1e-3 && !outcome.stdout.contains("kept"));
}

#[test]
fn a_fit_says_why_it_found_no_value() {
    let dir = TestDir::new(BLOCK);
    for (target, words) in
        [("floor.fx=30", "is 1.96 to 9.81 N"), ("floor.fz=-10", "does not depend")]
    {
        let outcome = study(&dir, &format!("--fit {FRICTION}=0.1..0.5 --to {target}"), 3);
        assert!(outcome.stdout.contains(words), "{outcome:?}");
        assert!(dir.read("out/study.html").contains(words));
    }
}

#[test]
fn the_check_of_the_step_bounds_a_change_that_is_within_the_scatter() {
    let dir = TestDir::new(BEADS);
    let outcome = study(&dir, "--check-step", 0);
    assert!(
        outcome.stdout.contains("not distinguishable from the scatter; at most"),
        "{outcome:?}"
    );
    // A weight does not depend on the step.
    let row = &rows(&dir, "study.csv", "floor.fz")[0];
    assert!(row.get("change").abs() < 1e-3 * WEIGHT && row.0["distinguishable"] == "false");
    assert!((row.get("change_error") / row.get("error") - 2f64.sqrt()).abs() < 0.05);
}

#[test]
fn the_check_of_the_step_also_shortens_substeps() {
    let dir = TestDir::new(&BLOCK.replace(", step = \"5 ms\"", ""));
    study(&dir, "--check-step", 0);
    let settings = |half_step: &str| {
        let run = dir.table("runs.csv").into_iter().find(|row| row.0["half_step"] == half_step);
        let report = json(&dir, &format!("{}/report.json", run.unwrap().0["folder"]));
        ["step", "accuracy"].map(|key| report["settings"][key].as_f64().unwrap())
    };
    let [step, accuracy] = settings("false");
    assert_eq!(settings("true"), [step / 2.0, accuracy / 8.0]);
}
