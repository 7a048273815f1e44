//! The records of strong-motion databases: PEER's `.AT2`, `.VT2` and `.DT2`, and ESM's `.ASC`. Each has a header
//! that gives the number of values, the time between them and their unit, and then the values alone.

use crate::base::error::InputError;
use crate::parse::table::TableText;
use crate::parse::text::lines;
use crate::parse::units::Unit;

/// The header must lie within this many lines.
const MAX_HEADER_LINES: usize = 200;

pub(crate) struct Header<'a> {
    /// The symbol of the values' unit, if it is stated.
    pub unit: Option<&'a str>,
    /// The number of values.
    count: usize,
    /// The time between values, in seconds.
    interval: f64,
    /// The offset of the line that states the count.
    count_at: usize,
    /// The offset of the first value.
    values_at: usize,
}

/// The rest of a line after `key`, which is given in capitals and matched in any letter case.
fn after<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.to_ascii_uppercase().find(key).map(|at| &line[at + key.len()..])
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;=".contains(c)).filter(|word| !word.is_empty())
}

/// The numbers of a line. In fixed columns, a minus sign may take the place of the space between two.
fn numbers(line: &str) -> impl Iterator<Item = &str> {
    let spaced = line.split(|c: char| c.is_whitespace() || c == ';');
    spaced.map(|word| word.trim_matches(',')).flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let is_join = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1] == b'-';
            let join = rest.as_bytes().windows(2).position(is_join).map(|at| at + 1);
            let (first, others) = rest.split_at(join.unwrap_or(rest.len()));
            rest = others;
            Some(first).filter(|first| !first.is_empty())
        })
    })
}

impl<'a> Header<'a> {
    /// Parses the header of a PEER or an ESM record. Returns `None` if the text is in neither format.
    pub fn of(text: &'a str) -> Option<Self> {
        let head: Vec<_> = lines(text).take(MAX_HEADER_LINES).collect();
        Self::of_peer(&head).or_else(|| Self::of_esm(&head))
    }

    /// Parses PEER's header: a line that ends in `IN UNITS OF G` or the like, and then `NPTS= 200, DT= .0100 SEC` or,
    /// in older files, `200 .0100 NPTS, DT`.
    fn of_peer(head: &[(usize, &'a str)]) -> Option<Self> {
        let has = |line: &str, key: &str| words(line).any(|word| word.eq_ignore_ascii_case(key));
        let last = head.iter().position(|(_, line)| has(line, "NPTS") && has(line, "DT"))?;
        let (count_at, line) = head[last];
        let mut given = words(line).filter_map(|word| Unit::SI.read(word));
        let (count, interval) = (given.next()? as usize, given.next()?);
        let unit = head[..last].iter().find_map(|(_, line)| words(after(line, "UNITS OF")?).next());
        let (unit, values_at) =
            (unit.map(|unit| unit.trim_end_matches('.')), count_at + line.len());
        // An ordinary table that was made from such a record may have kept this header above its own. So the next line
        // must be one of numbers.
        let first = head[last + 1..].iter().find_map(|(_, line)| numbers(line).next());
        first
            .is_none_or(|word| !word.starts_with(char::is_alphabetic) && !word.starts_with('#'))
            .then_some(Self { unit, count, interval, count_at, values_at })
    }

    /// Parses ESM's header, which is lines of `KEY: value`.
    fn of_esm(head: &[(usize, &'a str)]) -> Option<Self> {
        let value = |key: &str| {
            let pairs = head.iter().filter_map(|&(at, line)| Some((at, line.split_once(':')?)));
            let mut own = pairs.filter(|(_, (own, _))| own.trim().eq_ignore_ascii_case(key));
            own.next().map(|(at, (_, value))| (at, value.trim()))
        };
        let interval = Unit::SI.read(&value("SAMPLING_INTERVAL_S")?.1.replace(',', "."))?;
        let (count_at, count) = value("NDATA")?;
        let unit = value("UNITS").map(|(_, unit)| unit).filter(|unit| !unit.is_empty());
        let (at, last) = head.iter().rfind(|(_, line)| line.contains(':'))?;
        Some(Self {
            unit,
            count: count.parse().ok()?,
            interval,
            count_at,
            values_at: at + last.len(),
        })
    }

    pub fn error(&self, input: &TableText, message: impl Into<String>) -> InputError {
        InputError::new(input.path, message).at(&input.text, self.count_at)
    }

    /// Rows of `[time, value]`, from time 0, with the values read in `unit`.
    pub fn rows(&self, input: &TableText, unit: Unit) -> Result<Vec<[f64; 2]>, InputError> {
        let mut rows = Vec::new();
        for (at, line) in lines(&input.text[self.values_at..]) {
            for word in numbers(line) {
                let value = unit.read(&word.replace(',', ".")).ok_or_else(|| {
                    let why = format!("`{word}` is not a finite number; download the record again");
                    InputError::new(input.path, why).at(&input.text, self.values_at + at)
                })?;
                rows.push([rows.len() as f64 * self.interval, value]);
            }
        }
        // Some files fill their last line up with zeros.
        while rows.len() > self.count && rows.pop_if(|row| row[1] == 0.0).is_some() {}
        let (found, count) = (rows.len(), self.count);
        if found != count {
            let hint = if found < count { "is the file cut short?" } else { "mend that number" };
            Err(self
                .error(input, format!("has {found} values, but its header says {count}; {hint}")))
        } else if count < 2 || self.interval <= 0.0 {
            Err(self.error(input, "needs two values or more, and a time above zero between them"))
        } else {
            Ok(rows)
        }
    }
}
