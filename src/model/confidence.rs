//! The one rule for "sure", whether the responses come from a drawing, a picture, shots or counts.

use std::f32::consts::FRAC_PI_8;

use rand::Rng;
use serde::Serialize;

use super::{Model, unless_overflowed};
use crate::base::random;
use crate::quantum::{Observables, shots};
use crate::readout::{Onn, best};
use crate::{Error, Result};

/// A model may be sure of a class that scores at least this.
pub(crate) const SURE: f32 = 0.9;

/// The best class must lead the next by this many standard errors of the shots' noise.
const LEAD: f32 = 2.0;

/// Random draws of that noise, from which its effect on the readout is estimated.
const PROBES: usize = 16;

/// Why a model is not sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(into = "&str")]
pub enum Doubt {
    /// Another run of as many shots could give another answer.
    TooFewShots,
    /// The counts are what equal probabilities would give.
    FlatCounts,
    /// The counts fit the model about as well, or better, with their bits reversed.
    ReversedBits,
    /// The sample is unlike those that the class was trained on.
    Unfamiliar,
    /// A value in a table's row lies far outside those that its column had in training.
    OutOfRange,
    /// A value is missing, or of an unknown category, in a column where none was in training.
    MissingValue,
    /// The best score is below 0.9.
    NoClassStandsOut,
    /// The ink can be parted into characters in more than one way.
    NotSeparated,
    /// There is ink besides one row of digits.
    OtherMarks,
}

impl From<Doubt> for &str {
    fn from(doubt: Doubt) -> Self {
        match doubt {
            Doubt::TooFewShots => "too few shots",
            Doubt::FlatCounts => "the counts are flat, like noise",
            Doubt::ReversedBits => "the counts fit as well with their bits reversed",
            Doubt::Unfamiliar => "unlike anything trained on",
            Doubt::OutOfRange => "outside the training range",
            Doubt::MissingValue => "a value is missing or unknown",
            Doubt::NoClassStandsOut => "no class stands out",
            Doubt::NotSeparated => "the characters cannot be told apart",
            Doubt::OtherMarks => "there is more here than one row of digits",
        }
    }
}

impl std::fmt::Display for Doubt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str((*self).into())
    }
}

/// A model's answer for one sample.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    /// The best class's index.
    pub label: usize,
    /// A calibrated score for each class. They sum to 1.
    pub scores: Vec<f32>,
    /// `None` if the model is sure.
    pub doubt: Option<Doubt>,
}

/// The answer of a model of values for one sample.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Estimated {
    /// The predicted value.
    pub value: f32,
    /// `None` unless the sample is unlike those trained on.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "string", optional))]
    pub doubt: Option<Doubt>,
}

impl Prediction {
    /// Whether there is no doubt.
    pub fn is_sure(&self) -> bool {
        self.doubt.is_none()
    }

    /// The best class's score.
    pub fn score(&self) -> f32 {
        self.scores[self.label]
    }
}

impl Model {
    /// The answer for one sample's `responses`: exact, or the frequencies in a number of `shots`.
    /// `is_familiar` says whether the sample is like those of a class that the model was trained on.
    pub(crate) fn judge(
        &self,
        responses: &[f32],
        shots: Option<f64>,
        is_familiar: impl FnOnce(usize) -> Result<bool>,
    ) -> Result<Prediction> {
        self.check_reads_counts()?;
        self.judge_with((responses, &[]), shots, is_familiar)
    }

    /// Refuses a model whose readout needs more than a machine can measure.
    pub(crate) fn check_reads_counts(&self) -> Result<()> {
        if self.info.settings.direct_width(&self.info.shape) > 0 {
            let cause = "this model's readout also sees each sample itself, which counts do not hold";
            return Err(Error::Settings(format!("{cause}: train it with direct set to 0")));
        }
        Ok(())
    }

    /// As [`Self::judge`], for a `sample` that is at hand, and is given also as it leaves the front end.
    pub(super) fn judge_sample(
        &self,
        responses: &[f32],
        shots: Option<f64>,
        (sample, prepared): (&[f32], &[f32]),
    ) -> Result<Prediction> {
        let is_familiar = |class| Ok(self.is_familiar(sample, prepared, class));
        let prediction = self.judge_with((responses, &self.direct(prepared)), shots, is_familiar)?;
        Ok(Prediction { doubt: self.range_doubt(sample).or(prediction.doubt), ..prediction })
    }

