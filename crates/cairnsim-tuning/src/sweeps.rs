//! The Gauss-Seidel sweeps: their stopping test, NNCG acceleration, coarse correction and mass splitting.
//!
//! The *energy* of a sweep is `Σ dᵀ W d`, over its updates `d` of the impulses. `W` is the Delassus operator.

/// The least change of velocity for each constraint that the residual is measured against, in units of the typical
/// velocity. Impulses that cancel, as in a jam without gravity, change no velocity, and the residual would then be
/// divided by their rounding error.
///
/// Fixed by: no test; it is about a hundred rounding errors of `f32`.
pub const VELOCITY_FLOOR: f64 = 1e-5;

/// Sweeps beyond the tolerance stop once their velocity corrections are below this many rounding errors of the warm
/// start's velocities. This value is for a problem in which every contact is a sphere's.
///
/// Fixed by: the benchmark `pile`.
pub const NOISE_ROUNDINGS_SPHERES: f64 = 4.0;

/// [`NOISE_ROUNDINGS_SPHERES`] for a problem with any other contact. It is lower, because a stack of boxes turns any
/// residual into a steady tilt.
///
/// Fixed by: the benchmark `wall`.
pub const NOISE_ROUNDINGS_GENERAL: f64 = 2.0;

/// The most sweeps that are made for convergence beyond the tolerance, if every contact is condensed on to an
/// articulation. Each such sweep already has an inner iteration over the contacts.
///
/// Fixed by: the benchmark of the six-legged robot.
pub const CONDENSED_SPARE_SWEEPS: usize = 2;

/// NNCG restarts when a sweep's energy reaches this multiple of the least energy since the last restart.
///
/// Fixed by: the benchmarks `pile` and `wall`.
pub const NNCG_RESTART_RISE: f64 = 1.2;

/// What each sweep since the last restart adds to [`NNCG_RESTART_RISE`], in a problem with any contact that is not a
/// sphere's. The bending mode of a stack of boxes converges slowly, and needs long runs between restarts. Spheres
/// gain nothing from it.
///
/// Fixed by: the benchmark `wall`.
pub const NNCG_RISE_PER_SWEEP: f64 = 0.02;

/// NNCG restarts after this many sweeps in which the energy of a sweep's updates `d`, `Σ dᵀ W d`, has not fallen below
/// its least value since the last restart.
///
/// Fixed by: `reference::a_body_with_hundreds_of_contacts_is_solved_too`.
pub const NNCG_RESTART_STALL: u32 = 50;

/// The least and the initial damping of NNCG. Its factor `β` is limited to `1 − damping`.
///
/// Fixed by: `reference::a_body_with_hundreds_of_contacts_is_solved_too`.
pub const NNCG_MIN_DAMPING: f64 = 0.01;

/// A run between two restarts of NNCG has made progress if its least energy is below this fraction of the least energy
/// of all earlier runs.
///
/// Fixed by: `reference::a_body_with_hundreds_of_contacts_is_solved_too`.
pub const NNCG_PROGRESS: f64 = 0.5;

/// A run is long if its sweeps times its damping exceed this. Extrapolation takes `1 / damping` sweeps to build up, so
/// an instability would have ended the run sooner.
///
/// Fixed by: the benchmark `loads`.
pub const NNCG_STABLE_RUN: f64 = 2.0;

/// At a restart, NNCG's damping is divided by this factor if the run made progress or was long, and else
/// multiplied by it.
///
/// Fixed by: `reference::a_body_with_hundreds_of_contacts_is_solved_too`.
pub const NNCG_DAMPING_FACTOR: f64 = 2.0;

/// The load ratio above which a solve gets the coarse correction. Below it, sweeps pass the load through a bed soon
/// enough by themselves.
///
/// Fixed by: `loads::a_column_of_200_spheres_does_not_bounce_when_it_lands`.
pub const COARSE_CORRECTION_LOAD_RATIO: f64 = 100.0;

/// The first sweep after which the coarse correction may be made. Before it, local errors hide the slow mode.
///
/// Fixed by: `loads::a_column_of_200_spheres_does_not_bounce_when_it_lands`.
pub const COARSE_CORRECTION_FIRST_SWEEP: usize = 8;

/// The coarse correction is skipped if its factor is within this many rounding errors of one.
///
/// Fixed by: no test; a factor so near to one is rounding noise.
pub const COARSE_CORRECTION_ROUNDINGS: f64 = 8.0;

/// The number of equal sub-bodies that mass splitting divides a body into. It is also the mass ratio that a contact
/// must exceed to count towards splitting, so that each sub-body is still heavier than the bodies that it touches.
/// It equals the number of `f32` lanes in a bundle of contacts.
///
/// Fixed by: `reference::a_body_with_hundreds_of_contacts_is_solved_too`.
pub const SUB_BODIES: usize = 16;

/// A body is split if it has more than this many contacts with much lighter bodies. With fewer, its contacts fit into
/// the colours that its neighbours need in any case.
///
/// Fixed by: the benchmark of the rover on grains.
pub const MAX_UNSPLIT_CONTACTS: u32 = 48;

/// The most bodies that a patch may split, for each tile under it.
///
/// Fixed by: no test; every tile keeps room for this many bodies' sub-bodies, which costs cache.
pub const MAX_SPLIT_BODIES_PER_TILE: usize = 4;

/// The fewest constraints that are worth sharing between threads. With fewer, the hand-over costs more than it saves.
///
/// Fixed by: no test; it changes only the speed.
pub const MIN_PARALLEL_CONSTRAINTS: usize = 1500;

/// The number of contacts that a tile's lists reserve memory for, for each of its bodies.
///
/// Fixed by: no test; a dense random packing of spheres has about this many.
pub const TILE_CONTACTS_PER_BODY: f64 = 3.0;

/// The number of contacts that the lists of a patch between two subtrees reserve memory for, in units of `n^(2/3)`,
/// where `n` is the number of bodies in those subtrees.
///
/// Fixed by: no test; it estimates the contacts across a plane through a dense packing of spheres.
pub const CUT_CONTACTS_PER_BODY: f64 = 1.5;

/// The tiles in a block, which is a power of two. Smaller blocks can go to more ranks, but put more contacts into
/// interfaces, whose bodies are copied in every sweep.
///
/// Fixed by: the benchmarks `pile` and `million`, and `bench/ranks.py`.
pub const BLOCK_TILES: usize = 8;

/// The most blocks, which is a power of two. A larger scene has larger ones, since every rank knows the box of each.
///
/// Fixed by: the model of `bench/ranks.py`, in which each of 4,096 ranks has four.
pub const MAX_BLOCKS: usize = 16_384;

/// One sweep in this many visits the bundles whose contacts were all open in the last such sweep.
///
/// Fixed by: the benchmarks `pile` and `work`.
pub const THOROUGH_PERIOD: usize = 4;

/// The fewest constraints for which the other sweeps leave those bundles out.
///
/// Fixed by: no test; with fewer, hardly any bundle is all open.
pub const MIN_SKIPPING_CONSTRAINTS: usize = 2000;

/// How many bundles ahead a sweep prefetches. Main memory answers in the time of two or three updates of a bundle.
///
/// Fixed by: the benchmark `million`.
pub const PREFETCH_DISTANCE: usize = 4;
