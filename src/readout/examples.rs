//! What a readout is trained on.

use super::{QuantisedRows, Row};
use crate::Result;

/// Features with their targets: the training samples, then the test samples.
pub struct Examples<'a> {
    /// Each sample's features.
    pub features: &'a dyn FeatureRows,
    /// Each sample's value, or the index of its class.
    pub targets: &'a [f32],
}

/// Numbered rows of features, which need not all be in memory at once.
pub trait FeatureRows: Sync {
    /// The rows with these `numbers`, up to the first that is not in memory.
    fn at_hand(&self, numbers: &[usize]) -> Vec<Row<'_>>;

    /// Those rows one after another, as exactly as they are known.
    fn exact(&self, numbers: &[usize]) -> Result<Vec<f32>>;
}

impl FeatureRows for QuantisedRows {
    fn at_hand(&self, numbers: &[usize]) -> Vec<Row<'_>> {
        numbers.iter().map(|&number| self.row(number)).collect()
    }

    fn exact(&self, numbers: &[usize]) -> Result<Vec<f32>> {
        Ok(self.at_hand(numbers).iter().flat_map(|row| row.values().take(self.width())).collect())
    }
}
