//! One readout in training by epochs.

use super::{Estimate, Progress, Record, Stage};
use crate::base::executor::Executor;
use crate::readout::{Examples, Sizes, Training};
use crate::settings::Settings;
use crate::{Error, Result};

pub struct Run {
    pub settings: Settings,
    pub estimate: Estimate,
    pub training: Training,
    /// For each scored sample, the epochs of the last third that missed it.
    misses: Vec<usize>,
    diverged: bool,
}

impl Run {
    pub fn new(settings: &Settings, estimate: Estimate, classes: usize) -> Self {
        let Estimate { features, train_count, test_count, .. } = estimate;
        let sizes = Sizes { features, classes, train_count, test_count };
        let training = Training::new(&settings.readout, sizes, settings.sample.seed);
        let misses = vec![0; test_count];
        Self { settings: settings.clone(), estimate, training, misses, diverged: false }
    }

    pub fn advance(&mut self, executor: &dyn Executor, examples: &Examples) -> Result<()> {
        let known = self.training.history().len();
        let epochs = self.settings.readout.epochs;
        let outcome = self.training.advance(executor, examples);
        self.diverged = matches!(outcome, Err(Error::Diverged { .. }));
        if self.training.history().len() > known
            && known >= epochs - Record::last_third(epochs)
            && let Some((_, given)) = self.training.latest()
        {
            let scored = given.iter().zip(examples.targets).skip(self.estimate.train_count);
            for (misses, (given, truth)) in self.misses.iter_mut().zip(scored) {
                *misses += usize::from(given != truth);
            }
        }
        outcome
    }

    /// For a run whose features are made.
    pub fn progress(&self) -> Progress {
        let stage = if self.training.is_done() { Stage::Done } else { Stage::Training };
        let epochs = (self.training.history().len(), self.settings.readout.epochs);
        Progress::new(&self.estimate, stage, epochs, self.training.share_done())
    }

    /// `None` until the run has finished or diverged.
    pub fn record(&self) -> Option<Record> {
        let scores = (self.training.metric(), self.training.history());
        let is_over = self.diverged || self.training.is_done();
        is_over.then(|| Record::new(&self.settings, &self.estimate, scores, &self.misses))
    }
}
