//! What a readout is trained on.
//!
//! Rows are rounded as differences from a typical row, their centre. Where samples are much alike, what they
//! share would otherwise use up the 8 bits.

use super::{QuantisedRows, Row};
use crate::base::order::quantile;

/// Features with their targets: the training samples, then the test samples.
pub struct Examples<'a> {
    /// Each sample's features.
    pub features: &'a dyn FeatureRows,
    /// Each sample's value, or the index of its class.
    pub targets: &'a [f32],
}

/// Numbered rows of features, which need not all be in memory at once.
pub trait FeatureRows: Sync {
    /// What has been taken away from every row before it was rounded.
    fn centre(&self) -> &[f32];

    /// The rows with these `numbers`, up to the first that is not in memory.
    fn at_hand(&self, numbers: &[usize]) -> Vec<Row<'_>>;

    /// Those rows one after another, with the centre, and as exactly as they are known.
    fn exact(&self, numbers: &[usize]) -> Vec<f32>;
}

/// Each column's median over a few of `count` rows, which `rows_of` gives by their numbers, one after another.
pub fn centre_of(count: usize, rows_of: impl FnOnce(&[usize]) -> Vec<f32>) -> Vec<f32> {
    const TYPICAL: usize = 31;
    let numbers = Vec::from_iter((0..count).step_by(count.div_ceil(TYPICAL)));
    let rows = rows_of(&numbers);
    let width = rows.len() / numbers.len();
    let median =
        |column: usize| quantile(&Vec::from_iter(rows[column..].iter().copied().step_by(width)), 0.5);
    (0..width).map(median).collect()
}

/// Rows that are all in memory.
pub struct CentredRows {
    centre: Vec<f32>,
    rows: QuantisedRows,
}

impl CentredRows {
    /// `row` gives each of `count` rows by its number.
    pub fn from_fn(count: usize, row: impl Fn(usize) -> Vec<f32>) -> Self {
        let centre = centre_of(count, |numbers| numbers.iter().flat_map(|&number| row(number)).collect());
        let mut rows = QuantisedRows::zeros(count, centre.len());
        (0..count).for_each(|number| rows.set_from(number, &mut row(number), &centre));
        Self { centre, rows }
    }

    /// `values` holds one row after another.
    pub fn from_values(values: &[f32], width: usize) -> Self {
        Self::from_fn(values.len() / width, |number| values[number * width..][..width].to_vec())
    }
}

impl FeatureRows for CentredRows {
    fn centre(&self) -> &[f32] {
        &self.centre
    }

    fn at_hand(&self, numbers: &[usize]) -> Vec<Row<'_>> {
        numbers.iter().map(|&number| self.rows.row(number)).collect()
    }

    fn exact(&self, numbers: &[usize]) -> Vec<f32> {
        self.at_hand(numbers).iter().flat_map(|row| row.values(&self.centre)).collect()
    }
}
