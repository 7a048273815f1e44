//! `cairnsim solve`, and the export of steps.

use crate::test_dir::{Outcome, SCENE, TestDir};
use hdf5_pure::{FileBuilder, GroupBuilder};
use serde_json::Value;
use std::collections::BTreeMap;

type Datasets = BTreeMap<String, Vec<f64>>;

fn add_matrix(sets: &mut Datasets, name: &str, [m, n, nz]: [f64; 3], [p, i, x]: [&[f64]; 3]) {
    let parts = [("m", &[m][..]), ("n", &[n]), ("nz", &[nz]), ("p", p), ("i", i), ("x", x)];
    sets.extend(parts.map(|(part, values)| (format!("{name}/{part}"), values.to_vec())));
}

/// A point of unit mass that lands at 2 m/s while sliding at 3 m/s, with friction 0.5.
fn landing() -> Datasets {
    let vectors =
        [("spacedim", vec![2.0]), ("vectors/q", vec![-2.0, 3.0]), ("vectors/mu", vec![0.5])];
    let mut sets = vectors.map(|(name, values)| (name.to_owned(), values)).into();
    add_matrix(&mut sets, "W", [2.0, 2.0, -2.0], [&[0.0, 1.0, 2.0], &[0.0, 1.0], &[1.0, 1.0]]);
    sets
}

fn hdf5(group: &str, sets: &Datasets) -> Vec<u8> {
    let mut file = FileBuilder::new();
    let (mut top, mut inner) = (file.create_group(group), BTreeMap::<_, GroupBuilder>::new());
    for (name, values) in sets {
        match name.split_once('/') {
            None => top.create_dataset(name),
            Some((part, name)) => {
                inner.entry(part).or_insert_with(|| top.create_group(part)).create_dataset(name)
            }
        }
        .with_f64_data(values);
    }
    inner.into_values().for_each(|group| top.add_group(group.finish()));
    file.add_group(top.finish());
    file.finish().unwrap()
}

fn solve(dir: &TestDir, contents: impl AsRef<[u8]>, args: &str) -> Outcome {
    dir.write("problem", contents);
    dir.call(&format!("solve problem --out r.txt {args}"))
}

fn line(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap()
}

#[track_caller]
fn assert_numbers(text: &str, expected: &[f64]) {
    let numbers: Vec<f64> = text.lines().map(|line| line.parse().unwrap()).collect();
    let is_near = numbers.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6);
    assert!(is_near && numbers.len() == expected.len(), "{numbers:?} is not {expected:?}");
}

#[test]
fn every_method_solves_a_file_and_says_how() {
    let dir = TestDir::new("");
    for method in [
        "nncg",
        "psor",
        "ssor",
        "jacobi",
        "apgd",
        "newton",
        "lemke",
        "dantzig",
        "fixed-point-1",
        "fixed-point-2",
    ] {
        let args = format!("--method {method} --history h.csv");
        let outcome = solve(&dir, hdf5("fclib_local", &landing()), &args);
        let said = line(&outcome);
        assert!(
            outcome.status == 0 && said["solved"] == true && said["method"] == method,
            "{outcome:?}"
        );
        assert!(
            said["error"].as_f64().unwrap() <= 1e-8
                && said["iterations"].is_u64()
                && said["seconds"].is_f64()
        );
        assert_numbers(&dir.read("r.txt"), &[2.0, -1.0]);
        let history = dir.read("h.csv");
        assert!(
            history.starts_with("iteration,seconds,method,error,objective\n0,")
                && history.lines().count() > 2
        );
    }
}

