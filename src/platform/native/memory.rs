//! How much memory the system lets this process have.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// Half of the least that the machine, the process's control groups and `ulimit` allow.
pub(crate) fn default_budget() -> usize {
    const IF_UNKNOWN: u64 = 4 << 30;
    let of_system = System::new().map_or([None; 3], |mut system| {
        system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
        let container = system.cgroup_limits().map(|limits| limits.total_memory);
        [Some(system.total_memory()), container, own_control_group(&mut system)]
    });
    let least = of_system.into_iter().chain([ulimit()]).flatten().filter(|&bytes| bytes > 0).min();
    usize::try_from(least.unwrap_or(IF_UNKNOWN) / 2).unwrap_or(usize::MAX / 4)
}

/// Slurm and systemd put their limit on a group below the root, or on one of its parents.
fn own_control_group(system: &mut System) -> Option<u64> {
    let id = sysinfo::get_current_pid().ok()?;
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, nothing);
    Some(system.process(id)?.cgroup_limits()?.total_memory)
}

/// The limit of `ulimit -d` or `ulimit -v`.
#[cfg(unix)]
fn ulimit() -> Option<u64> {
    use rlimit::Resource;
    let limits = [Resource::DATA, Resource::AS].into_iter().flat_map(Resource::get_soft);
    limits.filter(|&limit| limit != rlimit::INFINITY).min()
}

#[cfg(not(unix))]
fn ulimit() -> Option<u64> {
    None
}
