//! How long the random tests run. The unit tests include this file too.

/// Returns how many rounds a random test plays: `default` times the environment variable `ZLAPMY_LWA_TEST_SCALE`.
pub(crate) fn rounds(default: u64) -> u64 {
    default * std::env::var("ZLAPMY_LWA_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}
