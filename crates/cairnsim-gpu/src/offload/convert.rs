//! Converts between the `f64` values of an offloaded problem and the device's vectors of four `f32`.

use crate::sweep::data::SolverBody;
use glam::{DMat3, DVec3};

/// A solver body as `cairnsim-solve` gives it: the change of velocity with the inverse mass, and then the change of
/// scaled spin with the inverse inertia.
pub(super) type HostBody = [(DVec3, f64); 2];

/// A vector, and a number that goes in its fourth component.
pub(super) fn pack((vector, last): (DVec3, f64)) -> [f32; 4] {
    vector.extend(last).as_vec4().into()
}

pub(super) fn unpack([x, y, z, last]: [f32; 4]) -> (DVec3, f64) {
    (glam::vec3(x, y, z).as_dvec3(), last.into())
}

/// The columns of a matrix, with `last_row` as a fourth row.
pub(super) fn pack_matrix(matrix: DMat3, last_row: DVec3) -> [[f32; 4]; 3] {
    [0, 1, 2].map(|k| pack((matrix.col(k), last_row[k])))
}

pub(super) fn pack_body(body: HostBody) -> SolverBody {
    let [linear, angular] = body.map(pack);
    SolverBody { linear, angular }
}

pub(super) fn unpack_body(SolverBody { linear, angular }: SolverBody) -> HostBody {
    [linear, angular].map(unpack)
}
