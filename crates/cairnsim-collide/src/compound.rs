//! Rigid unions of convex parts.

use crate::bvh::{Bounds, Bvh};
use crate::convex::Convex;
use crate::mass::{self, Bulk, Moments};
use crate::shape::{Flaw, Geometry, Placed, Shape};
use glam::{DQuat, DVec3};

/// The most parts in one compound.
pub const MAX_PARTS: usize = 2000;

/// The points that measure where parts overlap: in all, and the fewest for one part.
const SAMPLES: [usize; 2] = [1 << 20, 1 << 12];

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
    pub(crate) bulk: Bulk,
    /// Inner and outer.
    pub(crate) radii: [f64; 2],
}

impl Compound {
    /// The union of parts, and where its centre of mass lay among them. Compounds among the parts
    /// are taken apart.
    pub fn new(given: &[Part]) -> Result<(Self, DVec3), Flaw> {
        Self::about(given, None)
    }

    /// Its parts.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The same, with its centre of mass put at `centre` if that is given.
    pub fn about(given: &[Part], centre: Option<DVec3>) -> Result<(Self, DVec3), Flaw> {
        let mut parts = Vec::new();
        for part in given {
            match part.geometry.shape() {
                Shape::Plane { .. } | Shape::Mesh(..) => return Err(Flaw::PartNotSolid),
                Shape::Compound(inner, scale) => parts.extend(inner.parts.iter().map(|inner| {
                    let Placed { position, orientation, .. } = inner.within(&part.placed(), scale);
                    Part { geometry: inner.geometry.scaled(scale), position, orientation }
                })),
                _ => parts.push(part.clone()),
            }
            if parts.len() > MAX_PARTS {
                return Err(Flaw::PartCount);
            }
        }
        let base = parts.first().ok_or(Flaw::PartCount)?.position;
        parts.iter_mut().for_each(|part| part.position -= base);
        let whole = parts.iter().map(|part| {
            Moments::of_solid(part.geometry.shape().bulk(), part.position, part.orientation)
        });
        let (middle, bulk) = whole.chain([counted_twice(&parts)]).sum::<Moments>().reduce();
        let centre = centre.map_or(middle, |centre| centre - base);
        parts.iter_mut().for_each(|part| part.position -= centre);

        let convex: Vec<_> = parts.iter().map(|p| Convex::new(&p.placed(), DVec3::ZERO)).collect();
        let extent = |d| convex.iter().map(|part| part.extent(d)).fold(f64::MIN, f64::max);
        let inner = mass::half_width(mass::all_round(bulk.axes), extent);
        let reach = |part: &Part| part.position.length() + part.geometry.shape().outer_radius();
        let radii = [inner, parts.iter().map(reach).fold(0.0, f64::max)];
        let tree = Bvh::new(parts.iter().map(Part::bounds));
        Ok((Self { parts, tree, bulk, radii }, base + centre))
    }
}

/// Minus the moments of what each part shares with earlier ones. Only this is sampled, so parts that
/// do not overlap add up exactly.
fn counted_twice(parts: &[Part]) -> Moments {
    let boxes: Vec<_> = parts.iter().map(Part::bounds).collect();
    let count = (SAMPLES[0] / parts.len()).max(SAMPLES[1]) / 8;
    let samples: Vec<_> = (0..count).map(|n| hammersley(n, count)).collect();
    let of_part = |k: usize| {
        let common = |j: usize| [boxes[j][0].max(boxes[k][0]), boxes[j][1].min(boxes[k][1])];
        let earlier: Vec<_> = (0..k).filter(|&j| common(j)[0].cmplt(common(j)[1]).all()).collect();
        let [low, high] = mass::bounds(earlier.iter().flat_map(|&j| common(j)));
        let weight = -(high - low).element_product() / (8 * count) as f64;
        // The points of one octant are mirrored, so that a symmetric shape stays balanced.
        let octant = samples.iter().map(|sample| sample * (high - low) / 2.0);
        let points = octant
            .take_while(|_| !earlier.is_empty())
            .flat_map(|offset| crate::boxes::SIGNS.map(|sign| low.midpoint(high) + offset * sign));
        let holds = |j: usize, point: DVec3| {
            (boxes[j][0].cmple(point) & point.cmple(boxes[j][1])).all()
                && parts[j].placed().contains(point)
        };
        let shared = points.filter(|&p| holds(k, p) && earlier.iter().any(|&j| holds(j, p)));
        shared.map(|point| Moments::of_point(point, weight)).sum()
    };
    (1..parts.len()).map(of_part).sum()
}

/// The `n`th of `count` points that spread evenly through the unit cube.
fn hammersley(n: usize, count: usize) -> DVec3 {
    let mirrored_digits = |base: usize| {
        let (mut rest, mut place, mut value) = (n, 1.0, 0.0);
        while rest > 0 {
            place /= base as f64;
            (rest, value) = (rest / base, value + place * (rest % base) as f64);
        }
        value
    };
    DVec3::new((n as f64 + 0.5) / count as f64, mirrored_digits(2), mirrored_digits(3))
}
