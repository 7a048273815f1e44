//! Rigid unions of convex parts.

use crate::bvh::{Bounds, Bvh};
use crate::convex::Convex;
use crate::mass::{self, MassProperties, Moments};
use crate::shape::{Geometry, Placed, Shape, ShapeError};
use crate::union;
use glam::{DQuat, DVec3};
use std::sync::OnceLock;

/// The most parts in one compound.
pub const MAX_PARTS: usize = 2000;

/// A shape within a compound.
#[derive(Clone, Debug)]
pub struct Part {
    /// The shape.
    pub geometry: Geometry,
    /// Its centre in the compound's frame.
    pub position: DVec3,
    /// Turns its own frame into the compound's.
    pub orientation: DQuat,
}

impl Part {
    fn placed(&self) -> Placed<'_> {
        let Self { position, orientation, .. } = *self;
        Placed { shape: self.geometry.shape(), position, orientation }
    }

    /// In the world, as part of `whole`, which is so many times as large as its data.
    #[inline]
    pub(crate) fn within(&self, whole: &Placed, scale: f64) -> Placed<'_> {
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
    pub(crate) tree: Bvh,
    /// Found only when it is asked for, since a body that is given its mass and inertia may never need it.
    mass_properties: OnceLock<MassProperties>,
    /// Inner and outer.
    pub(crate) radii: [f64; 2],
}

impl Compound {
    /// The union of parts, and where its centre of mass lay among them. Compounds among the parts
    /// are taken apart.
    pub fn new(given: &[Part]) -> Result<(Self, DVec3), ShapeError> {
        Self::about(given, None)
    }

    /// Its parts.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn mass_properties(&self) -> MassProperties {
        *self.mass_properties.get_or_init(|| weigh(&self.parts).1)
    }

    /// The same, with its centre of mass put at `centre` if that is given.
    pub fn about(given: &[Part], centre: Option<DVec3>) -> Result<(Self, DVec3), ShapeError> {
        let mut parts = Vec::new();
        for part in given {
            match part.geometry.shape() {
                Shape::Plane { .. } | Shape::Mesh(..) => return Err(ShapeError::PartNotSolid),
                Shape::Compound(inner, scale) => parts.extend(inner.parts.iter().map(|inner| {
                    let Placed { position, orientation, .. } = inner.within(&part.placed(), scale);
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
                let (centre, mass_properties) = weigh(&parts);
                (centre, mass_properties.into())
            }
        };
        parts.iter_mut().for_each(|part| part.position -= centre);

        let convex: Vec<_> = parts.iter().map(|p| Convex::new(&p.placed(), DVec3::ZERO)).collect();
        let extent = |d| convex.iter().map(|part| part.extent(d)).fold(f64::MIN, f64::max);
        let inner = mass::half_width(mass::all_round(sum(&parts).reduce().1.axes), extent);
        let reach = |part: &Part| part.position.length() + part.geometry.shape().outer_radius();
        let radii = [inner, parts.iter().map(reach).fold(0.0, f64::max)];
        let tree = Bvh::new(parts.iter().map(Part::bounds));
        Ok((Self { parts, tree, mass_properties, radii }, base + centre))
    }
}

/// The moments of the parts added up, so with whatever they share counted more than once.
fn sum(parts: &[Part]) -> Moments {
    let of_part = |part: &Part| {
        Moments::of_solid(part.geometry.shape().mass_properties(), part.position, part.orientation)
    };
    parts.iter().map(of_part).sum()
}

/// The centre of mass of their union, and its inertia.
fn weigh(parts: &[Part]) -> (DVec3, MassProperties) {
    let boxes: Vec<_> = parts.iter().map(Part::bounds).collect();
    let meet = |a: &Bounds, b: &Bounds| a[0].max(b[0]).cmplt(a[1].min(b[1])).all();
    if (1..parts.len()).any(|k| boxes[..k].iter().any(|other| meet(other, &boxes[k]))) {
        union::moments(&parts.iter().map(Part::placed).collect::<Vec<_>>(), sum(parts)).reduce()
    } else {
        sum(parts).reduce()
    }
}
