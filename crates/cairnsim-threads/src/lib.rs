//! Fork-join on the current rayon pool, with threads that stay awake while they wait.
//!
//! A step forks every few tens of microseconds. Rayon puts a thread to sleep after about as long,
//! and waking it costs more than the wait did, above all in a virtual machine. Here a waiting thread
//! takes other work or yields its time slice, so a busy machine is not starved either.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

use rayon::Yield;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A spare thread that has had no work for this long is left to sleep.
const PATIENCE: Duration = Duration::from_millis(1);

/// Raises a flag when dropped, so that a panic cannot leave another thread waiting.
struct Raise<'a>(&'a AtomicBool);

impl Drop for Raise<'_> {
    fn drop(&mut self) {
        // The flag carries no data: rayon's own join hands over the results.
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs other jobs until `flag` is raised or none has come for a while.
fn help_until(flag: &AtomicBool) {
    let mut idle_since = None;
    while !flag.load(Ordering::Relaxed) {
        if rayon::yield_now() == Some(Yield::Executed) {
            idle_since = None;
        } else if idle_since.get_or_insert_with(Instant::now).elapsed() < PATIENCE {
            std::thread::yield_now();
        } else {
            return;
        }
    }
}

/// Runs `work` on a thread of the pool, and keeps the others ready for its forks.
pub fn with_awake_workers<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let done = AtomicBool::new(false);
    rayon::scope(|scope| {
        let _raise = Raise(&done);
        for _ in 1..rayon::current_num_threads() {
            scope.spawn(|_| help_until(&done));
        }
        work()
    })
}

/// Runs both, in parallel if a thread is free.
pub fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    let done = AtomicBool::new(false);
    let first = || {
        let result = a();
        help_until(&done);
        result
    };
    let second = || {
        let _raise = Raise(&done);
        b()
    };
    rayon::join(first, second)
}

/// `f` of each item and its index, computed in parallel and returned in order. Items are halved
/// recursively, so a thread tends to get the same ones each time, and to find them in its cache.
pub fn map<T: Send, R: Send>(
    items: impl Iterator<Item = T>,
    f: impl Fn(usize, T) -> R + Sync,
) -> Vec<R> {
    let mut tasks: Vec<_> = items.map(|item| (Some(item), None)).collect();
    run(&mut tasks, 0, &f);
    tasks.into_iter().filter_map(|(_, result)| result).collect()
}

fn run<T: Send, R: Send>(
    tasks: &mut [(Option<T>, Option<R>)],
    first: usize,
    f: &(impl Fn(usize, T) -> R + Sync),
) {
    match tasks {
        [] => {}
        [(item, result)] => *result = item.take().map(|item| f(first, item)),
        _ => {
            let middle = tasks.len() / 2;
            let (lower, upper) = tasks.split_at_mut(middle);
            join(|| run(lower, first, f), || run(upper, first + middle, f));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_when_many_callers_share_a_pool() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
        let squares = |count| with_awake_workers(|| map(0..count, |index, item| index * item));
        let all = pool.install(|| map(0..40, |_, count| squares(count)));
        for (count, squares) in all.into_iter().enumerate() {
            assert!(squares.into_iter().eq((0..count).map(|k| k * k)));
        }
    }

    #[test]
    #[should_panic = "in the second half"]
    fn a_panic_reaches_the_caller() {
        with_awake_workers(|| join(|| (), || panic!("in the second half")));
    }
}
