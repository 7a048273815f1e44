//! Packs an offloaded problem's contacts into the arrays that `sweep/cone.wgsl` declares and describes.

use super::convert::{HostBody, pack, pack_matrix};
use crate::error::Result;
use crate::runtime::session::Session;
use crate::sweep::{CONTACT_ARRAYS, SweepPlan};
use cairnsim_solve::{Compliance, OffloadedContact, tangent_delassus};
use glam::{DMat3, DVec3};

/// The host's copies of the device's buffers of the same names. Those that the problem does not need stay empty.
#[derive(Default)]
pub(super) struct ContactArrays {
    contact_bodies: Vec<[u32; 2]>,
    normals: Vec<[f32; 4]>,
    biases: Vec<[f32; 4]>,
    impulses: Vec<[f32; 4]>,
    jacobians_a: Vec<[[f32; 4]; 3]>,
    jacobians_b: Vec<[[f32; 4]; 3]>,
    compliances: Vec<[f32; 4]>,
    rolling_biases: Vec<[f32; 4]>,
    rolling_impulses: Vec<[f32; 4]>,
    rolling_increments: Vec<[f32; 4]>,
    rolling_factors: Vec<[f32; 2]>,
    rolling_jacobians_a: Vec<[[f32; 4]; 3]>,
    rolling_jacobians_b: Vec<[[f32; 4]; 3]>,
}

impl ContactArrays {
    /// Appends a contact between the `pair` of `bodies`. Its block of the Delassus operator is computed anew, because
    /// mass splitting may have put a lighter sub-body in place of either body.
    pub fn push(
        &mut self,
        contact: &OffloadedContact,
        pair: [u32; 2],
        bodies: &[HostBody],
        plan: &SweepPlan,
    ) {
        let [(inverse_mass_a, inverse_inertia_a), (inverse_mass_b, inverse_inertia_b)] =
            pair.map(|body| match bodies.get(body as usize) {
                Some(&[(_, inverse_mass), (_, inverse_inertia)]) => (inverse_mass, inverse_inertia),
                None => (0.0, 0.0),
            });
        let angular_delassus = |[a, b]: [DMat3; 2]| -> DMat3 {
            [a * a.transpose() * inverse_inertia_a, b * b.transpose() * inverse_inertia_b]
                .into_iter()
                .sum()
        };
        let n = contact.normal;
        let of_spheres = || {
            ([DMat3::from_cols(n.cross(DVec3::X), n.cross(DVec3::Y), n.cross(DVec3::Z)); 2], 0.0)
        };
        let ([a, b], shear_cohesion) = contact.levers.unwrap_or_else(of_spheres);
        self.contact_bodies.push(pair);
        self.normals.push(pack((n, contact.friction)));
        self.biases.push(pack((contact.bias, 0.0)));
        self.impulses.push(pack((contact.impulse, shear_cohesion)));
        if plan.has_full_jacobian {
            let w = angular_delassus([a, b]) + DMat3::IDENTITY * (inverse_mass_a + inverse_mass_b);
            let (normal, [tangent, w11, w22]) = (n.dot(w * n), tangent_delassus(w, n));
            self.jacobians_a.push(pack_matrix(a, DVec3::new(normal, tangent, normal + w11 + w22)));
            self.jacobians_b.push(pack_matrix(b, w * n - n * normal));
        }
        if plan.has_compliance {
            let Compliance { normal, tangent, limit } =
                contact.compliance.unwrap_or(Compliance::RIGID);
            // A shader need not handle infinities.
            self.compliances
                .push(pack((DVec3::new(normal, tangent, limit.min(f32::MAX.into())), 0.0)));
        }
        if let Some(resistance) = contact.resistance {
            let [a, b] = resistance.jacobians;
            // The largest absolute row sum bounds the eigenvalues, so an update that divides by it is stable.
            let delassus = (angular_delassus([a, b]).abs() * DVec3::ONE).max_element();
            self.rolling_biases.push(pack((resistance.bias, delassus)));
            self.rolling_impulses.push(pack((resistance.impulse, resistance.rolling)));
            self.rolling_increments.push(pack((DVec3::ZERO, resistance.spinning)));
            if plan.has_full_jacobian {
                self.rolling_jacobians_a.push(pack_matrix(a, DVec3::ZERO));
                self.rolling_jacobians_b.push(pack_matrix(b, DVec3::ZERO));
            } else {
                self.rolling_factors.push([a, b].map(|jacobian| jacobian.x_axis.x as f32));
            }
        }
    }

    pub fn upload(&self, session: &mut Session) -> Result<()> {
        session.reserve(&CONTACT_ARRAYS, self.contact_bodies.len())?;
        session.write("contact_bodies", &self.contact_bodies)?;
        session.write("normals", &self.normals)?;
        session.write("biases", &self.biases)?;
        session.write("impulses", &self.impulses)?;
        session.write("jacobians_a", &self.jacobians_a)?;
        session.write("jacobians_b", &self.jacobians_b)?;
        session.write("compliances", &self.compliances)?;
        session.write("rolling_biases", &self.rolling_biases)?;
        session.write("rolling_impulses", &self.rolling_impulses)?;
        session.write("rolling_increments", &self.rolling_increments)?;
        session.write("rolling_factors", &self.rolling_factors)?;
        session.write("rolling_jacobians_a", &self.rolling_jacobians_a)?;
        session.write("rolling_jacobians_b", &self.rolling_jacobians_b)
    }
}
