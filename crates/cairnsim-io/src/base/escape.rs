//! Escaping of the names that users choose, for use as CSV cells and as file names.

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
