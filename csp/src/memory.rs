//! How much memory is left, so that work can stop before an allocation fails or the system ends
//! the process.

use std::path::Path;
use std::time::Duration;

use web_time::Instant;

/// What is kept in hand, whatever the size of the work.
const RESERVE: u64 = 8 << 20;
/// Less than this is taken without asking.
const SMALL: usize = 1 << 22;
/// No search fills more bytes than this in a millisecond.
const FILLED_PER_MS: u64 = 4 << 20;
const FIRST_CHECK: Duration = Duration::from_millis(10);
/// With 32 bits, this runs out before the machine's memory does.
const ADDRESS_SPACE: u64 = usize::MAX as u64;

/// For each version of control groups: its controller's name, where it is mounted, the file of the
/// limit, and the figure for what cannot be reclaimed.
const CGROUPS: [[&str; 4]; 2] = [
    ["", "/sys/fs/cgroup", "memory.max", "anon "],
    ["memory", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "],
];

/// How many more bytes this process can have: the least that the machine, its control groups, its
/// `ulimit` and its address space leave. Only Linux tells.
pub fn free_memory() -> Option<u64> {
    free_according_to(|path| read(path))
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap_or_default()
}

/// The number after `key`, in the first line that starts with that.
fn figure(text: &str, key: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(key))?.split_whitespace().next()?.parse().ok()
}

fn free_according_to(read: impl Fn(&Path) -> String) -> Option<u64> {
    let [machine, status, limits, groups] =
        ["meminfo", "self/status", "self/limits", "self/cgroup"]
            .map(|file| read(&Path::new("/proc").join(file)));
    let mut free = 1024 * (figure(&machine, "MemAvailable:")? + figure(&machine, "SwapFree:")?);
    free = free.min(ADDRESS_SPACE.saturating_sub(1024 * figure(&status, "VmSize:").unwrap_or(0)));
    for (limit, used) in [("Max address space", "VmSize:"), ("Max data size", "VmData:")] {
        if let Some((limit, used)) = figure(&limits, limit).zip(figure(&status, used)) {
            free = free.min(limit.saturating_sub(1024 * used));
        }
    }
    for [controller, mount, limit, used] in CGROUPS {
        let mut entries =
            groups.lines().filter_map(|line| line.split_once(':')?.1.split_once(":/"));
        let own = entries.find(|entry| entry.0 == controller).into_iter();
        for group in own.flat_map(|entry| Path::new(entry.1).ancestors()) {
            let file = |name| read(&Path::new(mount).join(group).join(name));
            // Version 1 has a huge number for no limit.
            if let Some(limit) = figure(&file(limit), "").filter(|&limit| limit < 1 << 60) {
                free =
                    free.min(limit.saturating_sub(figure(&file("memory.stat"), used).unwrap_or(0)));
            }
        }
    }
    Some(free)
}

/// Whether `bytes` more can be had, as far as is known.
pub(crate) fn has_room(bytes: usize) -> bool {
    bytes < SMALL || free_memory().unwrap_or(ADDRESS_SPACE).saturating_sub(RESERVE) > bytes as u64
}

/// Makes room for `more` items. A large list grows by a sixteenth, as doubling could ask for far
/// more than a [`MemoryWatch`] keeps in hand.
#[inline]
pub(crate) fn reserve<T>(list: &mut Vec<T>, more: usize) {
    if list.capacity() - list.len() < more && size_of_val(&list[..]) > 4 * SMALL {
        list.reserve_exact(more.max(list.len() / 16));
    }
}

/// Tells one search when to stop. It asks the system only as often as the memory could run out.
#[derive(Clone, Default)]
pub(crate) struct MemoryWatch {
    next_check: Option<Instant>,
    /// The resident size of the process at the first check.
    resident: Option<u64>,
}

impl MemoryWatch {
    /// Whether the next growth of the search's lists might not fit.
    pub fn is_short(&mut self) -> bool {
        let now = Instant::now();
        if now < *self.next_check.get_or_insert(now + FIRST_CHECK) {
            return false;
        }
        let resident = 1024 * figure(&read("/proc/self/status"), "VmRSS:").unwrap_or(0);
        let grown = resident.saturating_sub(*self.resident.get_or_insert(resident));
        let spare = free_memory().unwrap_or(u64::MAX).saturating_sub(RESERVE + grown / 8);
        self.next_check = Some(now + Duration::from_millis((spare / FILLED_PER_MS).clamp(1, 1000)));
        spare == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_limit_counts() {
        let mut files = Vec::new();
        let mut with = |more: &[(&'static str, &'static str)]| {
            files.extend_from_slice(more);
            free_according_to(|path| {
                let found = files.iter().rfind(|file| Path::new(file.0) == path);
                found.map_or("", |file| file.1).to_owned()
            })
        };
        assert_eq!(with(&[]), None);
        let machine = [
            ("/proc/meminfo", "MemFree: 1 kB\nMemAvailable:  90 kB\nSwapFree: 10 kB\n"),
            ("/proc/self/status", "VmSize:\t 2 kB\nVmData:\t 1 kB\n"),
            ("/proc/self/limits", "Max address space   unlimited   unlimited   bytes\n"),
            ("/proc/self/cgroup", "4:memory:/old\n3:cpu:/\n0::/jobs/this\n"),
            ("/sys/fs/cgroup/jobs/this/memory.max", "max\n"),
        ];
        assert_eq!(with(&machine), Some(102_400));
        assert_eq!(
            with(&[("/proc/self/limits", "Max address space  92048  unlimited")]),
            Some(90_000)
        );
        let parent = [
            ("/sys/fs/cgroup/jobs/memory.max", "80000\n"),
            ("/sys/fs/cgroup/jobs/memory.stat", "anon_thp 7\nanon 5000\nfile 70000\n"),
        ];
        assert_eq!(with(&parent), Some(75_000));
        // A container sees its own group as the root.
        assert_eq!(with(&[("/sys/fs/cgroup/memory/memory.limit_in_bytes", "600\n")]), Some(600));
    }

    #[test]
    fn the_address_space_is_a_limit() {
        let files = "MemAvailable: 16777216 kB\nSwapFree: 0 kB\nVmSize: 1048576 kB\n";
        let free = if usize::BITS == 32 { (3 << 30) - 1 } else { 16 << 30 };
        assert_eq!(free_according_to(|_| files.to_owned()), Some(free));
        assert!(!has_room(usize::MAX));
    }
}
