//! Cemented bonds.

/// The widest gap that is bonded if the mortar gives none, in sizes of the pair.
///
/// Fixed by: `bonds`.
pub const MAX_GAP: f64 = 0.01;

/// The distance that a bond's points may yield in all before it breaks, in sizes of the pair. A joint that has a
/// strength takes the work of that distance from an impact.
///
/// Fixed by: `bonds::a_joint_passes_on_no_more_of_a_blow_than_its_strength`.
pub const DUCTILITY: f64 = 0.002;

/// A point of a bond counts as yielding once its force reaches this fraction of its limit. The rest allows for
/// rounding.
///
/// Fixed by: `bonds::a_joint_has_its_strength_in_tension_shear_and_bending`.
pub const AT_LIMIT: f64 = 0.999;

/// The least area that the contact points of a pair must enclose to be bonded as a face, in squares of the pair's size.
///
/// Fixed by: `bonds`.
pub const MIN_FACE_AREA: f64 = 0.01;
