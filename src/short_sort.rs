//! A sort for short lists, such as the moves of one position.
//!
//! Each use of the standard library's sorts compiles to about 20 KB. Ours would add up to a fifth of the engine's code,
//! all of which a browser must load before the first move.

pub(crate) trait ShortSort<T> {
    /// A stable insertion sort, which asks for each item's `key` once. Its time grows with the square of the length.
    fn short_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> ShortSort<T> for [T] {
    fn short_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if self.len() < 2 {
            return;
        }
        let mut keys = Vec::from_iter(self.iter().map(key));
        for next in 1..keys.len() {
            let mut place = next;
            while place > 0 && keys[place] < keys[place - 1] {
                keys.swap(place, place - 1);
                self.swap(place, place - 1);
                place -= 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_equals_the_standard_stable_sort(mut items in prop::collection::vec((0..5u8, any::<u8>()), 0..50)) {
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            items.short_sort_by_key(|item| item.0);
            prop_assert_eq!(items, expected);
        }
    }
}
