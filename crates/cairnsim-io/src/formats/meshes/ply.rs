//! Reads a text or binary PLY file. A file with no faces is a cloud of points.

use super::{Object, add_face, within_limit};
use crate::base::error::InputError;
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{Property, PropertyAccess, PropertyAccessResult};
use std::path::Path;

/// A vertex or a face, without the properties that are no geometry.
struct Element {
    position: [f64; 3],
    corners: Option<Vec<u32>>,
}

impl PropertyAccess for Element {
    fn new() -> Self {
        Self { position: [f64::NAN; 3], corners: None }
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let is = |known: &&str| name.eq_ignore_ascii_case(known);
        if let Some(axis) = ["x", "y", "z"].iter().position(is) {
            self.position[axis] = match property {
                Property::Double(value) => value,
                Property::Int(value) => value.into(),
                other => other.to_f32_lossy().map_or(f64::NAN, f64::from),
            };
        } else if ["vertex_indices", "vertex_index"].iter().any(is) {
            self.corners = property.to_u32_list();
        }
        PropertyAccessResult::Set
    }
}

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Object, InputError> {
    object(bytes).map_err(|why| {
        let cause = why.lines().next().unwrap_or_default().trim_end_matches('.');
        InputError::new(path, format!("cannot be read as PLY: {cause}; export it again"))
    })
}

fn object(bytes: &[u8]) -> Result<Object, String> {
    let (parser, mut reader) = (Parser::<Element>::new(), Reader::new(bytes));
    let header = parser.read_header(&mut reader).map_err(|error| error.to_string())?;
    for (name, element) in &header.elements {
        if name == "tristrips" {
            return Err("strips of triangles are not read".into());
        }
        within_limit(if name == "face" { element.count } else { element.count / 3 })?;
    }
    let elements = parser.read_payload(&mut reader, &header).map_err(|error| error.to_string())?;
    let [vertices, faces] =
        ["vertex", "face"].map(|name| elements.get(name).map_or(&[][..], Vec::as_slice));
    if !vertices.iter().flat_map(|vertex| vertex.position).all(f64::is_finite) {
        return Err("a vertex has no finite x, y and z".into());
    }
    let mut object = Object::default();
    for face in faces {
        let numbers = face.corners.as_ref().ok_or("a face has no `vertex_indices`")?;
        let corner = |&k: &u32| Some(vertices.get(k as usize)?.position);
        let corners: Option<Vec<_>> = numbers.iter().map(corner).collect();
        add_face(&corners.ok_or("a face names a vertex that is not there")?, &mut object)?;
        within_limit(object.triangles.len())?;
    }
    if faces.is_empty() {
        object.triangles = vertices.iter().map(|vertex| [vertex.position; 3]).collect();
    }
    Ok(object)
}
