//! Numbers, times, counts and spelling suggestions, formatted for messages to users.

/// A hint for a `word` that is none of `known`: the most similar known word, or else a list of up to 30 of them.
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

/// Rounds `value` to the given number of significant digits.
pub(crate) fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// Formats a number to three significant digits, with an exponent if it is very large or very small.
pub(crate) fn short(value: f64) -> String {
    match rounded(value, 3) {
        value if value == 0.0 || (1e-4..1e7).contains(&value.abs()) => format!("{}", value + 0.0),
        value => format!("{value:e}"),
    }
}

/// Formats a time in seconds with a suitable unit, in a spelling that a scene file accepts.
pub(crate) fn seconds(time: f64) -> String {
    match time {
        _ if (1e-7..1e-4).contains(&time) => format!("{} us", short(time * 1e6)),
        _ if (1e-4..0.1).contains(&time) => format!("{} ms", short(time * 1e3)),
        _ => format!("{} s", short(time)),
    }
}

/// Formats a count with the singular or the plural of its noun.
pub(crate) fn count(number: usize, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
