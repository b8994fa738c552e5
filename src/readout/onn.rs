//! The paper's one-layer network: y = softmax(W x + b), with the cross-entropy loss.

use super::{Layer, Row, Step};

#[derive(Clone, Copy)]
pub struct Onn {
    pub(super) smoothing: f32,
}

impl Onn {
    pub(super) fn scores(self, layer: &Layer, rows: &[Row]) -> Vec<f32> {
        let mut scores = layer.forward(rows);
        scores.chunks_exact_mut(layer.biases().len()).for_each(Self::softmax);
        scores
    }

    /// ∂L/∂u = y − t, where t is 1 for the right class (the paper's Eq. 8), before smoothing.
    pub(super) fn learn(self, layer: &mut Layer, rows: &[Row], labels: &[u8], step: Step) {
        let mut errors = self.scores(layer, rows);
        for (errors, &label) in errors.chunks_exact_mut(layer.biases().len()).zip(labels) {
            let share = self.smoothing / errors.len() as f32;
            errors.iter_mut().for_each(|error| *error -= share);
            errors[usize::from(label)] -= 1.0 - self.smoothing;
        }
        layer.descend(rows, &errors, step);
    }

    pub fn softmax(values: &mut [f32]) {
        // e⁻³⁰ is nothing beside the largest term, and smaller terms soon become slow subnormals.
        const FLOOR: f32 = -30.0;
        let largest = values[super::best(values)];
        values.iter_mut().for_each(|value| *value = (*value - largest).max(FLOOR).exp());
        let share = values.iter().sum::<f32>().recip();
        values.iter_mut().for_each(|value| *value *= share);
    }
}
