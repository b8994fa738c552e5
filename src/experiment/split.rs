//! The samples of a dataset that a run trains and tests on.

use std::ops::Range;

use rand::seq::SliceRandom;

use super::Settings;
use crate::base::random;
use crate::data::Dataset;
use crate::encode::FrontEnd;
use crate::{Error, Result};

/// A run's rows: its training samples, then the samples that it is scored on.
pub struct Split {
    /// Each row's index in the dataset.
    pub members: Vec<usize>,
    pub labels: Vec<u8>,
    pub train_count: usize,
    front_end: FrontEnd,
}

impl Split {
    /// Subsets are drawn at random, as files are often sorted by class. They do not depend on the
    /// seed, so that runs with different seeds are scored on the same samples.
    pub fn new(dataset: &Dataset, settings: &Settings) -> Result<Self> {
        let (available, held_out) = (dataset.train_count(), settings.sample.validation);
        let limit = if settings.sample.samples == 0 { usize::MAX } else { settings.sample.samples };
        let train_count = available.saturating_sub(held_out).min(limit);
        if train_count < 2 {
            let cause = if limit < 2 { "samples" } else { "validation" };
            return Err(Error::Settings(format!(
                "{cause} must leave at least 2 of the {available} training samples"
            )));
        }
        let mut pool: Vec<usize> = (0..available).collect();
        pool.shuffle(&mut random::stream(0, "subset", 0));
        let (validation, rest) = pool.split_at_mut(held_out);
        validation.sort_unstable();
        rest[..train_count].sort_unstable();

        let mut members = rest[..train_count].to_vec();
        if held_out > 0 {
            members.extend(&*validation);
        } else {
            members.extend(available..available + dataset.test_count());
        }
        let labels = members.iter().map(|&member| dataset.labels()[member]).collect();
        Ok(Self { members, labels, train_count, front_end: settings.encode.front_end })
    }

    /// The rows as they leave the front end, one after another.
    pub fn read(&self, dataset: &Dataset, rows: Range<usize>) -> Vec<f32> {
        let samples: Vec<_> =
            self.members[rows].iter().map(|&i| self.front_end.apply(dataset.sample(i))).collect();
        samples.concat()
    }
}
