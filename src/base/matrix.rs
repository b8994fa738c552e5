//! The f32 matrix product. Library products reach a fraction of WebAssembly's multiply-add rate,
//! so this is one register-blocked kernel for every SIMD level.

use std::slice::ChunksExactMut;

use fearless_simd::{Level, dispatch, prelude::*};

use super::simd::MAX_LANES;

/// Terms summed per visit to the output, so that a panel stays in the first-level cache.
const DEPTH: usize = 256;

/// A right-hand factor, stored as panels two vectors wide in the order that the kernel reads them.
#[derive(Clone)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    level: Level,
    panels: Vec<f32>,
}

impl Matrix {
    /// The matrix with `entry(row, column)`, packed for the machine's best SIMD level.
    pub fn from_fn(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Self {
        Self::for_level(Level::new(), rows, columns, entry)
    }

    /// As [`Self::from_fn`], for a given SIMD level.
    pub fn for_level(level: Level, rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Self {
        let width = dispatch!(level, simd => panel_width(simd));
        Self { rows, columns, level, panels: pack(rows, columns, width, entry) }
    }

    /// `out = left · self`, with `left` and `out` row by row.
    pub fn multiply(&self, left: &[f32], out: &mut [f32]) {
        assert_eq!(left.len() / self.rows * self.columns, out.len());
        out.fill(0.0);
        dispatch!(self.level, simd => match height(simd) {
            10 => self.add_product::<_, 10>(simd, left, out),
            _ => self.add_product::<_, 5>(simd, left, out),
        });
    }

    /// XᵀX for the row-by-row `x`. Only the entries on and above the diagonal are meaningful.
    /// Runs of zeros, such as the paper around handwriting, are skipped.
    pub fn upper_gram(x: &[f32], columns: usize) -> Vec<f32> {
        let mut gram = vec![0.0; columns * columns];
        dispatch!(Level::new(), simd => match height(simd) {
            10 => Self::add_gram::<_, 10>(simd, x, columns, &mut gram),
            _ => Self::add_gram::<_, 5>(simd, x, columns, &mut gram),
        });
        gram
    }

    /// The left factor is read where it lies: few panels share each of its rows.
    #[inline(always)]
    fn add_product<S: Simd, const HEIGHT: usize>(&self, simd: S, left: &[f32], out: &mut [f32]) {
        let width = panel_width(simd);
        let blocks = self.panels.chunks(DEPTH * self.columns.next_multiple_of(width));
        for (top, panels) in (0..).step_by(DEPTH).zip(blocks) {
            let depth = DEPTH.min(self.rows - top);
            for (first, panel) in (0..).step_by(width).zip(panels.chunks_exact(depth * width)) {
                for (left, out) in left.chunks(HEIGHT * self.rows).zip(out.chunks_mut(HEIGHT * self.columns))
                {
                    // At the end, the last row stands in for those missing.
                    let mut rows = [left; HEIGHT];
                    for (i, row) in rows.iter_mut().enumerate() {
                        *row = &left[(i * self.rows).min(left.len() - self.rows) + top..][..depth];
                    }
                    let mut sums = [[S::f32s::splat(simd, 0.0); 2]; HEIGHT];
                    for (k, entries) in (0..depth).zip(panel.chunks_exact(width)) {
                        add_term::<S, HEIGHT>(
                            &mut sums,
                            std::array::from_fn(|i| rows[i][k]),
                            line(simd, entries),
                        );
                    }
                    add_sums(simd, &sums, out.chunks_exact_mut(self.columns), first);
                }
            }
        }
    }

    #[inline(always)]
    fn add_gram<S: Simd, const HEIGHT: usize>(simd: S, x: &[f32], columns: usize, gram: &mut [f32]) {
        let width = panel_width(simd);
        let zeros = [S::f32s::splat(simd, 0.0); 2];
        // For each few columns, the rows in which they are not all 0, and their values there.
        let mut strips = vec![Vec::<(u8, [f32; HEIGHT])>::new(); columns.div_ceil(HEIGHT)];
        let mut panel = [zeros; DEPTH];
        for x in x.chunks(DEPTH * columns) {
            for (first, strip) in (0..).step_by(HEIGHT).zip(&mut strips) {
                strip.resize(DEPTH, (0, [0.0; HEIGHT]));
                let mut count = 0;
                for (row, at) in (first..x.len()).step_by(columns).enumerate() {
                    let values = part::<HEIGHT>(x, at);
                    strip[count] = (row as u8, values);
                    count += usize::from(values.iter().fold(0, |any, value| any | value.to_bits()) != 0);
                }
                strip.truncate(count);
            }
            for first in (0..columns).step_by(width) {
                for (entries, at) in panel.iter_mut().zip((first..x.len()).step_by(columns)) {
                    *entries = line(simd, &part::<{ 2 * MAX_LANES }>(x, at)[..width]);
                }
                let tiles = strips.iter().zip(gram.chunks_mut(HEIGHT * columns));
                for (strip, out) in tiles.take((first + width).div_ceil(HEIGHT)) {
                    let mut sums = [zeros; HEIGHT];
                    for &(row, factors) in strip {
                        add_term::<S, HEIGHT>(&mut sums, factors, panel[usize::from(row)]);
                    }
                    add_sums(simd, &sums, out.chunks_exact_mut(columns), first);
                }
            }
        }
    }
}

/// `COUNT` values from `at`. Those past the end of a row land only in sums that are not kept.
#[inline(always)]
fn part<const COUNT: usize>(values: &[f32], at: usize) -> [f32; COUNT] {
    match values[at..].first_chunk() {
        Some(part) => *part,
        None => std::array::from_fn(|i| values.get(at + i).copied().unwrap_or(0.0)),
    }
}

#[inline(always)]
fn line<S: Simd>(simd: S, entries: &[f32]) -> Line<S> {
    let (left, right) = entries.split_at(S::f32s::LEN);
    [S::f32s::from_slice(simd, left), S::f32s::from_slice(simd, right)]
}

/// Adds a tile to `rows`, from column `first`.
#[inline(always)]
fn add_sums<S: Simd>(simd: S, sums: &[Line<S>], rows: ChunksExactMut<f32>, first: usize) {
    for (row, sums) in rows.zip(sums) {
        for (cells, sum) in row[first..].chunks_mut(S::f32s::LEN).zip(sums) {
            if cells.len() == S::f32s::LEN {
                (S::f32s::from_slice(simd, cells) + *sum).store_slice(cells);
            } else {
                cells.iter_mut().zip(sum.as_slice()).for_each(|(cell, sum)| *cell += sum);
            }
        }
    }
}

/// A left-hand factor, stored as strips of rows in the order that the kernel reads them.
pub struct Strips {
    rows: usize,
    columns: usize,
    strips: Vec<f32>,
}

impl Strips {
    /// The matrix with `entry(row, column)`, packed for a SIMD level.
    pub fn from_fn(level: Level, rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Self {
        let height = dispatch!(level, simd => height(simd));
        Self { rows, columns, strips: pack(columns, rows, height, |k, i| entry(i, k)) }
    }

    /// `panels` holds right-hand factors two vectors wide, one after another. `add` gets the lines of
    /// their products in parts, each with its index in the same layout.
    #[inline(always)]
    pub fn multiply<S: Simd>(&self, simd: S, panels: &[Line<S>], add: impl FnMut(usize, Line<S>)) {
        match height(simd) {
            10 => self.add_tiles::<S, 10>(simd, panels, add),
            _ => self.add_tiles::<S, 5>(simd, panels, add),
        }
    }

    #[inline(always)]
    fn add_tiles<S: Simd, const HEIGHT: usize>(
        &self,
        simd: S,
        panels: &[Line<S>],
        mut add: impl FnMut(usize, Line<S>),
    ) {
        for (top, strips) in
            (0..).step_by(DEPTH).zip(self.strips.chunks(DEPTH * self.rows.next_multiple_of(HEIGHT)))
        {
            let depth = DEPTH.min(self.columns - top);
            for (first, strip) in (0..).step_by(HEIGHT).zip(strips.chunks_exact(depth * HEIGHT)) {
                for (index, panel) in panels.chunks_exact(self.columns).enumerate() {
                    let sums = tile::<S, HEIGHT>(simd, strip.as_chunks().0, &panel[top..]);
                    for (row, sums) in (first..self.rows).zip(sums) {
                        add(index * self.rows + row, sums);
                    }
                }
            }
        }
    }
}

/// One row of a panel.
pub type Line<S> = [<S as Simd>::f32s; 2];

/// Rows in a tile. Thirty-two registers hold twice the tile that sixteen do.
#[inline(always)]
fn height<S: Simd>(_: S) -> usize {
    if S::f32s::LEN == 16 { 10 } else { 5 }
}

#[inline(always)]
fn panel_width<S: Simd>(_: S) -> usize {
    2 * S::f32s::LEN
}

/// Entries by block of `DEPTH` rows, then panel of `width` columns, then row, padded with zeros.
fn pack(rows: usize, columns: usize, width: usize, entry: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    let mut packed = vec![0.0; rows * columns.next_multiple_of(width)];
    let mut lines = packed.chunks_exact_mut(width);
    for top in (0..rows).step_by(DEPTH) {
        for left in (0..columns).step_by(width) {
            for (row, line) in (top..rows.min(top + DEPTH)).zip(&mut lines) {
                line.iter_mut().zip(left..columns).for_each(|(cell, column)| *cell = entry(row, column));
            }
        }
    }
    packed
}

#[inline(always)]
fn tile<S: Simd, const HEIGHT: usize>(
    simd: S,
    strip: &[[f32; HEIGHT]],
    panel: &[Line<S>],
) -> [Line<S>; HEIGHT] {
    let mut sums = [[S::f32s::splat(simd, 0.0); 2]; HEIGHT];
    for (&factors, &line) in strip.iter().zip(panel) {
        add_term::<S, HEIGHT>(&mut sums, factors, line);
    }
    sums
}

#[inline(always)]
fn add_term<S: Simd, const HEIGHT: usize>(
    sums: &mut [Line<S>; HEIGHT],
    factors: [f32; HEIGHT],
    [left, right]: Line<S>,
) {
    for (sum, factor) in sums.iter_mut().zip(factors) {
        *sum = [left.mul_add(factor, sum[0]), right.mul_add(factor, sum[1])];
    }
}
