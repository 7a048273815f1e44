//! Reads the geometry of a Wavefront OBJ file. Material libraries are never opened.

use super::{Object, add_face, point, within_limit};
use crate::base::error::InputError;
use crate::parse::text::lines;
use std::collections::HashMap;
use std::path::Path;

pub(super) fn read(path: &Path, text: &str) -> Result<Vec<Object>, InputError> {
    // A backslash continues a line. It and the newline become two spaces, so that offsets in the text stay valid.
    let joined = text.replace("\\\n", "  ");
    // In a file without `o` objects, the `g` groups are the objects. Faces may return to an earlier group.
    let has_objects = joined.lines().any(|line| line.split_whitespace().next() == Some("o"));
    let (mut objects, mut groups, mut current) = (vec![Object::default()], HashMap::new(), 0);
    let (mut vertices, mut triangles) = (Vec::new(), 0);
    for (at, line) in lines(&joined) {
        let error_here = |message: String| InputError::new(path, message).at(text, at);
        let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        match words.next().unwrap_or_default() {
            "v" | "V" => vertices.push(point(words).map_err(error_here)?),
            "f" | "F" => {
                let corners: Result<Vec<_>, _> =
                    words.map(|word| corner(word, &vertices)).collect();
                let corners = corners.map_err(error_here)?;
                add_face(&corners, &mut objects[current]).map_err(error_here)?;
                triangles += corners.len() - 2;
            }
            kind @ ("o" | "g") if (kind == "o") == has_objects => {
                let name = words.collect::<Vec<_>>().join(" ");
                current = if has_objects {
                    objects.len()
                } else {
                    *groups.entry(name.clone()).or_insert(objects.len())
                };
                objects.extend(
                    (current == objects.len()).then(|| Object { name, triangles: Vec::new() }),
                );
            }
            "surf" => {
                return Err(error_here(
                    "this is a curved surface; export the file as a polygon mesh".into(),
                ));
            }
            _ => {}
        }
        within_limit(triangles.max(vertices.len() / 3)).map_err(error_here)?;
    }
    if objects.iter().all(|object| object.triangles.is_empty()) {
        objects[0].triangles = vertices.into_iter().map(|vertex| [vertex; 3]).collect();
    }
    Ok(objects)
}

/// The position of a face's corner, which is written `vertex/texture/normal`. Vertices count from 1, or back from −1.
fn corner(word: &str, vertices: &[[f64; 3]]) -> Result<[f64; 3], String> {
    let index = match word.split('/').next().unwrap_or_default().parse::<isize>() {
        Ok(back @ ..0) => vertices.len().checked_add_signed(back),
        Ok(number) => number.unsigned_abs().checked_sub(1),
        Err(_) => {
            return Err(format!("`{word}` is not the number of a vertex; export the mesh again"));
        }
    };
    let missing = || {
        format!(
            "there is no vertex `{word}`, as only {} come before; is part of the file missing?",
            vertices.len()
        )
    };
    index.and_then(|index| vertices.get(index).copied()).ok_or_else(missing)
}
