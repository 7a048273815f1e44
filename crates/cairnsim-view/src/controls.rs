//! The commands that a browser sends to a live run, and the state of the controls that they set.

use crate::mouse_joint::MouseJoint;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

/// A browser that has sent no request for this long counts as closed.
const BROWSER_TIMEOUT: Duration = Duration::from_secs(5);

/// The body of a `POST` to `command`. `viewer/src/view/live.ts` has the same type.
#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub(crate) enum Command {
    Pause,
    Resume,
    /// Pauses the run, and then makes one step.
    Step,
    /// Switches the limit to real time on or off.
    Pace {
        on: bool,
    },
    Drag(MouseJoint),
    /// Ends a drag.
    Release,
}

/// The state of the live view's controls. The server sets it, and the run reads it before each step.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Controls {
    pub paused: bool,
    /// Whether the run is kept from going faster than real time.
    pub paced: bool,
    /// The single steps that were asked for and have not been made yet. They are made although the run is paused.
    #[serde(skip)]
    pub pending_steps: u32,
    #[serde(skip)]
    pub mouse_joint: Option<MouseJoint>,
    /// When a browser last polled or sent a command.
    #[serde(skip)]
    pub last_request: Option<Instant>,
    /// Whether a browser has polled since the last frame was recorded.
    #[serde(skip)]
    pub wants_frame: bool,
}

impl Controls {
    pub fn apply(&mut self, command: Command) {
        match command {
            Command::Pause => self.paused = true,
            Command::Resume => (self.paused, self.pending_steps) = (false, 0),
            Command::Step => {
                self.paused = true;
                self.pending_steps = self.pending_steps.saturating_add(1);
            }
            Command::Pace { on } => self.paced = on,
            Command::Drag(joint) => self.mouse_joint = Some(joint),
            Command::Release => self.mouse_joint = None,
        }
    }

    /// Whether a browser has sent a request within [`BROWSER_TIMEOUT`].
    pub fn is_watched(&self) -> bool {
        self.last_request.is_some_and(|request| request.elapsed() < BROWSER_TIMEOUT)
    }
}
