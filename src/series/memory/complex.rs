//! Complex matrices in f64, with the products and the decomposition that a step needs.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*};
use num_complex::Complex64;

/// Rows in a band: the most f64 lanes in any SIMD level.
pub const BAND: usize = 8;

/// Columns of a product that are summed together, in eight registers.
pub const GROUP: usize = 4;

/// Added to the diagonal of a density matrix, so that rounding cannot make an eigenvalue negative.
const LEAST_PIVOT: f64 = 1e-14;

/// One column of a band.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block {
    pub re: [f64; BAND],
    pub im: [f64; BAND],
}

impl Block {
    #[inline(always)]
    pub fn get(&self, row: usize) -> Complex64 {
        Complex64::new(self.re[row], self.im[row])
    }

    /// The real and the imaginary vector that start at `row`.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, row: usize) -> [S::f64s; 2] {
        let rows = row..row + S::f64s::LEN;
        [S::f64s::from_slice(simd, &self.re[rows.clone()]), S::f64s::from_slice(simd, &self.im[rows])]
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, row: usize, [re, im]: [S::f64s; 2]) {
        re.store_slice(&mut self.re[row..row + S::f64s::LEN]);
        im.store_slice(&mut self.im[row..row + S::f64s::LEN]);
    }

    /// Adds `other` times a real `factor`.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, other: &Self, factor: f64) {
        for row in (0..BAND).step_by(S::f64s::LEN) {
            let [re, im] = self.load(simd, row);
            let [other_re, other_im] = other.load(simd, row);
            self.store::<S>(row, [other_re.mul_add(factor, re), other_im.mul_add(factor, im)]);
        }
    }
}

/// Stored band by band. Rows are padded with zeros to whole bands, and columns to whole groups.
#[derive(Clone)]
pub struct ComplexMatrix {
    rows: usize,
    /// With the padding.
    columns: usize,
    pub blocks: Vec<Block>,
}

