//! The principal axes, from running sums over the training samples.

use faer::Mat;
use fearless_simd::{Level, dispatch};

use super::Pca;
use super::eigen::Eigenpairs;
use crate::base::executor::Executor;
use crate::base::matrix::Matrix;
use crate::{Error, Result};

/// Running sums for the mean and the covariance. All are of (x − origin) · gain.
pub struct Moments {
    /// A point near the mean, so that nothing large cancels. It stands in for missing values.
    origin: Vec<f32>,
    /// A power of two for each column that brings it near 1, so that f32 can square it in any unit.
    gains: Vec<f32>,
    /// The columns that hold nothing but 0 and 1.
    indicators: Vec<bool>,
    count: usize,
    sums: Vec<f64>,
    scatter: Scatter,
}

enum Scatter {
    /// Σ x xᵀ, on and above the diagonal.
    Products(Vec<f64>),
    /// Few samples of many numbers are cheaper to multiply by than their products are to make.
    Samples(Vec<f32>),
}

impl Moments {
    /// Starts empty, for `expected` samples. The batches of `typical` place the origin and set the gains.
    pub fn new(typical: impl IntoIterator<Item = Vec<f32>>, width: usize, expected: usize) -> Self {
        let mut counts = vec![0_u32; width];
        let mut sums = vec![0.0; width];
        let mut largest = vec![0.0_f32; width];
        let mut indicators = vec![true; width];
        let mut zeros = vec![0_u32; width];
        let mut rows = 0;
        for batch in typical {
            rows += (batch.len() / width) as u32;
            dispatch!(Level::new(), _ => for sample in batch.chunks_exact(width) {
                for (((sum, count), most), &value) in sums.iter_mut().zip(&mut counts).zip(&mut largest).zip(sample) {
                    *sum += if value.is_nan() { 0.0 } else { f64::from(value) };
                    *count += u32::from(!value.is_nan());
                    *most = if value.abs() > *most { value.abs() } else { *most };
                }
                for ((is_indicator, zeros), &value) in indicators.iter_mut().zip(&mut zeros).zip(sample) {
                    *zeros += u32::from(value == 0.0);
                    *is_indicator &= (value == 0.0) | (value == 1.0) | value.is_nan();
                }
            });
        }
        let gain = |largest: f32| {
            if largest.is_normal() { (-largest.log2().round().clamp(-120.0, 120.0)).exp2() } else { 1.0 }
        };
        // With a quarter of a column at 0, its mean is within two deviations of 0. The zeros then stay zeros.
        let is_sparse = |i: usize| counts[i] == rows && 4 * u64::from(zeros[i]) >= u64::from(rows);
        let origin =
            |i: usize| if is_sparse(i) { 0.0 } else { (sums[i] / f64::from(counts[i].max(1))) as f32 };
        Self {
            origin: (0..width).map(origin).collect(),
            gains: largest.into_iter().map(gain).collect(),
            indicators,
            count: 0,
            sums: vec![0.0; width],
            scatter: if 2 * expected < 3 * width {
                Scatter::Samples(Vec::with_capacity(expected * width))
            } else {
                Scatter::Products(vec![0.0; width * width])
            },
        }
    }

    /// Adds the samples that `read` gives for each batch. Sums within a batch are in f32.
    pub fn add<T: Send>(
        &mut self,
        executor: &dyn Executor,
        batches: Vec<T>,
        read: impl Fn(T) -> Vec<f32> + Sync,
    ) {
        let width = self.origin.len();
        let parts = executor.map(batches, |batch| {
            let mut samples = read(batch);
            let mut sums = vec![0.0; width];
            dispatch!(Level::new(), _ => for sample in samples.chunks_exact_mut(width) {
                for (((value, sum), origin), gain) in sample.iter_mut().zip(&mut sums).zip(&self.origin).zip(&self.gains) {
                    *value = if value.is_nan() { 0.0 } else { (*value - origin) * gain };
                    *sum += *value;
                }
            });
            let count = samples.len() / width;
            match self.scatter {
                Scatter::Products(_) => (count, sums, Matrix::upper_gram(&samples, width)),
                Scatter::Samples(_) => (count, sums, samples),
            }
        });
        for (count, sums, part) in parts {
            self.count += count;
            add_to(&mut self.sums, &sums);
            match &mut self.scatter {
                Scatter::Products(products) => {
                    (0..width)
                        .for_each(|i| add_to(&mut products[i * width..][i..width], &part[i * width + i..]));
                }
                Scatter::Samples(samples) => samples.extend(part),
            }
        }
    }