#[test]
fn equalities_are_read_in_both_forms() {
    // An equality ties the point's tangential velocity to that of a second unit mass at rest. Friction removes 1 of the
    // momentum of 3, and the two masses share the rest.
    let dir = TestDir::new("");
    let mut local = landing();
    add_matrix(&mut local, "V", [2.0, 1.0, 1.0], [&[0.0], &[1.0], &[1.0]]);
    add_matrix(&mut local, "R", [1.0, 1.0, -1.0], [&[0.0, 1.0], &[0.0], &[2.0]]);
    local.insert("vectors/s".into(), vec![3.0]);

    let mut global = landing();
    let three = [0.0, 1.0, 2.0];
    add_matrix(&mut global, "M", [3.0; 3], [&three, &three, &[1.0; 3]]);
    add_matrix(&mut global, "H", [3.0, 2.0, -1.0], [&three, &[0.0, 1.0], &[1.0, 1.0]]);
    add_matrix(&mut global, "G", [3.0, 1.0, 2.0], [&[0.0, 0.0], &[1.0, 2.0], &[1.0, -1.0]]);
    let vectors = [("f", vec![-2.0, 3.0, 0.0]), ("w", vec![0.0; 2]), ("b", vec![0.0])];
    global.extend(vectors.map(|(name, values)| (format!("vectors/{name}"), values)));

    for file in [hdf5("fclib_local", &local), hdf5("fclib_global", &global)] {
        assert_eq!(solve(&dir, file, "--multipliers l.txt").status, 0);
        assert_numbers(&dir.read("r.txt"), &[2.0, -1.0]);
        assert_numbers(&dir.read("l.txt"), &[-1.0]);
    }
}

