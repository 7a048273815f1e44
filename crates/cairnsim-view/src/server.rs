//! The HTTP server of the live view. It runs on its own thread, and shares with the run only the state of the controls
//! and the recorded chunks, so a slow browser cannot block the run. Browsers get frames by long polling.

use crate::chunk::Chunk;
use crate::controls::{Command, Controls};
use crate::page::Page;
use axum::extract::{Query, Request, State};
use axum::http::header::{
    CACHE_CONTROL, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS, X_FRAME_OPTIONS,
};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use constant_time_eq::constant_time_eq;
use serde::{Deserialize, Serialize};
use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::sync::{Notify, watch};
use tokio::{net::TcpListener, runtime, task, time};

/// A poll is answered after this long even if there is no new frame.
const LONG_POLL: Duration = Duration::from_millis(500);

/// Makes the page's report and plots.
type Summary = Box<dyn Fn() -> Page + Send + Sync>;

/// What the run has recorded for browsers.
#[derive(Clone, Default, Serialize)]
pub(crate) struct Recording {
    /// The number of frames that have been recorded.
    pub version: u64,
    /// The chunks that describe all shapes and bodies so far, with the first values of their columns. The list only
    /// grows.
    pub descriptions: Vec<Arc<Chunk>>,
    /// The chunks of the latest frame, after the latest changes of each column, which a browser may have missed.
    pub frame: Vec<Arc<Chunk>>,
    pub is_over: bool,
}

/// What the run and the server share.
pub(crate) struct Shared {
    controls: Mutex<Controls>,
    pub recording: watch::Sender<Recording>,
    pub shutdown: Notify,
    summary: Summary,
}

impl Shared {
    pub fn controls(&self) -> MutexGuard<'_, Controls> {
        self.controls.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a request must know to be answered.
#[derive(Clone)]
struct Credentials {
    port: u16,
    /// `/SECRET`, which every path begins with. The page's own requests are relative, so they keep it.
    prefix: Arc<str>,
}

/// Starts the server on loopback. Returns the state that it shares with the run, and the page's URL.
pub(crate) fn start(port: u16, summary: Summary) -> io::Result<(Arc<Shared>, String)> {
    let runtime =
        runtime::Builder::new_current_thread().enable_all().max_blocking_threads(1).build()?;
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
    let address = listener.local_addr()?;
    let (controls, recording, shutdown) = Default::default();
    let shared = Arc::new(Shared { controls, recording, shutdown, summary });
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(io::Error::other)?;
    let prefix = format!("/{:032x}", u128::from_le_bytes(secret));
    let (url, home) = (format!("http://{address}{prefix}/"), format!("{prefix}/"));
    let page = async |shared| summary_page(shared).await.map(|Json(page)| Html(page.html()));
    let routes = Router::new()
        .route(&prefix, get(Redirect::temporary(&home)))
        .route(&home, get(page))
        .route(&format!("{home}summary"), get(summary_page))
        .route(&format!("{home}news"), get(poll))
        .route(&format!("{home}command"), post(command))
        .layer(from_fn_with_state(
            Credentials { port: address.port(), prefix: prefix.into() },
            guard,
        ))
        .with_state(shared.clone());
    runtime.spawn(axum::serve(listener, routes).into_future());
    let server = shared.clone();
    std::thread::Builder::new().spawn(move || runtime.block_on(server.shutdown.notified()))?;
    Ok((shared, url))
}

/// Whether a request passes the checks against DNS rebinding and cross-site request forgery. Its `Host` must name this
/// server, and it must come from the server's own page or from no page. Only a navigation may come from elsewhere,
/// because the browser is started with a local file that redirects to the page.
fn is_same_origin(headers: &HeaderMap, port: u16) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(HOST.as_str()).unwrap_or_default();
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    ["127.0.0.1", "localhost"].contains(&name)
        && given == port.to_string()
        && text(ORIGIN.as_str()).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && (text("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site))
            || text("sec-fetch-mode") == Some("navigate"))
}

/// Refuses a request that lacks the secret or fails [`is_same_origin`].
async fn guard(State(credentials): State<Credentials>, request: Request, next: Next) -> Response {
    let start = request.uri().path().as_bytes().get(..credentials.prefix.len()).unwrap_or_default();
    if !constant_time_eq(start, credentials.prefix.as_bytes())
        || !is_same_origin(request.headers(), credentials.port)
    {
        let refusal = "Open the whole address that `cairnsim run --live` printed.\n";
        return (StatusCode::FORBIDDEN, refusal).into_response();
    }
    let headers = [
        (CACHE_CONTROL, "no-store"),
        (REFERRER_POLICY, "same-origin"),
        (X_FRAME_OPTIONS, "DENY"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, next.run(request).await).into_response()
}

async fn summary_page(State(shared): State<Arc<Shared>>) -> Result<Json<Page>, StatusCode> {
    let page = task::spawn_blocking(move || (shared.summary)()).await;
    page.map(Json).map_err(|_| StatusCode::SERVICE_UNAVAILABLE)
}

/// The query of a poll, which says what the browser has received already.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Received {
    /// The [`Recording::version`] of its latest frame.
    version: u64,
    /// The number of its chunks of descriptions.
    descriptions: usize,
}

#[derive(Serialize)]
struct PollResponse {
    #[serde(flatten)]
    recording: Recording,
    #[serde(flatten)]
    controls: Controls,
}

/// Asks the run for a frame, waits for it, and answers with the chunks that the browser lacks.
async fn poll(
    State(shared): State<Arc<Shared>>,
    Query(received): Query<Received>,
) -> Json<PollResponse> {
    {
        let mut controls = shared.controls();
        (controls.last_request, controls.wants_frame) = (Some(Instant::now()), true);
    }
    let mut latest = shared.recording.subscribe();
    drop(
        time::timeout(LONG_POLL, latest.wait_for(|recording| recording.version > received.version))
            .await,
    );
    let mut recording = latest.borrow().clone();
    recording.descriptions.drain(..received.descriptions.min(recording.descriptions.len()));
    if recording.version <= received.version {
        recording.frame.clear();
    }
    Json(PollResponse { recording, controls: *shared.controls() })
}

async fn command(
    State(shared): State<Arc<Shared>>,
    Json(command): Json<Command>,
) -> Json<Controls> {
    let mut controls = shared.controls();
    controls.last_request = Some(Instant::now());
    controls.apply(command);
    Json(*controls)
}
