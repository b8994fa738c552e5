//! Classical controls: 2^N fixed random functions of the same angles that the qubits get.

use std::f32::consts::{FRAC_PI_2, TAU};

use fearless_simd::{Level, dispatch};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::Reservoir;
use crate::base::matrix::Matrix;
use crate::base::random;

/// Responses f(w · (angles − π/2) + b), with each entry of w normal with deviation `gain`.
pub struct RandomMap {
    weights: Matrix,
    biases: Vec<f32>,
    unit: Unit,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    /// An extreme learning machine: f = max(0, ·), and b is standard normal.
    Rectifier,
    /// Random Fourier features of a Gaussian kernel: f = cos, and b is uniform in [0, 2π).
    Cosine,
}

impl RandomMap {
    pub fn new(unit: Unit, inputs: usize, width: usize, gain: f64, seed: u32) -> Self {
        let mut random = random::stream(seed, "random map", 0);
        let weights: Vec<f32> =
            (0..inputs * width).map(|_| gain as f32 * random.sample::<f32, _>(StandardNormal)).collect();
        let bias = |weights: &[f32]| {
            let bias = if unit == Unit::Cosine {
                TAU * random.random::<f32>()
            } else {
                random.sample(StandardNormal)
            };
            bias - FRAC_PI_2 * weights.iter().sum::<f32>()
        };
        let biases = weights.chunks_exact(inputs).map(bias).collect();
        Self {
            weights: Matrix::from_fn(inputs, width, |input, unit| weights[unit * inputs + input]),
            biases,
            unit,
        }
    }
}

impl Reservoir for RandomMap {
    fn respond(&self, angles: &[f32], _: u64, responses: &mut [f32]) {
        self.weights.multiply(angles, responses);
        dispatch!(Level::new(), _ => for row in responses.chunks_exact_mut(self.biases.len()) {
            let sums = row.iter_mut().zip(&self.biases);
            match self.unit {
                Unit::Rectifier => sums.for_each(|(sum, bias)| *sum = (*sum + bias).max(0.0)),
                Unit::Cosine => sums.for_each(|(sum, bias)| *sum = cosine(*sum + bias)),
            }
        });
    }
}

/// cos x as sin(π/2 − |x|) on one turn, by Taylor's series: good to 4e-6, and it vectorises.
#[inline(always)]
fn cosine(x: f32) -> f32 {
    let y = FRAC_PI_2 - (x - TAU * (x * TAU.recip()).round_ties_even()).abs();
    y * [72.0_f32, 42.0, 20.0, 6.0].iter().fold(1.0, |tail, divisor| 1.0 - y * y * divisor.recip() * tail)
}

#[cfg(test)]
mod tests {
    #[test]
    fn cosine_matches_the_library() {
        for x in (-2000..2000).map(|i| i as f32 / 100.0) {
            assert!((super::cosine(x) - x.cos()).abs() < 1e-5, "cos {x}");
        }
    }
}
