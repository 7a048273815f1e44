//! The names in a results folder, and the guard against overwriting them.

use crate::error::{OutputError, writing};
use std::fs;
use std::path::{Path, PathBuf};

pub(super) const FINAL: &str = "final.csv";
pub(super) const STEPS: &str = "steps.csv";
pub(super) const REPORT: &str = "report.json";
pub(super) const COLLECTION: &str = "frames.pvd";
pub(super) const TRACKS: &str = "tracks";
pub(super) const FRAMES: &str = "frames";

/// The files in `folder` that a run may have written.
fn results(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let inner = [(TRACKS, "csv"), (FRAMES, "vtp")].into_iter().flat_map(|(name, extension)| {
        let entries = fs::read_dir(folder.join(name)).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(move |path| path.extension() == Some(extension.as_ref()))
    });
    [FINAL, STEPS, REPORT, COLLECTION]
        .map(|name| folder.join(name))
        .into_iter()
        .filter(|path| path.exists())
        .chain(inner)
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
