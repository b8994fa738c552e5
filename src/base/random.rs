//! Seeded random streams. Course links depend on them, so a stream must never change.

use rand::SeedableRng;

/// PCG-XSH-RR 64/32: the same numbers on every platform, and quick in WebAssembly.
pub type Random = rand_pcg::Pcg32;

/// The stream for one `purpose` and one `index` (a sample, an epoch, a draw of disorder). Streams
/// are independent, so results do not depend on which worker draws them, or in what order.
pub fn stream(seed: u32, purpose: &str, index: u64) -> Random {
    let bytes = purpose.bytes().chain(seed.to_le_bytes()).chain(index.to_le_bytes());
    let fnv1a =
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, b| (hash ^ u64::from(b)).wrapping_mul(0x100_0000_01b3));
    Random::seed_from_u64(fnv1a)
}

/// A seed from the system's entropy, for when the user asks for a new one.
pub fn fresh_seed() -> crate::Result<u32> {
    getrandom::u32()
        .map_err(|error| crate::Error::Settings(format!("the system gave no random seed: {error}")))
}
