//! The input of a problem, before it is packed for the sweep: inverse masses, contacts and the rows of joints.
//!
//! A body's velocity is a linear part `v` and a *scaled spin* `s = A ω`, with `A` chosen so that
//! `A I⁻¹ Aᵀ` is a multiple of the identity. For a sphere `A` is its radius. One number then stands
//! for the inertia of any body, and the lever arms of spheres vanish.

use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};

/// The second body of a contact with a wall, that is, with a static or kinematic body.
pub const FIXED: u32 = u32::MAX;

/// The inverse mass matrix of a dynamic body, as two numbers in 1/kg.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct InverseMass {
    /// The inverse mass.
    pub linear: f64,
    /// The factor `k` in `A I⁻¹ Aᵀ = k 1`.
    pub angular: f64,
}

/// Typical magnitudes. The sweep works in these units, which keeps `f32` in range at any scale.
#[derive(Clone, Copy, Debug)]
pub struct Units {
    /// A typical mass, in kg.
    pub mass: f64,
    /// A typical velocity, in m/s.
    pub velocity: f64,
}

impl Units {
    /// The unit of impulse, in N s.
    #[inline]
    pub fn impulse(&self) -> f64 {
        self.mass * self.velocity
    }
}

/// The reciprocals of the [`Units`], which convert from SI.
#[derive(Clone, Copy)]
pub(crate) struct Scales {
    pub velocity: f64,
    pub impulse: f64,
}

/// A contact of a sphere with a sphere or a wall. Its velocity is `u = v_a − v_b + n × (s_a + s_b) + bias`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct SphereContact {
    /// The slots of a dynamic body `a`, and of `b`, which may be [`FIXED`].
    pub bodies: [u32; 2],
    /// The unit normal, from `b` to `a`.
    pub normal: DVec3,
    /// The contact velocity with no impulses, in m/s, plus a term along the normal for the gap.
    pub bias: DVec3,
    /// The coefficient of friction.
    pub friction: f64,
    /// The impulse with which the bodies attract, in N s. It shifts the friction cone: `λ + adhesion n` lies in the
    /// cone.
    pub adhesion: f64,
    /// The warm start: the first guess of the impulse on `a`, in N s.
    pub impulse: DVec3,
}

impl SphereContact {
    /// Whether the contact is opening and has no warm start, so that it will probably carry no impulse.
    #[inline]
    pub(crate) fn looks_inactive(&self) -> bool {
        (self.impulse.length_squared() == 0.0) & (self.bias.dot(self.normal) > 0.0)
    }

    /// The lever-arm matrices `L_a` and `L_b` that this contact would have as a [`GeneralContact`].
    pub fn levers(&self) -> [DMat3; 2] {
        let [x, y, z] = DVec3::AXES.map(|axis| self.normal.cross(axis));
        [1.0, -1.0].map(|sign| DMat3::from_cols(x, y, z) * sign)
    }
}

/// A contact point of any two bodies: `u = v_a + L_a s_a − v_b − L_b s_b + bias`.
#[derive(Clone, Copy, Debug)]
pub struct GeneralContact {
    /// The bodies, normal, bias, friction, adhesion and warm start, as for a contact of spheres.
    pub point: SphereContact,
    /// The lever-arm matrices `L_a` and `L_b`, which map a body's scaled spin to the velocity of the contact point.
    pub levers: [DMat3; 2],
    /// A term of the friction limit `μ λₙ + shear_cohesion`, in N s. Only exact Coulomb friction uses it.
    pub shear_cohesion: f64,
}

/// A contact's rolling and spinning friction. Its velocity is `w = T_a s_a − T_b s_b + bias`.
///
/// The relative angular velocity is multiplied by a length, and the angular impulse divided by it. So they are in m/s
/// and N s, and the limits are dimensionless multiples of the contact's normal impulse.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct RollingResistance {
    /// `T_a` and `T_b`. For a [`SphereContact`] they must be multiples of the identity.
    pub jacobians: [DMat3; 2],
    /// `w` with no impulses, in m/s.
    pub bias: DVec3,
    /// The coefficient of rolling friction, which limits the impulse across the normal.
    pub rolling: f64,
    /// The coefficient of spinning friction, which limits the impulse about the normal.
    pub spinning: f64,
    /// The warm start of the impulse on `a`, in N s.
    pub impulse: DVec3,
}

/// How a contact yields to its cone impulse `λ`. The contact law then holds for the velocity `u + C λ`, where `C` is
/// `normal` along the normal and `tangent` across it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compliance {
    /// In 1/kg.
    pub normal: f64,
    /// In 1/kg.
    pub tangent: f64,
    /// The greatest normal impulse, in N s. At this limit the contact may close at any speed.
    pub limit: f64,
}

impl Compliance {
    /// That of a contact which does not yield.
    pub const RIGID: Self = Self { normal: 0.0, tangent: 0.0, limit: f64::INFINITY };
}

/// One scalar constraint of an [`Articulation`](crate::Articulation): `J Δv + bias + compliance λ = 0` while its
/// impulse `λ` is within its bounds. Scale `J` so that `J Δv` is in m/s, so that the row's residual compares with the
/// others'.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The row's velocity with no impulses, minus its target velocity, in m/s.
    pub bias: f64,
    /// The velocity that the row yields for each unit of its impulse, in 1/kg. It is zero for a rigid row.
    pub compliance: f64,
    /// The least and the greatest impulse.
    pub bounds: [f64; 2],
    /// The warm start of the row's impulse, in N s.
    pub impulse: f64,
}

impl Row {
    /// The bounds of an equality.
    pub const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
}

/// The contacts of one patch. They are numbered from zero: those of spheres first, and then the general ones.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    /// Contacts of spheres with spheres or walls, which have a faster kernel.
    pub spheres: Vec<SphereContact>,
    /// All other contacts.
    pub general: Vec<GeneralContact>,
    /// The rolling resistance of every contact, by the contact's number. It is empty if no contact has any.
    pub resistances: Vec<RollingResistance>,
    /// The compliance of every contact, by the contact's number. It is empty if all are rigid.
    pub compliances: Vec<Compliance>,
}

impl Constraints {
    /// The contact that has this `number`.
    #[inline]
    pub fn point_mut(&mut self, number: usize) -> &mut SphereContact {
        match number.checked_sub(self.spheres.len()) {
            None => &mut self.spheres[number],
            Some(k) => &mut self.general[k].point,
        }
    }

    /// The compliance of the contact that has this `number`. All contacts must have been listed.
    #[inline]
    pub fn compliance_mut(&mut self, number: usize) -> &mut Compliance {
        self.compliances.resize(self.spheres.len() + self.general.len(), Compliance::RIGID);
        &mut self.compliances[number]
    }
}
