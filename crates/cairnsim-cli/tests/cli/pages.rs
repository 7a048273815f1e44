//! `report.html`, `view` and `check --preview`, as far as they can be checked without a browser.

use crate::test_dir::*;
use serde_json::Value;
use std::fs;

fn frames(page: &Value) -> usize {
    let chunks = page["replay"]["chunks"].as_array().unwrap();
    chunks.iter().filter(|chunk| chunk["kind"] == "frame").count()
}

#[test]
fn a_run_leaves_a_page_that_view_names_and_leaves_alone() {
    let dir = TestDir::new(SCENE);
    dir.run("--set output.interval=20ms");
    let page = dir.page("out/report.html");
    assert!(page["report"] == dir.report() && frames(&page) == 6);
    assert!(page["plots"]["steps"]["rows"] == 20 && page["plots"]["tracks"][1]["file"] == "floor");
    assert!(!dir.path("out/progress.json").exists());

    fs::remove_dir_all(dir.path("out/frames")).unwrap();
    let outcome = dir.call("view out --no-open");
    assert!(outcome.status == 0 && outcome.stdout.trim().ends_with("report.html"), "{outcome:?}");
    assert_eq!(dir.call("view out/report.html --no-open").stdout, outcome.stdout);
    assert_eq!(dir.page("out/report.html"), page);

    fs::remove_file(dir.path("out/report.html")).unwrap();
    assert_eq!(dir.call("view out --no-open").status, 0);
    let remade = dir.page("out/report.html");
    assert!(remade["replay"].is_null() && remade["plots"] == page["plots"]);
}

#[test]
fn view_shows_a_run_that_goes_on_and_one_that_was_killed_in_mid_line() {
    let dir = TestDir::new(&SCENE.replace("0.1 s", "100 h"));
    let run = dir.start("--set output.interval=100s");
    let steps = || {
        let is_shown = dir.call("view out --no-open").status == 0;
        if is_shown { dir.page("out/report.html")["report"]["steps"].as_u64().unwrap() } else { 0 }
    };
    wait_until(|| steps() > 0);
    let earlier = steps();
    wait_until(|| steps() > earlier);
    drop(run);

    for (file, half) in [("out/steps.csv", "9e9,1"), ("out/frames/replay.jsonl", "{\"kind\":\"fr")]
    {
        let whole = dir.read(file);
        dir.write(file, whole[..=whole.rfind('\n').unwrap()].to_owned() + half);
    }
    assert!(steps() > earlier);
    let page = dir.page("out/report.html");
    assert!(page["report"]["status"] == "running" && frames(&page) > 0);
    assert!(page["plots"]["steps"]["rows"].as_u64() > Some(0));
    assert_eq!(dir.call("run scene.toml --out out").status, 2);
}

#[test]
fn view_names_what_is_missing_or_damaged() {
    let dir = TestDir::new(SCENE);
    let outcome = dir.call("view nowhere --no-open");
    assert!(outcome.status == 2 && outcome.stderr.contains("nowhere holds no results"));

    dir.run("");
    let remade = |file: &str, contents: &str| {
        dir.write(file, contents);
        fs::remove_file(dir.path("out/report.html")).unwrap();
        dir.call("view out --no-open")
    };
    assert_eq!(remade("out/tracks/ball.csv", "time,x\n1,2\n3\n").status, 0);
    assert_eq!(remade("out/frames/replay.jsonl", "nonsense\n").status, 0);
    let page = dir.page("out/report.html");
    assert!(
        page["plots"]["notes"][0].as_str().unwrap().starts_with("ball.csv is left out: line 3")
    );
    assert!(page["no_replay"].as_str().unwrap().contains("replay.jsonl"));
    let outcome = remade("out/report.json", "[]");
    assert!(outcome.status == 2 && outcome.stderr.contains("report.json"), "{outcome:?}");
}

#[test]
fn a_preview_has_the_first_frame_and_the_warnings_and_does_not_block_a_run() {
    let dir = TestDir::new(SCENE);
    let outcome = dir.call("check scene.toml --preview --no-open --set material.glass.friction=30");
    assert!(outcome.status == 0 && outcome.stdout.contains("scene.preview.html"), "{outcome:?}");
    let page = dir.page("results/scene.preview.html");
    assert!(frames(&page) == 1 && page["description"].as_str().unwrap().contains("1 sphere"));
    assert!(page["warnings"][0].as_str().unwrap().contains("friction is very high"));
    assert_eq!(dir.call("run scene.toml").status, 0);
}

#[cfg(unix)]
#[test]
fn view_hands_the_page_to_the_users_browser() {
    use std::os::unix::fs::PermissionsExt;
    let dir = TestDir::new(SCENE);
    dir.run("");
    dir.write("browser", "#!/bin/sh\ncp \"$1\" \"$0.new\" && mv \"$0.new\" \"$0.html\"\n");
    fs::set_permissions(dir.path("browser"), fs::Permissions::from_mode(0o755)).unwrap();
    let mut view = assert_cmd::Command::new(env!("CARGO_BIN_EXE_cairnsim"));
    view.env("BROWSER", dir.path("browser")).arg("view").arg(dir.path("out")).assert().success();
    wait_until(|| dir.path("browser.html").exists());
    assert_eq!(dir.page("browser.html")["report"], dir.report());
}