    /// The `count` axes of most variance. With `equalise`, each column is divided by its deviation, so that
    /// its unit does not matter. A column of 0 and 1 is not, as a rare category would then outweigh the rest.
    /// If the data has fewer, they repeat with variance 0: a component that turns several qubits gives
    /// the readout its higher harmonics, where idle qubits would give nothing.
    pub fn principal_axes(&self, count: usize, equalise: bool) -> Result<Pca> {
        let too_large = || Error::Data("the values are too large for PCA: rescale them".into());
        let width = self.origin.len();
        let squares = self.squared_deviations();
        if !squares.iter().all(|square| square.is_finite()) {
            return Err(too_large());
        }
        let weight = |i: usize| {
            if equalise && !self.indicators[i] {
                ((self.count - 1) as f64 / squares[i]).sqrt()
            } else {
                f64::from(self.gains[i]).recip()
            }
        };
        // For each column that varies, its place and what its stored numbers are multiplied by.
        let columns: Vec<_> = (0..width).filter(|&i| squares[i] > 0.0).map(|i| (i, weight(i))).collect();
        if columns.is_empty() {
            return Err(Error::Data("all training samples are the same".into()));
        }
        let eigen = self.eigenpairs(&columns, count).ok_or_else(too_large)?;
        let mut variances: Vec<_> =
            eigen.values.iter().map(|value| (value / (self.count - 1) as f64) as f32).collect();
        if !variances.first().is_some_and(|largest| largest.is_finite()) {
            return Err(too_large());
        }

        let mut axes = vec![0.0; count * width];
        for (k, axis) in axes.chunks_exact_mut(width).enumerate() {
            let vector = eigen.vectors.col(k % variances.len());
            let largest =
                vector.iter().fold(0.0_f64, |best, &v| if v.abs() > best.abs() + 1e-9 { v } else { best });
            for (&(i, weight), entry) in columns.iter().zip(vector.iter()) {
                axis[i] = (entry * largest.signum() * weight * f64::from(self.gains[i])) as f32;
            }
        }
        variances.resize(count, 0.0);
        let mean = |i: usize| self.origin[i] + (self.mean(i) / f64::from(self.gains[i])) as f32;
        let unit =
            |i: usize| if squares[i] > 0.0 { (weight(i) * f64::from(self.gains[i])).recip() } else { 0.0 };
        let units = equalise.then(|| (0..width).map(|i| unit(i) as f32).collect());
        Ok(Pca::new((0..width).map(mean).collect(), axes, variances, units))
    }

    fn mean(&self, column: usize) -> f64 {
        self.sums[column] / self.count as f64
    }

    /// Σ (x − mean)² for each column.
    fn squared_deviations(&self) -> Vec<f64> {
        let width = self.origin.len();
        let mut squares: Vec<f64> = (0..width).map(|i| -self.sums[i] * self.mean(i)).collect();
        match &self.scatter {
            Scatter::Products(products) => (0..width).for_each(|i| squares[i] += products[i * width + i]),
            Scatter::Samples(samples) => samples.chunks_exact(width).for_each(|sample| {
                squares.iter_mut().zip(sample).for_each(|(sum, &value)| *sum += f64::from(value).powi(2));
            }),
        }
        squares
    }

    /// Those of Σ (x − mean)(x − mean)ᵀ over the weighted `columns`.
    fn eigenpairs(&self, columns: &[(usize, f64)], count: usize) -> Option<Eigenpairs> {
        let width = self.origin.len();
        let size = columns.len();
        let means: Vec<f64> = (0..width).map(|i| self.mean(i)).collect();
        match &self.scatter {
            Scatter::Products(products) => {
                let matrix = Mat::from_fn(size, size, |a, b| {
                    let (i, u) = columns[a.min(b)];
                    let (j, v) = columns[a.max(b)];
                    (products[i * width + j] - self.sums[i] * means[j]) * u * v
                });
                Eigenpairs::leading(size, count, |block| &matrix * block)
            }
            Scatter::Samples(samples) => {
                let centred = Mat::from_fn(size, self.count, |a, row| {
                    let (i, weight) = columns[a];
                    (f64::from(samples[row * width + i]) - means[i]) * weight
                });
                Eigenpairs::leading(size, count, |block| &centred * (centred.transpose() * block))
            }
        }
    }
}

fn add_to(totals: &mut [f64], parts: &[f32]) {
    totals.iter_mut().zip(parts).for_each(|(total, &part)| *total += f64::from(part));
}
