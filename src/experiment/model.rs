//! A trained classifier: everything from a sample to its scores.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{FeatureMap, Settings};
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

/// One sample at every stage of the pipeline.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Trace {
    pub sample: Vec<f32>,
    /// The sample after the front end.
    pub prepared: Vec<f32>,
    /// What the 2N components keep of `prepared`.
    pub reconstruction: Vec<f32>,
    /// N of θ, then N of φ.
    pub angles: Vec<f32>,
    /// The reservoir's responses as measured: probabilities, for a quantum reservoir.
    pub responses: Vec<f32>,
    pub scores: Vec<f32>,
    /// The best class's index.
    pub label: usize,
}

pub struct Model {
    pub(super) info: ModelInfo,
    pub(super) pca: Pca,
    pub(super) scale: AngleScale,
    pub(super) readout: Readout,
    inputs: usize,
    /// Built on first use: saving a model does not need it.
    map: OnceLock<Result<FeatureMap>>,
}

impl Model {
    pub(super) fn new(info: ModelInfo, pca: Pca, scale: AngleScale, readout: Readout) -> Result<Self> {
        let inputs = info.settings.input_width(&info.shape)?;
        Ok(Self { info, pca, scale, readout, inputs, map: OnceLock::new() })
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
        let prepared = self.prepare(samples)?;
        Ok(match self.info.settings.reservoir.input() {
            Input::Angles => self.angles(&self.pca.project(prepared)),
            Input::Components => self.pca.project(prepared),
            Input::Centred => self.pca.centre(prepared),
        })
    }

    /// For each of `samples`, a score for each class. `first` numbers the first, which fixes its noise.
    pub fn scores(&self, samples: &[f32], first: u64) -> Result<Vec<f32>> {
        Ok(self.readout.scores(&self.feature_map()?.rows(&self.inputs(samples)?, first).rows()))
    }

    /// The scores for responses measured elsewhere, row by row.
    pub fn scores_of_responses(&self, mut responses: Vec<f32>) -> Result<Vec<f32>> {
        let map = self.feature_map()?;
        map.standardise(&mut responses);
        Ok(self.readout.scores(&Rows::from_values(&responses, map.width()).rows()))
    }

    pub fn trace(&self, sample: &[f32]) -> Result<Trace> {
        if sample.len() != self.info.shape.width() {
            return Err(self.misfit(sample));
        }
        let prepared = self.prepare(sample)?;
        let components = self.pca.project(prepared.clone());
        let responses = self.feature_map()?.observe(&self.inputs(sample)?, 0);
        let scores = self.scores_of_responses(responses.clone())?;
        let (reconstruction, angles) = (self.pca.reconstruct(&components), self.angles(&components));
        Ok(Trace {
            sample: sample.to_vec(),
            prepared,
            reconstruction,
            angles,
            responses,
            label: best(&scores),
            scores,
        })
    }

    fn prepare(&self, samples: &[f32]) -> Result<Vec<f32>> {
        let width = self.info.shape.width();
        if !samples.len().is_multiple_of(width) {
            return Err(self.misfit(samples));
        }
        if !samples.iter().all(|value| value.is_finite()) {
            return Err(Error::Data("a value is not a finite number".into()));
        }
        let front_end = self.info.settings.encode.front_end;
        Ok(samples.chunks_exact(width).flat_map(|sample| front_end.apply(sample.to_vec())).collect())
    }

    fn angles(&self, components: &[f32]) -> Vec<f32> {
        components.chunks_exact(self.pca.variances().len()).flat_map(|row| self.scale.angles(row)).collect()
    }

    fn misfit(&self, samples: &[f32]) -> Error {
        Error::Data(format!(
            "this model takes samples of {} numbers, not {}",
            self.info.shape.width(),
            samples.len()
        ))
    }
}
