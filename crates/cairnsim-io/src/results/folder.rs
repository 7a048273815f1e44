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
pub(super) const SHAPES: &str = "shapes";
pub(super) const FIELDS: &str = "fields";
pub(super) const PROFILES: &str = "profiles";
pub(super) const PROBLEMS: &str = "problems";
pub(super) const INPUTS: &str = "checkpoint/inputs";
pub(super) const STATE: &str = "checkpoint/state";
/// Of a file that is still being written.
const DRAFT: &str = "draft";

/// The files with this extension in a folder of the results.
pub(super) fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension() == Some(extension.as_ref())).collect()
}

/// The files that a run writes only as it ends, and those that a kill left half written.
pub(super) fn conclusions(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let kinds =
        [(FIELDS, "vti"), (FIELDS, "vtp"), (FIELDS, "csv"), (PROFILES, "csv"), (SHAPES, "json")];
    let single = [FINAL, REPORT, PAGE]
        .map(|name| folder.join(name))
        .into_iter()
        .filter(|path| path.exists());
    let is_draft = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tmp"))
    };
    let drafts = files(folder, DRAFT).into_iter().filter(is_draft);
    single
        .chain(drafts)
        .chain(kinds.into_iter().flat_map(|(inner, kind)| files(&folder.join(inner), kind)))
}

pub(super) fn frames(folder: &Path) -> impl Iterator<Item = PathBuf> {
    ["vtp", "dump"].into_iter().flat_map(|kind| files(&folder.join(FRAMES), kind))
}

/// The files in `folder` that a run may have written. The checkpoint is first, so that a kill while they are
/// deleted leaves none that lacks its files.
fn results(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let single = [STATE, INPUTS, STEPS, PROGRESS, REPLAY, COLLECTION].map(|name| folder.join(name));
    let tracks = files(&folder.join(TRACKS), "csv");
    single
        .into_iter()
        .filter(|path| path.exists())
        .chain(tracks)
        .chain(files(&folder.join(PROBLEMS), "hdf5"))
        .chain(frames(folder))
        .chain(conclusions(folder))
}

pub(super) fn remove(mut paths: impl Iterator<Item = PathBuf>) -> Result<(), OutputError> {
    paths.try_for_each(|path| writing(&path, |path| fs::remove_file(path)))
}

/// Makes sure that a file is on the disk, and returns its length.
pub(super) fn settle(path: &Path) -> Result<u64, OutputError> {
    writing(path, |path| {
        let file = fs::OpenOptions::new().append(true).open(path)?;
        file.sync_data().and(file.metadata().map(|data| data.len()))
    })
}

pub(super) fn is_whole(path: &Path, length: u64) -> bool {
    fs::metadata(path).is_ok_and(|data| data.len() >= length)
}

pub(super) fn cut(path: &Path, length: u64) -> Result<(), OutputError> {
    writing(path, |path| fs::OpenOptions::new().write(true).open(path)?.set_len(length))
}

/// Writes a file so that a reader finds it whole, old or new.
pub(super) fn replace(path: &Path, contents: &str) -> Result<(), OutputError> {
    writing(path, |path| {
        let create = |draft: &Path| fs::File::create_new(draft);
        let mut draft = tempfile::Builder::new()
            .suffix(&format!(".{DRAFT}"))
            .make_in(path.parent().unwrap_or(path), create)?;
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
    remove(results(folder))
}
