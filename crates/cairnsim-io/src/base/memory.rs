//! The memory that this process may use.

use super::messages::short;
use std::sync::LazyLock;
use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The bytes that the program takes before it has any body.
const PROGRAM: u64 = 30_000_000;

/// In bytes, with what sets it.
static LIMIT: LazyLock<Option<(u64, &str)>> = LazyLock::new(|| {
    let all =
        system_limits().into_iter().flatten().chain(ulimits().map(|it| (it, "`ulimit` allows")));
    all.filter(|&(bytes, _)| bytes > 0).min()
});

/// That of the machine, and that of the process's control group. Zero stands for none.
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

/// For people to read: all that the program takes when its data take so many `bytes`.
pub(crate) fn in_all(bytes: u64) -> String {
    amount(bytes + PROGRAM)
}

fn amount(bytes: u64) -> String {
    match bytes as f64 {
        bytes @ ..1e9 => format!("{} MB", short((bytes / 1e6).round())),
        bytes => format!("{} GB", short(bytes / 1e9)),
    }
}

/// Refuses data of so many `bytes` if they would not fit.
pub(crate) fn check(bytes: u64) -> Result<(), String> {
    match *LIMIT {
        Some((limit, source)) if bytes + PROGRAM > limit => Err(format!(
            "needs about {} of memory, and {source} {}; make it smaller, or give it more memory",
            in_all(bytes),
            amount(limit)
        )),
        _ => Ok(()),
    }
}
