//! The *forms* of the resident bodies: their shapes, scaled to a bounding radius of one and turned into their principal
//! frames. Bodies that differ only in size share a form.

use super::data::{HullItem, Part};
use super::interface::Body;
use super::units::to_f32;
use crate::constants::{CAPSULE, HULL, NONE};
use crate::error::{DeviceError, Result};
use cairnsim_collide::{Hull, Placed, Shape};
use cairnsim_tuning::gpu::MAX_BODY_VERTICES;
use glam::{DQuat, DVec3};
use std::collections::HashMap;
use std::ops::Range;

/// The vertices of the cube and its faces, as ranges of the hulls' items. `walls.wgsl` knows them too.
const CUBE: [Range<u32>; 2] = [0..8, 8..14];

/// What tells two forms apart: the address of their data, the bits of their proportions, and those of their axes.
type Key = (usize, [u32; 4], [u32; 4]);

/// The host's copy of the buffers `parts` and `hulls`.
#[derive(Clone, Default)]
pub(super) struct Forms {
    pub parts: Vec<Part>,
    pub hulls: Vec<HullItem>,
    /// The first part of each form that has been added since these were made or restored.
    known: HashMap<Key, u32>,
    /// The vertices and the faces of each such hull, by its address.
    known_hulls: HashMap<usize, [Range<u32>; 2]>,
}

/// The vertices of a shape, or `None` if it has a part that the kernels cannot move.
fn vertex_count(shape: Shape) -> Option<usize> {
    match shape {
        Shape::Sphere { .. } | Shape::Capsule { .. } => Some(2),
        Shape::Box { .. } => Some(CUBE[0].len()),
        Shape::Hull(hull, _) => Some(hull.vertices().len()),
        Shape::Compound(compound, _) => {
            compound.parts().iter().map(|part| vertex_count(part.geometry.shape())).sum()
        }
        _ => None,
    }
}

impl Body<'_> {
    /// Whether a body of this shape can be resident.
    pub fn supports(shape: Shape) -> bool {
        vertex_count(shape).is_some_and(|count| count <= MAX_BODY_VERTICES)
    }
}

