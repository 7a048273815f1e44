//! Elastic contacts. `ω` is the angular frequency of a contact at its greatest depth.

/// Poisson's ratio of a material that gives a modulus alone.
///
/// Fixed by: no test; it is typical of rock, glass and steel.
pub const POISSONS_RATIO: f64 = 0.3;

/// The greatest `ω × step` at which an impact is followed by its law. It then lasts 13.4 steps.
///
/// Fixed by: `elasticity::restitution_holds_at_any_step`.
pub const RESOLVED_IMPACT: f64 = 0.3;

/// The greatest `ω × step` at which a contact that has begun goes on being followed.
///
/// Fixed by: `elasticity::restitution_holds_at_any_step`.
pub const RESOLVED_CONTACT: f64 = 1.0;

/// The least depth that `ω` is taken at, in units of `max_overlap`. Hertz's law has no stiffness at no depth.
///
/// Fixed by: `elasticity`.
pub const MIN_DEPTH: f64 = 0.1;

/// The depth at which a resolved contact that is open is linearised, over the one that `ω` is taken at.
///
/// Fixed by: `elasticity`.
pub const OPEN_DEPTH: f64 = 1e-6;

/// The greatest compliance of an impact that is not resolved, over the inverse of its mass.
///
/// Fixed by: `elasticity`.
pub const IMPACT_COMPLIANCE: f64 = 0.01;

/// How many times the depth that its last solve intended a contact may have. Any more is the solver's error, and counts as
/// overlap.
///
/// Fixed by: `elasticity`.
pub const DEPTH_MARGIN: f64 = 2.0;

/// The greatest damping ratio, which gives a restitution of 0.01.
///
/// Fixed by: `elasticity`.
pub const MAX_DAMPING_RATIO: f64 = 5.0;

/// The least radius of curvature, as at the rim of a cylinder, in sizes of the body.
///
/// Fixed by: `elasticity`.
pub const MIN_RADIUS: f64 = 0.1;

/// The least share of an elastic layer that one of its points stands for, so that none has an infinite compliance.
///
/// Fixed by: no test; only corners that coincide have less.
pub const MIN_POINT_SHARE: f64 = 1e-6;

/// The least and the greatest fraction of the way from a layer's centroid to its outline at which two inner points lie.
/// Nearer ones are merged, which changes a second moment by under 0.1%.
///
/// Fixed by: `elasticity::faces_and_mortar_bend_as_a_uniform_layer`.
pub const INNER_SPREAD: [f64; 2] = [0.02, 0.99];

/// The tangential coefficient of damping over the normal one. It gives a sphere about the same damping ratio in both.
///
/// Fixed by: `elasticity::friction_acts_through_all_of_a_resolved_impact`.
pub const SHEAR_DAMPING: f64 = 0.5;
