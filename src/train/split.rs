//! The samples of a dataset that a run trains and tests on.

use std::ops::Range;

use rand::seq::SliceRandom;

use crate::base::random;
use crate::data::picture::Plane;
use crate::data::synthetic::{self, Distortion};
use crate::data::{Dataset, Shape};
use crate::encode::FrontEnd;
use crate::settings::{SampleSettings, Settings};
use crate::{Error, Result};

/// The numbers of some rows.
pub trait Rows: ExactSizeIterator<Item = usize> + Clone {}

impl<T: ExactSizeIterator<Item = usize> + Clone> Rows for T {}

/// A run's rows. It trains on real samples, synthetic digits and distorted copies, in that order;
/// then come the samples that it is scored on. Made rows exist only while they are read.
pub struct Split {
    /// Each row's index in the dataset, or among the synthetic digits.
    pub members: Vec<usize>,
    /// Each row's value, or the index of its class.
    pub targets: Vec<f32>,
    pub train_count: usize,
    /// The rows of synthetic digits.
    pub(crate) synthetic: Range<usize>,
    /// Samples kept out of every row, to calibrate the scores on.
    pub(crate) calibration: Vec<usize>,
    front_end: FrontEnd,
    seed: u32,
}

impl Split {
    /// Subsets are drawn at random, as files are often sorted by class. They do not depend on the
    /// seed, so that runs with different seeds are scored on the same samples.
    pub fn new(dataset: &Dataset, settings: &Settings) -> Result<Self> {
        let SampleSettings { samples, validation, copies, synthetic, seed, .. } = settings.sample;
        let calibration = settings.calibration_share();
        let available = dataset.train_count();
        let used = available.saturating_sub(validation).min(if samples == 0 { usize::MAX } else { samples });
        if used < 2 {
            let cause = if samples == 1 { "samples" } else { "validation" };
            return Err(Error::Settings(format!(
                "{cause} must leave at least 2 of the {available} training samples"
            )));
        }
        let mut pool: Vec<usize> = (0..available).collect();
        if used < available || calibration > 0.0 {
            pool.shuffle(&mut random::stream(0, "subset", 0));
        }
        let (scored, rest) = pool.split_at_mut(validation);
        let (calibration, real) = rest[..used].split_at_mut((calibration * used as f64) as usize);
        scored.sort_unstable();
        real.sort_unstable();

        let digits = (synthetic * real.len() as f64) as usize;
        let digits = if digits > 0 && synthetic::holds_digits(dataset) { digits } else { 0 };
        let copies = if matches!(dataset.shape(), Shape::Image { .. }) { copies } else { 0 };
        let synthetic = real.len()..real.len() + digits;
        let mut members = real.to_vec();
        members.extend((0..digits).chain(real.repeat(copies)));
        let train_count = members.len();
        if validation > 0 {
            members.extend(&*scored);
        } else {
            members.extend(available..available + dataset.test_count());
        }
        let target = |(row, &member): (usize, &usize)| {
            if synthetic.contains(&row) { (member % 10) as f32 } else { dataset.targets().number(member) }
        };
        let targets = members.iter().enumerate().map(target).collect();
        let calibration = calibration.to_vec();
        let front_end = settings.encode.front_end;
        Ok(Self { members, targets, train_count, synthetic, calibration, front_end, seed })
    }

    /// The training rows that are not copies. PCA is fitted on these.
    pub(crate) fn originals(&self) -> usize {
        self.synthetic.end
    }

    /// The rows as they leave the front end, one after another.
    pub fn read(&self, dataset: &Dataset, rows: impl Rows) -> Vec<f32> {
        let mut values = Vec::with_capacity(rows.len() * dataset.shape().width());
        for row in rows {
            let is_made = (self.synthetic.start..self.train_count).contains(&row);
            if is_made || self.front_end != FrontEnd::None {
                values.extend(self.front_end.apply(dataset.shape(), self.sample(dataset, row)));
            } else {
                dataset.append_sample(self.members[row], &mut values);
            }
        }
        values
    }

    pub(crate) fn sample(&self, dataset: &Dataset, row: usize) -> Vec<f32> {
        let member = self.members[row];
        if self.synthetic.contains(&row) {
            let mut random = random::stream(self.seed, "synthetic", member as u64);
            return synthetic::digit(self.targets[row] as u8, &mut random).values;
        }
        let values = dataset.sample(member);
        match *dataset.shape() {
            Shape::Image { rows: height, columns: width }
                if (self.originals()..self.train_count).contains(&row) =>
            {
                let mut random = random::stream(self.seed, "copy", (row - self.originals()) as u64);
                Distortion::COPY.apply(&Plane { width, height, values }, &mut random).values
            }
            _ => values,
        }
    }
}
