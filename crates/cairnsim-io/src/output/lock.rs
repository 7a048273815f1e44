//! A run's claim to its folder: the lock that keeps other runs out, and the list of the files that are its own.
//!
//! A name is put on the list, and the list on the disk, before the file is made. So whatever a kill leaves behind
//! is listed, and nothing else is ever deleted or replaced. Frames are too many to list, and go by their
//! names and their first bytes.

use super::folder::{self, CHECKPOINT, LIST, LOCK};
use crate::base::error::{InputError, OutputError, writing};
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

const HEADER: &str = "cairnsim files 1\n";

/// Paths within a results folder, with `/` between their parts.
pub(crate) type Names = BTreeSet<String>;

/// The names on a folder's list, if it has one. A name that would lead out of the folder is dropped.
pub(crate) fn listed(folder: &Path) -> Option<Names> {
    let is_within =
        |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let text = fs::read_to_string(folder.join(LIST)).ok()?;
    let names = text.strip_prefix(HEADER)?.lines().filter(|name| !name.is_empty());
    Some(names.filter(is_within).map(String::from).collect())
}

pub(crate) struct Claim {
    pub folder: PathBuf,
    names: Mutex<Names>,
    /// It is empty and is never read, since on Windows a lock also bars reading. It is never deleted either, or two
    /// runs could each lock a file of that name.
    _lock: File,
}

impl Claim {
    /// Locks the folder. It owns no file yet.
    pub fn lock(folder: &Path) -> Result<Self, OutputError> {
        writing(&folder.join(CHECKPOINT), |path| fs::create_dir_all(path))?;
        let lock = writing(&folder.join(LOCK), |path| {
            File::options().write(true).create(true).truncate(false).open(path)
        })?;
        // Some network file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let why = "its run is still going on; stop that first";
            return Err(InputError::new(folder, why).into());
        }
        Ok(Self { folder: folder.into(), names: Mutex::default(), _lock: lock })
    }

    fn names(&self) -> MutexGuard<'_, Names> {
        self.names.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes `names` the whole list.
    pub fn own(&self, names: Names) -> Result<(), OutputError> {
        let lines = names.iter().fold(HEADER.to_owned(), |text, name| text + name + "\n");
        folder::replace_durably(&self.folder.join(LIST), &lines)?;
        *self.names() = names;
        Ok(())
    }

    /// Whether the run may write a file of this name.
    pub fn is_available(&self, name: &str) -> bool {
        self.names().contains(name) || !folder::exists(&self.folder.join(name))
    }

    /// Adds names to the list, unless someone else's file has one of them.
    pub fn reserve(&self, names: impl IntoIterator<Item = String>) -> Result<(), OutputError> {
        let (mut all, mut is_longer) = (self.names().clone(), false);
        for name in names {
            if !self.is_available(&name) {
                return Err(OutputError::InTheWay(self.folder.join(name)));
            }
            is_longer |= all.insert(name);
        }
        if is_longer { self.own(all) } else { Ok(()) }
    }

    /// Deletes the listed files that only an ended run has, and any that a kill left half written.
    pub fn remove_conclusions(&self) -> Result<(), OutputError> {
        let names = self.names().clone();
        let ended = names.iter().filter(|name| folder::is_conclusion(name));
        folder::remove(ended.map(|name| self.folder.join(name)).chain(folder::drafts(&self.folder)))
    }
}
