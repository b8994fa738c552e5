//! Ridge regression in closed form, in f64: the w and b of least mean |w·x + b − y|² + penalty · |w|².
//!
//! One eigendecomposition serves every penalty, for the weights and for the leave-one-out errors.
//! Throughout, a slice of features or targets holds one row after another.

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, MatRef, Par, Side};
use fearless_simd::{Level, dispatch};

use crate::base::executor::{Executor, Serial};
use crate::{Error, Result};

/// Leave-one-out errors are found for this many of the first rows, which is enough to rank penalties.
pub const LEFT_OUT: usize = 2048;

/// Columns of XᵀX that one task adds to.
const STRIP: usize = 64;

/// An eigenvalue below this share of the largest is rounding noise.
const NOISE: f64 = 1e-15;

/// The affine map y = W x + b.
#[derive(Debug, Clone, PartialEq)]
pub struct Linear {
    /// W, with a row for each output.
    pub weights: Vec<f64>,
    /// b.
    pub biases: Vec<f64>,
}

impl Linear {
    /// The outputs for each row of `features`. A row's outputs do not depend on the other rows.
    pub fn predict<T: Copy + Into<f64>>(&self, features: &[T]) -> Vec<f64> {
        affine(&self.weights, &self.biases, features)
    }

    /// The map that applies this one, and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        let ours = matrix(&self.weights, self.weights.len() / self.biases.len());
        let weights = matrix(&next.weights, self.biases.len()) * ours;
        let weights = weights.row_iter().flat_map(|row| row.iter().copied()).collect();
        Self { weights, biases: next.predict(&self.biases) }
    }
}

/// W x + b for each of the rows x.
pub(super) fn affine<W: Copy + Into<f64>, T: Copy + Into<f64>>(
    weights: &[W],
    biases: &[W],
    rows: &[T],
) -> Vec<f64> {
    let width = weights.len() / biases.len();
    let mut sums = Vec::with_capacity(rows.len() / width * biases.len());
    dispatch!(Level::new(), _simd => for row in rows.chunks_exact(width) {
        for (weights, &bias) in weights.chunks_exact(width).zip(biases) {
            sums.push(dot(weights, row) + bias.into());
        }
    });
    sums
}

/// Eight sums side by side, which become SIMD code.
#[inline(always)]
fn dot<W: Copy + Into<f64>, T: Copy + Into<f64>>(weights: &[W], row: &[T]) -> f64 {
    let (weight_blocks, last_weights) = weights.as_chunks::<8>();
    let (blocks, last) = row.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (weights, block) in weight_blocks.iter().zip(blocks) {
        sums = std::array::from_fn(|i| sums[i] + weights[i].into() * block[i].into());
    }
    let rest = last_weights.iter().zip(last).map(|(&weight, &value)| weight.into() * value.into());
    sums.into_iter().chain(rest).sum()
}

/// Training rows, taken in batches. Past the first few thousand, memory does not grow with them.
pub struct RidgeRows {
    width: usize,
    outputs: usize,
    count: usize,
    /// The first rows, each with its targets after its features.
    kept: Vec<f64>,
    sums: Option<Sums>,
}

/// Sums over rows of features and targets together, less an origin near their mean so that nothing cancels.
struct Sums {
    origin: Vec<f64>,
    totals: Vec<f64>,
    /// Σ x xᵀ, on and below the diagonal.
    products: Mat<f64>,
}

impl Sums {
    fn new(executor: &dyn Executor, rows: Vec<f64>, columns: usize) -> Self {
        let origin = means(&rows, columns);
        let mut sums = Self { origin, totals: vec![0.0; columns], products: Mat::zeros(columns, columns) };
        sums.add(executor, rows);
        sums
    }

    fn add(&mut self, executor: &dyn Executor, mut rows: Vec<f64>) {
        let columns = self.origin.len();
        subtract(&mut rows, &self.origin);
        for row in rows.chunks_exact(columns) {
            self.totals.iter_mut().zip(row).for_each(|(total, value)| *total += value);
        }
        add_gram(executor, self.products.as_mut(), matrix(&rows, columns));
    }
}

impl RidgeRows {
    /// For rows of `width` features and so many `outputs`.
    pub fn new(width: usize, outputs: usize) -> Self {
        Self { width, outputs, count: 0, kept: Vec::new(), sums: None }
    }

    /// Roughly the most bytes that a fit of `count` rows takes.
    pub fn memory(count: usize, width: usize) -> f64 {
        let side = count.min(width) as f64;
        8.0 * (5.0 * side * side + 3.0 * count.min(LEFT_OUT.max(width)) as f64 * width as f64)
    }

    /// Roughly the multiply-adds that it takes.
    pub fn work(count: usize, width: usize) -> f64 {
        let side = count.min(width) as f64;
        side * (count as f64 * width as f64 / 2.0 + 6.0 * side * side)
    }

