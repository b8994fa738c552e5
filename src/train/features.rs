//! A run's second stage: every row's features, made in jobs that any worker can do.
//!
//! The first rows are kept, as many as fit. The rest are made again in each pass of the training, a few
//! thousand at a time, in the order in which it reads them.

use super::projection::Projection;
use crate::Result;
use crate::base::executor::Executor;
use crate::data::Dataset;
use crate::encode::InputEncoder;
use crate::model::FeatureMap;
use crate::readout::{FeatureRows, QuantisedRows, Row, centre_of};
use crate::settings::Settings;

/// Rows in a job. Features stay in pieces of this size, so no run needs one huge allocation.
pub const JOB: usize = 256;

/// How many rows are made again at a time, before they are filled up to whole batches.
pub const REMADE: usize = 16 * JOB;

/// The inputs of some rows, to be passed through [`FeatureMap::rows`].
pub struct Job {
    /// Which piece of the features they make.
    pub piece: usize,
    /// The number of each row.
    pub numbers: Vec<usize>,
    /// Inputs for each row.
    pub width: usize,
    /// One row after another.
    pub inputs: Vec<f32>,
    /// For [`FeatureMap::at_periods`].
    pub periods: Vec<usize>,
    /// What is taken away from the rows at each of those periods.
    pub centres: Vec<f32>,
}

pub struct Features {
    settings: Settings,
    /// Each piece holds one set of rows for each of these, one set after another.
    periods: Vec<usize>,
    pub encoder: InputEncoder,
    /// Inputs for each row.
    inputs: usize,
    /// How many rows are kept: all, or whole jobs.
    pub kept: usize,
    /// The numbers of the other rows that the training needs next, rising.
    remade: Vec<usize>,
    /// The kept rows, then the remade ones.
    pieces: Vec<Option<QuantisedRows>>,
    /// Pieces before this one are done or lent out.
    next_to_lend: usize,
    map: FeatureMap,
    /// The centre of each set.
    centres: Vec<f32>,
}

/// The data, and its finished projection.
pub type Source<'a> = (&'a Dataset, &'a Projection);

impl Features {
    /// `None` until the projection is finished.
    pub fn new(
        (dataset, projection): Source,
        settings: &Settings,
        periods: Vec<usize>,
        kept: usize,
    ) -> Result<Option<Self>> {
        let Some(encoder) = projection.encoder(settings) else { return Ok(None) };
        let inputs = settings.input_width(dataset.shape());
        let map = FeatureMap::new(settings, inputs)?.at_periods(&periods);
        let centre = |set: usize| {
            centre_of(projection.split.train_count, |numbers| {
                map.exact_rows(&projection.inputs(dataset, &encoder, numbers.iter().copied()), numbers, set)
            })
        };
        Ok(Some(Self {
            centres: (0..periods.len()).flat_map(centre).collect(),
            settings: settings.clone(),
            periods,
            encoder,
            inputs,
            kept,
            remade: Vec::new(),
            pieces: vec![None; kept.div_ceil(JOB)],
            next_to_lend: 0,
            map,
        }))
    }

    /// Kept rows done so far and in all.
    pub fn progress(&self) -> (usize, usize) {
        let done = self.pieces[..self.kept.div_ceil(JOB)].iter().flatten().map(QuantisedRows::count);
        (done.sum::<usize>() / self.periods.len(), self.kept)
    }

    /// Whether any piece is still to be made.
    pub fn has_jobs(&self) -> bool {
        self.pieces.iter().any(Option::is_none)
    }

    /// Which set of rows, if any, is the features of a run with these settings.
    pub fn set_for(&self, settings: &Settings) -> Option<usize> {
        let set = self.periods.iter().position(|&periods| periods == settings.reservoir.periods)?;
        (FeatureMap::evolution_key(settings) == FeatureMap::evolution_key(&self.settings)).then_some(set)
    }

