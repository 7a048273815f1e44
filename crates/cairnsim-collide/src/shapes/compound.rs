//! Compounds: rigid unions of convex parts. A compound of spheres is what DEM calls a clump or a multisphere.

use super::convex::{Convex, chord};
use super::error::{MAX_PARTS, ShapeError};
use super::shape::{Geometry, Placed, Shape};
use super::union::{self, Grid, Piece};
use crate::math::bounds::Bounds;
use crate::math::bvh::Bvh;
use crate::math::moments::{MassProperties, Moments};
use crate::math::width;
use glam::{DAffine3, DQuat, DVec3, DVec4};
use std::sync::OnceLock;

/// One convex part of a compound.
#[derive(Clone, Debug)]
pub struct Part {
    /// The part's shape, in its own frame.
    pub geometry: Geometry,
    /// The position of the part's centre of mass in the compound's frame.
    pub position: DVec3,
    /// The rotation from the part's frame to the compound's.
    pub orientation: DQuat,
}

impl Part {
    /// The part with its pose in the compound's frame.
    fn placed(&self) -> Placed<'_> {
        let Self { position, orientation, .. } = *self;
        Placed { shape: self.geometry.shape(), position, orientation }
    }

    /// The part with its pose in the world, for a compound that has the pose of `whole` and this `scale`.
    #[inline]
    pub(crate) fn placed_in(&self, whole: &Placed, scale: f64) -> Placed<'_> {
        Placed {
            shape: self.geometry.shape().scaled(scale),
            position: whole.position + whole.orientation * self.position * scale,
            orientation: whole.orientation * self.orientation,
        }
    }

    fn bounds(&self) -> Bounds {
        Convex::new(&self.placed(), DVec3::ZERO).bounds()
    }
}

/// Convex parts, with the centre of mass of their union at the origin.
#[derive(Debug)]
pub struct Compound {
    pub(crate) parts: Vec<Part>,
    /// The centre and the radius of each part if all are spheres, and otherwise nothing.
    pub(crate) spheres: Vec<DVec4>,
    pub(crate) tree: Bvh,
    /// Computed on first use. The integration is slow, and a body with a given mass and inertia may never need it.
    mass_properties: OnceLock<MassProperties>,
    /// The area of its surface, likewise.
    pub(crate) area: OnceLock<f64>,
    /// Half the least width.
    pub(crate) inner_radius: f64,
    /// The radius of a bounding sphere about the origin.
    pub(crate) outer_radius: f64,
}

impl Compound {
    /// Builds the union of the `given` parts. Also returns its centre of mass, in the frame of those parts. A part that
    /// is itself a compound is replaced by its own parts.
    pub fn new(given: &[Part]) -> Result<(Self, DVec3), ShapeError> {
        Self::about(given, None)
    }

    /// The convex parts.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn mass_properties(&self) -> MassProperties {
        *self.mass_properties.get_or_init(|| union_properties(&self.parts).1)
    }

    /// Like [`new`](Self::new), but takes the centre of mass to be `centre` if that is given.
    pub fn about(given: &[Part], centre: Option<DVec3>) -> Result<(Self, DVec3), ShapeError> {
        let mut parts = Vec::new();
        for part in given {
            match part.geometry.shape() {
                Shape::Plane { .. } | Shape::Mesh(..) | Shape::Heightfield(..) => {
                    return Err(ShapeError::PartNotSolid);
                }
                Shape::Compound(inner, scale) => parts.extend(inner.parts.iter().map(|inner| {
                    let Placed { position, orientation, .. } =
                        inner.placed_in(&part.placed(), scale);
                    Part { geometry: inner.geometry.scaled(scale), position, orientation }
                })),
                _ => parts.push(part.clone()),
            }
            if parts.len() > MAX_PARTS {
                return Err(ShapeError::PartCount);
            }
        }
        let base = parts.first().ok_or(ShapeError::PartCount)?.position;
        parts.iter_mut().for_each(|part| part.position -= base);
        let (centre, mass_properties) = match centre {
            Some(centre) => (centre - base, OnceLock::new()),
            None => {
                let (centre, mass_properties) = union_properties(&parts);
                (centre, mass_properties.into())
            }
        };
        parts.iter_mut().for_each(|part| part.position -= centre);

        let convex: Vec<_> = parts.iter().map(|p| Convex::new(&p.placed(), DVec3::ZERO)).collect();
        let extent = |d| convex.iter().map(|part| part.extent(d)).fold(f64::MIN, f64::max);
        let inner_radius = width::half_width(
            width::search_directions(summed_moments(&parts).centre_and_properties().1.axes),
            extent,
        );
        let furthest = |part: &Part| part.position.length() + part.geometry.shape().outer_radius();
        let outer_radius = parts.iter().map(furthest).fold(0.0, f64::max);
        let tree = Bvh::new(parts.iter().map(Part::bounds));
        let sphere = |part: &Part| match part.geometry.shape() {
            Shape::Sphere { radius } => Some(part.position.extend(radius)),
            _ => None,
        };
        let spheres = parts.iter().map(sphere).collect::<Option<_>>().unwrap_or_default();
        Ok((
            Self {
                parts,
                spheres,
                tree,
                mass_properties,
                area: OnceLock::new(),
                inner_radius,
                outer_radius,
            },
            base + centre,
        ))
    }
}

/// The sum of the parts' moments. It counts a region once for each part that covers it.
fn summed_moments(parts: &[Part]) -> Moments {
    let of_part = |part: &Part| {
        Moments::of_solid(part.geometry.shape().mass_properties(), part.position, part.orientation)
    };
    parts.iter().map(of_part).sum()
}

/// The centre of mass and the mass properties of the parts' union. They are exact if no two bounding boxes intersect,
/// and are integrated numerically otherwise.
fn union_properties(parts: &[Part]) -> (DVec3, MassProperties) {
    let boxes: Vec<_> = parts.iter().map(Part::bounds).collect();
    let intersect = |a: &Bounds, b: &Bounds| a[0].max(b[0]).cmplt(a[1].min(b[1])).all();
    if (1..parts.len()).any(|k| boxes[..k].iter().any(|other| intersect(other, &boxes[k]))) {
        union::moments(&parts.iter().map(Part::placed).collect::<Vec<_>>(), summed_moments(parts))
            .centre_and_properties()
    } else {
        summed_moments(parts).centre_and_properties()
    }
}

impl Piece for Placed<'_> {
    fn extent(&self, vector: DVec3) -> f64 {
        Convex::new(self, DVec3::ZERO).extent(vector.normalize()) * vector.length()
    }

    fn cross(&self, grid: &mut Grid) {
        let DAffine3 { matrix3, translation } = grid.from_solids;
        let [columns, rows] = [0, 1].map(|axis| {
            let (along, offset) = (matrix3.row(axis), translation[axis]);
            grid.between(offset - self.extent(-along), offset + self.extent(along))
        });
        let own = DAffine3::from_rotation_translation(self.orientation, self.position);
        let to_own = own.inverse() * grid.to_solids;
        for row in rows {
            for column in columns.clone() {
                let origin = to_own.transform_point3(DVec3::new(column as f64, row as f64, 0.0));
                let chord = chord(self.shape, origin, to_own.matrix3.z_axis);
                if chord[0] < chord[1] {
                    grid.add_chord(row, column, chord);
                }
            }
        }
    }
}
