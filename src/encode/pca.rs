//! Principal components, from one pass over the training samples.

use faer::Mat;

use super::eigen::Eigenpairs;
use crate::base::crew::Crew;
use crate::base::matrix::Matrix;
use crate::{Error, Result};

/// Running sums for the mean and the covariance.
pub struct Moments {
    /// Sums are taken about a point near the mean, so that nothing large cancels.
    origin: Vec<f32>,
    /// A power of two for each column that brings it near 1, so that f32 can square it in any unit.
    gains: Vec<f32>,
    count: usize,
    sums: Vec<f64>,
    /// Σ x xᵀ with the gains, on and above the diagonal.
    products: Vec<f64>,
}

impl Moments {
    /// Starts empty. `typical` is a few samples, used only to place the origin.
    pub fn new(typical: &[f32], width: usize) -> Self {
        let count = (typical.len() / width) as f64;
        let origin = column_sums(typical, width).iter().map(|sum| (sum / count) as f32).collect();
        let gain = |column: usize| {
            let largest =
                typical.iter().skip(column).step_by(width).fold(0.0_f32, |most, x| most.max(x.abs()));
            if largest.is_normal() { (-largest.log2().round().clamp(-120.0, 120.0)).exp2() } else { 1.0 }
        };
        Self {
            origin,
            gains: (0..width).map(gain).collect(),
            count: 0,
            sums: vec![0.0; width],
            products: vec![0.0; width * width],
        }
    }

    /// Adds the samples that `read` gives for each batch. Sums within a batch are in f32.
    pub fn add<T: Send>(&mut self, crew: &dyn Crew, batches: Vec<T>, read: impl Fn(T) -> Vec<f32> + Sync) {
        let width = self.origin.len();
        let parts = crew.map(batches, |batch| {
            let mut samples = read(batch);
            subtract(&mut samples, &self.origin);
            let sums = column_sums(&samples, width);
            for sample in samples.chunks_exact_mut(width) {
                sample.iter_mut().zip(&self.gains).for_each(|(value, gain)| *value *= gain);
            }
            (samples.len() / width, sums, Matrix::upper_gram(&samples, width))
        });
        for (count, sums, products) in parts {
            self.count += count;
            self.sums.iter_mut().zip(sums).for_each(|(total, sum)| *total += sum);
            self.products.iter_mut().zip(products).for_each(|(total, product)| *total += f64::from(product));
        }
    }

    fn covariance(&self, i: usize, j: usize) -> f64 {
        let product = self.products[i.min(j) * self.sums.len() + i.max(j)]
            / (f64::from(self.gains[i]) * f64::from(self.gains[j]));
        (product - self.sums[i] * self.sums[j] / self.count as f64) / (self.count - 1) as f64
    }

    /// The `count` axes of most variance. With `equalise`, columns count alike whatever their units.
    /// If the data has fewer, they repeat with variance 0: a component that turns several qubits gives
    /// the readout its higher harmonics, where idle qubits would give nothing.
    pub fn principal_axes(&self, count: usize, equalise: bool) -> Result<Pca> {
        let too_large = || Error::Data("the values are too large for PCA: rescale them".into());
        if !self.products.iter().all(|product| product.is_finite()) {
            return Err(too_large());
        }
        let width = self.origin.len();
        let varying: Vec<usize> = (0..width).filter(|&i| self.covariance(i, i) > 0.0).collect();
        if varying.is_empty() {
            return Err(Error::Data("all training samples are the same".into()));
        }
        let unit: Vec<f64> =
            varying.iter().map(|&i| if equalise { self.covariance(i, i).sqrt() } else { 1.0 }).collect();
        let n = varying.len();
        let covariance =
            Mat::from_fn(n, n, |a, b| self.covariance(varying[a], varying[b]) / (unit[a] * unit[b]));
        let eigen = Eigenpairs::leading(covariance.as_ref(), count)
            .filter(|eigen| eigen.values.first().is_some_and(|&largest| largest <= f64::from(f32::MAX)))
            .ok_or_else(too_large)?;

        let (mut axes, mut variances) = (vec![0.0; count * width], vec![0.0; count]);
        for (k, axis) in axes.chunks_exact_mut(width).enumerate().take(eigen.values.len()) {
            let vector = eigen.vectors.col(k);
            let largest =
                vector.iter().fold(0.0_f64, |best, &v| if v.abs() > best.abs() + 1e-9 { v } else { best });
            for (a, &i) in varying.iter().enumerate() {
                axis[i] = (vector[a] * largest.signum() / unit[a]) as f32;
            }
            variances[k] = eigen.values[k] as f32;
        }
        let found = eigen.values.len() * width;
        (found..axes.len()).for_each(|i| axes[i] = axes[i - found]);
        let mean =
            self.origin.iter().zip(&self.sums).map(|(o, sum)| o + (sum / self.count as f64) as f32).collect();
        Ok(Pca::new(mean, axes, variances))
    }
}

/// Axes by falling variance, each signed so that its largest entry is positive.
#[derive(Clone)]
pub struct Pca {
    mean: Vec<f32>,
    axes: Vec<f32>,
    variances: Vec<f32>,
    projector: Matrix,
}

impl Pca {
    /// `axes` holds one axis after another, one for each of the `variances`.
    pub fn new(mean: Vec<f32>, axes: Vec<f32>, variances: Vec<f32>) -> Self {
        let projector = Matrix::from_fn(mean.len(), variances.len(), |i, k| axes[k * mean.len() + i]);
        Self { mean, axes, variances, projector }
    }

    pub fn mean(&self) -> &[f32] {
        &self.mean
    }

    pub fn axes(&self) -> &[f32] {
        &self.axes
    }

    pub fn variances(&self) -> &[f32] {
        &self.variances
    }

    /// The first `count` axes alone.
    pub fn leading(&self, count: usize) -> Self {
        Self::new(
            self.mean.clone(),
            self.axes[..count * self.mean.len()].to_vec(),
            self.variances[..count].to_vec(),
        )
    }

    pub fn centre(&self, mut samples: Vec<f32>) -> Vec<f32> {
        subtract(&mut samples, &self.mean);
        samples
    }

    /// Each sample's components.
    pub fn project(&self, samples: Vec<f32>) -> Vec<f32> {
        let mut components = vec![0.0; samples.len() / self.mean.len() * self.variances.len()];
        self.projector.multiply(&self.centre(samples), &mut components);
        components
    }

    /// What one sample's components keep of it. Holds for axes found without `equalise`.
    pub fn reconstruct(&self, components: &[f32]) -> Vec<f32> {
        let mut sample = self.mean.clone();
        let distinct = self.variances.iter().filter(|&&variance| variance > 0.0).count();
        for (axis, component) in self.axes.chunks_exact(self.mean.len()).zip(components).take(distinct) {
            sample.iter_mut().zip(axis).for_each(|(value, entry)| *value += component * entry);
        }
        sample
    }
}

fn subtract(samples: &mut [f32], point: &[f32]) {
    for sample in samples.chunks_exact_mut(point.len()) {
        sample.iter_mut().zip(point).for_each(|(value, origin)| *value -= origin);
    }
}

fn column_sums(samples: &[f32], width: usize) -> Vec<f64> {
    let mut sums = vec![0.0; width];
    for sample in samples.chunks_exact(width) {
        sums.iter_mut().zip(sample).for_each(|(sum, &value)| *sum += f64::from(value));
    }
    sums
}
