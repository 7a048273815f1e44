//! Reading input files within a size limit, and decoding them as text.

use crate::base::error::InputError;
use std::io::Read;
use std::path::Path;

/// What a clone has in place of a large file that was not fetched.
pub(crate) const LFS_POINTER: &[u8] = b"version https://git-lfs";
pub(crate) const FETCH_FROM_LFS: &str =
    "is only a Git LFS pointer; fetch the file itself with `git lfs pull`";

/// Reads a file of up to `limit` megabytes.
pub(crate) fn read(path: &Path, limit: u64) -> std::io::Result<Vec<u8>> {
    let too_large = || std::io::Error::other(format!("it is larger than the limit of {limit} MB"));
    let (file, limit) = (std::fs::File::open(path)?, limit * 1_000_000);
    let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
    if length > limit {
        return Err(too_large());
    }
    // It is held as it was read, as text, and for the checkpoint.
    crate::base::memory::check(3 * length)
        .map_err(|why| std::io::Error::other(format!("it {why}")))?;
    // A pipe has no length to check beforehand.
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Bytes as text, with every line ending in `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // A table can take gigabytes, so copies count.
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// Why bytes are no text, and how to save them as text, if they are of a kind that people mistake for that.
fn why_not_text(bytes: &[u8]) -> Option<&'static str> {
    let begins = |starts: &[&[u8]]| starts.iter().any(|start| bytes.starts_with(start));
    if begins(&[b"PK\x03\x04", b"\xd0\xcf\x11\xe0"]) {
        Some(
            "is a workbook or an archive, and not text; open it, and save the sheet as \"CSV UTF-8\"",
        )
    } else if begins(&[b"\x1f\x8b", b"\x28\xb5\x2f\xfd"]) {
        Some("is compressed; unpack it first")
    } else if begins(&[LFS_POINTER]) {
        Some(FETCH_FROM_LFS)
    } else if !begins(&[b"\xff\xfe", b"\xfe\xff"]) && bytes.iter().take(100).any(|&byte| byte == 0)
    {
        Some(
            "is not text in the encoding UTF-8; save it as that, which a spreadsheet calls \"CSV UTF-8\"",
        )
    } else {
        None
    }
}

/// The text of a table or a record.
pub(crate) fn of_table(path: &Path, bytes: &[u8]) -> Result<String, InputError> {
    why_not_text(bytes).map_or_else(|| Ok(decode(bytes)), |why| Err(InputError::new(path, why)))
}

/// Each line of a text with the offset where it starts.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}
