//! Heightfields, and the rocks that fall on them.

/// The most squares of a heightfield that are drawn. A larger one is drawn from every second sample, or every third,
/// and so on.
///
/// No test fixes it. It keeps the terrain to a few megabytes in the frames and in the replay.
pub const MAX_DRAWN_SQUARES: usize = 120_000;

/// The most speed of a body that counts as deposited, as the height from which a fall would give it, in its sizes.
///
/// Fixed by: `terrain::a_sliding_block_is_deposited_where_friction_stops_it`.
pub const DEPOSIT_FALL: f64 = 1e-3;

/// The least distance from the centre of a body that falls asleep to any wall but its terrain, in its bounding radii.
///
/// Fixed by: `terrain::rocks_at_rest_need_no_solve_and_still_load_what_holds_them`.
pub const SLEEP_CLEARANCE: f64 = 1.1;

/// How many random points of its source are tried for one released rock, before the source is taken to miss the
/// terrain.
///
/// No test fixes it. It lets a source succeed if over a ten-thousandth of its bounding box is on the terrain.
pub const RELEASE_TRIES: usize = 200_000;
