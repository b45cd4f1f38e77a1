//! The code that differs between native and WebAssembly builds: memory, threads, files, chance and the time.
//!
//! `native` and `wasm` offer the same items, and this is the one place that chooses between them.

#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "wasm/mod.rs")]
mod target;

pub(crate) mod control;
pub(crate) mod memory;

pub(crate) use self::target::{
    Block, BuildLock, default_table_folder, has_address_space, in_background, memory_limit, peek_file, random_seed,
    read_file, store_file, with_helpers,
};
use crate::platform::control::{Clock, Instant};

/// Whether a SIMD register has only 128 bits, so that a 256-bit vector takes two registers.
pub(crate) const HAS_NARROW_VECTORS: bool = cfg!(target_family = "wasm");

/// The real time.
#[derive(Debug)]
pub(crate) struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Instant {
        Instant::now()
    }

    fn park_until(&self, deadline: Instant) {
        std::thread::park_timeout(deadline.saturating_duration_since(Instant::now()));
    }
}
