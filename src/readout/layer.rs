//! One affine layer, u = W x + b. Its weights are f32, and training multiplies with a 7-bit copy.

use fearless_simd::{Level, dispatch, prelude::*};

use super::optimiser::{Momenta, Step};
use super::ridge::affine;
use super::{BLOCK, Row, Scale, Weights, gradient};
use crate::base::simd::sum_of_terms;

/// The weights W and the biases b.
#[derive(Clone)]
pub struct Layer {
    inputs: usize,
    /// One row of `inputs` weights for each output.
    weights: Vec<f32>,
    biases: Vec<f32>,
    rounded: Weights,
    /// Rows in 8 bits are x − c, for this c.
    centre: Vec<f32>,
    /// W c.
    at_centre: Vec<f32>,
    /// The optimiser's memory for each row of weights, then for the biases.
    momenta: Vec<Momenta>,
}

impl Layer {
    /// `weights` holds a row of `inputs` numbers for each of the `biases`.
    pub fn new(inputs: usize, weights: &[f32], biases: Vec<f32>) -> Self {
        let momenta = vec![Momenta::default(); biases.len() + 1];
        Self {
            inputs,
            weights: weights.to_vec(),
            centre: vec![0.0; inputs],
            at_centre: vec![0.0; biases.len()],
            biases,
            rounded: Weights::new(Level::new(), weights, inputs),
            momenta,
        }
    }

    /// The length of x.
    pub fn inputs(&self) -> usize {
        self.inputs
    }

    /// W, with a row for each output.
    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    /// b.
    pub fn biases(&self) -> &[f32] {
        &self.biases
    }

    /// From now on, rows in 8 bits are differences from `centre`.
    pub(super) fn centre_on(&mut self, centre: &[f32]) {
        self.centre.copy_from_slice(centre);
        self.at_centre = self.weights.chunks_exact(self.inputs).map(|weights| dot(weights, centre)).collect();
    }

    pub(super) fn centre(&self) -> &[f32] {
        &self.centre
    }

    /// u at the centre, for each output.
    pub(super) fn offsets(&self) -> Vec<f32> {
        self.at_centre.iter().zip(&self.biases).map(|(sum, bias)| sum + bias).collect()
    }

    /// How each output's weights are rounded.
    pub(super) fn rounded(&self) -> &[Scale] {
        self.rounded.scales()
    }

    /// False once a weight has grown past what f32 can square.
    pub fn is_finite(&self) -> bool {
        self.rounded().iter().map(|scale| &scale.length).chain(&self.biases).all(|value| value.is_finite())
    }

    /// u for each row.
    pub fn forward(&self, rows: &[Row]) -> Vec<f32> {
        let mut sums = self.rounded.products(rows);
        let offsets = self.offsets();
        for sums in sums.chunks_exact_mut(offsets.len()) {
            sums.iter_mut().zip(&offsets).for_each(|(sum, offset)| *sum += offset);
        }
        sums
    }

    /// u for each row, by the weights themselves and not their copy.
    pub(super) fn forward_by_weights(&self, rows: &[Row]) -> Vec<f32> {
        let offsets = self.offsets();
        let mut values = vec![0.0; self.inputs];
        let mut sums = Vec::with_capacity(rows.len() * offsets.len());
        for row in rows {
            values
                .iter_mut()
                .zip(row.integers())
                .for_each(|(value, &integer)| *value = row.scale.value(integer));
            let outputs = self.weights.chunks_exact(self.inputs).zip(&offsets);
            sums.extend(outputs.map(|(weights, offset)| dot(weights, &values) + offset));
        }
        sums
    }

    /// u for rows that lie one after another, summed in f64 with no rounding.
    pub fn forward_exactly(&self, rows: &[f32]) -> Vec<f32> {
        affine(&self.weights, &self.biases, rows).into_iter().map(|sum| sum as f32).collect()
    }

    /// ∂L/∂x for each row, from `errors` = ∂L/∂u.
    pub fn backward(&self, errors: &[f32]) -> Vec<f32> {
        let mut slopes = vec![0.0; errors.len() / self.biases.len() * self.inputs];
        let rows = slopes.chunks_exact_mut(self.inputs).zip(errors.chunks_exact(self.biases.len()));
        dispatch!(Level::new(), _ => for (slopes, errors) in rows {
            for (weights, error) in self.weights.chunks_exact(self.inputs).zip(errors) {
                slopes.iter_mut().zip(weights).for_each(|(slope, weight)| *slope += error * weight);
            }
        });
        slopes
    }

    /// Steps down the gradient's mean over `rows`, from `errors` = ∂L/∂u for each row.
    pub fn descend(&mut self, rows: &[Row], errors: &[f32], step: Step) {
        let outputs = self.biases.len();
        let share = 1.0 / rows.len() as f32;
        let mut sizes = vec![0.0; errors.len()];
        let mut mean_errors = vec![0.0; outputs];
        for (index, (row, errors)) in rows.iter().zip(errors.chunks_exact(outputs)).enumerate() {
            for (output, (error, mean)) in errors.iter().zip(&mut mean_errors).enumerate() {
                sizes[output * rows.len() + index] = error * (share * row.scale.step);
                *mean += share * error;
            }
        }
        // Adam gives a small gradient as long a step as a large one, so each output needs its own unit.
        let common_unit = (!step.has_momentum()).then(|| gradient::unit(&sizes));
        let mut gradient = vec![0.0; self.inputs.next_multiple_of(BLOCK)];
        let each_output = self.weights.chunks_exact_mut(self.inputs).zip(sizes.chunks_exact(rows.len()));
        for (output, (weights, sizes)) in each_output.enumerate() {
            let unit = common_unit.unwrap_or_else(|| gradient::unit(sizes));
            gradient::of(Level::new(), rows, sizes, unit, (&self.centre, mean_errors[output]), &mut gradient);
            step.apply(weights, &gradient, &mut self.momenta[output]);
            self.rounded.set(output, weights);
            self.at_centre[output] = dot(weights, &self.centre);
        }
        step.apply(&mut self.biases, &mean_errors, &mut self.momenta[outputs]);
    }
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    dispatch!(Level::new(), simd => sum_of_terms(simd, a, b, #[inline(always)] |a, b, sum| a.mul_add(b, sum)))
}
