//! The poses and mass properties of URDF links.

use glam::{DAffine3, DMat3, DVec3, EulerRot};
use urdf_rs::{Inertia, Inertial, Pose};

/// The transform of an `<origin>`. Roll, pitch and yaw are about the fixed axes x, y and z, in that order.
pub(crate) fn frame(pose: &Pose) -> DAffine3 {
    let [roll, pitch, yaw] = pose.rpy.0;
    DAffine3::from_mat3_translation(
        DMat3::from_euler(EulerRot::ZYX, yaw, pitch, roll),
        pose.xyz.0.into(),
    )
}

/// A mass, its centre, and its inertia tensor about that centre, in SI units.
#[derive(Clone, Copy)]
pub(crate) struct MassProperties {
    pub mass: f64,
    pub centre: DVec3,
    pub inertia: DMat3,
}

impl MassProperties {
    /// The mass properties of a link whose frame is `place`.
    pub fn of(inertial: &Inertial, place: DAffine3) -> Self {
        let DAffine3 { matrix3: rotation, translation: centre } = place * frame(&inertial.origin);
        let Inertia { ixx, ixy, ixz, iyy, iyz, izz } = inertial.inertia;
        let own = DMat3::from_cols_array(&[ixx, ixy, ixz, ixy, iyy, iyz, ixz, iyz, izz]);
        Self { mass: inertial.mass.value, centre, inertia: rotation * own * rotation.transpose() }
    }

    /// Combines `parts` into one rigid body by the parallel axis theorem. Returns `None` if they have no mass.
    pub fn merged(parts: &[Self]) -> Option<Self> {
        let mass: f64 = parts.iter().map(|part| part.mass).sum();
        let centre = parts.iter().map(|part| part.centre * part.mass).sum::<DVec3>() / mass;
        let shifted = |part: &Self| {
            let arm = part.centre - centre;
            let outer = DMat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z);
            part.inertia + (DMat3::IDENTITY * arm.length_squared() - outer) * part.mass
        };
        (mass != 0.0).then(|| Self { mass, centre, inertia: parts.iter().map(shifted).sum() })
    }

    /// Whether the inertia tensor is positive definite.
    pub fn has_positive_inertia(&self) -> bool {
        is_positive(self.inertia)
    }

    /// Whether no principal moment exceeds the sum of the others, by more than rounding explains.
    pub fn obeys_triangle_inequality(&self) -> bool {
        is_positive(DMat3::IDENTITY * self.inertia.diagonal().element_sum() / 1.99 - self.inertia)
    }

    /// The root mean square distance of the mass from its centre, in metres.
    pub fn rms_radius(&self) -> f64 {
        (self.inertia.diagonal().element_sum() / (2.0 * self.mass)).sqrt()
    }
}

fn is_positive(tensor: DMat3) -> bool {
    let DMat3 { x_axis: x, y_axis: y, .. } = tensor;
    let scale = tensor.diagonal().element_sum();
    x.x > 0.0 && x.x * y.y > x.y * x.y && tensor.determinant() > 1e-12 * scale.powi(3)
}
