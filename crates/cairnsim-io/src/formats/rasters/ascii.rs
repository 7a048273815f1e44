//! ESRI ASCII grids: a header of keys and values, and then the cells in rows from the north.

use super::geokeys::GeoKeys;
use super::units::Units;
use super::{Placement, Raster, checked_size, flip_rows, with_no_data};
use crate::base::error::InputError;
use crate::parse::text;
use glam::DVec2;
use std::collections::HashMap;
use std::path::Path;

/// The keys of a header. GDAL writes `dx` and `dy` for cells that are not square.
const KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ';').filter(|word| !word.is_empty())
}

/// The format has no separators of thousands, so a comma is a decimal mark.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").replace('−', "-").parse()).ok()
}

/// The key that a line of the header begins with.
fn key_of(line: &str) -> Option<&'static str> {
    let word = words(line).next()?.to_lowercase().replace("centre", "center");
    KEYS.into_iter().find(|key| *key == word || word == "nodata" && *key == "nodata_value")
}

/// Reads a grid. `projection` is the text of its `.prj` file.
pub(super) fn read(
    path: &Path,
    text: &str,
    projection: Option<String>,
) -> Result<Raster, InputError> {
    let error = |why: String| InputError::new(path, why);
    let lines = text::lines(text)
        .filter(|(_, line)| words(line).next().is_some_and(|word| !word.starts_with('#')));
    let mut lines = lines.skip_while(|(_, line)| key_of(line).is_none()).peekable();
    let mut header = HashMap::new();
    while let Some((key, (offset, line))) =
        lines.peek().and_then(|own| Some((key_of(own.1)?, *own)))
    {
        let value = words(line).nth(1).and_then(number).filter(|_| words(line).count() == 2);
        let value =
            value.ok_or_else(|| error(format!("give `{key}` one number")).at(text, offset))?;
        if header.insert(key, value).is_some() {
            return Err(error(format!("`{key}` is given twice; remove one")).at(text, offset));
        }
        lines.next();
    }
    if header.is_empty() {
        let cure = "export it as one of them, or convert it with `gdal_translate`";
        return Err(error(format!(
            "is neither a GeoTIFF nor an ESRI ASCII grid, which begins with `ncols`; {cure}"
        )));
    }

    let get = |key: &str| header.get(key).copied();
    let missing = |key: &str| error(format!("its header has no `{key}`; add it"));
    let count = |key: &str| match get(key).ok_or_else(|| missing(key))? {
        count if count >= 1.0 && count.fract() == 0.0 => Ok(count as usize),
        count => Err(error(format!("`{key}` is {count}; give a whole number above zero"))),
    };
    let counts @ [columns, rows] = [count("ncols")?, count("nrows")?];
    let side = |key: &str| get(key).or(get("cellsize")).ok_or_else(|| missing("cellsize"));
    let cell = DVec2::new(side("dx")?, side("dy")?);
    let edge = |corner: &str, centre: &str, side: f64| {
        get(corner).or(get(centre).map(|centre| centre - side / 2.0)).ok_or_else(|| missing(corner))
    };
    let (west, south) =
        (edge("xllcorner", "xllcenter", cell.x)?, edge("yllcorner", "yllcenter", cell.y)?);

    let (size, no_data) = (checked_size(counts).map_err(error)?, get("nodata_value"));
    let mut values = Vec::with_capacity(size.min(text.len()));
    for (offset, line) in lines {
        for word in words(line) {
            let Some(value) = number(word) else {
                let word: String = word.chars().take(40).collect();
                let why = format!(
                    "`{word}` is no number; separate the cells by spaces, and mark holes by `NODATA_value`"
                );
                return Err(error(why).at(text, offset));
            };
            values.push(with_no_data(value, no_data));
        }
    }
    if values.len() != size {
        return Err(error(format!(
            "has {} values, and its header asks for {columns} by {rows}; export it again",
            values.len()
        )));
    }
    flip_rows(&mut values, columns);

    let projection = projection.unwrap_or_default();
    let (corner, system) =
        (DVec2::new(west, south + rows as f64 * cell.y), GeoKeys::of_wkt(&projection));
    Ok(Raster {
        placement: Placement { counts, corner, cell, system },
        values,
        units: Units::of_prj(&projection),
    })
}