impl ComplexMatrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let columns = columns.next_multiple_of(GROUP);
        Self { rows, columns, blocks: vec![Block::default(); rows.div_ceil(BAND) * columns] }
    }

    pub fn from_fn(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> Complex64) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for row in 0..rows {
            (0..columns).for_each(|column| matrix.set(row, column, entry(row, column)));
        }
        matrix
    }

    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> Complex64 {
        self.blocks[row / BAND * self.columns + column].get(row % BAND)
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize, entry: Complex64) {
        let block = &mut self.blocks[row / BAND * self.columns + column];
        (block.re[row % BAND], block.im[row % BAND]) = (entry.re, entry.im);
    }

    /// The band that holds `row`.
    #[inline(always)]
    pub fn band(&self, row: usize) -> &[Block] {
        &self.blocks[row / BAND * self.columns..][..self.columns]
    }

    #[inline(always)]
    pub fn band_mut(&mut self, row: usize) -> &mut [Block] {
        &mut self.blocks[row / BAND * self.columns..][..self.columns]
    }

    pub fn trace(&self) -> f64 {
        (0..self.rows).map(|row| self.get(row, row).re).sum()
    }

    /// Of a square matrix.
    pub fn adjoint(&self) -> Self {
        Self::from_fn(self.rows, self.rows, |row, column| self.get(column, row).conj())
    }

    /// The matrix of the `chosen` columns.
    pub fn columns(&self, chosen: &[usize]) -> Self {
        let mut result = Self::zeros(self.rows, chosen.len());
        for top in (0..self.rows).step_by(BAND) {
            result.band_mut(top).iter_mut().zip(chosen).for_each(|(block, &at)| *block = self.band(top)[at]);
        }
        result
    }

    /// A B†.
    pub fn times_adjoint(&self, level: Level, other: &Self) -> Self {
        let mut result = Self::zeros(self.rows, other.rows);
        dispatch!(level, simd => for top in (0..self.rows).step_by(BAND) {
            for (first, group) in (0..).step_by(GROUP).zip(result.band_mut(top).as_chunks_mut().0) {
                product(simd, self.band(top), other.band(first), first, 0, group);
            }
        });
        result
    }

    /// Writes A A†, on and below the diagonal.
    pub fn gram(&self, level: Level, result: &mut Self) {
        dispatch!(level, simd => for top in (0..self.rows).step_by(BAND) {
            for (first, group) in (0..top + BAND).step_by(GROUP).zip(result.band_mut(top).as_chunks_mut().0) {
                product(simd, self.band(top), self.band(first), first, first.saturating_sub(top), group);
            }
        });
    }

    /// Cholesky's decomposition of ρ, which is read on and below its diagonal and is then spent. Writes the
    /// upper triangle of L†, for which L L† is ρ over its trace, so that rounding cannot build up.
    pub fn decompose(&mut self, level: Level, adjoint: &mut Self) {
        let scale = self.trace().sqrt().recip();
        dispatch!(level, simd => for first in (0..self.rows).step_by(GROUP) {
            let mut explained = [Block::default(); GROUP];
            for top in (first / BAND * BAND..self.rows).step_by(BAND) {
                let (left, right) = (&self.band(top)[..first], self.band(first));
                product(simd, left, right, first, first.saturating_sub(top), &mut explained);
                for (block, explained) in self.band_mut(top)[first..].iter_mut().zip(&explained) {
                    block.add(simd, explained, -1.0);
                }
            }
            for column in first..self.rows.min(first + GROUP) {
                self.eliminate(simd, column);
            }
        });
        for row in 0..self.rows {
            for (column, block) in self.band(row)[..=row].iter().enumerate() {
                adjoint.set(column, row, block.get(row % BAND).conj() * scale);
            }
        }
    }

    /// Finishes one column of L, and takes it from the later columns of its group.
    #[inline(always)]
    fn eliminate<S: Simd>(&mut self, simd: S, column: usize) {
        let pivot = self.get(column, column).re.max(0.0) + LEAST_PIVOT;
        let (root, inverse) = (pivot.sqrt(), pivot.recip());
        let pivots = self.band(column)[column];
        for top in (column / BAND * BAND..self.rows).step_by(BAND) {
            let group = &mut self.band_mut(top)[column..(column + 1).next_multiple_of(GROUP)];
            let (own, later) = group.split_first_mut().expect("the column is in its group");
            for row in (0..BAND).step_by(S::f64s::LEN) {
                let [re, im] = own.load(simd, row);
                for (other, block) in (column + 1..).zip(later.iter_mut()) {
                    let z = pivots.get(other % BAND) * -inverse;
                    let [sum_re, sum_im] = block.load(simd, row);
                    let sum_re = im.mul_add(z.im, re.mul_add(z.re, sum_re));
                    let sum_im = re.mul_add(-z.im, im.mul_add(z.re, sum_im));
                    block.store::<S>(row, [sum_re, sum_im]);
                }
                own.store::<S>(row, [re * (root * inverse), im * (root * inverse)]);
            }
        }
        self.set(column, column, root.into());
    }
}

/// A group of columns of A B†, from a band of A and the band of B that holds row `first`. Rows of the result
/// before `skipped` need not be written.
#[inline(always)]
pub fn product<S: Simd>(
    simd: S,
    left: &[Block],
    right: &[Block],
    first: usize,
    skipped: usize,
    result: &mut [Block; GROUP],
) {
    let lanes = S::f64s::LEN;
    let first = first & GROUP;
    for row in (skipped / lanes..BAND / lanes).map(|part| part * lanes) {
        let mut sums = [[S::f64s::splat(simd, 0.0); 2]; GROUP];
        // In one loop, the real and the imaginary parts of B would need more than WebAssembly's registers.
        for (left, right) in left.iter().zip(right) {
            let [re, im] = left.load(simd, row);
            add_term::<S, GROUP>(&mut sums, [im, re], &right.im[first..]);
        }
        sums.iter_mut().for_each(|sum| sum[1] = -sum[1]);
        for (left, right) in left.iter().zip(right) {
            add_term::<S, GROUP>(&mut sums, left.load(simd, row), &right.re[first..]);
        }
        for (block, sum) in result.iter_mut().zip(sums) {
            block.store::<S>(row, sum);
        }
    }
}

/// Adds a pair of vectors to each of the `sums`, times its own factor.
#[inline(always)]
pub fn add_term<S: Simd, const COUNT: usize>(
    sums: &mut [[S::f64s; 2]; COUNT],
    pair: [S::f64s; 2],
    factors: &[f64],
) {
    for (sum, &factor) in sums.iter_mut().zip(&factors[..COUNT]) {
        *sum = [pair[0].mul_add(factor, sum[0]), pair[1].mul_add(factor, sum[1])];
    }
}
