//! What several test files share.
#![allow(dead_code)]

use fearless_simd::Level;
use quantum_reservoir::base::random;
use rand::RngExt;

/// Every SIMD level that this machine runs.
pub fn levels() -> Vec<Level> {
    #[allow(unused_mut)]
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        Level::new()
            .as_avx2()
            .map(Level::Avx2)
            .into_iter()
            .chain(Level::new().as_sse4_2().map(Level::Sse4_2)),
    );
    levels
}

/// Seeded values, uniform in `range`.
pub fn uniform(count: usize, range: std::ops::Range<f32>, seed: u32) -> Vec<f32> {
    let mut random = random::stream(seed, "test", 0);
    (0..count).map(|_| random.random_range(range.clone())).collect()
}

pub fn l1_distance(fast: &[f32], exact: &[f64]) -> f64 {
    assert_eq!(fast.len(), exact.len());
    fast.iter().zip(exact).map(|(&a, b)| (f64::from(a) - b).abs()).sum()
}

/// The oracle's known answers.
pub fn vectors() -> serde_json::Value {
    serde_json::from_str(include_str!("../fixtures/vectors.json")).unwrap()
}

/// The same `cases` on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
