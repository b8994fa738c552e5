//! A trained classifier: everything from a sample to its scores.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Calibration, FeatureMap, Settings};
use crate::data::Shape;
use crate::encode::{AngleScale, Pca};
use crate::readout::{Accuracy, Readout, Rows, best};
use crate::reservoir::Input;
use crate::{Error, Result};

/// What a model says about itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct ModelInfo {
    pub settings: Settings,
    pub shape: Shape,
    pub classes: Vec<String>,
    /// Epochs trained: fewer than the settings ask for if the run was stopped early.
    pub epochs: usize,
    pub accuracy: Option<Accuracy>,
}

/// A model's answer for one sample.
#[derive(Debug, Clone, PartialEq)]
pub struct Prediction {
    /// The best class's index.
    pub label: usize,
    pub scores: Vec<f32>,
    pub sure: bool,
}

pub struct Model {
    pub(super) info: ModelInfo,
    pub(super) pca: Pca,
    pub(super) scale: AngleScale,
    pub(super) readout: Readout,
    pub(super) calibration: Calibration,
    inputs: usize,
    /// Built on first use: saving a model does not need it.
    map: OnceLock<Result<FeatureMap>>,
}

impl Model {
    pub(super) fn new(info: ModelInfo, pca: Pca, scale: AngleScale, readout: Readout) -> Result<Self> {
        let inputs = info.settings.input_width(&info.shape)?;
        // Its file could not be opened again.
        if ![pca.axes(), pca.variances(), &scale.low, &scale.high]
            .into_iter()
            .flatten()
            .all(|x| x.is_finite())
        {
            return Err(Error::Data(
                "the values are too large or too small for a model: rescale them".into(),
            ));
        }
        Ok(Self { info, pca, scale, readout, calibration: Calibration::NONE, inputs, map: OnceLock::new() })
    }

    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    pub fn info(&self) -> &ModelInfo {
        &self.info
    }

    pub fn pca(&self) -> &Pca {
        &self.pca
    }

    pub fn readout(&self) -> &Readout {
        &self.readout
    }

    pub fn feature_map(&self) -> Result<&FeatureMap> {
        self.map
            .get_or_init(|| FeatureMap::new(&self.info.settings, self.inputs))
            .as_ref()
            .map_err(Clone::clone)
    }

    /// What the reservoir is fed for `samples`, which lie one after another.
    pub fn inputs(&self, samples: &[f32]) -> Result<Vec<f32>> {
        self.inputs_of(self.prepare(samples)?)
    }

    pub(super) fn inputs_of(&self, prepared: Vec<f32>) -> Result<Vec<f32>> {
        unless_overflowed(match self.info.settings.reservoir.input() {
            Input::Angles => self.angles(&self.pca.project(prepared)),
            Input::Components => self.pca.project(prepared),
            Input::Centred => self.pca.centre(prepared),
        })
    }

    /// For each of `samples`, a score for each class. `first` numbers the first, which fixes its noise.
    pub fn scores(&self, samples: &[f32], first: u64) -> Result<Vec<f32>> {
        self.read_out(&self.feature_map()?.rows(&self.inputs(samples)?, first))
    }

    /// As [`Self::scores`], with each sample's label and sureness.
    pub fn predict(&self, samples: &[f32], first: u64) -> Result<Vec<Prediction>> {
        let prepared = self.prepare(samples)?;
        let scores = self.read_out(&self.feature_map()?.rows(&self.inputs_of(prepared.clone())?, first))?;
        let predict = |(scores, prepared): (&[f32], &[f32])| Prediction {
            label: best(scores),
            scores: scores.to_vec(),
            sure: self.calibration.is_sure(scores, self.residual(prepared.to_vec())),
        };
        let rows =
            scores.chunks_exact(self.info.classes.len()).zip(prepared.chunks_exact(self.pca.mean().len()));
        Ok(rows.map(predict).collect())
    }

    /// The scores for responses measured elsewhere, row by row.
    pub fn scores_of_responses(&self, mut responses: Vec<f32>) -> Result<Vec<f32>> {
        let map = self.feature_map()?;
        map.standardise(&mut responses);
        self.read_out(&Rows::from_values(&responses, map.width()))
    }

    fn read_out(&self, features: &Rows) -> Result<Vec<f32>> {
        let mut scores = unless_overflowed(self.readout.scores(&features.rows()))?;
        scores.chunks_exact_mut(self.info.classes.len()).for_each(|scores| self.calibration.temper(scores));
        Ok(scores)
    }

    /// The share of a prepared sample's distance from the mean that its components miss.
    pub(super) fn residual(&self, prepared: Vec<f32>) -> f32 {
        let distance =
            |other: &[f32]| prepared.iter().zip(other).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
        let kept = self.pca.reconstruct(&self.pca.project(prepared.clone()));
        distance(&kept) / distance(self.pca.mean()).max(f32::MIN_POSITIVE)
    }

    pub(super) fn prepare(&self, samples: &[f32]) -> Result<Vec<f32>> {
        let width = self.info.shape.width();
        if !samples.len().is_multiple_of(width) {
            return Err(self.misfit(samples));
        }
        if !samples.iter().all(|value| value.is_finite()) {
            return Err(Error::Data("a value is not a finite number".into()));
        }
        let (front_end, shape) = (self.info.settings.encode.front_end, &self.info.shape);
        Ok(samples.chunks_exact(width).flat_map(|sample| front_end.apply(shape, sample.to_vec())).collect())
    }

    pub(super) fn angles(&self, components: &[f32]) -> Vec<f32> {
        components.chunks_exact(self.pca.variances().len()).flat_map(|row| self.scale.angles(row)).collect()
    }

    pub(super) fn misfit(&self, samples: &[f32]) -> Error {
        Error::Data(format!(
            "this model takes samples of {} numbers, not {}",
            self.info.shape.width(),
            samples.len()
        ))
    }
}

/// A finite sample can still overflow a stage, and what follows would be made from NaN.
pub(super) fn unless_overflowed(values: Vec<f32>) -> Result<Vec<f32>> {
    if values.iter().all(|value| value.is_finite()) {
        return Ok(values);
    }
    Err(Error::Data("a value is too large for the model: it is far beyond any that it was trained on".into()))
}
