//! Tables of numbers, as people and spreadsheets save them.

use crate::error::InputError;
use crate::units::{Dimension, Unit, is_unit};
use csv::{ReaderBuilder, StringRecord, Trim};
use std::borrow::Cow;
use std::path::Path;

/// The header must be among this many first lines.
const MAX_TITLE_LINES: usize = 200;

const SUMMARIES: [&str; 5] = ["total", "totals", "sum", "mean", "average"];

/// A column's heading, such as `Pos X [mm]`, taken apart.
pub(crate) struct Heading {
    pub text: String,
    /// In lower case, with nothing but letters and digits.
    pub name: String,
    pub unit: Option<String>,
}

impl Heading {
    pub fn new(text: &str) -> Self {
        let (name, unit) = match text.split_once(['[', '(', '/']) {
            Some((name, unit)) => (name, Some(bare_unit(unit))),
            None => (text, None),
        };
        let name =
            name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        Self { text: text.into(), name, unit: unit.filter(|unit| !unit.is_empty()) }
    }

    /// The name and unit of a heading such as `x_mm` or `x mm`.
    fn suffixed(&self) -> Option<(String, &str)> {
        let (name, unit) = self.text.rsplit_once(['_', ' '])?;
        is_unit(unit).then(|| (Self::new(name).name, unit))
    }

    /// Whether it is one of `names`, and its unit if so.
    pub fn unit_if(&self, names: &[&str], dimension: &Dimension) -> Option<Option<&str>> {
        if names.contains(&self.name.as_str()) {
            return Some(self.unit.as_deref());
        }
        let (name, unit) = self.suffixed()?;
        (names.contains(&name.as_str()) && dimension.unit(unit).is_ok()).then_some(Some(unit))
    }

    /// For a column of any name: its unit, however that is written.
    pub fn any_unit(&self) -> Option<&str> {
        self.suffixed().map(|(_, unit)| unit).or(self.unit.as_deref())
    }

    /// Its name without that unit.
    pub fn bare_name(&self) -> String {
        self.suffixed().map_or(self.name.clone(), |(name, _)| name)
    }
}

fn bare_unit(text: &str) -> String {
    text.trim_matches(['[', '(', ')', ']', ' ']).into()
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(text.as_bytes())
}

