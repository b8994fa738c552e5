//! A new readout trained on measured counts, which learns the machine's own errors.

use rand::seq::SliceRandom;

use super::{Counts, Entry};
use crate::base::executor::Executor;
use crate::base::random;
use crate::model::{Calibration, Model, ModelInfo};
use crate::readout::{CentredRows, Examples, Metric, ReadoutKind, Score, Sizes, Training};
use crate::settings::{Changes, Settings, SettingsBuilder};
use crate::{Error, Result};

/// The usual share of the entries that is scored and not trained on.
pub const HELD_OUT: f64 = 0.2;

/// Advances an epoch at a time. The encoding stays the model's, as it made the circuits.
pub struct Retraining {
    settings: Settings,
    rows: CentredRows,
    targets: Vec<f32>,
    /// The old readout's accuracy on the entries held out.
    before: Option<f64>,
    training: Training,
}

impl Retraining {
    /// `changes` are to the readout's settings. The share `held_out` of the entries is only scored.
    pub fn new(model: &Model, counts: &Counts, changes: &Changes, held_out: f64) -> Result<Self> {
        let ModelInfo { settings, classes, .. } = model.info();
        model.check_reads_counts()?;
        let readout = settings.with(changes)?.readout.clone();
        if readout.readout == ReadoutKind::Ridge {
            return Err(Error::Settings(
                "counts are learnt from by epochs: give the readout onn or bp".into(),
            ));
        }
        let settings = SettingsBuilder { readout, ..model.info().settings.to_builder() }.check()?;
        let map = model.feature_map()?;
        let entries = counts.entries();
        let width = map.width();
        let seed = settings.sample.seed;
        let train_count = entries.len().saturating_sub((entries.len() as f64 * held_out) as usize);
        if !(0.0..1.0).contains(&held_out) {
            return Err(Error::Settings(format!(
                "the share held out must be from 0 to below 1, not {held_out}"
            )));
        }
        if train_count < 2 {
            return Err(Error::Data(format!("training needs at least 2 entries, and has {train_count}")));
        }
        let class_of = |(index, entry): (usize, &Entry)| {
            let fault = |cause| Error::Data(format!("entry {} (“{}”) {cause}", index + 1, entry.name));
            let label =
                entry.label.as_ref().ok_or_else(|| fault("has no label, which training needs".into()))?;
            let class = classes.iter().position(|class| class == label);
            class.ok_or_else(|| {
                fault(format!("has the label “{label}”, which is none of the model's classes"))
            })
        };
        let truth = entries.iter().enumerate().map(class_of).collect::<Result<Vec<_>>>()?;

        let mut order: Vec<usize> = (0..entries.len()).collect();
        order.shuffle(&mut random::stream(seed, "counts", 0));
        let rows = CentredRows::from_fn(order.len(), |row| map.features(counts.frequencies(order[row])));
        let targets: Vec<_> = order.iter().map(|&index| truth[index] as f32).collect();
        let predict = |&index: &usize| model.readout().predict_of(&map.features(counts.frequencies(index)));
        let given: Vec<_> = order[train_count..].iter().flat_map(predict).collect();
        let before = Metric::Accuracy.of(&given, &targets[train_count..]);
        let sizes = Sizes { features: width, classes: classes.len(), train_count, test_count: given.len() };
        let training = Training::new(&settings.readout, sizes, seed);
        Ok(Self { settings, rows, targets, before, training })
    }

    /// Trains one epoch and scores the one before it.
    pub fn advance(&mut self, executor: &dyn Executor) -> Result<()> {
        self.training.advance(executor, &Examples { features: &self.rows, targets: &self.targets })
    }

    /// The accuracies after each epoch so far, with those on the entries held out as `test`.
    pub fn history(&self) -> &[Score] {
        self.training.history()
    }

    /// How many epochs the training takes in all.
    pub fn epochs(&self) -> usize {
        self.settings.readout.epochs
    }

    /// The old readout's accuracy on the entries held out, if there are any.
    pub fn accuracy_before(&self) -> Option<f64> {
        self.before
    }

    /// The `original` model with the readout of the latest epoch.
    pub fn model(&self, original: &Model) -> Result<Model> {
        let info = ModelInfo { settings: self.settings.clone(), ..original.info.clone() };
        // The encoding is the same, and so is what it finds familiar. The classes' moments would stand for
        // simulated counts, which these are not.
        let calibration = Calibration { temperature: 1.0, held_out: 0, ..original.calibration };
        let mut model = Model::from_training(
            self.training.trained()?,
            info,
            original.encoder.clone(),
            calibration,
            None,
        )?;
        model.ranges.clone_from(&original.ranges);
        Ok(model)
    }
}