    /// `direct` is what the readout sees of the sample itself.
    pub(super) fn judge_with(
        &self,
        (responses, direct): (&[f32], &[f32]),
        shots: Option<f64>,
        is_familiar: impl FnOnce(usize) -> Result<bool>,
    ) -> Result<Prediction> {
        let mut features = self.feature_map()?.features(responses);
        features.extend(direct);
        let mut scores = self.read_out(&features)?;
        let label = best(&scores);
        let temperature = self.calibration.temperature;

        let mut shot_doubt = None;
        if let Some(shots) = shots {
            let logits = unless_overflowed(self.readout.logits_of(&features))?;
            let error = self.standard_error((responses, direct), shots, &logits);
            // Training on shots has allowed for their noise. Any more acts as a higher temperature, by the
            // probit approximation to the mean of a softmax. Flat counts are all noise.
            let are_flat = shots::are_flat(responses, shots);
            let allowed = f64::from(self.info.settings.measure.shots);
            let excess = if allowed > 0.0 { 1.0 - shots / allowed } else { 1.0 };
            let weight = if are_flat { 100.0 } else { FRAC_PI_8 * excess as f32 };
            if weight > 0.0 {
                let raised = (temperature.powi(2) + weight * error.powi(2)).sqrt();
                scores = logits.iter().map(|logit| logit / raised).collect();
                Onn::softmax(&mut scores);
            }
            let others = logits.iter().enumerate().filter(|&(class, _)| class != label);
            let lead = logits[label] - others.map(|(_, &logit)| logit).fold(f32::MIN, f32::max);
            let needed = temperature * (SURE / (1.0 - SURE)).ln();
            shot_doubt = if are_flat {
                // With this many shots, a reservoir's own outcomes would have stood out.
                let enough = 10.0 * (responses.len() as f64).sqrt();
                Some(if shots < enough { Doubt::TooFewShots } else { Doubt::FlatCounts })
            } else {
                let is_noisy = lead < LEAD * error || scores[label] < SURE;
                (is_noisy && LEAD * error > needed).then_some(Doubt::TooFewShots)
            };
        }
        let doubt = match shot_doubt {
            None if !is_familiar(label)? => Some(Doubt::Unfamiliar),
            None if scores[label] < SURE => Some(Doubt::NoClassStandsOut),
            doubt => doubt,
        };
        Ok(Prediction { label, scores, doubt })
    }

    /// How far another run of as many shots would move the best class's lead over another, in the root
    /// mean square. A frequency f has the variance f / shots.
    fn standard_error(&self, (frequencies, direct): (&[f32], &[f32]), shots: f64, logits: &[f32]) -> f32 {
        let width = frequencies.len();
        let label = best(logits);
        let mean = 1.0 / width as f32;
        let observables = self.info.settings.observed();
        let deviation = (frequencies.iter().map(|f| (f - mean).powi(2)).sum::<f32>() * mean).sqrt();
        // Only probabilities are standardised. Taking away their mean changes no mean of Z.
        let spread = if observables == Observables::All { deviation.max(1e-3 * mean) } else { 1.0 };
        let errors: Vec<_> = frequencies.iter().map(|f| (f / shots as f32).sqrt()).collect();
        let mut random = random::stream(0, "probes", 0);
        let mut probes = Vec::with_capacity(PROBES * (width + direct.len()));
        for _ in 0..PROBES {
            let mut moved = Vec::with_capacity(width);
            for (frequencies, errors) in frequencies.chunks(32).zip(errors.chunks(32)) {
                let signs = random.next_u32();
                let sign = |place: usize| if signs & 1 << place == 0 { -1.0 } else { 1.0 };
                let each = frequencies.iter().zip(errors).enumerate();
                moved.extend(each.map(|(place, (f, error))| (f - mean + error * sign(place)) / spread));
            }
            probes.extend(observables.of(&moved));
            probes.extend(direct);
        }
        let mut squares = 0.0;
        for moved in self.readout.logits_of(&probes).chunks_exact(logits.len()) {
            let shifts = moved.iter().zip(logits).map(|(moved, logit)| moved - logit);
            squares += shifts.map(|shift| (shift - (moved[label] - logits[label])).powi(2)).sum::<f32>();
        }
        (squares / (PROBES * (logits.len() - 1)) as f32).sqrt()
    }
}
