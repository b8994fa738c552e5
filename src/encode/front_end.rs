//! Fixed transforms that come before PCA. None of them learns anything.

use crate::Result;
use crate::data::Shape;

choices! {
    pub enum FrontEnd {
        /// The sample as it is: the paper's choice.
        None = "none",
    }
}

impl FrontEnd {
    /// How many numbers the transform makes of a sample, or why it cannot take such samples.
    pub fn width(self, shape: &Shape) -> Result<usize> {
        match self {
            Self::None => Ok(shape.width()),
        }
    }

    pub fn apply(self, sample: Vec<f32>) -> Vec<f32> {
        match self {
            Self::None => sample,
        }
    }
}
