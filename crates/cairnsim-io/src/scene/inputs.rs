//! The text of a scene and every file that it reads, as a checkpoint stores them.

use crate::parse::text;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files by the names that a scene uses for them, each with the path where it was found.
pub(crate) type Files = BTreeMap<String, (String, Arc<ByteBuf>)>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Inputs {
    /// The path of the scene file.
    pub path: String,
    pub text: String,
    pub overrides: Vec<String>,
    /// The files that the scene reads.
    pub files: Files,
    /// The edition of the rules by which the files are read, since resuming must rebuild the bodies that the run began
    /// with. Edition 0 finds no clumps in dumps, and refuses no table as ambiguous. Editions 0 and 1 ignore the extra
    /// columns of particle tables. Editions up to 2 read `mPa` as `MPa`.
    #[serde(default)]
    pub edition: u32,
}

impl std::fmt::Debug for Inputs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Inputs").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Inputs {
    /// The edition of a scene that does not come from a checkpoint.
    pub const EDITION: u32 = 3;

    /// Whether the extra columns of particle tables become named values.
    pub fn reads_values(&self) -> bool {
        self.edition >= 2
    }

    /// Whether a unit is refused if its prefix may be milli or mega.
    pub fn checks_prefixes(&self) -> bool {
        self.edition >= 3
    }

    /// Whether an `other` has the same text, and the same bytes in each file that both have read.
    pub fn is_same_scene(&self, other: &Self) -> bool {
        let is_same = |(name, own): (_, &(String, _))| {
            other.files.get(name).is_none_or(|theirs| theirs.1 == own.1)
        };
        self.text == other.text && self.files.iter().all(is_same)
    }

    /// The paths of the scene file and of the files that it has read.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.values().map(|(path, _)| path).chain([&self.path]).map(Path::new)
    }

    /// The path and the bytes of the file called `name`. If it is not stored yet, it is read from the path that
    /// `locate` gives, and stored.
    pub fn fetch(
        &mut self,
        name: String,
        megabytes: u64,
        locate: impl FnOnce() -> io::Result<PathBuf>,
    ) -> io::Result<(PathBuf, Vec<u8>)> {
        if let Some((path, bytes)) = self.files.get(&name) {
            return Ok((path.into(), bytes.to_vec()));
        }
        let path = locate()?;
        let bytes = text::read(&path, megabytes)?;
        self.files.insert(name, (path.to_string_lossy().into(), Arc::new(bytes.clone().into())));
        Ok((path, bytes))
    }
}
