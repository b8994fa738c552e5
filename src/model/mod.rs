//! The fitted pipeline: from a sample to its features and its prediction, how sure that is, and its file.

mod answers;
pub(crate) mod calibration;
pub(crate) mod class_moments;
mod cloud;
mod confidence;
pub(crate) mod container;
mod digit_check;
mod evaluation;
mod feature_map;
mod file;
mod inspect;
mod predict;
mod preparation;
pub(crate) mod ranges;
mod reading;
mod trace;

pub use answers::{Agreement, Answer, Labelled};
pub use calibration::Calibration;
pub use cloud::{Cloud, Scatter};
pub use confidence::{Doubt, Estimated, Prediction};
pub use evaluation::Evaluation;
pub use feature_map::FeatureMap;
pub use inspect::{AngleTrace, Distribution, Votes};
pub use preparation::{Preparation, Subject};
pub use reading::{Character, Query, Reading};
pub use trace::{Trace, TracedReading};

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::data::table::Schema;
use crate::data::{Dataset, Shape};
use crate::encode::{InputEncoder, Pca};
use crate::readout::{Readout, Score};
use crate::settings::Settings;
use crate::{Error, Result};
use class_moments::ClassMoments;
use ranges::Ranges;

/// What a model says about itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify), tsify(hashmap_as_object))]
pub struct ModelInfo {
    /// What it was trained with.
    pub settings: Settings,
    /// What the numbers of one sample are.
    pub shape: Shape,
    /// How grey levels and pictures become its samples.
    pub preparation: Preparation,
    /// The names of the classes. A model of values has none.
    pub classes: Vec<String>,
    /// How its training table was read, which names the target too. Absent if it was trained on anything else.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub table: Option<Schema>,
    /// Epochs trained: fewer than the settings ask for if the run was stopped early.
    pub epochs: usize,
    /// After the last epoch, by the model's metric.
    #[serde(rename = "accuracy")]
    pub score: Option<Score>,
}

impl ModelInfo {
    pub(crate) fn untrained(
        settings: Settings,
        shape: Shape,
        preparation: Preparation,
        classes: Vec<String>,
    ) -> Self {
        Self { settings, shape, preparation, classes, table: None, epochs: 0, score: None }
    }

    /// For a model that is to be trained on `dataset`, and to read new files as the dataset's were read.
    pub(crate) fn of_dataset(settings: Settings, dataset: &Dataset, preparation: Preparation) -> Self {
        let info =
            Self::untrained(settings, dataset.shape().clone(), preparation, dataset.classes().to_vec());
        Self { table: dataset.schema().cloned(), ..info }
    }

    /// The name of the column that it predicts, if it was trained on a table.
    pub fn target_name(&self) -> Option<&str> {
        Some(&self.table.as_ref()?.target()?.name)
    }

    /// How the cells of a row become its sample. Without a training table, they are plain numbers.
    pub fn schema(&self) -> Schema {
        self.table.clone().unwrap_or_else(|| match &self.shape {
            Shape::Table { columns } => Schema::of_numbers(columns),
            image => Schema::of_numbers(&(0..image.width()).map(crate::data::unnamed).collect::<Vec<_>>()),
        })
    }
}

/// A fitted pipeline. [`Model::fit`] makes one, and [`Model::from_bytes`] opens one.
///
/// Wherever a method takes `samples`, they lie one after another. What it gives for a sample does not depend
/// on the others or on their order, even with shots and noise.
pub struct Model {
    pub(crate) info: ModelInfo,
    pub(crate) encoder: InputEncoder,
    readout: Readout,
    pub(crate) calibration: Calibration,
    /// Absent from files of version 1, and once the readout has learnt from counts that were not simulated.
    pub(crate) class_moments: Option<ClassMoments>,
    /// Of a table's columns in training. Absent from files of version 1.
    pub(crate) ranges: Option<Ranges>,
    /// Built on first use: saving a model does not need it.
    map: OnceLock<Result<FeatureMap>>,
}

impl Model {
    /// The model of a readout, which comes with its scores after each epoch. Every way to train ends here,
    /// and must say what the model finds familiar.
    pub(crate) fn from_training(
        (readout, history): (&Readout, &[Score]),
        info: ModelInfo,
        encoder: InputEncoder,
        calibration: Calibration,
        class_moments: Option<ClassMoments>,
    ) -> Result<Self> {
        let InputEncoder { pca, scale, .. } = &encoder;
        // Its file could not be opened again.
        let encoding = [pca.axes(), pca.variances(), &scale.low, &scale.high];
        let layers = readout.layers().iter().flat_map(|layer| [layer.weights(), layer.biases()]);
        if !encoding.into_iter().chain(layers).flatten().all(|value| value.is_finite()) {
            return Err(Error::Data(
                "the values are too large or too small for a model: rescale them".into(),
            ));
        }
        let info = ModelInfo { epochs: history.len(), score: history.last().copied(), ..info };
        Ok(Self {
            info,
            encoder,
            readout: readout.clone(),
            calibration,
            class_moments,
            ranges: None,
            map: OnceLock::new(),
        })
    }

    /// Its temperature, and the limits of what it finds familiar.
    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// Its settings, what it was trained on, and how well that went.
    pub fn info(&self) -> &ModelInfo {
        &self.info
    }

    /// The 2N principal axes of its training samples.
    pub fn pca(&self) -> &Pca {
        &self.encoder.pca
    }

    /// The part that has learnt.
    pub fn readout(&self) -> &Readout {
        &self.readout
    }

    /// Its reservoir with its measurement.
    pub fn feature_map(&self) -> Result<&FeatureMap> {
        let ModelInfo { settings, shape, .. } = &self.info;
        let map = self.map.get_or_init(|| FeatureMap::new(settings, settings.input_width(shape)));
        map.as_ref().map_err(Clone::clone)
    }

    /// What the reservoir is fed for `samples`.
    pub fn inputs(&self, samples: &[f32]) -> Result<Vec<f32>> {
        self.inputs_of(self.prepare(samples)?)
    }

    pub(crate) fn inputs_of(&self, prepared: Vec<f32>) -> Result<Vec<f32>> {
        unless_overflowed(self.encoder.encode(prepared))
    }

    /// The samples as they leave the front end.
    fn prepare(&self, samples: &[f32]) -> Result<Vec<f32>> {
        let ModelInfo { settings, shape, .. } = &self.info;
        if !samples.len().is_multiple_of(shape.width()) {
            return Err(self.misfit(samples));
        }
        if !shape.admits(samples) {
            return Err(Error::Data("a value is not a finite number".into()));
        }
        let front_end = settings.encode.front_end;
        let mut prepared = Vec::with_capacity(samples.len() / shape.width() * front_end.width(shape));
        for sample in samples.chunks_exact(shape.width()) {
            prepared.extend(front_end.apply(shape, sample.to_vec()));
        }
        Ok(prepared)
    }

    fn misfit(&self, samples: &[f32]) -> Error {
        let width = self.info.shape.width();
        Error::Data(format!("this model takes samples of {width} numbers, not {}", samples.len()))
    }
}

/// A finite sample can still overflow a stage, and what follows would be made from NaN.
fn unless_overflowed(values: Vec<f32>) -> Result<Vec<f32>> {
    if values.iter().all(|value| value.is_finite()) {
        return Ok(values);
    }
    Err(Error::Data("a value is too large for the model: it is far beyond any that it was trained on".into()))
}
