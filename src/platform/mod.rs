//! Everything that differs between native and WebAssembly builds. Other modules use the items here instead of testing
//! the target themselves.
//!
//! | | native | WebAssembly |
//! |---|---|---|
//! | large arrays | anonymous memory maps, on huge pages if possible | the heap, which never shrinks |
//! | threads | background threads and search helpers | one thread: background work runs at once |
//! | table files | a cache folder, with a lock for builds | none: file access returns an error |
//! | random seeds | the system's generator | a hash of the current time |
//! | [`Instant`] | the standard library's | JavaScript's clock |
//! | prefetching | a processor instruction | an ordinary read, see [`memory::touch`] |
//!
//! The first four rows are implemented in `native/` and in `wasm/`, which export the same items. This file selects
//! one of the two folders, and the clock. Two modules are the same on every target: [`control`] has stop tokens and
//! deadlines, and [`memory`] has zeroed arrays and prefetching.

#[cfg_attr(not(target_family = "wasm"), path = "native/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "wasm/mod.rs")]
mod target;

pub(crate) mod control;
#[cfg(web_worker)]
#[path = "wasm/host_clock.rs"]
mod host_clock;
pub(crate) mod memory;

/// A point in time. In a native build this is the standard library's `Instant`. In a browser that type would panic, so
/// the crate `web_time` is used, which reads JavaScript's clock through `wasm-bindgen`. The build for the project's own
/// web site (`cfg(web_worker)`) uses `host_clock` instead.
#[cfg(not(web_worker))]
pub(crate) use web_time::Instant;

pub(crate) use self::control::SystemClock;
#[cfg(web_worker)]
pub(crate) use self::host_clock::Instant;
pub(crate) use self::target::{
    Block, BuildLock, default_table_folder, has_address_space, in_background, memory_limit, peek_file, random_seed,
    read_file, store_file, with_helpers,
};

/// The most memory that the caches of decoded table values may take, apart from the first few megabytes of each table's
/// cache. WebAssembly never returns memory, and a phone's browser closes a page that takes too much of it.
pub(crate) const MAX_CACHE_BYTES: usize = if cfg!(target_family = "wasm") { 8 << 20 } else { usize::MAX };

/// Whether a SIMD register has only 128 bits, so that a 256-bit vector takes two registers.
pub(crate) const HAS_NARROW_VECTORS: bool = cfg!(target_family = "wasm");

/// Whether [`memory::touch`] must read the memory, because the target has no prefetch instruction.
const PREFETCHES_BY_READING: bool = cfg!(target_family = "wasm");
