//! A reader of delimited tables of numbers, as people and spreadsheets save them. It detects the header, the separator,
//! the decimal mark and the units. A table that could be read in two ways is refused, with a message that names the key
//! of the scene that removes the ambiguity.

mod header;
mod heading;
mod number;
mod titles;

use super::text::{self, lines};
use super::units::{Dimension, Unit, is_unit};
use crate::base::error::InputError;
use csv::StringRecord;
use header::{Header, SEPARATORS, cells, reader, record};
use heading::bare_unit;
pub(crate) use heading::{Heading, has_column};
use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;
use titles::UnitMention;

/// The most lines of titles and comments that are searched for units.
const MAX_PROSE_LINES: usize = 1000;
/// A row whose first cell is one of these words summarises the rows above it, and is not data.
const SUMMARIES: [&str; 5] = ["total", "totals", "sum", "mean", "average"];

/// The separator and the decimal mark of a table, where the scene states them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dialect {
    pub separator: Option<u8>,
    pub decimal: Option<char>,
    /// Whether the table comes from a checkpoint of [edition 0](crate::scene::Inputs::edition), and must be read by
    /// that edition's rules: titles are ignored, and a number's last point or comma is its decimal mark.
    pub is_legacy: bool,
}

/// The decoded text of a table, with the path of its file and its dialect.
pub(crate) struct TableText<'a> {
    pub path: &'a Path,
    pub text: String,
    pub dialect: Dialect,
}

impl<'a> TableText<'a> {
    /// Decodes the `bytes` of the file at `path`, or refuses them if they are not text.
    pub fn decode(path: &'a Path, bytes: &[u8], dialect: Dialect) -> Result<Self, InputError> {
        match text::why_not_text(bytes) {
            None => Ok(Self { path, text: text::decode(bytes), dialect }),
            Some(why) => Err(InputError::new(path, why)),
        }
    }

    fn separators(&self) -> &[u8] {
        self.dialect.separator.as_ref().map_or(&SEPARATORS, std::slice::from_ref)
    }

    /// The error for a table in which no line is a suitable header. `wanted` describes the header to add.
    pub fn no_header(&self, wanted: &str) -> InputError {
        let undecoded = self.text.lines().take(200).any(|line| line.contains(UNDECODED));
        let hint = if undecoded { format!(". Some of its text {NOT_UTF8}") } else { String::new() };
        InputError::new(self.path, format!("found no header {wanted}{hint}")).at(&self.text, 0)
    }
}

/// The character that decoding puts in place of bytes that are not UTF-8.
const UNDECODED: char = char::REPLACEMENT_CHARACTER;
const NOT_UTF8: &str = "is in another encoding than UTF-8; save the file as \"CSV UTF-8\"";

/// Whether a row is a comment, which begins with `#`. A spreadsheet's error such as `#N/A` or `#REF!` at the start of a
/// row of numbers is not one.
fn is_comment(cells: &[&str]) -> bool {
    let Some(word) = cells[0].strip_prefix('#') else { return false };
    let numeric = |cell: &&str| cell.starts_with(|c: char| c.is_ascii_digit() || "-#".contains(c));
    !(word.starts_with(char::is_uppercase)
        && !word.contains(char::is_lowercase)
        && cells.get(1).is_some_and(numeric))
}

/// The position of a column of numbers in a table, and their unit.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    pub index: usize,
    pub unit: Unit,
    /// Whether the table or the scene names the unit. If neither does, `unit` is SI.
    pub has_unit: bool,
}

/// A table whose header has been found.
pub(crate) struct Table<'a> {
    path: &'a Path,
    text: Cow<'a, str>,
    dialect: Dialect,
    header: Header,
    /// The units that the titles and comments name.
    mentions: Vec<UnitMention>,
    /// The decimal mark: the one that the scene states, else the one that an unambiguous cell shows, else a point. It
    /// is `None` if a point might separate thousands.
    mark: Option<char>,
    /// Whether a row may begin with a label such as `#4` or `Total`.
    has_labels: bool,
}

