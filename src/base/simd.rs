//! Small SIMD routines that several stages' kernels share.

use fearless_simd::prelude::*;

/// The most f32 lanes in any SIMD level.
pub const MAX_LANES: usize = 16;

/// A square of values: as many vectors are in use as a vector has lanes.
pub type Tile<S> = [<S as Simd>::f32s; MAX_LANES];

/// The tile whose vector i holds lane i of each of `column(0)`, `column(1)`, …
#[inline(always)]
pub fn transposed<S: Simd>(simd: S, column: impl Fn(usize) -> S::f32s) -> Tile<S> {
    let lanes = S::f32s::LEN;
    let mut tile = [S::f32s::splat(simd, 0.0); MAX_LANES];
    for (index, values) in tile[..lanes].iter_mut().enumerate() {
        *values = column(index);
    }
    transpose(&mut tile);
    tile
}

/// Transposes the square of values in the first vectors of `tile`.
#[inline(always)]
pub fn transpose<S: Simd, V: SimdBase<S>, const COUNT: usize>(tile: &mut [V; COUNT]) {
    for _ in 0..V::LEN.ilog2() {
        let before = *tile;
        for i in 0..V::LEN / 2 {
            (tile[2 * i], tile[2 * i + 1]) = before[i].interleave(before[i + V::LEN / 2]);
        }
    }
}

/// Σ x or Σ x².
#[inline(always)]
pub fn sum_of_powers<S: Simd, const POWER: i32>(simd: S, values: &[f32]) -> f32 {
    let mut sums = [S::f32s::splat(simd, 0.0); 4];
    let groups = values.chunks_exact(4 * S::f32s::LEN);
    let rest: f32 = groups.remainder().iter().map(|value| value.powi(POWER)).sum();
    for group in groups {
        for (sum, lanes) in sums.iter_mut().zip(group.chunks_exact(S::f32s::LEN)) {
            let x = S::f32s::from_slice(simd, lanes);
            *sum = if POWER == 1 { *sum + x } else { x.mul_add(x, *sum) };
        }
    }
    ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_sum() + rest
}

/// A sum over the pairs of `a` and `b`. `add` adds its term, which must be 0 for zeros, to a sum.
#[inline(always)]
pub fn sum_of_terms<S: Simd>(
    simd: S,
    a: &[f32],
    b: &[f32],
    add: impl Fn(S::f32s, S::f32s, S::f32s) -> S::f32s,
) -> f32 {
    let lanes = S::f32s::LEN;
    let mut sums = [S::f32s::splat(simd, 0.0); 4];
    let (a, b) = (a.chunks_exact(4 * lanes), b.chunks_exact(4 * lanes));
    for (a, b) in a.remainder().chunks(lanes).zip(b.remainder().chunks(lanes)) {
        let mut padded = [S::f32s::splat(simd, 0.0); 2];
        padded[0].as_mut_slice()[..a.len()].copy_from_slice(a);
        padded[1].as_mut_slice()[..b.len()].copy_from_slice(b);
        sums[0] = add(padded[0], padded[1], sums[0]);
    }
    for (a, b) in a.zip(b) {
        for (sum, (a, b)) in sums.iter_mut().zip(a.chunks_exact(lanes).zip(b.chunks_exact(lanes))) {
            *sum = add(S::f32s::from_slice(simd, a), S::f32s::from_slice(simd, b), *sum);
        }
    }
    ((sums[0] + sums[1]) + (sums[2] + sums[3])).reduce_sum()
}
