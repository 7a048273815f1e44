//! Mesh files.

mod obj;
mod stl;

use crate::error::InputError;
use crate::table::{Heading, Table};
use crate::text;
use crate::units::{Kind, Length, Unit};
use cairnsim::MAX_TRIANGLES;
use std::path::Path;

pub(crate) type Triangle = [[f64; 3]; 3];

/// One of the things in a file. A bare point is a triangle with equal corners.
#[derive(Default)]
pub(crate) struct Object {
    pub name: String,
    pub triangles: Vec<Triangle>,
}

/// The objects in a file, none of them empty. Its extension tells its format.
pub(crate) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Object>, InputError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut objects = match extension.as_str() {
        "stl" => stl::read(path, bytes)?,
        "obj" => obj::read(path, &text::decode(bytes))?,
        "csv" | "tsv" | "txt" | "dat" => vec![table(path, &text::decode(bytes))?],
        _ => {
            return Err(InputError::new(
                path,
                "is no mesh that cairnsim reads; export it as .stl or .obj",
            ));
        }
    };
    objects.retain(|object| !object.triangles.is_empty());
    if objects.is_empty() {
        return Err(InputError::new(path, "holds no triangles; export it again as a mesh"));
    }
    Ok(objects)
}

/// Readers ask as they go, because a file of short lines grows tenfold in memory.
fn within_limit(triangles: usize) -> Result<(), String> {
    match triangles <= MAX_TRIANGLES {
        true => Ok(()),
        false => {
            Err(format!("has more than the limit of {MAX_TRIANGLES} triangles; simplify the mesh"))
        }
    }
}

/// Each line of a text with the offset where it starts.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n')
        .scan(0, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
}

/// The first three words as coordinates.
fn point<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<[f64; 3], String> {
    let mut next = || {
        let word =
            words.next().ok_or("the vertex has under three coordinates; is the file cut short?")?;
        // Some exporters follow the computer's locale.
        let number = Unit::SI.read(word).or_else(|| Unit::SI.read(&word.replace(',', ".")));
        number.ok_or_else(|| format!("`{word}` is not a finite number; export the mesh again"))
    };
    Ok([next()?, next()?, next()?])
}

/// A triangle in each row, or a point.
fn table(path: &Path, text: &str) -> Result<Object, InputError> {
    let spellings = |k: usize| {
        let (corner, axis) = (k / 3 + 1, ["x", "y", "z"][k % 3]);
        [
            format!("{axis}{corner}"),
            format!("vertex{corner}{axis}"),
            format!("v{corner}{axis}"),
            axis.into(),
        ]
    };
    let has = |all: &[Heading], k: usize| {
        all.iter().any(|heading| {
            heading
                .unit_if(&spellings(k).each_ref().map(String::as_str), Length::DIMENSION)
                .is_some()
        })
    };
    let table = Table::find(path, text, |all| (0..9).all(|k| has(all, k))).ok_or_else(|| {
        let message =
            "found no header that names a triangle's corners; add `x1,y1,z1,x2,y2,z2,x3,y3,z3`";
        InputError::new(path, message).at(text, 0)
    })?;
    let column =
        |k| table.column(&spellings(k).each_ref().map(String::as_str), Length::DIMENSION, Unit::SI);
    let columns: Vec<_> = (0..9).map(column).collect::<Result<_, _>>()?;
    let mut object = Object::default();
    table.rows(|row| {
        let mut triangle = Triangle::default();
        for (value, column) in triangle.as_flattened_mut().iter_mut().zip(columns.iter().flatten())
        {
            *value = row.required(*column)?;
        }
        object.triangles.push(triangle);
        within_limit(object.triangles.len()).map_err(|why| row.error(None, why))
    })?;
    Ok(object)
}
