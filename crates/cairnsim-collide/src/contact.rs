//! Distances and contact points between two placed shapes, at rest or on the move.

use crate::boxes::{self, Cuboid};
use crate::shape::{Placed, Shape};
use glam::DVec3;

/// Newton's method on a convex distance needs a handful of steps; this only bounds grazing paths.
const MAX_ADVANCES: usize = 16;

/// A direction that parts two shapes, and how far apart they are along it.
#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// A unit vector from the second shape to the first.
    pub normal: DVec3,
    /// Negative when they overlap.
    pub distance: f64,
}

impl Separation {
    /// Of two balls whose centres differ by `offset` and whose radii add up to `radii`.
    #[inline]
    pub(crate) fn along(offset: DVec3, radii: f64) -> Self {
        let length = offset.length();
        let normal = if length > 0.0 { offset * (1.0 / length) } else { DVec3::Z };
        Self { normal, distance: length - radii }
    }

    fn flipped(self) -> Self {
        Self { normal: -self.normal, ..self }
    }
}

/// One point of a contact manifold.
#[derive(Clone, Copy, Debug)]
pub struct ContactPoint {
    /// A unit vector from the second shape to the first.
    pub normal: DVec3,
    /// From each shape's origin to the point on its surface.
    pub arms: [DVec3; 2],
    /// The distance along the normal; negative when they overlap.
    pub gap: f64,
}

/// The overlap of two shapes, or their distance. For two boxes that are apart it is a lower bound.
#[inline]
pub fn separation(a: &Placed, b: &Placed) -> Separation {
    match (a.shape, b.shape) {
        (Shape::Sphere { radius }, _) => {
            let centre = b.distance_to(a.position);
            Separation { distance: centre.distance - radius, ..centre }
        }
        (Shape::Box { half }, Shape::Plane { .. }) => {
            let centre = b.distance_to(a.position);
            let depth = (a.orientation.conjugate() * centre.normal).abs().dot(half);
            Separation { distance: centre.distance - depth, ..centre }
        }
        (Shape::Box { half }, Shape::Box { half: other }) => {
            boxes::separation(&Cuboid::new(a, half), &Cuboid::new(b, other))
        }
        (Shape::Plane { .. }, Shape::Plane { .. }) => {
            Separation { normal: DVec3::Z, distance: f64::INFINITY }
        }
        _ => separation(b, a).flipped(),
    }
}

/// Slides `a` along `travel` until its distance from `b` falls to `level`, which may be negative, or
/// clearly never will. Returns the share of the travel made and the separation there.
#[inline]
fn advance(a: &Placed, b: &Placed, travel: DVec3, level: f64) -> (f64, Separation) {
    let close_enough = 1e-3 * a.shape.inner_radius().min(b.shape.inner_radius());
    let (mut time, mut apart) = (0.0, separation(a, b));
    for _ in 0..MAX_ADVANCES {
        let (room, closing) = (apart.distance - level, -apart.normal.dot(travel));
        if room <= close_enough || closing * (1.0 - time) <= room {
            break;
        }
        time += room / closing;
        apart = separation(&a.moved(travel * time), b);
    }
    (time, apart)
}

/// The plane that should keep `a` from `b` while `a` moves by about `travel`, and the gap across it
/// now. It is the tangent plane where they meet, so bodies that would miss each other are not held
/// back by the plane between their present positions.
#[inline]
pub fn approach(a: &Placed, b: &Placed, travel: DVec3) -> Separation {
    let (time, there) = advance(a, b, travel, 0.0);
    Separation { distance: gap_before(there.distance, there.normal, travel * time), ..there }
}

/// The gap across a plane before a move. Once `a` is past `b` the plane has turned, and a negative
/// value would be no real overlap.
#[inline]
fn gap_before(gap: f64, normal: DVec3, moved: DVec3) -> f64 {
    (gap - normal.dot(moved)).max(gap.min(0.0))
}

/// [`approach`] in closed form for two balls whose centres differ by `offset`.
#[inline]
pub fn spheres_approach(offset: DVec3, radii: f64, travel: DVec3) -> Separation {
    let now = Separation::along(offset, radii);
    if now.distance <= 0.0 || now.distance + now.normal.dot(travel) >= 0.0 {
        return now;
    }
    let (closing, speed_squared) = (-offset.dot(travel), travel.length_squared());
    let clearance = now.distance * (now.distance + 2.0 * radii);
    let discriminant = closing * closing - speed_squared * clearance;
    let time = if discriminant > 0.0 {
        clearance / (closing + discriminant.sqrt())
    } else {
        closing / speed_squared
    };
    let normal = (offset + travel * time.min(1.0)).normalize_or(now.normal);
    Separation { normal, distance: (normal.dot(offset) - radii).max(0.0) }
}

/// Whether `a`, sliding along `travel`, ever comes within `distance` of `b`. A negative distance is
/// a depth of overlap.
pub fn passes_within(a: &Placed, b: &Placed, travel: DVec3, distance: f64) -> bool {
    let size = a.shape.inner_radius().min(b.shape.inner_radius());
    advance(a, b, travel, distance).1.distance <= distance + 1e-3 * size
}

/// Appends the contact points, with gaps up to `envelope`, that keep `a` from `b` while it moves by
/// about `travel`. See [`approach`].
pub fn manifold(a: &Placed, b: &Placed, travel: DVec3, envelope: f64, out: &mut Vec<ContactPoint>) {
    let (time, apart) = advance(a, b, travel, 0.0);
    if apart.distance > envelope {
        return;
    }
    let (a, normal) = (&a.moved(travel * time), apart.normal);
    let mut emit = |on_a: DVec3, normal: DVec3, gap: f64| {
        let arms = [on_a - a.position, on_a - normal * gap - b.position];
        let gap = gap_before(gap, normal, travel * time);
        if gap <= envelope {
            out.push(ContactPoint { normal, arms, gap });
        }
    };
    match (a.shape, b.shape) {
        (Shape::Sphere { radius }, _) => emit(a.position - normal * radius, normal, apart.distance),
        (_, Shape::Sphere { radius }) => {
            emit(b.position + normal * (radius + apart.distance), normal, apart.distance);
        }
        (Shape::Box { half }, Shape::Box { half: other }) => {
            boxes::manifold(&Cuboid::new(a, half), &Cuboid::new(b, other), emit);
        }
        (Shape::Box { half }, Shape::Plane { .. }) => {
            for corner in Cuboid::new(a, half).corners() {
                emit(corner, normal, normal.dot(corner - b.position));
            }
        }
        (Shape::Plane { .. }, Shape::Box { half }) => {
            for corner in Cuboid::new(b, half).corners() {
                let gap = normal.dot(a.position - corner);
                emit(corner + normal * gap, normal, gap);
            }
        }
        (Shape::Plane { .. }, Shape::Plane { .. }) => {}
    }
}
