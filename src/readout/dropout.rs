//! Inverted dropout: each feature is zeroed with probability p, and the rest grow by 1 / (1 − p).

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, dispatch, prelude::*};
use rand::RngExt;

use super::dot::add_dots;
use super::{BLOCK, QuantisedRows, Row, Scale};
use crate::base::random::Random;

/// How many different masks an epoch draws from.
const MASKS: u32 = 1 << 15;

/// Drawing a number for every feature would cost more than training. Instead each sample's mask is
/// a window, at a random offset, on one strip of independent draws that is renewed every epoch.
pub struct Dropout {
    /// All bits are set for a feature that is dropped.
    strip: Vec<i8>,
    growth: f32,
    kept: QuantisedRows,
    random: Random,
}

impl Dropout {
    pub fn new(share: f64, width: usize, batch: usize, mut random: Random) -> Self {
        let length = MASKS as usize + width.next_multiple_of(BLOCK);
        let strip = (0..length).map(|_| if random.random_bool(share) { !0 } else { 0 }).collect();
        Self { strip, growth: (1.0 / (1.0 - share)) as f32, kept: QuantisedRows::zeros(batch, width), random }
    }

    pub fn apply(&mut self, rows: &[Row]) -> Vec<Row<'_>> {
        let width = self.kept.width();
        for (index, row) in rows.iter().enumerate() {
            let mask = &self.strip[self.random.random_range(0..MASKS) as usize..];
            let (blocks, scale) = self.kept.row_mut(index);
            let to: &mut [i8] = cast_slice_mut(blocks);
            let zero = row.scale.zero.round_ties_even() as i8;
            let sum = dispatch!(Level::new(), simd => replace(simd, cast_slice(row.blocks), mask, zero, to));
            let padding: i32 = to[width..].iter_mut().map(|q| i32::from(std::mem::take(q))).sum();
            *scale = Scale { step: row.scale.step * self.growth, sum: (sum - padding) as f32, ..row.scale };
        }
        (0..rows.len()).map(|index| self.kept.row(index)).collect()
    }
}

/// Copies `from`, with `zero` wherever the `mask` is set. Gives the sum of the copy.
#[inline(always)]
fn replace<S: Simd>(simd: S, from: &[i8], mask: &[i8], zero: i8, to: &mut [i8]) -> i32 {
    let lanes = S::i8s::LEN;
    let mut sums = S::i32s::splat(simd, 0);
    for ((to, from), mask) in
        to.chunks_exact_mut(lanes).zip(from.chunks_exact(lanes)).zip(mask.chunks_exact(lanes))
    {
        let from = S::i8s::from_slice(simd, from);
        let kept = from ^ ((from ^ zero) & S::i8s::from_slice(simd, mask));
        sums += add_dots(simd, S::i32s::splat(simd, 0), kept, S::i8s::splat(simd, 1));
        kept.store_slice(to);
    }
    sums.reduce_sum()
}
