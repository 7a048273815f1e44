//! All that a scene was built from, as a checkpoint keeps it.

use crate::parse::text;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Inputs {
    /// Of the scene file.
    pub path: String,
    pub text: String,
    pub overrides: Vec<String>,
    /// The files that it reads, by the names that they were asked for, each with where it was found.
    pub files: BTreeMap<String, (String, ByteBuf)>,
    /// Of the rules by which its files are read. A checkpoint must give the bodies that its run began with, so one of
    /// edition 0 has no clumps in its dumps, and nothing in it is refused as ambiguous.
    #[serde(default)]
    pub edition: u32,
}

impl std::fmt::Debug for Inputs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Inputs").field("path", &self.path).finish_non_exhaustive()
    }
}

impl Inputs {
    pub const EDITION: u32 = 1;

    /// Where the scene and its files were found.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.values().map(|(path, _)| path).chain([&self.path]).map(Path::new)
    }

    /// The path and bytes of the file that goes by `name`. If it is not here yet, `locate` says where it is.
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
        self.files.insert(name, (path.to_string_lossy().into(), bytes.clone().into()));
        Ok((path, bytes))
    }
}
