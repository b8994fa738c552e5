//! Labelled samples between a reader and a [`Dataset`]: joined, and given their targets.

use super::dataset::Provenance;
use super::fault::{check_width, fault};
use super::formats::array::{Array, Cells};
use super::labels::Labels;
use super::names::{file_name, words};
use super::numbers::{MAX_SAMPLES, Numbers, first_not_finite};
use super::options::{Options, Task};
use super::preview::Preview;
use super::table::{Schema, names_classes};
use super::{Dataset, Origin, Shape, Targets, Values};
use crate::{Error, Result};

pub struct Samples {
    /// The file that they came from, for messages.
    pub name: String,
    pub shape: Shape,
    pub numbers: Numbers,
    pub labels: Labels,
    /// Each is the character that was found in a picture.
    pub are_pictures: bool,
    /// How their table was read.
    pub schema: Option<Schema>,
    /// The array that holds their labels is named as classes are.
    pub labels_are_named: bool,
}

/// The name of a column that has none, counted from 1.
pub fn unnamed(index: usize) -> String {
    format!("column {}", index + 1)
}

impl Samples {
    pub fn new(name: &str, shape: Shape) -> Self {
        let numbers = Numbers::Bytes(Vec::new());
        let labels = Labels::default();
        Self {
            name: name.into(),
            shape,
            numbers,
            labels,
            are_pictures: false,
            schema: None,
            labels_are_named: false,
        }
    }

    pub fn from_arrays(samples: Array, labels: Option<&Array>, notes: &mut Vec<String>) -> Result<Self> {
        let Array { name, sizes, cells } = samples;
        let count = *sizes.first().unwrap_or(&1);
        if let Some(labels) = labels
            && let label_count = *labels.sizes.first().unwrap_or(&1)
            && label_count != count
        {
            let cause = format!("has {count} samples, but {} has {label_count} labels", labels.name);
            return Err(fault(&name, &cause));
        }
        let mut numbers = match cells {
            Cells::Numbers(numbers) => numbers,
            Cells::List(list) => Numbers::from_fn(count, |row| list[row] as f32)?,
            Cells::Text(texts) => Numbers::from_fn(count, |row| texts[row].parse().unwrap_or(f32::INFINITY))?,
        };
        let width = numbers.len() / count;
        if let Numbers::Floats(floats) = &numbers
            && let Some(first) = first_not_finite(floats)
            && let Some(at) = (first..floats.len()).find(|&at| floats[at].is_infinite())
        {
            let row = at / width + 1;
            let value = at % width + 1;
            return Err(Error::Data(format!("{name}, sample {row}: value {value} is not a finite number")));
        }
        // A colour image's channels lie `step` apart, and its pixels `stride` apart.
        let (rows, columns, channels, step, stride) = match sizes[..] {
            [] | [_] | [_, _] => (0, width, 1, 0, 0),
            [_, rows, columns] => (rows, columns, 1, 0, 0),
            [_, rows, columns, channels @ (1 | 3)] => (rows, columns, channels, 1, channels),
            [_, channels @ (1 | 3), rows, columns] => (rows, columns, channels, rows * columns, 1),
            _ => return Err(fault(&name, &format!("has the shape {sizes:?}, which is not rows or images"))),
        };
        let area = width / channels;
        check_width(&name, area)?;
        if channels == 3 {
            notes.push(format!("The colours of {name} are averaged to grey."));
            let whole = matches!(numbers, Numbers::Bytes(_));
            numbers = Numbers::from_fn(count * area, |index| {
                let first = index / area * width + index % area * stride;
                let grey = (0..3).map(|channel| numbers.get(first + channel * step)).sum::<f32>() / 3.0;
                if whole { grey.round() } else { grey }
            })?;
        }
        let shape = match rows {
            0 => Shape::Table { columns: (0..columns).map(unnamed).collect() },
            _ => Shape::Image { rows, columns },
        };
        let label_words = labels.map(|labels| words(file_name(&labels.name))).unwrap_or_default();
        let labels_are_named = label_words.iter().any(|word| names_classes(word));
        let labels =
            labels.map_or_else(|| Ok(Labels::unknown(count)), |labels| read_labels(labels, count))?;
        Ok(Self { numbers, labels, labels_are_named, ..Self::new(&name, shape) })
    }

    pub fn count(&self) -> usize {
        self.labels.len()
    }

    pub fn append(&mut self, other: Self) -> Result<()> {
        let ours = self.shape.to_string();
        let theirs = other.shape.to_string();
        if ours != theirs {
            return Err(fault(&other.name, &format!("has {theirs}, but {} has {ours}", self.name)));
        } else if self.count() + other.count() > MAX_SAMPLES {
            return Err(fault(
                &other.name,
                &format!("takes the data past the limit of {MAX_SAMPLES} samples"),
            ));
        }
        self.labels.append(&other.labels).map_err(|cause| Error::Data(format!("{}: {cause}", other.name)))?;
        self.numbers.append(other.numbers)
    }

