//! The clock for the WebAssembly module that runs in the project's web site. The clock imports one JavaScript function
//! directly, so that the site can be built without `wasm-bindgen`.

use std::ops::Add;
use std::time::Duration;

// SAFETY: `src/web/site/module.js` supplies the function with this signature, and the function accesses no memory.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Returns the milliseconds since an arbitrary moment in the past. The value never decreases.
    safe fn now() -> f64;
}

/// A replacement for the standard library's `Instant`, with only the methods that the engine uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Instant(Duration);

impl Instant {
    pub(crate) fn now() -> Self {
        Self(Duration::from_secs_f64(now() / 1000.0))
    }

    pub(crate) fn saturating_duration_since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    pub(crate) fn checked_add(self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }

    pub(crate) fn elapsed(self) -> Duration {
        Self::now().saturating_duration_since(self)
    }
}

impl Add<Duration> for Instant {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}
