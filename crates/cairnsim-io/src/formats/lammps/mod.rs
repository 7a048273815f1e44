//! The data files and text dumps of LAMMPS and LIGGGHTS, as particles.

mod columns;
mod data;
mod dump;
mod units;

use super::particles::Particle;
use crate::base::error::InputError;
use crate::base::messages;
use crate::parse::table::Sheet;
use crate::parse::text;
use crate::parse::units::Unit;
pub(crate) use columns::{DUMP_COLUMNS, SHAPES};
use std::path::Path;
pub(crate) use units::Units;

/// A file shows what it is within this many lines.
const MAX_HEADER_LINES: usize = 200;

/// Takes a particle, or refuses it with a reason.
type Add<'a> = &'a mut dyn FnMut(Particle) -> Result<(), String>;

#[derive(Clone, Copy)]
pub(crate) enum Format {
    Data,
    Dump,
}

impl Format {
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
        Sheet { path, text, dialect }: Sheet,
        given: Option<Units>,
        add: Add,
    ) -> Result<Vec<String>, InputError> {
        let (is_settled, warnings) = (dialect.is_settled, Vec::new());
        let mut file = File { path, text, given, is_settled, warnings };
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

/// The cure for one of the files of LAMMPS that are no text.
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

    /// The number of a line such as `2 atom types`.
    fn counts(self, things: &str) -> Option<usize> {
        let mut words = self.words();
        words.next()?.parse().ok().filter(|_| words.eq(things.split(' ')))
    }

    /// What follows `ITEM:`.
    fn item(self) -> Option<&'a str> {
        self.text.strip_prefix("ITEM:").map(str::trim_start)
    }
}

/// Those that are not blank.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let bare = text::lines(text)
        .map(|(at, line)| Line { at, text: line.split('#').next().unwrap_or_default().trim() });
    bare.filter(|line| !line.text.is_empty())
}

struct File<'a> {
    path: &'a Path,
    text: &'a str,
    given: Option<Units>,
    /// As [`Dialect::is_settled`](crate::parse::table::Dialect::is_settled).
    is_settled: bool,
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

    /// An id or a type.
    fn whole(&self, line: Line, word: &str, what: &str) -> Result<usize, InputError> {
        let value = Unit::SI.read(word).filter(|value| *value >= 0.0 && value.fract() == 0.0);
        value.map(|value| value as usize).ok_or_else(|| {
            self.error(line, format!("`{word}` is no {what}; give a whole number from 1"))
        })
    }

    /// The rows under `heading` must be as many as the header says.
    fn check_count(&self, heading: Line, rows: &[Line], count: usize) -> Result<(), InputError> {
        let cure = match rows.len() {
            0 if count == 0 => return Err(self.error(heading, "has no atoms; give another file")),
            found if found == count => return Ok(()),
            found if found < count => "is the file cut short?",
            _ => "mend that number",
        };
        let found = messages::count(rows.len(), "row", "rows");
        Err(self.error(heading, format!("has {found}, but the number of atoms is {count}; {cure}")))
    }

    /// Rows in the order of the ids in their `column`.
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
        // With `atom_modify id no`, all are zero.
        match rows.windows(2).find(|pair| pair[0].0 == pair[1].0 && pair[0].0 > 0) {
            Some(&[_, (id, row)]) => {
                Err(self.error(row, format!("the id {id} is that of an earlier row; change one")))
            }
            _ => Ok(rows),
        }
    }
}
