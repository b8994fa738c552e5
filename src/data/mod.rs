//! Bytes to labelled samples.

mod dataset;
pub mod idx;
pub mod picture;
pub mod strokes;
pub mod synthetic;

pub use dataset::{Dataset, MAX_CLASSES, MAX_WIDTH, Shape, Values};

/// The side of an MNIST image, in pixels. Drawings and pictures are brought to this size.
pub const SIDE: usize = 28;

/// A `SIDE` × `SIDE` image, row by row: 0 is paper and 255 is ink.
pub type Glyph = [u8; SIDE * SIDE];