    /// Adds the rows of `features`, with their `targets`.
    pub fn add<T: Copy + Into<f64>>(&mut self, executor: &dyn Executor, features: &[T], targets: &[f64]) {
        let columns = self.width + self.outputs;
        let mut rows = Vec::with_capacity(features.len() + targets.len());
        for (features, targets) in features.chunks_exact(self.width).zip(targets.chunks_exact(self.outputs)) {
            rows.extend(features.iter().map(|&value| value.into()));
            rows.extend(targets);
        }
        self.count += rows.len() / columns;
        if let Some(sums) = &mut self.sums {
            return sums.add(executor, rows);
        }
        self.kept.append(&mut rows);
        if self.count > LEFT_OUT.max(self.width) {
            let first = self.kept[..LEFT_OUT * columns].to_vec();
            self.sums = Some(Sums::new(executor, std::mem::replace(&mut self.kept, first), columns));
        }
    }

    /// Decomposes XᵀX or, with fewer rows than features, XXᵀ. Refuses fewer than two rows, or an overflow.
    pub fn decompose(self, executor: &dyn Executor) -> Result<Ridge> {
        let Self { width, outputs, count, mut kept, sums } = self;
        let columns = width + outputs;
        if count < 2 {
            return Err(Error::Data(format!("a ridge readout needs at least 2 rows, and there are {count}")));
        }
        let sums = sums.or_else(|| (count > width).then(|| Sums::new(executor, kept.clone(), columns)));
        let means: Vec<_> = match &sums {
            Some(Sums { origin, totals, .. }) => {
                origin.iter().zip(totals).map(|(origin, total)| origin + total / count as f64).collect()
            }
            None => means(&kept, columns),
        };
        subtract(&mut kept, &means);
        let (x, y) = matrix(&kept, columns).split_at_col(width);

        let (squares, coordinates, correlations, axes);
        if let Some(Sums { totals, products, .. }) = sums {
            let scatter = Mat::from_fn(columns, width, |i, j| {
                products[(i.max(j), i.min(j))] - totals[i] * totals[j] / count as f64
            });
            drop(products);
            let vectors;
            (squares, vectors) = eigenpairs(scatter.subrows(0, width))?;
            coordinates = x * &vectors;
            correlations = (scatter.subrows(width, outputs) * &vectors).transpose().to_owned();
            axes = Some(vectors);
        } else {
            let mut gram = Mat::zeros(count, count);
            add_gram(executor, gram.as_mut(), x.transpose());
            let vectors;
            (squares, vectors) = eigenpairs(gram.as_ref())?;
            let lengths: Vec<_> = squares.iter().map(|square| square.sqrt()).collect();
            coordinates =
                Mat::from_fn(count, squares.len(), |row, axis| vectors[(row, axis)] * lengths[axis]);
            correlations = coordinates.transpose() * y;
            axes = None;
        }
        Ok(Ridge { width, count, means, kept, squares, axes, coordinates, correlations })
    }
}

/// The singular value decomposition X = U S Vᵀ of the centred features, ready to be solved at any penalty.
pub struct Ridge {
    width: usize,
    count: usize,
    /// Of the features, then of the targets.
    means: Vec<f64>,
    /// The first rows with their targets, less the means.
    kept: Vec<f64>,
    /// S².
    squares: Vec<f64>,
    /// V, unless every row is kept and V = XᵀU / S is the larger.
    axes: Option<Mat<f64>>,
    /// U S, for the kept rows.
    coordinates: Mat<f64>,
    /// (U S)ᵀ Y, over all rows.
    correlations: Mat<f64>,
}

impl Ridge {
    /// For rows of `width` features that are all in memory.
    ///
    /// ```
    /// use quantum_reservoir::readout::ridge::Ridge;
    ///
    /// let line = Ridge::new(&[0.0, 1.0, 2.0], 1, &[1.0, 3.0, 5.0])?.solve(1e-12);
    /// assert!((line.predict(&[10.0])[0] - 21.0).abs() < 1e-9);
    /// # Ok::<(), quantum_reservoir::Error>(())
    /// ```
    pub fn new<T: Copy + Into<f64>>(features: &[T], width: usize, targets: &[f64]) -> Result<Self> {
        let count = features.len() / width;
        let mut rows = RidgeRows::new(width, (targets.len() / count.max(1)).max(1));
        rows.add(&Serial, features, targets);
        rows.decompose(&Serial)
    }

    /// The mean of the features' variances, against which a penalty is large or small.
    pub fn variance(&self) -> f64 {
        self.squares.iter().sum::<f64>() / (self.count * self.width) as f64
    }

    /// w = V (S² + n · penalty)⁻¹ (U S)ᵀ Y, and the b that fits the means.
    pub fn solve(&self, penalty: f64) -> Linear {
        let mut along_axes = self.along_axes(penalty);
        let weights = match &self.axes {
            Some(axes) => axes * along_axes,
            None => {
                for (row, square) in along_axes.row_iter_mut().zip(&self.squares) {
                    row.iter_mut().for_each(|weight| *weight /= square);
                }
                self.kept().subcols(0, self.width).transpose() * (&self.coordinates * along_axes)
            }
        };
        let weights: Vec<f64> = weights.col_iter().flat_map(|column| column.iter().copied()).collect();
        let (feature_means, target_means) = self.means.split_at(self.width);
        let rows = weights.chunks_exact(self.width).zip(target_means);
        let biases = rows.map(|(weights, mean)| mean - dot(weights, feature_means)).collect();
        Linear { weights, biases }
    }

