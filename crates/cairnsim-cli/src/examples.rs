//! The built-in scenes. The first line of each says what it is.

use crate::{Failure, bad_input, say};
use std::fs::OpenOptions;
use std::io::{ErrorKind, Write};

macro_rules! examples {
    ($($name:literal),+) => {
        [$(($name, include_str!(concat!("../../../examples/", $name, ".toml")))),+]
    };
}

const EXAMPLES: [(&str, &str); 4] = examples!["hopper", "pile", "dominoes", "pendulum"];

pub fn list() -> String {
    let line = |(name, text): (&str, &str)| {
        format!("{name:<10}{}", text.lines().next().unwrap_or_default().trim_start_matches('#'))
    };
    EXAMPLES.map(line).join("\n")
}

pub fn write(name: &str, force: bool) -> Result<(), Failure> {
    let wanted = name.trim_end_matches(".toml");
    let Some((name, text)) = EXAMPLES.iter().find(|(known, _)| known.eq_ignore_ascii_case(wanted))
    else {
        return Err(bad_input(format!(
            "there is no example `{name}`; choose one of these:\n{}",
            list()
        )));
    };
    let path = format!("{name}.toml");
    let file =
        OpenOptions::new().write(true).create(true).truncate(true).create_new(!force).open(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| {
        match error.kind() {
            ErrorKind::AlreadyExists => {
                bad_input(format!("{path} exists; add --force to replace it"))
            }
            _ => bad_input(format!("cannot write {path}: {error}")),
        }
    })?;
    say(std::io::stderr(), format_args!("Wrote {path}. Run it with: cairnsim run {path}"));
    Ok(())
}
