//! Superquadrics: the solids `‖(‖(x/a, y/b)‖ₙ₂, z/c)‖ₙ₁ ≤ 1`, where `‖·‖ₙ` is the n-norm.
//!
//! The support function of a norm's unit ball is the dual norm, whose exponent is `n / (n − 1)`. So support points and
//! curvatures have closed forms.

use cairnsim_tuning::geometry::{MAX_CHORD_ITERATIONS, MIN_DUAL_COMPONENT};
use glam::{DVec2, DVec3, Vec3Swizzles};

/// A superquadric about the origin.
#[derive(Clone, Copy)]
pub(crate) struct Superquadric {
    /// The semi-axes, in m.
    pub radii: DVec3,
    /// The exponents `n₁` of its profile and `n₂` of its cross-section. Both are at least 2.
    pub blockiness: DVec2,
}

/// The `exponent`-norm of a vector. The exponent may be infinite.
fn norm(vector: DVec2, exponent: f64) -> f64 {
    let (low, high) = (vector.abs().min_element(), vector.abs().max_element());
    if low == 0.0 {
        return high;
    }
    high * libm::pow(1.0 + libm::pow(low / high, exponent), 1.0 / exponent)
}

/// The support function of the unit superellipse of some exponent, in one direction.
struct PlaneSupport {
    height: f64,
    /// The support point, which is the gradient of the height.
    point: DVec2,
    /// The vector `t` for which `t tᵀ` is the Hessian of the height.
    bend: DVec2,
}

impl PlaneSupport {
    fn of(direction: DVec2, exponent: f64) -> Self {
        let sizes = direction.abs().max(DVec2::splat(f64::MIN_POSITIVE.sqrt()));
        let (largest, power) = (sizes.max_element(), 1.0 / (exponent - 1.0));
        let ratios = sizes / largest;
        let powers = ratios.map(|ratio| if ratio < 1.0 { libm::pow(ratio, power) } else { 1.0 });
        let point = powers * libm::pow(powers.dot(ratios), -1.0 / exponent);
        let height = point.dot(sizes);
        let unit = (sizes / height).max(DVec2::splat(MIN_DUAL_COMPONENT));
        let factor = power / height * (point.max(unit) / unit).element_product();
        Self {
            height,
            point: point.copysign(direction),
            bend: unit.copysign(direction).perp() * factor.sqrt(),
        }
    }
}

impl Superquadric {
    /// The point that lies furthest in a `direction`. Also returns two vectors `t`, whose `t tᵀ` add up to the tensor of
    /// the radii of curvature there, if the direction is a unit vector.
    pub fn support(self, direction: DVec3) -> (DVec3, [DVec3; 2]) {
        let scaled = direction * self.radii;
        let section = PlaneSupport::of(scaled.xy(), self.blockiness.y);
        let profile = PlaneSupport::of(DVec2::new(section.height, scaled.z), self.blockiness.x);
        let lifted = |flat: DVec2| (section.point * flat.x).extend(flat.y) * self.radii;
        let around = (section.bend * profile.point.x.sqrt()).extend(0.0) * self.radii;
        (lifted(profile.point), [around, lifted(profile.bend)])
    }

    /// The factor by which the solid must be scaled for `point` to lie on its surface.
    fn gauge(self, point: DVec3) -> f64 {
        let unit = point / self.radii;
        norm(DVec2::new(norm(unit.xy(), self.blockiness.y), unit.z), self.blockiness.x)
    }

    /// Half the length of the chord along an `axis` through `point`, which must lie in the plane across that axis.
    pub fn half_chord(self, point: DVec3, axis: usize) -> f64 {
        let (unit, [profile, section]) = ((point / self.radii).abs(), self.blockiness.to_array());
        let rest = |used: f64, n| libm::pow((1.0 - libm::pow(used, n)).max(0.0), 1.0 / n);
        if axis == 2 {
            return self.radii.z * rest(norm(unit.xy(), section), profile);
        }
        let scale = rest(unit.z, profile);
        self.radii[axis] * scale * rest(unit[1 - axis] / scale, section)
    }

    /// The `t` at which the line `origin + t direction` first meets the solid, on its way from `from` to `to`. Both ends
    /// must be outside. The gauge is convex along the line, so the secant method never passes that point.
    pub fn entry(self, origin: DVec3, direction: DVec3, [from, to]: [f64; 2]) -> Option<f64> {
        let sample = |t: f64| (t, self.gauge(origin + direction * t) - 1.0);
        let (mut last, mut now) = (sample(from - 1e-3 * (to - from)), sample(from));
        for _ in 0..MAX_CHORD_ITERATIONS {
            if now.1 < 1e-9 {
                return Some(now.0);
            } else if now.1 >= last.1 {
                break;
            }
            (last, now) = (now, sample(now.0 + (now.0 - last.0) * now.1 / (last.1 - now.1)));
        }
        None
    }

    /// The volume, and the mean squares of x, y and z. They are Dirichlet's integrals.
    pub fn moments(self) -> (f64, DVec3) {
        // The integral of `|u|^p |v|^(q − 1) q` over a quadrant of the unit superellipse, times four.
        let integral = |p: f64, q: f64, n: f64| {
            let gamma = |k: f64| libm::tgamma(1.0 + k / n);
            4.0 * gamma(p + 1.0) * gamma(q) / ((p + 1.0) * gamma(p + 1.0 + q))
        };
        let [profile, section] = self.blockiness.to_array();
        // The integral of `|x|^p |z|^r` over the solid with unit radii.
        let moment = |p, r| 0.5 * integral(p, 1.0, section) * integral(r, p + 2.0, profile);
        let squares = DVec3::new(moment(2.0, 0.0), moment(2.0, 0.0), moment(0.0, 2.0));
        let volume = moment(0.0, 0.0);
        (volume * self.radii.element_product(), squares / volume * self.radii * self.radii)
    }

    /// The distance of its furthest point, by Hölder's inequality on the squares of the coordinates.
    pub fn outer_radius(self) -> f64 {
        let (squares, dual) = (self.radii * self.radii, self.blockiness / (self.blockiness - 2.0));
        norm(DVec2::new(norm(squares.xy(), dual.y), squares.z), dual.x).sqrt()
    }

    /// The point of the surface that lies in a `direction` from the centre, once the solid is scaled to unit radii.
    pub fn surface_point(self, direction: DVec3) -> DVec3 {
        direction * self.radii / self.gauge(direction * self.radii)
    }
}
