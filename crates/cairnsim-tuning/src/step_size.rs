//! The suggested step, and the sampling of prescribed motions. Sizes are those of the smallest free body.

/// The furthest that a body at its present speed, a wall or a motor's coordinate may travel in a suggested step, in
/// sizes.
///
/// Fixed by: no test of its own; a body that moves less than its size cannot jump past another.
pub const MAX_TRAVEL: f64 = 0.5;

/// The furthest that a body may travel in a suggested step after the longest possible fall, in sizes. Neighbours fall
/// together, so they meet far more slowly than that.
///
/// Fixed by: no test of its own; it sets the step of most scenes that pour grains.
pub const MAX_FALL_TRAVEL: f64 = 2.0;

/// The limit on `a h²` for the greatest acceleration `a` from applied forces, in sizes. That is the distance that a
/// body moves from rest in one Euler step.
///
/// Fixed by: no test of its own; it is within the speculative margin, `contacts::MARGIN`.
pub const MAX_TRAVEL_FROM_REST: f64 = 0.03;

/// The most that a jointed body may turn in a suggested step at its present spin, in radians.
///
/// Fixed by: `joints::a_fast_unbalanced_rotor_loads_its_bearing_by_m_r_omega_squared_at_any_step`.
pub const MAX_JOINT_TURN: f64 = 0.5 * crate::joints::MAX_TURN;

/// The fraction of a servo wall's force that is taken to accelerate the layer of bodies next to it. The bodies behind
/// that layer bear the rest.
///
/// Fixed by: no test of its own; it is an order of magnitude.
pub const SERVO_FORCE_FRACTION: f64 = 0.1;

/// Among few bodies, the most by which the samples of a track may miss the peak of a flight. It is a fraction of a size
/// or, if that is less, of twice the height to which the bodies' initial velocities take them.
///
/// Fixed by: the case `hop`.
pub const PEAK_ERROR: f64 = 0.001;

/// The least number of suggested steps in the period of a spring.
///
/// Fixed by: `forces::the_suggested_step_follows_a_force_that_swings_and_a_soft_spring`.
pub const STEPS_PER_SPRING_PERIOD: f64 = 100.0;

/// A spring with more periods than this in the run does not limit the step. Substeps still follow it.
///
/// Fixed by: `forces::the_suggested_step_follows_a_force_that_swings_and_a_soft_spring`.
pub const MAX_SPRING_PERIODS: f64 = 200.0;

/// The factor by which a trial step is shortened until it resolves all prescribed motions and forces.
///
/// Fixed by: `motions::the_suggested_step_resolves_a_vibration_that_starts_from_rest`.
pub const SHORTENING_FACTOR: f64 = 0.8;

/// The most trial steps in the search for a step that resolves all prescribed motions and forces. Each is shorter than
/// the last by [`SHORTENING_FACTOR`], so together they span a factor of about 56,000.
///
/// Fixed by: no test; it only bounds the search.
pub const MAX_TRIAL_STEPS: usize = 50;

/// The number of times at which each prescribed function is sampled for one trial step.
///
/// Fixed by: `motions::the_suggested_step_resolves_a_vibration_that_starts_from_rest`.
pub const SAMPLES: u32 = 400;

/// Each sample evaluates a prescribed function three times, to form its first and second differences. These are the
/// offsets of those times, in trial steps. They are not whole numbers, so that a vibration whose period divides the
/// step is not aliased to a constant.
///
/// Fixed by: `motions::the_suggested_step_resolves_a_vibration_that_starts_from_rest`.
pub const SAMPLE_OFFSETS: [f64; 3] = [0.0, 0.9817, 1.9634];

/// A step resolves a prescribed function if the mean second difference is at most this fraction of the mean first
/// difference. For a sine wave that ratio is `ω h`, so this gives about 60 steps in a period.
///
/// Fixed by: `motions::the_suggested_step_resolves_a_vibration_that_starts_from_rest`.
pub const MAX_DIFFERENCE_RATIO: f64 = 0.1;

/// The greatest mean second difference of a kinematic wall's position over a suggested step, in sizes.
///
/// Fixed by: `motions::the_suggested_step_resolves_a_vibration_that_starts_from_rest`.
pub const MAX_WALL_SECOND_DIFFERENCE: f64 = 0.02;

/// A prescribed force or target is taken to jump if its greatest change in a step is more than this times its mean
/// change.
///
/// Fixed by: no test of its own; for a sine wave the ratio is only π/2.
pub const JUMP_RATIO: f64 = 20.0;

/// The time over which the instantaneous velocity of a kinematic wall is found by a finite difference, in steps.
///
/// Fixed by: `motions`.
pub const WALL_VELOCITY_DIFFERENCE: f64 = 1e-3;
