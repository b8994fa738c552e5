//! A run's last step: what its model finds familiar, and the temperature of its scores.

use super::features::Source;
use crate::Result;
use crate::data::Shape;
use crate::encode::InputEncoder;
use crate::model::calibration::{FAMILIAR, FAMILIAR_DIGITS};
use crate::model::class_moments::ClassMoments;
use crate::model::ranges::Ranges;
use crate::model::{Calibration, Model, ModelInfo, Preparation, Subject};
use crate::readout::{Readout, Score};
use crate::settings::Settings;

/// The most samples that each part of the calibration is fitted on.
const CALIBRATION_SAMPLES: usize = 5000;

/// Samples that pass through the pipeline at once, which bounds the memory.
const BATCH: usize = 256;

/// The model of a `trained` readout, which comes with its scores after each epoch.
pub fn model(
    settings: &Settings,
    trained: (&Readout, &[Score]),
    (dataset, projection): Source,
    encoder: &InputEncoder,
) -> Result<Model> {
    let split = &projection.split;
    let preparation = Preparation::fit(dataset);
    let classes = dataset.classes();
    let mut calibration =
        Calibration { checks_digits: preparation.subject == Subject::Digits, ..Calibration::NONE };
    // A table's columns have different units, so a distance between rows means nothing.
    if matches!(dataset.shape(), Shape::Image { .. }) {
        let rows = (0..split.train_count).step_by(split.train_count.div_ceil(CALIBRATION_SAMPLES));
        let residuals: Vec<_> =
            rows.map(|row| encoder.pca.residual(&split.read(dataset, row..row + 1))).collect();
        let familiar = if calibration.checks_digits { FAMILIAR_DIGITS } else { FAMILIAR };
        calibration = calibration.with_residual_limit(&residuals, familiar);
    }
    let width = encoder.pca.variances().len();
    let originals = projection.components(0..split.originals(), width).zip(&split.targets);
    let moments = ClassMoments::fit(classes.len(), width, originals);
    let info = ModelInfo::of_dataset(settings.clone(), dataset, preparation);
    let mut model = Model::from_training(trained, info, encoder.clone(), calibration, moments)?;
    if let Shape::Table { columns } = dataset.shape() {
        let rows = (0..split.train_count).map(|row| split.sample(dataset, row));
        model.ranges = Some(Ranges::fit(rows, columns.len()));
    }

    if !classes.is_empty() {
        let held_out = &split.calibration[..split.calibration.len().min(CALIBRATION_SAMPLES)];
        let mut scores = Vec::new();
        for (first, members) in (split.members.len()..).step_by(BATCH).zip(held_out.chunks(BATCH)) {
            let samples: Vec<_> = members.iter().flat_map(|&index| dataset.sample(index)).collect();
            let numbers = Vec::from_iter(first..first + members.len());
            let features = model.feature_map()?.exact_rows(&model.inputs(&samples)?, &numbers, 0);
            scores.extend(model.readout().scores_of(&features));
        }
        let labels: Vec<u8> = held_out.iter().map(|&index| dataset.labels()[index]).collect();
        model.calibration = calibration.with_temperature(&scores, &labels);
    }
    Ok(model)
}