    /// Sets aside the samples that have no target, and counts them.
    pub fn drop_unlabelled(&mut self) -> Result<usize> {
        let count = self.count();
        if let Some(kept) = self.labels.drop_gaps() {
            let width = self.shape.width();
            let number = |index| self.numbers.get(kept[index / width] * width + index % width);
            self.numbers = Numbers::from_fn(kept.len() * width, number)?;
        }
        Ok(count - self.count())
    }

    fn targets(&self, chosen: Task, preview: &mut Preview) -> std::result::Result<Targets, String> {
        if self.labels.are_unknown() {
            return Ok(Targets::Unknown);
        }
        let column = self.schema.as_ref().and_then(Schema::target);
        let are_named = self.labels_are_named || column.is_some_and(|field| names_classes(&field.name));
        let are_images = matches!(self.shape, Shape::Image { .. });
        let (judged, reason) = self.labels.task(are_named || are_images);
        let task = if chosen == Task::Auto { judged } else { chosen };
        let (targets, kind) = match task {
            Task::Regress => (self.labels.values()?, "values (a regression)"),
            _ => (self.labels.classes()?, "classes"),
        };
        if chosen == Task::Auto
            && (task == Task::Regress
                || targets.label(0).is_some_and(|name| name.parse::<f64>().is_ok())
                    && !are_named
                    && !are_images)
        {
            preview.notes.push(format!("The labels are {reason}, and are taken as {kind}."));
        }
        preview.task = Some(task);
        Ok(targets)
    }

    pub fn into_dataset(
        mut self,
        train_count: usize,
        options: &Options,
        preview: &mut Preview,
    ) -> Result<Dataset> {
        let name = std::mem::take(&mut self.name);
        let refusal = |cause: &dyn std::fmt::Display| Error::Data(format!("{name}: {cause}"));
        if self.count() == 0 {
            return Err(refusal(&"no row has a label"));
        }
        let targets = self.targets(options.task, preview).map_err(|cause| refusal(&cause))?;
        let mut white = 255.0;
        let values = match (&self.shape, self.numbers) {
            (Shape::Image { .. }, Numbers::Bytes(mut bytes)) => {
                white = white_level(bytes.iter().copied().max().map_or(0.0, f32::from));
                if white < 255.0 {
                    bytes
                        .iter_mut()
                        .for_each(|level| *level = (f32::from(*level) * 255.0 / white).round() as u8);
                }
                Values::Bytes(bytes)
            }
            (Shape::Image { .. }, Numbers::Floats(mut floats)) => {
                if let Some(at) = first_not_finite(&floats) {
                    let (sample, pixel) = (at / self.shape.width() + 1, at % self.shape.width() + 1);
                    return Err(refusal(&format!("pixel {pixel} of image {sample} is missing")));
                }
                white = white_level(floats.iter().copied().fold(0.0, f32::max));
                floats.iter_mut().for_each(|level| *level /= white);
                Values::Floats(floats)
            }
            (Shape::Table { .. }, mut numbers) => Values::Floats(std::mem::take(numbers.floats()?)),
        };
        let origin = if self.are_pictures { Origin::Pictures } else { Origin::Levels { white } };
        let dataset =
            Dataset::new(self.shape, values, targets, train_count).map_err(|error| refusal(&error))?;
        let provenance = Provenance { schema: self.schema, transposed: options.transpose };
        Ok(Dataset { origin, provenance, ..dataset })
    }
}

/// The grey level of full ink: 1 for fractions and for black and white, the largest of a few levels,
/// or else 255.
pub fn white_level(largest: f32) -> f32 {
    if largest > 16.0 { 255.0 } else { largest.max(1.0) }
}

/// A list of labels, or rows that each hold a single 1.
fn read_labels(array: &Array, count: usize) -> Result<Labels> {
    let mut labels = Labels::default();
    for row in 0..count {
        let pushed = match &array.cells {
            Cells::Text(texts) => labels.push(&texts[row]),
            Cells::List(list) => labels.push_any_number(list[row]),
            Cells::Numbers(numbers) => {
                let width = numbers.len() / count;
                let mut set = (0..width).filter(|class| numbers.get(row * width + class) != 0.0);
                match (set.next(), set.next()) {
                    (Some(class), None) => labels.push(&class.to_string()),
                    _ => Err("this is neither a label nor a one-hot row".into()),
                }
            }
        };
        pushed.map_err(|cause| Error::Data(format!("{}, sample {}: {cause}", array.name, row + 1)))?;
    }
    Ok(labels)
}
