//! `TestDir`, a temporary folder in which a test runs the command and reads its results.

use assert_cmd::Command;
use serde_json::Value;
use std::collections::HashMap;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// A ball on a floor. Tests depend on its line numbers.
pub const SCENE: &str = r#"[simulation]
duration = "0.1 s"
step = "5 ms"

[material.glass]
density = 2500
friction = 0.5

[[body]]
name = "floor"
material = "glass"
shape = { type = "plane", normal = [0, 0, 1] }

[[body]]
name = "ball"
material = "glass"
shape = { type = "sphere", radius = "10 mm" }
position = [0, 0, 0.01]
"#;

pub struct TestDir(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    /// Standard error without the progress lines, whose number depends on the speed of the computer.
    pub stderr: String,
}

fn is_progress(line: &str) -> bool {
    line.get(3..6) == Some("%  ") && line.contains(" left  t = ")
}

/// A run that is killed when this is dropped.
pub struct Running(pub Child);

impl Running {
    pub fn exit_status(&mut self) -> Option<i32> {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

/// Polls until `condition` holds. The timeout only turns a hang into a failure.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < Duration::from_secs(300));
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Row(pub HashMap<String, String>);

impl Row {
    pub fn get(&self, column: &str) -> f64 {
        self.0[column].parse().unwrap()
    }
}

impl TestDir {
    pub fn new(scene: &str) -> Self {
        let dir = Self(TempDir::new().unwrap());
        dir.write("scene.toml", scene);
        dir
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn call(&self, args: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cairnsim"));
        let output =
            command.current_dir(self.0.path()).args(args.split_whitespace()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let stderr = stderr.split_inclusive('\n').filter(|line| !is_progress(line)).collect();
        Outcome { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// Starts a run of the scene into `out`, and leaves it going.
    pub fn start(&self, args: &str) -> Running {
        self.spawn(&format!("run scene.toml --out out {args}"))
    }

    pub fn spawn(&self, args: &str) -> Running {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cairnsim"));
        command.current_dir(self.0.path());
        command.args(args.split_whitespace()).stdout(Stdio::null()).stderr(Stdio::piped());
        Running(command.spawn().unwrap())
    }

    /// The JSON data that is embedded in an HTML report.
    pub fn page(&self, name: &str) -> Value {
        let html = self.read(name);
        let data = html.split_once("type=\"application/json\">").unwrap().1;
        serde_json::from_str(data.split_once("</script>").unwrap().0).unwrap()
    }

    /// Runs the scene into `out`, which must succeed.
    #[track_caller]
    pub fn run(&self, args: &str) -> Outcome {
        let outcome = self.call(&format!("run scene.toml --out out --force {args}"));
        assert_eq!(outcome.status, 0, "{outcome:?}");
        outcome
    }

    /// The scene must be refused, with nothing written, by a message that holds all these `parts`.
    #[track_caller]
    pub fn assert_refused(&self, args: &str, parts: &[&str]) {
        let outcome = self.call(&format!("run scene.toml --out out {args}"));
        let explained = parts.iter().all(|part| outcome.stderr.contains(part));
        assert!(outcome.status == 2 && explained, "expected {parts:?} of {outcome:?}");
        assert!(!self.path("out").exists());
    }

    pub fn report(&self) -> Value {
        serde_json::from_str(&self.read("out/report.json")).unwrap()
    }

    pub fn table(&self, name: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.path("out").join(name)).unwrap();
        reader.deserialize().map(|row| Row(row.unwrap())).collect()
    }
}
