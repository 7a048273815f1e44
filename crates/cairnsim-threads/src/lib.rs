//! Fork-join parallelism on the current rayon pool, with threads that spin instead of sleeping while they wait.
//!
//! A step forks every few tens of microseconds. Rayon puts an idle thread to sleep after about as long, and waking it
//! costs more than the wait, above all in a virtual machine. Here a waiting thread runs other jobs or yields its time
//! slice to the operating system, so other processes on a busy computer still get their share.
//!
//! This crate is an implementation detail of `cairnsim`, which is the supported API.

use cairnsim_tuning::threads::MAX_SPIN;
use rayon::Yield;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Sets a flag when it is dropped, even by a panic, so that no other thread keeps spinning on that flag.
struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        // `Relaxed` is enough, because rayon's own join synchronises the results.
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs the pool's other jobs until `flag` is set, or until there has been no job for [`MAX_SPIN`].
fn work_until(flag: &AtomicBool) {
    let mut idle_since = None;
    while !flag.load(Ordering::Relaxed) {
        if rayon::yield_now() == Some(Yield::Executed) {
            idle_since = None;
        } else if idle_since.get_or_insert_with(Instant::now).elapsed() < MAX_SPIN {
            std::thread::yield_now();
        } else {
            return;
        }
    }
}

/// Runs `work` on one thread of the pool, while the other threads spin so that they can take its forks at once.
pub fn with_awake_workers<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let done = AtomicBool::new(false);
    rayon::scope(|scope| {
        let _set_done = SetOnDrop(&done);
        for _ in 1..rayon::current_num_threads() {
            scope.spawn(|_| work_until(&done));
        }
        work()
    })
}

/// Runs `a` and `b`, in parallel if a thread is free, and returns both results.
pub fn join<A: Send, B: Send>(
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    let done = AtomicBool::new(false);
    let first = || {
        let result = a();
        work_until(&done);
        result
    };
    let second = || {
        let _set_done = SetOnDrop(&done);
        b()
    };
    rayon::join(first, second)
}

/// Computes `f(index, item)` for each item in parallel, and returns the results in order. The items are halved
/// recursively, so a thread tends to get the same ones in each call, and to find their data in its cache.
pub fn map<T: Send, R: Send>(
    items: impl Iterator<Item = T>,
    f: impl Fn(usize, T) -> R + Sync,
) -> Vec<R> {
    let mut items = items.map(|item| (Some(item), None));
    let Some(mut first) = items.next() else { return Vec::new() };
    // A small scene has one tile, and maps it dozens of times in a step, so that case allocates no list of tasks.
    let Some(second) = items.next() else {
        run(std::slice::from_mut(&mut first), 0, &f);
        return first.1.map_or_else(Vec::new, |result| vec![result]);
    };
    let mut tasks: Vec<_> = [first, second].into_iter().chain(items).collect();
    run(&mut tasks, 0, &f);
    tasks.into_iter().filter_map(|(_, result)| result).collect()
}

/// Replaces the item of each task by its result. `first` is the index of the first task.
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
