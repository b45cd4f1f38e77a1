//! WebAssembly, which has one thread, no files, and a memory that never shrinks.

#[cfg(web_worker)]
pub(super) mod host_clock;

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicU8;

use bytemuck::Zeroable;

use crate::platform::control::{Instant, StopToken};

/// Zeroed bytes that begin on a cache line.
pub(crate) struct Block(Box<[CacheLine]>);

/// The bytes are atomics so that they may be written through a shared reference.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct CacheLine([AtomicU8; 64]);

impl Block {
    pub(crate) fn zeroed(bytes: usize) -> io::Result<Self> {
        let lines = bytemuck::try_zeroed_slice_box(bytes.div_ceil(size_of::<CacheLine>()));
        lines.map(Self).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }

    /// All pages have one size here.
    pub(crate) fn on_huge_pages(bytes: usize) -> io::Result<Self> {
        Self::zeroed(bytes)
    }

    /// The first byte. The bytes may be read and written through it for as long as the block lives.
    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut u8 {
        self.0.as_ptr().cast_mut().cast()
    }
}

/// A trial would grow the memory for good, so a lack of it shows only when it is needed.
pub(crate) fn has_address_space(_: usize) -> bool {
    true
}

pub(crate) fn memory_limit() -> Option<usize> {
    None
}

/// A number that differs on each call, and on each run. Each `RandomState` has keys of its own.
pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(Instant::now())
}

/// There is no background, so this does `work` at once.
pub(crate) fn in_background(_: &str, work: impl FnOnce()) -> io::Result<()> {
    work();
    Ok(())
}

/// There are no helpers, so this only calls `lead`.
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

/// No other process shares a table, so no lock is ever held.
pub(crate) enum BuildLock {}

impl BuildLock {
    pub(crate) fn acquire(_: &Path, _: &StopToken, _: &mut dyn FnMut(PathBuf)) -> Option<Self> {
        None
    }

    pub(crate) fn touch(&self) {}
}
