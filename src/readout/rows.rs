//! Vectors in one byte an entry: a quarter of the memory of f32, and four times the multiply-adds an instruction.
//!
//! Each vector has its own evenly spaced levels, from its least entry to its greatest.

use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch, prelude::*};

use crate::base::maths::ROUNDER;

/// Entries in a block: one cache line, and a whole number of SIMD vectors at every level.
pub const BLOCK: usize = 64;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [i8; BLOCK]);

impl Block {
    pub const ZERO: Self = Self([0; BLOCK]);
}

/// What a vector's integers stand for: q is `step` · (q − `zero`).
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Scale {
    /// The distance between levels.
    pub step: f32,
    /// Where 0 lies among the integers. It is placed so that rounding keeps the vector's mean.
    pub zero: f32,
    /// Σ q.
    pub sum: f32,
    /// The vector's Euclidean length before it was rounded.
    pub length: f32,
}

impl Scale {
    /// What an integer stands for.
    #[inline(always)]
    pub fn value(self, integer: i8) -> f32 {
        self.step * (f32::from(integer) - self.zero)
    }
}

/// One vector.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Its integers, padded with zeros to whole blocks.
    pub blocks: &'a [Block],
    /// What they stand for.
    pub scale: Scale,
}

impl<'a> Row<'a> {
    /// Its integers, with the padding.
    pub fn integers(&self) -> &'a [i8] {
        bytemuck::cast_slice(self.blocks)
    }

    /// Its entries as they were rounded, added to those of `centre`.
    pub fn values(self, centre: &[f32]) -> impl Iterator<Item = f32> {
        self.integers().iter().zip(centre).map(move |(&integer, centre)| self.scale.value(integer) + centre)
    }
}

/// Vectors of one width.
#[derive(Clone)]
pub struct QuantisedRows {
    width: usize,
    blocks: Vec<Block>,
    scales: Vec<Scale>,
}

impl QuantisedRows {
    /// `count` vectors of `width` zeros.
    pub fn zeros(count: usize, width: usize) -> Self {
        let blocks = vec![Block::ZERO; count * width.div_ceil(BLOCK)];
        Self { width, blocks, scales: vec![Scale::default(); count] }
    }

    /// `values` holds one vector after another.
    pub fn from_values(values: &[f32], width: usize) -> Self {
        let mut rows = Self::zeros(values.len() / width, width);
        values.chunks_exact(width).enumerate().for_each(|(index, values)| rows.set(index, values));
        rows
    }

    /// The bytes that `count` vectors take.
    pub fn size(count: usize, width: usize) -> u64 {
        count as u64 * (width.next_multiple_of(BLOCK) + size_of::<Scale>()) as u64
    }

    /// How many vectors there are.
    pub fn count(&self) -> usize {
        self.scales.len()
    }

    /// One vector.
    pub fn row(&self, index: usize) -> Row<'_> {
        let stride = self.width.div_ceil(BLOCK);
        Row { blocks: &self.blocks[index * stride..][..stride], scale: self.scales[index] }
    }

    /// Every vector in order.
    pub fn rows(&self) -> Vec<Row<'_>> {
        (0..self.count()).map(|index| self.row(index)).collect()
    }

    /// Replaces one vector by `values`, rounded.
    pub fn set(&mut self, index: usize, values: &[f32]) {
        let stride = self.width.div_ceil(BLOCK);
        let blocks = &mut self.blocks[index * stride..][..stride];
        self.scales[index] =
            dispatch!(Level::new(), simd => quantise::<_, 1>(simd, values, -128..=127, blocks, 0));
    }

    /// Takes `centre` away from `values`, and replaces one vector by what is left.
    pub fn set_from(&mut self, index: usize, values: &mut [f32], centre: &[f32]) {
        values.iter_mut().zip(centre).for_each(|(value, centre)| *value -= centre);
        self.set(index, values);
    }

    /// The integers and the scales as they lie in memory, to pass between workers.
    pub fn parts_mut(&mut self) -> (&mut [i8], &mut [f32]) {
        (bytemuck::cast_slice_mut(&mut self.blocks), bytemuck::cast_slice_mut(&mut self.scales))
    }
}

/// Rounds `values` to `levels`, which span them and 0. Of every `SLOTS` SIMD vectors in `blocks`, it fills
/// number `slot`.
#[inline(always)]
pub(super) fn quantise<S: Simd, const SLOTS: usize>(
    simd: S,
    values: &[f32],
    levels: RangeInclusive<i8>,
    blocks: &mut [Block],
    slot: usize,
) -> Scale {
    let Summary { least, greatest, total, squares } = summarise(simd, values);
    let (lowest, highest) = (f32::from(*levels.start()), f32::from(*levels.end()));
    let step = (greatest - least) / (highest - lowest);
    let factor = if step.is_normal() { step.recip() } else { 0.0 };
    let shift = lowest - least * factor;

    let lanes = S::i8s::LEN;
    let integers = bytemuck::cast_slice_mut::<_, i8>(blocks);
    let whole = values.chunks_exact(lanes);
    let mut sums = S::i32s::splat(simd, 0);
    for (values, integers) in whole.clone().zip(integers.chunks_exact_mut(SLOTS * lanes)) {
        let mut quarters = [sums; 4];
        for (quarter, values) in quarters.iter_mut().zip(values.chunks_exact(S::f32s::LEN)) {
            let bits: S::u32s =
                (S::f32s::from_slice(simd, values).mul_add(factor, shift) + ROUNDER).to_bits();
            *quarter = (bits - ROUNDER.to_bits()).bitcast();
        }
        let [a, b, c, d] = quarters;
        sums += (a + b) + (c + d);
        let bytes: S::i8s = a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d));
        bytes.store_slice(&mut integers[slot * lanes..][..lanes]);
    }
    let mut sum = sums.reduce_sum() as f32;
    let rest = integers.iter_mut().skip((whole.len() * SLOTS + slot) * lanes);
    for (value, integer) in whole.remainder().iter().zip(rest) {
        *integer = (value * factor + shift + ROUNDER).to_bits() as i8;
        sum += f32::from(*integer);
    }
    Scale { step, zero: (sum - total * factor) / values.len() as f32, sum, length: squares.sqrt() }
}

/// Of some values and 0.
struct Summary {
    least: f32,
    greatest: f32,
    total: f32,
    squares: f32,
}

#[inline(always)]
fn summarise<S: Simd>(simd: S, values: &[f32]) -> Summary {
    let zeros = [S::f32s::splat(simd, 0.0); 2];
    let [mut least, mut greatest, mut total, mut squares] = [zeros; 4];
    let pairs = values.chunks_exact(2 * S::f32s::LEN);
    for pair in pairs.clone() {
        for (i, lanes) in pair.chunks_exact(S::f32s::LEN).enumerate() {
            let x = S::f32s::from_slice(simd, lanes);
            least[i] = least[i].min(x);
            greatest[i] = greatest[i].max(x);
            total[i] += x;
            squares[i] = x.mul_add(x, squares[i]);
        }
    }
    let mut summary = Summary {
        least: least[0].min(least[1]).reduce_min(),
        greatest: greatest[0].max(greatest[1]).reduce_max(),
        total: (total[0] + total[1]).reduce_sum(),
        squares: (squares[0] + squares[1]).reduce_sum(),
    };
    for &x in pairs.remainder() {
        summary.least = if x < summary.least { x } else { summary.least };
        summary.greatest = if x > summary.greatest { x } else { summary.greatest };
        summary.total += x;
        summary.squares += x * x;
    }
    summary
}
