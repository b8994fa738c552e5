//! Loops that do nothing but multiply or read. Each returns how much it did, and its caller times it.

use std::hint::black_box;
use std::sync::LazyLock;

use fearless_simd::{Level, dispatch, prelude::*};

#[path = "../../../src/readout/dot.rs"]
mod dot;

const TURNS: usize = 1 << 22;

/// Independent sums: enough to hide the latency, and few enough for sixteen registers.
const SUMS: usize = 10;

/// Multiply-adds in f32.
#[unsafe(no_mangle)]
pub extern "C" fn floats() -> f64 {
    dispatch!(Level::new(), simd => float_turns(simd))
}

/// Multiply-adds in 8 bits, summed in 32.
#[unsafe(no_mangle)]
pub extern "C" fn integers() -> f64 {
    dispatch!(Level::new(), simd => integer_turns(simd))
}

/// Bytes read from an array far larger than the caches, in four streams.
#[unsafe(no_mangle)]
pub extern "C" fn bytes() -> f64 {
    static VALUES: LazyLock<Vec<[u32; 16]>> = LazyLock::new(|| vec![[1; 16]; 1 << 22]);
    let (mut all, quarter) = ([0; 16], VALUES.len() / 4);
    let streams: [_; 4] = std::array::from_fn(|stream| &VALUES[stream * quarter..][..quarter]);
    dispatch!(Level::new(), _ => for index in 0..quarter {
        for stream in streams {
            all.iter_mut().zip(stream[index]).for_each(|(all, value)| *all ^= value);
        }
    });
    black_box(all);
    size_of_val(VALUES.as_slice()) as f64
}

#[inline(always)]
fn float_turns<S: Simd>(simd: S) -> f64 {
    let [a, b] = black_box([S::f32s::splat(simd, 1e-3); 2]);
    let mut sums = black_box([a; SUMS]);
    for _ in 0..TURNS {
        sums.iter_mut().for_each(|sum| *sum = a.mul_add(b, *sum));
    }
    black_box(sums);
    (TURNS * SUMS * S::f32s::LEN) as f64
}

/// Each product takes the last sum as its input, or the compiler would make it only once.
#[inline(always)]
fn integer_turns<S: Simd>(simd: S) -> f64 {
    let factor = black_box(S::i8s::splat(simd, 3));
    let mut sums = black_box([S::i32s::splat(simd, 1); SUMS]);
    for _ in 0..TURNS {
        sums.iter_mut().for_each(|sum| *sum = dot::add_dots(simd, *sum, sum.bitcast(), factor));
    }
    black_box(sums);
    (TURNS * SUMS * S::i8s::LEN) as f64
}
