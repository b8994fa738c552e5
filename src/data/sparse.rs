//! Grey levels without their blank stretches. Handwriting then takes less than half the memory.

use std::ops::Range;

/// Bytes that are kept or left out together.
const WORD: usize = 8;

/// Rows of bytes, as the words of each that are not all 0.
#[derive(Debug, Clone, PartialEq)]
pub struct SparseRows {
    width: usize,
    /// Each word with the column at which it starts.
    words: Vec<(u16, [u8; WORD])>,
    /// The words of each row.
    spans: Vec<Range<usize>>,
}

impl SparseRows {
    /// `bytes` holds one row after another.
    pub(super) fn new(bytes: &[u8], width: usize) -> Self {
        let words_of = |row: usize| {
            let (whole, rest) = bytes[row * width..][..width].as_chunks::<WORD>();
            let last = std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0));
            (0..).step_by(WORD).zip(whole.iter().copied().chain([last]))
        };
        let mut words = Vec::new();
        let mut spans = Vec::new();
        for row in 0..bytes.len() / width {
            let first = words.len();
            words.extend(words_of(row).filter(|(_, word)| *word != [0; WORD]));
            spans.push(first..words.len());
        }
        words.shrink_to_fit();
        Self { width, words, spans }
    }

    /// The `rows` in full, one after another.
    pub fn bytes(&self, rows: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for row in rows {
            let first = bytes.len();
            bytes.resize(first + self.width + WORD, 0);
            for (column, word) in &self.words[self.spans[row].clone()] {
                bytes[first + usize::from(*column)..][..WORD].copy_from_slice(word);
            }
            bytes.truncate(first + self.width);
        }
        bytes
    }

    /// Every row in full.
    pub fn all_bytes(&self) -> Vec<u8> {
        self.bytes(0..self.spans.len())
    }

    pub(super) fn len(&self) -> usize {
        self.spans.len() * self.width
    }

    pub(super) fn size(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.spans[..])
    }

    pub(super) fn swap(&mut self, (first, second): (usize, usize)) {
        self.spans.swap(first, second);
    }
}
