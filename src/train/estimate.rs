//! What a run would take, and how many of its features it can keep.

use serde::Serialize;

use super::features::{JOB, REMADE};
use super::projection::COMPONENTS;
use super::ridge_run::RidgeRun;
use super::split::Split;
use crate::data::{Dataset, Targets};
use crate::readout::{QuantisedRows, ReadoutKind, ReadoutSettings};
use crate::settings::Settings;
use crate::{Error, Result};

/// The share of its memory that a run fills if its features do not all fit. The rest is left to the workers
/// that make them.
const FILLED: f64 = 0.75;

/// The most bytes of features that are kept. This holds a tab under 1 GB, whatever its device has.
const MOST_KEPT: f64 = if cfg!(target_arch = "wasm32") { 6e8 } else { f64::INFINITY };

/// What a run would take from the start.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Estimate {
    /// Rows to train on, with synthetic digits and copies.
    pub train_count: usize,
    /// Rows to score.
    pub test_count: usize,
    /// Rows whose features do not fit in memory, and are made again in each epoch.
    pub remade_count: usize,
    /// Features in a row.
    pub features: usize,
    /// Roughly the most memory that it takes.
    pub bytes: f64,
    /// Roughly the multiply-adds of PCA, features and training.
    pub work: [f64; 3],
}

impl Estimate {
    /// For a run that may use `memory` bytes. Refuses settings that do not suit the data.
    pub(super) fn new(dataset: &Dataset, settings: &Settings, memory: u64) -> Result<Self> {
        match (dataset.targets(), settings.readout.readout) {
            (Targets::Unknown, _) => return Err(Error::Data("training needs labels".into())),
            (Targets::Values(_), ReadoutKind::Bp) => {
                return Err(Error::Settings("the bp readout learns only classes".into()));
            }
            _ => settings.reservoir.check_edges()?,
        }
        let split = Split::new(dataset, settings)?;
        let shape = dataset.shape();
        let rows = split.members.len();
        let train_count = split.train_count;
        let width = settings.encode.front_end.width(shape) as f64;
        let plan = settings.reservoir.plan(settings.input_width(shape))?;
        let features = settings.readout_width(shape);
        let stored = dataset.size() + rows as u64 * 4 * COMPONENTS as u64;
        let bytes = stored as f64 + plan.memory + 40.0 * width * width;
        let pca_work = width
            * (train_count as f64 * width / 2.0 + 10.0 * width * width + rows as f64 * COMPONENTS as f64);
        let test_count = rows - train_count;
        let mut estimate =
            Self { train_count, test_count, remade_count: 0, features, bytes, work: [pca_work, 0.0, 0.0] };
        if settings.readout.readout == ReadoutKind::Ridge {
            let (bytes, work) = RidgeRun::cost(&split, features, plan.cost);
            estimate.bytes += bytes;
            estimate.work[2] = work;
        } else {
            estimate.add_epochs(&settings.readout, dataset.classes().len(), plan.cost, memory as f64);
        }
        Ok(estimate)
    }

    /// Rows whose features are made once.
    pub(super) fn kept_count(&self) -> usize {
        self.train_count + self.test_count - self.remade_count
    }

    /// How many more sets of its features a run can keep, in half of the `memory` that it leaves.
    pub(super) fn spare_sets(&self, memory: u64) -> usize {
        let set = QuantisedRows::size(self.train_count + self.test_count, self.features) as f64;
        let room = ((memory as f64 - self.bytes) / 2.0).min(MOST_KEPT - set).max(0.0);
        if self.remade_count > 0 { 0 } else { (room / set) as usize }
    }

    /// Adds the features, of which a row takes the reservoir `row_cost`, and a readout that is trained on them.
    fn add_epochs(&mut self, readout: &ReadoutSettings, classes: usize, row_cost: f64, memory: f64) {
        /// A row's target, its place in a pass and its predictions.
        const BOOKKEEPING: f64 = 64.0;
        let rows = self.train_count + self.test_count;
        let batch = readout.batch.min(self.train_count);
        let layers = readout.layer_sizes(self.features, classes);
        let weights: f64 = layers.iter().map(|&(inputs, outputs)| inputs as f64 * outputs as f64).sum();
        let size = |rows: usize| QuantisedRows::size(rows, self.features) as f64;
        let dropout_rows = if readout.dropout > 0.0 { batch } else { 0 };
        let others = self.bytes + size(dropout_rows) + 42.0 * weights + BOOKKEEPING * rows as f64;

        let mut held = rows;
        if size(rows) > (memory - others).min(MOST_KEPT) && rows > REMADE + batch {
            let room = (FILLED * memory - others).min(MOST_KEPT) - size(REMADE + batch);
            let kept = (room.max(0.0) / size(JOB)) as usize * JOB;
            self.remade_count = rows - kept;
            held = kept + REMADE + batch;
        }
        self.bytes = others + size(held);
        // Two products to learn and one to score, in 8 bits at four times the speed.
        let epoch = (2 * self.train_count + rows) as f64 * weights / 4.0;
        let remaking = (readout.epochs + 1) as f64 * self.remade_count as f64 * row_cost;
        self.work[1] = self.kept_count() as f64 * row_cost;
        self.work[2] = readout.epochs as f64 * epoch + remaking;
    }
}