fn cells(record: &StringRecord, separator: u8) -> Vec<&str> {
    let mut cells: Vec<_> =
        record.iter().filter(|cell| separator != b' ' || !cell.is_empty()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// A spreadsheet's `#N/A` or `#REF!` at the head of a row of numbers is no comment.
fn is_comment(cells: &[&str]) -> bool {
    let Some(word) = cells[0].strip_prefix('#') else { return false };
    let numeric = |cell: &&str| cell.starts_with(|c: char| c.is_ascii_digit() || "-#".contains(c));
    !(word.starts_with(char::is_uppercase)
        && !word.contains(char::is_lowercase)
        && cells.get(1).is_some_and(numeric))
}

fn headings(line: &str, separator: u8) -> Vec<Heading> {
    let record = reader(line.trim_start_matches(['#', '%']), separator).records().next();
    let record = record.and_then(Result::ok).unwrap_or_default();
    let mut texts = Vec::<String>::new();
    for cell in cells(&record, separator) {
        match texts.last_mut() {
            Some(name) if separator == b' ' && cell.starts_with(['[', '(']) => *name += cell,
            _ => texts.push(cell.into()),
        }
    }
    texts.iter().map(|text| Heading::new(text)).collect()
}

/// A table whose header has been found.
pub(crate) struct Table<'a> {
    path: &'a Path,
    text: Cow<'a, str>,
    separator: u8,
    /// Where the header and the first row begin in the text.
    header_at: usize,
    rows_at: usize,
    pub headings: Vec<Heading>,
}

impl<'a> Table<'a> {
    /// Takes for the header the first line that some separator splits into headings that `fit`.
    pub fn find(path: &'a Path, text: &'a str, fit: impl Fn(&[Heading]) -> bool) -> Option<Self> {
        let mut rows_at = 0;
        for line in text.split_inclusive('\n').take(MAX_TITLE_LINES) {
            let header_at = rows_at;
            rows_at += line.len();
            // Tabs separate cells, which may then be empty, only if the rows have them too.
            let spaced = line.replace('\t', " ");
            let tabbed =
                text[rows_at..].lines().take(MAX_TITLE_LINES).any(|row| row.trim().contains('\t'));
            let separators =
                [(b';', line), (b'\t', line), (b',', line), (b'|', line), (b' ', &spaced)];
            for (separator, line) in separators.into_iter().filter(|(s, _)| tabbed || *s != b'\t') {
                let headings = headings(line, separator);
                if fit(&headings) {
                    let text = if separator == b' ' {
                        text.replace('\t', " ").into()
                    } else {
                        text.into()
                    };
                    let mut table = Self { path, text, separator, header_at, rows_at, headings };
                    table.take_row_of_units();
                    return Some(table);
                }
            }
        }
        None
    }

    /// Some tables give their units in a row of their own, under the names.
    fn take_row_of_units(&mut self) {
        let line = self.text[self.rows_at..].split_inclusive('\n').next().unwrap_or_default();
        let record =
            reader(line, self.separator).records().next().and_then(Result::ok).unwrap_or_default();
        let units = cells(&record, self.separator);
        let holds_unit = |cell: &str| is_unit(&bare_unit(cell));
        if units.len() > 1 && units.iter().all(|cell| holds_unit(cell)) {
            for (heading, unit) in self.headings.iter_mut().zip(units) {
                heading.unit = Some(bare_unit(unit))
                    .filter(|unit| !matches!(unit.as_str(), "" | "-"))
                    .or(heading.unit.take());
            }
            self.rows_at += line.len();
        }
    }

    /// The column with one of `names`, and its unit, which is `default` unless the heading gives one.
    pub fn column(
        &self,
        names: &[&str],
        dimension: &Dimension,
        default: Unit,
    ) -> Result<Option<(usize, Unit)>, InputError> {
        let headings = self.headings.iter().enumerate();
        let mut all =
            headings.filter_map(|(k, heading)| Some((k, heading.unit_if(names, dimension)?)));
        let Some((column, symbol)) = all.next() else { return Ok(None) };
        if all.next().is_some() {
            return Err(self.header_error(format!("two columns give `{}`; delete one", names[0])));
        }
        let unit = symbol.map_or(Ok(default), |symbol| dimension.unit(symbol));
        let at_fault =
            |why| self.header_error(why).key(format!("column `{}`", self.headings[column].text));
        Ok(Some((column, unit.map_err(at_fault)?)))
    }

    pub fn header_error(&self, message: impl Into<String>) -> InputError {
        InputError::new(self.path, message).at(&self.text, self.header_at)
    }

    /// Calls `each` for every row that is not blank or a comment, and returns how many there were.
    pub fn rows(
        &self,
        mut each: impl FnMut(&mut Row) -> Result<(), InputError>,
    ) -> Result<usize, InputError> {
        let mut reader = reader(&self.text[self.rows_at..], self.separator);
        let (mut record, mut count, mut decimal_mark) = (StringRecord::new(), 0, None);
        while reader
            .read_record(&mut record)
            .map_err(|error| InputError::new(self.path, error.to_string()))?
        {
            let cells = cells(&record, self.separator);
            let repeats_header = cells.iter().eq(self.headings.iter().map(|heading| &heading.text));
            if cells.is_empty() || is_comment(&cells) || repeats_header {
                continue;
            }
            // A record begins where the last one ended, before any blank lines, so its end is used.
            let at = self.rows_at + reader.position().byte() as usize - 1;
            let mut row = Row { table: self, cells, at, decimal_mark: &mut decimal_mark };
            let (found, expected) = (row.cells.len(), self.headings.len());
            if found > expected || found < expected && self.separator == b' ' {
                let cure = match self.separator {
                    b',' if found > expected => {
                        "with decimal commas, separate the fields by semicolons"
                    }
                    _ => "mend the row or delete it",
                };
                return Err(row.error(
                    None,
                    format!("has {found} fields, but the header has {expected}; {cure}"),
                ));
            }
            if SUMMARIES
                .iter()
                .any(|word| row.text(0).trim_end_matches(':').eq_ignore_ascii_case(word))
            {
                return Err(row.error(None, "looks like a summary of the rows above; delete it"));
            }
            each(&mut row)?;
            count += 1;
        }
        Ok(count)
    }
}

pub(crate) struct Row<'a> {
    table: &'a Table<'a>,
    cells: Vec<&'a str>,
    at: usize,
    /// The one that the table has used so far.
    decimal_mark: &'a mut Option<char>,
}

impl Row<'_> {
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    pub fn error(&self, column: Option<usize>, message: impl Into<String>) -> InputError {
        let key =
            column.map_or(String::new(), |k| format!("column `{}`", self.table.headings[k].text));
        InputError::new(self.table.path, message).at(&self.table.text, self.at).key(key)
    }

    pub fn required(&mut self, (column, unit): (usize, Unit)) -> Result<f64, InputError> {
        self.number(column, unit)?
            .ok_or_else(|| self.error(Some(column), "is empty; give a number"))
    }

    /// The number in a cell, in SI units, or `None` if the cell is empty.
    fn number(&mut self, column: usize, unit: Unit) -> Result<Option<f64>, InputError> {
        let cell = self.cells.get(column).copied().unwrap_or_default();
        if cell.is_empty() {
            return Ok(None);
        }
        // The last point or comma is the decimal mark, and the other kind groups thousands. A table
        // that changes its mark is using one of them for thousands alone, which cannot be told apart.
        let mark = cell.chars().rfind(|c| matches!(c, '.' | ','));
        if mark.is_some_and(|mark| *self.decimal_mark.get_or_insert(mark) != mark) {
            let cure = "use one decimal mark throughout, and no thousands separators";
            return Err(self.error(Some(column), format!("`{cell}` is ambiguous, because the table has both decimal points and commas; {cure}")));
        }
        let grouping = [if mark == Some(',') { '.' } else { ',' }, '\'', ' ', '\u{a0}', '\u{202f}'];
        let plain = || cell.replace(grouping, "").replace(',', ".").replace('−', "-");
        match unit.read(cell).or_else(|| unit.read(&plain())) {
            Some(value) => Ok(Some(value)),
            None => Err(self.error(
                Some(column),
                format!("`{cell}` is not a finite number; mend the row or delete it"),
            )),
        }
    }
}
