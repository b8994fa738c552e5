//! The runs of `sweep` and `figures`, kept in a journal as they finish.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use quantum_reservoir::data::{Dataset, Values};
use quantum_reservoir::experiment::sweep::{Journal, Measure, Point, Record, Runner};
use quantum_reservoir::experiment::{Lab, Settings};
use serde_json::Value;

use crate::crew::Cores;
use crate::report::{note, unquoted};
use crate::{files, progress};

/// A lab with its journal, and the file that keeps the journal, if there is one.
pub struct Notebook {
    lab: Lab,
    pub journal: Journal,
    file: Option<File>,
}

impl Notebook {
    pub fn open(lab: Lab, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self { lab, journal: Journal::default(), file: None }) };
        let data = fingerprint(lab.dataset());
        if path.metadata().map_or(true, |file| file.len() == 0) {
            files::save(path, Journal::header(&data))?;
        }
        let resume = || -> Result<_> {
            let mut file = File::options().append(true).open(path)?;
            file.try_lock().context("another sweep is using it")?;
            let bytes = files::read(path, Journal::MAX_BYTES)?;
            let (journal, whole) = Journal::parse(&bytes, &data)?;
            // What follows the last whole line is a run that was cut off as it was written.
            file.set_len(whole as u64)?;
            if !bytes[..whole].ends_with(b"\n") {
                writeln!(file)?;
            }
            Ok((journal, Some(file)))
        };
        let (journal, file) = resume().with_context(|| format!("cannot resume from {}", path.display()))?;
        Ok(Self { lab, journal, file })
    }

    /// Does those of `runs` that the journal lacks, keeping and showing each as it finishes.
    pub fn complete(&mut self, label: &str, runs: &[Settings]) -> Result<()> {
        let pending = self.journal.pending(runs);
        let bar = progress::bar(label, pending.len());
        let mut runner = Runner::new(&mut self.lab, pending)?;
        while !runner.is_done() {
            for record in runner.advance(&Cores)? {
                if let Some(file) = &mut self.file {
                    file.write_all(Journal::line(&record).as_bytes()).context("cannot add to the journal")?;
                }
                bar.suspend(|| note(announce(&record)));
                bar.inc(1);
                self.journal.records.push(record);
            }
            bar.tick();
        }
        Ok(())
    }
}

fn announce(record: &Record) -> String {
    // An edge list is a setting too, and may be megabytes long.
    let change = |(name, value): (String, Value)| format!("{name}={:.40} ", unquoted(&value));
    let changes = record.changes().into_iter().map(change);
    format!("{}→ {}", changes.collect::<String>(), describe(&Point(vec![record]), None))
}

/// The dataset's size and checksum.
fn fingerprint(dataset: &Dataset) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(dataset.labels());
    checksum.update(match dataset.values() {
        Values::Bytes(bytes) => bytes,
        Values::Floats(floats) => bytemuck::cast_slice(floats),
    });
    format!("{}+{} samples, CRC-32 {:08x}", dataset.train_count(), dataset.test_count(), checksum.sum())
}

pub fn describe(point: &Point, window: Option<usize>) -> String {
    let held_out =
        if point.0.iter().any(|run| run.settings.sample.validation > 0) { "validation" } else { "test" };
    let part = |(name, measure)| {
        let of = point.summary(measure, window)?;
        let [mean, deviation, best] = [of.mean, of.deviation, of.best].map(|share| 100.0 * share);
        Some(format!("{name} {mean:.2} ± {deviation:.2}% (best {best:.2})"))
    };
    let diverged = point.0.iter().filter(|run| run.diverged()).count();
    let parts = [("train", Measure::Train), (held_out, Measure::Test)].into_iter().filter_map(part);
    parts.chain((diverged > 0).then(|| format!("{diverged} diverged"))).collect::<Vec<_>>().join("   ")
}
