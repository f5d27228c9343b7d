//! The default memory limit. In a container or a batch job, an allocation past the cgroup's limit succeeds, and the
//! kernel then kills the process.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Options;

/// The memory limit, in bytes, of a call that sets none: 1 GiB, or half of what the process's cgroup allows if
/// that is less. The other half is left to the rest of the program. The cgroup is read once.
pub fn default_memory_limit() -> u64 {
    // Not a `OnceLock`: a child that is forked while another thread fills one would wait for ever.
    static KNOWN: AtomicU64 = AtomicU64::new(0);
    if KNOWN.load(Relaxed) == 0 {
        let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
        KNOWN.store(limit_within(&memberships, Path::new("/sys/fs/cgroup")), Relaxed);
    }
    KNOWN.load(Relaxed)
}

/// Each line of `memberships` is `number:controllers:path`. Version 2 of cgroups names no controller.
fn limit_within(memberships: &str, mount: &Path) -> u64 {
    let groups = memberships.lines().filter_map(|line| match line.split_once(':')?.1.split_once(":/")? {
        ("", path) => Some(("", path, "memory.max")),
        ("memory", path) => Some(("memory", path, "memory.limit_in_bytes")),
        _ => None,
    });
    // Any group above may hold the limit, as a Slurm job does for its steps. Inside a container, only the top exists.
    let files = groups.flat_map(|(folder, path, name)| {
        Path::new(path).ancestors().map(move |group| mount.join(folder).join(group).join(name))
    });
    let limits = files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse::<u64>().ok());
    limits.map(|limit| limit / 2).fold(Options::DEFAULT_MEMORY_LIMIT, u64::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_is_half_of_the_tightest_limit_above_the_process() {
        let mount = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("job/memory.max", "600000000\n"),
            ("job/step/memory.max", "800000000\n"),
            ("job/step/task/memory.max", "max\n"),
            ("large/memory.max", "64000000000\n"),
            ("memory/memory.limit_in_bytes", "400000000\n"),
            ("memory/job/memory.limit_in_bytes", "200000000\n"),
        ] {
            let file = mount.path().join(file);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        for (memberships, limit) in [
            ("0::/job/step/task\n", 300_000_000),
            ("0::/large\n", 1 << 30),
            ("5:cpu,cpuacct:/job\n4:memory:/job\n0::/\n", 100_000_000),
            ("4:memory:/docker/unseen\n", 200_000_000),
            ("5:cpu:/job\n", 1 << 30),
            ("", 1 << 30),
        ] {
            assert_eq!(limit_within(memberships, mount.path()), limit, "{memberships}");
        }
    }
}
