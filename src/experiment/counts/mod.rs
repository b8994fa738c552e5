//! The way to hardware and back: a model's circuits go out, and their measured counts come in as
//! its M-layer.

mod batch;
mod file;
mod json;
mod retraining;

pub use batch::{Batch, Member};
pub use retraining::{HELD_OUT, Retraining};

use serde::Serialize;

use super::Model;
use crate::readout::best;
use crate::reservoir::circuit::Circuit;
use crate::{Error, Result};

/// The most entries × outcomes: room for every MNIST image at 11 qubits.
const MAX_VALUES: usize = if cfg!(target_arch = "wasm32") { 150_000_000 } else { 600_000_000 };

/// What was measured of one circuit.
#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// The file's name for it, or else its place there, counted from 1.
    pub name: String,
    /// The true class's name, if the file gives it.
    pub label: Option<String>,
    /// The sum of the counts.
    pub shots: f64,
    /// The outcomes that came up, each with its share of the shots.
    shares: Vec<(u32, f32)>,
}

/// The entries of one or more files, all of one width.
#[derive(Debug, Clone, PartialEq)]
pub struct Counts {
    qubits: usize,
    entries: Vec<Entry>,
}

/// A model's answer for one entry.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Classified {
    pub name: String,
    pub shots: f64,
    pub truth: Option<String>,
    /// The best class's index, and its score.
    pub label: usize,
    pub score: f32,
}

impl Counts {
    /// The largest file, in bytes.
    pub const MAX_BYTES: usize = 400_000_000;

    /// No entries yet, and the width of `model`'s register.
    pub fn for_model(model: &Model) -> Result<Self> {
        let settings = &model.info().settings;
        if !settings.reservoir.has_qubits() {
            let kind = settings.reservoir.reservoir.name();
            return Err(Error::Settings(format!(
                "this model's reservoir, “{kind}”, has no qubits to measure"
            )));
        }
        Ok(Self { qubits: settings.encode.qubits, entries: Vec::new() })
    }

    /// Adds the entries of a file of Qiskit counts, or none of them if one is bad.
    pub fn read(&mut self, bytes: &[u8]) -> Result<()> {
        let most = MAX_VALUES >> self.qubits.max(10);
        let entries = file::entries(bytes, self.qubits, most)?;
        if self.entries.len() + entries.len() > most {
            return Err(Error::Data(format!("at most {most} entries of {} qubits can be read", self.qubits)));
        }
        self.entries.extend(entries);
        Ok(())
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The 2^N frequencies of entry `index`.
    pub fn frequencies(&self, index: usize) -> Vec<f32> {
        let mut frequencies = vec![0.0; 1 << self.qubits];
        self.entries[index]
            .shares
            .iter()
            .for_each(|&(outcome, share)| frequencies[outcome as usize] += share);
        frequencies
    }

    /// `model` has the width that these counts were read for.
    pub fn classify(&self, model: &Model) -> Result<Vec<Classified>> {
        let verdict = |(index, entry): (usize, &Entry)| {
            let scores = model.scores_of_responses(self.frequencies(index))?;
            let (Entry { name, label: truth, shots, .. }, label) = (entry, best(&scores));
            Ok(Classified {
                name: name.clone(),
                shots: *shots,
                truth: truth.clone(),
                label,
                score: scores[label],
            })
        };
        self.entries.iter().enumerate().map(verdict).collect()
    }
}

impl Model {
    /// The circuit that stands in for the reservoir on one sample.
    pub fn circuit(&self, sample: &[f32]) -> Result<Circuit> {
        let settings = &self.info.settings;
        Circuit::new(&settings.reservoir, settings.sample.seed, &self.inputs(sample)?)
    }
}
