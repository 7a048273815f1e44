//! Fills, inlets, distributions of size, and regions.

/// The highest solid fraction at which a fill tries random sequential placement. For spheres that slows sharply beyond
/// this, and jams at 0.38.
///
/// Fixed by: `fills::fills_overlap_nothing_whether_loose_or_dense`.
pub const MAX_SEQUENTIAL_FRACTION: f64 = 0.3;

/// The solid fraction from which a random fill of equal spheres is refused. They jam at about 0.64, so any denser
/// packing of them is in part a crystal.
///
/// Fixed by: `fills::equal_spheres_pack_at_random_up_to_0_63_and_beyond_that_only_on_a_lattice`.
pub const MAX_EQUAL_SPHERE_FRACTION: f64 = 0.635;

/// The solid fraction from which any other random fill is refused without trying.
///
/// Fixed by: no test; not even a wide mix of sizes can be pushed apart at more than this.
pub const MAX_RANDOM_FRACTION: f64 = 0.8;

/// A fill with a solid fraction draws its sizes again until their total volume is within this fraction of the target,
/// plus the volume of one mean particle.
///
/// Fixed by: `fills::a_wide_spread_of_sizes_still_gives_the_solid_fraction`.
pub const FILL_VOLUME_TOLERANCE: f64 = 0.002;

/// The most particles that those repeated draws may make in all.
///
/// Fixed by: `fills::a_wide_spread_of_sizes_still_gives_the_solid_fraction`.
pub const MAX_REDRAWN: usize = 1_000_000;

/// The number of radii that are drawn to find the mean volume of a component of a mixture.
///
/// Fixed by: `fills::a_mixture_has_its_shares_of_the_mass`.
pub const MEAN_VOLUME_SAMPLES: usize = 20_000;

/// The number of particles that an inlet draws at a time. Each batch has the right proportions, which keeps a mixture
/// and a sieve curve true over short times.
///
/// Fixed by: `inlets::a_mass_rate_of_a_mixture_is_kept_and_no_body_goes_missing`.
pub const INLET_BATCH: usize = 256;

/// The random positions that an inlet tries for one particle in one step. If none has room, the inlet is blocked.
///
/// Fixed by: `inlets::a_buried_inlet_says_so_and_catches_up`.
pub const INLET_TRIES: usize = 200;

/// The most particles that one inlet may add in one step.
///
/// Fixed by: no test; it only bounds the memory of the inlet's queue.
pub const MAX_INSERTIONS: usize = 1 << 22;

/// The number of standard deviations from its middle at which a normal or log-normal distribution is cut off.
///
/// Fixed by: `particles::bell_curves_have_their_mean_and_deviation`.
pub const TAIL_DEVIATIONS: f64 = 3.0;

/// The number of points with which a volume is measured by quasi-Monte Carlo sampling, to about 0.1%.
///
/// Fixed by: `fills` and `measures`.
pub const VOLUME_SAMPLES: usize = 100_000;

/// The number of points with which a region is tested for having the same cross-section all along a periodic axis.
///
/// Fixed by: `measures::a_region_of_any_shape_and_size_finds_the_solid_fraction_of_a_periodic_bed`.
pub const PRISM_SAMPLES: usize = 300;

/// The rounds of the ternary search for where a body's path comes nearest to a region. They narrow it to 1e-7 of the
/// path.
///
/// Fixed by: `flows::a_fast_body_cannot_jump_a_thin_outlet`.
pub const PATH_SEARCH_ROUNDS: usize = 40;
