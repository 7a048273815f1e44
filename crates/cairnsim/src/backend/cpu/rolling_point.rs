//! How a contact point and its normal move as two bodies roll and slide, to first order.
//!
//! With the radii of curvature `K` of both surfaces, the point moves at `uₐ − Kₐ (ṅ − ωₐ × n)` on the first body and at
//! `u_b + K_b (ṅ − ω_b × n)` on the second, where `u` is a body's velocity there. The two must agree, which gives the
//! rate `ṅ` of the normal.

use crate::bodies::extras::Extras;
use crate::bodies::history::Twist;
use crate::bodies::record::BodyState;
use cairnsim_collide::ContactPoint;
use cairnsim_tuning::accuracy::FLAT_RADIUS;
use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

/// The curvatures of two surfaces at a contact point.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Curvatures {
    /// `Kₐ`, in m.
    first: DMat3,
    /// `(Kₐ + K_b)⁻¹`, in 1/m.
    relative: DMat3,
}

fn trace(matrix: DMat3) -> f64 {
    matrix.x_axis.x + matrix.y_axis.y + matrix.z_axis.z
}

impl Curvatures {
    pub fn at(extras: &Extras, [a, b]: [&BodyState; 2], point: &ContactPoint) -> Self {
        let (&ContactPoint { normal, arms, .. }, size) = (point, extras.pair_size(a, b));
        let (of_first, flat) = (
            |flat| extras.placed(a).radii_of_curvature(arms[0], -normal, flat),
            FLAT_RADIUS * size,
        );
        let (mut first, second) =
            (of_first(flat), extras.placed(b).radii_of_curvature(arms[1], normal, flat));
        // Where both are flat along one line, the point can be anywhere on it, and does not move along it.
        if trace(first * second) > 0.999 * flat * flat {
            first = if extras.shape(a).is_faceted() { DMat3::ZERO } else { of_first(0.0) };
        }
        // The last two terms only make the sum invertible.
        let sum = first
            + second
            + DMat3::IDENTITY * (size / FLAT_RADIUS)
            + DMat3::from_cols(normal * normal.x, normal * normal.y, normal * normal.z) * size;
        Self { first, relative: sum.inverse() }
    }

    /// A lower bound on the sum of the two radii in any direction, in m.
    pub fn least_radius(&self, normal: DVec3) -> f64 {
        1.0 / (trace(self.relative) - normal.dot(self.relative * normal)).abs()
    }

    /// The rate of the `normal`, and the velocity of the point. `surfaces` has the velocity of each body at the point,
    /// and its angular velocity.
    #[inline(always)]
    pub fn rates(&self, normal: DVec3, [a, b]: [Twist; 2]) -> (DVec3, DVec3) {
        let (slip, turns) = (
            (a[0] - b[0]).reject_from_normalized(normal),
            [a[1].cross(normal), b[1].cross(normal)],
        );
        let further = self.relative * (slip + self.first * (turns[0] - turns[1]));
        (turns[1] + further, a[0] - self.first * (further + turns[1] - turns[0]))
    }
}

/// A `point` after its two bodies have `moved` by a small translation and rotation vector each. With no `curvatures` it
/// stays on the first body, and its normal turns with the second.
#[inline(always)]
pub(super) fn follow(
    point: &ContactPoint,
    curvatures: Option<&Curvatures>,
    [a, b]: [&Twist; 2],
) -> ContactPoint {
    let &ContactPoint { normal, arms, gap } = point;
    let moves = [a[0] + a[1].cross(arms[0]), b[0] + b[1].cross(arms[1])];
    let (turn, travel) = match curvatures {
        Some(own) => own.rates(normal, [[moves[0], a[1]], [moves[1], b[1]]]),
        None => (b[1].cross(normal), moves[0]),
    };
    let (turned, opening) = ((normal + turn).normalize(), normal.dot(moves[0] - moves[1]));
    let on_second = travel - normal * opening - (turned - normal) * gap;
    ContactPoint {
        normal: turned,
        arms: [arms[0] + travel - a[0], arms[1] + on_second - b[0]],
        gap: gap + opening,
    }
}
