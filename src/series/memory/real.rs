//! The real matrix product in f64. A row of it does not depend on the other rows, to the last bit.

use fearless_simd::{Level, dispatch, prelude::*};

use super::complex::{BAND, Block, add_term};

/// Columns in a panel, whose rows are held as blocks.
const PANEL: usize = 2 * BAND;

/// Rows of a product that are summed together. WebAssembly also holds each one's factor in a register.
const HEIGHT: usize = if cfg!(target_arch = "wasm32") { 4 } else { 5 };

/// Terms summed per visit to the output, so that a panel stays in the first-level cache.
const DEPTH: usize = 128;

/// A right-hand factor, stored panel by panel.
pub struct RealMatrix {
    rows: usize,
    columns: usize,
    panels: Vec<Block>,
}

impl RealMatrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, panels: vec![Block::default(); rows * columns.div_ceil(PANEL)] }
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn set_column(&mut self, column: usize, entries: impl IntoIterator<Item = f64>) {
        for (block, entry) in self.panels[column / PANEL * self.rows..].iter_mut().zip(entries) {
            bytemuck::cast_mut::<_, [f64; PANEL]>(block)[column % PANEL] = entry;
        }
    }

    /// `out = left · self`, with `left` and `out` row by row.
    pub fn multiply(&self, level: Level, left: &[f64], out: &mut [f64]) {
        out.fill(0.0);
        let mut strips = Vec::new();
        dispatch!(level, simd => for top in (0..self.rows).step_by(DEPTH) {
            let depth = DEPTH.min(self.rows - top);
            strips.resize(left.len().div_ceil(HEIGHT * self.rows) * depth, [0.0; HEIGHT]);
            for (index, row) in left.chunks_exact(self.rows).enumerate() {
                let strip = &mut strips[index / HEIGHT * depth..][..depth];
                strip.iter_mut().zip(&row[top..]).for_each(|(factors, &entry)| factors[index % HEIGHT] = entry);
            }
            for (first, panel) in (0..).step_by(PANEL).zip(self.panels.chunks_exact(self.rows)) {
                for (strip, out) in strips.chunks_exact(depth).zip(out.chunks_mut(HEIGHT * self.columns)) {
                    let sums = tile(simd, strip, &panel[top..]);
                    for (out, sums) in out.chunks_exact_mut(self.columns).zip(&sums) {
                        let sums: &[f64; PANEL] = bytemuck::cast_ref(sums);
                        match out[first..].first_chunk_mut::<PANEL>() {
                            Some(cells) => *cells = std::array::from_fn(|at| cells[at] + sums[at]),
                            None => out[first..].iter_mut().zip(sums).for_each(|(cell, sum)| *cell += sum),
                        }
                    }
                }
            }
        });
    }
}

#[inline(always)]
fn tile<S: Simd>(simd: S, strip: &[[f64; HEIGHT]], panel: &[Block]) -> [Block; HEIGHT] {
    let mut result = [Block::default(); HEIGHT];
    for lane in (0..BAND).step_by(S::f64s::LEN) {
        let mut sums = [[S::f64s::splat(simd, 0.0); 2]; HEIGHT];
        for (factors, block) in strip.iter().zip(panel) {
            add_term::<S, HEIGHT>(&mut sums, block.load(simd, lane), factors);
        }
        for (block, sum) in result.iter_mut().zip(sums) {
            block.store::<S>(lane, sum);
        }
    }
    result
}
