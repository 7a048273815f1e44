//! The run's side of a live view. It never waits for a browser, except while one that is there asks it to.

use crate::mouse_joint::Grip;
use crate::server::{self, Link, News};
use crate::{Header, Mode, Page, Recorder, Replay};
use cairnsim::{BodyId, Contact, World};
use serde::{Deserialize, Serialize};
use std::io;
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

/// A browser that has been silent for this long is taken to be gone.
const PATIENCE: Duration = Duration::from_secs(5);
/// For a browser to fetch the last state and summary.
const FAREWELL: Duration = Duration::from_secs(1);
const NAP: Duration = Duration::from_millis(2);
/// Pictures come at most this often, and take at most a tenth of the time.
const PICTURE_EVERY: Duration = Duration::from_millis(15);
/// The wall-clock seconds in which a dragged body follows the mouse, if steps are quick enough.
const HAND_LAG: f64 = 0.1;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Command {
    Pause,
    Resume,
    Step,
    Pace { on: bool },
    Drag(Grip),
    Release,
}

/// What browsers have asked for.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Wishes {
    paused: bool,
    paced: bool,
    /// To make although paused.
    #[serde(skip)]
    steps: u32,
    #[serde(skip)]
    grip: Option<Grip>,
    #[serde(skip)]
    pub heard: Option<Instant>,
    #[serde(skip)]
    pub wants_picture: bool,
}

impl Wishes {
    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Pause => self.paused = true,
            Command::Resume => (self.paused, self.steps) = (false, 0),
            Command::Step => (self.paused, self.steps) = (true, self.steps.saturating_add(1)),
            Command::Pace { on } => self.paced = on,
            Command::Drag(grip) => self.grip = Some(grip),
            Command::Release => self.grip = None,
        }
    }

    fn is_watched(&self) -> bool {
        self.heard.is_some_and(|heard| heard.elapsed() < PATIENCE)
    }
}

/// What a run should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextAction {
    /// Ask again.
    Wait {
        /// Otherwise the run is ahead of real time.
        is_paused: bool,
    },
    /// Make a step.
    Step {
        /// The body that the mouse pulls in it.
        dragged: Option<BodyId>,
    },
}

/// A server on loopback, for as long as this lives.
pub struct Session {
    link: Arc<Link>,
    url: String,
    recorder: Recorder,
    /// The time of the last picture, and when the next may be taken.
    pictured: (f64, Instant),
    /// When the last step began, and when the next may, at the pace of real time.
    began: Instant,
    due: Instant,
}

impl Session {
    /// Serves `world` on `port`, or on any free one if that is 0. `summary` gives the page's report and
    /// plots, and is called on another thread.
    pub fn start(
        port: u16,
        header: Header,
        world: &World,
        summary: impl Fn() -> Page + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let replay = Replay::empty(header.clone());
        let page = move || Page { mode: Mode::Live, replay: Some(replay.clone()), ..summary() };
        let (link, url) = server::start(port, Box::new(page))?;
        link.wishes().paced = true;
        let (recorder, now) = (Recorder::new(header), Instant::now());
        let mut session = Self { link, url, recorder, pictured: (0.0, now), began: now, due: now };
        session.picture(world, &[], false);
        Ok(session)
    }

    /// The address of its page, with the secret.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Holds the run until a browser lets it go on.
    pub fn pause(&self) {
        self.link.wishes().obey(Command::Pause);
    }

    /// Whether a browser is there.
    pub fn is_watched(&self) -> bool {
        self.link.wishes().is_watched()
    }

    /// Call it before each step, of length `h`, with the contacts of the last. It sleeps for a few
    /// milliseconds at most.
    pub fn before_step(&mut self, world: &mut World, contacts: &[Contact], h: f64) -> NextAction {
        let wishes = {
            let mut wishes = self.link.wishes();
            if wishes.heard.is_some() && !wishes.is_watched() {
                (wishes.paused, wishes.grip) = (false, None);
            }
            let before = *wishes;
            wishes.steps = wishes.steps.saturating_sub(1);
            before
        };
        let now = Instant::now();
        if wishes.wants_picture && world.time() > self.pictured.0 && now >= self.pictured.1 {
            self.picture(world, contacts, false);
        }
        let is_early = wishes.paced && wishes.is_watched() && now < self.due;
        if wishes.steps == 0 && (wishes.paused || is_early) {
            sleep(if wishes.paused { NAP } else { NAP.min(self.due - now) });
            return NextAction::Wait { is_paused: wishes.paused };
        }
        // Oversleeping is made up for, but a slow stretch or a pause is not.
        let on_time = self.due.min(now).max(now.checked_sub(10 * NAP).unwrap_or(now));
        self.due = on_time + Duration::from_secs_f64(h.min(3600.0));
        let pace = (now - std::mem::replace(&mut self.began, now)).as_secs_f64();

        let share = (pace / HAND_LAG).min(1.0 / 3.0);
        NextAction::Step {
            dragged: wishes.grip.and_then(|grip| grip.pull(world, &self.recorder, share, h)),
        }
    }

    /// Shows the last state, and tells browsers that the run is over.
    pub fn end(&mut self, world: &World, contacts: &[Contact]) {
        if self.is_watched() {
            self.picture(world, contacts, true);
            sleep(FAREWELL);
        }
    }

    fn picture(&mut self, world: &World, contacts: &[Contact], is_over: bool) {
        let (time, began) = (world.time(), Instant::now());
        self.link.wishes().wants_picture = false;
        let newcomers = self.recorder.newcomers(time, world).into_iter().map(Arc::new);
        let moment =
            self.recorder.moment(time, world, contacts).into_iter().map(Arc::new).collect();
        self.link.news.send_modify(|news: &mut News| {
            news.cast.extend(newcomers);
            (news.version, news.moment, news.is_over) = (news.version + 1, moment, is_over);
        });
        self.pictured = (time, began + PICTURE_EVERY.max(10 * began.elapsed()));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.link.closing.notify_one();
    }
}
