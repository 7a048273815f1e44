//! The decomposition of shapes into convex *pieces*: the facets of a mesh or a heightfield, the parts of a compound, or
//! a convex shape itself. This is the mid phase, which culls pieces by their bounding volume hierarchy.

use super::convex::Convex;
use super::facet::FacetRef;
use super::shape::{Placed, Shape};
use crate::math::bounds::Bounds;
use glam::DVec3;

impl<'a> Placed<'a> {
    /// Calls `each` with every piece whose box intersects `bounds`, which are in the shape's own frame. `with_depth`
    /// extends the facets of a closed mesh into tetrahedra.
    #[inline]
    pub(crate) fn pieces_within(
        &self,
        bounds: Bounds,
        with_depth: bool,
        mut each: impl FnMut(Self),
    ) {
        match self.shape {
            Shape::Mesh(mesh, scale) => {
                mesh.tree.visit(bounds.map(|corner| corner / scale), |k| {
                    let depth = if with_depth { mesh.depth(k) } else { 0.0 };
                    each(Self {
                        shape: Shape::Facet(FacetRef::Stored(&mesh.facets[k]), scale, depth),
                        ..*self
                    });
                });
            }
            Shape::Heightfield(field, scale) => {
                field.visit(bounds.map(|corner| corner / scale), |facet| {
                    each(Self { shape: Shape::Facet(facet, scale, 0.0), ..*self });
                });
            }
            Shape::Compound(compound, scale) => {
                let bounds = bounds.map(|corner| corner / scale);
                compound.tree.visit(bounds, |k| each(compound.parts[k].placed_in(self, scale)));
            }
            _ => each(*self),
        }
    }

    /// The parts of a compound, or else the shape itself.
    pub fn parts(&self) -> Vec<Self> {
        let Shape::Compound(compound, scale) = self.shape else { return vec![*self] };
        compound.parts.iter().map(|part| part.placed_in(self, scale)).collect()
    }

    /// Whether the shape is a closed mesh, and `point` is inside the solid that it bounds. That of a heightfield is all
    /// that lies under it.
    pub fn encloses(&self, point: DVec3) -> bool {
        match self.shape {
            Shape::Mesh(mesh, scale) => {
                mesh.mass_properties.volume > 0.0 && mesh.contains(self.local(point) / scale)
            }
            Shape::Heightfield(field, scale) => {
                let point = self.local(point) / scale;
                field.height_at(point.truncate()).is_some_and(|height| point.z < height)
            }
            _ => false,
        }
    }

    /// Calls `each` with every piece that `other` may come within `margin` of while `other` moves by `travel`.
    #[inline]
    pub(crate) fn pieces_near(
        &self,
        other: &Placed,
        travel: DVec3,
        margin: f64,
        with_depth: bool,
        mut each: impl FnMut(Self),
    ) {
        if !self.shape.is_composite() {
            return each(*self);
        }
        let (position, rotation) = (self.local(other.position), self.orientation.conjugate());
        let [low, high] = match other.shape {
            Shape::Sphere { .. }
            | Shape::Plane { .. }
            | Shape::Mesh(..)
            | Shape::Heightfield(..)
            | Shape::Compound(..) => {
                [-1.0, 1.0].map(|side| position + side * other.shape.outer_radius())
            }
            shape => {
                let orientation = rotation * other.orientation;
                Convex::new(&Placed { shape, position, orientation }, DVec3::ZERO).bounds()
            }
        };
        let travel = rotation * travel;
        let swept =
            [low + travel.min(DVec3::ZERO) - margin, high + travel.max(DVec3::ZERO) + margin];
        self.pieces_within(swept, with_depth, each);
    }
}

/// Calls `each` with every pair of pieces that may come within `margin` of each other while `a` moves by `travel`.
#[inline]
pub(crate) fn piece_pairs<'a>(
    [a, b]: [&Placed<'a>; 2],
    travel: DVec3,
    margin: f64,
    mut each: impl FnMut(Placed<'a>, Placed<'a>),
) {
    // Between two meshes, the facets of just one get a depth: the first mesh if it is closed, and else the second.
    let closed = match (a.shape, b.shape) {
        (Shape::Mesh(first, _), Shape::Mesh(..) | Shape::Heightfield(..)) => {
            [first.mass_properties.volume > 0.0, first.mass_properties.volume == 0.0]
        }
        (Shape::Heightfield(..), Shape::Mesh(..)) => [false, true],
        _ => [false; 2],
    };
    a.pieces_near(b, -travel, margin, closed[0], |first| {
        b.pieces_near(&first, travel, margin, closed[1], |second| each(first, second));
    });
}
