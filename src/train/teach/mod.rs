//! A new task on an old reservoir: only the readout learns, from a few drawings of each class.

mod examples;

pub use examples::{MAX_CLASSES, MAX_DRAWINGS, Taught, TaughtClass};

use crate::base::executor::Serial;
use crate::base::random;
use crate::data::picture::Plane;
use crate::data::strokes::{PEN, rasterise};
use crate::data::synthetic::Distortion;
use crate::data::{Dataset, SIDE, Shape};
use crate::encode::FrontEnd;
use crate::model::calibration::FAMILIAR;
use crate::model::class_moments::ClassMoments;
use crate::model::{Calibration, Model, ModelInfo, Preparation};
use crate::readout::{CentredRows, Examples, Optimiser, ReadoutSettings, Sizes, Training};
use crate::settings::SettingsBuilder;
use crate::{Error, Result};

/// Each class is filled up to this many rows with distorted copies, as far as `ROWS` in all allows.
const ROWS_PER_CLASS: usize = 100;
const ROWS: usize = 800;

impl Model {
    /// This model with a new readout, for those of the classes that have drawings.
    pub fn teach(&self, taught: &Taught) -> Result<Self> {
        taught.check()?;
        let classes: Vec<_> = taught.classes.iter().filter(|class| !class.drawings.is_empty()).collect();
        if classes.len() < 2 {
            return Err(Error::Data("teaching needs a drawing in each of two classes".into()));
        }
        if self.info.shape != Shape::GLYPH {
            return Err(Error::Data("only a model of 28 × 28 images can be taught from drawings".into()));
        }
        // Slant is an accident of handwriting, but may be all that tells two shapes apart.
        let own = self.info.settings.encode.front_end;
        let front_end = if own == FrontEnd::Strokes { FrontEnd::Shapes } else { own };
        let settings = SettingsBuilder { readout: quick_readout(), ..self.info.settings.to_builder() };
        let settings = settings.front_end(front_end).check()?;
        let (samples, targets) = rows(&classes);
        let prepare = |sample: &[f32]| front_end.apply(&Shape::GLYPH, sample.to_vec());
        let prepared: Vec<_> = samples.chunks_exact(SIDE * SIDE).flat_map(prepare).collect();

        // A few drawings show only part of how a class varies, so the limit leaves room.
        let pca = self.pca();
        let residuals: Vec<_> =
            prepared.chunks_exact(pca.mean().len()).map(|row| 1.15 * pca.residual(row)).collect();
        let calibration = Calibration::NONE.with_residual_limit(&residuals, FAMILIAR);
        let components = pca.project(prepared.clone());
        let count = pca.variances().len();
        let moments = ClassMoments::fit(classes.len(), count, components.chunks_exact(count).zip(&targets));

        let map = self.feature_map()?;
        let features = map.exact_rows(&self.inputs_of(prepared)?, &Vec::from_iter(0..targets.len()), 0);
        let rows = CentredRows::from_values(&features, map.width());
        let sizes = Sizes {
            features: map.width(),
            classes: classes.len(),
            train_count: targets.len(),
            test_count: 0,
        };
        let mut training = Training::new(&settings.readout, sizes, settings.sample.seed);
        training.finish(&Serial, &Examples { features: &rows, targets: &targets })?;
        let names = classes.iter().map(|class| class.name.clone()).collect();
        let info = ModelInfo::untrained(settings, Shape::GLYPH, Preparation::default(), names);
        Self::from_training(training.trained()?, info, self.encoder.clone(), calibration, moments)
    }
}

fn quick_readout() -> ReadoutSettings {
    let optimiser = Optimiser::Adam;
    let paper = ReadoutSettings::default();
    ReadoutSettings { optimiser, rate: 0.001, batch: 32, epochs: 8, smoothing: 0.02, ..paper }
}

/// Every drawing, then distorted copies in turn, with their labels.
fn rows(classes: &[&TaughtClass]) -> (Vec<f32>, Vec<f32>) {
    let mut samples = Vec::new();
    let mut labels = Vec::new();
    for (label, class) in (0_u8..).zip(classes) {
        let glyphs = class.drawings.iter().filter_map(|drawing| rasterise(drawing, PEN));
        let images: Vec<_> = glyphs
            .map(|glyph| Plane { width: SIDE, height: SIDE, values: Dataset::grey_levels(&glyph) })
            .collect();
        let mut random = random::stream(0, "taught", label.into());
        let copies = images.iter().cycle().map(|image| Distortion::COPY.apply(image, &mut random));
        let count = ROWS_PER_CLASS.min(ROWS / classes.len()).max(images.len());
        samples.extend(images.iter().cloned().chain(copies).take(count).flat_map(|image| image.values));
        labels.extend(std::iter::repeat_n(f32::from(label), count));
    }
    (samples, labels)
}
