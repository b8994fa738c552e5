//! Training: one worker holds a [`TrainingSession`], and others hold a [`FeatureMap`] and do its jobs.

use js_sys::{Float32Array, Int8Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Result;
use super::settings::checked;
use crate::base::executor::Serial;
use crate::data::formats::idx;
use crate::data::{Dataset, Shape};
use crate::model;
use crate::readout::Score;
use crate::settings::Settings;
use crate::sweep::{Journal, SweepSession};
use crate::train::{self, Estimate, Outcome, Progress};

/// The npm package's name for a run's scores.
#[wasm_bindgen(typescript_custom_section)]
const ACCURACY: &str = "export type Accuracy = Score;";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(thread_local_v2, js_name = performance)]
    static CLOCK: web_sys::Performance;
}

/// A test of whether so many `milliseconds` have passed.
pub(super) fn deadline(milliseconds: f64) -> impl Fn() -> bool {
    let now = || CLOCK.with(web_sys::Performance::now);
    let due = now() + milliseconds;
    move || now() >= due
}

#[derive(Serialize, Tsify)]
pub struct DatasetInfo {
    shape: Shape,
    classes: Vec<String>,
    train_count: usize,
    test_count: usize,
    /// Whether the test samples came with the data, and are not held out from it.
    has_test_set: bool,
}

