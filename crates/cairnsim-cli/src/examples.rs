//! The built-in scenes. The first line of each says what it is.

use crate::{Failure, bad_input, say};
use std::fs;
use std::path::Path;

/// A file's name and text.
type File = (&'static str, &'static str);

/// Each scene, and then the files that it reads.
macro_rules! examples {
    ($([$($file:literal),+]),+ $(,)?) => {
        &[$(&[$(($file, include_str!(concat!("../../../examples/", $file)))),+]),+]
    };
}

const EXAMPLES: &[&[File]] = examples![
    ["hopper.toml"],
    ["pile.toml"],
    ["dominoes.toml"],
    ["pendulum.toml"],
    ["wall.toml", "wall-bricks.csv"],
    ["arch.toml", "arch-blocks.obj", "arch-ground.csv"],
    ["mill.toml", "mill-shell.obj"],
    ["rocks.toml"],
    ["shaker.toml", "shaker-box.obj"],
    ["slider-crank.toml"],
    ["woodpecker.toml"],
    ["hexapod.toml"],
    ["rover.toml"],
    ["pebble-bed.toml", "pebble-bed-vessel.obj", "pebble-bed-core.obj"],
    ["brazil-nut.toml"],
    ["heap.toml"],
];

fn name_of(files: &[File]) -> &'static str {
    files[0].0.trim_end_matches(".toml")
}

pub fn list() -> String {
    let line = |files: &&[File]| {
        let summary = files[0].1.lines().next().unwrap_or_default().trim_start_matches('#');
        format!("{:<13}{summary}", name_of(files))
    };
    EXAMPLES.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn write(name: &str, force: bool) -> Result<(), Failure> {
    let wanted = name.trim_end_matches(".toml");
    let Some(files) = EXAMPLES.iter().find(|files| name_of(files).eq_ignore_ascii_case(wanted))
    else {
        return Err(bad_input(format!(
            "there is no example `{name}`; choose one of these:\n{}",
            list()
        )));
    };
    let paths: Vec<_> = files.iter().map(|(path, _)| *path).collect();
    if let Some(path) =
        paths.iter().find(|path| !force && Path::new(path).symlink_metadata().is_ok())
    {
        return Err(bad_input(format!("{path} exists; add --force to replace it")));
    }
    for (path, text) in *files {
        fs::write(path, text)
            .map_err(|error| bad_input(format!("cannot write {path}: {error}")))?;
    }
    say(
        std::io::stderr(),
        format_args!("Wrote {}. Run it with: cairnsim run {}", paths.join(", "), paths[0]),
    );
    Ok(())
}
