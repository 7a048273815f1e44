//! The convex pieces of meshes and compounds, and distances between shapes of any kind.

use crate::bvh::Bounds;
use crate::convex::Convex;
use crate::distance::{NEAR_ENOUGH, Separation, advance, closest, smaller_size};
use crate::gjk::SimplexCache;
use crate::shape::{Placed, Shape};
use glam::DVec3;

impl<'a> Placed<'a> {
    /// Calls `each` with the pieces that may meet `bounds`, which are in the shape's own frame.
    /// `deep` gives facets their depth.
    #[inline]
    pub(crate) fn pieces_within(&self, bounds: Bounds, deep: bool, mut each: impl FnMut(Self)) {
        match self.shape {
            Shape::Mesh(mesh, scale) => {
                mesh.tree.visit(bounds.map(|corner| corner / scale), |k| {
                    let depth = if deep { mesh.depth(k) } else { 0.0 };
                    each(Self { shape: Shape::Facet(&mesh.facets[k], scale, depth), ..*self });
                });
            }
            Shape::Compound(compound, scale) => {
                let bounds = bounds.map(|corner| corner / scale);
                compound.tree.visit(bounds, |k| each(compound.parts[k].within(self, scale)));
            }
            _ => each(*self),
        }
    }

    /// The parts of a compound, or else the shape itself.
    pub fn parts(&self) -> Vec<Self> {
        let Shape::Compound(compound, scale) = self.shape else { return vec![*self] };
        compound.parts.iter().map(|part| part.within(self, scale)).collect()
    }

    /// Whether it is a closed mesh, and `point` is in the solid that it bounds.
    pub fn encloses(&self, point: DVec3) -> bool {
        let Shape::Mesh(mesh, scale) = self.shape else { return false };
        mesh.mass_properties.volume > 0.0 && mesh.contains(self.local(point) / scale)
    }

    /// Whether any of the shape may lie within `distance` of `point`.
    #[inline(always)]
    pub fn is_near(&self, point: DVec3, distance: f64) -> bool {
        match self.shape.is_composite() {
            true => self.has_piece_near(point, distance),
            false => self.distance_to(point).distance <= distance,
        }
    }

    fn has_piece_near(&self, point: DVec3, distance: f64) -> bool {
        if let Shape::Mesh(mesh, scale) = self.shape {
            return mesh.is_near(self.local(point) / scale, distance / scale);
        }
        let (local, mut near) = (self.local(point), false);
        self.pieces_within([local - distance, local + distance], false, |piece| {
            near = near || piece.distance_to(point).distance <= distance;
        });
        near
    }

    /// Calls `each` with the pieces that `other` may come within `margin` of, as it moves by `travel`.
    #[inline]
    pub(crate) fn pieces_near(
        &self,
        other: &Placed,
        (travel, margin): (DVec3, f64),
        deep: bool,
        mut each: impl FnMut(Self),
    ) {
        if !self.shape.is_composite() {
            return each(*self);
        }
        let (position, turn) = (self.local(other.position), self.orientation.conjugate());
        let [low, high] = match other.shape {
            Shape::Sphere { .. } | Shape::Plane { .. } | Shape::Mesh(..) | Shape::Compound(..) => {
                [-1.0, 1.0].map(|side| position + side * other.shape.outer_radius())
            }
            shape => {
                let orientation = turn * other.orientation;
                Convex::new(&Placed { shape, position, orientation }, DVec3::ZERO).bounds()
            }
        };
        let travel = turn * travel;
        let swept =
            [low + travel.min(DVec3::ZERO) - margin, high + travel.max(DVec3::ZERO) + margin];
        self.pieces_within(swept, deep, each);
    }
}

/// Calls `each` with the pairs of pieces that may come within `margin`, as `a` moves by `travel`.
#[inline]
pub(crate) fn piece_pairs<'a>(
    [a, b]: [&Placed<'a>; 2],
    (travel, margin): (DVec3, f64),
    mut each: impl FnMut(Placed<'a>, Placed<'a>),
) {
    let closed = match (a.shape, b.shape) {
        (Shape::Mesh(first, _), Shape::Mesh(..)) => {
            [first.mass_properties.volume > 0.0, first.mass_properties.volume == 0.0]
        }
        _ => [false; 2],
    };
    a.pieces_near(b, (-travel, margin), closed[0], |first| {
        b.pieces_near(&first, (travel, margin), closed[1], |second| each(first, second));
    });
}

/// The [`separation`](crate::separation) of two shapes, if its distance is below `limit`.
#[inline]
pub fn separation_below(
    a: &Placed,
    b: &Placed,
    limit: f64,
    hint: &mut SimplexCache,
) -> Option<Separation> {
    let size = smaller_size(a, b);
    if !a.shape.is_composite() && !b.shape.is_composite() {
        let apart = closest(a, b, hint, size, limit).apart;
        return (apart.distance < limit).then_some(apart);
    }
    if let (Shape::Sphere { radius }, Shape::Mesh(mesh, scale)) = (a.shape, b.shape) {
        let (centre, within) = (b.local(a.position) / scale, (radius + limit) / scale);
        let (_, apart) =
            mesh.nearest(centre, ([centre - within, centre + within], within), &mut Vec::new())?;
        return Some(Separation {
            normal: b.orientation * apart.normal,
            distance: apart.distance * scale - radius,
        });
    }
    let mut nearest: Option<Separation> = None;
    piece_pairs([a, b], (DVec3::ZERO, limit.max(0.0)), |first, second| {
        let limit = nearest.map_or(limit, |nearest| nearest.distance);
        let apart = closest(&first, &second, &mut SimplexCache::default(), size, limit).apart;
        nearest = if apart.distance < limit { Some(apart) } else { nearest };
    });
    nearest
}

/// Whether `a`, sliding along `travel`, ever comes within `distance` of `b`. A negative distance is
/// a depth of overlap.
pub fn passes_within(a: &Placed, b: &Placed, travel: DVec3, distance: f64) -> bool {
    let (size, mut passes) = (smaller_size(a, b), false);
    piece_pairs([a, b], (travel, distance.max(0.0)), |first, second| {
        let limit = distance + travel.length();
        let hint = &mut SimplexCache::default();
        let mut after = |shift| closest(&first.moved(shift), &second, hint, size, limit).apart;
        let near = NEAR_ENOUGH * size;
        passes = passes
            || advance(after(DVec3::ZERO), travel, [distance, near], after).1.distance
                <= distance + near;
    });
    passes
}
