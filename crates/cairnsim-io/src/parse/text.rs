//! Reading input files within a size limit, and decoding them as text.

use std::io::Read;
use std::path::Path;

/// The start of the placeholder that a Git clone holds for a Git LFS file that was not fetched.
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
    // The file is held three times: as the bytes that were read, as decoded text, and as a copy for the checkpoint.
    crate::base::memory::check(3 * length)
        .map_err(|why| std::io::Error::other(format!("it {why}")))?;
    // A pipe has no length to check beforehand.
    if file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(too_large());
    }
    Ok(bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and converts every line ending to `\n`.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(bytes).0;
    // A table can take gigabytes, so the line endings are replaced only if there are any to replace.
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into() }
}

/// If `bytes` are a workbook, an archive or another binary file that users mistake for a table, returns a message that
/// says how to save them as text.
pub(super) fn why_not_text(bytes: &[u8]) -> Option<&'static str> {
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

/// Each line of a text with the offset where it starts.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}
