//! A layer's weights in 7 bits, and their products with rows: the readout's hottest loop.

use std::hint::black_box;

use bytemuck::cast_slice;
use fearless_simd::{Level, dispatch, prelude::*};

use super::dot::add_dots;
use super::rows::{BLOCK, Block, quantise};
use super::{Row, Scale};

/// Outputs whose sums are held in registers together.
const GROUP: usize = 5;

/// Blocks of rows that are fetched from memory together: half of a first-level cache.
const FETCHED: usize = 384;

/// One vector for each output, rounded as [`QuantisedRows`](super::QuantisedRows) are, but to 128 levels.
/// A group's SIMD vectors alternate.
#[derive(Clone)]
pub struct Weights {
    level: Level,
    /// Entries in one vector.
    width: usize,
    /// Blocks in one vector.
    length: usize,
    blocks: Vec<Block>,
    scales: Vec<Scale>,
}

impl Weights {
    /// `values` holds one vector after another.
    pub fn new(level: Level, values: &[f32], width: usize) -> Self {
        let count = values.len() / width;
        let length = width.div_ceil(BLOCK);
        let blocks = vec![Block::ZERO; count.next_multiple_of(GROUP) * length];
        let mut weights = Self { level, width, length, blocks, scales: vec![Scale::default(); count] };
        values.chunks_exact(width).enumerate().for_each(|(output, values)| weights.set(output, values));
        weights
    }

    /// Replaces one output's vector by `values`, rounded.
    pub fn set(&mut self, output: usize, values: &[f32]) {
        let group = &mut self.blocks[output / GROUP * GROUP * self.length..][..GROUP * self.length];
        self.scales[output] = dispatch!(self.level, simd => {
            quantise::<_, GROUP>(simd, values, 0..=127, group, output % GROUP)
        });
    }

    /// What each vector's integers stand for.
    pub fn scales(&self) -> &[Scale] {
        &self.scales
    }

    /// For each row, its dot product with each vector.
    pub fn products(&self, rows: &[Row]) -> Vec<f32> {
        let mut products = vec![0.0; rows.len() * self.scales.len()];
        // Reading both ends of every row looks their pages up together.
        black_box(
            rows.iter().fold(0, |all, row| all ^ row.blocks[0].0[0] ^ row.blocks[self.length - 1].0[0]),
        );
        let together = (FETCHED / self.length).next_multiple_of(4).max(4);
        for (rows, products) in rows.chunks(together).zip(products.chunks_mut(together * self.scales.len())) {
            fetch(rows);
            dispatch!(self.level, simd => self.fill_products(simd, rows, products));
        }
        products
    }

    #[inline(always)]
    fn fill_products<S: Simd>(&self, simd: S, rows: &[Row], products: &mut [f32]) {
        // Thirty-two registers hold twice the tile that sixteen do.
        if S::i8s::LEN == 64 {
            self.fill_tiles::<S, 4>(simd, rows, products);
        } else {
            self.fill_tiles::<S, 2>(simd, rows, products);
        }
    }

    #[inline(always)]
    fn fill_tiles<S: Simd, const ROWS: usize>(&self, simd: S, rows: &[Row], products: &mut [f32]) {
        let outputs = self.scales.len();
        let groups = self.blocks.chunks_exact(GROUP * self.length).zip(self.scales.chunks(GROUP));
        for (first, (weights, scales)) in (0..).step_by(GROUP).zip(groups) {
            for (rows, products) in rows.chunks(ROWS).zip(products.chunks_mut(ROWS * outputs)) {
                // At the end, the last row stands in for those missing.
                let tile = std::array::from_fn(|i| cast_slice(rows[i.min(rows.len() - 1)].blocks));
                let dots = tile_dots::<S, ROWS>(simd, tile, cast_slice(weights));
                for ((row, products), dots) in rows.iter().zip(products.chunks_exact_mut(outputs)).zip(dots) {
                    for ((product, scale), dot) in products[first..].iter_mut().zip(scales).zip(dots) {
                        *product = self.product(dot, &row.scale, scale);
                    }
                }
            }
        }
    }

    /// Σ s (q − z) · t (p − y), from `dot` = Σ q p.
    #[inline(always)]
    fn product(&self, dot: i32, row: &Scale, vector: &Scale) -> f32 {
        let centred_sum = vector.sum - self.width as f32 * vector.zero;
        (dot as f32 - vector.zero * row.sum - row.zero * centred_sum) * row.step * vector.step
    }
}

/// Brings shuffled rows into the cache. A loop that does nothing else keeps many more reads under way than the
/// products can, and WebAssembly has no instruction to prefetch.
fn fetch(rows: &[Row]) {
    let mut all = 0;
    for first in (0..rows[0].blocks.len().saturating_sub(3)).step_by(4) {
        for row in rows {
            all = row.blocks[first..][..4].iter().fold(all, |all, block| all ^ block.0[0]);
        }
    }
    black_box(all);
}

/// Σ q p for each of a few rows and each vector of a group. It takes one SIMD vector a turn: with more, V8 loads
/// ahead and runs out of registers.
#[inline(always)]
fn tile_dots<S: Simd, const ROWS: usize>(
    simd: S,
    rows: [&[i8]; ROWS],
    weights: &[i8],
) -> [[i32; GROUP]; ROWS] {
    let lanes = S::i8s::LEN;
    let mut sums = [[S::i32s::splat(simd, 0); GROUP]; ROWS];
    let mut rows = rows.map(|row| row[..weights.len() / GROUP].chunks_exact(lanes));
    'entries: for weights in weights.chunks_exact(GROUP * lanes) {
        let mut values = [S::i8s::splat(simd, 0); ROWS];
        for (value, row) in values.iter_mut().zip(&mut rows) {
            let Some(entries) = row.next() else { break 'entries };
            *value = S::i8s::from_slice(simd, entries);
        }
        for (j, weight) in weights.chunks_exact(lanes).enumerate() {
            for (sums, value) in sums.iter_mut().zip(values) {
                sums[j] = add_dots(simd, sums[j], value, S::i8s::from_slice(simd, weight));
            }
        }
    }
    let mut dots = [[0; GROUP]; ROWS];
    for (dot, sum) in dots.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        *dot = sum.reduce_sum();
    }
    dots
}
