//! Vectors in 16-bit fixed point: half the memory of f32, and twice the multiply-adds an instruction.
//!
//! Each vector is scaled to length 2¹⁵ − 1. Then every entry fits in an i16 and, by Cauchy–Schwarz,
//! every dot product fits in an i32. Rounding moves a vector of n entries by √(n/12) / 2¹⁵ of its
//! length: 0.04% at n = 2,048.

use fearless_simd::Level;

use super::kernel::{self, BLOCK, Block};

/// One vector: `scale` times its integers, which are padded with zeros to whole blocks.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub blocks: &'a [Block],
    pub scale: f32,
}

/// Vectors of one width.
#[derive(Clone)]
pub struct Rows {
    width: usize,
    blocks: Vec<Block>,
    scales: Vec<f32>,
}

impl Rows {
    pub fn zeros(count: usize, width: usize) -> Self {
        Self { width, blocks: vec![Block::ZERO; count * width.div_ceil(BLOCK)], scales: vec![0.0; count] }
    }

    /// `values` holds one vector after another.
    pub fn from_values(values: &[f32], width: usize) -> Self {
        let mut rows = Self::zeros(values.len() / width, width);
        values.chunks_exact(width).enumerate().for_each(|(index, values)| rows.set(index, values));
        rows
    }

    /// The bytes that `count` vectors take.
    pub fn size(count: usize, width: usize) -> u64 {
        count as u64 * (2 * width.next_multiple_of(BLOCK) + 4) as u64
    }

    pub fn count(&self) -> usize {
        self.scales.len()
    }

    pub fn row(&self, index: usize) -> Row<'_> {
        let stride = self.width.div_ceil(BLOCK);
        Row { blocks: &self.blocks[index * stride..][..stride], scale: self.scales[index] }
    }

    pub fn rows(&self) -> Vec<Row<'_>> {
        (0..self.count()).map(|index| self.row(index)).collect()
    }

    pub fn row_mut(&mut self, index: usize) -> (&mut [Block], &mut f32) {
        let stride = self.width.div_ceil(BLOCK);
        (&mut self.blocks[index * stride..][..stride], &mut self.scales[index])
    }

    pub fn set(&mut self, index: usize, values: &[f32]) {
        let (blocks, scale) = self.row_mut(index);
        *scale = kernel::quantise(Level::new(), values, blocks);
    }

    /// The integers and the scales as they lie in memory, to pass between workers.
    pub fn parts_mut(&mut self) -> (&mut [i16], &mut [f32]) {
        (bytemuck::cast_slice_mut(&mut self.blocks), &mut self.scales)
    }
}
