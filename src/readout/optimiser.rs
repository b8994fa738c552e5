//! How a gradient moves the weights.

use fearless_simd::{Level, dispatch};

choices! {
    /// The rule that turns a gradient into a step.
    pub enum Optimiser {
        /// w ← w − η g, at a constant rate (the paper's Eq. 7).
        Descent = "descent",
        /// Adam (arXiv:1412.6980), with the rate falling to zero along half a cosine.
        Adam = "adam",
    }
}

const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;

/// One update's rule and size.
#[derive(Clone, Copy)]
pub struct Step {
    optimiser: Optimiser,
    rate: f32,
}

/// Adam's running means of the gradient and of its square.
#[derive(Clone, Default)]
pub struct Momenta {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Optimiser {
    /// Update number `index`, counted from 0, of `total`.
    pub fn step(self, rate: f64, index: u64, total: u64) -> Step {
        let factor = match self {
            Self::Descent => 1.0,
            Self::Adam => {
                let filled = |decay: f32| 1.0 - f64::from(decay).powf(index as f64 + 1.0);
                let schedule = (1.0 + (std::f64::consts::PI * index as f64 / total as f64).cos()) / 2.0;
                schedule * filled(SQUARE_DECAY).sqrt() / filled(MEAN_DECAY)
            }
        };
        Step { optimiser: self, rate: (rate * factor) as f32 }
    }
}

impl Step {
    /// Whether weights move even where the gradient is zero.
    pub(super) fn has_momentum(self) -> bool {
        self.optimiser == Optimiser::Adam
    }

    pub(super) fn apply(self, weights: &mut [f32], gradient: &[f32], momenta: &mut Momenta) {
        let Momenta { means, squares } = momenta;
        if self.has_momentum() {
            means.resize(weights.len(), 0.0);
            squares.resize(weights.len(), 0.0);
        }
        dispatch!(Level::new(), _ => match self.optimiser {
            Optimiser::Descent => {
                for (weight, slope) in weights.iter_mut().zip(gradient) {
                    *weight -= self.rate * slope;
                }
            }
            Optimiser::Adam => {
                for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(means.iter_mut().zip(squares)) {
                    // The tiny offset keeps idle momenta from decaying into slow subnormal numbers.
                    let slope = slope + 1e-15;
                    *mean += (1.0 - MEAN_DECAY) * (slope - *mean);
                    *square += (1.0 - SQUARE_DECAY) * (slope * slope - *square);
                    *weight -= self.rate * *mean / (square.sqrt() + 1e-8);
                }
            }
        });
    }
}
