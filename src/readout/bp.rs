//! The BP network: h = f(W₁x + b₁), y = f(W₂h + b₂), with the loss ½‖y − d‖².
//!
//! Its gradients are δ₂ = (y − d) ⊙ f′(u₂) and δ₁ = W₂ᵀδ₂ ⊙ f′(u₁); then ∂L/∂W = δ xᵀ and ∂L/∂b = δ.

use fearless_simd::{Level, dispatch};
use rand::RngExt;

use super::{Layer, QuantisedRows, Row, Step};
use crate::base::maths::exp;
use crate::base::random::Random;

choices! {
    /// The function f of the BP network's units.
    pub enum Activation {
        /// f(u) = 1 / (1 + e^−u).
        Sigmoid = "sigmoid",
        /// f(u) = max(0, u).
        Relu = "relu",
    }
}

impl Activation {
    fn apply(self, mut sums: Vec<f32>) -> Vec<f32> {
        dispatch!(Level::new(), _ => match self {
            // Past ±30 the sigmoid is flat, and its tail would give slow subnormal numbers.
            Self::Sigmoid => sums.iter_mut().for_each(|u| *u = 1.0 / (1.0 + exp(-u.clamp(-30.0, 30.0)))),
            Self::Relu => sums.iter_mut().for_each(|u| *u = if *u < 0.0 { 0.0 } else { *u }),
        });
        sums
    }

    /// f′(u), from y = f(u).
    fn slope(self, y: f32) -> f32 {
        match self {
            Self::Sigmoid => y * (1.0 - y),
            Self::Relu => f32::from(y > 0.0),
        }
    }
}

choices! {
    /// How the BP network's outputs stand for the classes.
    pub enum Outputs {
        /// One output for each class: 1 for the right class, else 0.
        Each = "each",
        /// A single output, with the classes evenly spaced from 0 to 1.
        One = "one",
    }
}

impl Outputs {
    /// How many outputs there are for so many classes.
    pub fn count(self, classes: usize) -> usize {
        if self == Self::One { 1 } else { classes }
    }
}

/// The rules of the two-layer network.
#[derive(Clone, Copy)]
pub struct Bp {
    pub(super) activation: Activation,
    pub(super) classes: usize,
}

impl Bp {
    /// Weights are uniform with variance 1 / inputs. Outputs start near their targets' mean: from
    /// anywhere else, the first steps push them to where f is flat and they never learn.
    pub(super) fn random_layers(
        sizes: &[(usize, usize)],
        activation: Activation,
        random: &mut Random,
    ) -> Vec<Layer> {
        let mean = 1.0 / sizes[1].1.max(2) as f32;
        let output = match activation {
            Activation::Sigmoid => (1.0, (mean / (1.0 - mean)).ln()),
            Activation::Relu => (0.05, mean),
        };
        let layer = |(&(inputs, outputs), (gain, bias)): (&(usize, usize), (f32, f32))| {
            let limit = gain * (3.0 / inputs as f32).sqrt();
            let weights: Vec<f32> =
                (0..inputs * outputs).map(|_| random.random_range(-limit..limit)).collect();
            Layer::new(inputs, &weights, vec![bias; outputs])
        };
        sizes.iter().zip([(1.0, 0.0), output]).map(layer).collect()
    }

    /// The 8-bit copy of h, and y.
    fn output(self, layer: &Layer, hidden: &[f32]) -> (QuantisedRows, Vec<f32>) {
        let mut rounded = QuantisedRows::zeros(hidden.len() / layer.inputs(), layer.inputs());
        for (index, row) in hidden.to_vec().chunks_exact_mut(layer.inputs()).enumerate() {
            rounded.set_from(index, row, layer.centre());
        }
        let outputs = self.activation.apply(layer.forward(&rounded.rows()));
        (rounded, outputs)
    }

    pub(super) fn scores(self, layers: &[Layer], rows: &[Row]) -> Vec<f32> {
        let hidden = self.activation.apply(layers[0].forward(rows));
        self.share_out(layers, self.output(&layers[1], &hidden).1)
    }

    /// As [`Self::scores`] with no rounding, for rows that lie one after another.
    pub(super) fn exact_scores(self, layers: &[Layer], features: &[f32]) -> Vec<f32> {
        let hidden = self.activation.apply(layers[0].forward_exactly(features));
        self.share_out(layers, self.activation.apply(layers[1].forward_exactly(&hidden)))
    }

    /// Turns outputs into scores that sum to 1.
    fn share_out(self, layers: &[Layer], mut scores: Vec<f32>) -> Vec<f32> {
        if layers[1].biases().len() == 1 {
            // The two classes on either side of the output share the score.
            let nearness =
                |y: f32, class: usize| 1.0 - (y.min(1.0) * (self.classes - 1) as f32 - class as f32).abs();
            return scores
                .iter()
                .flat_map(|&y| (0..self.classes).map(move |c| nearness(y, c).max(0.0)))
                .collect();
        }
        for scores in scores.chunks_exact_mut(self.classes) {
            let total: f32 = scores.iter().sum();
            scores
                .iter_mut()
                .for_each(|y| *y = if total > 0.0 { *y / total } else { 1.0 / self.classes as f32 });
        }
        scores
    }

    pub(super) fn learn(
        self,
        layers: &mut [Layer],
        rows: &[Row],
        sums: Vec<f32>,
        labels: &[f32],
        step: Step,
    ) {
        let hidden = self.activation.apply(sums);
        let mut mean = vec![0.0; layers[1].inputs()];
        for row in hidden.chunks_exact(mean.len()) {
            mean.iter_mut().zip(row).for_each(|(mean, h)| *mean += h / rows.len() as f32);
        }
        layers[1].centre_on(&mean);
        let (rounded, mut errors) = self.output(&layers[1], &hidden);
        let outputs = layers[1].biases().len();
        for (errors, &label) in errors.chunks_exact_mut(outputs).zip(labels) {
            for (output, y) in errors.iter_mut().enumerate() {
                let wanted = match outputs {
                    1 => label / (self.classes - 1) as f32,
                    _ => f32::from(output == label as usize),
                };
                *y = (*y - wanted) * self.activation.slope(*y);
            }
        }
        let mut hidden_errors = layers[1].backward(&errors);
        hidden_errors.iter_mut().zip(hidden).for_each(|(error, h)| *error *= self.activation.slope(h));
        layers[1].descend(&rounded.rows(), &errors, step);
        layers[0].descend(rows, &hidden_errors, step);
    }
}
