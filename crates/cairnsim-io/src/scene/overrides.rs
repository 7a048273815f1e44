//! Applies the overrides of `--set table.key=VALUE` to a parsed scene.

use super::Key;
use crate::base::messages;
use toml::{Table, Value};

/// Applies one `assignment` to the scene `top`, and returns the key that it set. An entry of a list is picked by its
/// `name`, or by its number from zero.
pub(super) fn apply(top: &mut Value, assignment: &str) -> Result<Key, String> {
    let Some((path, text)) = assignment.split_once('=') else {
        return Err("write it as table.key=VALUE, such as simulation.step=2ms".into());
    };
    let path = path.trim().replace('[', ".").replace(']', "");
    if path.split('.').count() > 16 {
        return Err("no key lies that deep".into());
    }
    let (mut key, mut value) = (Key::default(), top);
    let mut parts = path.split('.');
    while let Some(part) = parts.next() {
        value = match value {
            // Any name is a valid key under `material`, so a typo would add a material that nothing uses.
            Value::Table(table) if key == Key::top("material") && !table.contains_key(part) => {
                let hint = messages::suggest(part, table.keys().map(String::as_str));
                return Err(format!("there is no material `{part}`; {hint}"));
            }
            Value::Table(table) => {
                key = key.name(part);
                table.entry(part).or_insert_with(|| Table::new().into())
            }
            Value::Array(list) => {
                let name = |entry| Value::get(entry, "name")?.as_str();
                // A name may have dots in it, and so take further parts. The longest such name wins.
                let rest: Vec<_> = [part].into_iter().chain(parts.clone()).collect();
                let named = (1..=rest.len()).rev().find_map(|count| {
                    let whole = rest[..count].join(".");
                    let index = list.iter().position(|entry| name(entry) == Some(&whole))?;
                    parts.by_ref().take(count - 1).for_each(drop);
                    Some(index)
                });
                let Some(index) = named.or(part.parse().ok()).filter(|&index| index < list.len())
                else {
                    let names = messages::suggest(part, list.iter().filter_map(name));
                    return Err(format!(
                        "{key} has no entry `{part}`; give a number below {}, or a name: {names}",
                        list.len()
                    ));
                };
                key = key.index(index);
                &mut list[index]
            }
            _ => return Err(format!("{key} is a single value, with no `{part}` in it")),
        };
    }
    // Text that is not a TOML value is taken as a string, because the shell removes a string's quotes.
    *value = text.trim().parse().unwrap_or_else(|_| Value::from(text.trim()));
    Ok(key)
}
