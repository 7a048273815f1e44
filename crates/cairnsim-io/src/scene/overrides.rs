//! Applies the overrides of `--set table.key=VALUE` to a parsed scene.

use super::Key;
use crate::base::messages;
use toml::{Table, Value};

/// Takes the next name from the `parts` of a path. A name may have dots in it, so it is the longest run of parts that
/// `exists`, or else the first part.
fn take_name(parts: &mut &[&str], exists: impl Fn(&str) -> bool) -> String {
    let count = (2..=parts.len()).rfind(|&count| exists(&parts[..count].join("."))).unwrap_or(1);
    let name;
    (name, *parts) = parts.split_at(count);
    name.join(".")
}

/// Applies one `assignment` to the scene `top`, and returns the key that it set. An entry of a list is picked by its
/// `name`, or by its number from zero.
pub(super) fn apply(top: &mut Value, assignment: &str) -> Result<Key, String> {
    let Some((path, text)) = assignment.split_once('=') else {
        return Err("write it as table.key=VALUE, such as simulation.step=2ms".into());
    };
    let path = path.trim().replace('[', ".").replace([']', '"'], "");
    let parts: Vec<_> = path.split('.').collect();
    if parts.len() > 16 {
        return Err("no key lies that deep".into());
    }
    let (mut key, mut value, mut rest) = (Key::default(), top, &parts[..]);
    while !rest.is_empty() {
        value = match value {
            Value::Table(table) => {
                let part = take_name(&mut rest, |name| table.contains_key(name));
                // Any name is a valid key under `material`, so a typo would add a material that nothing uses.
                if key == Key::top("material") && !table.contains_key(&part) {
                    let hint = messages::suggest(&part, table.keys().map(String::as_str));
                    return Err(format!("there is no material `{part}`; {hint}"));
                }
                key = key.name(&part);
                table.entry(part).or_insert_with(|| Table::new().into())
            }
            Value::Array(list) => {
                let name = |entry| Value::get(entry, "name")?.as_str();
                let named = |own: &str| list.iter().position(|entry| name(entry) == Some(own));
                let part = take_name(&mut rest, |own| named(own).is_some());
                let index = named(&part).or(part.parse().ok());
                let Some(index) = index.filter(|&index| index < list.len()) else {
                    let names = messages::suggest(&part, list.iter().filter_map(name));
                    return Err(format!(
                        "{key} has no entry `{part}`; give a number below {}, or a name: {names}",
                        list.len()
                    ));
                };
                key = key.index(index);
                &mut list[index]
            }
            _ => return Err(format!("{key} is a single value, with no `{}` in it", rest[0])),
        };
    }
    // Text that is not a TOML value is taken as a string, because the shell removes a string's quotes.
    *value = text.trim().parse().unwrap_or_else(|_| Value::from(text.trim()));
    Ok(key)
}
