//! Allocates memory directly from the operating system, and finds this process's memory limits.

use std::io;
use std::path::Path;

use memmap2::{MmapMut, MmapRaw};

/// A block of zeroed bytes, aligned to a cache line. A page uses no physical memory until it is accessed, and dropping
/// the block returns all of it to the system.
pub(crate) struct Block {
    map: MmapRaw,
    /// The offset in `map` at which the block begins.
    start: usize,
}

impl Block {
    pub(crate) fn zeroed(bytes: usize) -> io::Result<Self> {
        Ok(Self { map: MmapMut::map_anon(bytes)?.into(), start: 0 })
    }

    /// Like [`Block::zeroed`], but uses huge pages if the system supports them.
    pub(crate) fn on_huge_pages(bytes: usize) -> io::Result<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        let Self { map, .. } = Self::zeroed(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        let address = map.as_ptr().addr();
        Ok(Self { map, start: address.next_multiple_of(HUGE_PAGE) - address })
    }

    /// Returns a pointer to the first byte, which is valid for reads and writes as long as the block lives.
    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut u8 {
        self.map.as_mut_ptr().wrapping_add(self.start)
    }
}

/// Returns whether the process can get `bytes` more bytes of address space, by trying to map them.
pub(crate) fn has_address_space(bytes: usize) -> bool {
    Block::on_huge_pages(bytes).is_ok()
}

/// Returns the memory limit in bytes of this process's Linux cgroup, as set by a container. The process is killed if it
/// exceeds the limit. Returns `None` if there is no limit.
pub(crate) fn memory_limit() -> Option<usize> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    group_limit(Path::new("/sys/fs/cgroup"), &groups)
}

/// Returns the lowest memory limit among the cgroups (v1 or v2) listed in `groups`, and their ancestors. `groups` is
/// the text of `/proc/self/cgroup`, and `root` is where the cgroups are mounted.
fn group_limit(root: &Path, groups: &str) -> Option<usize> {
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group| std::fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(group).ancestors().filter_map(limit).min()
    });
    limits.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_of_a_cgroup_and_its_ancestors_applies() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            ("memory.max", "max"),
            ("pod/memory.max", "100"),
            ("pod/engine/memory.max", "200"),
            ("memory/memory.limit_in_bytes", "300"),
        ];
        for (file, limit) in files {
            std::fs::create_dir_all(root.path().join(file).parent().unwrap()).unwrap();
            std::fs::write(root.path().join(file), format!("{limit}\n")).unwrap();
        }
        assert_eq!(group_limit(root.path(), "0::/pod/engine\n"), Some(100));
        assert_eq!(group_limit(root.path(), "5:cpu:/pod\n4:memory:/docker/engine\n"), Some(300));
        assert_eq!(group_limit(root.path(), "0::/\n"), None);
    }
}
