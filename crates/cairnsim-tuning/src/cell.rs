//! The periodic cell that deforms. `d` is the grains' mean diameter, `ρ` their density and `P` the greatest held
//! stress.

/// The inertia of the cell's strain rate, over `Σ m R²` of its bodies, where `R` is a bounding radius. It is about that
/// which a uniform strain of a thousand grains has. A sweep sees the strain rate that the sweep before it left, so a
/// far lighter cell would be unstable. A light one also rebounds from the grains' impacts, which spoils the energy
/// balance.
///
/// Fixed by: `cells`, and the validation case `shear`.
pub const INERTIA: f64 = 32.0;

/// The share of the bodies that the cell counts as in the denominator of the residual. The forces on the bodies of a
/// sample at rest cancel, so their changes of velocity alone would give it no scale.
///
/// Fixed by: the validation case `triaxial`.
pub const RESIDUAL_SHARE: f64 = 0.08;

/// The strain rate at which a held stress may close the cell if it has no `max_rate`, as an inertial number: in units
/// of `√(P / ρ) / d`.
///
/// Fixed by: `cells`.
pub const APPROACH_RATE: f64 = 0.05;

/// What the greatest set strain rate adds to that limit, as a multiple of itself, so that a held stress can follow it.
///
/// Fixed by: the validation case `shear`.
pub const FOLLOWING_RATE: f64 = 2.0;

/// The greatest strain of one substep.
///
/// Fixed by: the validation case `shear`.
pub const MAX_STRAIN: f64 = 0.005;

/// The same if any material has restitution. A body that bounces waits for the end of its substep, and the energy that
/// this takes grows with the strain of the substep. At this strain it is 3% of the work of shear at a restitution of
/// 0.5.
///
/// Fixed by: `cells`.
pub const MAX_BOUNCING_STRAIN: f64 = 0.0005;

/// The greatest strain of a suggested step.
///
/// Fixed by: the validation case `shear`.
pub const STEP_STRAIN: f64 = 0.002;

/// The longest suggested step under a held stress, in units of `r √(ρ / P)`, where `r` is the least size of a body.
///
/// Fixed by: the validation cases `shear` and `triaxial`.
pub const STEP_TIME: f64 = 0.15;

/// The greatest strain of one round of projection. No test fixes it: it only keeps the linearised gaps valid.
pub const MAX_PROJECTED_STRAIN: f64 = 0.01;

/// The least width of the cell, in bounding radii of its largest body. Only the nearest image of a body is tested, so
/// no other may come within the Verlet skin.
///
/// Fixed by: `cells`.
pub const MIN_WIDTH: f64 = 5.0;

/// The fraction of its limit from which a strain rate counts as being at that limit.
///
/// Fixed by: `test_cells.py::test_a_stress_that_the_sample_cannot_bear_is_reported`; it only allows for rounding.
pub const AT_MAX_RATE: f64 = 0.999;
