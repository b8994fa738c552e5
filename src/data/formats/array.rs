//! What IDX and NPY share: a header that gives sizes and a type, then the packed values.

use std::io::Read;

use crate::Result;
use crate::data::fault::{check_width, damaged, fault, too_large};
use crate::data::numbers::{MAX_BYTES, MAX_SAMPLES, Numbers, reserve};
use crate::data::{MAX_WIDTH, Values};

/// Bytes decoded at a time.
const BLOCK: usize = 1 << 15;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
    Utf8,
    Utf32,
}

pub struct Header {
    pub sizes: Vec<usize>,
    pub kind: Kind,
    /// Bytes per value: 1, 2, 4 or 8 for numbers.
    pub size: usize,
    pub big_endian: bool,
    /// Whether the first index runs fastest.
    pub fortran: bool,
}

#[derive(PartialEq)]
pub enum Cells {
    /// With the last index running fastest.
    Numbers(Numbers),
    /// A list or a single column of numbers. They may be labels, which must not be rounded.
    List(Vec<f64>),
    /// A list or a single column of labels or names.
    Text(Vec<String>),
}

pub struct Array {
    pub name: String,
    pub sizes: Vec<usize>,
    pub cells: Cells,
}

impl Array {
    pub fn of_values(name: &str, sizes: &[usize], values: &Values) -> Result<Self> {
        let count = sizes.iter().fold(1, |count, &size| size.saturating_mul(count));
        let mut numbers = Numbers::with_capacity(count)?;
        match values {
            Values::Bytes(bytes) => numbers = Numbers::Bytes(bytes.clone()),
            Values::Floats(floats) => numbers.extend(floats)?,
            Values::Sparse(rows) => numbers = Numbers::Bytes(rows.all_bytes()),
        }
        if count == 0 || count != numbers.len() || sizes.first().is_none_or(|&rows| rows > MAX_SAMPLES) {
            return Err(fault(name, &format!("must hold 1 to {MAX_SAMPLES} samples of the shape {sizes:?}")));
        }
        Ok(Self { name: name.into(), sizes: sizes.into(), cells: Cells::Numbers(numbers) })
    }
}

impl Header {
    pub fn count(&self) -> usize {
        self.sizes.iter().fold(1, |count, &size| size.saturating_mul(count))
    }

    pub fn bytes(&self) -> usize {
        self.count().saturating_mul(self.size)
    }

    fn is_list(&self) -> bool {
        self.sizes.iter().skip(1).all(|&size| size == 1)
    }

    /// What counts towards the limit on a dataset's size. A list's values may each become a string.
    pub fn weight(&self) -> usize {
        self.count().saturating_mul(self.size + if self.is_list() { 56 } else { 0 })
    }

    /// Reads the values that follow the header, which must be all that is left.
    pub fn read(self, name: &str, source: &mut dyn Read) -> Result<Array> {
        let count = self.count();
        let rows = self.sizes.first().copied().unwrap_or(1);
        if self.bytes() > MAX_BYTES {
            return Err(too_large(&format!("{name}, by its header,")));
        } else if rows > MAX_SAMPLES {
            return Err(fault(name, &format!("declares {rows} samples, and the limit is {MAX_SAMPLES}")));
        } else if count == 0 {
            return Err(fault(name, "holds no values"));
        } else if count / rows > 3 * MAX_WIDTH {
            // Too wide even as three colours, which is known without unpacking it.
            check_width(name, count / rows)?;
        }
        let mut cells = match (self.is_list(), matches!(self.kind, Kind::Utf8 | Kind::Utf32)) {
            (true, true) => Cells::Text(Vec::new()),
            (true, false) => Cells::List(Vec::new()),
            (false, true) => return Err(fault(name, "holds a table of text, and samples must be numbers")),
            (false, false) => Cells::Numbers(Numbers::with_capacity(count)?),
        };
        let mut block = Vec::new();
        let mut left = self.bytes();
        let length = BLOCK.next_multiple_of(self.size);
        reserve(&mut block, left.min(length))?;
        while left > 0 {
            block.resize(left.min(length), 0);
            source.read_exact(&mut block).map_err(|error| damaged(name, &error))?;
            left -= block.len();
            self.decode(&block, &mut cells)?;
        }
        if source.read(&mut [0]).map_err(|error| damaged(name, &error))? > 0 {
            return Err(fault(name, &format!("is too long: its header declares {count} values")));
        }
        if let (true, Cells::Numbers(numbers)) = (self.fortran, &mut cells) {
            *numbers = self.in_c_order(numbers)?;
        }
        Ok(Array { name: name.into(), sizes: self.sizes, cells })
    }

