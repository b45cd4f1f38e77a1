//! Large zero-initialised arrays, and prefetching.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::{NoUninit, Zeroable};

use crate::platform::{Block, PREFETCHES_BY_READING};

/// A zero-initialised slice of `T` that owns its memory.
///
/// Unlike a `Vec`, it returns an error if the allocation fails, and is aligned to a cache line. Its items are never
/// dropped.
pub(crate) struct Pages<T> {
    block: Block,
    len: usize,
    item: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// Allocates `len` items, on huge pages if possible. Huge pages make random access much faster.
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        Self::in_block(len, Block::on_huge_pages)
    }

    /// Allocates `len` items on normal pages. Use this if only a small part of the array may ever be accessed. The
    /// system zeroes a whole page on its first access, and zeroing even a few huge pages can exceed the time limit of a
    /// short search.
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
        // SAFETY: `in_block` allocated the block with the size and alignment for `len` items, and `T: Zeroable` makes
        // zero bytes valid items. The block lives as long as `self`, and nothing else has a pointer to it.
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

/// The size of a processor's cache line, in bytes.
pub(crate) const CACHE_LINE: usize = 64;

/// Asks the processor to load `item` into its cache. The pointer does not have to be valid.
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

/// Loads `items` into the processor's cache in WebAssembly, where [`prefetch`] has no instruction to use. On other
/// targets this does nothing.
///
/// It reads one byte of each item. The loop body is so short that the processor can wait for many cache misses at once.
/// If the same loop also processed each item, the processor could wait for only a few at once.
#[inline(always)]
pub(crate) fn touch<'a, T: NoUninit>(items: impl IntoIterator<Item = &'a T>) {
    if PREFETCHES_BY_READING {
        std::hint::black_box(items.into_iter().fold(0, |sum, item| sum ^ bytemuck::bytes_of(item)[0]));
    }
}

/// Prefetches a range of memory a few cache lines at a time, because a long burst of prefetches stalls the processor.
pub(crate) struct Prefetcher(*const u8);

impl Prefetcher {
    /// Starts at the address `first`, which does not have to be valid.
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