/// A run's progress, with the accuracies of the epochs scored since the last report.
#[derive(Serialize, Tsify)]
pub struct Advance {
    progress: Progress,
    epochs: Vec<Score>,
    /// The run that a sweep has just finished, as a line of a journal.
    record: Option<String>,
    /// Whether the run waits for features, which other workers can make.
    has_jobs: bool,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Job {
    pub piece: usize,
    pub numbers: Vec<usize>,
    pub width: usize,
    pub inputs: Float32Array,
    pub periods: Vec<usize>,
    pub centres: Vec<f32>,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Piece {
    pub integers: Int8Array,
    pub scales: Float32Array,
}

#[wasm_bindgen]
pub struct TrainingSession {
    pub(super) session: train::TrainingSession,
    /// While there is one, it takes the place of the single run.
    sweep: Option<SweepSession>,
}

impl TrainingSession {
    pub(super) fn new(dataset: Dataset, memory: f64) -> Self {
        Self { session: train::TrainingSession::new(dataset, memory as u64), sweep: None }
    }
}

#[wasm_bindgen]
impl TrainingSession {
    /// A session that may use `memory` bytes, on MNIST's four files.
    pub fn mnist(
        images: &[u8],
        labels: &[u8],
        test_images: &[u8],
        test_labels: &[u8],
        memory: f64,
    ) -> Result<TrainingSession> {
        let files = [
            ("MNIST's training image file", images),
            ("MNIST's training label file", labels),
            ("MNIST's test image file", test_images),
            ("MNIST's test label file", test_labels),
        ];
        Ok(Self::new(idx::dataset(files)?.compact(), memory))
    }

    pub fn dataset(&self) -> Result<Ts<DatasetInfo>> {
        let dataset = self.session.dataset();
        let shape = dataset.shape().clone();
        let classes = dataset.classes().to_vec();
        Ok(DatasetInfo {
            shape,
            classes,
            train_count: dataset.train_count(),
            test_count: dataset.test_count(),
            has_test_set: dataset.held_out().is_none(),
        }
        .into_ts()?)
    }

    pub fn sample(&self, index: usize) -> Option<Vec<f32>> {
        let dataset = self.session.dataset();
        (index < dataset.train_count() + dataset.test_count()).then(|| dataset.sample(index))
    }

    /// Tests on the share that `seed` picks or, with none, trains on every sample.
    #[wasm_bindgen(js_name = holdOut)]
    pub fn hold_out(&mut self, seed: Option<u32>) {
        self.session.hold_out(seed);
    }

    /// The run's settings, with what it has chosen.
    pub fn settings(&self) -> Result<Option<Ts<Settings>>> {
        Ok(self.session.settings().map(Tsify::into_ts).transpose()?)
    }

    pub fn estimate(&self, settings: Ts<Settings>) -> Result<Ts<Estimate>> {
        Ok(self.session.estimate(&checked(settings)?)?.into_ts()?)
    }

    /// The bytes that each worker's copy of the reservoir takes. An estimate counts one copy.
    #[wasm_bindgen(js_name = reservoirMemory)]
    pub fn reservoir_memory(&self, settings: Ts<Settings>) -> Result<f64> {
        let settings = checked(settings)?;
        Ok(settings.reservoir.plan(settings.input_width(self.session.dataset().shape()))?.memory)
    }

    pub fn start(&mut self, settings: Ts<Settings>) -> Result<Ts<Progress>> {
        self.sweep = None;
        Ok(self.session.start(&checked(settings)?)?.into_ts()?)
    }

    /// Throws if any of the runs would be refused.
    #[wasm_bindgen(js_name = startSweep)]
    pub fn start_sweep(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Settings[]")] runs: Vec<JsValue>,
    ) -> Result<Ts<Progress>> {
        self.sweep =
            Some(SweepSession::new(&self.session, runs.into_iter().map(checked).collect::<Result<_>>()?)?);
        self.progress()
    }

    pub fn progress(&self) -> Result<Ts<Progress>> {
        Ok(self.current()?.into_ts()?)
    }

    fn current(&self) -> crate::Result<Progress> {
        self.sweep.as_ref().map_or_else(|| self.session.progress(), |sweep| sweep.progress(&self.session))
    }

    /// Works for about `milliseconds`, or until the stage ends or jobs come up.
    pub fn advance(&mut self, milliseconds: f64) -> Result<Ts<Advance>> {
        let is_due = deadline(milliseconds);
        let stage = self.current()?.stage;
        let had_jobs = self.session.has_jobs();
        let known = self.session.history().len();
        loop {
            let record = match &mut self.sweep {
                // One thread finishes one run at a time.
                Some(sweep) => sweep.advance(&mut self.session, &Serial)?.first().map(Journal::line),
                None => self.session.advance(&Serial).map(|_| None)?,
            };
            let progress = self.current()?;
            let has_jobs = self.session.has_jobs() && record.is_none();
            if record.is_some() || progress.stage != stage || has_jobs != had_jobs || is_due() {
                let epochs = self.session.history().iter().skip(known).copied().collect();
                return Ok(Advance { progress, epochs, record, has_jobs }.into_ts()?);
            }
        }
    }

    pub fn lend(&mut self) -> Option<Job> {
        self.session.lend().map(|job| Job {
            piece: job.piece,
            numbers: job.numbers,
            width: job.width,
            inputs: job.inputs.as_slice().into(),
            periods: job.periods,
            centres: job.centres,
        })
    }

    /// Takes the result of a lent job.
    pub fn accept(&mut self, piece: usize, integers: &Int8Array, scales: &Float32Array) -> Result<()> {
        let parts = self.session.slot(piece).ok_or_else(|| JsError::new("no such job was lent"))?.parts_mut();
        integers.copy_to(parts.0);
        scales.copy_to(parts.1);
        Ok(())
    }

    pub fn outcome(&self) -> Result<Option<Ts<Outcome>>> {
        Ok(self.session.outcome().map(|outcome| outcome.into_ts()).transpose()?)
    }

    /// The model file after the latest epoch.
    pub fn model(&self) -> Result<Vec<u8>> {
        Ok(self.session.model()?.to_bytes())
    }
}

#[wasm_bindgen]
pub struct FeatureMap(model::FeatureMap);

#[wasm_bindgen]
impl FeatureMap {
    /// `width` and `periods` are a job's.
    #[wasm_bindgen(constructor)]
    pub fn new(settings: Ts<Settings>, width: usize, periods: &[usize]) -> Result<FeatureMap> {
        Ok(Self(model::FeatureMap::new(&checked(settings)?, width)?.at_periods(periods)))
    }

    /// An earlier piece's `spare` integers are filled again if they are of the right size.
    pub fn rows(
        &self,
        inputs: &[f32],
        numbers: &[usize],
        centres: &[f32],
        spare: Option<Int8Array>,
    ) -> Piece {
        let mut rows = self.0.rows(inputs, numbers, centres);
        let (own, scales) = rows.parts_mut();
        let length = own.len() as u32;
        let spare = spare.filter(|spare| spare.length() == length);
        let integers = spare.unwrap_or_else(|| Int8Array::new_with_length(length));
        integers.copy_from(own);
        Piece { integers, scales: Float32Array::from(&*scales) }
    }
}
