//! The HTTP side of a live view. It has a thread of its own, and shares with the run only a few words
//! and the latest picture, so no browser can hold the run up.

use crate::session::{Command, Wishes};
use crate::{Chunk, Page};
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

/// A request for news is answered after this long even if there is none.
const LONG_POLL: Duration = Duration::from_millis(500);

type Summary = Box<dyn Fn() -> Page + Send + Sync>;

#[derive(Clone, Default, Serialize)]
pub(crate) struct News {
    pub version: u64,
    /// All shapes and bodies so far.
    pub cast: Vec<Arc<Chunk>>,
    pub moment: Vec<Arc<Chunk>>,
    pub is_over: bool,
}

/// What the run and the server share.
pub(crate) struct Link {
    wishes: Mutex<Wishes>,
    pub news: watch::Sender<News>,
    pub closing: Notify,
    summary: Summary,
}

impl Link {
    pub fn wishes(&self) -> MutexGuard<'_, Wishes> {
        self.wishes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What a request must know to be answered.
#[derive(Clone)]
struct Entry {
    port: u16,
    /// `/SECRET`, which every path begins with. The page's own requests are relative, so they keep it.
    prefix: Arc<str>,
}

/// Returns the address of the page too.
pub(crate) fn start(port: u16, summary: Summary) -> io::Result<(Arc<Link>, String)> {
    let runtime =
        runtime::Builder::new_current_thread().enable_all().max_blocking_threads(1).build()?;
    let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
    let address = listener.local_addr()?;
    let (wishes, news, closing) = Default::default();
    let link = Arc::new(Link { wishes, news, closing, summary });
    let mut secret = [0; 16];
    getrandom::fill(&mut secret).map_err(io::Error::other)?;
    let prefix = format!("/{:032x}", u128::from_le_bytes(secret));
    let (url, home) = (format!("http://{address}{prefix}/"), format!("{prefix}/"));
    let page = async |link| summary_of(link).await.map(|Json(page)| Html(page.html()));
    let routes = Router::new()
        .route(&prefix, get(Redirect::temporary(&home)))
        .route(&home, get(page))
        .route(&format!("{home}summary"), get(summary_of))
        .route(&format!("{home}news"), get(news_of))
        .route(&format!("{home}command"), post(obey))
        .layer(from_fn_with_state(Entry { port: address.port(), prefix: prefix.into() }, guard))
        .with_state(link.clone());
    runtime.spawn(axum::serve(listener, routes).into_future());
    let shared = link.clone();
    std::thread::Builder::new().spawn(move || runtime.block_on(shared.closing.notified()))?;
    Ok((link, url))
}

/// Any page in the user's browser can send requests to loopback, and any site can point its own name at
/// it. So a request must name this server, and come from its own page or from no page. Only opening the page may
/// come from elsewhere, as it does from the file that a browser is started with.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(HOST.as_str()).unwrap_or_default();
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    ["127.0.0.1", "localhost"].contains(&name)
        && given == port.to_string()
        && text(ORIGIN.as_str()).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
        && (text("sec-fetch-site").is_none_or(|site| ["same-origin", "none"].contains(&site))
            || text("sec-fetch-mode") == Some("navigate"))
}

async fn guard(State(entry): State<Entry>, request: Request, next: Next) -> Response {
    let start = request.uri().path().as_bytes().get(..entry.prefix.len()).unwrap_or_default();
    if !constant_time_eq(start, entry.prefix.as_bytes()) || !is_own(request.headers(), entry.port) {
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

async fn summary_of(State(link): State<Arc<Link>>) -> Result<Json<Page>, StatusCode> {
    let page = task::spawn_blocking(move || (link.summary)()).await;
    page.map(Json).map_err(|_| StatusCode::SERVICE_UNAVAILABLE)
}

/// What a browser has already.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Known {
    version: u64,
    cast: usize,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    news: News,
    #[serde(flatten)]
    wishes: Wishes,
}

async fn news_of(State(link): State<Arc<Link>>, Query(known): Query<Known>) -> Json<Answer> {
    {
        let mut wishes = link.wishes();
        (wishes.heard, wishes.wants_picture) = (Some(Instant::now()), true);
    }
    let mut latest = link.news.subscribe();
    drop(time::timeout(LONG_POLL, latest.wait_for(|news| news.version > known.version)).await);
    let mut news = latest.borrow().clone();
    news.cast.drain(..known.cast.min(news.cast.len()));
    if news.version <= known.version {
        news.moment.clear();
    }
    Json(Answer { news, wishes: *link.wishes() })
}

async fn obey(State(link): State<Arc<Link>>, Json(command): Json<Command>) -> Json<Wishes> {
    let mut wishes = link.wishes();
    wishes.heard = Some(Instant::now());
    wishes.obey(command);
    Json(*wishes)
}
