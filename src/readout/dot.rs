//! The dot product of bytes, which VNNI and relaxed SIMD do in one instruction.

use fearless_simd::prelude::*;

/// Adds to each lane of `sums` the products of its four bytes in `signed` and in `small`.
/// Those of `small` must be from 0 to 127, the range in which all instruction sets agree.
#[inline(always)]
pub fn add_dots<S: Simd>(simd: S, sums: S::i32s, signed: S::i8s, small: S::i8s) -> S::i32s {
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx512(level) => {
            x86::same(x86::vnni(level, x86::same(sums), x86::same(signed), x86::same(small)))
        }
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx2(level) => {
            x86::same(x86::avx2(level, x86::same(sums), x86::same(signed), x86::same(small)))
        }
        #[cfg(target_feature = "relaxed-simd")]
        fearless_simd::Level::WasmSimd128(_) => {
            use fearless_simd::{i8x16, i32x4};
            let sums = std::arch::wasm32::i32x4_relaxed_dot_i8x16_i7x16_add(
                i8x16::from_slice(simd, signed.as_slice()).into(),
                i8x16::from_slice(simd, small.as_slice()).into(),
                i32x4::from_slice(simd, sums.as_slice()).into(),
            );
            S::i32s::from_slice(simd, i32x4::simd_from(simd, sums).as_slice())
        }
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
    use std::any::Any;
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, i8x32, i8x64, i32x8, i32x16, kernel, prelude::*};

    /// A vector of the generic level as the type that it is at a known level, or the reverse. A copy through
    /// slices would make the tests' build twenty times as slow.
    #[inline(always)]
    pub fn same<T: Copy + Any>(vector: impl Any) -> T {
        *(&vector as &dyn Any).downcast_ref().expect("the level has been matched")
    }

    kernel!(
        #[inline(always)]
        pub fn vnni(
            level: Avx512,
            sums: i32x16<Avx512>,
            signed: i8x64<Avx512>,
            small: i8x64<Avx512>,
        ) -> i32x16<Avx512> {
            _mm512_dpbusd_epi32(sums.into(), small.into(), signed.into()).simd_into(level)
        }
    );

    kernel!(
        #[inline(always)]
        pub fn avx2(level: Avx2, sums: i32x8<Avx2>, signed: i8x32<Avx2>, small: i8x32<Avx2>) -> i32x8<Avx2> {
            let pairs = _mm256_maddubs_epi16(small.into(), signed.into());
            _mm256_add_epi32(sums.into(), _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))).simd_into(level)
        }
    );
}
