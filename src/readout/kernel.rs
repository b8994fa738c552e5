//! The readout's inner loops, on the 16-bit vectors of [`Rows`](super::Rows).

use fearless_simd::{Level, dispatch, prelude::*};

use super::Row;
use crate::base::simd::sum_of_powers;

/// Entries in a block: one cache line, and a whole number of vectors at every SIMD level.
pub const BLOCK: usize = 32;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i16; BLOCK]);

impl Block {
    pub const ZERO: Self = Self([0; BLOCK]);

    #[inline(always)]
    fn vector<S: Simd>(&self, simd: S, part: usize) -> S::i16s {
        S::i16s::from_slice(simd, &self.0[part * S::i16s::LEN..][..S::i16s::LEN])
    }
}

const FULL_SCALE: f32 = i16::MAX as f32;

/// Rounds `values` into `blocks` at length 2¹⁵ − 1, and returns what one unit then stands for.
pub fn quantise(level: Level, values: &[f32], blocks: &mut [Block]) -> f32 {
    dispatch!(level, simd => quantise_with(simd, values, bytemuck::cast_slice_mut(blocks)))
}

#[inline(always)]
fn quantise_with<S: Simd>(simd: S, values: &[f32], integers: &mut [i16]) -> f32 {
    // Adding 1.5 · 2²³ leaves the rounded integer in a float's low bits.
    const ROUNDER: f32 = 12_582_912.0;
    let length = sum_of_powers::<S, 2>(simd, values).sqrt();
    let factor = if length > 0.0 { FULL_SCALE / length } else { 0.0 };
    let whole = values.len() / S::i16s::LEN * S::i16s::LEN;
    for (values, integers) in values.chunks_exact(S::i16s::LEN).zip(integers.chunks_exact_mut(S::i16s::LEN)) {
        let (low, high) = values.split_at(S::f32s::LEN);
        let low: S::u32s = S::f32s::from_slice(simd, low).mul_add(factor, ROUNDER).to_bits();
        let high: S::u32s = S::f32s::from_slice(simd, high).mul_add(factor, ROUNDER).to_bits();
        let (low, high): (S::i32s, S::i32s) =
            ((low - ROUNDER.to_bits()).bitcast(), (high - ROUNDER.to_bits()).bitcast());
        low.saturating_narrow(high).store_slice(integers);
    }
    for (value, integer) in values[whole..].iter().zip(&mut integers[whole..]) {
        *integer = (value * factor).round_ties_even() as i16;
    }
    length / FULL_SCALE
}

/// `products[i][j] = rows[i] · weights[j]`.
pub fn dot_products(level: Level, rows: &[Row], weights: &[Row], products: &mut [f32]) {
    dispatch!(level, simd => dot_products_with(simd, rows, weights, products));
}

#[inline(always)]
fn dot_products_with<S: Simd>(simd: S, rows: &[Row], weights: &[Row], products: &mut [f32]) {
    // Thirty-two registers hold twice the tile that sixteen do.
    if S::i16s::LEN == 32 {
        dot_tiles::<S, 4, 5>(simd, rows, weights, products);
    } else {
        dot_tiles::<S, 2, 5>(simd, rows, weights, products);
    }
}

#[inline(always)]
fn dot_tiles<S: Simd, const ROWS: usize, const WEIGHTS: usize>(
    simd: S,
    rows: &[Row],
    weights: &[Row],
    products: &mut [f32],
) {
    let length = weights[0].blocks.len();
    for (rows, products) in rows.chunks(ROWS).zip(products.chunks_mut(ROWS * weights.len())) {
        // A tile at the edge repeats its last vector.
        let x: [_; ROWS] = std::array::from_fn(|i| &rows[i.min(rows.len() - 1)].blocks[..length]);
        for (tile, group) in weights.chunks(WEIGHTS).enumerate() {
            let w: [_; WEIGHTS] = std::array::from_fn(|j| &group[j.min(group.len() - 1)].blocks[..length]);
            let mut sums = [[S::i32s::splat(simd, 0); WEIGHTS]; ROWS];
            for block in 0..length {
                for part in 0..BLOCK / S::i16s::LEN {
                    for j in 0..WEIGHTS {
                        let weight = w[j][block].vector(simd, part);
                        for i in 0..ROWS {
                            sums[i][j] += x[i][block].vector(simd, part).pairwise_dot_product(weight);
                        }
                    }
                }
            }
            for ((row, sums), products) in
                rows.iter().zip(&sums).zip(products.chunks_exact_mut(weights.len()))
            {
                for ((weight, sum), product) in group.iter().zip(sums).zip(&mut products[tile * WEIGHTS..]) {
                    *product = sum.reduce_sum() as f32 * row.scale * weight.scale;
                }
            }
        }
    }
}

