//! The paper's one-layer network: y = softmax(W x + b), with the cross-entropy loss.

use fearless_simd::{Level, dispatch};

use super::{Layer, Row, Step};
use crate::base::maths::{exp, largest};

/// The rules of the one-layer network.
#[derive(Clone, Copy)]
pub struct Onn {
    pub(super) smoothing: f32,
}

impl Onn {
    /// ∂L/∂u = y − t, where t is 1 for the right class (the paper's Eq. 8), before smoothing.
    /// `sums` is u for each row.
    pub(super) fn learn(self, layer: &mut Layer, rows: &[Row], sums: Vec<f32>, labels: &[f32], step: Step) {
        let mut errors = sums;
        softmax(&mut errors, layer.biases().len());
        for (errors, &label) in errors.chunks_exact_mut(layer.biases().len()).zip(labels) {
            let share = self.smoothing / errors.len() as f32;
            errors.iter_mut().for_each(|error| *error -= share);
            errors[label as usize] -= 1.0 - self.smoothing;
        }
        layer.descend(rows, &errors, step);
    }

    /// Replaces each value u by e^u / Σ e^u.
    pub fn softmax(values: &mut [f32]) {
        softmax(values, values.len());
    }
}

/// The softmax of each row of `classes` values.
fn softmax(rows: &mut [f32], classes: usize) {
    // e⁻³⁰ is nothing beside the largest term, and smaller terms soon become slow subnormals.
    const FLOOR: f32 = -30.0;
    for values in rows.chunks_exact_mut(classes) {
        let largest = largest(values.iter().copied());
        values.iter_mut().for_each(|value| *value -= largest);
    }
    dispatch!(Level::new(), _ => for value in rows.iter_mut() {
        *value = exp(if *value < FLOOR { FLOOR } else { *value });
    });
    for values in rows.chunks_exact_mut(classes) {
        let share = values.iter().sum::<f32>().recip();
        values.iter_mut().for_each(|value| *value *= share);
    }
}
