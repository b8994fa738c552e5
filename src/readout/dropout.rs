//! Inverted dropout: each feature is zeroed with probability p, and the rest grow by 1 / (1 − p).

use fearless_simd::{Level, dispatch};
use rand::RngExt;

use super::{QuantisedRows, Row};
use crate::base::random::Random;

/// How many different masks an epoch draws from.
const MASKS: u32 = 1 << 15;

/// Drawing a number for every feature would cost more than training. Instead each sample's mask is
/// a window, at a random offset, on one strip of independent draws that is renewed every epoch.
pub struct Dropout {
    /// What features are multiplied by.
    strip: Vec<f32>,
    kept: QuantisedRows,
    random: Random,
}

impl Dropout {
    pub fn new(share: f64, width: usize, batch: usize, mut random: Random) -> Self {
        let growth = (1.0 / (1.0 - share)) as f32;
        let strip = (0..MASKS as usize + width)
            .map(|_| if random.random_bool(share) { 0.0 } else { growth })
            .collect();
        Self { strip, kept: QuantisedRows::zeros(batch, width), random }
    }

    /// Both the `rows` and the result are differences from `centre`.
    pub fn apply(&mut self, rows: &[Row], centre: &[f32]) -> Vec<Row<'_>> {
        let mut values = vec![0.0; centre.len()];
        for (index, row) in rows.iter().enumerate() {
            let mask = &self.strip[self.random.random_range(0..MASKS) as usize..];
            dispatch!(Level::new(), _ => {
                for (((value, &integer), factor), centre) in values.iter_mut().zip(row.integers()).zip(mask).zip(centre) {
                    *value = factor * (row.scale.value(integer) + centre) - centre;
                }
            });
            self.kept.set(index, &values);
        }
        (0..rows.len()).map(|index| self.kept.row(index)).collect()
    }
}
