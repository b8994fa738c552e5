//! The f32 matrix product. Library products reach a fraction of WebAssembly's multiply-add rate,
//! so this is one register-blocked kernel for every SIMD level.

use fearless_simd::{Level, dispatch, prelude::*};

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
    pub fn from_fn(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Self {
        Self::for_level(Level::new(), rows, columns, entry)
    }

    pub fn for_level(level: Level, rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Self {
        let width = dispatch!(level, simd => panel_width(simd));
        Self { rows, columns, level, panels: pack(rows, columns, width, entry) }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    /// `out = left · self`, with `left` and `out` row by row.
    pub fn multiply(&self, left: &[f32], out: &mut [f32]) {
        assert_eq!(left.len() / self.rows * self.columns, out.len());
        out.fill(0.0);
        self.accumulate(|i, k| left[i * self.rows + k], false, out);
    }

    /// XᵀX for the row-by-row `x`. Only the entries on and above the diagonal are meaningful.
    pub fn upper_gram(x: &[f32], columns: usize) -> Vec<f32> {
        let mut gram = vec![0.0; columns * columns];
        let entry = |row: usize, column: usize| x[row * columns + column];
        Self::from_fn(x.len() / columns, columns, entry).accumulate(|i, k| entry(k, i), true, &mut gram);
        gram
    }

    fn accumulate(&self, left: impl Fn(usize, usize) -> f32, upper_only: bool, out: &mut [f32]) {
        let height = dispatch!(self.level, simd => height(simd));
        let strips = pack(self.rows, out.len() / self.columns, height, |k, i| left(i, k));
        self.add_product(&strips, upper_only, out);
    }

    fn add_product(&self, strips: &[f32], upper_only: bool, out: &mut [f32]) {
        dispatch!(self.level, simd => match height(simd) {
            10 => self.add_tiles::<_, 10>(simd, strips, upper_only, out),
            _ => self.add_tiles::<_, 5>(simd, strips, upper_only, out),
        });
    }

    #[inline(always)]
    fn add_tiles<S: Simd, const HEIGHT: usize>(
        &self,
        simd: S,
        strips: &[f32],
        upper_only: bool,
        out: &mut [f32],
    ) {
        let width = panel_width(simd);
        let strip_blocks = strips.chunks(DEPTH * (strips.len() / self.rows).max(1));
        let panel_blocks = self.panels.chunks(DEPTH * self.columns.next_multiple_of(width));
        for (block, (strips, panels)) in strip_blocks.zip(panel_blocks).enumerate() {
            let depth = DEPTH.min(self.rows - block * DEPTH);
            for (p, panel) in panels.chunks_exact(depth * width).enumerate() {
                let columns = p * width..self.columns.min((p + 1) * width);
                let tiles = strips.chunks_exact(depth * HEIGHT).zip(out.chunks_mut(HEIGHT * self.columns));
                for (strip, out) in
                    tiles.take(if upper_only { columns.end.div_ceil(HEIGHT) } else { usize::MAX })
                {
                    let sums = tile::<S, HEIGHT, _>(
                        simd,
                        strip,
                        panel.chunks_exact(width),
                        #[inline(always)]
                        |line| {
                            let (left, right) = line.split_at(S::f32s::LEN);
                            [S::f32s::from_slice(simd, left), S::f32s::from_slice(simd, right)]
                        },
                    );
                    for (row, sums) in out.chunks_exact_mut(self.columns).zip(&sums) {
                        for (cells, sum) in row[columns.clone()].chunks_mut(S::f32s::LEN).zip(sums) {
                            if cells.len() == S::f32s::LEN {
                                (S::f32s::from_slice(simd, cells) + *sum).store_slice(cells);
                            } else {
                                cells.iter_mut().zip(sum.as_slice()).for_each(|(cell, sum)| *cell += sum);
                            }
                        }
                    }
                }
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
                    let sums = tile::<S, HEIGHT, _>(
                        simd,
                        strip,
                        panel[top..].iter(),
                        #[inline(always)]
                        |line| *line,
                    );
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
fn tile<S: Simd, const HEIGHT: usize, L>(
    simd: S,
    strip: &[f32],
    panel: impl Iterator<Item = L>,
    load: impl Fn(L) -> Line<S>,
) -> [Line<S>; HEIGHT] {
    let mut sums = [[S::f32s::splat(simd, 0.0); 2]; HEIGHT];
    for (factors, line) in strip.as_chunks::<HEIGHT>().0.iter().zip(panel) {
        let [left, right] = load(line);
        for (sum, &factor) in sums.iter_mut().zip(factors) {
            *sum = [left.mul_add(factor, sum[0]), right.mul_add(factor, sum[1])];
        }
    }
    sums
}
