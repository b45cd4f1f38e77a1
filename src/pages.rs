//! Large zeroed arrays, taken straight from the operating system.
//!
//! Unlike a `Vec`, such an array costs nothing until it is touched, reports a lack of memory as an
//! error, and goes back to the system whole.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A zeroed slice of `T` in its own mapping.
pub(crate) struct Pages<T> {
    map: MmapMut,
    used: Range<usize>,
    element: PhantomData<T>,
}

impl<T: Pod> Pages<T> {
    /// Asks for huge pages where the system has them, which makes scattered access much faster.
    pub(crate) fn zeroed(len: usize) -> io::Result<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len * size_of::<T>();
        let map = MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        #[cfg(target_os = "linux")]
        if let Err(error) = map.advise(memmap2::Advice::HugePage) {
            log::debug!("no huge pages: {error}");
        }
        let start = map.as_ptr().addr().next_multiple_of(HUGE_PAGE) - map.as_ptr().addr();
        Ok(Self { map, used: start..start + bytes, element: PhantomData })
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.map[self.used.clone()])
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.map[self.used.clone()])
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

/// Memory that will be read soon, to be hinted at a few lines at a time: a long burst of hints stalls the processor.
pub(crate) struct Lines(*const u8);

impl Lines {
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
