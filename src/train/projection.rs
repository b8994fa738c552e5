//! A run's first stage: PCA of the training rows, then every row's components.

use std::ops::Range;

use super::split::{Rows, Split};
use crate::Result;
use crate::base::executor::Executor;
use crate::data::{Dataset, Shape};
use crate::encode::{AngleScale, Input, InputEncoder, MAX_QUBITS, Moments, Pca};
use crate::settings::{Settings, SettingsBuilder};

/// Components kept for each row: enough for any number of qubits.
pub const COMPONENTS: usize = 2 * MAX_QUBITS;

/// Rows read by one task.
const BATCH: usize = 1024;

pub struct Projection {
    pub key: SettingsBuilder,
    pub split: Split,
    state: State,
    components: Vec<f32>,
}

enum State {
    Summing { moments: Moments, rows: usize },
    Projecting(Pca),
}

impl Projection {
    pub fn new(dataset: &Dataset, settings: &Settings) -> Result<Self> {
        let width = settings.encode.front_end.width(dataset.shape());
        let split = Split::new(dataset, settings)?;
        // Grey levels are alike throughout, but a sorted table can keep a column's large values for the end.
        let rows = split.originals();
        let typical = if matches!(dataset.shape(), Shape::Table { .. }) { rows } else { rows.min(BATCH) };
        let moments = Moments::new(batches(0..typical).map(|rows| split.read(dataset, rows)), width, rows);
        let components = Vec::with_capacity(split.members.len() * COMPONENTS);
        Ok(Self {
            key: settings.projection_key(),
            split,
            state: State::Summing { moments, rows: 0 },
            components,
        })
    }

    /// Rows read so far and in all. The rows that PCA is fitted on are read twice.
    pub fn progress(&self) -> (usize, usize) {
        let done = match self.state {
            State::Summing { rows, .. } => rows,
            State::Projecting(_) => self.split.originals() + self.components.len() / COMPONENTS,
        };
        (done, self.split.originals() + self.split.members.len())
    }

    /// The encoder of a run with these settings, once every row has its components.
    pub fn encoder(&self, settings: &Settings) -> Option<InputEncoder> {
        let State::Projecting(pca) = &self.state else { return None };
        if self.components.len() < self.split.members.len() * COMPONENTS {
            return None;
        }
        let count = 2 * settings.encode.qubits;
        let training = self.components(0..self.split.originals(), count);
        let scale = match settings.encode.spread {
            0.0 => AngleScale::fit(training, count),
            spread => AngleScale::common(training, count, spread),
        };
        Some(InputEncoder { input: settings.reservoir.input(), pca: pca.leading(count), scale })
    }

    pub fn advance(&mut self, executor: &dyn Executor, dataset: &Dataset) -> Result<()> {
        let split = &self.split;
        let step = |rows| batches(rows).take(2 * executor.size()).collect::<Vec<_>>();
        match &mut self.state {
            State::Summing { moments, rows } if *rows < split.originals() => {
                let batches = step(*rows..split.originals());
                *rows += batches.iter().map(Range::len).sum::<usize>();
                moments.add(executor, batches, |rows| split.read(dataset, rows));
            }
            State::Summing { moments, .. } => {
                let mixed_units = matches!(dataset.shape(), Shape::Table { .. });
                self.state = State::Projecting(
                    moments.principal_axes(COMPONENTS, mixed_units)?.clipped(self.key.encode.clip),
                );
            }
            State::Projecting(pca) => {
                let batches = step(self.components.len() / COMPONENTS..split.members.len());
                for part in executor.map(batches, |rows| pca.project(split.read(dataset, rows))) {
                    self.components.extend(part);
                }
            }
        }
        Ok(())
    }

    /// The first `count` components of each of `rows`.
    pub fn components(&self, rows: impl Rows, count: usize) -> impl Iterator<Item = &[f32]> + Clone {
        rows.map(move |row| &self.components[row * COMPONENTS..][..count])
    }

    /// What `encoder` makes of `rows`. Their components are known, so they are not projected again.
    pub fn inputs(&self, dataset: &Dataset, encoder: &InputEncoder, rows: impl Rows) -> Vec<f32> {
        let components = self.components(rows.clone(), encoder.pca.variances().len());
        match encoder.input {
            Input::Angles => components.flat_map(|components| encoder.scale.angles(components)).collect(),
            Input::Components => components.flatten().copied().collect(),
            Input::Centred => encoder.encode(self.split.read(dataset, rows)),
        }
    }
}

fn batches(rows: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    rows.clone().step_by(BATCH).map(move |first| first..rows.end.min(first + BATCH))
}
