//! The names in a results folder, and the guard against overwriting them.

use crate::error::{OutputError, writing};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) const FINAL: &str = "final.csv";
pub(super) const STEPS: &str = "steps.csv";
pub(super) const REPORT: &str = "report.json";
pub(super) const PAGE: &str = "report.html";
/// Stands in for the report until the run ends.
pub(super) const PROGRESS: &str = "progress.json";
pub(super) const REPLAY: &str = "frames/replay.jsonl";
pub(super) const COLLECTION: &str = "frames.pvd";
pub(super) const TRACKS: &str = "tracks";
pub(super) const FRAMES: &str = "frames";

/// The files with this extension in a folder of the results.
pub(super) fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension() == Some(extension.as_ref())).collect()
}

/// The files in `folder` that a run may have written.
fn results(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let single =
        [FINAL, STEPS, REPORT, PAGE, PROGRESS, REPLAY, COLLECTION].map(|name| folder.join(name));
    let (tracks, frames) = (files(&folder.join(TRACKS), "csv"), files(&folder.join(FRAMES), "vtp"));
    single.into_iter().filter(|path| path.exists()).chain(tracks).chain(frames)
}

/// Writes a file so that a reader finds it whole, old or new.
pub(super) fn replace(path: &Path, contents: &str) -> Result<(), OutputError> {
    writing(path, |path| {
        let create = |draft: &Path| fs::File::create_new(draft);
        let mut draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), create)?;
        draft.write_all(contents.as_bytes())?;
        Ok(draft.persist(path).map(drop)?)
    })
}

pub(super) fn claim(folder: &Path) -> Result<(), OutputError> {
    if results(folder).next().is_some() {
        return Err(OutputError::Occupied(folder.into()));
    }
    writing(folder, |folder| fs::create_dir_all(folder))
}

pub(super) fn clear(folder: &Path) -> Result<(), OutputError> {
    results(folder).try_for_each(|path| writing(&path, |path| fs::remove_file(path)))
}