impl<'a> Table<'a> {
    /// Finds the table whose header is a line with headings that `fit`.
    pub fn find(input: &'a TableText, fit: impl Fn(&[Heading]) -> bool) -> Option<Self> {
        let mut table = Self::under(input, Header::find(&input.text, input.separators(), fit)?);
        table.take_row_of_units();
        Some(table.with_mark())
    }

    /// Finds a table that has no header, and gives its columns these `names`.
    pub fn headerless(input: &'a TableText, names: &[&str]) -> Option<Self> {
        Some(
            Self::under(input, Header::assume(&input.text, input.separators(), names)?).with_mark(),
        )
    }

    fn under(input: &'a TableText, header: Header) -> Self {
        let (path, text, dialect) = (input.path, input.text.as_str(), input.dialect);
        let is_prose =
            |&(at, line): &(usize, &str)| at < header.at || at > header.at && line.starts_with('#');
        let prose = lines(if dialect.is_legacy { "" } else { text }).filter(is_prose);
        let mentions = titles::mentions(prose.take(MAX_PROSE_LINES));
        let is_spaced = header.separator == b' ' && text.contains('\t');
        let text = if is_spaced { text.replace('\t', " ").into() } else { text.into() };
        Self { path, text, dialect, header, mentions, mark: None, has_labels: false }
    }

    fn with_mark(self) -> Self {
        let shown = || self.search(|cells| cells.iter().find_map(|cell| number::mark_of(cell)));
        // Locales with decimal commas put semicolons or tabs between cells, and points between thousands. So with those
        // separators, `1.500` in a table that also has whole numbers such as `750` is ambiguous.
        let usual = || {
            let is_whole = |cell: &&str| cell.parse::<i64>().is_ok();
            let is_mixed =
                || self.search(|cells| cells.iter().any(is_whole).then_some(())).is_some();
            (!b";\t".contains(&self.header.separator) || !is_mixed()).then_some('.')
        };
        Self { mark: self.dialect.decimal.or_else(shown).or_else(usual), ..self }
    }

    /// Takes the decimal mark from the columns that are `needed`, if any of their cells shows one. The others may have
    /// been written by another program, or be codes such as `1.2`.
    pub fn prefer_mark_of(&mut self, needed: &[bool]) {
        let shown = || {
            self.search(|cells| {
                cells
                    .iter()
                    .zip(needed)
                    .filter(|(_, is_needed)| **is_needed)
                    .find_map(|(cell, _)| number::mark_of(cell))
            })
        };
        self.mark = self.dialect.decimal.or_else(shown).or(self.mark);
    }

    /// Treats rows that begin with `#4` or `Total` as data. By default the first is a comment and the second an error.
    pub fn with_labels(self) -> Self {
        Self { has_labels: true, ..self }.with_mark()
    }

    /// If the line under the header holds units, gives them to the headings and skips that line. Some of them may be
    /// units that cairnsim does not know, such as `K`, if at least two others are known and none is a number.
    fn take_row_of_units(&mut self) {
        let Header { headings, separator, rows_at, .. } = &mut self.header;
        let line = self.text[*rows_at..].split_inclusive('\n').next().unwrap_or_default();
        let record = record(line.trim_start_matches('#'), *separator);
        let units: Vec<_> = cells(&record, *separator).into_iter().map(bare_unit).collect();
        let are_known = units.iter().all(|unit| is_unit(unit) || unit.contains(UNDECODED));
        let are_partly_known = !units.iter().any(|unit| number::is_number(unit))
            && units.iter().filter(|unit| !matches!(**unit, "" | "-") && is_unit(unit)).count()
                >= 2;
        if units.len() > 1 && (are_known || are_partly_known) {
            let given =
                headings.iter_mut().zip(units).filter(|(_, unit)| !matches!(*unit, "" | "-"));
            given.for_each(|(heading, unit)| heading.unit = Some(unit.into()));
            *rows_at += line.len();
        }
    }