#[test]
fn an_lcp_is_read_as_editors_save_it() {
    let dir = TestDir::new("");
    let text =
        "\u{feff}\r\n{\"name\": \"two\", \"q\": [-4, -5],\r\n \"M\": [[2, 1], [1, 2.0]]}\r\n";
    assert_eq!(solve(&dir, text, "").status, 0);
    assert_numbers(&dir.read("r.txt"), &[1.0, 2.0]);
    for counts in [r#""equalities": 1"#, r#""n": 2.0, "equalities": 1.0"#] {
        let text = format!(r#"{{"M": [[2, 1], [1, 2]], "q": [0, 3], {counts}}}"#);
        assert_eq!(solve(&dir, text, "").status, 0);
        assert_numbers(&dir.read("r.txt"), &[1.0, -2.0]);
    }
}

#[test]
fn a_miss_exits_with_3_and_the_best_answer() {
    // w = −z − 1 is negative for every z ≥ 0, and nearest to zero at z = 0.
    let dir = TestDir::new("");
    for method in cairnsim::Method::WORDS {
        let outcome =
            solve(&dir, r#"{"n": 1, "M": [[-1]], "q": [-1]}"#, &format!("--method {method}"));
        assert!(outcome.status == 3 && line(&outcome)["solved"] == false, "{outcome:?}");
        assert!(
            line(&outcome)["error"].as_f64().unwrap() >= 1.0 - 1e-9
                && outcome.stderr.contains("best error")
        );
        assert_numbers(&dir.read("r.txt"), &[0.0]);
    }
    let outcome = solve(&dir, hdf5("fclib_local", &landing()), "--time-limit 1e-12");
    assert!(outcome.status == 3 && outcome.stderr.contains("time limit"), "{outcome:?}");
}

#[test]
fn faults_are_refused_by_name() {
    let dir = TestDir::new("");
    let refused = |contents: &[u8], args: &str, cause: &str| {
        let outcome = solve(&dir, contents, args);
        assert!(
            outcome.status == 2 && outcome.stderr.contains(cause),
            "expected {cause} of {outcome:?}"
        );
        assert!(outcome.stdout.is_empty() && !dir.path("r.txt").exists());
    };
    for (name, values, cause) in [
        ("vectors/q", vec![1.0; 3], "q: has 3 numbers, and needs 2"),
        ("vectors/q", vec![1.0, f64::NAN], "q: entry 1 is NaN"),
        ("vectors/mu", vec![-0.5], "mu: entry 0 is -0.5"),
        ("vectors/mu", vec![0.5; 2], "W: is 2 x 2, and must be 4 x 4"),
        ("W/x", vec![f64::INFINITY, 1.0], "W: the entry at row 0, column 0 is inf"),
        ("W/x", vec![1.0], "W/x: has 1 numbers, and needs 2"),
        ("W/i", vec![0.0, 2.0], "column 2 is out of range"),
        ("W/i", vec![0.0, -1.0], "W/i: entry 1 is -1"),
        ("W/p", vec![0.0, 2.0, 1.0], "W/p: is out of range"),
        ("W/p", vec![0.0, 1.0, 9e7], "W/i: has 2 numbers"),
        ("W/n", vec![1e300], "the limit is"),
        ("W/m", vec![1e300], "W/"),
        ("W/nz", vec![-3.0], "W/nz: is -3"),
        ("spacedim", vec![4.0], "spacedim: is 4"),
    ] {
        let mut sets = landing();
        sets.insert(name.into(), values);
        refused(&hdf5("fclib_local", &sets), "", cause);
    }
    let (whole, mut sets) = (hdf5("fclib_local", &landing()), landing());
    [10, 60, whole.len() / 2, whole.len() - 1]
        .iter()
        .for_each(|&end| refused(&whole[..end], "", "truncated"));
    refused(&hdf5("other", &sets), "", "none of the groups");
    sets.remove("vectors/q");
    refused(&hdf5("fclib_local", &sets), "", "vectors/q: is missing");

    for (text, cause) in [
        (r#"{"M": [[1, 0], [0]], "q": [1, 1]}"#, "M: row 1 has 1 numbers"),
        (r#"{"M": [[1]], "q": [1, 1]}"#, "M: is 1 x 1, and must be 2 x 2"),
        (r#"{"n": 3, "M": [[1]], "q": [1]}"#, "n is 3"),
        (r#"{"M": [[1]], "q": [1], "equalities": 0.5}"#, "equalities: is 0.5"),
        (r#"{"M": [[1]], "q": [NaN]}"#, "q[0]: is NaN"),
        (r#"{"M": [[1]], "q": [1"#, "truncated"),
        (r#"{"M": [[1]]}"#, "`q`"),
        ("", "neither"),
    ] {
        refused(text.as_bytes(), "", cause);
    }
    refused(&whole, "--tolerance -1", "--tolerance");
    refused(&whole, "--time-limit 0", "--time-limit");
    refused(&whole, "--method simplex", "lemke");
    refused(&whole, "--friction polyhedral --facets 2", "--facets");
    refused(&whole, "--history problem", "over the problem");
}

#[test]
fn an_exported_step_carries_the_weight_and_leaves_the_run_alone() {
    let dir = TestDir::new(SCENE);
    dir.run("");
    let plain = dir.report()["state_hash"].clone();
    dir.run("--export-step 1 --export-step 20");
    assert_eq!(dir.report()["state_hash"], plain);
    let weight = 9.81 * dir.table("final.csv")[0].get("mass");
    assert_eq!(dir.call("solve out/problems/step-20.hdf5 --out r.txt").status, 0);
    assert_numbers(&dir.read("r.txt"), &[weight * 0.005, 0.0, 0.0]);
    dir.run("");
    assert!(!dir.path("out/problems/step-1.hdf5").exists());
    TestDir::new(SCENE).assert_refused("--export-step 21", &["1 to 20"]);
}

#[test]
fn scenes_choose_methods_by_name() {
    let dir = TestDir::new(SCENE);
    for method in cairnsim::Method::WORDS.iter().skip(1) {
        dir.run(&format!("--set solver.method={method}"));
        let report = dir.report();
        assert!(
            report["settings"]["method"] == *method && report["unconverged_steps"] == 0,
            "{report}"
        );
    }
    assert!(dir.run("--set solver.facets=6").stderr.contains("solver.facets is ignored"));
    let dir = TestDir::new(SCENE);
    dir.assert_refused("--set solver.method=lemke --set solver.friction=coulomb", &["polyhedral"]);
}