/// The most rows combined in integers at once: more would leave each factor too few bits.
const GROUP: usize = 128;

/// `sum = Σ factor(i) · rows[i]`, padded to whole blocks. Returns whether any term counted.
///
/// The factors are rounded to integers whose sizes sum to 2¹⁵, so that no sum overflows. Rows whose
/// factor rounds to zero are skipped; once most samples are classified well, that is most rows.
pub fn combine(level: Level, rows: &[Row], factor: impl Fn(usize) -> f32, sum: &mut [f32]) -> bool {
    sum.fill(0.0);
    let mut counted = false;
    for (group, rows) in rows.chunks(GROUP).enumerate() {
        let mut factors = [0.0; GROUP];
        factors
            .iter_mut()
            .zip(rows)
            .enumerate()
            .for_each(|(i, (f, row))| *f = factor(group * GROUP + i) * row.scale);
        let unit = factors[..rows.len()].iter().map(|f| f.abs()).sum::<f32>() / FULL_SCALE;
        if unit < f32::MIN_POSITIVE {
            continue;
        }
        let (mut terms, mut count) = ([(rows[0].blocks, 0); GROUP + 1], 0);
        for (row, factor) in rows.iter().zip(factors) {
            terms[count] = (row.blocks, (factor / unit + 0.5_f32.copysign(factor)) as i16);
            count += usize::from(terms[count].1 != 0);
        }
        add_terms(level, terms[..count.next_multiple_of(2)].as_chunks().0, unit, sum);
        counted = true;
    }
    counted
}

type Term<'a> = (&'a [Block], i16);

fn add_terms(level: Level, pairs: &[[Term; 2]], unit: f32, sum: &mut [f32]) {
    dispatch!(level, simd => add_terms_with(simd, pairs, unit, sum));
}

#[inline(always)]
fn add_terms_with<S: Simd>(simd: S, pairs: &[[Term; 2]], unit: f32, sum: &mut [f32]) {
    // Four pairs at a time keep their pointers and factors in registers.
    let (quartets, rest) = pairs.as_chunks::<4>();
    for pairs in quartets {
        add_pairs(simd, pairs, unit, sum);
    }
    match *rest {
        [a] => add_pairs(simd, &[a], unit, sum),
        [a, b] => add_pairs(simd, &[a, b], unit, sum),
        [a, b, c] => add_pairs(simd, &[a, b, c], unit, sum),
        _ => {}
    }
}

/// Interleaving two rows lets one instruction multiply both by their factors and add them.
#[inline(always)]
fn add_pairs<S: Simd, const PAIRS: usize>(simd: S, pairs: &[[Term; 2]; PAIRS], unit: f32, sum: &mut [f32]) {
    let sum = sum.as_chunks_mut::<BLOCK>().0;
    let mut factors = [S::i16s::splat(simd, 0); PAIRS];
    let mut rows = [[&[] as &[Block]; 2]; PAIRS];
    for (k, [(a, first), (b, second)]) in pairs.iter().enumerate() {
        factors[k] = S::i16s::splat(simd, *first).zip_low(S::i16s::splat(simd, *second));
        rows[k] = [&a[..sum.len()], &b[..sum.len()]];
    }
    for (block, sum) in sum.iter_mut().enumerate() {
        for (part, sum) in sum.chunks_exact_mut(S::i16s::LEN).enumerate() {
            let mut halves = [S::i32s::splat(simd, 0); 2];
            for ([a, b], &factors) in rows.iter().zip(&factors) {
                let (low, high) = a[block].vector(simd, part).interleave(b[block].vector(simd, part));
                halves[0] += low.pairwise_dot_product(factors);
                halves[1] += high.pairwise_dot_product(factors);
            }
            for (sum, half) in sum.chunks_exact_mut(S::f32s::LEN).zip(halves) {
                half.to_float::<S::f32s>().mul_add(unit, S::f32s::from_slice(simd, sum)).store_slice(sum);
            }
        }
    }
}
