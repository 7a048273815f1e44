//! Escaping of the names that users choose, for CSV cells, file names, LAMMPS dumps and XML.

/// Returns `text` as a CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
pub(crate) fn as_cell(text: &str) -> String {
    let runs = text.trim_start().starts_with(['=', '+', '-', '@', '\'']);
    format!("{}{text}", if runs { "'" } else { "" })
}

/// Undoes [`as_cell`].
pub(crate) fn from_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| as_cell(text) == cell).unwrap_or(cell)
}

/// Returns `name` as a file name that is valid on every system and cannot leave its folder. Unsafe characters, and the
/// first letter of a Windows device name such as `CON`, are percent-encoded, so different names stay different.
pub(crate) fn as_file_name(name: &str) -> String {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let numbered = stem.len() == 4 && (stem.starts_with("com") || stem.starts_with("lpt"));
    let device = ["con", "prn", "aux", "nul"].contains(&stem.as_str())
        || numbered && stem.ends_with(|c: char| c.is_ascii_digit());
    let escaped = name.char_indices().map(|(at, c)| {
        let plain = c.is_alphanumeric() || c == '_' || at > 0 && "-. ".contains(c);
        match plain && !(device && at == 0) {
            true => c.to_string(),
            false => percent_encoded(c),
        }
    });
    escaped.collect()
}

/// Returns `name` as one word of a LAMMPS dump's header. All but letters, digits and `_` is percent-encoded, because
/// readers split at spaces, take `#` for a comment, and take `.` and `[` for the component of a vector.
pub(crate) fn as_word(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || c == '_';
    name.chars().map(|c| if is_plain(c) { c.to_string() } else { percent_encoded(c) }).collect()
}

/// Returns `text` as the value of an XML attribute in double quotes.
pub(crate) fn as_xml(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

fn percent_encoded(c: char) -> String {
    c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect()
}
