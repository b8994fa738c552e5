//! Whether a class leads by enough to be the best for slightly different weights or features too.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Layer, Row};
use crate::base::maths::largest;
use crate::base::simd::sum_of_terms;

/// For each output of a layer, how far its sum may be from the one that is wanted.
pub struct Margins(Vec<Margin>);

/// Rounding a vector to steps of s moves its product with another, v, by a deviation of s |v| / √12. The
/// margins allow s |v| in each of the two sums that are compared, which is at least 4.9 deviations.
struct Margin {
    /// For each unit of a row's length.
    per_length: f32,
    /// For each unit of a row's step.
    per_step: f32,
    constant: f32,
}

impl Margins {
    /// From the sums of the `later` layer to those of the `earlier`. By Cauchy–Schwarz, x · w moves by at most
    /// |x| |Δw|, so most training rows need not be multiplied again to be scored.
    pub fn of_drift(earlier: &Layer, later: &Layer) -> Self {
        let [old_offsets, new_offsets] = [earlier, later].map(Layer::offsets);
        let margin = |output: usize| {
            let [old, new] =
                [earlier, later].map(|layer| &layer.weights()[output * layer.inputs()..][..layer.inputs()]);
            let drift = distance(old, new);
            Margin {
                per_length: drift + earlier.rounded()[output].step + later.rounded()[output].step,
                per_step: 0.0,
                constant: (new_offsets[output] - old_offsets[output]).abs(),
            }
        };
        Self((0..later.biases().len()).map(margin).collect())
    }

    /// From a layer's sums for rounded rows, which it has not learnt from, to those for exact rows.
    pub fn of_rounding(layer: &Layer) -> Self {
        let margins = layer.rounded().iter();
        Self(margins.map(|scale| Margin { per_length: 0.0, per_step: scale.length, constant: 0.0 }).collect())
    }

    /// A row's best class, if its `sums` leave no doubt of it.
    pub fn label(&self, row: &Row, sums: &[f32]) -> Option<f32> {
        let bounds = sums.iter().zip(&self.0).map(|(sum, margin)| {
            let reach =
                margin.per_length * row.scale.length + margin.per_step * row.scale.step + margin.constant;
            (sum - reach, sum + reach)
        });
        let least = largest(bounds.clone().map(|(low, _)| low));
        // Which class leads is as good as random, so this counts where a search would branch.
        let mut contenders = 0;
        let mut classes = 0;
        for (class, (_, high)) in bounds.enumerate() {
            let contends = 1 - usize::from(high < least);
            (contenders, classes) = (contenders + contends, classes + contends * class);
        }
        (contenders == 1).then_some(classes as f32)
    }
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    dispatch!(Level::new(), simd => sum_of_terms(simd, a, b, #[inline(always)] |a, b, sum| (a - b).mul_add(a - b, sum))).sqrt()
}
