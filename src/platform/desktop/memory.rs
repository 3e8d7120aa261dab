//! How much memory the system will give.

use std::{fs, path::Path};

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Whether blocks of these sizes can all be allocated just now. Memory that is never written costs
/// nothing, so the way to ask is to take it for a moment.
pub(crate) fn can_allocate_all(blocks: &[u64]) -> bool {
    let taken: Option<Vec<_>> = blocks.iter().copied().map(reserve).collect();
    // Without `black_box`, the compiler may take the allocations for granted and leave them out.
    std::hint::black_box(taken).is_some()
}

fn reserve(bytes: u64) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    block.try_reserve_exact(usize::try_from(bytes).ok()?).ok()?;
    Some(block)
}

/// The limit that the program sets itself. Here it has none.
pub(crate) fn memory_limit() -> Option<u64> {
    None
}

/// The bytes that can still be written, if the system says.
pub(crate) fn available_memory() -> Option<u64> {
    free_memory(Path::new("/")).or_else(reported_memory)
}

/// What a system with no `/proc` says. It knows nothing of a job's own limits.
fn reported_memory() -> Option<u64> {
    let wanted = RefreshKind::nothing().with_memory(MemoryRefreshKind::everything());
    let system = System::new_with_specifics(wanted).ok()?;
    Some(system.available_memory() + system.free_swap()).filter(|&bytes| bytes > 0)
}

/// The bytes that can still be written before Linux kills the process.
fn free_memory(root: &Path) -> Option<u64> {
    let machine = fs::read_to_string(root.join("proc/meminfo")).ok()?;
    let kibibytes = field(&machine, "MemAvailable:")? + field(&machine, "SwapFree:").unwrap_or(0);
    let mut free = kibibytes << 10;

    // Each line is `number:controllers:path`. Version 2 of control groups names no controllers.
    let groups = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    for line in groups.lines() {
        let (files, path) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", path] => (&VERSION_2, path),
            [_, "memory", path] => (&VERSION_1, path),
            _ => continue,
        };
        // The limit of every enclosing group applies too.
        for group in Path::new(path.trim_start_matches('/')).ancestors() {
            let in_group = files.free_memory(&root.join(files.mount).join(group));
            free = free.min(in_group.unwrap_or(u64::MAX));
        }
    }
    Some(free)
}

/// Where a version of control groups keeps its figures.
struct GroupFiles {
    mount: &'static str,
    limit: &'static str,
    /// The line of `memory.stat` that leaves out cached files, which are given up when needed.
    in_use: &'static str,
}

const VERSION_1: GroupFiles = GroupFiles {
    mount: "sys/fs/cgroup/memory",
    limit: "memory.limit_in_bytes",
    in_use: "total_rss",
};
const VERSION_2: GroupFiles =
    GroupFiles { mount: "sys/fs/cgroup", limit: "memory.max", in_use: "anon" };

impl GroupFiles {
    /// `None` if the group has no limit.
    fn free_memory(&self, group: &Path) -> Option<u64> {
        let limit: u64 = fs::read_to_string(group.join(self.limit)).ok()?.trim().parse().ok()?;
        let in_use = field(&fs::read_to_string(group.join("memory.stat")).ok()?, self.in_use)?;
        Some(limit.saturating_sub(in_use))
    }
}

/// The number that follows the word `name`.
fn field(text: &str, name: &str) -> Option<u64> {
    text.split_whitespace().skip_while(|&word| word != name).nth(1)?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_system_tells_its_free_memory() {
        assert!((1 << 20..1 << 50).contains(&reported_memory().unwrap()));
    }

    #[test]
    fn free_memory_is_the_least_of_the_machine_and_every_enclosing_group() {
        let root = tempfile::tempdir().unwrap();
        let free_after = |files: &[(&str, &str)]| {
            for (name, text) in files {
                let path = root.path().join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            free_memory(root.path())
        };
        assert_eq!(free_after(&[]), None);

        let machine = "MemFree: 1 kB\nMemAvailable:   60 kB\nSwapFree: 4 kB\n";
        assert_eq!(free_after(&[("proc/meminfo", machine)]), Some(65_536));

        let version_2 = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/memory.max", "9000\n"),
            ("sys/fs/cgroup/job/memory.stat", "anon_thp 1\nanon 2000\nfile 6000\n"),
        ];
        assert_eq!(free_after(&version_2), Some(7000));

        // A container sees its own group at the top, whatever the path says.
        let version_1 = [
            ("proc/self/cgroup", "5:cpu:/docker/1\n4:memory:/docker/1\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 500\n"),
        ];
        assert_eq!(free_after(&version_1), Some(4500));
    }
}
