//! Samples with their targets, and the files that they come from.

mod dataset;
mod fault;
pub mod formats;
pub mod handwriting;
pub mod import;
mod in_memory;
mod labels;
mod layout;
mod names;
mod numbers;
mod options;
pub mod picture;
mod preview;
mod samples;
mod sparse;
mod spelling;
mod split;
pub mod strokes;
pub mod synthetic;
pub mod table;
mod targets;

pub use dataset::{Dataset, MAX_CLASSES, MAX_WIDTH, Origin, Shape, Values};
pub(crate) use layout::transposed;
pub use numbers::{MAX_BYTES, MAX_SAMPLES};
pub(crate) use samples::unnamed;
pub use samples::white_level;
pub use sparse::SparseRows;
pub use targets::Targets;

/// The side of an MNIST image, in pixels. Drawings and pictures are brought to this size.
pub const SIDE: usize = 28;

/// A `SIDE` × `SIDE` image, row by row: 0 is paper and 255 is ink.
pub type Glyph = [u8; SIDE * SIDE];
