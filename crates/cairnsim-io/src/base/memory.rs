//! The limit on this process's memory, so that a scene that would not fit is refused before it is allocated.

use super::messages::short;
use std::sync::LazyLock;
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that the program takes before it has any body.
const PROGRAM: u64 = 30_000_000;

/// The lowest limit on memory, in bytes, with the words by which messages say where that limit comes from.
static LIMIT: LazyLock<Option<(u64, &str)>> = LazyLock::new(|| {
    let all =
        system_limits().into_iter().flatten().chain(ulimits().map(|it| (it, "`ulimit` allows")));
    all.filter(|&(bytes, _)| bytes > 0).min()
});

/// The computer's memory with its swap, and the limit of the process's control group, in bytes. Zero means no limit.
fn system_limits() -> Option<[(u64, &'static str); 2]> {
    let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    let group = system.process(own).and_then(Process::cgroup_limits).map(|it| it.total_memory);
    Some([
        (system.total_memory() + system.total_swap(), "this machine has"),
        (group.filter(|&limit| limit < system.total_memory()).unwrap_or(0), "this job may use"),
    ])
}

#[cfg(unix)]
fn ulimits() -> impl Iterator<Item = u64> {
    [rlimit::Resource::AS, rlimit::Resource::DATA].into_iter().flat_map(|it| it.get_soft())
}

#[cfg(not(unix))]
fn ulimits() -> impl Iterator<Item = u64> {
    std::iter::empty()
}

/// Formats the total memory that the program takes when its data take `bytes`.
pub(crate) fn total(bytes: u64) -> String {
    amount(bytes + PROGRAM)
}

fn amount(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ ..1e9 => format!("{} MB", short((bytes / 1e6).round())),
        bytes => format!("{} GB", short(bytes / 1e9)),
    }
}

/// Returns a message if data of this many `bytes`, with the program itself, would exceed the limit on memory.
pub(crate) fn check(bytes: u64) -> Result<(), String> {
    match *LIMIT {
        Some((limit, source)) if bytes + PROGRAM > limit => Err(format!(
            "needs about {} of memory, and {source} {}; make it smaller, or give it more memory",
            total(bytes),
            amount(limit)
        )),
        _ => Ok(()),
    }
}
