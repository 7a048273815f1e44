//! Users' text, on the way in and out.

use crate::error::InputError;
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
    crate::memory::check(3 * length).map_err(|why| std::io::Error::other(format!("it {why}")))?;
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

/// The cure for a word that is none of `known`: the nearest of them, or else the whole list.
pub(crate) fn suggest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.collect();
    let word: String = word.chars().take(100).flat_map(char::to_lowercase).collect();
    let likeness = |other: &str| strsim::jaro_winkler(&word, &other.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        None => "none is defined".into(),
        Some(nearest) if likeness(nearest) > 0.8 => format!("did you mean `{nearest}`?"),
        Some(_) => format!("use one of `{}`", known[..known.len().min(30)].join("`, `")),
    }
}

/// A cell that a spreadsheet will not run as a formula.
pub(crate) fn as_cell(text: &str) -> String {
    let runs = text.trim_start().starts_with(['=', '+', '-', '@', '\'']);
    format!("{}{text}", if runs { "'" } else { "" })
}

/// A file name that stays inside its folder on every system. Different names stay different.
pub(crate) fn as_file_name(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let numbered = stem.len() == 4 && (stem.starts_with("com") || stem.starts_with("lpt"));
    let device = ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || numbered && stem.ends_with(|c: char| c.is_ascii_digit());
    let escaped = name.char_indices().map(|(at, c)| {
        let plain = c.is_alphanumeric() || c == '_' || at > 0 && "-. ".contains(c);
        match plain && !(device && at == 0) {
            true => c.to_string(),
            false => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
        }
    });
    escaped.collect()
}

/// `value` to so many significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// A number for people to read.
pub(crate) fn short(value: f64) -> String {
    match rounded(value, 3) {
        value if value == 0.0 || (1e-4..1e7).contains(&value.abs()) => format!("{}", value + 0.0),
        value => format!("{value:e}"),
    }
}

/// A time for people to read, as a scene file would take it.
pub(crate) fn seconds(time: f64) -> String {
    match time {
        _ if (1e-7..1e-4).contains(&time) => format!("{} us", short(time * 1e6)),
        _ if (1e-4..0.1).contains(&time) => format!("{} ms", short(time * 1e3)),
        _ => format!("{} s", short(time)),
    }
}

/// A count and its noun.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
