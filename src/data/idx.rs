//! IDX, the format of MNIST: two zero bytes, a type, a rank, big-endian sizes, then the values.

use std::io::{ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

use super::{Dataset, Shape, Values};
use crate::{Error, Result};

/// The most values in one file.
const MAX_VALUES: u64 = 1_000_000_000;
const UNSIGNED_BYTE: u8 = 0x08;

/// A file's name, for messages, and its content: plain or gzipped.
pub type File<'a> = (&'a str, &'a [u8]);

/// Reads the training images and labels, then the test images and labels.
pub fn dataset(files: [File; 4]) -> Result<Dataset> {
    let [train_images, train_labels, test_images, test_labels] = files;
    let (train, test) = (Array::open(train_images, 3)?, Array::open(test_images, 3)?);
    let labels = [Array::open(train_labels, 1)?, Array::open(test_labels, 1)?];
    for (images, labels) in [&train, &test].into_iter().zip(&labels) {
        if images.sizes[0] != labels.sizes[0] {
            let (count, name) = (labels.sizes[0], labels.name);
            return Err(fault(
                images.name,
                format!("has {} images, but {name} has {count} labels", images.sizes[0]),
            ));
        }
    }
    if train.sizes[1..] != test.sizes[1..] {
        return Err(fault(test.name, format!("has images of another size than {}", train.name)));
    }
    let (train_count, shape) =
        (train.sizes[0], Shape::Image { rows: train.sizes[1], columns: train.sizes[2] });
    let (pixels, labels) = (Array::join([train, test])?, Array::join(labels)?);
    let classes = (0..=labels.iter().copied().max().unwrap_or(0)).map(|label| label.to_string()).collect();
    Dataset::new(shape, classes, Values::Bytes(pixels), labels, train_count)
}

/// A file whose header has been read.
struct Array<'a> {
    name: &'a str,
    sizes: Vec<usize>,
    values: Box<dyn Read + 'a>,
}

impl<'a> Array<'a> {
    fn open((name, bytes): File<'a>, rank: u8) -> Result<Self> {
        let gzipped = bytes.starts_with(&[0x1f, 0x8b]);
        let mut values: Box<dyn Read> =
            if gzipped { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
        let mut word = || {
            let mut word = [0; 4];
            values.read_exact(&mut word).map(|()| word).map_err(|error| damaged(name, &error))
        };
        if word()? != [0, 0, UNSIGNED_BYTE, rank] {
            return Err(fault(
                name,
                format!("is not an IDX file of {}", if rank == 1 { "labels" } else { "images" }),
            ));
        }
        let sizes =
            (0..rank).map(|_| Ok(u32::from_be_bytes(word()?) as usize)).collect::<Result<Vec<_>>>()?;
        if sizes.iter().fold(1_u64, |count, &size| count.saturating_mul(size as u64)) > MAX_VALUES {
            return Err(fault(name, format!("declares more than the limit of {MAX_VALUES} values")));
        }
        Ok(Self { name, sizes, values })
    }

    fn count(&self) -> usize {
        self.sizes.iter().product()
    }

    /// Both files' values, read into one allocation.
    fn join(arrays: [Self; 2]) -> Result<Vec<u8>> {
        let mut joined = Vec::new();
        let total = arrays.iter().map(Self::count).sum::<usize>();
        joined
            .try_reserve_exact(total + 1)
            .map_err(|_| fault(arrays[0].name, "does not fit in memory".into()))?;
        for array in arrays {
            let (name, count) = (array.name, array.count());
            let read = array
                .values
                .take(count as u64 + 1)
                .read_to_end(&mut joined)
                .map_err(|e| damaged(name, &e))?;
            if read != count {
                let how = if read < count { "is cut short" } else { "is too long" };
                return Err(fault(name, format!("{how}: its header declares {count} values")));
            }
        }
        Ok(joined)
    }
}

fn fault(name: &str, cause: String) -> Error {
    Error::Data(format!("{name} {cause}"))
}

fn damaged(name: &str, error: &std::io::Error) -> Error {
    let cut_short = error.kind() == ErrorKind::UnexpectedEof;
    fault(name, if cut_short { "is cut short".into() } else { format!("is damaged: {error}") })
}
