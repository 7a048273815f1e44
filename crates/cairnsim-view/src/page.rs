//! The page: one HTML file that holds the viewer's code and all the data that it shows.
//!
//! A report's data is always read from the results folder, and never from the run's memory. So the report of a
//! killed run is made in the same way as that of a finished one.

use crate::plots::Plots;
use crate::replay::Replay;
use serde::Serialize;
use serde_json::Value;

/// What a page shows.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// A results folder.
    #[default]
    Report,
    /// A scene before it runs.
    Preview,
    /// A run in progress, which the page polls for frames.
    Live,
}

/// The data of a page. `viewer/src/base/data.ts` has the same types.
#[derive(Clone, Debug, Default, Serialize)]
#[allow(missing_docs)]
pub struct Page {
    pub mode: Mode,
    pub title: String,
    /// The contents of `report.json`.
    pub report: Option<Value>,
    /// What `cairnsim check` prints.
    pub description: Option<String>,
    pub warnings: Vec<String>,
    pub plots: Plots,
    pub replay: Option<Replay>,
    /// Why there is no replay.
    pub no_replay: Option<String>,
}

impl Page {
    /// The bytes that a replay may take. With plots and the viewer, a page then stays under 50 MB.
    pub const REPLAY_BUDGET: usize = 40_000_000;

    /// The text of the HTML file.
    pub fn html(&self) -> String {
        // Users' text reaches the page only inside JSON strings, where no `<` is left to end the script.
        let data = serde_json::to_string(self).unwrap_or_default().replace('<', "\\u003c");
        format!(
            include_str!("page.html"),
            connect_src = if matches!(self.mode, Mode::Live) { "'self'" } else { "'none'" },
            style = include_str!("../bundle/viewer.css"),
            data = data,
            script = include_str!("../bundle/viewer.js"),
            licences = include_str!("../bundle/licences.txt"),
        )
    }
}
