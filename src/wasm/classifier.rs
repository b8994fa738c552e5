//! A trained model, and single states.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Result;
use super::settings::checked;
use crate::data::Dataset;
use crate::data::strokes::{self, PEN, Stroke};
use crate::experiment::{FeatureMap, Model, ModelInfo, Settings, Trace};

#[wasm_bindgen]
pub struct Classifier(pub(super) Model);

#[wasm_bindgen]
impl Classifier {
    /// Opens a model file.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Classifier> {
        Ok(Self(Model::from_bytes(bytes)?))
    }

    pub fn info(&self) -> Result<Ts<ModelInfo>> {
        Ok(self.0.info().into_ts()?)
    }

    /// One sample at every stage. Grey levels run from 0 (paper) to 1 (ink).
    pub fn trace(&self, sample: &[f32]) -> Result<Ts<Trace>> {
        Ok(self.0.trace(sample)?.into_ts()?)
    }
}

/// Strokes as a 28 × 28 sample, or nothing if there are none.
#[wasm_bindgen]
pub fn rasterise(
    #[wasm_bindgen(unchecked_param_type = "[number, number][][]")] strokes: JsValue,
) -> Result<Option<Vec<f32>>> {
    let strokes: Vec<Stroke> = serde_wasm_bindgen::from_value(strokes)?;
    Ok(strokes::rasterise(&strokes, PEN).map(|glyph| Dataset::grey_levels(&glyph)))
}

/// The 2^N probabilities that a product state evolves to.
#[wasm_bindgen]
pub fn evolve(settings: Ts<Settings>, angles: &[f32]) -> Result<Vec<f32>> {
    Ok(FeatureMap::evolve(&checked(settings)?, angles)?)
}
