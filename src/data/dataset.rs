//! Samples and their targets in memory, whatever file they came from.

use serde::{Deserialize, Serialize};

use super::numbers::first_not_finite;
use super::split::HeldOut;
use super::table::Schema;
use super::{SparseRows, Targets};
use crate::{Error, Result};

/// The most classes in a dataset.
pub const MAX_CLASSES: usize = 100;

/// The most numbers in one sample: PCA takes time in proportion to the cube of it.
pub const MAX_WIDTH: usize = 4096;

/// What the numbers of one sample are.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub enum Shape {
    /// Grey levels, row by row.
    Image {
        /// The height in pixels.
        rows: usize,
        /// The width in pixels.
        columns: usize,
    },
    /// Measurements, each in a unit of its own.
    Table {
        /// The columns' names.
        columns: Vec<String>,
    },
}

impl Shape {
    /// The shape of MNIST, to which handwriting is brought.
    pub const GLYPH: Self = Self::Image { rows: super::SIDE, columns: super::SIDE };

    /// Numbers per sample.
    pub fn width(&self) -> usize {
        match self {
            Self::Image { rows, columns } => rows.saturating_mul(*columns),
            Self::Table { columns } => columns.len(),
        }
    }

    /// Whether samples may hold these numbers. All must be finite, but in a table NaN is a missing value.
    pub fn admits(&self, values: &[f32]) -> bool {
        match self {
            Self::Image { .. } => first_not_finite(values).is_none(),
            // With no early exit, this becomes SIMD code.
            Self::Table { .. } => values.iter().fold(true, |all, value| all & !value.is_infinite()),
        }
    }
}

impl std::fmt::Display for Shape {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Image { rows, columns } => write!(f, "images of {rows} × {columns}"),
            Self::Table { columns } => write!(f, "rows of {} numbers", columns.len()),
        }
    }
}

/// All samples' numbers, one sample after another.
#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    /// Grey levels, read as fractions of 255.
    Bytes(Vec<u8>),
    /// Numbers that are read as they are.
    Floats(Vec<f32>),
    /// Grey levels as [`Dataset::compact`] leaves them.
    Sparse(SparseRows),
}

/// How a dataset's images were made from its files.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Origin {
    /// From grey levels, of which `white` became 1.
    Levels {
        /// The level of full ink in the files.
        white: f32,
    },
    /// From the character in each picture.
    Pictures,
}

/// The training samples, followed by the test samples.
#[derive(Debug, Clone, PartialEq)]
pub struct Dataset {
    pub(super) shape: Shape,
    pub(super) values: Values,
    pub(super) targets: Targets,
    pub(super) count: usize,
    pub(super) train_count: usize,
    pub(super) origin: Origin,
    pub(super) held_out: Option<HeldOut>,
    pub(super) provenance: Provenance,
}

/// What a model must know of a dataset's files to read new ones alike.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Provenance {
    pub schema: Option<Schema>,
    pub transposed: bool,
}

impl Dataset {
    /// The first `train_count` samples are for training. Refuses sizes that do not fit together or are past
    /// the limits, and numbers that the shape does not [admit](Shape::admits).
    pub fn new(shape: Shape, values: Values, targets: Targets, train_count: usize) -> Result<Self> {
        let refuse = |cause: String| Err(Error::Data(cause));
        let width = shape.width();
        if !(1..=MAX_WIDTH).contains(&width) {
            return refuse(format!("a sample has {width} numbers, and must have 1 to {MAX_WIDTH}"));
        }
        let (length, finite) = match &values {
            Values::Bytes(bytes) => (bytes.len(), true),
            Values::Floats(floats) => (floats.len(), shape.admits(floats)),
            Values::Sparse(rows) => (rows.len(), true),
        };
        let count = length / width;
        if let Targets::Classes { names, labels } = &targets {
            let classes = names.len();
            if !(2..=MAX_CLASSES).contains(&classes) {
                return refuse(format!("the data must have 2 to {MAX_CLASSES} classes, and has {classes}"));
            } else if let Some(label) = labels.iter().find(|&&label| usize::from(label) >= classes) {
                return refuse(format!("label {label} names none of the {classes} classes"));
            }
        }
        if targets != Targets::Unknown && length != targets.count() * width {
            refuse(format!("there are {count} samples but {} labels", targets.count()))
        } else if !(2..=count).contains(&train_count) {
            refuse(format!("training needs at least 2 samples, and there are {}", train_count.min(count)))
        } else if !finite || !(0..targets.count()).all(|index| targets.number(index).is_finite()) {
            refuse("a value is not a finite number".into())
        } else {
            let origin = Origin::Levels { white: 255.0 };
            Ok(Self {
                shape,
                values,
                targets,
                count,
                train_count,
                origin,
                held_out: None,
                provenance: Provenance::default(),
            })
        }
    }