    /// For each of the first [`LEFT_OUT`] rows, its targets less what a fit without it predicts, at the same
    /// n · penalty. That is its residual over 1 − h, for its leverage h.
    pub fn leave_one_out(&self, penalty: f64) -> Vec<f64> {
        let coordinates = self.coordinates.subrows(0, self.count.min(LEFT_OUT));
        let mut leverages = vec![1.0 / self.count as f64; coordinates.nrows()];
        for (axis, square) in self.squares.iter().enumerate() {
            let share = self.shrinkage(*square, penalty);
            let terms = leverages.iter_mut().zip(self.coordinates.col_as_slice(axis));
            terms.for_each(|(leverage, coordinate)| *leverage += share * coordinate * coordinate);
        }
        let fitted = coordinates * self.along_axes(penalty);
        let mut errors = Vec::with_capacity(fitted.nrows() * fitted.ncols());
        for ((row, fitted), leverage) in
            self.kept.chunks_exact(self.means.len()).zip(fitted.row_iter()).zip(leverages)
        {
            let residuals =
                row[self.width..].iter().zip(fitted.iter()).map(|(target, fitted)| target - fitted);
            errors.extend(residuals.map(|residual| residual / (1.0 - leverage).max(f64::EPSILON)));
        }
        errors
    }

    /// The mean squared leave-one-out error.
    pub fn error(&self, penalty: f64) -> f64 {
        let errors = self.leave_one_out(penalty);
        errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64
    }

    /// The penalty of least leave-one-out error, among the half decades from 10⁻⁷ to 10³ times the variance.
    pub fn best_penalty(&self) -> f64 {
        let decade = self.variance().max(1e-20).log10().round();
        let penalties = (-14..=6).rev().map(|step| 10_f64.powf(decade + f64::from(step) / 2.0));
        let tried = penalties.map(|penalty| (self.error(penalty), penalty));
        tried.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |(_, penalty)| penalty)
    }

    fn kept(&self) -> MatRef<'_, f64> {
        matrix(&self.kept, self.means.len())
    }

    fn shrinkage(&self, square: f64, penalty: f64) -> f64 {
        (square + self.count as f64 * penalty).recip()
    }

    /// Vᵀ w.
    fn along_axes(&self, penalty: f64) -> Mat<f64> {
        Mat::from_fn(self.squares.len(), self.correlations.ncols(), |axis, output| {
            self.correlations[(axis, output)] * self.shrinkage(self.squares[axis], penalty)
        })
    }
}

fn matrix(rows: &[f64], columns: usize) -> MatRef<'_, f64> {
    MatRef::from_row_major_slice(rows, rows.len() / columns, columns)
}

fn means(rows: &[f64], columns: usize) -> Vec<f64> {
    let share = columns as f64 / rows.len() as f64;
    let mut means = vec![0.0; columns];
    for row in rows.chunks_exact(columns) {
        means.iter_mut().zip(row).for_each(|(mean, value)| *mean += share * value);
    }
    means
}

fn subtract(rows: &mut [f64], origin: &[f64]) {
    for row in rows.chunks_exact_mut(origin.len()) {
        row.iter_mut().zip(origin).for_each(|(value, origin)| *value -= origin);
    }
}

/// Adds XᵀX on and below the diagonal. The strips do not depend on the number of threads, so nor do the sums.
fn add_gram(executor: &dyn Executor, mut gram: MatMut<f64>, x: MatRef<f64>) {
    let mut strips = Vec::new();
    for first in (0..x.ncols()).step_by(STRIP) {
        let strip;
        (strip, gram) = gram.split_at_col_mut(STRIP.min(x.ncols() - first));
        strips.push((first, strip));
    }
    executor.map(strips, |(first, strip)| {
        let height = x.ncols() - first;
        let right = x.subcols(first, strip.ncols());
        let left = x.subcols(first, height).transpose();
        matmul(strip.subrows_mut(first, height), Accum::Add, left, right, 1.0, Par::Seq);
    });
}

/// The eigenvalues above the noise, and a column for each one's vector. Reads the lower triangle.
fn eigenpairs(matrix: MatRef<f64>) -> Result<(Vec<f64>, Mat<f64>)> {
    let too_large = || Error::Data("the values are too large for a ridge readout: rescale them".into());
    if !matrix.is_all_finite() {
        return Err(too_large());
    }
    let eigen = matrix.self_adjoint_eigen(Side::Lower).map_err(|_| too_large())?;
    let rising = (0..matrix.nrows()).map(|index| eigen.S()[index]);
    let floor = NOISE * eigen.S()[matrix.nrows() - 1].max(0.0);
    let values: Vec<_> = rising.filter(|&value| value > floor).collect();
    let vectors = eigen.U().subcols(matrix.nrows() - values.len(), values.len()).to_owned();
    Ok((values, vectors))
}
