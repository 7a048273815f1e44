//! Reads a text or binary STL file.

use super::{Object, Triangle, point, within_limit};
use crate::base::error::InputError;
use crate::parse::text::{self, lines};
use std::path::Path;

/// The length of a binary file's header: 80 bytes of free text, and the number of triangles.
const HEADER: usize = 84;
/// The length of a binary triangle in bytes: a normal, three corners, and two spare bytes.
const RECORD: usize = 50;

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Object>, InputError> {
    // A binary header may start with `solid` too, as a text file does. But its count of triangles has a zero byte.
    let start = text::decode(&bytes[..bytes.len().min(HEADER)]);
    if !start.contains('\0') && start.trim_start().to_lowercase().starts_with("solid") {
        return read_text(path, &text::decode(bytes));
    }
    let error_here = |message: String| Err(InputError::new(path, message));
    let Some(([.., a, b, c, d], records)) = bytes.split_first_chunk::<HEADER>() else {
        return error_here(format!(
            "is cut short: {} bytes are too few for an STL file; export it again",
            bytes.len()
        ));
    };
    let (promised, records) =
        (u32::from_le_bytes([*a, *b, *c, *d]) as usize, records.as_chunks::<RECORD>().0);
    if records.len() < promised {
        return error_here(format!(
            "is cut short, or is no STL file: its header promises {promised} triangles, and it holds {}; export it again",
            records.len()
        ));
    }
    let triangle = |record: &[u8; RECORD]| -> Triangle {
        let numbers = record.as_chunks::<4>().0;
        [1, 2, 3].map(|corner| {
            [0, 1, 2].map(|axis| f32::from_le_bytes(numbers[3 * corner + axis]).into())
        })
    };
    // Some programs stream their triangles, and leave the count in the header at zero.
    let count = if promised == 0 { records.len() } else { promised };
    within_limit(count).map_err(|why| InputError::new(path, why))?;
    Ok(vec![Object {
        name: String::new(),
        triangles: records[..count].iter().map(triangle).collect(),
    }])
}

fn read_text(path: &Path, text: &str) -> Result<Vec<Object>, InputError> {
    let (mut objects, mut open, mut corners) = (Vec::new(), None::<Object>, Vec::new());
    for (at, line) in lines(text) {
        let error_here = |message: String| InputError::new(path, message).at(text, at);
        let mut words = line.split_whitespace();
        match words.next().unwrap_or_default().to_lowercase().as_str() {
            "solid" => {
                let name = words.collect::<Vec<_>>().join(" ");
                objects.extend(open.replace(Object { name, triangles: Vec::new() }));
            }
            "vertex" => corners.push(point(words).map_err(error_here)?),
            "endloop" => {
                let triangle = std::mem::take(&mut corners).try_into();
                let wrong = |corners: Vec<_>| {
                    error_here(format!(
                        "the facet has {} vertices, not 3; export the mesh again",
                        corners.len()
                    ))
                };
                let triangles = &mut open.get_or_insert_default().triangles;
                triangles.push(triangle.map_err(wrong)?);
                within_limit(triangles.len()).map_err(error_here)?;
            }
            "endsolid" | "end" => objects.extend(open.take()),
            _ => {}
        }
    }
    match open {
        Some(_) => {
            Err(InputError::new(path, "is cut short: it ends before `endsolid`; export it again")
                .at(text, text.len().saturating_sub(1)))
        }
        None => Ok(objects),
    }
}
