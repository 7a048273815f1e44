//! Mesh files.

mod collada;
mod obj;
mod ply;
mod stl;

use crate::base::error::InputError;
use crate::base::memory;
use crate::parse::table::{Dialect, Heading, Sheet, Table};
use crate::parse::text;
use crate::parse::units::{Kind, Length, Unit};
use cairnsim::MAX_TRIANGLES;
use earcut::{Earcut, utils3d::project3d_to_2d};
use std::path::Path;

/// Cutting a polygon up takes quadratic time at worst.
const MAX_CORNERS: usize = 10_000;
/// The bytes that a triangle takes while a mesh is made of it.
const TRIANGLE_MEMORY: u64 = 500;

pub(crate) type Triangle = [[f64; 3]; 3];

/// One of the things in a file. A bare point is a triangle with equal corners.
#[derive(Default)]
pub(crate) struct Object {
    pub name: String,
    pub triangles: Vec<Triangle>,
}

/// The contents of a mesh file.
pub(crate) struct Contents {
    /// None of them is empty, but there may be none.
    pub objects: Vec<Object>,
    /// Whether a unit of length has been applied, so that the objects are in metres.
    pub has_unit: bool,
}

/// Its extension tells its format. `dialect` and `unit` are the scene's, for a table.
pub(crate) fn read(
    path: &Path,
    bytes: &[u8],
    dialect: Dialect,
    unit: Option<Unit>,
) -> Result<Contents, InputError> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (mut objects, has_unit) = match extension.as_str() {
        _ if bytes.starts_with(text::LFS_POINTER) => {
            Err(InputError::new(path, text::FETCH_FROM_LFS))?
        }
        "stl" => (stl::read(path, bytes)?, false),
        "obj" => (obj::read(path, &text::decode(bytes))?, false),
        "ply" => (vec![ply::read(path, bytes)?], false),
        "dae" if unit.is_some() => Err(InputError::new(
            path,
            "states its own unit; remove `unit`, or give a `scale` instead",
        ))?,
        "dae" => (collada::read(path, &text::decode(bytes))?, true),
        "csv" | "tsv" | "txt" | "dat" | "xls" | "xlsx" | "ods" => {
            table(Sheet { path, text: &text::of_table(path, bytes)?, dialect }, unit)?
        }
        _ => {
            let why = "is no mesh that cairnsim reads; export it as .stl, .obj, .ply or .dae";
            return Err(InputError::new(path, why));
        }
    };
    objects.retain(|object| !object.triangles.is_empty());
    let triangles: usize = objects.iter().map(|object| object.triangles.len()).sum();
    memory::check(TRIANGLE_MEMORY * triangles as u64).map_err(|why| InputError::new(path, why))?;
    Ok(Contents { objects, has_unit })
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

/// Some exporters follow the computer's locale, and write a decimal comma.
fn number(word: &str) -> Option<f64> {
    Unit::SI.read(word).or_else(|| Unit::SI.read(&word.replace(',', ".")))
}

fn add_face(corners: &[[f64; 3]], object: &mut Object) -> Result<(), String> {
    match *corners {
        [] | [_] | [_, _] => {
            return Err("the face has under three corners; is the file cut short?".into());
        }
        [a, b, c] => object.triangles.push([a, b, c]),
        _ if corners.len() > MAX_CORNERS => {
            return Err(format!(
                "the face has over {MAX_CORNERS} corners; export the mesh as triangles"
            ));
        }
        // A fan would cover the notch of a face that is not convex.
        _ => {
            let (mut flat, mut indices) = (Vec::new(), Vec::<usize>::new());
            if project3d_to_2d(corners, corners.len(), &mut flat) {
                Earcut::new().earcut(flat, &[], &mut indices);
            }
            object
                .triangles
                .extend(indices.as_chunks::<3>().0.iter().map(|three| three.map(|k| corners[k])));
        }
    }
    Ok(())
}

/// The first three words as coordinates.
fn point<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<[f64; 3], String> {
    let mut next = || {
        let word =
            words.next().ok_or("the vertex has under three coordinates; is the file cut short?")?;
        number(word)
            .ok_or_else(|| format!("`{word}` is not a finite number; export the mesh again"))
    };
    Ok([next()?, next()?, next()?])
}

/// A triangle in each row, or a point. Returns whether it is in metres by its own or the scene's `unit`.
fn table(sheet: Sheet, unit: Option<Unit>) -> Result<(Vec<Object>, bool), InputError> {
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
    let table = Table::find(sheet, |all| (0..9).all(|k| has(all, k))).ok_or_else(|| {
        sheet.no_header("that names a triangle's corners; add `x1,y1,z1,x2,y2,z2,x3,y3,z3`")
    })?;
    let column =
        |k| table.column(&spellings(k).each_ref().map(String::as_str), Length::DIMENSION, unit);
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
    Ok((vec![object], columns.iter().flatten().any(|column| column.has_unit)))
}
