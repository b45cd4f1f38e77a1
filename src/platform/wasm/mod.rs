//! The platform code for WebAssembly, which has one thread, no files, and a memory that never shrinks.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU8;

use bytemuck::Zeroable;

use crate::platform::Instant;
use crate::platform::control::StopToken;

/// A block of zeroed bytes, aligned to a cache line.
pub(crate) struct Block(Box<[CacheLine]>);

/// One cache line of memory. Its bytes are atomics so that they may be written through a shared reference.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct CacheLine([AtomicU8; 64]);

impl Block {
    pub(crate) fn zeroed(bytes: usize) -> io::Result<Self> {
        let lines = bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<CacheLine>()));
        lines.map(Self).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }

    /// The same as [`Block::zeroed`], since WebAssembly has no huge pages.
    pub(crate) fn on_huge_pages(bytes: usize) -> io::Result<Self> {
        Self::zeroed(bytes)
    }

    /// Returns a pointer to the first byte, which is valid for reads and writes as long as the block lives.
    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }
}

/// Always returns true. Checking would take a trial allocation, and WebAssembly never gives memory back. So a lack of
/// memory is detected only when a real allocation fails.
pub(crate) fn has_address_space(_: usize) -> bool {
    true
}

pub(crate) fn memory_limit() -> Option<usize> {
    None
}

/// Returns a seed made by hashing the current time, so it differs from run to run. It also differs from call to call,
/// because each `RandomState` hashes with different keys.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}

/// Runs `work` immediately on the current thread, since WebAssembly has no other threads.
pub(crate) fn in_background(_: &str, work: impl FnOnce()) -> io::Result<()> {
    work();
    Ok(())
}

/// Calls only `lead`, since WebAssembly has no helper threads.
pub(crate) fn with_helpers<T>(_: impl Iterator<Item = usize>, _: &dyn Fn(usize), lead: impl FnOnce() -> T) -> T {
    lead()
}

pub(crate) fn default_table_folder() -> PathBuf {
    PathBuf::new()
}

pub(crate) fn peek_file(_: &Path, _: usize) -> io::Result<(Vec<u8>, usize)> {
    Err(no_files())
}

pub(crate) fn read_file(_: &Path, _: usize, _: &mut [u8], _: bool) -> io::Result<u32> {
    Err(no_files())
}

pub(crate) fn store_file(_: &Path, _: &[u8], _: Option<&BuildLock>) -> io::Result<()> {
    Err(no_files())
}

fn no_files() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "WebAssembly has no files")
}

/// The lock for building a table. In WebAssembly no other process shares a table, so no lock is needed, and this enum
/// has no variants.
pub(crate) enum BuildLock {}

impl BuildLock {
    pub(crate) fn acquire(_: &Path, _: &StopToken, _: &mut dyn FnMut(PathBuf)) -> Option<Self> {
        None
    }

    pub(crate) fn touch(&self) {}
}
