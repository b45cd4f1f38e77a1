//! [`ShardedMap`]: a hash map for millions of positions, which grows in small steps.

use rustc_hash::FxHashMap;

/// A map from the keys of positions to values, spread over many hash maps.
///
/// A single hash map would pause for milliseconds each time that it grows, which could make the engine miss a move's
/// deadline. It would also need memory for its old and its new table at once.
#[derive(Debug)]
pub(super) struct ShardedMap<V> {
    /// Empty until the first value is inserted.
    shards: Vec<FxHashMap<u64, V>>,
    len: usize,
}

/// The number of hash maps. It is a prime, so that every bit of a key has a part in choosing the map.
const SHARDS: usize = 61;

fn shard_index(key: u64) -> usize {
    (key % SHARDS as u64) as usize
}

impl<V> ShardedMap<V> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn contains(&self, key: u64) -> bool {
        self.shards.get(shard_index(key)).is_some_and(|shard| shard.contains_key(&key))
    }

    /// Returns the value for `key`, after inserting the result of `new` if there is none.
    pub(super) fn get_or_insert_with(&mut self, key: u64, new: impl FnOnce() -> V) -> &mut V {
        self.shards.resize_with(SHARDS, FxHashMap::default);
        self.shards[shard_index(key)].entry(key).or_insert_with(|| {
            self.len += 1;
            new()
        })
    }
}

impl ShardedMap<()> {
    /// Adds `key` to this set of keys, and returns whether it is new.
    pub(super) fn insert(&mut self, key: u64) -> bool {
        let len = self.len;
        self.get_or_insert_with(key, || ());
        self.len > len
    }
}

impl<V> Default for ShardedMap<V> {
    fn default() -> Self {
        Self { shards: Vec::new(), len: 0 }
    }
}