    pub fn headings(&self) -> &[Heading] {
        &self.header.headings
    }

    /// The text above the header.
    pub fn titles(&self) -> &str {
        &self.text[..self.header.at]
    }

    /// Whether a row of numbers matches the header. If none does, the supposed header may be a title.
    pub fn is_confirmed(&self) -> bool {
        self.header.is_confirmed
    }

    /// Whether a column has a number in its first row.
    pub fn is_numeric(&self, column: usize) -> bool {
        let first =
            self.search(|cells| Some(cells.get(column).is_some_and(|c| number::is_number(c))));
        first.unwrap_or(false) && !self.headings()[column].is_remarks()
    }

    /// Those of `columns` that have at least one [value](Row::value), and in which every other cell is empty.
    pub fn numeric_columns(&self, mut columns: Vec<usize>) -> HashSet<usize> {
        let mut is_filled = vec![false; self.headings().len()];
        self.visit(|cells, at| {
            let row = Row { table: self, cells, at };
            columns.retain(|&k| row.text(k).is_empty() || row.value(k).is_ok());
            columns.iter().for_each(|&k| is_filled[k] |= !row.text(k).is_empty());
            if columns.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        columns.into_iter().filter(|&k| is_filled[k]).collect()
    }

    /// If a column has any number, says what is wrong with its first cell that is neither empty nor a
    /// [value](Row::value).
    pub fn first_fault(&self, column: usize) -> Option<String> {
        self.search(|cells| cells.get(column).filter(|cell| number::is_number(cell)).map(drop))?;
        self.visit(|cells, at| {
            let row = Row { table: self, cells, at };
            let fault = row.value(column).err().filter(|_| !row.text(column).is_empty());
            let Some(why) = fault else { return ControlFlow::Continue(()) };
            let (line, heading) = (
                lines(&self.text).take_while(|&(start, _)| start <= at).count(),
                &self.headings()[column].text,
            );
            ControlFlow::Break(format!(
                "column `{heading}` is not kept, because in line {line} {why}"
            ))
        })
    }

    /// Finds the column that has one of `names`. Its unit is that of its heading, or else the one that a title states,
    /// or that the scene has `given`.
    pub fn column(
        &self,
        names: &[&str],
        dimension: &'static Dimension,
        given: Option<Unit>,
    ) -> Result<Option<Column>, InputError> {
        let headings = self.headings().iter().enumerate();
        let mut all =
            headings.filter_map(|(k, heading)| Some((k, heading.unit_if(names, dimension)?)));
        let Some((index, symbol)) = all.next() else { return Ok(None) };
        if all.next().is_some() {
            return Err(self.header_error(format!("two columns give `{}`; delete one", names[0])));
        }
        let unit = match symbol {
            Some(symbol) => Some(self.unit_of(index, symbol, &[dimension])?.1),
            None => self.titled_unit(&[dimension], given.map(|unit| (0, unit)))?.map(|it| it.1),
        };
        Ok(Some(Column { index, unit: unit.unwrap_or(Unit::SI), has_unit: unit.is_some() }))
    }

    /// Looks up the unit `symbol` of a column's heading. Returns the index of its dimension in `dimensions`, and the
    /// unit.
    pub fn unit_of(
        &self,
        column: usize,
        symbol: &str,
        dimensions: &[&Dimension],
    ) -> Result<(usize, Unit), InputError> {
        Dimension::unit_among(dimensions, symbol).map_err(|why| {
            let why = if symbol.contains(UNDECODED) { format!("its unit {NOT_UTF8}") } else { why };
            self.header_error(why).key(format!("column `{}`", self.headings()[column].text))
        })
    }

    /// The unit of a column whose heading has none, with the index of its dimension: the unit that the titles state, or
    /// that the scene has `given`. It is an error if those disagree, or if a title only hints at a unit.
    pub fn titled_unit(
        &self,
        dimensions: &[&Dimension],
        given: Option<(usize, Unit)>,
    ) -> Result<Option<(usize, Unit)>, InputError> {
        let unit = |mention: &UnitMention| Dimension::unit_among(dimensions, &mention.symbol).ok();
        let refuse = |mention: &UnitMention, why: &str| {
            let message = format!("this title names the unit `{}`, {why}", mention.symbol);
            Err(InputError::new(self.path, message).at(&self.text, mention.at))
        };
        let stated: Vec<_> =
            self.mentions.iter().filter(|m| m.is_stated && unit(m).is_some()).collect();
        let hint = "put a unit in each heading, or set `unit`";
        match (&stated[..], given) {
            ([first, ..], Some(_)) if stated.iter().all(|mention| unit(mention) != given) => {
                refuse(first, "unlike the scene's `unit`; remove one")
            }
            (_, Some(_)) => Ok(given),
            ([first, rest @ ..], None) => {
                match rest.iter().find(|other| unit(other) != unit(first)) {
                    Some(other) => refuse(other, &format!("and `{}` too; {hint}", first.symbol)),
                    None => Ok(unit(first)),
                }
            }
            ([], None) => {
                let is_ambiguous = |mention: &&UnitMention| match mention.is_stated {
                    true => !is_unit(&mention.symbol) && dimensions[0].is_length(),
                    false => unit(mention).is_some_and(|unit| unit != (0, Unit::SI)),
                };
                match self.mentions.iter().find(is_ambiguous) {
                    Some(it) if it.symbol.contains(UNDECODED) => {
                        refuse(it, &format!("which {NOT_UTF8}"))
                    }
                    Some(it) if it.is_stated => refuse(it, &format!("which is not known; {hint}")),
                    Some(it) => refuse(it, &format!("but not which columns have it; {hint}")),
                    None => Ok(None),
                }
            }
        }
    }

    pub fn header_error(&self, message: impl Into<String>) -> InputError {
        InputError::new(self.path, message).at(&self.text, self.header.at)
    }

    /// Calls `each` with the cells and the offset of every row that is not blank or a comment, until it breaks.
    fn visit<T>(&self, mut each: impl FnMut(Vec<&str>, usize) -> ControlFlow<T>) -> Option<T> {
        let Header { headings, separator, rows_at, .. } = &self.header;
        let (mut reader, mut record) =
            (reader(&self.text[*rows_at..], *separator), StringRecord::new());
        // The text is UTF-8 in memory and rows may have any length, so reading cannot fail.
        while reader.read_record(&mut record).unwrap_or(false) {
            let cells = cells(&record, *separator);
            let is_numbered = || self.has_labels && number::is_number(cells[0][1..].trim());
            let repeats_header = cells.iter().eq(headings.iter().map(|heading| &heading.text));
            if cells.is_empty() || is_comment(&cells) && !is_numbered() || repeats_header {
                continue;
            }
            // `each` gets the offset of the record's last byte, which lies on the row's own line. The first byte may
            // not, because the reader counts the blank lines before a row as part of its record.
            if let ControlFlow::Break(result) =
                each(cells, rows_at + reader.position().byte() as usize - 1)
            {
                return Some(result);
            }
        }
        None
    }

    /// The first result that `test` gives for the cells of a row.
    fn search<T>(&self, test: impl Fn(&[&str]) -> Option<T>) -> Option<T> {
        self.visit(|cells, _| test(&cells).map_or(ControlFlow::Continue(()), ControlFlow::Break))
    }

    /// Calls `each` for every row that is not blank or a comment, and returns how many there were.
    pub fn rows(
        &self,
        mut each: impl FnMut(&Row) -> Result<(), InputError>,
    ) -> Result<usize, InputError> {
        let mut count = 0;
        let error = self.visit(|cells, at| {
            let row = Row { table: self, cells, at };
            count += 1;
            row.check()
                .and_then(|()| each(&row))
                .map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        let undecoded = self.headings().iter().find(|heading| heading.text.contains(UNDECODED));
        error.map_or(Ok(count), |error| match undecoded {
            Some(heading) => {
                Err(error.with_note(format!("The heading `{}` {NOT_UTF8}", heading.text)))
            }
            None => Err(error),
        })
    }
}

/// One row of data in a table.
pub(crate) struct Row<'a> {
    table: &'a Table<'a>,
    cells: Vec<&'a str>,
    at: usize,
}

impl Row<'_> {
    fn check(&self) -> Result<(), InputError> {
        let header = &self.table.header;
        let (found, expected) = (self.cells.len(), header.headings.len());
        if !header.admits(&self.cells) {
            let hint = match header.separator {
                _ if self.cells.get(expected).is_some_and(|cell| is_unit(cell)) => {
                    "put units in the headings"
                }
                b',' => "with decimal commas, separate the fields by semicolons",
                _ => "mend the row or delete it",
            };
            return Err(self.error(
                None,
                format!("has {found} fields, but the header has {expected}; {hint}"),
            ));
        }
        match self.is_summary() && !self.table.has_labels {
            true => Err(self.error(None, "looks like a summary of the rows above; delete it")),
            false => Ok(()),
        }
    }

    pub fn is_summary(&self) -> bool {
        SUMMARIES.iter().any(|word| self.text(0).trim_end_matches(':').eq_ignore_ascii_case(word))
    }

    pub fn cells(&self) -> &[&str] {
        &self.cells
    }

    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    pub fn error(&self, column: Option<usize>, message: impl Into<String>) -> InputError {
        let key =
            column.map_or(String::new(), |k| format!("column `{}`", self.table.headings()[k].text));
        InputError::new(self.table.path, message).at(&self.table.text, self.at).key(key)
    }

    /// The number that this row has in a column, in SI units. An empty cell is an error.
    pub fn required(&self, Column { index, unit, .. }: Column) -> Result<f64, InputError> {
        self.number(index, self.text(index), unit)
    }

    /// Parses `cell`, which is this row's text in `column` or a part of it, as a number in `unit`, and returns it in
    /// SI.
    pub fn number(&self, column: usize, cell: &str, unit: Unit) -> Result<f64, InputError> {
        self.parse(cell, unit).map_err(|why| self.error(Some(column), why))
    }

    /// The number with no unit that this row has in a column, or why it has none. A spreadsheet's `TRUE` and `FALSE`
    /// are 1 and 0.
    pub fn value(&self, column: usize) -> Result<f64, String> {
        match self.text(column) {
            cell if cell.eq_ignore_ascii_case("true") => Ok(1.0),
            cell if cell.eq_ignore_ascii_case("false") => Ok(0.0),
            cell => self.parse(cell, Unit::SI),
        }
    }

    fn parse(&self, cell: &str, unit: Unit) -> Result<f64, String> {
        let Table { dialect, mark, .. } = *self.table;
        let ambiguous = number::ambiguous_mark(cell).filter(|_| dialect.decimal.is_none());
        if let Some(value) =
            dialect.is_legacy.then(|| unit.read(&number::ungrouped(cell))).flatten()
        {
            return Ok(value);
        }
        let hint = "set `decimal = \".\"` or `decimal = \",\"` beside its `file`";
        let why = match number::normalised(cell, mark.unwrap_or('.'))
            .and_then(|plain| unit.read(&plain))
        {
            _ if cell.is_empty() => "is empty; give a number".into(),
            _ if ambiguous.is_some() && ambiguous != mark => {
                format!(
                    "`{cell}` is ambiguous, since its separator may mark decimals or thousands; {hint}"
                )
            }
            Some(value) => return Ok(value),
            None if number::mark_of(cell).is_some_and(|own| Some(own) != mark) => {
                let own = mark.unwrap_or('.');
                format!(
                    "`{cell}` is ambiguous, since the table's decimal mark is `{own}`; use one mark throughout"
                )
            }
            None => format!("`{cell}` is not a finite number; mend the row or delete it"),
        };
        Err(why)
    }
}
