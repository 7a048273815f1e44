//! The data files and text dumps of LAMMPS and LIGGGHTS, as particles.

mod columns;
mod data;
mod dump;
mod units;

use super::particles::Particle;
use crate::base::error::InputError;
use crate::base::messages;
use crate::parse::table::TableText;
use crate::parse::text;
use crate::parse::units::Unit;
pub(crate) use columns::DUMP_COLUMNS;
use std::path::Path;
pub(crate) use units::Units;

/// The format of a file must be recognisable within this many lines.
const MAX_HEADER_LINES: usize = 200;

/// The first bytes of the dumps that a run writes, which identify a file as a run's.
pub(crate) const DUMP_OPENING: &str = "ITEM: UNITS\nsi\nITEM: TIME\n";

/// A callback that adds a particle to the world, or refuses it with a message.
type Add<'a> = &'a mut dyn FnMut(Particle) -> Result<(), String>;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Data,
    Dump,
}

impl Format {
    /// Detects the format of a text. Returns `None` if it is neither a data file nor a dump.
    pub fn of(text: &str) -> Option<Self> {
        let head = || lines(text).take(MAX_HEADER_LINES);
        let is_header = |line: Line| {
            line.counts("atom types").is_some() || line.text.ends_with("xhi") || line.is("Atoms")
        };
        if head().any(|line| line.item() == Some("TIMESTEP")) {
            Some(Self::Dump)
        } else if head().any(|line| line.counts("atoms").is_some()) && head().any(is_header) {
            Some(Self::Data)
        } else {
            None
        }
    }

    /// Hands each particle to `add`, in the order of their ids. `given` are the units that the scene
    /// names. Returns warnings.
    pub fn read(
        self,
        TableText { path, text, dialect }: &TableText,
        given: Option<Units>,
        add: Add,
    ) -> Result<Vec<String>, InputError> {
        let (is_legacy, warnings) = (dialect.is_legacy, Vec::new());
        let mut file = File { path, text, given, is_legacy, warnings };
        match self {
            Self::Data => data::read(&mut file, add)?,
            Self::Dump => dump::read(&mut file, add)?,
        }
        if !text.trim_end_matches([' ', '\t']).ends_with('\n') {
            file.warnings.push("the last line has no ending; is the file cut short?".into());
        }
        Ok(file.warnings)
    }
}

/// If `bytes` are a LAMMPS restart file or binary dump, returns a message that says how to get a text file.
pub(crate) fn binary(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"LammpS RestartT") {
        Some("is a restart file; convert it with `lmp -restart2data`")
    } else if bytes.get(8..).is_some_and(|rest| rest.starts_with(b"DUMP")) && bytes[7] == 0xff {
        Some("is a binary dump; write it as text, under a name that does not end in .bin")
    } else {
        None
    }
}

/// A line without its comment, and where it starts.
#[derive(Clone, Copy)]
struct Line<'a> {
    at: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn words(self) -> std::str::SplitWhitespace<'a> {
        self.text.split_whitespace()
    }

    fn is(self, title: &str) -> bool {
        self.text.eq_ignore_ascii_case(title)
    }

    /// The number in a line such as `2 atom types`, if the rest of the line is `things`.
    fn counts(self, things: &str) -> Option<usize> {
        let mut words = self.words();
        words.next()?.parse().ok().filter(|_| words.eq(things.split(' ')))
    }

    /// The rest of the line, if it begins with `ITEM:`.
    fn item(self) -> Option<&'a str> {
        self.text.strip_prefix("ITEM:").map(str::trim_start)
    }
}

/// The lines of a text that are not blank once their comments are removed.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let bare = text::lines(text)
        .map(|(at, line)| Line { at, text: line.split('#').next().unwrap_or_default().trim() });
    bare.filter(|line| !line.text.is_empty())
}

/// A LAMMPS file that is being read, and the warnings so far.
struct File<'a> {
    path: &'a Path,
    text: &'a str,
    /// The units that the scene gives.
    given: Option<Units>,
    /// Whether the file comes from a checkpoint of [edition 0](crate::scene::Inputs::edition), the oldest rules for
    /// reading files. It is then read by those rules, so that a resumed run rebuilds the bodies that it began with.
    is_legacy: bool,
    warnings: Vec<String>,
}

impl<'a> File<'a> {
    fn error(&self, line: Line, message: impl Into<String>) -> InputError {
        InputError::new(self.path, message).at(self.text, line.at)
    }

    fn number(&self, line: Line, word: &str) -> Result<f64, InputError> {
        Unit::SI.read(word).ok_or_else(|| {
            self.error(line, format!("`{word}` is not a finite number; mend the line"))
        })
    }

    /// Parses a whole number, such as an id or a type. `what` names it in the error.
    fn whole(&self, line: Line, word: &str, what: &str) -> Result<usize, InputError> {
        let value = Unit::SI.read(word).filter(|value| *value >= 0.0 && value.fract() == 0.0);
        value.map(|value| value as usize).ok_or_else(|| {
            self.error(line, format!("`{word}` is no {what}; give a whole number from 1"))
        })
    }

    /// Checks that there are as many `rows` under `heading` as the `count` of atoms that the file states.
    fn check_count(&self, heading: Line, rows: &[Line], count: usize) -> Result<(), InputError> {
        let hint = match rows.len() {
            0 if count == 0 => return Err(self.error(heading, "has no atoms; give another file")),
            found if found == count => return Ok(()),
            found if found < count => "is the file cut short?",
            _ => "mend that number",
        };
        let found = messages::count(rows.len(), "row", "rows");
        Err(self.error(heading, format!("has {found}, but the number of atoms is {count}; {hint}")))
    }

    /// Sorts rows by the atom id in `column`, and returns each with its id. A repeated id is an error.
    fn by_id(
        &self,
        rows: &[Line<'a>],
        column: usize,
    ) -> Result<Vec<(usize, Line<'a>)>, InputError> {
        let with_id = |&row: &Line<'a>| {
            Ok((self.whole(row, row.words().nth(column).unwrap_or_default(), "id")?, row))
        };
        let mut rows = rows.iter().map(with_id).collect::<Result<Vec<_>, InputError>>()?;
        rows.sort_by_key(|row| row.0);
        // With `atom_modify id no`, LAMMPS writes zero for every id, so zero may repeat.
        match rows.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].0 > 0) {
            Some(&[_, (id, row)]) => {
                Err(self.error(row, format!("the id {id} is that of an earlier row; change one")))
            }
            _ => Ok(rows),
        }
    }
}
