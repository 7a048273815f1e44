//! The plain description of a problem, before it is packed for the sweep.
//!
//! A body's velocity is a linear part `v` and a *scaled spin* `s = A ω`, with `A` chosen so that
//! `A I⁻¹ Aᵀ` is a multiple of the identity. For a sphere `A` is its radius. One number then stands
//! for the inertia of any body, and the lever arms of spheres vanish.

use glam::{DMat3, DVec3};

/// Stands for the second body of a constraint with something that impulses do not move.
pub const FIXED: u32 = u32::MAX;

/// How readily a free body moves, in 1/kg.
#[derive(Clone, Copy, Debug)]
pub struct InverseMass {
    /// The inverse mass.
    pub linear: f64,
    /// The factor `k` in `A I⁻¹ Aᵀ = k 1`.
    pub angular: f64,
}

/// Typical magnitudes. The sweep works in these units, which keeps `f32` in range at any scale.
#[derive(Clone, Copy, Debug)]
pub struct Units {
    /// A typical mass.
    pub mass: f64,
    /// A typical velocity.
    pub velocity: f64,
}

impl Units {
    /// The unit of impulse, in N s.
    pub fn impulse(&self) -> f64 {
        self.mass * self.velocity
    }
}

/// A contact of a sphere with a sphere or a fixed body: `u = v_a − v_b + n × (s_a + s_b) + bias`.
#[derive(Clone, Copy, Debug)]
pub struct SphereContact {
    /// A free body `a`, and `b`, which may be [`FIXED`].
    pub bodies: [u32; 2],
    /// The unit normal, from `b` to `a`.
    pub normal: DVec3,
    /// The contact velocity with no impulses, plus the gap's share along the normal.
    pub bias: DVec3,
    /// The coefficient of friction.
    pub friction: f64,
    /// The impulse with which the bodies attract. The cone holds the rest: `λ + adhesion n`.
    pub adhesion: f64,
    /// The first guess of the impulse on `a`.
    pub impulse: DVec3,
}

impl SphereContact {
    /// Whether it will probably carry nothing.
    #[inline]
    pub(crate) fn looks_idle(&self) -> bool {
        (self.impulse.length_squared() == 0.0) & (self.bias.dot(self.normal) > 0.0)
    }

    /// What it has in the place of a general contact's levers.
    pub fn levers(&self) -> [DMat3; 2] {
        let [x, y, z] = DVec3::AXES.map(|axis| self.normal.cross(axis));
        [1.0, -1.0].map(|sign| DMat3::from_cols(x, y, z) * sign)
    }
}

/// A contact point of any two bodies: `u = v_a + L_a s_a − v_b − L_b s_b + bias`.
#[derive(Clone, Copy, Debug)]
pub struct GeneralContact {
    /// All that it has in common with a contact of spheres.
    pub point: SphereContact,
    /// `L_a` and `L_b`, which turn scaled spin into the velocity of the point.
    pub levers: [DMat3; 2],
    /// An impulse that exact Coulomb friction can hold on top of its share of the normal one.
    pub shear_cohesion: f64,
}

/// A contact's resistance to turning. A length makes its velocity `w = T_a s_a − T_b s_b + bias` and
/// its impulse linear ones, so that its limits are plain shares of the contact's normal impulse.
#[derive(Clone, Copy, Debug)]
pub struct RollingResistance {
    /// `T_a` and `T_b`. On the path for spheres they must be multiples of the identity.
    pub jacobians: [DMat3; 2],
    /// Its velocity with no impulses.
    pub bias: DVec3,
    /// The limit across the normal.
    pub rolling: f64,
    /// The limit about the normal.
    pub spinning: f64,
    /// The first guess of its impulse on `a`.
    pub impulse: DVec3,
}

/// One row of a [`Articulation`](crate::Articulation): `J Δv + bias + compliance λ = 0` while its impulse `λ` is
/// within its bounds. Its unit should be a speed, so that it compares with the others.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The row's velocity with no impulses, less the one that it should have.
    pub bias: f64,
    /// The velocity that it gives up for a unit of impulse.
    pub compliance: f64,
    /// The least and the greatest impulse.
    pub bounds: [f64; 2],
    /// The first guess of its impulse.
    pub impulse: f64,
}

impl Row {
    /// The bounds of an equality.
    pub const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
}

/// The constraints of one patch.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    /// Contacts on the path for spheres.
    pub spheres: Vec<SphereContact>,
    /// All other contacts.
    pub general: Vec<GeneralContact>,
    /// One for each of the contacts of spheres and then of the others, or none at all.
    pub resistances: Vec<RollingResistance>,
}
