//! The waiting of threads between forks.

use std::time::Duration;

/// How long a thread with no job spins before it lets rayon put it to sleep.
///
/// Fixed by: no test; it is much longer than the tens of microseconds between a step's forks, and short enough that
/// an idle pool soon stops using the processor.
pub const MAX_SPIN: Duration = Duration::from_millis(1);
