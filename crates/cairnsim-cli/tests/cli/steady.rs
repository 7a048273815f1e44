//! The steady means that end a run, on scenes where they are known.

use crate::test_dir::*;
use serde_json::Value;

/// A belt drags under a block that a stop holds back, and a motor winds a weight up a slider. An inlet feeds an outlet
/// from 0.2 s to 1.4 s, through a fall of 0.1 m. One ball falls freely.
const PLANT: &str = r#"
[simulation]
duration = 2
step = "5 ms"

[material.m]
density = 1000
friction = 0.25

[[body]]
name = "floor"
material = "m"
fixed = true
shape = { type = "box", size = [2, 1, 0.1] }
position = [0, 0, -0.05]
motion = { translate = ["0.3 * t", 0, 0] }

[[body]]
name = "block"
material = "m"
shape = { type = "box", size = [0.2, 0.2, 0.05] }
position = [0, 0, 0.025]

[[joint]]
name = "tie"
type = "distance"
bodies = ["world", "block"]
anchors = [[-1, 0, 0.025], [-0.1, 0, 0.025]]

[[body]]
name = "weight"
material = "m"
shape = { type = "box", size = [0.1, 0.1, 0.1] }
position = [0, 3, 0]

[[joint]]
name = "hoist"
type = "slider"
bodies = ["world", "weight"]
axis = [0, 0, 1]
motor = { speed = 0.5 }

[[inlet]]
material = "m"
radius = "5 mm"
region = { type = "box", min = [0, 5, 0.1], max = [0.2, 5.2, 0.1101] }
velocity = [0, 0, -2]
rate = 1000
active = [0.2, 1.4]

[[outlet]]
name = "drain"
region = { type = "box", min = [-1, 4, -1], max = [1, 6, 0.005] }

[[measure]]
name = "stay"
type = "residence"
outlet = "drain"

[[measure]]
name = "reach"
type = "runout"
direction = [0, 0.6, 0.8]
region = { type = "box", min = [-1, 2, -1], max = [1, 4, 9] }
"#;

fn assert_mean(results: &Value, key: &str, expected: f64, unit: &str) {
    let result = &results[key];
    let mean = result["mean"].as_f64().unwrap_or_else(|| panic!("{key}: {result}"));
    assert!((mean / expected - 1.0).abs() < 0.01 && result["unit"] == unit, "{key}: {result}");
    assert!(result["error"].as_f64().unwrap() < 0.01 * expected.abs(), "{key}: {result}");
}

#[test]
fn outlets_walls_motors_and_measures_have_their_steady_means() {
    let dir = TestDir::new(PLANT);
    let summary = dir.run("").stdout;
    let results = &dir.report()["results"];
    let (grain, friction) =
        (1000.0 * 4.0 / 3.0 * std::f64::consts::PI * 1.25e-7, 0.25 * 2.0 * 9.81);
    assert_mean(results, "drain.mass_rate", 1000.0 * grain, "kg/s");
    assert_mean(results, "floor.fz", -2.0 * 9.81, "N");
    assert_mean(results, "floor.power", 0.3 * friction, "W");
    assert_mean(results, "tie.force", friction, "N");
    assert_mean(results, "hoist.motor_force", 9.81, "N");
    assert_mean(results, "hoist.power", 0.5 * 9.81, "W");
    assert_mean(results, "weight.vz", 0.5, "m/s");
    assert_mean(results, "block.z", 0.025, "m");
    // The fall takes 45 ms, and an outlet looks once in each substep.
    assert!((0.044..0.051).contains(&results["stay.residence"]["mean"].as_f64().unwrap()));

    let [start, end] =
        ["start", "end"].map(|key| results["drain.mass_rate"][key].as_f64().unwrap());
    assert!((0.2..0.4).contains(&start) && (1.3..1.5).contains(&end), "{start} {end}");
    for rising in ["weight.z", "hoist.coordinate", "reach.runout"] {
        assert!(
            results[rising]["mean"].is_null() && results[rising]["last"].is_number(),
            "{rising}"
        );
    }
    let line = |key: &str| summary.lines().find(|line| line.contains(key)).unwrap_or_default();
    assert!(line("drain.mass_rate").contains(" kg/s, from 0."), "{summary}");
    assert!(line("reach.runout").ends_with("no steady part; it ends at 2.6 m"), "{summary}");
}

#[test]
fn a_conveyor_has_its_power_and_a_moving_runout_is_not_steady_far_from_its_origin() {
    let belt = PLANT
        .replace("motion = { translate = [\"0.3 * t\", 0, 0] }", "surface_velocity = [0.3, 0, 0]");
    let dir = TestDir::new(&belt);
    dir.run("--set measure.reach.position=[0,-1000,0]");
    let results = &dir.report()["results"];
    assert_mean(results, "world.wall_power", 0.3 * 0.25 * 2.0 * 9.81, "W");
    assert!(results["reach.runout"]["mean"].is_null());
}

#[test]
fn a_track_that_skips_steps_gives_rates_but_no_loads() {
    let dir = TestDir::new(PLANT);
    let summary = dir.run("--set output.track_interval=20ms").stdout;
    let results = &dir.report()["results"];
    assert_mean(results, "drain.count_rate", 1000.0, "1/s");
    assert!(results["hoist.power"]["mean"].is_null() && summary.contains("`track_interval`"));
}

#[test]
fn a_resumed_run_has_the_results_of_a_whole_one() {
    let [whole, resumed] = [(); 2].map(|()| TestDir::new(PLANT));
    whole.run("");
    resumed.run("--set simulation.duration=0.7");
    resumed.call("resume out --duration 2s");
    assert_eq!(whole.report()["results"], resumed.report()["results"]);
}

#[test]
fn a_run_that_stops_at_rest_has_the_values_at_rest() {
    let dir = TestDir::new(SCENE);
    dir.run("--set simulation.stop_at_rest=true --set simulation.duration=9 --set body.ball.position=[0,0,3]");
    assert!(dir.report()["time"].as_f64().unwrap() < 2.0);
    assert_mean(&dir.report()["results"], "ball.z", 0.01, "m");
}

#[test]
fn a_run_stops_at_rest_only_once_its_measures_have_begun() {
    let measure = |name: &str, start: f64| {
        format!("[[measure]]\nname = '{name}'\ntype = 'runout'\nactive = [{start}, inf]\n")
    };
    let dir = TestDir::new(&[SCENE.into(), measure("late", 3.0), measure("never", 20.0)].concat());
    dir.run("--set simulation.stop_at_rest=true --set simulation.duration=9");
    assert!((3.0..3.1).contains(&dir.report()["time"].as_f64().unwrap()));
    assert_mean(&dir.report()["results"], "late.height", 0.02, "m");
}
