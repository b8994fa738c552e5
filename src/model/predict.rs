//! A model on plain arrays: transform, predict and score.

use std::mem::discriminant;

use super::{Estimated, Model, Prediction, digit_check, unless_overflowed};
use crate::base::random;
use crate::data::Targets;
use crate::quantum::measure::MeasureSettings;
use crate::{Error, Result};

impl Model {
    /// For each sample, the features that the readout sees.
    pub fn transform(&self, samples: &[f32]) -> Result<Vec<f32>> {
        let map = self.feature_map()?;
        let prepared = self.prepare(samples)?;
        let direct = self.direct(&prepared);
        let responses = self.respond(samples, prepared, &self.info.settings.measure)?;
        Ok(map.followed_by(map.features(responses), &direct))
    }

    /// What the readout sees of samples beside their features. Most models see nothing.
    pub(super) fn direct(&self, prepared: &[f32]) -> Vec<f32> {
        self.encoder.direct(&self.info.settings, &self.info.shape, || prepared.to_vec())
    }

    /// For each sample, the reservoir's features before they are standardised.
    pub fn observe(&self, samples: &[f32]) -> Result<Vec<f32>> {
        let responses = self.respond(samples, self.prepare(samples)?, &self.info.settings.measure)?;
        Ok(self.feature_map()?.observables(responses))
    }

    /// Each sample's class or value, as the model was trained.
    pub fn predict(&self, samples: &[f32]) -> Result<Targets> {
        let numbers = unless_overflowed(self.readout.predict_of(&self.transform(samples)?))?;
        if self.info.classes.is_empty() {
            return Ok(Targets::Values(numbers));
        }
        let labels = numbers.into_iter().map(|class| class as u8).collect();
        Ok(Targets::Classes { names: self.info.classes.clone(), labels })
    }

    /// Each sample's value, with any doubt. Refuses a model of classes.
    pub fn estimate(&self, samples: &[f32]) -> Result<Vec<Estimated>> {
        let Targets::Values(values) = self.predict(samples)? else {
            return Err(Error::Data("this model predicts classes, and no values".into()));
        };
        let rows = values.into_iter().zip(samples.chunks_exact(self.info.shape.width()));
        Ok(rows.map(|(value, sample)| Estimated { value, doubt: self.range_doubt(sample) }).collect())
    }

    /// The accuracy of the predicted classes, or the R² of the predicted values.
    pub fn score(&self, samples: &[f32], targets: &Targets) -> Result<f64> {
        let predicted = self.predict(samples)?;
        let numbers = |targets: &Targets| -> Vec<f32> {
            let class = |label| self.info.classes.iter().position(|class| class == label);
            let number = |index| match targets.label(index) {
                Some(label) => class(label).map_or(f32::NAN, |class| class as f32),
                None => targets.number(index),
            };
            (0..targets.count()).map(number).collect()
        };
        let fit = discriminant(targets) == discriminant(&predicted) && targets.count() == predicted.count();
        let score = self.readout.metric().of(&numbers(&predicted), &numbers(targets)).filter(|_| fit);
        score.ok_or(Error::Data("each sample needs a target of the kind that the model predicts".into()))
    }

    /// For each sample, a calibrated score for each class.
    pub fn class_scores(&self, samples: &[f32]) -> Result<Vec<f32>> {
        self.read_out(&self.transform(samples)?)
    }

    /// Each sample's class, with its scores and any doubt.
    pub fn classify(&self, samples: &[f32]) -> Result<Vec<Prediction>> {
        self.classify_measured(samples, &self.info.settings.measure)
    }

    /// Refuses a model of values.
    pub fn check_classifies(&self) -> Result<()> {
        if self.info.classes.is_empty() {
            return Err(Error::Data("this model predicts values, and has no classes".into()));
        }
        Ok(())
    }

    pub(super) fn classify_measured(
        &self,
        samples: &[f32],
        measure: &MeasureSettings,
    ) -> Result<Vec<Prediction>> {
        let prepared = self.prepare(samples)?;
        let responses = self.respond(samples, prepared.clone(), measure)?;
        let judge = |((responses, prepared), sample)| {
            self.judge_sample(responses, self.shots(measure.shots), (sample, prepared))
        };
        let responses = responses.chunks_exact(self.feature_map()?.outcomes());
        let rows = responses.zip(prepared.chunks_exact(self.pca().mean().len()));
        rows.zip(samples.chunks_exact(self.info.shape.width())).map(judge).collect()
    }

    /// The measured responses to `samples`, which are given also as they leave the front end.
    pub(super) fn respond(
        &self,
        samples: &[f32],
        prepared: Vec<f32>,
        measure: &MeasureSettings,
    ) -> Result<Vec<f32>> {
        let keys: Vec<_> = samples.chunks_exact(self.info.shape.width()).map(random::key).collect();
        Ok(self.feature_map()?.respond_by_key(&self.inputs_of(prepared)?, &keys, measure))
    }

    /// `None` if responses are exact with this setting of shots.
    pub(super) fn shots(&self, setting: u32) -> Option<f64> {
        (self.info.settings.reservoir.is_quantum() && setting > 0).then_some(setting.into())
    }

    /// Whether a sample, given also as it leaves the front end, is like those that `class` was trained on.
    pub(super) fn is_familiar(&self, sample: &[f32], prepared: &[f32], class: usize) -> bool {
        self.calibration.residual_limit.is_none_or(|limit| self.pca().residual(prepared) <= limit)
            && self.is_near(prepared, class)
            && (!self.calibration.checks_digits || digit_check::passes(sample, class))
    }

    pub(crate) fn read_out(&self, features: &[f32]) -> Result<Vec<f32>> {
        self.check_classifies()?;
        let mut scores = unless_overflowed(self.readout.scores_of(features))?;
        scores.chunks_exact_mut(self.info.classes.len()).for_each(|scores| self.calibration.temper(scores));
        Ok(scores)
    }
}
