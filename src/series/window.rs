//! Features of the latest values alone: the values, their products, and what a reservoir makes of them.

use super::fit::MAX_WIDTH;
use super::{Driver, Protocol, SeriesSettings, State};
use crate::encode::Input;
use crate::model::FeatureMap;
use crate::{Error, Result};

/// Its state is the window, newest step first. It starts full of ½.
pub struct Window {
    settings: SeriesSettings,
    columns: usize,
    /// Each product of several values, as an earlier feature and one more value.
    products: Vec<(usize, usize)>,
    reservoir: Option<FeatureMap>,
}

impl Window {
    pub fn new(settings: &SeriesSettings, columns: usize) -> Result<Self> {
        let physics = settings.physics();
        let degree = if settings.protocol == Protocol::Polynomial { settings.degree } else { 1 };
        let products = products(settings.window * columns, degree)?;
        let mut reservoir = None;
        if settings.protocol == Protocol::Window {
            if physics.reservoir.input() != Input::Angles {
                let name = physics.reservoir.reservoir.name();
                return Err(Error::Settings(format!("“{name}” takes no angles: use the linear protocol")));
            }
            physics.reservoir.check_edges()?;
            reservoir = Some(FeatureMap::new(physics, 2 * physics.encode.qubits)?);
        }
        Ok(Self { settings: settings.clone(), columns, products, reservoir })
    }

    fn length(&self) -> usize {
        self.settings.window * self.columns
    }

    /// The newest 2N values as N angles θ and N angles φ. A shorter window is repeated.
    fn angles(&self, window: &[f64]) -> impl Iterator<Item = f32> {
        let count = 2 * self.settings.physics().encode.qubits;
        window.iter().cycle().take(count).map(|&value| self.settings.angle(value) as f32)
    }
}

/// Every product of 2 to `degree` of so many `values`, with its factors in rising order.
fn products(values: usize, degree: usize) -> Result<Vec<(usize, usize)>> {
    let mut products = Vec::new();
    let mut last_factors: Vec<usize> = (0..values).collect();
    let mut first = 0;
    for _ in 1..degree {
        let end = last_factors.len();
        for feature in first..end {
            let factors = last_factors[feature]..values;
            products.extend(factors.clone().map(|factor| (feature, factor)));
            last_factors.extend(factors);
            if last_factors.len() > MAX_WIDTH {
                let advice = "use a shorter window or a lower degree";
                return Err(Error::Settings(format!("there would be over {MAX_WIDTH} products: {advice}")));
            }
        }
        first = end;
    }
    Ok(products)
}

impl Driver for Window {
    fn width(&self) -> usize {
        self.length() + self.products.len() + self.reservoir.as_ref().map_or(0, FeatureMap::width)
    }

    fn start(&self) -> State {
        State { values: vec![0.5; self.length()], steps: 0 }
    }

    fn run(&self, state: &mut State, inputs: &[f64]) -> Vec<f64> {
        let length = self.length();
        let mut windows = Vec::with_capacity(inputs.len() * self.settings.window);
        for row in inputs.chunks_exact(self.columns) {
            state.values.rotate_right(self.columns);
            state.values[..self.columns].copy_from_slice(row);
            windows.extend(&state.values);
        }
        let observed = self.reservoir.as_ref().map_or_else(Vec::new, |reservoir| {
            let angles: Vec<_> =
                windows.chunks_exact(length).flat_map(|window| self.angles(window)).collect();
            reservoir.observe(&angles, state.steps)
        });
        state.steps += (inputs.len() / self.columns) as u64;

        let mut observed = observed.into_iter().map(f64::from);
        let mut features = Vec::with_capacity(inputs.len() / self.columns * self.width());
        for window in windows.chunks_exact(length) {
            let first = features.len();
            features.extend(window.iter().map(|value| value - 0.5));
            for &(feature, factor) in &self.products {
                features.push(features[first + feature] * features[first + factor]);
            }
            features.extend(observed.by_ref().take(first + self.width() - features.len()));
        }
        features
    }
}
