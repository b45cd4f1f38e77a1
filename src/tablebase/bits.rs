//! Choosing among items without a branch for each, and without a store that waits for the choice.
//!
//! Most virtual machines, for safety, make every load wait until the addresses of all earlier stores are known. A
//! loop that keeps an item by advancing its write position then runs one cache miss at a time. So the solver's loops
//! note their choices as bits first, and store afterwards.

/// The places of the set bits of a word, rising.
#[derive(Clone, Copy, Default)]
pub(super) struct Bits(pub(super) u64);

impl Bits {
    pub(super) const CAPACITY: usize = u64::BITS as usize;

    /// The places of the `items` that pass `test`. There may be at most [`Bits::CAPACITY`].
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