    /// This dataset, with a note of how its images were made.
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// This dataset in less memory, if it holds grey levels that are mostly 0.
    pub fn compact(self) -> Self {
        let Values::Bytes(bytes) = &self.values else { return self };
        let rows = SparseRows::new(bytes, self.shape.width());
        if rows.size() < bytes.len() { Self { values: Values::Sparse(rows), ..self } } else { self }
    }

    /// How its images were made.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The name of the column that holds the targets, if they came from a table.
    pub fn target_name(&self) -> Option<&str> {
        Some(&self.schema()?.target()?.name)
    }

    /// How its table was read, if it came from one.
    pub fn schema(&self) -> Option<&Schema> {
        self.provenance.schema.as_ref()
    }

    /// Whether its files hold the images with rows and columns swapped.
    pub fn is_transposed(&self) -> bool {
        self.provenance.transposed
    }

    /// What the numbers of one sample are.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// What is to be learnt of each sample.
    pub fn targets(&self) -> &Targets {
        &self.targets
    }

    /// The names of the classes. There are none unless the targets are classes.
    pub fn classes(&self) -> &[String] {
        if let Targets::Classes { names, .. } = &self.targets { names } else { &[] }
    }

    /// All samples' numbers.
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// For each sample, an index into [`Self::classes`].
    pub fn labels(&self) -> &[u8] {
        if let Targets::Classes { labels, .. } = &self.targets { labels } else { &[] }
    }

    /// How many samples are for training.
    pub fn train_count(&self) -> usize {
        self.train_count
    }

    /// How many samples follow them, for testing.
    pub fn test_count(&self) -> usize {
        self.count - self.train_count
    }

    /// The memory that the samples take, in bytes.
    pub fn size(&self) -> u64 {
        match &self.values {
            Values::Bytes(bytes) => bytes.len() as u64,
            Values::Floats(floats) => 4 * floats.len() as u64,
            Values::Sparse(rows) => rows.size() as u64,
        }
    }

    /// Sample `index`, with grey levels from 0 to 1.
    pub fn sample(&self, index: usize) -> Vec<f32> {
        let mut values = Vec::new();
        self.append_sample(index, &mut values);
        values
    }

    /// As [`Self::sample`], added to the end of `values`.
    pub fn append_sample(&self, index: usize, values: &mut Vec<f32>) {
        let span = index * self.shape.width()..(index + 1) * self.shape.width();
        match &self.values {
            Values::Bytes(bytes) => values.extend(bytes[span].iter().map(grey_level)),
            Values::Floats(floats) => values.extend(&floats[span]),
            Values::Sparse(rows) => values.extend(rows.bytes([index]).iter().map(grey_level)),
        }
    }

    /// Bytes as fractions of 255.
    pub fn grey_levels(bytes: &[u8]) -> Vec<f32> {
        bytes.iter().map(grey_level).collect()
    }
}

fn grey_level(byte: &u8) -> f32 {
    f32::from(*byte) * (1.0 / 255.0)
}
