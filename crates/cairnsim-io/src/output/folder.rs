//! The names in a results folder, and the operations on its files.

use super::dump;
use crate::base::error::{OutputError, writing};
use crate::formats::vtk;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub(crate) const FINAL: &str = "final.csv";
pub(crate) const STEPS: &str = "steps.csv";
pub(crate) const REPORT: &str = "report.json";
pub(crate) const PAGE: &str = "report.html";
/// Stands in for the report until the run ends.
pub(crate) const PROGRESS: &str = "progress.json";
pub(crate) const REPLAY: &str = "frames/replay.jsonl";
pub(crate) const COLLECTION: &str = "frames.pvd";
pub(crate) const TRACKS: &str = "tracks";
pub(crate) const FRAMES: &str = "frames";
pub(crate) const SHAPES: &str = "shapes";
pub(crate) const FIELDS: &str = "fields";
pub(crate) const PROFILES: &str = "profiles";
pub(crate) const PROBLEMS: &str = "problems";
pub(crate) const CHECKPOINT: &str = "checkpoint";
pub(crate) const INPUTS: &str = "checkpoint/inputs";
pub(crate) const STATE: &str = "checkpoint/state";
pub(crate) const LIST: &str = "checkpoint/files";
pub(crate) const LOCK: &str = "checkpoint/lock";
/// Leads a browser to a live run.
pub(crate) const LAUNCHER: &str = "checkpoint/live.html";
/// The extension of a file that is still being written.
pub(crate) const DRAFT: &str = "draft";
/// What the name of a frame's file begins with.
const PARTS: [&str; 5] = ["bodies", "walls", "boxes", "shapes", "contacts"];

/// The files with this extension in a folder of the results.
pub(crate) fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension() == Some(extension.as_ref())).collect()
}

/// A link to nowhere counts too, since writing through it would make a file elsewhere.
pub(crate) fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether a run writes the file of this name only as it ends.
pub(crate) fn is_conclusion(name: &str) -> bool {
    let first = name.split('/').next().unwrap_or_default();
    [FINAL, REPORT, PAGE, FIELDS, PROFILES, SHAPES].contains(&first)
}

/// What a kill left of a call to [`replace`].
pub(crate) fn drafts(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_draft = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tmp"))
    };
    [files(folder, DRAFT), files(&folder.join(CHECKPOINT), DRAFT)]
        .concat()
        .into_iter()
        .filter(is_draft)
}

/// A file that is named as those of a frame are.
pub(crate) struct FrameFile {
    pub path: PathBuf,
    pub part: &'static str,
    pub number: usize,
}

impl FrameFile {
    pub fn is_dump(&self) -> bool {
        self.path.extension() == Some("dump".as_ref())
    }

    /// Whether it begins as a run begins such a file, as far as it goes.
    pub fn is_from_a_run(&self) -> bool {
        let opening = if self.is_dump() { dump::OPENING.into() } else { vtk::surface_opening() };
        let mut start = Vec::new();
        let read = fs::File::open(&self.path)
            .and_then(|file| file.take(opening.len() as u64).read_to_end(&mut start));
        read.is_ok() && opening.as_bytes().starts_with(&start)
    }
}

pub(crate) fn frames(folder: &Path) -> impl Iterator<Item = FrameFile> {
    let paths = ["vtp", "dump"].map(|kind| files(&folder.join(FRAMES), kind)).concat();
    paths.into_iter().filter_map(|path| {
        let (part, digits) = path.file_stem()?.to_str()?.split_once('_')?;
        let (part, number) = (PARTS.into_iter().find(|own| *own == part)?, digits.parse().ok()?);
        (format!("{number:06}") == digits).then_some(FrameFile { path, part, number })
    })
}

/// Deletes those that exist.
pub(crate) fn remove(paths: impl IntoIterator<Item = PathBuf>) -> Result<(), OutputError> {
    let mut present = paths.into_iter().filter(|path| exists(path));
    present.try_for_each(|path| writing(&path, |path| fs::remove_file(path)))
}

/// Makes sure that a file is on the disk, and returns its length.
pub(crate) fn settle(path: &Path) -> Result<u64, OutputError> {
    writing(path, |path| {
        let file = fs::OpenOptions::new().append(true).open(path)?;
        file.sync_data().and(file.metadata().map(|data| data.len()))
    })
}

pub(crate) fn is_whole(path: &Path, length: u64) -> bool {
    fs::metadata(path).is_ok_and(|data| data.len() >= length)
}

pub(crate) fn cut(path: &Path, length: u64) -> Result<(), OutputError> {
    writing(path, |path| fs::OpenOptions::new().write(true).open(path)?.set_len(length))
}

/// Writes a file so that a reader finds it whole, old or new.
pub(crate) fn replace(path: &Path, contents: &str) -> Result<(), OutputError> {
    writing(path, |path| Ok(draft_of(path, contents)?.persist(path).map(drop)?))
}

/// The same, after a power cut too.
pub(crate) fn replace_durably(path: &Path, contents: &str) -> Result<(), OutputError> {
    writing(path, |path| {
        let draft = draft_of(path, contents)?;
        draft.as_file().sync_data()?;
        Ok(draft.persist(path).map(drop)?)
    })
}

fn draft_of(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let mut draft = tempfile::Builder::new()
        .suffix(&format!(".{DRAFT}"))
        .make_in(path.parent().unwrap_or(path), |draft| fs::File::create_new(draft))?;
    draft.write_all(contents.as_bytes()).map(|()| draft)
}
