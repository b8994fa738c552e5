//! The dot product of bytes, which VNNI and relaxed SIMD do in one instruction.

use fearless_simd::prelude::*;

/// Adds to each lane of `sums` the products of its four bytes in `signed` and in `small`.
/// Those of `small` must be from 0 to 127, the range in which all instruction sets agree.
#[inline(always)]
pub fn add_dots<S: Simd>(simd: S, sums: S::i32s, signed: S::i8s, small: S::i8s) -> S::i32s {
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx512(level) => same(x86::vnni(level, same(sums), same(signed), same(small))),
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx2(level) => same(x86::avx2(level, same(sums), same(signed), same(small))),
        #[cfg(target_feature = "relaxed-simd")]
        fearless_simd::Level::WasmSimd128(level) => same(wasm::relaxed(level, same(sums), same(signed), same(small))),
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

/// A vector of the generic level as the type that it is at a known level, or the reverse.
#[cfg(any(target_arch = "x86_64", target_feature = "relaxed-simd"))]
#[inline(always)]
fn same<T: Copy + 'static>(vector: impl std::any::Any) -> T {
    *(&vector as &dyn std::any::Any).downcast_ref().expect("the level has been matched")
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, i8x32, i8x64, i32x8, i32x16, kernel, prelude::*};

    kernel!(
        #[inline(always)]
        pub fn vnni(level: Avx512, sums: i32x16<Avx512>, signed: i8x64<Avx512>, small: i8x64<Avx512>) -> i32x16<Avx512> {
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

#[cfg(target_feature = "relaxed-simd")]
mod wasm {
    use std::arch::wasm32::i32x4_relaxed_dot_i8x16_i7x16_add;

    use fearless_simd::{WasmSimd128 as Wasm, i8x16, i32x4, prelude::*};

    #[inline(always)]
    pub fn relaxed(level: Wasm, sums: i32x4<Wasm>, signed: i8x16<Wasm>, small: i8x16<Wasm>) -> i32x4<Wasm> {
        i32x4_relaxed_dot_i8x16_i7x16_add(signed.into(), small.into(), sums.into()).simd_into(level)
    }
}
