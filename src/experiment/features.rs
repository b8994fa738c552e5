//! A run's second stage: every row's features, made in jobs that any worker can do.

use super::inputs::Feed;
use super::projection::Projection;
use super::{FeatureMap, Settings};
use crate::Result;
use crate::base::crew::Crew;
use crate::data::Dataset;
use crate::readout::{Row, Rows};

/// Rows in a job. Features stay in pieces of this size, so no run needs one huge allocation.
const JOB: usize = 256;

/// The inputs of consecutive rows, to be passed through [`FeatureMap::rows`].
pub struct Job {
    pub first: usize,
    /// Inputs for each row.
    pub width: usize,
    pub inputs: Vec<f32>,
}

pub struct Features {
    pub key: Settings,
    pub feed: Feed,
    count: usize,
    pieces: Vec<Option<Rows>>,
    /// Pieces before this one are done or lent out.
    next_to_lend: usize,
    /// Built on first use: when workers do every job, it is never needed here.
    map: Option<FeatureMap>,
}

/// The data, and its finished projection.
pub type Source<'a> = (&'a Dataset, &'a Projection);

impl Features {
    pub fn new(feed: Feed, count: usize, settings: &Settings) -> Self {
        let pieces = vec![None; count.div_ceil(JOB)];
        Self { key: settings.feature_key(), feed, count, pieces, next_to_lend: 0, map: None }
    }

    pub fn width(&self) -> usize {
        self.key.reservoir.width(self.feed.width)
    }

    /// Rows done so far and in all.
    pub fn progress(&self) -> (usize, usize) {
        (self.pieces.iter().flatten().map(Rows::count).sum(), self.count)
    }

    /// Every row, once all are done.
    pub fn finished(&self) -> Option<Vec<Row<'_>>> {
        let done = self.pieces.iter().all(Option::is_some);
        done.then(|| self.pieces.iter().flatten().flat_map(Rows::rows).collect())
    }

    fn job(&self, (dataset, projection): Source, piece: usize) -> Job {
        let first = piece * JOB;
        Job {
            first,
            width: self.feed.width,
            inputs: self.feed.of(dataset, projection, first..self.count.min(first + JOB)),
        }
    }

    /// Does a few of the missing jobs here, lent out or not.
    pub fn advance(&mut self, crew: &dyn Crew, source: Source) -> Result<()> {
        let map = self.map.take().map_or_else(|| FeatureMap::new(&self.key, self.feed.width), Ok)?;
        let missing = (0..self.pieces.len()).filter(|&piece| self.pieces[piece].is_none());
        let done = crew.map(missing.take(4 * crew.size() - 3), |piece| {
            let job = self.job(source, piece);
            (piece, map.rows(&job.inputs, job.first as u64))
        });
        done.into_iter().for_each(|(piece, rows)| self.pieces[piece] = Some(rows));
        self.map = Some(map);
        Ok(())
    }

    pub fn lend(&mut self, source: Source) -> Option<Job> {
        let piece = (self.next_to_lend..self.pieces.len()).find(|&piece| self.pieces[piece].is_none())?;
        self.next_to_lend = piece + 1;
        Some(self.job(source, piece))
    }

    /// Gives up on the jobs that are out, so that they can be lent again.
    pub fn recall(&mut self) {
        self.next_to_lend = 0;
    }

    /// Where the result of the job that starts at row `first` goes.
    pub fn slot(&mut self, first: usize) -> Option<&mut Rows> {
        let rows = Rows::zeros(self.count.checked_sub(first)?.min(JOB), self.width());
        Some(self.pieces.get_mut(first / JOB)?.insert(rows))
    }
}
