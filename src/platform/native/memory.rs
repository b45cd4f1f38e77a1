//! Memory straight from the system, and how much of it this process may have.

use std::io;
use std::path::Path;

use memmap2::{MmapMut, MmapRaw};

/// Zeroed bytes that begin on a cache line. They cost nothing until they are touched, and go back to the system whole.
pub(crate) struct Block {
    map: MmapRaw,
    /// Where in the mapping the bytes begin.
    start: usize,
}

impl Block {
    pub(crate) fn zeroed(bytes: usize) -> io::Result<Self> {
        Ok(Self { map: MmapMut::map_anon(bytes)?.into(), start: 0 })
    }

    /// As [`Block::zeroed`], on huge pages where the system has them.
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

    /// The first byte. The bytes may be read and written through it for as long as the block lives.
    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut u8 {
        self.map.as_mut_ptr().wrapping_add(self.start)
    }
}

/// Whether the system would grant so many more bytes of address space.
pub(crate) fn has_address_space(bytes: usize) -> bool {
    Block::on_huge_pages(bytes).is_ok()
}

/// The bytes past which a Linux control group, as in a container, would end this process.
pub(crate) fn memory_limit() -> Option<usize> {
    let groups = std::fs::read_to_string("/proc/self/cgroup").ok()?;
    group_limit(Path::new("/sys/fs/cgroup"), &groups)
}

/// The lowest memory limit of the Linux control `groups`, of either version, and of those above them.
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
    fn the_lowest_limit_on_the_way_up_counts() {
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
