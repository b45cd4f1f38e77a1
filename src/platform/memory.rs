//! Large zeroed arrays, and hints that have the processor fetch memory before it is read.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{NoUninit, Zeroable};

use crate::platform::Block;

/// A zeroed slice of `T`, in memory of its own.
///
/// Unlike a `Vec`, it reports a lack of memory as an error, and begins on a cache line. Its items are never dropped.
pub(crate) struct Pages<T> {
    block: Block,
    len: usize,
    item: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// Asks for huge pages, which make scattered access much faster.
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        Self::in_block(len, Block::on_huge_pages)
    }

    /// For an array of which little may be touched. Clearing a few huge pages takes longer than a short search may.
    pub(crate) fn zeroed_on_small_pages(len: usize) -> io::Result<Self> {
        Self::in_block(len, Block::zeroed)
    }

    fn in_block(len: usize, allocate: fn(usize) -> io::Result<Block>) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= CACHE_LINE) };
        let bytes = std::alloc::Layout::array::<T>(len).map_err(|_| io::ErrorKind::OutOfMemory)?.size();
        Ok(Self { block: allocate(bytes)?, len, item: PhantomData })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `in_block` has made the block large enough and aligned for `len` items, for which its zeroes are
        // valid. The block lives as long as `self`, and nothing else reaches it.
        unsafe { std::slice::from_raw_parts(self.block.as_ptr().cast(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.block.as_ptr().cast(), self.len) }
    }
}

/// The bytes that a processor fetches at once.
pub(crate) const CACHE_LINE: usize = 64;

/// Hints that `item` will be read soon. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(item: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction belongs to SSE, which every x86-64 processor has, and it never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(item.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm processor has the instruction, which never faults and changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) item, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = item;
}

/// Does the job of [`prefetch`] in WebAssembly, which has no such instruction, and nothing elsewhere.
///
/// It reads a byte of each of `items`. The loop is so short that the processor waits for many of them at once, while
/// in a loop that also works on each it would wait for a few at a time.
#[inline(always)]
pub(crate) fn touch<'a, T: NoUninit>(items: impl IntoIterator<Item = &'a T>) {
    if cfg!(target_family = "wasm") {
        std::hint::black_box(items.into_iter().fold(0, |sum, item| sum ^ bytemuck::bytes_of(item)[0]));
    }
}

/// Memory that will be read soon, to be hinted at a few lines at a time: a long burst of hints stalls the processor.
pub(crate) struct Prefetcher(*const u8);

impl Prefetcher {
    /// Any address will do.
    #[inline(always)]
    pub(crate) fn at<T>(first: *const T) -> Self {
        Self(first.cast())
    }

    #[inline(always)]
    pub(crate) fn fetch(&mut self, lines: usize) {
        for _ in 0..lines {
            prefetch(self.0);
            self.0 = self.0.wrapping_add(CACHE_LINE);
        }
    }
}
