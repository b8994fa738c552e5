//! A trained model, and single states.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Result;
use super::settings::checked;
use crate::data::Dataset;
use crate::data::picture::Picture;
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

    /// The mean of the training samples as they leave the front end.
    pub fn mean(&self) -> Vec<f32> {
        self.0.pca().mean().to_vec()
    }

    /// One sample at every stage. Grey levels run from 0 (paper) to 1 (ink).
    pub fn trace(&self, sample: &[f32], shots: Option<u32>) -> Result<Ts<Trace>> {
        Ok(self.0.trace_shots(sample, shots.unwrap_or(0))?.into_ts()?)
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

/// The character in a picture's RGBA pixels as 28 × 28 grey levels.
#[wasm_bindgen(js_name = glyphOf)]
pub fn glyph_of(width: usize, height: usize, rgba: Vec<u8>) -> Result<Vec<u8>> {
    Ok(Picture { width, height, rgba }.glyph()?.to_vec())
}

/// The 2^N probabilities that a product state evolves to.
#[wasm_bindgen]
pub fn evolve(settings: Ts<Settings>, angles: &[f32]) -> Result<Vec<f32>> {
    Ok(FeatureMap::evolve(&checked(settings)?, angles)?)
}
