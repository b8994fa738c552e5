//! The dot product of bytes, which VNNI and relaxed SIMD do in one instruction.

use fearless_simd::prelude::*;

/// Adds to each lane of `sums` the products of its four bytes in `signed` and in `small`.
/// Those of `small` must be from 0 to 127, the range in which all instruction sets agree.
#[inline(always)]
pub fn add_dots<S: Simd>(simd: S, sums: S::i32s, signed: S::i8s, small: S::i8s) -> S::i32s {
    /// Calls `$kernel` with the vectors as the types of one level.
    #[allow(unused_macros)]
    macro_rules! call {
        ($kernel:path, $level:expr, $sums:ident, $bytes:ident) => {{
            use fearless_simd::{$bytes, $sums};
            let sums = $sums::from_slice($level, sums.as_slice()).into();
            let signed = $bytes::from_slice($level, signed.as_slice()).into();
            let small = $bytes::from_slice($level, small.as_slice()).into();
            let sums: $sums<_> = $kernel($level, sums, signed, small).simd_into($level);
            S::i32s::from_slice(simd, sums.as_slice())
        }};
    }
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx512(level) => call!(x86::vnni, level, i32x16, i8x64),
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx2(level) => call!(x86::avx2, level, i32x8, i8x32),
        #[cfg(target_feature = "relaxed-simd")]
        fearless_simd::Level::WasmSimd128(level) => call!(relaxed, level, i32x4, i8x16),
        #[allow(unreachable_patterns)]
        _ => {
            let signed: S::i16s = signed.bitcast();
            let small: S::i16s = small.bitcast();
            let even = (signed << 8 >> 8).pairwise_dot_product(small & 0xff);
            let odd = (signed >> 8).pairwise_dot_product(small >> 8);
            sums + even + odd
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn vnni(_level: Avx512, sums: __m512i, signed: __m512i, small: __m512i) -> __m512i {
            _mm512_dpbusd_epi32(sums, small, signed)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn avx2(_level: Avx2, sums: __m256i, signed: __m256i, small: __m256i) -> __m256i {
            let pairs = _mm256_maddubs_epi16(small, signed);
            _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }
    );
}

#[cfg(target_feature = "relaxed-simd")]
use std::arch::wasm32::{i32x4_relaxed_dot_i8x16_i7x16_add, v128};

#[cfg(target_feature = "relaxed-simd")]
#[inline(always)]
fn relaxed(_: fearless_simd::WasmSimd128, sums: v128, signed: v128, small: v128) -> v128 {
    i32x4_relaxed_dot_i8x16_i7x16_add(signed, small, sums)
}
