//! What each stage of a model makes of one sample.

use serde::Serialize;

use super::Model;
use super::model::unless_overflowed;
use crate::Result;
use crate::base::random;
use crate::measure::shots;
use crate::readout::best;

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
    /// False if no class stands out, or the sample is unlike those trained on.
    pub sure: bool,
}

impl Model {
    pub fn trace(&self, sample: &[f32]) -> Result<Trace> {
        self.trace_shots(sample, 0)
    }

    /// The trace from the first `count` shots, or from the exact responses if `count` is 0. A larger
    /// count goes on from a smaller one, so shots can be watched as they land.
    pub fn trace_shots(&self, sample: &[f32], count: u32) -> Result<Trace> {
        if sample.len() != self.info.shape.width() {
            return Err(self.misfit(sample));
        }
        let prepared = self.prepare(sample)?;
        let components = self.pca.project(prepared.clone());
        let reconstruction = unless_overflowed(self.pca.reconstruct(&components))?;
        let mut responses = self.feature_map()?.observe(&self.inputs_of(prepared.clone())?, 0);
        if count > 0 && self.info.settings.reservoir.is_quantum() {
            let mut random = random::stream(self.info.settings.sample.seed, "landing", 0);
            let outcomes = shots::outcomes(&responses, &mut random).take(count as usize);
            responses.fill(0.0);
            outcomes.for_each(|outcome| responses[outcome] += 1.0);
            responses.iter_mut().for_each(|hits| *hits /= count as f32);
        }
        let scores = self.scores_of_responses(responses.clone())?;
        Ok(Trace {
            sample: sample.to_vec(),
            sure: self.calibration.is_sure(&scores, self.residual(prepared.clone())),
            prepared,
            reconstruction,
            angles: self.angles(&components),
            responses,
            label: best(&scores),
            scores,
        })
    }
}
