//! Reads triangle meshes from STL, OBJ, PLY and COLLADA files, and from tables.

mod collada;
mod obj;
mod ply;
mod stl;

use crate::base::error::InputError;
use crate::base::memory;
use crate::parse::table::{Dialect, Heading, Table, TableText, has_column};
use crate::parse::text;
use crate::parse::units::{Kind, Length, Unit};
use cairnsim::MAX_TRIANGLES;
use earcut::{Earcut, utils3d::project3d_to_2d};
use std::path::Path;

/// The most corners of one face. Triangulating a polygon by ear clipping takes quadratic time at worst.
const MAX_CORNERS: usize = 10_000;
/// The peak memory for each triangle while a mesh shape is built, in bytes.
const TRIANGLE_MEMORY: u64 = 500;

pub(crate) type Triangle = [[f64; 3]; 3];

/// One named object of a mesh file. A point that belongs to no face is stored as a triangle with equal corners.
#[derive(Default)]
pub(crate) struct Object {
    pub name: String,
    pub triangles: Vec<Triangle>,
}

/// The contents of a mesh file.
pub(crate) struct Contents {
    /// The objects that have at least one triangle. The list may be empty.
    pub objects: Vec<Object>,
    /// Whether a unit of length has been applied, so that the objects are in metres.
    pub has_unit: bool,
}

/// Reads a mesh file in the format that its extension names. `dialect` and `unit` come from the scene, and apply only
/// if the file is a table.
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
            table(&TableText::decode(path, bytes, dialect)?, unit)?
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

/// Refuses more triangles than the engine's limit. The readers call this while they parse, because a file of short
/// lines takes ten times its size in memory.
fn within_limit(triangles: usize) -> Result<(), String> {
    match triangles <= MAX_TRIANGLES {
        true => Ok(()),
        false => {
            Err(format!("has more than the limit of {MAX_TRIANGLES} triangles; simplify the mesh"))
        }
    }
}

/// Parses a finite number. It accepts a decimal comma, which some exporters write under the computer's locale.
fn number(word: &str) -> Option<f64> {
    Unit::SI.read(word).or_else(|| Unit::SI.read(&word.replace(',', ".")))
}

/// Triangulates a polygonal face, and adds the triangles to `object`.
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
        // Ear clipping, because a triangle fan would cover the notch of a face that is not convex.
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

/// Parses the first three words as the coordinates of a point.
fn point<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<[f64; 3], String> {
    let mut next = || {
        let word =
            words.next().ok_or("the vertex has under three coordinates; is the file cut short?")?;
        number(word)
            .ok_or_else(|| format!("`{word}` is not a finite number; export the mesh again"))
    };
    Ok([next()?, next()?, next()?])
}

/// Reads a table with a triangle or a point in each row. Also returns whether the coordinates were converted to metres,
/// by a unit of the table's own or by the scene's `unit`.
fn table(input: &TableText, unit: Option<Unit>) -> Result<(Vec<Object>, bool), InputError> {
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
        has_column(all, &spellings(k).each_ref().map(String::as_str), Length::DIMENSION)
    };
    let table = Table::find(input, |all| (0..9).all(|k| has(all, k))).ok_or_else(|| {
        input.no_header("that names a triangle's corners; add `x1,y1,z1,x2,y2,z2,x3,y3,z3`")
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
