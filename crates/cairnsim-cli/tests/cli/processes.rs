//! Inlets, outlets, presses and measures in scene files.

use crate::test_dir::*;

pub fn process_scene() -> TestDir {
    let dir = TestDir::new(include_str!("../formats/processes-1.toml"));
    dir.write("processes-1.obj", include_str!("../formats/processes-1.obj"));
    dir
}

/// Asserts that a finished run of `processes-1.toml` has `rows` rows in `steps.csv`, that its counts of bodies add up,
/// and that its press carries its load.
pub fn assert_balanced(dir: &TestDir, rows: usize) {
    let report = dir.report();
    let last = |track: &str, column: &str| {
        dir.table(&format!("tracks/{track}.csv")).pop().unwrap().get(column)
    };
    // The fill makes 233 spheres of radius 8 mm (half a litre), and the inlet adds 100 bodies a second for 0.3 s.
    assert!(
        report["status"] == "done" && report["bodies"] == 233 + 30 && last("feed", "count") == 30.0
    );
    assert!(last("skim", "count") > 0.0 && last("skim", "count") == last("return", "count"));
    assert_eq!(report["removed_bodies"].as_f64(), Some(last("stay", "exits")));
    assert!((last("ram", "fx") / 20.0 - 1.0).abs() < 0.02 && dir.table("steps.csv").len() == rows);
}

#[test]
fn the_processes_of_format_1_keep_their_meaning() {
    let dir = process_scene();
    assert_eq!(dir.run("--set output.checkpoint_interval=none").stderr, "");
    assert_balanced(&dir, 200);
    assert_eq!(dir.table("tracks/core.csv").len(), 100);
    assert!(dir.table("final.csv").iter().all(|row| (0.0..=0.1).contains(&row.get("y"))));
    let layers = dir.table("profiles/bed.z.csv");
    assert!(layers.len() == 3 && (0.45..0.65).contains(&layers[1].get("solid_fraction")));
    let counted: f64 =
        dir.table("profiles/stay.residence.csv").iter().map(|row| row.get("bodies")).sum();
    assert_eq!(counted, dir.table("fields/stay.csv").len() as f64);
    let tracks = dir.page("out/report.html")["plots"]["tracks"].to_string();
    assert!(
        ["bed", "bed.z", "blend", "liner"]
            .iter()
            .all(|name| tracks.contains(&format!("\"{name}\"")))
    );
}

#[test]
fn mistakes_in_a_process_are_named() {
    let dir = process_scene();
    for (set, parts) in [
        ("inlet.return.recycle=skin", ["no outlet `skin`", "did you mean `skim`"]),
        ("inlet.return.radius=0.01", ["inlet[1].recycle", "as they left"]),
        ("inlet.feed.mass_rate=1", ["mass_rate", "`rate` is given too"]),
        ("inlet.feed.rate=1-9*t", ["rate", "negative"]),
        ("inlet.feed.region.max=[0.07,0.1,0.125]", ["region", "largest particle"]),
        ("particles.0.solid_fraction=0.79", ["solid_fraction", "lower"]),
        ("simulation.periodic.x=[0,1]", ["body[1].shape", "periodic axis"]),
        ("simulation.periodic.y=[1,0]", ["periodic", "lower end first"]),
        ("body.ram.press.force=1", ["press", "either"]),
        ("particles.0.solid_fraction=55", ["solid_fraction", "0.55"]),
        ("particles.0.count=1000", ["count", "holds about 233"]),
        ("measure.liner.body=ram", ["body", "in place of a plane"]),
        ("measure.bed.cells=[1000,1000,1000]", ["cells", "1000000"]),
        ("measure.stay.body=floor", ["measure[5]", "`outlet`"]),
    ] {
        dir.assert_refused(&format!("--set {set}"), &parts);
    }
    let flooded = dir.run("--set inlet.feed.rate=1e12 --set simulation.duration=0.01");
    assert!(flooded.stderr.contains("inlet `feed`") && flooded.stderr.contains("fell behind"));
}

#[test]
fn grams_in_a_mass_rate_are_never_gravity() {
    let feed = |rate: &str| {
        let region = "region = { type = 'box', min = [0, 0, 1], max = [1, 1, 2] }";
        TestDir::new(&format!(
            "{SCENE}[[inlet]]\nname = 'feed'\nmaterial = 'glass'\nradius = 0.001\n{region}\nmass_rate = '{rate}'"
        ))
    };
    for (rate, mass) in [("600 g/min", 0.001), ("200 g/s * t", 0.001), ("0.36 t/h * 2 * t", 0.001)]
    {
        let dir = feed(rate);
        dir.run("");
        assert!((dir.table("tracks/feed.csv")[19].get("mass") - mass).abs() < 2e-5, "{rate}");
    }
    feed("t * 200 g/s").assert_refused("", &["`g` would be gravity"]);
}