    fn decode(&self, block: &[u8], cells: &mut Cells) -> Result<()> {
        let are_bytes = self.size == 1 && (self.kind == Kind::Unsigned || block.is_ascii());
        let values = block.chunks_exact(self.size);
        match cells {
            Cells::Text(texts) => texts.extend(values.map(|value| self.text(value))),
            Cells::List(list) => list.extend(values.map(|value| number(self.kind, self.big_endian, value))),
            Cells::Numbers(Numbers::Bytes(bytes)) if are_bytes => bytes.extend(block),
            Cells::Numbers(numbers) => match self.size {
                1 => self.decode_numbers::<1>(block, numbers)?,
                2 => self.decode_numbers::<2>(block, numbers)?,
                4 => self.decode_numbers::<4>(block, numbers)?,
                _ => self.decode_numbers::<8>(block, numbers)?,
            },
        }
        Ok(())
    }

    fn decode_numbers<const SIZE: usize>(&self, block: &[u8], numbers: &mut Numbers) -> Result<()> {
        let values = block.as_chunks::<SIZE>().0.iter();
        // With the order of the bytes known, the usual floats become SIMD code.
        let floats: Vec<_> = match (self.kind, self.big_endian) {
            (Kind::Float, false) => values.map(|value| number(Kind::Float, false, value) as f32).collect(),
            (kind, big_endian) => values.map(|value| number(kind, big_endian, value) as f32).collect(),
        };
        numbers.extend(&floats)
    }

    fn text(&self, value: &[u8]) -> String {
        let letter =
            |code| char::from_u32(bits(self.big_endian, code) as u32).unwrap_or(char::REPLACEMENT_CHARACTER);
        let padded: String = match self.kind {
            Kind::Utf32 => value.chunks_exact(4).map(letter).collect(),
            _ => String::from_utf8_lossy(value).into(),
        };
        padded.trim_end_matches('\0').into()
    }

    /// In Fortran order, each of a sample's values directly follows that of the sample before.
    fn in_c_order(&self, numbers: &Numbers) -> Result<Numbers> {
        let rows = self.sizes[0];
        let places: Vec<_> = (0..numbers.len() / rows).map(|index| self.fortran_index(index)).collect();
        let mut ordered = Numbers::with_capacity(numbers.len())?;
        let mut sample = Vec::new();
        for row in 0..rows {
            sample.clear();
            sample.extend(places.iter().map(|place| numbers.get(place + row)));
            ordered.extend(&sample)?;
        }
        Ok(ordered)
    }

    /// Where a Fortran-ordered file keeps the value that is `index`-th in C order.
    pub fn fortran_index(&self, index: usize) -> usize {
        let step = |(rest, place): (usize, usize), &size: &usize| (rest / size, place * size + rest % size);
        self.sizes.iter().rfold((index, 0), step).1
    }
}

#[inline(always)]
fn bits(big_endian: bool, value: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    bytes[..value.len()].copy_from_slice(value);
    if big_endian { u64::from_be_bytes(bytes) >> (64 - 8 * value.len()) } else { u64::from_le_bytes(bytes) }
}

#[inline(always)]
pub fn number(kind: Kind, big_endian: bool, value: &[u8]) -> f64 {
    let bits = bits(big_endian, value);
    let spare = 64 - 8 * value.len();
    match (kind, value.len()) {
        (Kind::Signed, _) => ((bits << spare) as i64 >> spare) as f64,
        (Kind::Float, 2) => half(bits as u32).into(),
        (Kind::Float, 4) => f32::from_bits(bits as u32).into(),
        (Kind::Float, _) => f64::from_bits(bits),
        _ => bits as f64,
    }
}

/// A 16-bit float: its bits in an f32's places are the same number, 2^112 times too small.
fn half(bits: u32) -> f32 {
    let moved = f32::from_bits((bits & 0x8000) << 16 | (bits & 0x7fff) << 13);
    if bits & 0x7c00 == 0x7c00 { f32::NAN } else { moved * 2_f32.powi(112) }
}

pub fn next<const COUNT: usize>(name: &str, source: &mut dyn Read) -> Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    source.read_exact(&mut bytes).map(|()| bytes).map_err(|error| damaged(name, &error))
}
