//! Components to angles: π (c − low) / (high − low), clipped to [0, π] (the paper's Eq. 3).

use std::f32::consts::PI;

/// For each component, the values that become the angles 0 and π.
#[derive(Debug, Clone, PartialEq)]
pub struct AngleScale {
    pub low: Vec<f32>,
    pub high: Vec<f32>,
}

impl AngleScale {
    /// The range of each of the first `count` components over the training samples.
    pub fn fit<'a>(training: impl Iterator<Item = &'a [f32]>, count: usize) -> Self {
        let (mut low, mut high) = (vec![f32::INFINITY; count], vec![f32::NEG_INFINITY; count]);
        for components in training {
            for ((low, high), &component) in low.iter_mut().zip(&mut high).zip(components) {
                (*low, *high) = (low.min(component), high.max(component));
            }
        }
        Self { low, high }
    }

    /// One sample's angles: N of θ, then N of φ. A component that never varies gives 0.
    pub fn angles(&self, components: &[f32]) -> impl Iterator<Item = f32> {
        components.iter().zip(&self.low).zip(&self.high).map(|((component, low), high)| {
            if high > low { PI * ((component - low) / (high - low)).clamp(0.0, 1.0) } else { 0.0 }
        })
    }
}