    /// The rows of a run with these settings, once no job is left.
    pub fn rows<'a>(&'a self, source: Source<'a>, settings: &Settings) -> Option<Set<'a>> {
        let set = self.set_for(settings).filter(|_| !self.has_jobs())?;
        Some(Set { features: self, source, set })
    }

    /// Replaces the remade rows by those of the next few `batches`, and gives up on any jobs that are out.
    pub fn prepare_for<'a>(&mut self, batches: impl Iterator<Item = &'a [usize]>) {
        self.remade.clear();
        for batch in batches {
            self.remade.extend(batch.iter().filter(|&&number| number >= self.kept));
            if self.remade.len() >= REMADE {
                break;
            }
        }
        self.remade.sort_unstable();
        self.pieces.truncate(self.kept.div_ceil(JOB));
        self.pieces.resize(self.pieces.len() + self.remade.len().div_ceil(JOB), None);
        self.next_to_lend = 0;
    }

    fn numbers(&self, piece: usize) -> Vec<usize> {
        let first = piece * JOB;
        match first.checked_sub(self.kept) {
            None => (first..self.kept).take(JOB).collect(),
            Some(first) => self.remade.iter().copied().skip(first).take(JOB).collect(),
        }
    }

    fn job(&self, (dataset, projection): Source, piece: usize) -> Job {
        let numbers = self.numbers(piece);
        let inputs = projection.inputs(dataset, &self.encoder, numbers.iter().copied());
        Job {
            piece,
            numbers,
            width: self.inputs,
            inputs,
            periods: self.periods.clone(),
            centres: self.centres.clone(),
        }
    }

    /// Does a few of the missing jobs here, lent out or not.
    pub fn advance(&mut self, executor: &dyn Executor, source: Source) {
        let missing = (0..self.pieces.len()).filter(|&piece| self.pieces[piece].is_none());
        // A lone thread takes one job, to report often; several take enough each to end together.
        let count = if executor.size() == 1 { 1 } else { 9 * executor.size() };
        let done = executor.map(missing.take(count), |piece| {
            let job = self.job(source, piece);
            (piece, self.map.rows(&job.inputs, &job.numbers, &job.centres))
        });
        done.into_iter().for_each(|(piece, rows)| self.pieces[piece] = Some(rows));
    }

    pub fn lend(&mut self, source: Source) -> Option<Job> {
        let piece = (self.next_to_lend..self.pieces.len()).find(|&piece| self.pieces[piece].is_none())?;
        self.next_to_lend = piece + 1;
        Some(self.job(source, piece))
    }

    /// Where the result of a job goes.
    pub fn slot(&mut self, piece: usize) -> Option<&mut QuantisedRows> {
        let count = self.numbers(piece).len() * self.periods.len();
        let rows = QuantisedRows::zeros(count, self.settings.feature_width(self.inputs));
        Some(self.pieces.get_mut(piece)?.insert(rows))
    }
}

/// The features at one number of periods.
pub struct Set<'a> {
    features: &'a Features,
    source: Source<'a>,
    set: usize,
}

impl FeatureRows for Set<'_> {
    fn centre(&self) -> &[f32] {
        let width = self.features.map.width();
        &self.features.centres[self.set * width..][..width]
    }

    fn at_hand(&self, numbers: &[usize]) -> Vec<Row<'_>> {
        let Features { kept, remade, pieces, periods, .. } = self.features;
        let row = |number: &usize| {
            let place = if number < kept { *number } else { kept + remade.binary_search(number).ok()? };
            let piece = pieces[place / JOB].as_ref()?;
            let first = if self.set == 0 { 0 } else { self.set * piece.count() / periods.len() };
            Some(piece.row(first + place % JOB))
        };
        let mut rows = Vec::with_capacity(numbers.len());
        rows.extend(numbers.iter().map_while(row));
        rows
    }

    fn exact(&self, numbers: &[usize]) -> Vec<f32> {
        let (dataset, projection) = self.source;
        let inputs = projection.inputs(dataset, &self.features.encoder, numbers.iter().copied());
        self.features.map.exact_rows(&inputs, numbers, self.set)
    }
}