impl Forms {
    /// No forms, and only the cube among the hulls.
    pub fn new() -> Self {
        let point = |corner: u32| {
            DVec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }))
        };
        let vertices: Vec<_> = CUBE[0].clone().map(point).collect();
        let face = |k: usize| {
            let [normal, u, v] = [0, 1, 2].map(|turn| DVec3::AXES[(k / 2 + turn) % 3]);
            let normal = if k.is_multiple_of(2) { normal } else { -normal };
            (normal, [normal + u + v, normal - u + v, normal - u - v, normal + u - v])
        };
        let (faces, mut forms): ([_; 6], _) = (std::array::from_fn(face), Self::default());
        forms.add_hull(&vertices, faces.iter().map(|(normal, corners)| (*normal, &corners[..])));
        forms
    }

    /// Forms that were saved. Those that are added later may repeat some of them, which changes no result.
    pub fn restored(parts: Vec<Part>, hulls: Vec<HullItem>) -> Self {
        Self { parts, hulls, ..Self::default() }
    }

    /// The numbers of its parts and of its hulls' items.
    pub fn lengths(&self) -> [usize; 2] {
        [self.parts.len(), self.hulls.len()]
    }

    /// Whether the form whose first part has this index has any part that is not a sphere.
    pub fn has_convex_part(&self, form: u32) -> bool {
        let parts = self.parts.get(form as usize..).unwrap_or_default();
        let mut own = parts.iter().take(parts.first().map_or(0, |first| first.count as usize));
        own.any(|part| part.kind == HULL || part.half[2] > 0.0)
    }

    /// Adds the items of a hull, and returns the range of its vertices and that of its faces.
    fn add_hull<'a>(
        &mut self,
        vertices: &[DVec3],
        faces: impl ExactSizeIterator<Item = (DVec3, &'a [DVec3])>,
    ) -> [Range<u32>; 2] {
        let item = |point: DVec3, link: usize| HullItem { point: to_f32(point), link: link as u32 };
        let (start, mut corners) = (self.hulls.len(), Vec::new());
        let (middle, end) = (start + vertices.len(), start + vertices.len() + faces.len());
        self.hulls.extend(vertices.iter().map(|&vertex| item(vertex, 0)));
        for (normal, polygon) in faces {
            self.hulls.push(item(normal, end + corners.len()));
            corners.extend(polygon.iter().map(|&corner| item(corner, polygon.len())));
        }
        self.hulls.extend(corners);
        [start as u32..middle as u32, middle as u32..end as u32]
    }

    fn items_of(&mut self, hull: &Hull) -> [Range<u32>; 2] {
        let address = std::ptr::from_ref(hull).addr();
        if !self.known_hulls.contains_key(&address) {
            let ranges = self.add_hull(hull.vertices(), hull.faces());
            self.known_hulls.insert(address, ranges);
        }
        self.known_hulls[&address].clone()
    }

    fn part(&mut self, Placed { shape, position, orientation }: Placed) -> Result<Part> {
        let (kind, half, [vertices, faces]) = match shape {
            Shape::Sphere { radius } => (CAPSULE, DVec3::new(radius, radius, 0.0), [0..0, 0..0]),
            Shape::Capsule { radius, half } => {
                (CAPSULE, DVec3::new(radius, radius, half), [0..0, 0..0])
            }
            Shape::Box { half } => (HULL, half, CUBE),
            Shape::Hull(hull, scale) => (HULL, DVec3::splat(scale), self.items_of(hull)),
            _ => return Err(DeviceError::UnsupportedShape),
        };
        Ok(Part {
            position: to_f32(position),
            kind,
            orientation: orientation.as_quat().into(),
            half: to_f32(half),
            radius: shape.outer_radius() as f32,
            vertices: [vertices.start, vertices.end],
            faces: [faces.start, faces.end],
            ..Part::default()
        })
    }

    /// The index of the first part of the form of a `shape` with these principal `axes`, which is added if it is new. A
    /// sphere needs none.
    pub fn of(&mut self, shape: Shape, axes: DQuat) -> Result<u32> {
        let shape = shape.scaled(1.0 / shape.outer_radius());
        let (address, proportions) = match shape {
            Shape::Sphere { .. } => return Ok(NONE),
            Shape::Capsule { radius, half } => (0, DVec3::ZERO.with_x(radius).extend(half)),
            Shape::Box { half } => (0, half.extend(0.0)),
            Shape::Hull(hull, _) => (std::ptr::from_ref(hull).addr(), Default::default()),
            Shape::Compound(compound, _) => {
                (std::ptr::from_ref(compound).addr(), Default::default())
            }
            _ => return Err(DeviceError::UnsupportedShape),
        };
        let bits = |numbers: [f32; 4]| numbers.map(f32::to_bits);
        let key = (address, bits(proportions.as_vec4().into()), bits(axes.as_quat().into()));
        if let Some(&first) = self.known.get(&key) {
            return Ok(first);
        }
        // The form is built from the key alone, so that it is the same whichever body comes first.
        let rounded = proportions.as_vec4().as_dvec4();
        let shape = match shape {
            Shape::Capsule { .. } => Shape::Capsule { radius: rounded.x, half: rounded.w },
            Shape::Box { .. } => Shape::Box { half: rounded.truncate() },
            Shape::Hull(hull, _) => Shape::Hull(hull, 1.0 / Shape::Hull(hull, 1.0).outer_radius()),
            Shape::Compound(all, _) => {
                Shape::Compound(all, 1.0 / Shape::Compound(all, 1.0).outer_radius())
            }
            other => other,
        };
        let orientation: DQuat = axes.as_quat().as_dquat().normalize().conjugate();
        let (parts, first) =
            (Placed { shape, position: DVec3::ZERO, orientation }.parts(), self.parts.len() as u32);
        let (count, volume) = (parts.len() as u32, shape.mass_properties().volume as f32);
        for part in parts {
            let part = Part { count, volume, ..self.part(part)? };
            self.parts.push(part);
        }
        Ok(*self.known.entry(key).or_insert(first))
    }
}
