//! The HTTP server of `run --live`, tested with the requests that a browser would send.

use crate::test_dir::*;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

struct Server {
    run: Running,
    host: String,
    secret: String,
}

impl Server {
    fn start(dir: &TestDir, args: &str) -> Self {
        let (mut run, mut line) =
            (dir.start(&format!("--live --paused --no-open {args}")), String::new());
        BufReader::new(run.0.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        let [host, secret] = [2, 3].map(|part| line.split('/').nth(part).unwrap().into());
        Self { run, host, secret }
    }

    /// Sends a request, and leaves the answer unread.
    fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = request.replacen('/', &format!("/{}/", self.secret), 1).replace("//", "/");
        let rest = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n{rest}").as_bytes()).unwrap();
        stream
    }

    fn ask(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut answer = String::new();
        self.send(request, headers, body).read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn command(&self, command: Value) {
        let headers = format!("Host: {}\r\nContent-Type: application/json", self.host);
        assert_eq!(self.ask("POST /command", &headers, &command.to_string()).0, 200);
    }

    /// The simulated time of the latest frame that the server offers.
    fn time(&self) -> f64 {
        let news = self.ask("GET /news", &format!("Host: {}", self.host), "").1;
        serde_json::from_str::<Value>(&news).unwrap()["frame"][0]["time"].as_f64().unwrap()
    }
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let dir = TestDir::new(SCENE);
    let server = Server::start(&dir, "");
    let port = server.host.strip_prefix("127.0.0.1:").unwrap();
    let own = format!("Host: {}", server.host);
    for headers in [&own, &format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}")] {
        assert_eq!(server.ask("GET /", headers, "").0, 200);
    }
    for headers in [
        format!("Host: other.test:{port}"),
        format!("Host: other.test:{port}\r\nOrigin: http://other.test:{port}"),
        format!("Host: localhost.other.test:{port}"),
        "Host: localhost".into(),
        "Accept: */*".into(),
        format!("{own}\r\nOrigin: http://other.test"),
        format!("{own}\r\nOrigin: http://127.0.0.1:1"),
        format!("{own}\r\nOrigin: null"),
        format!("{own}\r\nSec-Fetch-Site: cross-site"),
    ] {
        let headers = format!("{headers}\r\nContent-Type: application/json");
        for request in ["GET /", "GET /news", "GET /summary", "POST /command"] {
            assert_eq!(server.ask(request, &headers, r#"{"action":"resume"}"#).0, 403, "{headers}");
        }
    }
    assert_eq!(server.time(), 0.0);

    let taken = dir.call(&format!("run scene.toml --out other --live --no-open --port {port}"));
    assert!(taken.status == 2 && taken.stderr.contains("--port") && !dir.path("other").exists());
}

#[test]
fn stepping_and_pausing_change_no_result_and_a_browser_that_hangs_or_leaves_holds_nothing_up() {
    let dir = TestDir::new(&SCENE.replace("[0, 0, 0.01]", "[0, 0, 0.03]\nvelocity = [1, 0, 0]"));
    let mut server = Server::start(&dir, "");
    for _ in 0..3 {
        server.command(json!({ "action": "step" }));
    }
    wait_until(|| server.time() >= 0.0149);
    assert!((server.time() - 0.015).abs() < 1e-12);
    // Bodies that cannot be dragged, a request that never ends, and pages that are never read.
    for body in [0, 99] {
        server.command(
            json!({ "action": "drag", "body": body, "anchor": [0, 0, 0], "target": [1, 1, 1] }),
        );
    }
    let mut silent = TcpStream::connect(&server.host).unwrap();
    silent.write_all(b"GET / HT").unwrap();
    let _unread: Vec<_> =
        (0..5).map(|_| server.send("GET /", &format!("Host: {}", server.host), "")).collect();
    assert_eq!(server.run.exit_status(), Some(0));

    let watched = dir.report();
    dir.run("");
    assert!(
        watched["state_hash"] == dir.report()["state_hash"] && watched["warnings"] == json!([])
    );
}

#[test]
fn a_pause_brings_the_summary_up_to_date_and_is_not_timed() {
    let began = Instant::now();
    let dir = TestDir::new(SCENE);
    let mut server = Server::start(&dir, "");
    let progress = || serde_json::from_str::<Value>(&dir.read("out/progress.json")).unwrap();
    for steps in 1..=5 {
        server.command(json!({ "action": "step" }));
        wait_until(|| progress()["steps"] == steps);
    }
    let pause = Duration::from_secs(2);
    std::thread::sleep(pause);
    server.command(json!({ "action": "resume" }));
    assert_eq!(server.run.exit_status(), Some(0));
    // This holds at any speed of the computer, provided that the pause is left out of the total.
    let total = dir.report()["seconds"]["total"].as_f64().unwrap();
    assert!(total < (began.elapsed() - pause).as_secs_f64());
}

#[test]
fn a_dragged_point_comes_to_the_mouse_in_real_time_and_the_report_says_so() {
    let block = "{ type = \"box\", size = [0.2, 0.1, 0.02] }";
    for plane in ["", "--set simulation.plane=xz"] {
        let dir = TestDir::new(&SCENE.replace("{ type = \"sphere\", radius = \"10 mm\" }", block));
        let mut server = Server::start(&dir, &format!("--set simulation.duration=3 {plane}"));
        // A drag's `target` is relative to the block's initial position.
        let grip =
            json!({ "action": "drag", "body": 1, "anchor": [0.1, 0, 0], "target": [0.3, 0, 0.5] });
        let began = Instant::now();
        server.command(grip);
        server.command(json!({ "action": "resume" }));
        assert_eq!(server.run.exit_status(), Some(0));
        // The run is held back to real time. A slow computer cannot break this lower bound.
        assert!(began.elapsed().as_secs_f64() > 2.9);
        let end = &dir.table("final.csv")[0];
        assert!(
            (end.get("x") - 0.3).abs() < 0.01 && (end.get("z") - 0.41).abs() < 0.01,
            "{:?}",
            end.0
        );
        assert!(dir.report()["warnings"][0].as_str().unwrap().contains("first body `ball`"));
    }
}

#[test]
fn nothing_is_answered_without_the_secret_which_each_run_draws_anew() {
    let (dir, other) = (TestDir::new(SCENE), TestDir::new(SCENE));
    let (mut server, stranger) = (Server::start(&dir, ""), Server::start(&other, ""));
    let secret = server.secret.clone();
    assert!(secret.len() == 32 && secret != stranger.secret);
    let headers = format!("Host: {}\r\nContent-Type: application/json", server.host);
    for guess in ["", &secret[..31], &stranger.secret] {
        server.secret = guess.into();
        for request in ["GET /", "GET /news", "GET /summary", "POST /command"] {
            let (status, text) = server.ask(request, &headers, r#"{"action":"resume"}"#);
            assert!(status == 403 && !text.contains(&secret), "{request}");
        }
    }
    server.secret = secret;
    assert_eq!(server.time(), 0.0);

    // The browser is given this private file and not the URL, because other users could read the secret in its command
    // line.
    let launcher = dir.path("out/checkpoint/live.html");
    wait_until(|| launcher.exists());
    assert!(dir.read("out/checkpoint/live.html").contains(&server.secret));
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&launcher.metadata().unwrap()) & 0o077, 0);
    server.command(json!({ "action": "resume" }));
    assert!(server.run.exit_status() == Some(0) && !launcher.exists());
}
