//! Escaping of the names that users choose, for use as CSV cells and as file names.

/// Returns `text` as a CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
pub(crate) fn as_cell(text: &str) -> String {
    let runs = text.trim_start().starts_with(['=', '+', '-', '@', '\'']);
    format!("{}{text}", if runs { "'" } else { "" })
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
            false => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
        }
    });
    escaped.collect()
}
