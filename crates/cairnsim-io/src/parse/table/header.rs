//! Cutting lines into cells, and finding the line that is a table's header.

use super::heading::{Heading, OPENING};
use super::number::is_number;
use crate::parse::text::lines;
use crate::parse::units::is_unit;
use csv::{ReaderBuilder, StringRecord, Trim};

/// The header must be among this many first lines.
const MAX_TITLE_LINES: usize = 200;
/// The most lines that one header may take up, where its headings have line breaks.
const MAX_HEADER_LINES: usize = 32;
/// The possible separators, in the order in which they are tried. A space stands for any run of spaces and tabs.
pub(super) const SEPARATORS: [u8; 5] = *b";\t,| ";

/// The line of a table that names its columns.
#[derive(Clone)]
pub(super) struct Header {
    pub headings: Vec<Heading>,
    pub separator: u8,
    /// The offset of the header's line in the text.
    pub at: usize,
    /// The offset at which the rows of data begin.
    pub rows_at: usize,
    /// Whether a row of numbers below the header has a cell for each heading.
    pub is_confirmed: bool,
}

pub(super) fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    builder.from_reader(text.as_bytes())
}

/// The cells of a record, without any empty cells at its end.
pub(super) fn cells(record: &StringRecord, separator: u8) -> Vec<&str> {
    let mut cells: Vec<_> =
        record.iter().filter(|cell| separator != b' ' || !cell.is_empty()).collect();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

pub(super) fn record(line: &str, separator: u8) -> StringRecord {
    let line = if separator == b' ' { &line.replace('\t', " ") } else { line };
    reader(line, separator).records().next().and_then(Result::ok).unwrap_or_default()
}

fn headings(line: &str, separator: u8) -> Vec<Heading> {
    let record = record(line.trim_start_matches(['#', '%']), separator);
    let mut texts = Vec::<String>::new();
    for cell in cells(&record, separator) {
        match texts.last_mut() {
            Some(name) if separator == b' ' && cell.starts_with(OPENING) => *name += cell,
            _ => texts.push(cell.into()),
        }
    }
    texts.iter().map(|text| Heading::new(&text.lines().collect::<Vec<_>>().join(" "))).collect()
}

/// The whole lines at the start of `text` that make up one record. That is one line, unless a cell in quotes has a line
/// break, as a spreadsheet's heading may.
fn first_record(text: &str, separator: u8) -> &str {
    let ends: Vec<_> =
        lines(text).take(MAX_HEADER_LINES).map(|(at, line)| at + line.len()).collect();
    let is_closed = |end: &usize| text[..*end].matches('"').count().is_multiple_of(2);
    let closed = ends.iter().copied().find(is_closed).unwrap_or(0);
    // A quotation mark inside a cell, as for inches, opens no quotes. Only the reader can tell.
    let mut reader = reader(&text[..closed], separator);
    let _ = reader.read_record(&mut StringRecord::new());
    let read = reader.position().byte() as usize;
    &text[..ends.into_iter().find(|&end| end >= read).unwrap_or(0)]
}

impl Header {
    /// Finds the header. A title may hold the same words as a header, so the header is the last line whose headings
    /// `fit` above the first row of numbers that matches them. If no row matches, it is the first line that fits.
    pub fn find(text: &str, separators: &[u8], fit: impl Fn(&[Heading]) -> bool) -> Option<Self> {
        let mut candidates = Vec::<Self>::new();
        for (k, (at, line)) in lines(text).take(2 * MAX_TITLE_LINES).enumerate() {
            let below = separators.iter().filter(|_| !line.trim_start().starts_with('#'));
            let matched = below.filter_map(|&separator| {
                let mut own =
                    candidates.iter().rev().filter(|c| c.separator == separator).peekable();
                let row = own.peek().map(|_| record(line, separator))?;
                own.find(|candidate| candidate.matches(&row))
            });
            if let Some(header) = matched.min_by_key(|header| std::cmp::Reverse(header.at)) {
                return Some(Self { is_confirmed: true, ..header.clone() });
            }

            for &separator in separators.iter().filter(|_| k < MAX_TITLE_LINES) {
                let line = first_record(&text[at..], separator);
                let (headings, rows_at) = (headings(line, separator), at + line.len());
                if fit(&headings) {
                    candidates.push(Self { headings, separator, at, rows_at, is_confirmed: false });
                }
            }
        }
        candidates.into_iter().next()
    }

    /// Makes a header of `names` for a table that has none. The data start at the first of two successive lines that
    /// each begin with exactly one number for each name.
    pub fn assume(text: &str, separators: &[u8], names: &[&str]) -> Option<Self> {
        let filled = lines(text).filter(|(_, line)| line.trim().starts_with(|c| c != '#'));
        let filled: Vec<_> = filled.take(MAX_TITLE_LINES).collect();
        filled.iter().enumerate().find_map(|(k, &(at, line))| {
            let next = filled.get(k + 1).map_or(line, |next| next.1);
            let numbers = |line: &str, separator: u8| {
                let record = record(line, separator);
                cells(&record, separator).into_iter().take_while(|cell| is_number(cell)).count()
            };
            let fits =
                |&&separator: &&u8| [line, next].map(|l| numbers(l, separator)) == [names.len(); 2];
            let (separator, headings) = (
                *separators.iter().find(fits)?,
                names.iter().map(|name| Heading::new(name)).collect(),
            );
            Some(Self { headings, separator, at, rows_at: at, is_confirmed: true })
        })
    }

    fn matches(&self, row: &StringRecord) -> bool {
        let cells = cells(row, self.separator);
        let is_wide = row.len() + usize::from(self.has_remarks()) >= self.headings.len();
        cells.iter().filter(|cell| is_number(cell)).count() >= 2 && is_wide && self.admits(&cells)
    }

    fn has_remarks(&self) -> bool {
        self.headings.last().is_some_and(Heading::is_remarks)
    }

    /// Whether a row's cells can be assigned to the headings without ambiguity. Words may follow the cells, as a
    /// remark.
    pub fn admits(&self, cells: &[&str]) -> bool {
        let values = self.headings.len() - usize::from(self.has_remarks());
        match cells.get(values) {
            None => self.separator != b' ' || cells.len() == values,
            Some(_) if cells.len() == self.headings.len() => true,
            // An extra cell is no remark if it is a number, may continue a name with spaces, or is the last number's
            // unit.
            Some(word) => {
                let follows_word =
                    self.separator == b' ' && values > 0 && !is_number(cells[values - 1]);
                !(is_number(word) || follows_word || !self.has_remarks() && is_unit(word))
            }
        }
    }
}
