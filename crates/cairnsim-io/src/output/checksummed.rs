//! The container format of checkpoints: files that are replaced atomically and carry a checksum.
//!
//! A file holds a line with the format's name and version, then the contents, and then the 8-byte XXH3 hash of
//! everything before.

use super::folder::DRAFT;
use crate::base::error::{InputError, OutputError, writing};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::Path;
use xxhash_rust::xxh3::Xxh3Default;

const NAME: &str = "cairnsim checkpoint";
const VERSION: u32 = 1;

/// A writer that hashes all that passes through it.
struct Hashing<W>(W, Xxh3Default);

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).inspect(|&taken| self.1.update(&bytes[..taken]))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes a file atomically, and returns its hash. The old file stays until the new one is wholly on the disk. The
/// temporary file has a fixed name, so one that a kill leaves behind is overwritten the next time.
pub(crate) fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<u64, OutputError> {
    let (draft, folder) = (path.with_extension(DRAFT), path.parent().unwrap_or(path));
    let written = writing(path, |path| {
        let mut out =
            BufWriter::with_capacity(1 << 16, Hashing(File::create(&draft)?, Xxh3Default::new()));
        writeln!(out, "{NAME} {VERSION}")?;
        contents(&mut out)?;
        let Hashing(mut file, hash) = out.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.write_all(&hash.digest().to_le_bytes())?;
        file.sync_all()?;
        fs::rename(&draft, path).map(|()| hash.digest())
    });
    // Sync the folder to make the rename durable, or else delete the temporary file. Errors are ignored: neither
    // failure loses data, and Windows cannot open a folder.
    let _ = match written {
        Ok(_) => File::open(folder).and_then(|folder| folder.sync_all()),
        Err(_) => fs::remove_file(&draft),
    };
    written
}

/// Whether a file begins with this format's name, even if the rest is damaged.
pub(crate) fn has_header(path: &Path) -> bool {
    let mut start = [0; NAME.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == NAME.as_bytes()
}

/// Verifies a file's checksum and version. Returns a reader at the start of its contents, and its hash.
pub(crate) fn open(path: &Path) -> Result<(BufReader<File>, u64), InputError> {
    let check = || -> io::Result<_> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let (length, mut hash) =
            (file.get_ref().metadata()?.len(), Hashing(io::sink(), Xxh3Default::new()));
        io::copy(&mut file.by_ref().take(length.saturating_sub(8)), &mut hash)?;
        let (mut checksum, mut line) = (Vec::new(), Vec::new());
        file.by_ref().take(8).read_to_end(&mut checksum)?;
        file.rewind()?;
        file.by_ref().take(100).read_until(b'\n', &mut line)?;
        Ok((file, line, Some(hash.1.digest()).filter(|hash| checksum == hash.to_le_bytes())))
    };
    let why = match check() {
        Ok((file, line, Some(hash))) if line == format!("{NAME} {VERSION}\n").as_bytes() => {
            return Ok((file, hash));
        }
        Ok((_, line, Some(_))) if line.starts_with(NAME.as_bytes()) => {
            "a later version of cairnsim wrote it; resume with that".into()
        }
        Ok(_) => {
            "is damaged: its checksum does not match; put back a good copy, or run the scene again"
                .into()
        }
        Err(error) => format!(
            "cannot read it: {error}; give the results folder of a run, such as results/NAME"
        ),
    };
    Err(InputError::new(path, why))
}
