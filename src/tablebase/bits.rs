//! Filters items into a bit mask, with no branch and no conditional store for each item.
//!
//! As a security measure, most virtual machines make every load from memory wait until the addresses of all earlier
//! stores are known. The common branchless filter, `out[len] = item; len += keep`, then handles one cache miss at a
//! time. The solver's loops therefore first record in a bit mask which items to keep, and store the items afterwards.

/// An iterator over the indexes of the set bits of a word, in ascending order.
#[derive(Clone, Copy, Default)]
pub(super) struct Bits(pub(super) u64);

impl Bits {
    pub(super) const CAPACITY: usize = u64::BITS as usize;

    /// Returns the indexes of the `items` that pass `test`. There may be at most [`Bits::CAPACITY`] items.
    #[inline(always)]
    pub(super) fn matching<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> bool) -> Self {
        let mut bits = 0;
        for (place, item) in items.into_iter().enumerate() {
            bits |= u64::from(test(item)) << place;
        }
        Self(bits)
    }
}

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = std::num::NonZeroU64::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(place as usize)
    }
}
