//! Test samples picked by a seed: a share of each class, or one of several folds.

use rand::seq::SliceRandom;

use super::{Dataset, Targets, Values};
use crate::base::random;
use crate::{Error, Result};

/// How a dataset with no test set of its own was parted.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct HeldOut {
    share: f64,
    /// `None` while every sample is trained on.
    seed: Option<u32>,
    /// The samples that changed places. Swapping them again gives the order of the files.
    swaps: Vec<(usize, usize)>,
}

impl Dataset {
    /// Makes `share` of each class the test samples, in place of any earlier ones. Every class keeps a sample
    /// to train on, and one with two or more gives one to test. Values count as one class.
    pub fn hold_out(&mut self, share: f64, seed: u32) {
        self.put_back();
        let stratum = |row: usize| self.labels().get(row).map_or(0, |&label| usize::from(label));
        let mut wanted = vec![0; self.classes().len().max(1)];
        (0..self.count).for_each(|row| wanted[stratum(row)] += 1);
        let quota = |size: usize| ((size as f64 * share).round() as usize).max(1).min(size.saturating_sub(1));
        wanted.iter_mut().for_each(|size| *size = quota(*size));
        let train_count = self.count - wanted.iter().sum::<usize>();
        let mut held = vec![false; self.count];
        for row in shuffled((0..self.count).collect(), seed) {
            let wanted = &mut wanted[stratum(row)];
            (held[row], *wanted) = (*wanted > 0, wanted.saturating_sub(1));
        }
        let early = (0..train_count).filter(|&row| held[row]);
        let swaps: Vec<_> = early.zip((train_count..self.count).filter(|&row| !held[row])).collect();
        swaps.iter().for_each(|&pair| self.swap(pair));
        self.train_count = train_count;
        self.held_out = Some(HeldOut { share, seed: Some(seed), swaps });
    }

    /// Makes the samples that were held out training samples again. A test set that came with the data stays.
    pub fn put_back(&mut self) {
        if let Some(HeldOut { share, swaps, .. }) = self.held_out.take() {
            swaps.into_iter().for_each(|pair| self.swap(pair));
            self.train_count = self.count;
            self.held_out = Some(HeldOut { share, seed: None, swaps: Vec::new() });
        }
    }

    /// The share to hold out and the seed that has picked it, unless the data came with its test samples.
    pub fn held_out(&self) -> Option<(f64, Option<u32>)> {
        self.held_out.as_ref().map(|held_out| (held_out.share, held_out.seed))
    }

    /// The samples that may be learnt from, in the order of the files: all but a test set that came with them.
    pub fn pool(&self) -> Vec<usize> {
        let Some(HeldOut { swaps, .. }) = &self.held_out else { return (0..self.train_count).collect() };
        let mut pool: Vec<_> = (0..self.count).collect();
        swaps.iter().for_each(|&(early, late)| pool.swap(early, late));
        pool
    }

    /// The [pool](Self::pool) in `count` folds of equal size, with each class spread evenly over them.
    pub fn folds(&self, count: usize, seed: u32) -> Result<Vec<Vec<usize>>> {
        let mut pool = shuffled(self.pool(), seed);
        if !(2..=pool.len()).contains(&count) || pool.len() - pool.len().div_ceil(count) < 2 {
            let size = pool.len();
            return Err(Error::Settings(format!(
                "{size} samples cannot be cross-validated in {count} folds"
            )));
        }
        pool.sort_by_key(|&row| self.labels().get(row));
        Ok((0..count).map(|fold| pool.iter().copied().skip(fold).step_by(count).collect()).collect())
    }

    /// A copy that trains on some of these samples, and is tested on others.
    pub fn select(&self, train: &[usize], test: &[usize]) -> Self {
        let rows = [train, test].concat();
        let width = self.shape.width();
        let values = match &self.values {
            Values::Bytes(bytes) => Values::Bytes(pick(bytes, width, &rows)),
            Values::Floats(floats) => Values::Floats(pick(floats, width, &rows)),
            Values::Sparse(sparse) => Values::Bytes(sparse.bytes(rows.iter().copied())),
        };
        let targets = match &self.targets {
            Targets::Classes { names, labels } => {
                Targets::Classes { names: names.clone(), labels: pick(labels, 1, &rows) }
            }
            Targets::Values(values) => Targets::Values(pick(values, 1, &rows)),
            Targets::Unknown => Targets::Unknown,
        };
        let shape = self.shape.clone();
        let provenance = self.provenance.clone();
        Self {
            shape,
            values,
            targets,
            count: rows.len(),
            train_count: train.len(),
            held_out: None,
            provenance,
            ..*self
        }
    }

    fn swap(&mut self, pair: (usize, usize)) {
        let width = self.shape.width();
        match &mut self.values {
            Values::Bytes(bytes) => swap_rows(bytes, width, pair),
            Values::Floats(floats) => swap_rows(floats, width, pair),
            Values::Sparse(rows) => rows.swap(pair),
        }
        match &mut self.targets {
            Targets::Classes { labels, .. } => swap_rows(labels, 1, pair),
            Targets::Values(values) => swap_rows(values, 1, pair),
            Targets::Unknown => {}
        }
    }
}

fn shuffled(mut rows: Vec<usize>, seed: u32) -> Vec<usize> {
    rows.shuffle(&mut random::stream(seed, "split", 0));
    rows
}

fn pick<T: Copy>(items: &[T], width: usize, rows: &[usize]) -> Vec<T> {
    rows.iter().map(|row| &items[row * width..][..width]).collect::<Vec<_>>().concat()
}

fn swap_rows<T>(items: &mut [T], width: usize, (early, late): (usize, usize)) {
    let (before, after) = items.split_at_mut(late * width);
    before[early * width..][..width].swap_with_slice(&mut after[..width]);
}
